//! Scheme procedures inside a native search.

use std::cell::RefCell;

use super::convert::{estimate_value, name_of};
use super::judge::{Evaluator, is_none};
use super::queues::priority;
use super::states::{SchemeState, as_state};
use super::{Blank, Judge, spelled_board};
use crate::puzzle::{Board, State, Tile};
use crate::scheme::data::Number;
use crate::scheme::{Arity, Foreign, Result, Root, Signal, Value, Vm};
use crate::solver::{Outcome, Plugin, Queued, Ticket};

/// So many states at the front of a queue are checked in full when it is returned, and the rest when they get there.
const CHECKED_AHEAD: usize = 64;

/// Runs a search's Scheme procedures. The first that fails ends the search as interrupted.
pub struct SchemeCallbacks<'a> {
    vm: &'a mut Vm,
    evaluator: Evaluator<'a>,
    goal: &'a Board,
    blank: Blank,
    /// The queue function or the priority, if the search needs one.
    procedure: Option<Root>,
    queue: Option<Queue>,
    /// The latest values of the heuristic that a float cannot stand for, such as 1/2.
    exact: Vec<Number>,
    /// How many more states the trace will show.
    to_trace: u64,
    pub failure: Option<Signal>,
}

struct Queue {
    states: Root,
    /// The [`Remembering`] that the queue function is handed, and its serial number.
    heuristic: Root,
    serial: u64,
}

impl<'a> SchemeCallbacks<'a> {
    pub fn new(
        vm: &'a mut Vm,
        evaluator: Evaluator<'a>,
        goal: &'a Board,
        blank: Blank,
    ) -> SchemeCallbacks<'a> {
        SchemeCallbacks {
            vm,
            evaluator,
            goal,
            blank,
            procedure: None,
            queue: None,
            exact: Vec::new(),
            to_trace: 0,
            failure: None,
        }
    }

    pub fn trace_up_to(&mut self, states: u64) {
        self.to_trace = states;
    }

    pub fn use_priority(&mut self, priority: Root) {
        self.procedure = Some(priority);
    }

    pub fn use_queue_function(&mut self, queue_function: Root, heuristic: Value) {
        let searches = self.vm.state::<Serials>();
        searches.0 += 1;
        let remembering =
            Remembering { serial: searches.0, goal: self.goal.clone(), name: name_of(self.vm, heuristic) };
        let (serial, heap) = (remembering.serial, &mut self.vm.heap);
        let heuristic = heap.foreign(remembering, &[heuristic]);
        self.queue = Some(Queue { states: heap.root(Value::NIL), heuristic: heap.root(heuristic), serial });
        self.procedure = Some(queue_function);
    }

    #[inline]
    fn keep_failure<T>(&mut self, result: Result<T>) -> std::result::Result<T, Outcome> {
        result.map_err(|signal| {
            self.failure = Some(signal);
            Outcome::Interrupted
        })
    }

    fn procedure(&self) -> Value {
        self.procedure.as_ref().map_or(Value::FALSE, Root::get)
    }

    /// The number that the heuristic gave as `estimate`.
    fn number(&self, estimate: f64) -> Number {
        let whole = estimate as i32;
        let plain =
            || if f64::from(whole) == estimate { Number::Int(whole.into()) } else { Number::Float(estimate) };
        self.exact.iter().find(|number| number.to_f64() == estimate).cloned().unwrap_or_else(plain)
    }

    /// The length of what the queue function returned, which must be a list of states.
    fn measure(&self, queue: Value) -> Result<usize> {
        let (heap, mut rest, mut length) = (&self.vm.heap, queue, 0);
        while let Some((item, next)) = heap.pair(rest).filter(|_| length <= heap.size()) {
            if length < CHECKED_AHEAD || !item.is_object() {
                self.state_in_queue(item)?;
            }
            (rest, length) = (next, length + 1);
        }
        match rest {
            Value::NIL => Ok(length),
            _ => Err(self.not_a_queue(format!("returned {}", self.vm.show(queue)))),
        }
    }

    fn state_in_queue(&self, item: Value) -> Result<&SchemeState> {
        match as_state(self.vm, item) {
            Some(held) if held.state.board().shape() == self.goal.shape() => Ok(held),
            Some(held) => {
                let (shape, wanted) = (held.state.board().shape(), self.goal.shape());
                Err(self.not_a_queue(format!("put a {shape} state in a {wanted} search")))
            }
            None => Err(self.not_a_queue(format!("returned a list that holds {}", self.vm.show(item)))),
        }
    }

    fn not_a_queue(&self, deed: String) -> Signal {
        let name = name_of(self.vm, self.procedure());
        Signal::error(format!("a queue function must return a list of states, but {name} {deed}"))
    }
}

impl Plugin for SchemeCallbacks<'_> {
    fn estimate(&mut self, cells: &[Tile]) -> std::result::Result<f64, Outcome> {
        let Evaluator::Scheme(lambda) = self.evaluator else {
            let result = self.evaluator.estimate(self.vm, cells);
            return self.keep_failure(result);
        };
        let result = lambda.call(self.vm, cells);
        let (value, estimate) = self.keep_failure(result)?;
        if self.procedure.is_some() && value.as_int().is_none() {
            self.exact.extend(self.vm.heap.as_number(value));
        }
        Ok(estimate)
    }

    fn priority(&mut self, depth: u32, estimate: f64) -> std::result::Result<f64, Outcome> {
        let estimate = self.vm.heap.number(self.number(estimate));
        self.exact.clear();
        let result = priority(self.vm, self.procedure(), depth, estimate);
        self.keep_failure(result)
    }

    fn begin_round(&mut self, cutoff: Option<u32>) -> std::result::Result<(), Outcome> {
        if let Some(queue) = &self.queue {
            queue.states.set(Value::NIL);
        }
        let Some(cutoff) = cutoff.filter(|_| self.to_trace > 0) else { return Ok(()) };
        let result = self.vm.write(&format!("cutoff {cutoff}\n"));
        self.keep_failure(result)
    }

    fn enqueue(&mut self, states: Vec<Queued>) -> std::result::Result<usize, Outcome> {
        let Some(queue) = &self.queue else { return Ok(0) };
        let mut new = Value::NIL;
        for Queued { state, estimate, ticket } in states.into_iter().rev() {
            let estimate = RefCell::new(Some((queue.serial, self.number(estimate))));
            let state = self
                .vm
                .heap
                .foreign(SchemeState { state, blank: self.blank, ticket: Some(ticket), estimate }, &[]);
            new = self.vm.heap.cons(state, new);
        }
        self.exact.clear();
        let returned = self.vm.apply(self.procedure(), &[queue.states.get(), new, queue.heuristic.get()]);
        let length =
            returned.inspect(|&states| queue.states.set(states)).and_then(|states| self.measure(states));
        self.keep_failure(length)
    }

    fn dequeue(&mut self) -> std::result::Result<Option<(State, Option<Ticket>)>, Outcome> {
        let Some(queue) = &self.queue else { return Ok(None) };
        let Some((first, rest)) = self.vm.heap.pair(queue.states.get()) else { return Ok(None) };
        queue.states.set(rest);
        let state = self.state_in_queue(first).map(|held| Some((held.state.clone(), held.ticket)));
        self.keep_failure(state)
    }

    fn trace(
        &mut self,
        number: u64,
        board: &Board,
        depth: u32,
        estimate: Option<f64>,
    ) -> std::result::Result<(), Outcome> {
        self.to_trace = self.to_trace.saturating_sub(1);
        let estimate =
            estimate.map(|estimate| format!("  h {}", crate::lab::number(estimate))).unwrap_or_default();
        let board = super::board_value(self.vm, board, self.blank);
        let board = self.vm.print(board, crate::scheme::data::printer::Style::Write);
        let result = board
            .and_then(|board| self.vm.write(&format!("{number:>4}  {board}  depth {depth}{estimate}\n")));
        self.keep_failure(result)
    }
}

/// How many searches have had a queue function of the user's.
#[derive(Default)]
struct Serials(u64);

/// The heuristic that a queue function is handed: it takes states too, and judges each only once.
/// Its slot holds the search's own heuristic.
struct Remembering {
    serial: u64,
    goal: Board,
    name: String,
}

/// The state's value, if `heuristic` is one that remembers it.
pub fn remembered(vm: &mut Vm, heuristic: Value, state: Value) -> Option<Value> {
    let wanted = vm.heap.as_foreign::<Remembering>(heuristic)?.serial;
    let (_, number) =
        as_state(vm, state)?.estimate.borrow().clone().filter(|&(serial, _)| serial == wanted)?;
    Some(vm.heap.number(number))
}

impl Foreign for Remembering {
    fn describe(&self) -> String {
        self.name.clone()
    }

    fn arity(&self) -> Option<Arity> {
        Some(Arity::exactly(1))
    }

    fn call(&self, vm: &mut Vm, this: Value, args: &[Value]) -> Result {
        if let Some(value) = remembered(vm, this, args[0]) {
            return Ok(value);
        }
        let (heuristic, (board, blank)) = (vm.heap.slots(this)[0], spelled_board(vm, args[0])?);
        if is_none(heuristic) {
            return Ok(estimate_value(vm, 0.0));
        }
        if board.shape() != self.goal.shape() {
            return Err(Signal::error(crate::puzzle::PuzzleError::GoalShape {
                board: board.shape(),
                goal: self.goal.shape(),
            }));
        }
        let state = vm.heap.root(args[0]);
        let (value, _) = Judge::lambda(vm, heuristic, &self.goal, blank)?.call(vm, board.cells())?;
        if let Some(held) = as_state(vm, state.get()) {
            held.estimate.replace(vm.heap.as_number(value).map(|number| (self.serial, number)));
        }
        Ok(value)
    }
}
