//! The program's own names win: in tables, in the log, and against a built-in in another case.

use super::*;

const B: &str = "(define b '((1 2 3) (7 X 5) (8 4 6)))\n";

fn run(program: &str) -> Run {
    typed(&[], &format!("{B}{program}"))
}

#[track_caller]
fn quiet(program: &str) -> Vec<String> {
    lines(&format!("{B}{program}"))
}

/// The method, outcome, length and tested of a CSV table's rows.
fn rows(lines: &[String]) -> Vec<String> {
    let text = lines.join("\n");
    let records = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap);
    records.map(|record| record.iter().skip(1).take(4).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn a_table_takes_the_programs_heuristics_and_queue_functions() {
    let program = "(define (OutOfPlace board) 0) (define (dfs queue new h) (append new queue))
        (performance-table (list b) #:format 'csv)";
    let wanted = [
        "bfs solved 6 107",
        "dfs, deepening solved 6 222",
        "astar OutOfPlace solved 6 107",
        "astar manhattandistance solved 6 11",
    ];
    assert_eq!(rows(&quiet(program)), wanted);
    let built_ins = program.replace("#:format", "#:search (builtin 'search) #:format");
    assert_eq!(rows(&quiet(&built_ins))[2], "astar outofplace [built-in] solved 6 13");
}

#[test]
fn a_table_takes_the_programs_search_with_a_list_or_a_bare_board() {
    let bare = OWN.replace("(search states", "(search start").replace("new? states", "new? (list start)");
    for search in [OWN, &bare] {
        let program = format!("{search}(performance-table (list board) #:format 'csv)");
        assert_eq!(rows(&lines(&program))[0], "bfs solved 6 107");
        let logged = lines(&format!("{program} (length (search-log)) (search-stat 'queued)"));
        assert_eq!(logged[5..], ["4", "#f"]);
    }
}

#[test]
fn a_built_in_that_stands_in_for_another_kind_of_procedure_says_so() {
    let program = "(define (bfs board) 'whole-search) (performance-table (list b) #:format 'csv)";
    assert_eq!(rows(&quiet(program))[0], "bfs [built-in] solved 6 107");
}

#[test]
fn a_branching_table_of_the_programs_search_is_small() {
    let table = own("(branching-table #:format 'csv) (length (search-log))");
    let depths: Vec<&str> = table[1..].iter().filter_map(|row| row.split(',').next()).collect();
    assert_eq!(depths, ["2", "4", "6", "8", "0"]);
    let options = "#:depths '(4) #:samples 3 #:methods (list (list bfs #f))";
    assert_eq!(
        own(&format!("(branching-table {options})")),
        lines(&format!("(branching-table {options})")),
        "the program's search prunes as the built-in does"
    );
}

#[test]
fn the_log_does_not_pass_off_an_earlier_search_as_an_untracked_one() {
    for name in ["search", "Search", "my-search", "solve-puzzle"] {
        for reading in
            ["(search-stat 'tested)", "(search-stats)", "(search-log)", "(write-report \"r.html\")"]
        {
            let run = run(&format!(
                "(define ({name} board) (goal? board) #f) (void (solve b) ({name} b)) {reading}"
            ));
            assert_holds(&run.stderr, &["error: ", &format!("(track {name})")]);
            assert_eq!((run.stdout.as_str(), run.folder.read("r.html")), ("", None));
        }
    }
}

#[test]
fn the_log_can_be_read_when_it_is_current() {
    let programs = [
        "(define (my-search board) #f) (void (solve b))",
        "(define (my-search board) (search board bfs #f -1)) (void (my-search b))",
        "(define (solve-if board wanted) (and wanted (solve board))) (void (solve-if b #t) (solve-if b #f))",
        "(define (show-search board) (search-stat 'length)) (void (solve b) (show-search b))",
        "(define (binary-search n items) #f) (void (solve b) (binary-search 1 '(1 2)))",
        "(define (my-search board) #f) (void (my-search b) (solve b))",
        "(define (my-search board) '(4 8 7 4 5 6)) (void (my-search b)) (track my-search) (void (my-search b))",
    ];
    for program in programs {
        assert_eq!(quiet(&format!("{program} (search-stat 'length)")), ["6"], "{program}");
    }
}

#[test]
fn a_report_is_not_left_empty_with_no_word_of_track() {
    let report = |name: &str| {
        let program =
            format!("{B}(define (goal? board) #f) (define ({name} board) (goal? board)) ({name} b)");
        typed(&["--report", "r.html"], &program)
    };
    assert_holds(&report("Search").folder.read("r.html").unwrap(), &["1 search"]);
    assert_holds(&report("my-search").stderr, &["(track my-search)"]);
    assert_holds(&report("walk").stderr, &["(track its-name)"]);
}

#[test]
fn the_programs_goal_stops_the_built_in_search_only_where_it_is_seen_to_differ() {
    let search = "(length (search b bfs #f -1))";
    let differing = [
        "(define (goal? board) (equal? board '((1 2 3) (8 X 4) (7 6 5))))",
        "(define target '((8 7 6) (5 4 3) (2 1 X))) (define (goal? board) (equal? board target))",
        // This board lies on the way.
        "(define (goal? board) (equal? board '((1 2 3) (X 4 5) (7 8 6))))",
    ];
    for goal_test in differing {
        assert_holds(&run(&format!("{goal_test} {search}")).stderr, &["error: ", "#:goal"]);
        assert_holds(
            &run(&format!("{goal_test} (performance-table (list b))")).stderr,
            &["error: ", "#:goal"],
        );
        assert_eq!(
            quiet(&format!("{goal_test} (length (search b bfs #f -1 #:goal (goal-board 3 3)))")),
            ["6"]
        );
    }
    let harmless = [
        "(define (goal? board) (display \"asked\") (equal? board (goal-board 3 3)))",
        "(define (goal? state) (equal? (car state) (goal-board 3 3)))",
        "(define (goal? state) (vector-ref state 0))",
        "(define (goal? state) (goal? state))",
    ];
    for goal_test in harmless {
        assert_eq!(quiet(&format!("{goal_test} {search}")), ["6"], "{goal_test}");
    }
}

#[test]
fn another_case_is_an_error_only_where_the_built_in_would_run() {
    let refused = [
        "(define (run) (search b bfs #f -1)) (void (run)) (define (BFS queue new h) new) (run)",
        "(define (f state) (expandstate state)) (define (expandState state) '()) (f b)",
        "(define (Search states queue h cutoff) #f) (search b bfs #f -1)",
    ];
    for program in refused {
        assert_holds(&run(program).stderr, &["error: ", "since capitals count"]);
    }
    let allowed = [
        "(define (BFS board) 'whole-search) (length (search b bfs #f -1))",
        "(define (BFS queue new h) new) (length (search b (builtin 'bfs) #f -1))",
        "(define (BFS queue new h) (append queue new)) (define bfs BFS) (length (search b bfs #f -1))",
        "(define (Length items) 0) (length (search b bfs #f -1))",
    ];
    for program in allowed {
        assert_eq!(quiet(program), ["6"], "{program}");
    }
}

#[test]
fn the_default_heuristic_beyond_3x3_gives_the_shortest_solution() {
    let program = "(performance-table '(((5 1 3 4) (9 2 6 7) (10 11 X 12) (13 14 8 15))) #:node-limit 20000 #:format 'csv)";
    assert!(rows(&lines(program))[3].starts_with("astar manhattan solved 14 "));
}

#[test]
fn a_table_that_fails_keeps_its_finished_rows() {
    let run = run(
        "(performance-table (list b) #:methods (list (list bfs #f) (list astar (lambda (board) (car 5)))))",
    );
    assert_holds(&run.stdout, &["bfs", "107"]);
    assert_holds(&run.stderr, &["expected a pair"]);
}
