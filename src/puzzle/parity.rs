//! Which boards can reach which.

use super::Board;

impl Board {
    /// Whether some moves lead from this board to `goal`.
    ///
    /// Each move swaps two cells and takes the blank one step. So the number of swaps between
    /// the boards and the blank's distance must be both even or both odd, and that is enough.
    pub fn can_reach(&self, goal: &Board) -> bool {
        self.shape() == goal.shape()
            && self.swaps_to(goal) % 2 == self.shape().distance(self.blank(), goal.blank()) % 2
    }

    /// The fewest swaps of any two cells that turn this board into `goal`.
    fn swaps_to(&self, goal: &Board) -> usize {
        let homes = goal.positions();
        let mut home_of: Vec<usize> = self.cells().iter().map(|&tile| homes[usize::from(tile)]).collect();
        let mut swaps = 0;
        for cell in 0..home_of.len() {
            while home_of[cell] != cell {
                let home = home_of[cell];
                home_of.swap(cell, home);
                swaps += 1;
            }
        }
        swaps
    }
}
