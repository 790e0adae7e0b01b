//! A whole board in one row, perhaps with numbers before and after it, or with its goal.

use super::error::Problem;
use super::row::Row;
use super::token::{Tiles, Token};
use crate::puzzle::{BLANK, Board, PuzzleError, Shape, Tile};

/// How the numbers of a row are made up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    /// Such as the board's number or size.
    pub before: usize,
    /// 1, or 2 for a start and its goal.
    pub boards: usize,
    pub cells: usize,
    /// Such as its length and a count of nodes.
    pub after: usize,
}

impl Layout {
    pub fn width(self) -> usize {
        self.before + self.boards * self.cells + self.after
    }

    /// A board alone or after its number, or a larger one as research tables have it. It needs no witness.
    pub fn is_usual(self) -> bool {
        self.boards == 1 && (self.before < 2 && self.after == 0 || self.before == 1 && self.cells >= 16)
    }

    pub fn board(self, tiles: &[Tile], index: usize) -> &[Tile] {
        &tiles[self.before + index * self.cells..][..self.cells]
    }

    pub fn fits(self, tiles: &[Tile]) -> bool {
        self.width() == tiles.len() && (0..self.boards).all(|index| is_permutation(self.board(tiles, index)))
    }
}

/// The layouts in which `tiles` hold good boards, the usual ones first. A row that holds each tile once
/// is a board as a whole, of whatever shape, or else a board after its number.
pub fn layouts(tiles: &[Tile], size: Option<Shape>) -> Vec<Layout> {
    let (mut found, is_whole) = (Vec::new(), is_permutation(tiles));
    for (before, boards, after) in (0..24).map(|n| ([1, 0, 2][n / 4 % 3], 1 + n / 12, n % 4)) {
        let layout =
            Layout { before, boards, cells: tiles.len().saturating_sub(before + after) / boards, after };
        let is_plain = before < 2 && boards == 1 && after == 0;
        if (is_plain || layout.cells >= 9 && !is_whole)
            && shape_for(layout.cells, size).is_some()
            && layout.fits(tiles)
        {
            found.push(layout);
        }
    }
    found.sort_by_key(|layout| !layout.is_usual());
    found
}

/// For a row in which no layout finds a good board: the one in which to look for the fault.
pub fn likeliest_layout(tiles: &[Tile], size: Option<Shape>) -> Layout {
    let (has_shape, rest) = (|cells| shape_for(cells, size).is_some(), &tiles[1..]);
    let is_numbered = !has_shape(tiles.len())
        && !is_permutation(tiles)
        && (has_shape(rest.len()) || rest.len() > 5 && is_permutation(rest));
    Layout { before: is_numbered.into(), boards: 1, cells: tiles.len() - usize::from(is_numbered), after: 0 }
}

pub fn is_permutation(tiles: &[Tile]) -> bool {
    if tiles.len() < 64 {
        return tiles.iter().fold(0u64, |seen, &tile| seen | 1 << tile.min(63)) == (1 << tiles.len()) - 1;
    }
    let mut seen = vec![false; tiles.len()];
    tiles
        .iter()
        .all(|&tile| seen.get_mut(usize::from(tile)).is_some_and(|seen| !std::mem::replace(seen, true)))
}

pub fn is_square(cells: usize) -> bool {
    cells.isqrt().pow(2) == cells
}

/// Whether the row is a good board, if perhaps one whose shape is in doubt.
pub fn is_board(row: &Row) -> bool {
    if row.width() < 4 && row.digits() < 6 {
        return false;
    }
    let tiles = digit_board(row).map_or_else(|| tiles_with_hole(row), |(tiles, _)| tiles);
    let is_whole = |tiles: &[Tile]| is_permutation(tiles) && widest_shape(tiles.len()).is_some();
    is_whole(&tiles)
        || tiles.len() > 4 && (is_whole(&tiles[1..]) || tiles.len() > 9 && !layouts(&tiles, None).is_empty())
}

/// Whether the row looks like a board, good or bad: its tiles are about as many as they are high.
pub fn resembles_board(row: &Row) -> bool {
    let too_high = row.tiles().filter(|&tile| usize::from(tile) > row.width() + 1).count();
    row.width() > 3 && too_high <= row.width() / 8 + usize::from(row.width() > 8)
        || digit_board(row).is_some()
}

/// Whether a row among words or brackets is too much like a board to pass over.
pub fn is_meant_as_board(row: &Row) -> bool {
    let distinct = || {
        row.cells.iter().flat_map(Token::digit_tiles).fold(0u16, |seen, digit| seen | 1 << digit).count_ones()
    };
    row.width() > 6 || is_board(row) || matches!(row.width(), 1 | 3) && row.digits() == 9 && distinct() > 6
}

/// Whether the cell is a board in digits, good or with a slip, and not just a large number.
pub fn is_in_digits(cell: &Token) -> bool {
    let seen = || cell.digit_tiles().iter().fold(0u16, |seen, digit| seen | 1 << digit);
    (6..=10).contains(&cell.digits)
        && (seen() + 1 == 1 << cell.digits || seen() < 1 << 9 && seen().count_ones() > 6)
}

fn shape_for(cells: usize, size: Option<Shape>) -> Option<Shape> {
    size.or_else(|| Shape::new(cells.isqrt(), cells.isqrt()).ok()).filter(|shape| shape.cells() == cells)
}

/// The squarest way to lay out `cells`, with the longer side across.
pub fn widest_shape(cells: usize) -> Option<Shape> {
    let rows = (2..=cells.isqrt()).rev().find(|&rows| cells.is_multiple_of(rows))?;
    Shape::new(rows, cells / rows).ok()
}

/// The board of these tiles: of `size`, or else square.
pub fn shaped(tiles: &[Tile], size: Option<Shape>) -> Result<Board, Problem> {
    let cells = tiles.len();
    if cells > Shape::MAX_CELLS {
        let rows = (1..=cells.isqrt()).rev().find(|&rows| cells.is_multiple_of(rows)).unwrap_or(1);
        return Err(PuzzleError::TooLarge { rows, cols: cells / rows }.into());
    }
    if cells > 3 && !tiles.contains(&BLANK) && shape_for(cells + 1, size).is_some() {
        return Err(Problem::NoBlank(cells));
    }
    match (size.or(shape_for(cells, None)), is_permutation(tiles)) {
        (Some(shape), true) if shape.cells() == cells => Ok(Board::from_permutation(shape, tiles.into())),
        (Some(shape), _) => Ok(Board::new(shape, tiles)?),
        (None, true) if let Some(wide) = widest_shape(cells) => Err(Problem::WhichShape { wide }),
        _ => Err(Problem::LoneRow(cells)),
    }
}

/// The tiles of `123405678` or `123 405 678`, and the shape if the spaces show it.
pub fn digit_board(row: &Row) -> Option<(Tiles, Option<Shape>)> {
    if row.width() > 5 || row.digits() == row.width() {
        return None;
    }
    let spell = |cells: &[Token]| cells.iter().flat_map(Token::digit_tiles).collect::<Tiles>();
    // A round number is a count of boards.
    let is_long = |cell: &&Token| (6..=10).contains(&cell.digits) && !cell.value.is_multiple_of(1000);
    let long = row.cells.iter().filter(is_long).map(Token::digit_tiles);
    if let Some(tiles) = long.max_by_key(|tiles| (is_permutation(tiles), tiles.len())) {
        return Some((tiles, None));
    }
    let after_number = row.cells.get(1..).filter(|rest| rest.iter().all(|cell| cell.digits > 2));
    [Some(&row.cells[..]), after_number].into_iter().flatten().find_map(|cells| {
        let (cols, tiles) = (cells.first()?.digits, spell(cells));
        let is_even =
            cols > 1 && (4..=10).contains(&tiles.len()) && cells.iter().all(|cell| cell.digits == cols);
        (is_even && (cols == 3 && cells.len() == 3 || is_permutation(&tiles)))
            .then(|| (tiles, Shape::new(cells.len(), cols).ok()))
    })
}

/// With the blank put into the row's one empty field, if it has no other.
pub fn tiles_with_hole(row: &Row) -> Tiles {
    let mut tiles = row.to_tiles();
    if !row.has_fields || tiles.len() < 5 || tiles[1..].contains(&BLANK) || is_permutation(&tiles) {
        return tiles;
    }
    let steps = row.cells.windows(2).map(|pair| pair[1].field.wrapping_sub(pair[0].field));
    let mut uneven = steps.enumerate().filter(|&(_, step)| step != 1);
    match (uneven.next(), uneven.next(), row.cells[0].field > 0, row.is_open_ended) {
        (Some((before, 2)), None, ..) => tiles.insert(before + 1, BLANK),
        (None, _, true, false) => tiles.insert(0, BLANK),
        (None, _, false, true) => tiles.push(BLANK),
        _ => {}
    }
    tiles
}
