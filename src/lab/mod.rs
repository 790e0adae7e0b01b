//! The laboratory: judging heuristics against true distances, and solutions against the shortest.

mod checker;
mod depths;
mod race;
mod sample;
mod solutions;
mod wording;

pub use checker::{Verdict, check, dominates};
pub use depths::boards_at_depth;
pub use race::{Course, ranking};
pub use sample::Sample;
pub use solutions::all_solutions;
pub use wording::number;

use crate::puzzle::Tile;
use crate::search::Outcome;

/// A heuristic under test. It fails as a [`Plugin`](crate::search::Plugin) does.
pub type Subject<'a> = &'a mut dyn FnMut(&[Tile]) -> Result<f64, Outcome>;
