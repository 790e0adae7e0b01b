//! The cells of one line or one list.

use super::error::{Problem, excerpt};
use super::label::Label;
use super::token::{Kind, NO_TILE, Separator, Tiles, Token};
use crate::puzzle::Tile;

/// What parts a row from the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    #[default]
    None,
    /// An empty line or a title. A grid may go on after it.
    Gap,
    /// No grid goes on after it.
    Fence,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub line: u64,
    pub cells: Vec<Token>,
    pub before: Break,
    pub label: Label,
    /// Found among words. Unless it is part of a board, it is part of a title.
    pub is_doubtful: bool,
    /// Its role comes from those words, and so is dropped with it.
    pub has_own_role: bool,
    /// It is a whole line, so its spacing tells where an empty cell is.
    pub is_line: bool,
    /// It has separators other than spaces, and so has fields that may be empty.
    pub has_fields: bool,
    /// A separator follows its last cell.
    pub is_open_ended: bool,
    /// What to say of it if it is in no good board: its first cell that can be no tile, for one.
    pub fault: Option<Box<Problem>>,
}

impl Row {
    /// The row of `cells`, which end `text`.
    pub fn new(text: &str, cells: Vec<Token>) -> Row {
        let tail = cells.last().map_or("", |last| &text[last.end..]);
        let ends_field = tail.chars().any(|c| Separator::of(c) > Some(Separator::Space));
        let has_fields = ends_field || cells.last().is_some_and(|last| last.field > 0);
        let spelling = |cell: &Token| &text[cell.start..cell.end];
        let is_hex_digit =
            |cell: &&Token| cell.kind == Kind::Blank && u8::from_str_radix(spelling(cell), 16).is_ok();
        let fault = match cells.iter().find(|cell| cell.tile() == NO_TILE).map(spelling) {
            Some(_) if cells.iter().map(spelling).any(is_hex) => Some(Problem::Letters),
            Some(word) => Some(Problem::NotATile(excerpt(word))),
            None => cells.iter().filter(is_hex_digit).nth(1).map(|_| Problem::Letters),
        };
        let is_open_ended = if has_fields { ends_field } else { !tail.is_empty() };
        Row { fault: fault.map(Box::new), is_open_ended, has_fields, cells, ..Row::default() }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Over all of its cells.
    pub fn digits(&self) -> usize {
        self.cells.iter().map(|cell| cell.digits).sum()
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.cells.iter().map(Token::tile)
    }

    pub fn to_tiles(&self) -> Tiles {
        let mut tiles = Tiles::from_elem(0, self.width());
        tiles.iter_mut().zip(self.tiles()).for_each(|(place, tile)| *place = tile);
        tiles
    }

    /// Its cell, if it has just one.
    pub fn lone(&self) -> Option<&Token> {
        self.cells.first().filter(|_| self.width() == 1)
    }

    /// Whether it may belong with the row before: it has no role, and at most `parting` stands between.
    pub fn follows(&self, parting: Break) -> bool {
        self.before <= parting && self.label.role.is_none()
    }

    /// Whether its cells count up from 0, as the column numbers that pandas writes do.
    pub fn counts_from_zero(&self) -> bool {
        (0..).zip(&self.cells).all(|(number, cell)| cell.kind == Kind::Number && cell.value == number)
    }

    pub fn check(&self) -> Result<(), Problem> {
        self.fault.as_deref().cloned().map_or(Ok(()), Err)
    }

    /// Where this row's empty cell is, going by how it lines up under a row that is one longer.
    /// An empty cell at the end needs a separator to show for it, except in the last row.
    pub fn hole(&self, full: &Row, is_last: bool) -> Option<usize> {
        let is_comparable =
            if full.has_fields { self.has_fields || is_last } else { self.is_line && full.is_line };
        let lines_up = |(a, b): &(&Token, &Token)| match full.has_fields {
            true => a.field == b.field,
            false => a.start == b.start || a.end == b.end,
        };
        if !is_comparable || self.width() + 1 != full.width() {
            return None;
        }
        let hole = self.cells.iter().zip(&full.cells).take_while(lines_up).count();
        let rest_lines_up =
            self.cells[hole..].iter().zip(&full.cells[hole + 1..]).all(|pair| lines_up(&pair));
        (rest_lines_up && (hole < self.width() || self.is_open_ended || is_last && self.is_line))
            .then_some(hole)
    }
}

/// Whether it is a row or all of a 4×4 board with its tiles written as one character each, as in `9ABC`.
pub fn is_hex(word: &str) -> bool {
    matches!(word.len(), 4 | 16)
        && word.matches(char::is_alphabetic).count() > 1
        && u64::from_str_radix(word, 16).is_ok()
}
