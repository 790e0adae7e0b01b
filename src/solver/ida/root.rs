//! What `dfs` hands over to a faster way of searching below one state.

use std::sync::atomic::Ordering;

use super::automaton::History;
use super::pass::{Pass, PassWork, Searched};
use crate::puzzle::Tile;
use crate::search::Outcome;

/// A state that has been tested.
pub struct Root<'a> {
    pub pass: &'a Pass<'a>,
    pub cells: &'a [Tile],
    pub blank: usize,
    pub depth: u32,
    pub estimate: u32,
    pub history: History,
    pub wanted: &'a dyn Fn() -> bool,
}

impl Root<'_> {
    /// States to generate between two calls of [`Root::check`].
    pub const STINT: u64 = 1 << 14;

    /// The most that a state's depth below the root and its estimate may add up to.
    pub fn room(&self) -> u32 {
        self.pass.bound - self.pass.earlier - self.depth
    }

    /// Whether to go on. `told` is how many of the states `generated` the pass knows of.
    #[cold]
    pub fn check(&self, generated: u64, told: &mut u64) -> Result<(), Outcome> {
        let news = generated - std::mem::replace(told, generated);
        self.pass
            .budget
            .check(self.pass.generated.fetch_add(news, Ordering::Relaxed) + news, self.pass.bound)?;
        if (self.wanted)() { Ok(()) } else { Err(Outcome::Exhausted) }
    }

    /// The end of a search that found `path_cells`, or else found nothing.
    pub fn conclude(
        &self,
        mut work: PassWork,
        mut told: u64,
        least_excess: u32,
        path_cells: Option<Vec<usize>>,
    ) -> Searched {
        let stop = self.check(work.counts.generated, &mut told).err();
        work.counts.queued += work.counts.tested;
        work.missed_by(least_excess, self.pass.bound);
        Searched { work, end: path_cells.ok_or(stop.unwrap_or(Outcome::Exhausted)) }
    }
}
