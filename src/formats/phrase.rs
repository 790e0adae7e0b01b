//! A stretch of text without brackets, parted into rows and the words around them.

use super::flat::{is_board, is_permutation};
use super::label::{Label, is_among, size_word};
use super::row::{Break, Kind, Row, Separator, Token, tokens};
use super::{Goal, prose};
use crate::puzzle::Tile;

pub enum Part {
    Row(Row),
    Label(Label),
    Goal(Goal),
    Break(Break),
}

/// Where a phrase stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Line,
    /// Between an opening bracket and its closing one, or in a table's column of boards.
    List,
    BeforeBracket,
    /// Elsewhere on a line with brackets.
    Aside,
}

pub fn read(text: &str, place: Place, parts: &mut Vec<Part>) {
    let mut tokens = tokens(text);
    if tokens.first().is_some_and(|first| is_prefix(text, first, &tokens[1..], place)) {
        tokens.remove(0);
    }
    if tokens.iter().all(Token::is_cell) {
        read_cells(text, tokens, place, parts);
    } else if let Some(spaced) = without_dashes(text, &tokens) {
        read(&spaced, place, parts);
    } else {
        prose::read(text, &tokens, place, parts);
    }
}

/// The `list` of `(list 1 2 3)`, or the `7.` that numbers a board.
fn is_prefix(text: &str, first: &Token, rest: &[Token], place: Place) -> bool {
    let word = &text[first.start..first.end];
    match first.kind {
        Kind::Word => place == Place::List && is_among(word, "list vector"),
        Kind::Number => {
            word.ends_with('.') && rest.first().is_some_and(|next| !text[..next.end].ends_with('.'))
        }
        _ => false,
    }
}

/// `1-2-3-4-0-5-6-7-8` and `123-405-678` with spaces.
fn without_dashes(text: &str, tokens: &[Token]) -> Option<String> {
    let is_dashed = |word: &str| {
        word.matches('-').count() > 1 && word.split('-').all(|cell| (1..4).contains(&cell.len()))
    };
    let word = tokens.last().map(|last| &text[last.start..last.end])?;
    (is_dashed(word) && word.contains(|c: char| c.is_ascii_digit())).then(|| text.replace('-', " "))
}

fn read_cells(text: &str, cells: Vec<Token>, place: Place, parts: &mut Vec<Part>) {
    if !cells.iter().any(Token::is_numeric) && (cells.len() != 1 || place != Place::Line || is_rule(text)) {
        if place == Place::Line && !is_rule(text) {
            parts.push(Part::Break(Break::Gap));
        }
        return;
    }
    if is_list_of_digit_boards(&cells) {
        return parts
            .extend(cells.into_iter().map(|cell| Part::Row(Row::new(&text[..cell.end], vec![cell]))));
    }
    let is_dated = is_date(&cells);
    if !is_dated && read_groups(text, &cells, parts) {
        return;
    }
    let mut row = Row::new(text, cells);
    row.label.size = row.stray.as_deref().filter(|_| row.width() == 1).and_then(size_word);
    row.is_line = place == Place::Line;
    row.doubtful = match place {
        Place::Line => is_dated,
        Place::List => row.width() == 1 && !is_meant_as_board(&row),
        Place::BeforeBracket | Place::Aside => !is_meant_as_board(&row),
    };
    if !row.doubtful || row.width() > 1 {
        parts.push(Part::Row(row));
    }
}

fn is_list_of_digit_boards(cells: &[Token]) -> bool {
    let is_board = |cell: &&Token| cell.digits > 5 && is_permutation(&cell.digit_tiles().collect::<Vec<_>>());
    cells.iter().filter(is_board).count() > (cells.len() / 2).max(1)
}

fn is_rule(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '_' | '+' | '─'..='━' | '═');
    text.matches(is_stroke).nth(1).is_some() && !text.contains(char::is_alphanumeric)
}

/// Such as `05/01/2024`.
pub fn is_date(cells: &[Token]) -> bool {
    (2..8).contains(&cells.len())
        && cells.iter().any(|cell| cell.digits == 4 && (1900..2100).contains(&cell.value))
        && cells.iter().all(|cell| cell.digits < 5)
        && cells.iter().any(|cell| cell.separator == Separator::Slash)
}

/// Whether a row among words or brackets is too much like a board to pass over.
pub fn is_meant_as_board(row: &Row) -> bool {
    let digits = row.cells.iter().flat_map(Token::digit_tiles);
    let distinct = digits.clone().fold(0u16, |seen, digit| seen | 1 << digit).count_ones();
    row.width() > 6 || is_board(row) || distinct > 6 && matches!(row.width(), 1 | 3) && digits.count() == 9
}

/// Reads cells that a stronger separator parts into groups: the rows of `1 2; 3 0`, or the
/// fields of `7, 1 2 3 0, 12`. False if they are neither.
fn read_groups(text: &str, cells: &[Token], parts: &mut Vec<Part>) -> bool {
    let separators = || cells.iter().skip(1).map(|cell| cell.separator);
    let Some(strongest) = separators().max().filter(|&strongest| separators().any(|other| other < strongest))
    else {
        return false;
    };
    let group = |text| Row::new(text, tokens(text));
    let texts = text[cells[0].start..].split(|c| Separator::of(c) == Some(strongest));
    let mut groups: Vec<Row> = texts.map(group).filter(|group| group.width() > 0).collect();
    // An empty first cell lies before the first token.
    groups[0].cells.iter_mut().for_each(|cell| cell.field += cells[0].field);
    if groups.iter().filter(|group| group.width() > 1).count() == 1 && strongest != Separator::Slash {
        let board = groups.into_iter().find(|group| group.width() > 5 || is_board(group));
        return board.map(|board| parts.push(Part::Row(board))).is_some();
    }
    let all: Vec<Tile> = cells.iter().map(Token::tile).collect();
    if groups[0].width() == 1 && groups.len() > 2 && is_permutation(&all[1..]) {
        groups.remove(0);
    } else if groups[0].width() == groups[1].width() + 1 && is_permutation(&all[1..]) {
        groups[0].cells.remove(0);
    } else if strongest != Separator::Slash {
        let is_even = groups.iter().all(|group| group.width() == groups[0].width());
        // Otherwise this is a row, of a grid or flat, with uneven separators.
        let is_row = if is_even {
            all.iter().any(|&tile| usize::from(tile) > all.len() + 1)
        } else {
            is_permutation(&all) || all.len() < 8
        };
        if is_row {
            return false;
        }
    }
    parts.push(Part::Break(Break::Fence));
    parts.extend(groups.into_iter().map(Part::Row));
    parts.push(Part::Break(Break::Fence));
    true
}
