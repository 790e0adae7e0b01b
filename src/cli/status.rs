//! How a command ends, and what it tells the user on the way.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::platform::raise_interrupt;
use crate::report::PAGE;
use crate::scheme::file_error;

/// The user's program failed, or a board was not solved.
pub const FAILURE: u8 = 1;
/// The command line is wrong.
pub const WRONG_CALL: u8 = 2;
/// What shells report for Ctrl-C.
pub const INTERRUPTED: u8 = 130;

/// Why a command ends early: what the user is told, and the exit status.
pub struct Refusal {
    pub text: String,
    pub status: u8,
}

impl Refusal {
    pub fn new(problem: impl Display, status: u8) -> Refusal {
        Refusal { text: format!("error: {problem}"), status }
    }

    /// Tells the user, and gives the exit status.
    pub fn tell(self) -> u8 {
        say(&self.text);
        self.status
    }
}

/// An error that is passed on with `?` is the fault of the command line.
impl<E: Display> From<E> for Refusal {
    fn from(problem: E) -> Refusal {
        Refusal::new(problem, WRONG_CALL)
    }
}

/// Tells Ctrl-C from a program's own `(exit 130)`.
static SAW_CTRL_C: AtomicBool = AtomicBool::new(false);

pub fn note_ctrl_c() {
    SAW_CTRL_C.store(true, Ordering::Relaxed);
}

pub fn saw_ctrl_c() -> bool {
    SAW_CTRL_C.load(Ordering::Relaxed)
}

/// Passes an exit status on, unless the command was stopped by Ctrl-C: then the process dies of it.
pub fn end(status: u8) -> u8 {
    if status == INTERRUPTED && saw_ctrl_c() {
        let _ = io::stdout().flush();
        die_of_interrupt();
    }
    status
}

/// Ends the process as an unhandled Ctrl-C would. A shell stops its loop or its script only for a
/// command that ends this way; one that exits with 130 is taken to have dealt with the signal.
pub fn die_of_interrupt() -> ! {
    std::process::exit(raise_interrupt())
}

/// The file of `--report`, which is checked before any work and written after it.
pub struct ReportFile(PathBuf);

impl ReportFile {
    /// Fails if a report cannot or should not go to `path`. Without a path, no report is wanted.
    pub fn check(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Option<ReportFile>, String> {
        let Some(path) = path else { return Ok(None) };
        let existing = path.canonicalize().ok().filter(|file| file.is_file());
        let is_input = |file: &PathBuf| {
            inputs.into_iter().any(|input| input.as_ref().canonicalize().is_ok_and(|input| input == *file))
        };
        let checked = match &existing {
            Some(file) if is_input(file) => Err(io::Error::other("that would replace an input")),
            _ => PAGE.check(path),
        };
        let Err(error) = checked else { return Ok(Some(ReportFile(path.to_owned()))) };
        let mut problem = cannot("write", path, &error);
        if existing.is_some() {
            problem += "\nhint: --report takes the name of the page to write, such as report.html";
        }
        Err(problem)
    }

    /// Writes the page, says how that went, and gives 0 or [`FAILURE`].
    pub fn write(&self, page: &str) -> u8 {
        if let Err(error) = PAGE.write(&self.0, page) {
            return Refusal::new(cannot("write", &self.0, &error), FAILURE).tell();
        }
        say(&format!("wrote {}", self.0.display()));
        0
    }
}

/// Such as "cannot read a.scm: no such file or directory".
pub fn cannot(verb: &str, path: &Path, error: &io::Error) -> String {
    file_error(verb, path, error).message().unwrap_or_default()
}

pub fn print(bytes: &[u8]) -> u8 {
    status_of_output(io::stdout().write_all(bytes))
}

/// 0, or [`FAILURE`] with a message, if something that was written to stdout did not get there. A reader
/// that has had enough, as `head` does, is no failure.
pub fn status_of_output(written: io::Result<()>) -> u8 {
    match written.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Refusal::new(format!("cannot write the output: {error}"), FAILURE).tell()
        }
        _ => 0,
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if stderr is closed.
pub fn say(line: &str) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn wants_colour() -> bool {
    io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
