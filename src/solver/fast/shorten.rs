//! Small IDA* searches, on a board of any size: for a goal that is near, and for shortcuts in a solution.

use super::effort::Effort;
use super::ways::push_way;
use crate::puzzle::{BLANK, Board, Direction, Shape, Tile};
use crate::search::Outcome;

/// The lengths of the stretches, one sweep over the solution for each.
const STRETCHES: [usize; 3] = [16, 24, 32];

/// The states that the sweeps may generate for each move of the solution, and at most.
const STATES_PER_MOVE: u64 = 150;
const MOST_STATES: u64 = 30_000_000;

/// The states spent on the chance that the whole board is easy, for each cell.
const NEARBY_STATES_PER_CELL: u64 = 200;

/// No search here goes deeper, which bounds its recursion.
const DEEPEST: usize = 200;

/// A shortest solution, if a small search finds one.
pub fn nearby(board: &Board, goal: &Board, effort: &mut Effort) -> Result<Option<Vec<Direction>>, Outcome> {
    let mut search = Shortcut::new(board);
    search.target = goal.positions().into_iter().map(|cell| search.places[cell]).collect();
    let tiles = board.cells().iter().enumerate().filter(|&(_, &tile)| tile != BLANK);
    let estimate = tiles.map(|(cell, &tile)| search.distance(tile, cell)).sum();
    let found = search.find(estimate, DEEPEST, NEARBY_STATES_PER_CELL * board.cells().len().min(2500) as u64);
    effort.spend(search.generated, 0)?;
    Ok(found.then_some(search.found))
}

/// Shortens the blank's `ways` from `board`. If a limit stops it, they lead to the same board still.
pub fn shorten(board: &Board, ways: &mut Vec<Direction>, effort: &mut Effort) -> Result<(), Outcome> {
    let states_per_move = STATES_PER_MOVE.min(MOST_STATES / ways.len().max(1) as u64).max(1);
    for stretch in STRETCHES {
        *ways = sweep(board, ways, stretch, states_per_move * stretch as u64 / 2, effort)?;
    }
    Ok(())
}

/// Tries stretches that overlap by half, each with up to `states` states.
fn sweep(
    board: &Board,
    ways: &[Direction],
    stretch: usize,
    states: u64,
    effort: &mut Effort,
) -> Result<Vec<Direction>, Outcome> {
    let mut search = Shortcut::new(board);
    let (mut done, mut window) = (Vec::with_capacity(ways.len()), Vec::new());
    let mut rest = ways.iter().copied();
    loop {
        window.extend(rest.by_ref().take(stretch - window.len()));
        let estimate = search.aim(&window);
        if search.find(estimate, window.len().saturating_sub(2), states) {
            window.clone_from(&search.found);
        }
        effort.spend(search.generated, done.len())?;
        let settled = if rest.len() == 0 { window.len() } else { window.len().saturating_sub(stretch / 2) };
        for way in window.drain(..settled) {
            search.settle(way);
            push_way(&mut done, way);
        }
        if rest.len() == 0 {
            return Ok(done);
        }
    }
}

/// IDA* with Manhattan distance, to a target that changes too often for tables to be made for it.
struct Shortcut {
    shape: Shape,
    cells: Vec<Tile>,
    blank: usize,
    places: Vec<(u16, u16)>,
    /// Where each tile is to go. Between searches, that is where it is, but for the tiles in `aimed`.
    target: Vec<(u16, u16)>,
    aimed: Vec<(Tile, usize)>,
    generated: u64,
    found: Vec<Direction>,
}

impl Shortcut {
    fn new(board: &Board) -> Shortcut {
        let shape = board.shape();
        let places: Vec<(u16, u16)> = (0..shape.cells())
            .map(|cell| shape.row_col(cell))
            .map(|(row, col)| (row as u16, col as u16))
            .collect();
        let target = board.positions().into_iter().map(|cell| places[cell]).collect();
        let (cells, blank) = (board.cells().to_vec(), board.blank());
        Shortcut { shape, cells, blank, places, target, aimed: Vec::new(), generated: 0, found: Vec::new() }
    }

    #[inline]
    fn neighbour(&self, cell: usize, way: Direction) -> Option<usize> {
        let (row, col) = self.places[cell];
        match way {
            Direction::Up => (row > 0).then(|| cell - self.shape.cols()),
            Direction::Left => (col > 0).then(|| cell - 1),
            Direction::Down => (usize::from(row) + 1 < self.shape.rows()).then(|| cell + self.shape.cols()),
            Direction::Right => (usize::from(col) + 1 < self.shape.cols()).then(|| cell + 1),
        }
    }

    #[inline]
    fn distance(&self, tile: Tile, cell: usize) -> usize {
        let (place, target) = (self.places[cell], self.target[usize::from(tile)]);
        usize::from(place.0.abs_diff(target.0)) + usize::from(place.1.abs_diff(target.1))
    }

    /// Moves the blank, and gives the tile that slid and the cell that it slid to.
    fn step(&mut self, way: Direction) -> (Tile, usize) {
        let (to, from) = (self.blank, self.neighbour(self.blank, way).expect("the blank stays on the board"));
        self.cells.swap(from, to);
        self.blank = from;
        (self.cells[to], to)
    }

    /// Takes a step for good.
    fn settle(&mut self, way: Direction) {
        self.forget_aim();
        let (tile, cell) = self.step(way);
        self.target[usize::from(tile)] = self.places[cell];
    }

    fn forget_aim(&mut self) {
        for (tile, cell) in self.aimed.drain(..) {
            self.target[usize::from(tile)] = self.places[cell];
        }
    }

    /// Aims at the board that `ways` lead to, and gives its Manhattan distance.
    fn aim(&mut self, ways: &[Direction]) -> usize {
        self.forget_aim();
        for &way in ways {
            let (tile, cell) = self.step(way);
            if self.aimed.iter().all(|&(aimed, _)| aimed != tile) {
                self.aimed.push((tile, self.blank));
            }
            self.target[usize::from(tile)] = self.places[cell];
        }
        for way in ways.iter().rev() {
            self.step(way.opposite());
        }
        self.aimed.iter().map(|&(tile, cell)| self.distance(tile, cell)).sum()
    }

    /// Whether it `found` a way of at most `longest` moves within about `states` states.
    fn find(&mut self, estimate: usize, longest: usize, states: u64) -> bool {
        self.generated = 0;
        self.found.clear();
        let mut slacks = (estimate..=longest).step_by(2).map(|bound| (bound - estimate) / 2);
        let found = slacks.any(|slack| self.descend(estimate, slack, None, states));
        self.found.reverse();
        found
    }

    /// `slack` is how many more moves may take a tile away from its target.
    fn descend(&mut self, estimate: usize, slack: usize, back: Option<Direction>, states: u64) -> bool {
        if estimate == 0 {
            return true;
        }
        let blank = self.blank;
        for way in Direction::ALL.into_iter().filter(|&way| Some(way) != back) {
            let Some(cell) = self.neighbour(blank, way).filter(|_| self.generated < states) else { continue };
            let tile = self.cells[cell];
            let strays = usize::from(self.distance(tile, blank) > self.distance(tile, cell));
            self.generated += 1;
            if strays <= slack {
                (self.cells[blank], self.cells[cell], self.blank) = (tile, BLANK, cell);
                let found =
                    self.descend(estimate + 2 * strays - 1, slack - strays, Some(way.opposite()), states);
                (self.cells[blank], self.cells[cell], self.blank) = (BLANK, tile, blank);
                if found {
                    self.found.push(way);
                    return true;
                }
            }
        }
        false
    }
}
