//! Heuristics as IDA* uses them: kept up to date while one board changes in place.

use super::dfs_batched::dfs_batched;
use super::dfs_packed::dfs_packed;
use super::pass::Searched;
use super::root::Root;
use super::selection::CHOSEN;
use crate::heuristics::pattern::{Change, Database, Lookups, Reading};
use crate::heuristics::{Estimate, TileCosts};
use crate::puzzle::Tile;
use crate::search::Outcome;
use crate::solver::puzzle_problem::BoardPath;

/// Stands for an infinite estimate, and leaves room to add a depth.
const FARTHEST: u32 = 1 << 30;

/// A tile that slides from one cell to the blank's.
#[derive(Clone, Copy)]
pub struct Slide {
    pub tile: Tile,
    pub from: usize,
    pub to: usize,
}

pub trait IncrementalHeuristic {
    /// What a slide does to the heuristic.
    type Change: Copy + Default;

    /// Turns to another board, and gives its estimate.
    fn reset(&mut self, cells: &[Tile]) -> Result<u32, Outcome>;

    /// The estimate that a slide would bring, where it is `now`. `cells` end as they began.
    fn probe(&mut self, cells: &mut [Tile], now: u32, slide: Slide) -> Result<(u32, Self::Change), Outcome>;

    /// Makes the change that a slide brings, and leaves in `change` the one that undoes it.
    fn exchange(&mut self, change: &mut Self::Change);

    /// False if the goal has another estimate, which saves comparing the boards.
    fn may_be_goal(&self, _estimate: u32) -> bool {
        true
    }

    fn begin_round(&mut self, _bound: u32) -> Result<(), Outcome> {
        Ok(())
    }

    /// Hears of each state as it is tested: a `start`, or else the successor that was stacked last.
    fn visit(&mut self, _start: Option<&BoardPath>) -> Result<(), Outcome> {
        Ok(())
    }

    /// Searches below its board in a faster way than `dfs`, if it has one that suits the pass.
    fn hurry(&self, _root: Root) -> Option<Searched> {
        None
    }
}

/// A sum of costs, one for each tile. They must be [whole](TileCosts::is_whole).
impl IncrementalHeuristic for &TileCosts {
    type Change = ();

    fn reset(&mut self, cells: &[Tile]) -> Result<u32, Outcome> {
        Ok(self.estimate(cells) as u32)
    }

    #[inline(always)]
    fn probe(&mut self, _: &mut [Tile], now: u32, slide: Slide) -> Result<(u32, ()), Outcome> {
        Ok((now.wrapping_add_signed(self.change(slide.tile, slide.from, slide.to)), ()))
    }

    #[inline(always)]
    fn exchange(&mut self, _: &mut ()) {}

    #[inline(always)]
    fn may_be_goal(&self, estimate: u32) -> bool {
        estimate == self.at_goal
    }

    fn hurry(&self, root: Root) -> Option<Searched> {
        (root.pass.forecast >= 10_000).then(|| dfs_packed(self, root))?
    }
}

/// A pattern database, for solvable boards.
#[derive(Clone)]
pub struct Lookup<'a> {
    database: &'a Database,
    lookups: Lookups<'a>,
    reading: Reading,
    /// Databases to prune by as well. Only the batched loop does, where nearly all states are.
    more: &'a [Database],
}

impl<'a> Lookup<'a> {
    pub fn new(database: &'a Database, more: &'a [Database]) -> Lookup<'a> {
        Lookup { database, lookups: database.lookups(), reading: Reading::default(), more }
    }

    fn hurry_with_more(&self, root: Root) -> Option<Searched> {
        let more: Vec<Lookups> = self.more.iter().map(Database::lookups).collect();
        let (mut lookups, mut readings) =
            ([&self.lookups; CHOSEN], [self.lookups.narrowed(&self.reading)?; CHOSEN]);
        for (place, (database, more)) in (1..).zip(self.more.iter().zip(&more)) {
            (lookups[place], readings[place]) = (more, more.narrowed(&database.read(root.cells))?);
        }
        dfs_batched::<8, _>(lookups, readings, root)
    }
}

impl IncrementalHeuristic for Lookup<'_> {
    type Change = Change;

    fn reset(&mut self, cells: &[Tile]) -> Result<u32, Outcome> {
        self.reading = self.database.read(cells);
        Ok(self.reading.estimate())
    }

    #[inline(always)]
    fn probe(
        &mut self,
        _: &mut [Tile],
        _: u32,
        Slide { tile, from, to }: Slide,
    ) -> Result<(u32, Change), Outcome> {
        let change = self.lookups.probe(&self.reading, tile, from, to);
        Ok((change.estimate(), change))
    }

    #[inline(always)]
    fn exchange(&mut self, change: &mut Change) {
        self.reading.exchange(change);
    }

    #[inline(always)]
    fn may_be_goal(&self, estimate: u32) -> bool {
        estimate == 0
    }

    fn hurry(&self, root: Root) -> Option<Searched> {
        if root.pass.forecast < 300 || !root.pass.may_look_ahead {
            return None;
        }
        match self.lookups.narrowed(&self.reading) {
            _ if !self.more.is_empty() => self.hurry_with_more(root),
            Some(reading) => dfs_batched::<8, 1>([&self.lookups], [reading], root),
            None => dfs_batched::<16, 1>([&self.lookups], [self.lookups.narrowed(&self.reading)?], root),
        }
    }
}

/// Gives a real value to whole boards.
pub trait BoardHeuristic {
    /// `last` is the slide that has just made `cells`, and their value before it.
    fn value(&mut self, cells: &[Tile], last: Option<(Slide, f64)>) -> Result<f64, Outcome>;

    fn begin_round(&mut self, _bound: u32) -> Result<(), Outcome> {
        Ok(())
    }

    /// [`IncrementalHeuristic::visit`], with the state's value.
    fn visit(&mut self, _start: Option<&BoardPath>, _value: f64) -> Result<(), Outcome> {
        Ok(())
    }
}

/// A built-in heuristic, or none.
impl BoardHeuristic for Option<&dyn Estimate> {
    #[inline]
    fn value(&mut self, cells: &[Tile], last: Option<(Slide, f64)>) -> Result<f64, Outcome> {
        Ok(self.map_or(0.0, |heuristic| match last {
            Some((slide, before)) => heuristic.after_slide(cells, before, slide.from, slide.to),
            None => heuristic.estimate(cells),
        }))
    }
}

/// Any other heuristic. Lengths are whole, so its values are rounded up: that keeps an admissible
/// heuristic admissible, and spares a round for each fraction.
#[derive(Clone)]
pub struct Rounded<H> {
    pub heuristic: H,
    value: f64,
}

impl<H> Rounded<H> {
    pub fn new(heuristic: H) -> Rounded<H> {
        Rounded { heuristic, value: 0.0 }
    }
}

pub fn round_up(value: f64) -> u32 {
    // A sum of inexact terms may pass a whole number by a hair.
    const TOLERANCE: f64 = 1e-9;
    let floor = (value as u32).min(FARTHEST - 1);
    floor + u32::from(value - f64::from(floor) > TOLERANCE)
}

impl<H: BoardHeuristic> IncrementalHeuristic for Rounded<H> {
    type Change = f64;

    fn reset(&mut self, cells: &[Tile]) -> Result<u32, Outcome> {
        self.value = self.heuristic.value(cells, None)?;
        Ok(round_up(self.value))
    }

    #[inline(always)]
    fn probe(&mut self, cells: &mut [Tile], _: u32, slide: Slide) -> Result<(u32, f64), Outcome> {
        cells.swap(slide.from, slide.to);
        let value = self.heuristic.value(cells, Some((slide, self.value)));
        cells.swap(slide.from, slide.to);
        value.map(|value| (round_up(value), value))
    }

    #[inline(always)]
    fn exchange(&mut self, change: &mut f64) {
        std::mem::swap(&mut self.value, change);
    }

    fn begin_round(&mut self, bound: u32) -> Result<(), Outcome> {
        self.heuristic.begin_round(bound)
    }

    #[inline(always)]
    fn visit(&mut self, start: Option<&BoardPath>) -> Result<(), Outcome> {
        self.heuristic.visit(start, self.value)
    }
}
