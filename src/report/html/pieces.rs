//! Small parts that several sections share.

use maud::{Markup, html};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use crate::puzzle::{BLANK, Board};
use crate::report::numbers::{grouped, number};
use crate::report::picture::Picture;
use crate::report::record::{Fault, SearchRecord};
use crate::search::Outcome;

/// A search with its number in the log.
pub type Numbered<'a> = (u64, &'a SearchRecord);

/// In the order of each board's first search. A board with another goal or other costs is another puzzle.
pub fn by_subject<'a>(searches: &[Numbered<'a>]) -> Vec<Vec<Numbered<'a>>> {
    let mut places = FxHashMap::default();
    let mut groups: Vec<Vec<Numbered>> = Vec::new();
    for &search in searches {
        let place = *places.entry(search.1.subject.key()).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(search);
    }
    groups
}

/// A larger board would not be worth its bytes twice.
pub const MAX_SMALL_BOARD: usize = 100;

pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// A value to four figures, or to a whole number if it has more.
pub fn short(value: f64) -> String {
    match value.abs() {
        f64::INFINITY => if value > 0.0 { "∞" } else { "-∞" }.to_owned(),
        0.0 => "0".to_owned(),
        1e9.. | ..1e-4 => format!("{value:.1e}"),
        1e3.. => format!("{value:.0}"),
        size => {
            let places = (3.0 - size.log10().floor()) as usize;
            format!("{value:.places$}").trim_end_matches('0').trim_end_matches('.').to_owned()
        }
    }
}

/// A g, an h or an f. It is empty for one that was not computed.
pub fn value_text(value: f64) -> String {
    match value {
        f64::INFINITY => "∞".to_owned(),
        _ if value.is_nan() => String::new(),
        _ => number(value),
    }
}

/// A count, or a dash for one that could not be seen.
pub fn seen(count: Option<u64>) -> String {
    count.map_or_else(|| "–".to_owned(), grouped)
}

/// At most so many letters of a text.
pub fn clipped(text: &str, letters: usize) -> String {
    match text.chars().count() > letters {
        true => text.chars().take(letters - 1).chain(['…']).collect(),
        false => text.to_owned(),
    }
}

/// A box that scrolls if its content is too large, and which the keyboard can reach.
pub fn scrolling(name: &str, content: Markup) -> Markup {
    html! { div.scroll tabindex="0" role="region" aria-label=(name) { (content) } }
}

/// The board as a grid of tiles. Those that stand where `goal` has them are marked.
pub fn board(board: &Board, goal: Option<&Board>) -> Markup {
    let shape = board.shape();
    let is_home = |cell: usize| goal.is_some_and(|goal| goal.cells().get(cell) == board.cells().get(cell));
    let digits = (shape.cells() - 1).ilog10() + 1;
    html! {
        div.board role="img" aria-label=(board.brief())
            style={ "--r:" (shape.rows()) ";--c:" (shape.cols()) @if digits > 2 { ";--digits:" (digits) } } {
            @for (cell, &tile) in board.cells().iter().enumerate() {
                @if tile == BLANK { s {} } @else if is_home(cell) { b { (tile) } } @else { i { (tile) } }
            }
        }
    }
}

/// A state of any problem. `--ems` is its width, by which the style sheet makes it small enough to fit.
pub fn picture(state: &Picture) -> Markup {
    let rows = state.rows();
    let letters = rows.iter().flatten().map(|cell| cell.width()).max().unwrap_or(0) as f64;
    let cols = rows.iter().map(Vec::len).max().unwrap_or(0) as f64;
    let ems = |ems: f64| (ems > 12.0).then(|| format!("--ems:{ems:.0}"));
    html! {
        @match state {
            Picture::Board(state) => (board(state, None)),
            Picture::Rows(rows) => table.cells style=[ems(cols * (0.62 * letters + 1.0).max(2.0))] {
                @for row in rows { tr { @for cell in row { td { (cell) } } } }
            },
            Picture::Text(text) if rows.len() > 1 => pre.value style=[ems(0.62 * letters + 3.0)] { (text) },
            Picture::Text(text) => pre.value { (text) },
            Picture::Shown { picture: shown, .. } => (picture(shown)),
        }
    }
}

pub fn outcome_words(record: &SearchRecord) -> String {
    match record.outcome_name() {
        _ if matches!(record.fault, Some(Fault::Error(_))) => "error".to_owned(),
        "exhausted" => "none found".to_owned(),
        name => name.replace('-', " "),
    }
}

pub fn outcome_tag(record: &SearchRecord) -> Markup {
    html! { span class={ "tag " (outcome_tone(record)) } { (outcome_words(record)) } }
}

/// The style sheet's class for how a search ended.
pub fn outcome_tone(record: &SearchRecord) -> &'static str {
    match record.outcome {
        outcome if outcome.gave_up() || record.fault.is_some() => "bad",
        Outcome::Solved => "good",
        _ => "plain",
    }
}
