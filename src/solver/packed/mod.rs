//! Best-first search on boards that fit a machine word or two.
//!
//! It is `search/best_first` with everything made for the puzzle. A board is packed (`reached`, `ranked`),
//! a move is a few shifts that were worked out beforehand (`move_table`), h follows from the parent's, and
//! while every f is a small whole number the frontier is an array of lists (`buckets`). A node holds no
//! move, since its blank and its parent's tell it.

mod best_first;
mod buckets;
mod frontier;
mod move_table;
mod priority;
mod ranked;
mod reached;
mod run;
mod tree;

pub use run::{fits, run};
