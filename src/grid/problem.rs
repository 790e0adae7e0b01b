//! A grid with its goals, and that as a problem for the engine.

use std::convert::Infallible;
use std::sync::Arc;

use super::distance::Distance;
use super::heading::Heading;
use super::terrain::{Cell, Grid};
use crate::search::{Facts, Problem, Step};

/// A grid, and the cells to be reached on it. Many mazes may share one grid.
#[derive(Debug)]
pub struct Maze {
    grid: Arc<Grid>,
    /// In order. There is at least one.
    goals: Vec<Cell>,
    /// The row and the column of each.
    goal_positions: Vec<(f64, f64)>,
}

impl Maze {
    /// `goals` are in order, and at least one.
    pub fn new(grid: Arc<Grid>, goals: Vec<Cell>) -> Maze {
        let goal_positions = goals.iter().map(|&goal| point(&grid, goal)).collect();
        Maze { grid, goals, goal_positions }
    }

    pub fn grid(&self) -> &Arc<Grid> {
        &self.grid
    }

    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    #[inline]
    pub fn is_goal(&self, cell: Cell) -> bool {
        match self.goals[..] {
            [goal] => cell == goal,
            _ => self.goals.binary_search(&cell).is_ok(),
        }
    }

    /// The distance to the nearest goal, at the cost of the cheapest cell.
    #[inline]
    pub fn estimate(&self, distance: Distance, cell: Cell) -> f64 {
        let (row, col) = point(&self.grid, cell);
        let nearest = match self.goal_positions[..] {
            [goal] => distance.across((goal.0 - row).abs(), (goal.1 - col).abs()),
            _ => self.to_nearest_goal(distance, row, col),
        };
        nearest * self.grid.least_cost()
    }

    /// The goals are sorted by their rows. So it looks upwards and then downwards, each time until the
    /// rows alone are further apart than the nearest goal so far.
    fn to_nearest_goal(&self, distance: Distance, row: f64, col: f64) -> f64 {
        let first_below = self.goal_positions.partition_point(|goal| goal.0 <= row);
        let (above, below) = self.goal_positions.split_at(first_below);
        let mut nearest = f64::INFINITY;
        let mut look = |goals: &mut dyn Iterator<Item = &(f64, f64)>| {
            for &(goal_row, goal_col) in goals {
                let rows = (goal_row - row).abs();
                if rows >= nearest {
                    break;
                }
                nearest = nearest.min(distance.across(rows, (goal_col - col).abs()));
            }
        };
        look(&mut above.iter().rev());
        look(&mut below.iter());
        nearest
    }

    /// What is known of a search of it, whose heuristic is this distance if it is one at all.
    pub fn facts(&self, distance: Option<Distance>) -> Facts {
        let is_consistent =
            distance.is_some_and(|distance| distance.is_consistent(self.grid.has_diagonals()));
        Facts {
            has_equal_costs: self.grid.has_equal_costs(),
            // Straight steps go from black to white squares and back, as on a chessboard.
            has_parity: !self.grid.has_diagonals() && self.goals.len() == 1,
            has_heuristic: distance.is_some(),
            is_consistent,
            ..Facts::default()
        }
    }
}

/// A cell's row and column.
#[inline]
fn point(grid: &Grid, cell: Cell) -> (f64, f64) {
    let (row, col) = grid.position(cell);
    (row as f64, col as f64)
}

/// A maze with its heuristic. A state is a cell's number.
pub struct GridProblem<'a> {
    maze: &'a Maze,
    /// The maze's own, one pointer nearer.
    grid: &'a Grid,
    distance: Option<Distance>,
}

impl GridProblem<'_> {
    pub fn new(maze: &Maze, distance: Option<Distance>) -> GridProblem<'_> {
        GridProblem { maze, grid: &maze.grid, distance }
    }
}

impl Problem for GridProblem<'_> {
    type State = Cell;
    type Action = Heading;
    type Error = Infallible;

    #[inline]
    fn successors(&mut self, &cell: &Cell, out: &mut Vec<Step<Cell, Heading>>) -> Result<(), Infallible> {
        let grid = self.grid;
        let neighbours = grid.neighbours(cell);
        match grid.only_cost() {
            Some(cost) => out.extend(neighbours.map(move |(action, state)| Step {
                action,
                state,
                cost: action.length() * cost,
            })),
            None => out.extend(neighbours.map(|(action, state)| Step {
                action,
                state,
                cost: grid.step_cost(action, state),
            })),
        }
        Ok(())
    }

    #[inline]
    fn predecessors(&mut self, &cell: &Cell, out: &mut Vec<Step<Cell, Heading>>) -> Result<(), Infallible> {
        let grid = self.grid;
        out.extend(grid.neighbours(cell).map(|(heading, previous)| Step {
            action: heading.opposite(),
            state: previous,
            cost: grid.step_cost(heading, cell),
        }));
        Ok(())
    }

    #[inline]
    fn is_goal(&mut self, &cell: &Cell) -> Result<bool, Infallible> {
        Ok(self.maze.is_goal(cell))
    }

    #[inline]
    fn heuristic(&mut self, &cell: &Cell) -> Result<f64, Infallible> {
        Ok(self.distance.map_or(0.0, |distance| self.maze.estimate(distance, cell)))
    }

    fn printed(&mut self, &cell: &Cell) -> String {
        let (row, col) = self.grid.position(cell);
        format!("({row} {col})")
    }

    fn has_heuristic(&self) -> bool {
        self.distance.is_some()
    }

    #[inline]
    fn index(&self, &cell: &Cell) -> Option<usize> {
        Some(cell as usize)
    }

    fn goal(&self) -> Option<Cell> {
        if let [goal] = self.maze.goals[..] { Some(goal) } else { None }
    }
}
