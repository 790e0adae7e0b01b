//! Searching for the goal.

mod buckets;
mod exits;
mod fast;
mod frontier;
mod ida;
mod limits;
mod memory;
mod options;
mod plan;
mod plugin;
mod priority;
mod ranked;
mod result;
mod round;
mod solve;
mod space;
mod table_policy;
mod tree;

pub use limits::{Budget, Limits};
pub use options::{GoalTest, Method, Options, Prune, Ties};
pub use plan::{Guide, Plan, Strategy, search};
pub use plugin::{Plugin, Queued, Ticket};
pub use result::{Counts, Outcome, SearchError, SearchResult, TreeNode};
pub use solve::Solver;
