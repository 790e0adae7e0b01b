//! When a solution is known to be a cheapest one.

use super::deepening::FIRST_CUTOFF;
use super::method::Method;
use super::outcome::Found;
use super::path::Path;
use crate::options::{GoalTest, Options, Prune};

/// What is known of a problem. The default is nothing.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// Every step costs the same.
    pub has_equal_costs: bool,
    /// At least every step that the search has made does.
    pub has_shown_equal_costs: bool,
    /// The lengths of all paths between two states are even, or all are odd.
    pub has_parity: bool,
    pub has_heuristic: bool,
    /// The heuristic never overestimates, and no step lowers it by more than the step costs. The second
    /// part matters only with a closed list, but it holds of every heuristic of which the first is known.
    pub is_consistent: bool,
}

impl Facts {
    /// Whether no solution is cheaper than the one that `method` has `found`.
    pub fn prove<S, A>(
        &self,
        found: &Found<S, A>,
        method: Method,
        options: &Options,
        starts: &[Path<S, A>],
    ) -> bool {
        let Some(solution) = &found.solution else { return false };
        let (first, is_blind) = (&starts[0], !(self.has_heuristic && method.uses_heuristic()));
        let are_level = starts.iter().all(|start| (start.depth(), start.g()) == (first.depth(), first.g()));
        // The best way on from a start may begin by undoing its last step.
        let may_miss_a_step = options.prune == Prune::Parent && first.depth() > 0;
        let is_late = options.goal_test == GoalTest::Late;
        let is_guaranteed = match method {
            // Before it takes a goal, it has made every step that a shorter path could use.
            Method::Bfs => {
                self.has_equal_costs
                    || self.has_shown_equal_costs && is_late && !options.deepens(Some(method))
            }
            Method::Dfs => {
                // The first round spans several depths. From one start, parity leaves only one of them.
                let is_from_first_round =
                    (first.depth() as usize + 1..=FIRST_CUTOFF as usize).contains(&solution.actions.len());
                self.has_equal_costs
                    && options.deepens(Some(method))
                    && options.prune != Prune::Expanded
                    && (!is_from_first_round || self.has_parity && starts.len() == 1)
            }
            Method::Ucs | Method::AStar => {
                (is_blind || self.is_consistent) && (is_late || self.has_equal_costs)
            }
            Method::IdaStar | Method::Rbfs => is_blind || self.is_consistent,
            Method::Bidirectional => true,
            Method::Greedy | Method::WeightedAStar(_) => false,
        };
        // Beyond the cutoff there may be a cheaper path of more steps.
        let covers_all = self.has_equal_costs || !found.precision.exceeds(solution.cost, found.least_cut_off);
        is_guaranteed && are_level && !may_miss_a_step && covers_all
    }
}
