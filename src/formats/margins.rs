//! The numbers that stand beside a board on its line, such as its number before it and its length after it.
//!
//! `9 1 2 3 4 0 5 6 7 8` is board number 9, but also a whole 2×5 board. So the margins that fit most of a
//! text's first lines are chosen, and every line is then read within those.

use std::cmp::Reverse;

use super::board::{Boards, counts_up, explain, read_line, row_separator};
use super::error::{Flaw, TextError};
use super::goal::Hints;
use super::row::TextRow;
use super::token::{Separator, Token, written};
use crate::puzzle::Shape;

/// How many numbers stand before a board on its line, and how many after it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Margins {
    before: usize,
    after: usize,
}

impl Margins {
    /// The margins that fit the most `lines`, if any fit one. The user may have said how many are `before`.
    pub fn choose(
        lines: &[&TextRow],
        size: Option<Shape>,
        before: Option<usize>,
    ) -> Result<Option<Margins>, TextError> {
        let places = before.map_or(0..=2, |before| before..=before);
        let choices = places.flat_map(|before| (0..=3).map(move |after| Margins { before, after }));
        let total = |margins: Margins| lines.iter().map(|line| margins.fit(&line.cells, size)).sum::<usize>();
        let mut ranked: Vec<(Margins, usize)> = choices.map(|margins| (margins, total(margins))).collect();
        ranked.sort_by_key(|&(_, total)| Reverse(total));
        let (best, most) = ranked[0];
        let (rival, next) = ranked[1];
        let fits_both =
            |line: &&&TextRow| best.fit(&line.cells, size) > 0 && rival.fit(&line.cells, size) > 0;
        let Some(line) = lines.iter().find(fits_both).filter(|_| most == next) else {
            return Ok(Some(best).filter(|_| most > 0));
        };
        let describe = |margins: Margins| match margins.read(&line.cells, size) {
            Ok(Boards::One(board)) => format!("{} from place {}", board.brief(), margins.before + 1),
            Ok(Boards::SideBySide(..)) => format!("two boards from place {}", margins.before + 1),
            Err(_) => format!("one board of all its {} cells", written(&line.cells).count()),
        };
        let size = match (best.read(&line.cells, size), rival.read(&line.cells, size)) {
            (Err(_), Ok(Boards::One(board))) => Some(board.shape()),
            _ => None,
        };
        Err(Flaw::TwoReadings { first: describe(best), second: describe(rival), size }.at(line.line))
    }

    /// How well these margins fit a line: 0 if they leave no board, and 2 if it has the `size` of the text.
    fn fit(self, cells: &[Token], size: Option<Shape>) -> usize {
        let is_whole = self == Margins::default();
        match self.read(cells, size) {
            Ok(Boards::One(board)) if Some(board.shape()) == size => 2,
            // A board of two rows turns up by chance among other numbers.
            Ok(Boards::One(board)) => usize::from(is_whole || board.shape().rows() > 2),
            Ok(Boards::SideBySide(..)) => 1,
            Err(flaw) => usize::from(is_whole && matches!(flaw, Flaw::WhichShape { .. })),
        }
    }

    /// The board within these margins, or the two.
    pub fn read(self, cells: &[Token], size: Option<Shape>) -> Result<Boards, Flaw> {
        let cells = self.within(cells).ok_or_else(|| Flaw::LoneRow(written(cells).count()))?;
        read_line(cells, size).map(Boards::One).or_else(|flaw| {
            let middle =
                (0..cells.len()).filter(|&at| cells[at].is_written()).nth(written(cells).count() / 2);
            let (left, right) = cells.split_at(middle.unwrap_or_default());
            match (read_line(left, size), read_line(right, size)) {
                (Ok(left), Ok(right)) => Ok(Boards::SideBySide(left, right)),
                _ => Err(explain(flaw, cells)),
            }
        })
    }

    /// `cells` without these margins, unless what the line shows is against them.
    fn within(self, cells: &[Token]) -> Option<&[Token]> {
        // `17.` is a board's number, unless the others end so too, as NumPy's do.
        let is_numbered = cells.len() > 4
            && cells[0].is_number()
            && cells[0].text.ends_with(b".")
            && cells[1].text.last() != Some(&b'.');
        if is_numbered && self.before == 0 {
            return None;
        }
        if self == Margins::default() {
            return Some(cells);
        }
        let mut places = (0..cells.len()).filter(|&at| cells[at].is_written());
        let start = if self.before == 0 { 0 } else { places.nth(self.before - 1)? + 1 };
        let end = if self.after == 0 { cells.len() } else { places.nth_back(self.after - 1)? };
        let inside = &cells[start..end];
        let between_rows = row_separator(inside);
        let cuts_row =
            |at: usize| at > 0 && cells.get(at).is_some_and(|cell| Some(cell.separator) == between_rows);
        let is_digits = |cell: &Token| (8..=10).contains(&cell.text.len());
        let hides_board =
            inside.iter().any(is_digits) && cells[..start].iter().chain(&cells[end..]).any(is_digits);
        (!hides_board && !cuts_row(start) && !cuts_row(end)).then_some(inside)
    }
}

/// `0,1,2,…` is a board, but also the header that pandas gives a table. `,0,1,2,…` is the header.
pub fn is_header(row: &TextRow, hints: &Hints) -> Result<bool, TextError> {
    let has_fields = written(&row.cells).skip(1).all(|cell| cell.separator > Separator::Space);
    if row.width < 9 || row.is_whole() || !has_fields || !counts_up(written(&row.cells)) {
        return Ok(false);
    }
    match hints.column.as_deref() {
        Some(column) => Ok(column == "0"),
        None if row.cells[0].is_written() => Err(Flaw::MayBeHeader.at(row.line)),
        None => Ok(true),
    }
}
