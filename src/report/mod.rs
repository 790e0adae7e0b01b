//! Results for people to read: drawn boards, tables and the HTML page.

mod branching;
mod dot;
mod drawing;
mod html;
mod log;
mod numbers;
mod performance;
mod record;
mod table;

pub use branching::branching_factor;
pub use dot::search_tree_dot;
pub use drawing::{MovesBy, draw_board, solution_steps};
pub use html::write_report;
pub use log::Log;
pub use numbers::{grouped, seconds};
pub use performance::{Effort, PerformanceTable, branching_table};
pub use record::{Counterexample, Judged, PlotPoint, Race, SearchRecord, Study};
pub use table::{Align, Cell, Format, Table};
