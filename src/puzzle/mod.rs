//! Boards, moves and goals. Nothing here knows of searching or of Scheme.

mod board;
mod distances;
mod error;
mod moves;
mod parity;
mod random;
mod rank;
mod shape;
mod state;

pub use board::{BLANK, Board, Tile};
pub use distances::Distances;
pub use error::PuzzleError;
pub use moves::{Direction, Move};
#[cfg(test)]
pub use random::Random;
pub use random::seeded;
pub use rank::{rank, rank_after, reachable_boards};
pub use shape::Shape;
pub use state::State;
