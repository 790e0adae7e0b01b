//! The two examples that end in something to hand in.

use super::*;

fn example(name: &str) -> String {
    format!("{}/examples/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The rows of the comment tables in `text`, without their CPU times.
fn table_rows(text: &str) -> Vec<Vec<String>> {
    let without_time = |mut row: Vec<String>| row.pop()?.parse::<f64>().is_ok().then_some(row);
    text.lines().filter(|line| line.starts_with(";; ")).map(words).filter_map(without_time).collect()
}

#[test]
fn the_assignment_prints_the_table_at_its_top() {
    let (folder, path) = (Folder::new(), example("assignment.scm"));
    let printed = table_rows(&folder.stdout(&[&path]));
    assert_eq!(printed.len(), 4 * 5 + 3);
    assert_eq!(printed, table_rows(&fs::read_to_string(&path).unwrap()));
    assert_holds(
        &folder.read("assignment.html").unwrap(),
        &["24 searches", "rows-and-columns", "The search tree", "unsolvable"],
    );
}

#[test]
fn the_strategies_that_cycle_stop_at_the_limit() {
    let output = Folder::new().stdout(&[&example("strategies.scm")]);
    let stopped: Vec<String> = output
        .lines()
        .filter(|line| line.contains(" node-limit"))
        .map(|line| words(line).swap_remove(0))
        .collect();
    assert_eq!(stopped, ["dfs", "greedy", "greedy"]);
    assert_holds(&output, &["2,298,274", "537,119", "37,251", "\n13: move ", "b*"]);
}
