//! A stretch of a solution as a puzzle of its own: to do what those moves do, on the cells that they span.

use std::cmp::Reverse;

use crate::puzzle::Direction;

/// The most rows or columns that a stretch may span.
pub const LONGEST_SIDE: usize = 32;

/// A row and a column, as `row * ROW + col`, with room for the difference of two spots to tell the rows
/// and the columns between them. A tile goes by the spot of its home.
pub type Spot = u16;
pub const ROW: Spot = 2 * LONGEST_SIDE as Spot;

/// The blank, on a stretch's board. It is beyond every spot.
pub const HOLE: Spot = ROW * ROW;

/// The rows and columns to the cells around a cell. The first four go as [`Direction::ALL`] does.
pub const AROUND: [(i32, i32); 8] = [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

/// The smallest rectangle that holds a walk of the blank.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    /// By [`Direction`]: the cells between the blank and that edge.
    margins: [usize; 4],
}

impl Extent {
    pub fn step(&mut self, way: Direction) {
        self.margins[way as usize] = self.margins[way as usize].saturating_sub(1);
        self.margins[way.opposite() as usize] += 1;
    }

    /// Its rows and its columns.
    pub fn sides(&self) -> [usize; 2] {
        let [up, left, down, right] = self.margins;
        [up + 1 + down, left + 1 + right]
    }
}

pub struct Cell {
    pub spot: Spot,
    /// The cells [`AROUND`] it. It stands in for those that are off the board.
    pub around: [u16; AROUND.len()],
}

pub struct Stretch {
    /// Its rows and its columns.
    pub sides: [usize; 2],
    pub cells: Vec<Cell>,
    /// The board before the moves, and its blank's cell.
    pub start: Vec<Spot>,
    pub blank: usize,
    /// The tiles' homes, from the farthest from the blank's home to the nearest.
    outside_in: Vec<usize>,
}

impl Stretch {
    pub fn of(ways: &[Direction]) -> Stretch {
        let mut extent = Extent::default();
        ways.iter().for_each(|&way| extent.step(way));
        let (sides @ [rows, cols], [home_row, home_col, ..]) = (extent.sides(), extent.margins);
        let cell = |index: usize| {
            let (row, col) = (index / cols, index % cols);
            let around = AROUND.map(|(down, right)| {
                let (row, col) = (row.wrapping_add_signed(down as _), col.wrapping_add_signed(right as _));
                (if row < rows && col < cols { row * cols + col } else { index }) as u16
            });
            Cell { spot: row as Spot * ROW + col as Spot, around }
        };
        let cells: Vec<Cell> = (0..rows * cols).map(cell).collect();

        let mut blank = home_row * cols + home_col;
        let mut outside_in: Vec<usize> = (0..cells.len()).filter(|&cell| cell != blank).collect();
        outside_in
            .sort_by_key(|cell| Reverse(home_row.abs_diff(cell / cols) + home_col.abs_diff(cell % cols)));

        // The start is the goal with the moves taken back.
        let mut start: Vec<Spot> = cells.iter().map(|cell| cell.spot).collect();
        start[blank] = HOLE;
        for way in ways.iter().rev() {
            let before = usize::from(cells[blank].around[way.opposite() as usize]);
            start.swap(blank, before);
            blank = before;
        }
        Stretch { sides, cells, start, blank, outside_in }
    }

    /// The cell one step from `cell`, which is `cell` itself if that is off the board.
    #[inline]
    pub fn neighbour(&self, cell: usize, way: Direction) -> usize {
        self.cells[cell].around[way as usize].into()
    }

    #[inline]
    pub fn spot(&self, cell: usize) -> Spot {
        self.cells[cell].spot
    }

    /// The cell of the tile that is missing from the outermost home. The goal has none.
    pub fn next_job(&self, board: &[Spot]) -> Option<usize> {
        let &home = self.outside_in.iter().find(|&&home| board[home] != self.spot(home))?;
        board.iter().position(|&tile| tile == self.spot(home))
    }
}
