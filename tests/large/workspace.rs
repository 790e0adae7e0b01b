//! The real binary, run in a folder and with a cache of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use taquin::Board;

pub const TAQUIN: &str = env!("CARGO_BIN_EXE_taquin");

pub struct Workspace(tempfile::TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Workspace {
    pub fn new() -> Workspace {
        Workspace(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn program(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments).current_dir(self.0.path()).env("TAQUIN_CACHE_DIR", self.path("cache"));
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.program(TAQUIN, arguments)
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.command(arguments).output().unwrap().into()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Each result's index, outcome and length.
    pub fn summary(&self) -> Vec<[Value; 3]> {
        self.json()
            .iter()
            .map(|result| ["index", "outcome", "length"].map(|key| result[key].clone()))
            .collect()
    }
}

/// Boards, one a line.
pub fn lines(boards: impl Iterator<Item = Board>) -> String {
    boards.map(|board| format!("{board}\n")).collect()
}
