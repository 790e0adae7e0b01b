//! States: boards with the moves that led to them.

use std::cell::RefCell;

use super::{Blank, board_value, moves_value, spelled_board};
use crate::puzzle::{Direction, State};
use crate::scheme::data::Number;
use crate::scheme::{Foreign, Primitive, Result, Value, Vm, primitive};
use crate::solver::Ticket;

pub const PRIMITIVES: &[Primitive] = &[
    primitive("(state? x)", "Whether it is a state: a board and the moves that led to it.", |vm, a| {
        Ok(as_state(vm, a[0]).is_some().into())
    }),
    primitive("(state-board state)", "Its board.", |vm, a| {
        let (board, blank) = spelled_board(vm, a[0])?;
        Ok(board_value(vm, &board, blank))
    }),
    primitive(
        "(state-moves state)",
        "The moves that led to it, the first one first. A board has none.",
        |vm, a| {
            let moves = state(vm, a[0])?.0.moves();
            Ok(moves_value(vm, &moves))
        },
    ),
    primitive("(state-depth state)", "The number of its moves.", |vm, a| {
        depth(vm, a[0]).map(|depth| Value::int(depth.into()))
    }),
    primitive(
        "(expandState state)",
        "The successors of a state or a board, the blank going up, left, down and right.",
        |vm, a| {
            let (state, blank) = state(vm, a[0])?;
            let successors = Direction::ALL.into_iter().filter_map(|way| state.successor(way));
            let successors: Vec<Value> =
                successors.map(|state| vm.heap.foreign(SchemeState::new(state, blank), &[])).collect();
            Ok(vm.heap.list(&successors))
        },
    )
    .also(&["expandstate"]),
];

/// A state, as Scheme holds it.
pub struct SchemeState {
    pub state: State,
    pub blank: Blank,
    /// Set if a search made it.
    pub ticket: Option<Ticket>,
    /// The serial number of the search whose heuristic last judged it, and the value.
    pub estimate: RefCell<Option<(u64, Number)>>,
}

impl SchemeState {
    pub fn new(state: State, blank: Blank) -> SchemeState {
        SchemeState { state, blank, ticket: None, estimate: RefCell::new(None) }
    }
}

impl Foreign for SchemeState {
    fn describe(&self) -> String {
        format!("state {} at depth {}", self.state.board().brief(), self.state.depth())
    }

    fn bytes(&self) -> usize {
        size_of::<SchemeState>() + size_of_val(self.state.board().cells()) + State::BYTES_FOR_A_MOVE
    }
}

#[inline]
pub fn as_state(vm: &Vm, value: Value) -> Option<&SchemeState> {
    vm.heap.as_foreign(value)
}

/// A state, or a board as a state with no moves.
pub fn state(vm: &Vm, value: Value) -> Result<(State, Blank)> {
    match as_state(vm, value) {
        Some(held) => Ok((held.state.clone(), held.blank)),
        None => spelled_board(vm, value).map(|(board, blank)| (board.into(), blank)),
    }
}

pub fn depth(vm: &Vm, value: Value) -> Result<u32> {
    as_state(vm, value).map_or_else(|| spelled_board(vm, value).map(|_| 0), |held| Ok(held.state.depth()))
}
