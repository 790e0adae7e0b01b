//! The way to solve each board that the flags ask for.

use std::io;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::arguments::Solve;
use crate::cli::status::{INTERRUPTED, Refusal, WRONG_CALL, say, wants_colour};
use crate::platform::MIB;
use crate::primitives::{ScriptedSearch, counted_blank_note, heuristic_named, method_named};
use crate::{
    Board, ErrorKind, Heuristic, Interpreter, Method, Options, SearchResult, Solver, Tables, Watch, search,
};

/// Beyond this, a search with a queue may take all the memory that one search is allowed.
const MOST_CELLS_SIDE_BY_SIDE: usize = 10;

/// A search's result, and the heuristic that the solver chose for it if it chose one.
pub type Searched = Result<(SearchResult, Option<&'static str>), String>;

pub enum Way {
    /// Any number of threads can follow it.
    Native(Native),
    Scripted(Box<Scripted>),
}

pub enum Native {
    Shortest(Solver),
    Fast(Solver),
    Within(Solver, Duration),
    Search { method: Method, heuristic: Heuristic, turn: Mutex<()> },
}

pub struct Scripted {
    search: ScriptedSearch,
    has_shown_error: bool,
}

/// What a report calls the method and the heuristic.
pub struct Labels {
    pub method: String,
    pub heuristic: Option<String>,
    /// Whether a search that gives up has proved a least length.
    pub proves_bounds: bool,
    /// Whether it is the solver for any size.
    pub is_fast: bool,
}

/// The method and the heuristic as they were typed.
fn names(arguments: &Solve) -> (&str, &str) {
    let method = arguments.method.as_deref().unwrap_or("idastar");
    let is_blind = method_named(method).is_some_and(|method| !method.uses_heuristic());
    (method, arguments.heuristic.as_deref().unwrap_or(if is_blind { "#f" } else { "manhattan" }))
}

impl Way {
    pub fn chosen(arguments: &Solve, watch: &Watch) -> Result<Way, Refusal> {
        if arguments.method.is_none() && arguments.heuristic.is_none() {
            if !arguments.load.is_empty() {
                return Err(
                    "--load needs --heuristic or --method, to say which of the script's procedures to use"
                        .into(),
                );
            }
            let tables = if arguments.sandbox { Tables::in_memory() } else { Tables::default() };
            let solver = arguments.tables.into_iter().fold(Solver::new(tables), Solver::with_table_size);
            return Ok(Way::Native(match arguments.within {
                Some(time) => Native::Within(solver, time),
                None if arguments.fast => Native::Fast(solver),
                None => Native::Shortest(solver),
            }));
        }
        let (method, heuristic) = names(arguments);
        // A blind method has no use for the heuristic, so any will do.
        let native_heuristic = heuristic_named(arguments.heuristic.as_deref().unwrap_or("manhattan"));
        match (method_named(method), native_heuristic) {
            (Some(method), Some(heuristic)) if arguments.load.is_empty() && !arguments.sandbox => {
                Ok(Way::Native(Native::Search { method, heuristic, turn: Mutex::default() }))
            }
            _ => Ok(Way::Scripted(Scripted::new(arguments, method, heuristic, watch)?.into())),
        }
    }

    /// What the user is to be told at the first board beyond 3×3.
    pub fn note_for_large_boards(&mut self) -> Option<String> {
        let (method, heuristic) = match self {
            Way::Native(Native::Search { method, heuristic, .. }) => (*method, heuristic.clone()),
            Way::Native(_) => return None,
            Way::Scripted(scripted) => scripted.search.built_ins()?,
        };
        counted_blank_note(method, &heuristic)
    }

    pub fn labels(&self, arguments: &Solve) -> Labels {
        let (method, heuristic) = match self {
            Way::Native(Native::Shortest(_)) => ("solve", "#f"),
            Way::Native(Native::Fast(_)) => ("solve --fast", "#f"),
            Way::Native(Native::Within(..)) => ("solve --within", "#f"),
            _ => names(arguments),
        };
        let proves_bounds = match self {
            Way::Native(Native::Shortest(_)) => true,
            Way::Native(Native::Search { method: Method::IdaStar, heuristic, .. }) => {
                heuristic.is_admissible()
            }
            _ => false,
        };
        Labels {
            method: if method == "dfs" { "dfs, deepening" } else { method }.to_owned(),
            heuristic: (heuristic != "#f").then(|| heuristic.to_owned()),
            proves_bounds,
            is_fast: matches!(self, Way::Native(Native::Fast(_) | Native::Within(..))),
        }
    }
}

impl Native {
    pub fn solve(&self, board: &Board, options: &Options) -> Searched {
        let found = match self {
            Native::Shortest(solver) => solver.shortest_and_heuristic(board, options),
            Native::Fast(solver) => solver.fast(board, options).map(|result| (result, None)),
            Native::Within(solver, time) => solver.within(board, *time, options).map(|result| (result, None)),
            Native::Search { method, heuristic, turn } => {
                let is_hungry = !matches!(method, Method::IdaStar | Method::Rbfs)
                    && board.shape().cells() > MOST_CELLS_SIDE_BY_SIDE;
                let _alone = is_hungry.then(|| turn.lock().unwrap_or_else(PoisonError::into_inner));
                search(board, *method, Some(heuristic), options).map(|result| (result, None))
            }
        };
        found.map_err(|error| error.to_string())
    }
}

impl Scripted {
    fn new(arguments: &Solve, method: &str, heuristic: &str, watch: &Watch) -> Result<Scripted, Refusal> {
        // Standard output is for the results.
        let mut builder = Interpreter::builder().watch(watch.clone()).output(io::stderr());
        if let Some(mebibytes) = arguments.memory_limit {
            builder = builder.memory_limit((mebibytes as usize).saturating_mul(MIB));
        }
        if arguments.sandbox {
            builder = builder.sandbox(arguments.load.iter().cloned());
        }
        if arguments.fold_case {
            builder = builder.fold_case();
        }
        let machine = builder.build_machine();
        let search = ScriptedSearch::new(machine, &arguments.load, method, heuristic).map_err(|error| {
            let text = match error.kind() {
                ErrorKind::Exit(_) => "error: the script calls (exit) before any board is solved".to_owned(),
                _ => error.render(wants_colour()),
            };
            // Never `FAILURE`, which tells a batch script that every board has its line.
            let status = if error.kind() == ErrorKind::Interrupted { INTERRUPTED } else { WRONG_CALL };
            Refusal { text, status }
        })?;
        Ok(Scripted { search, has_shown_error: false })
    }

    pub fn solve(&mut self, board: &Board, options: &Options) -> Searched {
        self.search.solve(board, options).map(|result| (result, None)).map_err(|error| {
            // The same fault tends to strike every board, and once is enough to see where it lies.
            if !std::mem::replace(&mut self.has_shown_error, true) {
                say(&error.render(wants_colour()));
            }
            error.message().replace('\n', " ")
        })
    }
}
