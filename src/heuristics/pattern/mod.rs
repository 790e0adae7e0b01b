//! Additive pattern databases.
//!
//! A pattern is a group of tiles. Its table knows, for every way to place those tiles and every
//! region of the other cells that the blank may be in, the fewest moves *of those tiles* that take
//! them home. No move counts for two groups, so the values of a partition add up.
//!
//! # One bit an entry
//!
//! Each move of a pattern's tile changes its distance by exactly 1, up or down. A search always knows the
//! distance of the board that it came from, so the table need only tell a rise from a fall. For that it
//! keeps the *second* bit of each distance, since d − 1 and d + 1 always differ in it:
//!
//! ```text
//! distance      0  1  2  3  4  5  6  7
//! second bit    0  0  1  1  0  0  1  1      from 5: a neighbour with 0 is at 4, one with 1 is at 6
//! ```
//!
//! The start has no board before it. Its distance's first bit is its parity, which the tiles' cells give,
//! so it is known modulo 4. That is enough to see which neighbours are downhill, and the number of steps
//! down to the goal is the distance (`table`).
//!
//! `index` numbers the entries, `build` fills them by breadth-first search, and `reading` keeps a board's
//! sum up to date as its tiles slide.
//!
//! R. E. Korf and A. Felner, *Disjoint pattern database heuristics*, 2002; T. M. Breyer and Korf, *1.6-bit
//! pattern databases*, 2010; R. Clausecker and A. Reinefeld, *Zero-aware pattern databases with 1-bit
//! compression for sliding tile puzzles*, 2019.

mod build;
mod cache;
mod custom;
mod database;
mod error;
mod grid;
mod index;
mod partition;
mod reading;
mod store;
mod table;

pub use cache::CachedTable;
pub use custom::Patterns;
pub use database::Database;
pub use error::TableError;
pub use partition::{Partition, TableSize};
pub use reading::{Change, Lookups, Probe, Reading, SIDES};
pub use store::{Cost, Tables};
