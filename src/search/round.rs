//! The search loop: take the first state off the queue, test it, expand it.

use super::frontier::Frontier;
use super::limits::{Budget, Pace};
use super::memory::Memory;
use super::plugin::Plugin;
use super::space::{Mark, Space};
use super::tree::{NO_CELL, Node, NodeId, Tree};
use super::{Counts, GoalTest, Options, Outcome, Prune, SearchResult};
use crate::heuristics::{Estimate, TileCosts};
use crate::puzzle::{BLANK, Board, State, Tile};

/// Where a round gets its estimates.
#[derive(Clone, Copy)]
pub enum Estimates<'a> {
    None,
    /// From the parent's, by the two terms that a move changes.
    Updated(&'a TileCosts),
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
    /// Whether a board that has been expanded is never queued again.
    pub closes: bool,
    /// Whether a board may be closed, or found at a smaller depth, while it waits in the queue.
    pub goes_stale: bool,
    /// How many of the first states tested are traced.
    pub traced: u64,
    /// The work of the rounds before.
    pub earlier: Counts,
}

/// What one pass found.
pub struct Pass {
    pub result: SearchResult,
    /// The different boards queued, under [`Prune::Reached`].
    pub boards_reached: u64,
    /// Whether the cutoff kept some state from being expanded.
    pub cut_off: bool,
}

/// The mark of a board that no path can improve on.
const CLOSED: Mark = Mark::MAX;

/// The mark of a board queued at `depth`. A greater mark is a better one.
fn queued_at(depth: u32) -> Mark {
    CLOSED - 1 - depth
}

struct Round<'a, S: Space, F> {
    rules: Rules<'a>,
    prune: Prune,
    tests_early: bool,
    goal: S::Key,
    /// For each cell, where the blank can go from it, in order; then [`NO_CELL`].
    exits: Vec<[u16; 4]>,
    tree: Tree<S>,
    frontier: F,
    plugin: &'a mut dyn Plugin,
    counts: Counts,
    pace: Pace,
    /// The count of states generated at which the limits are next checked.
    next_check: u64,
    deepest: u32,
    boards_reached: u64,
    cut_off: bool,
    scratch: Vec<Tile>,
}

impl<S: Space, F: Frontier> Round<'_, S, F> {
    /// The goal's node, if there is one within the cutoff.
    fn search(&mut self) -> Result<Option<NodeId>, Outcome> {
        for start in self.rules.starts {
            if let Some(goal) = self.begin_at(start)? {
                return Ok(Some(goal));
            }
        }
        self.frontier.settle(&self.tree, self.plugin)?;

        while let Some(id) = self.frontier.pop(&mut self.tree, self.plugin)? {
            let node = self.tree.node(id);
            if self.rules.goes_stale && *self.tree.space.mark(node.key) > queued_at(node.depth) {
                continue;
            }
            if !self.tests_early && self.test(&node)? {
                return Ok(Some(id));
            }
            if node.depth >= self.rules.cutoff {
                self.cut_off = true;
                continue;
            }
            let goal = self.expand(id, &node)?;
            let length = self.frontier.settle(&self.tree, self.plugin)?;
            self.counts.max_frontier = self.counts.max_frontier.max(length as u64);
            if goal.is_some() {
                return Ok(goal);
            }
        }
        Ok(None)
    }

    /// Queues a start, unless the early test finds that it is the goal.
    fn begin_at(&mut self, start: &State) -> Result<Option<NodeId>, Outcome> {
        self.count_generated()?;
        let node = self.tree.root(start.clone());
        let estimate = self.estimate(&node)?;
        let node = Node { estimate: estimate as f32, ..node };
        if self.tests_early && self.test(&node)? {
            return Ok(Some(self.tree.add(node)));
        }
        if self.admit(&node) {
            self.queue(node, estimate)?;
        }
        Ok(None)
    }

    /// Queues a node's successors, up to the goal if the early test finds it.
    #[inline]
    fn expand(&mut self, id: NodeId, parent: &Node<S::Key>) -> Result<Option<NodeId>, Outcome> {
        self.counts.expanded += 1;
        self.deepest = self.deepest.max(parent.depth);
        self.tree.note_expansion(id, self.counts.expanded - self.rules.earlier.expanded);
        if self.rules.closes {
            *self.tree.space.mark(parent.key) = CLOSED;
        }
        let way_back = self.way_back(parent);
        for blank in self.exits[usize::from(parent.blank)] {
            if blank == NO_CELL {
                break;
            }
            self.count_generated()?;
            let (key, tile) = self.tree.space.slide(parent.key, blank.into(), parent.blank.into());
            let node = Node {
                key,
                parent: id,
                depth: parent.depth + 1,
                blank,
                blank_before: parent.blank,
                estimate: 0.0,
            };
            if self.tests_early && self.test_unqueued(node)? {
                return Ok(Some(self.tree.add(node)));
            }
            if blank != way_back && self.admit(&node) {
                let estimate = self.estimate_after(parent, tile, &node)?;
                self.queue(node, estimate)?;
            }
        }
        Ok(None)
    }

    /// The cell to which the blank may not return. Every rule but tree search drops that move, and this spares it a look-up.
    #[inline]
    fn way_back(&self, node: &Node<S::Key>) -> u16 {
        match self.prune {
            Prune::None => NO_CELL,
            Prune::Parent if node.is_root() => {
                let last = self.tree.state_of_root(node).last_move();
                let cell = last.and_then(|last| self.tree.shape.neighbour(node.blank.into(), last.direction));
                cell.map_or(NO_CELL, |cell| cell as u16)
            }
            _ => node.blank_before,
        }
    }

    /// Whether a new node survives pruning.
    #[inline]
    fn admit(&mut self, node: &Node<S::Key>) -> bool {
        if matches!(self.prune, Prune::Parent | Prune::None) {
            return true;
        }
        let mark = self.tree.space.mark(node.key);
        let is_better = *mark < queued_at(node.depth);
        if is_better && self.prune == Prune::Reached {
            self.boards_reached += u64::from(*mark == 0);
            *mark = queued_at(node.depth);
        }
        is_better
    }

    #[inline]
    fn queue(&mut self, node: Node<S::Key>, estimate: f64) -> Result<(), Outcome> {
        self.counts.queued += 1;
        let id = self.tree.add(Node { estimate: estimate as f32, ..node });
        self.frontier.push(id, node.depth, estimate, self.plugin)
    }

    #[inline]
    fn test(&mut self, node: &Node<S::Key>) -> Result<bool, Outcome> {
        self.counts.tested += 1;
        if self.counts.tested <= self.rules.traced {
            self.trace(*node)?;
        }
        Ok(node.key == self.goal)
    }

    /// Tests a node that has no estimate yet, which only a trace needs.
    #[inline]
    fn test_unqueued(&mut self, mut node: Node<S::Key>) -> Result<bool, Outcome> {
        if self.counts.tested < self.rules.traced {
            node.estimate = self.estimate(&node)? as f32;
        }
        self.test(&node)
    }

    #[cold]
    fn trace(&mut self, node: Node<S::Key>) -> Result<(), Outcome> {
        let estimate = self.is_informed().then(|| node.shown_estimate());
        self.plugin.trace(self.counts.tested, &self.tree.board(&node), node.depth, estimate)
    }

    fn is_informed(&self) -> bool {
        !matches!(self.rules.estimates, Estimates::None)
    }

    /// The estimate for `node`, which sliding `tile` made from `parent`.
    #[inline]
    fn estimate_after(
        &mut self,
        parent: &Node<S::Key>,
        tile: Tile,
        node: &Node<S::Key>,
    ) -> Result<f64, Outcome> {
        match self.rules.estimates {
            Estimates::None => Ok(0.0),
            Estimates::Updated(costs) => {
                let (from, to) = (node.blank.into(), parent.blank.into());
                let change = costs.cost(tile, to) - costs.cost(tile, from) + costs.cost(BLANK, from)
                    - costs.cost(BLANK, to);
                Ok(f64::from(parent.estimate) + change)
            }
            _ => self.estimate(node),
        }
    }

    fn estimate(&mut self, node: &Node<S::Key>) -> Result<f64, Outcome> {
        self.tree.space.unpack(node.key, &mut self.scratch);
        match self.rules.estimates {
            Estimates::None => Ok(0.0),
            Estimates::Updated(costs) => Ok(costs.estimate(&self.scratch)),
            Estimates::Native(estimator) => Ok(estimator.estimate(&self.scratch)),
            Estimates::Plugin => self.plugin.estimate(&self.scratch),
        }
    }

    #[inline]
    fn count_generated(&mut self) -> Result<(), Outcome> {
        if self.counts.generated == self.next_check {
            self.check_limits()?;
        }
        self.counts.generated += 1;
        Ok(())
    }

    /// Checks every limit, and makes room for the states up to the next check.
    #[cold]
    fn check_limits(&mut self) -> Result<(), Outcome> {
        let (budget, generated) = (self.rules.budget, self.counts.generated);
        budget.check(generated, self.deepest)?;
        let stride = self.pace.next_stride().min(budget.nodes_left(generated));
        self.next_check = generated + stride;
        let mut memory = Memory::new(budget.limits().memory, self.tree.bytes() + self.frontier.bytes())?;
        self.tree.make_room(stride as usize, &mut memory)?;
        self.frontier.make_room(stride as usize, &mut memory)
    }
}

/// One pass from the starts, with boards packed as `S` does it.
pub fn run<S: Space>(rules: Rules<'_>, frontier: impl Frontier, plugin: &mut dyn Plugin) -> Pass {
    let (shape, options) = (rules.goal.shape(), rules.options);
    let exits_of = |cell| {
        let mut exits = options.blank_order.into_iter().filter_map(|way| shape.neighbour(cell, way));
        std::array::from_fn(|_| exits.next().map_or(NO_CELL, |cell| cell as u16))
    };
    let mut tree = Tree::<S>::new(shape, options.record);
    let mut round = Round {
        rules,
        prune: options.prune,
        tests_early: options.goal_test == GoalTest::Early,
        goal: tree.space.pack(rules.goal.cells()),
        exits: (0..shape.cells()).map(exits_of).collect(),
        tree,
        frontier,
        plugin,
        counts: Counts { max_frontier: rules.earlier.max_frontier.max(1), ..rules.earlier },
        pace: Pace::new(),
        next_check: rules.earlier.generated,
        deepest: 0,
        boards_reached: 0,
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
        tree: round.tree.record(goal, round.is_informed()),
        ..SearchResult::new(outcome)
    };
    Pass { result, boards_reached: round.boards_reached, cut_off: round.cut_off }
}
