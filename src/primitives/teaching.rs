//! Setting problems, and marking their answers.

use super::convert::shape;
use super::heuristics::bind;
use super::laboratory::stopped;
use super::search::search_error;
use super::{Blank, Keywords, board, board_value, moves, moves_value};
use crate::heuristics::Heuristic;
use crate::lab;
use crate::puzzle::{Board, Distances};
use crate::scheme::{ErrorKind, Primitive, Result, Signal, Value, Vm, primitive};
use crate::solver::{Budget, Options, Outcome, Solver};

const KEYWORDS: &[&str] = &["goal", "time-limit", "memory-limit"];

/// From this length on, pattern databases repay their building, on boards of up to 16 cells.
const LONG: usize = 36;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "(boards-at-depth rows cols depth option ...)",
        "Every board whose shortest solution has exactly so many moves. Options: `#:goal`, `#:time-limit`, `#:memory-limit`.",
        boards_at_depth,
    ),
    primitive(
        "(all-solutions board option ...)",
        "Every shortest solution; `()` for an unsolvable board. Options: `#:goal`, `#:time-limit`, `#:memory-limit`.",
        all_solutions,
    ),
    primitive(
        "(check-solution board moves option ...)",
        "Marks an answer as `shortest`, `valid` or `invalid`, with the reason on stderr. For an unsolvable board the \
         right answer is `#f`. Options: `#:goal`, `#:time-limit`, `#:memory-limit`.",
        check_solution,
    ),
];

fn boards_at_depth(vm: &mut Vm, args: &[Value]) -> Result {
    let (shape, depth) = (shape(vm.natural(args[0])?, vm.natural(args[1])?)?, vm.natural(args[2])?);
    let keywords = Keywords::parse(vm, &args[3..], KEYWORDS)?;
    let (goal, budget) = (keywords.goal(vm, shape)?, Budget::start(keywords.limits(vm)?, &vm.watch));
    let boards = lab::boards_at_depth(&goal, depth, &budget).map_err(stopped)?;
    vm.reserve(boards.len() * 2 * (shape.cells() + shape.rows() + 1))?;
    let blank = Blank::usual(vm);
    let boards: Vec<Value> = boards.iter().map(|board| board_value(vm, board, blank)).collect();
    Ok(vm.heap.list(&boards))
}

fn board_and_options(vm: &mut Vm, value: Value, options: &[Value]) -> Result<(Board, Board, Options)> {
    let board = board(vm, value)?;
    let keywords = Keywords::parse(vm, options, KEYWORDS)?;
    let (goal, options) = (keywords.goal(vm, board.shape())?, keywords.options(vm, board.shape())?);
    Ok((board, goal, options))
}

/// The length of a shortest solution of a solvable board.
fn distance(vm: &mut Vm, board: &Board, goal: &Board, options: &Options) -> Result<usize> {
    if let Some(distances) = Distances::to(goal) {
        return Ok(distances.distance_of_solvable(board.cells()));
    }
    vm.flush()?;
    let result = vm.state::<Solver>().shortest(board, options).map_err(search_error)?;
    match (&result.moves, result.outcome) {
        (Some(moves), _) => Ok(moves.len()),
        (None, Outcome::Interrupted) => Err(Signal::interrupted()),
        _ => Err(Signal::of_kind(ErrorKind::Limit, options.limits.explain(&result).unwrap_or_default())),
    }
}

fn all_solutions(vm: &mut Vm, args: &[Value]) -> Result {
    let (board, goal, options) = board_and_options(vm, args[0], &args[1..])?;
    if !board.can_reach(&goal) {
        return Ok(Value::NIL);
    }
    let budget = Budget::start(options.limits, &options.watch);
    let length = distance(vm, &board, &goal, &options)?;
    let heuristic = match goal.shape().cells() {
        ..=Distances::MAX_CELLS => Heuristic::TrueDistance,
        cells if cells <= 16 && length >= LONG => Heuristic::PatternDatabase,
        _ => Heuristic::LinearConflict,
    };
    let solutions =
        lab::all_solutions(&board, length, &*bind(vm, &heuristic, &goal)?, &budget).map_err(stopped)?;
    vm.reserve(solutions.len() * (8 * length + 2))?;
    let solutions: Vec<Value> = solutions.iter().map(|moves| moves_value(vm, moves)).collect();
    Ok(vm.heap.list(&solutions))
}

fn check_solution(vm: &mut Vm, args: &[Value]) -> Result {
    let (board, goal, options) = board_and_options(vm, args[0], &args[2..])?;
    let (mark, reason) = match replay(vm, &board, &goal, args[1]) {
        Err(reason) => ("invalid", Some(reason)),
        Ok(None) => ("shortest", None),
        Ok(Some(length)) => match shorter_length(vm, &board, &goal, length, &options)? {
            Some(shorter) => ("valid", Some(format!("it takes {length} moves where {shorter} will do"))),
            None => ("shortest", None),
        },
    };
    if let Some(reason) = reason {
        vm.note(&format!("check-solution: {reason}"))?;
    }
    Ok(vm.symbol(mark))
}

/// The length of a right answer, which is none for an unsolvable board; or what is wrong with it.
fn replay(vm: &Vm, board: &Board, goal: &Board, answer: Value) -> std::result::Result<Option<usize>, String> {
    match (board.can_reach(goal), answer.is_true()) {
        (false, false) => return Ok(None),
        (false, true) => return Err(format!("{} is unsolvable, so the answer is #f", board.brief())),
        (true, false) => return Err(format!("the answer is #f, but {} is solvable", board.brief())),
        (true, true) => {}
    }
    let moves = moves(vm, answer).map_err(|signal| signal.message().unwrap_or_default())?;
    match board.after(&moves).map_err(|error| error.to_string())? {
        end if end == *goal => Ok(Some(moves.len())),
        end => Err(format!("the moves end at {}, which is not the goal", end.brief())),
    }
}

/// The length of some solution with fewer moves than `length`, if there is one.
fn shorter_length(
    vm: &mut Vm,
    board: &Board,
    goal: &Board,
    length: usize,
    options: &Options,
) -> Result<Option<usize>> {
    // Where proving the shortest can take hours, any shorter solution settles the matter.
    if goal.shape().cells() > 16 && length >= LONG {
        let quick = vm.state::<Solver>().fast(board, options).map_err(search_error)?;
        if let Some(moves) = quick.moves.filter(|moves| moves.len() < length) {
            return Ok(Some(moves.len()));
        }
    }
    Ok(Some(distance(vm, board, goal, options)?).filter(|&shortest| shortest < length))
}
