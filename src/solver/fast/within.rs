//! Shortens a solution until the time is up, or until IDA* proves that none is shorter.
//!
//! The time is cut into turns, each some times as long as all before it. So an easy proof comes early,
//! and yet the last turn has most of the time. In a turn IDA* goes first, and a beam search gets the rest.
//! IDA* has a small share, unless its bound is already near the solution's length. The beam's width is set so
//! that it ends with the turn, and more time lets it take more of a large board.

use std::time::Duration;

use super::beam;
use super::effort::Effort;
use super::ways::{Tail, solved, ways_of};
use crate::options::Options;
use crate::platform::{Instant, ThreadTime};
use crate::puzzle::{Board, Direction};
use crate::search::{Budget, Limits, Outcome};
use crate::solver::result::{SearchError, SearchResult};

/// Each turn is so many times as long as the one before, from about the first.
const GROWTH: u32 = 8;
const FIRST_TURN: Duration = Duration::from_millis(16);

/// IDA* gets most of a turn once its bound is within so many moves of the solution, and a little before.
const NEAR_PROOF: usize = 8;

/// A guess at the nodes that a beam expands in a second, and for how long it counts beside their true pace.
const NODES_PER_SECOND: f64 = 4e6;
const GUESS_SECONDS: f64 = 0.002;

/// A tail of fewer moves has nothing left to gain.
const SHORTEST_TAIL: usize = 16;

/// One try at a proof.
#[derive(Clone, Copy)]
pub struct Attempt {
    /// The length of the best solution. IDA* may stop when its bound gets there.
    pub length: u32,
    /// The time until the answer is due, which bounds that for tables.
    pub time_left: Duration,
}

/// Improves on `first`, the answer at once, within the limits of `options`. `prove` runs
/// IDA*, and gives a solution or else its bound as the depth.
pub fn improve(
    board: &Board,
    first: SearchResult,
    options: &Options,
    prove: impl Fn(&Options, Attempt) -> Result<SearchResult, SearchError>,
) -> Result<SearchResult, SearchError> {
    let Some(moves) = &first.moves else { return Ok(first) };
    let (clock, started) = (ThreadTime::now(), Instant::now());
    let mut ways = ways_of(moves);
    let mut effort = Effort::new(Budget::start(options.limits, &options.watch), first.counts);
    let (mut bound, mut most_moves, mut other_cpu_time) = (0, usize::MAX, first.cpu_time);

    let stop = loop {
        if bound >= ways.len() {
            break Outcome::Solved;
        }
        if let Err(limit) = effort.check(bound) {
            break limit;
        }
        let (left, turn_started) = (effort.budget.time_left(), Instant::now());
        let mut turn = left;
        while turn > FIRST_TURN.max(2 * GROWTH * started.elapsed()) {
            turn /= GROWTH;
        }
        let proof_time = match ways.len() - bound {
            _ if most_moves < SHORTEST_TAIL => left,
            ..=NEAR_PROOF => turn / 4 * 3,
            _ => turn / 16,
        };

        let nodes =
            options.limits.nodes.map(|_| effort.budget.nodes_left(effort.counts.generated).div_ceil(2));
        let limits = Limits { time: proof_time, nodes, ..options.limits };
        let (attempt, proof_clock) =
            (Attempt { length: ways.len() as u32, time_left: left }, ThreadTime::now());
        let proof = prove(&Options { limits, ..options.clone() }, attempt)?;
        other_cpu_time += proof.cpu_time.saturating_sub(proof_clock.elapsed());
        effort.counts += proof.counts;
        bound = bound.max(proof.depth as usize);
        if let Some(moves) = proof.moves {
            ways = ways_of(&moves);
        }

        if bound < ways.len() && most_moves >= SHORTEST_TAIL {
            match pass(&mut ways, most_moves, turn.saturating_sub(turn_started.elapsed()), &mut effort) {
                // No wider beam can follow on this tail, so shorter ones get what time is left.
                Ok((tail, is_widest)) if is_widest || turn == left => most_moves = tail.moves * 2 / 3,
                Ok(_) => {}
                Err(limit) => break limit,
            }
        }
    };
    let result = match stop {
        Outcome::Interrupted => SearchResult::new(stop),
        _ => SearchResult { proven_shortest: bound >= ways.len(), ..solved(board, &ways) },
    };
    Ok(SearchResult { counts: effort.counts, cpu_time: clock.elapsed() + other_cpu_time, ..result })
}

/// One beam search, whose width is set anew for each layer so that it ends within `time`. Gives the tail
/// that it tried, and whether the memory held it back.
fn pass(
    ways: &mut Vec<Direction>,
    most_moves: usize,
    time: Duration,
    effort: &mut Effort,
) -> Result<(Tail, bool), Outcome> {
    // A node has up to three successors, which are what the node limit counts.
    let (started, most_nodes) = (Instant::now(), effort.budget.nodes_left(effort.counts.generated) / 3);
    let nodes_left = |expanded: u64| {
        let elapsed = started.elapsed().as_secs_f64();
        let pace = (expanded as f64 + NODES_PER_SECOND * GUESS_SECONDS) / (elapsed + GUESS_SECONDS);
        ((pace * (0.95 * time.as_secs_f64() - elapsed)) as u64).min(most_nodes.saturating_sub(expanded))
    };
    let tail = Tail::affordable(ways, most_moves, nodes_left(0));
    let widest = beam::widest(tail.cells, tail.moves, effort.budget.limits().memory);
    let width = |expanded, layers: usize| (nodes_left(expanded) / layers as u64).min(widest as u64) as usize;
    let is_widest = width(0, tail.moves.max(1)) == widest;
    if let Some(shorter) = beam::shorter(tail.of(ways), width, effort)? {
        tail.replace(ways, &shorter);
    }
    Ok((tail, is_widest))
}
