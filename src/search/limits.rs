//! What a search may spend, and the check that it has not.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::memory::Container;
use super::outcome::{Found, Outcome};
use crate::options::Limits;
use crate::platform::{Instant, MIB};
use crate::watch::{Progress, Watch};

/// The time between two reports of progress, and before the first.
const REPORT_EVERY_MS: u64 = 200;

impl Limits {
    /// For a search that gave up: the limit that stopped it, and how far it got.
    pub(crate) fn explain<S, A>(&self, found: &Found<S, A>) -> Option<String> {
        let Found { outcome, counts, depth, .. } = *found;
        let cause = match outcome {
            Outcome::TimeLimit => format!("reached its time limit of {} s", self.time.as_secs_f64()),
            Outcome::MemoryLimit => {
                let mebibytes = (self.memory as f64 / MIB as f64 * 100.0).round() / 100.0;
                format!("reached its memory limit of {mebibytes} MiB")
            }
            Outcome::NodeLimit => format!("reached its node limit of {}", self.nodes.unwrap_or(u64::MAX)),
            Outcome::Interrupted => "was interrupted".to_owned(),
            Outcome::Solved | Outcome::Unsolvable | Outcome::Exhausted => return None,
        };
        Some(format!(
            "the search {cause} at depth {depth}, with {} {} generated and {} tested",
            counts.generated,
            if counts.generated == 1 { "state" } else { "states" },
            counts.tested
        ))
    }
}

/// One search's limits, counted from its start. Threads may share it.
pub struct Budget {
    limits: Limits,
    watch: Watch,
    started: Instant,
    /// Milliseconds from the start to the last report of progress; 0 before the first.
    reported_at: AtomicU64,
}

impl Budget {
    pub fn start(limits: Limits, watch: &Watch) -> Budget {
        Budget { limits, watch: watch.clone(), started: Instant::now(), reported_at: AtomicU64::new(0) }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn time_left(&self) -> Duration {
        self.limits.time.saturating_sub(self.started.elapsed())
    }

    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    /// Whether a search that has generated so many states may generate another. Reports progress too.
    ///
    /// It reads the clock, so call it every few thousand states, or when [`Budget::nodes_left`] are spent.
    pub fn check(&self, generated: u64, depth: u32) -> Result<(), Outcome> {
        if self.watch.is_interrupted() {
            return Err(Outcome::Interrupted);
        }
        if self.nodes_left(generated) == 0 {
            return Err(Outcome::NodeLimit);
        }
        let elapsed = self.started.elapsed();
        if elapsed >= self.limits.time {
            return Err(Outcome::TimeLimit);
        }
        let now = elapsed.as_millis() as u64;
        let if_due = |last| (now >= last + REPORT_EVERY_MS).then_some(now);
        if self.reported_at.fetch_update(Ordering::Relaxed, Ordering::Relaxed, if_due).is_ok() {
            self.watch.report(Progress::Searching { generated, depth, elapsed });
        }
        Ok(())
    }

    /// How many more states may be generated.
    pub fn nodes_left(&self, generated: u64) -> u64 {
        self.limits.nodes.unwrap_or(u64::MAX).saturating_sub(generated)
    }
}

impl Drop for Budget {
    fn drop(&mut self) {
        if *self.reported_at.get_mut() > 0 {
            self.watch.report(Progress::Finished);
        }
    }
}

/// Holds a search that keeps its nodes to a [`Budget`]. It checks the limits only every so many nodes, and
/// makes room for all of those then, so that the loop never runs out of memory in between.
pub struct Gauge {
    /// How many nodes lie between two checks, and when the last check was.
    stride: usize,
    checked_at: Instant,
    /// How many more nodes may be made before the next check.
    room: usize,
    /// Whether the node limit fell in the middle of the last expansion.
    pub is_cut_short: bool,
}

impl Gauge {
    pub const LONGEST_STRIDE: usize = 4096;

    /// `is_quick` if a state is known to take a microsecond or so at most.
    pub fn new(is_quick: bool) -> Gauge {
        let stride = if is_quick { Gauge::LONGEST_STRIDE } else { 1 };
        Gauge { stride, checked_at: Instant::now(), room: 0, is_cut_short: false }
    }

    /// Whether so many nodes may be made without a check. A dead end is charged too, since it takes time.
    #[inline(always)]
    pub fn has_room_for(&mut self, nodes: usize) -> bool {
        let has_room = nodes < self.room;
        if has_room {
            self.room -= nodes.max(1);
        }
        has_room
    }

    /// For a search that has exchanged its containers.
    pub fn forget_room(&mut self) {
        self.room = 0;
    }

    /// Checks every limit, and says how many of `wanted` new nodes they allow. The search holds its
    /// `containers`, and `other_bytes` beside them.
    pub fn check(
        &mut self,
        budget: &Budget,
        wanted: usize,
        generated: u64,
        depth: u32,
        containers: &mut dyn Container,
        other_bytes: usize,
    ) -> Result<usize, Outcome> {
        match budget.check(generated, depth) {
            Err(Outcome::NodeLimit) if wanted == 0 => {}
            checked => checked?,
        }
        let limit = budget.limits.memory.checked_sub(other_bytes).ok_or(Outcome::MemoryLimit)?;
        let mut stride = wanted.max(self.next_stride());
        if containers.fit(stride, limit).is_err() {
            stride = wanted;
            containers.fit(stride, limit)?;
        }
        let allowed = budget.nodes_left(generated).min(stride as u64) as usize;
        self.room = allowed.saturating_sub(wanted);
        self.is_cut_short = allowed < wanted;
        Ok(allowed.min(wanted))
    }

    /// Spaces the checks about a millisecond apart, however slow a heuristic or large a board is.
    fn next_stride(&mut self) -> usize {
        let last_check = std::mem::replace(&mut self.checked_at, Instant::now());
        self.stride = match (self.checked_at - last_check).as_micros() {
            ..125 => (self.stride * 8).min(Gauge::LONGEST_STRIDE),
            125..2000 => self.stride,
            _ => self.stride.div_ceil(4),
        };
        self.stride
    }
}
