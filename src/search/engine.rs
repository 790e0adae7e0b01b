//! The steps that every algorithm is made of: testing a node, expanding it, keeping it. They do the
//! counting, heed the limits and tell the observer, so that each algorithm's own file is just its loop.
//!
//! What an algorithm keeps beside the tree is its *store*. The steps that depend on the store are in
//! `queued`, `recursion` and `sides`.

use super::cost::exceeds;
use super::limits::{Budget, Gauge};
use super::memory::Container;
use super::observer::{Bound, Event, Observer};
use super::outcome::{Counts, Outcome, Solution, Stop};
use super::path::Path;
use super::problem::{Problem, Step};
use super::ties::alphabetical_key;
use super::tree::{Node, NodeId, Tree};
use crate::options::{Options, Ties};

pub type NodeOf<P> = Node<<P as Problem>::State, <P as Problem>::Action>;
pub type StepOf<P> = Step<<P as Problem>::State, <P as Problem>::Action>;
pub type PathOf<P> = Path<<P as Problem>::State, <P as Problem>::Action>;
pub type TreeOf<P> = Tree<<P as Problem>::State, <P as Problem>::Action>;

pub type Result<T, P> = std::result::Result<T, Stop<<P as Problem>::Error>>;

/// What an algorithm returns: a solution, or none if it ran out of states.
pub type Answer<P> = Result<Option<Solution<<P as Problem>::State, <P as Problem>::Action>>, P>;

/// What a search is given.
pub struct Setting<'a, P: Problem> {
    pub problem: &'a mut P,
    pub options: &'a Options,
    pub observer: Option<&'a mut dyn Observer<P>>,
    /// Whether the heuristic is called at all.
    pub is_informed: bool,
    /// If not, the search only explores.
    pub has_goals: bool,
}

/// A search under way.
pub struct Search<'a, P: Problem, Store> {
    pub problem: &'a mut P,
    pub options: &'a Options,
    pub tree: TreeOf<P>,
    pub store: Store,
    pub counts: Counts,
    /// This round's cutoff, which deepening raises.
    pub cutoff: u32,
    /// The least g + h among the nodes at that cutoff, if there were any.
    pub least_cut_off: Option<f64>,
    /// The greatest depth expanded in this round.
    pub deepest: u32,
    is_informed: bool,
    has_goals: bool,
    observer: Option<&'a mut dyn Observer<P>>,
    budget: Budget,
    gauge: Gauge,
}

impl<'a, P: Problem, Store: Container> Search<'a, P, Store> {
    pub fn new(setting: Setting<'a, P>, store: Store) -> Self {
        let Setting { problem, options, observer, is_informed, has_goals } = setting;
        Search {
            problem,
            options,
            tree: Tree::default(),
            store,
            counts: Counts { max_frontier: 1, ..Counts::default() },
            cutoff: options.cutoff.unwrap_or(u32::MAX),
            least_cut_off: None,
            deepest: 0,
            is_informed,
            has_goals,
            observer,
            budget: Budget::start(options.limits, &options.watch),
            gauge: Gauge::new(false),
        }
    }

    /// Starts afresh with an empty tree, but for the counts.
    pub fn begin_round(&mut self, bound: Bound) -> Result<(), P> {
        self.tree.clear();
        self.deepest = 0;
        self.gauge.forget_room();
        if let Bound::Depth(cutoff) = bound {
            self.cutoff = cutoff;
            self.least_cut_off = None;
        }
        self.tell(&Event::Round(bound))
    }

    /// Nodes for the starts.
    pub fn make_roots(&mut self, starts: &[PathOf<P>]) -> Result<Vec<NodeOf<P>>, P> {
        let allowed = self.allow(starts.len())?;
        self.counts.generated += allowed as u64;
        Ok(starts[..allowed].iter().map(|start| self.tree.root(start)).collect())
    }

    /// Fills `steps` with a node's successors, in the order in which they are to be tried.
    #[inline(always)]
    pub fn make_steps(&mut self, id: NodeId, steps: &mut Vec<StepOf<P>>) -> Result<(), P> {
        self.problem.successors(&self.tree[id].state, steps)?;
        if self.options.ties == Ties::Alphabetical {
            self.sort_alphabetically(steps);
        }
        Ok(())
    }

    #[cold]
    fn sort_alphabetically(&mut self, steps: &mut [StepOf<P>]) {
        steps.sort_by_cached_key(|step| alphabetical_key(&self.problem.printed(&step.state)));
    }

    /// Counts the expansion that has made `steps`. Those past the node limit are removed.
    #[inline(always)]
    pub fn count_expansion(&mut self, id: NodeId, steps: &mut Vec<StepOf<P>>) -> Result<(), P> {
        steps.truncate(self.allow(steps.len())?);
        self.counts.expanded += 1;
        self.counts.generated += steps.len() as u64;
        self.deepest = self.deepest.max(self.tree[id].depth);
        self.tell(&Event::Expanded(id))
    }

    /// The goal test of a node that has been taken from the frontier.
    #[inline(always)]
    pub fn is_goal(&mut self, id: NodeId) -> Result<bool, P> {
        self.count_test(id)?;
        Ok(self.has_goals && self.problem.is_goal(&self.tree[id].state)?)
    }

    #[inline(always)]
    pub fn count_test(&mut self, id: NodeId) -> Result<(), P> {
        self.counts.tested += 1;
        self.tell_of_tree(|tree| Event::Tested(&tree[id], tree.h(id)))
    }

    /// Whether the cutoff forbids expanding a node.
    #[inline(always)]
    pub fn is_at_cutoff(&mut self, id: NodeId) -> bool {
        if self.tree[id].depth < self.cutoff {
            return false;
        }
        self.note_cut_off(self.tree[id].g + self.tree.h(id).unwrap_or(0.0));
        true
    }

    /// Notes that the cutoff ruled out paths that may cost as little as this.
    pub fn note_cut_off(&mut self, cost: f64) {
        self.least_cut_off = Some(self.least_cut_off.map_or(cost, |least| least.min(cost)));
    }

    /// Whether one cost is greater than another, by more than rounding. They may hold a heuristic's value,
    /// which can round even where the steps so far have not.
    #[inline(always)]
    pub fn exceeds(&self, cost: f64, other: f64) -> bool {
        self.tree.precision.exceeds(cost, other) && exceeds(cost, other)
    }

    /// A new node's h, if the search uses a heuristic.
    #[inline(always)]
    pub fn evaluate(&mut self, node: &NodeOf<P>) -> Result<Option<f64>, P> {
        self.tree.precision.note(node.g);
        if self.is_informed { Ok(Some(self.problem.heuristic(&node.state)?)) } else { Ok(None) }
    }

    /// Puts a node in the tree, where it waits for its turn.
    #[inline(always)]
    pub fn add(&mut self, node: NodeOf<P>, h: Option<f64>) -> Result<NodeId, P> {
        self.counts.queued += 1;
        self.keep(node, h)
    }

    #[inline(always)]
    pub fn keep(&mut self, node: NodeOf<P>, h: Option<f64>) -> Result<NodeId, P> {
        let id = self.tree.add(node, h);
        self.tell_of_tree(|tree| Event::Kept(id, &tree[id], h))?;
        Ok(id)
    }

    /// Lets a successor go.
    pub fn prune(&mut self, state: P::State) -> Result<(), P> {
        self.tell(&Event::Pruned(&state))
    }

    /// Tells the observer that a node has had its turn, with so many nodes `waiting`. `first` lists as many
    /// of those as it is asked for, in their order.
    #[inline(always)]
    pub fn tell_of_turn(
        &mut self,
        id: NodeId,
        waiting: usize,
        first: impl FnOnce(&mut Self, usize) -> Vec<NodeId>,
    ) -> Result<(), P> {
        let wanted = self.observer.as_ref().map_or(0, |observer| observer.frontier_wanted());
        if wanted == 0 {
            return Ok(());
        }
        let first = first(self, wanted);
        self.tell_of_tree(|tree| Event::Turn { tree, id, first: &first, waiting })
    }

    /// Notes the frontier's length after an expansion.
    #[inline(always)]
    pub fn measure_frontier(&mut self, length: usize) {
        self.counts.max_frontier = self.counts.max_frontier.max(length as u64);
    }

    /// Fails if the node limit left some of the last successors unmade.
    #[inline(always)]
    pub fn check_all_were_made(&self) -> Result<(), P> {
        if self.gauge.is_cut_short { Err(Stop::Limit(Outcome::NodeLimit)) } else { Ok(()) }
    }

    /// The answer of a search that has reached the goal at this node.
    pub fn solution(&mut self, goal: NodeId) -> Answer<P> {
        self.mark_path(goal)?;
        Ok(Some(self.tree.solution(goal)))
    }

    /// Tells the observer that the solution passes through a node and its ancestors.
    pub fn mark_path(&mut self, id: NodeId) -> Result<(), P> {
        if !self.is_watched() {
            return Ok(());
        }
        let lineage: Vec<NodeId> = self.tree.lineage(id).collect();
        self.tell(&Event::Solved(&lineage))
    }

    #[inline(always)]
    pub fn is_watched(&self) -> bool {
        self.observer.is_some()
    }

    #[inline(always)]
    pub fn tell(&mut self, event: &Event<'_, P::State, P::Action>) -> Result<(), P> {
        let Some(observer) = &mut self.observer else { return Ok(()) };
        std::hint::cold_path();
        Ok(observer.see(self.problem, event)?)
    }

    #[inline(always)]
    pub fn tell_of_tree<'e>(
        &'e mut self,
        event: impl FnOnce(&'e TreeOf<P>) -> Event<'e, P::State, P::Action>,
    ) -> Result<(), P> {
        let Some(observer) = &mut self.observer else { return Ok(()) };
        std::hint::cold_path();
        Ok(observer.see(self.problem, &event(&self.tree))?)
    }

    /// How many of `wanted` new nodes the limits allow.
    #[inline(always)]
    fn allow(&mut self, wanted: usize) -> Result<usize, P> {
        if self.gauge.has_room_for(wanted) { Ok(wanted) } else { self.check_limits(wanted) }
    }

    #[cold]
    fn check_limits(&mut self, wanted: usize) -> Result<usize, P> {
        let of_problem = self.problem.bytes(self.tree.next_id() as usize);
        let of_observer = self.observer.as_ref().map_or(0, |observer| observer.bytes());
        let mut containers = (&mut self.tree, &mut self.store);
        let other_bytes = of_problem + of_observer;
        let generated = self.counts.generated;
        let allowed =
            self.gauge.check(&self.budget, wanted, generated, self.deepest, &mut containers, other_bytes);
        allowed.map_err(Stop::Limit)
    }
}
