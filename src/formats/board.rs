//! One board from its cells: a grid, rows on one line, a flat list or digits.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::error::{Flaw, excerpt};
use super::token::{Separator, Token, written};
use crate::puzzle::{BLANK, Board, PuzzleError, Shape, Tile};

/// The tiles of a small board need no allocation.
pub type Tiles = SmallVec<[Tile; 32]>;

/// The cells of a grid's row, with `None` for one that is left empty.
type GridRow<'a> = SmallVec<[Option<&'a Token>; 8]>;

/// What some cells hold.
pub enum Boards {
    One(Board),
    /// They may be two starts, or a start and its goal.
    SideBySide(Board, Board),
}

/// The board in several rows, or two boards side by side.
pub fn read_grid(rows: &[&[Token]]) -> Result<Boards, Flaw> {
    let table = in_columns(rows);
    let flaw = match grid(&table) {
        Ok(board) => return Ok(Boards::One(board)),
        Err(flaw) => flaw,
    };
    if let Ok(board) = grid(&without_index(&table)) {
        return Ok(Boards::One(board));
    }
    let halves = table.iter().map(|row| row.split_at(row.len() / 2));
    let (left, right): (Vec<GridRow>, Vec<GridRow>) =
        halves.map(|(left, right)| (left.into(), right.into())).unzip();
    match (grid(&left), grid(&right)) {
        (Ok(left), Ok(right)) => Ok(Boards::SideBySide(left, right)),
        _ => Err(explain(flaw, &rows.concat())),
    }
}

/// Puts each cell in its column, so that a blank which is not written has a place too.
fn in_columns<'a>(rows: &[&'a [Token]]) -> Vec<GridRow<'a>> {
    let width = |row: &[Token]| written(row).count();
    let full = rows.iter().copied().max_by_key(|row| width(row)).unwrap_or_default();
    let has_spaces = written(full).skip(1).any(|cell| cell.separator == Separator::Space);
    let lacks_blank = || rows.iter().copied().flatten().all(|cell| cell.tile != Some(BLANK));
    // A column that is empty in every row is a border, or a spreadsheet's padding.
    let is_used = |column: usize| rows.iter().any(|row| row.get(column).is_some_and(Token::is_written));
    let place = |(index, &row): (usize, &&'a [Token])| {
        if width(row) == width(full) {
            return written(row).map(Some).collect();
        }
        if has_spaces {
            return lined_up(row, full, index + 1 == rows.len() && lacks_blank());
        }
        let cells = row.iter().enumerate().filter(|&(column, _)| is_used(column));
        cells.map(|(_, cell)| cell.is_written().then_some(cell)).collect()
    };
    rows.iter().enumerate().map(place).collect()
}

/// A short row that is parted by spaces, with an empty cell wherever it has only spaces under a cell of
/// `full`. If the text does not show where its cell is missing, the row stays short.
fn lined_up<'a>(row: &'a [Token], full: &[Token], may_stop: bool) -> GridRow<'a> {
    let cells: Vec<&Token> = written(row).collect();
    let as_written: GridRow = written(row).map(Some).collect();
    let has_room = cells.windows(2).any(|pair| pair[1].start >= pair[0].end() + 3);
    if !has_room && cells.first().is_some_and(|first| first.start <= full[0].start) {
        // A row that just stops may have lost a cell anywhere, unless it is the last or has a trailing space.
        let ends_in_blank = may_stop || row.len() > cells.len();
        return if ends_in_blank { as_written.into_iter().chain([None]).collect() } else { as_written };
    }
    let mut rest = cells.into_iter().peekable();
    let under = |above: &Token| rest.next_if(|cell| cell.start < above.end() && above.start < cell.end());
    let placed = written(full).map(under).collect();
    if rest.next().is_none() { placed } else { as_written }
}

/// Takes off the numbers that pandas, R and spreadsheets put above the columns and beside the rows.
fn without_index<'a>(table: &[GridRow<'a>]) -> Vec<GridRow<'a>> {
    let header = || table[0].iter().flatten().copied();
    let body = if counts_up(header()) { &table[1..] } else { table };
    if counts_up(body.iter().flat_map(|row| row.first().copied().flatten())) {
        return body.iter().map(|row| row.iter().skip(1).copied().collect()).collect();
    }
    // Without numbers beside the rows, `1 2 3` is a row of tiles.
    if header().any(|cell| cell.tile == Some(0)) { body.to_vec() } else { Vec::new() }
}

/// Whether `cells` are 0, 1, 2 and so on, or 1, 2, 3 and so on.
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a Token> + Clone) -> bool {
    let from =
        |first: usize| cells.clone().zip(first..).all(|(cell, number)| cell.as_str().parse() == Ok(number));
    from(0) || from(1)
}

fn grid(table: &[GridRow]) -> Result<Board, Flaw> {
    let rows: Vec<Tiles> = table.iter().map(|row| tiles(row)).collect::<Result<_, _>>()?;
    Ok(Board::from_rows(&rows)?)
}

/// The board in cells that stand on one line. If they are flat, it has the shape `size` or is square.
pub fn read_line(cells: &[Token], size: Option<Shape>) -> Result<Board, Flaw> {
    let count = written(cells).count();
    // A flat list may be wrapped over several lines, at any width.
    let is_wrapping = |separator: &Separator| *separator == Separator::LineEnd && is_square(count);
    if let Some(separator) = row_separator(cells).filter(|separator| !is_wrapping(separator)) {
        let rows = cells.chunk_by(|_, next| next.separator < separator);
        let rows: Vec<&[Token]> = rows.filter(|row| written(row).next().is_some()).collect();
        return grid(&in_columns(&rows));
    }
    let board = tiles(&with_blank(cells)).and_then(|tiles| flat(&tiles, size));
    if board.is_err() && (2..=4).contains(&count) && written(cells).all(|cell| cell.text.len() > 1) {
        return grid(&written(cells).map(|digits| GridRow::from_elem(Some(digits), 1)).collect::<Vec<_>>());
    }
    board
}

/// The separator that parts the rows of a line such as `1,2,3;4,0,5`: the strongest, if there are several.
pub fn row_separator(cells: &[Token]) -> Option<Separator> {
    let separators = written(cells).skip(1).map(|cell| cell.separator);
    let first = separators.clone().next()?;
    if separators.clone().all(|separator| separator == first) { None } else { separators.max() }
}

/// The cells of a flat board. If none is the blank, an empty field is.
fn with_blank(cells: &[Token]) -> SmallVec<[Option<&Token>; 32]> {
    let mut row: SmallVec<_> = written(cells).map(Some).collect();
    if row.len() == 1 || cells.iter().any(|cell| cell.tile == Some(BLANK)) {
        return row;
    }
    let is_empty_field =
        |&at: &usize| !cells[at].is_written() && (at == 0 || cells[at].separator > Separator::Space);
    let empty_fields = (0..cells.len()).filter(is_empty_field).take(4);
    let mut places: Vec<usize> = empty_fields.map(|at| written(&cells[..at]).count()).collect();
    // An empty field at an end may be only a border, so it counts if there is no other.
    if places.len() > 1 {
        places.retain(|&place| place > 0 && place < row.len());
    }
    if let [place] = places[..] {
        row.insert(place, None);
    }
    row
}

fn flat(tiles: &[Tile], size: Option<Shape>) -> Result<Board, Flaw> {
    let count = tiles.len();
    if let Some(shape) = size.filter(|size| size.cells() == count) {
        return Ok(Board::new(shape, tiles)?);
    }
    let rows = (2..=count.isqrt()).rfind(|&rows| count.is_multiple_of(rows));
    let squarest = rows.map(|rows| Board::new(Shape::new(rows, count / rows)?, tiles));
    match (squarest, size) {
        (Some(board), _) if is_square(count) => Ok(board?),
        (Some(Ok(board)), None) => Err(Flaw::WhichShape { wide: board.shape() }),
        _ if count > 3 && is_square(count + 1) && !tiles.contains(&BLANK) => Err(Flaw::NoBlank(count)),
        (_, Some(shape)) => Err(PuzzleError::CellCount { shape, found: count }.into()),
        (_, None) => Err(Flaw::LoneRow(count)),
    }
}

pub fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// The tiles of a row, or of a flat board. A cell that stands alone has one for each character.
fn tiles(cells: &[Option<&Token>]) -> Result<Tiles, Flaw> {
    let has_one_mark =
        |cell: &Token| digits_of(cell).matches(|mark: char| !mark.is_ascii_digit()).count() < 2;
    let tile = |cell: &Token| cell.tile.ok_or_else(|| Flaw::NotATile(excerpt(cell.as_str())));
    match cells {
        [Some(digits)] if digits.tile != Some(BLANK) && has_one_mark(digits) => Ok(digit_tiles(digits)),
        _ => cells.iter().map(|cell| cell.map_or(Ok(BLANK), tile)).collect(),
    }
}

/// One tile for each character, as in `405` or `4X5`.
pub fn digit_tiles(cell: &Token) -> Tiles {
    digits_of(cell)
        .bytes()
        .map(|byte| if byte.is_ascii_digit() { Tile::from(byte - b'0') } else { BLANK })
        .collect()
}

/// A spreadsheet may write a whole board's digits as `123405678.0` or `1.23405678E+08`.
fn digits_of(cell: &Token) -> Cow<'_, str> {
    let number = if cell.text.len() > 9 { cell.as_str().parse::<f64>().ok() } else { None };
    match number.filter(|number| (1e7..1e9).contains(number) && !cell.text.starts_with(b"0")) {
        Some(number) => number.to_string().into(),
        None => cell.as_str().into(),
    }
}

/// `flaw`, unless its likelier cause is that the tiles from 10 on are written as `A` to `F`.
pub fn explain(flaw: Flaw, cells: &[Token]) -> Flaw {
    let hexadecimal = cells.iter().filter(|cell| cell.text.iter().all(u8::is_ascii_hexdigit));
    let letters = hexadecimal.flat_map(|cell| &cell.text).filter(|byte| byte.is_ascii_alphabetic());
    if letters.count() > 1 { Flaw::Letters } else { flaw }
}
