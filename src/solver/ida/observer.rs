//! A search that somebody looks on at, or whose heuristic is a plug-in's. It runs on one thread.

use super::incremental::{Judge, Slide};
use crate::heuristics::Estimate;
use crate::puzzle::{Board, Shape, Tile};
use crate::solver::{Outcome, Plugin, TreeNode};

/// A native heuristic, or none.
impl Judge for Option<&dyn Estimate> {
    #[inline]
    fn value(&mut self, cells: &[Tile], last: Option<(Slide, f64)>) -> Result<f64, Outcome> {
        Ok(self.map_or(0.0, |heuristic| match last {
            Some((slide, before)) => heuristic.after_slide(cells, before, slide.from, slide.to),
            None => heuristic.estimate(cells),
        }))
    }
}

pub struct Observer<'a> {
    pub native: Option<&'a dyn Estimate>,
    pub asks_plugin: bool,
    pub plugin: &'a mut dyn Plugin,
    /// How many states to show to the plug-in, and how many have been tested.
    pub traced: u64,
    pub tested: u64,
    pub tree: Tree,
}

impl Judge for Observer<'_> {
    fn value(&mut self, cells: &[Tile], last: Option<(Slide, f64)>) -> Result<f64, Outcome> {
        if self.asks_plugin { self.plugin.estimate(cells) } else { self.native.value(cells, last) }
    }

    fn visit(&mut self, cells: &[Tile], depth: u32, value: f64) -> Result<(), Outcome> {
        let value = (self.native.is_some() || self.asks_plugin).then_some(value);
        self.tree.add(cells, depth, value);
        self.tested += 1;
        if self.tested <= self.traced {
            self.plugin.trace(
                self.tested,
                &Board::from_permutation(self.tree.shape, cells.into()),
                depth,
                value,
            )?;
        }
        Ok(())
    }
}

/// The first states that a round tests.
pub struct Tree {
    shape: Shape,
    room: usize,
    cutoff: u32,
    nodes: Vec<TreeNode>,
    /// The kept nodes on the way to the state tested last.
    line: Vec<usize>,
    expansions: u64,
}

impl Tree {
    pub fn new(shape: Shape, room: usize, cutoff: u32) -> Tree {
        Tree { shape, room, cutoff, nodes: Vec::new(), line: Vec::new(), expansions: 0 }
    }

    pub fn clear(&mut self) {
        *self = Tree::new(self.shape, self.room, self.cutoff);
    }

    fn add(&mut self, cells: &[Tile], depth: u32, heuristic: Option<f64>) {
        while self.line.pop_if(|&mut node| self.nodes[node].depth >= depth).is_some() {}
        if self.nodes.len() < self.room {
            let board = Board::from_permutation(self.shape, cells.into());
            let expanded = (depth < self.cutoff).then(|| self.expansions + 1);
            self.expansions = expanded.unwrap_or(self.expansions);
            // A start that is deeper than the last one's states is still no child of theirs.
            let is_parent = |&node: &usize| {
                let parent: &TreeNode = &self.nodes[node];
                parent.depth + 1 == depth
                    && parent.board.cells().iter().zip(cells).filter(|(a, b)| a != b).count() == 2
            };
            let parent = self.line.last().copied().filter(is_parent);
            if parent.is_none() {
                self.line.clear();
            }
            self.line.push(self.nodes.len());
            self.nodes.push(TreeNode { board, parent, depth, heuristic, expanded, on_path: false });
        }
    }

    /// The nodes, once the state tested last has turned out to be `goal`, or not.
    pub fn finish(mut self, goal: Option<&Board>) -> Vec<TreeNode> {
        for &node in self.line.iter().filter(|_| goal.is_some()) {
            let node = &mut self.nodes[node];
            node.on_path = true;
            node.expanded = node.expanded.filter(|_| Some(&node.board) != goal);
        }
        self.nodes
    }
}
