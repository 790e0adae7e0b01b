//! The flags of `taquin solve`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::input::Shard;
use crate::TableSize;
use crate::cli::flags::{Puzzle, notation, seconds, table_size};
use crate::formats::Notation;

pub const EXAMPLES: &str = "\
Examples:
  taquin solve 867/254/301 --steps
  taquin solve boards.txt --goal blank-first --json
  taquin solve huge.txt --fast
  taquin solve large.txt --within 2
  taquin solve 123/705/846 --load mine.scm --method astar --heuristic my-heuristic";

#[derive(Args)]
pub struct Solve {
    /// A board such as 123/456/708, files of boards, or - for standard input
    #[arg(value_name = "BOARD|FILE|-", required = true, allow_negative_numbers = true)]
    pub inputs: Vec<String>,
    #[command(flatten)]
    pub puzzle: Puzzle,
    /// Boards alternate: a start, then its goal
    #[arg(long, conflicts_with = "goal_column")]
    pub pairs: bool,
    /// The column or JSON key that holds the boards; without a header, the place of the first tile
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,
    /// The column or JSON key that holds their goals
    #[arg(long, value_name = "NAME")]
    pub goal_column: Option<String>,
    /// How to write moves: 4 up, 8 right; the tile's way, UR; the blank's, DL; or 4 8
    #[arg(long, value_parser = notation(), default_value = "words")]
    pub notation: Notation,
    /// Print each result as a line of JSON
    #[arg(long)]
    pub json: bool,
    /// Draw the board after every move
    #[arg(long, conflicts_with = "json")]
    pub steps: bool,
    /// Write an HTML report of the searches
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Give a short solution at once, on any size, and not the shortest
    #[arg(long, conflicts_with_all = ["method", "heuristic", "tables", "load"], help_heading = "Method")]
    pub fast: bool,
    /// Give the shortest solution found in this many seconds for each board, on any size
    #[arg(
        long,
        value_name = "SECONDS",
        value_parser = seconds,
        conflicts_with_all = ["fast", "method", "heuristic", "load"],
        help_heading = "Method"
    )]
    pub within: Option<Duration>,
    /// Use just this size of pattern databases, and build them if need be
    #[arg(long, value_name = "SIZE", value_parser = table_size())]
    #[arg(conflicts_with_all = ["method", "heuristic", "load"], help_heading = "Method")]
    pub tables: Option<TableSize>,
    /// bfs, dfs, ids, ucs, greedy, astar, idastar, rbfs, bidirectional, or an expression that gives a queue function
    #[arg(long, help_heading = "Method")]
    pub method: Option<String>,
    /// A heuristic's name, or an expression that gives one [default with --method: manhattan]
    #[arg(long, help_heading = "Method")]
    pub heuristic: Option<String>,
    /// Load a script that defines the heuristic or the method; may be repeated
    #[arg(long, value_name = "FILE.scm", help_heading = "Method")]
    pub load: Vec<PathBuf>,
    /// Read the loaded scripts' names without regard to case
    #[arg(long, help_heading = "Method")]
    pub fold_case: bool,
    /// Let the loaded scripts read no other file and write none, and cache no tables
    #[arg(long, help_heading = "Method")]
    pub sandbox: bool,
    /// Give up on a board whose search needs more than this many MiB
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Batches")]
    pub memory_limit: Option<u32>,
    /// Give up on a board after this many seconds [default: 3600]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Batches")]
    pub time_limit: Option<Duration>,
    /// Search on this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "Batches")]
    pub threads: Option<u16>,
    /// Answer each board as soon as it has been read, and hold none back for a goal that may follow
    #[arg(long, help_heading = "Batches")]
    pub line_buffered: bool,
    /// Solve only every Nth board, from the Ith on; I is from 1 to N
    #[arg(
        long,
        value_name = "I/N",
        default_value = "1/1",
        hide_default_value = true,
        help_heading = "Batches"
    )]
    pub shard: Shard,
}
