//! The heuristics that a sweep can carry along with each state.

use super::gauges::Slide;
use super::sweep::{Staged, WIDTH};
use crate::heuristics::pattern::{Lookups, Probe, Reading};

/// A sum of tile costs, in a table of a fixed size, so that no index needs checking.
pub struct Steps {
    net_costs: [[i16; WIDTH]; WIDTH],
    at_goal: u32,
}

impl Steps {
    pub fn new(by_tile: &[i16], cells: usize, at_goal: u32) -> Steps {
        let mut net_costs = [[0; WIDTH]; WIDTH];
        for (row, costs) in net_costs.iter_mut().zip(by_tile.chunks(cells)) {
            row[..cells].copy_from_slice(costs);
        }
        Steps { net_costs, at_goal }
    }
}

impl Staged for Steps {
    type State = ();
    type Probe = u32;

    #[inline(always)]
    fn begin(&self, _: &(), now: u32, Slide { tile, from, to }: Slide, estimate: &mut u32) {
        let costs = &self.net_costs[usize::from(tile) % WIDTH];
        *estimate = now.wrapping_add_signed(i32::from(costs[to]) - i32::from(costs[from]));
    }

    #[inline(always)]
    fn finish(&self, estimate: &mut u32) -> u32 {
        *estimate
    }

    #[inline(always)]
    fn apply(&self, _: &mut (), estimate: &u32) -> u32 {
        *estimate
    }

    #[inline(always)]
    fn may_be_goal(&self, estimate: u32) -> bool {
        estimate == self.at_goal
    }
}

/// A pattern database whose readings have room for `GROUPS` groups.
pub struct Patterns<'a, const GROUPS: usize>(pub &'a Lookups<'a>);

impl<const GROUPS: usize> Staged for Patterns<'_, GROUPS> {
    type State = Reading<GROUPS>;
    type Probe = Probe;

    #[inline(always)]
    fn begin(&self, reading: &Reading<GROUPS>, _: u32, Slide { tile, from, to }: Slide, probe: &mut Probe) {
        self.0.begin(reading, tile, from, to, probe);
    }

    #[inline(always)]
    fn advance(&self, probe: &mut Probe) {
        self.0.advance(probe);
    }

    #[inline(always)]
    fn finish(&self, probe: &mut Probe) -> u32 {
        self.0.finish(probe)
    }

    #[inline(always)]
    fn apply(&self, reading: &mut Reading<GROUPS>, probe: &Probe) -> u32 {
        reading.apply(&probe.change);
        probe.change.estimate()
    }

    #[inline(always)]
    fn may_be_goal(&self, estimate: u32) -> bool {
        estimate == 0
    }
}
