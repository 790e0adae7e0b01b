//! The steps of recursive best-first search, whose calls are kept on a stack of their own.

use std::ops::Range;

use super::current_path::CurrentPath;
use super::engine::{Answer, NodeOf, PathOf, Result, Search, StepOf};
use super::memory::{Allowance, Container};
use super::outcome::Outcome;
use super::problem::Problem;
use super::tree::{Children, NodeId};

/// One level of the recursion.
#[derive(Clone)]
pub struct Call {
    /// The outermost call, whose children are the starts, has none.
    node: Option<NodeId>,
    pub children: Range<NodeId>,
    /// The least f that waits anywhere above.
    pub limit: f64,
}

#[derive(Default)]
pub struct Recursion {
    calls: Vec<Call>,
    path: CurrentPath,
    /// Whether the innermost call has just begun, so that the nodes which are added are its children.
    is_making_children: bool,
    has_expanded: bool,
}

impl Container for Recursion {
    fn bytes(&self) -> usize {
        self.calls.bytes() + self.path.bytes()
    }

    fn make_room(&mut self, nodes: usize, allowance: &mut Allowance) -> std::result::Result<(), Outcome> {
        self.calls.make_room(nodes, allowance)?;
        self.path.make_room(nodes, allowance)
    }
}

impl<P: Problem> Search<'_, P, Recursion> {
    /// Begins the outermost call, and makes nodes for the starts.
    pub fn roots(&mut self, starts: &[PathOf<P>]) -> Result<Vec<NodeOf<P>>, P> {
        let roots = self.make_roots(starts)?;
        self.check_all_were_made()?;
        self.begin_call(None, f64::INFINITY);
        Ok(roots)
    }

    /// Goes down to a node.
    pub fn call(&mut self, node: NodeId, limit: f64) {
        self.begin_call(Some(node), limit);
    }

    fn begin_call(&mut self, node: Option<NodeId>, limit: f64) {
        let first = self.tree.next_id();
        self.store.calls.push(Call { node, children: first..first, limit });
        self.store.is_making_children = true;
    }

    /// A node's children, less those that step back onto its path; none at the cutoff. `steps` is room for them.
    pub fn expand<'s>(
        &mut self,
        node: NodeId,
        steps: &'s mut Vec<StepOf<P>>,
    ) -> Result<Children<'s, P::State, P::Action>, P> {
        if !self.is_at_cutoff(node) {
            self.expand_on_path(node, steps, |store| &mut store.path)?;
            self.store.has_expanded = true;
        }
        Ok(self.tree.children(node, steps))
    }

    /// The innermost call, unless the outermost has returned.
    pub fn current_call(&mut self) -> Result<Option<Call>, P> {
        self.end_turn()?;
        Ok(self.store.calls.last().cloned())
    }

    /// The first with the least f, of those that may still lead somewhere.
    pub fn least_f(&self, nodes: impl Iterator<Item = NodeId>) -> Option<NodeId> {
        let alive = nodes.filter(|&id| !self.tree[id].is_dropped);
        alive.reduce(|best, id| if self.exceeds(self.tree.f(best), self.tree.f(id)) { id } else { best })
    }

    /// Forgets the children of the innermost call's node, and gives the node the least f among them.
    pub fn return_and_back_up(&mut self, f: f64) {
        if let Some(node) = self.end_call() {
            self.tree.set_f(node, f);
        }
    }

    /// The same where no child leads anywhere.
    pub fn return_from_dead_end(&mut self) {
        if let Some(node) = self.end_call() {
            self.tree[node].is_dropped = true;
        }
    }

    fn end_call(&mut self) -> Option<NodeId> {
        let call = self.store.calls.pop()?;
        self.tree.forget_from(call.children.start);
        call.node
    }

    /// Ends the search at a goal.
    pub fn solved(&mut self, goal: NodeId) -> Answer<P> {
        self.end_turn()?;
        self.solution(goal)
    }

    fn end_turn(&mut self) -> Result<(), P> {
        let is_making_children = std::mem::take(&mut self.store.is_making_children);
        let Some(call) = self.store.calls.last_mut().filter(|_| is_making_children) else { return Ok(()) };
        call.children.end = self.tree.next_id();
        let Some(taken) = call.node else { return Ok(()) };
        // Every node waits but those on the path, which has one for each call but the outermost.
        let waiting = self.tree.next_id() as usize + 1 - self.store.calls.len();
        if std::mem::take(&mut self.store.has_expanded) {
            self.measure_frontier(waiting);
        }
        self.tell_of_turn(taken, waiting, |search, count| search.first_waiting(count))
    }

    /// The first of the siblings along the path, in the order in which they would be taken.
    fn first_waiting(&self, count: usize) -> Vec<NodeId> {
        let mut waiting = Vec::new();
        let mut entered = None;
        for call in self.store.calls.iter().rev() {
            waiting.extend(call.children.clone().filter(|&id| Some(id) != entered));
            entered = call.node;
        }
        let mut first = Vec::new();
        while first.len() < count
            && let Some(next) = self.least_f(waiting.iter().copied()).or(waiting.first().copied())
        {
            waiting.retain(|&id| id != next);
            first.push(next);
        }
        first
    }
}
