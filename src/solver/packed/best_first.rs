//! The packed loop: take the first node off the frontier, test it, expand it.

use super::frontier::Frontier;
use super::key::Key;
use super::move_table::{Directions, Exit, Exits, move_table};
use super::node::{MAX_DEPTH, Node, NodeId};
use super::reached::{CLOSED, ReachedTable, queued_at};
use super::tree::Tree;
use crate::heuristics::TileCosts;
use crate::options::Options;
use crate::platform::prefetch;
use crate::puzzle::{BLANK, Move, Tile};
use crate::search::{Budget, Container, Counts, Gauge, GoalTest, Outcome, Prune, Round, Ties};
use crate::solver::callbacks::{Callbacks, Guide};
use crate::solver::puzzle_problem::{BoardPath, SlidingPuzzle};
use crate::solver::result::SearchResult;

/// All that one round needs.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub starts: &'a [BoardPath],
    pub puzzle: &'a SlidingPuzzle,
    pub options: &'a Options,
    pub budget: &'a Budget,
    pub guide: Guide<'a>,
    /// `u32::MAX` for none.
    pub cutoff: u32,
    /// Whether other rounds may follow.
    pub deepens: bool,
    /// Whether a board that has been expanded is never queued again.
    pub closes: bool,
    /// Whether every board is first reached at its least depth, so that none is queued twice.
    pub level_by_level: bool,
}

type SlideOf<T> = <<T as ReachedTable>::Key as Key>::Slide;

struct Search<'a, T: ReachedTable, F> {
    setting: Setting<'a>,
    prune: Prune,
    tests_early: bool,
    goal: T::Key,
    exits: &'a [Exits<SlideOf<T>>],
    tree: Tree<T>,
    frontier: F,
    callbacks: &'a mut dyn Callbacks,
    counts: Counts,
    gauge: Gauge,
    /// The costs by which h follows from the parent's, where it can.
    updated: Option<&'a TileCosts>,
    deepest: u32,
    was_cut_off: bool,
    scratch: Vec<Tile>,
}

impl<T: ReachedTable, F: Frontier> Search<'_, T, F> {
    /// The goal's node, if there is one within the cutoff.
    fn search(&mut self) -> Result<Option<NodeId>, Outcome> {
        if let Some(goal) = self.queue_starts()? {
            return Ok(Some(goal));
        }
        while let Some(id) = self.frontier.pop(&mut self.tree) {
            let node = self.tree.node(id);
            if T::IS_FAR {
                self.look_ahead(node);
            }
            if self.is_stale(node) {
                continue;
            }
            if !self.tests_early && self.test(node) {
                return Ok(Some(id));
            }
            if node.depth() >= self.setting.cutoff {
                self.was_cut_off = true;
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
        for (parent, start) in (0..).zip(self.setting.starts) {
            self.check_limits(1)?;
            self.counts.generated += 1;
            let (board, depth) = (start.state(), start.depth());
            let node = Node::new(T::Key::pack(board.cells()), parent, depth, Directions::NONE);
            let h = self.heuristic(node.key)?;
            self.admit(node);
            let id = self.tree.add(node);
            if self.tests_early && self.test(node) {
                return Ok(Some(id));
            }
            self.counts.queued += 1;
            self.frontier.push(id, depth, h)?;
        }
        // Each check made room for the next start only.
        (&mut self.tree, &mut self.frontier)
            .fit(self.setting.starts.len(), self.setting.options.limits.memory)?;
        self.frontier.push_all(0..self.tree.next_id());
        Ok(None)
    }

    /// Makes a node's successors and queues those that survive pruning, up to the goal if the early test finds it.
    #[inline(always)]
    fn expand(&mut self, id: NodeId, parent: Node<T::Key>) -> Result<Option<NodeId>, Outcome> {
        let blank = { parent.key }.blank();
        let exits = &self.exits[blank];
        let mut made = self.allowed(exits.open)?;
        if self.setting.closes {
            self.tree.reached.improve(&mut self.tree.nodes, parent.key, CLOSED);
        }
        let (first_new, mut goal) = (self.tree.next_id(), None);
        for slot in made.without(self.way_back(parent)).slots() {
            let exit = &exits.by_slot[slot];
            let (key, tile) = { parent.key }.slide(&exit.slide);
            let node = Node::new(key, id, parent.depth() + 1, exit.back);
            if key == self.goal && self.tests_early {
                (made, goal) = (made.through(slot), Some(node));
                break;
            }
            let is_admitted = self.admit(node);
            if !F::IS_SORTED {
                self.tree.add_if(is_admitted, node);
            } else if is_admitted {
                self.queue(node, self.change(tile, exit, blank))?;
            }
        }
        self.frontier.push_all(first_new..self.tree.next_id());

        self.counts.generated += made.count();
        self.counts.expanded += 1;
        self.counts.queued += u64::from(self.tree.next_id() - first_new);
        if self.tests_early {
            self.counts.tested = self.counts.generated;
        }
        self.deepest = self.deepest.max(parent.depth());
        self.counts.max_frontier = self.counts.max_frontier.max(self.frontier.len() as u64);
        match goal {
            Some(goal) => Ok(Some(self.tree.add(goal))),
            None if made != exits.open => Err(Outcome::NodeLimit),
            None => Ok(None),
        }
    }

    /// The way that undoes a node's last move, unless this is tree search. Every other rule would drop
    /// that successor, so it is counted but never made.
    #[inline(always)]
    fn way_back(&self, node: Node<T::Key>) -> Directions {
        match self.prune {
            Prune::None => Directions::NONE,
            Prune::Parent if node.is_root() => {
                let (last, order) =
                    (self.setting.starts[node.parent as usize].last(), self.setting.puzzle.blank_order);
                last.map_or(Directions::NONE, |(last, _)| Directions::only(last.direction, order))
            }
            _ => node.back(),
        }
    }

    /// Whether a new node survives pruning.
    #[inline(always)]
    fn admit(&mut self, node: Node<T::Key>) -> bool {
        let Tree { reached, nodes } = &mut self.tree;
        match self.prune {
            Prune::Reached if !F::IS_SORTED && self.setting.level_by_level => {
                reached.meet(nodes, node.key, queued_at(node.depth()))
            }
            Prune::Reached => reached.improve(nodes, node.key, queued_at(node.depth())),
            Prune::Expanded => !reached.is_closed(node.key),
            Prune::Parent | Prune::None => true,
        }
    }

    /// Whether a node's board was closed, or found at a smaller depth, while it waited in the queue.
    #[inline(always)]
    fn is_stale(&self, node: Node<T::Key>) -> bool {
        match self.prune {
            Prune::Reached => !self.setting.level_by_level && self.tree.reached.is_bettered(node),
            Prune::Expanded => self.tree.reached.is_closed(node.key),
            Prune::Parent | Prune::None => false,
        }
    }

    /// What it does to h if `tile` slides into the `blank` cell, where that is known without the board.
    #[inline(always)]
    fn change(&self, tile: Tile, exit: &Exit<SlideOf<T>>, blank: usize) -> Option<i32> {
        self.updated.map(|costs| costs.change(tile, exit.blank.into(), blank))
    }

    /// Queues a child of the node that was taken last.
    #[inline(always)]
    fn queue(&mut self, node: Node<T::Key>, change: Option<i32>) -> Result<(), Outcome> {
        let id = self.tree.add(node);
        if change.is_some_and(|change| self.frontier.push_child(id, node.depth(), change)) {
            return Ok(());
        }
        let h = self.heuristic(node.key)?;
        match h as u32 {
            whole if f64::from(whole) == h => self.frontier.push_whole(id, node.depth(), whole),
            _ => self.frontier.push(id, node.depth(), h),
        }
    }

    /// A large search mostly waits for the reached table's memory. So each turn sends for what later ones
    /// will read: those of the nodes that come next in the queue, and those of the children that will go first.
    #[inline(always)]
    fn look_ahead(&self, node: Node<T::Key>) {
        if let Some([soon, later]) = self.frontier.upcoming() {
            prefetch(&self.tree.nodes, later as usize);
            let soon = self.tree.node(soon);
            self.prefetch_children(soon.key, soon.back(), |_, _, _| {});
        }
        if F::IS_SORTED {
            self.prefetch_children(node.key, node.back(), |child, back, change| {
                if self.setting.options.ties == Ties::Deepest && change < Some(0) {
                    self.prefetch_children(child, back, |_, _, _| {});
                }
            });
        }
    }

    #[inline(always)]
    fn prefetch_children(
        &self,
        key: T::Key,
        back: Directions,
        then: impl Fn(T::Key, Directions, Option<i32>),
    ) {
        let exits = &self.exits[key.blank()];
        for exit in exits.open.without(back).slots().map(|slot| &exits.by_slot[slot]) {
            let (child, tile) = key.slide(&exit.slide);
            self.tree.reached.prefetch(child);
            then(child, exit.back, self.change(tile, exit, key.blank()));
        }
    }

    #[inline(always)]
    fn test(&mut self, node: Node<T::Key>) -> bool {
        self.counts.tested += 1;
        self.goal == { node.key }
    }

    /// A board's h, worked out afresh.
    fn heuristic(&mut self, key: T::Key) -> Result<f64, Outcome> {
        key.unpack(&mut self.scratch);
        match self.setting.guide {
            Guide::None => Ok(0.0),
            Guide::Native(estimator) => Ok(estimator.estimate(&self.scratch)),
            Guide::Callback => self.callbacks.heuristic(&self.scratch),
        }
    }

    /// Those of `ways` that the limits allow: at least one.
    #[inline(always)]
    fn allowed(&mut self, ways: Directions) -> Result<Directions, Outcome> {
        if self.gauge.has_room_for(4) { Ok(ways) } else { Ok(ways.first(self.check_limits(4)?)) }
    }

    /// How many of `wanted` new nodes the limits allow.
    #[cold]
    fn check_limits(&mut self, wanted: usize) -> Result<usize, Outcome> {
        if self.deepest >= MAX_DEPTH - 2 * Gauge::LONGEST_STRIDE as u32 {
            return Err(Outcome::MemoryLimit);
        }
        let mut containers = (&mut self.tree, &mut self.frontier);
        self.gauge.check(self.setting.budget, wanted, self.counts.generated, self.deepest, &mut containers, 0)
    }
}

/// One round from the starts, with boards packed as `T` does it. Its work is added to `so_far`.
pub fn round<T: ReachedTable>(
    setting: Setting<'_>,
    frontier: impl Frontier,
    callbacks: &mut dyn Callbacks,
    so_far: &mut SearchResult,
) -> Result<Round<Vec<Move>>, Outcome> {
    let (goal, reached) = (&setting.puzzle.goal, T::new());
    let updated = match setting.guide {
        Guide::Native(estimator) => estimator.as_kind::<TileCosts>().filter(|costs| costs.is_whole()),
        _ => None,
    };
    let mut search = Search {
        setting,
        prune: setting.options.prune,
        tests_early: setting.options.goal_test == GoalTest::Early,
        goal: T::Key::pack(goal.cells()),
        exits: &move_table::<T::Key>(goal.shape(), setting.puzzle.blank_order),
        updated,
        tree: Tree { reached, nodes: Vec::new() },
        frontier,
        callbacks,
        counts: so_far.counts,
        gauge: Gauge::new(updated.is_some() && goal.cells().len() <= 9),
        deepest: 0,
        was_cut_off: false,
        scratch: vec![BLANK; goal.cells().len()],
    };
    let end = search.search();
    (so_far.counts, so_far.depth) = (search.counts, search.deepest);
    Ok(Round {
        solution: end?.map(|goal| search.tree.moves_to(goal, setting.starts)),
        states: if setting.deepens { search.tree.reached.marked() } else { 0 },
        was_cut_off: search.was_cut_off,
    })
}
