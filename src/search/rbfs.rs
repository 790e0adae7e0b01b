//! Recursive best-first search: the order of A*, in the memory of one path.
//!
//! It goes down to the child with the least f for as long as no sibling along the path has a smaller one.
//! Otherwise it goes back and forgets the subtree, but first *backs up* the subtree's least f into its
//! root. So a waiting node's f is always a lower bound on all that lies below it, and the search knows
//! when that subtree is worth making again.
//!
//! ```text
//!        s          a (f = 4) goes first, with b's 6 as its limit. Its best child has f = 7, so a gets
//!      /   \        7 and is left. b goes next, with the limit 7; if its children are no better, a's
//!     a     b       subtree is made again.
//! ```
//!
//! The recursion is a stack of calls here, so that a long path cannot overflow Rust's own.
//!
//! R. E. Korf, *Linear-space best-first search*, 1993; in the form of Russell and Norvig's figure 3.22.

use std::ops::Range;

use super::current_path::CurrentPath;
use super::engine::{Answer, NodeOf, PathOf, Result, Search, TreeOf};
use super::problem::Problem;
use super::tree::NodeId;

/// One level of the recursion.
#[derive(Clone)]
struct Call {
    /// The outermost call, whose children are the starts, has none.
    node: Option<NodeId>,
    children: Range<NodeId>,
    /// The least f that waits anywhere above.
    limit: f64,
}

pub fn rbfs<P: Problem>(search: &mut Search<P>, starts: &[PathOf<P>]) -> Answer<P> {
    let (mut calls, mut path, mut steps) = (Vec::new(), CurrentPath::default(), Vec::new());
    let roots = search.roots(starts, &mut (&mut path, &mut calls))?;
    search.counts.generated += roots.len() as u64;
    search.check_all_were_made()?;
    calls.push(Call { node: None, children: keep(search, roots.into_iter(), 0.0)?, limit: f64::INFINITY });
    while let Some(Call { node, children, limit }) = calls.last().cloned() {
        let best = least_f::<P>(&search.tree, children.clone());
        let Some(best) = best.filter(|&best| search.tree[best].f <= limit) else {
            match (node, best) {
                (Some(node), Some(best)) => search.tree[node].f = search.tree[best].f,
                (Some(node), None) => search.tree[node].is_dropped = true,
                (None, _) => {}
            }
            search.tree.forget_from(children.start);
            calls.pop();
            continue;
        };
        let is_goal = search.is_goal(best)?;
        if is_goal || search.is_at_cutoff(best) {
            search.tree[best].is_dropped = true;
        } else {
            let second = least_f::<P>(&search.tree, children.filter(|&other| other != best));
            let limit = second.map_or(limit, |second| limit.min(search.tree[second].f));
            path.expand(search, best, &mut steps, &mut calls)?;
            let (nodes, least) = (steps.drain(..).map(search.tree.child_of(best)), search.tree[best].f);
            calls.push(Call { node: Some(best), children: keep(search, nodes, least)?, limit });
            search.measure_frontier(search.tree.next_id() as usize + 1 - calls.len());
        }
        let waiting =
            search.tree.next_id() as usize + 1 - calls.len() - usize::from(search.tree[best].is_dropped);
        search.end_turn(best, waiting, |count, search| first::<P>(&search.tree, &calls, best, count))?;
        if is_goal {
            return search.solved(best);
        }
    }
    Ok(None)
}

/// Adds new nodes to the tree. None gets an f below `least`, their parent's, which may have been backed up.
fn keep<P: Problem>(
    search: &mut Search<P>,
    nodes: impl Iterator<Item = NodeOf<P>>,
    least: f64,
) -> Result<Range<NodeId>, P> {
    let first = search.tree.next_id();
    for mut node in nodes {
        search.evaluate(&mut node)?;
        node.f = node.f.max(least);
        search.counts.queued += 1;
        search.keep(node)?;
    }
    Ok(first..search.tree.next_id())
}

/// The first with the least f, of those that may still lead somewhere.
fn least_f<P: Problem>(tree: &TreeOf<P>, nodes: impl Iterator<Item = NodeId>) -> Option<NodeId> {
    nodes.filter(|&id| !tree[id].is_dropped).min_by(|&a, &b| tree[a].f.total_cmp(&tree[b].f))
}

/// The first of the siblings along the path, in the order in which they would be taken.
fn first<P: Problem>(tree: &TreeOf<P>, calls: &[Call], taken: NodeId, count: usize) -> Vec<NodeId> {
    let entered = std::iter::once(Some(taken)).chain(calls.iter().rev().map(|call| call.node));
    let siblings = calls
        .iter()
        .rev()
        .zip(entered)
        .flat_map(|(call, entered)| call.children.clone().filter(move |&id| Some(id) != entered));
    let mut waiting: Vec<NodeId> = siblings.collect();
    waiting
        .sort_by(|&a, &b| tree[a].is_dropped.cmp(&tree[b].is_dropped).then(tree[a].f.total_cmp(&tree[b].f)));
    waiting.truncate(count);
    waiting
}
