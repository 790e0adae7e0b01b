//! Boards, `search`, the heuristics and the laboratory.

mod boards;
mod examples;
mod heuristics;
mod laboratory;
mod limits;
mod model;
mod native;
mod queues;
mod scheme;
mod searches;
mod teaching;
