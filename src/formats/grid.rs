//! A board over several rows, and how far a bad one reaches.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Problem;
use super::flat::{is_board, is_square, resembles_board};
use super::row::{Break, NO_TILE, Row};
use super::scanner::Scanner;
use crate::puzzle::{BLANK, Board, PuzzleError, Shape, Tile};

/// The tallest bad board within which the start of a good one is looked for.
const MAX_RESYNC: usize = 20;
/// The most rows after a gap or after words in one grid. Each is tried as a first row in its turn.
const MAX_LOOSE_ROWS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    /// `4 0 5`
    Numbers,
    /// `405`
    Digits,
}

/// The rows ahead of the scanner, looked at as a grid.
pub struct Grid<'s, 'a> {
    rows: &'s mut Scanner<'a>,
    /// The index of its first row.
    first: usize,
    spelling: Spelling,
    /// The shape that was given, or that the last board had.
    likely: Option<Shape>,
}

impl<'s, 'a> Grid<'s, 'a> {
    pub fn new(rows: &'s mut Scanner<'a>, first: usize, likely: Option<Shape>) -> Grid<'s, 'a> {
        let digits = |row: &Row| row.lone().map(|cell| cell.digits).filter(|digits| (2..=5).contains(digits));
        let own = digits(rows.row(first));
        let is_spelt = own.is_some() && rows.next_row(first + 1, Break::Gap).and_then(digits).is_some();
        Grid { rows, first, spelling: if is_spelt { Spelling::Digits } else { Spelling::Numbers }, likely }
    }

    pub fn is_in_digits(&self) -> bool {
        self.spelling == Spelling::Digits
    }

    fn width_of(&mut self, index: usize, parting: Break) -> Option<usize> {
        let row = match index {
            0 => self.rows.row(self.first),
            _ => self.rows.next_row(self.first + index, parting)?,
        };
        Some(match (self.spelling, row.lone()) {
            (Spelling::Digits, Some(cell)) => cell.digits,
            _ => row.width(),
        })
    }

    fn ends_block(&mut self, count: usize) -> bool {
        self.rows.next_row(self.first + count, Break::None).is_none_or(|row| row.doubtful)
    }

    /// The first row's width, unless it lacks an empty cell that the second has.
    fn width(&mut self) -> usize {
        let first = self.width_of(0, Break::Gap).unwrap_or(0);
        self.width_of(1, Break::Gap).filter(|&second| second == first + 1).unwrap_or(first)
    }

    /// The tiles of a row that has been seen, with its empty cell if it is one short of `width`.
    fn tiles(&mut self, index: usize, width: usize) -> Vec<Tile> {
        let is_short =
            self.spelling == Spelling::Numbers && self.rows.row(self.first + index).width() + 1 == width;
        let is_last = is_short && index > 0 && self.ends_block(index + 1);
        let full = self.first + usize::from(self.rows.row(self.first).width() < width);
        let row = self.rows.row(self.first + index);
        let mut tiles: Vec<Tile> = match (self.spelling, row.lone()) {
            (Spelling::Digits, Some(cell)) => cell.digit_tiles().collect(),
            _ => row.tiles().collect(),
        };
        if is_short && let Some(hole) = row.hole(self.rows.row(full), is_last) {
            tiles.insert(hole, BLANK);
        }
        tiles
    }

    /// The board that starts here, if a good one does.
    pub fn board(&mut self) -> Option<Board> {
        let width = self.width();
        if width < 2 || self.width_of(1, Break::Gap).is_none() {
            return None;
        }
        let room = (width * width).min(1024);
        let (mut cells, mut highest) = (Vec::with_capacity(room), 0);
        let mut seen = FxHashSet::with_capacity_and_hasher(room, FxBuildHasher);
        // The counts of rows that hold each tile once, as the first two of `1 2 3 / 4 5 0 / 7 8 6` do.
        let mut complete = Vec::new();
        let mut loose_rows = 0;
        for count in 1.. {
            let tiles = self.tiles(count - 1, width);
            if tiles.len() != width || !tiles.iter().all(|&tile| tile != NO_TILE && seen.insert(tile)) {
                break;
            }
            highest = tiles.iter().fold(highest, |highest, &tile| highest.max(usize::from(tile)));
            cells.extend(tiles);
            if count > 1 && highest + 1 == cells.len() {
                complete.push(count);
                self.rows.fence_if_idle(self.first + count, Break::Gap);
            }
            let Some(next) = self.rows.next_row(self.first + count, Break::Gap) else { break };
            loose_rows += usize::from(next.before == Break::Gap || next.doubtful);
            if loose_rows > MAX_LOOSE_ROWS {
                break;
            }
        }
        let count = complete.iter().rev().copied().find(|&count| self.ends_grid(count));
        let count = count.or_else(|| {
            complete
                .into_iter()
                .rev()
                .find(|&count| self.is_evenly_spaced(count) && self.next_board_starts(count, width))
        })?;
        Some(Board::from_permutation(Shape::new(count, width).ok()?, cells[..count * width].into()))
    }

    fn is_evenly_spaced(&self, count: usize) -> bool {
        (2..count)
            .all(|index| self.rows.row(self.first + index).before == self.rows.row(self.first + 1).before)
    }

    /// Whether the text parts the first `count` rows from what follows. In a double-spaced grid
    /// an empty line does not.
    fn ends_grid(&mut self, count: usize) -> bool {
        let is_spaced = (1..count).all(|index| self.rows.row(self.first + index).before == Break::Gap);
        self.ends_block(count)
            && (!is_spaced || self.width_of(count, Break::Gap) != self.width_of(1, Break::Gap))
    }

    /// Whether the rows after the first `count` begin something else, with nothing to show it.
    /// If not, they are the spoilt rest of a larger board.
    fn next_board_starts(&mut self, count: usize, width: usize) -> bool {
        let is_likely = self.likely.is_some_and(|likely| (likely.rows(), likely.cols()) == (count, width));
        let next = self.tiles(count, width);
        if next.len() != width {
            return is_likely
                || count == width && next.len() + 1 != width
                || next.len() == 1 && width > 2
                || next.len() > width + 1 && is_board(self.rows.row(self.first + count));
        }
        is_likely && next.iter().any(|&tile| usize::from(tile) < count * width)
            || self.could_be_board(count, count, width)
    }

    /// Whether there are `height` rows from `start` on, and all of their tiles but one would fit them.
    fn could_be_board(&mut self, start: usize, height: usize, width: usize) -> bool {
        let (mut misfits, spacing) = (0, self.rows.row(self.first + 1).before.min(Break::Gap));
        (start..start + height).all(|index| {
            self.width_of(index, spacing).is_some() && {
                misfits += self
                    .tiles(index, width)
                    .iter()
                    .filter(|&&tile| usize::from(tile) >= height * width)
                    .count();
                misfits < 2
            }
        })
    }

    /// Whether a good board of `height` rows starts at `start`, and the block or another ends it.
    fn is_in_step(&mut self, start: usize, height: usize) -> bool {
        let starts = |this: &mut Self, start: usize| {
            let board = Grid::new(this.rows, start, this.likely).board();
            board.is_some_and(|board| board.shape().rows() == height)
                && (1..height).all(|index| this.rows.row(start + index).before == Break::None)
        };
        starts(self, start) && (self.ends_block(start + height) || starts(self, start + height))
    }

    /// Takes the rows of the bad board that starts here, and says what is wrong with it.
    pub fn take_bad(mut self) -> Problem {
        let width = self.width();
        let height = self.likely.filter(|likely| likely.cols() == width).map_or(width, Shape::rows);
        let mut count = 1;
        while count * width <= Shape::MAX_CELLS && self.goes_on(count, width, height) {
            count += 1;
        }
        // With nothing between boards, a lost row shows only in where the next good one starts.
        let is_among_others = self.likely.is_some_and(|likely| likely.cols() == width)
            || count > 2 * height && self.could_be_board(0, height, width);
        if is_among_others
            && count >= height
            && height <= MAX_RESYNC
            && (count > height || !self.ends_block(count) && !self.is_in_step(count, height))
        {
            let last = (count - 1).min(height + 1);
            count = (1..=last).rev().find(|&start| self.is_in_step(start, height)).unwrap_or(count);
        }
        let has_blank = (0..count).any(|index| self.rows.row(index).tiles().any(|tile| tile == BLANK));
        let rows: Vec<Vec<Tile>> =
            (0..count).map(|index| self.tiles(index, if has_blank { 0 } else { width })).collect();
        let strays = (0..count).try_for_each(|index| self.rows.row(index).check_strays());
        self.rows.skip(count);
        if count * width > Shape::MAX_CELLS {
            while self.rows.next_row(0, Break::None).is_some_and(|row| row.width() == width) {
                self.rows.skip(1);
                count += 1;
            }
            return PuzzleError::TooLarge { rows: count, cols: width }.into();
        }
        match (strays, Board::from_rows(&rows)) {
            (Err(stray), _) if self.spelling == Spelling::Numbers => stray,
            (_, Err(error)) if count > 1 => error.into(),
            _ => Problem::LoneRow(rows[0].len()),
        }
    }

    /// Whether the row after the first `count` belongs to the same bad board, of likely `height`.
    fn goes_on(&mut self, count: usize, width: usize, height: usize) -> bool {
        let Some(row) = self.rows.next_row(count, Break::Gap) else { return false };
        let after_gap = row.before == Break::Gap;
        // The row `2 0 1 3 5 4` of a 2×6 grid is no 2×3 board.
        let is_grid_row =
            row.width() == width && self.likely.map_or(!is_square(width), |likely| likely.cols() == width);
        let is_flat =
            row.width() > 5 && !is_grid_row && is_board(row) || row.lone().is_some() && resembles_board(row);
        if is_flat || row.doubtful {
            return false;
        }
        let length = self.tiles(count, width).len();
        if after_gap {
            return count < height
                && length == width
                && Grid::new(self.rows, count, self.likely).board().is_none();
        }
        count != height
            || length + 1 >= width
                && !(self.could_be_board(0, height, width) && self.could_be_board(count, height, width))
    }
}
