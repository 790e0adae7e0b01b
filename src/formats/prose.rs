//! A phrase with words in it: a title, a label, a board among words, or a row with a slip.

use std::ops::Range;

use super::flat::{is_permutation, is_square};
use super::label::{Label, Listing, Role, named_goal};
use super::phrase::{self, Part, Place, is_date, is_meant_as_board};
use super::row::{Break, Kind, Row, Separator, Token, tokens};

pub fn read(text: &str, all: &[Token], place: Place, parts: &mut Vec<Part>) {
    // Each run of cells, with the separators after it.
    let runs =
        all.split(|token| !token.is_cell()).filter(|run| run.iter().any(Token::is_numeric)).map(|run| {
            let next = all.partition_point(|token| token.start < run[run.len() - 1].end);
            (run, run[0].start..all.get(next).map_or(text.len(), |next| next.start))
        });
    let is_long = |run: &[Token]| run.len() > 1 || run[0].digits > 2;
    let runs: Vec<Range<usize>> = runs.filter(|(run, _)| is_long(run)).map(|(_, span)| span).collect();
    let boards: Vec<Range<usize>> =
        runs.iter().filter(|&span| holds_board(&text[span.clone()])).cloned().collect();
    // Without its word, `1 2 3 4 0 5 6 7 eight` would pass for a smaller board.
    let word_takes_a_cell = is_square(all.len())
        && (all[0].is_cell() || !is_permutation(&all[1..].iter().map(Token::tile).collect::<Vec<_>>()));

    if (boards.is_empty() || word_takes_a_cell)
        && matches!(place, Place::Line | Place::List)
        && is_spoilt_row(text, all)
    {
        parts.push(Part::Row(Row::new(text, all.to_vec())));
    } else if !boards.is_empty() {
        read_boards(text, &boards, boards[0].start == all[0].start, place, parts);
    } else if let Some(goal) = named_goal(text) {
        parts.push(Part::Goal(goal));
    } else if let Some(span) = runs.last().filter(|span| span.end == text.len()) {
        parts.push(Part::Row(row_after_words(text, span.start, place)));
    } else {
        read_title(text, all, place, parts);
    }
}

/// Each board is labelled by the words before it, or by those after it if it `starts_phrase`.
fn read_boards(
    text: &str,
    boards: &[Range<usize>],
    starts_phrase: bool,
    place: Place,
    parts: &mut Vec<Part>,
) {
    let rest = &text[boards[boards.len() - 1].end..];
    if starts_phrase && place != Place::BeforeBracket && Label::read(rest, false).role == Some(Role::Goal) {
        parts.push(Part::Label(Label { role: Some(Role::Goal), ..Label::default() }));
    }
    let mut done = 0;
    for span in boards {
        parts.extend([Part::Break(Break::Fence), Part::Label(Label::read(&text[done..span.start], true))]);
        phrase::read(&text[span.clone()], Place::List, parts);
        done = span.end;
    }
    parts.push(Part::Break(Break::Fence));
    parts.extend(named_goal(rest).map(Part::Goal));
    if place == Place::BeforeBracket {
        parts.push(Part::Label(Label::read(rest, true)));
    }
}

/// The cells from `start` on may be a grid's row, as in `Start: 1 2 3`, or the end of a title.
fn row_after_words(text: &str, start: usize, place: Place) -> Row {
    let (words, cells) = text.split_at(start);
    let label = Label { size: Label::read(text, false).size, ..Label::read(words, true) };
    let is_announced = label.role.is_some() && place == Place::Line && words.contains([':', '=']);
    Row { doubtful: !is_announced, label, ..Row::new(cells, tokens(cells)) }
}

fn read_title(text: &str, all: &[Token], place: Place, parts: &mut Vec<Part>) {
    let label = Label::read(text, place == Place::BeforeBracket);
    let has_value =
        all.iter().any(|token| token.kind == Kind::Colon) && all.last().is_some_and(Token::is_numeric);
    if has_value || place == Place::List && !is_section_name(text, all) {
        return parts.push(Part::Label(Label {
            role: None,
            listing: label.listing.filter(|&listing| listing == Listing::Positions),
            ..label
        }));
    }
    // A Markdown rule such as `|:-:|:-:|` parts nothing.
    if place == Place::Line && text.contains(char::is_alphanumeric) {
        parts.push(Part::Break(Break::Gap));
    }
    parts.push(Part::Label(label));
}

/// The `goal` of `[goal]`, but not of `(show-board goal)`.
fn is_section_name(text: &str, all: &[Token]) -> bool {
    all.len() < 3 && Label::read(&text[..all[0].end], false).role.is_some()
}

fn holds_board(text: &str) -> bool {
    let cells = tokens(text);
    let has_rows = cells.iter().skip(1).any(|cell| cell.separator == Separator::Slash) && cells.len() > 3;
    !is_date(&cells) && (has_rows || is_meant_as_board(&Row::new(text, cells)))
}

/// Whether these are cells with a slip among them, as in `4 five 6` or `12340xx78`, and not a title.
fn is_spoilt_row(text: &str, all: &[Token]) -> bool {
    let count = |kind| all.iter().filter(|token| token.kind == kind).count();
    let (numbers, words) = (count(Kind::Number), count(Kind::Word));
    let are_fields = all[1..].iter().all(|token| token.separator > Separator::Space && token.digits < 3);
    match all {
        [_] => text.matches(|c: char| c.is_ascii_digit()).count() > 6 && !text.contains(['-', '.', '_']),
        _ => {
            count(Kind::Colon) == 0
                && (numbers > words && (all[0].is_cell() || are_fields) || numbers > 4 * words)
        }
    }
}
