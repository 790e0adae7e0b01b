//! Following a list of actions through any [`Domain`], and marking it as an answer.

use std::rc::Rc;

use crate::lab::exceeds;
use crate::primitives::context::unlogged;
use crate::primitives::errors::gave_up;
use crate::primitives::heuristics::guide::{Guide, SchemeProblem};
use crate::primitives::searching::searchable::Searchable;
use crate::primitives::states::domain::{Domain, PathIn};
use crate::scheme::{ErrorKind, Result, Signal, Value, Vm};
use crate::search::{Method, Order, Path, Solution, without_repeats};
use crate::solver::Options;

/// Where steps share an action, replay follows them all, and their number can double with each action. So that
/// it takes linear time, it may make only so many steps beside those of one path: these, and these for each action.
const SPARE_STEPS: usize = 250_000;
const SPARE_STEPS_FOR_AN_ACTION: usize = 64;

/// What was found, or else what is wrong with the actions.
type Replayed<T> = Result<std::result::Result<T, String>>;

/// The path that `actions` take from `start`.
///
/// Several steps from a state may share an action, as two roads to one town do. Then the cheapest path to a
/// goal counts. If none leads to one, this is the first of the paths.
pub fn follow<D: Domain>(vm: &mut Vm, domain: &D, start: &D::State, actions: Value) -> Replayed<PathIn<D>> {
    match every_path(vm, domain, start, actions)? {
        Ok(paths) => Ok(Ok(the_one_meant(vm, domain, &paths)?.unwrap_or_else(|| paths[0].clone()))),
        Err(reason) => Ok(Err(reason)),
    }
}

/// The same for a caller that shows where the actions lead, and so must not choose among paths that miss the goal.
pub fn follow_surely<D: Domain>(
    vm: &mut Vm,
    domain: &D,
    start: &D::State,
    actions: Value,
) -> Result<PathIn<D>> {
    let paths = every_path(vm, domain, start, actions)?.map_err(Signal::error)?;
    the_one_meant(vm, domain, &paths)?.ok_or_else(|| {
        let first = domain.brief(vm, paths[0].state());
        let second = domain.brief(vm, paths[1].state());
        Signal::error(format!(
            "the actions are ambiguous: they lead to {first} and also to {second}, and to no goal"
        ))
        .hint(OWN_ACTIONS)
    })
}

const OWN_ACTIONS: &str =
    "give each step from a value an action of its own, such as the value that it leads to";

/// The only path, or the cheapest that ends on a goal.
fn the_one_meant<D: Domain>(vm: &mut Vm, domain: &D, paths: &[PathIn<D>]) -> Result<Option<PathIn<D>>> {
    if let [only] = paths {
        return Ok(Some(only.clone()));
    }
    let mut best: Option<&PathIn<D>> = None;
    for path in paths {
        if best.is_none_or(|best| path.g() < best.g()) && domain.is_goal(vm, path.state())? {
            best = Some(path);
        }
    }
    Ok(best.cloned())
}

/// For each state that `actions` can lead to, the cheapest path on which they do. There is at least one.
fn every_path<D: Domain>(
    vm: &mut Vm,
    domain: &D,
    start: &D::State,
    actions: Value,
) -> Replayed<Vec<PathIn<D>>> {
    let Some(length) = vm.heap.list_length(actions) else {
        return Ok(Err(format!("expected a list of actions, but got {}", vm.show(actions))));
    };
    let rest = vm.heap.root(actions);
    let action = vm.heap.root(Value::FALSE);
    let mut paths = vec![Path::at(start.clone())];
    let mut steps = Vec::new();
    let mut spare_steps = SPARE_STEPS + SPARE_STEPS_FOR_AN_ACTION * length;
    let mut steps_taken = 0;
    for number in 1..=length {
        let Some((first, later)) = vm.heap.pair(rest.get()) else { break };
        action.set(first);
        rest.set(later);
        let mut longer = Vec::new();
        let mut other_actions = Vec::new();
        for (place, path) in paths.iter().enumerate() {
            domain.successors(vm, path.state(), &mut steps)?;
            if place > 0 {
                let ambiguous = || too_ambiguous(number - 1, paths.len());
                spare_steps = spare_steps.checked_sub(steps.len().max(1)).ok_or_else(ambiguous)?;
            }
            for step in steps.drain(..) {
                let value = domain.action_value(vm, &step.action);
                if vm.heap.equal(value, action.get()) {
                    longer.push(path.then(step));
                    steps_taken += 1;
                } else if place == 0 {
                    other_actions.push(step.action);
                }
            }
            let bytes = steps_taken * PathIn::<D>::BYTES_FOR_A_STEP + domain.bytes(steps_taken);
            match vm.reserve(bytes / size_of::<Value>()) {
                Err(_) if paths.len() > 1 => return Err(too_ambiguous(number - 1, paths.len())),
                result => result?,
            }
        }
        if longer.is_empty() {
            let state = domain.brief(vm, paths[0].state());
            let choice = match domain.actions_value(vm, &other_actions)? {
                Value::NIL => "there is none".to_owned(),
                legal => format!("the actions are {}", vm.show(legal)),
            };
            return Ok(Err(format!(
                "action {number}, {}, is illegal: at {state} {choice}",
                vm.show(action.get())
            )));
        }
        paths = if longer.len() > 1 { without_repeats(longer.iter()) } else { longer };
    }
    Ok(Ok(paths))
}

fn too_ambiguous(actions: usize, ends: usize) -> Signal {
    let message = format!(
        "the actions are ambiguous: steps share their names, so the first {actions} lead to {ends} different values, \
         which is too many to follow"
    );
    Signal::of_kind(ErrorKind::Limit, message).hint(OWN_ACTIONS)
}

/// A cheapest solution, if there is any. A limit that is reached is an error.
pub fn cheapest_solution<D: Searchable>(
    vm: &mut Vm,
    domain: &Rc<D>,
    start: &D::State,
    options: &Options,
) -> Result<Option<Solution<D::State, D::Action>>> {
    let starts = [Path::at(start.clone())];
    let ended = unlogged(vm, |vm| {
        let mut problem = SchemeProblem::new(vm, domain, &Guide::None);
        let found = D::run(&mut problem, &starts, Order::Method(Method::Ucs), options, None)?;
        domain.grain(vm).vouch_for(found, Some(Method::Ucs))
    });
    let found = ended.map_err(|failed| failed.error)?;
    if found.outcome.gave_up() { Err(gave_up(&found, options)) } else { Ok(found.solution) }
}

/// `shortest`, `valid` or `invalid`, with the reason for the last two. The answer `#f` claims that there is no solution.
pub fn mark<D: Searchable>(
    vm: &mut Vm,
    domain: &Rc<D>,
    start: &D::State,
    answer: Value,
    options: &Options,
) -> Result<(&'static str, Option<String>)> {
    let path = match answer.is_true().then(|| follow(vm, &**domain, start, answer)).transpose()? {
        Some(Err(reason)) => return Ok(("invalid", Some(reason))),
        Some(Ok(path)) if !domain.is_goal(vm, path.state())? => {
            return Ok((
                "invalid",
                Some(format!("the actions end at {}, which is not a goal", domain.brief(vm, path.state()))),
            ));
        }
        path => path.and_then(std::result::Result::ok),
    };
    Ok(match (path, cheapest_solution(vm, domain, start, options)?) {
        (None, Some(_)) => ("invalid", Some("the answer is #f, but there is a solution".to_owned())),
        (Some(path), Some(best)) if exceeds(path.g(), best.cost) => {
            let (cost, least) = (
                domain.cost(vm, path.actions().iter(), path.g()),
                domain.cost(vm, best.actions.iter(), best.cost),
            );
            ("valid", Some(format!("it costs {cost} where {least} will do")))
        }
        _ => ("shortest", None),
    })
}
