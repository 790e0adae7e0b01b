//! A row of cells, and what it shows without the rows around it.

use smallvec::SmallVec;

use super::board::{Tiles, digit_tiles, row_separator};
use super::label::parse_size;
use super::token::{Separator, Token, distinct_tiles, only_cell, written};
use crate::puzzle::Shape;

/// A line of numbers above a board.
#[derive(Clone, Copy)]
pub enum Heading {
    Size(Shape),
    /// The board's side, its number, or the count of boards.
    Number(usize),
    /// Two numbers that are no size, such as `3 -1`.
    Other,
}

/// Cells that stand together on a line, or within one pair of brackets.
pub struct TextRow {
    pub line: u64,
    pub cells: Vec<Token>,
    pub is_bracketed: bool,
    /// Whether an empty line, a comment or a title stands before it.
    pub is_after_gap: bool,
    /// Whether it is one cell with no other field, so that each of its digits is a tile.
    pub is_lone: bool,
    pub width: usize,
}

impl TextRow {
    pub fn new(line: u64, cells: Vec<Token>, is_bracketed: bool, is_after_gap: bool) -> TextRow {
        let has_fields = || cells.iter().any(|cell| cell.separator > Separator::Space);
        let digits =
            only_cell(&cells).map(|cell| cell.text.len()).filter(|&digits| digits > 2 || !has_fields());
        let width = digits.unwrap_or_else(|| written(&cells).count());
        TextRow { line, cells, is_bracketed, is_after_gap, is_lone: digits.is_some(), width }
    }

    pub fn tiles(&self) -> Tiles {
        match only_cell(&self.cells).filter(|_| self.is_lone) {
            Some(digits) => digit_tiles(digits),
            None => self.cells.iter().filter_map(|cell| cell.tile).collect(),
        }
    }

    /// Whether it is one short cell, as each line of a board that is written downwards is.
    pub fn is_one_cell(&self) -> bool {
        self.is_lone && self.width < 3
    }

    /// Whether the two could be rows of one grid, in which the blank may be left out.
    pub fn is_like(&self, other: &TextRow) -> bool {
        // In two columns, a row with the blank has one cell, and spaces in the other's place.
        let has_room = |row: &TextRow| !row.is_lone || row.cells.len() > 1 || row.cells[0].start > 1;
        let is_narrow = self.width.max(other.width) <= 2 && has_room(self) && has_room(other);
        let is_same_kind =
            self.is_bracketed == other.is_bracketed && (self.is_lone == other.is_lone || is_narrow);
        is_same_kind && self.width.abs_diff(other.width) < 2
    }

    /// Whether it can only be a whole board, as `1 2/3 0`, `7 123405678` and `123 405 678` can. A tab or a
    /// bar shows nothing, since it may also part two grids that stand side by side.
    pub fn is_whole(&self) -> bool {
        let has_rows = matches!(
            row_separator(&self.cells),
            Some(Separator::Comma | Separator::Semicolon | Separator::Slash)
        );
        let long_cells = written(&self.cells).filter(|cell| cell.text.len() > 2).map(Token::as_str);
        has_rows || self.width < 6 && distinct_tiles(&long_cells.collect::<String>()) >= 7
    }

    /// What it would be above a board.
    pub fn heading(&self) -> Option<Heading> {
        match written(&self.cells).map(Token::as_str).take(4).collect::<SmallVec<[_; 4]>>()[..] {
            [size] if size.contains(['x', 'X']) => parse_size(size).ok().map(Heading::Size),
            // With more tiles, it must be meant for a board.
            [number] if distinct_tiles(number) < 5 => number.parse().ok().map(Heading::Number),
            [rows, cols] | [rows, "x" | "X", cols] => {
                let are_numbers = rows.parse::<i16>().is_ok() && cols.parse::<i16>().is_ok();
                are_numbers
                    .then(|| parse_size(&format!("{rows}x{cols}")).map_or(Heading::Other, Heading::Size))
            }
            _ => None,
        }
    }
}
