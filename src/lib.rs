//! A small Scheme with sliding-puzzle search built in.

mod encoding;
mod heuristics;
mod lab;
mod puzzle;
mod report;
mod search;
mod system;
mod watch;

pub use heuristics::pattern::{CachedTable, Patterns, TableError, TableSize, Tables};
pub use heuristics::{Heuristic, HeuristicError, TileCosts};
pub use puzzle::{BLANK, Board, Direction, Move, PuzzleError, Shape, Tile};
pub use search::{
    Counts, GoalTest, Limits, Method, Options, Outcome, Prune, SearchError, SearchResult, Solver, Ties,
    TreeNode, search,
};
pub use watch::{Progress, Watch};
