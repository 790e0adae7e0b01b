//! What docs/architecture.md says of imports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Module = Vec<String>;

/// Each module's source, less its comments and its tests.
fn sources(folder: &Path, module: &Module, found: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner =
            module.iter().cloned().chain((name != "mod" && name != "lib").then_some(name.clone())).collect();
        if name == "tests" || name == "main" {
        } else if path.is_dir() {
            sources(&path, &inner, found);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            found.insert(
                inner,
                code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join(" "),
            );
        }
    }
}

/// The paths that begin at the start of `text`, with any braces spelt out, and the text after them.
fn paths(text: &str) -> (Vec<Module>, &str) {
    if let Some(mut rest) = text.trim_start().strip_prefix('{') {
        let mut all = Vec::new();
        while !rest.trim_start().starts_with('}') {
            let (some, after) = paths(rest);
            all.extend(some);
            rest = after[after.find([',', '}']).unwrap()..].trim_start_matches(',');
        }
        return (all, &rest.trim_start()[1..]);
    }
    let text = text.trim_start();
    let (name, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    let (tails, rest) = rest.strip_prefix("::").map_or((vec![Vec::new()], rest), paths);
    (tails.into_iter().map(|tail| [vec![name.to_owned()], tail].concat()).collect(), rest)
}

/// The file that defines what a path names, through any `pub use`.
fn resolve(all: &BTreeMap<Module, String>, from: &Module, path: &[String]) -> Module {
    let Some((name, rest)) = path.split_first() else { return from.clone() };
    let child = [from.clone(), vec![name.clone()]].concat();
    match name.as_str() {
        "crate" => resolve(all, &Vec::new(), rest),
        "super" => resolve(all, &from[..from.len() - 1].to_vec(), rest),
        "self" => resolve(all, from, rest),
        _ if all.contains_key(&child) => resolve(all, &child, rest),
        _ => {
            let mut exports = all[from].split("use ").skip(1).flat_map(|text| paths(text).0);
            let source = exports.find(|export| export.len() > 1 && export.last() == Some(name));
            source.map_or(from.clone(), |source| resolve(all, from, &source))
        }
    }
}

/// For each file, the others that it names.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut all = BTreeMap::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut all);
    let named = |(module, code): (&Module, &String)| {
        let starts = ["crate::", "super::", "self::"].into_iter().flat_map(|word| code.match_indices(word));
        let paths =
            starts.filter(|(at, _)| !code[..*at].ends_with("::")).flat_map(|(at, _)| paths(&code[at..]).0);
        (
            module.clone(),
            paths.map(|path| resolve(&all, module, &path)).filter(|other| other != module).collect(),
        )
    };
    all.iter().map(named).collect()
}

#[test]
fn imports_point_down_the_table() {
    let page = include_str!("../../docs/architecture.md");
    let rows: Vec<&str> = page
        .lines()
        .filter(|line| line.starts_with("| `src/"))
        .map(|row| row.split('|').nth(1).unwrap())
        .collect();
    let level = |module: &Module| {
        let name = module.first().map_or("lib", String::as_str);
        let is_named =
            |row: &&str| row.contains(&format!("`src/{name}/`")) || row.contains(&format!("`src/{name}.rs`"));
        rows.iter().position(is_named).unwrap_or_else(|| panic!("{name} is not in the table"))
    };
    let imports = imports();
    let edges = || imports.iter().flat_map(|(from, others)| others.iter().map(move |to| (from, to)));
    assert!(edges().count() > 500);
    let knows_no_puzzle = |from: &Module, to: &Module| {
        from.first().is_some_and(|top| top == "scheme" && to[0] != *top)
            && level(to) <= level(&vec!["search".to_owned()])
    };
    let wrong: Vec<_> =
        edges().filter(|(from, to)| level(from) > level(to) || knows_no_puzzle(from, to)).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn outside_scheme_no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    left.retain(|module, _| module.first().is_none_or(|top| top != "scheme"));
    // A file that names none of those left, or that none of them names, is on no circle.
    while let Some(free) = left.iter().find(|(module, others)| {
        !others.iter().any(|other| left.contains_key(other))
            || !left.values().any(|others| others.contains(*module))
    }) {
        left.remove(&free.0.clone());
    }
    let circles: Vec<_> = left
        .iter()
        .map(|(from, others)| (from, others.iter().filter(|to| left.contains_key(*to)).collect::<Vec<_>>()))
        .collect();
    assert!(circles.is_empty(), "{circles:#?}");
}
