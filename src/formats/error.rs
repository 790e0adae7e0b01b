//! What can be wrong with a text of boards, or in doubt.

use std::{fmt, io};

use super::goal::Goal;
use crate::puzzle::{BLANK, PuzzleError, Shape};

/// Four times the text of the largest board.
pub const MAX_LINE: usize = 1 << 20;

/// How a stage of the reader ends.
pub type Outcome = Result<(), TextError>;

/// A flaw and its place. It displays with the command-line flag that settles it, if one does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct TextError {
    /// From 1; none for a flaw of the whole text.
    pub line: Option<u64>,
    pub flaw: Flaw,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    // These are about the source as a whole.
    /// The caller has broken off, and never sees this.
    #[error("the rest was not wanted")]
    Unwanted,
    #[error("cannot read it: {0}")]
    Io(String),
    #[error(
        "this is not text; save the boards as plain text or CSV, in UTF-8 or in UTF-16 with a byte-order mark"
    )]
    Binary,
    #[error(
        "this is PDDL, which Taquin does not read; write the start and the goal as grids, under `start:` and `goal:`"
    )]
    Pddl,
    #[error("this is not valid JSON: {0}")]
    BadJson(String),
    #[error("no column or key is named `{0}`")]
    NoColumn(String),
    #[error("there is no column `{name}`, only {others}")]
    NotInHeader { name: String, others: String },
    #[error("the line is longer than {} MiB, and a board has at most {} cells", MAX_LINE >> 20, Shape::MAX_CELLS)]
    LongLine,
    #[error("this board is too large: the limit is {} cells", Shape::MAX_CELLS)]
    TooManyCells,
    #[error("no board was found; write its tiles as numbers, as in 1 2 3 / 4 X 5 / 6 7 8")]
    NoBoard,
    #[error("these are moves, not a board; taquin generate --scramble MOVES gives the board that they make")]
    Scramble,
    #[error("a second board starts here, where one was expected")]
    SecondBoard,
    #[error("`{0}` is not a size; write the rows and the columns, as in 3x4")]
    NotASize(String),
    #[error("`{0}` is not a goal; give a board, a file that holds one, blank-last, blank-first or snail")]
    #[cfg(feature = "cli")]
    NotAGoal(String),

    // These take one board's place.
    #[error("{0}{advice}", advice = advice(.0))]
    Puzzle(#[from] PuzzleError),
    #[error("`{0}` is neither a tile nor the blank")]
    NotATile(String),
    #[error("a letter can only be the blank; if these are tiles, write A to F as 10 to 15")]
    Letters,
    #[error(
        "this line could be a size or a board's number, but no board follows it; delete it, or put # before it"
    )]
    LoneNumber,
    #[error(
        "the rows down to line {last} are neither one board nor several whole ones; put an empty line between boards"
    )]
    RunTogether { last: u64 },
    #[error(
        "these {0} tiles have no blank among them; write it as X or 0 (a spreadsheet may have dropped a leading 0)"
    )]
    NoBlank(usize),
    #[error(
        "a row of {0} cells is not a square board, and no further rows complete it; if this line is no board, put # before it"
    )]
    LoneRow(usize),
    #[error("these {} cells could be {wide} or {}×{}", wide.cells(), wide.cols(), wide.rows())]
    WhichShape { wide: Shape },
    #[error("this line could be {first}, or {second}")]
    TwoReadings { first: String, second: String, size: Option<Shape> },
    #[error("this line has other numbers beside its board than the other lines have; write them all alike")]
    OtherLayout,
    #[error("the size is given as {stated}, but this board is {found}")]
    WrongSize { stated: Shape, found: Shape },
    #[error("line {line} is neither the size of this {shape} board, nor its number, nor a count of boards")]
    UnfitNumber { line: u64, shape: Shape },
    #[error("the {0} that starts here is never closed")]
    Unclosed(&'static str),
    #[error("the column `{0}` holds no board")]
    EmptyColumn(String),
    #[error(
        "these numbers could be each cell's tile or each tile's position; label them `board:` or `positions for each tile:`"
    )]
    WhichListing,
    #[error("its goal, on line {line}, is bad: {flaw}")]
    BadGoal { line: u64, flaw: Box<Flaw> },

    // These could change the answers for other boards, and so end the text.
    #[error("the goal `{0}` is neither a board, nor blank-last, blank-first or snail")]
    NoGoal(String),
    #[error("`{0}` speaks of a goal, but is no label; write just `goal:` before the goal's board")]
    UnclearLabel(String),
    #[error("this goal is not the one asked for")]
    OtherGoal,
    #[error("this goal comes too late for the boards before it; put it above them")]
    LateGoal,
    #[error("no goal follows this board, though one follows those before it; give it one")]
    MissingGoal,
    #[error("this is labelled as a goal, but no board goes with it")]
    LoneGoal(Goal),
    #[error("this goal follows another, with no board for both; keep one of them")]
    TwoGoals,
    #[error("no board follows this label; a label goes above its board, not below")]
    LoneLabel,
    #[error("starts and goals take turns, but one has no partner (starts: {starts}, goals: {goals})")]
    Unpaired { starts: u64, goals: u64 },
    #[error("a goal in a Python dictionary is read only if each start has its own; write the text as JSON")]
    Dictionary,
    #[error(
        "{count} is neither the size of the next board nor the count of boards, which is {boards}; mend it, or put # before it"
    )]
    WrongCount { count: usize, boards: usize },
    #[error(
        "two boards side by side could be two starts, or a start and its goal; put starts one under the other"
    )]
    SideBySide,
    #[error("the column `{0}` holds boards too; if they do not matter, name the column of the starts")]
    UnusedColumn(String),
    #[error("this line could be a header of column numbers, or the board with its tiles in order")]
    MayBeHeader,
    #[error("{}: {cause}", if first == last { format!("the answer for board {first} is void") } else { format!("the answers for boards {first} to {last} are void") })]
    Voids { cause: Box<Flaw>, first: u64, last: u64 },

    // These are notes. Each answer is still true of the goal that is printed with it.
    #[error("there are just two boards, and each was taken as a start")]
    TwoBoards,
    #[error("this result names no goal and has no moves to show it")]
    UnknownGoal,
    #[error("this result holds no board, and was passed over")]
    EmptyResult,
}

/// Programs that count cells from 1 often let the highest number be the blank.
fn advice(error: &PuzzleError) -> String {
    match *error {
        PuzzleError::ForeignTile { tile, shape, missing: BLANK } if usize::from(tile) == shape.cells() => {
            format!("; if {tile} is the blank, write it as 0")
        }
        _ => String::new(),
    }
}

/// An option of the reader, which the command line and Scheme each spell in their own way.
pub enum Flag<'a> {
    Size(Shape),
    Goal,
    Pairs,
    Column(&'a str),
    GoalColumn(&'a str),
}

impl Flaw {
    pub(super) fn at(self, line: u64) -> TextError {
        TextError { line: Some(line), flaw: self }
    }

    /// The option that settles this flaw, if one does, and the words that lead up to it.
    pub fn cure(&self) -> Option<(&'static str, Flag<'_>)> {
        Some(match self {
            Flaw::WhichShape { wide: shape } | Flaw::TwoReadings { size: Some(shape), .. } => {
                ("say which, as in", Flag::Size(*shape))
            }
            Flaw::TwoReadings { .. } => ("give the place of the first tile, as in", Flag::Column("1")),
            Flaw::UnfitNumber { shape, .. } => ("if it does not matter, add", Flag::Size(*shape)),
            Flaw::OtherGoal => ("leave out", Flag::Goal),
            Flaw::MissingGoal | Flaw::LateGoal | Flaw::Dictionary => ("or use", Flag::Goal),
            Flaw::NoGoal(_) => ("write one of those, or give it with", Flag::Goal),
            Flaw::UnclearLabel(_) => ("or give the goal with", Flag::Goal),
            Flaw::UnknownGoal => ("if it had another, use", Flag::Goal),
            Flaw::TwoBoards => ("if the second is the goal of the first, add", Flag::Pairs),
            Flaw::SideBySide => ("for a start and its goal, add", Flag::Pairs),
            Flaw::UnusedColumn(name) => ("if they are the goals, add", Flag::GoalColumn(name)),
            Flaw::MayBeHeader => {
                ("for a board give the column as 1, and for a header add", Flag::Column("0"))
            }
            Flaw::BadGoal { flaw: cause, .. } | Flaw::Voids { cause, .. } => return cause.cure(),
            _ => return None,
        })
    }
}

impl From<Flaw> for TextError {
    fn from(flaw: Flaw) -> TextError {
        TextError { line: None, flaw }
    }
}

impl From<io::Error> for TextError {
    fn from(error: io::Error) -> TextError {
        match error.kind() {
            io::ErrorKind::InvalidData => Flaw::Binary.into(),
            _ => Flaw::Io(error.to_string()).into(),
        }
    }
}

impl fmt::Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        write!(f, "{}", self.flaw)?;
        let Some((lead, flag)) = self.flaw.cure() else { return Ok(()) };
        match flag {
            Flag::Size(size) => write!(f, "; {lead} --size {}x{}", size.rows(), size.cols()),
            Flag::Goal => write!(f, "; {lead} --goal"),
            Flag::Pairs => write!(f, "; {lead} --pairs"),
            Flag::Column(name) => write!(f, "; {lead} --column {name}"),
            Flag::GoalColumn(name) if name.chars().all(|c| c.is_alphanumeric() || c == '_') => {
                write!(f, "; {lead} --goal-column {name}")
            }
            Flag::GoalColumn(name) => write!(f, "; {lead} --goal-column '{}'", name.replace('\'', r"'\''")),
        }
    }
}

/// Enough of a user's text to find it by, and nothing that would steer a terminal.
pub(super) fn excerpt(text: &str) -> String {
    let start = text.chars().take(40).map(|c| if c.is_control() { ' ' } else { c });
    start.chain(text.chars().nth(40).map(|_| '…')).collect()
}
