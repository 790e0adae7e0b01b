//! A whole board in one row.

use super::Problem;
use super::row::{NO_TILE, Row, Token};
use crate::puzzle::{BLANK, Board, PuzzleError, Shape, Tile};

/// Research tables follow a numbered board with its length and a count or two.
const MAX_TRAILING_NUMBERS: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Context {
    pub size: Option<Shape>,
    /// A neighbouring board has a number before it.
    pub numbered: bool,
}

pub struct Flat {
    pub board: Board,
    pub numbered: bool,
}

pub fn is_permutation(tiles: &[Tile]) -> bool {
    let in_range = tiles.iter().all(|&tile| usize::from(tile) < tiles.len());
    if !in_range || tiles.len() <= 128 {
        return in_range
            && tiles.iter().fold(0u128, |seen, tile| seen | 1 << tile).count_ones() as usize == tiles.len();
    }
    let mut seen = vec![false; tiles.len()];
    tiles.iter().all(|&tile| !std::mem::replace(&mut seen[usize::from(tile)], true))
}

/// Whether the row is a board, if perhaps one whose shape is in doubt.
pub fn is_board(row: &Row) -> bool {
    (row.width() > 3 || row.digits() > 5) && is_whole(&read(row, Context::default()))
}

pub fn is_whole(reading: &Result<Flat, Problem>) -> bool {
    reading.as_ref().err().is_none_or(|problem| problem.settling_size().is_some())
}

pub fn is_square(cells: usize) -> bool {
    cells.isqrt().pow(2) == cells
}

/// Whether the row is meant as a board, good or bad: its tiles are about as many as they are high.
pub fn resembles_board(row: &Row) -> bool {
    let too_high = row.tiles().filter(|&tile| usize::from(tile) > row.width() + 1).count();
    row.width() > 3 && too_high <= row.width() / 8 + usize::from(row.width() > 8)
        || digit_board(row).is_some()
}

pub fn read(row: &Row, context: Context) -> Result<Flat, Problem> {
    if let Some((tiles, cols)) = digit_board(row) {
        let board = match cols {
            Some(cols) => Board::new(Shape::new(tiles.len() / cols, cols)?, &tiles)?,
            None => shaped(&tiles, context.size)?,
        };
        return Ok(Flat { board, numbered: false });
    }
    if row.width() < 4 {
        row.check_strays()?;
        return Err(Problem::LoneRow(row.width()));
    }
    let tiles = tiles_with_hole(row);
    let shape = |cells: usize| shape_for(cells, context.size);
    let board = |tiles: &[Tile]| {
        shape(tiles.len())
            .filter(|_| is_permutation(tiles))
            .map(|shape| Board::from_permutation(shape, tiles.into()))
    };
    if let Some(board) = board(&tiles) {
        return Ok(Flat { board, numbered: false });
    }
    let (number, rest) = tiles.split_first().ok_or(Problem::NoBoard)?;
    if let Some(board) = board(rest) {
        let is_also_oblong = is_permutation(&tiles) && widest_split(tiles.len()).is_some();
        let may_trail_instead = *number > 1 && rest.last() == Some(number);
        if (is_also_oblong || may_trail_instead) && context.size.is_none() && !context.numbered {
            return Err(Problem::WhichNumber { square: board.shape() });
        }
        return Ok(Flat { board, numbered: true });
    }
    if !is_permutation(&tiles) {
        let mut lengths =
            (rest.len().saturating_sub(MAX_TRAILING_NUMBERS)..rest.len()).filter(|&cells| cells >= 16);
        if let Some(board) = lengths.find_map(|cells| board(&rest[..cells])) {
            return Ok(Flat { board, numbered: true });
        }
    }
    // No reading is a board. Find the fault in the likeliest.
    let is_numbered = shape(tiles.len()).is_none()
        && !is_permutation(&tiles)
        && (shape(rest.len()).is_some() || rest.len() > 5 && is_permutation(rest));
    if !is_numbered || rest.contains(&NO_TILE) {
        row.check_strays()?;
    }
    shaped(if is_numbered { rest } else { &tiles }, context.size)
        .map(|board| Flat { board, numbered: is_numbered })
}

fn shape_for(cells: usize, size: Option<Shape>) -> Option<Shape> {
    size.or_else(|| Shape::new(cells.isqrt(), cells.isqrt()).ok()).filter(|shape| shape.cells() == cells)
}

/// The squarest way to lay out `cells`, with the longer side across.
fn widest_split(cells: usize) -> Option<Shape> {
    let rows = (2..=cells.isqrt()).rev().find(|&rows| cells.is_multiple_of(rows))?;
    Shape::new(rows, cells / rows).ok()
}

fn shaped(tiles: &[Tile], size: Option<Shape>) -> Result<Board, Problem> {
    let cells = tiles.len();
    if cells > Shape::MAX_CELLS {
        let rows = (1..=cells.isqrt()).rev().find(|&rows| cells.is_multiple_of(rows)).unwrap_or(1);
        return Err(PuzzleError::TooLarge { rows, cols: cells / rows }.into());
    }
    if cells > 3 && !tiles.contains(&BLANK) && shape_for(cells + 1, size).is_some() {
        return Err(Problem::NoBlank(cells));
    }
    match (size.or(shape_for(cells, None)), widest_split(cells)) {
        (Some(shape), _) => Ok(Board::new(shape, tiles)?),
        (None, Some(wide)) if is_permutation(tiles) => Err(Problem::WhichShape { wide }),
        _ => Err(Problem::LoneRow(cells)),
    }
}

/// The tiles of `123405678` or `123 405 678`, and the columns if the spaces show them.
fn digit_board(row: &Row) -> Option<(Vec<Tile>, Option<usize>)> {
    if row.width() > 2 + MAX_TRAILING_NUMBERS || row.digits() == row.width() {
        return None;
    }
    let spell = |cells: &[Token]| cells.iter().flat_map(Token::digit_tiles).collect::<Vec<Tile>>();
    // A round number is a count of boards.
    let is_long = |cell: &&Token| (6..=10).contains(&cell.digits) && !cell.value.is_multiple_of(1000);
    let long = row.cells.iter().filter(is_long).map(|cell| spell(&[*cell]));
    if let Some(tiles) = long.max_by_key(|tiles| (is_permutation(tiles), tiles.len())) {
        return Some((tiles, None));
    }
    let after_number = row.cells.get(1..).filter(|rest| rest.iter().all(|cell| cell.digits > 2));
    [Some(&row.cells[..]), after_number].into_iter().flatten().find_map(|cells| {
        let cols = cells.first()?.digits;
        let tiles = spell(cells);
        let is_even =
            cols > 1 && (4..=10).contains(&tiles.len()) && cells.iter().all(|cell| cell.digits == cols);
        (is_even && (cols == 3 && cells.len() == 3 || is_permutation(&tiles)))
            .then(|| (tiles, (cells.len() > 1).then_some(cols)))
    })
}

/// With the blank put into the row's one empty field, if it has no other.
fn tiles_with_hole(row: &Row) -> Vec<Tile> {
    let mut tiles: Vec<Tile> = row.tiles().collect();
    if !row.has_fields || tiles.len() < 5 || tiles[1..].contains(&BLANK) || is_permutation(&tiles) {
        return tiles;
    }
    let steps: Vec<usize> = row.cells.windows(2).map(|pair| pair[1].field - pair[0].field).collect();
    let mut uneven = steps.iter().enumerate().filter(|(_, step)| **step != 1);
    match (uneven.next(), uneven.next(), row.cells[0].field > 0, row.open_end) {
        (Some((before, 2)), None, ..) => tiles.insert(before + 1, BLANK),
        (None, _, true, false) => tiles.insert(0, BLANK),
        (None, _, false, true) => tiles.push(BLANK),
        _ => {}
    }
    tiles
}
