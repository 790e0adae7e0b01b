//! What a search of boards gives back.

use std::time::Duration;

use crate::heuristics::HeuristicError;
use crate::puzzle::{Board, Move, PuzzleError, Shape};
use crate::search::{Counts, Found, Limits, Method, Outcome, RecordedNode, Recording, Solution};

/// One of the first states that a search queued.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TreeNode {
    /// Its board.
    pub board: Board,
    /// Its parent's index in the tree, always less than its own. A start has none.
    pub parent: Option<usize>,
    /// The moves that led to it.
    pub depth: u32,
    /// The heuristic's value, if the search used one.
    pub heuristic: Option<f64>,
    /// 1 if it was the first state expanded, and so on. Nothing if it never was.
    pub expanded: Option<u64>,
    /// Whether the solution passes through it.
    pub on_path: bool,
}

/// A search's answer, and what it cost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchResult {
    /// How it ended.
    pub outcome: Outcome,
    /// The solution, when the outcome is [`Outcome::Solved`].
    pub moves: Option<Vec<Move>>,
    /// The work done.
    pub counts: Counts,
    /// Whether the method guarantees that no solution is shorter.
    pub proven_shortest: bool,
    /// CPU time, not wall time.
    pub cpu_time: Duration,
    /// How far it got: the greatest depth expanded, or the last bound of IDA*.
    pub depth: u32,
    /// The states kept by [`Options::record`](crate::Options::record); of the last round, if it deepened.
    pub tree: Vec<TreeNode>,
}

impl SearchResult {
    /// A result with no moves and no work done.
    pub(crate) fn new(outcome: Outcome) -> SearchResult {
        SearchResult {
            outcome,
            moves: None,
            counts: Counts::default(),
            proven_shortest: false,
            cpu_time: Duration::ZERO,
            depth: 0,
            tree: Vec::new(),
        }
    }

    pub(crate) fn of(
        found: Found<Board, Move>,
        proven_shortest: bool,
        recording: Recording<Board, Move>,
    ) -> SearchResult {
        let node = |RecordedNode { state, parent, depth, h, expanded, on_path, .. }| {
            let parent = Option::<(usize, Move)>::unzip(parent).0;
            TreeNode { board: state, parent, depth, heuristic: h, expanded, on_path }
        };
        let Found { outcome, counts, cpu_time, depth, .. } = found;
        let (moves, tree) = (
            found.solution.map(|solution| solution.actions),
            recording.nodes.into_iter().map(node).collect(),
        );
        SearchResult { outcome, moves, counts, proven_shortest, cpu_time, depth, tree }
    }
}

/// The tuned loops keep no boards along a solution, so it has no states.
impl From<SearchResult> for Found<Board, Move> {
    fn from(SearchResult { outcome, moves, counts, cpu_time, depth, .. }: SearchResult) -> Self {
        let solution =
            moves.map(|actions| Solution { states: Vec::new(), cost: actions.len() as f64, actions });
        Found { solution, counts, cpu_time, depth, ..Found::nothing(outcome) }
    }
}

impl Limits {
    /// For a search that gave up: the limit that stopped it, and how far it got.
    pub(crate) fn explain(&self, result: &SearchResult) -> Option<String> {
        self.reason(result.outcome, result.counts, result.depth)
    }
}

/// Why a search could not begin. A limit that is reached is an [`Outcome`] instead.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The goal does not fit the start.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// The heuristic does not fit the goal.
    #[error(transparent)]
    Heuristic(#[from] HeuristicError),
    /// Two starts differ in shape.
    #[error("the starts must share one shape, but one is {0} and another is {1}")]
    MixedShapes(Shape, Shape),
    /// The weight of weighted A* is negative, infinite or not a number.
    #[error("the weight must be a finite number that is 0 or more, not {0}")]
    Weight(f64),
    /// The order of successors repeats a direction.
    #[error("the blank's order must name each of up, left, down and right once")]
    BlankOrder,
    /// [`Method::Bidirectional`] was given a problem with no [`goal`](crate::Problem::goal).
    #[error("bidirectional search needs a problem with one goal state and predecessors")]
    NotReversible,
    /// A step's cost is negative, infinite or not a number.
    #[error("a step's cost must be a finite number that is 0 or more, not {0}")]
    Cost(f64),
}

impl SearchError {
    pub(crate) fn check_weight(method: Method) -> Result<Method, SearchError> {
        match method {
            Method::WeightedAStar(weight) if !(0.0..f64::INFINITY).contains(&weight) => {
                Err(SearchError::Weight(weight))
            }
            _ => Ok(method),
        }
    }
}
