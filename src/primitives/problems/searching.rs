//! How a problem is searched.

use super::grid_values::MazeValues;
use super::interner::Interned;
use super::map::{search_map, trail_plan};
use super::scene::Scene;
use super::user_problem::{Action, UserProblem};
use crate::grid::{Cell, Distance, GridProblem, Heading, Maze};
use crate::primitives::convert::name_of;
use crate::primitives::heuristics::distances::{as_distance, with_maze};
use crate::primitives::heuristics::guide::{Guide, SchemeProblem};
use crate::primitives::searching::searchable::{Ended, Searchable};
use crate::primitives::states::domain::{Domain, PathIn};
use crate::report::{Picture, SearchMap, Subject};
use crate::scheme::{Result, Signal, Value, Vm};
use crate::search::{
    self, Facts, Failed, Found, Method, Numbering, Observer, Order, Outcome, Path, Problem, Solution, Step,
    TrailPlan, TrailRecorder,
};
use crate::solver::Options;

/// A report draws each step of a solution of this length, whatever the size of its pictures…
const ALWAYS_DRAWN_STEPS: usize = 120;
/// …and of a longer one while they are small.
const MOST_DRAWN_STEPS: usize = 2000;
const MOST_DRAWN_LETTERS: usize = 100_000;

impl Searchable for UserProblem {
    fn guide(&self, vm: &mut Vm, heuristic: Value, is_used: bool) -> Result<Guide> {
        let guide = match (self.maze(), as_distance(vm, heuristic)) {
            (Some(maze), Some(distance)) => Guide::Distance(distance, maze.clone()),
            // Only a list can be a board or a cell.
            (None, Some(_)) if is_used && self.scene().is_some_and(Scene::has_bare_names) => {
                let name = name_of(vm, heuristic);
                return Err(Signal::error(format!("{name} cannot measure the nodes of a graph"))
                    .hint("give each node its estimate with (table-heuristic '((node h) ...))"));
            }
            _ => Guide::calling(vm, self, heuristic)?,
        };
        Ok(if is_used { guide } else { Guide::None })
    }

    fn in_force<T>(&self, vm: &mut Vm, body: impl FnOnce(&mut Vm) -> T) -> T {
        with_maze(vm, self.maze().cloned(), body)
    }

    fn run<'a>(
        problem: &mut SchemeProblem<'a, Self>,
        starts: &[PathIn<Self>],
        order: Order<'_, SchemeProblem<'a, Self>>,
        options: &Options,
        observer: Option<&mut dyn Observer<SchemeProblem<'a, Self>>>,
    ) -> Ended<Self> {
        if let (Some(method), None) = (order.method(), &observer)
            && let Some(found) = Self::run_on_numbers(problem, starts, method, options, None)
        {
            return Ok(found);
        }
        search_values(problem, starts, order, options, observer)
    }

    /// A grid's cells are such numbers.
    fn run_on_numbers(
        problem: &mut SchemeProblem<'_, Self>,
        starts: &[PathIn<Self>],
        method: Method,
        options: &Options,
        trail: Option<&mut TrailRecorder>,
    ) -> Option<Found<Interned, Action>> {
        let values = problem.domain.maze()?;
        let [start] = starts else { return None };
        if start.depth() > 0 || matches!(problem.guide, Guide::Scheme(_)) {
            return None;
        }
        let start = values.cell(problem.vm, start.state().get()).ok()?;
        let observer = trail.map(|trail| trail as _);
        let found = search_cells(&values.maze, start, method, problem.guide.distance(), options, observer);
        Some(as_values(problem.vm, problem.domain, values, found))
    }

    fn trail_plan(&self, options: &Options, method: Option<Method>, is_informed: bool) -> Option<TrailPlan> {
        trail_plan(self.scene()?, options, method, is_informed)
    }

    /// Nothing for a problem that has no picture, or whose picture would need code that may not run now.
    fn map(
        &self,
        vm: &mut Vm,
        options: &Options,
        recorded: Option<Numbering<Interned>>,
        start: &Interned,
        path: &[Interned],
        may_show: bool,
    ) -> Result<Option<SearchMap>> {
        let scene = self.scene().filter(|scene| may_show || !scene.runs_scheme());
        scene.map(|scene| search_map(vm, self, scene, options, recorded, start, path)).transpose()
    }

    /// A picture that `#:show` has made keeps the value as its name.
    fn logged_picture(&self, vm: &mut Vm, state: &Interned, may_show: bool) -> Result<Picture> {
        if !may_show || !self.has_show() {
            return Ok(Picture::Text(self.brief(vm, state)));
        }
        let picture = Box::new(self.picture(vm, state)?);
        Ok(Picture::Shown { value: self.brief(vm, state), picture })
    }

    fn subject(
        &self,
        vm: &mut Vm,
        start: &Interned,
        solution: Option<&Solution<Interned, Action>>,
        may_show: bool,
    ) -> Result<Subject> {
        let states = solution.map_or(&[][..], |solution| &solution.states);
        let (start, later) = states.split_first().unwrap_or((start, &[]));
        let start = self.logged_picture(vm, start, may_show)?;
        let has_only_its_map = self.scene().is_some() && !self.has_show();
        let is_small = later.len() <= MOST_DRAWN_STEPS && later.len() * start.letters() <= MOST_DRAWN_LETTERS;
        let mut steps = Vec::new();
        if may_show && !has_only_its_map && (later.len() <= ALWAYS_DRAWN_STEPS || is_small) {
            for state in later {
                steps.push(self.logged_picture(vm, state, may_show)?);
            }
        }
        let actions = solution
            .map(|solution| solution.actions.iter().map(|action| self.action_text(vm, action)).collect());
        Ok(Subject::Problem { name: self.name(), serial: self.serial, start, actions, steps })
    }
}

fn search_values<'a>(
    problem: &mut SchemeProblem<'a, UserProblem>,
    starts: &[PathIn<UserProblem>],
    order: Order<'_, SchemeProblem<'a, UserProblem>>,
    options: &Options,
    observer: Option<&mut dyn Observer<SchemeProblem<'a, UserProblem>>>,
) -> Ended<UserProblem> {
    let domain = problem.domain;
    let method = order.method();
    domain.costs_seen.set((f64::INFINITY, 0.0));
    let found = search::run(problem, starts, order, options, observer);
    domain.values.borrow_mut().sweep();
    let found = found?;
    if matches!(found.outcome, Outcome::Exhausted | Outcome::MemoryLimit)
        && let Some(error) = domain.doubt_about_goal(problem.vm)
    {
        return Err(Failed { error, so_far: Found { outcome: Outcome::Interrupted, ..found }.into() });
    }

    let (least, greatest) = domain.costs_seen.get();
    let known = match domain.maze() {
        Some(values) => values.maze.facts(problem.guide.distance()),
        None => Facts { has_shown_equal_costs: least >= greatest, ..Facts::default() },
    };
    let facts = Facts { has_heuristic: problem.has_heuristic(), ..known };
    let proven_shortest = method.is_some_and(|method| facts.prove(&found, method, options, starts));
    Ok(Found { proven_shortest, ..found })
}

fn search_cells<'a>(
    maze: &'a Maze,
    start: Cell,
    method: Method,
    distance: Option<Distance>,
    options: &Options,
    observer: Option<&mut dyn Observer<GridProblem<'a>>>,
) -> Found<Cell, Heading> {
    let starts = [Path::at(start)];
    let mut problem = GridProblem::new(maze, distance);
    let Ok(found) = search::run(&mut problem, &starts, Order::Method(method), options, observer);
    let proven_shortest = maze.facts(distance).prove(&found, method, options, &starts);
    Found { proven_shortest, ..found }
}

/// The same result, with the solution's cells and headings as Scheme's values.
fn as_values(
    vm: &mut Vm,
    problem: &UserProblem,
    values: &MazeValues,
    found: Found<Cell, Heading>,
) -> Found<Interned, Action> {
    let work = Found {
        proven_shortest: found.proven_shortest,
        counts: found.counts,
        cpu_time: found.cpu_time,
        depth: found.depth,
        least_cut_off: found.least_cut_off,
        precision: found.precision,
        ..Found::new(found.outcome)
    };
    let Some(solution) = found.solution else { return work };
    let mut states = vec![problem.cell_state(vm, values, solution.states[0])];
    let mut actions = Vec::with_capacity(solution.actions.len());
    for (&heading, &cell) in solution.actions.iter().zip(&solution.states[1..]) {
        let Step { action, state, .. } = problem.maze_step(vm, values, heading, cell, cell);
        actions.push(action);
        states.push(state);
    }
    work.solved(Solution { states, actions, cost: solution.cost })
}
