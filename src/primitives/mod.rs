//! The only place that knows both Scheme and the puzzle: one file a family of procedures.

mod boards;
mod convert;
mod goal;
mod heuristics;
mod judge;
mod keywords;
mod laboratory;
mod plugin;
mod queues;
mod reading;
mod search;
mod showing;
mod solve;
mod states;
mod stats;
mod tables;
mod teaching;

use convert::{Blank, board, board_value, boards, moves, moves_value, spelled_board};
use heuristics::native_heuristic;
use judge::Judge;
use keywords::{Keywords, SEARCH_KEYWORDS};
use search::{answer, run_search};
pub use solve::search_board;
use stats::{log, unlogged};

use crate::scheme::Family::{self, Rust, Scheme};

pub const FAMILIES: &[Family] = &[
    Rust("Boards and states", boards::PRIMITIVES),
    Rust("Boards and states", states::PRIMITIVES),
    Rust("Boards and states", goal::PRIMITIVES),
    Scheme(include_str!("../../lib/boards.scm")),
    Rust("Boards and states", reading::PRIMITIVES),
    Rust("Search", search::PRIMITIVES),
    Rust("Search", queues::PRIMITIVES),
    Rust("Search", stats::PRIMITIVES),
    Rust("Heuristics", heuristics::PRIMITIVES),
    Rust("Large boards", solve::PRIMITIVES),
    Rust("Judging heuristics and solutions", laboratory::PRIMITIVES),
    Rust("Judging heuristics and solutions", teaching::PRIMITIVES),
    Rust("Showing results", showing::PRIMITIVES),
    Rust("Showing results", tables::PRIMITIVES),
    Scheme(include_str!("../../lib/methods.scm")),
];
