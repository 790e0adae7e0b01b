//! The frontier of best-first search: least priority first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::buckets::{Buckets, LEVELS, LISTS};
use super::frontier::Frontier;
use super::limits::Pace;
use super::memory::Allowance;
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
    /// The same if they are small whole numbers, and otherwise too large for the buckets.
    whole_weights: (u64, u64),
    ties: Ties,
    length: usize,
    /// The buckets take the priorities below this: none, once the heap has taken over.
    levels: u64,
    buckets: Buckets,
    heap: BinaryHeap<Reverse<(u64, u64)>>,
}

impl BestFirst {
    pub fn new(weights: Option<Weights>, ties: Ties) -> BestFirst {
        let levels = LEVELS as u64;
        let whole = |weight: f64| (f64::from(weight as u8) == weight).then_some(weight as u64);
        let whole_weights = weights.and_then(|weights| whole(weights.depth).zip(whole(weights.estimate)));
        let whole_weights = whole_weights.unwrap_or((levels, levels));
        BestFirst {
            weights,
            whole_weights,
            ties,
            length: 0,
            levels,
            buckets: Buckets::new(),
            heap: BinaryHeap::new(),
        }
    }

    /// Whether the node fitted in the buckets.
    #[inline(always)]
    fn push_in_bucket(&mut self, id: NodeId, depth: u32, priority: u64) -> bool {
        match (self.ties, depth as usize) {
            _ if priority >= self.levels => return false,
            (Ties::Oldest, _) => self.buckets.push_last(id, priority as usize),
            (Ties::Deepest, depth @ ..LISTS) => {
                self.buckets.push_first(id, priority as usize, LISTS - 1 - depth)
            }
            (Ties::Deepest, _) => return false,
        }
        self.length += 1;
        true
    }

    fn push_on_heap(&mut self, id: NodeId, depth: u32, priority: f64) -> Result<(), Outcome> {
        if std::mem::take(&mut self.levels) > 0 {
            self.heap
                .try_reserve_exact(self.length + Pace::LONGEST as usize)
                .map_err(|_| Outcome::MemoryLimit)?;
            while let Some((id, priority, list)) = self.buckets.pop() {
                self.heap.push(Reverse(self.ties.place(priority as f64, (LISTS - 1 - list) as u32, id)));
            }
        }
        self.heap.push(Reverse(self.ties.place(priority, depth, id)));
        self.length += 1;
        Ok(())
    }

    #[inline(never)]
    fn pop_from_heap(&mut self) -> Option<NodeId> {
        self.heap.pop().map(|Reverse(place)| self.ties.serial_in(place))
    }
}

impl Frontier for BestFirst {
    #[inline(never)]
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
        let whole = priority as u32;
        match f64::from(whole) == priority && self.push_in_bucket(id, depth, whole.into()) {
            true => Ok(()),
            false => self.push_on_heap(id, depth, priority),
        }
    }

    #[inline(always)]
    fn push_whole(
        &mut self,
        id: NodeId,
        depth: u32,
        estimate: u32,
        plugin: &mut dyn Plugin,
    ) -> Result<(), Outcome> {
        let (a, b) = self.whole_weights;
        if self.push_in_bucket(id, depth, a * u64::from(depth) + b * u64::from(estimate)) {
            return Ok(());
        }
        std::hint::cold_path();
        self.push(id, depth, estimate.into(), plugin)
    }

    #[inline(always)]
    fn settle<S: Space>(&mut self, _: &Tree<S>, _: &mut dyn Plugin) -> Result<usize, Outcome> {
        Ok(self.length)
    }

    #[inline(always)]
    fn pop<S: Space>(&mut self, _: &mut Tree<S>, _: &mut dyn Plugin) -> Result<Option<NodeId>, Outcome> {
        let id = self.buckets.pop().map(|(id, ..)| id).or_else(|| self.pop_from_heap());
        self.length -= usize::from(id.is_some());
        Ok(id)
    }

    fn bytes(&self) -> usize {
        self.buckets.bytes() + self.heap.capacity() * size_of::<(u64, u64)>()
    }

    fn make_room(&mut self, nodes: usize, memory: &mut Allowance) -> Result<(), Outcome> {
        match self.levels {
            0 => memory.grow_heap(&mut self.heap, nodes),
            _ => self.buckets.make_room(nodes, memory),
        }
    }
}
