//! What can be wrong with a shape, a board or a move.

use super::{Move, Shape, Tile};

/// A board or a move that breaks the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum PuzzleError {
    #[error("a board needs at least 2 rows and 2 columns, but this one is {rows}×{cols}")]
    TooSmall { rows: usize, cols: usize },
    #[error("a {rows}×{cols} board is too large: the limit is {} cells", Shape::MAX_CELLS)]
    TooLarge { rows: usize, cols: usize },
    #[error("row {row} is too {}: its length is {found}, and the other rows' is {expected}", if found < expected { "short" } else { "long" })]
    RaggedRow { row: usize, found: usize, expected: usize },
    #[error("a {shape} board has {} cells, not {found}", shape.cells())]
    CellCount { shape: Shape, found: usize },
    #[error("tile {tile} does not belong on a {shape} board, whose tiles are 1 to {}; {} is missing", shape.cells() - 1, cell_name(*missing))]
    ForeignTile { tile: Tile, shape: Shape, missing: Tile },
    #[error("{} is repeated, and {} is missing", cell_name(*repeated), cell_name(*missing))]
    Repeated { repeated: Tile, missing: Tile },
    #[error("move {number}, {step}, is illegal: tile {} cannot slide {} on {board}", step.tile, step.direction)]
    IllegalMove { number: usize, step: Move, board: String },
    #[error("the board is {board}, but the goal is {goal}")]
    GoalShape { board: Shape, goal: Shape },
}

impl Shape {
    /// A rectangle from 2×2 up to [`Shape::MAX_CELLS`] cells.
    pub fn new(rows: usize, cols: usize) -> Result<Shape, PuzzleError> {
        if rows < 2 || cols < 2 {
            return Err(PuzzleError::TooSmall { rows, cols });
        }
        if rows.saturating_mul(cols) > Shape::MAX_CELLS {
            return Err(PuzzleError::TooLarge { rows, cols });
        }
        Ok(Shape { rows, cols })
    }
}

fn cell_name(tile: Tile) -> String {
    match tile {
        super::BLANK => "the blank".to_owned(),
        _ => format!("tile {tile}"),
    }
}
