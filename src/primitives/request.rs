//! A call of `search`, read and checked, but not yet run.

use std::rc::Rc;

use super::convert::name_of;
use super::domain::{Domain, PathIn};
use super::errors::search_error;
use super::guide::is_none;
use super::keywords::{Keywords, SEARCH_KEYWORDS, Trace};
use super::problem::{UserProblem, problem_state};
use super::puzzle::{Boards, board_state};
use super::queues::Strategy;
use crate::scheme::{Result, Root, Signal, Value, Vm};
use crate::search::{Method, without_repeats};
use crate::solver::{Options, solvable_starts};

pub struct Request {
    pub strategy: Strategy,
    pub heuristic: Root,
    pub keywords: Keywords,
    pub cutoff: Option<u32>,
    pub trace: Trace,
    pub method_name: String,
    pub heuristic_name: Option<String>,
}

/// What is to be searched, and from where.
pub struct Task<D: Domain> {
    pub domain: Rc<D>,
    /// The first start that was given.
    pub first: D::State,
    /// Those that are worth searching from. There may be none.
    pub starts: Vec<PathIn<D>>,
    pub options: Options,
}

impl Request {
    pub fn parse(
        vm: &mut Vm,
        queue_function: Value,
        heuristic: Value,
        cutoff: Option<u32>,
        options: &[Value],
    ) -> Result<Request> {
        let (strategy, keywords) =
            (Strategy::of(vm, queue_function)?, Keywords::parse(vm, options, SEARCH_KEYWORDS)?);
        Ok(Request {
            strategy,
            heuristic: vm.heap.root(heuristic),
            trace: keywords.trace(vm)?,
            keywords,
            cutoff,
            method_name: name_of(vm, queue_function),
            heuristic_name: (!is_none(heuristic)).then(|| name_of(vm, heuristic)),
        })
    }

    /// What tells this search apart from others by the same method.
    pub fn settings(&self, vm: &Vm) -> String {
        let weight = match self.strategy {
            Strategy::Method(Method::WeightedAStar(weight)) => Some(format!("weight {weight}")),
            _ => None,
        };
        let given = Some(self.keywords.settings(vm)).filter(|given| !given.is_empty());
        let parts = [weight, self.cutoff.map(|cutoff| format!("cutoff {cutoff}")), given];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// `starts` are boards or their states. Pricing the moves runs Scheme.
    pub fn on_boards(&self, vm: &mut Vm, starts: &[Value]) -> Result<Task<Boards>> {
        let given: Vec<_> = starts.iter().map(|&start| board_state(vm, start)).collect::<Result<_>>()?;
        let (first, blank) = (given[0].1.state().clone(), given[0].0.blank);
        let options = Options { cutoff: self.cutoff, ..self.keywords.board_options(vm, first.shape())? };
        let mut domain = Boards { puzzle: options.puzzle(first.shape()), blank, prices: None };
        self.keywords.price(vm, &mut domain)?;
        // A start of another shape is refused below.
        let paths: Vec<_> =
            given.iter().map(|(other, path)| domain.adopt(other, path).unwrap_or(path.clone())).collect();
        let starts = solvable_starts(&paths, &domain.puzzle, &options).map_err(search_error)?;
        Ok(Task { domain: Rc::new(domain), first, starts, options })
    }

    /// `starts` are `problem` itself, or its states.
    pub fn on_problem(
        &self,
        vm: &mut Vm,
        problem: Rc<UserProblem>,
        starts: &[Value],
    ) -> Result<Task<UserProblem>> {
        let path = |&start: &Value| {
            let path = problem_state(vm, start).and_then(|(other, path)| problem.adopt(&other, &path).ok());
            path.ok_or_else(|| {
                let (name, other) = (problem.name(), vm.show(start));
                Signal::error(format!(
                    "the starts must belong to one problem, but {other} does not belong to {name}"
                ))
            })
        };
        let paths: Vec<_> = starts.iter().map(path).collect::<Result<_>>()?;
        if matches!(self.strategy, Strategy::Method(Method::Bidirectional)) {
            problem.check_reversible()?;
        }
        let options = Options { cutoff: self.cutoff, ..self.keywords.problem_options(vm)? };
        Ok(Task {
            first: paths[0].state().clone(),
            starts: without_repeats(paths.iter()),
            domain: problem,
            options,
        })
    }
}
