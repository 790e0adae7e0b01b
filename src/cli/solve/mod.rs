//! `taquin solve`: boards in, one result a line out.

mod arguments;
mod batch;
mod input;
mod method;
mod output;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub use self::arguments::{EXAMPLES, Solve};
use self::input::{BoardSource, Input};
use self::method::Way;
use self::output::Printer;
use super::progress;
use super::status::{FAILURE, INTERRUPTED, Refusal, ReportFile, WRONG_CALL, say};
use crate::Options;
use crate::formats::Hints;
use crate::platform::MIB;
use crate::report::{grouped, report_html};

pub fn run(arguments: &Solve, is_quiet: bool) -> Result<u8, Refusal> {
    let mut options = Options { threads: arguments.threads.map(usize::from), ..Options::default() };
    options.limits.time =
        arguments.time_limit.unwrap_or(options.limits.time.max(arguments.within.unwrap_or_default()));
    options.is_timed = arguments.json || arguments.report.is_some();
    if arguments.within.is_some() {
        // Each thread's beam grows to fill what it is allowed.
        options.limits.memory /= options.thread_count();
    }
    if let Some(mebibytes) = arguments.memory_limit {
        options.limits.memory = (mebibytes as usize).saturating_mul(MIB);
    }
    let hints = Hints {
        pairs: arguments.pairs,
        column: arguments.column.clone(),
        goal_column: arguments.goal_column.clone(),
        is_line_buffered: arguments.line_buffered,
        ..arguments.puzzle.hints()?
    };
    let sources = BoardSource::all(&arguments.inputs, &hints)?;
    let inputs = arguments.inputs.iter().chain(&arguments.puzzle.goal).map(Path::new);
    let inputs = inputs.chain(arguments.load.iter().map(PathBuf::as_path));
    let report = ReportFile::check(arguments.report.as_deref(), inputs)?;
    options.watch = progress::watch(true);
    let mut way = Way::chosen(arguments, &options.watch)?;
    let mut printer = Printer::new(arguments, is_quiet, &mut way, &options);
    let input = Input { sources, hints, shard: arguments.shard };
    let ended = batch::run(input, way, &options, &mut printer);
    let mut status = match (printer.lost_input, printer.unsolved) {
        (true, _) => WRONG_CALL,
        (_, 0) => 0,
        _ => FAILURE,
    };
    match ended {
        // Whoever reads our output has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => status = 0,
        Err(error) if error.get_ref().is_some_and(|cause| cause.is::<batch::NoThreads>()) => {
            status = Refusal::from(error).tell()
        }
        Err(error) => status = Refusal::from(format!("cannot write the results: {error}")).tell(),
        Ok(()) if options.watch.is_interrupted() => {
            say("interrupted");
            status = INTERRUPTED;
        }
        Ok(()) if printer.unsolved > 0 && printer.boards > 1 && !is_quiet => {
            say(&format!("not solved: {} of {} boards", grouped(printer.unsolved), grouped(printer.boards)));
        }
        Ok(()) => {}
    }
    if let Some(report) = report {
        status = status.max(report.write(&report_html(&printer.log, None)));
    }
    Ok(status)
}
