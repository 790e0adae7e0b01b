//! Tiles, and how they slide.

use std::fmt;

/// A tile's number; 0 is the blank.
pub type Tile = u16;

/// The blank, among a board's cells.
pub const BLANK: Tile = 0;

/// A way to slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// Towards the first row.
    Up,
    /// Towards the first column.
    Left,
    /// Towards the last row.
    Down,
    /// Towards the last column.
    Right,
}

impl Direction {
    /// All four, in the order in which the blank tries them by default.
    pub const ALL: [Direction; 4] = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];

    /// The way back. A tile and the blank always go opposite ways.
    pub fn opposite(self) -> Direction {
        Direction::ALL[(self as usize + 2) % 4]
    }

    /// `"up"`, `"left"`, `"down"` or `"right"`.
    pub fn name(self) -> &'static str {
        ["up", "left", "down", "right"][self as usize]
    }

    pub(crate) fn from_name(name: &str) -> Option<Direction> {
        Direction::ALL.into_iter().find(|direction| direction.name() == name)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A tile, and the way that the *tile* slides. Displays as `(move 4 up)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The tile's number.
    pub tile: Tile,
    /// The way that it slides.
    pub direction: Direction,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "(move {} {})", self.tile, self.direction)
    }
}
