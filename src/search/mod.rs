//! The textbook's search algorithms, on any [`Problem`]. Nothing here knows of puzzles or of Scheme.
//!
//! Read `problem`, `tree` and `best_first` first: they are the whole of breadth-first, depth-first,
//! uniform-cost, greedy and A* search, which differ only in their `frontier`.
//!
//! | File | Holds |
//! |---|---|
//! | `best_first`, `deepening`, `ida_star`, `rbfs`, `bidirectional` | an algorithm each |
//! | `engine`, `queued`, `recursion`, `sides` | the steps that those are made of, which count, and tell the observer |
//! | `frontier`, `priority_queue`, `bands`, `ties` | the queues |
//! | `reached`, `current_path`, `node_table`, `node_array` | the rules for repeated states, and their tables |
//! | `cost` | when two costs are equal |
//! | `limits`, `memory` | what a search may spend |
//! | `run`, `method`, `optimality` | choosing the algorithm, and what its result proves |
//! | `observer`, `recorder`, `trail` | watching a search |
//! | `graph` | every state of a problem, with its true cost |

mod bands;
mod best_first;
mod bidirectional;
mod cost;
mod current_path;
mod deepening;
mod engine;
mod frontier;
mod graph;
mod ida_star;
mod limits;
mod memory;
mod method;
mod node_array;
mod node_table;
mod observer;
mod optimality;
mod outcome;
mod path;
mod priority_queue;
mod problem;
mod queued;
mod rbfs;
mod reached;
mod recorder;
mod recursion;
mod run;
mod sides;
mod ties;
mod trail;
mod tree;

pub use crate::options::{GoalTest, Limits, Prune, Ties};
pub use cost::{Precision, Scale, exceeds};
pub use deepening::{Round, deepen};
pub use frontier::{Frontier, Queue};
pub use graph::Graph;
pub use limits::{Budget, Gauge};
pub use memory::{Allowance, Container, bytes_of};
pub use method::{Method, Weights};
pub use observer::{Bound, Event, Observer};
pub use optimality::Facts;
pub use outcome::{Counts, Failed, Found, Outcome, RecordedNode, Solution, Stop};
pub use path::Path;
pub use priority_queue::PriorityQueue;
pub use problem::{Problem, Step};
pub use recorder::{Expansion, Index, Recorder, Recording, Turn, Waiting};
pub use run::{Order, explore, run, without_repeats};
pub use ties::{Entry, TieBreaker};
pub use trail::{EntryId, Numbering, Trail, TrailEntry, TrailPlan, TrailRecorder};
pub use tree::{Node, NodeId, Tree};
