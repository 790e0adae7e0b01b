//! Searches that a program wrote itself, limits on parts of a program, and hints for students, through the binary.

#[path = "../common/folder.rs"]
mod folder;
mod hints;
mod limits;
mod names;
mod programs;
mod solvers;
mod tables;
mod tracking;
mod trees;

use folder::{Folder, Run, assert_holds};

/// A search of the program's own on built-in states, which prunes as the built-in one does; a board, and its solution.
const OWN: &str = "
    (define (search states queue-function heuristic cutoff)
      (define depths (make-hash))
      (define (new? state)
        (and (< (state-depth state) (hash-ref depths (state-value state) +inf.0))
             (begin (hash-set! depths (state-value state) (state-depth state)) #t)))
      (let loop ((queue (filter new? states)))
        (cond ((null? queue) #f)
              ((goal? (car queue)) (state-moves (car queue)))
              ((= (state-depth (car queue)) cutoff) (loop (cdr queue)))
              (else (loop (queue-function (cdr queue) (filter new? (expandState (car queue))) heuristic))))))
    (define board '((1 2 3) (7 X 5) (8 4 6)))
    (define moves '((move 4 up) (move 8 right) (move 7 down) (move 4 left) (move 5 left) (move 6 up)))
    (define-syntax stats (syntax-rules () ((_ key ...) (list (search-stat 'key) ...))))\n";

fn source(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Runs `input` as if it were typed at the REPL, so that an error does not end it.
fn typed(arguments: &[&str], input: &str) -> Run {
    Folder::new().run_with_input(arguments, input)
}

/// The lines that a program prints. It must end well, and say nothing on stderr but why an answer is wrong or unchecked.
#[track_caller]
fn lines(program: &str) -> Vec<String> {
    let run = typed(&[], program);
    let is_quiet = run.stderr.lines().all(|line| line.starts_with("note: the answer of"));
    assert!(is_quiet && run.status == 0, "{}{}", run.stdout, run.stderr);
    run.stdout.lines().map(str::to_owned).collect()
}

/// The same for a program that follows [`OWN`].
#[track_caller]
fn own(program: &str) -> Vec<String> {
    lines(&format!("{OWN}{program}"))
}
