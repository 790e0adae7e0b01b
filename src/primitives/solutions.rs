//! Solutions that the program has: applying, showing and marking them.

use std::rc::Rc;

use super::context::solver;
use super::convert::{board_value, moves};
use super::domain::{Domain, PathIn};
use super::errors::search_error;
use super::keywords::Keywords;
use super::problem::{UserProblem, problem_state};
use super::puzzle::{Boards, board, spelled_board};
use super::replay::{follow, mark};
use super::teaching::{LONG, distance};
use crate::puzzle::Board;
use crate::report::{MovesBy, draw_board, number, solution_steps};
use crate::scheme::{Primitive, Result, Signal, Value, Vm, primitive};
use crate::solver::Options;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "(apply-moves board moves)",
        "The board after the moves, or a problem's value after the actions. An illegal one is an error that says which.",
        apply_moves,
    ),
    primitive(
        "(show-solution board moves option ...)",
        "Prints the board after each move. With `#:by 'blank` a caption names the way that the blank goes.",
        show_solution,
    ),
    primitive(
        "(check-solution board moves option ...)",
        "Marks an answer for a board or a problem as `shortest`, `valid` or `invalid`, with the reason on stderr. For an unsolvable board the \
         right answer is `#f`. Options: `#:goal`, `#:move-cost`, `#:time-limit`, `#:memory-limit`.",
        check_solution,
    ),
];

fn apply_moves(vm: &mut Vm, args: &[Value]) -> Result {
    if let Some((problem, start)) = problem_state(vm, args[0]) {
        return Ok(follow(vm, &*problem, start.state(), args[1])?.map_err(Signal::error)?.state().get());
    }
    let (board, blank) = spelled_board(vm, args[0])?;
    let after = board.after(&moves(vm, args[1])?).map_err(Signal::error)?;
    Ok(board_value(vm, &after, blank))
}

fn show_solution(vm: &mut Vm, args: &[Value]) -> Result {
    if let Some((problem, start)) = problem_state(vm, args[0]) {
        Keywords::parse(vm, &args[2..], &["by"])?;
        return show_actions(vm, &problem, &start, args[1]).map(|()| Value::UNSPECIFIED);
    }
    let start = board(vm, args[0])?;
    let keywords = Keywords::parse(vm, &args[2..], &["by"])?;
    let by = keywords.choice(vm, "by", &[("tile", MovesBy::Tile), ("blank", MovesBy::Blank)])?;
    // What `search` gives for an unsolvable board.
    if args[1] == Value::FALSE {
        return vm.write(&format!("no solution\n{}", draw_board(&start))).map(|()| Value::UNSPECIFIED);
    }
    let moves = moves(vm, args[1])?;
    start.after(&moves).map_err(Signal::error)?;
    for step in solution_steps(&start, &moves, by.unwrap_or_default()) {
        if vm.watch.is_interrupted() {
            return Err(Signal::interrupted());
        }
        vm.write(&step)?;
    }
    Ok(Value::UNSPECIFIED)
}

fn show_actions(
    vm: &mut Vm,
    problem: &UserProblem,
    start: &PathIn<UserProblem>,
    actions: Value,
) -> Result<()> {
    if actions == Value::FALSE {
        let drawing = problem.picture(vm, start.state())?.drawing();
        return vm.write(&format!("no solution\n{drawing}"));
    }
    let path = follow(vm, problem, start.state(), actions)?.map_err(Signal::error)?;
    let has_costs = path.prefixes().any(|path| path.g() != f64::from(path.depth()));
    for path in path.prefixes().collect::<Vec<_>>().into_iter().rev() {
        let cost = if has_costs { format!(" (cost so far {})", number(path.g())) } else { String::new() };
        let caption = match path.last() {
            Some((action, _)) => format!("\n{}: {}{cost}", path.depth(), problem.action_text(vm, action)),
            None => "0: start".to_owned(),
        };
        let drawing = problem.picture(vm, path.state())?.drawing();
        vm.write(&format!("{caption}\n{drawing}"))?;
    }
    Ok(())
}

fn check_solution(vm: &mut Vm, args: &[Value]) -> Result {
    let keywords = Keywords::parse(vm, &args[2..], &["goal", "move-cost", "time-limit", "memory-limit"])?;
    let (mark, reason) = match problem_state(vm, args[0]) {
        Some((problem, start)) => mark(vm, &problem, start.state(), args[1], &keywords.problem_options(vm)?)?,
        None => {
            let ((board, blank), answer) = (spelled_board(vm, args[0])?, vm.heap.root(args[1]));
            let (goal, options) =
                (keywords.goal(vm, board.shape())?, keywords.board_options(vm, board.shape())?);
            let mut boards = Boards::new(&goal, blank);
            keywords.price(vm, &mut boards)?;
            match boards.prices.is_some() && board.can_reach(&goal) {
                true => mark(vm, &Rc::new(boards), &board, answer.get(), &options)?,
                false => mark_moves(vm, &board, &goal, answer.get(), &options)?,
            }
        }
    };
    if let Some(reason) = reason {
        vm.note(&format!("check-solution: {reason}"))?;
    }
    Ok(vm.symbol(mark))
}

/// For moves that all cost 1.
fn mark_moves(
    vm: &mut Vm,
    board: &Board,
    goal: &Board,
    answer: Value,
    options: &Options,
) -> Result<(&'static str, Option<String>)> {
    Ok(match replay(vm, board, goal, answer) {
        Err(reason) => ("invalid", Some(reason)),
        Ok(None) => ("shortest", None),
        Ok(Some(length)) => match shorter_length(vm, board, goal, length, options)? {
            Some(shorter) => ("valid", Some(format!("it takes {length} moves where {shorter} will do"))),
            None => ("shortest", None),
        },
    })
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
        let quick = solver(vm, None).fast(board, options).map_err(search_error)?;
        if let Some(moves) = quick.moves.filter(|moves| moves.len() < length) {
            return Ok(Some(moves.len()));
        }
    }
    Ok(Some(distance(vm, board, goal, options)?).filter(|&shortest| shortest < length))
}
