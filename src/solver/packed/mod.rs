//! Best-first search on boards that fit a machine word or two.
//!
//! It is `search/best_first` with everything made for the puzzle. A board is one integer (`key`), a move is
//! a few shifts that were worked out beforehand (`move_table`), f follows from the parent's, and while
//! every f is a small whole number the frontier is an array of lists (`buckets`). A `node` holds no move,
//! since its blank and its parent's tell it. Of the reached tables, `ranked` is for 3×3 boards, `indexed` for
//! larger ones, and the one in `reached` for the searches that neither can serve.

mod best_first;
mod buckets;
mod frontier;
mod indexed;
mod key;
mod move_table;
mod node;
mod priority;
mod ranked;
mod reached;
mod run;
mod tree;

pub use run::{fits, run};
