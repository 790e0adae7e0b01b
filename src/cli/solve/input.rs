//! From the command's arguments to a stream of numbered boards.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::Board;
use crate::formats::{Entry, Goal, Hints, Problem, TextError, parse_board, read_boards};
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
        let is_board = |argument: &String| parse_board(argument, hints).is_ok();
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
        Ok(match self {
            Source::Text(text) => Box::new(Cursor::new(text)),
            Source::StandardInput => Box::new(io::stdin()),
            Source::File(path) => Box::new(
                File::open(&path)
                    .map_err(|error| file_error("read", &path, &error).message().unwrap_or_default())?,
            ),
        })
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
}

/// The shard's boards, read only as they are asked for.
pub fn jobs(sources: Vec<Source>, hints: Hints, shard: Shard) -> impl Iterator<Item = Job> {
    let (is_one_of_many, usual_goal) = (sources.len() > 1, hints.goal.clone().unwrap_or_default());
    let entries = sources.into_iter().flat_map(move |source| -> Box<dyn Iterator<Item = _>> {
        let name = source.name();
        let word = move |mut error: TextError| {
            let is_fatal = error.is_io() || (error.problem == Problem::NoBoard && name.is_some());
            error.line = error.line.filter(|_| name.is_some());
            match name.as_ref().filter(|_| is_fatal || is_one_of_many) {
                Some(name) => (format!("{name}: {error}"), is_fatal),
                None => (error.to_string(), is_fatal),
            }
        };
        match source.open() {
            Ok(text) => Box::new(read_boards(text, &hints).map(move |entry| entry.map_err(&word))),
            Err(problem) => Box::new(std::iter::once(Err((problem, true)))),
        }
    });
    let mut index = 0;
    entries.filter_map(move |entry: Result<Entry, (String, bool)>| {
        let task = match entry {
            Err((problem, true)) => return Some(Job::Unreadable(problem)),
            Err((problem, false)) => Err(problem),
            Ok(Entry { board, goal, .. }) => {
                Ok(Task { board, goal: goal.map_or_else(|| usual_goal.clone(), Goal::Board) })
            }
        };
        index += 1;
        ((index - 1) % shard.count + 1 == shard.number).then_some(Job::Board(index, task))
    })
}
