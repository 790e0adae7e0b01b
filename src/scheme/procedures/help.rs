//! `(help name)`.

use crate::scheme::suggest::advice_for_missing;
use crate::scheme::{Primitive, Value, Vm, did_you_mean, primitive};

pub const PRIMITIVES: &[Primitive] = &[primitive("(%help [name])", "", |vm, a| {
    let text = match a.first() {
        Some(&name) => about(vm, &vm.string(name).or_else(|_| vm.symbol_name(name).map(str::to_owned))?),
        None => overview(vm),
    };
    vm.write(&text).map(|()| Value::UNSPECIFIED)
})];

const WIDTH: usize = 78;

fn wrapped(text: &str) -> String {
    let mut lines = vec![" ".to_owned()];
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n") + "\n"
}

fn overview(vm: &Vm) -> String {
    let topics: Vec<String> =
        vm.catalog.families().iter().map(|family| format!("  (help \"{family}\")\n")).collect();
    format!("(help name) says what a name does. Each topic lists its names:\n{}", topics.concat())
}

fn about(vm: &Vm, name: &str) -> String {
    let is_users = vm.defined_names().any(|defined| defined == name);
    if let Some(entry) = vm.catalog.find(name) {
        let (usage, help) = entry.usage_and_help();
        let main = help
            .strip_prefix("The same as `")
            .and_then(|rest| vm.catalog.find(rest.trim_end_matches(['`', '.'])));
        let more = main
            .map(|main| main.usage_and_help())
            .map(|(usage, help)| format!("{usage}\n{}", wrapped(&help)));
        let shadowed = if is_users {
            wrapped(&format!("Your program defines its own; (builtin '{name}) gives this one."))
        } else {
            String::new()
        };
        return format!("{usage}\n{}{}{shadowed}", wrapped(&help), more.unwrap_or_default());
    }
    let in_topic: Vec<&str> = vm
        .catalog
        .public_entries()
        .filter(|entry| entry.family.eq_ignore_ascii_case(name))
        .map(|entry| entry.name)
        .collect();
    match advice_for_missing(name) {
        _ if is_users => format!("{name} is defined by your program.\n"),
        _ if !in_topic.is_empty() => wrapped(&in_topic.join(" ")),
        Some(advice) => format!("Taquin does not have {name}: {advice}\n"),
        None => format!(
            "Nothing is called {name}; {}\n",
            did_you_mean(name, vm.known_names()).unwrap_or("(help) lists the topics.".to_owned())
        ),
    }
}
