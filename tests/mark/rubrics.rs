//! Rubrics of a teacher's own.

use crate::{Folder, PLAIN, assert_holds, failed, feedback, plain_with};

#[test]
fn the_printed_rubric_can_be_changed() {
    let rubric = Folder::new().mark(&["--print-rubric"]).stdout;
    let own_search = PLAIN.find("(define (search").unwrap();
    let folder = Folder::new()
        .with(
            "rubric.scm",
            rubric.replace("(grant ", "(grant 'outofplace ").replace("(goal? 1)", "(goal? 11)"),
        )
        .with("a.scm", PLAIN.replace("(define (outofplace", "(define (unused"))
        .with("b.scm", &PLAIN[..own_search]);
    let results = folder.results(&[".", "--rubric", "rubric.scm"]);
    assert_eq!((results[0]["score"].as_f64(), results[1]["score"].as_f64()), (Some(30.0), Some(25.0)));
}

#[test]
fn a_rubric_can_withhold_more() {
    let rubric = Folder::new().mark(&["--print-rubric"]).stdout + "(withhold 'expandState)";
    let folder = Folder::new()
        .with("rubric.scm", rubric)
        .with("a.scm", PLAIN)
        .with("b.scm", plain_with("(define (dfs q new h) ((builtin 'expandstate) goal) (append new q))"));
    let results = folder.results(&[".", "--rubric", "rubric.scm"]);
    assert_eq!((failed(&results[0]), failed(&results[1])), (vec![], vec!["dfs"]));
}

#[test]
fn a_rubric_that_cannot_work_marks_nobody() {
    for (rubric, problem) in [
        ("\n(add-check \"a\" 1", "rubric.scm:2:1"),
        ("(define x 1)", "no add-check"),
        ("(add-check \"a\" -1 #t)", "points"),
        ("(grant 'slove)", "did you mean solve"),
        ("(call-their 'f)", "only inside a check"),
        ("(define-probe (p) (if)) (add-check \"a\" 1 (p))", "in the probe (p)"),
        ("(define-probe (p) (gaol-board 3 3)) (add-check \"a\" 1 (p))", "did you mean goal-board"),
        ("(add-check \"a\" 1 (call-their 'f (gaol-board 3 3)))", "did you mean goal-board"),
        ("(add-check \"a\" 1 (call-their 'f (graph-problem '((a b 1)) 'a 'b)))", "define-probe"),
        ("(add-search-checks '((a-star 4)))", "the checks are (goal?"),
    ] {
        let run = Folder::new().with("rubric.scm", rubric).with("a.scm", "1").mark(&[
            "a.scm",
            "--rubric",
            "rubric.scm",
        ]);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{rubric}");
        assert_holds(&run.stderr, &[problem]);
    }
}

#[test]
fn an_error_in_a_check_is_for_the_teacher_alone() {
    let rubric = "(add-check \"good\" 1 #t)\n(add-check \"bad\" 1 (= (call-their 'f) 4711))";
    let folder = Folder::new()
        .with("rubric.scm", rubric)
        .with("a.scm", "(define (f) 1)")
        .with("b.scm", "(define (f) 'todo)");
    let run = folder.mark(&[".", "--rubric", "rubric.scm", "--json", "--report", "page.html"]);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    assert_holds(&run.stderr, &["b.scm", "rubric.scm:2:", "todo"]);
    assert!(!folder.path("page.html").exists());
}

#[test]
fn what_a_rubric_expects_does_not_reach_the_student() {
    let rubric = "
        (define-probe (agrees? input expected) (equal? ((their 'f) input) expected))
        (define-probe (looks-up) (cond (#f 0) (else (vector-ref #(4711) ((their 'f) 0)))))
        (define-probe (fails expected) (list expected ((their 'g))))
        (add-check \"direct\" 1 (on-each '((3 4711)) (lambda (case) (unless (equal? (call-their 'f (car case)) (cadr case)) (wrong \"no\")))))
        (add-check \"probed\" 1 (on-each '((3 4711)) (lambda (case) (unless (apply agrees? case) (wrong \"no\")))))
        (add-check \"refused\" 1 (looks-up))
        (add-check \"failed\" 1 (fails 4711))";
    let folder =
        Folder::new().with("rubric.scm", rubric).with("a.scm", "(define (f n) 5) (define (g) (car 1))");
    let results = folder.results(&["a.scm", "--rubric", "rubric.scm"]);
    assert_eq!(failed(&results[0]).len(), 4);
    assert_eq!(feedback(&results[0], "direct"), "on 3, no");
    assert_eq!(feedback(&results[0], "probed"), "on case 1, no");
    assert!(!results[0].to_string().contains("4711"), "{:#}", results[0]);
}

#[test]
fn the_example_marks_routes() {
    // It tries every route that visits no town twice.
    let right = "
        (define (routes roads path length to)
          (define (onward road)
            (let ((next (cond ((eq? (car road) (car path)) (cadr road)) ((eq? (cadr road) (car path)) (car road)) (else #f))))
              (if (and next (not (memq next path))) (routes roads (cons next path) (+ length (caddr road)) to) '())))
          (if (eq? (car path) to) (list (cons length (reverse path))) (append-map onward roads)))
        (define (route roads from to)
          (let ((all (routes roads (list from) 0 to)))
            (and (pair? all) (cdr (argmin car all)))))";
    let folder = Folder::new()
        .with("rubric.scm", include_str!("../../examples/rubrics/routes.scm"))
        .with("a.scm", right)
        .with("b.scm", right.replace("argmin car", "argmin length"))
        .with("c.scm", "(define (route . arguments) 'todo)");
    let results = folder.results(&[".", "--rubric", "rubric.scm"]);
    let scores: Vec<_> = results.iter().map(|result| result["score"].as_f64().unwrap()).collect();
    assert_eq!(scores, [10.0, 5.0, 0.0]);
}
