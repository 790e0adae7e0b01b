//! `taquin tables`: the cache of pattern databases.

use std::time::Instant;

use clap::Subcommand;

use super::flags::{Puzzle, Size};
use super::progress;
use super::status::{FAILURE, INTERRUPTED, WRONG_CALL, print, say};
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
        #[arg(default_value = "standard")]
        size: Size,
        /// blank-last (the default), blank-first, snail, a board, or a file that holds one
        #[arg(long)]
        goal: Option<String>,
    },
    /// Remove the cached tables
    Clear,
}

/// Returns the exit status.
pub fn run(action: Option<&Action>) -> u8 {
    let tables = Tables::default();
    let Some(folder) = tables.folder().map(|folder| folder.display()) else {
        say("error: there is no cache folder; name one in TAQUIN_CACHE_DIR");
        return FAILURE;
    };
    let done = match action {
        None | Some(Action::List) => match tables.list() {
            Ok(found) if found.is_empty() => Ok(format!("no tables in {folder}\n")),
            Ok(found) => Ok(format!(
                "{}{} in {folder}\n",
                listing(&found),
                mebibytes(found.iter().map(|table| table.bytes).sum())
            )),
            Err(error) => Err((format!("cannot read {folder}: {error}"), FAILURE)),
        },
        Some(Action::Clear) => match tables.clear() {
            Ok(bytes) => Ok(format!("freed {} in {folder}\n", mebibytes(bytes))),
            Err(error) => Err((format!("cannot clear {folder}: {error}"), FAILURE)),
        },
        Some(Action::Build { shape, size, goal }) => build(&tables, *shape, (*size).into(), goal.as_deref()),
    };
    done.map(|text| print(text.as_bytes())).unwrap_or_else(|(problem, status)| {
        say(&format!("error: {problem}"));
        status
    })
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

fn build(tables: &Tables, shape: Shape, size: TableSize, goal: Option<&str>) -> Result<String, (String, u8)> {
    let wrong = |problem: &dyn ToString| (problem.to_string(), WRONG_CALL);
    let hints =
        Puzzle { goal: goal.map(str::to_owned), size: Some(shape) }.hints().map_err(|error| wrong(&error))?;
    let goal = hints.goal.unwrap_or_default().board(shape).map_err(|error| wrong(&error))?;
    let partition = Partition::built_in(&goal, size).map_err(|error| wrong(&error))?;
    let started = Instant::now();
    let database = Database::built_in(&goal, size, tables, &progress::watch(true)).map_err(|error| {
        (error.to_string(), if error == TableError::Interrupted { INTERRUPTED } else { FAILURE })
    })?;
    if !database.is_saved() {
        return Err(("the tables were built, but could not be saved".to_owned(), FAILURE));
    }
    Ok(format!(
        "the {partition} tables for {shape} are ready, after {}\n",
        seconds(started.elapsed().as_secs_f64())
    ))
}
