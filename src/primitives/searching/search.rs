//! `search`.

use std::time::Duration;

use super::advice::{DeepeningAdvice, warn_of_counted_blank};
use super::answer::without_solution;
use super::queues::{Strategy, priority};
use super::request::{Request, Task};
use super::searchable::{Ended, Searchable};
use super::trace::Tracer;
use super::user_queue::UserQueue;
use crate::alarm::Alarm;
use crate::platform::Instant;
use crate::primitives::boards::domain::starts as given_starts;
use crate::primitives::context::{context, search_log, unlogged};
use crate::primitives::errors::stopped;
use crate::primitives::heuristics::guide::{Guide, SchemeProblem};
use crate::primitives::keywords::Trace;
use crate::primitives::own_search::tracking::log_search;
use crate::primitives::problems::user_problem::problem_state;
use crate::report::{Fault, Picture, SearchMap, SearchRecord};
use crate::scheme::{ErrorKind, Primitive, Result, Root, Signal, Value, Vm, primitive};
use crate::search::{
    Failed, Found, Limits, Method, Numbering, Order, Outcome, PriorityQueue, Recorder, Recording,
};
use crate::solver::Options;

/// How long after its time limit a search is taken to be stuck in a Scheme procedure.
const GRACE: Duration = Duration::from_millis(50);

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "(search states queue-function heuristic cutoff option ...)",
        "The moves from a board or a problem, or from one of a list of boards or states, to the goal; `#f` if there are none. \
         The heuristic may be `#f`, and a cutoff of -1 is none.",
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
    let request = Request::parse(vm, args[1], args[2], cutoff, options)?;
    if args[0] == Value::NIL {
        return Ok(Value::FALSE);
    }
    match run_search(vm, args[0], &request)? {
        (_, Some(actions)) => Ok(actions.get()),
        (record, None) => without_solution(vm, &record),
    }
}

/// Runs a search and logs it, and gives the list of its solution's actions too. A limit that is reached, or
/// Ctrl-C, is told by the record.
pub fn run_search(vm: &mut Vm, starts: Value, request: &Request) -> Result<(SearchRecord, Option<Root>)> {
    let given = given_starts(vm, starts)?;
    match problem_state(vm, *vm.expect(given.first(), "a board", starts)?) {
        Some((problem, _)) => {
            request.on_problem(vm, problem, &given).and_then(|task| run(vm, &task, request))
        }
        None => request.on_boards(vm, &given).and_then(|task| run(vm, &task, request)),
    }
}

/// The observers that record a search for the report.
struct Recorders<D: Searchable> {
    tree: Recorder<D::State, D::Action>,
    tree_room: usize,
    trail: Option<Numbering<D::State>>,
    /// No map is wanted of a search that is not logged, or that has `#:record #f`.
    wants_map: bool,
}

impl<D: Searchable> Recorders<D> {
    fn new(vm: &mut Vm, task: &Task<D>, request: &Request, is_informed: bool) -> Recorders<D> {
        let is_refused = task.options.record == 0 && request.keywords.get("record").is_some();
        let is_asked = task.options.record == usize::MAX;
        let plan = task.domain.trail_plan(&task.options, request.strategy.method(), is_informed);
        // `#:record #t` asks for all that the report can draw: the map, or else the tree.
        let tree_room = match (is_asked, plan) {
            (true, Some(_)) => 0,
            (true, None) => Recording::<Picture, String>::MAX_REPLAYED,
            (false, _) => task.options.record,
        };
        let wants_map = context(vm).is_logging() && !is_refused;
        Recorders {
            tree: Recorder::new(tree_room, is_informed),
            tree_room,
            trail: plan.filter(|_| wants_map).map(Numbering::new),
            wants_map,
        }
    }

    /// The tree and the map, as the log keeps them.
    fn finish(
        self,
        vm: &mut Vm,
        task: &Task<D>,
        found: &Found<D::State, D::Action>,
        may_show: bool,
    ) -> Result<(Recording<Picture, String>, Option<SearchMap>)> {
        let domain = &*task.domain;
        let tree = self.tree.recording.try_map(|state, action| {
            let picture = domain.logged_picture(vm, &state, may_show)?;
            Result::Ok((picture, action.map(|action| domain.action_text(vm, &action))))
        })?;
        if !self.wants_map {
            return Ok((tree, None));
        }
        let path = found.solution.as_ref().map_or(&[][..], |solution| &solution.states);
        Ok((tree, domain.map(vm, &task.options, self.trail, &task.first, path, may_show)?))
    }
}

fn run<D: Searchable>(
    vm: &mut Vm,
    task: &Task<D>,
    request: &Request,
) -> Result<(SearchRecord, Option<Root>)> {
    let domain = &*task.domain;
    let method = request.strategy.method();
    let uses_heuristic = !task.starts.is_empty() && method.is_none_or(Method::uses_heuristic);
    vm.flush()?;
    let guide = domain.guide(vm, request.heuristic.get(), uses_heuristic)?;
    warn_of_counted_blank(vm, method, &guide, domain.is_beyond_3x3())?;

    let advice = DeepeningAdvice::new(request.deepening_advice(vm));
    let mut recorders = Recorders::new(vm, task, request, !matches!(guide, Guide::None));
    // The guide may have brought tables into memory.
    let memory = task.options.limits.memory.min(vm.memory_to_lend());
    let options = Options {
        limits: Limits { memory, ..task.options.limits },
        watch: advice.watch(&task.options.watch),
        record: recorders.tree_room,
        ..task.options.clone()
    };
    let (found, failure) = on_the_clock(vm, request, options.limits.time, |vm| {
        let search = |vm: &mut Vm| drive(vm, task, &options, request, &guide, &mut recorders);
        let found = vm.lend_memory(memory, |vm| in_force(vm, task, search))?;
        domain.grain(vm).vouch_for(found, method)
    });
    advice.after(vm, found.depth)?;

    // `#:show` and `#:place` must not run while an interruption or an escape is under way.
    let may_show = found.outcome != Outcome::Interrupted && context(vm).is_logging();
    let (tree, map) = unlogged(vm, |vm| recorders.finish(vm, task, &found, may_show))?;
    let record = SearchRecord { tree, ..record_of(vm, task, request, &found, failure.as_ref(), may_show)? };
    if context(vm).is_logging() {
        log_search(vm, record.clone());
        if let Some(map) = map {
            search_log(vm).add_map(map);
        }
    }
    if let Some(failure) = failure {
        return Err(failure);
    }
    if found.outcome == Outcome::MemoryLimit && vm.allowance() == Some(options.limits.memory) {
        vm.spend_allowance();
        return Err(stopped(found.outcome));
    }
    let actions = found.moves.map(|actions| domain.actions_value(vm, &actions)).transpose()?;
    Ok((record, actions.map(|actions| vm.heap.root(actions))))
}

/// Runs `body` with the task's goal and tie rule in force for the program's procedures, whose own searches
/// are not logged.
fn in_force<D: Searchable, T>(vm: &mut Vm, task: &Task<D>, body: impl FnOnce(&mut Vm) -> T) -> T {
    let outer_ties = std::mem::replace(&mut context(vm).ties, task.options.ties);
    let result = unlogged(vm, |vm| task.domain.in_force(vm, body));
    context(vm).ties = outer_ties;
    result
}

/// Runs a search, and gives what it found and the error of the program's own code that ended it, if one did.
///
/// A search has its own clock, but a Scheme procedure may never return to it. So under a `#:time-limit` an
/// alarm interrupts it a little later.
fn on_the_clock<S, A>(
    vm: &mut Vm,
    request: &Request,
    limit: Duration,
    search: impl FnOnce(&mut Vm) -> std::result::Result<Found<S, A>, Failed<S, A, Signal>>,
) -> (Found<S, A>, Option<Signal>) {
    let began = Instant::now();
    let patience = limit.saturating_add(GRACE);
    let alarm = request.keywords.get("time-limit").map(|_| Alarm::on(&vm.watch, patience, |_| {}));
    let ended = search(vm);
    let has_rung = alarm.is_some() && began.elapsed() >= patience;
    drop(alarm);
    if has_rung && !vm.is_past_deadline() {
        vm.watch.clear();
    }
    let mut found = match ended {
        Ok(found) => found,
        Err(Failed { error, so_far }) if error.kind() == Some(ErrorKind::Interrupted) => *so_far,
        Err(Failed { error, so_far }) => return (*so_far, Some(error)),
    };
    if has_rung && found.outcome == Outcome::Interrupted {
        found.outcome = Outcome::TimeLimit;
    }
    (found, None)
}

/// Makes the frontier and the observers that the request asks for, and runs the engine with them.
fn drive<D: Searchable>(
    vm: &mut Vm,
    Task { domain, starts, .. }: &Task<D>,
    options: &Options,
    request: &Request,
    guide: &Guide,
    recorders: &mut Recorders<D>,
) -> Ended<D> {
    if starts.is_empty() {
        return Ok(Found::new(Outcome::Unsolvable));
    }
    let strategy = &request.strategy;
    let is_informed = !matches!(guide, Guide::None);
    let mut tracer =
        Tracer::new(request.trace, strategy.method(), matches!(strategy, Strategy::Priority(_)), is_informed);
    let mut problem = SchemeProblem::new(vm, domain, guide);
    problem.exact = strategy.method().is_none().then(Vec::new);
    let needs_values = options.record > 0 || request.trace != Trace::Tested(0);
    if let Some(method) = strategy.method().filter(|_| !needs_values) {
        let trail = recorders.trail.as_mut().map(|numbering| &mut numbering.recorder);
        if let Some(found) = D::run_on_numbers(&mut problem, starts, method, options, trail) {
            return Ok(found);
        }
    }
    let is_observed = needs_values || recorders.trail.is_some();
    let mut for_the_report = (&mut recorders.tree, &mut recorders.trail);
    let mut observers = (&mut for_the_report, &mut tracer);
    let observer = is_observed.then_some(&mut observers as _);
    let ended = match strategy {
        Strategy::Method(method) => D::run(&mut problem, starts, Order::Method(*method), options, observer),
        Strategy::Priority(procedure) => {
            let mut frontier = PriorityQueue::new(options.ties, |problem: &mut SchemeProblem<D>, g, h| {
                let h = problem.vm.heap.number(problem.number(h));
                priority(problem.vm, procedure.get(), g, h)
            });
            D::run(&mut problem, starts, Order::Frontier(&mut frontier), options, observer)
        }
        Strategy::Queue(function) => {
            let mut frontier = UserQueue::new(problem.vm, function, request, domain);
            D::run(&mut problem, starts, Order::Frontier(&mut frontier), options, observer)
        }
    };
    match (ended, tracer.finish(vm)) {
        (Ok(found), Err(error)) => Err(Failed { error, so_far: found.into() }),
        (ended, _) => ended,
    }
}

/// What the log keeps of a search that has ended.
fn record_of<D: Searchable>(
    vm: &mut Vm,
    task: &Task<D>,
    request: &Request,
    found: &Found<D::State, D::Action>,
    failure: Option<&Signal>,
    may_show: bool,
) -> Result<SearchRecord> {
    let domain = &*task.domain;
    let solution = found.solution.as_ref();
    let subject = unlogged(vm, |vm| domain.subject(vm, &task.first, solution, may_show))?;
    // An error that a handler has taken arrives here as the handler's escape.
    let error = failure.and_then(|failure| match failure.kind() {
        Some(kind) => failure.message().filter(|_| kind.is_catchable()),
        None => vm.failure().map(|failure| failure.message.clone()),
    });
    Ok(SearchRecord {
        fault: error.clone().map(Fault::Error),
        cutoff: request.cutoff,
        call: request.call.clone(),
        method: request.method_name.clone(),
        heuristic: request.heuristic_name.clone(),
        settings: request.settings(vm),
        reason: error
            .or_else(|| failure.and_then(Signal::message))
            .or_else(|| task.options.limits.explain(found)),
        cost: solution.map(|solution| domain.cost(vm, solution.actions.iter(), solution.cost)),
        ..SearchRecord::new(subject, found)
    })
}
