//! Estimates of the distance to the goal, and their tables.

mod custom;
mod error;
mod estimate;
mod gaschnig;
mod heuristic;
mod linear_conflict;
mod nilsson;
pub mod pattern;
mod tile_costs;
mod walking_distance;

pub use custom::CustomHeuristic;
pub use error::HeuristicError;
pub use estimate::{Estimate, Estimator};
pub use heuristic::Heuristic;
pub use tile_costs::TileCosts;
