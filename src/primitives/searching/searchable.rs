//! How each [`Domain`] is searched: boards by the solver's plan, and problems by the plain engine.

use crate::primitives::boards::domain::Boards;
use crate::primitives::boards::goal::with_goal;
use crate::primitives::heuristics::built_in::{as_native, bind};
use crate::primitives::heuristics::guide::{Guide, Lambda, SchemeProblem, is_none};
use crate::primitives::states::domain::{Domain, PathIn};
use crate::report::{Picture, SearchMap, Subject};
use crate::scheme::{Result, Signal, Value, Vm};
use crate::search::{Failed, Found, Method, Numbering, Observer, Order, Solution, TrailPlan, TrailRecorder};
use crate::solver::{Options, Plan};

pub type Ended<D> = std::result::Result<
    Found<<D as Domain>::State, <D as Domain>::Action>,
    Failed<<D as Domain>::State, <D as Domain>::Action, Signal>,
>;

pub trait Searchable: Domain {
    /// Checks a heuristic, and readies it if it `is_used`. That may run Scheme, and build tables.
    fn guide(&self, vm: &mut Vm, heuristic: Value, is_used: bool) -> Result<Guide>;

    fn is_beyond_3x3(&self) -> bool {
        false
    }

    /// Runs `body` with whatever the program's procedures expect to be in force.
    fn in_force<T>(&self, vm: &mut Vm, body: impl FnOnce(&mut Vm) -> T) -> T;

    /// `starts` are at least one, and not repeated.
    fn run<'a>(
        problem: &mut SchemeProblem<'a, Self>,
        starts: &[PathIn<Self>],
        order: Order<'_, SchemeProblem<'a, Self>>,
        options: &Options,
        observer: Option<&mut dyn Observer<SchemeProblem<'a, Self>>>,
    ) -> Ended<Self>;

    /// Runs a search that needs nothing of Scheme on plain numbers, which is faster; or gives nothing, if it
    /// cannot be run so.
    fn run_on_numbers(
        _problem: &mut SchemeProblem<'_, Self>,
        _starts: &[PathIn<Self>],
        _method: Method,
        _options: &Options,
        _trail: Option<&mut TrailRecorder>,
    ) -> Option<Found<Self::State, Self::Action>> {
        None
    }

    /// How a search is recorded for its map, if it is.
    fn trail_plan(
        &self,
        _options: &Options,
        _method: Option<Method>,
        _is_informed: bool,
    ) -> Option<TrailPlan> {
        None
    }

    /// The map of a search from `start`, whose solution has the states of `path`, if it is one of a grid or a graph.
    fn map(
        &self,
        _vm: &mut Vm,
        _options: &Options,
        _recorded: Option<Numbering<Self::State>>,
        _start: &Self::State,
        _path: &[Self::State],
        _may_show: bool,
    ) -> Result<Option<SearchMap>> {
        Ok(None)
    }

    /// A state as the log keeps it. The program's own code runs only if it `may_show`.
    fn logged_picture(&self, vm: &mut Vm, state: &Self::State, _may_show: bool) -> Result<Picture> {
        self.picture(vm, state)
    }

    /// What the log keeps of a search from `start`, or from where its solution begins.
    fn subject(
        &self,
        vm: &mut Vm,
        start: &Self::State,
        solution: Option<&Solution<Self::State, Self::Action>>,
        may_show: bool,
    ) -> Result<Subject>;
}

impl Searchable for Boards {
    fn guide(&self, vm: &mut Vm, heuristic: Value, is_used: bool) -> Result<Guide> {
        let (goal, procedure) = (&self.puzzle.goal, vm.heap.root(heuristic));
        let guide = match as_native(vm, heuristic, goal)? {
            Some(native) if is_used => {
                bind(vm, &native, goal).map(|estimator| Guide::Native(native, estimator))?
            }
            None if !is_none(heuristic) => Guide::Scheme(Lambda::new(vm, self, procedure.get())?),
            _ => Guide::None,
        };
        Ok(if is_used { guide } else { Guide::None })
    }

    fn is_beyond_3x3(&self) -> bool {
        self.puzzle.goal.shape().rows().max(self.puzzle.goal.shape().cols()) > 3
    }

    fn in_force<T>(&self, vm: &mut Vm, body: impl FnOnce(&mut Vm) -> T) -> T {
        with_goal(vm, &self.puzzle.goal, self.blank, body)
    }

    fn run<'a>(
        problem: &mut SchemeProblem<'a, Self>,
        starts: &[PathIn<Self>],
        order: Order<'_, SchemeProblem<'a, Self>>,
        options: &Options,
        observer: Option<&mut dyn Observer<SchemeProblem<'a, Self>>>,
    ) -> Ended<Self> {
        let (puzzle, guide) = (&problem.domain.puzzle, problem.guide);
        let native = if let Guide::Native(heuristic, estimator) = guide {
            Some((heuristic, &**estimator))
        } else {
            None
        };
        Plan { puzzle, starts, native, options }.run(problem, order, observer)
    }

    fn subject(
        &self,
        _: &mut Vm,
        start: &Self::State,
        solution: Option<&Solution<Self::State, Self::Action>>,
        _: bool,
    ) -> Result<Subject> {
        let (goal, moves) = (self.puzzle.goal.clone(), solution.map(|solution| solution.actions.clone()));
        let start = moves.as_ref().map_or_else(|| start.clone(), |moves| goal.before(moves));
        Ok(Subject::Board {
            start,
            goal,
            prices: self.prices.as_ref().map(|prices| prices.name.clone()),
            moves,
        })
    }
}
