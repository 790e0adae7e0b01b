//! The real binary: scripts, `-e`, pipes, the REPL, errors and limits.

mod errors;
mod files;
#[cfg(unix)]
mod interrupts;
mod limits;
mod saved_files;
mod scripts;
#[cfg(unix)]
mod terminal;

use std::time::Duration;

use assert_cmd::Command;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_taquin");

#[derive(Debug)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn of(command: &mut Command) -> Run {
        let output = command.timeout(Duration::from_secs(120)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    fn prints(&self, expected: &str) {
        assert_eq!((self.status, self.stdout.as_str()), (0, expected), "{}", self.stderr);
    }

    #[track_caller]
    fn fails_with(&self, parts: &[&str]) {
        assert_eq!(self.status, 1, "{self:?}");
        for part in parts {
            assert!(self.stderr.contains(part), "{part:?} is not in:\n{}", self.stderr);
        }
    }
}

/// A folder to run in, which is the cache as well.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Folder {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    fn read(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(self.0.path().join(name)).ok()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("TAQUIN_CACHE_DIR", self.0.path());
        command
    }

    fn run(&self, args: &[&str]) -> Run {
        Run::of(self.command(BINARY).args(args))
    }
}

fn eval(expression: &str) -> Run {
    Folder::new().run(&["-e", expression])
}

fn script(content: impl AsRef<[u8]>) -> Run {
    Folder::new().with("script.scm", content).run(&["script.scm"])
}

fn piped(input: impl Into<Vec<u8>>) -> Run {
    Run::of(Folder::new().command(BINARY).write_stdin(input))
}
