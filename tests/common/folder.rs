//! The real binary, run in a folder and with a cache of its own. Several test binaries include this file.

#![allow(dead_code, reason = "each test binary uses a part of it")]

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_taquin");

#[derive(Clone, Debug)]
pub struct Folder(Arc<TempDir>);

#[derive(Debug)]
pub struct Run {
    /// -1 if a signal has ended it.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
    /// With the files that it has written.
    pub folder: Folder,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(Arc::new(TempDir::new().unwrap()))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Folder {
        self.write(name, content);
        self
    }

    pub fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path(name)).ok()
    }

    /// The cache is hidden, so that `taquin mark` takes it for no student's work.
    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path()).env("TAQUIN_CACHE_DIR", self.path(".cache"));
        command
    }

    /// The binary with this action for SIGINT, whatever the tests have inherited: a background job ignores it.
    #[cfg(unix)]
    pub fn with_sigint(&self, action: libc::sighandler_t, arguments: &[&str]) -> Command {
        let mut command = self.command(BINARY, arguments);
        // SAFETY: `signal` may be called between `fork` and `exec`.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut command, move || {
                libc::signal(libc::SIGINT, action);
                Ok(())
            });
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
        self.finish(self.command(BINARY, arguments), input)
    }

    /// Runs a line of the shell, in which `$0` is the binary and `$1` the first of the `arguments`.
    pub fn shell(&self, line: &str, arguments: &[&str]) -> Run {
        self.finish(self.command("sh", &[&["-c", line, BINARY], arguments].concat()), "")
    }

    /// Runs a command to its end.
    pub fn finish(&self, command: Command, input: impl Into<Vec<u8>>) -> Run {
        let mut command = assert_cmd::Command::from_std(command);
        self.run_of(command.write_stdin(input).timeout(Duration::from_secs(300)).output().unwrap())
    }

    pub fn run_of(&self, output: Output) -> Run {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
            folder: self.clone(),
        }
    }
}

impl Run {
    /// The lines of its output.
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn prints(&self, expected: &str) {
        assert_eq!((self.status, self.stdout.as_str()), (0, expected), "{}", self.stderr);
    }

    #[track_caller]
    pub fn fails_with(&self, parts: &[&str]) {
        assert_eq!(self.status, 1, "{self:?}");
        assert_holds(&self.stderr, parts);
    }
}

#[cfg(unix)]
pub fn send(signal: i32, child: &std::process::Child) {
    // SAFETY: it takes no pointer, and the child has not been waited for, so the number is still its own.
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
}

/// A failure shows the text, but of a page only what follows its style sheet.
#[track_caller]
pub fn assert_holds(text: &str, parts: &[&str]) {
    let shown: String = text.rsplit("</style>").next().unwrap().chars().take(30_000).collect();
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{shown}");
    }
}
