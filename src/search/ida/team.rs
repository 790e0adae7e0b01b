//! One pass on several threads.
//!
//! The top of the tree is walked first, and the subtrees below it are handed out in the order in which
//! one thread would meet them. The first that holds a solution wins, and the work on later ones is
//! left out. So the moves and the counts are those of one thread.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use cpu_time::ThreadTime;

use super::Walked;
use super::automaton::Memory;
use super::gauges::Gauge;
use super::walker::{Pass, Pause, Tally, Walker};
use crate::search::Outcome;

/// The subtrees differ widely in size, so it takes many to keep every thread busy to the end.
const STATES_PER_SUBTREE: u64 = 50_000;
const FEWEST_SUBTREES: u64 = 32;
const MOST_SUBTREES: u64 = 20_000;

/// A pass with fewer states is over before another thread is of use.
pub const LEAST_STATES: u64 = 500_000;

/// The threads of this process that are searching. A batch keeps them all busy with boards of their
/// own; when it runs short of boards, a hard one takes over the cores that fall idle.
static SEARCHING: AtomicUsize = AtomicUsize::new(0);

/// One thread's place in [`SEARCHING`].
pub struct Seat(());

impl Seat {
    pub fn take() -> Seat {
        SEARCHING.fetch_add(1, Ordering::Relaxed);
        Seat(())
    }

    fn spare(threads: usize) -> Option<Seat> {
        let one_more = |searching| (searching < threads).then_some(searching + 1);
        SEARCHING.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more).ok().map(|_| Seat(()))
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        SEARCHING.fetch_sub(1, Ordering::Relaxed);
    }
}

struct Subtree {
    trail: Box<[u32]>,
    memory: Memory,
    /// The work on the top of the tree up to here, and the states that were waiting then.
    above: Tally,
    waiting: u64,
    walked: OnceLock<Walked>,
}

/// Walks a pass with as many of `threads` as are free. Also gives the
/// CPU time of the other threads.
pub fn walk<G: Gauge + Clone + Send>(
    pass: &Pass,
    gauge: &G,
    estimate: u32,
    states: u64,
    threads: usize,
) -> (Walked, Duration) {
    let (top, subtrees) = split(
        pass,
        gauge,
        estimate,
        (states / STATES_PER_SUBTREE).clamp(FEWEST_SUBTREES, MOST_SUBTREES) as usize,
    );
    let work =
        Work { pass, estimate, subtrees, next: AtomicUsize::new(0), end: AtomicUsize::new(usize::MAX) };
    let helpers_time = thread::scope(|scope| {
        let (work, mut helpers) = (&work, Vec::new());
        let mut recruit = || {
            while let Some(seat) = Seat::spare(threads) {
                let mut gauge = gauge.clone();
                let help = move || {
                    let (_seat, started) = (seat, ThreadTime::now());
                    work.share(&mut gauge, || SEARCHING.load(Ordering::Relaxed) <= threads);
                    started.elapsed()
                };
                // Without another thread the pass only takes longer.
                let Ok(helper) = thread::Builder::new().spawn_scoped(scope, help) else { break };
                helpers.push(helper);
                if work.is_handed_out() {
                    break;
                }
            }
        };
        work.share(&mut gauge.clone(), || {
            if !work.is_handed_out() {
                recruit();
            }
            true
        });
        helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .sum()
    });
    (merge(top, work.subtrees), helpers_time)
}

/// The walk down to the first horizon that has `wanted` subtrees below it, and those.
fn split<G: Gauge + Clone>(pass: &Pass, gauge: &G, estimate: u32, wanted: usize) -> (Walked, Vec<Subtree>) {
    let before = pass.generated.load(Ordering::Relaxed);
    let mut horizon = 4;
    loop {
        pass.generated.store(before, Ordering::Relaxed);
        let (mut gauge, mut subtrees) = (gauge.clone(), Vec::new());
        let mut walker = Walker::new(pass, &mut gauge, estimate);
        walker.horizon = horizon;
        let end = loop {
            match walker.run(&|| true) {
                Ok(Pause::Horizon(memory)) => subtrees.push(Subtree {
                    trail: walker.trail().map(|cell| cell as u32).collect(),
                    memory,
                    above: walker.tally,
                    waiting: walker.waiting(),
                    walked: OnceLock::new(),
                }),
                end => break end,
            }
        };
        // A tree that is thin so far down is walked as it stands.
        if end != Ok(Pause::Done) || subtrees.is_empty() || subtrees.len() >= wanted || horizon >= 200 {
            return (Walked::by(&walker, end), subtrees);
        }
        horizon += 2;
    }
}

struct Work<'a> {
    pass: &'a Pass<'a>,
    estimate: u32,
    subtrees: Vec<Subtree>,
    next: AtomicUsize,
    /// The subtrees from this one on are no longer wanted.
    end: AtomicUsize,
}

impl Work<'_> {
    fn is_handed_out(&self) -> bool {
        self.next.load(Ordering::Relaxed) >= self.end.load(Ordering::Relaxed).min(self.subtrees.len())
    }

    /// Walks one subtree after another, for as long as there are some and `go_on` says so.
    fn share<G: Gauge>(&self, gauge: &mut G, mut go_on: impl FnMut() -> bool) {
        let mut walker = Walker::new(self.pass, gauge, self.estimate);
        while go_on() {
            let number = self.next.fetch_add(1, Ordering::Relaxed);
            let wanted = || number < self.end.load(Ordering::Relaxed);
            let Some(subtree) = self.subtrees.get(number).filter(|_| wanted()) else { return };
            let mut walked = match walker.go_to(&subtree.trail, subtree.memory, self.estimate) {
                Ok(()) => walker.finish(&wanted),
                Err(stop) => Walked::by(&walker, Err(stop)),
            };
            if walked.end != Err(Outcome::Exhausted) {
                self.end.fetch_min(number + 1, Ordering::Relaxed);
            }
            walked.tally.counts.max_frontier += subtree.waiting;
            subtree.walked.get_or_init(|| walked);
        }
    }
}

/// The walk that one thread would have made: up to the first subtree that ended it, or else all.
fn merge(mut top: Walked, subtrees: Vec<Subtree>) -> Walked {
    let mut below = Tally::new();
    for subtree in subtrees {
        let walked = subtree.walked.into_inner().expect("every subtree up to the last one wanted is walked");
        below.add(walked.tally);
        if walked.end != Err(Outcome::Exhausted) {
            top = Walked { tally: subtree.above, end: walked.end };
            break;
        }
    }
    top.tally.add(below);
    top
}
