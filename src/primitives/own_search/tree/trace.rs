//! Printing the tree as it grows, for `#:trace`.

use super::OwnTree;
use crate::primitives::keywords::Trace;
use crate::primitives::searching::trace_writer::listed;
use crate::report::{Align, Cell, Picture};
use crate::scheme::{Result, Vm};

pub(super) const LAST_COLUMNS: &[(&str, Align)] =
    &[("pruned", Align::Left), ("waiting", Align::Right), ("queue", Align::Left)];

impl OwnTree {
    /// The line of `#:trace` for a state, which is at `index` if its place in the tree is known.
    pub(super) fn trace_line(&mut self, vm: &mut Vm, picture: &Picture, index: Option<usize>) -> Result<()> {
        if self.writer.trace == Trace::Frontier || !self.writer.wants_more() {
            return Ok(());
        }
        let node = index.map(|index| &self.states[index].node);
        let picture = node.map_or(picture, |node| &node.state);
        let state = match picture {
            Picture::Board(board) => board.to_string(),
            _ => picture.line(),
        };
        let h = self.estimates.get(picture).copied();
        self.writer.print_line(vm, &state, node.map(|node| (node.depth, node.g)), h)
    }

    /// Makes the rows of `#:trace 'frontier` for the steps that are over.
    pub(super) fn trace_steps(&mut self, vm: &mut Vm) -> Result<()> {
        while self.writer.trace == Trace::Frontier && self.traced_steps < self.steps.len() {
            let step = &self.steps[self.traced_steps];
            self.traced_steps += 1;
            let name = |index: usize| self.states[index].node.state.line();
            let pruned = step.successors.clone().filter(|&index| self.states[index].is_pruned);
            let pruned: Vec<String> = pruned.map(name).collect();
            let mut cells = vec![Cell::Missing; 3];
            if let Some((length, first)) = &step.frontier {
                let queue = listed(first.iter().copied().map(name).collect(), *length);
                cells = vec![pruned.join(", ").into(), Cell::Count(*length as u64), queue];
            }
            self.add_row(vm, step.taken, cells)?;
        }
        Ok(())
    }

    fn add_row(&mut self, vm: &mut Vm, taken: usize, last_cells: Vec<Cell>) -> Result<()> {
        let node = &self.states[taken].node;
        let h = self.h(taken);
        self.writer.add_row(vm, node.state.line(), [Some(node.g), h, h.map(|h| node.g + h)], last_cells)
    }

    pub fn print_rows(&mut self, vm: &mut Vm) -> Result<()> {
        self.trace_steps(vm)?;
        self.writer.print_rows(vm)
    }

    /// Prints what is left of the trace, with the state that the goal test accepted as its last.
    pub fn finish_trace(&mut self, vm: &mut Vm) -> Result<()> {
        self.trace_steps(vm)?;
        if let Some((picture, identity)) = self.goal.clone() {
            let index = self.find(&picture, identity.get());
            self.trace_line(vm, &picture, index)?;
            if let Some(index) = index.filter(|_| self.writer.trace == Trace::Frontier) {
                self.add_row(vm, index, vec!["".into(); 3])?;
            }
        }
        self.writer.print_rows(vm)
    }
}
