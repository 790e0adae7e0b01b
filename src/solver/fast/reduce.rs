//! A first solution: puts a board's outer rows and columns in place, a tile at a time, as a person would.
//!
//! Wherever two ways are equally long, it takes the one that slides the other tiles towards their homes.

use std::collections::VecDeque;
use std::ops::Range;

use super::effort::Effort;
use super::ways::push_way;
use crate::puzzle::{Board, Direction, Tile};
use crate::search::Outcome;

/// A rectangle of cells.
#[derive(PartialEq, Eq)]
struct Area {
    rows: Range<usize>,
    cols: Range<usize>,
}

pub struct Reducer<'a> {
    board: Board,
    goal: &'a Board,
    /// Each cell's row and column.
    places: Vec<(u16, u16)>,
    /// By tile: its cell now, and in the goal.
    cell_of: Vec<usize>,
    homes: Vec<usize>,
    /// The cells that the blank must keep out of.
    locked: Vec<bool>,
    ways: Vec<Direction>,
    /// Steps taken since the effort was last told.
    uncounted: u64,
    /// For [`Reducer::detour`]: the way by which it entered each cell, and the cells in the order entered.
    entered_by: Vec<Option<Direction>>,
    entered: Vec<usize>,
}

impl<'a> Reducer<'a> {
    pub fn new(board: &Board, goal: &'a Board) -> Reducer<'a> {
        let (shape, cells) = (board.shape(), board.cells().len());
        Reducer {
            board: board.clone(),
            goal,
            places: (0..cells)
                .map(|cell| shape.row_col(cell))
                .map(|(row, col)| (row as u16, col as u16))
                .collect(),
            cell_of: board.positions(),
            homes: goal.positions(),
            locked: vec![false; cells],
            ways: Vec::new(),
            uncounted: 0,
            entered_by: vec![None; cells],
            entered: Vec::new(),
        }
    }

    /// The blank's ways to the goal.
    pub fn solve(mut self, effort: &mut Effort) -> Result<Vec<Direction>, Outcome> {
        let shape = self.board.shape();
        // The 2×2 cells that are left to the last hold the blank's home.
        let (row, col) = shape.row_col(self.goal.blank());
        let (row, col) = (row.min(shape.rows() - 2), col.min(shape.cols() - 2));
        let core = Area { rows: row..row + 2, cols: col..col + 2 };
        let mut area = Area { rows: 0..shape.rows(), cols: 0..shape.cols() };
        while area != core {
            // Taking the shorter line keeps the rest square, and so its distances short.
            let takes_row =
                area.cols == core.cols || (area.rows != core.rows && area.rows.len() >= area.cols.len());
            let (lines, kept, along, line_stride, stride) = match takes_row {
                true => (&mut area.rows, &core.rows, &area.cols, shape.cols(), 1),
                false => (&mut area.cols, &core.cols, &area.rows, 1, shape.cols()),
            };
            let (line, inward) = if kept.start - lines.start >= lines.end - kept.end {
                lines.start += 1;
                (lines.start - 1, line_stride as isize)
            } else {
                lines.end -= 1;
                (lines.end, -(line_stride as isize))
            };
            let mut cells: Vec<usize> =
                along.clone().map(|place| line * line_stride + place * stride).collect();
            if self.distance(self.board.blank(), cells[0])
                > self.distance(self.board.blank(), cells[cells.len() - 1])
            {
                cells.reverse();
            }
            self.place_line(&cells, inward, effort)?;
        }
        // Going round and round, the blank passes through every board that is left.
        let mut back = None;
        while self.board != *self.goal {
            let onward = self.exits(self.board.blank()).find(|&(way, _)| Some(way) != back);
            let (way, _) = onward.expect("each of 2×2 cells has two neighbours");
            self.step(way);
            back = Some(way.opposite());
        }
        Ok(self.ways)
    }

    /// Adding `inward` to a cell of the line gives its neighbour on the next line.
    fn place_line(&mut self, cells: &[usize], inward: isize, effort: &mut Effort) -> Result<(), Outcome> {
        let (&[last_but_one, last], others) =
            cells.split_last_chunk().map(|(others, two)| (two, others)).expect("a line has two cells");
        for &cell in others {
            self.bring(self.goal.cells()[cell], cell, &[]);
            self.locked[cell] = true;
            effort.spend(std::mem::take(&mut self.uncounted), self.ways.len())?;
        }
        let inwards = |cell: usize, lines: isize| cell.wrapping_add_signed(inward * lines);
        let window = [0, 1, 2].map(|lines| [inwards(last_but_one, lines), inwards(last, lines)]);
        self.place_pair(window.as_flattened());
        (self.locked[last_but_one], self.locked[last]) = (true, true);
        effort.spend(std::mem::take(&mut self.uncounted), self.ways.len())
    }

    /// The last two tiles of a line must go in together. `window` is their homes and the two pairs of
    /// cells behind: once both tiles and the blank are in there, a small search finishes the job.
    fn place_pair(&mut self, window: &[usize]) {
        let [first, second] = [0, 1].map(|place| self.goal.cells()[window[place]]);
        let cell_of = |this: &Self, tile: Tile| this.cell_of[usize::from(tile)];
        if [cell_of(self, first), cell_of(self, second)] == window[..2] {
            return;
        }
        self.bring(first, window[1], &[]);
        self.locked[window[1]] = true;
        self.bring(second, window[3], window);
        let held = cell_of(self, second);
        self.locked[held] = true;
        let entrance = if held == window[4] { window[5] } else { window[4] };
        self.lead_blank(entrance, window);
        (self.locked[held], self.locked[window[1]]) = (false, false);

        let mut seen = Vec::new();
        let mut queue = VecDeque::from([([window[1], held, self.board.blank()], Vec::new())]);
        while let Some((cells @ [.., blank], ways)) = queue.pop_front() {
            if cells[..2] == window[..2] {
                return ways.into_iter().for_each(|way| self.step(way));
            }
            for (way, next) in self.exits(blank).filter(|(_, next)| window.contains(next)) {
                let after = cells.map(|cell| {
                    if cell == next {
                        blank
                    } else if cell == blank {
                        next
                    } else {
                        cell
                    }
                });
                if !seen.contains(&after) {
                    seen.push(after);
                    queue.push_back((after, [&ways[..], &[way]].concat()));
                }
            }
        }
        unreachable!("two tiles can take any places on 3×2 cells");
    }

    /// Slides `tile` to `target`, or only until it is on one of the cells that are `near_enough`.
    fn bring(&mut self, tile: Tile, target: usize, near_enough: &[usize]) {
        loop {
            let cell = self.cell_of[usize::from(tile)];
            if cell == target || near_enough.contains(&cell) {
                return;
            }
            // The nearer of two cells alternates, and a staircase takes 3 moves a step where a line takes 5.
            let onward = self
                .exits(cell)
                .filter(|&(_, next)| self.distance(next, target) < self.distance(cell, target));
            let preference = |&(_, next): &(Direction, usize)| {
                (self.distance(self.board.blank(), next), self.imbalance(next, target))
            };
            let (way, next) = onward.min_by_key(preference).expect("the cells still free leave a way");
            self.locked[cell] = true;
            self.lead_blank(next, &[]);
            self.locked[cell] = false;
            self.step(way.opposite());
        }
    }

    /// Takes the blank to `target`, or only until it is on one of the cells that are `near_enough`.
    fn lead_blank(&mut self, target: usize, near_enough: &[usize]) {
        while self.board.blank() != target && !near_enough.contains(&self.board.blank()) {
            let blank = self.board.blank();
            let onward = self
                .exits(blank)
                .filter(|&(_, next)| self.distance(next, target) < self.distance(blank, target));
            let preference = |&(_, next): &(Direction, usize)| {
                let home = self.homes[usize::from(self.board.cells()[next])];
                (self.distance(blank, home) > self.distance(next, home), self.imbalance(next, target))
            };
            match onward.min_by_key(preference) {
                Some((way, _)) => self.step(way),
                None => self.detour(target, near_enough),
            }
        }
    }

    /// Leads the blank round locked cells, by a shortest way to a cell that is nearer to `target`.
    fn detour(&mut self, target: usize, near_enough: &[usize]) {
        let start = self.board.blank();
        let mut entered = std::mem::take(&mut self.entered);
        entered.push(start);
        let mut expanded = 0;
        let mut end = loop {
            let cell = *entered.get(expanded).expect("locked cells never wall the blank in");
            if self.distance(cell, target) < self.distance(start, target) || near_enough.contains(&cell) {
                break cell;
            }
            for way in Direction::ALL {
                if let Some(next) =
                    self.exit(cell, way).filter(|&next| next != start && self.entered_by[next].is_none())
                {
                    self.entered_by[next] = Some(way);
                    entered.push(next);
                }
            }
            expanded += 1;
        };
        let mut ways = Vec::new();
        while let Some(way) = self.entered_by[end] {
            ways.push(way);
            end = self.board.shape().neighbour(end, way.opposite()).expect("the way leads back");
        }
        entered.drain(..).for_each(|cell| self.entered_by[cell] = None);
        self.entered = entered;
        ways.into_iter().rev().for_each(|way| self.step(way));
    }

    fn step(&mut self, way: Direction) {
        let blank = self.board.blank();
        let slid = self.board.move_blank(way).expect("the blank stays on the board");
        self.cell_of[usize::from(slid.tile)] = blank;
        self.uncounted += 1;
        push_way(&mut self.ways, way);
    }

    fn exit(&self, cell: usize, way: Direction) -> Option<usize> {
        self.board.shape().neighbour(cell, way).filter(|&next| !self.locked[next])
    }

    /// The free cells next to `cell`.
    fn exits(&self, cell: usize) -> impl Iterator<Item = (Direction, usize)> {
        Direction::ALL.into_iter().filter_map(move |way| Some((way, self.exit(cell, way)?)))
    }

    /// The rows and the columns between two cells.
    fn offsets(&self, a: usize, b: usize) -> (u16, u16) {
        let (a, b) = (self.places[a], self.places[b]);
        (a.0.abs_diff(b.0), a.1.abs_diff(b.1))
    }

    fn distance(&self, a: usize, b: usize) -> u16 {
        let (rows, cols) = self.offsets(a, b);
        rows + cols
    }

    /// How far two cells are from lying on one diagonal. On it, the choice of ways lasts longest.
    fn imbalance(&self, a: usize, b: usize) -> u16 {
        let (rows, cols) = self.offsets(a, b);
        rows.abs_diff(cols)
    }
}
