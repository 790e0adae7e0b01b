//! A board over several rows, and how far a bad one reaches.

use std::ops::Range;

use super::error::Problem;
use super::flat::{is_board, is_square, resembles_board};
use super::row::{Break, Row};
use super::token::{NO_TILE, Tiles, Token};
use crate::puzzle::{BLANK, Board, Shape, Tile};

/// The most rows after a gap or after words in one grid. Each is tried as a first row in its turn.
const MAX_LOOSE_ROWS: usize = 200;

/// Rows, looked at as a grid that starts with the first.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    rows: &'a [Row],
    /// Its rows are written as `405`, not as `4 0 5`.
    is_in_digits: bool,
    width: usize,
    /// The shape that was given, or that the last board had.
    likely: Option<Shape>,
}

impl<'a> Grid<'a> {
    pub fn new(rows: &'a [Row], likely: Option<Shape>) -> Grid<'a> {
        let mut grid = Grid { rows, is_in_digits: false, width: 0, likely };
        let is_digits = |index| {
            grid.row(index, Break::Gap).and_then(Row::lone).is_some_and(|cell| (2..=5).contains(&cell.digits))
        };
        grid.is_in_digits = is_digits(0) && is_digits(1);
        let [first, second] =
            [0, 1].map(|index| grid.row(index, Break::Gap).map_or(0, |row| grid.length(row)));
        // The first row may lack an empty cell that the second has.
        grid.width = first + usize::from(second == first + 1);
        grid
    }

    /// The good board that starts at row `start` of this one, if there is one.
    pub fn board_from(self, start: usize) -> Option<Board> {
        Grid::new(self.rows.get(start..)?, self.likely).board()
    }

    /// Row `index`, if at most `parting` stands before it.
    fn row(self, index: usize, parting: Break) -> Option<&'a Row> {
        self.rows.get(index).filter(|row| index == 0 || row.follows(parting))
    }

    fn length(self, row: &Row) -> usize {
        row.lone().filter(|_| self.is_in_digits).map_or(row.width(), |cell| cell.digits)
    }

    fn ends_block(self, count: usize) -> bool {
        self.row(count, Break::None)
            .is_none_or(|row| count > 1 && row.is_doubtful != self.rows[count - 1].is_doubtful)
    }

    /// The tiles of a row, with its empty cell if it has one.
    fn tiles(self, index: usize) -> Tiles {
        let row = &self.rows[index];
        if let Some(cell) = row.lone().filter(|_| self.is_in_digits) {
            return cell.digit_tiles();
        }
        let (mut tiles, full): (Tiles, _) = (row.to_tiles(), self.rows[0].width() < self.width);
        if tiles.len() + 1 == self.width
            && let Some(hole) =
                row.hole(&self.rows[usize::from(full)], index > 0 && self.ends_block(index + 1))
        {
            tiles.insert(hole, BLANK);
        }
        tiles
    }

    /// The good board that starts here, if there is one.
    pub fn board(self) -> Option<Board> {
        let has_blank = |row: &Row| row.tiles().any(|tile| tile == BLANK);
        if self.width < 2 || has_blank(self.row(1, Break::Gap)?) && has_blank(&self.rows[0]) {
            return None;
        }
        let (mut cells, mut highest, mut loose_rows) = (Vec::with_capacity(16), 0, 0);
        let mut seen = vec![false; 64];
        let mut is_new = |&tile: &Tile| {
            seen.resize(seen.len().max(usize::from(tile) + 1), false);
            !std::mem::replace(&mut seen[usize::from(tile)], true)
        };
        // The counts of rows that hold each tile once, as the first two of `1 2 3 / 4 5 0 / 7 8 6` do.
        let mut complete = Vec::new();
        for (index, row) in (0..).map_while(|index| Some((index, self.row(index, Break::Gap)?))) {
            let tiles = self.tiles(index);
            loose_rows += usize::from(row.before == Break::Gap || row.is_doubtful);
            if tiles.len() != self.width
                || loose_rows > MAX_LOOSE_ROWS
                || tiles.contains(&NO_TILE)
                || !tiles.iter().all(&mut is_new)
            {
                break;
            }
            highest = tiles.iter().fold(highest, |highest, &tile| highest.max(usize::from(tile)));
            cells.extend_from_slice(&tiles);
            complete.extend((index > 0 && highest + 1 == cells.len()).then_some(index + 1));
        }
        let tallest =
            |ends: fn(Self, usize) -> bool| complete.iter().copied().rfind(|&count| ends(self, count));
        let count = tallest(Grid::is_parted_after).or_else(|| tallest(Grid::is_followed_by_another))?;
        cells.truncate(count * self.width);
        Some(Board::from_permutation(Shape::new(count, self.width).ok()?, cells.into()))
    }

    /// Whether the text parts the first `count` rows from what follows. In a double-spaced grid an empty line does not.
    fn is_parted_after(self, count: usize) -> bool {
        let is_spaced = self.rows[1..count].iter().all(|row| row.before == Break::Gap);
        let goes_on = |next| self.length(next) == self.length(&self.rows[1]);
        self.ends_block(count) && !(is_spaced && self.row(count, Break::Gap).is_some_and(goes_on))
    }

    /// Whether the rows after the first `count` begin something else, with nothing to show it.
    /// If not, they are the spoilt rest of a larger board.
    fn is_followed_by_another(self, count: usize) -> bool {
        let is_likely = self.likely.is_some() && self.likely == Shape::new(count, self.width).ok();
        let (next, width) = (self.tiles(count), self.width);
        self.rows[1..count].iter().all(|row| row.before == self.rows[1].before)
            && match next.len() {
                length if length == width => {
                    is_likely && next.iter().any(|&tile| usize::from(tile) < count * width)
                        || self.could_be_board(count, count)
                }
                length if length + 1 == width => is_likely,
                length => {
                    is_likely
                        || count == width
                        || length == 1
                        || length > width + 1 && is_board(&self.rows[count])
                }
            }
    }

    /// Whether there are `height` rows from `start` on, and all of their tiles but one would fit them.
    fn could_be_board(self, start: usize, height: usize) -> bool {
        let (spacing, mut rows) = (self.rows[1].before.min(Break::Gap), start..start + height);
        let too_high = |&tile: &Tile| usize::from(tile) >= height * self.width;
        rows.clone().all(|index| self.row(index, spacing).is_some())
            && rows.by_ref().flat_map(|index| self.tiles(index)).filter(too_high).nth(1).is_none()
    }

    /// How many rows the bad board that starts here has, and what is wrong with it.
    pub fn fault(self) -> (usize, Problem) {
        let likely = self.likely.filter(|likely| likely.cols() == self.width);
        let height = likely.map_or(self.width, Shape::rows);
        let mut count = (1..).find(|&count| !self.goes_on(count, height)).unwrap_or(1);
        // With nothing between boards, a lost row shows only in where the next good one starts.
        let is_good = |start: usize| {
            self.board_from(start).is_some_and(|board| board.shape().rows() == height)
                && self.rows[start + 1..start + height].iter().all(|row| row.before == Break::None)
        };
        let is_in_step =
            |&start: &usize| is_good(start) && (self.ends_block(start + height) || is_good(start + height));
        let is_among_others = likely.is_some() || count > 2 * height && self.could_be_board(0, height);
        let is_astray = count > height || count == height && !self.ends_block(count) && !is_in_step(&count);
        if is_among_others && is_astray && height <= 20 {
            count = (1..count.min(height + 2)).rfind(is_in_step).unwrap_or(count);
        }
        let rows = &self.rows[..count];
        // Where there is a blank already, a short row is only short.
        let has_blank = rows.iter().flat_map(Row::tiles).any(|tile| tile == BLANK);
        let grid = Grid { width: if has_blank { 0 } else { self.width }, ..self };
        let tiles: Vec<Tiles> = (0..count).map(|index| grid.tiles(index)).collect();
        let letters = rows.iter().find(|row| row.fault.as_deref() == Some(&Problem::Letters));
        let problem = match (
            letters.map_or_else(|| rows.iter().try_for_each(Row::check), Row::check),
            Board::from_rows(&tiles),
        ) {
            (Err(fault), _)
                if fault == Problem::Letters
                    || !self.is_in_digits && count * self.width <= Shape::MAX_CELLS =>
            {
                fault
            }
            (_, Err(error)) if count > 1 => error.into(),
            _ => Problem::LoneRow(tiles[0].len()),
        };
        (count, problem)
    }

    /// Whether the row after the first `count` belongs to the same bad board, of likely `height`.
    fn goes_on(self, count: usize, height: usize) -> bool {
        let Some(row) = self.row(count, Break::Gap) else { return false };
        let (length, width) = (self.tiles(count).len(), self.width);
        // The row `2 0 1 3 5 4` of a 2×6 grid is no 2×3 board.
        let is_grid_row =
            length == width && self.likely.map_or(!is_square(width), |likely| likely.cols() == width);
        let is_flat =
            row.width() > 5 && !is_grid_row && is_board(row) || row.lone().is_some() && resembles_board(row);
        match row.before {
            _ if is_flat || row.is_doubtful && !self.rows[0].is_doubtful => false,
            Break::Gap => count < height && length == width && self.board_from(count).is_none(),
            _ => {
                count != height
                    || length + 1 >= width
                        && !(self.could_be_board(0, height) && self.could_be_board(count, height))
            }
        }
    }

    /// The rows up to the next break, or up to one of quite another length.
    pub fn like_rows(self) -> impl Iterator<Item = &'a Row> {
        let is_like = move |row: &&Row| row.width() > 1 && row.width().abs_diff(self.width) < 3;
        (0..MAX_LOOSE_ROWS).map_while(move |index| self.row(index, Break::None).filter(is_like))
    }

    /// Those rows, without any words in them.
    fn block(self) -> Vec<Row> {
        let rows = self.like_rows();
        let cells = |row: &Row| row.cells.iter().copied().filter(Token::is_cell).collect();
        rows.map(|row| Row { cells: cells(row), ..Row::default() }).collect()
    }

    /// Two grids in the same lines.
    pub fn side_by_side(self) -> Option<[Board; 2]> {
        if self.width == 2 && self.rows[0].digits() == 6 {
            let half =
                |side: usize| self.like_rows().map(|row| row.cells[side].digit_tiles()).collect::<Vec<_>>();
            return Some([Board::from_rows(&half(0)).ok()?, Board::from_rows(&half(1)).ok()?]);
        }
        let block = (self.width > 3 && self.row(1, Break::None).is_some_and(|next| !is_board(next)))
            .then(|| self.block())?;
        let width = block.iter().map(Row::width).max().filter(|width| width % 2 == 0)?;
        Some([part(&block, 0..width / 2)?, part(&block, width / 2..width)?])
    }

    /// A grid with a number before each row, as pandas and R write it.
    pub fn after_row_numbers(self) -> Option<Board> {
        let is_numbered =
            |index: usize, row: &Row| row.cells[0].value == self.rows[0].cells[0].value.min(1) + index as u64;

        let block = (self.width > 2
            && self.like_rows().enumerate().all(|(index, row)| is_numbered(index, row)))
        .then(|| self.block())?;
        part(&block, 1..block.iter().map(Row::width).max()?)
    }
}

/// The board in some of a block's columns. A row with an empty cell is lined up under the longest.
fn part(block: &[Row], columns: Range<usize>) -> Option<Board> {
    let full = block.iter().max_by_key(|row| row.width()).filter(|row| row.width() > 2)?;
    let has_fields = full.cells[1].field != full.cells[2].field;
    let column_of = |cell: &Token| {
        full.cells.iter().position(|other| {
            if has_fields {
                other.field == cell.field
            } else {
                other.start == cell.start || other.end == cell.end
            }
        })
    };
    let mut tiles = vec![BLANK; block.len() * columns.len()];
    for (row, tiles) in block.iter().zip(tiles.chunks_mut(columns.len())) {
        for (index, cell) in row.cells.iter().enumerate() {
            let column = if row.width() == full.width() { index } else { column_of(cell)? };
            if columns.contains(&column) {
                tiles[column - columns.start] = cell.tile();
            }
        }
    }
    Board::new(Shape::new(block.len(), columns.len()).ok()?, &tiles).ok()
}
