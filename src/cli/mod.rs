//! The `taquin` command. It is public only so that the binary can call it.

mod arguments;
mod brackets;
mod check;
mod editor;
mod flags;
mod generate;
mod manual;
mod mark;
mod program;
mod progress;
mod repl;
mod session;
mod solve;
mod status;
mod tables;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use status::{Refusal, print};

use crate::platform::with_large_stack;

pub fn main() -> ExitCode {
    let arguments = match Arguments::from_words(crate::platform::arguments()) {
        Ok(arguments) => arguments,
        Err(status) => return ExitCode::from(status),
    };
    // Scheme that a command loads runs on this thread.
    let status = with_large_stack(|| run(arguments)).unwrap_or_else(Refusal::tell);
    ExitCode::from(status::end(status))
}

/// Gives the exit status, as the `run` of each command does.
fn run(arguments: Arguments) -> Result<u8, Refusal> {
    let is_quiet = arguments.program.quiet;
    match arguments.command {
        None => program::run(&arguments.program),
        Some(Command::Solve(arguments)) => solve::run(&arguments, is_quiet),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Generate(arguments)) => generate::run(&arguments, is_quiet),
        Some(Command::Mark(arguments)) => mark::run(&arguments, is_quiet),
        Some(Command::Tables { action }) => tables::run(action.as_ref()),
        Some(Command::Completions { shell }) => Ok(print(&manual::completions(shell))),
        Some(Command::Man) => Ok(print(&manual::man_page())),
        Some(Command::Reference) => Ok(print(manual::reference().as_bytes())),
    }
}
