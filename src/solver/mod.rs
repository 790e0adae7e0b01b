//! The sliding puzzle made fast: loops that are tuned for boards whose moves all cost 1.
//!
//! `search/` defines what each method does, and these give the same moves and counts. `plan` chooses
//! between the two for one search, and `solve` chooses the method for the user.

mod callbacks;
mod fast;
mod ida;
mod options;
mod packed;
mod plan;
mod result;
mod solve;
mod table_policy;

pub use options::Options;
pub use plan::{Plan, Solved, search, solvable_starts};
pub use result::{SearchError, SearchResult, TreeNode};
pub use solve::Solver;
