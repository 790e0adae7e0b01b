//! Why a heuristic cannot be used.

use super::pattern::TableError;
use crate::puzzle::{Shape, Tile};

/// A heuristic that cannot serve a goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum HeuristicError {
    #[error("{name} works on {limit}, but this one is {shape}")]
    Size { name: &'static str, limit: &'static str, shape: Shape },
    #[error("{name} works only for the goal {needed}, but the goal is {found}")]
    Goal { name: &'static str, needed: String, found: String },
    #[error(
        "a tile's cost must be a number that is 0 or more, but tile {tile} in row {row}, column {col} costs {cost}"
    )]
    Cost { tile: Tile, row: usize, col: usize, cost: String },
    #[error("interrupted while building the heuristic's tables")]
    Interrupted,
    #[error(transparent)]
    Table(TableError),
}

impl From<TableError> for HeuristicError {
    fn from(error: TableError) -> HeuristicError {
        match error {
            TableError::Interrupted => HeuristicError::Interrupted,
            error => HeuristicError::Table(error),
        }
    }
}
