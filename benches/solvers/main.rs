//! Three solvers as students write them: what `track` costs, and their time beside Racket's.
//!
//! Each time is the least CPU time of a solver's `(main)`, as the runs take turns. Arguments select solvers by name.

use std::io::sink;
use std::process::Command;

use cpu_time::ThreadTime;
use taquin::Interpreter;

const SOLVERS: [&str; 3] = ["lists", "structs", "recursive"];
const REPEATS: usize = 7;

/// Prints the CPU time of `(main)` in milliseconds.
const RACKET_TIMING: &str = "
    (let ([before (current-process-milliseconds)])
      (parameterize ([current-output-port (open-output-nowhere)]) (main))
      (display (- (current-process-milliseconds) before)))";

/// With a new interpreter, so that loading `track` itself counts.
fn taquin_seconds(solver: &str, call: &str) -> f64 {
    let mut scheme = Interpreter::builder().output(sink()).build();
    scheme.eval(&format!("{solver} #t")).unwrap_or_else(|error| panic!("{error}"));
    let clock = ThreadTime::now();
    scheme.eval(call).unwrap_or_else(|error| panic!("{error}"));
    clock.elapsed().as_secs_f64()
}

/// Nothing if Racket is not installed.
fn racket_seconds(path: &str) -> Option<f64> {
    let output = Command::new("racket").args(["-f", path, "-e", RACKET_TIMING]).output().ok()?;
    let milliseconds = String::from_utf8_lossy(&output.stdout).parse::<f64>();
    Some(milliseconds.unwrap_or_else(|_| panic!("Racket failed: {output:?}")) / 1e3)
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!(
        "{:<10} {:>8} {:>8} {:>7} {:>8} {:>15}",
        "solver", "plain", "tracked", "cost", "Racket", "plain ÷ Racket"
    );
    for name in SOLVERS.into_iter().filter(|name| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        let path = format!("{}/benches/solvers/{name}.scm", env!("CARGO_MANIFEST_DIR"));
        let solver = std::fs::read_to_string(&path).expect("the solvers are in the repository");
        let (mut plain, mut tracked) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..REPEATS {
            plain = plain.min(taquin_seconds(&solver, "(main) #t"));
            tracked = tracked.min(taquin_seconds(&solver, "(track search) (main) #t"));
        }
        let racket = (0..3).filter_map(|_| racket_seconds(&path)).reduce(f64::min);
        let beside = racket.map_or_else(
            || "racket is not installed".to_owned(),
            |racket| format!("{racket:>6.2} s {:>14.2}×", plain / racket),
        );
        println!(
            "{name:<10} {plain:>6.2} s {tracked:>6.2} s {:>+6.1}% {beside}",
            100.0 * (tracked / plain - 1.0)
        );
    }
}
