//! The report in a real browser.

use std::time::Duration;

use super::*;

const BOARDS: &str = r#"
    (define (<script> board) (manhattan board))
    (search '((1 2 3) (7 X 5) (8 4 6)) astar <script> -1 #:record 30)
    (define long (search '((7 4 2) (8 1 3) (5 X 6)) dfs #f -1 #:deepen #f))
    (search '((1 2 5) (3 4 X)) bfs #f -1 #:goal '((X 1 2) (3 4 5)))
    (compare-heuristics (list <script> manhattandistance))"#;

/// Every message in the console of `chromium`, from PATH, while it shows `page`.
fn console_messages(folder: &Folder, page: &str) -> Vec<String> {
    let path = folder.path("driven.html");
    fs::write(&path, page).unwrap();
    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    chromium.args(["--disable-background-networking", "--disable-component-update"]);
    chromium.args([
        "--enable-logging=stderr",
        "--virtual-time-budget=20000",
        "--window-size=500,900",
        "--dump-dom",
    ]);
    chromium.arg(format!("--user-data-dir={}", folder.path("profile").display()));
    // Chromium's own sandbox does not start under root.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&fs::metadata(&path).unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    let run = chromium
        .arg(format!("file://{}", path.display()))
        .timeout(Duration::from_secs(120))
        .assert()
        .success();
    let log = String::from_utf8_lossy(&run.get_output().stderr);
    let message = |line: &str| {
        Some(line.split_once(":CONSOLE")?.1.split_once('"')?.1.rsplit_once("\", source")?.0.to_owned())
    };
    log.lines()
        .filter(|line| line.contains(":CONSOLE"))
        .map(|line| message(line).unwrap_or(line.to_owned()))
        .collect()
}

/// What a function of drive.js sees of the report on `program`, in a frame 390 pixels wide. An error or a
/// blocked request would be one more message.
pub fn seen(program: &str, function: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.eval(&format!(
        "{PROBLEMS} {program} (write-report \"report.html\" #:title \"<script>console.error(1)</script>\")"
    ));
    let driver = format!("<script>{}drive({function})</script></head>", include_str!("drive.js"));
    let page = folder.read("report.html").unwrap().replacen("</head>", &driver, 1);
    // Chromium's window cannot be so narrow.
    let framed = maud::html! { meta charset="utf-8"; iframe width="390" height="700" srcdoc=(page) {} };
    console_messages(&folder, &framed.into_string())
}

#[test]
#[ignore = "needs chromium"]
fn a_replay_reaches_the_goal_with_no_error_and_no_request() {
    let (start, goal) = ("1* 2* 3* 7 5 8 4 6", "1* 2* 3* 4* 5* 6* 7* 8*");
    assert_eq!(
        seen(BOARDS, "solutions"),
        [
            "title: <script>console.error(1)</script>",
            "name: astar <script>",
            &format!("start: {start}"),
            "one step: 1* 2* 3* 7 4 5 8 6 (1 of 6: 4 up)",
            &format!("back: {start}"),
            &format!("six arrows: {goal}"),
            &format!("played: {goal}"),
            &format!("long: {goal} (37,251 of 37,251)"),
            "own goal: 1* 2* 3* 4* 5*",
            "long moves shown: false, and for print: true",
            "requests: 0",
        ]
    );
}

/// The steps are those that trees.rs works out.
#[test]
#[ignore = "needs chromium"]
fn a_tree_grows_under_its_slider_and_the_keys_go_to_the_replay_last_used() {
    // The graph of `exam`, as a problem that has no map.
    let program = "
        (define (steps node) (map (lambda (next) (list (car next) (car next) (cadr next)))
                                  (cdr (assq node '((s (a 1) (b 1) (g 9)) (a (c 1)) (b (c 3)) (c (g 4)))))))
        (search (make-problem 's steps 'g) astar exam-h -1 #:record 100)
        (search (make-problem 's steps 'g) ucs #f -1)";
    assert_eq!(
        seen(program, "growingTree"),
        [
            "opened: s a b g c g c g | ~g f 8, ~g f 9 | Step 6 of 6: g, the goal",
            "home: s | s | Before the first step",
            "arrow: s a b g | b f 2, a f 6, g f 9 | Step 1 of 6: s, expanded: 3 new",
            "slider: s a b g c g | a f 6, g f 8, ~g f 9 | Step 3 of 6: c, expanded: 1 new",
            "badges: 1 2 3",
            "positions after the solution was used: 1 3 0",
            "state: a",
            "positions after the tree was used: 1 4 0",
            "positions after playing: 1 6 0",
        ]
    );
}

#[test]
#[ignore = "needs chromium"]
fn a_bidirectional_search_replays_a_frontier_for_each_side() {
    let graph = "(graph-problem '((s a 2) (s b 1) (a c 5) (b d 5) (c g 1) (d g 2)) 's 'g)";
    assert_eq!(
        seen(&format!("(search {graph} bidirectional #f -1 #:record 99)"), "twoTrees"),
        ["after 0: s | g", "after 1: b a | g", "after 2: b a | c d", "buttons over the drawing: 0"]
    );
}

#[test]
#[ignore = "needs chromium"]
fn a_large_tree_opens_on_its_path_and_zooms_and_pans() {
    assert_eq!(
        seen("(search '((1 2 3) (7 X 5) (8 4 6)) bfs #f -1 #:record 400)", "largeTree"),
        [
            "opened: path in view true, all in view false",
            "zoomed in by: 1.4",
            "panned: path in view false, all in view false",
            "back on the path: path in view true, all in view false",
            "stepping keeps the state taken in view: true",
            "whole: path in view true, all in view true",
        ]
    );
}

#[test]
#[ignore = "needs chromium"]
fn a_phone_shows_whole_numbers_and_the_keyboard_reaches_everything() {
    let program = format!(
        "(do ((i 0 (+ i 1))) ((= i 14)) (search (random-board 3 3 #:seed i) bfs #f -1))
         (search {B} bfs #f -1 #:prune 'none) (search {B} astar manhattan -1 #:record 50)
         (solve (random-board 10 10 #:seed 1) #:fast #t) (solve (random-board 3 20 #:seed 1) #:fast #t)
         (compare-heuristics (list manhattan outofplace) #:size '(2 3))"
    );
    assert_eq!(
        seen(&program, "phone"),
        [
            "out of the keyboard's reach: 0",
            "buttons of the last replay, once it has the focus: 5",
            "tables that are cut: 0",
            "numbers or boards that are broken: 0",
            "tiles with type under 10 px: 0",
            "wider than the window: false",
        ]
    );
}

#[test]
#[ignore = "needs chromium"]
fn a_large_picture_is_whole_and_a_long_solution_is_replayed() {
    let program = "
        (define (show n) (map (lambda (row) (map (lambda (col) (if (= n (+ col (* 20 row))) '@ '-)) (iota 20))) (iota 20)))
        (search (make-problem 0 (lambda (n) (list (list 'on (+ n 1)))) 130 #:show show) bfs #f -1 #:record 200)";
    assert_eq!(
        seen(program, "largePicture"),
        ["cropped: false", "solution: 130 of 130: on", "tree: Step 131 of 131: 130, the goal"]
    );
}
