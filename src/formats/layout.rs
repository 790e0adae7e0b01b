//! Which of a flat row's numbers are tiles. Where the row leaves that open, the rows around it are witnesses.
//!
//! `1 2 3 4 0 5 6 7 8 1` could be board 1, or a board and its length. Above `1 2 3 4 5 0 7 8 6 21`, it is the latter.

use super::error::Problem;
use super::flat::{
    Layout, is_permutation, is_square, layouts, likeliest_layout, tiles_with_hole, widest_shape,
};
use super::row::Row;
use crate::puzzle::{Shape, Tile};

/// How many later rows are asked.
const WITNESSES: usize = 20;

/// What the flat rows so far have shown.
#[derive(Default)]
pub struct FlatRows {
    last_layout: Option<Layout>,
    last_number: Option<Tile>,
}

impl FlatRows {
    /// The layout of `tiles`, and a note if it is in doubt. The user may have said how many numbers stand `before` a board.
    pub fn choose(
        &mut self,
        tiles: &[Tile],
        size: Option<Shape>,
        before: Option<usize>,
        later: &[Row],
    ) -> Result<(Layout, Option<Problem>), Problem> {
        let width = tiles.len();
        if let Some(before) = before.filter(|&before| before < width) {
            let cells = size.map_or((width - before).isqrt().pow(2), Shape::cells).min(width - before);
            return Ok((Layout { before, boards: 1, cells, after: width - before - cells }, None));
        }
        let last_number = self.last_number.replace(tiles[0]);
        let last = self.last_layout.filter(|last| last.width() == width);
        if let Some(last) = last.filter(|last| last.fits(tiles)) {
            return Ok((last, None));
        }
        let found = layouts(tiles, size);
        // `9 1 2 3 4 0 5 6 7 8` is a 2×5 board as well.
        let is_oblong_too =
            size.is_none() && !is_square(width) && is_permutation(tiles) && widest_shape(width).is_some();
        let witness = || {
            last.or_else(|| {
                later
                    .iter()
                    .take(WITNESSES)
                    .filter_map(|row| sure_layout(row, size))
                    .find(|layout| layout.width() == width)
            })
        };
        let has_usual = is_oblong_too || found.iter().any(|layout| layout.is_usual());
        let is_numbered = last_number == Some(tiles[0].wrapping_sub(1))
            || later.first().is_some_and(|next| next.cells[0].tile() == tiles[0].wrapping_add(1))
            || self.last_layout.is_some_and(|last| last.before == 1);
        let (layout, note) = match found[..] {
            [only] if only.is_usual() && !is_oblong_too => (only, None),
            _ if let Some(witness) = witness().filter(|witness| witness.fits(tiles) || !has_usual) => {
                (witness, None)
            }
            [] => return Ok((likeliest_layout(tiles, size), None)),
            [first, ..] if first.is_usual() && is_numbered => (first, None),
            [first, ref rivals @ ..] => {
                let square = size.or(widest_shape(first.cells)).ok_or(Problem::LoneRow(width))?;
                if !first.is_usual() {
                    (first, (size.is_none() && first.boards == 1).then_some(Problem::NumbersBeside(square)))
                } else if size.is_none() && (is_oblong_too || tiles[0] > 1 && first.after == 0) {
                    return Err(Problem::WhichNumber { square });
                } else {
                    (first, (!rivals.is_empty()).then_some(Problem::NumberOrLength))
                }
            }
        };
        self.last_layout = Some(layout);
        Ok((layout, note))
    }
}

/// The layout of a row that has only one.
fn sure_layout(row: &Row, size: Option<Shape>) -> Option<Layout> {
    let tiles = tiles_with_hole(row);
    let [only] = layouts(&tiles, size)[..] else { return None };
    (only.before == 0 || !is_permutation(&tiles)).then_some(only)
}
