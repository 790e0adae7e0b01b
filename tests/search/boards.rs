//! Boards, moves, goals and states.

use crate::scheme::Scheme;

#[test]
fn every_spelling_of_the_blank_is_taken_and_given_back() {
    let mut scheme = Scheme::new();
    for blank in ["X", "x", "0", "_"] {
        scheme.run(&format!("(define board '((1 2) ({blank} 3)))"));
        scheme.gives(&format!("(blank? '{blank})"), "#t");
        scheme.gives("(apply-moves board '((move 3 left)))", &format!("((1 2) (3 {blank}))"));
        scheme.gives("(state-board (car (expandState board)))", &format!("(({blank} 2) (1 3))"));
        scheme.gives(
            "(let ((seen #f)) (search board astar (lambda (b goal) (set! seen (list b goal)) 0) 0) seen)",
            &format!("(((1 2) ({blank} 3)) ((1 2) (3 {blank})))"),
        );
    }
    scheme.gives("(map blank? '(1 y \"X\" () #f))", "(#f #f #f #f #f)");
}

#[test]
fn a_bad_board_is_an_error_that_names_the_cause() {
    let mut scheme = Scheme::new();
    for (board, cause) in [
        ("((1 2 3) (4 5 5) (7 8 X))", "tile 5 is repeated, and tile 6 is missing"),
        ("((1 2 3) (4 5) (7 8 X))", "row 2 is too short"),
        ("((1 2 3) (4 5 6) (7 8 9))", "the blank is missing"),
        ("((1 2) (X X))", "the blank is repeated"),
        ("((1 2) (y 3))", "y is neither a tile nor the blank"),
        ("((1 2) (-1 3))", "-1 is neither"),
        ("((1 2) (65536 3))", "65536 is neither"),
        ("((1 2 X))", "at least 2 rows"),
        ("(() ())", "at least 2 rows"),
        ("(1 2 3 X)", "a list of rows"),
        ("((1 2) . 3)", "a list of rows"),
        ("easy", "a quote keeps easy a mere name"),
        ("(easy)", "(list easy)"),
        ("('((1 2) (3 X)))", "a quote too many"),
    ] {
        scheme.fails(&format!("(search '{board} bfs #f -1)"), &["search: ", cause]);
    }
    scheme.fails("(goal? (make-list 100000 (make-list 100000 1)))", &["too large"]);
    scheme.fails(
        "(let ((row (list 1 2))) (set-cdr! (cdr row) row) (goal? (list row row)))",
        &["a list of rows"],
    );
}

#[test]
fn an_illegal_move_says_which() {
    let mut scheme = Scheme::new();
    scheme.fails("(apply-moves easy '((move 4 up) (move 8 left)))", &["move 2, (move 8 left), is illegal"]);
    scheme.fails("(apply-moves easy '((move 4 up) (7 left)))", &["move 2 is (7 left)"]);
    scheme.fails("(apply-moves easy #f)", &["a list of moves"]);
}

#[test]
fn states_keep_their_moves() {
    let mut scheme = Scheme::new();
    scheme.gives(
        "(map state-moves (expandState six))",
        "(((move 2 down)) ((move 7 right)) ((move 4 up)) ((move 5 left)))",
    );
    scheme.run("(define state (car (expandstate (car (expandState easy)))))");
    scheme.gives("(list (state? state) (state? easy) (state-depth state) (state-depth easy))", "(#t #f 2 0)");
    scheme.gives(
        "(list (state-moves state) (equal? (state-board state) easy))",
        "(((move 1 down) (move 1 up)) #t)",
    );
    scheme.gives("(list (goal? state) (solvable? state) (manhattan state))", "(#f #t 3)");
    scheme.gives("(list (eq? expandState expandstate) (eq? OutOfPlace outofplace))", "(#t #t)");
}

#[test]
fn a_state_of_a_million_moves_is_dropped_without_recursion() {
    Scheme::new().gives(
        "(do ((i 0 (+ i 1)) (state '((1 2) (3 X)) (car (expandState state)))) ((= i 1000000) (state-depth state)))",
        "1000000",
    );
}

#[test]
fn everything_follows_the_goal_in_force() {
    let mut scheme = Scheme::new();
    scheme.gives(
        "(list (current-goal) (goal? snail) (solvable? snail) (goal? snail #:goal snail))",
        "(#f #f #f #t)",
    );
    scheme.gives(
        "(parameterize ((current-goal snail))
           (list (goal? snail) (manhattan snail) (solvable? (random-board 3 3)) (scramble 3 3 0) (search snail bfs #f -1)))",
        "(#t 0 #t ((1 2 3) (8 X 4) (7 6 5)) ())",
    );
    scheme.run("(define start '((1 3 4) (8 X 2) (7 6 5)))");
    let native = scheme.value("(list (search start astar manhattan -1 #:goal snail) (counts))");
    for lambda in ["(lambda (b) (if (goal? b) 0 (manhattan b)))", "(lambda (b goal) (manhattan b goal))"] {
        scheme.gives(&format!("(list (search start astar {lambda} -1 #:goal snail) (counts))"), &native);
    }
    scheme.gives("(current-goal)", "#f");
    scheme
        .fails("(search '((1 2) (3 X)) bfs #f -1 #:goal snail)", &["the board is 2×2, but the goal is 3×3"]);
    scheme.fails("(parameterize ((current-goal '((1 1) (2 X)))) 0)", &["tile 1 is repeated"]);
}

#[test]
fn random_boards_are_seeded_solvable_and_uniform() {
    let mut scheme = Scheme::new();
    scheme.gives("(goal-board 2 3)", "((1 2 3) (4 5 X))");
    scheme.gives("(equal? (random-board 4 4 #:seed 1) (random-board 4 4 #:seed 1))", "#t");
    scheme.gives("(equal? (random-board 5 5) (random-board 5 5))", "#f");
    let mut tally = std::collections::HashMap::<String, u32>::new();
    for seed in 0..1200 {
        *tally.entry(scheme.value(&format!("(random-board 2 2 #:seed {seed})"))).or_default() += 1;
    }
    assert_eq!(tally.len(), 12);
    assert!(tally.values().all(|count| (60..140).contains(count)), "{tally:?}");
    // On 2×2, a walk that never turns back goes round the one cycle of 12.
    scheme.gives(
        "(map (lambda (steps) (true-distance (scramble 2 2 steps))) '(0 1 5 6 7 12))",
        "(0 1 5 6 5 0)",
    );
    scheme.fails("(random-board 1000 1000)", &["too large"]);
    scheme.fails("(scramble 3 3 1000000000000)", &["steps at most"]);
}

#[test]
fn redefining_a_name_leaves_the_built_ins_alone() {
    let mut scheme = Scheme::new();
    scheme.run("(define (goal? board) #t) (define (state-board s) 0) (define current-goal 0) (define (bfs q new h) '())");
    scheme.gives("(length (search easy (builtin 'bfs) #f -1))", "3");
    scheme.gives("(list (search easy bfs #f -1) ((builtin 'goal?) easy))", "(#f #f)");
}
