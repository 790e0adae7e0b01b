//! From the command's arguments to a stream of numbered boards.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::pipe::Pipe;
use crate::Board;
use crate::formats::{Boards, Entry, Goal, Hints, Problem, TextError, parse_board, read_boards};
use crate::scheme::file_error;

/// One of several parts of a batch: the boards whose index leaves `number` when divided by `count`.
#[derive(Clone, Copy)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Shard { number, count }),
            _ => Err("expected I/N with I from 1 to N, such as 3/8"),
        }
    }
}

pub enum Source {
    Text(String),
    File(PathBuf),
    StandardInput,
}

impl Source {
    /// The arguments are files, or boards, or the pieces of one board that the shell has split.
    pub fn all(arguments: &[String], hints: &Hints) -> Result<Vec<Source>, String> {
        let is_file = |argument: &String| argument == "-" || Path::new(argument).exists();
        let alone = Hints { size: hints.size, goal: hints.goal.clone(), ..Hints::default() };
        let is_board = |argument: &String| parse_board(argument, &alone).is_ok();
        if let Some(missing) = arguments
            .iter()
            .find(|&argument| looks_like_a_path(argument) && !is_file(argument) && !is_board(argument))
        {
            return Err(format!("there is no file {missing}, and that is not a board either"));
        }
        if let Some(folder) = arguments.iter().find(|&argument| {
            Path::new(argument).is_dir() && !is_board(argument) && looks_like_a_path(argument)
        }) {
            return Err(format!("{folder} is a folder; name the files in it"));
        }
        if !arguments.iter().all(|argument| is_file(argument) || is_board(argument)) {
            return Ok(vec![Source::Text(arguments.join(" "))]);
        }
        if hints.pairs && !arguments.iter().any(is_file) {
            return Ok(vec![Source::Text(arguments.join("\n\n"))]);
        }
        let source = |argument: &String| match argument.as_str() {
            "-" => Source::StandardInput,
            _ if is_file(argument) => Source::File(argument.into()),
            _ => Source::Text(argument.clone()),
        };
        Ok(arguments.iter().map(source).collect())
    }

    fn name(&self) -> Option<String> {
        match self {
            Source::Text(_) => None,
            Source::File(path) => Some(path.display().to_string()),
            Source::StandardInput => Some("standard input".to_owned()),
        }
    }

    fn open(self) -> Result<Box<dyn Read>, String> {
        let (opened, name): (io::Result<Box<dyn Read>>, _) = match self {
            Source::Text(text) => return Ok(Box::new(Cursor::new(text))),
            Source::StandardInput => {
                (Pipe::open(io::stdin(), io::stdin().is_terminal()), "standard input".into())
            }
            Source::File(path) => {
                let open = |file: File| match (file.metadata()?.is_file(), file.is_terminal()) {
                    (true, _) => Ok(Box::new(file) as _),
                    (false, is_terminal) => Pipe::open(file, is_terminal),
                };
                (File::open(&path).and_then(open), path)
            }
        };
        opened.map_err(|error| file_error("read", &name, &error).message().unwrap_or_default())
    }
}

/// A board has at most a lone letter, and one with words around it has spaces or brackets too.
fn looks_like_a_path(text: &str) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    letters > 1 && (!text.contains([' ', '\n', '(', '[']) || !text.contains(|c: char| c.is_ascii_digit()))
}

pub struct Task {
    pub board: Board,
    pub goal: Goal,
}

pub enum Job {
    /// A board's index, from 1, and the board or what is wrong with it.
    Board(u64, Result<Task, String>),
    /// A source that could not be read, or held no board.
    Unreadable(String),
    /// A second likely reading of a source.
    Note(String),
}

/// The shard's boards, read only as they are asked for.
pub fn jobs(sources: Vec<Source>, hints: Hints, shard: Shard) -> impl Iterator<Item = Job> {
    let (is_one_of_many, mut index) = (sources.len() > 1, 0);
    let jobs = sources.into_iter().flat_map(move |source| -> Box<dyn Iterator<Item = Job>> {
        let name = source.name();
        match source.open() {
            Ok(text) => {
                Box::new(jobs_in(read_boards(text, &hints), name, is_one_of_many, hints.goal.clone()))
            }
            Err(problem) => Box::new(std::iter::once(Job::Unreadable(problem))),
        }
    });
    jobs.filter_map(move |job| {
        let Job::Board(_, task) = job else { return Some(job) };
        index += 1;
        ((index - 1) % shard.count + 1 == shard.number).then_some(Job::Board(index, task))
    })
}

/// One source's boards, not yet numbered, and its notes. `name` is none for an argument.
fn jobs_in(
    mut boards: Boards<'static>,
    name: Option<String>,
    is_one_of_many: bool,
    goal: Option<Goal>,
) -> impl Iterator<Item = Job> {
    let (usual_goal, is_file) = (goal.unwrap_or_default(), name.is_some());
    let word = move |mut error: TextError, needs_name: bool| {
        error.line = error.line.filter(|_| is_file);
        match name.as_ref().filter(|_| needs_name || is_one_of_many) {
            Some(name) => format!("{name}: {error}"),
            None => error.to_string(),
        }
    };
    let steps = std::iter::from_fn(move || {
        let job = boards.next().map(|entry| match entry {
            Ok(Entry { board, goal, .. }) => {
                Job::Board(0, Ok(Task { board, goal: goal.map_or_else(|| usual_goal.clone(), Goal::Board) }))
            }
            Err(error) if error.is_fatal() || error.problem == Problem::NoBoard && is_file => {
                Job::Unreadable(word(error, true))
            }
            Err(error) => Job::Board(0, Err(word(error, false))),
        });
        let notes: Vec<Job> = boards.notes().into_iter().map(|note| Job::Note(word(note, false))).collect();
        (job.is_some() || !notes.is_empty()).then(|| notes.into_iter().chain(job))
    });
    steps.flatten()
}
