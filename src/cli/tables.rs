//! `taquin tables`: the cache of pattern databases.

use std::time::Instant;

use clap::Subcommand;

use super::flags::{Puzzle, table_size};
use super::progress;
use super::status::{FAILURE, INTERRUPTED, Refusal, print};
use crate::formats::parse_size;
use crate::heuristics::pattern::{Database, Partition};
use crate::platform::MIB;
use crate::report::{Align, Format, Table, seconds};
use crate::{CachedTable, Shape, TableError, TableSize, Tables};

#[derive(Subcommand)]
pub enum Action {
    /// List the cached tables, and check each (the default)
    List,
    /// Build the tables for a size of board now
    Build {
        /// The board's rows and columns
        #[arg(value_name = "RxC", value_parser = parse_size)]
        shape: Shape,
        /// Which tables: on 4x4, standard is 7-7-1 and large is 7-8
        #[arg(value_parser = table_size(), default_value = "standard")]
        size: TableSize,
        /// blank-last (the default), blank-first, snail, a board, or a file that holds one
        #[arg(long)]
        goal: Option<String>,
    },
    /// Remove the cached tables
    Clear,
}

pub fn run(action: Option<&Action>) -> Result<u8, Refusal> {
    let tables = Tables::default();
    let Some(folder) = tables.folder().map(|folder| folder.display()) else {
        return Err(Refusal::new("there is no cache folder; name one in TAQUIN_CACHE_DIR", FAILURE));
    };
    let cannot = |verb, error| Refusal::new(format!("cannot {verb} {folder}: {error}"), FAILURE);
    let text = match action {
        None | Some(Action::List) => {
            let found = tables.list().map_err(|error| cannot("read", error))?;
            let bytes = found.iter().map(|table| table.bytes).sum();
            if found.is_empty() {
                format!("no tables in {folder}\n")
            } else {
                format!("{}{} in {folder}\n", listing(&found), mebibytes(bytes))
            }
        }
        Some(Action::Clear) => {
            let bytes = tables.clear().map_err(|error| cannot("clear", error))?;
            format!("freed {} in {folder}\n", mebibytes(bytes))
        }
        Some(Action::Build { shape, size, goal }) => build(&tables, *shape, *size, goal.as_deref())?,
    };
    Ok(print(text.as_bytes()))
}

fn mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / MIB as f64)
}

fn listing(found: &[CachedTable]) -> String {
    let columns = [
        ("board", Align::Left),
        ("tiles", Align::Right),
        ("size", Align::Right),
        ("state", Align::Left),
        ("file", Align::Left),
    ];
    let mut listing = Table::new(&columns);
    for table in found {
        let state = if table.sound { "sound" } else { "to be rebuilt" };
        let file = table.path.file_name().unwrap_or_default().display().to_string();
        listing.push(vec![
            table.shape.to_string(),
            table.tiles.to_string(),
            mebibytes(table.bytes),
            state.to_owned(),
            file,
        ]);
    }
    listing.render(Format::Text)
}

fn build(tables: &Tables, shape: Shape, size: TableSize, goal: Option<&str>) -> Result<String, Refusal> {
    let hints = Puzzle { goal: goal.map(str::to_owned), size: Some(shape) }.hints()?;
    let goal = hints.goal.unwrap_or_default().board(shape)?;
    let partition = Partition::built_in(&goal, size)?;
    let started = Instant::now();
    let database = Database::built_in(&goal, size, tables, &progress::watch(true)).map_err(|error| {
        Refusal::new(&error, if error == TableError::Interrupted { INTERRUPTED } else { FAILURE })
    })?;
    if !database.is_saved() {
        return Err(Refusal::new("the tables were built, but could not be saved", FAILURE));
    }
    Ok(format!(
        "the {partition} tables for {shape} are ready, after {}\n",
        seconds(started.elapsed().as_secs_f64())
    ))
}
