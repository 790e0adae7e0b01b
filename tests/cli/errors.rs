//! Mistakes that students make, and what they are told.

use crate::{Folder, eval, script};

#[test]
fn an_error_has_its_file_line_caret_procedure_and_value() {
    script("(define (f x)\n  (+ 1 (car x)))\n(f 5)").fails_with(&[
        "car: expected a pair, but got 5",
        "script.scm:2:8",
        "2 |   (+ 1 (car x)))\n  |        ^^^^^^^",
    ]);
}

#[test]
fn the_backtrace_lists_the_users_calls_only() {
    let run = script(
        "(define (inner x) (+ 1 (vector-ref x 0)))
         (define (outer items) (list (map inner items)))
         (outer '(1))",
    );
    run.fails_with(&["in inner, at script.scm:1\n  = in outer, at script.scm:2\n  = at script.scm:3"]);
}

#[test]
fn an_error_inside_a_built_in_is_blamed_on_the_call_that_the_user_wrote() {
    script("(define (f x)\n (member 1 x))\n(f 5)")
        .fails_with(&["member: expected a list, but got 5", "script.scm:2:2"]);
    script("(struct node (board))\n(node-board 1)")
        .fails_with(&["node-board: expected a node", "script.scm:2:1"]);
    eval("(map car '(1))").fails_with(&["car: expected a pair, but got 1"]);
}

#[test]
fn an_error_that_no_guard_wants_keeps_its_place() {
    script("(guard (e ((string? e) 0))\n  (car 1))").fails_with(&["car: expected a pair", "script.scm:2:3"]);
}

#[test]
fn misspelt_names_get_suggestions() {
    eval("(lenght '(1))").fails_with(&["lenght is not defined", "did you mean length?"]);
    eval("manhatan-distance").fails_with(&["did you mean manhattandistance"]);
    eval("(define (tally x) x) (taly 1)").fails_with(&["did you mean tally?"]);
    eval("(let ((column 1)) colum)").fails_with(&["did you mean column?"]);
    eval("(defin (f x) x)").fails_with(&["defin is not defined", "did you mean define?"]);
    eval("(set! total 1)").fails_with(&["total is not defined"]);
}

#[test]
fn a_board_without_its_quote_is_recognised() {
    for board in ["((1 2 3) (X 5 6) (4 7 8))", "((X 1 2) (3 4 5) (6 7 8))", "(((1 2) (3 X)))"] {
        eval(&format!("(search {board} bfs #f -1)"))
            .fails_with(&[&format!("put a quote before it: '{board}")]);
    }
}

#[test]
fn brackets_that_do_not_match_are_located() {
    script("1\n(define (f x)\n  (+ x 1)\n\n(define y 2)\n").fails_with(&[
        "this ( is never closed",
        "script.scm:2:1",
        "missing before the line (define y 2)",
    ]);
    script("(list 1))").fails_with(&["this ) has nothing to close", "script.scm:1:9"]);
    script("(let ([x 1)) x)").fails_with(&["expected ] to close the [ on this line"]);
    script("(display \"abc)").fails_with(&["this string is never closed", "script.scm:1:10"]);
}

#[test]
fn calls_that_do_not_fit_say_what_would() {
    eval("(define (f a b) a) (f 1)").fails_with(&["f: expected 2 arguments, but got 1"]);
    eval("(cons 1)").fails_with(&["cons: expected 2 arguments, but got 1", "(cons first rest)"]);
    eval("(1 + 2)").fails_with(&["the operator comes first"]);
    eval("((+ 1 2))").fails_with(&["3 is not a procedure", "a pair too many"]);
    eval("(define (f list) (list 1)) (f '(2))").fails_with(&["a variable called list hides the built-in"]);
    eval("(list-ref '(a b) 2)").fails_with(&["index 2 is out of range for (a b)", "count from 0"]);
    eval("(list-ref '(a b) (/ 1 2))").fails_with(&["but got 1/2", "quotient"]);
}

#[test]
fn malformed_syntax_shows_the_right_shape() {
    eval("(let (x 1) x)").fails_with(&["let: expected a name and a value", "it is written (let "]);
    eval("(if 1 2 3 4)").fails_with(&["if: too many parts"]);
    eval("(do ((i 0)))").fails_with(&["do: bad syntax", "it is written (do "]);
    eval("(cond (else 1) (2 3))").fails_with(&["else must be the last clause"]);
    eval("(lambda (x x) x)").fails_with(&["x is bound twice"]);
    eval("(list 1, 2)").fails_with(&["separate items with spaces"]);
}

#[test]
fn a_variable_used_too_early_is_named() {
    eval("(let () (define a b) (define b 1) a)").fails_with(&["b is used before its definition"]);
    eval("(f) (define (f) 1)").fails_with(&["f is used before its definition"]);
}

#[test]
fn an_error_in_a_loaded_file_names_that_file() {
    let folder =
        Folder::new().with("a.scm", "(load \"b.scm\")").with("b.scm", "\n(error \"no good:\" 'x \"y\")");
    folder.run(&["a.scm"]).fails_with(&["error: no good: x \"y\"", "b.scm:2:1", "at a.scm:1"]);
}

#[test]
fn an_operator_in_the_middle_is_pointed_out() {
    crate::eval("(define x 5) (x = 1)").fails_with(&["the operator comes first, as in (= x ...)"]);
}
