//! The command line's flags and subcommands.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};

use super::flags::seconds;
use super::{solve, tables};

const EXAMPLES: &str = "\
Examples:
  taquin                                  start the REPL
  taquin homework.scm --report out.html   run a script, and report on its searches
  taquin -e \"(search '((1 2 3) (X 5 6) (4 7 8)) bfs #f -1)\"
  taquin solve 123/456/708";

/// A small Scheme with sliding-puzzle search built in.
#[derive(Parser)]
#[command(name = "taquin", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub program: Program,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve boards, and print one result a line
    #[command(after_help = solve::EXAMPLES)]
    Solve(Box<solve::Solve>),
    /// List, build or clear the cached pattern databases
    Tables {
        #[command(subcommand)]
        action: Option<tables::Action>,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
    /// Print every built-in name with its help, as Markdown
    Reference,
}

#[derive(Args, Default)]
pub struct Program {
    /// A script to run. Without one, and without -e, read from the REPL or from piped input
    #[arg(value_name = "FILE.scm")]
    pub script: Option<PathBuf>,
    /// Arguments for the script's (command-line); put -- before any that look like flags
    #[arg(value_name = "ARG", allow_negative_numbers = true)]
    pub script_arguments: Vec<String>,
    /// Evaluate an expression and print its value, after the script; may be repeated
    #[arg(short, long = "eval", value_name = "EXPR", allow_hyphen_values = true)]
    pub expressions: Vec<String>,
    /// Enter the REPL afterwards
    #[arg(short, long)]
    pub interactive: bool,
    /// Do not print the values of top-level expressions
    #[arg(short, long)]
    pub quiet: bool,
    /// Write an HTML report of every search, even after an error
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Read names without regard to case
    #[arg(long)]
    pub fold_case: bool,
    /// Stop the whole program after this many seconds; at the REPL, each input
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    pub time_limit: Option<Duration>,
    /// Keep the program's data and searches within this many MiB
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..), help_heading = "Limits")]
    pub memory_limit: Option<u32>,
    /// Let the program read only the files named on this command line, and write none
    #[arg(long, help_heading = "Limits")]
    pub sandbox: bool,
}
