//! The queue of nodes that wait to be tested.

use std::ops::Range;

use super::node::NodeId;
use super::reached::ReachedTable;
use super::tree::Tree;
use crate::search::{Container, Outcome, Queue};

/// Nodes arrive in the order of their ids, without gaps.
pub trait Frontier: Container {
    /// If so, nodes arrive one by one, with their h. If not, they arrive by [`Frontier::push_all`].
    const IS_SORTED: bool;

    fn push(&mut self, _id: NodeId, _depth: u32, _h: f64) -> Result<(), Outcome> {
        Ok(())
    }

    /// The same, spared the arithmetic of floats.
    fn push_whole(&mut self, _id: NodeId, _depth: u32, _h: u32) -> Result<(), Outcome> {
        Ok(())
    }

    /// The same for a child of the node that was taken last, by how much its h differs. False if that is
    /// not enough to go by.
    fn push_child(&mut self, _id: NodeId, _depth: u32, _change: i32) -> bool {
        false
    }

    /// The starts, or all of one node's children.
    fn push_all(&mut self, _ids: Range<NodeId>) {}

    fn pop<T: ReachedTable>(&mut self, tree: &mut Tree<T>) -> Option<NodeId>;

    /// A node that will be taken soon, and one that will be taken after it, which may not exist.
    fn upcoming(&self) -> Option<[NodeId; 2]> {
        None
    }

    fn len(&self) -> usize;
}

impl Frontier for Queue {
    const IS_SORTED: bool = false;

    #[inline]
    fn push_all(&mut self, ids: Range<NodeId>) {
        self.0.end = ids.end;
    }

    #[inline]
    fn pop<T: ReachedTable>(&mut self, _: &mut Tree<T>) -> Option<NodeId> {
        self.0.next()
    }

    #[inline]
    fn upcoming(&self) -> Option<[NodeId; 2]> {
        self.0.clone().nth(8).map(|id| [id, id + 8])
    }

    #[inline]
    fn len(&self) -> usize {
        self.0.len()
    }
}

/// New nodes first. Each waits with the id after its last sibling's: when its turn comes, all nodes from
/// that id on are finished with, so the tree keeps only the path and the siblings along it.
pub type Lifo = Vec<(NodeId, NodeId)>;

impl Frontier for Lifo {
    const IS_SORTED: bool = false;

    #[inline]
    fn push_all(&mut self, ids: Range<NodeId>) {
        self.extend(ids.clone().rev().map(|id| (id, ids.end)));
    }

    #[inline]
    fn pop<T: ReachedTable>(&mut self, tree: &mut Tree<T>) -> Option<NodeId> {
        let (id, finished) = Vec::pop(self)?;
        tree.forget_from(finished);
        Some(id)
    }

    #[inline]
    fn len(&self) -> usize {
        Vec::len(self)
    }
}
