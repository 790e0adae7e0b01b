//! A short solution at once, for a board of any size.
//!
//! Rows and columns are put in place one at a time until a small core is left, a beam search solves
//! that, and local search then shortens the whole.

mod beam;
mod effort;
mod reduce;
mod shorten;

use self::effort::Effort;
use self::reduce::{Area, Reducer};
use super::options::Options;
use super::result::SearchResult;
use crate::heuristics::pattern::Database;
use crate::platform::ThreadTime;
use crate::puzzle::{BLANK, Board, Direction, Shape, Tile};
use crate::search::{Budget, Counts, Outcome};

/// The beam search takes boards with sides up to this.
const CORE_SIDE: usize = 5;

/// The part of a goal that is left when the rest has been put in place.
pub struct Core {
    area: Area,
    /// Its own goal, in which the tiles are numbered afresh, in order.
    pub goal: Board,
}

impl Core {
    pub fn of(goal: &Board) -> Core {
        let (shape, blank) = (goal.shape(), goal.shape().row_col(goal.blank()));
        let span = |length: usize, blank: usize| {
            let side = length.min(CORE_SIDE);
            let first = blank.saturating_sub(side / 2).min(length - side);
            first..first + side
        };
        let area = Area { rows: span(shape.rows(), blank.0), cols: span(shape.cols(), blank.1) };
        let mut numbers = 1..;
        let renumber = |cell| if cell == goal.blank() { BLANK } else { numbers.next().unwrap_or(BLANK) };
        let cells = area.cells(shape).map(renumber).collect();
        let core_shape = Shape::new(area.rows.len(), area.cols.len()).expect("a core's sides are 2 to 5");
        Core { area, goal: Board::from_permutation(core_shape, cells) }
    }

    /// The core of `board`, whose other tiles are all in place, numbered as in the core's goal.
    fn cut_from(&self, board: &Board, goal: &Board) -> Board {
        let cells: Vec<usize> = self.area.cells(goal.shape()).collect();
        let number = |tile: Tile| {
            let home = cells
                .iter()
                .position(|&cell| goal.cells()[cell] == tile)
                .expect("the core holds its own tiles");
            self.goal.cells()[home]
        };
        Board::from_permutation(
            self.goal.shape(),
            cells.iter().map(|&cell| number(board.cells()[cell])).collect(),
        )
    }
}

/// `board` can reach `goal`, and `database` is for the goal of its `core`.
pub fn solve(
    board: &Board,
    goal: &Board,
    core: &Core,
    database: &Database,
    options: &Options,
) -> SearchResult {
    let clock = ThreadTime::now();
    let counts = Counts { generated: 1, max_frontier: 1, ..Counts::default() };
    let mut effort = Effort { budget: Budget::start(options.limits, &options.watch), counts, next_check: 0 };
    let mut result = match blank_ways(board, goal, core, database, &mut effort) {
        Ok(ways) => {
            let mut board = board.clone();
            let moves: Vec<_> = ways.into_iter().filter_map(|way| board.move_blank(way)).collect();
            SearchResult {
                depth: moves.len() as u32,
                moves: Some(moves),
                ..SearchResult::new(Outcome::Solved)
            }
        }
        Err(outcome) => SearchResult::new(outcome),
    };
    (result.counts, result.cpu_time) = (effort.counts, clock.elapsed());
    result
}

fn blank_ways(
    board: &Board,
    goal: &Board,
    core: &Core,
    database: &Database,
    effort: &mut Effort,
) -> Result<Vec<Direction>, Outcome> {
    // Reducing would scatter a board that is a few moves from the goal, so try those first.
    if let Some(ways) = shorten::nearby(board, goal, effort)? {
        return Ok(ways);
    }
    let (reduced, mut ways) = Reducer::new(board, goal).reduce_to(&core.area, effort)?;
    ways.extend(beam::search(&core.cut_from(&reduced, goal), database, effort)?);
    match shorten::shorten(board, &mut ways, effort) {
        // A limit that cuts the shortening short still leaves a solution.
        Err(Outcome::Interrupted) => Err(Outcome::Interrupted),
        _ => Ok(ways),
    }
}
