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
mod grid;
mod index;
mod partition;
mod reading;
mod store;
mod table;

pub use cache::CachedTable;
pub use custom::Patterns;
pub use database::Database;
pub use partition::{Partition, TableSize};
pub use reading::{Change, Lookups, Probe, Reading};
pub use store::{Cost, Tables};

use crate::puzzle::{Shape, Tile};

/// Why a pattern database could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum TableError {
    #[error("pattern databases are for boards of up to {} cells, and {shape} has {}", grid::MAX_CELLS, shape.cells())]
    BoardTooLarge { shape: Shape },
    #[error("this pattern database is for {expected} boards, not for {found}")]
    WrongShape { expected: Shape, found: Shape },
    #[error("a pattern database needs at least one group of tiles, and each group at least one tile")]
    EmptyGroup,
    #[error("a group may hold up to {} tiles, and this one holds {tiles}", index::MAX_TILES)]
    GroupTooLarge { tiles: usize },
    #[error("tile {tile} does not belong in a group: the tiles of a {shape} board are 1 to {}", shape.cells() - 1)]
    ForeignTile { tile: Tile, shape: Shape },
    #[error("tile {tile} is named twice, so its moves would count twice and the sum could overestimate")]
    RepeatedTile { tile: Tile },
    #[error(
        "building the table for {tiles} tiles of a {shape} board needs {needed_mib} MiB, more than this process can spare; smaller groups need less"
    )]
    NoMemory { shape: Shape, tiles: usize, needed_mib: u64 },
    #[error("the system allows no thread for building a pattern database")]
    NoThread,
    #[error("interrupted while building a pattern database")]
    Interrupted,
}
