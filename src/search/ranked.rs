//! The 3×3 boards of one parity, with their marks in a plain array.

use std::cell::Cell;
use std::sync::LazyLock;

use super::Outcome;
use super::memory::Memory;
use super::space::{Mark, Space, Word};
use crate::puzzle::{Shape, Tile};

/// 8! / 2: the orders of the tiles that one parity allows, wherever the blank is.
const ORDERS: usize = 20_160;

/// Marks are wiped a block at a time, and only where they were touched: most searches are small.
const BLOCK: usize = 16;
const BLOCKS: usize = 9 * ORDERS / BLOCK;

/// [`crate::puzzle::rank`] in two look-ups. A Lehmer digit can be found from the tiles before it or from
/// those after it, so the first four tiles and the last four each give their own part of the rank.
static RANK_PARTS: LazyLock<Box<[[u16; 2]; 1 << 16]>> = LazyLock::new(|| {
    let mut parts: Box<[_; 1 << 16]> = vec![[0; 2]; 1 << 16].try_into().expect("the length is the same");
    for choice in 0..1 << 12 {
        let [a, b, c, d] = [0, 3, 6, 9].map(|shift| (choice >> shift & 7) + 1);
        let below = |tile: Tile, others: &[Tile]| others.iter().filter(|&&other| other < tile).count() as u16;
        let digit = |tile, before| tile - 1 - below(tile, before);
        let (one, two, three) = ([a], [a, b], [a, b, c]);
        if !(one.contains(&b) || two.contains(&c) || three.contains(&d)) {
            let first =
                digit(a, &[]) * 2520 + digit(b, &one) * 360 + digit(c, &two) * 60 + digit(d, &three) * 12;
            parts[u64::pack(&[a, b, c, d]) as usize] = [first, below(a, &[b, c, d]) * 3 + below(b, &[c, d])];
        }
    }
    parts
});

struct Marks {
    blocks: Vec<[Mark; BLOCK]>,
    touched: Vec<bool>,
}

thread_local! {
    /// The last search's marks, wiped.
    static SPARE: Cell<Option<Marks>> = const { Cell::new(None) };
}

pub struct Ranked {
    parts: &'static [[u16; 2]; 1 << 16],
    marks: Marks,
}

impl Ranked {
    #[inline]
    fn rank(&self, word: u64) -> usize {
        // The lowest nibble that is zero is the blank: close that gap.
        let blank_bit = (word.wrapping_sub(0x1_1111_1111) & !word & 0x8_8888_8888).trailing_zeros() - 3;
        let before = (1 << blank_bit) - 1;
        let tiles = word & before | word >> 4 & !before;
        let order =
            self.parts[usize::from(tiles as u16)][0] + self.parts[usize::from((tiles >> 16) as u16)][1];
        blank_bit as usize / 4 * ORDERS + usize::from(order)
    }
}

impl Space for Ranked {
    type Key = u64;

    fn new(_: Shape) -> Ranked {
        let fresh = || Marks { blocks: vec![[0; BLOCK]; BLOCKS], touched: vec![false; BLOCKS] };
        Ranked { parts: &RANK_PARTS, marks: SPARE.take().unwrap_or_else(fresh) }
    }

    fn pack(&mut self, cells: &[Tile]) -> u64 {
        u64::pack(cells)
    }

    fn unpack(&self, key: u64, cells: &mut [Tile]) {
        key.unpack(cells);
    }

    #[inline]
    fn slide(&mut self, key: u64, from: usize, blank: usize) -> (u64, Tile) {
        key.slide(from, blank)
    }

    #[inline]
    fn mark(&mut self, key: u64) -> &mut Mark {
        let rank = self.rank(key);
        self.marks.touched[rank / BLOCK] = true;
        &mut self.marks.blocks[rank / BLOCK][rank % BLOCK]
    }

    fn bytes(&self) -> usize {
        BLOCKS * (size_of::<[Mark; BLOCK]>() + 1)
    }

    fn make_room(&mut self, _: usize, _: &mut Memory) -> Result<(), Outcome> {
        Ok(())
    }
}

impl Drop for Ranked {
    fn drop(&mut self) {
        let (mut blocks, mut touched) =
            (std::mem::take(&mut self.marks.blocks), std::mem::take(&mut self.marks.touched));
        for (block, touched) in blocks.iter_mut().zip(&mut touched) {
            if std::mem::take(touched) {
                *block = [0; BLOCK];
            }
        }
        SPARE.set(Some(Marks { blocks, touched }));
    }
}
