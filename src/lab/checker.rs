//! Whether a heuristic is admissible and consistent.

use rustc_hash::FxHashMap;

use super::sample::shortest;
use super::{Sample, Subject};
use crate::puzzle::{BLANK, Board, Direction, Distances, Move, Shape, Tile, rank_after, reachable_boards};
use crate::report::{Counterexample, Judged, PlotPoint, Race};
use crate::solver::Outcome;
use crate::watch::Watch;

/// Inexact values that differ by no more than this count as equal.
const TOLERANCE: f64 = 1e-9;

/// What a check found.
pub struct Verdict {
    pub goal: Board,
    pub exhaustive: bool,
    pub boards: u64,
    pub mean: f64,
    pub mean_distance: f64,
    pub at_goal: f64,
    /// On how many boards.
    pub overestimates: u64,
    pub greatest_excess: f64,
    /// The one nearest the goal.
    pub overestimate: Option<Overestimate>,
    /// The one nearest the goal.
    pub inconsistency: Option<Inconsistency>,
    plot: Vec<PlotPoint>,
}

/// A board whose value is more than the length of a solution.
pub struct Overestimate {
    pub board: Board,
    pub value: f64,
    pub solution: Vec<Move>,
}

/// A move that lowers the value by more than the 1 that it costs.
pub struct Inconsistency {
    pub board: Board,
    pub step: Move,
    pub before: f64,
    pub after: f64,
}

impl Verdict {
    pub fn is_admissible(&self) -> bool {
        self.overestimates == 0
    }

    pub fn is_consistent(&self) -> bool {
        self.inconsistency.is_none()
    }

    pub fn is_zero_at_goal(&self) -> bool {
        self.at_goal <= TOLERANCE
    }

    /// The same, for the report.
    pub fn judged(&self, name: &str, race: Option<Race>) -> Judged {
        let counterexample = self.overestimate.as_ref().map(|found| Counterexample {
            board: found.board.clone(),
            value: found.value,
            distance: found.solution.len() as u32,
        });
        Judged {
            name: name.to_owned(),
            boards: self.boards,
            admissible: self.is_admissible(),
            consistent: self.is_consistent(),
            zero_at_goal: self.is_zero_at_goal(),
            overestimates: self.overestimates,
            mean: self.mean,
            counterexample,
            plot: self.plot.clone(),
            race,
        }
    }
}

/// Tries a heuristic on every board of a sample, and on every move from them.
pub fn check(heuristic: Subject<'_>, sample: &Sample, watch: &Watch) -> Result<Verdict, Outcome> {
    let mut evaluate =
        |cells: &[Tile]| if watch.is_interrupted() { Err(Outcome::Interrupted) } else { heuristic(cells) };
    let mut tally = Tally::new(sample.goal());
    match sample {
        Sample::Every(distances) => tally.try_every_board(&mut evaluate, distances)?,
        Sample::Some(boards) => tally.try_boards(&mut evaluate, boards)?,
    }
    let Tally { mut verdict, histogram, .. } = tally;
    if let Some(found) = &mut verdict.overestimate {
        found.solution = shortest(&found.board, sample.goal(), None, watch)?.ok_or(Outcome::MemoryLimit)?;
    }
    verdict.exhaustive = sample.is_exhaustive();
    verdict.mean /= verdict.boards as f64;
    verdict.mean_distance /= verdict.boards as f64;
    let point = |((distance, bin), boards)| PlotPoint { distance, value: f32::from_bits(bin).into(), boards };
    let mut bins: Vec<_> = histogram.into_iter().collect();
    bins.sort_unstable();
    verdict.plot = bins.into_iter().map(point).collect();
    Ok(verdict)
}

/// Whether `first` is at least `second` on every board of a sample. `values` gives both.
pub fn dominates(
    mut values: impl FnMut(&[Tile]) -> Result<(f64, f64), Outcome>,
    sample: &Sample,
    watch: &Watch,
) -> Result<bool, Outcome> {
    let visited = sample.visit(|cells, _| match values(cells).map_err(Some)? {
        _ if watch.is_interrupted() => Err(Some(Outcome::Interrupted)),
        (first, second) if first < second - TOLERANCE => Err(None),
        _ => Ok(()),
    });
    visited.map(|()| true).or_else(|stop| stop.map_or(Ok(false), Err))
}

/// A verdict in the making, whose means are still sums. Boards come nearest first.
struct Tally {
    verdict: Verdict,
    shape: Shape,
    /// Boards by distance and [`bin`].
    histogram: FxHashMap<(u32, u32), u64>,
}

impl Tally {
    fn new(goal: &Board) -> Tally {
        let verdict = Verdict {
            goal: goal.clone(),
            exhaustive: false,
            boards: 0,
            mean: 0.0,
            mean_distance: 0.0,
            at_goal: 0.0,
            overestimates: 0,
            greatest_excess: 0.0,
            overestimate: None,
            inconsistency: None,
            plot: Vec::new(),
        };
        Tally { verdict, shape: goal.shape(), histogram: FxHashMap::default() }
    }

    /// Calls the heuristic once a board, and keeps the values to compare with the neighbours'.
    fn try_every_board(&mut self, heuristic: Subject<'_>, distances: &Distances) -> Result<(), Outcome> {
        let mut values = Vec::with_capacity(reachable_boards(self.shape));
        distances.visit(|cells, distance, _| {
            let value = heuristic(cells)?;
            self.add(cells, distance, value);
            values.push(value);
            Ok(())
        })?;
        // NaN until a board's turn has come, so that each move is compared once, from its far end.
        let mut by_rank = vec![f64::NAN; values.len()];
        let (neighbours, mut values) = (self.shape.neighbours(), values.into_iter());
        let first_jump = distances.visit(|cells, _, rank| {
            let value = values.next().unwrap_or(f64::NAN);
            by_rank[rank] = value;
            let blank = cells.iter().take_while(|&&tile| tile != BLANK).count();
            for &target in &neighbours[blank] {
                let other = by_rank[rank_after(cells, rank, blank, target)];
                if is_jump(value, other) {
                    return Err(self.inconsistency(cells, target, value, other));
                }
            }
            Ok(())
        });
        self.verdict.inconsistency = first_jump.err();
        Ok(())
    }

    fn try_boards(&mut self, heuristic: Subject<'_>, boards: &[(Board, usize)]) -> Result<(), Outcome> {
        for (board, distance) in boards {
            let value = heuristic(board.cells())?;
            self.add(board.cells(), *distance, value);
            for way in Direction::ALL {
                let mut next = board.clone();
                if self.verdict.is_consistent() && next.move_blank(way).is_some() {
                    let other = heuristic(next.cells())?;
                    self.verdict.inconsistency = is_jump(value, other)
                        .then(|| self.inconsistency(board.cells(), next.blank(), value, other));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, cells: &[Tile], distance: usize, value: f64) {
        let verdict = &mut self.verdict;
        verdict.boards += 1;
        verdict.mean += value;
        verdict.mean_distance += distance as f64;
        if distance == 0 {
            verdict.at_goal = value;
        }
        let excess = value - distance as f64;
        if excess > TOLERANCE {
            verdict.overestimates += 1;
            verdict.greatest_excess = verdict.greatest_excess.max(excess);
            verdict.overestimate.get_or_insert_with(|| Overestimate {
                board: Board::from_permutation(self.shape, cells.into()),
                value,
                solution: Vec::new(),
            });
        }
        *self.histogram.entry((distance as u32, bin(value))).or_default() += 1;
    }

    /// The move between a board worth `value` and the one worth `other`, whose blank is on `target`; downhill.
    fn inconsistency(&self, cells: &[Tile], target: usize, value: f64, other: f64) -> Inconsistency {
        let mut board = Board::from_permutation(self.shape, cells.into());
        let leads_there = |&way: &Direction| self.shape.neighbour(board.blank(), way) == Some(target);
        let way = Direction::ALL.into_iter().find(leads_there).expect("the cells are neighbours");
        let direction = if value > other { way.opposite() } else { way };
        if value < other {
            board.move_blank(way);
        }
        let step = Move { tile: cells[target], direction };
        Inconsistency { board, step, before: value.max(other), after: value.min(other) }
    }
}

fn is_jump(value: f64, other: f64) -> bool {
    (value - other).abs() > 1.0 + TOLERANCE
}

/// The bits of the value as it is plotted: in quarters, or to 1 part in 16 from 128 on. It is rounded up,
/// so that a point lies above the true distance exactly when its boards are overestimated.
#[inline]
fn bin(value: f64) -> u32 {
    if value > 128.0 {
        const DROPPED: u32 = (1 << (f32::MANTISSA_DIGITS - 5)) - 1;
        return ((value as f32).to_bits() + DROPPED) & !DROPPED;
    }
    let quarters = 512 - ((128.0 - value + TOLERANCE) * 4.0) as u32;
    (quarters as f32 / 4.0).to_bits()
}
