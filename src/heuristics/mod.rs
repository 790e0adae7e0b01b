//! Estimates of the distance to the goal, their tables, and the checker that judges them.

mod gaschnig;
mod heuristic;
mod linear_conflict;
mod nilsson;
pub mod pattern;
mod tile_costs;
mod walking_distance;

pub use heuristic::{Estimate, Estimator, Heuristic, HeuristicError};
pub use tile_costs::TileCosts;
