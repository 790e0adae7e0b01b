//! Takahashi's walking distance.
//!
//! Forget the columns, and tell tiles apart only by their goal row. The blank may then change places with
//! any tile of the next row, and that puzzle is small enough to solve outright. It counts only vertical
//! moves, so the same with columns for rows can be added to it.

use std::collections::VecDeque;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::estimate::Estimate;
use super::tile_costs::homes;
use crate::puzzle::{BLANK, Board, Tile};

const MAX_SIDE: usize = 4;

/// For each line and each goal line, three bits that count the tiles in the one that belong in the other.
type Tally = u64;

type Table = FxHashMap<Tally, u8>;

fn one_tile(line: usize, goal_line: usize) -> Tally {
    1 << (3 * (line * MAX_SIDE + goal_line))
}

pub struct WalkingDistance {
    vertical: &'static Table,
    horizontal: &'static Table,
    /// What each tile on each cell adds to the two tallies, indexed by cell and then by tile.
    terms: Vec<[(Tally, Tally); MAX_SIDE * MAX_SIDE]>,
}

impl WalkingDistance {
    /// Nothing above 4×4.
    pub fn new(goal: &Board) -> Option<WalkingDistance> {
        let (shape, homes) = (goal.shape(), homes(goal));
        if shape.rows().max(shape.cols()) > MAX_SIDE {
            return None;
        }
        let mut terms = vec![[(0, 0); MAX_SIDE * MAX_SIDE]; shape.cells()];
        for (cell, terms) in terms.iter_mut().enumerate() {
            let (row, col) = shape.row_col(cell);
            for (term, &(goal_row, goal_col)) in terms.iter_mut().zip(&homes).skip(1) {
                *term = (one_tile(row, goal_row), one_tile(col, goal_col));
            }
        }
        let (blank_row, blank_col) = homes[usize::from(BLANK)];
        let vertical = table(shape.rows(), shape.cols(), blank_row);
        let horizontal = table(shape.cols(), shape.rows(), blank_col);
        Some(WalkingDistance { vertical, horizontal, terms })
    }
}

impl Estimate for WalkingDistance {
    fn estimate(&self, cells: &[Tile]) -> f64 {
        let terms = self.terms.iter().zip(cells).map(|(terms, &tile)| terms[usize::from(tile)]);
        let (rows, cols) = terms.fold((0, 0), |sum, term| (sum.0 + term.0, sum.1 + term.1));
        f64::from(self.vertical[&rows] + self.horizontal[&cols])
    }
}

/// The table for so many lines of such a length, where the goal has its blank in `blank_line`.
fn table(lines: usize, length: usize, blank_line: usize) -> &'static Table {
    const KINDS: usize = MAX_SIDE.pow(3);
    static TABLES: [OnceLock<Table>; KINDS] = [const { OnceLock::new() }; KINDS];
    let kind = ((lines - 1) * MAX_SIDE + length - 1) * MAX_SIDE + blank_line;
    TABLES[kind].get_or_init(|| build(lines, length, blank_line))
}

/// Breadth-first from the goal.
fn build(lines: usize, length: usize, blank_line: usize) -> Table {
    let full: Tally = (0..lines).map(|line| one_tile(line, line) * length as Tally).sum();
    let goal = full - one_tile(blank_line, blank_line);
    let mut table = Table::from_iter([(goal, 0)]);
    let mut queue = VecDeque::from([(goal, blank_line, 0)]);
    while let Some((tally, blank, distance)) = queue.pop_front() {
        for line in (0..lines).filter(|line| line.abs_diff(blank) == 1) {
            for goal_line in (0..lines).filter(|&goal_line| tally & (7 * one_tile(line, goal_line)) != 0) {
                let next = tally - one_tile(line, goal_line) + one_tile(blank, goal_line);
                table.entry(next).or_insert_with(|| {
                    queue.push_back((next, line, distance + 1));
                    distance + 1
                });
            }
        }
    }
    table
}
