//! The search tree: every node that a search keeps, in the order in which it was queued.

use std::ops::{Index, IndexMut};

use super::memory::{Allowance, Container, bytes_of};
use super::outcome::{Outcome, Solution};
use super::path::Path;
use super::problem::Step;

/// A node's place in its tree. Of two nodes, the one with the smaller id was queued first.
pub type NodeId = u32;

/// A state, and one way to reach it.
pub struct Node<S, A> {
    pub state: S,
    /// What led here from the parent. A root has none.
    pub action: Option<A>,
    /// For a root, its place among the tree's starts instead.
    parent: NodeId,
    /// The steps from the start.
    pub depth: u32,
    /// The cost of those steps.
    pub g: f64,
    /// The heuristic's value; 0 if the search uses none.
    pub h: f64,
    /// What the search ranks it by: g + h in A*.
    pub f: f64,
    /// Whether it has become needless while it waited, as when a better path to its state is found.
    pub is_dropped: bool,
}

impl<S, A> Node<S, A> {
    pub fn parent(&self) -> Option<NodeId> {
        self.action.as_ref().map(|_| self.parent)
    }
}

pub struct Tree<S, A> {
    nodes: Vec<Node<S, A>>,
    /// The paths by which the roots were reached before the search began.
    starts: Vec<Path<S, A>>,
}

impl<S, A> Default for Tree<S, A> {
    fn default() -> Self {
        Tree { nodes: Vec::new(), starts: Vec::new() }
    }
}

impl<S: Clone, A: Clone> Tree<S, A> {
    /// A node for a start, which is yet to be added.
    pub fn root(&mut self, start: &Path<S, A>) -> Node<S, A> {
        let (state, parent) = (start.state().clone(), self.starts.len() as NodeId);
        self.starts.push(start.clone());
        let (depth, g) = (start.depth(), start.g());
        Node { state, action: None, parent, depth, g, h: 0.0, f: g, is_dropped: false }
    }

    /// Turns the steps from a node into its children, which are yet to be added.
    #[inline]
    pub fn child_of(&self, parent: NodeId) -> impl Fn(Step<S, A>) -> Node<S, A> + use<S, A> {
        let (depth, g) = (self[parent].depth + 1, self[parent].g);
        move |Step { action, state, cost }| {
            let g = g + cost;
            Node { state, action: Some(action), parent, depth, g, h: 0.0, f: g, is_dropped: false }
        }
    }

    #[inline]
    pub fn add(&mut self, node: Node<S, A>) -> NodeId {
        self.nodes.push(node);
        self.next_id() - 1
    }

    #[inline]
    pub fn next_id(&self) -> NodeId {
        self.nodes.len() as NodeId
    }

    /// Forgets the nodes from `first` on. Their ids will be used again.
    pub fn forget_from(&mut self, first: NodeId) {
        self.nodes.truncate(first as usize);
    }

    pub fn into_nodes(self) -> Vec<Node<S, A>> {
        self.nodes
    }

    /// The path that was given for a root.
    pub fn start_of(&self, root: NodeId) -> &Path<S, A> {
        &self.starts[self[root].parent as usize]
    }

    /// The state one step before a node's, if there is one.
    pub fn state_before(&self, id: NodeId) -> Option<&S> {
        match self[id].parent() {
            Some(parent) => Some(&self[parent].state),
            None => self.start_of(id).last().map(|(_, before)| before.state()),
        }
    }

    /// A node, its parent, and so on back to its root.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].parent())
    }

    /// The whole way to a node, with the steps that led to its root.
    pub fn solution(&self, id: NodeId) -> Solution<S, A> {
        let (mut states, mut actions, mut root) = (Vec::new(), Vec::new(), id);
        for id in self.lineage(id) {
            states.push(self[id].state.clone());
            actions.extend(self[id].action.clone());
            root = id;
        }
        for (action, before) in self.start_of(root).prefixes().filter_map(Path::last) {
            states.push(before.state().clone());
            actions.push(action.clone());
        }
        states.reverse();
        actions.reverse();
        Solution { states, actions, cost: self[id].g }
    }
}

impl<S, A> Index<NodeId> for Tree<S, A> {
    type Output = Node<S, A>;

    #[inline]
    fn index(&self, id: NodeId) -> &Node<S, A> {
        &self.nodes[id as usize]
    }
}

impl<S, A> IndexMut<NodeId> for Tree<S, A> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node<S, A> {
        &mut self.nodes[id as usize]
    }
}

impl<S, A> Container for Tree<S, A> {
    fn bytes(&self) -> usize {
        bytes_of(&self.nodes) + self.starts.len() * Path::<S, A>::BYTES_FOR_A_STEP
    }

    fn make_room(&mut self, nodes: usize, allowance: &mut Allowance) -> Result<(), Outcome> {
        match self.nodes.len() + nodes < NodeId::MAX as usize {
            true => allowance.grow(&mut self.nodes, nodes),
            false => Err(Outcome::MemoryLimit),
        }
    }
}
