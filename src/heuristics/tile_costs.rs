//! Heuristics that sum a cost for each tile.

use std::sync::Arc;

use super::error::HeuristicError;
use super::estimate::{Estimate, Estimator};
use crate::puzzle::{BLANK, Board, Tile};

/// A row and a column, from 0.
pub type Place = (usize, usize);

/// What each tile costs on each cell, for one goal.
#[derive(Debug)]
pub struct TileCosts {
    goal: Board,
    /// Indexed by tile × cells + cell.
    costs: Vec<f64>,
    /// If every cost is whole: each tile's cost on a cell less the blank's there, indexed like `costs`.
    net_costs: Vec<i16>,
    /// The sum for the goal itself, if every cost is whole. A program's own costs need not make it 0.
    pub(crate) at_goal: u32,
}

impl TileCosts {
    /// The table has an entry for each tile on each cell, so it stops at 32×32.
    pub const MAX_CELLS: usize = 1024;

    /// Tabulates `cost(tile, (row, col), (goal_row, goal_col))`, counted from 0. The blank costs nothing.
    ///
    /// ```
    /// use taquin::{Board, Heuristic, HeuristicError, Shape, TileCosts};
    ///
    /// let goal = Board::goal(Shape::new(3, 3)?);
    /// let wrong_rows = TileCosts::tabulate(&goal, |_tile, (row, _), (goal_row, _)| {
    ///     Ok::<_, HeuristicError>(f64::from(row != goal_row))
    /// })?;
    /// let heuristic = Heuristic::Tiles(wrong_rows.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tabulate<E: From<HeuristicError>>(
        goal: &Board,
        mut cost: impl FnMut(Tile, (usize, usize), (usize, usize)) -> Result<f64, E>,
    ) -> Result<TileCosts, E> {
        let shape = goal.shape();
        if shape.cells() > TileCosts::MAX_CELLS {
            let limit = "boards of up to 1024 cells";
            return Err(HeuristicError::Size { name: "tile-heuristic", limit, shape }.into());
        }
        let mut costs = vec![0.0; shape.cells()];
        for (tile, home) in (0..).zip(homes(goal)).skip(1) {
            for (row, col) in places(goal) {
                match cost(tile, (row, col), home)? {
                    cost @ 0.0.. => costs.push(cost),
                    cost => {
                        return Err(HeuristicError::Cost { tile, row, col, cost: cost.to_string() }.into());
                    }
                }
            }
        }
        Ok(TileCosts::new(goal, costs))
    }

    fn new(goal: &Board, costs: Vec<f64>) -> TileCosts {
        let whole = costs.iter().all(|&cost| f64::from(cost as u8) == cost);
        let mut net_costs = Vec::with_capacity(if whole { costs.len() } else { 0 });
        for of_tile in costs.chunks(goal.cells().len()).filter(|_| whole) {
            net_costs.extend(of_tile.iter().zip(&costs).map(|(tile, blank)| (tile - blank) as i16));
        }
        let mut table = TileCosts { goal: goal.clone(), costs, net_costs, at_goal: 0 };
        table.at_goal = table.estimate(goal.cells()) as u32;
        table
    }

    pub(crate) fn goal(&self) -> &Board {
        &self.goal
    }

    /// Tile 0, the blank, has a cost too: nothing, except in `manhattandistance`.
    #[inline]
    fn cost(&self, tile: Tile, cell: usize) -> f64 {
        self.costs[usize::from(tile) * self.goal.cells().len() + cell]
    }

    /// Whether every cost is an integer up to 255, so that a sum can be updated without rounding.
    pub(crate) fn is_whole(&self) -> bool {
        !self.net_costs.is_empty()
    }

    /// What the sum gains when `tile` slides between two cells. Only if it [is whole](TileCosts::is_whole).
    #[inline(always)]
    pub(crate) fn change(&self, tile: Tile, from: usize, to: usize) -> i32 {
        let row = usize::from(tile) * self.goal.cells().len();
        i32::from(self.net_costs[row + to]) - i32::from(self.net_costs[row + from])
    }
}

impl Estimate for TileCosts {
    fn estimate(&self, cells: &[Tile]) -> f64 {
        cells.iter().enumerate().map(|(cell, &tile)| self.cost(tile, cell)).sum()
    }

    fn after_slide(&self, cells: &[Tile], before: f64, from: usize, to: usize) -> f64 {
        let gained = self.cost(cells[to], to) + self.cost(BLANK, from);
        // A huge or infinite term, once taken away again, would leave nothing of the others.
        match before < 1e4 {
            true => (before - self.cost(cells[to], from) - self.cost(BLANK, to) + gained).max(0.0),
            false => self.estimate(cells),
        }
    }
}

/// The built-in costs.
#[derive(Clone, Copy)]
pub enum Metric {
    Misplaced,
    CityBlock,
    CityBlockWithBlank,
    StraightLine,
}

impl Metric {
    fn cost(self, tile: Tile, (row, col): Place, (goal_row, goal_col): Place) -> f64 {
        let (rows, cols) = (row.abs_diff(goal_row) as u32, col.abs_diff(goal_col) as u32);
        match self {
            Metric::CityBlockWithBlank => f64::from(rows + cols),
            _ if tile == BLANK => 0.0,
            Metric::CityBlock => f64::from(rows + cols),
            Metric::Misplaced => f64::from(rows + cols > 0),
            Metric::StraightLine => f64::from(rows * rows + cols * cols).sqrt(),
        }
    }

    /// The sum of this cost over a board, from a table where one fits.
    pub fn summed(self, goal: &Board) -> Estimator {
        let (places, homes): (Vec<Place>, _) = (places(goal).collect(), homes(goal));
        if places.len() > TileCosts::MAX_CELLS {
            return Arc::new(Untabulated { metric: self, places, homes });
        }
        let mut costs = Vec::with_capacity(places.len() * places.len());
        for (tile, &home) in (0..).zip(&homes) {
            costs.extend(places.iter().map(|&place| self.cost(tile, place, home)));
        }
        Arc::new(TileCosts::new(goal, costs))
    }
}

struct Untabulated {
    metric: Metric,
    places: Vec<Place>,
    homes: Vec<Place>,
}

impl Estimate for Untabulated {
    fn estimate(&self, cells: &[Tile]) -> f64 {
        let cost = |(&tile, &place)| self.metric.cost(tile, place, self.homes[usize::from(tile)]);
        cells.iter().zip(&self.places).map(cost).sum()
    }

    fn after_slide(&self, cells: &[Tile], before: f64, from: usize, to: usize) -> f64 {
        let cost = |tile: Tile, cell: usize| {
            self.metric.cost(tile, self.places[cell], self.homes[usize::from(tile)])
        };
        (before + cost(cells[to], to) - cost(cells[to], from) + cost(BLANK, from) - cost(BLANK, to)).max(0.0)
    }
}

/// Each cell's place, row by row.
fn places(board: &Board) -> impl Iterator<Item = Place> {
    let shape = board.shape();
    (0..shape.rows()).flat_map(move |row| (0..shape.cols()).map(move |col| (row, col)))
}

/// Each tile's place in the goal, indexed by tile.
pub fn homes(goal: &Board) -> Vec<Place> {
    goal.positions().into_iter().map(|cell| goal.shape().row_col(cell)).collect()
}
