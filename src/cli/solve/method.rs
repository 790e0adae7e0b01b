//! The way to solve each board that the flags ask for.

use std::io;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::arguments::Solve;
use crate::cli::status::{INTERRUPTED, WRONG_CALL, say, wants_colour};
use crate::platform::MIB;
use crate::primitives::search_board;
use crate::scheme::{Root, Signal, Source, Value, Vm, did_you_mean};
use crate::{
    Board, ErrorKind, Heuristic, Interpreter, Method, Options, SearchResult, Solver, Tables, Watch, search,
};

/// Beyond this, a search with a queue may take all the memory that one search is allowed.
const MOST_CELLS_SIDE_BY_SIDE: usize = 10;

/// A search's result, and the heuristic that the solver chose for it if it chose one.
pub type Found = Result<(SearchResult, Option<&'static str>), String>;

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
    method: Root,
    heuristic: Root,
    vm: Vm,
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

/// Names from textbooks and other tools, and ours for the same thing. Without a cutoff, `dfs` deepens.
const ALIASES: [(&str, &str); 7] = [
    ("ids", "dfs"),
    ("iddfs", "dfs"),
    ("a*", "astar"),
    ("a-star", "astar"),
    ("ida*", "idastar"),
    ("hamming", "outofplace"),
    ("misplaced", "outofplace"),
];

fn unaliased(name: &str) -> &str {
    ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(name)).map_or(name, |(_, ours)| ours)
}

/// The method and the heuristic as they were typed.
fn names(arguments: &Solve) -> (&str, &str) {
    let method = arguments.method.as_deref().unwrap_or("idastar");
    let is_blind =
        Method::NAMED.iter().any(|(name, native)| *name == unaliased(method) && !native.uses_heuristic());
    (method, arguments.heuristic.as_deref().unwrap_or(if is_blind { "#f" } else { "manhattan" }))
}

/// The error for a name that neither Taquin nor a loaded script defines.
fn unknown(flag: &str, name: &str) -> Signal {
    let mut known: Vec<&str> = match flag {
        "--method" => Method::NAMED.iter().map(|&(name, _)| name).collect(),
        _ => Heuristic::NAMED.iter().map(Heuristic::name).collect(),
    };
    let aliases: Vec<&str> =
        ALIASES.iter().filter(|(_, ours)| known.contains(ours)).map(|&(alias, _)| alias).collect();
    known.extend(aliases);
    let message = format!("{flag}: {name} is not defined; choose from {}", known.join(", "));
    let own = || "--load FILE.scm brings in one of your own".to_owned();
    Signal::error(message).hint(did_you_mean(name, known).unwrap_or_else(own))
}

impl Way {
    /// Fails with an exit status, once it has told the user why.
    pub fn chosen(arguments: &Solve, watch: &Watch) -> Result<Way, u8> {
        if arguments.method.is_none() && arguments.heuristic.is_none() {
            if !arguments.load.is_empty() {
                say(
                    "error: --load needs --heuristic or --method, to say which of the script's procedures to use",
                );
                return Err(WRONG_CALL);
            }
            let tables = if arguments.sandbox { Tables::in_memory() } else { Tables::default() };
            let solver = arguments
                .tables
                .into_iter()
                .fold(Solver::new(tables), |solver, size| solver.with_table_size(size.into()));
            return Ok(Way::Native(match arguments.within {
                Some(time) => Native::Within(solver, time),
                None if arguments.fast => Native::Fast(solver),
                None => Native::Shortest(solver),
            }));
        }
        let (method, heuristic) = names(arguments);
        let native_method = Method::NAMED.iter().find(|&&(name, _)| name == unaliased(method));
        // A blind method has no use for the heuristic, so any will do.
        let wanted = unaliased(arguments.heuristic.as_deref().unwrap_or("manhattan"));
        match (native_method, Heuristic::NAMED.iter().find(|native| native.name() == wanted)) {
            (Some(&(_, method)), Some(heuristic)) if arguments.load.is_empty() && !arguments.sandbox => {
                Ok(Way::Native(Native::Search {
                    method,
                    heuristic: heuristic.clone(),
                    turn: Mutex::default(),
                }))
            }
            _ => Scripted::new(arguments, method, heuristic, watch)
                .map(|scripted| Way::Scripted(scripted.into())),
        }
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
            method: method.to_owned(),
            heuristic: (heuristic != "#f").then(|| heuristic.to_owned()),
            proves_bounds,
            is_fast: matches!(self, Way::Native(Native::Fast(_) | Native::Within(..))),
        }
    }
}

impl Native {
    pub fn solve(&self, board: &Board, options: &Options) -> Found {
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
    fn new(arguments: &Solve, method: &str, heuristic: &str, watch: &Watch) -> Result<Scripted, u8> {
        // Standard output is for the results.
        let mut builder = Interpreter::builder().watch(watch.clone()).output(io::stderr());
        if let Some(mebibytes) = arguments.memory_limit {
            builder = builder.memory_limit((mebibytes as usize).saturating_mul(MIB));
        }
        if arguments.sandbox {
            builder = builder.sandbox(arguments.load.iter().cloned());
        }
        let mut vm = builder.build_machine();
        vm.settings.fold_case = arguments.fold_case;
        // Never `FAILURE`, which tells a batch script that every board has its line.
        let fail = |vm: &mut Vm, signal: Signal| {
            let error = vm.recover(signal);
            match error.kind() {
                ErrorKind::Exit(_) => say("error: the script calls (exit) before any board is solved"),
                _ => say(&error.render(wants_colour())),
            }
            if error.kind() == ErrorKind::Interrupted { INTERRUPTED } else { WRONG_CALL }
        };
        for path in &arguments.load {
            let source = vm.source_of_file(path).map_err(|signal| fail(&mut vm, signal))?;
            vm.run_source(source, |vm, _| vm.flush()).map_err(|signal| fail(&mut vm, signal))?;
        }
        let mut procedure = |flag: &str, text: &str| {
            // A script's own `ids` or `hamming` comes before ours.
            let is_name = !text.contains(['(', '#', '\'', '"', ' ']);
            let mut value = vm.run_source(Source::new(flag, text), |_, _| Ok(()));
            if is_name && let Err(signal) = value {
                vm.recover(signal);
                let ours = vm.run_source(Source::new(flag, unaliased(text)), |_, _| Ok(()));
                value = ours.map_err(|signal| (vm.recover(signal), unknown(flag, text)).1);
            }
            let value = value.and_then(|value| {
                let is_none = value == Value::FALSE && flag == "--heuristic";
                let refusal = || Signal::error(format!("{flag} takes a procedure, not {}", vm.show(value)));
                (is_none || vm.arity(value).is_some()).then_some(value).ok_or_else(refusal)
            });
            value.map(|value| vm.heap.root(value)).map_err(|signal| fail(&mut vm, signal))
        };
        let (method, heuristic) = (procedure("--method", method)?, procedure("--heuristic", heuristic)?);
        Ok(Scripted { method, heuristic, vm, has_shown_error: false })
    }

    pub fn solve(&mut self, board: &Board, options: &Options) -> Found {
        let found = search_board(&mut self.vm, board, self.method.get(), self.heuristic.get(), options);
        let _ = self.vm.flush();
        found.map(|result| (result, None)).map_err(|signal| {
            let error = self.vm.recover(signal);
            // The same fault tends to strike every board, and once is enough to see where it lies.
            if !std::mem::replace(&mut self.has_shown_error, true) {
                say(&error.render(wants_colour()));
            }
            error.message().replace('\n', " ")
        })
    }
}
