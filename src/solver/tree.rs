//! The nodes of a search, and the paths through them.

use super::exits::Ways;
use super::memory::{Allowance, bytes_of};
use super::space::Space;
use super::{Outcome, TreeNode};
use crate::puzzle::{Board, Direction, Move, Shape, State, Tile};

/// A node's index. Nodes are numbered in the order in which they are queued.
pub type NodeId = u32;

#[derive(Clone, Copy)]
pub struct Node<Key> {
    pub key: Key,
    /// For a root, its index among the roots instead.
    pub parent: NodeId,
    pub depth: u32,
    /// The estimate, where that is a sum of whole tile costs.
    pub cost: u32,
    pub blank: u16,
    /// The way back to its parent; none for a root.
    pub back: Ways,
}

impl<Key> Node<Key> {
    pub fn is_root(&self) -> bool {
        self.back == Ways::NONE
    }
}

pub struct Tree<S: Space> {
    pub shape: Shape,
    pub space: S,
    nodes: Vec<Node<S::Key>>,
    /// The starts, and any states that a plug-in's queue brought in.
    roots: Vec<State>,
    /// How many of the first nodes are to be shown afterwards.
    recorded: usize,
    /// Those of them that were expanded, and when.
    expansions: Vec<(NodeId, u64)>,
    /// The estimates of the nodes that may be shown or traced.
    estimates: Vec<f64>,
    is_traced: bool,
}

impl<S: Space> Tree<S> {
    pub fn new(shape: Shape, recorded: usize, is_traced: bool) -> Tree<S> {
        let (nodes, roots, expansions, estimates) = Default::default();
        Tree { shape, space: S::new(shape), nodes, roots, recorded, expansions, estimates, is_traced }
    }

    #[inline(always)]
    pub fn node(&self, id: NodeId) -> Node<S::Key> {
        self.nodes[id as usize]
    }

    #[inline(always)]
    pub fn next_id(&self) -> NodeId {
        self.nodes.len() as NodeId
    }

    pub fn add(&mut self, node: Node<S::Key>) -> NodeId {
        self.nodes.push(node);
        self.next_id() - 1
    }

    /// Without a branch, since pruning cannot be predicted.
    #[inline(always)]
    pub fn add_if(&mut self, is_wanted: bool, node: Node<S::Key>) {
        let length = self.nodes.len();
        self.nodes.push(node);
        self.nodes.truncate(length + usize::from(is_wanted));
    }

    pub fn add_root(&mut self, state: State) -> NodeId {
        let (key, blank) = (self.space.pack(state.board().cells()), state.board().blank() as u16);
        let (parent, depth) = (self.roots.len() as NodeId, state.depth());
        self.roots.push(state);
        self.add(Node { key, parent, depth, cost: 0, blank, back: Ways::NONE })
    }

    pub fn state_of_root(&self, root: Node<S::Key>) -> &State {
        &self.roots[root.parent as usize]
    }

    /// Forgets the nodes from `first` on, unless they are to be shown.
    #[inline]
    pub fn forget_from(&mut self, first: NodeId) {
        self.nodes.truncate(self.recorded.max(first as usize));
    }

    pub fn note_expansion(&mut self, id: NodeId, number: u64) {
        if (id as usize) < self.recorded {
            self.expansions.push((id, number));
        }
    }

    pub fn note_estimate(&mut self, id: NodeId, estimate: f64) {
        self.nodes[id as usize].cost = estimate as u32;
        if id as usize == self.estimates.len() && (self.is_traced || (id as usize) < self.recorded) {
            self.estimates.push(estimate);
        }
    }

    pub fn estimate_of(&self, id: NodeId) -> Option<f64> {
        self.estimates.get(id as usize).copied()
    }

    pub fn board(&self, key: S::Key) -> Board {
        let mut cells = vec![0; self.shape.cells()];
        self.space.unpack(key, &mut cells);
        Board::from_permutation(self.shape, cells.into())
    }

    /// The way that the blank went from the node's parent.
    pub fn way_to(&self, node: &Node<S::Key>) -> Direction {
        match i32::from(node.blank) - i32::from(self.node(node.parent).blank) {
            1 => Direction::Right,
            -1 => Direction::Left,
            ..-1 => Direction::Up,
            _ => Direction::Down,
        }
    }

    /// The nodes from `id` back to its root.
    fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| {
            Some(self.node(id)).filter(|node| !node.is_root()).map(|node| node.parent)
        })
    }

    /// All of the moves that led to a node, its root's earlier ones included.
    pub fn moves_to(&self, id: NodeId) -> Vec<Move> {
        let path: Vec<NodeId> = self.lineage(id).collect();
        let root = self.state_of_root(self.node(path[path.len() - 1]));
        let (mut board, mut moves) = (root.board().clone(), root.moves());
        moves.extend(
            path.iter().rev().skip(1).filter_map(|&id| board.move_blank(self.way_to(&self.node(id)))),
        );
        moves
    }

    /// The first nodes, for drawing.
    pub fn record(&self, goal: Option<NodeId>) -> Vec<TreeNode> {
        let show = |(id, node): (NodeId, &Node<S::Key>)| TreeNode {
            board: self.board(node.key),
            parent: (!node.is_root()).then_some(node.parent as usize),
            depth: node.depth,
            heuristic: self.estimate_of(id),
            expanded: None,
            on_path: false,
        };
        let mut shown: Vec<TreeNode> = (0..).zip(&self.nodes).take(self.recorded).map(show).collect();
        for &(id, number) in &self.expansions {
            shown[id as usize].expanded.get_or_insert(number);
        }
        for id in goal.into_iter().flat_map(|goal| self.lineage(goal)) {
            if let Some(node) = shown.get_mut(id as usize) {
                node.on_path = true;
            }
        }
        shown
    }

    /// What it holds, and what its record will.
    pub fn bytes(&self) -> usize {
        let board = self.shape.cells() * size_of::<Tile>();
        let record = self.recorded.min(self.nodes.len()) * (size_of::<TreeNode>() + board);
        let roots = bytes_of(&self.roots) + self.roots.len() * board;
        self.space.bytes()
            + bytes_of(&self.nodes)
            + bytes_of(&self.expansions)
            + bytes_of(&self.estimates)
            + roots
            + record
    }

    pub fn make_room(&mut self, nodes: usize, memory: &mut Allowance) -> Result<(), Outcome> {
        // Ids are 32 bits, which is 96 GiB of nodes.
        if self.nodes.len() + nodes >= NodeId::MAX as usize {
            return Err(Outcome::MemoryLimit);
        }
        memory.grow(&mut self.nodes, nodes)?;
        self.space.make_room(nodes, memory)
    }
}
