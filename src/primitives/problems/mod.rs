//! Problems of the program's own: any values, with steps and costs between them. Graphs and grids are two kinds.

mod goal;
mod graphs;
pub mod grid_values;
mod grids;
pub mod interner;
mod likeness;
mod make_problem;
mod map;
pub mod scene;
mod searching;
pub mod user_problem;

use crate::scheme::Family::{self, Rust, Scheme};

pub const FAMILIES: &[Family] = &[
    Rust("Problems", make_problem::PRIMITIVES),
    Rust("Problems", graphs::PRIMITIVES),
    Rust("Problems", grids::PRIMITIVES),
    Scheme(include_str!("../../../lib/problems.scm")),
];
