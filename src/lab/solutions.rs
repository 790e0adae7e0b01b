//! Shortest solutions of a board: one, or all.

use crate::heuristics::{Estimate, Heuristic};
use crate::puzzle::{Board, Direction, Move};
use crate::search::{Budget, Limits, Method, Outcome};
use crate::solver::{Options, search};

/// States between two checks of the budget.
const CHECK_EVERY: u64 = 1024;

/// What a move takes once it is a list in a list, which is where solutions end up.
const BYTES_FOR_A_MOVE: usize = 32;
/// They take a few milliseconds, and are enough for any 3×3 board.
const MOST_STATES_WHEN_QUICK: u64 = 200_000;

/// A shortest solution, where that is cheap to find.
pub fn quick_solution(start: &Board, goal: &Board) -> Option<Vec<Move>> {
    if start.shape().cells() > 25 {
        return None;
    }
    let limits = Limits { nodes: Some(MOST_STATES_WHEN_QUICK), ..Limits::default() };
    let options = Options { goal: Some(goal.clone()), limits, threads: Some(1), ..Options::default() };
    search(start, Method::IdaStar, Some(&Heuristic::Manhattan), &options).ok()?.moves
}

/// All solutions of the shortest `length`, in the order of depth-first search.
///
/// `estimator` is admissible, and 0 only at the goal. No transposition is pruned, since each is a solution of its own.
pub fn all_solutions(
    start: &Board,
    length: usize,
    estimator: &dyn Estimate,
    budget: &Budget,
) -> Result<Vec<Vec<Move>>, Outcome> {
    let (mut board, mut solutions, mut generated) = (start.clone(), Vec::new(), 0);
    let mut path: Vec<Move> = Vec::new();
    // For the start and each board on the path, the ways that its blank has yet to try.
    let mut untried = vec![Direction::ALL.into_iter()];
    if length == 0 {
        return Ok(vec![path]);
    }
    while let Some(ways) = untried.last_mut() {
        let way_back = path.last().map(|last| last.direction);
        let Some(step) = ways.filter(|&way| Some(way) != way_back).find_map(|way| board.move_blank(way))
        else {
            untried.pop();
            path.pop().and_then(|last| board.move_blank(last.direction));
            continue;
        };
        if generated % CHECK_EVERY == 0 {
            budget.check(generated, length as u32)?;
        }
        generated += 1;
        let moves_left = length - path.len() - 1;
        let is_in_reach = estimator.estimate(board.cells()) <= moves_left as f64;
        if is_in_reach && moves_left > 0 {
            path.push(step);
            untried.push(Direction::ALL.into_iter());
            continue;
        }
        if is_in_reach {
            solutions.push([&path[..], &[step]].concat());
            if solutions.len() * length * BYTES_FOR_A_MOVE > budget.limits().memory {
                return Err(Outcome::MemoryLimit);
            }
        }
        board.move_blank(step.direction);
    }
    Ok(solutions)
}
