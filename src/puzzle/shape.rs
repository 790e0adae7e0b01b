//! The rectangle that a board fills.

use std::fmt;

use super::Direction;

/// A board's rows and columns. Cells are numbered row by row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    pub(super) rows: usize,
    pub(super) cols: usize,
}

impl Shape {
    /// The most cells that a board may have: 200×200.
    pub const MAX_CELLS: usize = 40_000;

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(self) -> usize {
        self.cols
    }

    /// The number of cells, the blank's included.
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    pub(crate) fn row_col(self, cell: usize) -> (usize, usize) {
        (cell / self.cols, cell % self.cols)
    }

    /// The city-block distance between two cells.
    pub(crate) fn distance(self, a: usize, b: usize) -> usize {
        let ((a_row, a_col), (b_row, b_col)) = (self.row_col(a), self.row_col(b));
        a_row.abs_diff(b_row) + a_col.abs_diff(b_col)
    }

    /// The cell one step from `cell`, unless that is off the board.
    pub(crate) fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        let (row, col) = self.row_col(cell);
        match direction {
            Direction::Up => (row > 0).then(|| cell - self.cols),
            Direction::Left => (col > 0).then(|| cell - 1),
            Direction::Down => (row + 1 < self.rows).then(|| cell + self.cols),
            Direction::Right => (col + 1 < self.cols).then(|| cell + 1),
        }
    }

    /// For each cell, the cells one step from it.
    pub(crate) fn neighbours(self) -> Vec<Vec<usize>> {
        let around = |cell| Direction::ALL.into_iter().filter_map(|way| self.neighbour(cell, way)).collect();
        (0..self.cells()).map(around).collect()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}
