//! One depth-first pass under a bound, on one board that changes in place.

use std::sync::atomic::Ordering;

use super::automaton::{History, Link};
use super::incremental::{IncrementalHeuristic, Slide};
use super::pass::{Pass, PassWork, Searched};
use super::root::Root;
use crate::puzzle::{BLANK, Tile};
use crate::search::Outcome;

/// The most states generated between two looks at the limits. Short searches never need room for as many.
const LONGEST_STINT: u64 = 4096;
const FIRST_STINT: u64 = 64;

/// Why a search has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// It stands on the goal.
    Found,
    /// Nothing is left.
    Done,
    /// It stands at its horizon, and will go on without expanding this state.
    Horizon(History),
    /// It has generated the states that it was allowed.
    Spent,
}

/// A successor that waits its turn.
#[derive(Clone, Copy, Default)]
struct Waiting<Change> {
    link: Link,
    depth: u32,
    estimate: u32,
    change: Change,
}

/// A step of the path, as what undoes it.
#[derive(Clone, Copy, Default)]
struct Taken<Change> {
    blank: u32,
    change: Change,
}

/// Where a search stands.
#[derive(Clone, Copy)]
struct Position {
    blank: usize,
    depth: usize,
    estimate: u32,
    /// The steps from here that are still to be made.
    history: History,
    /// How much of `Dfs::waiting` is in use.
    waiting: usize,
}

pub struct Dfs<'a, H: IncrementalHeuristic> {
    pass: &'a Pass<'a>,
    heuristic: &'a mut H,
    cells: Vec<Tile>,
    at: Position,
    waiting: Vec<Waiting<H::Change>>,
    path: Vec<Taken<H::Change>>,
    stint: u64,
    /// States at this depth are tested, and then handed to the caller.
    pub horizon: usize,
    pub work: PassWork,
}

impl<'a, H: IncrementalHeuristic> Dfs<'a, H> {
    /// A search on the start, for which `heuristic` has been reset and has given `estimate`.
    pub fn new(pass: &'a Pass<'a>, heuristic: &'a mut H, estimate: u32) -> Dfs<'a, H> {
        let blank = pass.start.blank();
        Dfs {
            pass,
            heuristic,
            cells: pass.start.cells().to_vec(),
            at: Position { blank, depth: 0, estimate, history: pass.automaton.start(blank), waiting: 0 },
            waiting: Vec::new(),
            path: Vec::new(),
            stint: FIRST_STINT,
            horizon: usize::MAX,
            work: PassWork::new(),
        }
    }

    /// The cells that the blank has gone to since the start.
    pub fn path_cells(&self) -> impl Iterator<Item = usize> {
        let left = self.path[..self.at.depth].iter().map(|taken| taken.blank as usize);
        left.chain([self.at.blank]).skip(1)
    }

    /// What it has come to, now that it has ended so.
    pub fn conclude(&self, end: Result<Pause, Outcome>) -> Searched {
        let end = end.and_then(|pause| match pause {
            Pause::Found => Ok(self.path_cells().collect()),
            _ => Err(Outcome::Exhausted),
        });
        Searched { work: self.work, end }
    }

    pub fn waiting(&self) -> u64 {
        self.at.waiting as u64
    }

    /// Leaves its work, and goes to the state that another search handed over. `estimate` is the start's.
    pub fn go_to(&mut self, path_cells: &[u32], history: History, mut estimate: u32) -> Result<(), Outcome> {
        let mut blank = self.at.blank;
        for taken in self.path[..self.at.depth].iter_mut().rev() {
            blank = step(&mut self.cells, self.heuristic, blank, taken.blank as usize, &mut taken.change);
        }
        self.path.resize(path_cells.len().max(self.path.len()), Taken::default());
        for (&cell, taken) in path_cells.iter().zip(&mut self.path) {
            let slide = Slide { tile: self.cells[cell as usize], from: cell as usize, to: blank };
            taken.blank = blank as u32;
            (estimate, taken.change) = self.heuristic.probe(&mut self.cells, estimate, slide)?;
            blank = step(&mut self.cells, self.heuristic, blank, slide.from, &mut taken.change);
        }
        self.at = Position { blank, depth: path_cells.len(), estimate, history, waiting: 0 };
        self.work = PassWork::new();
        Ok(())
    }

    /// Searches all that lies below the state where it stands, for as long as that is `wanted`.
    pub fn finish(&mut self, wanted: &dyn Fn() -> bool) -> Searched {
        let Position { blank, depth, estimate, history, .. } = self.at;
        let root = Root {
            pass: self.pass,
            cells: &self.cells,
            blank,
            depth: depth as u32,
            estimate,
            history,
            wanted,
        };
        match self.heuristic.hurry(root) {
            Some(Searched { work, end }) => {
                Searched { work, end: end.map(|rest| self.path_cells().chain(rest).collect()) }
            }
            None => {
                let end = self.run(wanted);
                self.conclude(end)
            }
        }
    }

    /// Searches on below the state where it stands, which has been tested, for as long as it is `wanted`.
    pub fn run(&mut self, wanted: &dyn Fn() -> bool) -> Result<Pause, Outcome> {
        let pass = self.pass;
        let cutoff = (pass.cutoff - pass.earlier) as usize;
        loop {
            let generated = pass.generated.load(Ordering::Relaxed);
            let allowed = pass.budget.nodes_left(generated).min(self.stint);
            self.make_room()?;
            let before = self.work.counts.generated;
            let pause = self.search_fastest(before + allowed, self.horizon.min(cutoff));
            let made = self.work.counts.generated - before;
            let generated = pass.generated.fetch_add(made, Ordering::Relaxed) + made;
            match pause? {
                Pause::Horizon(_) if self.at.depth >= cutoff => {}
                Pause::Spent if wanted() => self.stint = LONGEST_STINT.min(2 * self.stint),
                pause => return Ok(pause),
            }
            let next_expansion = self.at.history.steps() as u64;
            if pass.budget.nodes_left(generated) < next_expansion {
                return Err(Outcome::NodeLimit);
            }
            // At the node limit a search may still finish, if it has nothing more to expand.
            pass.budget.check(generated, pass.bound).or_else(|stop| match stop {
                Outcome::NodeLimit => Ok(()),
                stop => Err(stop),
            })?;
        }
    }

    /// Enough for a stint, so that the search itself allocates nothing.
    fn make_room(&mut self) -> Result<(), Outcome> {
        let needed = self.at.waiting.max(self.at.depth) + self.stint as usize + 1;
        let have = self.waiting.len().min(self.path.len());
        if have < needed {
            let bytes = 2 * needed * (size_of::<Waiting<H::Change>>() + size_of::<Taken<H::Change>>());
            if self.at.waiting.max(self.at.depth) > LONGEST_STINT as usize
                && bytes > self.pass.budget.limits().memory
            {
                return Err(Outcome::MemoryLimit);
            }
            self.waiting.resize(needed.max(self.waiting.len()), Waiting::default());
            self.path.resize(needed.max(self.path.len()), Taken::default());
        }
        Ok(())
    }

    fn search_fastest(&mut self, quota: u64, horizon: usize) -> Result<Pause, Outcome> {
        #[cfg(target_arch = "x86_64")]
        if super::pass::has_newer_instructions() {
            // SAFETY: the processor has the features that the function was compiled for.
            return unsafe { self.search_with_newer_instructions(quota, horizon) };
        }
        self.search(quota, horizon)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
    fn search_with_newer_instructions(&mut self, quota: u64, horizon: usize) -> Result<Pause, Outcome> {
        self.search(quota, horizon)
    }

    /// The inner loop. A state's successors are all estimated before one is entered, so that their
    /// table lookups wait for memory together, and no branch hangs on any single one.
    #[inline(always)]
    fn search(&mut self, quota: u64, horizon: usize) -> Result<Pause, Outcome> {
        let Pass { automaton, goal, earlier, bound, .. } = *self.pass;
        let (cells, waiting, path) = (&mut self.cells[..], &mut self.waiting[..], &mut self.path[..]);
        let (heuristic, mut at, mut counts) = (&mut *self.heuristic, self.at, self.work.counts);
        // By how much the nearest successor missed the bound, less 1. A successor within it wraps round.
        let mut least_excess = PassWork::NO_EXCESS;
        let pause = 'search: loop {
            if counts.generated + at.history.steps() as u64 > quota {
                break Ok(Pause::Spent);
            }
            let depth = at.depth as u32 + 1;
            let too_far = (bound - earlier + 1).wrapping_sub(depth);
            for &link in automaton.links(at.history) {
                let slide = Slide { tile: cells[link.cell as usize], from: link.cell as usize, to: at.blank };
                let (estimate, change) = match heuristic.probe(cells, at.estimate, slide) {
                    Ok(probed) => probed,
                    Err(stop) => break 'search Err(stop),
                };
                waiting[at.waiting] = Waiting { link, depth, estimate, change };
                at.waiting += usize::from(estimate < too_far);
                least_excess = least_excess.min(estimate.wrapping_sub(too_far));
            }
            counts.generated += at.history.steps() as u64;
            counts.max_frontier = counts.max_frontier.max(at.waiting as u64);

            let Some(last) = at.waiting.checked_sub(1) else { break Ok(Pause::Done) };
            let next = &waiting[last];
            while at.depth >= next.depth as usize {
                at.depth -= 1;
                let taken = &mut path[at.depth];
                at.blank = step(cells, heuristic, at.blank, taken.blank as usize, &mut taken.change);
            }
            let taken = &mut path[at.depth];
            *taken = Taken { blank: at.blank as u32, change: next.change };
            let blank = step(cells, heuristic, at.blank, next.link.cell as usize, &mut taken.change);
            at = Position {
                blank,
                depth: at.depth + 1,
                estimate: next.estimate,
                history: next.link.history,
                waiting: last,
            };

            counts.tested += 1;
            if let Err(stop) = heuristic.visit(None) {
                break Err(stop);
            }
            if heuristic.may_be_goal(at.estimate) && blank == goal.blank() && cells == goal.cells() {
                break Ok(Pause::Found);
            }
            if at.depth >= horizon {
                break Ok(Pause::Horizon(std::mem::replace(&mut at.history, History::DEAD_END)));
            }
        };
        // Every state tested is expanded next, but for the one that the search pauses on.
        let entered = counts.tested - self.work.counts.tested;
        let resumed = u64::from(self.at.history != History::DEAD_END);
        let left = u64::from(pause != Ok(Pause::Done) && (entered > 0 || resumed > 0));
        counts.expanded += entered + resumed - left;
        counts.queued += (entered + at.waiting as u64).wrapping_sub(self.at.waiting as u64);
        self.work.missed_by(least_excess, bound);
        (self.at, self.work.counts) = (at, counts);
        pause
    }
}

/// Moves the blank to `cell`, which it returns.
#[inline(always)]
fn step<H: IncrementalHeuristic>(
    cells: &mut [Tile],
    heuristic: &mut H,
    blank: usize,
    cell: usize,
    change: &mut H::Change,
) -> usize {
    cells[blank] = std::mem::replace(&mut cells[cell], BLANK);
    heuristic.exchange(change);
    cell
}
