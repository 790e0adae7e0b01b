//! Rows as boards, by what the text has said so far: their size, their margins, and what their numbers list.

use super::board::Boards;
use super::error::{Flaw, TextError};
use super::goal::{Goal, Hints};
use super::label::{Label, Listing, Role};
use super::margins::{Margins, is_header};
use super::pairing::Statement;
use super::paragraph::{Part, parts, settled};
use super::row::{Heading, TextRow};
use super::token::Separator;
use crate::puzzle::{BLANK, Board, Shape, Tile};

/// So many rows wait before any is read, since those that follow show how.
const LOOK_AHEAD: usize = 256;

#[derive(Default)]
pub struct Layout {
    /// What has been read, each with its line, for the caller to take.
    pub statements: Vec<(u64, Statement)>,
    /// The shape of a flat board that has just so many cells.
    pub size: Option<Shape>,
    listing: Listing,
    hints: Hints,
    margins: Option<Margins>,
    /// Whether the rows that are being read have been asked for the margins. They may have shown none.
    has_tried_margins: bool,
    rows: Vec<TextRow>,
    /// Whether the next board has a label. It may be a goal, which is seldom numbered as the others are.
    is_labelled: bool,
    headings: Vec<(u64, Heading)>,
    /// A number above the first board that can only be their count, with its line.
    count: Option<(u64, usize)>,
    boards: usize,
}

impl Layout {
    pub fn new(hints: &Hints) -> Layout {
        let goal_size = if let Some(Goal::Board(goal)) = &hints.goal { Some(goal.shape()) } else { None };
        Layout { size: hints.size.or(goal_size), hints: hints.clone(), ..Layout::default() }
    }

    /// The layout within a field of this text, where nothing stands beside a board.
    pub fn for_field(&self) -> Layout {
        let hints = Hints { size: self.hints.size, ..Hints::default() };
        let margins = Some(Margins::default());
        Layout { size: self.size, listing: self.listing, hints, margins, ..Layout::default() }
    }

    pub fn take_row(&mut self, row: TextRow) {
        self.rows.push(row);
        // To look after every row would take quadratic time on a tall board.
        if self.rows.len() < LOOK_AHEAD || !self.rows.len().is_power_of_two() {
            return;
        }
        let later = self.rows.split_off(settled(&self.rows));
        self.read_rows();
        self.rows = later;
        if self.rows.iter().map(|row| row.cells.len()).sum::<usize>() > 4 * Shape::MAX_CELLS {
            self.statements.push((self.rows[0].line, Statement::Stop(Flaw::TooManyCells)));
        }
    }

    /// Whether the last row is a whole board, so that no row which follows can add to it.
    pub fn has_complete_row(&self) -> bool {
        self.rows.last().is_some_and(|row| row.is_whole() || row.width >= self.size.map_or(9, Shape::cells))
    }

    /// Puts `flaw` in the place of the rows from `line` on.
    pub fn spoil(&mut self, line: u64, flaw: Flaw) {
        self.rows.retain(|row| row.line < line);
        self.read_rows();
        self.give(line, Err(flaw));
    }

    pub fn take_label(&mut self, line: u64, label: Label) {
        // A title that says nothing new leaves the rows around it together.
        if matches!(label, Label::Listing(listing) if listing == self.listing) {
            return;
        }
        self.read_rows();
        match label {
            Label::Size(size) => self.size = self.hints.size.or(Some(size)),
            Label::Listing(listing) => self.listing = listing,
            label => {
                self.is_labelled = matches!(label, Label::Role(_));
                self.hints.pairs |= matches!(label, Label::Turns(_));
                self.statements.push((line, Statement::Label(label)));
            }
        }
    }

    pub fn finish(&mut self) {
        self.read_rows();
        if let Some(&(line, _)) = self.headings.first() {
            self.give(line, Err(Flaw::LoneNumber));
        }
        // There may be one goal more, or one for each start.
        let Some((line, count)) = self.count else { return };
        if ![count, count + 1, 2 * count].contains(&self.boards) {
            self.statements.push((line, Statement::Stop(Flaw::WrongCount { count, boards: self.boards })));
        }
    }

    /// Reads all the rows that wait.
    pub fn read_rows(&mut self) {
        self.has_tried_margins = false;
        let rows = std::mem::take(&mut self.rows);
        let mut parts = parts(&rows, self.size).into_iter();
        while let Some(part) = parts.next() {
            match part {
                Part::Grid(rows, boards) => self.give_all(rows, boards),
                Part::Line(row) => {
                    if let Err(error) = self.read_line(row, parts.as_slice()) {
                        self.statements.push((error.line.unwrap_or(row.line), Statement::Stop(error.flaw)));
                    }
                }
            }
        }
    }

    /// The parts that come `later` help to choose the margins.
    fn read_line(&mut self, row: &TextRow, later: &[Part]) -> Result<(), TextError> {
        let size = self.size;
        let bare = || Margins::default().read(&row.cells, size);
        let is_board = || matches!(bare(), Ok(_) | Err(Flaw::WhichShape { .. }));
        if let Some(heading) = row.heading().filter(|_| !is_board()) {
            // Code and prose are full of such numbers as `(3, 3)`.
            if !row.is_bracketed && self.headings.len() < LOOK_AHEAD {
                if let Heading::Size(stated) = heading {
                    self.size = self.hints.size.or(Some(stated));
                }
                self.headings.push((row.line, heading));
            }
            return Ok(());
        }
        let has_margins = !(row.is_bracketed || self.is_labelled && is_board());
        if has_margins && self.margins.is_none() && !self.has_tried_margins {
            if self.boards == 0 && !later.is_empty() && is_header(row, &self.hints)? {
                return Ok(());
            }
            let later =
                later.iter().filter_map(|part| if let Part::Line(row) = part { Some(*row) } else { None });
            let lines: Vec<&TextRow> = [row].into_iter().chain(later).collect();
            self.margins = Margins::choose(&lines, size, self.hints.numbers_before())?;
            self.has_tried_margins = true;
        }
        let boards = self.margins.filter(|_| has_margins).unwrap_or_default().read(&row.cells, size);
        let boards = boards.map_err(|flaw| if bare().is_ok() { Flaw::OtherLayout } else { flaw });
        self.give_all(std::slice::from_ref(row), boards);
        Ok(())
    }

    fn give_all(&mut self, part: &[TextRow], boards: Result<Boards, Flaw>) {
        let TextRow { line, ref cells, .. } = part[0];
        // A grid shows where its tiles are, whatever its label says.
        let is_unclear =
            |board: &Board| self.listing == Listing::Unclear && board.shape().rows() != part.len();
        let (left, right) = match boards {
            Ok(Boards::SideBySide(left, right)) => (left, right),
            Ok(Boards::One(board)) if is_unclear(&board) => return self.give(line, Err(Flaw::WhichListing)),
            Ok(Boards::One(board)) => return self.give(line, Ok(board)),
            Err(flaw) => return self.give(line, Err(flaw)),
        };
        // An arrow points at the goal, and online judges give a size, a start and its goal on one line.
        let has_arrow = part.iter().flat_map(|row| &row.cells).any(|cell| cell.separator == Separator::Arrow);
        let has_size =
            cells.len() > 2 * left.shape().cells() && cells[0].tile == Some(left.shape().rows() as Tile);
        self.give(line, Ok(left));
        if has_arrow || has_size {
            self.take_label(line, Label::Role(Role::Goal));
        } else if !self.hints.pairs && self.hints.goal.is_none() {
            self.statements.push((line, Statement::Stop(Flaw::SideBySide)));
        }
        self.give(line, Ok(right));
    }

    fn give(&mut self, line: u64, board: Result<Board, Flaw>) {
        let board = board.and_then(|board| self.check(board));
        if std::mem::take(&mut self.is_labelled) {
            self.size = self.size.or(board.as_ref().ok().map(Board::shape));
        }
        self.boards += 1;
        self.headings.clear();
        self.statements.push((line, Statement::Board(board)));
    }

    /// `board` as the text means it, if it fits the size that was asked for and the numbers above it.
    pub fn check(&mut self, board: Board) -> Result<Board, Flaw> {
        let shape = board.shape();
        if let Some(stated) = self.hints.size.filter(|&stated| stated != shape) {
            return Err(Flaw::WrongSize { stated, found: shape });
        }
        // A number that has no meaning here may state a goal, so it cannot be passed over.
        for &(line, heading) in self.headings.iter().filter(|_| self.hints.size.is_none()) {
            let is_size =
                |rows, cols| Shape::new(rows, cols) == Ok(shape) || Shape::new(cols, rows) == Ok(shape);
            let is_first = self.boards == 0 && self.count.is_none();
            match heading {
                Heading::Size(size) if is_size(size.rows(), size.cols()) => {}
                Heading::Number(number)
                    if is_size(number, number) || (1..=self.boards + 1).contains(&number) => {}
                Heading::Number(count) if is_first => self.count = Some((line, count)),
                _ => return Err(Flaw::UnfitNumber { line, shape }),
            }
        }
        if self.listing != Listing::Positions {
            return Ok(board);
        }
        let mut tiles = vec![BLANK; shape.cells()];
        for (tile, &cell) in board.cells().iter().enumerate() {
            tiles[usize::from(cell)] = tile as Tile;
        }
        Ok(Board::new(shape, &tiles)?)
    }
}
