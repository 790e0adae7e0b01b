//! Numbering the boards that can reach one another, without gaps.

use super::{BLANK, Shape, Tile};

/// For each number of cells, the orders of the tiles that one parity allows: (cells − 1)! / 2.
const ORDERS: [usize; 11] = [1, 1, 1, 1, 3, 12, 60, 360, 2520, 20_160, 181_440];

/// How many boards of this shape can reach any one goal. For at most 10 cells.
pub fn reachable_boards(shape: Shape) -> usize {
    shape.cells() * ORDERS[shape.cells()]
}

/// A number below [`reachable_boards`] that no other board of the same parity has. For at most 10 cells.
///
/// It is the blank's cell followed by the Lehmer code of the tiles, less the last digit: that
/// one only tells apart two boards of opposite parity.
#[inline]
pub fn rank(cells: &[Tile]) -> usize {
    // Nibble t counts the tiles below t that are still to come.
    let mut smaller: u64 = 0xEDCB_A987_6543_2100;
    let (mut code, mut blank) = (0, 0);
    let mut choices = cells.len() - 1;
    for (cell, &tile) in cells.iter().enumerate() {
        if tile == BLANK {
            blank = cell;
        } else if choices > 2 {
            code = code * choices + (smaller >> (4 * tile) & 15) as usize;
            smaller = smaller.wrapping_sub(0x1111_1111_1111_1110 << (4 * tile));

            choices -= 1;
        }
    }
    blank * ORDERS[cells.len()] + code
}

/// The rank of `cells`, now `rank`, once the blank has gone to its neighbour `target`. Leaves them as they were.
#[inline]
pub fn rank_after(cells: &mut [Tile], rank: usize, blank: usize, target: usize) -> usize {
    // A sideways move leaves the order of the tiles alone.
    if blank.abs_diff(target) == 1 {
        let orders = ORDERS[cells.len()];
        return rank + target * orders - blank * orders;
    }
    cells.swap(blank, target);
    let rank = self::rank(cells);
    cells.swap(blank, target);
    rank
}
