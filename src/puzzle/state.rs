//! A board with its history.

use std::rc::Rc;

use super::{Board, Direction, Move};

/// A board and the moves that led to it. Successors share their parent's moves.
#[derive(Clone)]
pub struct State {
    board: Board,
    depth: u32,
    last: Option<Rc<Step>>,
}

struct Step {
    step: Move,
    before: Option<Rc<Step>>,
}

/// A path may be millions of moves long, so it is dropped by a loop.
impl Drop for Step {
    fn drop(&mut self) {
        let mut before = self.before.take();
        while let Some(mut step) = before.and_then(Rc::into_inner) {
            before = step.before.take();
        }
    }
}

impl From<Board> for State {
    fn from(board: Board) -> State {
        State { board, depth: 0, last: None }
    }
}

impl State {
    /// What the last move takes on the heap, for as long as any descendant lives.
    pub const BYTES_FOR_A_MOVE: usize = 48;

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of its moves.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    pub fn last_move(&self) -> Option<Move> {
        self.last.as_ref().map(|last| last.step)
    }

    /// Its moves, the first one first.
    pub fn moves(&self) -> Vec<Move> {
        let steps = std::iter::successors(self.last.as_deref(), |step| step.before.as_deref());
        let mut moves: Vec<Move> = steps.map(|step| step.step).collect();
        moves.reverse();
        moves
    }

    /// The state after the *blank* takes one step, or nothing at the edge.
    pub fn successor(&self, way: Direction) -> Option<State> {
        let mut board = self.board.clone();
        let step = board.move_blank(way)?;
        let last = Some(Rc::new(Step { step, before: self.last.clone() }));
        Some(State { board, depth: self.depth + 1, last })
    }
}
