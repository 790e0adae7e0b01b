//! The frontier: the nodes that wait to be tested, in the order that makes a method what it is.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::engine::TreeOf;
use super::memory::{Allowance, Container, bytes_of};
use super::outcome::Outcome;
use super::problem::Problem;
use super::rules::Ties;
use super::tree::NodeId;

/// Each method is handed the problem, since a frontier of the user's own may need to run its code.
pub trait Frontier<P: Problem>: Container {
    /// Takes the starts, or one node's children.
    fn add(&mut self, new: Range<NodeId>, tree: &mut TreeOf<P>, problem: &mut P) -> Result<(), P::Error>;

    /// Takes the first node out.
    fn take(&mut self, tree: &mut TreeOf<P>, problem: &mut P) -> Result<Option<NodeId>, P::Error>;

    fn len(&self) -> usize;

    /// Up to `count` nodes from the front, for an observer.
    fn first(&mut self, count: usize, problem: &mut P) -> Vec<NodeId>;

    /// Empties it for another round.
    fn clear(&mut self);
}

/// First in, first out. That is the order of the tree's own nodes, so it stores none.
#[derive(Default)]
pub struct Queue(Range<NodeId>);

impl<P: Problem> Frontier<P> for Queue {
    #[inline]
    fn add(&mut self, new: Range<NodeId>, _: &mut TreeOf<P>, _: &mut P) -> Result<(), P::Error> {
        self.0.end = new.end;
        Ok(())
    }

    #[inline]
    fn take(&mut self, _: &mut TreeOf<P>, _: &mut P) -> Result<Option<NodeId>, P::Error> {
        Ok(self.0.next())
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    fn first(&mut self, count: usize, _: &mut P) -> Vec<NodeId> {
        self.0.clone().take(count).collect()
    }

    fn clear(&mut self) {
        self.0 = 0..0;
    }
}

impl Container for Queue {
    fn bytes(&self) -> usize {
        0
    }

    fn make_room(&mut self, _: usize, _: &mut Allowance) -> Result<(), Outcome> {
        Ok(())
    }
}

/// New nodes first, in the order in which they were made.
pub struct Stack {
    /// Each node, with the id after its last sibling's. When its turn comes, the nodes from that id on are
    /// finished with.
    entries: Vec<(NodeId, NodeId)>,
    forgets: bool,
}

impl Stack {
    /// If it `forgets` finished nodes, the tree holds only the current path and the siblings along it.
    /// That will do unless a table of repeated states refers to them.
    pub fn new(forgets: bool) -> Stack {
        Stack { entries: Vec::new(), forgets }
    }
}

impl<P: Problem> Frontier<P> for Stack {
    #[inline]
    fn add(&mut self, new: Range<NodeId>, _: &mut TreeOf<P>, _: &mut P) -> Result<(), P::Error> {
        self.entries.extend(new.clone().rev().map(|id| (id, new.end)));
        Ok(())
    }

    #[inline]
    fn take(&mut self, tree: &mut TreeOf<P>, _: &mut P) -> Result<Option<NodeId>, P::Error> {
        let Some((id, finished)) = self.entries.pop() else { return Ok(None) };
        if self.forgets {
            tree.forget_from(finished);
        }
        Ok(Some(id))
    }

    fn len(&self) -> usize {
        self.entries.len()
    }

    fn first(&mut self, count: usize, _: &mut P) -> Vec<NodeId> {
        self.entries.iter().rev().take(count).map(|entry| entry.0).collect()
    }

    fn clear(&mut self) {
        self.entries.clear();
    }
}

impl Container for Stack {
    fn bytes(&self) -> usize {
        bytes_of(&self.entries)
    }

    fn make_room(&mut self, nodes: usize, allowance: &mut Allowance) -> Result<(), Outcome> {
        allowance.grow(&mut self.entries, nodes)
    }
}

/// The least f first. `f` works that out from the problem, g and h, and never gives NaN.
pub struct PriorityQueue<F> {
    heap: BinaryHeap<Place>,
    ties: Ties,
    f: F,
}

impl<F> PriorityQueue<F> {
    pub fn new(ties: Ties, f: F) -> PriorityQueue<F> {
        PriorityQueue { heap: BinaryHeap::new(), ties, f }
    }

    /// The node that would be taken next.
    pub fn peek(&self) -> Option<NodeId> {
        self.heap.peek().map(|place| self.ties.serial(place.serial))
    }
}

impl<P: Problem, F: FnMut(&mut P, f64, f64) -> Result<f64, P::Error>> Frontier<P> for PriorityQueue<F> {
    #[inline]
    fn add(&mut self, new: Range<NodeId>, tree: &mut TreeOf<P>, problem: &mut P) -> Result<(), P::Error> {
        for id in new {
            let node = &mut tree[id];
            node.f = (self.f)(problem, node.g, node.h)?;
            self.heap.push(self.ties.place(node.f, node.g, id));
        }
        Ok(())
    }

    #[inline]
    fn take(&mut self, _: &mut TreeOf<P>, _: &mut P) -> Result<Option<NodeId>, P::Error> {
        Ok(self.heap.pop().map(|place| self.ties.serial(place.serial)))
    }

    fn len(&self) -> usize {
        self.heap.len()
    }

    fn first(&mut self, count: usize, _: &mut P) -> Vec<NodeId> {
        let first: Vec<Place> = std::iter::from_fn(|| self.heap.pop()).take(count).collect();
        self.heap.extend(&first);
        first.iter().map(|place| self.ties.serial(place.serial)).collect()
    }

    fn clear(&mut self) {
        self.heap.clear();
    }
}

impl<F> Container for PriorityQueue<F> {
    fn bytes(&self) -> usize {
        self.heap.capacity() * size_of::<Place>()
    }

    fn make_room(&mut self, nodes: usize, allowance: &mut Allowance) -> Result<(), Outcome> {
        allowance.grow_heap(&mut self.heap, nodes)
    }
}

/// A place in a priority queue, as numbers of which the least go first. The *greatest* place goes first,
/// as `BinaryHeap` has it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    f: u64,
    g: u64,
    serial: u32,
}

impl Ord for Place {
    #[inline]
    fn cmp(&self, other: &Place) -> Ordering {
        (other.f, other.g, other.serial).cmp(&(self.f, self.g, self.serial))
    }
}

impl PartialOrd for Place {
    #[inline]
    fn partial_cmp(&self, other: &Place) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ties {
    /// The place of the `serial`th node queued.
    #[inline]
    pub(crate) fn place(self, f: f64, g: f64, serial: u32) -> Place {
        let g = if self == Ties::Deepest { !g.to_bits() } else { 0 };
        Place { f: sortable(f), g, serial: self.serial(serial) }
    }

    /// Turns the order of queueing round where the last goes first; or back again.
    #[inline]
    fn serial(self, serial: u32) -> u32 {
        if self == Ties::Deepest { !serial } else { serial }
    }
}

/// An integer that sorts as the float does: its bits, with those of a negative one turned round.
#[inline]
pub fn sortable(value: f64) -> u64 {
    // Adding 0 turns −0 into 0.
    let bits = (value + 0.0).to_bits();
    if value < 0.0 { !bits } else { bits | 1 << 63 }
}
