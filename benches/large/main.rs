//! Large boards, beside the specialist solvers.
//!
//!     cargo bench --bench large -- [SECTION ...] [FILE ...]
//!
//! A FILE is a table of published boards, with `tiles` and `length` columns and the goal 0 1 2 …:
//! Korf's hundred 4×4 boards, or Korf and Felner's fifty 5×5. Without them, seeded boards stand in.

mod astar;
mod batch;
mod boards;
mod peers;
mod sections;

use std::time::{Duration, Instant};

use boards::Sets;
use cpu_time::ProcessTime;

type Section = fn(&Sets);

const SECTIONS: &[(&str, Section)] = &[
    ("builds", sections::builds),
    ("slidy", sections::against_slidy),
    ("states", sections::states),
    ("manhattan", sections::against_cpp),
    ("astar", astar::against_cpp),
    ("threads", sections::threads),
    ("5x5", sections::five_by_five),
    ("fast", sections::fast),
    ("within", sections::within),
    ("batch", batch::scaling),
];

fn main() {
    let arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let (chosen, files): (Vec<String>, Vec<String>) =
        arguments.partition(|argument| SECTIONS.iter().any(|(name, _)| name == argument));
    let sets = Sets::read(&files).unwrap_or_else(|problem| {
        let names: Vec<&str> = SECTIONS.iter().map(|&(name, _)| name).collect();
        eprintln!("{problem}\nThe sections are: {}", names.join(" "));
        std::process::exit(2)
    });
    for (name, section) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|choice| choice == name) {
            print!("\n[{name}] ");
            section(&sets);
        }
    }
}

struct Times {
    wall: Duration,
    /// Of all threads.
    cpu: Duration,
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Times) {
    let (wall, cpu) = (Instant::now(), ProcessTime::now());
    let done = work();
    (done, Times { wall: wall.elapsed(), cpu: cpu.elapsed() })
}
