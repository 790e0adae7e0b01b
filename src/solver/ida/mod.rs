//! Iterative-deepening A*: depth-first passes, each cut off where depth + heuristic passes a bound.
//!
//! The next bound is the least sum that was cut off. There is no queue and no table of boards seen, so
//! the memory needed is that of one path.

mod automaton;
mod dfs;
mod dfs_batched;
mod dfs_packed;
mod incremental;
mod observer;
mod parallel;
mod root;

use std::sync::atomic::AtomicU64;
use std::time::{Duration, Instant};

use crate::platform::ThreadTime;

use self::automaton::{Automaton, Pruning};
use self::dfs::{Dfs, Pass, PassWork, Pause};
use self::incremental::{IncrementalHeuristic, Lookup, Rounded, Sum};
use self::observer::{Observer, Tree};
use self::parallel::Seat;
use super::round::Estimates;
use super::{Budget, Limits, Options, Outcome, Plugin, Prune, SearchResult};
use crate::heuristics::Estimate;
use crate::puzzle::{Board, Direction, Move, State};

/// How many times as many states a round is taken to need as the one before.
const GROWTH: u64 = 6;

/// Searches from `starts`, which share the goal's shape. The first `traced` states tested go to `plugin`.
pub fn run(
    starts: &[State],
    goal: &Board,
    estimates: Estimates,
    plugin: &mut dyn Plugin,
    traced: u64,
    options: &Options,
) -> SearchResult {
    let native = match estimates {
        Estimates::Native(heuristic) => Some(heuristic),
        Estimates::None | Estimates::Plugin => None,
    };
    let mut rounds = Rounds::new(starts, goal, options);
    let tree = Tree::new(goal.shape(), options.record, rounds.cutoff);
    let asks_plugin = matches!(estimates, Estimates::Plugin);
    let mut observer = Rounded::new(Observer { native, asks_plugin, plugin, traced, tested: 0, tree });
    loop {
        let end = if asks_plugin || observer.judge.tested < traced || options.record > 0 {
            observer.judge.tree.clear();
            rounds.next_by(&mut observer, walk_alone)
        } else {
            rounds.next(native)
        };
        if let Some(result) = end {
            return SearchResult {
                tree: observer.judge.tree.finish(result.moves.is_some().then_some(goal)),
                ..result
            };
        }
    }
}

/// The moves that take the blank through the cells of `path_cells`.
fn moves_along(start: &Board, path_cells: Vec<usize>) -> impl Iterator<Item = Move> {
    let mut board = start.clone();
    path_cells.into_iter().filter_map(move |cell| {
        let way = match cell as isize - board.blank() as isize {
            1 => Direction::Right,
            -1 => Direction::Left,
            ..-1 => Direction::Up,
            _ => Direction::Down,
        };
        board.move_blank(way)
    })
}

/// Whether the inner loops' copies for processors from about 2013 on may run.
#[cfg(target_arch = "x86_64")]
fn has_newer_instructions() -> bool {
    is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("avx2")
}

/// What a walk came to: the cells that the blank takes to the goal, or why there are none.
struct Searched {
    work: PassWork,
    end: Result<Vec<usize>, Outcome>,
}

impl Searched {
    fn by<H: IncrementalHeuristic>(dfs: &Dfs<H>, end: Result<Pause, Outcome>) -> Searched {
        let end = end.and_then(|pause| match pause {
            Pause::Found => Ok(dfs.path_cells().collect()),
            _ => Err(Outcome::Exhausted),
        });
        Searched { work: dfs.work, end }
    }
}

fn walk_alone<H: IncrementalHeuristic>(
    pass: &Pass,
    heuristic: &mut H,
    estimate: u32,
) -> (Searched, Duration) {
    (Dfs::new(pass, heuristic, estimate).finish(&|| true), Duration::ZERO)
}

/// A search between its rounds. Its caller may change to another admissible heuristic there.
pub struct Rounds<'a> {
    starts: &'a [State],
    goal: &'a Board,
    options: &'a Options,
    cutoff: u32,
    budget: Budget,
    /// When the budget began.
    since: Instant,
    /// States that earlier searches of a batch have generated. They make deeper pruning worth its price.
    pub earlier_states: u64,
    bound: u32,
    last_round: u64,
    so_far: SearchResult,
    _seat: Seat,
}

impl<'a> Rounds<'a> {
    pub fn new(starts: &'a [State], goal: &'a Board, options: &'a Options) -> Rounds<'a> {
        Rounds {
            starts,
            goal,
            options,
            cutoff: options.cutoff.unwrap_or(u32::MAX),
            budget: Budget::start(options.limits, &options.watch),
            since: Instant::now(),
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

    pub fn generated(&self) -> u64 {
        self.so_far.counts.generated
    }

    /// Does work that the time limit does not cover, such as building a table for every later search.
    pub fn off_the_clock<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let mut limits: Limits = *self.budget.limits();
        limits.time = limits.time.saturating_sub(self.since.elapsed());
        let done = work();
        (self.budget, self.since) = (Budget::start(limits, &self.options.watch), Instant::now());
        done
    }

    /// The result of a search that ends now.
    pub fn end(&self, outcome: Outcome, moves: Option<Vec<Move>>) -> SearchResult {
        let mut result = SearchResult { outcome, moves, depth: self.bound, ..self.so_far.clone() };
        result.counts.max_frontier = result.counts.max_frontier.max(1);
        result
    }

    /// Runs a round with a native heuristic, and gives the result if it was the last.
    pub fn next(&mut self, heuristic: Option<&dyn Estimate>) -> Option<SearchResult> {
        let solvable = || self.starts.iter().all(|start| start.board().can_reach(self.goal));
        if let Some(database) = heuristic.and_then(Estimate::database)
            && (self.options.check_solvable || solvable())
        {
            self.next_together(Lookup::new(database))
        } else if let Some(costs) = heuristic.and_then(Estimate::tile_costs).filter(|costs| costs.is_whole())
        {
            self.next_together(Sum::new(costs))
        } else {
            self.next_together(Rounded::new(heuristic))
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
            true => parallel::walk(pass, heuristic, estimate, states, threads),
            false => walk_alone(pass, heuristic, estimate),
        })
    }

    fn next_by<H: IncrementalHeuristic>(
        &mut self,
        heuristic: &mut H,
        walk: impl Fn(&Pass, &mut H, u32) -> (Searched, Duration),
    ) -> Option<SearchResult> {
        let (started, before) = (ThreadTime::now(), self.generated());
        let end = self.round(heuristic, walk);
        self.so_far.cpu_time += started.elapsed();
        self.last_round = self.generated() - before;
        match end {
            Ok(None) => None,
            Ok(moves) => Some(self.end(Outcome::Solved, moves)),
            Err(outcome) => Some(self.end(outcome, None)),
        }
    }

    /// The solution; or nothing, with the bound raised for another round.
    fn round<H: IncrementalHeuristic>(
        &mut self,
        heuristic: &mut H,
        walk: impl Fn(&Pass, &mut H, u32) -> (Searched, Duration),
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
        for start in self.starts {
            let (board, earlier) = (start.board(), start.depth());
            let estimate = heuristic.reset(board.cells())?;
            if self.starts.len() == 1 {
                self.bound = self.bound.max(earlier + estimate);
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
            heuristic.visit(board.cells(), earlier)?;
            if board == self.goal {
                return Ok(Some(start.moves()));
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
            let (searched, helpers_time) = walk(&pass, heuristic, estimate);
            *counts += searched.work.counts;
            self.so_far.cpu_time += helpers_time;
            next_bound = next_bound.min(searched.work.next_bound);
            match searched.end {
                Ok(path_cells) => {
                    return Ok(Some(
                        start.moves().into_iter().chain(moves_along(board, path_cells)).collect(),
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
