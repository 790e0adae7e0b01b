//! The frontier of best-first search: least priority first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::buckets::{Buckets, LEVELS, LISTS};
use super::frontier::Frontier;
use super::node::NodeId;
use super::reached::ReachedTable;
use super::tree::Tree;
use crate::search::{Allowance, Container, Gauge, Outcome, Ties, Weights};

/// The place in the heap of the node `id`: the least goes first.
fn place(ties: Ties, f: f64, depth: u32, id: NodeId) -> Reverse<(u64, u64)> {
    let among_equals =
        if ties == Ties::Oldest { id.into() } else { !(u64::from(depth) << 32 | u64::from(id)) };
    // No f is negative, so its bits sort as it does. Adding 0 turns −0 into 0.
    Reverse(((f + 0.0).to_bits(), among_equals))
}

/// Buckets while every priority is a small whole number, and from then on a heap with the same order.
pub struct BestFirst {
    weights: Weights,
    /// The same if they are small whole numbers. If not, the heap takes every node.
    whole_weights: (u64, u64),
    ties: Ties,
    length: usize,
    /// The buckets take the priorities below this: none, once the heap has taken over.
    levels: u64,
    buckets: Buckets,
    /// The priority and the list of the node that was last taken from the buckets.
    taken: (usize, usize),
    heap: BinaryHeap<Reverse<(u64, u64)>>,
}

impl BestFirst {
    pub fn new(weights: Weights, ties: Ties) -> BestFirst {
        let whole = |weight: f64| (f64::from(weight as u8) == weight).then_some(weight as u64);
        let whole_weights = whole(weights.g).zip(whole(weights.h));
        BestFirst {
            weights,
            whole_weights: whole_weights.unwrap_or_default(),
            ties,
            length: 0,
            levels: if whole_weights.is_some() { LEVELS as u64 } else { 0 },
            buckets: Buckets::new(),
            taken: (0, 0),
            heap: BinaryHeap::new(),
        }
    }

    /// Whether the node fitted in the buckets.
    #[inline(always)]
    fn push_in_bucket(&mut self, id: NodeId, depth: u32, priority: u64) -> bool {
        match (self.ties, depth as usize) {
            _ if priority >= self.levels => return false,
            (Ties::Oldest, _) => self.buckets.push_last(id, priority as usize),
            (_, depth @ ..LISTS) => self.buckets.push_first(id, priority as usize, LISTS - 1 - depth),
            _ => return false,
        }
        self.length += 1;
        true
    }

    fn push_on_heap(&mut self, id: NodeId, depth: u32, priority: f64) -> Result<(), Outcome> {
        if std::mem::take(&mut self.levels) > 0 {
            self.heap
                .try_reserve_exact(self.length + Gauge::LONGEST_STRIDE)
                .map_err(|_| Outcome::MemoryLimit)?;
            while let Some((id, priority, list)) = self.buckets.pop() {
                self.heap.push(place(self.ties, priority as f64, (LISTS - 1 - list) as u32, id));
            }
        }
        self.heap.push(place(self.ties, priority, depth, id));
        self.length += 1;
        Ok(())
    }

    #[inline(never)]
    fn pop_from_heap(&mut self) -> Option<NodeId> {
        self.heap.pop().map(|Reverse((_, id))| if self.ties == Ties::Oldest { id } else { !id } as NodeId)
    }
}

impl Frontier for BestFirst {
    const IS_SORTED: bool = true;

    #[inline(never)]
    fn push(&mut self, id: NodeId, depth: u32, h: f64) -> Result<(), Outcome> {
        let f = self.weights.f(depth.into(), h);
        let whole = f as u32;
        match f64::from(whole) == f && self.push_in_bucket(id, depth, whole.into()) {
            true => Ok(()),
            false => self.push_on_heap(id, depth, f),
        }
    }

    #[inline(always)]
    fn push_whole(&mut self, id: NodeId, depth: u32, h: u32) -> Result<(), Outcome> {
        let (a, b) = self.whole_weights;
        if self.push_in_bucket(id, depth, a * u64::from(depth) + b * u64::from(h)) {
            return Ok(());
        }
        std::hint::cold_path();
        self.push(id, depth, h.into())
    }

    #[inline(always)]
    fn push_child(&mut self, id: NodeId, depth: u32, change: i32) -> bool {
        let (a, b) = self.whole_weights;
        self.push_in_bucket(
            id,
            depth,
            (self.taken.0 as u64 + a).wrapping_add_signed(b as i64 * i64::from(change)),
        )
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<[NodeId; 2]> {
        self.buckets.peek(self.taken.0, self.taken.1)
    }

    #[inline(always)]
    fn pop<T: ReachedTable>(&mut self, _: &mut Tree<T>) -> Option<NodeId> {
        let id = match self.buckets.pop() {
            Some((id, priority, list)) => {
                self.taken = (priority, list);
                Some(id)
            }
            None => self.pop_from_heap(),
        };
        self.length -= usize::from(id.is_some());
        id
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.length
    }
}

impl Container for BestFirst {
    fn bytes(&self) -> usize {
        self.buckets.bytes() + self.heap.capacity() * size_of::<(u64, u64)>()
    }

    fn make_room(&mut self, nodes: usize, allowance: &mut Allowance) -> Result<(), Outcome> {
        match self.levels {
            0 => allowance.grow_heap(&mut self.heap, nodes),
            _ => self.buckets.make_room(nodes, allowance),
        }
    }
}
