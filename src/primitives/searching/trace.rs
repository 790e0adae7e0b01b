//! `#:trace`: the observer that prints a search as it goes.

use super::trace_writer::{TraceWriter, listed};
use crate::primitives::heuristics::guide::SchemeProblem;
use crate::primitives::keywords::Trace;
use crate::primitives::states::domain::Domain;
use crate::report::{Align, number};
use crate::scheme::data::printer::Style;
use crate::scheme::{Result, Vm};
use crate::search::{Bound, Event, Method, NodeId, Observer, Tree};

/// A queue is listed whole up to this length, which no search by hand reaches…
const WHOLE_QUEUE: usize = 60;
/// …and of a longer one, so many states are.
const FIRST_OF_LONG_QUEUE: usize = 12;

/// A state is named by its value where its `#:show` has more letters than this.
const MOST_NAME_LETTERS: usize = 60;

pub struct Tracer {
    writer: TraceWriter,
    is_informed: bool,
    /// Whether f decides the order.
    is_sorted: bool,
    /// The successors that the current turn has pruned.
    pruned: Vec<String>,
    has_listed_dropped: bool,
}

impl Tracer {
    /// `method` is none for a frontier of the program's own, which `has_priorities` or not.
    pub fn new(trace: Trace, method: Option<Method>, has_priorities: bool, is_informed: bool) -> Tracer {
        let is_sorted = method.map_or(has_priorities, |method| !matches!(method, Method::Bfs | Method::Dfs));
        let writer = TraceWriter::new(trace, &[("pruned", Align::Left), ("queue", Align::Left)]);
        Tracer { writer, is_informed, is_sorted, pruned: Vec::new(), has_listed_dropped: false }
    }

    /// Prints what is left, when the search has ended.
    pub fn finish(&mut self, vm: &mut Vm) -> Result<()> {
        self.writer.print_rows(vm)?;
        match self.has_listed_dropped {
            true => vm.write("* is no longer needed, and will be skipped\n"),
            false => Ok(()),
        }
    }

    fn add_row<D: Domain>(
        &mut self,
        (vm, domain): (&mut Vm, &D),
        tree: &Tree<D::State, D::Action>,
        taken: NodeId,
        (first, waiting): (&[NodeId], usize),
    ) -> Result<()> {
        let mut queue: Vec<String> = Vec::new();
        for &id in first.iter().take(listed_of(waiting)) {
            let node = &tree[id];
            let f = if self.is_sorted { format!(" [{}]", number(tree.f(id))) } else { String::new() };
            self.has_listed_dropped |= node.is_dropped;
            queue.push(name(vm, domain, &node.state)? + &f + if node.is_dropped { "*" } else { "" });
        }
        let node = &tree[taken];
        let h = self.is_informed.then(|| tree.h(taken).unwrap_or(0.0));
        let f = (self.is_sorted || self.is_informed).then(|| tree.f(taken));
        let pruned_count = self.pruned.len();
        let pruned = self.pruned.drain(..).take(listed_of(pruned_count)).collect();
        let taken = name(vm, domain, &node.state)?;
        self.writer.add_row(
            vm,
            taken,
            [Some(node.g), h, f],
            vec![listed(pruned, pruned_count), listed(queue, waiting)],
        )
    }
}

fn name<D: Domain>(vm: &mut Vm, domain: &D, state: &D::State) -> Result<String> {
    let line = domain.picture(vm, state)?.line();
    let is_too_long = D::NOUN != "board" && line.chars().count() > MOST_NAME_LETTERS;
    Ok(if is_too_long { domain.brief(vm, state) } else { line })
}

/// How many states of a list with this length are named.
fn listed_of(count: usize) -> usize {
    if count <= WHOLE_QUEUE { count } else { FIRST_OF_LONG_QUEUE }
}

impl<'a, D: Domain> Observer<SchemeProblem<'a, D>> for Tracer {
    fn see(&mut self, problem: &mut SchemeProblem<D>, event: &Event<'_, D::State, D::Action>) -> Result<()> {
        let (vm, domain) = (&mut *problem.vm, &**problem.domain);
        match (self.writer.trace, event) {
            _ if !self.writer.wants_more() => Ok(()),
            (_, Event::Round(Bound::Depth(cutoff))) => {
                self.writer.print_rows(vm).and_then(|()| vm.write(&format!("cutoff {cutoff}\n")))
            }
            (Trace::Tested(_), &Event::Tested(node, h)) => {
                let state = if D::NOUN == "board" {
                    let board = domain.value(vm, &node.state);
                    vm.print(board, Style::Write)?
                } else {
                    name(vm, domain, &node.state)?
                };
                self.writer.print_line(vm, &state, Some((node.depth, node.g)), h.filter(|_| self.is_informed))
            }
            (Trace::Frontier, &Event::Round(Bound::F(bound))) => {
                self.writer.print_rows(vm).and_then(|()| vm.write(&format!("bound {}\n", number(bound))))
            }
            (Trace::Frontier, Event::Pruned(state)) => {
                name(vm, domain, state).map(|name| self.pruned.push(name))
            }
            (Trace::Frontier, &Event::Turn { tree, id, first, waiting }) => {
                self.add_row((vm, domain), tree, id, (first, waiting))
            }
            _ => Ok(()),
        }
    }

    fn wants_more(&self) -> bool {
        self.writer.wants_more()
    }

    fn frontier_wanted(&self) -> usize {
        if self.writer.trace == Trace::Frontier { WHOLE_QUEUE } else { 0 }
    }
}
