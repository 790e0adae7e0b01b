//! The grade sheet, the JSON, the feedback and the page.

use serde_json::json;

use crate::assignment::{AREA, DOUBLE, TEMPLATE, right, zip};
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
        "\u{feff}submission,score,max_score,one,\"'@two, <b>\",note\n'=1+1.scm,0.3,0.3,0.1,0.2,\nb&b.scm,0.1,0.3,0.1,0,\n"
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
    let page = folder.read("marks.html").unwrap();
    assert_holds(
        &page,
        &["2 submissions, 1 with full marks", "b&amp;b.scm", "&lt;script&gt;", "@two, &lt;b&gt;"],
    );
    assert!(!page.contains("<script"));
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part:?} is not in its place in:\n{text}")).1;
    }
}

#[test]
fn the_page_opens_on_what_needs_an_eye_and_feedback_on_the_cause() {
    let download = zip([
        ("a.scm", DOUBLE.to_owned()),
        ("b.scm", format!("(define two (make-two)) (define (double n) (* two n)) {AREA}")),
        ("c.scm", format!("{DOUBLE}(define (area w h) (sleep 100))")),
        ("d/hw.scm", right()),
        ("d/<i>.scm", TEMPLATE.to_owned()),
        ("<img src=x>.pdf", "%PDF".to_owned()),
    ]);
    let folder = Folder::with_rubric().with("class.zip", download);
    let run = folder.mark(&[
        "class.zip",
        "--rubric",
        "rubric.scm",
        "--report",
        "marks.html",
        "--time-limit",
        "0.5",
    ]);
    let feedback = [
        "b.scm: 5 of 7\n  error  line 1 of b.scm fails: make-two is not defined",
        "wrong  0/2",
        "it needs two, whose definition fails",
        "right  1/1",
    ];
    assert_in_order(&run.stdout, &feedback);

    let page = folder.read("marks.html").unwrap();
    let concerns = [
        "1 not marked",
        "Not marked",
        "&lt;img src=x&gt;.pdf",
        "Rival files",
        "&lt;i&gt;.scm",
        "Out of time",
        "c.scm",
    ];
    let mistakes = ["commonest mistakes", "<b>2</b>", "area", "<b>1</b>", "the definition of two fails"];
    let rest = ["Grade sheet", "double", "Feedback", "b.scm", "make-two is not defined", "<h4>double"];
    assert_in_order(&page, &[&concerns[..], &mistakes, &rest].concat());
    assert!(!page.contains("<img") && !page.contains("<i>.scm"));
}

#[test]
fn a_report_replaces_only_an_earlier_page_of_marks() {
    let folder = class().with("class/c/hw.scm", "1");
    let own_reports = ["class/c/report.html", "class/c/.hidden.html", "class/b&b.html"];
    for name in own_reports {
        assert_eq!(folder.run(&["-e", "(search '((1 2) (X 3)) bfs #f -1)", "--report", name]).status, 0);
    }
    let mark = |page| folder.mark(&["class", "--rubric", "rubric.scm", "--report", page]);
    for name in own_reports.into_iter().chain(["class/b&b.scm", "rubric.scm"]) {
        let before = folder.read(name).unwrap();
        let run = mark(name);
        assert_eq!((run.status, run.stdout.as_str(), folder.read(name).unwrap()), (2, "", before), "{name}");
    }
    let first = mark("class/marks.html");
    let second = mark("class/marks.html");
    assert_eq!((second.status, second.stdout), (0, first.stdout));
}

#[test]
fn a_students_own_page_of_marks_is_never_replaced() {
    let folder =
        class().with("class/c/hw.scm", "1").with("class/HW_d_attempt_2026-10-02-12-00-00_hw.scm", "1");
    let mark = |work, page| folder.mark(&[work, "--rubric", "rubric.scm", "--report", page]).status;
    for page in ["class/c/marks.html", "class/b&b.html", "class/HW_d_attempt_2026-10-01-12-00-00_marks.html"]
    {
        assert_eq!(mark("class/c/hw.scm", page), 0);
        let before = folder.read(page).unwrap();
        assert_eq!((mark("class", page), folder.read(page).unwrap()), (2, before), "{page}");
    }
}

#[test]
fn work_that_is_not_marked_has_no_score_unless_gradescope_needs_one() {
    let folder = class().with("other/a/hw.pdf", "%PDF").with("other/b.scm", "1");
    let first = |arguments: &[&str]| {
        let run = folder.mark(&[arguments, &["--json", "--rubric", "rubric.scm"]].concat());
        assert_eq!(run.status, 1);
        serde_json::from_str::<serde_json::Value>(run.stdout.lines().next().unwrap()).unwrap()
    };
    let reason = json!("not marked: there is no Scheme file, only hw.pdf");
    for (arguments, score) in [(&["other"][..], json!(null)), (&["other/a", "--whole"], json!(0.0))] {
        let result = first(arguments);
        assert_eq!((result.get("score"), &result["output"]), (Some(&score), &reason));
    }
}

#[test]
fn nothing_to_mark_is_a_wrong_call() {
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
