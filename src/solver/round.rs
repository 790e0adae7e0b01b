//! The search loop: take the first state off the queue, test it, expand it.

use super::exits::{Exits, Ways, exits};
use super::frontier::Frontier;
use super::limits::{Budget, Pace};
use super::memory::Allowance;
use super::plugin::Plugin;
use super::space::{CLOSED, Space, queued_at};
use super::tree::{Node, NodeId, Tree};
use super::{Counts, GoalTest, Options, Outcome, Prune, SearchResult};
use crate::heuristics::{Estimate, TileCosts};
use crate::puzzle::{BLANK, Board, State, Tile};

/// Where a round gets its estimates.
#[derive(Clone, Copy)]
pub enum Estimates<'a> {
    None,
    Native(&'a dyn Estimate),
    Plugin,
}

/// All that one pass from the starts needs.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub starts: &'a [State],
    pub goal: &'a Board,
    pub options: &'a Options,
    pub budget: &'a Budget,
    pub estimates: Estimates<'a>,
    /// `u32::MAX` for none.
    pub cutoff: u32,
    /// Whether other rounds may follow.
    pub deepens: bool,
    /// Whether a board that has been expanded is never queued again.
    pub closes: bool,
    /// Whether every board is first reached at its least depth, so that none is queued twice.
    pub level_by_level: bool,
    /// How many of the first states tested are traced.
    pub traced: u64,
    /// The work of the rounds before.
    pub earlier: Counts,
}

impl Rules<'_> {
    fn are_observed(&self) -> bool {
        self.options.record > 0 || self.traced > self.earlier.tested
    }

    /// Whether they prune in the default way, and ask for no trace or record.
    pub fn are_usual(&self) -> bool {
        self.options.prune == Prune::Reached && !self.closes && !self.are_observed()
    }
}

/// What one pass found.
pub struct Pass {
    pub result: SearchResult,
    /// The different boards queued, if it deepens under [`Prune::Reached`].
    pub boards_reached: usize,
    /// Whether the cutoff kept some state from being expanded.
    pub cut_off: bool,
}

/// `USUAL` tells the compiler that the [`Rules`] [are usual](Rules::are_usual), so it can leave out the rest.
struct Round<'a, S: Space, F, const USUAL: bool> {
    rules: Rules<'a>,
    prune: Prune,
    tests_early: bool,
    goal: S::Key,
    exits: &'a [Exits<S::Slide>],
    tree: Tree<S>,
    frontier: F,
    plugin: &'a mut dyn Plugin,
    counts: Counts,
    pace: Pace,
    /// The count of states generated up to which the limits are known to hold.
    checked_to: u64,
    /// Whether states are traced or recorded.
    observed: bool,
    /// The costs by which an estimate follows from its parent's, where it can.
    updated: Option<&'a TileCosts>,
    deepest: u32,
    cut_off: bool,
    scratch: Vec<Tile>,
}

impl<S: Space, F: Frontier, const USUAL: bool> Round<'_, S, F, USUAL> {
    /// The goal's node, if there is one within the cutoff.
    fn search(&mut self) -> Result<Option<NodeId>, Outcome> {
        if let Some(goal) = self.queue_starts()? {
            return Ok(Some(goal));
        }
        while let Some(id) = self.frontier.pop(&mut self.tree, self.plugin)? {
            let node = self.tree.node(id);
            if self.is_stale(node) {
                continue;
            }
            if !self.tests_early && self.test(id, node)? {
                return Ok(Some(id));
            }
            if node.depth >= self.rules.cutoff {
                self.cut_off = true;
                continue;
            }
            if let Some(goal) = self.expand(id, node)? {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }

    /// Queues the starts, up to the goal if the early test finds it among them.
    fn queue_starts(&mut self) -> Result<Option<NodeId>, Outcome> {
        for start in self.rules.starts {
            self.check_limits(1)?;
            self.counts.generated += 1;
            let id = self.tree.add_root(start.clone());
            let (node, estimate) = (self.tree.node(id), self.evaluate(id)?);
            if self.tests_early && self.test(id, node)? {
                return Ok(Some(id));
            }
            self.admit(node);
            self.counts.queued += 1;
            self.frontier.push(id, node.depth, estimate, self.plugin)?;
        }
        self.frontier.settle(&self.tree, self.plugin)?;
        Ok(None)
    }

    /// Makes a node's successors and queues those that survive pruning, up to the goal if the early test finds it.
    #[inline(always)]
    fn expand(&mut self, id: NodeId, parent: Node<S::Key>) -> Result<Option<NodeId>, Outcome> {
        let exits = &self.exits[usize::from(parent.blank)];
        let mut made = self.allowed(exits.open)?;
        if !USUAL && self.rules.closes {
            self.tree.space.improve(parent.key, CLOSED);
        }
        let (first_new, mut goal) = (self.tree.next_id(), None);
        for slot in made.without(self.way_back(parent)).slots() {
            let exit = &exits.by_slot[slot];
            let (key, tile) = self.tree.space.slide(parent.key, &exit.slide);
            let node = Node {
                key,
                parent: id,
                depth: parent.depth + 1,
                cost: 0,
                blank: exit.blank,
                back: exit.back,
            };
            if key == self.goal && self.tests_early {
                (made, goal) = (made.through(slot), Some(node));
                break;
            }
            let is_admitted = self.admit(node);
            if !F::USES_ESTIMATES {
                self.tree.add_if(is_admitted, node);
            } else if is_admitted {
                self.queue(node, parent, tile)?;
            }
        }
        self.frontier.push_all(first_new..self.tree.next_id());

        self.counts.generated += made.count();
        self.counts.expanded += 1;
        self.counts.queued += u64::from(self.tree.next_id() - first_new);
        if self.tests_early {
            self.counts.tested = self.counts.generated;
        }
        self.deepest = self.deepest.max(parent.depth);
        if !USUAL && self.observed {
            self.observe_expansion(id, made)?;
        }
        let length = self.frontier.settle(&self.tree, self.plugin)?;
        self.counts.max_frontier = self.counts.max_frontier.max(length as u64);
        match goal {
            Some(goal) => Ok(Some(self.tree.add(goal))),
            None if made != exits.open => Err(Outcome::NodeLimit),
            None => Ok(None),
        }
    }

    /// The way that undoes a node's last move, unless this is tree search. Every other rule would drop
    /// that successor, so it is counted but never made.
    #[inline(always)]
    fn way_back(&self, node: Node<S::Key>) -> Ways {
        match self.prune() {
            Prune::None => Ways::NONE,
            Prune::Parent if node.is_root() => {
                let last = self.tree.state_of_root(node).last_move();
                last.map_or(Ways::NONE, |last| Ways::only(last.direction, self.rules.options.blank_order))
            }
            _ => node.back,
        }
    }

    /// Whether a new node survives pruning.
    #[inline(always)]
    fn admit(&mut self, node: Node<S::Key>) -> bool {
        let (prune, space) = (self.prune(), &mut self.tree.space);
        match prune {
            Prune::Reached if !F::USES_ESTIMATES && self.rules.level_by_level => {
                space.meet(node.key, queued_at(node.depth))
            }
            Prune::Reached => space.improve(node.key, queued_at(node.depth)),
            Prune::Expanded => space.mark(node.key) != CLOSED,
            Prune::Parent | Prune::None => true,
        }
    }

    /// Whether a node's board was closed, or found at a smaller depth, while it waited in the queue.
    #[inline(always)]
    fn is_stale(&self, node: Node<S::Key>) -> bool {
        match self.prune() {
            Prune::Reached => {
                !self.rules.level_by_level && self.tree.space.is_bettered(node.key, queued_at(node.depth))
            }
            Prune::Expanded => self.tree.space.mark(node.key) == CLOSED,
            Prune::Parent | Prune::None => false,
        }
    }

    #[inline(always)]
    fn prune(&self) -> Prune {
        if USUAL { Prune::Reached } else { self.prune }
    }

    /// Queues the node that sliding `tile` made from `parent`.
    #[inline(always)]
    fn queue(&mut self, node: Node<S::Key>, parent: Node<S::Key>, tile: Tile) -> Result<(), Outcome> {
        if let Some(costs) = self.updated {
            let cost =
                parent.cost.wrapping_add_signed(costs.change(tile, node.blank.into(), parent.blank.into()));
            let id = self.tree.add(Node { cost, ..node });
            self.frontier.push_whole(id, node.depth, cost, self.plugin)
        } else {
            let id = self.tree.add(node);
            let estimate = self.evaluate(id)?;
            match estimate as u32 {
                whole if f64::from(whole) == estimate => {
                    self.frontier.push_whole(id, node.depth, whole, self.plugin)
                }
                _ => self.frontier.push(id, node.depth, estimate, self.plugin),
            }
        }
    }

    /// Estimates a node afresh.
    fn evaluate(&mut self, id: NodeId) -> Result<f64, Outcome> {
        let estimate = self.estimate(self.tree.node(id).key)?;
        if let Some(estimate) = estimate {
            self.tree.note_estimate(id, estimate);
        }
        Ok(estimate.unwrap_or(0.0))
    }

    #[inline(always)]
    fn test(&mut self, id: NodeId, node: Node<S::Key>) -> Result<bool, Outcome> {
        self.counts.tested += 1;
        if !USUAL && self.observed {
            self.trace(self.counts.tested, node.key, node.depth, self.tree.estimate_of(id))?;
        }
        Ok(node.key == self.goal)
    }

    fn estimate(&mut self, key: S::Key) -> Result<Option<f64>, Outcome> {
        self.tree.space.unpack(key, &mut self.scratch);
        Ok(match self.rules.estimates {
            Estimates::None => None,
            Estimates::Native(estimator) => Some(estimator.estimate(&self.scratch)),
            Estimates::Plugin => Some(self.plugin.estimate(&self.scratch)?),
        })
    }

    /// Those of `ways` that the limits allow: at least one.
    #[inline(always)]
    fn allowed(&mut self, ways: Ways) -> Result<Ways, Outcome> {
        match self.counts.generated + 4 <= self.checked_to {
            true => Ok(ways),
            false => Ok(ways.first(self.check_limits(4)?)),
        }
    }

    /// Checks every limit and makes room up to the next check. Returns how many states may be generated
    /// until then: `wanted` or more, unless the node limit is nearer.
    #[cold]
    fn check_limits(&mut self, wanted: u64) -> Result<usize, Outcome> {
        let (budget, generated) = (self.rules.budget, self.counts.generated);
        budget.check(generated, self.deepest)?;
        let mut stride = self.pace.next_stride().max(wanted);
        if self.make_room(stride).is_err() {
            stride = wanted;
            self.make_room(stride)?;
        }
        stride = stride.min(budget.nodes_left(generated));
        self.checked_to = generated + stride;
        Ok(stride as usize)
    }

    fn make_room(&mut self, nodes: u64) -> Result<(), Outcome> {
        let mut memory =
            Allowance::new(self.rules.budget.limits().memory, self.tree.bytes() + self.frontier.bytes())?;
        self.tree.make_room(nodes as usize, &mut memory)?;
        self.frontier.make_room(nodes as usize, &mut memory)
    }

    /// Records an expansion, and traces the successors that the early test saw.
    #[cold]
    fn observe_expansion(&mut self, id: NodeId, made: Ways) -> Result<(), Outcome> {
        self.tree.note_expansion(id, self.counts.expanded - self.rules.earlier.expanded);
        if self.tests_early {
            let parent = self.tree.node(id);
            let exits = &self.exits[usize::from(parent.blank)];
            let numbers = self.counts.tested + 1 - made.count()..=self.rules.traced;
            for (number, slot) in numbers.zip(made.slots()) {
                let (key, _) = self.tree.space.slide(parent.key, &exits.by_slot[slot].slide);
                let estimate = self.estimate(key)?;
                self.trace(number, key, parent.depth + 1, estimate)?;
            }
        }
        Ok(())
    }

    #[cold]
    fn trace(&mut self, number: u64, key: S::Key, depth: u32, estimate: Option<f64>) -> Result<(), Outcome> {
        match number <= self.rules.traced {
            true => self.plugin.trace(number, &self.tree.board(key), depth, estimate),
            false => Ok(()),
        }
    }
}

/// One pass from the starts, with boards packed as `S` does it.
pub fn run<S: Space, const USUAL: bool>(
    rules: Rules<'_>,
    frontier: impl Frontier,
    plugin: &mut dyn Plugin,
) -> Pass {
    let (shape, options) = (rules.goal.shape(), rules.options);
    let observed = rules.are_observed();
    let updated = match rules.estimates {
        Estimates::Native(estimator) if !observed => estimator.tile_costs().filter(|costs| costs.is_whole()),
        _ => None,
    };
    let exits = exits::<S>(shape, options.blank_order);
    let mut tree = Tree::<S>::new(shape, options.record, rules.traced > 0);
    let mut round = Round::<_, _, USUAL> {
        rules,
        prune: options.prune,
        tests_early: options.goal_test == GoalTest::Early,
        goal: tree.space.pack(rules.goal.cells()),
        exits: &exits,
        updated,
        tree,
        frontier,
        plugin,
        counts: Counts { max_frontier: rules.earlier.max_frontier.max(1), ..rules.earlier },
        pace: Pace::new(updated.is_some() && shape.cells() <= 9),
        checked_to: 0,
        observed,
        deepest: 0,
        cut_off: false,
        scratch: vec![BLANK; shape.cells()],
    };
    let (outcome, goal) = match round.search() {
        Ok(Some(goal)) => (Outcome::Solved, Some(goal)),
        Ok(None) => (Outcome::Exhausted, None),
        Err(outcome) => (outcome, None),
    };
    let result = SearchResult {
        moves: goal.map(|goal| round.tree.moves_to(goal)),
        counts: round.counts,
        depth: round.deepest,
        tree: round.tree.record(goal),
        ..SearchResult::new(outcome)
    };
    let boards_reached = if rules.deepens { round.tree.space.marked() } else { 0 };
    Pass { result, boards_reached, cut_off: round.cut_off }
}
