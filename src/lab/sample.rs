//! Boards whose true distances are known.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::depths::nearest;
use crate::heuristics::Heuristic;
use crate::puzzle::{Board, Distances, Move, seeded};
use crate::search::{Method, Outcome, Ties};
use crate::solver::{Options, search};
use crate::watch::Watch;

/// How many boards round the goal a sample of 4×4 boards takes. Larger boards get fewer, in proportion.
const NEAR_BOARDS: usize = 20_000;

/// The lengths of the random walks that lead farther out, and how many there are of each.
const WALK_STEPS: std::ops::RangeInclusive<usize> = 20..=59;
const WALKS_OF_A_LENGTH: usize = 4;

/// How many 4×4 states may be generated to solve one walk's end.
const NODES_FOR_A_WALK: usize = 100_000;

pub enum Sample {
    /// Every solvable board.
    Every(Arc<Distances>),
    /// Some boards with their distances, the goal first and the nearest next.
    Some(Vec<(Board, usize)>),
}

impl Sample {
    /// Every board if that is possible. If not, all those near the goal, and those along shortest
    /// solutions from the ends of random walks.
    pub fn new(goal: &Board, seed: u64, watch: &Watch) -> Result<Sample, Outcome> {
        if let Some(distances) = Distances::to(goal) {
            return Ok(Sample::Every(distances));
        }
        let scaled = |amount: usize| amount * 16 / goal.shape().cells().max(16);
        let mut boards = nearest(goal, scaled(NEAR_BOARDS), watch)?;
        let mut seen: FxHashSet<Board> = boards.iter().map(|(board, _)| board.clone()).collect();
        let mut random = seeded(seed);
        for steps in WALK_STEPS.flat_map(|steps| std::iter::repeat_n(steps, WALKS_OF_A_LENGTH)) {
            let mut board = Board::scrambled(goal, steps, &mut random);
            let moves =
                shortest(&board, goal, Some(scaled(NODES_FOR_A_WALK) as u64), watch)?.unwrap_or_default();
            for (made, step) in moves.iter().enumerate() {
                if seen.insert(board.clone()) {
                    boards.push((board.clone(), moves.len() - made));
                }
                board.move_blank(step.direction.opposite());
            }
        }
        boards.sort_by_key(|&(_, distance)| distance);
        Ok(Sample::Some(boards))
    }

    pub fn goal(&self) -> &Board {
        match self {
            Sample::Every(distances) => distances.goal(),
            Sample::Some(boards) => &boards[0].0,
        }
    }

    pub fn is_exhaustive(&self) -> bool {
        matches!(self, Sample::Every(_))
    }

    /// Visits each board with its distance, the nearest first, until `visit` fails.
    pub fn visit<E>(&self, mut visit: impl FnMut(&Board, usize) -> Result<(), E>) -> Result<(), E> {
        let mut board = self.goal().clone();
        match self {
            Sample::Every(distances) => distances.visit(|cells, distance, _| {
                board.refill(cells);
                visit(&board, distance)
            }),
            Sample::Some(boards) => boards.iter().try_for_each(|(board, distance)| visit(board, *distance)),
        }
    }
}

/// A shortest solution of a solvable board, if one is found within so many `nodes`.
pub fn shortest(
    board: &Board,
    goal: &Board,
    nodes: Option<u64>,
    watch: &Watch,
) -> Result<Option<Vec<Move>>, Outcome> {
    if let Some(distances) = Distances::to(goal) {
        return Ok(distances.solution(board));
    }
    let mut options =
        Options { goal: Some(goal.clone()), ties: Ties::Deepest, watch: watch.clone(), ..Options::default() };
    options.limits.nodes = nodes;
    let result = search(board, Method::AStar, Some(&Heuristic::LinearConflict), &options)
        .expect("the board has the goal's shape, and linear conflict serves any goal");
    match result.outcome {
        Outcome::Interrupted => Err(Outcome::Interrupted),
        _ => Ok(result.moves),
    }
}
