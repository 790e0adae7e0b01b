//! One pass on several threads.
//!
//! The top of the tree is searched first, and the subtrees below it are handed out in the order in which
//! one thread would meet them. The first that holds a solution wins, and the work on later ones is
//! left out. So the moves and the counts are those of one thread.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use crate::platform::ThreadTime;

use super::automaton::History;
use super::dfs::{Dfs, Pause};
use super::incremental::IncrementalHeuristic;
use super::pass::{Pass, PassWork, Searched};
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
    path_cells: Box<[u32]>,
    history: History,
    /// The work on the top of the tree up to here, and the states that were waiting then.
    above: PassWork,
    waiting: u64,
    searched: OnceLock<Searched>,
}

/// Searches a pass with as many of `threads` as are free. Also gives the
/// CPU time of the other threads.
pub fn search<H: IncrementalHeuristic + Clone + Send>(
    pass: &Pass,
    heuristic: &H,
    estimate: u32,
    states: u64,
    threads: usize,
) -> (Searched, Duration) {
    let (top, subtrees) = split(
        pass,
        heuristic,
        estimate,
        (states / STATES_PER_SUBTREE).clamp(FEWEST_SUBTREES, MOST_SUBTREES) as usize,
    );
    let work =
        Work { pass, estimate, subtrees, next: AtomicUsize::new(0), end: AtomicUsize::new(usize::MAX) };
    let helpers_time = thread::scope(|scope| {
        let (work, mut helpers) = (&work, Vec::new());
        let mut recruit = || {
            while let Some(seat) = Seat::spare(threads) {
                let mut heuristic = heuristic.clone();
                let help = move || {
                    let (_seat, started) = (seat, ThreadTime::now());
                    work.share(&mut heuristic, || SEARCHING.load(Ordering::Relaxed) <= threads);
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
        work.share(&mut heuristic.clone(), || {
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

/// The search down to the first horizon that has `wanted` subtrees below it, and those.
fn split<H: IncrementalHeuristic + Clone>(
    pass: &Pass,
    heuristic: &H,
    estimate: u32,
    wanted: usize,
) -> (Searched, Vec<Subtree>) {
    let before = pass.generated.load(Ordering::Relaxed);
    let mut horizon = 4;
    loop {
        pass.generated.store(before, Ordering::Relaxed);
        let (mut heuristic, mut subtrees) = (heuristic.clone(), Vec::new());
        let mut dfs = Dfs::new(pass, &mut heuristic, estimate);
        dfs.horizon = horizon;
        let end = loop {
            match dfs.run(&|| true) {
                Ok(Pause::Horizon(history)) => subtrees.push(Subtree {
                    path_cells: dfs.path_cells().map(|cell| cell as u32).collect(),
                    history,
                    above: dfs.work,
                    waiting: dfs.waiting(),
                    searched: OnceLock::new(),
                }),
                end => break end,
            }
        };
        // A tree that is thin so far down is searched as it stands.
        if end != Ok(Pause::Done) || subtrees.is_empty() || subtrees.len() >= wanted || horizon >= 200 {
            return (dfs.conclude(end), subtrees);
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

    /// Searches one subtree after another, for as long as there are some and `go_on` says so.
    fn share<H: IncrementalHeuristic>(&self, heuristic: &mut H, mut go_on: impl FnMut() -> bool) {
        let mut dfs = Dfs::new(self.pass, heuristic, self.estimate);
        while go_on() {
            let number = self.next.fetch_add(1, Ordering::Relaxed);
            let wanted = || number < self.end.load(Ordering::Relaxed);
            let Some(subtree) = self.subtrees.get(number).filter(|_| wanted()) else { return };
            let mut searched = match dfs.go_to(&subtree.path_cells, subtree.history, self.estimate) {
                Ok(()) => dfs.finish(&wanted),
                Err(stop) => dfs.conclude(Err(stop)),
            };
            if searched.end != Err(Outcome::Exhausted) {
                self.end.fetch_min(number + 1, Ordering::Relaxed);
            }
            searched.work.counts.max_frontier += subtree.waiting;
            subtree.searched.get_or_init(|| searched);
        }
    }
}

/// The search that one thread would have made: up to the first subtree that ended it, or else all.
fn merge(mut top: Searched, subtrees: Vec<Subtree>) -> Searched {
    let mut below = PassWork::new();
    for subtree in subtrees {
        let searched =
            subtree.searched.into_inner().expect("every subtree up to the last one wanted is searched");
        below.add(searched.work);
        if searched.end != Err(Outcome::Exhausted) {
            top = Searched { work: subtree.above, end: searched.end };
            break;
        }
    }
    top.work.add(below);
    top
}
