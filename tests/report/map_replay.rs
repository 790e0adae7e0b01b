//! The map in a real browser. What is painted is held against what `#:trace 'frontier` prints of the same search.

use std::collections::BTreeSet;

use super::browser::seen;
use super::maps::{EXAM, field};
use super::*;

/// A row of a trace.
struct TracedStep {
    taken: String,
    values: [String; 3],
    /// Without the states that will be skipped.
    queue: BTreeSet<String>,
}

/// The steps of a search's last round, after as many as came before it.
fn trace(program: &str, search: &str) -> (usize, Vec<TracedStep>) {
    let printed =
        Folder::new().eval(&format!("{program} (define moves (search {search} #:trace 'frontier))"));
    let mut columns = Vec::new();
    let mut steps = Vec::new();
    let mut earlier = 0;
    for line in printed.lines() {
        if line.starts_with("----") {
            columns = [0].into_iter().chain(line.match_indices("  ").map(|(gap, _)| gap + 2)).collect();
        } else if line.starts_with("cutoff") || line.starts_with("bound") {
            earlier += std::mem::take(&mut steps).len();
        } else if line.trim_start().starts_with(|first: char| first.is_ascii_digit()) {
            let cell = |column: usize| {
                let end = columns.get(column + 1).map_or(line.len(), |&end| end.min(line.len()));
                line.get(columns[column]..end).unwrap_or("").trim().to_owned()
            };
            let queue = cell(6);
            assert!(!queue.contains('…'), "{line}");
            let waiting = queue.split(", ").filter(|entry| !entry.is_empty() && !entry.ends_with('*'));
            let queue = waiting.map(|entry| entry.split(" [").next().unwrap().to_owned()).collect();
            steps.push(TracedStep { taken: cell(1), values: [2, 3, 4].map(cell), queue });
        }
    }
    (earlier, steps)
}

/// What drive.js should see of a search after so many steps. Every step here but the last expands its state.
fn scene(steps: &[TracedStep], position: usize) -> String {
    let is_finished = position >= steps.len();
    let expanded = steps[..position.min(steps.len() - 1)].iter().map(|step| step.taken.clone());
    let last = &steps[position.min(steps.len()) - 1];
    let listed = |places: &BTreeSet<String>| places.iter().cloned().collect::<Vec<_>>().join(" ");
    let taken = if is_finished { "none, and a path" } else { &last.taken };
    format!("expanded {} | frontier {} | taken {taken}", listed(&expanded.collect()), listed(&last.queue))
}

/// All of `searches` are of one problem, and so stand under one slider.
fn assert_painted_as_traced(program: &str, searches: &[&str], positions: &[usize]) {
    let traces: Vec<_> = searches.iter().map(|search| trace(program, search).1).collect();
    let calls: String = searches.iter().map(|search| format!("(search {search})")).collect();
    let painted = seen(&format!("{program} {calls}"), &format!("() => scenes({positions:?})"));
    let mut expected = Vec::new();
    for &position in positions {
        expected.extend(traces.iter().map(|steps| format!("{position}: {}", scene(steps, position))));
    }
    assert_eq!(painted.len(), expected.len(), "{painted:?}");
    for (index, (painted, expected)) in painted.iter().zip(&expected).enumerate() {
        assert_eq!(painted, expected, "{}", searches[index % searches.len()]);
    }
}

#[test]
#[ignore = "needs chromium"]
fn a_grid_is_painted_as_its_searches_were_traced() {
    let program = format!(
        "{} (define (beam old new h) (let ((all (astar old new h))) (if (> (length all) 4) (take all 4) all)))",
        field(12, "#:diagonal #t")
    );
    let searches = [
        "field bfs #f -1",
        "field dfs #f -1 #:deepen #f",
        "field ucs #f -1",
        "field greedy euclidean -1",
        "field astar octile -1",
        "field astar (lambda (cell) (* 3 (modulo (car cell) 3))) -1",
        "field beam octile -1",
    ];
    assert_painted_as_traced(&program, &searches, &[1, 2, 9, 60, 25, 7, 1000]);
}

#[test]
#[ignore = "needs chromium"]
fn a_graph_is_painted_as_its_searches_were_traced() {
    let searches = [
        "exam astar exam-h -1",
        "exam bfs #f -1",
        "exam rbfs exam-h -1",
        "exam ucs #f -1 #:prune 'none",
        "exam ucs #f -1 #:ties 'alphabetical",
    ];
    assert_painted_as_traced(EXAM, &searches, &[1, 2, 3, 4, 5, 2, 1000]);
}

#[test]
#[ignore = "needs chromium"]
fn each_round_begins_on_a_clean_map() {
    let search = "exam idastar exam-h -1";
    let (earlier, steps) = trace(EXAM, search);
    let positions = [earlier + 1, earlier + 2];
    let painted = seen(&format!("{EXAM} (search {search})"), &format!("() => scenes({positions:?})"));
    assert!(earlier > 0);
    assert_eq!(
        painted,
        positions.map(|position| format!("{position}: {}", scene(&steps, position - earlier)))
    );
}

#[test]
#[ignore = "needs chromium"]
fn the_keyboard_steps_the_map_and_points_at_a_cell() {
    let program = field(12, "#:diagonal #t");
    let (_, steps) = trace(&program, "field astar octile -1");
    let step = steps.iter().position(|step| step.taken == "(0 1)").unwrap();
    let [g, h, f] = &steps[step].values;
    assert_eq!(
        seen(&format!("{program} (search field astar octile -1) (search field bfs #f -1)"), "keysOnMap"),
        [
            "home and two arrows: Step 2".to_owned(),
            format!("pointed: (0 1): g {g}, h {h}, f {f}, step {}", step + 1),
            "space after a click on the first button plays: true".to_owned(),
            "the slider's height: 44".to_owned(),
            "pictures that are whole: 2".to_owned(),
        ]
    );
}

#[test]
#[ignore = "needs chromium"]
fn a_nodes_name_stays_text() {
    let name = "<img src=x>&amp;</svg>'";
    let graph = format!(r#"(graph-problem '(("{name}" g)) "{name}" 'g)"#);
    assert_eq!(
        seen(&format!("(search {graph} bfs #f -1)"), "namesOnMap"),
        [
            format!("table: {name}"),
            "pointed: <img src=x>&amp;</s…: g 0, step 1".to_owned(),
            "images: 0".to_owned()
        ]
    );
}
