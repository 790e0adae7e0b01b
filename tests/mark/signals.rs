//! A marker that is interrupted, or kept from its core.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::folder::send;
use crate::{Folder, assert_holds};

/// The rubric says on stderr when it starts on a student's work.
const RUBRIC: &str =
    r#"(add-check "runs" 1 (displayln (call-their 'name)) (flush-output) (call-their 'run))"#;

/// Starts the marker, and waits until it has come to the student who is called `last`.
fn start(folder: &Folder, more: &[&str]) -> Child {
    let arguments = ["mark", "class", "--rubric", "rubric.scm", "--csv", "--threads", "1"];
    let mut command = folder.with_sigint(libc::SIG_DFL, &arguments);
    let mut child = command.args(more).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "last"));
    child
}

#[test]
fn ctrl_c_keeps_the_finished_rows_and_the_page() {
    let folder = Folder::new()
        .with("rubric.scm", RUBRIC)
        .with("class/a.scm", "(define (name) 'first) (define (run) 1)")
        .with("class/b.scm", "(define (name) 'last) (define (run) (sleep 100))");
    let child = start(&folder, &["--time-limit", "100", "--report", "marks.html"]);
    send(libc::SIGINT, &child);
    let output = child.wait_with_output().unwrap();
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&output.status), Some(libc::SIGINT));
    let rows = "a.scm,1,1,1,\nb.scm,,,,not marked: the run was interrupted\n";
    assert_holds(&String::from_utf8_lossy(&output.stdout), &[rows]);
    let page = folder.read("marks.html").unwrap();
    assert_holds(&page, &["1 of 1", "the run was interrupted"]);
}

/// The process gets its core for a few milliseconds at a time, so the check lasts longer than its limit.
#[test]
fn time_without_a_core_does_not_count() {
    let work = "(define (name) 'last)
                (define (run)
                  (define end (+ (current-process-milliseconds) 300))
                  (let spin () (when (< (current-process-milliseconds) end) (spin))))";
    let folder = Folder::new().with("rubric.scm", RUBRIC).with("class/a.scm", work);
    let child = start(&folder, &["--time-limit", "1"]);
    for _ in 0..3 {
        sleep(Duration::from_millis(20));
        send(libc::SIGSTOP, &child);
        sleep(Duration::from_millis(600));
        send(libc::SIGCONT, &child);
    }
    assert_holds(&String::from_utf8_lossy(&child.wait_with_output().unwrap().stdout), &["a.scm,1,1,1,\n"]);
}
