//! The 3×3 boards of one parity, with their marks in an array small enough to stay in the cache.

use std::cell::Cell;
use std::sync::LazyLock;

use super::key::{Key, TILE_BITS};
use super::node::Node;
use super::reached::{BestDepth, CLOSED, ReachedTable, UNSEEN, queued_at};
use crate::search::{Allowance, Outcome, bytes_of};

/// 8! / 2: the orders of the tiles that one parity allows, wherever the blank is.
const ORDERS: usize = 20_160;
const BOARDS: usize = 9 * ORDERS;

/// Stands in a byte for a mark that does not fit in one.
const DEEP: u8 = u8::MAX;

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
        key.blank() * ORDERS + order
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

    fn new() -> Ranked {
        let (mut marks, no_bits) = (SPARE_MARKS.take(), || Box::new([0; _]));
        marks.resize(BOARDS, 0);
        Ranked { parts: &RANK_PARTS, seen: no_bits(), improved: no_bits(), marks, deep_marks: Vec::new() }
    }

    #[inline(always)]
    fn is_closed(&self, key: u32) -> bool {
        let rank = self.rank(key);
        has(&self.seen, rank) && self.mark_at(rank) == CLOSED
    }

    #[inline(always)]
    fn improve(&mut self, _: &mut [Node<u32>], key: u32, mark: BestDepth) -> bool {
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
    fn meet(&mut self, _: &mut [Node<u32>], key: u32, _: BestDepth) -> bool {
        let rank = self.rank(key);
        set(&mut self.seen, rank)
    }

    #[inline(always)]
    fn is_bettered(&self, node: Node<u32>) -> bool {
        let rank = self.rank(node.key);
        has(&self.improved, rank) && self.mark_at(rank) < queued_at(node.depth())
    }

    fn marked(&self) -> usize {
        self.seen.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn bytes(&self) -> usize {
        2 * size_of::<Bits>() + bytes_of(&self.marks) + bytes_of(&self.deep_marks)
    }

    fn make_room(&mut self, _: &[Node<u32>], _: usize, _: &mut Allowance) -> Result<(), Outcome> {
        Ok(())
    }
}
