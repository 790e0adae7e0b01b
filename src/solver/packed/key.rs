//! A whole board in one integer.

use std::hash::Hash;

use crate::puzzle::{BLANK, Tile};

pub trait Key: Copy + Eq + Hash {
    /// A move between two given cells, prepared.
    type Slide: Copy + Default;

    fn pack(cells: &[Tile]) -> Self;

    fn unpack(self, cells: &mut [Tile]);

    /// The blank's cell.
    fn blank(self) -> usize;

    /// The move of the tile on cell `from` into the blank.
    fn prepare(from: usize, blank: usize) -> Self::Slide;

    /// The board after a move, and the tile that moved.
    fn slide(self, slide: &Self::Slide) -> (Self, Tile);
}

/// A field of `$bits` bits for each cell, the first cell lowest.
macro_rules! cell_by_cell {
    ($word:ty, $bits:literal) => {
        impl Key for $word {
            /// The shifts of the two cells.
            type Slide = (u8, u8);

            fn pack(cells: &[Tile]) -> Self {
                cells.iter().rev().fold(0, |word, &tile| word << $bits | Self::from(tile))
            }

            #[inline]
            fn unpack(mut self, cells: &mut [Tile]) {
                for tile in cells {
                    (*tile, self) = (self as Tile % (1 << $bits), self >> $bits);
                }
            }

            /// Taking 1 from every field first sets a top bit that was clear in the field that holds 0.
            #[inline(always)]
            fn blank(self) -> usize {
                const ONES: $word = (<$word>::MAX >> (<$word>::BITS % $bits)) / ((1 << $bits) - 1);
                (self.wrapping_sub(ONES) & !self & ONES << ($bits - 1)).trailing_zeros() as usize / $bits
            }

            fn prepare(from: usize, blank: usize) -> (u8, u8) {
                (from as u8 * $bits, blank as u8 * $bits)
            }

            #[inline(always)]
            fn slide(self, &(from, blank): &(u8, u8)) -> (Self, Tile) {
                let tile = (self >> from) % (1 << $bits);
                (self ^ tile << from ^ tile << blank, tile as Tile)
            }
        }
    };
}

cell_by_cell!(u64, 4);
cell_by_cell!(u128, 5);

/// A 3×3 board is its eight tiles in reading order, less 1, in three bits each; and above them the blank's cell.
pub const TILE_BITS: usize = 3;
const BLANK_SHIFT: usize = 8 * TILE_BITS;

/// A sideways move leaves the tiles' order alone. An upright one carries a tile past two others.
#[derive(Clone, Copy, Default)]
pub struct Reorder {
    staying: u32,
    moved: u32,
    passed: u32,
    blank: u32,
    /// How far left the bits of the moved tile, and of those that it passes, rotate.
    moved_by: u8,
    passed_by: u8,
    moved_at: u8,
}

impl Key for u32 {
    type Slide = Reorder;

    fn pack(cells: &[Tile]) -> u32 {
        let blank = cells.iter().take_while(|&&tile| tile != BLANK).count() as u32;
        let tiles = cells.iter().rev().filter(|&&tile| tile != BLANK);
        tiles.fold(blank, |key, &tile| key << TILE_BITS | u32::from(tile - 1))
    }

    #[inline]
    fn unpack(self, cells: &mut [Tile]) {
        let blank = self.blank();
        let before_blank = (1 << (blank * TILE_BITS)) - 1;
        let spread = self & before_blank | (self & !before_blank) << TILE_BITS;
        for (cell, tile) in cells[..9].iter_mut().enumerate() {
            *tile = (spread >> (cell * TILE_BITS) & 7) as Tile + 1;
        }
        cells[blank] = BLANK;
    }

    fn prepare(from: usize, blank: usize) -> Reorder {
        let (old, new) = if from < blank { (from, blank - 1) } else { (from - 1, blank) };
        let below = |index: usize| (1u32 << (index * TILE_BITS)) - 1;
        let (moved, changed) = (below(old + 1) - below(old), below(old.max(new) + 1) - below(old.min(new)));
        let by = |places: isize| (places * TILE_BITS as isize).rem_euclid(32) as u8;
        let distance = new as isize - old as isize;
        Reorder {
            staying: below(8) - changed,
            moved,
            passed: changed - moved,
            blank: (from as u32) << BLANK_SHIFT,
            moved_by: by(distance),
            passed_by: by(-distance.signum()),
            moved_at: (old * TILE_BITS) as u8,
        }
    }

    #[inline(always)]
    fn slide(self, slide: &Reorder) -> (u32, Tile) {
        let moved = (self & slide.moved).rotate_left(slide.moved_by.into());
        let passed = (self & slide.passed).rotate_left(slide.passed_by.into());
        (self & slide.staying | slide.blank | moved | passed, (self >> slide.moved_at & 7) as Tile + 1)
    }

    #[inline(always)]
    fn blank(self) -> usize {
        self as usize >> BLANK_SHIFT
    }
}
