//! What a table's record and a JSON object have in common: named fields, of which one holds the boards.

use super::error::{Flaw, Outcome, excerpt};
use super::goal::{Goal, Hints};
use super::label::{Label, Role, StatedGoal, named_goal, role_of, words};
use super::pairing::{Pairing, Statement};
use super::text::PlainText;
use super::token::distinct_tiles;
use crate::puzzle::{Board, Shape, Tile};

/// The likeliest first.
const BOARD_NAMES: &[&str] = &["tiles", "board", "start", "initial", "state", "puzzle", "grid", "instance"];

pub struct Field {
    pub name: String,
    pub text: String,
    pub line: u64,
    /// How likely its name makes it to hold the boards, from 0.
    pub rank: Option<usize>,
    pub is_goal: bool,
}

impl Field {
    pub fn new(name: String, text: String, line: u64, hints: &Hints) -> Field {
        let is_named = |asked: &str| name.eq_ignore_ascii_case(asked);
        let rank = match hints.column_name() {
            Some(asked) => is_named(asked).then_some(0),
            None => board_rank(&name),
        };
        let is_goal = match &hints.goal_column {
            Some(asked) => is_named(asked),
            None => rank.is_none() && is_goal_name(&name),
        };
        Field { name, text, line, rank: rank.filter(|_| !is_goal), is_goal }
    }
}

/// The stages that every format feeds. The prose around records is plain text.
pub struct Reader<'a> {
    pub hints: &'a Hints,
    pub text: PlainText,
    pub pairing: Pairing<'a>,
}

impl Reader<'_> {
    pub fn read_line(&mut self, line: &str, number: u64) -> Outcome {
        self.text.read_line(line, number);
        if self.hints.is_line_buffered {
            self.text.catch_up(line);
        }
        self.pass_on()
    }

    pub fn end_text(&mut self) -> Outcome {
        self.text.finish();
        self.pass_on()
    }

    fn pass_on(&mut self) -> Outcome {
        let mut statements = self.text.layout.statements.drain(..);
        statements.try_for_each(|(line, statement)| self.pairing.take(line, statement))
    }

    /// The boards in `field`, each with its line. If it has none, that is an error in a board's place.
    fn boards_in(&self, field: &Field) -> Vec<(u64, Result<Board, Flaw>)> {
        let mut text = PlainText::new(self.text.layout.for_field());
        // Rows of numbers are by far the commonest in JSON, and `serde_json` reads them several times as fast.
        if field.text.starts_with('[')
            && let Ok(rows) = serde_json::from_str::<Vec<Vec<Tile>>>(&field.text)
            && let Ok(board) = Board::from_rows(&rows)
        {
            return vec![(field.line, text.layout.check(board))];
        }
        field.text.lines().zip(field.line..).for_each(|(line, number)| text.read_line(line, number));
        text.finish();
        let no_board = || vec![(field.line, Err(Flaw::EmptyColumn(excerpt(&field.name))))];
        let board = |(line, statement)| match statement {
            Statement::Board(board) => Some((line, board)),
            _ => None,
        };
        let boards: Option<Vec<_>> = text.layout.statements.into_iter().map(board).collect();
        boards.filter(|boards| !boards.is_empty()).unwrap_or_else(no_board)
    }

    /// The shape of the board in `field`, if it holds one.
    pub fn shape_in(&self, field: &Field) -> Option<Shape> {
        if distinct_tiles(&field.text) < 3 {
            return None;
        }
        self.boards_in(field)[0].1.as_ref().ok().map(Board::shape)
    }

    /// The goal that `field` holds or names.
    pub fn goal_in(&self, field: &Field) -> StatedGoal {
        if distinct_tiles(&field.text) >= 3
            && let [(_, board)] = &self.boards_in(field)[..]
        {
            return board.clone().map(Goal::Board);
        }
        named_goal(&field.text)
    }

    /// Takes the boards in `field`, for `goal` if the record has one. Otherwise none of the record's
    /// `fields` may hold what could be the goal, and one of them may say that the board is itself a goal.
    pub fn read_record(&mut self, field: &Field, goal: Option<&StatedGoal>, fields: &[Field]) -> Outcome {
        self.pairing.may_be_pair = false;
        if goal.is_none() && fields.iter().any(|other| is_goal_name(&other.text)) {
            return self.pairing.take(field.line, Statement::Label(Label::Goal(self.goal_in(field))));
        }
        let is_settled = goal.is_some() || self.hints.goal.is_some() || self.hints.column.is_some();
        let may_be_rival = |other: &&Field| {
            other.name != field.name && distinct_tiles(&other.text) >= distinct_tiles(&field.text)
        };
        let is_rival =
            |other: &&Field| self.shape_in(other).is_some_and(|shape| Some(shape) == self.shape_in(field));
        if !is_settled && let Some(rival) = fields.iter().filter(may_be_rival).find(is_rival) {
            return Err(Flaw::UnusedColumn(excerpt(&rival.name)).at(rival.line));
        }
        self.boards_in(field).into_iter().try_for_each(|(line, board)| match goal {
            Some(goal) => self.pairing.take(line, Statement::Pair(board, goal.clone())),
            None => self.pairing.take(line, Statement::Board(board)),
        })
    }
}

/// The field whose name says that it holds the boards. Of `puzzle: 7` and `grid: 1230`, only one can be meant.
pub fn board_field(fields: &[Field]) -> Option<usize> {
    let named = (0..fields.len()).filter(|&at| fields[at].rank.is_some());
    named.min_by_key(|&at| (distinct_tiles(&fields[at].text) < 3, fields[at].rank))
}

/// The field that holds the goal, unless it is empty. `goal` comes before `goal position`.
pub fn goal_field(fields: &[Field]) -> Option<&Field> {
    fields
        .iter()
        .filter(|field| field.is_goal && field.text.contains(char::is_alphanumeric))
        .min_by_key(|field| field.name.len())
}

/// `Start State` is as `start`, and `puzzles` as `puzzle`.
fn board_rank(name: &str) -> Option<usize> {
    let rank = |word: &str| {
        BOARD_NAMES.iter().position(|&known| word == known || word.strip_suffix('s') == Some(known))
    };
    match &words(name)[..] {
        [word] if let Some(rank) = rank(word) => Some(rank),
        _ if role_of(name) == Some(Role::Start) => Some(BOARD_NAMES.len()),
        [first, second] if rank(second).is_some() => rank(first),
        _ => None,
    }
}

fn is_goal_name(name: &str) -> bool {
    name.len() < 40
        && name.starts_with(char::is_alphabetic)
        && role_of(name.trim_end_matches('s')) == Some(Role::Goal)
}
