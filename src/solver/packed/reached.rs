//! How boards are packed, and how a search remembers those that it has met.

use std::hash::{BuildHasher, Hash};
use std::ops::{BitAnd, BitXor, Shl, Shr};

use hashbrown::HashTable;
use num_traits::AsPrimitive;
use rustc_hash::FxBuildHasher;

use crate::puzzle::Tile;
use crate::search::Allowance;
use crate::search::Outcome;

/// A board's mark: 1 more than the least depth at which it has been queued, or one of the two below.
pub type BestDepth = u32;

/// The mark of a board that is never to be queued again.
pub const CLOSED: BestDepth = 0;

pub const UNSEEN: BestDepth = BestDepth::MAX;

pub fn queued_at(depth: u32) -> BestDepth {
    depth + 1
}

/// The boards of one shape, each with a mark.
pub trait ReachedTable {
    /// A packed board.
    type Key: Copy + Eq;

    /// A move between two given cells, prepared.
    type Slide: Copy + Default;

    fn new() -> Self;

    fn pack(&self, cells: &[Tile]) -> Self::Key;

    fn unpack(&self, key: Self::Key, cells: &mut [Tile]);

    /// The move of the tile on cell `from` into the blank.
    fn prepare(from: usize, blank: usize) -> Self::Slide;

    /// The board after a move, and the tile that moved.
    fn slide(&self, key: Self::Key, slide: &Self::Slide) -> (Self::Key, Tile);

    fn mark(&self, key: Self::Key) -> BestDepth;

    /// Gives a board this mark if it is better than the board's own, and says whether it was.
    fn improve(&mut self, key: Self::Key, mark: BestDepth) -> bool;

    /// [`ReachedTable::improve`], for a search that meets boards in order of depth and never reads a mark.
    #[inline(always)]
    fn meet(&mut self, key: Self::Key, mark: BestDepth) -> bool {
        self.improve(key, mark)
    }

    /// Whether a board that was given this mark has had a better one since.
    #[inline(always)]
    fn is_bettered(&self, key: Self::Key, mark: BestDepth) -> bool {
        self.mark(key) < mark
    }

    /// How many boards have a mark.
    fn marked(&self) -> usize;

    fn bytes(&self) -> usize;

    fn make_room(&mut self, boards: usize, allowance: &mut Allowance) -> Result<(), Outcome>;
}

/// An integer that holds a whole board, the first cell lowest.
pub trait Word:
    Copy
    + Eq
    + Hash
    + From<Tile>
    + AsPrimitive<Tile>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
{
    const CELL_BITS: usize;

    #[inline]
    fn tile_at(self, shift: usize) -> Self {
        self >> shift & Self::from((1 << Self::CELL_BITS) - 1)
    }
}

/// Up to 16 cells.
impl Word for u64 {
    const CELL_BITS: usize = 4;
}

/// Up to 25 cells.
impl Word for u128 {
    const CELL_BITS: usize = 5;
}

/// Boards in one word, with their marks in a hash table.
pub struct Hashed<W> {
    marks: HashTable<Marked<W>>,
}

/// Packed, since padding would be a quarter of the table or more.
#[repr(C, packed(4))]
struct Marked<W> {
    word: W,
    mark: BestDepth,
}

impl<W: Word> Marked<W> {
    fn hash(&self) -> u64 {
        FxBuildHasher.hash_one(self.word)
    }
}

impl<W: Word> ReachedTable for Hashed<W> {
    type Key = W;
    /// The shifts of the two cells.
    type Slide = (u8, u8);

    fn new() -> Self {
        Hashed { marks: HashTable::new() }
    }

    fn pack(&self, cells: &[Tile]) -> W {
        cells.iter().rev().fold(W::from(0), |word, &tile| word << W::CELL_BITS ^ W::from(tile))
    }

    #[inline]
    fn unpack(&self, mut word: W, cells: &mut [Tile]) {
        for tile in cells {
            (*tile, word) = (word.tile_at(0).as_(), word >> W::CELL_BITS);
        }
    }

    fn prepare(from: usize, blank: usize) -> (u8, u8) {
        ((from * W::CELL_BITS) as u8, (blank * W::CELL_BITS) as u8)
    }

    #[inline]
    fn slide(&self, word: W, &(from, blank): &(u8, u8)) -> (W, Tile) {
        let tile = word.tile_at(from.into());
        (word ^ tile << from.into() ^ tile << blank.into(), tile.as_())
    }

    #[inline]
    fn mark(&self, word: W) -> BestDepth {
        self.marks
            .find(FxBuildHasher.hash_one(word), |old| { old.word } == word)
            .map_or(UNSEEN, |old| old.mark)
    }

    #[inline]
    fn improve(&mut self, word: W, mark: BestDepth) -> bool {
        let entry = self.marks.entry(FxBuildHasher.hash_one(word), |old| { old.word } == word, Marked::hash);
        let marked = entry.or_insert(Marked { word, mark: UNSEEN }).into_mut();
        let old = marked.mark;
        marked.mark = old.min(mark);
        mark < old
    }

    fn marked(&self) -> usize {
        self.marks.len()
    }

    fn bytes(&self) -> usize {
        self.marks.allocation_size()
    }

    fn make_room(&mut self, boards: usize, allowance: &mut Allowance) -> Result<(), Outcome> {
        allowance.grow_table(&mut self.marks, boards, Marked::hash)
    }
}
