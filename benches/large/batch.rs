//! The measurements that are made through `taquin solve`.

use std::io::{BufRead, BufReader, BufWriter, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use taquin::Board;

use super::boards::{Case, Sets, goal};
use super::{peers, sections};

/// The most memory that a running process has held, where the system tells.
pub fn peak_memory(process: u32) -> String {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    peak_bytes(&status).map_or("unknown".to_owned(), |bytes| format!("{:.1} MiB", bytes as f64 / 1_048_576.0))
}

/// The same, from the text of its `/proc/…/status`.
pub fn peak_bytes(status: &str) -> Option<usize> {
    let kibibytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB"))?;
    Some(kibibytes.parse::<usize>().ok()? * 1024)
}

/// Pipes `boards` through the command, and gives its time and its peak memory.
fn solve(boards: &[Board], arguments: &[&str]) -> (Duration, String) {
    let lines: String = boards.iter().map(|board| peers::line(board.cells().iter().copied())).collect();
    let started = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_taquin"));
    command
        .args(["solve", "-", "--goal", "blank-first"])
        .args(arguments)
        .env("TAQUIN_CACHE_DIR", sections::cache_folder());
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut input, output) =
        (BufWriter::new(child.stdin.take().unwrap()), BufReader::new(child.stdout.take().unwrap()));
    // While its input is open it is still there to be asked, but holds the last boards back for a goal.
    let (mut answers, held_back) = (output.split(b'\n'), 200);
    let early = std::thread::scope(|scope| {
        scope.spawn(|| input.write_all(lines.as_bytes()).and_then(|()| input.flush()).unwrap());
        answers.by_ref().take(boards.len() - held_back).count()
    });
    let memory = peak_memory(child.id());
    drop(input);
    assert_eq!(early + answers.count(), boards.len());
    assert!(child.wait().unwrap().success(), "some board was not solved");
    (started.elapsed(), memory)
}

pub fn time_of(cases: &[Case], threads: usize) -> Duration {
    let boards: Vec<Board> = cases.iter().map(|case| case.board.clone()).collect();
    solve(&boards, &["--tables", "standard", "--threads", &threads.to_string()]).0
}

pub fn scaling(_: &Sets) {
    println!("Seeded 3×3 boards through `taquin solve`, on all cores");
    println!("{:>9} {:>8} {:>10} {:>12}", "boards", "seconds", "µs a board", "peak memory");
    let boards: Vec<Board> = Board::random_boards(&goal(3), 5).take(1_000_000).collect();
    for count in [100_000, 1_000_000] {
        let (time, memory) = solve(&boards[..count], &[]);
        let seconds = time.as_secs_f64();
        println!("{count:>9} {seconds:>8.2} {:>10.2} {memory:>12}", seconds * 1e6 / count as f64);
    }
}
