//! Boards, moves and goals. Nothing here knows of searching or of Scheme.

mod board;
mod error;
mod moves;
mod parity;
mod random;
mod shape;

pub use board::{BLANK, Board, Tile};
pub use error::PuzzleError;
pub use moves::{Direction, Move};
pub use random::{Random, seeded};
pub use shape::Shape;
