//! What can be wrong with a text of boards.

use std::fmt;

use super::lines::MAX_LINE;
use crate::puzzle::{PuzzleError, Shape};

/// A problem and its place. It displays with the command-line flag that settles it, if one does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct TextError {
    /// From 1; none for a problem of the whole text.
    pub line: Option<u64>,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("cannot read it: {0}")]
    Io(String),
    #[error(
        "this is not text; save the boards as plain text or CSV, in UTF-8 or in UTF-16 with a byte-order mark"
    )]
    Binary,
    #[error("the line is longer than {} MiB, and a board has at most {} cells", MAX_LINE >> 20, Shape::MAX_CELLS)]
    LongLine,
    #[error("no board was found; write one as 1 2 3 / 4 X 5 / 6 7 8, for example")]
    NoBoard,
    #[error("a second board starts here, where one was expected")]
    SecondBoard,
    #[error("`{0}` is neither a tile nor the blank")]
    NotATile(String),
    #[error("`{0}` is not a size; write the rows and the columns, as in 3x4")]
    NotASize(String),
    #[error("`{0}` is not a goal; give a board, blank-last, blank-first or snail")]
    NotAGoal(String),
    #[error("the number {0} stands alone, with no board after it")]
    LoneNumber(u64),
    #[error("these {0} tiles have no blank among them; write it as X or 0")]
    NoBlank(usize),
    #[error("a row of {0} cells is not a square board, and no further rows complete it")]
    LoneRow(usize),
    #[error("these {} cells could be {wide} or {}×{}", wide.cells(), wide.cols(), wide.rows())]
    WhichShape { wide: Shape },
    #[error("the first number could be a tile, or the number of a {square} board")]
    WhichNumber { square: Shape },
    #[error("the size is given as {stated}, but this board is {found}")]
    WrongSize { stated: Shape, found: Shape },
    #[error("a bracket around this board is never closed")]
    OpenBracket,
    #[error("the comment that starts here is never closed")]
    OpenComment,
    #[error("the column `{0}` holds no board")]
    EmptyColumn(String),
    #[error(
        "these numbers could be each cell's tile or each tile's position; \
         label them `board:` or `positions for each tile:`"
    )]
    WhichListing,
    #[error("its goal, on line {line}, is bad: {problem}")]
    BadGoal { line: u64, problem: Box<Problem> },
    #[error("line {line} gives this board the goal {goal}, which is not the one asked for")]
    OtherGoal { line: u64, goal: String },
    #[error("no goal follows this board, though one follows those before it; give it one too")]
    MissingGoal,
    #[error("this goal comes too late for the boards before it; put it above them")]
    LateGoal,
    #[error("this is labelled as a goal, but no board goes with it")]
    LoneGoal,
}

impl Problem {
    pub(super) fn at(self, line: u64) -> TextError {
        TextError { line: Some(line), problem: self }
    }

    /// The size that would settle this problem, if one would.
    pub fn settling_size(&self) -> Option<Shape> {
        match self {
            Problem::WhichShape { wide: shape } | Problem::WhichNumber { square: shape } => Some(*shape),
            _ => None,
        }
    }
}

impl From<Problem> for TextError {
    fn from(problem: Problem) -> TextError {
        TextError { line: None, problem }
    }
}

impl TextError {
    /// Whether the source failed, and not a board in it. Nothing follows such an error.
    pub fn is_io(&self) -> bool {
        matches!(self.problem, Problem::Io(_) | Problem::Binary)
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        write!(f, "{}", self.problem)?;
        match (&self.problem, self.problem.settling_size()) {
            (_, Some(size)) => write!(f, "; say which, as in --size {}x{}", size.rows(), size.cols()),
            (Problem::OtherGoal { .. }, _) => f.write_str("; leave out --goal to use it"),
            (Problem::LateGoal | Problem::MissingGoal, _) => f.write_str(", or use --goal"),
            _ => Ok(()),
        }
    }
}

/// Enough of a user's text to find it by, and nothing that would steer a terminal.
pub(super) fn excerpt(text: &str) -> String {
    let mut start: String = text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(40).is_some() {
        start.push('…');
    }
    start
}
