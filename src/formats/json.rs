//! Boards in JSON or JSON Lines, the results of `taquin solve --json` among them.
//!
//! `serde_json` finds where each value ends, and an object is a record whose fields are its members' texts.
//! The values of JSON Lines, and of an outermost array, are read one at a time.

use std::io::{BufRead, Read};

use serde::Deserialize;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::error::{Flaw, Outcome};
use super::goal::{Goal, Hints};
use super::label::{Label, StatedGoal};
use super::moves::StoredMove;
use super::pairing::{Item, Statement};
use super::record::{Field, Reader, board_field, goal_field};
use super::token::distinct_tiles;
use crate::puzzle::{Board, Move, PuzzleError, Tile};

/// The longest value. The moves of the largest board fit in it.
const MAX_VALUE: u64 = 1 << 30;
const MAX_DEPTH: usize = 32;

#[derive(Deserialize)]
struct StoredResult {
    board: Option<Vec<Vec<Tile>>>,
    goal: Option<Vec<Vec<Tile>>>,
    moves: Option<Vec<StoredMove>>,
    #[serde(rename = "proven_shortest")]
    _mark: bool,
}

/// Whether `text` begins an object, or an array of objects or of boards in strings. Other JSON is plain text.
fn has_members(text: &str) -> bool {
    let inside = text.trim_start_matches(['[', '{', ' ', '\t', '\n']);
    let brackets = &text[..text.len() - inside.len()];
    let Some(string) = inside.strip_prefix('"').and_then(|rest| rest.split('"').next()) else { return false };
    brackets.contains('{') || brackets.contains('[') && distinct_tiles(string) >= 5
}

/// Whether a source that starts with `text` is JSON with members, and not Python that looks like it.
pub fn is_json(text: &str) -> bool {
    let is_cut_short = |error: serde_json::Error| error.is_eof();
    has_members(text) && first_value(text).err().is_none_or(is_cut_short)
}

/// Reads `source`, which starts on `line` with the text `head`.
pub fn read_json(mut source: impl BufRead, head: &str, mut line: u64, reader: &mut Reader) -> Outcome {
    // If the first line is a whole object, each line is, and a bad one spoils no other.
    let is_lines = head.starts_with('{') && serde_json::from_str::<&RawValue>(head).is_ok();
    let mut json = Json { reader, last_goal: None };
    while let Some(&next) = source.fill_buf()?.first() {
        if b"[], \t\n".contains(&next) {
            line += u64::from(next == b'\n');
            source.consume(1);
            continue;
        }
        let mut rest = (&mut source).take(MAX_VALUE);
        let mut text = String::new();
        if is_lines || !b"{\"".contains(&next) {
            rest.read_line(&mut text)?;
            json.read_line(&text, line)?;
        } else {
            let value = Box::<RawValue>::deserialize(&mut Deserializer::from_reader(rest));
            text += value.map_err(|error| bad_json(&error).at(line + error.line().max(1) as u64 - 1))?.get();
            json.read_value(&field(String::new(), &text, line, json.reader.hints), None, 0)?;
        }
        line += line_ends(&text);
    }
    Ok(())
}

struct Json<'a, 'b> {
    reader: &'a mut Reader<'b>,
    /// The goal of the last stored result, which an unsolved one of the same batch shares.
    last_goal: Option<Board>,
}

impl Json<'_, '_> {
    fn read_line(&mut self, text: &str, line: u64) -> Outcome {
        if !text.starts_with('{') {
            self.reader.read_line(text, line)?;
            return self.reader.end_text();
        }
        match serde_json::from_str::<&RawValue>(text) {
            Ok(value) => {
                self.read_value(&field(String::new(), value.get(), line, self.reader.hints), None, 0)
            }
            Err(error) => self.reader.pairing.take(line, Statement::Board(Err(bad_json(&error)))),
        }
    }

    /// `goal` is that of the nearest object around `value` that has one.
    fn read_value(&mut self, value: &Field, goal: Option<&StatedGoal>, depth: usize) -> Outcome {
        if depth > MAX_DEPTH {
            return Err(Flaw::BadJson("it is nested too deeply".to_owned()).at(value.line));
        }
        if !has_members(&value.text) {
            return self.reader.read_record(value, goal, &[]);
        }
        let may_be_result = self.reader.hints.column.is_none() && value.text.contains("\"proven_shortest\"");
        if may_be_result && let Ok(result) = serde_json::from_str(&value.text) {
            return self.read_result(result, value.line);
        }
        let fields = members(value, self.reader.hints);
        let own_goal = goal_field(&fields).map(|field| self.reader.goal_in(field));
        let goal = own_goal.as_ref().or(goal);
        let starts_before = self.reader.pairing.starts;
        let has_tiles = |field: &Field| distinct_tiles(&field.text) >= 3 || field.name == "board";
        let named = board_field(&fields).map(|at| &fields[at]);
        let named = named.filter(|field| has_tiles(field) && !has_members(&field.text));
        if let Some(named) = named {
            self.reader.read_record(named, goal, &fields)?;
        }
        for field in fields.iter().filter(|field| !field.is_goal) {
            if field.name.is_empty() || has_members(&field.text) || named.is_none() && self.is_board(field) {
                self.read_value(field, goal, depth + 1)?;
            }
        }
        // An object that holds only a goal gives it to the boards around it.
        match own_goal.filter(|_| self.reader.pairing.starts == starts_before) {
            Some(goal) => self.reader.pairing.take(value.line, Statement::Label(Label::Goal(goal))),
            None => Ok(()),
        }
    }

    /// Without a key to go by, whatever holds a board is one, and a long list of tiles is meant for one.
    fn is_board(&self, field: &Field) -> bool {
        let is_long_list = field.text.starts_with('[') && distinct_tiles(&field.text) >= 7;
        self.reader.hints.column_name().is_none() && (is_long_list || self.reader.shape_in(field).is_some())
    }

    fn read_result(&mut self, result: StoredResult, line: u64) -> Outcome {
        let Some(rows) = &result.board else {
            return self.reader.pairing.hand_over(Item::Note(Flaw::EmptyResult.at(line)));
        };
        let board = Board::from_rows(rows).and_then(|board| self.find_goal(result, board));
        let board = board.map_err(Flaw::from);
        let pairing = &mut self.reader.pairing;
        pairing.may_be_pair = false;
        match self.last_goal.clone() {
            _ if board.is_err() || self.reader.hints.goal.is_some() => {}
            Some(goal) => return pairing.take(line, Statement::Pair(board, Ok(Goal::Board(goal)))),
            None => pairing.hand_over(Item::Note(Flaw::UnknownGoal.at(line)))?,
        }
        pairing.take(line, Statement::Board(board))
    }

    /// A result that names no goal has the one that its moves lead to, or else that of the result before.
    fn find_goal(&mut self, result: StoredResult, board: Board) -> Result<Board, PuzzleError> {
        self.last_goal = match (result.goal, result.moves) {
            (Some(rows), _) => Some(Board::from_rows(&rows)?),
            (None, Some(moves)) => Some(board.after(&moves.into_iter().map(Move::from).collect::<Vec<_>>())?),
            (None, None) => self.last_goal.take().filter(|goal| goal.shape() == board.shape()),
        };
        Ok(board)
    }
}

/// The text of the value that `text` starts with.
fn first_value(text: &str) -> serde_json::Result<&str> {
    <&RawValue>::deserialize(&mut Deserializer::from_str(text)).map(RawValue::get)
}

/// The members of an object, or the elements of an array, but for those that say nothing.
fn members(whole: &Field, hints: &Hints) -> Vec<Field> {
    let mut rest = &whole.text[1..];
    let mut line = whole.line;
    let mut next_value = || {
        let (space, from_value) = rest.split_at(rest.find(|mark| !",: \t\n".contains(mark))?);
        let value = first_value(from_value).ok()?;
        let first_line = line + line_ends(space);
        line = first_line + line_ends(value);
        rest = &from_value[value.len()..];
        Some((first_line, value))
    };
    let members = std::iter::from_fn(|| {
        let is_object = whole.text.starts_with('{');
        let name = if is_object { serde_json::from_str(next_value()?.1).ok()? } else { String::new() };
        next_value().map(|(line, value)| field(name, value, line, hints))
    });
    let is_empty = |member: &Field| ["null", "true", "false", ""].contains(&&member.text[..]);
    members.filter(|member| !is_empty(member) || member.name == "board").collect()
}

/// A string gives its contents, on one line, and any other value its own text.
fn field(name: String, value: &str, line: u64, hints: &Hints) -> Field {
    let string = if value.starts_with('"') { serde_json::from_str::<String>(value).ok() } else { None };
    let text = string.map_or_else(|| value.to_owned(), |string| string.trim_matches('\n').replace('\n', "/"));
    Field::new(name, text, line, hints)
}

fn line_ends(text: &str) -> u64 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u64
}

/// `serde_json` counts lines from the start of the value, so its own place is left out.
fn bad_json(error: &serde_json::Error) -> Flaw {
    Flaw::BadJson(error.to_string().split(" at line ").next().unwrap_or_default().to_owned())
}
