//! The choices that shape a search.

use std::sync::OnceLock;
use std::thread;

use crate::puzzle::{Board, Direction, Shape, SlidingPuzzle};
use crate::search::{GoalTest, Limits, Prune, Rules, Ties};
use crate::watch::Watch;

/// Everything about a search but its start, method and heuristic. Change the fields of the default.
///
/// A search of a [`Problem`](crate::Problem) ignores those that are about boards, and `record` and `threads`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// By default, the tiles in order with the blank last.
    pub goal: Option<Board>,
    /// States at this depth are tested but not expanded.
    pub cutoff: Option<u32>,
    /// Which repeated states are dropped.
    pub prune: Prune,
    /// When states are tested.
    pub goal_test: GoalTest,
    /// The order among equal priorities.
    pub ties: Ties,
    /// Whether to search in rounds of growing cutoff. By default only [`Method::Dfs`](crate::Method::Dfs) without a cutoff does.
    pub deepen: Option<bool>,
    /// The order of successors, by the way that the *blank* goes.
    pub blank_order: [Direction; 4],
    /// Whether parity is checked first, as it is by default.
    pub check_solvable: bool,
    /// When to give up.
    pub limits: Limits,
    /// How many of the first states to keep in [`SearchResult::tree`](crate::SearchResult::tree).
    pub record: usize,
    /// How many threads IDA* may use with a native heuristic. By default, one for each core.
    pub threads: Option<usize>,
    /// Stops the search from outside, and hears of its progress.
    pub watch: Watch,
}

impl Options {
    pub(crate) fn rules(&self, has_heuristic: bool) -> Rules {
        let Options { cutoff, prune, goal_test, ties, deepen, limits, .. } = *self;
        Rules { cutoff, prune, goal_test, ties, deepen, has_heuristic, limits, watch: self.watch.clone() }
    }

    /// The puzzle for boards of this shape, with every move costing 1.
    pub(crate) fn puzzle(&self, shape: Shape) -> SlidingPuzzle {
        let goal = self.goal.clone().unwrap_or_else(|| Board::goal(shape));
        SlidingPuzzle { goal, blank_order: self.blank_order, costs: None }
    }

    pub(crate) fn thread_count(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        self.threads
            .unwrap_or_else(|| *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from)))
            .max(1)
    }
}

impl Default for Options {
    fn default() -> Options {
        Options {
            goal: None,
            cutoff: None,
            prune: Prune::default(),
            goal_test: GoalTest::default(),
            ties: Ties::default(),
            deepen: None,
            blank_order: Direction::ALL,
            check_solvable: true,
            limits: Limits::default(),
            record: 0,
            threads: None,
            watch: Watch::default(),
        }
    }
}
