//! One pattern's table, and how to read distances out of its single bits.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use memmap2::Mmap;

use super::grid::{Cells, Grid, Symmetry};
use super::index::{Index, Order, placements};
use crate::platform::prefetch;
use crate::puzzle::Shape;

/// What a table is a table of. The tiles' numbers play no part, so it serves every goal of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Pattern {
    pub shape: Shape,
    /// The cells where its tiles belong.
    pub homes: Cells,
    /// The first cell of the region where the blank belongs.
    pub blank: usize,
}

impl Pattern {
    /// The one pattern that stands for this one and all its mirror images, and the way to turn to it.
    pub fn canonical(shape: Shape, homes: Cells, blank: usize) -> (Pattern, Symmetry) {
        let region = Grid::new(shape).region(blank, homes);
        let turned = |turn: Symmetry| {
            let blank = turn.cells(region).trailing_zeros() as usize;
            (Pattern { shape: turn.shape, homes: turn.cells(homes), blank }, turn)
        };
        Symmetry::upright(shape)
            .map(turned)
            .min_by_key(|&(pattern, _)| pattern)
            .expect("some turn is upright")
    }

    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    pub fn placements(self) -> u64 {
        placements(self.shape.cells(), self.tiles())
    }
}

/// Where a pattern's tiles stand, and how far that is from home.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement {
    pub occupied: Cells,
    pub order: Order,
    pub distance: u16,
}

pub enum Storage {
    Built(Vec<u64>),
    Mapped(Mmap),
}

pub struct Table {
    pub pattern: Pattern,
    pub index: Arc<Index>,
    pub storage: Storage,
}

/// A table's entries: the second bit of each distance.
#[derive(Clone, Copy)]
pub struct Bits<'a>(&'a [u64]);

impl Bits<'_> {
    #[inline(always)]
    fn get(self, entry: usize) -> u16 {
        (self.0[entry / 64] >> (entry % 64)) as u16 & 1
    }

    #[inline(always)]
    pub fn prefetch(self, entry: usize) {
        prefetch(self.0, entry / 64);
    }

    /// The distance of an entry that is one slide from an entry at `known`. Of the two that it may be,
    /// one more and one less, just one has the entry's bit as its second.
    #[inline(always)]
    pub fn distance_beside(self, entry: usize, known: u16) -> u16 {
        let falls = (known.wrapping_add(1) >> 1 ^ self.get(entry)) & 1;
        known.wrapping_add(1).wrapping_sub(2 * falls)
    }
}

impl Table {
    pub fn bits(&self) -> Bits<'_> {
        Bits(match &self.storage {
            Storage::Built(words) => words,
            Storage::Mapped(file) => bytemuck::cast_slice(file),
        })
    }

    /// A placement's distance with nothing to go by: the length of a walk downhill, to the goal or to
    /// an entry in `memo`. On a board that cannot be solved the walk may stick, and stops there.
    pub fn distance(&self, mut occupied: Cells, mut order: Order, mut blank: usize, memo: &Memo) -> u16 {
        let (grid, bits) = (&self.index.grid, self.bits());
        let start = self.index.entry(occupied, blank, order);
        if let Some(distance) = memo.get(start) {
            return distance;
        }
        // The distance's first bit is its parity, and the table holds its second.
        let parity = (grid.parity(occupied) ^ grid.parity(self.pattern.homes)) as u16;
        let (mut low_bits, mut entry, mut steps) = (bits.get(start) << 1 | parity, start, 0);
        let distance = 'walk: loop {
            let mut downhill = None;
            for (from, to) in grid.slides(occupied, grid.region(blank, occupied)) {
                let (after, step) = self.index.step(occupied, order, from, to);
                let (next_order, next_entry) = self.index.arrive(step);
                let next = (after, next_order, next_entry);
                if let Some(known) = memo.get(next.2) {
                    break 'walk steps + bits.distance_beside(entry, known);
                }
                if downhill.is_none() && bits.distance_beside(next.2, low_bits + 4) < low_bits + 4 {
                    downhill = Some((next, from));
                    if memo.slots.is_empty() {
                        break;
                    }
                }
            }
            let Some(next) = downhill else { break steps };
            ((occupied, order, entry), blank) = next;
            (low_bits, steps) = ((low_bits + 3) % 4, steps + 1);
        };
        // Without two other tiles to swap, half of the entries cannot be reached and hold no distance.
        if self.pattern.tiles() + 2 < grid.shape.cells() {
            memo.set(start, distance);
        }
        distance
    }
}

/// Some distances found lately in one table. A search asks about neighbours of boards that it has
/// asked about before, so with these it seldom has to walk. The default holds nothing.
#[derive(Default)]
pub struct Memo {
    /// An entry's number above its distance.
    slots: Vec<AtomicU64>,
}

impl Memo {
    const SLOT_BITS: u32 = 14;

    pub fn with_room() -> Memo {
        Memo { slots: (0..1 << Memo::SLOT_BITS).map(|_| AtomicU64::new(u64::MAX)).collect() }
    }

    fn slot(entry: usize) -> usize {
        ((entry as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - Memo::SLOT_BITS)) as usize
    }

    fn get(&self, entry: usize) -> Option<u16> {
        let slot = self.slots.get(Memo::slot(entry))?.load(Ordering::Relaxed);
        (slot >> 16 == entry as u64).then_some(slot as u16)
    }

    fn set(&self, entry: usize, distance: u16) {
        if let Some(slot) = self.slots.get(Memo::slot(entry)) {
            slot.store((entry as u64) << 16 | u64::from(distance), Ordering::Relaxed);
        }
    }
}
