//! `taquin solve`: boards in, one result a line out.

mod arguments;
mod batch;
mod input;
mod method;
mod output;

use std::io::ErrorKind;

pub use self::arguments::{EXAMPLES, Solve};
use self::input::Source;
use self::method::Way;
use self::output::{Format, Printer};
use super::progress;
use super::status::{FAILURE, INTERRUPTED, WRONG_CALL, say};
use crate::Options;
use crate::formats::{Goal, Hints};
use crate::report::{Log, grouped, write_report};
use crate::scheme::file_error;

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
