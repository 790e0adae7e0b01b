//! A small Scheme with sliding-puzzle search built in.

mod alarm;
#[doc(hidden)]
pub mod cli;
mod encoding;
mod heuristics;
mod interpreter;
mod lab;
mod primitives;
mod puzzle;
mod report;
mod scheme;
mod search;
mod system;
mod watch;

pub use heuristics::pattern::{CachedTable, Patterns, TableError, TableSize, Tables};
pub use heuristics::{Heuristic, HeuristicError, TileCosts};
pub use interpreter::{Builder, Interpreter};
pub use lexpr;
pub use puzzle::{BLANK, Board, Direction, Move, PuzzleError, Shape, Tile};
pub use scheme::read::Datum;
pub use scheme::{Error, ErrorKind};
pub use search::{
    Counts, GoalTest, Limits, Method, Options, Outcome, Prune, SearchError, SearchResult, Solver, Ties,
    TreeNode, search,
};
pub use watch::{Progress, Watch};
