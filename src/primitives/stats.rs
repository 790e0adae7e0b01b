//! The log of searches, and their counts.

use super::convert::alist;
use crate::report::{Log, SearchRecord};
use crate::scheme::{Primitive, Result, Signal, Value, Vm, did_you_mean, primitive};

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "(search-stats)",
        "An association list about the last search: `method`, `heuristic`, `outcome`, `length`, `proven-shortest`, \
         `cpu-seconds`, `tested`, `expanded`, `generated`, `queued` and `max-frontier`.",
        |vm, _| Ok(last(vm).map_or(Value::NIL, |entries| alist(vm, &entries))),
    ),
    primitive(
        "(search-stat key)",
        "One entry of `(search-stats)`, such as `(search-stat 'tested)`.",
        search_stat,
    ),
    primitive("(search-log)", "The `search-stats` of every search so far, the oldest first.", |vm, _| {
        let log = std::mem::take(vm.state::<Log>());
        let stats: Vec<Value> = log
            .records()
            .map(|record| {
                let entries = entries(vm, record);
                alist(vm, &entries)
            })
            .collect();
        let overflow = log.overflow_note();
        *vm.state::<Log>() = log;
        if let Some(note) =
            overflow.filter(|_| !std::mem::replace(&mut vm.state::<Logging>().told_of_overflow, true))
        {
            vm.note(&format!("search-log: {note}"))?;
        }
        Ok(vm.heap.list(&stats))
    }),
];

#[derive(Default)]
struct Logging {
    /// How many searches, checks and samplings are under way.
    hushed: usize,
    told_of_overflow: bool,
}

/// Runs `body`, whose searches are not the user's own: they are not logged, and write no notes.
pub fn unlogged<T>(vm: &mut Vm, body: impl FnOnce(&mut Vm) -> T) -> T {
    vm.state::<Logging>().hushed += 1;
    let result = body(vm);
    vm.state::<Logging>().hushed -= 1;
    result
}

pub fn is_logging(vm: &mut Vm) -> bool {
    vm.state::<Logging>().hushed == 0
}

pub fn log(vm: &mut Vm, record: &SearchRecord) {
    if is_logging(vm) {
        vm.state::<Log>().add(record.clone());
    }
}

type Entries = [(&'static str, Value); 11];

fn last(vm: &mut Vm) -> Option<Entries> {
    // The log is set aside, since making values needs the machine that holds it.
    let log = std::mem::take(vm.state::<Log>());
    let entries = log.last().map(|record| entries(vm, record));
    *vm.state::<Log>() = log;
    entries
}

fn entries(vm: &mut Vm, record: &SearchRecord) -> Entries {
    let (result, count) = (&record.result, |count: u64| Value::int(count as i64));
    [
        ("method", vm.symbol(&record.method)),
        ("heuristic", record.heuristic.as_ref().map_or(Value::FALSE, |name| vm.symbol(name))),
        ("outcome", vm.symbol(result.outcome.name())),
        ("length", result.moves.as_ref().map_or(Value::FALSE, |moves| moves.len().into())),
        ("proven-shortest", result.proven_shortest.into()),
        ("cpu-seconds", vm.heap.float(result.cpu_time.as_micros() as f64 / 1e6)),
        ("tested", count(result.counts.tested)),
        ("expanded", count(result.counts.expanded)),
        ("generated", count(result.counts.generated)),
        ("queued", count(result.counts.queued)),
        ("max-frontier", count(result.counts.max_frontier)),
    ]
}

fn search_stat(vm: &mut Vm, args: &[Value]) -> Result {
    let key = vm.symbol_name(args[0])?.to_owned();
    let entries = last(vm).ok_or_else(|| Signal::error("there has been no search yet"))?;
    let keys = entries.map(|(key, _)| key);
    let hint = || did_you_mean(&key, keys).unwrap_or_else(|| format!("the keys are {}", keys.join(" ")));
    let found = entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1);
    found.ok_or_else(|| Signal::error(format!("there is no key {key}")).hint(hint()))
}
