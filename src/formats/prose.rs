//! Which numbers in a line are rows of a board, and which belong to the words around them.
//!
//! To pass over a row could leave the other rows as a smaller board, while a title that is taken for a row
//! only gets an error. So what is in doubt is a row.

use std::ops::Range;

use super::label::role_of;
use super::token::{Kind, Separator, Token, distinct_tiles, only_cell, written};
use crate::puzzle::BLANK;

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
        // It fills its line or its brackets.
        (None | Some(Kind::Open), None) => true,
        (Some(Kind::Open), Some(Kind::Close)) => is_several || prose.trim_end().is_empty(),
        // It is like `7 8 6 last row` or `row 2: 4 - 5`, and not like `Level: 1 2`.
        _ if is_small && numbers >= 3 => true,
        (None | Some(Kind::Open), _) | (_, None) if is_small && numbers == 2 => {
            run.len() > 2 || before != Some(Kind::Colon)
        }
        // It is like `17: 1230` or `Start: 123`.
        (_, None) => is_several && (!prose.contains(char::is_alphabetic) || role_of(prose).is_some()),
        _ => false,
    }
}

/// Whether `phrase` is like `4 five 6`: short cells and one word, which is no label and leads no title. At
/// the end of a longer row a word is a name or a remark, and the row is too short if it was meant for a tile.
fn is_row_with_typo(phrase: &[Token]) -> bool {
    let Some(at) = phrase.iter().position(|token| token.kind == Kind::Word) else { return false };
    let (before, after) = (&phrase[..at], &phrase[at + 1..]);
    let cells = || written(before).chain(written(after));
    let is_short =
        |cell: &Token| cell.kind == Kind::Cell && (cell.text.len() < 4 || cell.tile == Some(BLANK));
    if cells().count() < 2 || !cells().all(is_short) || !cells().any(Token::is_number) {
        return false;
    }
    let is_title = at == 0 && after[0].separator == Separator::Space;
    let is_at_end = written(before).count() == 0 || written(after).count() == 0;
    let is_remark = is_at_end && cells().count() > 2;
    !is_title && !is_remark && role_of(phrase[at].as_str()).is_none()
}
