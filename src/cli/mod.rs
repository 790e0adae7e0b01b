//! The `taquin` command. It is public only so that the binary can call it.

mod arguments;
mod brackets;
mod editor;
mod manual;
mod progress;
mod repl;
mod session;
mod solve;
mod tables;
mod values;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;

/// The user's program failed, or a board was not solved.
const FAILURE: u8 = 1;
/// The command line is wrong.
const WRONG_CALL: u8 = 2;
/// What shells report for Ctrl-C.
const INTERRUPTED: u8 = 130;

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    ExitCode::from(match arguments.command {
        None => session::run(&arguments.program),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Tables { action }) => tables::run(action.as_ref()),
        Some(Command::Completions { shell }) => print(&manual::completions(shell)),
        Some(Command::Man) => print(&manual::man_page()),
        Some(Command::Reference) => print(manual::reference().as_bytes()),
    })
}

fn print(bytes: &[u8]) -> u8 {
    match io::stdout().write_all(bytes) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            say(&format!("error: cannot write the output: {error}"));
            FAILURE
        }
        _ => 0,
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if stderr is closed.
fn say(line: &str) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

fn wants_colour() -> bool {
    io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
