//! The boards at one distance from the goal.

use rustc_hash::FxHashSet;

use crate::puzzle::{Board, Direction, Distances};
use crate::solver::{Budget, Outcome};

/// Every board exactly `depth` moves from `goal`, always in the same order.
pub fn boards_at_depth(goal: &Board, depth: usize, budget: &Budget) -> Result<Vec<Board>, Outcome> {
    if let Some(distances) = Distances::to(goal) {
        return Ok(distances.boards_at(depth).collect());
    }
    // A board is held in a list and in a set, and either may be half empty or being copied.
    let bytes_for_a_board = 6 * size_of::<Board>() + 2 * size_of_val(goal.cells());
    // A move leads one level in or one level out, so only the level before can repeat.
    let (mut before, mut level, mut generated) = (FxHashSet::default(), vec![goal.clone()], 0);
    for reached in 0..depth {
        let (mut seen, mut next) = (FxHashSet::default(), Vec::new());
        for board in &level {
            budget.check(generated, reached as u32)?;
            if (before.len() + level.len() + next.len()) * bytes_for_a_board > budget.limits().memory {
                return Err(Outcome::MemoryLimit);
            }
            for way in Direction::ALL {
                let mut board = board.clone();
                if board.move_blank(way).is_some() && !before.contains(&board) && seen.insert(board.clone()) {
                    generated += 1;
                    next.push(board);
                }
            }
        }
        before = std::mem::replace(&mut level, next).into_iter().collect();
        if level.is_empty() {
            break;
        }
    }
    Ok(level)
}
