//! The frontier of best-first search: least priority first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::buckets::{Buckets, LEVELS, LISTS};
use super::frontier::Frontier;
use super::limits::Pace;
use super::memory::Memory;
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
    /// The same, if they are small whole numbers.
    whole_weights: Option<(u64, u64)>,
    ties: Ties,
    length: usize,
    buckets: Option<Buckets>,
    heap: BinaryHeap<Reverse<(u64, u64)>>,
}

impl BestFirst {
    pub fn new(weights: Option<Weights>, ties: Ties) -> BestFirst {
        let whole = |weight: f64| (f64::from(weight as u8) == weight).then_some(weight as u64);
        let whole_weights = weights.and_then(|weights| whole(weights.depth).zip(whole(weights.estimate)));
        let (buckets, heap) = (Some(Buckets::default()), BinaryHeap::new());
        BestFirst { weights, whole_weights, ties, length: 0, buckets, heap }
    }

    /// Whether the node fitted in the buckets.
    #[inline(always)]
    fn push_in_bucket(&mut self, id: NodeId, depth: u32, priority: u64) -> bool {
        let Some(buckets) = self.buckets.as_mut().filter(|_| priority < LEVELS.into()) else { return false };
        match self.ties {
            Ties::Oldest => buckets.push_last(id, priority as u32),
            Ties::Deepest if depth < LISTS => buckets.push_first(id, priority as u32, LISTS - 1 - depth),
            Ties::Deepest => return false,
        }
        self.length += 1;
        true
    }

    fn push_on_heap(&mut self, id: NodeId, depth: u32, priority: f64) -> Result<(), Outcome> {
        if let Some(mut buckets) = self.buckets.take() {
            self.heap
                .try_reserve_exact(self.length + Pace::LONGEST as usize)
                .map_err(|_| Outcome::MemoryLimit)?;
            while let Some((id, priority, list)) = buckets.pop() {
                self.heap.push(Reverse(self.ties.place(priority.into(), LISTS - 1 - list, id)));
            }
        }
        self.heap.push(Reverse(self.ties.place(priority, depth, id)));
        self.length += 1;
        Ok(())
    }
}

impl Frontier for BestFirst {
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
        let priority = self.whole_weights.map(|(a, b)| a * u64::from(depth) + b * u64::from(estimate));
        match priority.is_some_and(|priority| self.push_in_bucket(id, depth, priority)) {
            true => Ok(()),
            false => self.push(id, depth, estimate.into(), plugin),
        }
    }

    #[inline(always)]
    fn settle<S: Space>(&mut self, _: &Tree<S>, _: &mut dyn Plugin) -> Result<usize, Outcome> {
        Ok(self.length)
    }

    #[inline(always)]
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
            Some(buckets) => buckets.make_room(nodes, memory),
            None => memory.grow_heap(&mut self.heap, nodes),
        }
    }
}
