//! What a search was about: a board or a problem.

use super::picture::Picture;
use crate::puzzle::{Board, Move};

/// What was searched, and the solution if there was one. The start is the one from which that leads.
#[derive(Clone, Debug)]
pub enum Subject {
    Board {
        start: Board,
        goal: Board,
        /// The name of the procedure that priced the moves, if one did.
        prices: Option<String>,
        moves: Option<Vec<Move>>,
    },
    Problem {
        name: String,
        /// Tells apart two problems of one name.
        serial: u64,
        start: Picture,
        actions: Option<Vec<String>>,
        /// The state after each action, unless they are too many to draw or a map shows them.
        steps: Vec<Picture>,
    },
}

impl Subject {
    pub fn start(&self) -> Picture {
        match self {
            Subject::Board { start, .. } => Picture::Board(start.clone()),
            Subject::Problem { start, .. } => start.clone(),
        }
    }

    /// The start board, or the problem's name.
    pub fn title(&self) -> String {
        match self {
            Subject::Board { start, .. } => start.brief(),
            Subject::Problem { name, .. } => name.clone(),
        }
    }

    /// What a step of its solution is called.
    pub fn step_noun(&self) -> &'static str {
        if matches!(self, Subject::Board { .. }) { "move" } else { "step" }
    }

    /// Equal for two searches whose solutions can be compared.
    pub fn key(&self) -> impl Eq + std::hash::Hash {
        match self {
            Subject::Board { goal, prices, .. } => (self.start(), Ok((goal, prices))),
            Subject::Problem { serial, .. } => (self.start(), Err(serial)),
        }
    }
}
