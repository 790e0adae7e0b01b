//! The queue of states that wait to be tested.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Outcome;
use super::memory::{Allowance, bytes_of};
use super::plugin::{Plugin, Queued, Ticket};
use super::space::Space;
use super::tree::{NodeId, Tree};
use crate::puzzle::{Shape, State, Tile};

pub trait Frontier {
    /// If not, successors arrive by [`Frontier::push_all`].
    const USES_ESTIMATES: bool = true;
    /// Takes a new node. Ids arrive in order, without gaps.
    fn push(&mut self, id: NodeId, depth: u32, estimate: f64, plugin: &mut dyn Plugin)
    -> Result<(), Outcome>;

    /// The same for a successor, spared the arithmetic of floats.
    fn push_whole(
        &mut self,
        id: NodeId,
        depth: u32,
        estimate: u32,
        plugin: &mut dyn Plugin,
    ) -> Result<(), Outcome> {
        self.push(id, depth, estimate.into(), plugin)
    }

    /// All of one node's successors, for a frontier that uses no estimates. Others have had them already.
    fn push_all(&mut self, _ids: Range<NodeId>) {}

    /// The starts, or one node's successors, have all been pushed. Returns the queue's length.
    fn settle<S: Space>(&mut self, tree: &Tree<S>, plugin: &mut dyn Plugin) -> Result<usize, Outcome>;

    fn pop<S: Space>(
        &mut self,
        tree: &mut Tree<S>,
        plugin: &mut dyn Plugin,
    ) -> Result<Option<NodeId>, Outcome>;

    fn bytes(&self) -> usize {
        0
    }

    fn make_room(&mut self, _nodes: usize, _memory: &mut Allowance) -> Result<(), Outcome> {
        Ok(())
    }
}

/// First in, first out. That is the order of the tree's own nodes, so it stores none.
#[derive(Default)]
pub struct Fifo {
    waiting: Range<NodeId>,
}

impl Frontier for Fifo {
    const USES_ESTIMATES: bool = false;

    #[inline]
    fn push_all(&mut self, ids: Range<NodeId>) {
        self.waiting.end = ids.end;
    }
    #[inline]
    fn push(&mut self, id: NodeId, _: u32, _: f64, _: &mut dyn Plugin) -> Result<(), Outcome> {
        self.waiting.end = id + 1;
        Ok(())
    }

    #[inline]
    fn settle<S: Space>(&mut self, _: &Tree<S>, _: &mut dyn Plugin) -> Result<usize, Outcome> {
        Ok(self.waiting.len())
    }

    #[inline]
    fn pop<S: Space>(&mut self, _: &mut Tree<S>, _: &mut dyn Plugin) -> Result<Option<NodeId>, Outcome> {
        Ok(self.waiting.next())
    }
}

/// New states first, in the order in which they were made.
#[derive(Default)]
pub struct Lifo {
    /// Each node, with the id after its last sibling's. When its turn comes, all nodes from that id
    /// on are finished with, so depth-first search keeps only its path and the siblings along it.
    stack: Vec<(NodeId, NodeId)>,
    new: Range<NodeId>,
}

impl Frontier for Lifo {
    const USES_ESTIMATES: bool = false;

    #[inline]
    fn push_all(&mut self, ids: Range<NodeId>) {
        self.new = ids;
    }
    #[inline]
    fn push(&mut self, id: NodeId, _: u32, _: f64, _: &mut dyn Plugin) -> Result<(), Outcome> {
        self.new.end = id + 1;
        Ok(())
    }

    #[inline]
    fn settle<S: Space>(&mut self, _: &Tree<S>, _: &mut dyn Plugin) -> Result<usize, Outcome> {
        let new = std::mem::take(&mut self.new);
        self.stack.extend(new.clone().rev().map(|id| (id, new.end)));
        Ok(self.stack.len())
    }

    #[inline]
    fn pop<S: Space>(&mut self, tree: &mut Tree<S>, _: &mut dyn Plugin) -> Result<Option<NodeId>, Outcome> {
        Ok(self.stack.pop().map(|(id, finished)| {
            tree.forget_from(finished);
            id
        }))
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.stack)
    }

    fn make_room(&mut self, nodes: usize, memory: &mut Allowance) -> Result<(), Outcome> {
        memory.grow(&mut self.stack, nodes + self.new.len())
    }
}

/// A queue that a plug-in keeps.
pub struct Plugged {
    round: u64,
    /// The state being expanded, whose moves its successors share.
    current: Option<State>,
    new: Vec<(NodeId, f64)>,
    length: usize,
    handed_out: usize,
    board_bytes: usize,
}

impl Plugged {
    /// What the plug-in holds for each state in its queue, besides the cells: the state, its box, and a list cell.
    const STATE_BYTES: usize = 192;

    pub fn new(shape: Shape) -> Plugged {
        static ROUNDS: AtomicU64 = AtomicU64::new(0);
        let (round, board_bytes) =
            (ROUNDS.fetch_add(1, Ordering::Relaxed), shape.cells() * size_of::<Tile>());
        Plugged { round, current: None, new: Vec::new(), length: 0, handed_out: 0, board_bytes }
    }
}

impl Frontier for Plugged {
    fn push(&mut self, id: NodeId, _: u32, estimate: f64, _: &mut dyn Plugin) -> Result<(), Outcome> {
        self.new.push((id, estimate));
        self.handed_out += 1;
        Ok(())
    }

    fn settle<S: Space>(&mut self, tree: &Tree<S>, plugin: &mut dyn Plugin) -> Result<usize, Outcome> {
        let states = self.new.drain(..).filter_map(|(id, estimate)| {
            let node = tree.node(id);
            let state = match &self.current {
                Some(parent) => parent.successor(tree.way_to(&node))?,
                None => tree.state_of_root(node).clone(),
            };
            Some(Queued { state, estimate, ticket: Ticket { round: self.round, node: id } })
        });
        self.length = plugin.enqueue(states.collect())?;
        Ok(self.length)
    }

    fn pop<S: Space>(
        &mut self,
        tree: &mut Tree<S>,
        plugin: &mut dyn Plugin,
    ) -> Result<Option<NodeId>, Outcome> {
        let Some((state, ticket)) = plugin.dequeue()? else { return Ok(None) };
        let id = match ticket {
            Some(Ticket { round, node }) if round == self.round => node,
            _ => {
                let (id, estimate) = (tree.add_root(state.clone()), plugin.estimate(state.board().cells())?);

                tree.note_estimate(id, estimate);
                id
            }
        };
        self.current = Some(state);
        Ok(Some(id))
    }

    fn bytes(&self) -> usize {
        self.length * (Plugged::STATE_BYTES + self.board_bytes) + self.handed_out * State::BYTES_FOR_A_MOVE
    }
}
