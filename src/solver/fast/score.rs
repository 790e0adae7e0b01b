//! How much work a board has left, as the beam search judges it.
//!
//! A beam only compares boards of one depth, so the score need be no lower bound, nor count in moves.
//! Manhattan distance is a poor guide there: it is content with tiles that are near home but in the wrong
//! order, which take many moves to mend. So the score squares the distances, which brings far tiles in
//! first, and charges for neighbours that are out of order. Every term belongs to a tile or a pair of
//! tiles, so a slide changes only those of one tile. The weights are fitted to give short solutions of
//! random boards from 5×5 to 15×15.

use std::sync::LazyLock;

use super::stretch::{AROUND, Cell, HOLE, LONGEST_SIDE, ROW, Spot, Stretch};
use crate::puzzle::Direction;

/// For two tiles that are in their home row or column, in the wrong order.
const CONFLICT: i32 = 250;

/// For two tiles side by side whose homes are the other way round, or level with each other.
const REVERSED: i32 = 92;
const LEVEL: i32 = 50;

/// For two tiles corner to corner whose homes are the other way round.
const REVERSED_DIAGONALLY: i32 = 50;

/// For two tiles side by side, times the square root of how far they must move relative to each other.
const DRIFT: i32 = 14;

/// What a tile's distance is multiplied by, in 64ths: if its home is in the middle, and what a corner adds.
const MIDDLE_WEIGHT: usize = 192;
const CORNER_WEIGHT: usize = 320;

/// Past this side, distances are scaled down to it. Their squares would drown the other terms.
const FULL_WEIGHT_SIDE: usize = 8;

/// What it costs that a spot lies at some offset from a tile's home.
#[derive(Clone, Copy, Default)]
struct Terms {
    /// If the tile is on that spot: its Manhattan distance, and its part of the score.
    distance: i16,
    astray: i16,
    /// If that spot is the home of one of the tiles [`AROUND`] it.
    beside: [i16; AROUND.len()],
}

impl Terms {
    fn at(rows: i32, cols: i32) -> Terms {
        let beside = AROUND.map(|(down, right)| {
            let drift = (DRIFT * DRIFT * ((rows - down).abs() + (cols - right).abs())).isqrt();
            let is_diagonal = down != 0 && right != 0;
            (match rows * down + cols * right {
                ..0 if is_diagonal => REVERSED_DIAGONALLY,
                _ if is_diagonal => 0,
                ..0 => drift + REVERSED,
                0 => drift + LEVEL,
                _ => drift,
            }) as i16
        });
        // A last step is nearly free: the blank makes whole chains of them in passing.
        let astray = (17 * (rows * rows + cols * cols) + 9 * (rows * cols).abs() - 12) / 2;
        Terms { distance: (rows.abs() + cols.abs()) as i16, astray: astray as i16, beside }
    }
}

/// The terms by the difference of two spots. They are 0 from a spot to itself, and to or from the [`HOLE`].
static TERMS: LazyLock<Box<[Terms; OFFSETS]>> = LazyLock::new(|| {
    let mut terms = vec![Terms::default(); OFFSETS];
    let offsets = || 1 - LONGEST_SIDE as i32..LONGEST_SIDE as i32;
    for rows in offsets() {
        for cols in offsets().filter(|&cols| (rows, cols) != (0, 0)) {
            terms[(rows * i32::from(ROW) + cols) as usize % OFFSETS] = Terms::at(rows, cols);
        }
    }
    terms.try_into().ok().expect("it has that length")
});
const OFFSETS: usize = 2 * HOLE as usize;

pub struct Score<'a> {
    stretch: &'a Stretch,
    terms: &'static [Terms; OFFSETS],
    /// By tile. Those of the edges and corners weigh more, since the blank seldom passes there.
    weights: Vec<i32>,
}

impl<'a> Score<'a> {
    pub fn new(stretch: &'a Stretch) -> Score<'a> {
        let [rows, cols] = stretch.sides;
        let weight = |tile: usize| {
            let (row, col) = (tile / usize::from(ROW), tile % usize::from(ROW));
            let outward = (2 * row + 1).abs_diff(rows) + (2 * col + 1).abs_diff(cols);
            let weight = MIDDLE_WEIGHT + CORNER_WEIGHT * outward / (rows + cols);
            (weight * FULL_WEIGHT_SIDE.pow(2) / FULL_WEIGHT_SIDE.max(rows).max(cols).pow(2)) as i32
        };
        Score { stretch, terms: &TERMS, weights: (0..rows * usize::from(ROW)).map(weight).collect() }
    }

    #[inline]
    fn terms(&self, home: Spot, spot: Spot) -> &Terms {
        &self.terms[usize::from(spot.wrapping_sub(home)) % OFFSETS]
    }

    /// The Manhattan distance from a spot to a cell.
    #[inline]
    pub fn distance(&self, spot: Spot, cell: usize) -> i32 {
        self.terms(spot, self.stretch.spot(cell)).distance.into()
    }

    /// What it adds to the score of `board` if the tile on `from` slides to `to`, as the blank goes `way`.
    #[inline(always)]
    pub fn change(&self, board: &[Spot], way: Direction, from: usize, to: usize) -> i32 {
        // A tile keeps its order in the line that it slides along.
        let (tile, in_row) = (board[from], matches!(way, Direction::Up | Direction::Down));
        self.share(board, tile, to, in_row) - self.share(board, tile, from, in_row)
    }

    /// The terms of `tile` if it is on `cell`, with the conflicts of just its row or just its column.
    #[inline(always)]
    fn share(&self, board: &[Spot], tile: Spot, cell: usize, in_row: bool) -> i32 {
        let Cell { spot, around } = &self.stretch.cells[cell];
        let astray = (i32::from(self.terms(tile, *spot).astray) * self.weights[usize::from(tile)]) >> 6;
        let beside = |side: usize| i32::from(self.terms(tile, board[usize::from(around[side])]).beside[side]);
        astray
            + (0..AROUND.len()).map(beside).sum::<i32>()
            + CONFLICT * self.conflicts(board, tile, cell, in_row)
    }

    #[inline(always)]
    fn conflicts(&self, board: &[Spot], tile: Spot, cell: usize, in_row: bool) -> i32 {
        let (spot, [rows, cols]) = (self.stretch.spot(cell), self.stretch.sides);
        let (line_bits, place, length, stride) = match in_row {
            true => (!(ROW - 1), usize::from(spot % ROW), cols, 1),
            false => (HOLE | (ROW - 1), usize::from(spot / ROW), rows, cols),
        };
        let is_of_line = |tile: Spot| (tile ^ spot) & line_bits == 0;
        let is_in_the_way = |other_place: usize| {
            let other = board[cell - place * stride + other_place * stride];
            is_of_line(other) & (other != tile) & ((other_place < place) != (other < tile))
        };
        if is_of_line(tile) { (0..length).map(|place| i32::from(is_in_the_way(place))).sum() } else { 0 }
    }
}
