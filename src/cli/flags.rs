//! The values of flags that several commands share.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::status::cannot;
use crate::formats::{Goal, Hints, Notation, parse_goal, parse_size};
use crate::platform::{MIB, decode};
use crate::{Shape, TableSize};

/// The most that a file of one board or one solution may hold. It keeps an endless one out.
const MAX_TEXT: u64 = 512 * MIB as u64;

/// Which puzzle a command is about.
#[derive(Args)]
pub struct Puzzle {
    /// blank-last (the default), blank-first, snail, a board, or a file that holds one
    #[arg(long)]
    pub goal: Option<String>,
    /// The rows and columns, where no board's text gives them
    #[arg(long, value_name = "RxC", value_parser = parse_size)]
    pub size: Option<Shape>,
}

impl Puzzle {
    pub fn hints(&self) -> Result<Hints, String> {
        let goal = self.goal.as_deref().map(|argument| {
            let text = if Goal::named(argument).is_some() { argument.to_owned() } else { text_of(argument)? };
            parse_goal(&text, self.size).map_err(|error| match Path::new(argument).is_file() {
                true => format!("{argument}: {error}"),
                false => error.to_string(),
            })
        });
        let goal = goal.transpose().map_err(|problem| format!("--goal: {problem}"))?;
        Ok(Hints { size: self.size, goal, ..Hints::default() })
    }
}

/// The text that an argument stands for: a file's, standard input's, or its own.
pub fn text_of(argument: &str) -> Result<String, String> {
    let path = Path::new(argument);
    let has_extension = path
        .extension()
        .is_some_and(|end| end.len() > 2 && end.to_string_lossy().chars().all(char::is_alphabetic));
    let source: io::Result<Box<dyn Read>> = match argument {
        "-" => Ok(Box::new(io::stdin())),
        _ if path.exists() && !path.is_dir() || has_extension && !argument.contains([' ', '\n']) => {
            File::open(path).map(|file| Box::new(file) as _)
        }
        _ => return Ok(argument.to_owned()),
    };
    let mut bytes = Vec::new();
    match source.and_then(|source| source.take(MAX_TEXT).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 == MAX_TEXT => {
            Err(format!("{argument} is longer than {} MiB", MAX_TEXT >> 20))
        }
        Ok(_) => Ok(decode(&bytes)),
        Err(error) => Err(cannot("read", path, &error)),
    }
}

pub fn notation() -> impl TypedValueParser<Value = Notation> {
    one_of(Notation::NAMED)
}

pub fn table_size() -> impl TypedValueParser<Value = TableSize> {
    one_of(TableSize::ALL.map(|size| (size.name(), size)))
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let named = move |name: String| {
        choices.into_iter().find(|choice| choice.0 == name).expect("clap has checked it").1
    };
    PossibleValuesParser::new(choices.map(|(name, _)| name)).map(named)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}
