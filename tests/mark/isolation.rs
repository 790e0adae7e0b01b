//! What a submission cannot reach.

use crate::{Folder, assert_holds, failed, feedback, tests};

const TRY_IT: &str = "(add-check \"runs\" 1 (call-their 'attempt))";

/// The feedback for each expression, as the body of a submission's procedure; "" if it runs well.
fn attempts(rubric: &str, expressions: &[&str]) -> Vec<String> {
    let mut folder = Folder::new().with("rubric.scm", rubric);
    for (index, expression) in expressions.iter().enumerate() {
        let program = format!("(define b '((1 2) (X 3)))\n{expression}");
        folder = folder.with(&format!("{index:02}.scm"), program);
    }
    let results = folder.results(&[".", "--rubric", "rubric.scm"]);
    assert_eq!(results.len(), expressions.len());
    results.iter().map(|result| feedback(result, "runs").to_owned()).collect()
}

const ROADS: [&str; 14] = [
    "(define (attempt) (solve b))",
    "(define (attempt) ((builtin 'solve) b))",
    "(define (attempt) (eval `(solve ',b) (interaction-environment)))",
    "(define (attempt) (eval `(solve ',b) (environment '(scheme base))))",
    "(import (prefix (scheme base) my-)) (define (attempt) (my-solve b))",
    "(import (rename (scheme base) (solve mine))) (define (attempt) (mine b))",
    "(define-library (l) (export attempt) (begin (define (attempt) (solve '((1 2) (X 3))))))",
    "(define kept solve) (define (solve b) (kept b)) (define (attempt) (solve b))",
    "(define (attempt) (ManhattanDistance b))",
    "(define (attempt) (search b bfs #f -1))",
    "(define (attempt) (all-solutions b))",
    "(define (attempt) (check-solution b '((move 3 left))))",
    "(define (attempt) (performance-table (list b)) #t)",
    "(define (attempt) (boards-at-depth 2 2 1))",
];

#[test]
fn no_road_leads_to_a_withheld_built_in() {
    for (road, feedback) in ROADS.iter().zip(attempts(TRY_IT, &ROADS)) {
        assert!(feedback.contains("is withheld"), "{road}: {feedback}");
    }
}

#[test]
fn every_road_leads_to_a_granted_one() {
    let grant = "(grant 'solve 'manhattandistance 'search 'bfs 'all-solutions 'check-solution 'performance-table 'boards-at-depth)";
    // The table's default methods need these too.
    let rubric = format!("{grant} (grant 'dfs 'astar 'outofplace) {TRY_IT}");
    assert_eq!(attempts(&rubric, &ROADS), [""; ROADS.len()]);
}

#[test]
fn a_granted_search_gets_no_withheld_method() {
    let roads =
        ["(define (attempt) (search b astar #f -1))", "(define (attempt) (search b greedy manhattan -1))"];
    for feedback in attempts(&format!("(grant 'search 'greedy) {TRY_IT}"), &roads) {
        assert_holds(&feedback, &["is withheld"]);
    }
}

#[test]
fn only_modest_plain_data_comes_back() {
    let feedback = attempts(
        TRY_IT,
        &[
            "(define (attempt) (list 1 1/2 \"a\" 'b #\\c (vector 2.5)))",
            "(define (attempt) (list car))",
            "(define (attempt) (let ((ring (list 1))) (set-cdr! ring ring) ring))",
            "(define (attempt) (make-list 100000 (make-string 1000000 #\\a)))",
            "(define (attempt) (error (make-string 100000 #\\x1b)))",
        ],
    );
    assert_eq!(feedback[0], "");
    for (feedback, part) in feedback[1..].iter().zip(["not plain data", "circular", "too large", "..."]) {
        assert_holds(feedback, &[part]);
        assert!(feedback.len() < 3000 && !feedback.contains('\x1b'));
    }
}

#[test]
fn a_submission_has_its_own_files_and_no_others() {
    let reading = |file: &str| format!("(define (attempt) (file->value \"{file}\"))");
    let folder = Folder::new()
        .with("rubric.scm", TRY_IT)
        .with("ann/main.scm", reading("data.txt"))
        .with("ann/data.txt", "1")
        .with("bob.scm", reading("ann/data.txt"))
        .with("cat.scm", reading("rubric.scm"))
        .with("dan.scm", "(define (attempt) (with-output-to-file \"new.txt\" newline))");
    let results = folder.results(&[".", "--rubric", "rubric.scm"]);
    assert_eq!(feedback(&results[0], "runs"), "");
    results[1..].iter().for_each(|result| assert_holds(feedback(result, "runs"), &["sandbox"]));
    assert!(!folder.path("new.txt").exists());
}

#[cfg(unix)]
#[test]
fn a_link_to_other_work_is_not_followed() {
    let folder = Folder::new()
        .with("rubric.scm", TRY_IT)
        .with("ann.scm", "(define (attempt) 1)")
        .with("bob/a.scm", "1");
    std::os::unix::fs::symlink("../ann.scm", folder.path("bob/b.scm")).unwrap();
    let results = folder.results(&[".", "--rubric", "rubric.scm"]);
    assert_eq!((failed(&results[0]).len(), failed(&results[1]).len()), (0, 1));
}

#[test]
fn no_check_sees_what_another_has_done() {
    let rubric = "
        (define-probe (tally) (length (map (their 'count!) '(1))) ((their 'count!) 1))
        (define (expect-two) (unless (eqv? (tally) 2) (wrong \"not fresh\")))
        (add-check \"first\" 1 (expect-two))
        (add-check \"stubborn\" 1 (call-their 'stubborn))
        (add-check \"last\" 1 (expect-two))";
    let work = "
        (define n 0) (define (count! by) (set! n (+ n by)) n)
        (define (map . x) (exit)) (define (length x) (exit)) (define (their x) (exit))
        (define (spin) (guard (e (#t (spin))) (let loop () (loop))))
        (define (stubborn) (dynamic-wind void spin spin))";
    let folder = Folder::new().with("rubric.scm", rubric).with("work.scm", work);
    let results = folder.results(&["work.scm", "--rubric", "rubric.scm", "--time-limit", "1"]);
    assert_eq!((failed(&results[0]), tests(&results[0]).len()), (vec!["stubborn"], 3));
}
