//! Searches that a program wrote itself, limits on parts of a program, and hints for students, through the binary.

mod limits;

use std::time::Duration;

use assert_cmd::Command;
use tempfile::TempDir;

/// What a run printed.
struct Run {
    out: String,
    errors: String,
    status: Option<i32>,
    folder: TempDir,
}

/// Runs `input` as if it were typed at the REPL, so that an error does not end it.
fn typed(arguments: &[&str], input: &str) -> Run {
    let folder = TempDir::new().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_taquin"))
        .current_dir(folder.path())
        .env("TAQUIN_CACHE_DIR", folder.path())
        .args(arguments)
        .write_stdin(input)
        .timeout(Duration::from_secs(120))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { out: text(output.stdout), errors: text(output.stderr), status: output.status.code(), folder }
}

impl Run {
    fn file(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(self.folder.path().join(name)).ok()
    }
}

/// The lines that a program prints. It must end well, and say nothing on stderr.
#[track_caller]
fn lines(program: &str) -> Vec<String> {
    let run = typed(&[], program);
    assert_eq!((run.errors.as_str(), run.status), ("", Some(0)), "{}", run.out);
    run.out.lines().map(str::to_owned).collect()
}

#[track_caller]
fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{}", text.chars().take(30_000).collect::<String>());
    }
}
