//! What the walker hands over to a faster way of searching below one state.

use std::sync::atomic::Ordering;

use super::Walked;
use super::automaton::Memory;
use super::walker::{Pass, Tally};
use crate::puzzle::Tile;
use crate::search::Outcome;

/// A state that has been tested.
pub struct Root<'a> {
    pub pass: &'a Pass<'a>,
    pub cells: &'a [Tile],
    pub blank: usize,
    pub depth: u32,
    pub estimate: u32,
    pub memory: Memory,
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

    /// The end of a search that found `trail`, or else found nothing.
    pub fn conclude(
        &self,
        mut tally: Tally,
        mut told: u64,
        least_excess: u32,
        trail: Option<Vec<usize>>,
    ) -> Walked {
        let stop = self.check(tally.counts.generated, &mut told).err();
        tally.counts.queued = tally.counts.tested;
        tally.missed_by(least_excess, self.pass.bound);
        Walked { tally, end: trail.ok_or(stop.unwrap_or(Outcome::Exhausted)) }
    }
}
