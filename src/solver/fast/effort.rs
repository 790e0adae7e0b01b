//! The work that a short solution takes.

use crate::search::{Budget, Counts, Outcome};

/// How many states or moves are made between two looks at the limits.
const CHECK_EVERY: u64 = 1 << 14;

/// The counts of a solution in the making, held against its limits.
pub struct Effort {
    pub budget: Budget,
    pub counts: Counts,
    next_check: u64,
}

impl Effort {
    pub fn new(budget: Budget, counts: Counts) -> Effort {
        Effort { budget, counts, next_check: 0 }
    }

    #[inline]
    pub fn spend(&mut self, states: u64, depth: usize) -> Result<(), Outcome> {
        self.counts.generated += states;
        if self.counts.generated >= self.next_check { self.check(depth) } else { Ok(()) }
    }

    pub fn check(&mut self, depth: usize) -> Result<(), Outcome> {
        let generated = self.counts.generated;
        self.budget.check(generated, depth as u32)?;
        self.next_check = generated + CHECK_EVERY.min(self.budget.nodes_left(generated));
        Ok(())
    }
}
