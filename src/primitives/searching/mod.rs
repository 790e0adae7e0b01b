//! Running a built-in search.
//!
//! A call goes from `search` to `request`, which reads it, and to `searchable`, which hands it to an engine.

pub mod advice;
pub mod answer;
pub mod labels;
pub mod large_boards;
pub mod queue_heuristic;
pub mod queues;
pub mod request;
#[cfg(feature = "cli")]
pub mod scripted;
pub mod search;
pub mod searchable;
pub mod trace;
pub mod trace_writer;
pub mod user_queue;

use crate::scheme::Family::{self, Rust};

pub const FAMILIES: &[Family] = &[
    Rust("Search", search::PRIMITIVES),
    Rust("Search", queues::PRIMITIVES),
    Rust("Large boards", large_boards::PRIMITIVES),
];
