//! The report's text, which must be whole without JavaScript, and the tree for Graphviz.

use super::*;

const FIVE_MEGABYTES: usize = 5_000_000;

#[test]
fn a_search_is_there_in_full() {
    let call = "(search (list start)   bfs #f -1)";
    let page = Folder::new().report(&format!("(define start '((1 2 3) (X 5 6) (4 7 8))) {call}"));
    assert_holds(&page, &[call]);
    assert_holds(
        &visible_text(&page),
        &[
            "1 2 3 5 6 4 7 8 Start",
            "Method bfs Heuristic none States tested 13 CPU time",
            "Expanded 12 Generated 37 Queued 26 Frontier 14",
            "3 moves none is shorter 4 up 7 left 8 left",
        ],
    );
    assert!(!page.contains("http:") && !page.contains("https:") && !page.contains("src="));
}

#[test]
fn a_search_without_a_solution_says_why() {
    let page = Folder::new().report(
        "(search '((2 1 3) (4 5 6) (7 8 X)) bfs #f -1)
         (search '((7 4 2) (8 1 3) (5 X 6)) bfs #f 12)
         (guard (e (#t #f)) (search '((7 4 2) (8 1 3) (5 X 6)) bfs #f -1 #:node-limit 50))",
    );
    assert_holds(
        &visible_text(&page),
        &["3 searches , 0 solved", "Parity shows", "No solution found", "node limit of 50"],
    );
}

#[test]
fn the_report_is_written_after_an_error() {
    let folder = Folder::new();
    folder.run(&["--report", "r.html", "-e", "(search '((1 2) (X 3)) bfs #f -1) (car 5)"]).fails_with(&[]);
    assert_holds(&visible_text(&folder.read("r.html").unwrap()), &["1 search , 1 solved"]);
    assert_holds(&folder.report("1"), &["No search was run."]);
}

#[cfg(unix)]
#[test]
fn the_report_is_written_after_an_interrupt() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let folder = Folder::new();
    let program = "(define (stuck board) (display \"searching\n\") (flush-output-port) (let loop () (loop)))
                   (search '((1 2) (X 3)) bfs #f -1)
                   (search '((1 2) (X 3)) astar stuck -1)";
    let mut command = folder.with_sigint(libc::SIG_DFL, &["--report", "r.html", "-e", program]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "searching"));
    folder::send(libc::SIGINT, &child);
    assert!(!child.wait().unwrap().success());
    assert_holds(
        &visible_text(&folder.read("r.html").unwrap()),
        &["2 searches , 1 solved", "astar stuck built-in search interrupted"],
    );
}

#[test]
fn users_text_stays_text() {
    let folder = Folder::new();
    folder.eval(
        r#"(define (|<script>"\\N| board) 0)
           (search '((1 2) (X 3)) astar |<script>"\\N| -1 #:record 5)
           (check-heuristic |<script>"\\N| #:size '(2 2))
           (write-report "r.html" #:title "</title><script>alert(1)</script>")
           (write-search-tree "t.dot")"#,
    );
    let page = folder.read("r.html").unwrap();
    assert_eq!(page.matches("<script").count(), 1);
    assert_holds(
        &page,
        &["<h1>&lt;/title&gt;&lt;script&gt;alert(1)&lt;/script&gt;</h1>", "astar &lt;script&gt;&quot;"],
    );
    assert_holds(&folder.read("t.dot").unwrap(), &[r#"label="astar <script>\"\\N""#]);
}

#[test]
fn the_tree_marks_the_path() {
    let folder = Folder::new();
    let page = folder.report("(search '((1 2 3) (X 5 6) (4 7 8)) astar manhattandistance -1 #:record 100) (write-search-tree \"t.dot\")");
    // The search queues 7 states and expands 3, and its path of 3 moves has 4 boards.
    let dot = folder.read("t.dot").unwrap();
    let count = |text: &str, part| text.matches(part).count();
    assert_eq!(
        [count(&dot, "\\ng="), count(&dot, " -> "), count(&dot, "solid"), count(&dot, "penwidth")],
        [7, 6, 3, 4 + 3]
    );
    assert_eq!(
        [
            count(&page, "<rect class=\"card\""),
            count(&page, "<text class=\"order\""),
            count(&page, "<g class=\"path")
        ],
        [7, 3, 4]
    );
}

#[test]
fn a_check_comes_with_its_plot() {
    let page = Folder::new().report("(check-heuristic manhattandistance) (check-heuristic manhattan)");
    assert_holds(
        &visible_text(&page),
        &[
            "on all 181,440 solvable 3×3 boards",
            "manhattandistance no no yes 4,650 boards",
            "manhattan yes yes yes 0 boards",
        ],
    );
    let has_overestimates: Vec<bool> =
        page.split("class=\"plot\"").skip(1).map(|plot| plot.contains("class=\"over\"")).collect();
    assert_eq!(has_overestimates, [true, false]);
}

#[test]
fn a_thousand_searches_fit() {
    let page = Folder::new()
        .report("(do ((i 0 (+ i 1))) ((= i 1000)) (search (random-board 3 3 #:seed i) greedy manhattan -1))");
    assert_eq!(page.matches("<article").count(), 1000);
    assert!(page.len() < FIVE_MEGABYTES && !page.contains("shows the last"));
}

#[test]
fn a_very_long_solution_fits() {
    let page =
        Folder::new().report("(define moves (search '((7 4 2) (8 1 3) (5 X 6)) dfs #f -1 #:deepen #f))");
    assert_holds(&page, &["37,251 moves"]);
    assert!(page.len() < FIVE_MEGABYTES);
}

#[test]
fn a_full_log_is_said_to_be_full() {
    let folder = Folder::new();
    let page = folder.report("(do ((i 0 (+ i 1))) ((= i 10050)) (search '((1 2) (X 3)) bfs #f -1))");
    assert_holds(
        &page,
        &[
            "the last 1,000 of 10,050 searches",
            "limit of 10,000 searches",
            "dropped the first 50",
            "id=\"s10050\"",
        ],
    );
    let page = folder
        .report("(do ((i 0 (+ i 1))) ((= i 20)) (search '((7 4 2) (8 1 3) (5 X 6)) dfs #f -1 #:deepen #f))");
    assert!(page.len() < FIVE_MEGABYTES && page.contains(" of 20 searches"));
}

#[test]
fn files_obey_the_sandbox_and_the_disk() {
    let folder = Folder::new();
    for call in ["(write-report \"out\")", "(write-search-tree \"out\")"] {
        let program = format!("(search '((1 2) (X 3)) bfs #f -1 #:record 5) {call}");
        folder.run(&["--sandbox", "-e", &program]).fails_with(&[]);
        assert!(!folder.path("out").exists());
        assert_holds(&folder.error(&program.replace("out", "missing/out")), &["cannot write missing/out"]);
    }
}
