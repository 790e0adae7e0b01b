//! Results for people to read: drawn boards, tables and the HTML page.

mod drawing;
mod numbers;
mod table;

pub use drawing::{MovesBy, draw_board, solution_steps};
pub use numbers::{grouped, seconds};
pub use table::{Align, Cell, Format, Table};
