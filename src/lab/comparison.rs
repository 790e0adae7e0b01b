//! Comparing heuristics by the work that A* does with them.

use super::sample::shortest;
use crate::puzzle::{Board, Distances, seeded};
use crate::report::{Align, Cell, Judged, Race, Table};
use crate::solver::{Guide, Method, Options, Outcome, Plan, Plugin, SearchError, Strategy};
use crate::watch::Watch;

/// Where uniformly random boards are too hard for a weak heuristic, random walks of this length stand in.
const WALK_STEPS: usize = 20;

/// A* gives up on a 4×4 board after so many states, and on a larger one sooner.
const NODE_LIMIT: usize = 2_000_000;

/// The boards that every heuristic is run on, with their true distances.
pub struct Course {
    boards: Vec<(Board, usize)>,
    options: Options,
}

impl Course {
    pub fn new(goal: &Board, samples: usize, seed: u64, watch: &Watch) -> Result<Course, Outcome> {
        let (cells, mut random, mut boards) = (goal.shape().cells(), seeded(seed), Vec::new());
        for _ in 0..samples {
            let board = match cells {
                ..=Distances::MAX_CELLS => Board::random(goal, &mut random),
                _ => Board::scrambled(goal, WALK_STEPS, &mut random),
            };
            let moves = shortest(&board, goal, None, watch)?.ok_or(Outcome::MemoryLimit)?;
            boards.push((board, moves.len()));
        }
        let mut options = Options { goal: Some(goal.clone()), watch: watch.clone(), ..Options::default() };
        options.limits.nodes =
            (cells > Distances::MAX_CELLS).then_some((NODE_LIMIT * 16 / cells.max(16)) as u64);
        Ok(Course { boards, options })
    }

    /// What the boards are, in words.
    pub fn describe(&self, goal: &Board) -> String {
        let (count, shape) = (self.boards.len(), goal.shape());
        let boards = if count == 1 { "board" } else { "boards" };
        match shape.cells() {
            ..=Distances::MAX_CELLS => format!("{count} random {shape} {boards}"),
            _ => format!("{count} {shape} {boards} scrambled by {WALK_STEPS} moves"),
        }
    }

    /// Nothing if it was interrupted. A search that reaches a limit counts as far as it got, and as not shortest.
    pub fn run(&self, guide: Guide<'_>, plugin: &mut dyn Plugin) -> Result<Option<Race>, SearchError> {
        let (mut tested, mut shortest) = (0, 0);
        for (board, distance) in &self.boards {
            let (starts, strategy) = (&[board.clone().into()], Strategy::Native(Method::AStar));
            let result = Plan { starts, strategy, guide, options: &self.options, traced: 0 }.run(plugin)?;
            if result.outcome == Outcome::Interrupted {
                return Ok(None);
            }
            tested += result.counts.tested;
            shortest += usize::from(result.moves.is_some_and(|moves| moves.len() == *distance));
        }
        let samples = self.boards.len();
        Ok(Some(Race { samples, mean_tested: tested as f64 / samples as f64, shortest }))
    }
}

/// Sorts heuristics by the states tested, the fewest first, and gives a row to each.
pub fn ranking(heuristics: &mut [Judged]) -> Table {
    let tested = |judged: &Judged| judged.race.map_or(f64::INFINITY, |race| race.mean_tested);
    heuristics.sort_by(|a, b| tested(a).total_cmp(&tested(b)));
    let mut table = Table::new(&[
        ("heuristic", Align::Left),
        ("tested", Align::Right),
        ("shortest", Align::Right),
        ("admissible", Align::Left),
        ("consistent", Align::Left),
        ("mean", Align::Right),
    ]);
    let yes_or_no = |is_so| Cell::Text(if is_so { "yes" } else { "no" }.to_owned());
    for judged in &*heuristics {
        let shortest = |race: Race| Cell::Text(format!("{} of {}", race.shortest, race.samples));
        table.push(vec![
            Cell::Text(judged.name.clone()),
            Cell::Real(tested(judged), 1),
            judged.race.map_or(Cell::Missing, shortest),
            yes_or_no(judged.admissible),
            yes_or_no(judged.consistent),
            Cell::Real(judged.mean, 2),
        ]);
    }
    table
}
