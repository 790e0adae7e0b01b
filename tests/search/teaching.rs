//! Setting problems and marking answers.

use crate::scheme::{Scheme, assert_holds};

#[test]
fn boards_at_each_depth() {
    let mut scheme = Scheme::new();
    scheme
        .run("(define (sizes side depths) (map (lambda (d) (length (boards-at-depth side side d))) depths))");
    scheme.gives("(sizes 3 '(0 1 2 3 4 5 6 7 31 32))", "(1 2 4 8 16 20 39 62 2 0)");
    scheme.gives("(sizes 4 '(0 1 2 3 4 5 6 7))", "(1 2 4 10 24 54 107 212)");
    assert_holds(
        &scheme.value("(boards-at-depth 3 3 31)"),
        &["((8 6 7) (2 5 4) (3 X 1))", "((6 4 7) (8 5 X) (3 2 1))"],
    );
    scheme.gives("(length (boards-at-depth 3 3 1 #:goal snail))", "4");
    scheme.fails("(boards-at-depth 4 4 40 #:memory-limit 1)", &["memory limit"]);
}

#[test]
fn all_shortest_solutions() {
    let mut scheme = Scheme::new();
    scheme.run(
        "(define (paths board left)
           (cond ((goal? board) 1)
                 ((> (manhattan board) left) 0)
                 (else (apply + (map (lambda (next) (paths next (- left 1))) (expandState board))))))",
    );
    for board in
        ["(scramble 3 3 18 #:seed 1)", "'((X 3) (2 1))", "(scramble 4 4 14 #:seed 2)", "(goal-board 2 2)"]
    {
        scheme.run(&format!("(define board {board}) (define all (all-solutions board))"));
        scheme.gives("(- (length all) (paths board (length (search board astar manhattan -1))))", "0");
        scheme
            .gives("(filter (lambda (moves) (not (eq? (check-solution board moves) 'shortest))) all)", "()");
        scheme.gives("(member (car all) (cdr all))", "#f");
    }
    scheme.gives("(map (lambda (board) (length (all-solutions board))) (boards-at-depth 3 3 31))", "(40 40)");
    scheme.gives("(all-solutions unsolvable)", "()");
}

#[test]
fn answers_are_marked_with_the_reason() {
    let mut scheme = Scheme::new();
    for (arguments, mark, reason) in [
        ("easy '((move 4 up) (move 7 left) (move 8 left))", "shortest", ""),
        (
            "easy '((move 1 down) (move 1 up) (move 4 up) (move 7 left) (move 8 left))",
            "valid",
            "5 moves where 3 will do",
        ),
        ("easy '((move 4 up) (move 8 left))", "invalid", "move 2, (move 8 left), is illegal"),
        ("easy '((move 4 up))", "invalid", "which is not the goal"),
        ("easy '(up left left)", "shortest", "the way that the tile slides"),
        ("easy '(upward left left)", "invalid", "move 1 is upward"),
        ("easy 3", "invalid", "a list of moves"),
        ("easy #f", "invalid", "is solvable"),
        ("unsolvable #f", "shortest", ""),
        ("unsolvable '()", "invalid", "the answer is #f"),
        ("snail '() #:goal snail", "shortest", ""),
    ] {
        scheme.gives(&format!("(check-solution {arguments})"), mark);
        let errors = scheme.errors();
        assert!(errors.contains(reason) && errors.is_empty() == reason.is_empty(), "{arguments}: {errors}");
    }
}
