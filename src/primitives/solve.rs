//! Large boards: `solve`, and pattern databases of the user's own.

use std::rc::Rc;

use super::convert::shape;
use super::judge::heuristic_error;
use super::search::search_error;
use super::states::state;
use super::{Blank, Keywords, answer, board_value, log, native_heuristic, run_search, unlogged};
use crate::heuristics::Heuristic;
use crate::heuristics::pattern::{Patterns, TableError, TableSize, Tables};
use crate::puzzle::{Board, Tile};
use crate::report::SearchRecord;
use crate::scheme::{Primitive, Result, Signal, Value, Vm, primitive};
use crate::solver::{Options, SearchResult, Solver};

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "(solve board option ...)",
        "A shortest solution, by the best method that there is; `#f` if there is none. With `#:fast #t`, a short one at \
         once, on any size. Other options: `#:goal`, `#:time-limit`, `#:node-limit`, `#:threads`, and `#:tables` with \
         `'small`, `'standard` or `'large`.",
        solve,
    ),
    primitive(
        "(make-pattern-database rows cols groups)",
        "A native, admissible heuristic: additive pattern databases for `groups`, a list of lists of up to 8 tiles each.",
        make_pattern_database,
    ),
];

/// An interpreter's tables and solvers, made when it first needs them.
#[derive(Default)]
struct Solvers {
    tables: Option<Tables>,
    solvers: Vec<(Option<TableSize>, Rc<Solver>)>,
}

/// A sandboxed program touches no cache, and any program's tables count against its memory limit.
fn tables(vm: &mut Vm) -> Tables {
    let (is_sandboxed, limit) = (vm.is_sandboxed(), vm.settings.memory_limit);
    let make = || {
        let tables = if is_sandboxed { Tables::in_memory() } else { Tables::default() };
        limit.into_iter().fold(tables, |tables, bytes| tables.with_memory_limit(bytes / 2))
    };
    vm.state::<Solvers>().tables.get_or_insert_with(make).clone()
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

fn solver(vm: &mut Vm, size: Option<TableSize>) -> Rc<Solver> {
    let tables = tables(vm);
    let solvers = &mut vm.state::<Solvers>().solvers;
    if let Some((_, solver)) = solvers.iter().find(|&&(its_size, _)| its_size == size) {
        return solver.clone();
    }
    solvers
        .push_mut((size, Rc::new(size.into_iter().fold(Solver::new(tables), Solver::with_table_size))))
        .1
        .clone()
}

fn solve(vm: &mut Vm, args: &[Value]) -> Result {
    let (start, _) = state(vm, args[0])?;
    let board = start.board();
    let keywords =
        Keywords::parse(vm, &args[1..], &["fast", "goal", "time-limit", "node-limit", "threads", "tables"])?;
    let is_fast = keywords.boolean(vm, "fast")?.unwrap_or(false);
    let size = keywords.choice(vm, "tables", &TableSize::ALL.map(|size| (size.name(), size)))?;
    let (options, solver) = (keywords.options(vm, board.shape())?, solver(vm, size));
    vm.flush()?;
    let found = match is_fast {
        true => solver.fast(board, &options).map(|result| (result, None)),
        false => solver.shortest_and_heuristic(board, &options),
    };
    let (mut result, heuristic) = found.map_err(search_error)?;
    let bound =
        (!is_fast && result.depth > 0).then(|| format!("; the board needs at least {} moves", result.depth));
    let reason = options.limits.explain(&result).map(|reason| reason + bound.as_deref().unwrap_or(""));
    // As in `search`, the solution for a state begins with the moves that led to it.
    if let Some(moves) = result.moves.as_mut() {
        moves.splice(..0, start.moves());
    }
    let goal = options.goal.unwrap_or_else(|| Board::goal(board.shape()));
    let record = SearchRecord {
        call: vm.call_text().unwrap_or_default(),
        start: result.moves.as_ref().map_or_else(|| board.clone(), |moves| goal.before(moves)),
        goal,
        method: "solve".to_owned(),
        heuristic: heuristic.map(str::to_owned),
        settings: keywords.settings(vm),
        reason,
        result,
    };
    log(vm, &record);
    answer(vm, &record)
}

fn make_pattern_database(vm: &mut Vm, args: &[Value]) -> Result {
    let shape = shape(vm.natural(args[0])?, vm.natural(args[1])?)?;
    let tile = |value: Value| {
        vm.expect(value.as_int().and_then(|tile| Tile::try_from(tile).ok()), "a tile's number", value)
    };
    let group = |value: Value| {
        let tiles = vm.expect(vm.list(value).ok(), "a group of tiles, such as (1 2 3)", value)?;
        tiles.into_iter().map(tile).collect()
    };
    let groups = vm.list(args[2])?.into_iter().map(group).collect::<Result<_>>()?;
    let patterns = Patterns::new(shape, groups, tables(vm)).map_err(table_error)?;
    Ok(native_heuristic(vm, Heuristic::Patterns(patterns.into())))
}

fn table_error(error: TableError) -> Signal {
    heuristic_error(error.into())
}

/// One board of `taquin solve`, by a queue function and a heuristic from a script.
pub fn search_board(
    vm: &mut Vm,
    board: &Board,
    method: Value,
    heuristic: Value,
    options: &Options,
) -> Result<SearchResult> {
    let blank = Blank::usual(vm);
    let given = [
        ("goal", options.goal.as_ref().map(|goal| board_value(vm, goal, blank))),
        ("time-limit", Some(vm.heap.float(options.limits.time.as_secs_f64()))),
        ("threads", options.threads.map(Value::from)),
    ];
    let pair = |(name, value): (&str, Option<Value>)| Some([Value::keyword(vm.symbols.intern(name)), value?]);
    let keywords: Vec<Value> = given.into_iter().filter_map(pair).flatten().collect();
    let start = board_value(vm, board, blank);
    let record = unlogged(vm, |vm| run_search(vm, start, method, heuristic, None, &keywords))?;
    // A native search runs no Scheme, so nothing else would ever free these boards.
    vm.collect_if_due()?;
    Ok(record.result)
}
