//! The plain facts that a report is made of.

use crate::puzzle::{Board, Shape};
use crate::solver::SearchResult;

/// One search that was run.
#[derive(Clone, Debug)]
pub struct SearchRecord {
    /// The call, as it was written.
    pub call: String,
    /// The board from which the result's moves lead; without moves, the first start.
    pub start: Board,
    pub goal: Board,
    pub method: String,
    pub heuristic: Option<String>,
    /// The options that were given, such as `#:prune 'none`. They tell apart two searches by one method.
    pub settings: String,
    /// Why it gave up, if it did.
    pub reason: Option<String>,
    pub result: SearchResult,
}

impl SearchRecord {
    /// The method, the heuristic and the settings, such as `astar manhattan #:ties 'deepest`.
    pub fn name(&self) -> String {
        let parts = [self.method.as_str(), self.heuristic.as_deref().unwrap_or(""), &self.settings];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

/// One check or comparison of heuristics.
#[derive(Clone, Debug)]
pub struct Study {
    /// The call, as it was written.
    pub call: String,
    pub shape: Shape,
    /// Whether every solvable board was tried, and not a sample.
    pub exhaustive: bool,
    pub heuristics: Vec<Judged>,
}

/// What a study found out about one heuristic.
#[derive(Clone, Debug)]
pub struct Judged {
    pub name: String,
    pub boards: u64,
    pub admissible: bool,
    pub consistent: bool,
    pub zero_at_goal: bool,
    /// On how many boards.
    pub overestimates: u64,
    pub mean: f64,
    pub counterexample: Option<Counterexample>,
    pub plot: Vec<PlotPoint>,
    pub race: Option<Race>,
}

/// A board on which a heuristic overestimates.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub board: Board,
    pub value: f64,
    pub distance: u32,
}

/// How many boards at one true distance have one value.
#[derive(Clone, Copy, Debug)]
pub struct PlotPoint {
    pub distance: u32,
    pub value: f64,
    pub boards: u64,
}

/// How A* did with a heuristic on a sample of boards.
#[derive(Clone, Copy, Debug)]
pub struct Race {
    pub samples: usize,
    pub mean_tested: f64,
    /// On how many of the samples its solution was a shortest one.
    pub shortest: usize,
}
