//! What a search asks of a built-in heuristic.

use std::any::Any;
use std::sync::Arc;

use crate::puzzle::Tile;

/// A heuristic that is bound to a goal.
pub trait Estimate: Any + Send + Sync {
    /// The value for a board of the goal's shape: 0 or more, perhaps infinite.
    fn estimate(&self, cells: &[Tile]) -> f64;

    /// The value for `cells`, which were worth `before` until the tile now on cell `to` slid there from `from`.
    fn after_slide(&self, cells: &[Tile], _before: f64, _from: usize, _to: usize) -> f64 {
        self.estimate(cells)
    }
}

impl dyn Estimate {
    /// The heuristic itself, for a loop that is tuned for its kind.
    pub fn as_kind<T: Estimate>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

pub type Estimator = Arc<dyn Estimate>;
