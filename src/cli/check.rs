//! `taquin check`: marks one solution.

use std::time::Duration;

use clap::Args;

use super::flags::{Puzzle, notation, seconds, text_of};
use super::progress;
use super::status::{FAILURE, INTERRUPTED, Refusal, WRONG_CALL, print, say};
use crate::formats::{Notation, denies_solution, parse_board, parse_moves};
use crate::lab::{Mark, Marked, mark_answer};
use crate::{Options, Solver};

pub const EXAMPLES: &str = "\
Examples:
  taquin check 123/056/478 '4 up, 7 left, 8 left'
  taquin check 123/056/478 DRR
  my-solver board.txt | taquin check board.txt -";

#[derive(Args)]
pub struct Check {
    /// A board, a file that holds one, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: String,
    /// Moves in any notation, or "no solution"; a file that holds them; or -
    #[arg(allow_negative_numbers = true)]
    solution: String,
    #[command(flatten)]
    puzzle: Puzzle,
    /// Whether letters are the tile's way or the blank's [default: both are tried]
    #[arg(long, value_parser = notation())]
    notation: Option<Notation>,
    /// Look this long for a shorter solution
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    time_limit: Duration,
}

pub fn run(arguments: &Check) -> Result<u8, Refusal> {
    if arguments.board == "-" && arguments.solution == "-" {
        return Err("only one of the board and the solution can come from standard input".into());
    }
    let hints = arguments.puzzle.hints()?;
    let (entry, notes) =
        parse_board(&text_of(&arguments.board)?, &hints).map_err(|error| format!("the board: {error}"))?;
    notes.iter().for_each(|note| say(&format!("note: {note}")));
    let goal = entry.goal.map_or_else(|| hints.goal.unwrap_or_default().board(entry.board.shape()), Ok)?;
    let text = text_of(&arguments.solution)?;
    let steps = match (!denies_solution(&text)).then(|| parse_moves(&text)).transpose() {
        Ok(steps) => steps,
        Err(error) => return Ok(announce(Marked::invalid(error))),
    };
    // Until here Ctrl-C needs no help, even while standard input is read.
    let mut options = Options { goal: Some(goal), watch: progress::watch(true), ..Options::default() };
    options.limits.time = arguments.time_limit;
    let marked =
        mark_answer(&entry.board, steps.as_deref(), arguments.notation, &Solver::default(), &options);
    if options.watch.is_interrupted() {
        return Ok(INTERRUPTED);
    }
    let mut marked = marked?;
    if let Some(why) = marked.unfinished.take().and_then(|search| options.limits.explain(&search)) {
        marked.remarks.insert(0, format!("it may be a shortest one too, but {why}"));
    }
    Ok(announce(marked))
}

/// Prints the mark, and gives the exit status.
fn announce(Marked { mark, remarks, .. }: Marked) -> u8 {
    let colon = if remarks.is_empty() { "" } else { ": " };
    match print(format!("{}{colon}{}\n", mark.name(), remarks.join("; ")).as_bytes()) {
        0 if mark == Mark::Invalid => FAILURE,
        0 => 0,
        _ => WRONG_CALL,
    }
}
