//! Results as lines of text or of JSON.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use serde::Serialize;

use super::arguments::Solve;
use super::input::Task;
use super::method::{Labels, Searched, Way};
use crate::cli::status::say;
use crate::formats::{Goal, Notation};
use crate::report::{Log, MovesBy, SearchRecord, solution_steps};
use crate::{Board, Limits, Move, Options, Outcome, Progress, SearchResult, Tile, Watch};

/// Boards carry their index.
pub enum Answer {
    Searched(u64, Task, Box<Searched>),
    BadBoard(u64, String),
    Unreadable(String),
    Note(String),
}

#[derive(Serialize, Default)]
struct JsonResult<'a> {
    index: u64,
    board: Option<Vec<&'a [Tile]>>,
    outcome: &'a str,
    length: Option<usize>,
    moves: Option<Vec<JsonMove>>,
    proven_shortest: bool,
    generated: u64,
    cpu_seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    goal: Option<Vec<&'a [Tile]>>,
    tested: u64,
    expanded: u64,
    /// The moves once more, if a notation was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
}

#[derive(Serialize)]
struct JsonMove {
    tile: Tile,
    direction: &'static str,
}

pub struct Printer<'a> {
    arguments: &'a Solve,
    out: BufWriter<StdoutLock<'static>>,
    on_terminal: bool,
    limits: Limits,
    watch: Watch,
    /// The goal that was last named to the user.
    goal: Option<Goal>,
    is_quiet: bool,
    pub labels: Labels,
    /// It is told once, at the first board beyond 3×3.
    note_for_large_boards: Option<String>,
    /// It stays empty unless a report is wanted.
    pub log: Log,
    pub boards: u64,
    pub unsolved: u64,
    /// Whether some source could not be read to its end.
    pub lost_input: bool,
}

impl<'a> Printer<'a> {
    pub fn new(arguments: &'a Solve, is_quiet: bool, way: &mut Way, options: &Options) -> Printer<'a> {
        Printer {
            arguments,
            out: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            on_terminal: io::stdout().is_terminal(),
            limits: options.limits,
            watch: options.watch.clone(),
            goal: None,
            is_quiet,
            labels: way.labels(arguments),
            note_for_large_boards: way.note_for_large_boards(),
            log: Log::default(),
            boards: 0,
            unsolved: 0,
            lost_input: false,
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if self.on_terminal && !self.out.buffer().is_empty() {
            // Another board's progress line may be in the way. It is drawn again with its next report.
            self.watch.report(Progress::Finished);
        }
        self.out.flush()
    }

    pub fn print(&mut self, answer: Answer) -> io::Result<()> {
        let is_solved = match answer {
            Answer::Unreadable(problem) => {
                self.lost_input = true;
                return self.tell(&format!("error: {problem}"));
            }
            Answer::Note(note) => return self.tell(&format!("note: {note}")),
            Answer::BadBoard(index, problem) => self.error(index, None, &problem).map(|()| false)?,
            Answer::Searched(index, task, found) => match *found {
                Err(problem) => self.error(index, Some(&task), &problem).map(|()| false)?,
                Ok((result, heuristic)) => {
                    self.name_goal(&task)?;
                    let is_large = task.board.shape().rows().max(task.board.shape().cols()) > 3;
                    if let Some(note) = self.note_for_large_boards.take_if(|_| is_large) {
                        self.tell(&note)?;
                    }
                    self.result(index, &task, &result)?;
                    let is_solved = result.moves.is_some();
                    self.record(index, task, result, heuristic);
                    is_solved
                }
            },
        };
        self.boards += 1;
        self.unsolved += u64::from(!is_solved);
        Ok(())
    }

    /// Writes to stderr, after the results so far.
    fn tell(&mut self, line: &str) -> io::Result<()> {
        self.flush()?;
        self.watch.report(Progress::Finished);
        say(line);
        Ok(())
    }

    fn name_goal(&mut self, Task { board, goal }: &Task) -> io::Result<()> {
        if self.is_quiet || self.goal.as_ref() == Some(goal) {
            return Ok(());
        }
        self.goal = Some(goal.clone());
        match (goal, goal.board(board.shape())) {
            (Goal::Board(board), _) => self.tell(&format!("goal: {}", board.brief())),
            (_, Ok(board)) if board.shape().cells() <= 25 => self.tell(&format!("goal: {goal}, {board}")),
            _ => self.tell(&format!("goal: {goal}")),
        }
    }

    fn error(&mut self, index: u64, task: Option<&Task>, problem: &str) -> io::Result<()> {
        if !self.arguments.json {
            return writeln!(self.out, "{index}: error: {problem}");
        }
        let goal = task.and_then(|task| task.goal.board(task.board.shape()).ok());
        self.json(&JsonResult {
            index,
            board: task.map(|task| task.board.rows().collect()),
            goal: goal.as_ref().map(|goal| goal.rows().collect()),
            outcome: "error",
            error: Some(problem),
            ..JsonResult::default()
        })
    }

    fn json(&mut self, result: &JsonResult) -> io::Result<()> {
        serde_json::to_writer(&mut self.out, result)?;
        self.out.write_all(b"\n")
    }

    fn result(&mut self, index: u64, Task { board, goal }: &Task, result: &SearchResult) -> io::Result<()> {
        let notation = self.arguments.notation;
        let lower_bound = Some(result.depth)
            .filter(|&bound| bound > 0 && self.labels.proves_bounds && result.outcome.gave_up());
        if self.arguments.json {
            let json_move = |step: &Move| JsonMove { tile: step.tile, direction: step.direction.name() };
            let goal = goal.board(board.shape()).ok();
            let in_notation = result.moves.as_ref().filter(|_| notation != Notation::Words);
            return self.json(&JsonResult {
                index,
                board: Some(board.rows().collect()),
                outcome: result.outcome.name(),
                length: result.moves.as_ref().map(Vec::len),
                moves: result.moves.as_ref().map(|moves| moves.iter().map(json_move).collect()),
                proven_shortest: result.proven_shortest,
                generated: result.counts.generated,
                cpu_seconds: result.cpu_time.as_secs_f64(),
                lower_bound,
                error: None,
                goal: goal.as_ref().map(|goal| goal.rows().collect()),
                tested: result.counts.tested,
                expanded: result.counts.expanded,
                solution: in_notation.map(|moves| notation.write(moves).to_string()),
            });
        }
        let Some(moves) = &result.moves else {
            let why = self.why_not(board, result, lower_bound);
            return writeln!(self.out, "{index}: {}: {why}", result.outcome);
        };
        let (plural, proof) =
            (if moves.len() == 1 { "" } else { "s" }, if result.proven_shortest { ", shortest" } else { "" });
        let (colon, written) = (if moves.is_empty() { "" } else { ": " }, notation.write(moves));
        writeln!(self.out, "{index}: {} move{plural}{proof}{colon}{written}", moves.len())?;
        if self.arguments.steps {
            self.out.write_all(b"\n")?;
            let by = if notation == Notation::Blank { MovesBy::Blank } else { MovesBy::Tile };
            for step in solution_steps(board, moves, by).take_while(|_| !self.watch.is_interrupted()) {
                self.out.write_all(step.as_bytes())?;
            }
            self.out.write_all(b"\n")?;
        }
        Ok(())
    }

    fn why_not(&self, board: &Board, result: &SearchResult, lower_bound: Option<u32>) -> String {
        match (result.outcome, lower_bound) {
            (Outcome::Unsolvable, _) => {
                let others: Vec<String> =
                    Goal::usual_for(board).iter().map(|goal| format!("--goal {goal}")).collect();
                let advice = if others.is_empty() {
                    String::new()
                } else {
                    format!("; it is solvable with {}", others.join(" or "))
                };
                format!("its parity is wrong for this goal, as if two tiles were swapped{advice}")
            }
            (_, Some(bound)) => {
                format!("it needs at least {bound} moves; --fast gives a short solution at once")
            }
            _ => self.limits.explain(result).unwrap_or_else(|| "the search ran out of states".to_owned()),
        }
    }

    fn record(&mut self, index: u64, Task { board, goal }: Task, result: SearchResult, chosen: Option<&str>) {
        if self.arguments.report.is_none() {
            return;
        }
        let Ok(goal) = goal.board(board.shape()) else { return };
        self.log.add(SearchRecord {
            call: format!("taquin solve, board {index}"),
            method: self.labels.method.clone(),
            heuristic: chosen.map(str::to_owned).or_else(|| self.labels.heuristic.clone()),
            reason: self.limits.explain(&result),
            is_fast: self.labels.is_fast,
            ..SearchRecord::of_board(board, goal, result)
        });
    }
}
