//! The board reader's entry points, and what kind of text each line is: a JSON result, a table's, or free.

use std::io::Read;
use std::mem::take;
use std::str::FromStr;

use super::assembler::Found;
use super::comments::comment_start;
use super::error::{MAX_LINE, Problem, TextError, excerpt};
use super::goal::{Goal, Hints};
use super::label::{Role, is_among};
use super::lines::{Event, Lines};
use super::pairing::{Entry, Item, Pairing};
use super::record::Record;
use super::scanner::Scanner;
use super::table::{Table, depth_after, names_goal};
use crate::puzzle::{Board, Shape};

/// The most lines in one record of a table.
const MAX_RECORD_LINES: usize = 500;

/// Every board in `source`, good or bad. A source with none yields one error.
///
/// A board is held back while a goal or a further row may follow it. A source whose writer may be waiting for
/// the answer says so by failing once with `WouldBlock`, and then every finished board is yielded.
pub fn read_boards<'a>(source: impl Read + 'a, hints: &Hints) -> Boards<'a> {
    Boards {
        lines: Some(Lines::new(source)),
        text: String::new(),
        hints: hints.clone(),
        scanner: Scanner::new(hints),
        pairing: Pairing::new(hints),
        table: None,
        gathered: None,
        last_goal: None,
        has_moves: false,
    }
}

/// The one board in `text`, and the notes on it.
pub fn parse_board(text: &str, hints: &Hints) -> Result<(Entry, Vec<TextError>), TextError> {
    read_boards(text.as_bytes(), hints).only()
}

/// A goal's name, or a text of one board, which may be labelled as a goal.
pub fn parse_goal(text: &str, size: Option<Shape>) -> Result<Goal, TextError> {
    let mut boards = read_boards(text.as_bytes(), &Hints { size, ..Hints::default() });
    match (Goal::named(text), boards.only(), boards.pairing.lone_goal()) {
        (Some(goal), ..) => Ok(goal),
        (_, Ok((entry, _)), _) => Ok(Goal::Board(entry.goal.unwrap_or(entry.board))),
        (.., Some(goal)) => Ok(goal.clone()),
        (_, Err(error), _) if error.problem == Problem::NoBoard => {
            Err(Problem::NotAGoal(excerpt(text)).into())
        }
        (_, Err(error), _) => Err(TextError { line: error.line.filter(|_| text.contains('\n')), ..error }),
    }
}

/// Why a text is not one board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}", .0.line.filter(|&line| line > 1).map(|line| format!("line {line}: ")).unwrap_or_default(), .0.problem)]
pub struct ParseBoardError(TextError);

/// Reads one board in any usual form. A goal that the text gives it is dropped.
///
/// ```
/// use taquin::Board;
///
/// let board: Board = "1 2 3 / 4 _ 5 / 6 7 8".parse()?;
/// assert_eq!(board, "((1 2 3) (4 X 5) (6 7 8))".parse()?);
/// assert_eq!("123 455 678".parse::<Board>().unwrap_err().to_string(), "tile 5 is repeated, and the blank is missing");
/// # Ok::<(), taquin::ParseBoardError>(())
/// ```
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Board, ParseBoardError> {
        parse_board(text, &Hints::default()).map(|(entry, _)| entry.board).map_err(ParseBoardError)
    }
}

/// The boards of a text, in order. See [`read_boards`].
pub struct Boards<'a> {
    /// None once the text has ended.
    lines: Option<Lines<'a>>,
    text: String,
    hints: Hints,
    scanner: Scanner,
    pairing: Pairing,
    table: Option<Table>,
    gathered: Option<Gathered>,
    /// The goal of the last JSON result, which an unsolved one of the same batch shares.
    last_goal: Option<Board>,
    has_moves: bool,
}

/// Lines that can only be judged together: an indented JSON object, or a record with a line end in a field.
struct Gathered {
    line: u64,
    text: String,
    /// For an object, how many brackets are open.
    depth: Option<isize>,
}

impl Iterator for Boards<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.pairing.ready.is_empty() {
            let mut text = take(&mut self.text);
            match self.lines.as_mut()?.next(&mut text) {
                Event::Line(line) => self.read_line(&mut text, line),
                Event::Fault(error) => self.fail(error),
                Event::Pause if self.gathered.is_none() && self.scanner.is_at_rest() => {
                    self.catch_up();
                    self.pairing.rest();
                }
                Event::Pause => {}
                Event::End => self.finish(),
            }
            self.text = text;
        }
        self.pairing.ready.pop_front()
    }
}

impl Boards<'_> {
    /// The notes since the last call. Those on the text as a whole come once it has ended.
    pub fn notes(&mut self) -> Vec<TextError> {
        take(&mut self.pairing.notes)
    }

    fn only(&mut self) -> Result<(Entry, Vec<TextError>), TextError> {
        let entry = self.next().unwrap_or(Err(Problem::NoBoard.into()))?;
        match self.next().transpose()? {
            Some(second) => Err(Problem::SecondBoard.at(second.line)),
            None => Ok((entry, self.notes())),
        }
    }

    fn forward(&mut self) {
        self.scanner.assembler.found.drain(..).for_each(|found| self.pairing.take(found));
    }

    /// Makes boards of all the rows so far.
    fn catch_up(&mut self) {
        self.scanner.assemble(0, false);
        self.forward();
    }

    fn fail(&mut self, error: TextError) {
        self.catch_up();
        if error.is_fatal() {
            self.pairing.pass(Some(Err(error)));
            self.lines = None;
        } else {
            self.pairing.take(Found::Fault(error));
        }
    }

    fn finish(&mut self) {
        match self.gathered.take() {
            Some(Gathered { line, text, depth: Some(_) }) => self.read_object(&text, line),
            Some(Gathered { line, .. }) => self.fail(Problem::Unclosed("quotation").at(line)),
            None => {}
        }
        self.scanner.finish();
        self.forward();
        self.pairing.finish(self.table.as_ref().is_some_and(|table| table.rows_seen > 0));
        if !self.pairing.has_items {
            let problem = match self.hints.column_name() {
                Some(name) => Problem::NoColumn { name: excerpt(name), columns: String::new() },
                None if self.has_moves => Problem::Scramble,
                None => Problem::NoBoard,
            };
            self.pairing.pass(Some(Err(problem.into())));
        }
        self.lines = None;
    }

    fn read_line(&mut self, text: &mut String, line: u64) {
        if let Some(mut gathered) = self.gathered.take() {
            gathered.text.extend(["\n", text]);
            gathered.depth = gathered.depth.map(|depth| depth + depth_after(text));
            let is_too_long = gathered.text.len() > MAX_LINE;
            match gathered.depth {
                Some(1..) if !is_too_long => self.gathered = Some(gathered),
                Some(_) => self.read_object(&gathered.text, gathered.line),
                None if is_too_long || line - gathered.line > MAX_RECORD_LINES as u64 => {
                    self.fail(Problem::Unclosed("quotation").at(gathered.line))
                }
                None => _ = self.read_table_row(&gathered.text, gathered.line),
            }
        } else if self.scanner.comment.is_some() {
            self.scanner.scan_line(text, line);
        } else if text.trim_ascii() == "{" {
            self.gathered = Some(Gathered { line, text: take(text), depth: Some(1) });
        } else if text.starts_with("{\"") && text.trim_end_matches([',', ' ']).ends_with('}') {
            self.read_object(text, line);
        } else if let Some(records) = Record::parse(text) {
            self.read_results(records, line);
        } else if is_pddl(text) {
            self.fail(Problem::Pddl.into());
        } else if is_scramble(text) {
            self.has_moves = true;
            self.scanner.scan_line(&mut String::new(), line);
        } else if !self.read_header(text, line).unwrap_or_else(|| self.read_table_row(text, line)) {
            self.scanner.scan_line(text, line);
        }
        self.scanner.keep_up();
        // The rows of a grid that is too large are still being counted into its error.
        if !self.scanner.is_counting_rows() {
            self.forward();
        }
    }

    fn read_object(&mut self, text: &str, line: u64) {
        if let Some(records) = Record::parse(text) {
            return self.read_results(records, line);
        }
        // Braces without keys may be one row of a grid in C.
        let has_keys = text.contains("\":");
        if has_keys {
            self.catch_up();
        }
        text.lines().zip(line..).for_each(|(text, line)| self.scanner.scan_line(&mut text.to_owned(), line));
        if has_keys {
            self.scanner.assemble(0, false);
            self.pairing.take_object(&mut self.scanner.assembler.found);
        }
    }

    fn read_results(&mut self, records: Vec<Record>, line: u64) {
        self.catch_up();
        for record in records {
            let Some(rows) = &record.board else {
                self.pairing.note(Problem::EmptyResult.at(line));
                continue;
            };
            let entry = Board::from_rows(rows).map_err(Problem::from).and_then(|board| {
                let (shape, is_asked) = (board.shape(), self.hints.goal.is_some());
                if let Some(stated) = self.hints.size.filter(|&size| size != shape) {
                    return Err(Problem::WrongSize { stated, found: shape });
                }
                let goal = if is_asked { None } else { record.goal(&board)? };
                self.last_goal = goal.or(self.last_goal.take().filter(|goal| goal.shape() == shape));
                if self.last_goal.is_none() && !is_asked {
                    self.pairing.note(Problem::UnknownGoal.at(line));
                }
                Ok(Entry { line, board, goal: self.last_goal.clone(), is_result: true })
            });
            self.pairing.pass(Some(entry.map_err(|problem| problem.at(line))));
        }
    }

    /// None if `text` is no header, and false if it may be a title too, and so is to be read as both.
    fn read_header(&mut self, text: &str, line: u64) -> Option<bool> {
        match Table::from_header(text, &self.hints) {
            Ok(table) => return Some(self.table.insert(table?).is_certain),
            Err(problem) => self.fail(problem.at(line)),
        }
        Some(true)
    }

    /// False if `text` is no row of a table.
    fn read_table_row(&mut self, text: &str, line: u64) -> bool {
        let Some(table) = &mut self.table else { return false };
        // A row may start with empty fields.
        if text.trim_start().starts_with(['#', ';', '/', '%', '-'])
            && comment_start(text.trim_start()) == Some(0)
            && (!text.starts_with(';') || text.trim_start_matches(';').starts_with(' '))
        {
            return false;
        }
        let Some(mut fields) = table.split(text) else {
            self.gathered = Some(Gathered { line, text: text.to_owned(), depth: None });
            return true;
        };
        if fields.is_empty() {
            return false;
        }
        // A spreadsheet's last row may sum up the other columns.
        if fields[table.board].is_empty()
            && fields.iter().any(|field| is_among(field, "total sum mean average"))
        {
            return true;
        }
        // After the first row, only a field with the same digits as the board's is worth a look.
        let digits = |field: &str| {
            let tiles = field.bytes().filter(|byte| matches!(byte, b'1'..=b'9'));
            tiles.fold(0, |counts: u64, digit| counts.wrapping_add(1 << (7 * (digit - b'1'))))
        };
        let has_twin = || {
            let is_twin = |field: &str| field.len() > 7 && digits(field) == digits(&fields[table.board]);
            fields.iter().enumerate().any(|(index, field)| index != table.board && is_twin(field))
        };
        if table.goal.is_none() && !table.has_unused && (table.rows_seen == 0 || has_twin()) {
            let size = self.hints.size;
            let shape = |index: usize| shape_in(&fields[index], size);
            // The columns `c1` to `c6` may be a grid's.
            if !table.is_certain
                && table.rows_seen == 0
                && shape(table.board).is_none()
                && table.columns[table.board].is_series()
            {
                return false;
            }
            let others: Vec<usize> = (0..fields.len())
                .filter(|&index| {
                    index != table.board
                        && shape(index).is_some_and(|other| shape(table.board).is_none_or(|own| own == other))
                })
                .collect();
            let is_goal = |&index: &usize| names_goal(&table.columns[index].name) || self.hints.pairs;
            (table.goal, table.has_unused) = (others.iter().copied().find(is_goal), !others.is_empty());
            if let (None, None, None, Some(&other)) =
                (table.goal, &self.hints.goal, &self.hints.column, others.first())
            {
                self.pairing.note(Problem::UnusedColumn(excerpt(&table.columns[other].name)).at(line));
            }
        }
        table.rows_seen += 1;
        if fields.iter().any(|field| field.eq_ignore_ascii_case("goal"))
            && (table.goal.is_none() && self.hints.goal.is_none() && !self.hints.pairs)
        {
            self.pairing.note(Problem::GoalRow.at(line));
        }
        let goal = table.goal.filter(|&goal| fields[goal].contains(char::is_alphanumeric));
        let role = (goal.is_some() || self.hints.column.is_some()).then_some(Role::Start);
        for (column, role) in
            [(table.board, role)].into_iter().chain(goal.map(|goal| (goal, Some(Role::Goal))))
        {
            let named = (role == Some(Role::Goal)).then(|| Goal::named(&fields[column])).flatten();
            if named.is_none() && self.scanner.scan_field(&mut fields[column], line, role) {
                continue;
            }
            let problem = match fields[column].trim().trim_end_matches(".0").parse() {
                Ok(12_345_678..=87_654_321u32) => Problem::NoBlank(8),
                _ => Problem::EmptyColumn(excerpt(&table.columns[column].name)),
            };
            self.scanner.emit(match role {
                Some(Role::Goal) => Found::Goal { line, goal: named.ok_or(problem) },
                _ => Found::Start { line, board: Err(problem), is_labelled: role.is_some(), title: None },
            });
        }
        // A row with an empty goal is not to get the next row's.
        if table.goal.is_some() && goal.is_none() {
            self.catch_up();
            self.pairing.pass(None);
        }
        true
    }
}

/// The shape of the good board in a table's field, if there is one.
fn shape_in(field: &str, size: Option<Shape>) -> Option<Shape> {
    let mut scanner = Scanner::new(&Hints { size, ..Hints::default() });
    scanner.scan_field(&mut field.to_owned(), 0, None);
    scanner.finish();
    match scanner.assembler.found.pop()? {
        Found::Start { board: Ok(board), .. } => Some(board.shape()),
        Found::Start { board: Err(Problem::WhichShape { wide }), .. } => Some(wide),
        _ => None,
    }
}

fn is_pddl(text: &str) -> bool {
    text.contains(':')
        && ["(:domain", "(:objects", "(:predicates"]
            .iter()
            .any(|section| text.to_ascii_lowercase().contains(section))
}

/// Such as `D2 R U`, or `Solution: up, left`. A board has at most one letter.
fn is_scramble(text: &str) -> bool {
    let moves =
        text.bytes().rposition(|byte| byte == b':').map_or(text, |colon| &text[colon + 1..]).trim_start();
    let is_move = |c: char| matches!(c.to_ascii_uppercase(), 'U' | 'D' | 'L' | 'R');
    let is_moves = |word: &str| {
        is_among(word, "up down left right")
            || word.starts_with(is_move) && word.chars().all(|c| is_move(c) || c.is_ascii_digit())
    };
    moves.starts_with(is_move)
        && moves.matches(is_move).count() > 1
        && moves.split([' ', ',']).all(|word| word.is_empty() || is_moves(word))
}
