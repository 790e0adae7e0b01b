//! Results for people to read: drawn boards, tables and the HTML page.

mod drawing;
mod log;
mod numbers;
mod record;
mod table;

pub use drawing::{MovesBy, draw_board, solution_steps};
pub use log::Log;
pub use numbers::{grouped, seconds};
pub use record::{Counterexample, Judged, PlotPoint, Race, SearchRecord, Study};
pub use table::{Align, Cell, Format, Table};
