//! The 3×3 boards of one parity, with their marks in an array small enough to stay in the cache.

use std::cell::Cell;
use std::sync::LazyLock;

use super::reached::{BestDepth, ReachedTable, UNSEEN};
use crate::puzzle::{BLANK, Tile};
use crate::search::Outcome;
use crate::search::{Allowance, bytes_of};

/// 8! / 2: the orders of the tiles that one parity allows, wherever the blank is.
const ORDERS: usize = 20_160;
const BOARDS: usize = 9 * ORDERS;

/// Stands in a byte for a mark that does not fit in one.
const DEEP: u8 = u8::MAX;

/// A key holds the eight tiles in reading order, less 1, in three bits each; and above them the blank's cell.
const TILE_BITS: usize = 3;
const BLANK_SHIFT: usize = 8 * TILE_BITS;
const HALF_BITS: usize = 4 * TILE_BITS;

/// [`crate::puzzle::rank`] in two look-ups. A Lehmer digit can be found from the tiles before it or from
/// those after it, so each half of the tiles gives its own part of the rank.
struct RankParts {
    first_half: [u16; 1 << HALF_BITS],
    last_half: [u8; 1 << HALF_BITS],
}

static RANK_PARTS: LazyLock<RankParts> = LazyLock::new(|| {
    let tiles = |half: usize| [0, 1, 2, 3].map(|index| half >> (index * TILE_BITS) & 7);
    let below = |tile: usize, others: &[usize]| others.iter().filter(|&&other| other < tile).count();
    RankParts {
        first_half: std::array::from_fn(|half| {
            let tiles = tiles(half);
            let digit = |index: usize| tiles[index].saturating_sub(below(tiles[index], &tiles[..index]));
            ((((digit(0) * 7 + digit(1)) * 6 + digit(2)) * 5 + digit(3)) * 12) as u16
        }),
        last_half: std::array::from_fn(|half| {
            let [a, b, c, d] = tiles(half);
            (below(a, &[b, c, d]) * 3 + below(b, &[c, d])) as u8
        }),
    }
});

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

/// A bit for each board.
type Bits = [u64; BOARDS.div_ceil(64)];

/// Most boards are met once, and for those only a bit is ever read.
pub struct Ranked {
    parts: &'static RankParts,
    seen: Box<Bits>,
    /// The boards whose first mark has been bettered.
    improved: Box<Bits>,
    /// Valid only for the boards seen, so it is never wiped.
    marks: Vec<u8>,
    /// The marks for which `marks` holds [`DEEP`]. Empty until there is one.
    deep_marks: Vec<BestDepth>,
}

thread_local! {
    /// The last search's `marks`: clearing new ones would take a tenth of a typical A* search.
    static SPARE_MARKS: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

#[inline(always)]
fn has(bits: &Bits, rank: usize) -> bool {
    bits[rank / 64] >> (rank % 64) & 1 == 1
}

/// Whether the bit was clear.
#[inline(always)]
fn set(bits: &mut Bits, rank: usize) -> bool {
    let was_clear = !has(bits, rank);
    bits[rank / 64] |= 1 << (rank % 64);
    was_clear
}

impl Drop for Ranked {
    fn drop(&mut self) {
        SPARE_MARKS.set(std::mem::take(&mut self.marks));
    }
}

impl Ranked {
    #[inline(always)]
    fn rank(&self, key: u32) -> usize {
        let half = |shift: usize| key as usize >> shift & ((1 << HALF_BITS) - 1);
        let order =
            usize::from(self.parts.first_half[half(0)]) + usize::from(self.parts.last_half[half(HALF_BITS)]);
        (key as usize >> BLANK_SHIFT) * ORDERS + order
    }

    /// For a board that has been seen.
    #[inline(always)]
    fn mark_at(&self, rank: usize) -> BestDepth {
        match self.marks[rank] {
            DEEP => self.deep_marks[rank],
            mark => mark.into(),
        }
    }

    #[inline(always)]
    fn set_mark(&mut self, rank: usize, mark: BestDepth) {
        self.marks[rank] = mark.min(DEEP.into()) as u8;
        if mark >= DEEP.into() {
            self.set_deep_mark(rank, mark);
        }
    }

    #[cold]
    fn set_deep_mark(&mut self, rank: usize, mark: BestDepth) {
        self.deep_marks.resize(BOARDS, UNSEEN);
        self.deep_marks[rank] = mark;
    }
}

impl ReachedTable for Ranked {
    type Key = u32;
    type Slide = Reorder;

    fn new() -> Ranked {
        let (mut marks, no_bits) = (SPARE_MARKS.take(), || Box::new([0; _]));
        marks.resize(BOARDS, 0);
        Ranked { parts: &RANK_PARTS, seen: no_bits(), improved: no_bits(), marks, deep_marks: Vec::new() }
    }

    fn pack(&self, cells: &[Tile]) -> u32 {
        let blank = cells.iter().take_while(|&&tile| tile != BLANK).count() as u32;
        let tiles = cells.iter().rev().filter(|&&tile| tile != BLANK);
        tiles.fold(blank, |key, &tile| key << TILE_BITS | u32::from(tile - 1))
    }

    #[inline]
    fn unpack(&self, key: u32, cells: &mut [Tile]) {
        let blank = key as usize >> BLANK_SHIFT;
        let before_blank = (1 << (blank * TILE_BITS)) - 1;
        let spread = key & before_blank | (key & !before_blank) << TILE_BITS;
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
    fn slide(&self, key: u32, slide: &Reorder) -> (u32, Tile) {
        let moved = (key & slide.moved).rotate_left(slide.moved_by.into());
        let passed = (key & slide.passed).rotate_left(slide.passed_by.into());
        (key & slide.staying | slide.blank | moved | passed, (key >> slide.moved_at & 7) as Tile + 1)
    }

    #[inline(always)]
    fn mark(&self, key: u32) -> BestDepth {
        let rank = self.rank(key);
        if has(&self.seen, rank) { self.mark_at(rank) } else { UNSEEN }
    }

    #[inline(always)]
    fn improve(&mut self, key: u32, mark: BestDepth) -> bool {
        let rank = self.rank(key);
        if !set(&mut self.seen, rank) {
            if self.mark_at(rank) <= mark {
                return false;
            }
            set(&mut self.improved, rank);
        }
        self.set_mark(rank, mark);
        true
    }

    #[inline(always)]
    fn meet(&mut self, key: u32, _: BestDepth) -> bool {
        let rank = self.rank(key);
        set(&mut self.seen, rank)
    }

    #[inline(always)]
    fn is_bettered(&self, key: u32, mark: BestDepth) -> bool {
        let rank = self.rank(key);
        has(&self.improved, rank) && self.mark_at(rank) < mark
    }

    fn marked(&self) -> usize {
        self.seen.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn bytes(&self) -> usize {
        2 * size_of::<Bits>() + bytes_of(&self.marks) + bytes_of(&self.deep_marks)
    }

    fn make_room(&mut self, _: usize, _: &mut Allowance) -> Result<(), Outcome> {
        Ok(())
    }
}
