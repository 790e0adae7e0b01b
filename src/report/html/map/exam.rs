//! A search of a graph as an exam's question. The picture and the table of the search are its key.

use maud::{Markup, html};

use super::Panel;
use super::graph::GraphPicture;
use super::steps;
use crate::report::map::{GraphMap, MapEdge};
use crate::search::{GoalTest, Prune, Ties, Trail};

/// Nobody searches a larger graph by hand.
pub const MOST_NODES: usize = 40;
const MOST_BLANK_ROWS: usize = 30;

/// The graph before the search, what is to be done, and a table to fill in. It shows only in an exam's print.
pub fn question(graph: &GraphMap, picture: &GraphPicture, panel: &Panel) -> Markup {
    let Some(trail) = &panel.map.trail else { return html! {} };
    // The number of rows must not give the number of steps away.
    let rows = (trail.steps.len() + 2).next_multiple_of(5).min(MOST_BLANK_ROWS);
    html! {
        div.question {
            h5 { "Search this graph from " (graph.names[panel.map.start as usize]) " with " code { (panel.record.name()) } }
            (picture.unsearched(panel.map))
            p { "Fill in a row for each node that is taken, with the frontier afterwards in its order. A double outline marks a goal." }
            ul {
                li { (order_rule(graph, panel)) }
                li { (pruning_rule(panel, trail)) }
                li { (ending_rule(panel)) }
                @if let Some(cutoff) = panel.record.cutoff { li { "No node at depth " (cutoff) " is expanded." } }
            }
            (steps::blank_table(trail, rows))
        }
    }
}

fn order_rule(graph: &GraphMap, panel: &Panel) -> String {
    let joint = if graph.is_directed { "→" } else { "–" };
    let edge_words = |edge: &MapEdge| format!("{}{joint}{}", graph.names[edge.from], graph.names[edge.to]);
    let edges: Vec<String> = graph.edges.iter().map(edge_words).collect();
    let order = format!("A node's edges are tried in this order: {}.", edges.join(", "));
    let has_priorities = !["bfs", "dfs", "idastar"].iter().any(|name| panel.record.method.starts_with(name));
    let (order, tie) = match panel.map.options.ties {
        Ties::Oldest => (order, "the one queued first"),
        Ties::Deepest => (order, "the one with the greater g, or else the one queued last,"),
        Ties::Alphabetical => {
            ("Successors are made in alphabetical order.".to_owned(), "the alphabetically earlier")
        }
    };
    if has_priorities { format!("{order} Of two with the same priority, {tie} goes first.") } else { order }
}

fn keeps_only_a_path(panel: &Panel) -> bool {
    matches!(panel.record.method.as_str(), "idastar" | "rbfs")
}

fn pruning_rule(panel: &Panel, trail: &Trail) -> &'static str {
    let prune = if panel.record.method == "bidirectional" { Prune::Reached } else { panel.map.options.prune };
    let may_reopen = panel.record.cutoff.is_some()
        || !trail.rounds.is_empty()
        || trail.entries.iter().any(|entry| entry.h.is_some());
    match prune {
        Prune::None => "Nothing is pruned.",
        Prune::Parent => "Only a step straight back is pruned.",
        _ if keeps_only_a_path(panel) => "A successor is pruned if it lies on the path that leads to it.",
        Prune::Expanded => "A node that has been expanded is not queued or taken again.",
        Prune::Reached if may_reopen => {
            "A successor is pruned if it has been queued by a path that is no worse. A better path replaces the old one, \
             even after the node has been expanded."
        }
        Prune::Reached => {
            "A successor is pruned if it has been expanded, or queued by a path that is no worse. A better path replaces \
             the old one."
        }
    }
}

fn ending_rule(panel: &Panel) -> &'static str {
    if panel.record.method == "bidirectional" {
        "The search ends when no cheaper meeting of its two sides is left."
    } else if panel.map.options.goal_test == GoalTest::Early && !keeps_only_a_path(panel) {
        "The search ends as soon as a goal is generated."
    } else {
        "The search ends when a goal is taken from the frontier."
    }
}
