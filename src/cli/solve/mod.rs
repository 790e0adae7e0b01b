//! `taquin solve`: boards in, one result a line out.

mod batch;
mod input;
mod method;
mod output;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use self::input::{Shard, Source};
use self::method::Way;
use self::output::{Format, Printer};
use super::arguments::seconds;
use super::{FAILURE, INTERRUPTED, WRONG_CALL, progress, say};
use crate::formats::{Goal, Hints, parse_size};
use crate::report::{Log, grouped, write_report};
use crate::scheme::file_error;
use crate::{Options, Shape, TableSize};

pub const EXAMPLES: &str = "\
Examples:
  taquin solve 867/254/301 --steps
  taquin solve boards.txt --goal blank-first --json
  taquin solve huge.txt --fast
  taquin solve 123/705/846 --load mine.scm --method astar --heuristic my-heuristic";

#[derive(Args)]
pub struct Solve {
    /// A board such as 123/456/708, files of boards, or - for standard input
    #[arg(value_name = "BOARD|FILE|-", required = true, allow_negative_numbers = true)]
    inputs: Vec<String>,
    /// blank-last (the default), blank-first, snail, or a board
    #[arg(long)]
    goal: Option<String>,
    /// The rows and columns, where a board's text leaves them open
    #[arg(long, value_name = "RxC", value_parser = parse_size)]
    size: Option<Shape>,
    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
    /// Draw the board after every move
    #[arg(long, conflicts_with = "json")]
    steps: bool,
    /// Write an HTML report of the searches
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Give a short solution at once, on any size, and not the shortest
    #[arg(long, conflicts_with_all = ["method", "heuristic", "tables", "load"], help_heading = "Method")]
    fast: bool,
    /// Use just this size of pattern databases, and build them if need be
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["method", "heuristic", "load"], help_heading = "Method")]
    tables: Option<Size>,
    /// bfs, dfs, ucs, greedy, astar, idastar, or an expression that gives a queue function
    #[arg(long, help_heading = "Method")]
    method: Option<String>,
    /// A heuristic's name, or an expression that gives one [default with --method: manhattan]
    #[arg(long, help_heading = "Method")]
    heuristic: Option<String>,
    /// Load a script that defines the heuristic or the method; may be repeated
    #[arg(long, value_name = "FILE.scm", help_heading = "Method")]
    load: Vec<PathBuf>,
    /// Give up on a board after this many seconds [default: 3600]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Batches")]
    time_limit: Option<Duration>,
    /// Search on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Batches")]
    threads: Option<u16>,
    /// Solve only every Nth board, from the Ith on; I is from 1 to N
    #[arg(
        long,
        value_name = "I/N",
        default_value = "1/1",
        hide_default_value = true,
        help_heading = "Batches"
    )]
    shard: Shard,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Size {
    Small,
    Standard,
    Large,
}

impl From<Size> for TableSize {
    fn from(size: Size) -> TableSize {
        TableSize::ALL[size as usize]
    }
}

/// Returns the exit status.
pub fn run(arguments: &Solve) -> u8 {
    let mut options = Options {
        threads: arguments.threads.map(usize::from),
        watch: progress::watch(true),
        ..Options::default()
    };
    options.limits.time = arguments.time_limit.unwrap_or(options.limits.time);
    let goal = arguments.goal.as_deref().map(|text| Goal::parse(text, arguments.size)).transpose();
    let ready = goal.map_err(|error| format!("--goal: {}", error.problem)).and_then(|goal| {
        let hints = Hints { size: arguments.size, goal };
        Ok((Source::all(&arguments.inputs, &hints)?, hints))
    });
    let (sources, hints) = match ready {
        Ok(ready) => ready,
        Err(problem) => {
            say(&format!("error: {problem}"));
            return WRONG_CALL;
        }
    };
    let way = match Way::chosen(arguments, &options.watch) {
        Ok(way) => way,
        Err(status) => return status,
    };

    let format = match (arguments.json, arguments.steps) {
        (true, _) => Format::Json,
        (_, true) => Format::Steps,
        _ => Format::Lines,
    };
    let mut printer =
        Printer::new(format, way.labels(arguments), &options, arguments.report.is_some().then(Log::default));
    let shard = arguments.shard;
    let ended = batch::run(move || input::jobs(sources, hints, shard), way, &options, &mut printer);
    let mut status = match (printer.lost_input, printer.unsolved) {
        (true, _) => WRONG_CALL,
        (_, 0) => 0,
        _ => FAILURE,
    };
    match ended {
        // Whoever reads our output has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => status = 0,
        Err(error) => {
            say(&format!("error: cannot write the results: {error}"));
            status = WRONG_CALL;
        }
        Ok(()) if options.watch.is_interrupted() => {
            say("interrupted");
            status = INTERRUPTED;
        }
        Ok(()) if printer.unsolved > 0 && printer.boards > 1 => {
            say(&format!("not solved: {} of {} boards", grouped(printer.unsolved), grouped(printer.boards)));
        }
        Ok(()) => {}
    }
    if let Some((path, log)) = arguments.report.as_ref().zip(printer.log.as_ref()) {
        match write_report(log, path, None) {
            Ok(()) => say(&format!("wrote {}", path.display())),
            Err(error) => {
                say(&format!("error: {}", file_error("write", path, &error).message().unwrap_or_default()));
                status = status.max(FAILURE);
            }
        }
    }
    status
}
