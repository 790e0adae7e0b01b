//! Which numbers in a line are a row of cells, and what a row shows without those around it.

use std::ops::Range;

use smallvec::SmallVec;

use super::board::{Tiles, digit_tiles, row_separator};
use super::label::{parse_size, role_of};
use super::token::{Kind, Separator, Token, distinct_tiles, only_cell, written};
use crate::puzzle::{BLANK, Shape};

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

    /// Whether the two could be rows of one grid, in which the blank may be left out.
    pub fn is_like(&self, other: &TextRow) -> bool {
        self.is_bracketed == other.is_bracketed
            && self.is_lone == other.is_lone
            && self.width.abs_diff(other.width) < 2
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

/// The runs of cells among `tokens` that are boards, or rows of one.
pub fn find_rows(line: &str, tokens: &[Token], is_in_brackets: bool) -> Vec<Range<usize>> {
    let mut rows = Vec::new();
    let mut start = 0;
    for phrase in tokens.split(|token| !matches!(token.kind, Kind::Cell | Kind::Word)) {
        let has_typo = is_row_with_typo(phrase);
        for run in phrase.chunk_by(|left, right| has_typo || left.kind == right.kind) {
            let before =
                tokens[..start].last().map(|token| token.kind).or(is_in_brackets.then_some(Kind::Open));
            start += run.len();
            let after = tokens.get(start).map(|token| token.kind);
            if has_typo || run[0].kind == Kind::Cell && is_row(line, run, before, after) {
                rows.push(start - run.len()..start);
            }
        }
        start += 1;
    }
    rows
}

/// Whether a run of cells is more than a few numbers in a title. `before` and `after` are what it stands
/// between, and `None` at an end of its line.
fn is_row(line: &str, run: &[Token], before: Option<Kind>, after: Option<Kind>) -> bool {
    let text = &line[run[0].start..run[run.len() - 1].end()];
    let numbers = run.iter().filter(|cell| cell.is_number()).count();
    if numbers >= 5 || distinct_tiles(text) >= 7 {
        return true;
    }
    // Without a number it is a header or a rule, such as `X1,X2,X3` or `* * *`.
    if numbers == 0 && (only_cell(run).is_none() || distinct_tiles(text) == 0) {
        return false;
    }
    let is_several = text.trim_matches([',', ' ']).len() > 2;
    let is_small = written(run).all(|cell| cell.tile.is_some_and(|tile| tile < 100));
    let prose = &line[..run[0].start];
    match (before, after) {
        (None | Some(Kind::Open), None) => true,
        (Some(Kind::Open), Some(Kind::Close)) => is_several || prose.trim_end().is_empty(),
        _ if is_small && numbers >= 3 => true,
        (None, _) | (_, None) if is_small && numbers == 2 => run.len() > 2 || before != Some(Kind::Colon),
        (_, None) => is_several && (!prose.contains(char::is_alphabetic) || role_of(prose).is_some()),
        _ => false,
    }
}

/// Whether `phrase` is like `4 five 6`: short cells and one word, which is no label, leads no title, and is
/// no name beside a whole board.
fn is_row_with_typo(phrase: &[Token]) -> bool {
    let Some(at) = phrase.iter().position(|token| token.kind == Kind::Word) else { return false };
    let (before, after) = (&phrase[..at], &phrase[at + 1..]);
    let cells = || written(before).chain(written(after));
    let is_at_end = written(before).count() == 0 || written(after).count() == 0;
    let is_title = at == 0 && after.first().is_some_and(|next| next.separator == Separator::Space);
    let is_name =
        is_at_end && (cells().count() > 4 || cells().filter(|cell| cell.text.len() == 3).count() > 2);
    let is_short =
        |cell: &Token| cell.kind == Kind::Cell && (cell.text.len() < 4 || cell.tile == Some(BLANK));
    cells().any(Token::is_number)
        && cells().count() > 1
        && cells().all(is_short)
        && !is_title
        && !is_name
        && role_of(phrase[at].as_str()).is_none()
}
