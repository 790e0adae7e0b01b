//! The rounds of IDA*: raising the bound, and choosing the loop for each round.

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use super::automaton::{Automaton, Pruning};
use super::dfs::Dfs;
use super::incremental::{IncrementalHeuristic, Lookup, Rounded};
use super::parallel::{self, Seat};
use super::pass::{Pass, PassWork, Searched};
use super::selection::{CHOSEN, choose};
use super::watched::Watched;
use crate::heuristics::pattern::Database;
use crate::heuristics::{Estimate, TileCosts};
use crate::options::Options;
use crate::platform::ThreadTime;
use crate::puzzle::{Board, Move};
use crate::search::{Budget, Limits, Outcome, Prune};
use crate::solver::callbacks::{Callbacks, Guide};
use crate::solver::puzzle_problem::BoardPath;
use crate::solver::result::SearchResult;

/// How many times as many states a round is taken to need as the one before.
const GROWTH: u64 = 6;

/// Searches from `starts`, which share the goal's shape.
///
/// The fastest loop expands some states before their turn, so it cannot be watched. For an observer, the
/// beginning of each round is run once more, and that is not counted.
pub fn run(
    starts: &[BoardPath],
    goal: &Board,
    guide: Guide<'_>,
    callbacks: &mut dyn Callbacks,
    options: &Options,
) -> SearchResult {
    let (mut rounds, has_observer) = (Rounds::new(starts, goal, options), callbacks.is_watched());
    let mut watched = Rounded::new(Watched::new(guide, callbacks, goal, rounds.cutoff));
    let native = if let Guide::Native(heuristic) = guide { Some(heuristic) } else { None };
    let result = loop {
        let end = match guide {
            Guide::Callback => rounds.next_by(&mut watched, search_alone),
            _ if has_observer => rounds.preview(&mut watched).or_else(|| rounds.next(native)),
            _ => rounds.next(native),
        };
        if let Some(result) = end {
            break result;
        }
    };
    let watched = &mut watched.heuristic;
    // The callbacks keep any error of these.
    let _ =
        watched.end_turn().and_then(|()| result.moves.iter().try_for_each(|moves| watched.mark_path(moves)));
    result
}

fn search_alone<H: IncrementalHeuristic>(
    pass: &Pass,
    heuristic: &mut H,
    estimate: u32,
) -> (Searched, Duration) {
    (Dfs::new(pass, heuristic, estimate).finish(&|| true), Duration::ZERO)
}

/// A search between its rounds. Its caller may change to another admissible heuristic there.
pub struct Rounds<'a> {
    starts: &'a [BoardPath],
    goal: &'a Board,
    options: &'a Options,
    cutoff: u32,
    budget: Budget,
    /// States that earlier searches of a batch have generated. They make deeper pruning worth its price.
    pub earlier_states: u64,
    bound: u32,
    last_round: u64,
    so_far: SearchResult,
    _seat: Seat,
}

impl<'a> Rounds<'a> {
    pub fn new(starts: &'a [BoardPath], goal: &'a Board, options: &'a Options) -> Rounds<'a> {
        Rounds {
            starts,
            goal,
            options,
            cutoff: options.cutoff.unwrap_or(u32::MAX),
            budget: Budget::start(options.limits, &options.watch),
            earlier_states: 0,
            bound: 0,
            last_round: 0,
            so_far: SearchResult::new(Outcome::Exhausted),
            _seat: Seat::take(),
        }
    }

    /// About how many states the next round will generate.
    pub fn forecast(&self) -> u64 {
        self.last_round * GROWTH
    }

    /// With an admissible heuristic, no solution is shorter.
    pub fn bound(&self) -> u32 {
        self.bound
    }

    pub fn generated(&self) -> u64 {
        self.so_far.counts.generated
    }

    /// Does work that the time limit does not cover, such as building a table for every later search.
    pub fn off_the_clock<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let limits = Limits { time: self.budget.time_left(), ..*self.budget.limits() };
        let done = work();
        self.budget = Budget::start(limits, &self.options.watch);
        done
    }

    /// The result of a search that ends now.
    pub fn end(&self, outcome: Outcome) -> SearchResult {
        let mut result = SearchResult { outcome, depth: self.bound, ..self.so_far.clone() };
        result.counts.max_frontier = result.counts.max_frontier.max(1);
        result
    }

    /// Runs a round with a native heuristic, and gives the result if it was the last.
    pub fn next(&mut self, heuristic: Option<&dyn Estimate>) -> Option<SearchResult> {
        let solvable = || self.starts.iter().all(|start| start.state().can_reach(self.goal));
        if let Some(database) = heuristic.and_then(<dyn Estimate>::as_kind::<Database>)
            && (self.options.check_solvable || solvable())
        {
            let chosen = self.choose_among(database);
            self.next_together(match &chosen {
                Some([first, more @ ..]) => Lookup::new(first, more),
                None => Lookup::new(database, &[]),
            })
        } else if let Some(costs) =
            heuristic.and_then(<dyn Estimate>::as_kind::<TileCosts>).filter(|costs| costs.is_whole())
        {
            self.next_together(costs)
        } else {
            self.next_together(Rounded::new(heuristic))
        }
    }

    fn choose_among(&mut self, database: &Database) -> Option<[Database; CHOSEN]> {
        let clock = (!database.alternatives.is_empty()).then(ThreadTime::now)?;
        let start = &self.starts[0];
        // Not the forecast: that falls after a good choice, and the next round would go without one.
        let states = self.generated() * GROWTH;
        let chosen = choose(database, start.state(), self.bound.saturating_sub(start.depth()), states);
        self.so_far.cpu_time += clock.elapsed();
        chosen
    }

    /// Runs the next round for an observer, and takes it back. Only a failure or a limit gives a result.
    fn preview(&mut self, watched: &mut Rounded<Watched>) -> Option<SearchResult> {
        let before = (self.bound, self.so_far.counts);
        match self.round(watched, search_alone) {
            Ok(_) | Err(Outcome::Exhausted | Outcome::NodeLimit) => {
                (self.bound, self.so_far.counts) = before;
                None
            }
            Err(outcome) => Some(self.end(outcome)),
        }
    }

    fn next_together<H: IncrementalHeuristic + Clone + Send>(
        &mut self,
        mut heuristic: H,
    ) -> Option<SearchResult> {
        let (states, threads) = (self.forecast(), self.options.thread_count());
        // A large round is split for one thread too, so that its counts are the same for any number.
        // Only an unsplit one can stop at the very state that a node limit names.
        let is_split = states >= parallel::LEAST_STATES && self.options.limits.nodes.is_none();
        self.next_by(&mut heuristic, |pass, heuristic, estimate| match is_split {
            true => parallel::search(pass, heuristic, estimate, states, threads),
            false => search_alone(pass, heuristic, estimate),
        })
    }

    fn next_by<H: IncrementalHeuristic>(
        &mut self,
        heuristic: &mut H,
        search: impl Fn(&Pass, &mut H, u32) -> (Searched, Duration),
    ) -> Option<SearchResult> {
        let started = self.options.is_timed.then(ThreadTime::now);
        let before = self.generated();
        let end = self.round(heuristic, search);
        self.so_far.cpu_time += started.map(|started| started.elapsed()).unwrap_or_default();
        self.last_round = self.generated() - before;
        match end {
            Ok(None) => None,
            Ok(Some(moves)) => Some(self.end(Outcome::Solved).solved_by(moves)),
            Err(outcome) => Some(self.end(outcome)),
        }
    }

    /// The solution; or nothing, with the bound raised for another round.
    fn round<H: IncrementalHeuristic>(
        &mut self,
        heuristic: &mut H,
        search: impl Fn(&Pass, &mut H, u32) -> (Searched, Duration),
    ) -> Result<Option<Vec<Move>>, Outcome> {
        let pruning = match self.options.prune {
            Prune::None => Pruning::None,
            Prune::Parent => Pruning::Parent,
            // Boards that take a single small round gain nothing by more, however many they are.
            _ if self.last_round == 0 => Pruning::worth(0),
            _ => Pruning::worth(self.earlier_states + self.generated() + self.forecast()),
        };
        let automaton = Automaton::shared(self.goal.shape(), self.options.blank_order, pruning);
        let Options { prune, cutoff, limits, .. } = self.options;
        let forecast = if cutoff.is_some() || limits.nodes.is_some() { 0 } else { self.forecast() };
        let may_look_ahead = !matches!(prune, Prune::None | Prune::Parent);
        let mut next_bound = PassWork::NO_BOUND;
        for (place, start) in self.starts.iter().enumerate() {
            let (board, earlier) = (start.state(), start.depth());
            let estimate = heuristic.reset(board.cells())?;
            if self.starts.len() == 1 {
                self.bound = self.bound.max(earlier + estimate);
            }
            if place == 0 {
                heuristic.begin_round(self.bound)?;
            }
            self.budget.check(self.generated(), self.bound)?;
            let counts = &mut self.so_far.counts;
            counts.generated += 1;
            if earlier + estimate > self.bound {
                next_bound = next_bound.min(earlier + estimate);
                continue;
            }
            counts.queued += 1;
            counts.tested += 1;
            heuristic.visit(Some(start))?;
            if board == self.goal {
                return Ok(Some(start.actions()));
            }
            if earlier >= self.cutoff {
                continue;
            }
            let pass = Pass {
                start: board,
                goal: self.goal,
                earlier,
                bound: self.bound,
                cutoff: self.cutoff,
                forecast,
                may_look_ahead,
                automaton: &automaton,
                budget: &self.budget,
                generated: AtomicU64::new(counts.generated),
            };
            let (searched, helpers_time) = search(&pass, heuristic, estimate);
            *counts += searched.work.counts;
            self.so_far.cpu_time += helpers_time;
            next_bound = next_bound.min(searched.work.next_bound);
            match searched.end {
                Ok(path_cells) => {
                    return Ok(Some(
                        start
                            .actions()
                            .into_iter()
                            .chain(board.moves_through(path_cells.into_iter()))
                            .collect(),
                    ));
                }
                Err(Outcome::Exhausted) => {}
                Err(stop) => return Err(stop),
            }
        }
        if next_bound == PassWork::NO_BOUND {
            return Err(Outcome::Exhausted);
        }
        self.bound = next_bound;
        Ok(None)
    }
}
