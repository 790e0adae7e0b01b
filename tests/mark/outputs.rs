//! The grade sheet, the JSON, the feedback and the page.

use serde_json::json;

use crate::{Folder, assert_holds};

const RUBRIC: &str = "
    (add-check \"one\" 0.1 (call-their 'one))
    (add-check \"@two, <b>\" 0.2 (unless (eqv? (call-their 'two) 2) (wrong \"it is not ~a\" 2)))";

fn class() -> Folder {
    Folder::new()
        .with("rubric.scm", RUBRIC)
        .with("class/=1+1.scm", "(define (one) 1) (define (two) 2)")
        .with("class/b&b.scm", "(define (one) 1) (define (two) 3)\n(error \"<script>\")")
}

fn run(more: &[&str]) -> (Folder, String) {
    let folder = class();
    let run = folder.mark(&[&["class", "--rubric", "rubric.scm"], more].concat());
    assert_eq!(run.status, 0, "{}", run.stderr);
    (folder, run.stdout)
}

#[test]
fn the_grade_sheet_holds_no_formula() {
    assert_eq!(
        run(&["--csv"]).1,
        "submission,score,max_score,one,\"'@two, <b>\"\n'=1+1.scm,0.3,0.3,0.1,0.2\nb&b.scm,0.1,0.3,0.1,0\n"
    );
}

/// The keys and the two statuses are those of Gradescope's "Autograder Specifications".
#[test]
fn the_json_is_gradescopes() {
    let mut results = class().results(&["class", "--rubric", "rubric.scm"]);
    assert_holds(results[1]["output"].take().as_str().unwrap(), &["line 2 of b&b.scm fails: <script>"]);
    let tests = json!([
        {"name": "one", "score": 0.1, "max_score": 0.1, "status": "passed", "output": ""},
        {"name": "@two, <b>", "score": 0.0, "max_score": 0.2, "status": "failed", "output": "it is not 2"},
    ]);
    let expected = json!({
        "submission": "b&b.scm", "score": 0.1, "max_score": 0.3, "output": null, "output_format": "text", "tests": tests,
    });
    assert_eq!(results[1], expected);
}

#[test]
fn the_feedback_and_the_page() {
    let (folder, feedback) = run(&["--report", "marks.html"]);
    assert_holds(
        &feedback,
        &["=1+1.scm: 0.3 of 0.3\n  right  0.1/0.1  one\n", "wrong  0/0.2  @two, <b>\n", "it is not 2"],
    );
    let page = std::fs::read_to_string(folder.0.path().join("marks.html")).unwrap();
    assert_holds(
        &page,
        &["2 submissions, 1 with full marks", "b&amp;b.scm", "&lt;script&gt;", "@two, &lt;b&gt;"],
    );
    assert!(!page.contains("<script"));
}

#[test]
fn a_report_never_replaces_a_submission() {
    let run = class().mark(&["class", "--report", "class/b&b.scm"]);
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
}

#[test]
fn what_is_not_marked_is_named() {
    let run = class().with("class/carl.zip", "PK").mark(&["class", "--csv", "--rubric", "rubric.scm"]);
    assert_eq!((run.status, run.stdout.lines().count()), (0, 3));
    assert_holds(&run.stderr, &["carl.zip is not a Scheme file"]);
    for (path, problem) in [("nobody.scm", "cannot read nobody.scm"), ("empty", "nothing to mark")] {
        let run = Folder::new().with("empty/.keep", "").mark(&[path]);
        assert_eq!(run.status, 2);
        assert_holds(&run.stderr, &[problem]);
    }
}

#[test]
fn many_threads_keep_the_order() {
    let slow = "(define (one) (sleep 0.2)) (define (two) 2)";
    let folder = (0..6)
        .fold(class().with("class/0.scm", slow), |folder, n| folder.with(&format!("class/1{n}.scm"), "1"));
    let sheet =
        |threads| folder.mark(&["class", "--csv", "--rubric", "rubric.scm", "--threads", threads]).stdout;
    assert_eq!(sheet("4"), sheet("1"));
    assert!(sheet("4").lines().nth(1).unwrap().starts_with("0.scm,0.3,"));
}
