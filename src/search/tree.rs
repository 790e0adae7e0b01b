//! The nodes of a search, and the paths through them.

use super::memory::{Memory, bytes_of};
use super::space::Space;
use super::{Outcome, TreeNode};
use crate::puzzle::{Board, Direction, Move, Shape, State};

/// A node's index. Nodes are numbered in the order in which they are queued.
pub type NodeId = u32;

/// Stands for a cell where there is none.
pub const NO_CELL: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub struct Node<Key> {
    pub key: Key,
    /// For a root, its index among the roots instead.
    pub parent: NodeId,
    pub depth: u32,
    /// Exact when it is a sum of whole tile costs; otherwise only for show.
    pub estimate: f32,
    pub blank: u16,
    /// The parent's blank; [`NO_CELL`] for a root.
    pub blank_before: u16,
}

impl<Key> Node<Key> {
    pub fn is_root(&self) -> bool {
        self.blank_before == NO_CELL
    }

    /// The estimate, less the digits that narrowing it made up.
    pub fn shown_estimate(&self) -> f64 {
        self.estimate.to_string().parse().unwrap_or(self.estimate.into())
    }
}

pub struct Tree<S: Space> {
    pub shape: Shape,
    pub space: S,
    pub nodes: Vec<Node<S::Key>>,
    /// The starts, and any states that a plug-in's queue brought in.
    roots: Vec<State>,
    /// How many of the first nodes are to be shown afterwards.
    recorded: usize,
    /// Those of them that were expanded, and when.
    expansions: Vec<(NodeId, u64)>,
}

impl<S: Space> Tree<S> {
    pub fn new(shape: Shape, recorded: usize) -> Tree<S> {
        Tree {
            shape,
            space: S::new(shape),
            nodes: Vec::new(),
            roots: Vec::new(),
            recorded,
            expansions: Vec::new(),
        }
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> Node<S::Key> {
        self.nodes[id as usize]
    }

    #[inline]
    pub fn add(&mut self, node: Node<S::Key>) -> NodeId {
        self.nodes.push(node);
        (self.nodes.len() - 1) as NodeId
    }

    /// A node for `state`, yet to be added.
    pub fn root(&mut self, state: State) -> Node<S::Key> {
        let (key, blank) = (self.space.pack(state.board().cells()), state.board().blank() as u16);
        let (parent, depth) = (self.roots.len() as NodeId, state.depth());
        self.roots.push(state);
        Node { key, parent, depth, estimate: 0.0, blank, blank_before: NO_CELL }
    }

    pub fn state_of_root(&self, root: &Node<S::Key>) -> &State {
        &self.roots[root.parent as usize]
    }

    /// Forgets the nodes from `first` on, unless they are to be shown.
    #[inline]
    pub fn forget_from(&mut self, first: NodeId) {
        self.nodes.truncate(self.recorded.max(first as usize));
    }

    #[inline]
    pub fn note_expansion(&mut self, id: NodeId, number: u64) {
        if (id as usize) < self.recorded {
            self.expansions.push((id, number));
        }
    }

    pub fn board(&self, node: &Node<S::Key>) -> Board {
        let mut cells = vec![0; self.shape.cells()];
        self.space.unpack(node.key, &mut cells);
        Board::from_permutation(self.shape, cells.into())
    }

    /// The way that the blank went from the node's parent.
    pub fn way_to(&self, node: &Node<S::Key>) -> Direction {
        match i32::from(node.blank) - i32::from(node.blank_before) {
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
        let root = self.state_of_root(&self.node(path[path.len() - 1]));
        let (mut board, mut moves) = (root.board().clone(), root.moves());
        moves.extend(
            path.iter().rev().skip(1).filter_map(|&id| board.move_blank(self.way_to(&self.node(id)))),
        );
        moves
    }

    /// The first nodes, for drawing.
    pub fn record(&self, goal: Option<NodeId>, informed: bool) -> Vec<TreeNode> {
        let show = |node: &Node<S::Key>| TreeNode {
            board: self.board(node),
            parent: (!node.is_root()).then_some(node.parent as usize),
            depth: node.depth,
            heuristic: informed.then(|| node.shown_estimate()),
            expanded: None,
            on_path: false,
        };
        let mut shown: Vec<TreeNode> = self.nodes.iter().take(self.recorded).map(show).collect();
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
        let board = self.shape.cells() * size_of::<crate::puzzle::Tile>();
        let record = self.recorded.min(self.nodes.len()) * (size_of::<TreeNode>() + board);
        let roots = bytes_of(&self.roots) + self.roots.len() * board;
        self.space.bytes() + bytes_of(&self.nodes) + bytes_of(&self.expansions) + roots + record
    }

    pub fn make_room(&mut self, nodes: usize, memory: &mut Memory) -> Result<(), Outcome> {
        // Ids are 32 bits, which is 96 GiB of nodes.
        if self.nodes.len() + nodes >= NodeId::MAX as usize {
            return Err(Outcome::MemoryLimit);
        }
        memory.grow(&mut self.nodes, nodes)?;
        self.space.make_room(nodes, memory)
    }
}
