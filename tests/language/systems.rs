//! Running a program in Taquin, or in the system that it was written for.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;

#[derive(Clone, Copy)]
pub enum System {
    Taquin,
    /// With a collection at every allocation, which shows up any value that is not rooted.
    TaquinCollecting,
    Guile,
    GuileR7rs,
    Racket,
    Mit,
}

pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/language").join(name)
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

impl System {
    /// What the program prints. It must end well.
    pub fn run(self, name: &str) -> String {
        let (program, flags): (_, &[&str]) = match self {
            System::Taquin | System::TaquinCollecting => (env!("CARGO_BIN_EXE_taquin"), &["--quiet"]),
            System::Guile => ("guile", &["--no-auto-compile"]),
            System::GuileR7rs => ("guile", &["--no-auto-compile", "--r7rs", "-L", "."]),
            System::Racket => ("racket", &[]),
            System::Mit => ("mit-scheme", &["--quiet", "--load"]),
        };
        // The others find a program's files only from its own folder, and some programs write there.
        let scratch = tempfile::tempdir().unwrap();
        copy_folder(&path(""), scratch.path());
        let file = scratch.path().join(name);
        let mut command = Command::new(program);
        // Guile reads the flags in a script's header only when the header's backslash is passed on, as the kernel does.
        let has_flags = fs::read(&file).unwrap().starts_with(b"#!/usr/bin/guile \\");
        let flags = if has_flags && program == "guile" { &["\\"] } else { flags };
        command.env("GUILE_AUTO_COMPILE", "0");
        command.args(flags).arg(&file).current_dir(file.parent().unwrap()).env("LC_ALL", "C.UTF-8");
        if let System::TaquinCollecting = self {
            command.env("TAQUIN_COLLECT_ALWAYS", "1");
        }
        if let System::Mit = self {
            command.args(["--eval", "(exit 0)"]);
        }
        let output = command.write_stdin("").timeout(Duration::from_secs(120)).output().unwrap();
        let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success(), "{name} failed in {program}:\n{printed}{errors}");
        printed
    }
}
