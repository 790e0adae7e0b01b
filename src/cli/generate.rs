//! `taquin generate`: boards to solve, one a line.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::time::Duration;

use clap::Args;
use rand::seq::SliceRandom;

use super::flags::{Puzzle, notation, seconds, text_of};
use super::progress;
use super::status::{FAILURE, INTERRUPTED, Refusal, say};
use crate::formats::{Goal, Notation, one_line, parse_moves, play};
use crate::puzzle::{Distances, seeded};
use crate::search::Budget;
use crate::{Board, Options, Shape, Solver};

pub const EXAMPLES: &str = "\
Examples:
  taquin generate --size 4x4 --count 100 --seed 1 > boards.txt
  taquin generate --depth 12 --count 30
  taquin generate --scramble 'D2 R U R D L2'";

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    puzzle: Puzzle,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same boards [default: a new one, which is told]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Only boards whose shortest solution has exactly this many moves
    #[arg(long, value_name = "D")]
    depth: Option<u16>,
    /// The one board that these moves make from the goal
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["count", "seed", "depth"])]
    scramble: Option<String>,
    /// With blank, the scramble's letters are the way that the blank goes, and not the tile
    #[arg(long, value_parser = notation(), requires = "scramble")]
    notation: Option<Notation>,
    /// Give up on a board of that depth after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60")]
    time_limit: Duration,
}

type Boards = Box<dyn Iterator<Item = Result<Board, String>>>;

pub fn run(arguments: &Generate, is_quiet: bool) -> Result<u8, Refusal> {
    // Only a search has progress to show, or anything to tidy up on Ctrl-C.
    let watch = arguments.depth.map(|_| progress::watch(true)).unwrap_or_default();
    let hints = arguments.puzzle.hints()?;
    let goal = match (hints.goal.unwrap_or_default(), hints.size) {
        (Goal::Board(goal), None) => goal,
        (goal, Some(size)) => goal.board(size)?,
        (goal, None) => goal.board(Shape::new(3, 3)?)?,
    };
    let mut options = Options { goal: Some(goal.clone()), watch: watch.clone(), ..Options::default() };
    options.limits.time = arguments.time_limit;
    // Whoever reads the boards would take them to be for the standard goal.
    let is_standard = goal == Board::goal(goal.shape());
    let mut heading = if is_standard { String::new() } else { format!("goal: {}\n", one_line(&goal)) };
    let mut out = BufWriter::new(io::stdout().lock());
    let mut written = Ok(());
    for board in boards(arguments, goal, options, is_quiet)?.take(arguments.count) {
        if watch.is_interrupted() {
            return Ok(INTERRUPTED);
        }
        let board = board.map_err(|problem| Refusal::new(problem, FAILURE))?;
        written = writeln!(out, "{}{}", std::mem::take(&mut heading), one_line(&board));
        if written.is_err() {
            break;
        }
    }
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write the boards: {error}").into())
        }
        _ => Ok(0),
    }
}

fn boards(arguments: &Generate, goal: Board, options: Options, is_quiet: bool) -> Result<Boards, String> {
    if let Some(scramble) = &arguments.scramble {
        let way = arguments.notation.filter(|&way| way == Notation::Blank).unwrap_or(Notation::Tile);
        let played = parse_moves(&text_of(scramble)?).and_then(|steps| play(&goal, &steps, Some(way), None));
        let advice = "--size gives the board's size, and --notation says whose way a letter is";
        let played = played.map_err(|error| format!("--scramble: {error}\n  {advice}"))?;
        return Ok(Box::new(std::iter::once(Ok(played.end))));
    }
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    if arguments.seed.is_none() && !is_quiet {
        say(&format!("seed: {seed}"));
    }
    let Some(depth) = arguments.depth.map(usize::from) else {
        return Ok(Box::new(Board::random_boards(&goal, seed).map(Ok)));
    };
    let Some(distances) = Distances::to(&goal) else {
        return Ok(Box::new(by_walking(goal, depth, seed, options)));
    };
    let (mut order, shape): (Vec<usize>, _) = ((0..distances.count_at(depth)).collect(), goal.shape());
    if order.is_empty() {
        let most = distances.greatest();
        return Err(format!("no {shape} board is {depth} moves from the goal; the farthest are {most}"));
    }
    if order.len() < arguments.count {
        say(&format!("note: the boards repeat, since those at depth {depth} number only {}", order.len()));
    }
    order.shuffle(&mut seeded(seed));
    Ok(Box::new(order.into_iter().cycle().map(move |index| Ok(distances.board_at(depth, index)))))
}

/// Boards at `depth`, where there are too many to list. A walk of n moves leads at most n moves further
/// from the goal, so random walks as long as what is still lacking never overshoot.
fn by_walking(
    goal: Board,
    depth: usize,
    seed: u64,
    options: Options,
) -> impl Iterator<Item = Result<Board, String>> {
    let (solver, mut random) = (Solver::default(), seeded(seed));
    std::iter::repeat_with(move || {
        let budget = Budget::start(options.limits, &options.watch);
        let (mut board, mut distance) = (goal.clone(), 0);
        while distance < depth {
            board = Board::scrambled(&board, depth - distance, &mut random);
            let result = solver.shortest(&board, &options).map_err(|error| error.to_string())?;
            let moves = result.moves.filter(|_| budget.check(0, 0).is_ok()).ok_or_else(|| {
                format!("no board at depth {depth} was found in time; lower --depth, or raise --time-limit")
            })?;
            distance = moves.len();
        }
        Ok(board)
    })
}
