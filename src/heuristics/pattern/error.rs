//! What can go wrong with a table.

use super::{grid, index};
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
