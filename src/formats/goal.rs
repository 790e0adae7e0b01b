//! Goals by name, and whatever else the user says about a text of boards.

use std::fmt;

use crate::puzzle::{Board, PuzzleError, Shape};

/// What the user has said about the boards, beside the text.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The shape of every board.
    pub size: Option<Shape>,
    /// The goal of every board. It is an error for the text to give another.
    pub goal: Option<Goal>,
    /// Boards alternate: a start, then its goal.
    pub pairs: bool,
    /// The column or the key that holds the boards. Without a header, the place of a line's first tile, from 1.
    pub column: Option<String>,
    /// The column or the key that holds their goals.
    pub goal_column: Option<String>,
    /// Each board is handed over as soon as it is whole, and none is held back for a goal that may follow.
    pub is_line_buffered: bool,
}

impl Hints {
    /// `column`, unless it is a number.
    pub(super) fn column_name(&self) -> Option<&str> {
        self.column.as_deref().filter(|name| name.parse::<u64>().is_err())
    }

    pub(super) fn asked_names(&self) -> impl Iterator<Item = &str> {
        self.column_name().into_iter().chain(self.goal_column.as_deref())
    }

    /// How many numbers stand before each flat board, if `column` says.
    pub(super) fn numbers_before(&self) -> Option<usize> {
        self.column.as_ref()?.parse::<usize>().ok()?.checked_sub(1)
    }
}

/// A goal that fits any shape, or one board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    #[default]
    BlankLast,
    BlankFirst,
    Snail,
    Board(Board),
}

impl Goal {
    pub fn named(text: &str) -> Option<Goal> {
        let letters: String = text.chars().filter(|c| c.is_alphanumeric()).take(20).collect();
        match letters.to_lowercase().as_str() {
            "blanklast" | "standard" => Some(Goal::BlankLast),
            "blankfirst" => Some(Goal::BlankFirst),
            "snail" | "spiral" => Some(Goal::Snail),
            _ => None,
        }
    }

    /// The named goals that `board` can reach.
    pub fn usual_for(board: &Board) -> Vec<Goal> {
        let reachable = |goal: &Goal| goal.board(board.shape()).is_ok_and(|goal| board.can_reach(&goal));
        [Goal::BlankLast, Goal::BlankFirst, Goal::Snail].into_iter().filter(reachable).collect()
    }

    /// This goal for boards of `shape`.
    pub fn board(&self, shape: Shape) -> Result<Board, PuzzleError> {
        match self {
            Goal::BlankLast => Ok(Board::goal(shape)),
            Goal::BlankFirst => Ok(Board::blank_first(shape)),
            Goal::Snail => Ok(Board::snail(shape)),
            Goal::Board(goal) if goal.shape() == shape => Ok(goal.clone()),
            Goal::Board(goal) => Err(PuzzleError::GoalShape { board: shape, goal: goal.shape() }),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::BlankLast => f.write_str("blank-last"),
            Goal::BlankFirst => f.write_str("blank-first"),
            Goal::Snail => f.write_str("snail"),
            Goal::Board(board) => board.fmt(f),
        }
    }
}
