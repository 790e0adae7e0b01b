//! Rubrics of a teacher's own.

use crate::{Folder, PLAIN, assert_holds, failed, plain_with};

#[test]
fn the_printed_rubric_can_be_changed() {
    let rubric = Folder::new().mark(&["--print-rubric"]).stdout;
    let own_search = PLAIN.find("(define (search").unwrap();
    let folder = Folder::new()
        .with(
            "rubric.scm",
            rubric.replace("(grant ", "(grant 'outofplace ").replace("\"goal?\" 2", "\"goal?\" 12"),
        )
        .with("a.scm", PLAIN.replace("(define (outofplace", "(define (unused"))
        .with("b.scm", &PLAIN[..own_search]);
    let results = folder.results(&[".", "--rubric", "rubric.scm"]);
    assert_eq!((results[0]["score"].as_f64(), results[1]["score"].as_f64()), (Some(30.0), Some(17.0)));
}

#[test]
fn a_rubric_can_withhold_more() {
    let rubric = Folder::new().mark(&["--print-rubric"]).stdout + "(withhold 'expandState)";
    let folder = Folder::new()
        .with("rubric.scm", rubric)
        .with("a.scm", PLAIN)
        .with("b.scm", plain_with("(define (dfs q new h) ((builtin 'expandstate) goal) (append new q))"));
    let results = folder.results(&[".", "--rubric", "rubric.scm"]);
    assert_eq!((failed(&results[0]), failed(&results[1])), (vec![], vec!["dfs searches depth first"]));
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
fn an_error_in_a_check_is_the_teachers_to_hear_of_once() {
    let rubric = "(add-check \"good\" 1 (display \"noise\"))\n(add-check \"bad\" 1 (oops))";
    let folder = Folder::new().with("rubric.scm", rubric).with("a.scm", "1").with("b.scm", "1");
    let run = folder.mark(&[".", "--rubric", "rubric.scm", "--csv"]);
    assert_eq!(run.stdout, "submission,score,max_score,good,bad\na.scm,1,2,1,0\nb.scm,1,2,1,0\n");
    assert_eq!(run.stderr.matches("the rubric failed: oops is not defined").count(), 1);
    assert_holds(&run.stderr, &["rubric.scm:2:"]);
}
