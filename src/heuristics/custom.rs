//! A heuristic that is a Rust closure.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::estimate::Estimate;
use crate::puzzle::{Board, Tile};

type Closure = dyn Fn(&Board, &Board) -> f64 + Send + Sync;

/// What [`Heuristic::from_fn`](crate::Heuristic::from_fn) makes.
// The wrapper keeps `Heuristic` unwind-safe, as it is with its other variants.
pub struct CustomHeuristic(pub(super) AssertUnwindSafe<Box<Closure>>);

impl fmt::Debug for CustomHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("closure")
    }
}

/// The closure, and the goal that it is given.
impl Estimate for (Arc<CustomHeuristic>, Board) {
    fn estimate(&self, cells: &[Tile]) -> f64 {
        let (closure, goal) = (&self.0.0.0, &self.1);
        closure(&Board::from_permutation(goal.shape(), cells.into()), goal).max(0.0)
    }
}
