//! The frontier: the nodes that wait to be tested, in the order that makes a method what it is.

use std::ops::Range;

use super::engine::TreeOf;
use super::memory::{Allowance, Container, bytes_of};
use super::outcome::Outcome;
use super::problem::Problem;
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
pub struct Queue(pub Range<NodeId>);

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
