//! Gaschnig's heuristic: the exact cost if any tile could jump into the blank.
//!
//! That puzzle is easier, so its cost never overestimates. Follow each tile to the one on its goal cell, and
//! the misplaced tiles fall into cycles. A cycle through the blank takes one jump for each of its tiles, and
//! any other takes one more, to bring the blank in: two swapped tiles cost 3. (J. Gaschnig, 1979.)

use super::estimate::Estimate;
use crate::puzzle::{BLANK, Board, Tile};

pub struct Gaschnig {
    homes: Vec<usize>,
}

impl Gaschnig {
    pub fn new(goal: &Board) -> Gaschnig {
        Gaschnig { homes: goal.positions() }
    }

    /// Each misplaced tile takes one jump, and each cycle of them that lacks the blank one more, to let it in.
    fn jumps(&self, cells: &[Tile], seen: &mut [bool]) -> u32 {
        let mut jumps = 0;
        for first in 0..cells.len() {
            let (mut cell, mut length, mut has_blank) = (first, 0, false);
            while !std::mem::replace(&mut seen[cell], true) {
                length += 1;
                has_blank |= cells[cell] == BLANK;
                cell = self.homes[usize::from(cells[cell])];
            }
            if length > 1 {
                jumps += if has_blank { length - 1 } else { length + 1 };
            }
        }
        jumps
    }
}

impl Estimate for Gaschnig {
    fn estimate(&self, cells: &[Tile]) -> f64 {
        f64::from(match cells.len() {
            ..=32 => self.jumps(cells, &mut [false; 32]),
            length => self.jumps(cells, &mut vec![false; length]),
        })
    }
}
