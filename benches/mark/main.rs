//! `taquin mark` on 30 submissions and on 300: the time should grow tenfold, and the memory not at all.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

const PLAIN: &str = include_str!("../../tests/mark/work/plain.scm");

/// Right work in three styles, and two kinds of wrong work, each with its score.
fn kinds_of_work() -> [(String, u8); 5] {
    [
        (PLAIN.to_owned(), 20),
        (include_str!("../../tests/mark/work/structs.rkt").to_owned(), 20),
        (include_str!("../../tests/mark/work/mit.scm").to_owned(), 20),
        (format!("{PLAIN}(define dfs bfs)"), 17),
        (include_str!("../../examples/student.scm").to_owned(), 11),
    ]
}

/// The most memory that a running process has held, in MiB, where the system tells.
fn peak_memory(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(kibibytes.trim().parse::<f64>().ok()? / 1024.0)
}

/// The CPU seconds of the children that have ended, where the system tells.
fn childrens_seconds() -> Option<f64> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    let hundredths = stat.rsplit_once(") ")?.1.split(' ').skip(13).take(2);
    hundredths.map(|field| Some(field.parse::<f64>().ok()? / 100.0)).sum()
}

/// The seconds by the wall and of the CPU, and the peak memory.
fn measure(submissions: usize) -> [f64; 3] {
    let (class, kinds) = (tempfile::tempdir().unwrap(), kinds_of_work());
    for (index, (text, _)) in kinds.iter().cycle().take(submissions).enumerate() {
        fs::write(class.path().join(format!("{index:03}.scm")), text).unwrap();
    }
    let (started, cpu_before) = (Instant::now(), childrens_seconds());
    let mut command = Command::new(env!("CARGO_BIN_EXE_taquin"));
    let mut child =
        command.args(["mark", "--json", "-q"]).arg(class.path()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut memory, mut marked) = (f64::NAN, 0);
    for (line, (_, score)) in BufReader::new(child.stdout.take().unwrap()).lines().zip(kinds.iter().cycle()) {
        let result: serde_json::Value = serde_json::from_str(&line.unwrap()).unwrap();
        assert_eq!(result["score"], f64::from(*score), "{result}");
        (memory, marked) = (peak_memory(child.id()).unwrap_or(memory), marked + 1);
    }
    assert!(child.wait().unwrap().success() && marked == submissions);
    let cpu = childrens_seconds().zip(cpu_before).map_or(f64::NAN, |(after, before)| after - before);
    [started.elapsed().as_secs_f64(), cpu, memory]
}

fn main() {
    let row = |name: &str, [wall, cpu, memory]: [f64; 3]| {
        println!("{name:<12} {wall:>8.2} {cpu:>8.2} {memory:>9.2}")
    };
    println!("{:<12} {:>8} {:>8} {:>9}", "submissions", "wall s", "CPU s", "peak MiB");
    let (few, many) = (measure(30), measure(300));
    row("30", few);
    row("300", many);
    row("ratio", [0, 1, 2].map(|index| many[index] / few[index]));
}
