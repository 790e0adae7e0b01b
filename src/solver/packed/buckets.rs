//! A priority queue for small whole priorities: linked lists of nodes for each.

use super::node::NodeId;
use crate::platform::prefetch;
use crate::search::{Allowance, Outcome, bytes_of};

/// Priorities are below this.
pub const LEVELS: usize = 128;

/// A priority has so many lists, which are served in order.
pub const LISTS: usize = u64::BITS as usize;

/// Ends a list.
const END: NodeId = NodeId::MAX;

/// Indices are taken modulo the arrays' lengths only to spare them a bounds check.
pub struct Buckets {
    /// No priority below this one has a node.
    least: usize,
    /// For each priority, a bit for each list that holds a node.
    occupied: [u64; LEVELS],
    firsts: Box<[[NodeId; LISTS]; LEVELS]>,
    /// The last node of each priority's first list, for [`Buckets::push_last`].
    lasts: [NodeId; LEVELS],
    /// Each node's follower in its list, indexed by id.
    next: Vec<NodeId>,
}

impl Buckets {
    pub fn new() -> Buckets {
        let firsts = vec![[END; LISTS]; LEVELS].try_into().expect("the length is the same");
        Buckets { least: 0, occupied: [0; LEVELS], firsts, lasts: [END; LEVELS], next: Vec::new() }
    }

    /// Puts a node at the end of a priority's first list.
    #[inline(always)]
    pub fn push_last(&mut self, id: NodeId, priority: usize) {
        let level = priority % LEVELS;
        self.next.push(END);
        self.least = self.least.min(level);
        let last = std::mem::replace(&mut self.lasts[level], id);
        match std::mem::replace(&mut self.occupied[level], 1) {
            0 => self.firsts[level][0] = id,
            _ => self.next[last as usize] = id,
        }
    }

    /// Puts a node at the front of one of a priority's lists.
    #[inline(always)]
    pub fn push_first(&mut self, id: NodeId, priority: usize, list: usize) {
        let (level, list) = (priority % LEVELS, list % LISTS);
        self.least = self.least.min(level);
        self.occupied[level] |= 1 << list;
        self.next.push(std::mem::replace(&mut self.firsts[level][list], id));
    }

    /// The first node, with its priority and its list.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(NodeId, usize, usize)> {
        while *self.occupied.get(self.least)? == 0 {
            self.least += 1;
        }
        let (level, list) = (self.least, self.occupied[self.least].trailing_zeros() as usize);
        let id = self.firsts[level][list];
        let follower = self.next[id as usize];
        self.firsts[level][list] = follower;
        self.occupied[level] ^= u64::from(follower == END) << list;
        Some((id, level, list))
    }

    /// The first two nodes of a list. Sends for the second one's follower.
    #[inline(always)]
    pub fn peek(&self, priority: usize, list: usize) -> Option<[NodeId; 2]> {
        let first = self.firsts[priority % LEVELS][list % LISTS];
        let second = *self.next.get(first as usize)?;
        prefetch(&self.next, second as usize);
        Some([first, second])
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.next)
    }

    pub fn make_room(&mut self, nodes: usize, allowance: &mut Allowance) -> Result<(), Outcome> {
        allowance.grow(&mut self.next, nodes)
    }
}
