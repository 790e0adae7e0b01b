//! Rows into boards: as a grid, a flat row or a column, past size lines and count lines.

use std::mem::take;

use super::flat::{self, Context, is_board, is_square, resembles_board};
use super::grid::Grid;
use super::label::{Label, Listing, Role};
use super::row::{Break, Kind, Row, Token};
use super::scanner::{Piece, Scanner};
use super::{Goal, Hints, Problem, TextError};
use crate::puzzle::{Board, Shape, Tile};

pub enum Found {
    /// `is_labelled` is whether the text calls it a start, so that a goal is likely to follow.
    Start {
        line: u64,
        board: Result<Board, Problem>,
        is_labelled: bool,
    },
    Goal {
        line: u64,
        goal: Result<Goal, Problem>,
    },
    Fault(TextError),
}

/// Whether a row is a board by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Flat,
    /// As `0 1 2 3` is, unless `4 5 6 7` follows.
    FlatUnlessGrid,
    NotFlat,
}

pub struct Assembler<'a> {
    pub rows: Scanner<'a>,
    size: Option<Shape>,
    /// What the text has said of the next board.
    label: Label,
    size_line: Option<(u64, u64)>,
    has_size_lines: bool,
    /// A number that stood alone before it: a size, a count or its own number.
    lone_number: Option<u64>,
    /// The shape for flat boards of its number of cells: the goal's, or the last one stated.
    stated: Option<Shape>,
    listing: Listing,
    last_shape: Option<Shape>,
    /// Whether the last board was a flat one, and then whether a number stood before it.
    last_flat: Option<bool>,
    /// The goal that stood beside the last board.
    beside: Option<Found>,
}

impl<'a> Assembler<'a> {
    pub fn new(rows: Scanner<'a>, hints: &Hints) -> Assembler<'a> {
        Assembler {
            rows,
            size: hints.size,
            label: Label::default(),
            size_line: None,
            has_size_lines: false,
            lone_number: None,
            stated: if let Some(Goal::Board(goal)) = &hints.goal { Some(goal.shape()) } else { None },
            listing: Listing::Tiles,
            last_shape: None,
            last_flat: None,
            beside: None,
        }
    }

    pub fn next(&mut self) -> Option<Found> {
        loop {
            if let Some(goal) = self.beside.take() {
                return Some(goal);
            }
            let Piece::Row(row) = self.rows.peek(0)? else {
                match self.rows.pop()? {
                    Piece::Goal(line, goal) => return Some(Found::Goal { line, goal: Ok(goal) }),
                    Piece::Fault(error) => return Some(Found::Fault(error)),
                    Piece::Row(_) => unreachable!("it was peeked"),
                }
            };
            let (line, earlier, own_role) = (row.line, self.label, row.own_role && row.doubtful);
            self.label = self.label.and(row.label);
            self.stated = take(&mut self.label.size).or(self.stated);
            match self.take_board(line) {
                Some(board) => return Some(self.finish(line, board)),
                None if own_role => self.label = earlier,
                None => {}
            }
        }
    }

    fn likely(&self) -> Option<Shape> {
        self.size.or(self.last_shape).or(self.stated)
    }

    /// Takes the next board's rows, or else one row that stands before a board.
    fn take_board(&mut self, line: u64) -> Option<Result<Board, Problem>> {
        if self.label.role == Some(Role::Pair)
            && let Some([start, goal]) = self.take_side_by_side()
        {
            self.label.role = Some(Role::Start);
            self.beside = Some(Found::Goal { line, goal: Ok(Goal::Board(goal)) });
            return Some(Ok(start));
        }
        let last_flat = self.last_flat.take();
        let flat = self.read_flat(last_flat == Some(true));
        let (width, likely) = (self.rows.row(0).width(), self.likely());
        let layout = self.layout(flat::is_whole(&flat), last_flat.is_some());
        if layout != Layout::Flat
            && let Some(board) = Grid::new(&mut self.rows, 0, likely).board()
        {
            self.rows.skip(board.shape().rows());
            return Some(self.listed(board, true));
        }
        if layout != Layout::NotFlat {
            self.rows.skip(1);
            let seems_numbered = last_flat == Some(true) || is_square(width - 1);
            self.last_flat = Some(flat.as_ref().map_or(seems_numbered, |flat| flat.numbered));
            return Some(flat.and_then(|flat| self.listed(flat.board, false)));
        }
        if self.rows.row(0).doubtful || self.note_size_line() {
            self.rows.skip(1);
            return None;
        }
        if width == 1 && !self.lacks_empty_cell() {
            return self.take_lone();
        }
        Some(Err(Grid::new(&mut self.rows, 0, likely).take_bad()))
    }

    /// Judges the next row by itself and by its neighbours. `is_whole` is whether it reads as a board.
    fn layout(&mut self, is_whole: bool, follows_flat: bool) -> Layout {
        let row = self.rows.row(0);
        if !is_whole && (row.doubtful || !resembles_board(row)) {
            return Layout::NotFlat;
        }
        let (width, is_small) = (row.width(), row.digits() < 6);
        // A short row may well head a grid, so its next line is worth the wait.
        if (follows_flat || !is_small) && (is_whole || !(4..8).contains(&width)) {
            self.rows.fence_if_idle(1, Break::None);
        }
        let Some(next) = self.rows.next_row(1, Break::None).filter(|next| !next.doubtful) else {
            return Layout::FlatUnlessGrid;
        };
        let shared_tiles = next.tiles().filter(|&tile| usize::from(tile) + 1 < width).count();
        if is_whole && next.width() == width && 2 * shared_tiles > width {
            return Layout::Flat;
        }
        let heads_grid =
            width > 3 && !follows_flat && next.width().abs_diff(width) < 2 && !resembles_board(next);
        // `1230` is a 2×2 board, but before other boards it is their count.
        let is_count = width == 1 && is_small && !follows_flat && (next.width() > 1 || next.digits() > 5);
        if heads_grid || is_count { Layout::NotFlat } else { Layout::FlatUnlessGrid }
    }

    fn context(&self, row: &Row, numbered: bool) -> Context {
        let digits = row.cells.iter().map(|cell| cell.digits).max().unwrap_or(0);
        let fits = |shape: &Shape| [row.width(), row.width() - 1, digits].contains(&shape.cells());
        let start_shape = self.last_shape.filter(|_| self.label.role == Some(Role::Goal));
        let stated = [start_shape, self.stated].into_iter().flatten().find(fits);
        // A title's `2x4` does not make a numbered 2×4 of a 3×3 board that starts with 8.

        let stated =
            stated.filter(|shape| shape.cells() == row.width() || !is_square(row.width()) || digits > 5);
        Context { size: self.size.or(stated), numbered }
    }

    fn read_flat(&mut self, numbered: bool) -> Result<flat::Flat, Problem> {
        let read = |this: &Self, index, numbered| {
            flat::read(this.rows.row(index), this.context(this.rows.row(index), numbered))
        };
        let result = read(self, 0, numbered);
        if !matches!(result, Err(Problem::WhichNumber { .. }))
            || self.rows.next_row(1, Break::Fence).is_none()
        {
            return result;
        }
        let counts_on = self.rows.row(0).cells[0].value + 1 == self.rows.row(1).cells[0].value;
        read(self, 0, read(self, 1, counts_on).is_ok_and(|next| next.numbered))
    }

    /// Whether the next row is a line such as `3 4`, `3x4` or `3 x 4`, before a board.
    fn note_size_line(&mut self) -> bool {
        let row = self.rows.row(0);
        let sides = match (&row.cells[..], row.label.size) {
            ([_], Some(shape)) => (shape.rows() as u64, shape.cols() as u64),
            ([a, b] | [a, Token { kind: Kind::Blank, value: 0, .. }, b], _)
                if a.kind == Kind::Number && b.kind == Kind::Number && a.value.min(b.value) > 0 =>
            {
                (a.value, b.value)
            }
            _ => return false,
        };
        let (width, shape) = (row.width(), Shape::new(sides.0 as usize, sides.1 as usize).ok());
        let Some(Piece::Row(_)) = self.rows.peek(1) else { return false };
        let (row, next) = (self.rows.row(0), self.rows.row(1));
        let lacks_cell = row.has_fields && row.hole(next, false).is_some();
        let is_column = next.lone().is_some() && !next.has_fields;
        let is_like_next = width > 1 && next.width() <= width && !is_column && !is_board(next);
        let is_like_last = self.last_shape.is_some_and(|last| last.cols() == width) && !self.has_size_lines;
        // It may be the row of a bad grid instead. Then only a board of its size speaks for it.
        if is_like_next || lacks_cell {
            let next = Grid::new(&mut self.rows, 1, shape).board().map(|board| board.shape().cells());
            if is_like_last
                || next.is_none()
                || next != shape.map(Shape::cells)
                || self.rows.row(2).before != Break::None
            {
                return false;
            }
        }
        self.has_size_lines = true;
        (self.size_line, self.stated, self.last_shape) = (Some(sides), shape.or(self.stated), None);
        true
    }

    /// Whether the next row, of one cell, is the first of a grid two cells wide.
    fn lacks_empty_cell(&mut self) -> bool {
        let likely = self.likely();
        self.rows.next_row(1, Break::None).is_some()
            && self.rows.row(0).has_fields
            && self.rows.row(0).hole(self.rows.row(1), false).is_some()
            && (Grid::new(&mut self.rows, 1, likely).board().is_none()
                || self.rows.row(2).before != Break::None)
    }

    /// A row of one cell starts a column of tiles or a bad grid of digits, or it is a count, a
    /// size or a board's number.
    fn take_lone(&mut self) -> Option<Result<Board, Problem>> {
        let mut column = self.rows.row(0).clone();
        while column.width() <= Shape::MAX_CELLS
            && let Some(row) = self.rows.next_row(column.width(), Break::None)
            && let Some(&cell) = row.lone().filter(|cell| cell.digits < 6)
        {
            column.cells.push(cell);
            column.stray = column.stray.or_else(|| row.stray.clone());
        }
        column.has_fields = false;
        let (likely, first) = (self.likely(), column.cells[0]);
        let flat = flat::read(&column, self.context(&column, false));
        let is_even = column.cells.iter().take(2).all(|cell| cell.digits > 2) && column.width() > 1;
        let grid = Grid::new(&mut self.rows, 0, likely);
        if is_even && grid.is_in_digits() && (flat.is_err() || column.width() < 4) {
            let starts_with_count = Grid::new(&mut self.rows, 1, likely).board().is_some();
            if !starts_with_count {
                return Some(Err(Grid::new(&mut self.rows, 0, likely).take_bad()));
            }
        } else if column.width() > 3
            && (flat.is_ok() || Grid::new(&mut self.rows, 1, likely).board().is_none())
        {
            self.rows.skip(column.width());
            return Some(flat.and_then(|flat| self.listed(flat.board, false)));
        }
        self.rows.skip(1);
        self.lone_number = Some(first.value);
        // Contest files end with 0 or -1.
        let is_stranded = first.value > 0 && self.rows.peek(0).is_none();
        is_stranded.then_some(Err(Problem::LoneNumber(first.value)))
    }

    /// Two grids in the same lines, under a heading such as `start   goal`.
    fn take_side_by_side(&mut self) -> Option<[Board; 2]> {
        let width = self.rows.row(0).width();
        let mut halves: [Vec<Vec<Tile>>; 2] = Default::default();
        for index in 0..Shape::MAX_CELLS / width {
            if index > 0 && self.rows.next_row(index, Break::None).is_none_or(|row| row.width() != width) {
                break;
            }
            let mut left: Vec<Tile> = self.rows.row(index).tiles().collect();
            halves[1].push(left.split_off(width / 2));
            halves[0].push(left);
        }
        let [start, goal] = halves.map(|rows| Board::from_rows(&rows).ok());
        let boards = [start?, goal?];
        self.rows.skip(boards[0].shape().rows());
        Some(boards)
    }

    /// The board that is meant, where its label may say that the numbers are each tile's position.
    fn listed(&mut self, board: Board, is_grid: bool) -> Result<Board, Problem> {
        self.listing = match (self.label.listing, self.listing, self.label.role) {
            (None | Some(Listing::AsBefore), listing, _) => listing,
            (Some(Listing::Tiles), Listing::Positions, Some(Role::Goal)) => Listing::Unclear,
            (Some(listing), ..) => listing,
        };
        let inverse = || {
            let cells = board.positions().into_iter().map(|cell| cell as Tile).collect();
            Board::from_permutation(board.shape(), cells)
        };
        match self.listing {
            Listing::Positions => Ok(inverse()),
            Listing::Unclear if !is_grid && inverse() != board => Err(Problem::WhichListing),
            _ => Ok(board),
        }
    }

    fn finish(&mut self, line: u64, mut board: Result<Board, Problem>) -> Found {
        let is_open =
            |piece: &Piece| matches!(piece, Piece::Fault(error) if error.problem == Problem::OpenBracket);
        if self.rows.peek_ready().is_some_and(is_open) {
            self.rows.skip(1);
            board = Err(Problem::OpenBracket);
        }
        let (mut size_line, side) = (self.size_line.take(), self.lone_number.take());
        // Before the only board of a text, its width is no count of boards.
        if let (Ok(board), Some(side), None) = (&board, side, self.last_shape)
            && board.shape().cols() as u64 == side
            && board.shape().rows() < board.shape().cols()
            && self.rows.peek(0).is_none()
        {
            size_line = Some((side, side));
        }
        let board = board.and_then(|board| self.check_size(board.shape(), size_line).map(|()| board));
        self.last_shape = board.as_ref().map(Board::shape).ok().or(self.last_shape);
        let label = take(&mut self.label);
        if board.is_err() {
            self.listing =
                label.listing.filter(|&listing| listing != Listing::AsBefore).unwrap_or(self.listing);
        }
        match label.role {
            Some(Role::Goal) => Found::Goal { line, goal: board.map(Goal::Board) },
            role => {
                self.label.role = (role == Some(Role::Pair)).then_some(Role::Goal);
                Found::Start { line, board, is_labelled: role.is_some() }
            }
        }
    }

    fn check_size(&self, found: Shape, size_line: Option<(u64, u64)>) -> Result<(), Problem> {
        let (rows, cols) = (found.rows() as u64, found.cols() as u64);
        // The line may give the width first, or a count of boards and their side.
        let disagrees = |&(a, b): &(u64, u64)| {
            ![(a, b), (b, a)].contains(&(rows, cols)) && !(rows == cols && (b == rows || a == rows))
        };
        let line = size_line.filter(disagrees).and_then(|(a, b)| Shape::new(a as usize, b as usize).ok());
        match self.size.filter(|&size| size != found).or(line) {
            Some(stated) => Err(Problem::WrongSize { stated, found }),
            None => Ok(()),
        }
    }
}
