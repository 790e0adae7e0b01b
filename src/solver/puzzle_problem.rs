//! The sliding puzzle as a [`Problem`].

use std::convert::Infallible;
use std::rc::Rc;

use crate::heuristics::Estimator;
use crate::options::Options;
use crate::puzzle::{Board, Direction, Move, Shape};
use crate::search::{Path, Problem, Step};

/// A board and the moves that led to it.
pub type BoardPath = Path<Board, Move>;

/// What each move costs: by tile from 1, and then by direction.
#[derive(Clone)]
pub struct MoveCosts(pub Rc<[[f64; 4]]>);

impl MoveCosts {
    pub fn of(&self, step: Move) -> f64 {
        self.0[usize::from(step.tile) - 1][step.direction as usize]
    }
}

#[derive(Clone)]
pub struct SlidingPuzzle {
    pub goal: Board,
    /// The order of successors, by the way that the *blank* goes.
    pub blank_order: [Direction; 4],
    /// Without these, every move costs 1.
    pub costs: Option<MoveCosts>,
    pub heuristic: Option<Estimator>,
}

impl SlidingPuzzle {
    pub fn new(goal: &Board) -> SlidingPuzzle {
        SlidingPuzzle { goal: goal.clone(), blank_order: Direction::ALL, costs: None, heuristic: None }
    }

    /// The puzzle that `options` describe for boards of this shape, with every move costing 1.
    pub fn of(options: &Options, shape: Shape) -> SlidingPuzzle {
        let goal = options.goal.clone().unwrap_or_else(|| Board::goal(shape));
        SlidingPuzzle { goal, blank_order: options.blank_order, costs: None, heuristic: None }
    }

    pub fn cost(&self, step: Move) -> f64 {
        self.costs.as_ref().map_or(1.0, |costs| costs.of(step))
    }

    /// Each move from a board.
    pub fn steps_from(&self, board: &Board) -> impl Iterator<Item = Step<Board, Move>> {
        board.successors_in(self.blank_order).map(|(action, state)| Step {
            action,
            state,
            cost: self.cost(action),
        })
    }

    /// Each move to a board. Every move can be undone, though perhaps at another cost.
    pub fn steps_to(&self, board: &Board) -> impl Iterator<Item = Step<Board, Move>> {
        board.successors_in(self.blank_order).map(|(away, state)| {
            let action = Move { direction: away.direction.opposite(), ..away };
            Step { action, state, cost: self.cost(action) }
        })
    }

    /// A board's cells are a block of their own, which the allocator pads.
    pub fn bytes_for_a_board(&self) -> usize {
        size_of_val(self.goal.cells()) + 16
    }

    /// The least and the greatest cost of any move.
    pub fn cost_range(&self) -> (f64, f64) {
        let Some(MoveCosts(costs)) = &self.costs else { return (1.0, 1.0) };
        let costs = || costs.iter().flatten().copied();
        (costs().fold(f64::INFINITY, f64::min), costs().fold(0.0, f64::max))
    }
}

impl Problem for SlidingPuzzle {
    type State = Board;
    type Action = Move;
    type Error = Infallible;

    fn successors(&mut self, board: &Board, out: &mut Vec<Step<Board, Move>>) -> Result<(), Infallible> {
        out.extend(self.steps_from(board));
        Ok(())
    }

    fn is_goal(&mut self, board: &Board) -> Result<bool, Infallible> {
        Ok(*board == self.goal)
    }

    fn heuristic(&mut self, board: &Board) -> Result<f64, Infallible> {
        Ok(self.heuristic.as_ref().map_or(0.0, |heuristic| heuristic.estimate(board.cells())))
    }

    fn has_heuristic(&self) -> bool {
        self.heuristic.is_some()
    }

    fn printed(&mut self, board: &Board) -> String {
        board.to_string()
    }

    fn goal(&self) -> Option<Board> {
        Some(self.goal.clone())
    }

    fn predecessors(&mut self, board: &Board, out: &mut Vec<Step<Board, Move>>) -> Result<(), Infallible> {
        out.extend(self.steps_to(board));
        Ok(())
    }

    fn bytes(&mut self, boards: usize) -> usize {
        boards * self.bytes_for_a_board()
    }
}
