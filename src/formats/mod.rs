//! Boards and moves as text. `docs/board-files.md` shows the forms of boards, and `moves` has its own grammar.
//!
//! `reader` settles once whether a source is JSON, a table or plain text. `json` and `table` cut theirs
//! into records, and `record` reads a field as a small plain text. Plain text passes through these stages:
//!
//! | Stage | Turns | With the help of |
//! |---|---|---|
//! | `text` | lines into labels and rows of cells | `comments`, `token`, `prose`, `label` |
//! | `layout` | rows into boards | `row`, `paragraph`, `margins`, `board` |
//! | `pairing` | the boards of any format into starts with their goals | |
//!
//! A board holds each tile once, so a wrong reading almost never yields one, and a stage may try several.
//! Where two readings both hold, the reader stops and names the flag that settles it.

mod board;
mod comments;
mod error;
mod goal;
mod json;
mod label;
mod layout;
mod margins;
mod moves;
mod pairing;
mod paragraph;
mod prose;
mod reader;
mod record;
mod row;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod token;

pub use error::{Flag, Flaw, TextError};
pub use goal::{Goal, Hints};
pub use moves::{Notation, Played, WrittenMove, denies_solution, parse_moves, play};
pub use pairing::{Entry, Item};
pub use reader::{ParseBoardError, parse_board, read_boards};
#[cfg(feature = "cli")]
pub use {label::parse_size, moves::one_line, reader::parse_goal};
