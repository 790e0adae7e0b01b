//! Builds and runs the other solvers, whose sources are in `benches/peers`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use taquin::Tile;

use super::boards::Case;

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(name)
}

fn built(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn output(command: &mut Command, input: &str) -> Result<String, String> {
    let name = command.get_program().display().to_string();
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().map_err(|error| format!("{name}: {error}"))?;
    child.stdin.take().unwrap().write_all(input.as_bytes()).map_err(|error| error.to_string())?;
    let output = child.wait_with_output().map_err(|error| error.to_string())?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(format!("{name}: {}", String::from_utf8_lossy(&output.stderr))),
    }
}

pub fn line(cells: impl Iterator<Item = Tile>) -> String {
    cells.map(|tile| tile.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

pub struct Slidy {
    pub tables: Duration,
    pub solving: Duration,
    pub lengths: Vec<usize>,
}

pub fn slidy(cases: &[Case]) -> Result<Slidy, String> {
    let mut build = Command::new(env!("CARGO"));
    build
        .args(["build", "--release", "--locked", "--target-dir"])
        .arg(built("slidy"))
        .current_dir(source("slidy"));
    // It uses a feature that Rust 1.95 has not yet made stable.
    build
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTFLAGS", "-Zcrate-attr=feature(isolate_most_least_significant_one)");
    output(&mut build, "")?;
    // Its goal has the blank last: that is ours, turned half round and numbered backwards.
    let turned = |case: &Case| line(case.board.cells().iter().rev().map(|tile| (16 - tile) % 16));
    let printed = output(
        &mut Command::new(built("slidy/release/slidy-peer")),
        &cases.iter().map(turned).collect::<String>(),
    )?;
    let lines: Vec<&str> = printed.lines().collect();
    let [tables, lengths @ .., solving] = &lines[..] else { return Err(format!("slidy printed {printed}")) };
    let seconds = |text: &str| Duration::from_secs_f64(text.parse().unwrap());
    let lengths = lengths.iter().map(|length| length.parse().unwrap()).collect();
    Ok(Slidy { tables: seconds(tables), solving: seconds(solving), lengths })
}

pub struct Cpp {
    pub time: Duration,
    pub generated: u64,
    pub lengths: Vec<usize>,
}

pub fn ida_cpp(cases: &[Case]) -> Result<Cpp, String> {
    output(
        Command::new("g++")
            .args(["-O3", "-march=native", "-std=c++17", "-o"])
            .arg(built("ida"))
            .arg(source("ida.cpp")),
        "",
    )?;
    let input: String = cases.iter().map(|case| line(case.board.cells().iter().copied())).collect();
    let started = Instant::now();
    let printed = output(&mut Command::new(built("ida")), &input)?;
    let time = started.elapsed();
    let rows = || printed.lines().map(|row| row.split_once(' ').unwrap());
    let generated = rows().map(|(_, states)| states.parse::<u64>().unwrap()).sum();
    Ok(Cpp { time, generated, lengths: rows().map(|(length, _)| length.parse().unwrap()).collect() })
}
