//! A whole search: checking the starts, choosing the containers, and deepening.

use crate::platform::ThreadTime;
use rustc_hash::FxHashMap;

use super::frontier::{Fifo, Lifo, Plugged};
use super::plugin::{Plugin, Queued, Ticket};
use super::priority::{BestFirst, Weights};
use super::ranked::Ranked;
use super::round::{self, Estimates, Pass, Rules};
use super::space::{Hashed, Numbered, Space};
use super::{Budget, Counts, Method, Options, Outcome, Prune, SearchError, SearchResult};
use crate::heuristics::Heuristic;
use crate::puzzle::{Board, Direction, PuzzleError, State, Tile};

/// The cutoff of the first round of deepening.
const FIRST_CUTOFF: u32 = 2;

/// What orders the queue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    Native(Method),
    /// [`Plugin::priority`].
    PluginPriority,
    /// [`Plugin::enqueue`] and [`Plugin::dequeue`].
    PluginQueue,
}

/// What estimates the distance to the goal.
#[derive(Clone, Copy)]
pub enum Guide<'a> {
    None,
    Native(&'a Heuristic),
    /// [`Plugin::estimate`].
    Plugin,
}

/// A search that is ready to run.
pub struct Plan<'a> {
    /// At least one.
    pub starts: &'a [State],
    pub strategy: Strategy,
    pub guide: Guide<'a>,
    pub options: &'a Options,
    /// How many of the first states tested go to [`Plugin::trace`].
    pub traced: u64,
}

/// Searches for moves that lead from `start` to the goal.
///
/// [`Method::Bfs`], [`Method::Dfs`] and [`Method::Ucs`] ignore the `heuristic`; to the others, none counts
/// as 0. A board that cannot be solved, and a limit that is reached, are told by [`SearchResult::outcome`].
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
    let (strategy, guide) = (Strategy::Native(method), heuristic.map_or(Guide::None, Guide::Native));
    Plan { starts: &[start.clone().into()], strategy, guide, options, traced: 0 }.run(&mut NoPlugin)
}

impl Method {
    /// Those that a name alone stands for.
    pub(crate) const NAMED: [(&str, Method); 6] = [
        ("bfs", Method::Bfs),
        ("dfs", Method::Dfs),
        ("ucs", Method::Ucs),
        ("greedy", Method::Greedy),
        ("astar", Method::AStar),
        ("idastar", Method::IdaStar),
    ];
    /// The priority by which it sorts the queue, if it does.
    pub(crate) fn weights(self) -> Option<Weights> {
        let (depth, estimate) = match self {
            Method::Ucs => (1.0, 0.0),
            Method::Greedy => (0.0, 1.0),
            Method::AStar => (1.0, 1.0),
            Method::WeightedAStar(weight) => (1.0, weight),
            Method::Bfs | Method::Dfs | Method::IdaStar => return None,
        };
        Some(Weights { depth, estimate })
    }

    pub(crate) fn check(self) -> Result<Method, SearchError> {
        match self {
            Method::WeightedAStar(weight) if !(0.0..f64::INFINITY).contains(&weight) => {
                Err(SearchError::Weight(weight))
            }
            _ => Ok(self),
        }
    }
}

impl Plan<'_> {
    pub fn run(&self, plugin: &mut dyn Plugin) -> Result<SearchResult, SearchError> {
        let goal = self.options.goal.clone().unwrap_or_else(|| Board::goal(self.starts[0].board().shape()));
        self.check(&goal)?;
        let starts = self.distinct_solvable_starts(&goal);
        if starts.is_empty() {
            return Ok(SearchResult::new(Outcome::Unsolvable));
        }
        let estimator = match self.guide_in_use() {
            Guide::Native(heuristic) => Some(heuristic.bind(&goal, &self.options.watch)?),
            _ => None,
        };
        let estimates = match (estimator.as_deref(), self.guide_in_use()) {
            (Some(estimator), _) => Estimates::Native(estimator),
            (None, Guide::Plugin) => Estimates::Plugin,
            (None, _) => Estimates::None,
        };

        let clock = ThreadTime::now();
        let options = self.options;
        let same_depth = starts.iter().all(|start| start.depth() == starts[0].depth());
        if self.strategy == Strategy::Native(Method::IdaStar) {
            let mut result = super::ida::run(&starts, &goal, estimates, plugin, self.traced, options);
            result.proven_shortest = same_depth && result.moves.is_some() && self.is_admissible();
            return Ok(result);
        }
        let level_by_level = same_depth && self.strategy == Strategy::Native(Method::Bfs);
        let is_blind = matches!(estimates, Estimates::None);
        let closes = match options.prune {
            Prune::Reached => is_blind && options.cutoff.is_none() && !self.deepens() && !level_by_level,
            prune => prune == Prune::Expanded,
        };
        let rules = Rules {
            starts: &starts,
            goal: &goal,
            options,
            budget: &Budget::start(options.limits, &options.watch),
            estimates,
            cutoff: options.cutoff.unwrap_or(u32::MAX),
            deepens: self.deepens(),
            closes,
            level_by_level,
            traced: self.traced,
            earlier: Counts::default(),
        };
        let mut result =
            if self.deepens() { self.deepen(rules, plugin) } else { self.pass(rules, plugin).result };
        result.proven_shortest =
            same_depth && result.moves.as_ref().is_some_and(|moves| self.is_shortest(&starts, moves.len()));
        result.cpu_time = clock.elapsed();
        Ok(result)
    }

    fn check(&self, goal: &Board) -> Result<(), SearchError> {
        let shape = self.starts[0].board().shape();
        if let Some(other) = self.starts.iter().find(|start| start.board().shape() != shape) {
            return Err(SearchError::MixedShapes(shape, other.board().shape()));
        }
        if goal.shape() != shape {
            return Err(PuzzleError::GoalShape { board: shape, goal: goal.shape() }.into());
        }
        if !Direction::ALL.iter().all(|way| self.options.blank_order.contains(way)) {
            return Err(SearchError::BlankOrder);
        }
        if let Strategy::Native(method) = self.strategy {
            method.check()?;
        }
        Ok(())
    }

    /// Of starts with the same board, the shallowest stays, in the place of the first.
    fn distinct_solvable_starts(&self, goal: &Board) -> Vec<State> {
        let (mut starts, mut places) = (Vec::<State>::new(), FxHashMap::default());
        for start in
            self.starts.iter().filter(|start| !self.options.check_solvable || start.board().can_reach(goal))
        {
            let place = *places.entry(start.board()).or_insert(starts.len());
            match starts.get_mut(place) {
                Some(first) if start.depth() < first.depth() => *first = start.clone(),
                Some(_) => {}
                None => starts.push(start.clone()),
            }
        }
        starts
    }

    pub fn guide_in_use(&self) -> Guide<'_> {
        match self.strategy {
            Strategy::Native(Method::Bfs | Method::Dfs | Method::Ucs) => Guide::None,
            _ => self.guide,
        }
    }

    pub fn deepens(&self) -> bool {
        self.options
            .deepen
            .unwrap_or(self.strategy == Strategy::Native(Method::Dfs) && self.options.cutoff.is_none())
    }

    fn is_admissible(&self) -> bool {
        match self.guide {
            Guide::None => true,
            Guide::Native(heuristic) => heuristic.is_admissible(),
            Guide::Plugin => false,
        }
    }

    /// Whether no solution from starts of equal depth can be shorter than the one found.
    fn is_shortest(&self, starts: &[State], length: usize) -> bool {
        let prune = self.options.prune;
        // The shortest way on from a start may begin by undoing its last move.
        if prune == Prune::Parent && starts[0].depth() > 0 {
            return false;
        }
        match (self.strategy, self.guide) {
            (Strategy::Native(Method::Bfs | Method::Ucs), _)
            | (Strategy::Native(Method::AStar), Guide::None) => true,
            (Strategy::Native(Method::Dfs), _) => {
                // The first round spans several depths. From one start, parity leaves only one of them.
                let in_first_round =
                    (starts[0].depth() as usize + 1..=FIRST_CUTOFF as usize).contains(&length);
                self.deepens() && prune != Prune::Expanded && (starts.len() == 1 || !in_first_round)
            }
            (Strategy::Native(Method::AStar), Guide::Native(heuristic)) => match prune {
                Prune::Expanded => heuristic.is_consistent(),
                _ => heuristic.is_admissible(),
            },
            _ => false,
        }
    }

    /// Passes with a growing cutoff, until one ends the search or a further one could find no more.
    fn deepen(&self, mut rules: Rules<'_>, plugin: &mut dyn Plugin) -> SearchResult {
        let last_cutoff = rules.cutoff;
        let least_depth = rules.starts.iter().map(State::depth).min().unwrap_or(0);
        rules.cutoff = FIRST_CUTOFF.max(least_depth).min(last_cutoff);
        let mut reached_before = 0;
        loop {
            let Pass { result, boards_reached, cut_off } = self.pass(rules, plugin);
            let grew = match self.options.prune {
                Prune::Reached => boards_reached > reached_before,
                _ => cut_off,
            };
            if result.outcome != Outcome::Exhausted || !grew || rules.cutoff == last_cutoff {
                return result;
            }
            reached_before = boards_reached;
            rules = Rules { cutoff: rules.cutoff + 1, earlier: result.counts, ..rules };
        }
    }

    fn pass(&self, rules: Rules<'_>, plugin: &mut dyn Plugin) -> Pass {
        if let Err(outcome) = plugin.begin_round(self.deepens().then_some(rules.cutoff)) {
            let result = SearchResult { counts: rules.earlier, ..SearchResult::new(outcome) };
            return Pass { result, boards_reached: 0, cut_off: false };
        }
        // Ranks tell apart only boards of one parity.
        let one_parity =
            || rules.starts[1..].iter().all(|start| start.board().can_reach(rules.starts[0].board()));
        match rules.goal.shape().cells() {
            // Beside a plug-in's queue, packing would save nothing.
            _ if self.strategy == Strategy::PluginQueue => {
                round::run::<Numbered, false>(rules, Plugged::new(rules.goal.shape()), plugin)
            }
            9 if one_parity() && rules.are_usual() => self.pass_in::<Ranked, true>(rules, plugin),
            9 if one_parity() => self.pass_in::<Ranked, false>(rules, plugin),
            ..=16 => self.pass_in::<Hashed<u64>, false>(rules, plugin),
            17..=25 => self.pass_in::<Hashed<u128>, false>(rules, plugin),
            _ => self.pass_in::<Numbered, false>(rules, plugin),
        }
    }

    fn pass_in<S: Space, const USUAL: bool>(&self, rules: Rules<'_>, plugin: &mut dyn Plugin) -> Pass {
        let weights = match self.strategy {
            Strategy::Native(Method::Bfs) => return round::run::<S, USUAL>(rules, Fifo::default(), plugin),
            Strategy::Native(Method::Dfs) => return round::run::<S, USUAL>(rules, Lifo::default(), plugin),
            Strategy::Native(method) => method.weights(),
            Strategy::PluginPriority | Strategy::PluginQueue => None,
        };
        round::run::<S, USUAL>(rules, BestFirst::new(weights, self.options.ties), plugin)
    }
}

/// For a plan that asks nothing of a plug-in.
struct NoPlugin;

impl Plugin for NoPlugin {
    fn estimate(&mut self, _: &[Tile]) -> Result<f64, Outcome> {
        Ok(0.0)
    }

    fn priority(&mut self, _: u32, _: f64) -> Result<f64, Outcome> {
        Ok(0.0)
    }

    fn begin_round(&mut self, _: Option<u32>) -> Result<(), Outcome> {
        Ok(())
    }

    fn enqueue(&mut self, _: Vec<Queued>) -> Result<usize, Outcome> {
        Ok(0)
    }

    fn dequeue(&mut self) -> Result<Option<(State, Option<Ticket>)>, Outcome> {
        Ok(None)
    }

    fn trace(&mut self, _: u64, _: &Board, _: u32, _: Option<f64>) -> Result<(), Outcome> {
        Ok(())
    }
}
