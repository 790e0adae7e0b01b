//! Numbering the boards that can reach one another, without gaps.

use super::{BLANK, Shape, Tile};

/// How many boards of this shape can reach any one goal. For at most 16 cells.
pub fn reachable_boards(shape: Shape) -> usize {
    (3..=shape.cells()).product()
}

/// A number below [`reachable_boards`] that no other board of the same parity has. For at most 16 cells.
///
/// It is the blank's cell followed by the Lehmer code of the tiles, less the last digit: that
/// one only tells apart two boards of opposite parity.
#[inline]
pub fn rank(cells: &[Tile]) -> usize {
    // Nibble t counts the tiles below t that are still to come.
    let mut smaller: u64 = 0xEDCB_A987_6543_2100;
    let (mut code, mut orders, mut blank) = (0, 1, 0);
    let mut choices = cells.len() - 1;
    for (cell, &tile) in cells.iter().enumerate() {
        if tile == BLANK {
            blank = cell;
        } else if choices > 2 {
            code = code * choices + (smaller >> (4 * tile) & 15) as usize;
            smaller = smaller.wrapping_sub(0x1111_1111_1111_1110 << (4 * tile));
            orders *= choices;
            choices -= 1;
        }
    }
    blank * orders + code
}
