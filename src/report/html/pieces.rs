//! Small parts that several sections share.

use maud::{Markup, html};

use crate::puzzle::{BLANK, Board};
use crate::report::numbers::grouped;
use crate::report::picture::Picture;
use crate::report::record::SearchRecord;
use crate::search::Outcome;

/// A search with its number in the log.
pub type Numbered<'a> = (u64, &'a SearchRecord);

/// On a larger board a number would be too small to read, or to be worth its bytes twice.
pub const MAX_SMALL_BOARD: usize = 100;

pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// A value to two decimals at most.
pub fn short(value: f64) -> String {
    match value {
        f64::INFINITY => "∞".to_owned(),
        1e9.. => format!("{value:.1e}"),
        _ => format!("{value:.2}").trim_end_matches('0').trim_end_matches('.').to_owned(),
    }
}

/// The board as a grid of tiles. Those that stand where `goal` has them are marked.
pub fn board(board: &Board, goal: Option<&Board>) -> Markup {
    let shape = board.shape();
    let is_home = |cell: usize| goal.is_some_and(|goal| goal.cells().get(cell) == board.cells().get(cell));
    html! {
        div.board role="img" aria-label=(board.brief()) style={ "--r:" (shape.rows()) ";--c:" (shape.cols()) } {
            @for (cell, &tile) in board.cells().iter().enumerate() {
                @if tile == BLANK { s {} } @else if is_home(cell) { b { (tile) } } @else { i { (tile) } }
            }
        }
    }
}

/// A state of any problem.
pub fn picture(state: &Picture) -> Markup {
    html! {
        @match state {
            Picture::Board(state) => (board(state, None)),
            Picture::Rows(rows) => table.cells { @for row in rows { tr { @for cell in row { td { (cell) } } } } },
            Picture::Text(text) => pre.value { (text) },
        }
    }
}

pub fn outcome_words(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Solved => "solved",
        Outcome::Unsolvable => "unsolvable",
        Outcome::Exhausted => "no solution",
        Outcome::TimeLimit => "time limit",
        Outcome::MemoryLimit => "memory limit",
        Outcome::NodeLimit => "node limit",
        Outcome::Interrupted => "interrupted",
    }
}

pub fn outcome_tag(outcome: Outcome) -> Markup {
    html! { span class={ "tag " (outcome_tone(outcome)) } { (outcome_words(outcome)) } }
}

/// The style sheet's class for an outcome.
pub fn outcome_tone(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Solved => "good",
        _ if outcome.gave_up() => "bad",
        _ => "plain",
    }
}
