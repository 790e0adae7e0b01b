//! A priority queue for small whole priorities: a linked list of nodes for each.

use super::Outcome;
use super::memory::{Memory, bytes_of};
use super::tree::NodeId;

/// Priorities are below this.
pub const LEVELS: u32 = 1024;

/// A priority has so many lists, which are served in order.
pub const LISTS: u32 = u64::BITS;

/// Ends a list.
const END: NodeId = NodeId::MAX;

#[derive(Default)]
pub struct Buckets {
    levels: Vec<Level>,
    /// No level below this one holds a node.
    least: usize,
    /// Each node's follower in its list.
    next: Vec<NodeId>,
}

#[derive(Clone)]
struct Level {
    /// A bit for each list that holds a node.
    occupied: u64,
    firsts: [NodeId; LISTS as usize],
    /// The last node of list 0, for [`Buckets::push_last`].
    last: NodeId,
}

impl Buckets {
    #[inline(always)]
    fn level(&mut self, priority: u32) -> &mut Level {
        let priority = priority as usize;
        if priority >= self.levels.len() {
            self.add_levels(priority);
        }
        self.least = self.least.min(priority);
        &mut self.levels[priority]
    }

    #[cold]
    fn add_levels(&mut self, priority: usize) {
        let empty = Level { occupied: 0, firsts: [END; LISTS as usize], last: END };
        self.levels.resize((priority + 8).next_power_of_two(), empty);
    }

    /// Puts a node at the end of a priority's first list.
    #[inline(always)]
    pub fn push_last(&mut self, id: NodeId, priority: u32) {
        self.link(id, END);
        let level = self.level(priority);
        let last = std::mem::replace(&mut level.last, id);
        match std::mem::replace(&mut level.occupied, 1) {
            0 => level.firsts[0] = id,
            _ => self.next[last as usize] = id,
        }
    }

    /// Puts a node at the front of one of a priority's lists.
    #[inline(always)]
    pub fn push_first(&mut self, id: NodeId, priority: u32, list: u32) {
        let level = self.level(priority);
        level.occupied |= 1 << (list % LISTS);
        let follower = std::mem::replace(&mut level.firsts[(list % LISTS) as usize], id);
        self.link(id, follower);
    }

    #[inline(always)]
    fn link(&mut self, id: NodeId, follower: NodeId) {
        debug_assert_eq!(id as usize, self.next.len(), "ids arrive in order, without gaps");
        self.next.push(follower);
    }

    /// The first node, with its priority and its list.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(NodeId, u32, u32)> {
        loop {
            let level = self.levels.get_mut(self.least)?;
            if level.occupied != 0 {
                let list = level.occupied.trailing_zeros();
                let id = level.firsts[list as usize];
                let follower = self.next[id as usize];
                level.firsts[list as usize] = follower;
                level.occupied ^= u64::from(follower == END) << list;
                return Some((id, self.least as u32, list));
            }
            self.least += 1;
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.next) + bytes_of(&self.levels)
    }

    pub fn make_room(&mut self, nodes: usize, memory: &mut Memory) -> Result<(), Outcome> {
        memory.grow(&mut self.next, nodes)
    }
}
