//! The frontier of best-first search: least priority first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::frontier::Frontier;
use super::memory::{Memory, bytes_of};
use super::plugin::Plugin;
use super::space::Space;
use super::tree::{NodeId, Tree};
use super::{Outcome, Ties};

/// A priority of the form a × depth + b × estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    pub depth: f64,
    pub estimate: f64,
}

impl Weights {
    #[inline]
    pub fn priority(self, depth: u32, estimate: f64) -> f64 {
        // 0 × ∞ would be NaN.
        let estimate = if self.estimate == 0.0 { 0.0 } else { self.estimate * estimate };
        self.depth * f64::from(depth) + estimate
    }
}

impl Ties {
    /// The place in a queue of the `serial`th state queued: the least goes first. `priority` is not NaN.
    pub(crate) fn place(self, priority: f64, depth: u32, serial: u32) -> (u64, u64) {
        // The bits of a float sort as it does, once the negative ones are turned round. Adding 0 turns −0 into 0.
        let bits = (priority + 0.0).to_bits();
        let order = if priority < 0.0 { !bits } else { bits | 1 << 63 };
        match self {
            Ties::Oldest => (order, serial.into()),
            Ties::Deepest => (order, !(u64::from(depth) << 32 | u64::from(serial))),
        }
    }

    fn serial_in(self, place: (u64, u64)) -> u32 {
        match self {
            Ties::Oldest => place.1 as u32,
            Ties::Deepest => !place.1 as u32,
        }
    }
}

/// Buckets while every priority is a small whole number, and from then on a heap with the same order.
pub struct BestFirst {
    /// Nothing if the plug-in gives the priorities.
    weights: Option<Weights>,
    ties: Ties,
    length: usize,
    buckets: Option<Buckets>,
    heap: BinaryHeap<Reverse<(u64, u64)>>,
}

impl BestFirst {
    pub fn new(weights: Option<Weights>, ties: Ties) -> BestFirst {
        BestFirst { weights, ties, length: 0, buckets: Some(Buckets::default()), heap: BinaryHeap::new() }
    }

    #[inline(never)]
    fn push_on_heap(&mut self, id: NodeId, depth: u32, priority: f64) -> Result<(), Outcome> {
        if let Some(mut buckets) = self.buckets.take() {
            self.heap
                .try_reserve_exact(self.length + buckets.next.spare_capacity_mut().len())
                .map_err(|_| Outcome::MemoryLimit)?;
            while let Some((id, priority, depth)) = buckets.pop() {
                self.heap.push(Reverse(self.ties.place(priority as f64, depth as u32, id)));
            }
        }
        self.heap.push(Reverse(self.ties.place(priority, depth, id)));
        Ok(())
    }
}

impl Frontier for BestFirst {
    #[inline]
    fn push(
        &mut self,
        id: NodeId,
        depth: u32,
        estimate: f64,
        plugin: &mut dyn Plugin,
    ) -> Result<(), Outcome> {
        let priority = match self.weights {
            Some(weights) => weights.priority(depth, estimate),
            None => plugin.priority(depth, estimate)?,
        };
        self.length += 1;
        let level = priority as u16;
        match (&mut self.buckets, self.ties) {
            (Some(buckets), ties) if f64::from(level) == priority && level < Buckets::LEVELS => match ties {
                Ties::Oldest => buckets.push_last(id, level.into()),
                Ties::Deepest if depth < Buckets::DEPTHS => {
                    buckets.push_first(id, level.into(), depth as usize)
                }
                Ties::Deepest => self.push_on_heap(id, depth, priority)?,
            },
            _ => self.push_on_heap(id, depth, priority)?,
        }
        Ok(())
    }

    #[inline]
    fn settle<S: Space>(&mut self, _: &Tree<S>, _: &mut dyn Plugin) -> Result<usize, Outcome> {
        Ok(self.length)
    }

    #[inline]
    fn pop<S: Space>(&mut self, _: &mut Tree<S>, _: &mut dyn Plugin) -> Result<Option<NodeId>, Outcome> {
        self.length = self.length.saturating_sub(1);
        Ok(match &mut self.buckets {
            Some(buckets) => buckets.pop().map(|(id, ..)| id),
            None => self.heap.pop().map(|Reverse(place)| self.ties.serial_in(place)),
        })
    }

    fn bytes(&self) -> usize {
        self.buckets.as_ref().map_or(0, Buckets::bytes) + self.heap.capacity() * size_of::<(u64, u64)>()
    }

    fn make_room(&mut self, nodes: usize, memory: &mut Memory) -> Result<(), Outcome> {
        match &mut self.buckets {
            Some(buckets) => memory.grow(&mut buckets.next, nodes),
            None => memory.grow_heap(&mut self.heap, nodes),
        }
    }
}

/// Ends a list.
const END: NodeId = NodeId::MAX;

/// Linked lists of nodes: for each priority, one list, or one for each depth.
#[derive(Default)]
struct Buckets {
    levels: Vec<Level>,
    /// No level below this one holds a node.
    least: usize,
    /// Each node's follower in its list.
    next: Vec<NodeId>,
}

#[derive(Clone, Default)]
struct Level {
    /// The first node of each list. The last list goes first.
    firsts: Vec<NodeId>,
    last: NodeId,
}

impl Buckets {
    const LEVELS: u16 = 1024;
    const DEPTHS: u32 = 256;

    #[inline]
    fn level(&mut self, priority: usize) -> &mut Level {
        if priority >= self.levels.len() {
            self.levels.resize(priority + 1, Level::default());
        }
        self.least = self.least.min(priority);
        &mut self.levels[priority]
    }

    #[inline]
    fn push_last(&mut self, id: NodeId, priority: usize) {
        self.next.push(END);
        let level = self.level(priority);
        let last = std::mem::replace(&mut level.last, id);
        match level.firsts[..] {
            [] => level.firsts.push(id),
            [END] => level.firsts[0] = id,
            _ => self.next[last as usize] = id,
        }
    }

    #[inline]
    fn push_first(&mut self, id: NodeId, priority: usize, depth: usize) {
        let firsts = &mut self.level(priority).firsts;
        if depth >= firsts.len() {
            firsts.resize(depth + 1, END);
        }
        let follower = std::mem::replace(&mut firsts[depth], id);
        self.next.push(follower);
    }

    /// The first node, with its priority and its list's number.
    #[inline]
    fn pop(&mut self) -> Option<(NodeId, usize, usize)> {
        loop {
            let firsts = &mut self.levels.get_mut(self.least)?.firsts;
            match firsts.last_mut() {
                None => self.least += 1,
                Some(&mut END) => drop(firsts.pop()),
                Some(first) => {
                    let id = std::mem::replace(first, self.next[*first as usize]);
                    return Some((id, self.least, firsts.len() - 1));
                }
            }
        }
    }

    fn bytes(&self) -> usize {
        let lists: usize = self.levels.iter().map(|level| bytes_of(&level.firsts)).sum();
        bytes_of(&self.next) + bytes_of(&self.levels) + lists
    }
}
