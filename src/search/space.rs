//! How boards are packed, and how a search remembers those that it has met.

use std::hash::{BuildHasher, Hash};
use std::ops::{BitAnd, BitXor, Shl, Shr};

use hashbrown::HashTable;
use num_traits::AsPrimitive;
use rustc_hash::FxBuildHasher;

use super::Outcome;
use super::memory::{Memory, bytes_of};
use crate::puzzle::{Shape, Tile};

/// What a search notes about a board. It starts as 0.
pub type Mark = u32;

/// The boards of one shape, each with a mark.
pub trait Space {
    /// A packed board.
    type Key: Copy + Eq;

    fn new(shape: Shape) -> Self;
    fn pack(&mut self, cells: &[Tile]) -> Self::Key;
    fn unpack(&self, key: Self::Key, cells: &mut [Tile]);
    /// Slides the tile on cell `from` into the blank.
    fn slide(&mut self, key: Self::Key, from: usize, blank: usize) -> (Self::Key, Tile);
    fn mark(&mut self, key: Self::Key) -> &mut Mark;
    fn bytes(&self) -> usize;
    fn make_room(&mut self, boards: usize, memory: &mut Memory) -> Result<(), Outcome>;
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

    fn pack(cells: &[Tile]) -> Self {
        cells.iter().rev().fold(Self::from(0), |word, &tile| word << Self::CELL_BITS ^ Self::from(tile))
    }

    fn tile(self, cell: usize) -> Self {
        self >> (cell * Self::CELL_BITS) & Self::from((1 << Self::CELL_BITS) - 1)
    }

    fn unpack(self, cells: &mut [Tile]) {
        for (cell, tile) in cells.iter_mut().enumerate() {
            *tile = self.tile(cell).as_();
        }
    }

    #[inline]
    fn slide(self, from: usize, blank: usize) -> (Self, Tile) {
        let tile = self.tile(from);
        (self ^ tile << (from * Self::CELL_BITS) ^ tile << (blank * Self::CELL_BITS), tile.as_())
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

    fn new(_: Shape) -> Self {
        Hashed { marks: HashTable::new() }
    }

    fn pack(&mut self, cells: &[Tile]) -> W {
        W::pack(cells)
    }

    fn unpack(&self, key: W, cells: &mut [Tile]) {
        key.unpack(cells);
    }

    #[inline]
    fn slide(&mut self, key: W, from: usize, blank: usize) -> (W, Tile) {
        key.slide(from, blank)
    }

    #[inline]
    fn mark(&mut self, word: W) -> &mut Mark {
        let new = Marked { word, mark: 0 };
        let entry = self.marks.entry(new.hash(), |old| { old.word } == word, Marked::hash);
        &mut entry.or_insert(new).into_mut().mark
    }

    fn bytes(&self) -> usize {
        self.marks.allocation_size()
    }

    fn make_room(&mut self, boards: usize, memory: &mut Memory) -> Result<(), Outcome> {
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
            self.marks.push(0);
        } else {
            self.cells.truncate(next * self.width);
        }
        number
    }
}

impl Space for Numbered {
    type Key = usize;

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

    fn slide(&mut self, key: usize, from: usize, blank: usize) -> (usize, Tile) {
        let (old, new) = (key * self.width, self.cells.len());
        self.cells.extend_from_within(old..old + self.width);
        self.cells.swap(new + from, new + blank);
        (self.number_last(), self.cells[old + from])
    }

    fn mark(&mut self, key: usize) -> &mut Mark {
        &mut self.marks[key]
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.cells) + bytes_of(&self.marks) + self.index.allocation_size()
    }

    fn make_room(&mut self, boards: usize, memory: &mut Memory) -> Result<(), Outcome> {
        memory.grow(&mut self.cells, boards * self.width)?;
        memory.grow(&mut self.marks, boards)?;
        memory.grow_table(&mut self.index, boards, |entry| entry.0)
    }
}
