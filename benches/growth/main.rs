//! How the time of each container operation grows from n items to 10n, in Taquin and in Racket.
//!
//! `cases.scm` has one expression a line, and `driver.scm` times them in either system. A growth of
//! 1 is constant time, 10 is linear and 100 is quadratic. With `--all`, every case is printed;
//! other arguments select the cases that contain them.

use std::collections::HashSet;
use std::process::Command;

const TAQUIN: &str = env!("CARGO_BIN_EXE_taquin");
const DRIVER: &str = include_str!("driver.scm");
const CASES: &str = include_str!("cases.scm");
const SIZES: [usize; 2] = [1000, 10_000];

/// The headings of the reference that are about containers.
const SECTIONS: [&str; 13] = [
    "Loops",
    "Promises and streams",
    "Lists",
    "Folding, filtering and searching lists",
    "Sorting",
    "Characters, strings and symbols",
    "Vectors and bytevectors",
    "Hash tables",
    "Sets",
    "Queues and heaps",
    "Guile",
    "MIT Scheme",
    "R6RS",
];

/// A growth counts as faster than another above this ratio, halfway to the next power of n.
const TOLERANCE: f64 = 3.2;

const FOR_TAQUIN: &str = "(define cpu-seconds runtime) (define tidy-up collect-garbage)\n";

/// Racket's own clock counts whole milliseconds, so this reads that of Chez Scheme under it. The
/// SRFIs supply the names that Racket itself lacks.
const FOR_RACKET: &str = "
(require racket/require ffi/unsafe/vm data/queue data/heap
         (subtract-in srfi/1 racket) (subtract-in srfi/13 racket srfi/69) (subtract-in srfi/69 racket)
         (only-in srfi/43 vector-index vector-swap!))
(define (tidy-up) (collect-garbage 'minor))
(define cpu-seconds
  (vm-eval '(lambda () (let ((now (current-time 'time-process))) (+ (time-second now) (* 1e-9 (time-nanosecond now)))))))
";

/// The seconds that one run of each case takes, or `None` where the system cannot run it.
fn times(command: &[&str], prelude: &str, size: usize, cases: &[&str]) -> Vec<Option<f64>> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let calls: String = cases.iter().map(|case| format!("(measure '{case})\n")).collect();
    let program = format!("{prelude}(define n {size})\n{DRIVER}{calls}");
    std::fs::write(folder.path().join("program.scm"), program).expect("a temporary file");
    let output =
        Command::new(command[0]).args(&command[1..]).arg("program.scm").current_dir(&folder).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {}: {error}", command[0]));
    let times: Vec<_> =
        String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().ok()).collect();
    assert_eq!(times.len(), cases.len(), "{}: {}", command[0], String::from_utf8_lossy(&output.stderr));
    times
}

/// For each case, its microseconds at 10n, and their ratio to those at n.
fn growths(command: &[&str], prelude: &str, cases: &[&str]) -> Vec<Option<(f64, f64)>> {
    let [small, large] = SIZES.map(|size| times(command, prelude, size, cases));
    small.into_iter().zip(large).map(|(small, large)| Some((large? * 1e6, large? / small?))).collect()
}

/// The procedures of those sections that `cases.scm` does not name. Mere synonyms need no case.
fn uncovered() -> Vec<String> {
    let reference =
        Command::new(TAQUIN).arg("reference").output().expect("the command was just built").stdout;
    let named: HashSet<&str> = CASES.split([' ', '\n', '(', ')']).collect();
    String::from_utf8_lossy(&reference)
        .split("\n## ")
        .filter(|section| SECTIONS.iter().any(|title| section.lines().next() == Some(title)))
        .flat_map(str::lines)
        .filter_map(|row| row.strip_prefix("| `(")?.split([' ', ')']).next())
        .filter(|name| !named.contains(name))
        .map(str::to_owned)
        .collect()
}

fn main() {
    let (flags, wanted): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    let is_wanted = |case: &&str| wanted.is_empty() || wanted.iter().any(|word| case.contains(word));
    let cases: Vec<&str> = CASES.lines().filter(|line| line.starts_with('(')).filter(is_wanted).collect();
    let ours = growths(&[TAQUIN, "--quiet"], FOR_TAQUIN, &cases);
    let theirs = growths(&["racket", "--load"], FOR_RACKET, &cases);

    println!("from n = {} to {}\n{:>20}{:>20}", SIZES[0], SIZES[1], "Taquin", "Racket");
    println!("{0:>12}{1:>8}{0:>12}{1:>8}", "µs at 10n", "growth");
    let (mut faster, shows_all) = (0, !wanted.is_empty() || flags.iter().any(|flag| flag == "--all"));
    for ((case, ours), theirs) in cases.iter().zip(ours).zip(&theirs) {
        let (time, growth) = ours.unwrap_or_else(|| panic!("Taquin cannot run {case}"));
        // Racket's growth counts as at least constant or linear, whichever is nearer; and as linear where it lacks the procedure.
        let measure = |(_, growth): (f64, f64)| growth.max(if growth > 3.0 { 10.0 } else { 1.0 });
        let is_faster = growth > TOLERANCE * theirs.map_or(10.0, measure);
        faster += usize::from(is_faster);
        if is_faster || shows_all || case.starts_with("(program ") {
            let theirs = theirs.map_or("-".to_owned(), |(time, growth)| format!("{time:>12.2}{growth:>8.1}"));
            let verdict = if is_faster { "STEEPER" } else { "" };
            println!("{time:>12.2}{growth:>8.1}{theirs:>20} {verdict:<8}{case:.60}");
        }
    }
    let compared = theirs.iter().flatten().count();
    println!("{} cases, of which Racket runs {compared}; {faster} grow faster here", cases.len());
    if let names @ [_, ..] = &uncovered()[..] {
        println!("with no case: {}", names.join(" "));
    }
}
