//! Boards, `search`, the heuristics and the laboratory.

mod model;
mod native;
