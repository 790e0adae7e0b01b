//! Checking and comparing heuristics.

use crate::scheme::{Scheme, assert_holds};

/// Adds 2 for each reversed pair of tiles in their goal row or column.
const PAIRWISE: &str = "
    (define (pairs line wanted)
      (cond ((null? line) 0)
            ((or (blank? (car line)) (not (memv (car line) wanted))) (pairs (cdr line) wanted))
            (else (+ (length (filter (lambda (later) (and (not (blank? later)) (memv later wanted) (< later (car line)))) (cdr line)))
                     (pairs (cdr line) wanted)))))
    (define (pairwise board)
      (+ (manhattan board)
         (* 2 (apply + (map pairs (append board (apply map list board)) '((1 2 3) (4 5 6) (7 8) (1 4 7) (2 5 8) (3 6)))))))";

#[test]
fn the_admissible_built_ins_are_admissible_and_consistent() {
    let mut scheme = Scheme::new();
    for (options, boards) in [
        ("", 181_440),
        ("#:size '(2 4)", 20_160),
        ("#:size '(4 2)", 20_160),
        ("#:goal '((X 1 2) (3 4 5) (6 7 8))", 181_440),
        ("#:goal snail", 181_440),
    ] {
        for name in [
            "outofplace",
            "manhattan",
            "euclidean",
            "gaschnig",
            "linear-conflict",
            "walking-distance",
            "true-distance",
        ] {
            scheme.gives(
                &format!(
                    "(pick '(boards exhaustive admissible consistent zero-at-goal overestimates counterexample inconsistent-move)
                           (heuristic-verdict {name} {options}))"
                ),
                &format!("({boards} #t #t #t #t 0 #f #f)"),
            );
        }
    }
}

#[test]
fn the_published_figures_of_the_3x3_puzzle() {
    let mut scheme = Scheme::new();
    scheme.gives("(pick '(admissible overestimates) (heuristic-verdict manhattandistance))", "(#f 4650)");
    scheme.gives("(exact (round (* 100 (cdr (assq 'mean (heuristic-verdict true-distance))))))", "2197");
    scheme.gives("(pick '(admissible) (heuristic-verdict nilsson #:goal snail))", "(#f)");
    scheme.gives(
        "(pick '(boards exhaustive admissible) (heuristic-verdict manhattan #:size '(2 5)))",
        "(1814400 #t #t)",
    );
}

#[test]
fn the_classic_mistakes_are_caught() {
    let mut scheme = Scheme::new();
    scheme.run(
        "(define (with-blank board goal) (apply + (map (lambda (a b) (if (eq? a b) 0 1)) (apply append board) (apply append goal))))
         (define (faults h) (pick '(admissible zero-at-goal) (heuristic-verdict h)))",
    );
    scheme.gives("(true-distance (cdr (assq 'counterexample (heuristic-verdict with-blank))))", "1");
    scheme.gives(
        &format!("{PAIRWISE} (pick '(admissible overestimates) (heuristic-verdict pairwise))"),
        "(#f 7)",
    );
    scheme.gives("(faults (lambda (b) (+ (manhattan b) (outofplace b))))", "(#f #t)");
    scheme.gives(
        "(pick '(zero-at-goal overestimates counterexample) (heuristic-verdict (lambda (b) (max 1 (manhattan b)))))",
        "(#f 1 ((1 2 3) (4 5 6) (7 8 X)))",
    );
}

#[test]
fn astar_is_still_shortest_with_an_inconsistent_heuristic() {
    let mut scheme = Scheme::new();
    scheme.run(
        "(define (patchy board) (if (memv (caar board) '(1 3 5 7)) (true-distance board) 0))
         (define verdict (heuristic-verdict patchy))
         (define fall (cdr (assq 'inconsistent-move verdict)))",
    );
    scheme.gives("(pick '(admissible consistent) verdict)", "(#t #f)");
    scheme.gives("(> (patchy (car fall)) (+ 1 (patchy (apply-moves (car fall) (cdr fall)))))", "#t");
    for seed in 0..40 {
        let board = format!("(random-board 3 3 #:seed {seed})");
        scheme.gives(&format!("(- (length (search {board} astar patchy -1)) (true-distance {board}))"), "0");
    }
}

#[test]
fn rounding_errors_are_forgiven_and_no_more() {
    let mut scheme = Scheme::new();
    let verdict = |excess| {
        format!(
            "(pick '(admissible consistent) (heuristic-verdict (lambda (b) (* (true-distance b) (+ 1 {excess}))) #:size '(2 3)))"
        )
    };
    scheme.gives(&verdict("1e-12"), "(#t #t)");
    scheme.gives(&verdict("1e-6"), "(#f #f)");
}

#[test]
fn the_verdict_draws_the_counterexample_with_its_solution() {
    let mut scheme = Scheme::new();
    scheme.run("(check-heuristic manhattandistance)");
    assert_holds(
        &scheme.output(),
        &[
            "manhattandistance, on all 181,440 solvable 3×3 boards",
            "overestimates on 4,650 boards, by up to 4",
            "It says 2 for this board, but the true distance is 1",
            "| 4 | 5 |   |",
            "  (move 6 up)\n",
        ],
    );
}

#[test]
fn a_larger_board_is_sampled_and_says_so() {
    let mut scheme = Scheme::new();
    scheme.run("(check-heuristic walking-distance #:size '(3 4))");
    assert_holds(&scheme.output(), &["a sample of", "no fault found", "no proof"]);
    // Wrong only farther out than breadth-first search from the goal reaches.
    scheme.run("(define (late b) (if (> (manhattan b) 20) 99 0)) (define verdict (heuristic-verdict late #:size '(3 4)))");
    scheme.gives("(pick '(exhaustive admissible consistent) verdict)", "(#f #f #f)");
    scheme.gives("(late (cdr (assq 'counterexample verdict)))", "99");
}

#[test]
fn a_lambda_that_fails_is_reported_with_its_board() {
    let mut scheme = Scheme::new();
    scheme.run("(define (fragile board) (if (equal? board thirteen) (car '()) 0))");
    let parts = ["car: ", "((7 4 2) (8 1 3) (5 X 6))"];
    for call in
        ["(check-heuristic fragile)", "(dominates? manhattan fragile)", "(compare-heuristics (list fragile))"]
    {
        scheme.fails(call, &parts);
    }
    assert_holds(
        &scheme.value("(guard (e (#t (error-object-message e))) (heuristic-verdict fragile))"),
        &parts,
    );
}

#[test]
fn dominance() {
    Scheme::new().gives(
        "(list (dominates? manhattan outofplace) (dominates? outofplace manhattan) (dominates? manhattan manhattan)
               (dominates? manhattan gaschnig) (dominates? linear-conflict (lambda (b) (euclidean b)) #:size '(2 4)))",
        "(#t #f #t #f #t)",
    );
}

#[test]
fn a_comparison_ranks_by_states_tested_and_logs_no_search() {
    let mut scheme = Scheme::new();
    scheme.run(
        "(define (thrice b) (* 3 (manhattan b)))
         (compare-heuristics (list outofplace thrice true-distance manhattan) #:samples 10 #:format 'csv)",
    );
    let output = scheme.output();
    let rows: Vec<Vec<&str>> = output.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert!(
        rows.iter().map(|row| row[0]).eq(["true-distance", "thrice", "manhattan", "outofplace"]),
        "{output}"
    );
    assert_eq!(rows[2][2..5], ["10 of 10", "yes", "yes"]);
    assert!(rows[1][2] != "10 of 10" && rows[1][3] == "no", "{output}");
    scheme.gives("(search-log)", "()");
}
