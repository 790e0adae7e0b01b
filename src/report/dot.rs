//! A recorded search tree, for Graphviz.

use std::fmt::{self, Write};

use super::SearchRecord;
use crate::puzzle::BLANK;
use crate::solver::TreeNode;

const PATH_COLOUR: &str = "#17705a";

/// The text of a `.dot` file: a box for each recorded state, and the solution's path in green.
pub fn search_tree_dot(record: &SearchRecord) -> String {
    let mut dot = String::new();
    write_graph(&mut dot, record).expect("a string takes any text");
    dot
}

fn write_graph(dot: &mut String, record: &SearchRecord) -> fmt::Result {
    writeln!(dot, "digraph search {{")?;
    writeln!(
        dot,
        "  graph [label=\"{}\", labelloc=t, ordering=out, fontname=Helvetica];",
        quoted(&record.name())
    )?;
    writeln!(dot, "  node [shape=box, fontname=Courier, fontsize=11];")?;
    writeln!(dot, "  edge [arrowhead=none, fontname=Helvetica, fontsize=9];")?;
    let tree = &record.result.tree;
    for (index, node) in tree.iter().enumerate() {
        let outline = if node.expanded.is_some() { "solid" } else { "dashed" };
        let marks =
            if node.on_path { format!(", color=\"{PATH_COLOUR}\", penwidth=3") } else { String::new() };
        writeln!(dot, "  n{index} [label=\"{}\", style=\"rounded,{outline}\"{marks}];", label(node))?;
        if let Some(parent) = node.parent {
            let moved = node.board.cells()[tree[parent].board.blank()];
            writeln!(dot, "  n{parent} -> n{index} [label=\" {moved}\"{marks}];")?;
        }
    }
    writeln!(dot, "}}")
}

fn label(node: &TreeNode) -> String {
    let width = (node.board.cells().len() - 1).ilog10() as usize + 1;
    let cell = |&tile| if tile == BLANK { format!("{:>width$}", "_") } else { format!("{tile:width$}") };
    let mut lines: Vec<String> =
        node.board.rows().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ")).collect();
    lines.push(match node.heuristic {
        Some(value) => format!("g={} h={}", node.depth, (value * 100.0).round() / 100.0),
        None => format!("g={}", node.depth),
    });
    lines.extend(node.expanded.map(|order| format!("#{order}")));
    lines.join("\\n")
}

/// Graphviz reads escapes such as `\N` and entities such as `&lt;` within quotes.
fn quoted(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
}
