//! Which of the assignment's procedures the program has written itself, and the errors that keep a built-in
//! from passing for one of them.

use std::time::Duration;

use super::recognising::as_board;
use crate::lab::quick_solution;
use crate::primitives::context::{context, unlogged};
use crate::primitives::convert::{Blank, board_value};
use crate::primitives::limits::limited;
use crate::puzzle::{Board, Shape};
use crate::report::{Fault, SearchRecord};
use crate::scheme::{Arity, ErrorKind, Result, Root, Signal, Value, Vm, spelling};

/// The headings of the built-ins that a program about search is likely to define for itself.
const SEARCH_FAMILIES: [&str; 4] = ["Boards and states", "Search", "Heuristics", "Large boards"];

/// The program's `goal?` may have been written for other data than boards, on which it might never end.
const GOAL_TEST_TIME: Duration = Duration::from_secs(1);

/// The program's own version of the built-in `name`, and how it is spelt.
pub fn own(vm: &mut Vm, name: &str) -> Option<(String, Value)> {
    let (symbol, procedure) =
        vm.procedures_named(name).into_iter().find(|named| vm.is_own_procedure(named.1))?;
    Some((vm.symbols.name(symbol).to_owned(), procedure))
}

/// The same, if it takes so many arguments.
pub fn own_taking(vm: &mut Vm, name: &str, count: usize) -> Option<Value> {
    let mut named = vm.procedures_named(name).into_iter().map(|(_, procedure)| procedure);
    named
        .find(|&value| vm.is_own_procedure(value) && vm.arity(value).is_some_and(|arity| arity.allows(count)))
}

/// Whether the program has a `goal?` or an `expandState` of its own.
pub fn defines_search_parts(vm: &mut Vm) -> bool {
    own(vm, "goal?").is_some() || own(vm, "expandState").is_some()
}

/// The program has defined `name`. If that is `BFS`, say, then its `bfs` must not run the built-in.
pub fn refuse_other_cases(vm: &mut Vm, name: &str, procedure: Value) -> Result<()> {
    // A built-in whose name has capitals has a second name without.
    let Some(entry) = vm.catalog.find(&name.to_lowercase()) else { return Ok(()) };
    let entry = entry.same_as().and_then(|main| vm.catalog.find(main)).unwrap_or(entry);
    if !SEARCH_FAMILIES.contains(&entry.family) {
        return Ok(());
    }
    let arity = Arity::of_usage(&entry.usage_and_help().0);
    if !vm.arity(procedure).is_some_and(|own| own.allows(arity.min)) {
        return Ok(());
    }
    let names = vm.catalog.public_entries().map(|entry| entry.name);
    let others: Vec<&str> =
        names.filter(|other| other.eq_ignore_ascii_case(name) && *other != name).collect();
    others.into_iter().try_for_each(|other| vm.refuse_other_case(other, name, arity))
}

/// The boards of this shape that the program keeps in variables with names such as `goal-state`.
pub fn boards_called_goal(vm: &Vm, shape: Shape) -> Vec<Board> {
    let is_goals_name =
        |name: &str| ["goal", "target", "final"].iter().any(|word| spelling(name).contains(word));
    let values = vm.definitions().filter(|(name, _)| is_goals_name(name)).map(|(_, value)| value);
    values.filter_map(|value| as_board(vm, value)).filter(|board| board.shape() == shape).collect()
}

/// An error if the program's own `goal?` shows that `goal`, for which the built-in search is about to look, is
/// not the program's goal. It runs Scheme.
pub fn check_own_goal(vm: &mut Vm, goal: &Board, starts: &[Board], blank: Blank) -> Result<()> {
    if !context(vm).is_top_level() {
        return Ok(());
    }
    let Some(goal_test) = own_taking(vm, "goal?", 1) else { return Ok(()) };
    let goal_test = vm.heap.root(goal_test);
    let found = limited(vm, Some(GOAL_TEST_TIME), None, |vm| {
        if accepts(vm, &goal_test, goal, blank)? != Some(false) {
            return Ok(None);
        }
        for board in likely_goals(vm, goal, starts) {
            match accepts(vm, &goal_test, &board, blank)? {
                Some(true) => return Ok(Some(board)),
                Some(false) => {}
                None => break,
            }
        }
        Ok(None)
    })?;
    let Ok(Some(accepted)) = found else { return Ok(()) };
    let (goal, accepted) = (goal.brief(), accepted.brief());
    Err(Signal::error(format!(
        "the built-in search would look for {goal}, but your goal? rejects that and accepts {accepted}"
    ))
    .hint(format!("it never calls your goal?; say which board is meant, as in #:goal '{accepted}")))
}

/// The usual goals, the program's own, and the boards from the starts to `goal`.
fn likely_goals(vm: &Vm, goal: &Board, starts: &[Board]) -> Vec<Board> {
    let shape = goal.shape();
    let mut boards = vec![Board::goal(shape), Board::blank_first(shape), Board::snail(shape)];
    boards.extend(boards_called_goal(vm, shape));
    boards.extend(starts.iter().filter(|start| start.shape() == shape).cloned());
    if let Some(start) = starts.first() {
        let moves = quick_solution(start, goal).unwrap_or_default();
        boards.extend((1..moves.len()).filter_map(|count| start.after(&moves[..count]).ok()));
    }
    boards
}

/// What the goal test says of a board, out of the program's sight. Nothing if it raises an error.
fn accepts(vm: &mut Vm, goal_test: &Root, board: &Board, blank: Blank) -> Result<Option<bool>> {
    let call = vm.builtin("%call-silently")?;
    let board = board_value(vm, board, blank);
    let answer = aside(vm, |vm| vm.apply(call, &[goal_test.get(), board]))?;
    Ok(answer.ok().and_then(|answer| answer.as_bool().or(answer.is_pair().then_some(true))))
}

/// Runs Scheme that the program did not call. Its error is given as a message, and never reaches the program.
pub fn aside<T>(
    vm: &mut Vm,
    body: impl FnOnce(&mut Vm) -> Result<T>,
) -> Result<std::result::Result<T, String>> {
    let signal = match unlogged(vm, |vm| vm.without_handlers(body)) {
        Ok(value) => return Ok(Ok(value)),
        Err(signal) => signal,
    };
    let is_limit_of_program = vm.is_allowance_spent() || vm.is_past_deadline();
    if is_limit_of_program || !signal.kind().is_some_and(ErrorKind::is_catchable) {
        return Err(signal);
    }
    Ok(Err(signal.message().unwrap_or_default()))
}

/// The note for wherever the outcome `wrong` or `unchecked` is shown, if that is the search's.
pub fn explain_outcome(record: &SearchRecord) -> Option<String> {
    if let Some(Fault::Wrong(reason)) = &record.fault {
        return Some(format!("note: the answer of {} is wrong: {reason}", record.name()));
    }
    let reason = record.tracked.as_ref()?.why_unchecked.as_ref()?;
    Some(format!("note: the answer of {} is unchecked: {reason}", record.name()))
}
