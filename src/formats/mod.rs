//! Boards and moves as text. `docs/board-files.md` gives the grammar of boards, and `moves` its own.
//!
//! Each stage of the board reader hands its results to the next:
//!
//! | Stage | Turns | With the help of |
//! |---|---|---|
//! | `reader` | lines into a table's fields, JSON results and free text | `lines`, `table`, `record` |
//! | `scanner` | free text into rows of cells, each with the words before it | `comments`, `token`, `label`, `phrase`, `row` |
//! | `assembler` | rows into boards | `grid`, `flat`, `layout` |
//! | `pairing` | boards into starts with their goals | |
//!
//! Three things hold throughout. A board has each tile once, so a wrong reading almost never yields one,
//! and a stage may try several. Whatever is passed over and could change an answer gets a note. And no
//! stage sees how the bytes arrived: only a source's `WouldBlock` makes them answer early.

mod assembler;
mod comments;
mod error;
mod flat;
mod goal;
mod grid;
mod label;
mod layout;
mod lines;
mod moves;
mod pairing;
mod phrase;
mod reader;
mod record;
mod row;
mod scanner;
mod table;
#[cfg(test)]
mod tests;
mod token;

pub use error::{Flag, Problem, TextError};
pub use goal::{Goal, Hints, parse_size};
pub use moves::{Notation, Played, Step, denies_solution, one_line, parse_moves, play};
pub use pairing::Entry;
pub use reader::{Boards, ParseBoardError, parse_board, parse_goal, read_boards};
