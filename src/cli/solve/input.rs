//! From the command's arguments to a stream of numbered boards.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::Board;
use crate::cli::status::cannot;
use crate::formats::{Entry, Goal, Hints, Item, TextError, parse_board, read_boards};

/// One of several parts of a batch: the boards whose index leaves `number` when divided by `count`.
#[derive(Clone, Copy)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    fn holds(self, index: u64) -> bool {
        (index - 1) % self.count + 1 == self.number
    }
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

pub enum BoardSource {
    Text(String),
    File(PathBuf),
    StandardInput,
}

impl BoardSource {
    /// The arguments are files, or boards, or the pieces of one board that the shell has split.
    pub fn all(arguments: &[String], hints: &Hints) -> Result<Vec<BoardSource>, String> {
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
            return Ok(vec![BoardSource::Text(arguments.join(" "))]);
        }
        if hints.pairs && !arguments.iter().any(is_file) {
            return Ok(vec![BoardSource::Text(arguments.join("\n\n"))]);
        }
        let source = |argument: &String| match argument.as_str() {
            "-" => BoardSource::StandardInput,
            _ if is_file(argument) => BoardSource::File(argument.into()),
            _ => BoardSource::Text(argument.clone()),
        };
        Ok(arguments.iter().map(source).collect())
    }

    fn name(&self) -> Option<String> {
        match self {
            BoardSource::Text(_) => None,
            BoardSource::File(path) => Some(path.display().to_string()),
            BoardSource::StandardInput => Some("standard input".to_owned()),
        }
    }

    /// Its bytes, and whether a person types them.
    fn open(self) -> Result<(Box<dyn Read>, bool), String> {
        match self {
            BoardSource::Text(text) => Ok((Box::new(Cursor::new(text)), false)),
            BoardSource::StandardInput => Ok((Box::new(io::stdin()), io::stdin().is_terminal())),
            BoardSource::File(path) => {
                let file = File::open(&path).map_err(|error| cannot("read", &path, &error))?;
                let is_terminal = file.is_terminal();
                Ok((Box::new(file), is_terminal))
            }
        }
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
    /// A source that could not be read to its end, or held no board.
    Unreadable(String),
    Note(String),
}

/// All that is to be solved.
pub struct Input {
    pub sources: Vec<BoardSource>,
    pub hints: Hints,
    pub shard: Shard,
}

impl Input {
    /// Hands the shard's boards to `send` as they are read, until that breaks off.
    pub fn read(self, mut send: impl FnMut(Job) -> ControlFlow<()>) -> ControlFlow<()> {
        let is_one_of_many = self.sources.len() > 1;
        let usual_goal = self.hints.goal.clone().unwrap_or_default();
        let mut index = 0;
        for source in self.sources {
            let name = source.name();
            let describe = |error: TextError, needs_name: bool| match &name {
                Some(name) if needs_name => format!("{name}: {error}"),
                Some(_) => error.to_string(),
                None => TextError { line: None, ..error }.to_string(),
            };
            let (bytes, is_terminal) = match source.open() {
                Ok(opened) => opened,
                Err(problem) => {
                    send(Job::Unreadable(problem))?;
                    continue;
                }
            };
            let hints =
                Hints { is_line_buffered: self.hints.is_line_buffered || is_terminal, ..self.hints.clone() };
            let ended = read_boards(bytes, &hints, |item| {
                let task = match item {
                    Item::Note(note) => return send(Job::Note(describe(note, is_one_of_many))),
                    Item::Board(Err(error)) => Err(describe(error, is_one_of_many)),
                    Item::Board(Ok(Entry { board, goal, .. })) => {
                        Ok(Task { board, goal: goal.map_or_else(|| usual_goal.clone(), Goal::Board) })
                    }
                };
                index += 1;
                if self.shard.holds(index) {
                    send(Job::Board(index, task))
                } else {
                    ControlFlow::Continue(())
                }
            });
            if let Err(error) = ended {
                send(Job::Unreadable(describe(error, true)))?;
            }
        }
        ControlFlow::Continue(())
    }
}
