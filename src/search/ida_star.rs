//! Iterative-deepening A*: depth-first rounds, each of which gives up wherever f = g + h passes a bound.
//!
//! The first bound is the start's f, and each later one is the least f that the round before gave up on.
//! If h never overestimates, no solution costs less than the bound, so the first one within it is a
//! cheapest. Only the current path and the siblings along it are kept.
//!
//! ```text
//!  s --1-- a --1-- g      bound 0: take s; a (f = 1) and g (f = 5) are too far
//!   \------5------/       bound 1: take s, a; g (f = 2) is too far
//!      h = 0 everywhere   bound 2: take s, a, g
//! ```
//!
//! It does badly where few paths cost the same, since each round may then add just one node.
//!
//! R. E. Korf, *Depth-first iterative-deepening*, 1985.

use super::current_path::CurrentPath;
use super::engine::{Answer, NodeOf, PathOf, Result, Search};
use super::frontier::{Frontier, Stack};
use super::observer::Bound;
use super::problem::Problem;
use super::tree::NodeId;

pub fn ida_star<P: Problem>(search: &mut Search<P>, starts: &[PathOf<P>]) -> Answer<P> {
    let mut next_bound = None;
    for start in starts {
        let mut root = search.tree.root(start);
        search.evaluate(&mut root)?;
        lower(&mut next_bound, root.f);
    }
    while let Some(bound) = next_bound.take() {
        search.begin_round(Bound::F(bound))?;
        if let Some(goal) = round(search, starts, bound, &mut next_bound)? {
            return search.solved(goal);
        }
    }
    Ok(None)
}

/// One depth-first search within `bound`.
fn round<P: Problem>(
    search: &mut Search<P>,
    starts: &[PathOf<P>],
    bound: f64,
    next_bound: &mut Option<f64>,
) -> Result<Option<NodeId>, P> {
    let (mut stack, mut path, mut steps) = (Stack::new(true), CurrentPath::default(), Vec::new());
    let roots = search.roots(starts, &mut (&mut path, &mut stack))?;
    search.counts.generated += roots.len() as u64;
    search.check_all_were_made()?;
    push(search, roots.into_iter(), &mut stack, bound, next_bound)?;
    while let Some(node) = stack.take(&mut search.tree, search.problem)? {
        let is_goal = search.is_goal(node)?;
        if !is_goal && !search.is_at_cutoff(node) {
            path.expand(search, node, &mut steps, &mut stack)?;
            push(search, steps.drain(..).map(search.tree.child_of(node)), &mut stack, bound, next_bound)?;
            search.measure_frontier(Frontier::<P>::len(&stack));
        }
        search
            .end_turn(node, Frontier::<P>::len(&stack), |count, search| stack.first(count, search.problem))?;
        if is_goal {
            return Ok(Some(node));
        }
    }
    Ok(None)
}

/// Stacks the nodes that are within `bound`. The least f of the others is the next bound.
fn push<P: Problem>(
    search: &mut Search<P>,
    nodes: impl Iterator<Item = NodeOf<P>>,
    stack: &mut Stack,
    bound: f64,
    next_bound: &mut Option<f64>,
) -> Result<(), P> {
    let first = search.tree.next_id();
    for mut node in nodes {
        search.evaluate(&mut node)?;
        if node.f <= bound {
            search.counts.queued += 1;
            search.keep(node)?;
        } else {
            lower(next_bound, node.f);
            search.prune(&node.state)?;
        }
    }
    Ok(stack.add(first..search.tree.next_id(), &mut search.tree, search.problem)?)
}

fn lower(least: &mut Option<f64>, f: f64) {
    *least = Some(least.map_or(f, |least| least.min(f)));
}
