//! The board reader's entry points, and whether a source is JSON, a table or plain text.

use std::io::Read;
use std::ops::ControlFlow;
use std::str::FromStr;

use super::error::{Flaw, Outcome, TextError, excerpt};
#[cfg(feature = "cli")]
use super::goal::Goal;
use super::goal::Hints;
use super::json::{is_json, read_json};
use super::layout::Layout;
use super::moves::{WrittenMove, parse_moves};
use super::pairing::{Entry, Item, Pairing};
use super::record::Reader;
use super::source::TextLines;
use super::table::Table;
use super::text::PlainText;
use crate::puzzle::Board;
#[cfg(feature = "cli")]
use crate::puzzle::Shape;

/// Hands each board in `source`, good or bad, to `sink`, until that breaks off. It fails if the text as a
/// whole cannot be read, or holds no board.
pub fn read_boards(
    source: impl Read,
    hints: &Hints,
    mut sink: impl FnMut(Item) -> ControlFlow<()>,
) -> Outcome {
    let text = PlainText::new(Layout::new(hints));
    let mut reader = Reader { hints, text, pairing: Pairing::new(hints, &mut sink) };
    match read_all(TextLines::new(source), &mut reader) {
        Ok(()) | Err(TextError { flaw: Flaw::Unwanted, .. }) => Ok(()),
        Err(error @ TextError { flaw: Flaw::Io(_), .. }) => Err(error),
        Err(error) => reader.pairing.withhold(error),
    }
}

/// The one board in `text`, and the notes on it.
pub fn parse_board(text: &str, hints: &Hints) -> Result<(Entry, Vec<TextError>), TextError> {
    let mut boards = Vec::new();
    let mut notes = Vec::new();
    read_boards(text.as_bytes(), hints, |item| {
        match item {
            Item::Board(board) => boards.push(board),
            Item::Note(note) => notes.push(note),
        }
        if boards.len() > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    let mut boards = boards.into_iter();
    let entry = boards.next().ok_or(Flaw::NoBoard)??;
    match boards.next() {
        Some(second) => Err(Flaw::SecondBoard.at(second?.line)),
        None => Ok((entry, notes)),
    }
}

/// A goal's name, or a text of one board, which may be labelled as a goal.
#[cfg(feature = "cli")]
pub fn parse_goal(text: &str, size: Option<Shape>) -> Result<Goal, TextError> {
    if let Some(goal) = Goal::named(text) {
        return Ok(goal);
    }
    match parse_board(text, &Hints { size, ..Hints::default() }) {
        Ok((entry, _)) => Ok(Goal::Board(entry.goal.unwrap_or(entry.board))),
        Err(TextError { flaw: Flaw::LoneGoal(goal), .. }) => Ok(goal),
        Err(TextError { flaw: Flaw::NoBoard, .. }) => Err(Flaw::NotAGoal(excerpt(text)).into()),
        Err(error) => Err(TextError { line: error.line.filter(|_| text.contains('\n')), ..error }),
    }
}

/// Why a text is not one board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}", .0.line.filter(|&line| line > 1).map(|line| format!("line {line}: ")).unwrap_or_default(), .0.flaw)]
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

fn read_all(mut lines: TextLines, reader: &mut Reader) -> Outcome {
    let no_column = reader.hints.asked_names().next().map(|name| Flaw::NoColumn(excerpt(name)));
    let mut no_board = no_column.clone().unwrap_or(Flaw::NoBoard);
    // Titles, comments and a goal may stand above JSON or a table.
    while reader.pairing.starts == 0 {
        let Some(mut head) = lines.read_line()? else { break };
        let first = lines.number;
        let table = Table::from_header(&head, reader.hints, reader.text.layout.size);
        // A header or a lone bracket shows what it begins only by the next line that has more in it.
        let is_bracket = head.trim_start().starts_with(['[', '{']) && !head.contains(char::is_alphanumeric);
        let mut next = String::new();
        if table.is_some() || is_bracket {
            next = lines.skip_to_words(&mut head)?;
        }
        let start = [&head[..], &next].concat();
        if is_json(&start) {
            reader.end_text()?;
            read_json(lines.into_rest(start), &head, first, reader)?;
            return finish(reader, no_board);
        }
        if let Some(table) = table.filter(|table| table.fits(&next)) {
            reader.end_text()?;
            table.read(lines.into_rest(start), first, reader)?;
            return finish(reader, Flaw::NoBoard);
        }
        if head.contains("(:domain") {
            return Err(Flaw::Pddl.into());
        }
        if is_scramble(&head) {
            no_board = Flaw::Scramble;
        }
        head.lines().zip(first..).try_for_each(|(line, number)| reader.read_line(line, number))?;
        lines.put_back(next);
    }
    if let Some(flaw) = no_column {
        return Err(flaw.into());
    }
    while let Some(line) = lines.read_line()? {
        reader.read_line(&line, lines.number)?;
    }
    finish(reader, no_board)
}

fn finish(reader: &mut Reader, no_board: Flaw) -> Outcome {
    reader.end_text()?;
    reader.pairing.finish()?;
    if reader.pairing.starts == 0 { Err(no_board.into()) } else { Ok(()) }
}

/// Such as `D2 R U`, or `Scramble: up, left`.
fn is_scramble(line: &str) -> bool {
    let is_directions = |steps: Vec<WrittenMove>| {
        steps.len() > 1 && steps.iter().all(|step| matches!(step, WrittenMove::Direction(_)))
    };
    line.len() < 1000 && parse_moves(line).is_ok_and(is_directions)
}
