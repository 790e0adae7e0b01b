//! What a heuristic written in Scheme costs in a search and in a check, beside its bare calls.

use std::process::Command;

use cpu_time::ThreadTime;
use taquin::Interpreter;

const REPEATS: usize = 15;

/// The bare calls go round ready-made boards, few enough to stay in the cache.
const SETUP: &str = "
    (define ready (do ((seed 0 (+ seed 1)) (boards '() (cons (random-board 3 3 #:seed seed) boards))) ((= seed 500) boards)))
    (define (bare heuristic calls)
      (let loop ((calls calls) (boards ready))
        (cond ((= calls 0) #t)
              ((null? boards) (loop calls ready))
              (else (heuristic (car boards)) (loop (- calls 1) (cdr boards))))))
    (define (queued heuristic boards)
      (apply + (map (lambda (board) (search board astar heuristic -1) (search-stat 'queued)) boards)))
    (define tiles (tile-heuristic (lambda (tile row col goal-row goal-col) (+ (abs (- row goal-row)) (abs (- col goal-col))))))";

fn eval(scheme: &mut Interpreter, code: &str) -> String {
    scheme.eval(code).unwrap_or_else(|error| panic!("{error}")).to_string()
}

fn seconds(scheme: &mut Interpreter, code: &str) -> f64 {
    let clock = ThreadTime::now();
    eval(scheme, code);
    clock.elapsed().as_secs_f64()
}

/// The best CPU time of each, as they take turns.
fn best(scheme: &mut Interpreter, codes: [&str; 2]) -> [f64; 2] {
    (0..REPEATS).fold([f64::INFINITY; 2], |best, _| {
        [0, 1].map(|index| best[index].min(seconds(scheme, codes[index])))
    })
}

fn row(what: &str, against: &str, [ours, other]: [f64; 2]) {
    println!("{what:<34} {:>7.2}  {against:<22} {:>7.2} {:>6.2}×", ours * 1e3, other * 1e3, ours / other);
}

/// Guile's best CPU time, if it is installed. It must queue the same states.
fn guile(uses_jit: bool, queued: &str) -> Option<f64> {
    let cache = tempfile::tempdir().ok()?;
    let mut command = Command::new("guile");
    command
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/lambdas/astar.scm"))
        .env("XDG_CACHE_HOME", cache.path());
    command.envs((!uses_jit).then_some(("GUILE_JIT_THRESHOLD", "-1")));
    let output = command.output().ok()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let (seconds, count) =
        printed.trim().split_once(' ').unwrap_or_else(|| panic!("Guile failed: {output:?}"));
    assert_eq!(count, queued);
    seconds.parse().ok()
}

fn main() {
    let scheme = &mut Interpreter::new();
    eval(scheme, &format!("{}{SETUP} #t", include_str!("manhattan.scm")));
    println!("{:<34} {:>7}  {:<22} {:>7} {:>7}", "", "ms", "against", "ms", "ratio");

    let search = "(queued my-manhattan hardest)";
    let queued = eval(scheme, search);
    let times = best(scheme, [search, &format!("(bare my-manhattan {queued})")]);
    row("astar with a lambda", &format!("{queued} bare calls"), times);
    for (name, uses_jit) in [("A* in Guile", true), ("A* in Guile, JIT off", false)] {
        match guile(uses_jit, &queued) {
            Some(seconds) => row("astar with a lambda", name, [times[0], seconds]),
            None => println!("{name}: guile is not installed"),
        }
    }

    let check = "(heuristic-verdict my-manhattan)";
    let first = seconds(scheme, check);
    let times = best(scheme, [check, "(bare my-manhattan 181440)"]);
    row("checking a lambda", "181440 bare calls", times);
    row("the first check, with its table", "181440 bare calls", [first, times[1]]);

    row(
        "astar with a tile-heuristic",
        "manhattan",
        best(scheme, ["(queued tiles ready)", "(queued manhattan ready)"]),
    );
}
