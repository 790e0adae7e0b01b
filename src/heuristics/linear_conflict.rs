//! Manhattan distance, plus the detours of tiles that block each other in their goal row or column.
//!
//! Tiles cannot pass each other within a line. In the row `3 1 2`, tile 3 must step out and back in, which is
//! two moves that Manhattan distance does not count. The tiles that may stay are the longest run that is in
//! order already, and each of the others adds 2. (O. Hansson, A. Mayer and M. Yung, 1992.)

use super::estimate::Estimate;
use super::tile_costs::{Place, homes};
use crate::puzzle::{BLANK, Board, Shape, Tile};

pub struct LinearConflict {
    shape: Shape,
    homes: Vec<Place>,
}

impl LinearConflict {
    pub fn new(goal: &Board) -> LinearConflict {
        LinearConflict { shape: goal.shape(), homes: homes(goal) }
    }

    /// `scratch` is as long as a row and as a column.
    fn moves(&self, cells: &[Tile], scratch: &mut [usize]) -> usize {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let home = |row, col| match cells[row * cols + col] {
            BLANK => None,
            tile => Some(self.homes[usize::from(tile)]),
        };
        let mut moves = 0;
        for row in 0..rows {
            moves += crossing_moves(row, (0..cols).filter_map(|col| home(row, col)), scratch);
        }
        for col in 0..cols {
            let homes = (0..rows).filter_map(|row| home(row, col));
            moves += crossing_moves(col, homes.map(|(row, col)| (col, row)), scratch);
        }
        moves
    }
}

/// The moves across lines that the tiles of one line need, given each one's goal line and place along it.
///
/// Of the tiles that belong in the line, only a run in increasing order can stay; each other one steps
/// out and back. `ends[n]` is the least place on which such a run of n + 1 tiles ends.
fn crossing_moves(line: usize, homes: impl Iterator<Item = Place>, ends: &mut [usize]) -> usize {
    let (mut moves, mut longest) = (0, 0);
    for (goal_line, place) in homes {
        moves += line.abs_diff(goal_line);
        if goal_line == line {
            let run = ends[..longest].iter().take_while(|&&end| end < place).count();
            ends[run] = place;
            if run == longest {
                longest += 1;
            } else {
                moves += 2;
            }
        }
    }
    moves
}

impl Estimate for LinearConflict {
    fn estimate(&self, cells: &[Tile]) -> f64 {
        let moves = match self.shape.rows().max(self.shape.cols()) {
            ..=8 => self.moves(cells, &mut [0; 8]),
            side => self.moves(cells, &mut vec![0; side]),
        };
        moves as f64
    }

    /// A slide keeps the order along its own line. Across it, only the tile's goal line can gain or lose.
    fn after_slide(&self, cells: &[Tile], before: f64, from: usize, to: usize) -> f64 {
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        let is_vertical = from.abs_diff(to) == cols;
        let turned = |(row, col): Place| if is_vertical { (row, col) } else { (col, row) };
        let ((old_line, place), (new_line, _)) =
            (turned(self.shape.row_col(from)), turned(self.shape.row_col(to)));
        let (tile, (line, _)) = (cells[to], turned(self.homes[usize::from(cells[to])]));
        if line != old_line && line != new_line {
            return before + line.abs_diff(new_line) as f64 - line.abs_diff(old_line) as f64;
        }
        let (first, stride, length) = if is_vertical { (line * cols, 1, cols) } else { (line, cols, rows) };
        let moves_with = |there: Tile, ends: &mut [usize]| {
            let tiles = (0..length).map(|at| if at == place { there } else { cells[first + at * stride] });
            let homes = tiles.filter(|&tile| tile != BLANK).map(|tile| turned(self.homes[usize::from(tile)]));
            crossing_moves(line, homes, ends) as f64
        };
        // Beside its line the tile costs 1; in it, what it adds to the line's conflicts.
        let gain_inside = |ends: &mut [usize]| moves_with(tile, ends) - moves_with(BLANK, ends) - 1.0;
        let gain = match length {
            ..=8 => gain_inside(&mut [0; 8]),
            9..=200 => gain_inside(&mut [0; 200]),
            _ => gain_inside(&mut vec![0; length]),
        };
        if line == new_line { before + gain } else { before - gain }
    }
}
