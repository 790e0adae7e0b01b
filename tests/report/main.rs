//! Drawn boards, tables, the HTML report and the examples that make them, through the binary.

mod browser;
mod examples;
#[path = "../common/folder.rs"]
mod folder;
mod map_replay;
mod maps;
mod page;
mod tables;
mod trees;
mod wording;

use std::fs;

use assert_cmd::Command;
use folder::{Folder, assert_holds};

/// A board whose shortest solution has 13 moves.
const B: &str = "'((7 4 2) (8 1 3) (5 X 6))";
const PROBLEMS: &str = include_str!("../search/problems.scm");

impl Folder {
    /// What a run with `arguments` prints. It must end well.
    fn stdout(&self, arguments: &[&str]) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{run:?}");
        run.stdout
    }

    fn eval(&self, program: &str) -> String {
        self.stdout(&["-e", program])
    }

    /// The error in which a program ends.
    fn error(&self, program: &str) -> String {
        let run = self.run(&["-e", program]);
        run.fails_with(&[]);
        run.stderr
    }

    /// The report that `--report` writes for a program.
    fn report(&self, program: &str) -> String {
        self.stdout(&["--report", "report.html", "-e", program]);
        self.read("report.html").unwrap()
    }

    /// What a reader sees of that report.
    fn text(&self, program: &str) -> String {
        visible_text(&self.report(program))
    }
}

/// The page without its style, script and tags.
fn visible_text(page: &str) -> String {
    let body = page.split_once("<body>").unwrap().1.split_once("<script>").unwrap().0;
    let text: Vec<&str> =
        body.split('<').flat_map(|part| part.rsplit('>').next().unwrap().split_whitespace()).collect();
    text.join(" ")
}

/// The words of a table's line, without the commas in its numbers.
fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(|word| word.replace(',', "")).collect()
}
