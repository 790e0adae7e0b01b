//! One search of boards: checking its starts, and handing it to the tuned loops or to the plain engine.

use super::callbacks::{Guide, Host};
use super::result::{SearchError, SearchResult};
use super::{ida, packed};
use crate::heuristics::{Estimate, Heuristic};
use crate::options::{Options, Ties};
use crate::puzzle::{Board, Direction, Move, PuzzleError};
use crate::search::{self, Facts, Failed, Found, Method, Observer, Order, Outcome, Problem, Recorder};
use crate::solver::puzzle_problem::{BoardPath, SlidingPuzzle};

/// Searches for moves that lead from `start` to the goal.
///
/// [`Method::Bfs`], [`Method::Dfs`], [`Method::Ucs`] and [`Method::Bidirectional`] ignore the `heuristic`; to
/// the others, none counts as 0. A board that cannot be solved, and a limit that is reached, are told by
/// [`Found::outcome`].
///
/// ```
/// use taquin::{Board, Heuristic, Method, Options, Ties};
///
/// let board = Board::from_rows(&[[8, 6, 7], [2, 5, 4], [3, 0, 1]])?;
/// let mut options = Options::default();
/// options.ties = Ties::Deepest;
/// let result = taquin::search(&board, Method::AStar, Some(&Heuristic::Manhattan), &options)?;
/// assert_eq!(result.moves.map(|moves| moves.len()), Some(31));
/// assert_eq!(result.counts.tested, 6729);
/// assert!(result.proven_shortest);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn search(
    start: &Board,
    method: Method,
    heuristic: Option<&Heuristic>,
    options: &Options,
) -> Result<SearchResult, SearchError> {
    let puzzle = SlidingPuzzle::of(options, start.shape());
    let starts = solvable_starts(&[BoardPath::at(start.clone())], &puzzle, options)?;
    let method = SearchError::check_weight(method)?;
    if starts.is_empty() {
        return Ok(SearchResult::new(Outcome::Unsolvable));
    }
    let heuristic = heuristic.filter(|_| method.uses_heuristic());
    let estimator = heuristic.map(|heuristic| heuristic.bind(&puzzle.goal, &options.watch)).transpose()?;
    let native = heuristic.zip(estimator.as_deref());
    let plan = Plan { puzzle: &puzzle, starts: &starts, native, options };
    let mut problem = SlidingPuzzle { heuristic: estimator.clone(), ..puzzle.clone() };
    let mut recorder = Recorder::new(options.record, native.is_some());
    let observer = (options.record > 0).then_some(&mut recorder as _);
    let Ok(found) = plan.run(&mut problem, Order::Method(method), observer);
    Ok(Found { tree: recorder.recording.nodes, ..found })
}

/// The starts that are worth searching from, if the search can begin at all.
pub fn solvable_starts(
    starts: &[BoardPath],
    puzzle: &SlidingPuzzle,
    options: &Options,
) -> Result<Vec<BoardPath>, SearchError> {
    let (shape, goal) = (starts[0].state().shape(), &puzzle.goal);
    if let Some(other) = starts.iter().find(|start| start.state().shape() != shape) {
        return Err(SearchError::MixedShapes(shape, other.state().shape()));
    }
    if goal.shape() != shape {
        return Err(PuzzleError::GoalShape { board: shape, goal: goal.shape() }.into());
    }
    if !Direction::ALL.iter().all(|way| options.blank_order.contains(way)) {
        return Err(SearchError::BlankOrder);
    }
    let is_wanted = |start: &&BoardPath| !options.check_solvable || start.state().can_reach(goal);
    Ok(search::without_repeats(starts.iter().filter(is_wanted)))
}

/// A search of boards that is ready to run.
pub struct Plan<'a> {
    pub puzzle: &'a SlidingPuzzle,
    /// At least one, from [`solvable_starts`].
    pub starts: &'a [BoardPath],
    /// The heuristic, if it is a built-in one, which the tuned loops update from move to move.
    pub native: Option<(&'a Heuristic, &'a dyn Estimate)>,
    pub options: &'a Options,
}

impl Plan<'_> {
    /// `problem` is the plan's puzzle, with its heuristic. Of a solution, only the actions and the cost
    /// are sure to be filled in.
    pub fn run<P: Problem<State = Board, Action = Move>>(
        &self,
        problem: &mut P,
        order: Order<'_, P>,
        observer: Option<&mut dyn Observer<P>>,
    ) -> Result<SearchResult, Failed<Board, Move, P::Error>> {
        let method = order.method();
        let has_heuristic = problem.has_heuristic();
        let is_tuned = |method: &Method| match method {
            _ if self.puzzle.costs.is_some() || self.options.ties == Ties::Alphabetical => false,
            // Its pruning of move sequences shows in the counts, so it serves observers too.
            Method::IdaStar => true,
            _ => method.keeps_a_queue() && observer.is_none() && packed::fits(self.puzzle.goal.shape()),
        };
        let found = match method.filter(is_tuned) {
            None => search::run(problem, self.starts, order, self.options, observer)?,
            Some(method) => {
                let mut host = Host { problem, observer, scratch: self.puzzle.goal.clone(), failure: None };
                let guide = match self.native {
                    _ if !has_heuristic || !method.uses_heuristic() => Guide::None,
                    Some((_, estimator)) => Guide::Native(estimator),
                    None => Guide::Callback,
                };
                let found = match method {
                    Method::IdaStar => {
                        ida::run(self.starts, &self.puzzle.goal, guide, &mut host, self.options)
                    }
                    _ => packed::run(self.starts, self.puzzle, method, guide, &mut host, self.options),
                };
                if let Some(error) = host.failure {
                    return Err(Failed { error, so_far: found.into() });
                }
                found
            }
        };
        let facts = Facts { has_heuristic, ..self.facts() };
        let proven_shortest =
            method.is_some_and(|method| facts.prove(&found, method, self.options, self.starts));
        Ok(Found { proven_shortest, ..found })
    }

    fn facts(&self) -> Facts {
        let (least, greatest) = self.puzzle.cost_range();
        // The built-in heuristics count moves.
        let heuristic = self.native.map(|native| native.0).filter(|_| least >= 1.0);
        Facts {
            has_equal_costs: least == greatest,
            has_parity: true,
            is_consistent: heuristic.is_some_and(Heuristic::is_consistent),
            ..Facts::default()
        }
    }
}
