//! Goals by name.

use std::fmt;

use super::error::excerpt;
use super::{Hints, Problem, TextError, parse_board};
use crate::puzzle::{Board, PuzzleError, Shape};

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
    /// A goal's name, or a board in any form.
    pub fn parse(text: &str, size: Option<Shape>) -> Result<Goal, TextError> {
        if let Some(goal) = Goal::named(text) {
            return Ok(goal);
        }
        let text = &text.to_lowercase().replacen("goal", "", 1);
        match parse_board(text, &Hints { size, goal: None }).map_err(|error| error.problem) {
            Ok(entry) => Ok(Goal::Board(entry.board)),
            Err(Problem::NoBoard) => Err(Problem::NotAGoal(excerpt(text)).into()),
            Err(problem) => Err(problem.into()),
        }
    }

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
