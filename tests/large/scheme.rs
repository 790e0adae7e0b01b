//! `solve`, `idastar` and `make-pattern-database` in Scheme.

use super::Folder;

fn printed(program: &str) -> String {
    let ran = Folder::new().run(&["-e", program]);
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stdout.replace('\n', " ").trim_end().to_owned()
}

fn refusal(program: &str) -> String {
    let ran = Folder::new().run(&["-e", program]);
    assert_eq!(ran.status, 1, "{}", ran.stdout);
    ran.stderr
}

#[test]
fn solve_answers_as_search_does() {
    assert_eq!(printed("(solve '((1 2 3) (X 5 6) (4 7 8)))"), "((move 4 up) (move 7 left) (move 8 left))");
    assert_eq!(
        printed("(solve '((1 2) (3 X))) (solve '((2 1) (3 X))) (search-stat 'outcome)"),
        "() #f unsolvable"
    );
    assert_eq!(
        printed("(length (solve '((8 6 7) (2 5 4) (3 X 1)))) (map search-stat '(method proven-shortest))"),
        "31 (solve #t)"
    );
}

#[test]
fn solve_follows_the_goal_in_force_and_keeps_a_states_moves() {
    let snail = "(define b '((2 8 3) (1 6 4) (7 X 5))) (define g '((1 2 3) (8 X 4) (7 6 5)))";
    assert_eq!(
        printed(&format!(
            "{snail} (length (solve b #:goal g)) (parameterize ((current-goal g)) (length (solve b)))"
        )),
        "5 5"
    );
    assert_eq!(printed("(solve (car (expandState '((1 2) (3 X)))))"), "((move 2 down) (move 2 up))");
}

#[test]
fn fast_solves_what_the_shortest_search_must_give_up_on() {
    let board = "(define b (random-board 12 9 #:seed 1))";
    assert_eq!(
        printed(&format!(
            "{board} (goal? (apply-moves b (solve b #:fast #t))) (search-stat 'proven-shortest)"
        )),
        "#t #f"
    );
    let error = refusal(&format!("{board} (solve b #:time-limit 0.05)"));
    assert!(error.contains("needs at least") && error.contains("#:fast #t"), "{error}");
}

#[test]
fn within_takes_seconds_and_tells_whether_it_has_a_proof() {
    let program = "(define b (random-board 9 7 #:seed 1))
        (goal? (apply-moves b (solve b #:within 1/20))) (search-stat 'proven-shortest)
        (equal? (solve b #:within 0) (solve b #:fast #t))
        (length (solve '((8 6 7) (2 5 4) (3 X 1)) #:within +inf.0)) (search-stat 'proven-shortest)
        (solve '((2 1) (3 X)) #:within 1)";
    assert_eq!(printed(program), "#t #f #t 31 #t #f");
    for seconds in ["-1", "+nan.0", "#t", "'soon"] {
        let error = refusal(&format!("(solve '((1 2) (3 X)) #:within {seconds})"));
        assert!(error.contains("#:within takes a number of seconds"), "{error}");
    }
}

#[test]
fn a_lambda_gives_idastar_the_same_moves_and_counts() {
    let program = "(define (run h) (cons (search '((7 4 2) (8 1 3) (5 X 6)) idastar h -1) (map search-stat '(tested expanded generated))))
        (equal? (run manhattan) (run (lambda (board) (manhattan board))))
        (length (car (run (lambda (board) (/ (manhattan board) 2)))))
        (length (car (run #f)))";
    assert_eq!(printed(program), "#t 13 13");
}

#[test]
fn a_lambda_may_fail_escape_or_give_infinity() {
    let search = |heuristic: &str| format!("(search '((1 2 3) (7 X 5) (8 4 6)) idastar {heuristic} -1)");
    assert!(refusal(&search("(lambda (board) -1)")).contains("-1"));
    assert_eq!(
        printed(&format!("(call/cc (lambda (out) {}))", search("(lambda (board) (out 'gone))"))),
        "gone"
    );
    let walled = search("(lambda (board) (if (blank? (caar board)) +inf.0 (manhattan board)))");
    assert_eq!(printed(&format!("(length {walled})")), "6");
}

#[test]
fn a_users_pattern_database_is_admissible_and_consistent_on_every_board() {
    let program = "(define h (make-pattern-database 3 3 '((1 2 3 4) (5 6 7 8))))
        (map (lambda (key) (cdr (assq key (heuristic-verdict h #:size '(3 3))))) '(exhaustive admissible consistent))
        (dominates? h manhattan)
        (dominates? pattern-database true-distance)";
    assert_eq!(printed(program), "(#t #t #t) #t #t");
}

#[test]
fn bad_groups_are_named() {
    assert!(refusal("(make-pattern-database 3 3 '((1 2) (2 3)))").contains("tile 2 is named twice"));
    assert!(refusal("(make-pattern-database 3 3 '(1 2 3))").contains("a group of tiles"));
    assert!(refusal("(make-pattern-database 3 3 '((1 X)))").contains("a tile's number"));
    assert!(
        refusal("((make-pattern-database 3 3 '((1 2))) (goal-board 4 4))")
            .contains("for 3×3 boards, not for 4×4")
    );
}
