//! The first states of a search, drawn as a tree of small pictures.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::pieces::{counted, short};
use crate::report::numbers::grouped;
use crate::report::picture::Picture;
use crate::search::RecordedNode;

type TreeNode = RecordedNode<Picture, String>;

const MAX_NODES: usize = 500;
/// Over all of the boards that are drawn.
const MAX_CELLS: usize = 10_000;

// In pixels.
const PADDING: f64 = 3.0;
const LABEL_HEIGHT: f64 = 15.0;
const ROW_HEIGHT: f64 = 16.0;
const LETTER_WIDTH: f64 = 6.7;
const LEAST_WIDTH: f64 = 54.0;
const GAP_ACROSS: f64 = 12.0;
const GAP_DOWN: f64 = 26.0;
const MARGIN: f64 = 14.0;

/// A node's place, in slots from the left and levels from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Place {
    slot: f64,
    level: usize,
}

/// Sets each subtree as close to its left neighbour as their outlines allow, and each parent
/// above the middle of its children. A parent comes before its children in `parents`.
fn layout(parents: &[Option<usize>]) -> Vec<Place> {
    // The roots are the children of one more node, at the end.
    let top = parents.len();
    let mut children = vec![Vec::new(); top + 1];
    for (node, parent) in parents.iter().enumerate() {
        children[parent.unwrap_or(top)].push(node);
    }
    // Each subtree's leftmost and rightmost slot at each level, and each node's slot, from its parent's.
    let mut outlines: Vec<Vec<(f64, f64)>> = vec![Vec::new(); top + 1];
    let mut offsets = vec![0.0; top];
    for node in (0..top).rev().chain([top]) {
        let mut outline: Vec<(f64, f64)> = Vec::new();
        for &child in &children[node] {
            let own = std::mem::take(&mut outlines[child]);
            offsets[child] =
                outline.iter().zip(&own).map(|(left, right)| left.1 + 1.0 - right.0).fold(0.0, f64::max);
            for (level, (first, last)) in own.into_iter().enumerate() {
                match outline.get_mut(level) {
                    Some(span) => span.1 = last + offsets[child],
                    None => outline.push((first + offsets[child], last + offsets[child])),
                }
            }
        }
        let middle = children[node].last().map_or(0.0, |&last| offsets[last] / 2.0);
        children[node].iter().for_each(|&child| offsets[child] -= middle);
        let below = outline.into_iter().map(|(first, last)| (first - middle, last - middle));
        outlines[node] = [(0.0, 0.0)].into_iter().chain(below).collect();
    }
    let leftmost = outlines[top].iter().map(|span| span.0).fold(0.0, f64::min);
    let mut places: Vec<Place> = Vec::with_capacity(top);
    for (parent, offset) in parents.iter().zip(offsets) {
        places.push(match parent.map(|parent| places[parent]) {
            Some(above) => Place { slot: above.slot + offset, level: above.level + 1 },
            None => Place { slot: offset - leftmost, level: 0 },
        });
    }
    places
}

/// The measures of every node, which fit the largest.
struct Card {
    cell: f64,
    width: f64,
    height: f64,
}

fn label(node: &TreeNode) -> String {
    match node.h {
        Some(h) => format!("g {} h {}", short(node.g), short((h * 10.0).round() / 10.0)),
        None => format!("g {}", short(node.g)),
    }
}

impl Card {
    fn new(nodes: &[TreeNode]) -> Card {
        let (mut letters, mut cols, mut rows, mut label_letters) = (0, 0, 0, 0);
        for node in nodes {
            let cells = node.state.rows();
            letters = cells.iter().flatten().map(|cell| cell.width()).fold(letters, usize::max);
            (cols, rows) = (cells.iter().map(Vec::len).fold(cols, usize::max), rows.max(cells.len()));
            label_letters = label_letters.max(label(node).len());
        }
        let cell = (letters as f64 * LETTER_WIDTH + 2.0).round().max(ROW_HEIGHT);
        let width = (cell * cols as f64).max(5.0 * label_letters as f64) + 2.0 * PADDING;
        Card {
            cell,
            width: width.max(LEAST_WIDTH),
            height: ROW_HEIGHT * rows as f64 + 2.0 * PADDING + LABEL_HEIGHT,
        }
    }

    fn corner(&self, place: Place) -> (f64, f64) {
        let x = MARGIN + place.slot * (self.width + GAP_ACROSS);
        (x.round(), MARGIN + place.level as f64 * (self.height + GAP_DOWN))
    }

    fn edge(&self, from: Place, to: Place) -> String {
        let ((x1, y1), (x2, y2)) = (self.corner(from), self.corner(to));
        let (x1, x2, y1, bend) =
            (x1 + self.width / 2.0, x2 + self.width / 2.0, y1 + self.height, y2 - GAP_DOWN / 2.0);
        format!("M{x1} {y1}C{x1} {bend} {x2} {bend} {x2} {y2}")
    }

    fn draw(&self, node: &TreeNode, place: Place) -> Markup {
        let (x, y) = self.corner(place);
        let (rows, is_board) = (node.state.rows(), matches!(node.state, Picture::Board(_)));
        let inset = (self.width - self.cell * rows.iter().map(Vec::len).max().unwrap_or(0) as f64) / 2.0;
        html! {
            g.path[node.on_path].waiting[node.expanded.is_none()] transform={ "translate(" (x) " " (y) ")" } {
                rect.card width=(self.width) height=(self.height) rx="5" {}
                @if let Some((_, action)) = node.parent.as_ref().filter(|_| !is_board) { title { (action) } }
                @for (row, cells) in rows.iter().enumerate() {
                    @for (col, cell) in cells.iter().enumerate() {
                        @let (x, y) = (inset + col as f64 * self.cell, PADDING + row as f64 * ROW_HEIGHT);
                        @if is_board && cell == "X" {
                            rect.hole x=(x + 2.0) y=(y + 2.0) width=(self.cell - 4.0) height=(ROW_HEIGHT - 4.0) rx="2" {}
                        } @else {
                            text.cell[!is_board] x=(x + self.cell / 2.0) y=(y + ROW_HEIGHT / 2.0 + 4.0) { (cell) }
                        }
                    }
                }
                text.label x=(self.width / 2.0) y=(self.height - 5.0) { (label(node)) }
                @if let Some(order) = node.expanded {
                    @let half = 4.0 + 3.0 * f64::from(order.max(1).ilog10() + 1);
                    rect.order x=(-half + 1.0) y="-9" width=(2.0 * half) height="14" rx="7" {}
                    text.order x="1" y="1.5" { (order) }
                }
            }
        }
    }
}

pub fn figure(recorded: &[TreeNode]) -> Markup {
    let most = MAX_NODES.min(MAX_CELLS / recorded[0].state.rows().concat().len().max(1));
    let nodes = &recorded[..recorded.len().min(most)];
    html! {
        figure.tree {
            figcaption {
                h4 { "The search tree: its first " (counted(nodes.len() as u64, "state", "states")) }
                "Under each state, g is the cost of its path and h its heuristic. The badge is its place in the order of "
                "expansion; a dashed state was not expanded. The solution's path is marked in green."
                @if nodes.len() < recorded.len() {
                    " " code { "write-search-tree" } " writes all " (grouped(recorded.len() as u64)) " for Graphviz."
                }
            }
            @if !nodes.is_empty() { div.scroll { (picture(nodes)) } }
        }
    }
}

fn picture(nodes: &[TreeNode]) -> Markup {
    let card = Card::new(nodes);
    let places = layout(&nodes.iter().map(|node| Some(node.parent.as_ref()?.0)).collect::<Vec<_>>());
    let corners = || places.iter().map(|&place| card.corner(place));
    let width = corners().map(|corner| corner.0).fold(0.0, f64::max) + card.width + MARGIN;
    let height = corners().map(|corner| corner.1).fold(0.0, f64::max) + card.height + MARGIN;
    let edges = |on_path: bool| -> String {
        let ends = nodes.iter().zip(&places).filter(|(node, _)| node.on_path == on_path);
        ends.filter_map(|(node, &place)| Some(card.edge(places[node.parent.as_ref()?.0], place))).collect()
    };
    html! {
        svg viewBox={ "0 0 " (width) " " (height) } style={ "--width:" (width) "px" }
            role="img" aria-label="The search tree" {
            path.edges d=(edges(false)) {}
            path.edges.path d=(edges(true)) {}
            @for (node, &place) in nodes.iter().zip(&places) { (card.draw(node, place)) }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::puzzle::seeded;

    #[test]
    fn a_parent_stands_above_the_middle_of_its_children() {
        let slots: Vec<f64> =
            layout(&[None, Some(0), Some(0), Some(2), Some(2)]).iter().map(|place| place.slot).collect();
        assert_eq!(slots, [0.5, 0.0, 1.0, 0.5, 1.5]);
    }

    #[test]
    fn no_two_boards_overlap() {
        let mut random = seeded(1);
        for _ in 0..200 {
            let parents: Vec<_> =
                (0..60).map(|node| (node > 1).then(|| random.random_range(0..node))).collect();
            let places = layout(&parents);
            for (index, a) in places.iter().enumerate() {
                assert!(a.slot >= 0.0);
                assert!(places[..index].iter().all(|b| a.level != b.level || (a.slot - b.slot).abs() >= 1.0));
            }
        }
    }
}
