//! The interpreter beside Guile and Chez Scheme: start-up, and the programs in `programs/`.
//!
//! A program's time is the least CPU time of three runs, less that of an empty program. Guile runs
//! the compiled file from its cache. Arguments select programs by name.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const CLASSICS: [&str; 6] = ["fib", "tak", "queens", "deriv", "sort", "table"];
const HEURISTICS: [&str; 3] = ["manhattan", "misplaced", "euclidean"];

struct System {
    name: &'static str,
    command: &'static [&'static str],
    guile_jit_threshold: Option<&'static str>,
    /// Its own names for making, reading and writing an `equal?` hash table.
    table: [&'static str; 3],
}

const GUILE: System = System {
    name: "Guile, JIT",
    command: &["guile", "-s"],
    guile_jit_threshold: None,
    table: ["make-hash-table", "hash-ref", "hash-set!"],
};

const SYSTEMS: [System; 4] = [
    System {
        name: "Taquin",
        command: &[env!("CARGO_BIN_EXE_taquin"), "--quiet"],
        guile_jit_threshold: None,
        table: ["make-hash", "hash-table-ref/default", "hash-table-set!"],
    },
    System { name: "Guile, no JIT", guile_jit_threshold: Some("-1"), ..GUILE },
    GUILE,
    System {
        name: "Chez",
        command: &["chezscheme", "--script"],
        guile_jit_threshold: None,
        table: ["make-hashtable equal-hash equal?", "hashtable-ref", "hashtable-set!"],
    },
];

fn children_cpu_seconds() -> f64 {
    // SAFETY: all zeros is a valid `rusage`, and the call writes only to it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    [usage.ru_utime, usage.ru_stime].iter().map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6).sum()
}

impl System {
    /// The least CPU time of three runs, and the output.
    fn run(&self, name: &str, program: &str, folder: &Path) -> (f64, String) {
        let path = folder.join(format!("{name}-{}.scm", self.name.len()));
        let macros =
            ["make-table", "table-ref", "table-set!"].iter().zip(self.table).map(|(name, native)| {
                format!("(define-syntax {name} (syntax-rules () ((_ x ...) ({native} x ...))))\n")
            });
        std::fs::write(&path, macros.collect::<String>() + program).expect("a temporary file");
        let mut command = Command::new(self.command[0]);
        command.args(&self.command[1..]).arg(&path).env("XDG_CACHE_HOME", folder);
        command.envs(self.guile_jit_threshold.map(|threshold| ("GUILE_JIT_THRESHOLD", threshold)));
        let mut timed = || {
            let before = children_cpu_seconds();
            let output =
                command.output().unwrap_or_else(|error| panic!("cannot run {}: {error}", self.command[0]));
            assert!(output.status.success(), "{}: {}", self.name, String::from_utf8_lossy(&output.stderr));
            (children_cpu_seconds() - before, String::from_utf8_lossy(&output.stdout).into_owned())
        };
        // The first run lets Guile compile.
        let (_, output) = timed();
        ((0..3).map(|_| timed().0).fold(f64::INFINITY, f64::min), output)
    }
}

fn median_milliseconds(command: &[&str]) -> f64 {
    let once = |_| {
        let start = Instant::now();
        let status = Command::new(command[0]).args(&command[1..]).stdout(Stdio::null()).status();
        assert!(status.is_ok_and(|status| status.success()), "cannot run {}", command[0]);
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (0..101).map(once).collect();
    times.sort_by(f64::total_cmp);
    times[50]
}

fn source(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/programs/{name}.scm"));
    std::fs::read_to_string(path).expect("the programs are in the repository")
}

fn main() {
    let ours = median_milliseconds(&[env!("CARGO_BIN_EXE_taquin"), "-e", "1"]);
    let guile = median_milliseconds(&["guile", "-c", "1"]);
    println!("start-up: taquin -e 1 {ours:.1} ms, guile -c 1 {guile:.1} ms ({:.1}× ours)\n", guile / ours);

    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let folder = tempfile::tempdir().expect("a temporary folder");
    let start_up = SYSTEMS.map(|system| system.run("empty", "", folder.path()).0);
    let peers: String = SYSTEMS[1..].iter().map(|system| format!("{:>15}", system.name)).collect();
    println!("each peer's time over ours; above 1, we are faster\n{:<15}{:>8}{peers}", "program", "Taquin");
    let mut ratios = Vec::new();
    for name in CLASSICS
        .into_iter()
        .chain(HEURISTICS)
        .filter(|name| wanted.is_empty() || wanted.iter().any(|w| w == name))
    {
        let program =
            if HEURISTICS.contains(&name) { source("boards") + &source(name) } else { source(name) };
        let runs = SYSTEMS.map(|system| system.run(name, &program, folder.path()));
        assert!(
            runs.iter().all(|(_, output)| *output == runs[0].1),
            "{name}: the systems disagree: {runs:?}"
        );
        let seconds = |system: usize| runs[system].0 - start_up[system];
        let row = [1, 2, 3].map(|peer| seconds(peer) / seconds(0));
        println!("{name:<15}{:>6.2} s{:>15.2}{:>15.2}{:>15.2}", seconds(0), row[0], row[1], row[2]);
        ratios.push(row);
    }
    let mean =
        |peer: usize| (ratios.iter().map(|row| row[peer].ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!("{:<23}{:>15.2}{:>15.2}{:>15.2}", "geometric mean", mean(0), mean(1), mean(2));
}
