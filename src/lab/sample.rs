//! Boards whose true distances are known.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::heuristics::Heuristic;
use crate::puzzle::{Board, Direction, Distances, Move, Tile, seeded};
use crate::solver::{Method, Options, Outcome, Ties, search};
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
        let mut boards = nearest(goal, scaled(NEAR_BOARDS));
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
    pub fn visit<E>(&self, mut visit: impl FnMut(&mut [Tile], usize) -> Result<(), E>) -> Result<(), E> {
        match self {
            Sample::Every(distances) => distances.visit(|cells, distance, _| visit(cells, distance)),
            Sample::Some(boards) => {
                boards.iter().try_for_each(|(board, distance)| visit(&mut board.cells().to_vec(), *distance))
            }
        }
    }
}

/// The first `count` boards of a breadth-first search from the goal.
fn nearest(goal: &Board, count: usize) -> Vec<(Board, usize)> {
    let (mut boards, mut seen) = (vec![(goal.clone(), 0)], FxHashSet::from_iter([goal.clone()]));
    let mut next = 0;
    while let Some((board, distance)) = boards.get(next).filter(|_| boards.len() < count).cloned() {
        for way in Direction::ALL {
            let mut board = board.clone();
            if board.move_blank(way).is_some() && seen.insert(board.clone()) {
                boards.push((board, distance + 1));
            }
        }
        next += 1;
    }
    boards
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
