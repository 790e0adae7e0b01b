//! The laboratory: judging heuristics against true costs, and solutions against the shortest.

mod checker;
mod comparison;
mod depths;
mod graph_checker;
mod marking;
mod sample;
mod solutions;
mod verdict;

pub use crate::search::exceeds;
pub use checker::{check, dominates};
pub use comparison::{Course, Trial};
pub use depths::boards_at_depth;
pub use graph_checker::{MOST_STATES, check_graph, graph_of_boards};
#[cfg(feature = "cli")]
pub use marking::{Mark, Marked};
pub use marking::{distance, likely_slip, mark_answer};
pub use sample::Sample;
pub use solutions::{all_solutions, quick_solution};
pub use verdict::{Inconsistency, Overestimate, PlotPoint, Verdict};
