//! `taquin mark`, through the real binary.

mod archives;
mod assignment;
mod class;
mod downloads;
#[path = "../common/folder.rs"]
mod folder;
mod isolation;
mod loading;
mod outputs;
mod rubrics;
#[cfg(unix)]
mod signals;

use folder::{Folder, Run, assert_holds};
use serde_json::Value;

/// Right work. A test spoils it by adding a later definition.
const PLAIN: &str = include_str!("work/plain.scm");

fn plain_with(more: &str) -> String {
    format!("{PLAIN}\n{more}\n")
}

impl Folder {
    fn mark(&self, arguments: &[&str]) -> Run {
        self.run(&[&["mark"], arguments].concat())
    }

    /// The lines of `--json`, from a run with nothing to complain of.
    fn results(&self, arguments: &[&str]) -> Vec<Value> {
        let run = self.mark(&[arguments, &["--json"]].concat());
        assert_eq!((run.status, run.stderr.as_str()), (0, ""));
        run.json()
    }
}

fn tests(result: &Value) -> &[Value] {
    result["tests"].as_array().unwrap()
}

/// The names of the checks that were failed.
fn failed(result: &Value) -> Vec<&str> {
    let failed = tests(result).iter().filter(|test| test["status"] == "failed");
    failed.map(|test| test["name"].as_str().unwrap()).collect()
}

fn feedback<'a>(result: &'a Value, check: &str) -> &'a str {
    tests(result).iter().find(|test| test["name"] == check).unwrap()["output"].as_str().unwrap()
}
