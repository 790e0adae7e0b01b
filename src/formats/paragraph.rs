//! Rows that follow one another, and where one board ends among them.
//!
//! The rows of one board share no tile, and those of two boards share nearly all. So a gap ends a paragraph
//! only where the tiles start again. A paragraph is one board, a board on each line, or grids of one height.

use rustc_hash::FxHashSet;

use super::board::{Boards, counts_up, read_grid, read_line};
use super::error::Flaw;
use super::row::{Heading, TextRow};
use super::token::{Token, written};
use crate::puzzle::Shape;

pub enum Part<'a> {
    /// A board on one line, or a line of numbers above a board.
    Line(&'a TextRow),
    Grid(&'a [TextRow], Result<Boards, Flaw>),
}

/// `size` is the shape of a flat board.
pub fn parts(rows: &[TextRow], size: Option<Shape>) -> Vec<Part<'_>> {
    if rows.windows(2).all(|pair| is_unbroken(&pair[0], &pair[1])) {
        return cut(rows, size);
    }
    let paragraphs = paragraphs(rows);
    // A blank that is not written may leave its row very short, in a narrow grid or in two side by side.
    let has_no_gap = || !rows[0].is_whole() && !rows[1..].iter().any(|row| row.is_after_gap);
    if paragraphs.len() > 1
        && has_no_gap()
        && let Ok(boards) = read_rows(rows, size)
    {
        return vec![Part::Grid(rows, Ok(boards))];
    }
    paragraphs.into_iter().flat_map(|paragraph| cut(paragraph, size)).collect()
}

/// How many of `rows` can be cut into parts, whatever rows follow them.
pub fn settled(rows: &[TextRow]) -> usize {
    if let [_, .., last] = paragraphs(rows)[..] {
        return rows.len() - last.len();
    }
    if are_lines(rows) {
        return rows.len();
    }
    let (heading, height) = step(rows);
    let pieces = rows.chunks_exact(heading + height);
    let is_several = pieces.clone().filter(|piece| is_nearly_board(&piece[heading..])).nth(1).is_some();
    if is_several { rows.len() - pieces.remainder().len() } else { 0 }
}

fn paragraphs(rows: &[TextRow]) -> Vec<&[TextRow]> {
    let mut paragraphs: Vec<&[TextRow]> = Vec::new();
    let mut end = 0;
    let mut seen: u128 = 0;
    for piece in rows.chunk_by(is_unbroken) {
        // The lowest tiles of the first rows are enough to tell by, and fit in the bits of one number.
        let low_tiles = piece.iter().take(20).flat_map(TextRow::tiles).filter(|&tile| tile < 128);
        let tiles =
            if piece[0].is_whole() { u128::MAX } else { low_tiles.fold(0, |bits, tile| bits | 1 << tile) };
        let starts_again = 2 * (seen & tiles).count_ones() > seen.count_ones().min(tiles.count_ones());
        end += piece.len();
        match paragraphs.last_mut() {
            Some(last)
                if (!starts_again || continues_index(last, &piece[0]))
                    && last[last.len() - 1].is_like(&piece[0]) =>
            {
                *last = &rows[end - piece.len() - last.len()..end];
                seen |= tiles;
            }
            _ => {
                paragraphs.push(piece);
                seen = tiles;
            }
        }
    }
    paragraphs
}

fn is_unbroken(above: &TextRow, row: &TextRow) -> bool {
    above.is_like(row) && !row.is_after_gap
}

/// Whether `rows` begin with column numbers, and `next` has the following row number. An index repeats tiles.
fn continues_index(rows: &[TextRow], next: &TextRow) -> bool {
    let is_next = next.cells[0].tile.is_some_and(|number| usize::from(number) + 1 == rows.len());
    is_next && next.width == rows[0].width + 1 && counts_up(written(&rows[0].cells))
}

fn cut(rows: &[TextRow], size: Option<Shape>) -> Vec<Part<'_>> {
    let lines = || rows.iter().map(Part::Line).collect();
    if rows.len() < 2 || rows[..2].iter().all(TextRow::is_whole) {
        return lines();
    }
    let boards = read_rows(rows, size);
    if boards.is_ok() {
        return vec![Part::Grid(rows, boards)];
    }
    if are_lines(rows) {
        return lines();
    }
    // A lost row would shift those after it into boards that nobody wrote, so all the grids must be in step.
    let (heading, height) = step(rows);
    let pieces = rows.chunks(heading + height).map(|piece| piece.split_at(heading));
    if !rows.len().is_multiple_of(heading + height) || !pieces.clone().all(|(_, grid)| is_nearly_board(grid))
    {
        return vec![Part::Grid(rows, boards)];
    }
    let mut parts = Vec::new();
    for (heading, grid) in pieces {
        parts.extend(heading.iter().map(Part::Line));
        parts.push(Part::Grid(grid, read_rows(grid, size)));
    }
    parts
}

/// Whether each row stands by itself, as most of the first ones show. A flat board has no tile as high as
/// its width, while half or more of a grid's tiles are.
fn are_lines(rows: &[TextRow]) -> bool {
    let low_tiles =
        |row: &TextRow| row.tiles().into_iter().filter(|&tile| usize::from(tile) < row.width).count();
    let is_flat = |row: &TextRow| row.width > 3 && 3 * low_tiles(row) > 2 * row.width;
    let first = &rows[..rows.len().min(20)];
    2 * first.iter().filter(|row| is_flat(row) || row.is_one_cell() || row.is_whole()).count() > first.len()
}

/// How many rows stand above each grid, which is 1 for a size, and the height of the grids.
fn step(rows: &[TextRow]) -> (usize, usize) {
    let width = rows[1..].iter().map(|row| row.width).max().unwrap_or(1);
    let height = ((distinct_tiles_below(rows, usize::MAX) + 2) / width).max(2);
    let is_size = |row: &TextRow| match row.heading() {
        Some(Heading::Size(size)) if size.cells() == height * width => true,
        heading => heading.is_some() && row.width < width && rows.len() == height + 1,
    };
    let has_sizes = rows.iter().step_by(height + 1).all(is_size);
    (usize::from(has_sizes), height)
}

/// Whether `rows` hold the tiles of one board, but perhaps for one that is mistyped.
fn is_nearly_board(rows: &[TextRow]) -> bool {
    let cells = rows.len() * rows.iter().map(|row| row.width).max().unwrap_or_default();
    distinct_tiles_below(rows, cells) + 2 >= cells
}

/// The blank does not count, since it may not be written.
fn distinct_tiles_below(rows: &[TextRow], limit: usize) -> usize {
    let tiles = rows.iter().flat_map(TextRow::tiles).map(usize::from);
    tiles.filter(|tile| (1..limit).contains(tile)).collect::<FxHashSet<_>>().len()
}

/// The boards in several rows. A cell on each line is a flat board, written downwards.
fn read_rows(rows: &[TextRow], size: Option<Shape>) -> Result<Boards, Flaw> {
    if rows.len() >= 4 && rows.iter().all(TextRow::is_one_cell) {
        let cells: Vec<Token> = rows.iter().flat_map(|row| written(&row.cells).cloned()).collect();
        return read_line(&cells, size).map(Boards::One);
    }
    // One board has tile 1 once. An index, or a second grid at its side, may bring it twice more.
    let has_ones = |count: usize| {
        rows.len() > 3 && rows.iter().filter(|row| row.tiles().contains(&1)).nth(count - 1).is_some()
    };
    let run_together = Flaw::RunTogether { last: rows[rows.len() - 1].line };
    if has_ones(4) {
        return Err(run_together);
    }
    let boards = read_grid(&rows.iter().map(|row| &row.cells[..]).collect::<Vec<_>>());
    boards.map_err(|flaw| if has_ones(2) && rows.len() > rows[0].width + 1 { run_together } else { flaw })
}
