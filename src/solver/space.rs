//! How boards are packed, and how a search remembers those that it has met.

use std::hash::{BuildHasher, Hash};
use std::ops::{BitAnd, BitXor, Shl, Shr};

use hashbrown::HashTable;
use num_traits::AsPrimitive;
use rustc_hash::FxBuildHasher;

use super::Outcome;
use super::memory::{Allowance, bytes_of};
use crate::puzzle::{Shape, Tile};

/// The best that a search has done for a board: the less, the better.
pub type Mark = u32;

/// The mark of a board that is never to be queued again.
pub const CLOSED: Mark = 0;

pub const UNSEEN: Mark = Mark::MAX;

pub fn queued_at(depth: u32) -> Mark {
    depth + 1
}

/// The boards of one shape, each with a mark.
pub trait Space {
    /// A packed board.
    type Key: Copy + Eq;

    /// A move between two given cells, prepared.
    type Slide: Copy + Default;

    fn new(shape: Shape) -> Self;

    fn pack(&mut self, cells: &[Tile]) -> Self::Key;

    fn unpack(&self, key: Self::Key, cells: &mut [Tile]);

    /// The move of the tile on cell `from` into the blank.
    fn prepare(from: usize, blank: usize) -> Self::Slide;

    /// The board after a move, and the tile that moved.
    fn slide(&mut self, key: Self::Key, slide: &Self::Slide) -> (Self::Key, Tile);

    fn mark(&self, key: Self::Key) -> Mark;

    /// Gives a board this mark if it is better than the board's own, and says whether it was.
    fn improve(&mut self, key: Self::Key, mark: Mark) -> bool;

    /// [`Space::improve`], for a search that meets boards in order of depth and never reads a mark.
    #[inline(always)]
    fn meet(&mut self, key: Self::Key, mark: Mark) -> bool {
        self.improve(key, mark)
    }

    /// Whether a board that was given this mark has had a better one since.
    #[inline(always)]
    fn is_bettered(&self, key: Self::Key, mark: Mark) -> bool {
        self.mark(key) < mark
    }

    /// How many boards have a mark.
    fn marked(&self) -> usize;

    fn bytes(&self) -> usize;

    fn make_room(&mut self, boards: usize, memory: &mut Allowance) -> Result<(), Outcome>;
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
    mark: Mark,
}

impl<W: Word> Marked<W> {
    fn hash(&self) -> u64 {
        FxBuildHasher.hash_one(self.word)
    }
}

impl<W: Word> Space for Hashed<W> {
    type Key = W;
    /// The shifts of the two cells.
    type Slide = (u8, u8);

    fn new(_: Shape) -> Self {
        Hashed { marks: HashTable::new() }
    }

    fn pack(&mut self, cells: &[Tile]) -> W {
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
    fn slide(&mut self, word: W, &(from, blank): &(u8, u8)) -> (W, Tile) {
        let tile = word.tile_at(from.into());
        (word ^ tile << from.into() ^ tile << blank.into(), tile.as_())
    }

    #[inline]
    fn mark(&self, word: W) -> Mark {
        self.marks
            .find(FxBuildHasher.hash_one(word), |old| { old.word } == word)
            .map_or(UNSEEN, |old| old.mark)
    }

    #[inline]
    fn improve(&mut self, word: W, mark: Mark) -> bool {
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

    fn make_room(&mut self, boards: usize, memory: &mut Allowance) -> Result<(), Outcome> {
        memory.grow_table(&mut self.marks, boards, Marked::hash)
    }
}

/// Boards of any size, each stored once and known by its number.
pub struct Numbered {
    width: usize,
    cells: Vec<Tile>,
    marks: Vec<Mark>,
    /// Each board's hash and number.
    index: HashTable<(u64, usize)>,
}

impl Numbered {
    /// The number of the board just appended to `cells`, which is taken off again if it is known.
    fn number_last(&mut self) -> usize {
        let next = self.marks.len();
        let (known, last) = self.cells.split_at(next * self.width);
        let hash = FxBuildHasher.hash_one(last);
        let is_same = |&(_, number): &(u64, usize)| known[number * self.width..][..self.width] == *last;
        let number = self.index.entry(hash, is_same, |entry| entry.0).or_insert((hash, next)).get().1;
        if number == next {
            self.marks.push(UNSEEN);
        } else {
            self.cells.truncate(next * self.width);
        }
        number
    }
}

impl Space for Numbered {
    type Key = usize;
    type Slide = (u16, u16);

    fn new(shape: Shape) -> Self {
        Numbered { width: shape.cells(), cells: Vec::new(), marks: Vec::new(), index: HashTable::new() }
    }

    fn pack(&mut self, cells: &[Tile]) -> usize {
        self.cells.extend_from_slice(cells);
        self.number_last()
    }

    fn unpack(&self, key: usize, cells: &mut [Tile]) {
        cells.copy_from_slice(&self.cells[key * self.width..][..self.width]);
    }

    fn prepare(from: usize, blank: usize) -> (u16, u16) {
        (from as u16, blank as u16)
    }

    fn slide(&mut self, key: usize, &(from, blank): &(u16, u16)) -> (usize, Tile) {
        let (old, new) = (key * self.width, self.cells.len());
        self.cells.extend_from_within(old..old + self.width);
        self.cells.swap(new + usize::from(from), new + usize::from(blank));
        (self.number_last(), self.cells[old + usize::from(from)])
    }

    fn mark(&self, key: usize) -> Mark {
        self.marks[key]
    }

    fn improve(&mut self, key: usize, mark: Mark) -> bool {
        let old = self.marks[key];
        self.marks[key] = old.min(mark);
        mark < old
    }

    fn marked(&self) -> usize {
        self.marks.iter().filter(|&&mark| mark != UNSEEN).count()
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.cells) + bytes_of(&self.marks) + self.index.allocation_size()
    }

    fn make_room(&mut self, boards: usize, memory: &mut Allowance) -> Result<(), Outcome> {
        memory.grow(&mut self.cells, boards * self.width)?;
        memory.grow(&mut self.marks, boards)?;
        memory.grow_table(&mut self.index, boards, |entry| entry.0)
    }
}
