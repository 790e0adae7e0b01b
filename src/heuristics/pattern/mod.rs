//! Additive pattern databases.
//!
//! A pattern is a group of tiles. Its table knows, for every way to place those tiles and every
//! region of the other cells that the blank may be in, the fewest moves *of those tiles* that take
//! them home. No move counts for two groups, so the values of a partition add up.
//!
//! Each move of a pattern's tile changes its value by exactly 1. So a table keeps one bit an entry,
//! which tells a rise from a fall (Breyer and Korf's 1.6-bit tables, Clausecker and Reinefeld's
//! zero-aware ones).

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
pub use reading::{Change, Lookups, Probe, Reading};
pub use store::{Cost, Tables};
