//! Notes and hints that name a student's mistake.

use super::*;

const B: &str = "'((1 2 3) (7 X 5) (8 4 6))";

/// The notes that `program` gets when `again` is run twice after it.
fn notes(program: &str, again: &str) -> Vec<String> {
    let errors = typed(&[], &format!("(define b {B})\n{program}\n{again}\n{again}")).stderr;
    errors.lines().filter(|line| line.starts_with("note:")).map(str::to_owned).collect()
}

#[test]
fn a_dfs_that_is_not_deepened_gets_one_note_with_its_cure() {
    let notes = notes("(define (dfs queue new h) (append new queue))", "(length (search b dfs #f -1))");
    assert_eq!(notes.len(), 1, "{notes:?}");
    assert_holds(&notes[0], &["dfs", "#:deepen #t"]);
}

#[test]
fn right_use_gets_no_note() {
    let cases = [
        ("", "(performance-table (list b)) (search-stats) (OutOfPlace b) (outofplace b)"),
        (
            "(define (outofplace board) 0)",
            "(performance-table (list b) #:methods (list (list astar outofplace)))",
        ),
        ("(define (outofplace board) 0) (define OutOfPlace outofplace)", "(OutOfPlace b)"),
        ("(OutOfPlace b)\n(define (outofplace board) 0)", "(outofplace b)"),
        (
            "(define (mine b) (goal? b) (expandState b) #f) (track mine) (mine b)",
            "(search b bfs #f -1) (search-stats)",
        ),
        (
            "(define (dfs queue new h) (append new queue))",
            "(search b dfs #f -1 #:deepen #t) (search b dfs #f 8)",
        ),
    ];
    for (program, again) in cases {
        assert_eq!(notes(program, again), [""; 0], "{program} {again}");
    }
}

#[test]
fn hints_name_the_real_mistake() {
    let cases = [
        ("(search '((1 2 3) (7 'X 5) (8 4 6)) bfs #f -1)", "write X and not 'X"),
        ("(search '(((1, 2, 3), (7, X, 5), (8, 4, 6))) bfs #f -1)", "leave out the commas"),
        ("(search '((1 2 3), (7 X 5), (8 4 6)) bfs #f -1)", "leave out the commas"),
        ("(search '([1,2,3],[7,0,5],[8,4,6]) bfs #f -1)", "leave out the commas"),
        ("(manhattan '(1, 2, 3, 7, X, 5, 8, 4, 6))", "leave out the commas"),
        ("(search '(((1 2) (X 3)), ((1 2) (3 X))) bfs #f -1)", "leave out the commas"),
        ("(define (mine queue new) new) (search b mine #f -1)", "mine takes two arguments; add a third"),
        ("(x = 1)", "write (define x 1)"),
        ("(define x 0) (x = 1)", "(= x ...); to change x, write (set! x ...)"),
        ("(if ((length (car b)) < 1) 1 2)", "as in (< (length (car b)) ...)"),
        ("(define n 0) [n < 1]", "as in (< n ...)"),
        ("(search b a* manhattan -1)", "A* is called astar"),
        ("quit", "type (exit)"),
        ("(car (car (expandState b)))", "a state is not a list; its parts come from state-board"),
        ("(cadr (car (expandState b)))", "a state is not a list"),
        ("(first (car (expandState b)))", "a state is not a list"),
        ("(length (car (expandState b)))", "a state is not a list"),
    ];
    for (program, hint) in cases {
        assert_holds(&typed(&[], &format!("(define b {B})\n{program}")).stderr, &[hint]);
    }
}

#[test]
fn a_tree_is_not_written_under_a_pictures_name() {
    let run = typed(
        &[],
        &format!(
            "(search {B} bfs #f -1 #:record 5)\n(write-search-tree \"t.SVG\")\n(write-search-tree \"t.pdf\")\n(write-search-tree \"t.gv\")"
        ),
    );
    assert_holds(&run.stderr, &["dot -Tsvg t.dot -o t.SVG", "dot -Tpdf"]);
    assert_eq!((run.folder.read("t.SVG"), run.folder.read("t.pdf")), (None, None));
    assert_holds(&run.folder.read("t.gv").unwrap(), &["digraph"]);
}
