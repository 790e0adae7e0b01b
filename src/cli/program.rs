//! `taquin` with no subcommand: a script, then each `-e`, then the REPL.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;

use super::arguments::Program;
use super::session::Session;
use super::status::{FAILURE, Refusal, ReportFile, WRONG_CALL, end};
use super::{progress, repl};
use crate::primitives::track_own_search;
use crate::scheme::Source;

pub fn run(program: &Program) -> Result<u8, Refusal> {
    let inputs =
        program.script.iter().map(AsRef::as_ref).chain(program.script_arguments.iter().map(Path::new));
    let report = ReportFile::check(program.report.as_deref(), inputs)?;
    let has_repl = program.interactive || (program.script.is_none() && program.expressions.is_empty());
    let on_terminal = has_repl && io::stdin().is_terminal();
    let mut session = Session::new(program, progress::watch(!on_terminal));
    let script = match program.script.as_ref().map(|path| session.vm.source_of_file(path)).transpose() {
        Ok(script) => script,
        Err(signal) => {
            session.report(signal);
            return Ok(WRONG_CALL);
        }
    };
    if report.is_some() {
        track_own_search(&mut session.vm);
    }
    let alarm = session.start_alarm(!on_terminal);
    let mut flow = Continue(());
    for source in script.into_iter().chain(program.expressions.iter().map(|text| Source::new("<-e>", text))) {
        if flow.is_continue() && !session.has_failed {
            flow = session.follow(source);
        }
    }
    if flow.is_continue() && has_repl && !on_terminal {
        flow = repl::on_pipe(&mut session);
    }
    session.stop_alarm(alarm);
    let status = match flow {
        // The REPL is the place to look into a script that failed or was stopped.
        _ if on_terminal && (flow.is_continue() || session.has_failed) => {
            session.has_failed = false;
            repl::on_terminal(&mut session)
        }
        Break(status) => status,
        Continue(()) if session.has_failed => FAILURE,
        Continue(()) => 0,
    };
    Ok(end(session.finish(status, report)))
}
