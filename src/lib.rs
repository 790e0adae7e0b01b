//! A small Scheme with sliding-puzzle search built in.
//!
//! [`Interpreter`] runs Scheme, and lets it call Rust:
//!
//! ```
//! let moves = taquin::Interpreter::new().eval("(search '((1 2 3) (X 5 6) (4 7 8)) bfs #f -1)")?;
//! assert_eq!(moves.to_string(), "((move 4 up) (move 7 left) (move 8 left))");
//! # Ok::<(), taquin::Error>(())
//! ```
//!
//! Without Scheme, [`search()`] runs one [`Method`] on a [`Board`] and counts its work, and a
//! [`Solver`] picks the fastest method for you. `examples/embed.rs` shows both sides.

#![warn(missing_docs)]

mod alarm;
#[doc(hidden)]
pub mod cli;
mod encoding;
mod formats;
mod heuristics;
mod interpreter;
mod lab;
mod platform;
mod primitives;
mod puzzle;
mod report;
mod scheme;
mod solver;
mod watch;

pub use formats::ParseBoardError;
pub use heuristics::pattern::{CachedTable, Patterns, TableError, TableSize, Tables};
pub use heuristics::{Heuristic, HeuristicError, TileCosts};
pub use interpreter::{Builder, Interpreter};
pub use lexpr;
pub use puzzle::{BLANK, Board, Direction, Move, PuzzleError, Shape, Tile};
pub use scheme::read::Datum;
pub use scheme::{Error, ErrorKind};
pub use solver::{
    Counts, GoalTest, Limits, Method, Options, Outcome, Prune, SearchError, SearchResult, Solver, Ties,
    TreeNode, search,
};
pub use watch::{Progress, Watch};
