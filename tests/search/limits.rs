//! Searches that are stopped, or left.

use assert_cmd::Command;
use taquin::{ErrorKind, Interpreter, Watch};

use crate::scheme::{Scheme, assert_holds};

const HARD: &str = "(random-board 4 4 #:seed 1)";

#[test]
fn each_limit_is_an_error_that_guard_catches_and_the_counts_outlive() {
    let mut scheme = Scheme::new();
    for (option, name, said) in [
        ("#:node-limit 1000", "node-limit", "node limit of 1000 at depth"),
        ("#:memory-limit 1", "memory-limit", "memory limit of 1 MiB at depth"),
        ("#:time-limit 0.01", "time-limit", "time limit of 0.01 s at depth"),
    ] {
        for method in ["bfs #f", "astar (lambda (b) 0)", "(lambda (q new h) (dfs q new h)) #f"] {
            let call = format!("(search {HARD} {method} -1 {option})");
            scheme.fails(&call, &[said, "generated"]);
            let caught = format!(
                "(guard (e ((error? e) (list (search-stat 'outcome) (> (search-stat 'generated) 0)))) {call})"
            );
            scheme.gives(&caught, &format!("({name} #t)"));
        }
    }
    scheme.gives("(length (search easy bfs #f -1 #:node-limit 37))", "3");
    scheme.fails("(search easy bfs #f -1 #:node-limit 36)", &["with 36 states generated"]);
}

#[test]
fn the_time_limit_stops_a_heuristic_that_never_returns() {
    let mut scheme = Scheme::new();
    scheme.fails(
        "(search easy astar (lambda (b) (let loop () (loop))) -1 #:time-limit 0.01)",
        &["time limit of 0.01 s"],
    );
    scheme.gives("(list (search-stat 'outcome) (length (search easy bfs #f -1)))", "(time-limit 3)");
}

#[test]
fn an_interruption_ends_the_search_and_not_the_session() {
    let watch = Watch::default();
    let mut scheme = Scheme::from(Interpreter::builder().watch(watch.clone()));
    scheme.interpreter.register("interrupt!", 0, move |_| {
        watch.interrupt();
        Ok(true.into())
    });
    scheme.run("(define (h board) (when (> (manhattan board) 12) (interrupt!)) 0)");
    let error = scheme.interpreter.eval("(search thirteen astar h -1)").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    assert_holds(error.message(), &["the search was interrupted at depth"]);
    scheme.gives("(guard (e (#t (search-stat 'outcome))) (search thirteen astar h -1))", "interrupted");
    scheme.gives("(length (search easy bfs #f -1))", "3");
}

#[test]
fn a_continuation_may_leave_a_search_but_not_come_back() {
    let mut scheme = Scheme::new();
    scheme.gives("(call/cc (lambda (leave) (search snail astar (lambda (b) (leave 'left)) -1 #:goal snail #:ties 'deepest)))", "left");
    scheme.gives(
        "(list (current-goal) (length (search easy bfs #f -1)) (search-stat 'outcome))",
        "(#f 3 solved)",
    );
    scheme
        .run("(define again #f) (search easy astar (lambda (b) (call/cc (lambda (k) (set! again k) 0))) -1)");
    scheme.fails("(again 0)", &["continuation"]);
    scheme.fails("(define (h b) (search easy astar h -1)) (h easy)", &["deep"]);
}

#[test]
#[cfg(unix)]
fn under_a_tight_ulimit_the_default_memory_limit_comes_first_and_the_memory_comes_back() {
    let program = "(for-each (lambda (side)
                               (guard (e (#t (display (search-stat 'outcome)) (newline)))
                                 (search (random-board side side #:seed 1) bfs #f -1)))
                             '(4 5 12 4))";
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -v 200000 && exec \"$0\" -e \"$1\"", env!("CARGO_BIN_EXE_taquin"), program]);
    command.assert().success().stdout("memory-limit\n".repeat(4));
}

#[test]
fn a_collection_at_every_allocation_changes_nothing() {
    let program = "
        (define (h b goal) (/ (manhattan b goal) 1.0))
        (define tiles (tile-heuristic (lambda (t r c gr gc) (* 1.0 (abs (- r gr))))))
        (define board '((4 1 2) (5 X 3)))
        (search (list board) (lambda (q new h) ((best-first (lambda (d h) (+ d h))) q new h)) (max-heuristic h tiles) -1 #:trace 2)
        (search (expandState board) (best-first +) h -1 #:goal (goal-board 2 3))
        ((max-heuristic tiles h) board)
        (dominates? (max-heuristic tiles h) tiles #:size '(2 2))
        (heuristic-verdict (lambda (b) (* 2 (tiles b))) #:size '(2 2))
        (compare-heuristics (list tiles h) #:size '(2 2) #:samples 2)";
    let run =
        |command: &mut Command| command.args(["-e", program]).assert().success().get_output().stdout.clone();
    let taquin = || Command::new(env!("CARGO_BIN_EXE_taquin"));
    assert_eq!(run(taquin().env("TAQUIN_COLLECT_ALWAYS", "1")), run(&mut taquin()));
}
