//! Rows into boards: as a grid, a flat row or a column, past size lines and counts.

use std::mem::take;

use super::error::{Problem, TextError};
use super::flat::{self, is_board, is_square, resembles_board};
use super::goal::{Goal, Hints};
use super::grid::Grid;
use super::label::{Label, Listing, Role, Title};
use super::layout::FlatRows;
use super::row::{Break, Row};
use super::token::{Kind, NO_TILE};
use crate::puzzle::{Board, PuzzleError, Shape, Tile};

pub enum Found {
    /// `is_labelled` is whether the text calls it a start, so that a goal is likely to follow.
    Start {
        line: u64,
        board: Result<Board, Problem>,
        is_labelled: bool,
        title: Option<Box<Title>>,
    },
    Goal {
        line: u64,
        goal: Result<Goal, Problem>,
    },
    /// A line that may count the boards, since it is not the size of the first.
    Count {
        line: u64,
        count: u64,
        shape: Shape,
    },
    Fault(TextError),
    Note(TextError),
}

#[derive(Default)]
pub struct Assembler {
    pub found: Vec<Found>,
    hints: Hints,
    /// What the text has said of the next board: in words, and in lines of one or two numbers.
    label: Label,
    numbers: Vec<(u64, u64, Option<u64>)>,
    has_size_lines: bool,
    /// The shape for flat boards of its number of cells: the goal's, or the last one stated.
    stated: Option<Shape>,
    listing: Listing,
    starts: u64,
    last_shape: Option<Shape>,
    last_was_flat: bool,
    flat_rows: FlatRows,
}

impl Assembler {
    pub fn new(hints: &Hints) -> Assembler {
        let stated = if let Some(Goal::Board(goal)) = &hints.goal { Some(goal.shape()) } else { None };
        Assembler { hints: hints.clone(), stated, ..Assembler::default() }
    }

    /// Takes the next board from the front of `rows`, or else one row that stands before a board.
    /// The readings are tried in the order of the grammar, and the last finds the fault in a bad grid.
    /// Returns how many rows that was. `is_end` is whether the text ends with them.
    pub fn take(&mut self, rows: &[Row], is_end: bool) -> usize {
        let role_before = self.label.role;
        self.label.update(rows[0].label.clone());
        self.stated = self.label.size.take().or(self.stated);
        let (row, follows_flat) = (&rows[0], take(&mut self.last_was_flat));
        let grid = Grid::new(rows, self.hints.size.or(self.last_shape).or(self.stated));
        let is_heading = matches!(self.label.role, Some(Role::StartThenGoal | Role::GoalThenStart));

        let (count, board) = if let Some(board) = grid.board() {
            (board.shape().rows(), Ok(board))
        } else if follows_flat && !is_heading && is_board(row) {
            self.take_flat(row, &rows[1..]);
            return 1;
        } else if !row.is_doubtful
            && (is_heading || !is_board(row))
            && let Some([start, goal]) = grid.side_by_side()
        {
            let count = start.shape().rows();
            self.take_pair(row.line, [Ok(start), Ok(goal)]);
            return count;
        } else if self.is_header(rows, grid) {
            return 1;
        } else if let Some(board) = grid.after_row_numbers() {
            (board.shape().rows(), Ok(board))
        } else if is_flat(rows, follows_flat) {
            self.take_flat(row, &rows[1..]);
            return 1;
        } else if row.is_doubtful && !is_doubtful_grid(rows) {
            self.label.role = if row.has_own_role { role_before } else { self.label.role };
            return 1;
        } else if self.take_size_line(rows, grid) {
            return 1;
        } else if row.width() == 1
            && let Some(count) = self.take_lone(rows, grid, is_end)
        {
            return count;
        } else if is_end && rows.len() == 1 && row.width() < 4 && row.tiles().all(|tile| tile == 0) {
            // Contest files end with `0 0`.
            return 1;
        } else {
            let (count, problem) = grid.fault();
            (count, Err(problem))
        };
        let is_unclosed = rows[count - 1].fault.as_deref() == Some(&Problem::OpenBracket);
        let board = if is_unclosed { Err(Problem::OpenBracket) } else { board };
        // Before the only board of a text, its width is no count of boards.
        if let (Ok(board), [.., (_, side, other @ None)]) = (&board, &mut self.numbers[..])
            && (self.last_shape, is_end, count) == (None, true, rows.len())
            && board.shape().cols() as u64 == *side
            && board.shape().rows() < board.shape().cols()
        {
            *other = Some(*side);
        }
        self.finish(row.line, board, true);
        count
    }

    /// Whether the first row only numbers the columns, as pandas does. Where it is a board as well, it is read as one.
    fn is_header(&mut self, rows: &[Row], grid: Grid) -> bool {
        let [row, next, ..] = rows else { return false };
        if self.last_shape.is_some()
            || row.width() < 3
            || next.width() < row.width()
            || !row.counts_from_zero()
        {
            return false;
        }
        let has_index = next.width() > row.width()
            && next.cells[0].value == 0
            && next.cells[0].field < row.cells[0].field.max(1);
        let is_header = has_index && (row.cells[0].field > 0 || next.width() == row.width() + 1)
            || grid.board_from(1).is_some_and(|board| {
                board.shape().cols() == row.width() && board.shape().rows() + 1 == grid.like_rows().count()
            })
            || self.hints.column.as_deref() == Some("0");
        if !is_header && row.has_fields && is_board(row) && self.hints.column.is_none() {
            self.found.push(Found::Note(Problem::MayBeHeader.at(row.line)));
        }
        is_header
    }

    /// The shape of a flat row: the one given, or one that the text has stated and that fits it.
    fn size_of(&self, row: &Row) -> Option<Shape> {
        let digits = row.cells.iter().map(|cell| cell.digits).max().unwrap_or(0);
        let fits = |shape: &Shape| [row.width(), row.width() - 1, digits].contains(&shape.cells());
        let start_shape = self.last_shape.filter(|_| self.hints.pairs || self.label.role == Some(Role::Goal));
        // A title's `2x4` does not make a numbered 2×4 of a 3×3 board that starts with 8.
        let is_apt = |shape: &Shape| shape.cells() == row.width() || !is_square(row.width()) || digits > 5;
        self.hints.size.or([start_shape, self.stated].into_iter().flatten().find(fits).filter(is_apt))
    }

    fn take_flat(&mut self, row: &Row, later: &[Row]) {
        let (size, line) = (self.size_of(row), row.line);
        self.last_was_flat = true;
        if row.fault.as_deref() == Some(&Problem::OpenBracket) {
            return self.finish(line, Err(Problem::OpenBracket), false);
        }
        if let Some((tiles, shape)) = flat::digit_board(row) {
            return self.finish(line, flat::shaped(&tiles, shape.or(size)), false);
        }
        let tiles = flat::tiles_with_hole(row);
        let layout = match self.flat_rows.choose(&tiles, size, self.hints.numbers_before(), later) {
            Ok((layout, note)) => {
                self.found.extend(note.map(|note| Found::Note(note.at(line))));
                layout
            }
            Err(problem) => return self.finish(line, Err(problem), false),
        };
        let board = |index| {
            let tiles = layout.board(&tiles, index);
            flat::shaped(tiles, size).or_else(|problem| {
                let is_stray = tiles.contains(&NO_TILE) || row.fault.as_deref() == Some(&Problem::Letters);
                if is_stray { row.check().and(Err(problem)) } else { Err(problem) }
            })
        };
        match layout.boards {
            1 => self.finish(line, board(0), false),
            _ => self.take_pair(line, [board(0), board(1)]),
        }
    }

    fn take_pair(&mut self, line: u64, mut boards: [Result<Board, Problem>; 2]) {
        match self.label.role {
            Some(Role::GoalThenStart) => boards.reverse(),
            None if !self.hints.pairs => self.found.push(Found::Note(Problem::SideBySide.at(line))),
            _ => {}
        }
        for (role, board) in [Role::Start, Role::Goal].into_iter().zip(boards) {
            self.label.role = Some(role);
            self.finish(line, board, true);
        }
    }

    /// Takes a line such as `3 4`, `3x4` or `3 x 4` before a board.
    fn take_size_line(&mut self, rows: &[Row], grid: Grid) -> bool {
        let [row, next, ..] = rows else { return false };
        let (a, b) = match (&row.cells[..], row.label.size) {
            ([_], Some(shape)) => (shape.rows() as u64, shape.cols() as u64),
            ([a, b], _) if a.kind == Kind::Number && b.is_cell() && b.kind != Kind::Digits => {
                (a.value, b.value)
            }
            ([a, x, b], _) if [a.kind, x.kind, b.kind] == [Kind::Number, Kind::Blank, Kind::Number] => {
                (a.value, b.value)
            }
            _ => return false,
        };
        let (width, shape) = (row.width(), Shape::new(a as usize, b as usize).ok());
        let is_column = next.lone().is_some() && !next.has_fields;
        // It may be the row of a bad grid instead. Then only a good board speaks for it.
        let is_sure = if width > 1 && next.width() <= width && !is_column && !is_board(next)
            || row.has_fields && row.hole(next, false).is_some()
        {
            let is_like_last =
                self.last_shape.is_some_and(|last| last.cols() == width) && !self.has_size_lines;
            let has_its_size = |board: Board| Some(board.shape().cells()) == shape.map(Shape::cells);
            !is_like_last
                && Grid::new(&rows[1..], shape).board().is_some_and(has_its_size)
                && rows[2].before == Break::None
        } else {
            a.min(b) > 0 || grid.board_from(1).is_some() || self.last_shape.is_none() && is_board(next)
        };
        if is_sure {
            self.numbers.retain(|&(.., other)| other.is_none());
            self.numbers.push((row.line, a, Some(b)));
            (self.has_size_lines, self.stated, self.last_shape) = (true, shape.or(self.stated), None);
        }
        is_sure
    }

    /// A row of one cell starts a column of tiles, or it is a count, a size or a board's number.
    /// None if it starts a bad grid instead.
    fn take_lone(&mut self, rows: &[Row], grid: Grid, is_end: bool) -> Option<usize> {
        let (row, first) = (&rows[0], rows[0].cells[0]);
        let grid_after = |start| grid.board_from(start).filter(|_| rows[start + 1].before == Break::None);
        let is_before_grid =
            grid_after(1).or_else(|| grid_after(2).filter(|_| rows[1].width() == 1 && first.digits < 3));
        let in_column =
            |row: &&Row| row.follows(Break::None) && row.lone().is_some_and(|cell| cell.digits < 6);
        let is_worth_a_look = is_before_grid.as_ref().is_none_or(|board| board.shape().cols() < 3);
        let below = rows[1..].iter().take(if is_worth_a_look { usize::MAX } else { 0 }).take_while(in_column);
        let mut column = Row { has_fields: false, ..row.clone() };
        for row in below {
            column.cells.push(row.cells[0]);
            column.fault = column.fault.or_else(|| row.fault.clone());
        }
        let is_good = column.width() > 3
            && (is_board(&column)
                || !flat::layouts(&column.tiles().collect::<Vec<_>>(), self.size_of(&column)).is_empty());
        let is_in_digits = column.cells.get(1).is_some_and(|second| first.digits.min(second.digits) > 2);
        let lacks_cell = || {
            rows.get(1).is_some_and(|next| {
                row.has_fields && next.follows(Break::None) && row.hole(next, false).is_some()
            })
        };
        if !is_good && is_before_grid.is_none() && (is_in_digits || lacks_cell()) {
            return None;
        }
        if is_good || column.width() > 3 && is_before_grid.is_none() {
            self.take_flat(&column, &[]);
            return Some(column.width());
        }
        // Contest files end with 0 or -1.
        if first.kind == Kind::Word || is_end && rows.len() == 1 && first.value > 0 {
            let problem = row.check().err().filter(|_| first.kind == Kind::Word);
            self.finish(row.line, Err(problem.unwrap_or(Problem::LoneNumber(first.value))), false);
        } else if first.kind != Kind::Blank && self.numbers.len() < 4 {
            self.numbers.push((row.line, first.value, None));
        }
        Some(1)
    }

    fn finish(&mut self, line: u64, board: Result<Board, Problem>, is_grid: bool) {
        let Label { role, listing, side, title, .. } = take(&mut self.label);
        self.listing = match (listing, self.listing, role) {
            (None | Some(Listing::AsBefore), listing, _) => listing,
            (Some(Listing::Tiles), Listing::Positions, Some(Role::Goal)) => Listing::Unclear,
            (Some(listing), ..) => listing,
        };
        self.starts += u64::from(role != Some(Role::Goal));
        let mut numbers = take(&mut self.numbers);
        numbers.extend(side.map(|(line, side)| (line, side, None)));
        let board = board
            .and_then(|board| self.check_size(board.shape(), &numbers).and(self.as_listed(board, is_grid)));
        self.last_shape = board.as_ref().map(Board::shape).ok().or(self.last_shape);
        self.label.role = (role == Some(Role::StartThenGoal)).then_some(Role::Goal);
        self.found.push(match role {
            Some(Role::Goal) => Found::Goal { line, goal: board.map(Goal::Board) },
            _ => Found::Start { line, board, is_labelled: role.is_some(), title },
        });
    }

    /// The board that is meant, where its label may say that the numbers are each tile's position.
    fn as_listed(&self, board: Board, is_grid: bool) -> Result<Board, Problem> {
        let inverse = || {
            Board::from_permutation(
                board.shape(),
                board.positions().into_iter().map(|cell| cell as Tile).collect(),
            )
        };
        match self.listing {
            Listing::Positions => Ok(inverse()),
            Listing::Unclear if !is_grid && inverse() != board => Err(Problem::WhichListing),
            _ => Ok(board),
        }
    }

    /// Accounts for each line of numbers before a board: as its size, its number, or a count of boards.
    fn check_size(&mut self, found: Shape, numbers: &[(u64, u64, Option<u64>)]) -> Result<(), Problem> {
        let [rows, cols, cells] = [found.rows(), found.cols(), found.cells()].map(|length| length as u64);
        let wrong = |stated| Err(Problem::WrongSize { stated, found });
        for (index, &(line, a, b)) in numbers.iter().enumerate() {
            let count = match b {
                None if [rows, cols, cells, cells - 1].contains(&a) => continue,
                None if index == 0 && (a == self.starts || a + 1 == self.starts) => continue,
                None => a,
                Some(b) if [(a, b), (b, a)].contains(&(rows, cols)) => continue,
                // A count of boards and their side, either way round.
                Some(b) if rows == cols && (a == rows || b == rows) => a + b - rows,
                Some(b)
                    if a != cells - 1
                        && let Ok(stated) = Shape::new(a as usize, b as usize) =>
                {
                    return wrong(stated);
                }
                Some(_) => 0,
            };
            self.found.push(Found::Count { line, count, shape: found });
        }
        self.hints.size.filter(|&size| size != found).map_or(Ok(()), wrong)
    }

    /// Whether the last thing found is a grid that is too large.
    pub fn has_oversize(&self) -> bool {
        matches!(
            self.found.last(),
            Some(Found::Start { board: Err(Problem::Puzzle(PuzzleError::TooLarge { .. })), .. })
        )
    }

    /// Counts a further row of a grid that was just found to be too large. False if there is no such grid.
    pub fn extend_oversize(&mut self, row: &Row) -> bool {
        let Some(Found::Start { board: Err(Problem::Puzzle(PuzzleError::TooLarge { rows, cols })), .. }) =
            self.found.last_mut()
        else {
            return false;
        };
        let goes_on = row.follows(Break::None) && row.width() == *cols;
        *rows += usize::from(goes_on);
        goes_on
    }
}

/// Whether the first row is a board by itself, good or bad, going by it and the next.
fn is_flat(rows: &[Row], follows_flat: bool) -> bool {
    let (row, width) = (&rows[0], rows[0].width());
    if !(is_board(row) || !row.is_doubtful && resembles_board(row)) {
        return false;
    }
    let Some(next) =
        rows.get(1).filter(|next| !follows_flat && next.follows(Break::None) && !next.is_doubtful)
    else {
        return true;
    };
    let heads_grid =
        width > 3 && next.width().abs_diff(width) < 2 && !resembles_board(next) && !is_board(next);
    // `1230` is a 2×2 board, but before other boards it is their count.
    let is_count = width == 1 && row.digits() < 6 && (next.width() > 1 || next.digits() > 5);
    !heads_grid && !is_count
}

/// Whether rows among words, as in `row 1: 1 2 3`, are too much like a grid to pass over.
fn is_doubtful_grid(rows: &[Row]) -> bool {
    let width = rows[0].width();
    let is_like =
        |row: &Row| row.width() == width && row.tiles().all(|tile| usize::from(tile) <= width * width);
    width > 2
        && rows.get(1..width).is_some_and(|rest| {
            rest.iter().all(|row| row.is_doubtful && row.follows(Break::None) && is_like(row))
        })
}
