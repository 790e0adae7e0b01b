//! What a stretch of text holds, judged by itself: several rows, a board, a row with a slip, or a date.

use super::flat::{is_board, is_in_digits, is_meant_as_board, is_permutation, resembles_board};
use super::row::{Row, is_hex};
use super::token::{Kind, Separator, Token, tokens};
use crate::puzzle::Tile;

/// The rows of `1 2; 3 0`, or the boards among the fields of `7, 1 2 3 0, 12`: cells that a stronger
/// separator parts into groups. None if they are one row with uneven separators.
pub fn groups(text: &str, cells: &[Token]) -> Option<Vec<Row>> {
    let digit_boards = || cells.iter().filter(|cell| is_in_digits(cell));
    if cells.len() > 1
        && cells.iter().any(|cell| cell.digits > 5)
        && digit_boards().count() > 1.max(cells.len() / 4)
    {
        return Some(digit_boards().map(|&cell| Row::new(&text[..cell.end], vec![cell])).collect());
    }
    let separators = || cells.iter().skip(1).map(|cell| cell.separator);
    separators().find(|&other| other != cells[1].separator)?;
    let strongest = separators().max()?;
    let texts = text[cells[0].start..].split(|c| Separator::of(c) == Some(strongest));
    let mut groups: Vec<Row> =
        texts.map(|text| Row::new(text, tokens(text))).filter(|group| group.width() > 0).collect();
    // An empty first cell lies before the first token.
    groups.first_mut()?.cells.iter_mut().for_each(|cell| cell.field += cells[0].field);
    let (all, is_slash): (Vec<Tile>, _) =
        (cells.iter().map(Token::tile).collect(), strongest == Separator::Slash);
    let long = || groups.iter().filter(|group| group.width() > 1);
    let is_sole = long().count() == 1;
    if !is_slash
        && long().all(|group| is_board(group) || group.width() > 5 && (is_sole || resembles_board(group)))
    {
        groups.retain(|group| group.width() > 1);
    } else if is_sole && !is_slash {
        return None;
    } else if groups[0].width() == 1 && groups.len() > 2 && is_permutation(&all[1..]) {
        groups.remove(0);
    } else if groups[0].width() == groups.get(1)?.width() + 1 && is_permutation(&all[1..]) {
        groups[0].cells.remove(0);
    } else if !is_slash {
        let is_divider = groups.len() == 2
            && matches!(strongest, Separator::Tab | Separator::Bar)
            && !is_permutation(&all);
        let is_row = match groups.iter().all(|group| group.width() == groups[0].width()) {
            true => all.iter().any(|&tile| usize::from(tile) > all.len() + 1),
            false => is_permutation(&all) || all.len() < 8,
        };
        return (!is_row && !is_divider).then_some(groups);
    }
    Some(groups)
}

/// Such as `05/01/2024`.
pub fn is_date(cells: &[Token]) -> bool {
    (2..8).contains(&cells.len())
        && cells.iter().any(|cell| cell.digits == 4 && (1900..2100).contains(&cell.value))
        && cells.iter().all(|cell| cell.digits < 5)
        && cells.iter().any(|cell| cell.separator == Separator::Slash)
}

pub fn holds_board(text: &str) -> bool {
    let cells = tokens(text);
    let has_rows = cells.iter().skip(1).any(|cell| cell.separator == Separator::Slash) && cells.len() > 3;
    !is_date(&cells) && (has_rows || is_meant_as_board(&Row::new(text, cells)))
}

/// Whether these are cells with a slip among them, as in `4 five 6` or `12340xx78`, and not a title.
pub fn is_spoilt_row(text: &str, all: &[Token]) -> bool {
    let count = |kind| all.iter().filter(|token| token.kind == kind).count();
    let (numbers, words) = (count(Kind::Number), count(Kind::Word));
    let are_fields = all[1..].iter().all(|token| token.separator > Separator::Space && token.digits < 3);
    match all {
        [_] | [_, _, _, _]
            if text.split_whitespace().any(|word| is_hex(word) && word.contains(char::is_numeric)) =>
        {
            true
        }
        [_] => text.matches(|c: char| c.is_ascii_digit()).count() > 6 && !text.contains(['-', '.', '_']),
        _ => {
            count(Kind::Colon) == 0
                && (numbers > words && (all[0].is_cell() || are_fields) || numbers > 4 * words)
        }
    }
}

/// `[1][ ][3]` as `|1| |3|`.
pub fn cells_in_brackets(text: &str) -> Option<String> {
    let inside = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let is_cell =
        |cell: &str| cell.trim_matches([' ', '[']).chars().all(|c| c.is_alphanumeric() || "_.*-".contains(c));
    (inside.contains(']') && inside.split(']').all(is_cell))
        .then(|| text.replace(']', " ").replace('[', "|") + "|")
}

pub fn has_brackets(text: &str) -> bool {
    text.bytes().any(|byte| matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}'))
}
