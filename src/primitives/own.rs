//! Which of the assignment's procedures the program has written itself, and the notes that keep a built-in
//! from passing for one of them. Each note is written once.

use super::context::context;
use super::convert::name_of;
use crate::scheme::{Result, Value, Vm};

/// Each built-in of the assignment, and the other names that students give theirs.
const SPELLINGS: [&[&str]; 6] = [
    &["expandState", "expandstate", "expand-state"],
    &["bfs", "BFS"],
    &["dfs", "DFS"],
    &["astar", "AStar", "a-star", "a*", "A*"],
    &["outofplace", "OutOfPlace", "out-of-place"],
    &["manhattandistance", "ManhattanDistance", "manhattan-distance"],
];

/// The program's own version of the built-in `name`, and how it is spelt.
pub fn own<'a>(vm: &mut Vm, name: &'a str) -> Option<(&'a str, Value)> {
    let others = SPELLINGS.iter().find(|spellings| spellings[0] == name).map_or(&[][..], |all| &all[1..]);
    [name].into_iter().chain(others.iter().copied()).find_map(|spelling| {
        let procedures = vm.procedures_named(spelling);
        Some((spelling, procedures.into_iter().find(|&procedure| vm.is_own_procedure(procedure))?))
    })
}

/// Those of `names` that the program has its own version of, in words.
fn own_among(vm: &mut Vm, names: &[&str]) -> Option<String> {
    let mut found: Vec<&str> = Vec::new();
    for (name, _) in names.iter().filter_map(|name| own(vm, name)) {
        found.extend((!found.contains(&name)).then_some(name));
    }
    match found.split_last()? {
        (last, []) => Some((*last).to_owned()),
        (last, others) => Some(format!("{} and {last}", others.join(", "))),
    }
}

fn note(vm: &mut Vm, topic: &'static str, names: &[&str], text: impl FnOnce(String) -> String) -> Result<()> {
    match context(vm).is_top_level().then(|| own_among(vm, names)).flatten() {
        Some(names) if context(vm).is_news(topic) => vm.note(&format!("note: {}", text(names))),
        _ => Ok(()),
    }
}

/// Before the built-in `search` runs.
pub fn note_built_in_search(vm: &mut Vm) -> Result<()> {
    note(vm, "built-in search", &["goal?", "expandState"], |names| {
        format!(
            "this is the built-in search, which does not call your {names}; \
             to use yours, define search too, and (track search) to count its work"
        )
    })
}

/// Before a table that the built-in `search` makes with these queue functions and heuristics.
pub fn note_built_in_table(vm: &mut Vm, procedures: &[Value]) -> Result<()> {
    let built_in = procedures.iter().filter(|procedure| procedure.as_primitive().is_some());
    let used: Vec<String> = built_in.map(|&procedure| name_of(vm, procedure)).collect();
    let names: Vec<&str> =
        ["search", "goal?", "expandState"].into_iter().chain(used.iter().map(String::as_str)).collect();
    let cure = match own(vm, "search") {
        Some(_) => "for a table of yours, give performance-table #:search search",
        None => {
            "name your methods in #:methods, or give performance-table a search of your own with #:search"
        }
    };
    note(vm, "built-in table", &names, |names| {
        format!("this table uses the built-ins, and not your {names}; {cure}")
    })
}

/// Before the log is read.
pub fn note_untracked_search(vm: &mut Vm) -> Result<()> {
    if vm.has_definition_filters() || context(vm).has_own_table {
        return Ok(());
    }
    note(vm, "untracked search", &["search"], |_| {
        "calls of your own search are not in the log; write (track search) after its definition".to_owned()
    })
}
