//! Searching for the goal.

mod limits;
mod options;
mod result;

pub use limits::{Budget, Limits};
pub use options::{GoalTest, Method, Options, Prune, Ties};
pub use result::{Counts, Outcome, SearchError, SearchResult, TreeNode};
