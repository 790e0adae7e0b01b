//! What the page can tell of each problem's best solution, so that it can say whether a search found one.

use rustc_hash::FxHashMap;

use super::pieces::{Numbered, by_subject};
use crate::lab::quick_solution;
use crate::report::log::Log;
use crate::report::record::Cost;
use crate::report::subject::Subject;

/// The page searches for the best solution itself, for its latest boards and maps. Each takes milliseconds.
const MOST_LOOKED_FOR: usize = 200;

#[derive(Clone, Copy, Default)]
pub struct Optimum {
    /// The least cost of any solution that is known.
    pub cost: Option<f64>,
    /// Whether it is known that none costs less.
    pub is_proven: bool,
    /// For a board, the fewest moves that solve it, whatever they cost.
    pub fewest_moves: Option<usize>,
}

/// By the number of each search.
pub fn optima(log: &Log, searches: &[Numbered]) -> FxHashMap<u64, Optimum> {
    let mut optima = FxHashMap::default();
    for (index, group) in by_subject(searches).iter().rev().enumerate() {
        let optimum = optimum(log, group, index < MOST_LOOKED_FOR);
        optima.extend(group.iter().map(|&(number, _)| (number, optimum)));
    }
    optima
}

/// `group` are the searches of one board or problem.
fn optimum(log: &Log, group: &[Numbered], may_look: bool) -> Optimum {
    let records = || group.iter().map(|search| search.1);
    let subject = &group[0].1.subject;
    let mut fewest_moves = records().find_map(|record| record.shortest);
    if may_look
        && fewest_moves.is_none()
        && let Subject::Board { start, goal, .. } = subject
    {
        fewest_moves = quick_solution(start, goal).map(|moves| moves.len());
    }
    let is_proven = records().any(|record| record.proven_shortest);
    let least = match subject {
        Subject::Board { prices: None, .. } => fewest_moves.map(|moves| moves as f64),
        Subject::Board { .. } => None,
        Subject::Problem { .. } => {
            let map =
                group.iter().find_map(|&(number, _)| log.map(number)).filter(|_| may_look && !is_proven);
            log.least_cost(subject).or_else(|| map?.least_cost())
        }
    };
    let found = records().filter_map(|record| record.cost.as_ref()).map(Cost::real);
    Optimum {
        cost: found.chain(least).reduce(f64::min),
        is_proven: is_proven || least.is_some(),
        fewest_moves,
    }
}
