//! The laboratory: judging heuristics against true distances, and solutions against the shortest.

mod checker;
mod comparison;
mod depths;
mod sample;
mod solutions;
mod wording;

pub use checker::{Verdict, check, dominates};
pub use comparison::{Course, ranking};
pub use depths::boards_at_depth;
pub use sample::Sample;
pub use solutions::all_solutions;
pub use wording::number;

use crate::puzzle::Tile;
use crate::solver::Outcome;

/// A heuristic under test. It fails as a [`Plugin`](crate::solver::Plugin) does.
pub type Subject<'a> = &'a mut dyn FnMut(&[Tile]) -> Result<f64, Outcome>;
