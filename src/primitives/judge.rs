//! Whatever a program gives as a heuristic, made ready for one goal.

use super::convert::{cells_value, name_of};
use super::heuristics::{as_native, bind};
use super::{Blank, board_value};
use crate::heuristics::{Estimator, Heuristic, HeuristicError};
use crate::puzzle::{Board, Shape, Tile};
use crate::scheme::{Result, Root, Signal, Value, Vm};
use crate::solver::Guide;

pub enum Judge {
    None,
    Native(Heuristic),
    Scheme(Lambda),
}

/// A Scheme procedure that serves as a heuristic.
pub struct Lambda {
    procedure: Root,
    /// Its second argument, if it requires one.
    goal: Option<Root>,
    shape: Shape,
    blank: Blank,
}

/// A judge that can be asked for values.
pub enum Evaluator<'a> {
    Zero,
    Native(Estimator),
    Scheme(&'a Lambda),
}

/// `#f` and `'()` stand for no heuristic.
pub fn is_none(heuristic: Value) -> bool {
    heuristic == Value::FALSE || heuristic == Value::NIL
}

impl Judge {
    /// It may run Scheme.
    pub fn resolve(vm: &mut Vm, heuristic: Value, goal: &Board, blank: Blank) -> Result<Judge> {
        if is_none(heuristic) {
            return Ok(Judge::None);
        }
        let heuristic = vm.heap.root(heuristic);
        match as_native(vm, heuristic.get(), goal)? {
            Some(native) => Ok(Judge::Native(native)),
            None => Judge::lambda(vm, heuristic.get(), goal, blank).map(Judge::Scheme),
        }
    }

    /// Any procedure, called as it is.
    pub fn lambda(vm: &mut Vm, procedure: Value, goal: &Board, blank: Blank) -> Result<Lambda> {
        let Some(arity) = vm.arity(procedure) else {
            let hint = match procedure.as_symbol() {
                Some(name) => Some(format!("write {} without the quote", vm.symbols.name(name))),
                None => vm
                    .real(procedure)
                    .ok()
                    .map(|_| "give the procedure itself, such as manhattan, and not a call of it".to_owned()),
            };
            return Err(vm
                .wrong_type("a heuristic (a procedure from a board to a number) or #f", procedure)
                .maybe_hint(hint));
        };
        if !arity.allows(1) && !arity.allows(2) {
            let name = name_of(vm, procedure);
            return Err(Signal::error(format!(
                "a heuristic takes a board, or a board and the goal, but {name} takes {arity}"
            )));
        }
        let goal_value =
            (arity.min == 2).then(|| board_value(vm, goal, blank)).map(|goal| vm.heap.root(goal));
        Ok(Lambda { procedure: vm.heap.root(procedure), goal: goal_value, shape: goal.shape(), blank })
    }

    pub fn guide(&self) -> Guide<'_> {
        match self {
            Judge::None => Guide::None,
            Judge::Native(heuristic) => Guide::Native(heuristic),
            Judge::Scheme(_) => Guide::Plugin,
        }
    }

    pub fn evaluator(&self, vm: &mut Vm, goal: &Board) -> Result<Evaluator<'_>> {
        Ok(match self {
            Judge::None => Evaluator::Zero,
            Judge::Native(heuristic) => Evaluator::Native(bind(vm, heuristic, goal)?),
            Judge::Scheme(lambda) => Evaluator::Scheme(lambda),
        })
    }
}

impl Evaluator<'_> {
    #[inline]
    pub fn estimate(&self, vm: &mut Vm, cells: &[Tile]) -> Result<f64> {
        match self {
            Evaluator::Zero => Ok(0.0),
            Evaluator::Native(estimator) => Ok(estimator.estimate(cells)),
            Evaluator::Scheme(lambda) => lambda.call(vm, cells).map(|(_, estimate)| estimate),
        }
    }
}

impl Lambda {
    /// Its value on a board, both as it gave it and as a float.
    #[inline(always)]
    pub fn call(&self, vm: &mut Vm, cells: &[Tile]) -> Result<(Value, f64)> {
        let board = cells_value(vm, cells, self.shape, self.blank);
        let result = match &self.goal {
            None => vm.apply(self.procedure.get(), &[board]),
            Some(goal) => vm.apply(self.procedure.get(), &[board, goal.get()]),
        };
        match result {
            Ok(value) => as_estimate(vm, value)
                .map(|estimate| (value, estimate))
                .ok_or_else(|| self.refusal(vm, cells, value)),
            Err(signal) => Err(self.failure(signal, cells)),
        }
    }

    pub fn show(&self, cells: &[Tile]) -> String {
        Board::from_permutation(self.shape, cells.into()).brief()
    }

    #[cold]
    fn failure(&self, signal: Signal, cells: &[Tile]) -> Signal {
        signal.note(format!("while the heuristic judged {}", self.show(cells)))
    }

    #[cold]
    fn refusal(&self, vm: &Vm, cells: &[Tile], value: Value) -> Signal {
        let (name, board) = (name_of(vm, self.procedure.get()), self.show(cells));

        Signal::error(format!(
            "a heuristic must give a number, 0 or more, but {name} gave {} for {board}",
            vm.show(value)
        ))
        .hint_if_unspecified(value)
    }
}

/// A real number, 0 or more.
#[inline(always)]
pub fn as_estimate(vm: &Vm, value: Value) -> Option<f64> {
    let estimate = match value.as_int() {
        Some(whole) => whole as f64,
        None => vm.real(value).ok()?,
    };
    (estimate >= 0.0).then_some(estimate)
}

pub fn heuristic_error(error: HeuristicError) -> Signal {
    match error {
        HeuristicError::Interrupted => Signal::interrupted(),
        HeuristicError::Goal { ref needed, .. } => Signal::error(&error)
            .hint(format!("set the goal with #:goal '{needed}, or with current-goal"))
            .unblamed(),
        HeuristicError::Size { .. } => Signal::error(error).unblamed(),
        _ => Signal::error(error),
    }
}
