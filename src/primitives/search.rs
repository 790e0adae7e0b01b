//! `search`.

use std::time::{Duration, Instant};

use super::convert::name_of;
use super::goal::with_goal;
use super::judge::{Evaluator, heuristic_error, is_none};
use super::plugin::SchemeCallbacks;
use super::queues::{TiesInForce, strategy};
use super::states::state;
use super::stats::is_logging;
use super::{Judge, Keywords, SEARCH_KEYWORDS, boards, log, moves_value, unlogged};
use crate::alarm::Alarm;
use crate::formats::Goal;
use crate::heuristics::Heuristic;
use crate::puzzle::{Board, State};
use crate::report::SearchRecord;
use crate::scheme::{ErrorKind, Primitive, Result, Signal, Value, Vm, primitive};
use crate::solver::{Method, Outcome, Plan, SearchError, SearchResult, Strategy};

/// How long after its time limit a search is taken to be stuck in a Scheme procedure.
const GRACE: Duration = Duration::from_millis(50);

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "(search states queue-function heuristic cutoff option ...)",
        "The moves from a board, or from one of a list of boards or states, to the goal; `#f` if there are none. \
         The heuristic may be `#f`, and a cutoff of -1 is none. Options: `#:prune`, `#:goal-test`, `#:ties`, `#:deepen`, \
         `#:blank-order`, `#:goal`, `#:check-solvable`, `#:time-limit`, `#:memory-limit`, `#:node-limit`, `#:trace`, `#:record`, \
         and `#:threads` for `idastar`.",
        |vm, a| search(vm, a, cutoff(vm, a[3])?, &a[4..]),
    ),
    primitive(
        "(iterative-deepening states queue-function heuristic option ...)",
        "`search` in rounds with cutoffs 2, 3, 4 and so on, whatever the queue function.",
        |vm, a| {
            let deepen = Value::keyword(vm.symbols.intern("deepen"));
            search(vm, a, None, &[&[deepen, Value::TRUE], &a[3..]].concat())
        },
    ),
];

fn cutoff(vm: &Vm, value: Value) -> Result<Option<u32>> {
    match value.as_int() {
        Some(-1) => Ok(None),
        Some(depth @ 0..) => Ok(Some(depth.min(i32::MAX.into()) as u32)),
        _ => {
            let hint = value.as_keyword().map(|_| "the cutoff comes before the options".to_owned());
            Err(vm.wrong_type("a cutoff: a depth, or -1 for none", value).maybe_hint(hint))
        }
    }
}

fn search(vm: &mut Vm, args: &[Value], cutoff: Option<u32>, options: &[Value]) -> Result {
    if args[0] == Value::NIL {
        strategy(vm, args[1])?;
        return Keywords::parse(vm, options, SEARCH_KEYWORDS).map(|_| Value::FALSE);
    }
    let record = run_search(vm, args[0], args[1], args[2], cutoff, options)?;
    answer(vm, &record)
}

/// Runs a search and logs it. A limit that is reached, or Ctrl-C, is told by the record.
pub fn run_search(
    vm: &mut Vm,
    starts: Value,
    queue_function: Value,
    heuristic: Value,
    cutoff: Option<u32>,
    options: &[Value],
) -> Result<SearchRecord> {
    let spelled: Vec<_> =
        boards(vm, starts)?.into_iter().map(|start| state(vm, start)).collect::<Result<_>>()?;
    let (shape, blank) = vm
        .expect(spelled.first(), "a board", starts)
        .map(|(start, blank)| (start.board().shape(), *blank))?;
    let starts: Vec<State> = spelled.into_iter().map(|(start, _)| start).collect();
    let (strategy, procedure) = strategy(vm, queue_function)?;
    let keywords = Keywords::parse(vm, options, SEARCH_KEYWORDS)?;
    let (mut options, traced) = (keywords.options(vm, shape)?, keywords.traced(vm)?);
    options.cutoff = cutoff;
    let goal = options.goal.clone().unwrap_or_else(|| Board::goal(shape));
    let mut record = SearchRecord {
        call: vm.call_text().unwrap_or_default(),
        start: starts[0].board().clone(),
        goal: goal.clone(),
        method: name_of(vm, queue_function),
        heuristic: (!is_none(heuristic)).then(|| name_of(vm, heuristic)),
        settings: settings(vm, strategy, cutoff, &keywords),
        reason: None,
        result: SearchResult::new(Outcome::Interrupted),
    };

    let (procedure, heuristic) = (vm.heap.root(procedure), vm.heap.root(heuristic));
    let judge = Judge::resolve(vm, heuristic.get(), &goal, blank)?;
    warn_of_counted_blank(vm, strategy, &judge, &goal)?;
    vm.flush()?;
    let plan = Plan { starts: &starts, strategy, guide: judge.guide(), options: &options, traced };
    // A native search has its own clock, but a Scheme procedure may never return to it.
    let runs_scheme = matches!(judge, Judge::Scheme(_)) || !matches!(strategy, Strategy::Native(_));
    let (began, patience) = (Instant::now(), options.limits.time.saturating_add(GRACE));
    let alarm =
        (runs_scheme && keywords.get("time-limit").is_some()).then(|| Alarm::on(&vm.watch, patience, |_| {}));
    let outer_ties = std::mem::replace(&mut vm.state::<TiesInForce>().0, options.ties);
    let ran = unlogged(vm, |vm| {
        with_goal(vm, &goal, blank, |vm| {
            let needs_values = matches!(judge, Judge::Scheme(_)) || strategy == Strategy::PluginQueue;
            let evaluator = if needs_values { judge.evaluator(vm, &goal)? } else { Evaluator::Zero };
            let mut caller = SchemeCallbacks::new(vm, evaluator, &goal, blank);
            caller.trace_up_to(traced);
            match strategy {
                Strategy::PluginQueue => caller.use_queue_function(procedure, heuristic.get()),
                Strategy::PluginPriority => caller.use_priority(procedure),
                Strategy::Native(_) => {}
            }
            plan.run(&mut caller).map(|result| (result, caller.failure)).map_err(search_error)
        })
    });
    vm.state::<TiesInForce>().0 = outer_ties;
    let has_rung = alarm.map(drop).is_some() && began.elapsed() >= patience;
    if has_rung && !vm.is_past_deadline() {
        vm.watch.clear();
    }

    let (result, failure) = ran?;
    let failure = failure.filter(|signal| signal.kind() != Some(ErrorKind::Interrupted));
    record.result = result;
    if has_rung && failure.is_none() && record.result.outcome == Outcome::Interrupted {
        record.result.outcome = Outcome::TimeLimit;
    }
    record.reason =
        failure.as_ref().and_then(Signal::message).or_else(|| options.limits.explain(&record.result));
    if let Some(moves) = &record.result.moves {
        record.start = goal.before(moves);
    }
    log(vm, &record);
    failure.map_or(Ok(record), Err)
}

/// What tells this search apart from others by the same method.
fn settings(vm: &Vm, strategy: Strategy, cutoff: Option<u32>, keywords: &Keywords) -> String {
    let weight = match strategy {
        Strategy::Native(Method::WeightedAStar(weight)) => Some(format!("weight {weight}")),
        _ => None,
    };
    let given = Some(keywords.settings(vm)).filter(|given| !given.is_empty());
    [weight, cutoff.map(|cutoff| format!("cutoff {cutoff}")), given]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn search_error(error: SearchError) -> Signal {
    match error {
        SearchError::Heuristic(error) => heuristic_error(error),
        _ => Signal::error(error),
    }
}

/// What `search` gives for a record: the moves, `#f`, or the error of a limit.
pub fn answer(vm: &mut Vm, record: &SearchRecord) -> Result {
    let reason = record.reason.as_deref().unwrap_or_default();
    let limit = |hint: &str| Err(Signal::of_kind(ErrorKind::Limit, reason).hint(hint).unblamed());
    match (&record.result.moves, record.result.outcome) {
        (Some(moves), _) => vm.reserve(8 * moves.len()).map(|()| moves_value(vm, moves)),
        (_, Outcome::MemoryLimit) => {
            limit("idastar and solve need next to no memory; #:memory-limit sets the limit")
        }
        (_, Outcome::TimeLimit) => {
            limit("#:time-limit sets it; (solve board #:fast #t) gives a short solution at once")
        }
        (_, Outcome::NodeLimit) => limit("#:node-limit sets it"),
        (_, Outcome::Interrupted) => Err(interruption(vm, reason)),
        (_, Outcome::Unsolvable) if is_logging(vm) => {
            vm.note(&why_unsolvable(&record.start, &record.goal)).map(|()| Value::FALSE)
        }
        _ => Ok(Value::FALSE),
    }
}

/// `guard` can catch the interruption of a search that the program itself began, and then goes on.
fn interruption(vm: &mut Vm, reason: &str) -> Signal {
    let is_catchable = is_logging(vm) && vm.has_handler() && !vm.is_past_deadline();
    if is_catchable {
        vm.watch.clear();
    }
    Signal::of_kind(if is_catchable { ErrorKind::Limit } else { ErrorKind::Interrupted }, reason).unblamed()
}

pub fn why_unsolvable(start: &Board, goal: &Board) -> String {
    let mut others = Goal::usual_for(start).into_iter().filter_map(|other| other.board(start.shape()).ok());
    let other = others
        .next()
        .filter(|other| other.shape().cells() <= 25)
        .map(|other| format!("; it can reach {other}"));
    format!(
        "{} is unsolvable: it has the wrong parity for the goal {}, as if two tiles were swapped{}",
        start.brief(),
        goal.brief(),
        other.unwrap_or_default()
    )
}

#[derive(Default)]
struct WarnedOfCountedBlank(bool);

/// Up to 3×3, A* finds a shortest solution even with `manhattandistance`.
fn warn_of_counted_blank(vm: &mut Vm, strategy: Strategy, judge: &Judge, goal: &Board) -> Result<()> {
    let is_risky = matches!(
        (strategy, judge),
        (Strategy::Native(Method::AStar), Judge::Native(Heuristic::ManhattanWithBlank))
    ) && goal.shape().rows().max(goal.shape().cols()) > 3;
    if is_risky && is_logging(vm) && !std::mem::replace(&mut vm.state::<WarnedOfCountedBlank>().0, true) {
        vm.note("note: manhattandistance counts the blank, so beyond 3×3 astar may miss the shortest solution; with manhattan it never does")?;
    }
    Ok(())
}
