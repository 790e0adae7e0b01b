//! Where the blank can go from each cell, worked out once for a search.

use super::key::Key;
use crate::puzzle::{Direction, Shape};

/// Some of the four ways, a bit for each, in the order in which they are tried.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Directions(pub u8);

impl Directions {
    pub const NONE: Directions = Directions(0);

    /// Just `way`, as one of `order`.
    pub fn only(way: Direction, order: [Direction; 4]) -> Directions {
        Directions(order.iter().position(|&other| other == way).map_or(0, |slot| 1 << slot))
    }

    #[inline(always)]
    pub fn without(self, others: Directions) -> Directions {
        Directions(self.0 & !others.0)
    }

    /// Those up to and including the way in `slot`.
    pub fn through(self, slot: usize) -> Directions {
        Directions(self.0 & ((2 << slot) - 1))
    }

    /// The first `count` of them.
    pub fn first(self, count: usize) -> Directions {
        self.slots().take(count).last().map_or(Directions::NONE, |slot| self.through(slot))
    }

    #[inline(always)]
    pub fn count(self) -> u64 {
        // A nibble for each set of ways: not every processor can count bits.
        0x4332_3221_3221_2110 >> (4 * self.0) & 15
    }

    /// Each one's place in the order.
    #[inline(always)]
    pub fn slots(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let slot = std::num::NonZero::new(self.0)?.trailing_zeros() as usize % 4;
            self.0 &= self.0 - 1;
            Some(slot)
        })
    }
}

#[derive(Clone, Copy, Default)]
pub struct Exit<Slide> {
    pub slide: Slide,
    /// The blank's new cell.
    pub blank: u16,
    /// The way from there back here.
    pub back: Directions,
}

/// The exits from one cell.
#[derive(Clone, Copy, Default)]
pub struct Exits<Slide> {
    /// Those that stay on the board.
    pub open: Directions,
    pub by_slot: [Exit<Slide>; 4],
}

pub fn move_table<K: Key>(shape: Shape, order: [Direction; 4]) -> Vec<Exits<K::Slide>> {
    let backs = order.map(|way| Directions::only(way.opposite(), order));
    let from = |cell| {
        let mut exits = Exits::default();
        for (slot, way) in order.into_iter().enumerate() {
            if let Some(next) = shape.neighbour(cell, way) {
                exits.open.0 |= 1 << slot;
                exits.by_slot[slot] =
                    Exit { slide: K::prepare(next, cell), blank: next as u16, back: backs[slot] };
            }
        }
        exits
    };
    (0..shape.cells()).map(from).collect()
}
