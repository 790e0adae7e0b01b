//! What a search gives back.

use std::fmt;
use std::ops::AddAssign;
use std::time::Duration;

use crate::heuristics::HeuristicError;
use crate::puzzle::{Board, Move, PuzzleError, Shape};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It found the goal.
    Solved,
    /// Parity shows that no moves lead to the goal.
    Unsolvable,
    /// It ran out of states, within the cutoff if there was one.
    Exhausted,
    /// It ran out of time.
    TimeLimit,
    /// It would have needed more memory than it may use.
    MemoryLimit,
    /// It generated as many states as it may.
    NodeLimit,
    /// It was stopped from outside.
    Interrupted,
}

impl Outcome {
    /// Its name in Scheme and in JSON, such as `"time-limit"`.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Solved => "solved",
            Outcome::Unsolvable => "unsolvable",
            Outcome::Exhausted => "exhausted",
            Outcome::TimeLimit => "time-limit",
            Outcome::MemoryLimit => "memory-limit",
            Outcome::NodeLimit => "node-limit",
            Outcome::Interrupted => "interrupted",
        }
    }

    /// Whether the search stopped before it had an answer.
    pub fn gave_up(self) -> bool {
        !matches!(self, Outcome::Solved | Outcome::Unsolvable | Outcome::Exhausted)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// States tested against the goal.
    pub tested: u64,
    /// States whose successors were made.
    pub expanded: u64,
    /// The starts and every successor made, pruned or not.
    pub generated: u64,
    /// States that entered the queue.
    pub queued: u64,
    /// The longest queue after an expansion, replaced entries included.
    pub max_frontier: u64,
}

/// The counts add up, and `max_frontier` is the greater.
impl AddAssign for Counts {
    fn add_assign(&mut self, other: Counts) {
        self.tested += other.tested;
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.queued += other.queued;
        self.max_frontier = self.max_frontier.max(other.max_frontier);
    }
}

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
    /// The states kept by [`Options::record`](super::Options::record); of the last round, if it deepened.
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
}
