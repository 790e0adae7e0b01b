//! The steps of a search whose nodes wait in a frontier: best-first search, and IDA* with its stack.
//!
//! A frontier gets all the children of a node at once, as a queue function does. So a child that is added
//! waits in the tree until the turn ends, which is when the next node is taken.

use super::current_path::CurrentPath;
use super::engine::{Answer, NodeOf, PathOf, Result, Search, StepOf};
use super::frontier::Frontier;
use super::memory::{Allowance, Container};
use super::observer::Event;
use super::outcome::Outcome;
use super::problem::Problem;
use super::reached::Reached;
use super::tree::{Children, NodeId};
use crate::options::GoalTest;

/// A frontier, and what a rule for repeated states remembers.
pub struct Queued<'f, F: ?Sized, Repeats> {
    pub frontier: &'f mut F,
    pub repeats: Repeats,
    /// The node whose turn it is.
    taken: Option<NodeId>,
    /// The first of the nodes that the frontier is yet to get, if it is owed any or an expansion made none.
    first_new: Option<NodeId>,
}

impl<'f, F: ?Sized, Repeats> Queued<'f, F, Repeats> {
    pub fn new(frontier: &'f mut F, repeats: Repeats) -> Self {
        Queued { frontier, repeats, taken: None, first_new: None }
    }
}

impl<F: Container + ?Sized, Repeats: Container> Container for Queued<'_, F, Repeats> {
    fn bytes(&self) -> usize {
        self.frontier.bytes() + self.repeats.bytes()
    }

    fn make_room(&mut self, nodes: usize, allowance: &mut Allowance) -> std::result::Result<(), Outcome> {
        self.frontier.make_room(nodes, allowance)?;
        self.repeats.make_room(nodes, allowance)
    }
}

impl<P: Problem, F: Frontier<P> + ?Sized, Repeats: Container> Search<'_, P, Queued<'_, F, Repeats>> {
    /// Empties the frontier, and makes nodes for the starts.
    pub fn roots(&mut self, starts: &[PathOf<P>]) -> Result<Vec<NodeOf<P>>, P> {
        self.store.frontier.clear();
        self.store.first_new = Some(self.tree.next_id());
        self.make_roots(starts)
    }

    /// Ends the search at a goal.
    pub fn solved(&mut self, goal: NodeId) -> Answer<P> {
        self.end_turn()?;
        self.solution(goal)
    }

    #[inline(always)]
    fn take_any(&mut self) -> Result<Option<NodeId>, P> {
        self.end_turn()?;
        self.check_all_were_made()?;
        self.store.taken = self.store.frontier.take(&mut self.tree, self.problem)?;
        Ok(self.store.taken)
    }

    #[inline(always)]
    fn end_turn(&mut self) -> Result<(), P> {
        self.hand_over_new_nodes()?;
        let Some(taken) = self.store.taken.take() else { return Ok(()) };
        let waiting = self.store.frontier.len();
        self.tell_of_turn(taken, waiting, |search, count| search.store.frontier.first(count, search.problem))
    }

    #[inline(always)]
    fn hand_over_new_nodes(&mut self) -> Result<(), P> {
        let Some(first) = self.store.first_new.take() else { return Ok(()) };
        self.store.frontier.add(first..self.tree.next_id(), &mut self.tree, self.problem)?;
        if self.store.taken.is_some() {
            self.measure_frontier(self.store.frontier.len());
        }
        Ok(())
    }
}

/// Best-first search.
pub type GraphSearch<'a, 'f, P, F> = Search<'a, P, Queued<'f, F, Reached>>;

impl<P: Problem, F: Frontier<P> + ?Sized> GraphSearch<'_, '_, P, F> {
    /// Takes the first node off the frontier, passing over those that have become needless.
    #[inline(always)]
    pub fn take(&mut self) -> Result<Option<NodeId>, P> {
        while let Some(node) = self.take_any()? {
            if !self.store.repeats.is_stale(self.problem, &self.tree, node) {
                return Ok(Some(node));
            }
            self.store.taken = None;
        }
        Ok(None)
    }

    /// A node's children; none at the cutoff. `steps` is room for them.
    #[inline(always)]
    pub fn expand<'s>(
        &mut self,
        node: NodeId,
        steps: &'s mut Vec<StepOf<P>>,
    ) -> Result<Children<'s, P::State, P::Action>, P> {
        if !self.is_at_cutoff(node) {
            self.make_steps(node, steps)?;
            self.count_expansion(node, steps)?;
            self.store.first_new = Some(self.tree.next_id());
            // An observer is told of each successor, and the early test tests each.
            if !self.is_watched() && self.options.goal_test == GoalTest::Late {
                self.store.repeats.sift(self.problem, &self.tree, node, steps);
            }
            self.store.repeats.close(&self.tree, node);
        }
        Ok(self.tree.children(node, steps))
    }

    /// The usual goal test.
    #[inline(always)]
    pub fn is_goal_when_taken(&mut self, node: NodeId) -> Result<bool, P> {
        Ok(self.options.goal_test == GoalTest::Late && self.is_goal(node)?)
    }

    /// The early goal test, which takes the other's place if the options ask for it.
    #[inline(always)]
    pub fn is_goal_when_made(&mut self, node: &NodeOf<P>) -> Result<bool, P> {
        if self.options.goal_test == GoalTest::Late {
            return Ok(false);
        }
        self.counts.tested += 1;
        Ok(self.problem.is_goal(&node.state)?)
    }

    /// Ends the search at a goal that the early test has found. Its later siblings count as never made.
    #[inline(always)]
    pub fn solved_early(&mut self, goal: NodeOf<P>) -> Answer<P> {
        self.keep_early_goal(goal.unqueued(false))
    }

    #[cold]
    fn keep_early_goal(&mut self, goal: NodeOf<P>) -> Answer<P> {
        self.counts.generated = self.counts.tested;
        self.tree.precision.note(goal.g);
        self.tell(&Event::Tested(&goal, None))?;
        self.hand_over_new_nodes()?;
        let goal = self.keep(goal, None)?;
        self.solved(goal)
    }

    /// Whether a node survives pruning. If so, `reached` has it now, and it must be queued next.
    #[inline(always)]
    pub fn is_new_or_better(&mut self, node: &NodeOf<P>) -> bool {
        self.store.repeats.admit(self.problem, &mut self.tree, node)
    }

    /// The observer hears of the early test only here and in [`Self::discard`], once the node's fate is known.
    /// So it gets an h where the search has computed one, and causes no call where it has not.
    #[inline(always)]
    pub fn queue(&mut self, node: NodeOf<P>) -> Result<(), P> {
        let h = self.evaluate(&node)?;
        self.counts.queued += 1;
        let id = self.tree.add(node, h);
        if self.is_watched() { self.tell_of_queued(id) } else { Ok(()) }
    }

    #[cold]
    fn tell_of_queued(&mut self, id: NodeId) -> Result<(), P> {
        if self.options.goal_test == GoalTest::Early {
            self.tell_of_tree(|tree| Event::Tested(&tree[id], tree.h(id)))?;
        }
        self.tell_of_tree(|tree| Event::Kept(id, &tree[id], tree.h(id)))
    }

    #[inline(always)]
    pub fn discard(&mut self, node: NodeOf<P>) -> Result<(), P> {
        if self.is_watched() { self.tell_of_discarded(node.unqueued(true)) } else { Ok(()) }
    }

    #[cold]
    fn tell_of_discarded(&mut self, node: NodeOf<P>) -> Result<(), P> {
        if self.options.goal_test == GoalTest::Early {
            self.tell(&Event::Tested(&node, None))?;
        }
        self.prune(node.state)
    }
}

/// One round of IDA*.
pub type PathSearch<'a, 'f, P, F> = Search<'a, P, Queued<'f, F, CurrentPath>>;

impl<P: Problem, F: Frontier<P>> PathSearch<'_, '_, P, F> {
    pub fn take(&mut self) -> Result<Option<NodeId>, P> {
        self.take_any()
    }

    /// A node's children, less those that step back onto its path; none at the cutoff. `steps` is room for them.
    pub fn expand<'s>(
        &mut self,
        node: NodeId,
        steps: &'s mut Vec<StepOf<P>>,
    ) -> Result<Children<'s, P::State, P::Action>, P> {
        if !self.is_at_cutoff(node) {
            self.expand_on_path(node, steps, |store| &mut store.repeats)?;
            self.store.first_new = Some(self.tree.next_id());
        }
        Ok(self.tree.children(node, steps))
    }
}
