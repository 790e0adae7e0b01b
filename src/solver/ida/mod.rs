//! Iterative-deepening A* on boards. `search/ida_star` explains the algorithm; here is what makes it fast.
//!
//! | File | Idea |
//! |---|---|
//! | `dfs` | one board changes in place, and `incremental` updates its h with each move |
//! | `dfs_packed`, `dfs_batched` | the same pass, tuned for tile costs and for pattern databases |
//! | `automaton` | of two move sequences that do the same, only one is searched |
//! | `selection` | of many pattern databases, a large round uses those that suit its board |
//! | `parallel` | a large round is cut into subtrees for the threads |
//!
//! Whatever the loop, the tables or the threads, the result is the first shortest solution in the blank's order.

mod automaton;
mod dfs;
mod dfs_batched;
mod dfs_packed;
mod incremental;
mod parallel;
mod pass;
mod root;
mod rounds;
mod selection;
mod watched;

pub use rounds::{Rounds, run};
