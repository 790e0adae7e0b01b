//! The only place that knows both Scheme and search.
//!
//! A file that declares `PRIMITIVES` is one family of procedures. A call of `search` goes from `search` to
//! `request`, which reads it, and to `engine`, which runs it on a `domain`: a `puzzle` or a `problem`.

mod answer;
mod bench;
mod boards;
mod context;
mod convert;
mod domain;
mod engine;
mod errors;
mod goal;
mod guide;
mod heuristics;
mod judging;
mod keywords;
mod laboratory;
mod limits;
mod names;
mod own;
mod own_table;
mod problem;
mod puzzle;
mod queues;
mod reading;
mod recognising;
mod remembering;
mod replay;
mod request;
mod scheme_state;
mod search;
mod showing;
mod solutions;
mod solve;
mod states;
mod stats;
mod tables;
mod teaching;
mod trace;
mod tracking;
mod user_queue;
mod values;

pub use context::search_log;
pub use solve::search_board;
pub use tracking::track_own_search;

use crate::scheme::Family::{self, Rust, Scheme};

pub const FAMILIES: &[Family] = &[
    Rust("Boards and states", boards::PRIMITIVES),
    Rust("Boards and states", states::PRIMITIVES),
    Rust("Boards and states", goal::PRIMITIVES),
    Scheme(include_str!("../../lib/boards.scm")),
    Rust("Boards and states", reading::PRIMITIVES),
    Rust("Problems", problem::PRIMITIVES),
    Scheme(include_str!("../../lib/problems.scm")),
    Rust("Search", search::PRIMITIVES),
    Rust("Search", queues::PRIMITIVES),
    Rust("Search", stats::PRIMITIVES),
    Rust("Heuristics", heuristics::PRIMITIVES),
    Rust("Large boards", solve::PRIMITIVES),
    Rust("Judging heuristics and solutions", laboratory::PRIMITIVES),
    Rust("Judging heuristics and solutions", teaching::PRIMITIVES),
    Rust("Judging heuristics and solutions", solutions::PRIMITIVES),
    Rust("Showing results", showing::PRIMITIVES),
    Rust("Showing results", tables::PRIMITIVES),
    Scheme(include_str!("../../lib/methods.scm")),
    Rust("A search of your own", tracking::PRIMITIVES),
    Scheme(include_str!("../../lib/tracking.scm")),
    Rust("Control", limits::PRIMITIVES),
];
