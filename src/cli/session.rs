//! One interpreter, from a program's first form to the report at its end.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;
use std::time::Duration;

use super::arguments::Program;
use super::status::{FAILURE, INTERRUPTED, ReportFile, saw_ctrl_c, say, wants_colour};
use crate::alarm::Alarm;
use crate::platform::{Deadline, MIB, StandardInput, return_freed_memory, text_stream};
use crate::primitives::{advice_on_tracking, search_log};
use crate::report::report_html;
use crate::scheme::{self, Signal, Source, Vm};
use crate::{Error, ErrorKind, Interpreter, Watch, values};

/// How long a program may overrun its time limit in one operation that cannot be interrupted.
const GRACE: Duration = Duration::from_secs(2);

pub struct Session {
    pub vm: Vm,
    pub has_failed: bool,
    shows_values: bool,
    time_limit: Option<Duration>,
}

/// The next line of standard input, which piped programs and their own `read`s share.
pub fn read_stdin_line(line: &mut Vec<u8>, watch: &Watch) -> io::Result<()> {
    thread_local!(static STDIN: RefCell<Option<Box<dyn BufRead>>> = const { RefCell::new(None) });
    let open = || -> Box<dyn BufRead> {
        let watch = watch.clone();
        let input = StandardInput { should_stop: move || watch.is_interrupted() };
        // Looking for a byte-order mark would hold back a first line of one character.
        if io::stdin().is_terminal() {
            Box::new(BufReader::new(input))
        } else {
            Box::new(BufReader::new(text_stream(input)))
        }
    };
    STDIN.with_borrow_mut(|stdin| scheme::read_line(stdin.get_or_insert_with(open), line))
}

impl Session {
    pub fn new(program: &Program, watch: Watch) -> Session {
        let mut builder = Interpreter::builder().watch(watch.clone());
        if !io::stdout().is_terminal() {
            builder = builder.output(BufWriter::new(io::stdout()));
        }
        if let Some(mebibytes) = program.memory_limit {
            return_freed_memory();
            builder = builder.memory_limit((mebibytes as usize).saturating_mul(MIB));
        }
        if program.sandbox {
            builder = builder.sandbox(
                program.script.iter().cloned().chain(program.script_arguments.iter().map(PathBuf::from)),
            );
        }
        let mut vm = builder.line_source(Box::new(move |line| read_stdin_line(line, &watch))).build_machine();
        let name =
            program.script.as_ref().map_or_else(|| "taquin".to_owned(), |path| path.display().to_string());
        vm.settings.arguments = [name].into_iter().chain(program.script_arguments.iter().cloned()).collect();
        vm.settings.fold_case = program.fold_case;
        Session { vm, has_failed: false, shows_values: !program.quiet, time_limit: program.time_limit }
    }

    pub fn start_alarm(&mut self, may_end_process: bool) -> Option<Alarm> {
        let limit = self.time_limit?;
        let end_if_stuck = move |overdue| {
            if may_end_process && overdue > GRACE {
                say(&Error::out_of_time(limit).to_string());
                std::process::exit(FAILURE.into());
            }
        };
        Some(Alarm::start(&mut self.vm, Deadline::by_the_wall(limit), end_if_stuck))
    }

    pub fn stop_alarm(&mut self, alarm: Option<Alarm>) {
        if let Some(alarm) = alarm {
            alarm.stop(&mut self.vm);
        }
    }

    /// Runs one piece of the program, and reports its error if it has one. Breaks with an exit
    /// status if nothing more should run.
    pub fn follow(&mut self, source: Source) -> ControlFlow<u8> {
        let (shows_values, on_terminal) = (self.shows_values, io::stdout().is_terminal());
        let result = self.vm.run_source(source, |vm, value| {
            if shows_values { values::show(vm, value, on_terminal) } else { vm.flush() }
        });
        result.map_or_else(|signal| self.fail(signal), |_| Continue(()))
    }

    /// Runs one input of the REPL, which only `exit` ends.
    pub fn interact(&mut self, source: Source) -> ControlFlow<u8> {
        let alarm = self.start_alarm(false);
        let result = self.vm.run_source(source, |vm, value| values::show(vm, value, true));
        let result = result.and_then(|_| self.vm.fresh_line());
        let kind = result.err().map(|signal| self.report(signal));
        self.stop_alarm(alarm);
        self.flush_files();
        match kind {
            Some(ErrorKind::Exit(status)) => Break(status),
            Some(ErrorKind::OutputClosed) => Break(0),
            _ => Continue(()),
        }
    }

    /// Reports an error, and breaks with an exit status if nothing more should run.
    pub fn fail(&mut self, signal: Signal) -> ControlFlow<u8> {
        match self.report(signal) {
            ErrorKind::Exit(status) => Break(status),
            ErrorKind::OutputClosed => Break(0),
            kind => {
                self.has_failed = true;
                match kind {
                    ErrorKind::Interrupted => Break(INTERRUPTED),
                    // A search that Ctrl-C stops fails with an error of its own.
                    _ if saw_ctrl_c() => Break(INTERRUPTED),
                    ErrorKind::TimeLimit => Break(FAILURE),
                    _ => Continue(()),
                }
            }
        }
    }

    /// Tells the user of an error, unless it is only the program's way to end.
    pub fn report(&mut self, signal: Signal) -> ErrorKind {
        let error = self.vm.recover(signal);
        let is_quiet = matches!(error.kind(), ErrorKind::Exit(_) | ErrorKind::OutputClosed);
        // The error at hand matters more than one in writing the output before it.
        if !is_quiet && io::stdout().is_terminal() {
            let _ = self.vm.fresh_line();
        }
        let _ = self.vm.flush();
        if !is_quiet {
            say(&error.render(wants_colour()));
        }
        error.kind()
    }

    /// Writes out the files that the program has left open, and gives 0 or [`FAILURE`].
    fn flush_files(&mut self) -> u8 {
        let Err(signal) = self.vm.flush_files() else { return 0 };
        self.report(signal);
        FAILURE
    }

    /// Writes what is left to write, and returns the exit status.
    pub fn finish(mut self, status: u8, report: Option<ReportFile>) -> u8 {
        let status = status.max(self.flush_files());
        let Some(report) = report else { return status };
        if let Some(advice) = advice_on_tracking(&mut self.vm) {
            say(&advice);
        }
        let log = search_log(&mut self.vm);
        status.max(report.write(&report_html(log, log.title.as_deref())))
    }
}
