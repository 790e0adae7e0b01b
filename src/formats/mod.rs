//! Boards as people save and type them. `docs/board-files.md` lists the forms.
//!
//! Text streams through four stages, each with a bounded look ahead:
//!
//! | Stage | Yields | With the help of |
//! |---|---|---|
//! | `lines` | decoded lines | |
//! | `scanner` | rows of cells, and what stood before each | `comments`, `columns`, `phrase`, `prose`, `label`, `row` |
//! | `assembler` | boards | `grid`, `flat` |
//! | `boards` | boards with the goals that the text gives them | |
//!
//! A board holds each tile once. So a wrong reading almost never yields one, and the stages may
//! try several. Where two readings both do, that is an error.

mod assembler;
mod boards;
mod columns;
mod comments;
mod error;
mod flat;
mod goal;
mod grid;
mod label;
mod lines;
mod moves;
mod phrase;
mod prose;
mod record;
mod row;
mod scanner;
#[cfg(test)]
mod tests;

use std::io::Read;

pub use boards::Boards;
pub use error::{Problem, TextError};
pub use goal::Goal;
pub use moves::{Notation, Step, denies_solution, parse_moves, play};

use crate::puzzle::{Board, Shape};

/// What the user has said about the boards, beside the text.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The shape of every board.
    pub size: Option<Shape>,
    /// The goal of every board. It is an error for the text to give another.
    pub goal: Option<Goal>,
}

/// A board that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: u64,
    pub board: Board,
    /// The goal that the text gives it.
    pub goal: Option<Board>,
}

/// Every board in `source`, good or bad. A source with none yields one error.
pub fn read_boards<'a>(source: impl Read + 'a, hints: &Hints) -> Boards<'a> {
    Boards::new(lines::Lines::new(Box::new(source)), hints)
}

/// The one board in `text`.
pub fn parse_board(text: &str, hints: &Hints) -> Result<Entry, TextError> {
    let mut boards = read_boards(text.as_bytes(), hints);
    let entry = boards.next().unwrap_or(Err(Problem::NoBoard.into()))?;
    match boards.next().transpose()? {
        Some(second) => Err(Problem::SecondBoard.at(second.line)),
        None => Ok(entry),
    }
}

/// A size such as `3x4`, rows first. A single number is a square.
pub fn parse_size(text: &str) -> Result<Shape, TextError> {
    let (rows, cols) = text.split_once(['x', 'X', '×', '*', ',']).unwrap_or((text, text));
    match (rows.trim().parse(), cols.trim().parse()) {
        (Ok(rows), Ok(cols)) => Ok(Shape::new(rows, cols).map_err(Problem::from)?),
        _ => Err(Problem::NotASize(error::excerpt(text)).into()),
    }
}

/// `board` as `1 2 3/4 0 5/6 7 8`, which shows its shape and reads back.
pub fn one_line(board: &Board) -> impl std::fmt::Display {
    std::fmt::from_fn(|f| {
        board.cells().iter().enumerate().try_for_each(|(cell, tile)| match board.shape().row_col(cell) {
            (0, 0) => write!(f, "{tile}"),
            (_, 0) => write!(f, "/{tile}"),
            _ => write!(f, " {tile}"),
        })
    })
}
