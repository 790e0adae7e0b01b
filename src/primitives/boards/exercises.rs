//! Setting exercises: boards of a given depth, and every shortest solution.

use super::domain::board;
use crate::heuristics::Heuristic;
use crate::lab;
use crate::primitives::context::solver;
use crate::primitives::convert::{Blank, board_value, moves_value, shape};
use crate::primitives::errors::{gave_up, search_error, stopped};
use crate::primitives::heuristics::built_in::bind;
use crate::primitives::keywords::Keywords;
use crate::primitives::problems::user_problem::problem_state;
use crate::primitives::solutions::cheapest::all_cheapest;
use crate::puzzle::Distances;
use crate::scheme::{Primitive, Result, Value, Vm, primitive};
use crate::search::Budget;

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
        "Every shortest solution; `()` for an unsolvable board. For a problem, every cheapest solution that repeats no value. Options: `#:goal`, `#:time-limit`, `#:memory-limit`.",
        all_solutions,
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

fn all_solutions(vm: &mut Vm, args: &[Value]) -> Result {
    let keywords = Keywords::parse(vm, &args[1..], KEYWORDS)?;
    if let Some((problem, start)) = problem_state(vm, args[0]) {
        let options = keywords.problem_options(vm)?;
        vm.flush()?;
        return all_cheapest(vm, &problem, start.state(), &options);
    }
    let board = board(vm, args[0])?;
    let goal = keywords.goal(vm, board.shape())?;
    let options = keywords.board_options(vm, board.shape())?;
    if !board.can_reach(&goal) {
        return Ok(Value::NIL);
    }
    let budget = Budget::start(options.limits, &options.watch);
    vm.flush()?;
    let length = lab::distance(&board, &goal, &solver(vm, None), &options)
        .map_err(search_error)?
        .map_err(|search| gave_up(&search, &options))?;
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
