//! All that the primitives keep from one call to the next.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::heuristics::pattern::{Patterns, TableSize, Tables};
use crate::heuristics::{Estimator, Heuristic};
use crate::puzzle::Board;
use crate::recent::Recent;
use crate::report::Log;
use crate::scheme::{Root, Vm};
use crate::search::Ties;
use crate::solver::Solver;

/// The things worked out for the latest goals.
pub type ByGoal<T> = Recent<Board, T, 16>;

#[derive(Default)]
pub struct Context {
    log: Log,
    /// How many searches, checks and samplings are under way.
    hushed: usize,
    /// The notes that are written only once, and have been.
    told: Vec<&'static str>,
    serial: u64,
    /// The tie rule of the search that is under way, which reaches a queue function that it calls.
    pub ties: Ties,
    /// `current-goal`. It is made here and not in `lib/`, so that looking up the goal never runs Scheme.
    pub goal_parameter: Option<Root>,
    /// The built-in heuristics that have been called, by name.
    pub estimators: FxHashMap<&'static str, ByGoal<Estimator>>,
    tables: Option<Tables>,
    solvers: Vec<(Option<TableSize>, Rc<Solver>)>,
}

pub fn context(vm: &mut Vm) -> &mut Context {
    vm.state()
}

/// The searches and studies so far.
pub fn search_log(vm: &mut Vm) -> &mut Log {
    &mut context(vm).log
}

impl Context {
    /// Whether what runs now is the user's own, and not part of another search or of a check.
    pub fn is_logging(&self) -> bool {
        self.hushed == 0
    }

    /// True the first time that it is asked about a topic.
    pub fn is_news(&mut self, topic: &'static str) -> bool {
        let is_news = !self.told.contains(&topic);
        self.told.extend(is_news.then_some(topic));
        is_news
    }

    /// A number that has not been given out before.
    pub fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }
}

/// Runs `body`, whose searches are not the user's own: they are not logged, and write no notes.
pub fn unlogged<T>(vm: &mut Vm, body: impl FnOnce(&mut Vm) -> T) -> T {
    context(vm).hushed += 1;
    let result = body(vm);
    context(vm).hushed -= 1;
    result
}

/// A sandboxed program touches no cache, and any program's tables count against its memory limit.
pub fn tables(vm: &mut Vm) -> Tables {
    let (is_sandboxed, limit) = (vm.is_sandboxed(), vm.settings.memory_limit);
    let make = || {
        let tables = if is_sandboxed { Tables::in_memory() } else { Tables::default() };
        limit.into_iter().fold(tables, |tables, bytes| tables.with_memory_limit(bytes / 2))
    };
    context(vm).tables.get_or_insert_with(make).clone()
}

/// `heuristic`, with the built-in pattern databases taken from this interpreter's own tables.
pub fn with_own_tables(vm: &mut Vm, heuristic: &Heuristic) -> Heuristic {
    match heuristic {
        Heuristic::PatternDatabase => {
            Heuristic::Patterns(Patterns::built_in(TableSize::Standard, tables(vm)).into())
        }
        other => other.clone(),
    }
}

/// This interpreter's solver for one size of tables, or for whichever a board earns.
pub fn solver(vm: &mut Vm, size: Option<TableSize>) -> Rc<Solver> {
    let tables = tables(vm);
    let solvers = &mut context(vm).solvers;
    if let Some((_, solver)) = solvers.iter().find(|&&(its_size, _)| its_size == size) {
        return solver.clone();
    }
    solvers
        .push_mut((size, Rc::new(size.into_iter().fold(Solver::new(tables), Solver::with_table_size))))
        .1
        .clone()
}
