//! The steps of bidirectional search. Its two sides keep their nodes in the one tree.

use super::engine::{Answer, NodeOf, PathOf, Result, Search, StepOf};
use super::frontier::Frontier;
use super::memory::{Allowance, Container};
use super::method::Weights;
use super::outcome::Outcome;
use super::priority_queue::PriorityQueue;
use super::problem::Problem;
use super::reached::{Measure, Reached};
use super::tree::{Children, NodeId};
use crate::options::{Options, Prune};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// From the starts.
    Forward,
    /// From the goal.
    Backward,
}

/// A node of each side, for the same state.
#[derive(Clone, Copy)]
pub struct Meeting {
    ahead: NodeId,
    behind: NodeId,
    pub cost: f64,
}

/// Each array holds the forward side's, and then the backward side's.
pub struct Sides {
    frontiers: [PriorityQueue<Weights>; 2],
    reached: [Reached; 2],
    /// The node whose turn it is.
    taken: Option<(Way, NodeId)>,
    has_expanded: bool,
}

impl Sides {
    pub fn new(options: &Options) -> Sides {
        let measure = if options.cutoff.is_some() { Measure::Both } else { Measure::Cost };
        Sides {
            frontiers: std::array::from_fn(|_| PriorityQueue::new(options.ties, Weights::BY_G)),
            reached: std::array::from_fn(|_| Reached::new(Prune::Reached, measure, false)),
            taken: None,
            has_expanded: false,
        }
    }
}

impl Container for Sides {
    fn bytes(&self) -> usize {
        (0..2).map(|side| self.frontiers[side].bytes() + self.reached[side].bytes()).sum()
    }

    fn make_room(&mut self, nodes: usize, allowance: &mut Allowance) -> std::result::Result<(), Outcome> {
        for side in 0..2 {
            self.frontiers[side].make_room(nodes, allowance)?;
            self.reached[side].make_room(nodes, allowance)?;
        }
        Ok(())
    }
}

impl<P: Problem> Search<'_, P, Sides> {
    /// Nodes for the starts of one side.
    pub fn roots(&mut self, ends: &[PathOf<P>]) -> Result<Vec<NodeOf<P>>, P> {
        self.check_all_were_made()?;
        self.make_roots(ends)
    }

    /// The g of the first node of each frontier, unless one of them is empty.
    pub fn least_g(&mut self) -> Result<Option<[f64; 2]>, P> {
        self.check_all_were_made()?;
        self.end_turn()?;
        match self.store.frontiers.each_mut().map(PriorityQueue::peek) {
            [Some(ahead), Some(behind)] => Ok(Some([self.tree[ahead].g, self.tree[behind].g])),
            _ => Ok(None),
        }
    }

    /// Takes the first node off one frontier. It gives nothing if that node has become needless.
    pub fn take(&mut self, way: Way) -> Result<Option<NodeId>, P> {
        let node = self.store.frontiers[way as usize].take(&mut self.tree, self.problem)?;
        let Some(node) = node.filter(|&node| !self.tree[node].is_dropped) else { return Ok(None) };
        self.store.taken = Some((way, node));
        self.count_test(node)?;
        Ok(Some(node))
    }

    /// A node's children, which on the way back are its predecessors; none at the cutoff. `steps` is room for them.
    pub fn expand<'s>(
        &mut self,
        way: Way,
        node: NodeId,
        steps: &'s mut Vec<StepOf<P>>,
    ) -> Result<Children<'s, P::State, P::Action>, P> {
        if !self.is_at_cutoff(node) {
            match way {
                Way::Forward => self.make_steps(node, steps)?,
                Way::Backward => self.problem.predecessors(&self.tree[node].state, steps)?,
            }
            self.count_expansion(node, steps)?;
            self.store.has_expanded = true;
        }
        Ok(self.tree.children(node, steps))
    }

    /// Whether a node survives pruning. If so, its side has reached it now, and it must be queued next.
    pub fn is_new_or_better(&mut self, way: Way, node: &NodeOf<P>) -> bool {
        self.store.reached[way as usize].admit(self.problem, &mut self.tree, node)
    }

    pub fn queue(&mut self, way: Way, node: NodeOf<P>) -> Result<NodeId, P> {
        let h = self.evaluate(&node)?;
        let id = self.add(node, h)?;
        self.store.frontiers[way as usize].add(id..id + 1, &mut self.tree, self.problem)?;
        Ok(id)
    }

    /// Where a node meets the other side, by a path that the cutoff allows.
    pub fn meetings(&mut self, way: Way, node: NodeId) -> Vec<Meeting> {
        let other_side = &self.store.reached[1 - way as usize];
        let mut meetings = Vec::new();
        for other in other_side.nodes(self.problem, &self.tree, &self.tree[node].state) {
            let cost = self.tree[node].g + self.tree[other].g;
            if self.tree[node].depth + self.tree[other].depth > self.cutoff {
                self.note_cut_off(cost);
            } else if way == Way::Forward {
                meetings.push(Meeting { ahead: node, behind: other, cost });
            } else {
                meetings.push(Meeting { ahead: other, behind: node, cost });
            }
        }
        meetings
    }

    /// Ends the search with the path from the start to the meeting, and then the goal's side of it, turned round.
    pub fn solved(&mut self, meeting: Meeting) -> Answer<P> {
        self.end_turn()?;
        self.mark_path(meeting.ahead)?;
        self.mark_path(meeting.behind)?;
        let mut solution = self.tree.solution(meeting.ahead);
        let rest = self.tree.solution(meeting.behind);
        solution.states.extend(rest.states.into_iter().rev().skip(1));
        solution.actions.extend(rest.actions.into_iter().rev());
        solution.cost = meeting.cost;
        Ok(Some(solution))
    }

    fn end_turn(&mut self) -> Result<(), P> {
        let Some((way, taken)) = self.store.taken.take() else { return Ok(()) };
        let lengths = self.store.frontiers.each_ref().map(Frontier::<P>::len);
        if std::mem::take(&mut self.store.has_expanded) {
            self.measure_frontier(lengths.iter().sum());
        }
        self.tell_of_turn(taken, lengths[way as usize], |search, count| {
            search.store.frontiers[way as usize].first(count, search.problem)
        })
    }
}
