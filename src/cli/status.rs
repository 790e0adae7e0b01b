//! How a command ends, and what it tells the user on the way.

use std::io::{self, IsTerminal, Write};

/// The user's program failed, or a board was not solved.
pub const FAILURE: u8 = 1;
/// The command line is wrong.
pub const WRONG_CALL: u8 = 2;
/// What shells report for Ctrl-C.
pub const INTERRUPTED: u8 = 130;

pub fn print(bytes: &[u8]) -> u8 {
    match io::stdout().write_all(bytes) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            say(&format!("error: cannot write the output: {error}"));
            FAILURE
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
