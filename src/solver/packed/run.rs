//! Choosing the packing and the frontier, and deepening.

use super::best_first::{self, Setting};
use super::frontier::Lifo;
use super::indexed::Indexed;
use super::priority::BestFirst;
use super::ranked::Ranked;
use super::reached::{Hashed, ReachedTable};
use crate::options::Options;
use crate::platform::ThreadTime;
use crate::puzzle::{Move, Shape};
use crate::search::{Budget, Method, Outcome, Prune, Queue, Round, deepen};
use crate::solver::callbacks::{Callbacks, Guide};
use crate::solver::puzzle_problem::{BoardPath, SlidingPuzzle};
use crate::solver::result::SearchResult;

/// Whether boards of this shape can be packed.
pub fn fits(shape: Shape) -> bool {
    shape.cells() <= 25
}

pub fn run(
    starts: &[BoardPath],
    puzzle: &SlidingPuzzle,
    method: Method,
    guide: Guide<'_>,
    callbacks: &mut dyn Callbacks,
    options: &Options,
) -> SearchResult {
    let (clock, budget) = (ThreadTime::now(), &Budget::start(options.limits, &options.watch));
    let are_level = starts.iter().all(|start| start.depth() == starts[0].depth());
    let deepens = options.deepens(Some(method));
    let closes = options.closes(Some(method), !matches!(guide, Guide::None), are_level);
    let level_by_level = are_level && method == Method::Bfs;
    // Ranks tell apart only boards of one parity.
    let one_parity = starts[1..].iter().all(|start| start.state().can_reach(starts[0].state()));
    let can_index = options.prune == Prune::Reached && !closes && method != Method::Dfs;
    let mut result = SearchResult::new(Outcome::Exhausted);
    result.counts.max_frontier = 1;
    let mut round = |cutoff| {
        let setting =
            Setting { starts, puzzle, options, budget, guide, cutoff, deepens, closes, level_by_level };
        match puzzle.goal.shape().cells() {
            9 if one_parity => round_in::<Ranked>(setting, method, callbacks, &mut result),
            ..=16 if can_index => round_in::<Indexed<u64>>(setting, method, callbacks, &mut result),
            _ if can_index => round_in::<Indexed<u128>>(setting, method, callbacks, &mut result),
            ..=16 => round_in::<Hashed<u64>>(setting, method, callbacks, &mut result),
            _ => round_in::<Hashed<u128>>(setting, method, callbacks, &mut result),
        }
    };
    let end = match deepens {
        true => deepen(options, starts.iter().map(BoardPath::depth).min().unwrap_or(0), round),
        false => round(options.cutoff.unwrap_or(u32::MAX)).map(|round| round.solution),
    };
    result.cpu_time = clock.elapsed();
    match end {
        Ok(Some(moves)) => result.solved_by(moves),
        Ok(None) => result,
        Err(outcome) => SearchResult { outcome, ..result },
    }
}

fn round_in<T: ReachedTable>(
    setting: Setting<'_>,
    method: Method,
    callbacks: &mut dyn Callbacks,
    so_far: &mut SearchResult,
) -> Result<Round<Vec<Move>>, Outcome> {
    match method.weights() {
        Some(weights) => {
            best_first::round::<T>(setting, BestFirst::new(weights, setting.options.ties), callbacks, so_far)
        }
        None if method == Method::Bfs => best_first::round::<T>(setting, Queue::default(), callbacks, so_far),
        None => best_first::round::<T>(setting, Lifo::default(), callbacks, so_far),
    }
}
