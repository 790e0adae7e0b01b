//! Nilsson's heuristic, for the goal whose tiles run clockwise round the centre.

use super::estimate::{Estimate, Estimator};
use super::tile_costs::Metric;
use crate::puzzle::{BLANK, Board, Tile};

const CENTRE: usize = 4;

/// The outer cells, clockwise, and back to the first.
const RING: [usize; 9] = [0, 1, 2, 5, 8, 7, 6, 3, 0];

pub struct Nilsson {
    manhattan: Estimator,
}

impl Nilsson {
    pub fn goal() -> Board {
        Board::from_rows(&[[1, 2, 3], [8, BLANK, 4], [7, 6, 5]]).expect("each tile is there once")
    }

    pub fn new() -> Nilsson {
        Nilsson { manhattan: Metric::CityBlock.summed(&Nilsson::goal()) }
    }
}

impl Estimate for Nilsson {
    /// The sequence score is 2 for each outer tile that its successor does not follow, and 1 for a tile in the centre.
    fn estimate(&self, cells: &[Tile]) -> f64 {
        let breaks = |pair: &&[usize]| cells[pair[0]] != BLANK && cells[pair[1]] != cells[pair[0]] % 8 + 1;
        let score = 2 * RING.windows(2).filter(breaks).count() + usize::from(cells[CENTRE] != BLANK);
        self.manhattan.estimate(cells) + 3.0 * score as f64
    }
}
