//! Which numbers in a line are a row of cells, and what a row shows without those around it.

use smallvec::SmallVec;

use super::board::{Tiles, digit_tiles, row_separator};
use super::label::{parse_size, role_of};
use super::token::{Kind, Separator, Token, distinct_tiles, only_cell, written};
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
pub fn find_rows<'a>(line: &str, tokens: &'a [Token], is_in_brackets: bool) -> Vec<&'a [Token]> {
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
                rows.push(run);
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

/// Whether `phrase` is like `4 five 6`: a few numbers and one word, which neither leads a title nor is a label.
fn is_row_with_typo(phrase: &[Token]) -> bool {
    let mut words = phrase.iter().filter(|token| token.kind == Kind::Word);
    let (Some(word), None) = (words.next(), words.next()) else { return false };
    let numbers = phrase.iter().filter(|token| token.tile.is_some_and(|tile| tile < 100)).count();
    let is_title = || phrase[0].kind == Kind::Word && phrase[1].separator == Separator::Space;
    (2..5).contains(&numbers)
        && written(phrase).count() == numbers + 1
        && !is_title()
        && role_of(word.as_str()).is_none()
}
