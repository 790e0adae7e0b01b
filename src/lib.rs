//! A small Scheme with sliding-puzzle search built in.

mod encoding;
mod heuristics;
mod puzzle;
mod report;
mod search;
mod system;
mod watch;

pub use puzzle::{BLANK, Board, Direction, Move, PuzzleError, Shape, Tile};
