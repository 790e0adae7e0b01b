//! The real binary: scripts, `-e`, pipes, the REPL, errors and limits.

mod errors;
mod files;
#[path = "../common/folder.rs"]
mod folder;
#[cfg(unix)]
mod interrupts;
mod limits;
mod saved_files;
mod scripts;
#[cfg(unix)]
mod terminal;

use folder::{BINARY, Folder, Run};

fn eval(expression: &str) -> Run {
    Folder::new().run(&["-e", expression])
}

fn script(content: impl AsRef<[u8]>) -> Run {
    Folder::new().with("script.scm", content).run(&["script.scm"])
}

fn piped(input: impl Into<Vec<u8>>) -> Run {
    Folder::new().run_with_input(&[], input)
}
