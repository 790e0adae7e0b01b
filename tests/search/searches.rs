//! `search` from Scheme: its results, counts, options and errors.

use crate::scheme::{Scheme, assert_holds, rows};

#[test]
fn the_courses_two_calls() {
    let mut scheme = Scheme::new();
    scheme
        .gives("(search '((1 2 3) (X 5 6) (4 7 8)) bfs #f -1)", "((move 4 up) (move 7 left) (move 8 left))");
    scheme.gives(
        "(search '(((1 2 3) (7 X 5) (8 4 6))) astar manhattandistance -1)",
        "((move 4 up) (move 8 right) (move 7 down) (move 4 left) (move 5 left) (move 6 up))",
    );
}

/// The table comes from an independent model.
#[test]
fn every_row_of_counts() {
    let mut scheme = Scheme::new();
    for row in rows(include_str!("counts.tsv")) {
        scheme.gives(&format!("{} (counts)", row[0]), &format!("({})", row[1..].join(" ")));
    }
}

#[test]
fn the_mistakes_of_other_solvers() {
    let mut scheme = Scheme::new();
    for row in rows(include_str!("cases.tsv")) {
        assert_eq!(scheme.value(row[0]), row[1], "{}", row[2]);
    }
}

#[test]
fn the_goal_an_unsolvable_board_and_no_board() {
    let mut scheme = Scheme::new();
    scheme.gives("(list (search (goal-board 3 3) dfs '() -1) (counts))", "(() (0 1 0 1 1 1))");
    scheme.gives("(search '() bfs #f -1)", "#f");
    assert_eq!(scheme.errors(), "");
    scheme.gives("(list (search unsolvable bfs #f -1) (search-stat 'outcome))", "(#f unsolvable)");
    let note = scheme.errors();
    assert_eq!(note.lines().count(), 1);
    assert_holds(&note, &["((2 1 3) (4 5 6) (7 8 X)) is unsolvable", "parity"]);
    scheme.gives("(list (search six bfs #f 5) (search-stat 'outcome))", "(#f exhausted)");
}

#[test]
fn several_starts_keep_their_moves_less_the_repeated_and_the_unsolvable() {
    let mut scheme = Scheme::new();
    let alone = scheme.value("(list (search easy bfs #f -1) (counts))");
    scheme.gives("(list (search (list unsolvable easy easy) bfs #f -1) (counts))", &alone);
    scheme
        .gives("(search (expandState easy) astar manhattan -1)", "((move 4 up) (move 7 left) (move 8 left))");
    scheme.gives("(search-stat 'proven-shortest)", "#t");
    scheme.gives("(search (expandState easy) bfs #f 2)", "#f");
    scheme.gives("(length (search (cons thirteen (expandState six)) ucs #f -1))", "6");
    scheme.gives("(search-stat 'proven-shortest)", "#f");
    scheme.gives(
        "(let ((calls '()))
           (search (list six easy six) (lambda (q new h) (set! calls (list q (map state-board new))) '()) #f -1)
           (equal? calls (list '() (list six easy))))",
        "#t",
    );
    scheme.fails("(search (list easy (goal-board 2 2)) bfs #f -1)", &["one is 3×3 and another is 2×2"]);
}

#[test]
fn only_a_guarantee_is_proven_shortest() {
    let mut scheme = Scheme::new();
    for (arguments, proven) in [
        ("bfs #f -1", true),
        ("ucs #f -1 #:prune 'expanded", true),
        ("dfs #f -1", true),
        ("dfs #f -1 #:prune 'expanded", false),
        ("dfs #f 20", false),
        ("astar linear-conflict -1 #:prune 'expanded", true),
        ("astar (max-heuristic gaschnig manhattan) -1", true),
        ("astar manhattandistance -1", false),
        ("astar (lambda (b) 0) -1", false),
        ("astar (tile-heuristic (lambda (t r c gr gc) 0)) -1", false),
        ("idastar manhattan -1", true),
        ("greedy manhattan -1", false),
        ("(weighted-astar 2) manhattan -1", false),
        ("(lambda (q new h) (bfs q new h)) #f -1", false),
    ] {
        scheme.gives(
            &format!("(search six {arguments}) (search-stat 'proven-shortest)"),
            if proven { "#t" } else { "#f" },
        );
    }
    // The first round goes to depth 2, where it meets the far start's solution before the near one's.
    scheme.gives(
        "(list (length (search '(((1 2 3) (4 5 6) (X 7 8)) ((1 2 3) (4 5 6) (7 X 8))) dfs #f -1 #:prune 'none))
               (search-stat 'proven-shortest))",
        "(2 #f)",
    );
}

#[test]
fn stats_name_the_users_procedures_and_leave_out_nested_searches() {
    let mut scheme = Scheme::new();
    scheme.gives("(list (search-stats) (search-log))", "(() ())");
    scheme.fails("(search-stat 'tested)", &["no search yet"]);
    scheme.run(
        "(define (oracle board) (search unsolvable bfs #f -1) (search '((1 2) (X 3)) bfs #f -1) (length (search board bfs #f -1)))
         (define (mine q new h) (astar q new h))
         (define nothing (tile-heuristic (lambda (t r c gr gc) 0)))
         (search easy mine oracle -1)
         (search easy (weighted-astar 2) nothing -1)
         (search easy bfs #f -1)",
    );
    scheme.gives(
        "(map (lambda (stats) (pick '(method heuristic length) stats)) (search-log))",
        "((mine oracle 3) (weighted-astar nothing 3) (bfs #f 3))",
    );
    assert_eq!(scheme.errors(), "");
    scheme.gives("(< 0 (begin (search thirteen bfs #f -1) (search-stat 'cpu-seconds)) 5)", "#t");
    scheme.fails("(search-stat 'tsted)", &["did you mean tested?"]);
}

#[test]
fn a_heuristic_runs_once_for_each_queued_state_on_a_board_of_its_own() {
    let mut scheme = Scheme::new();
    for queue_function in ["astar", "(best-first +)", "(lambda (q new h) (for-each h q) (astar q new h))"] {
        scheme.gives(
            &format!(
                "(define kept '())
                 (search thirteen {queue_function} (lambda (b) (set! kept (cons b kept)) (manhattan b)) -1)
                 (list (length kept) (search-stat 'queued) (equal? (list-ref kept 39) thirteen))"
            ),
            "(40 40 #t)",
        );
    }
    scheme.gives(
        "(length (search thirteen astar (lambda (b) (let ((h (manhattan b))) (set-car! b 0) h)) -1))",
        "13",
    );
}

#[test]
fn any_real_value_will_do_and_infinity_sorts_last() {
    let mut scheme = Scheme::new();
    let weighted = scheme.value("(search thirteen (weighted-astar 1/2) manhattan -1) (counts)");
    for value in ["(/ (manhattan b) 2)", "(* 0.5 (manhattan b))"] {
        scheme.gives(&format!("(search thirteen astar (lambda (b) {value}) -1) (counts)"), &weighted);
    }
    let blind = scheme.value("(search six bfs #f -1) (counts)");
    for value in ["+inf.0", "(expt 10 400)"] {
        scheme.gives(&format!("(search six astar (lambda (b) {value}) -1) (counts)"), &blind);
    }
    scheme.gives("(search six (weighted-astar 0) (lambda (b) +inf.0) -1) (counts)", &blind);
    scheme.gives(
        "(search six astar (lambda (b) (if (goal? b) +inf.0 0)) 6) (counts) (search-stat 'length)",
        "6",
    );
}

#[test]
fn a_bad_value_or_an_error_shows_the_board() {
    let mut scheme = Scheme::new();
    for value in ["-1", "+nan.0", "\"far\"", "#f"] {
        let call = format!("(define (bad b) {value}) (search easy astar bad -1)");
        scheme.fails(&call, &[&format!("bad gave {value} for ((1 2 3) (X 5 6) (4 7 8))")]);
    }
    scheme
        .fails("(search easy astar (lambda (b) (+ 1 (caadr b))) -1)", &["+: ", "((1 2 3) (X 5 6) (4 7 8))"]);
}

#[test]
fn a_wrong_call_says_how_to_mend_it() {
    let mut scheme = Scheme::new();
    for (arguments, said) in [
        ("'bfs #f -1", "write bfs without the quote"),
        ("manhattan astar -1", "expected a queue function"),
        ("weighted-astar manhattan -1", "give it a weight"),
        ("(weighted-astar -1) manhattan -1", "0 or more, not -1"),
        ("(lambda (q new) q) #f -1", "expected a queue function"),
        ("astar 'manhattan -1", "write manhattan without the quote"),
        ("astar (manhattan easy) -1", "not a call of it"),
        ("astar (lambda () 0) -1", "takes 0 arguments"),
        ("bfs #f -2", "-1 for none"),
        ("bfs #f #:trace #t", "the cutoff comes before the options"),
        ("bfs #f -1 #:prun 'none", "did you mean #:prune?"),
        ("bfs #f -1 'prune 'none", "did you mean #:prune?"),
        ("bfs #f -1 #:prune", "#:prune needs a value"),
        ("bfs #f -1 #:prune 'all", "takes 'reached, 'expanded, 'parent or 'none, not all"),
        ("bfs #f -1 #:deepen 1", "#t or #f"),
        ("bfs #f -1 #:blank-order '(up up down left)", "each once"),
        ("bfs #f -1 #:time-limit -1", "a number of seconds"),
        ("astar nilsson -1", "#:goal '((1 2 3) (8 X 4) (7 6 5))"),
    ] {
        scheme.fails(&format!("(search easy {arguments})"), &[said]);
    }
    scheme.fails("(idastar '() '() #f)", &["cannot be called"]);
}

#[test]
fn a_trace_shows_the_states_as_they_are_tested() {
    let mut scheme = Scheme::new();
    scheme.run("(search easy astar manhattan -1 #:trace #t)");
    let expected = [
        "   1  ((1 2 3) (X 5 6) (4 7 8))  depth 0  h 3",
        "   2  ((1 2 3) (4 5 6) (X 7 8))  depth 1  h 2",
        "   3  ((1 2 3) (4 5 6) (7 X 8))  depth 2  h 1",
        "   4  ((1 2 3) (4 5 6) (7 8 X))  depth 3  h 0",
    ];
    assert!(scheme.output().lines().eq(expected));
    scheme.run("(search easy bfs #f -1 #:trace 2 #:goal-test 'early)");
    assert_eq!(
        scheme.output(),
        "   1  ((1 2 3) (X 5 6) (4 7 8))  depth 0\n   2  ((X 2 3) (1 5 6) (4 7 8))  depth 1\n"
    );
    for arguments in ["dfs #f -1", "astar outofplace -1 #:goal-test 'early"] {
        let tested = scheme.value(&format!("(search six {arguments} #:trace #t) (search-stat 'tested)"));
        assert_eq!(scheme.output().matches("depth").count().to_string(), tested);
    }
}

#[test]
fn counting_the_blank_on_4x4_is_warned_of_once() {
    let mut scheme = Scheme::new();
    scheme.run("(search six astar manhattandistance -1) (define big '((5 1 3 4) (9 2 6 7) (10 11 X 12) (13 14 8 15)))");
    scheme.gives("(length (search big astar manhattan -1))", "14");
    assert_eq!(scheme.errors(), "");
    scheme.gives(
        "(search big astar manhattandistance -1) (length (search big astar manhattandistance -1))",
        "16",
    );
    assert_eq!(scheme.errors().matches("with manhattan ").count(), 1);
}
