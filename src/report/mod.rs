//! Results for people to read: drawn boards, tables and the HTML page.

mod branching;
mod dot;
mod drawing;
mod html;
mod log;
mod map;
mod numbers;
mod performance;
mod picture;
mod record;
mod search_check;
mod study;
mod subject;
mod table;
mod verdict;

pub use branching::branching_factor;
pub use dot::{SEARCH_TREE, search_tree_dot};
pub use drawing::{MovesBy, draw_board, solution_steps};
#[cfg(feature = "cli")]
pub use html::page;
pub use html::{PAGE, report_html};
pub use log::Log;
pub use map::{GraphMap, Ground, MapEdge, SearchMap};
#[cfg(feature = "cli")]
pub use numbers::seconds;
pub use numbers::{grouped, number};
pub use performance::{Effort, branching_table, performance_table};
pub use picture::Picture;
pub use record::{Cost, Fault, SearchRecord, Tracked};
pub use search_check::{Figure, Finding, SearchVerdict, Standing};
pub use study::{Judged, Scope, Study};
pub use subject::Subject;
pub use table::{Align, Cell, Format, Table};
pub use verdict::{describe, ranking};
