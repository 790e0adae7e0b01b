//! What a Scheme program can search: boards, or a problem of its own.

use std::hash::Hash;

use num_bigint::BigInt;

use super::grain::Grain;
use crate::puzzle::Tile;
use crate::report::{Cost, Picture};
use crate::scheme::data::Number;
use crate::scheme::data::printer::Style;
use crate::scheme::{Result, Value, Vm};
use crate::search::{Path, Step};

pub type StepIn<D> = Step<<D as Domain>::State, <D as Domain>::Action>;
pub type PathIn<D> = Path<<D as Domain>::State, <D as Domain>::Action>;

/// A [`Problem`](crate::search::Problem) less its heuristic, with the way that Scheme sees its states and
/// actions. A method that takes the machine may run Scheme, unless it says otherwise.
pub trait Domain: Sized + 'static {
    type State: Clone + Eq + Hash;
    type Action: Clone;

    /// What the manual calls a state as the program sees it: `"board"` or `"value"`.
    const NOUN: &str;

    fn successors(&self, vm: &mut Vm, state: &Self::State, out: &mut Vec<StepIn<Self>>) -> Result<()>;

    fn predecessors(&self, vm: &mut Vm, state: &Self::State, out: &mut Vec<StepIn<Self>>) -> Result<()>;

    fn is_goal(&self, vm: &mut Vm, state: &Self::State) -> Result<bool>;

    /// As [`Problem::index`](crate::search::Problem::index).
    fn index(_state: &Self::State) -> Option<usize> {
        None
    }

    /// The goal, if there is just one.
    fn goal(&self) -> Option<Self::State>;

    /// The memory that so many states hold outside themselves and outside Scheme's heap.
    fn bytes(&self, states: usize) -> usize;

    /// A state as the program sees it: a board's rows, or a problem's value. It runs no Scheme.
    fn value(&self, vm: &mut Vm, state: &Self::State) -> Value;

    /// The other way round.
    fn state(&self, vm: &mut Vm, value: Value) -> Result<Self::State>;

    /// It runs no Scheme.
    fn action_value(&self, vm: &mut Vm, action: &Self::Action) -> Value;

    /// An action's cost, if the program gave it as an exact integer.
    fn exact_cost(&self, vm: &Vm, action: &Self::Action) -> Option<Number>;

    /// What the costs that it has given so far have in common.
    fn grain(&self, vm: &Vm) -> Grain;

    /// What can be said of a state without the machine, to follow the word "state".
    fn title(&self, state: &Self::State) -> String;

    /// A state as `display` prints it, for the alphabetical tie rule. It runs no Scheme.
    fn printed(&self, vm: &mut Vm, state: &Self::State) -> String {
        let value = self.value(vm, state);
        vm.print(value, Style::Display).unwrap_or_default()
    }

    /// A state for a message.
    fn brief(&self, vm: &Vm, state: &Self::State) -> String;

    fn picture(&self, vm: &mut Vm, state: &Self::State) -> Result<Picture>;

    /// A path that was made in `other` as one of this domain; or else what it is, for a message.
    fn adopt(&self, other: &Self, path: &PathIn<Self>) -> std::result::Result<PathIn<Self>, String>;

    /// What a built-in heuristic looks at.
    fn cells(_state: &Self::State) -> &[Tile] {
        &[]
    }

    /// What `actions` cost: exact if each one's cost is, and otherwise `g`.
    fn cost<'a>(&self, vm: &Vm, actions: impl Iterator<Item = &'a Self::Action>, g: f64) -> Cost {
        let sum = actions
            .map(|action| self.exact_cost(vm, action))
            .try_fold(Number::Int(0), |sum, cost| Some(sum.add(&cost?, &vm.watch)));
        match sum {
            Some(Number::Int(sum)) => Cost::Exact(BigInt::from(sum)),
            Some(Number::Big(sum)) => Cost::Exact(sum),
            _ => Cost::Inexact(g),
        }
    }

    /// A list of actions. It runs no Scheme.
    fn actions_value(&self, vm: &mut Vm, actions: &[Self::Action]) -> Result {
        vm.reserve(8 * actions.len())?;
        let values: Vec<Value> = actions.iter().map(|action| self.action_value(vm, action)).collect();
        Ok(vm.heap.list(&values))
    }

    fn action_text(&self, vm: &mut Vm, action: &Self::Action) -> String {
        let value = self.action_value(vm, action);
        vm.show(value)
    }
}

pub fn cost_value(vm: &mut Vm, cost: &Cost) -> Value {
    vm.heap.number(match cost {
        Cost::Exact(cost) => cost.clone().into(),
        Cost::Inexact(cost) => Number::Float(*cost),
    })
}
