//! Beam search: breadth-first, keeping only the most promising boards of each depth.

use rustc_hash::FxHashSet;

use super::effort::Effort;
use crate::heuristics::pattern::{Change, Database, Reading};
use crate::puzzle::{Board, Direction, Tile};
use crate::search::Outcome;

/// Five bits for each of up to 25 cells.
type Packed = u128;
const TILE_BITS: usize = 5;

/// A beam that has gone on for so many times the start's estimate has lost its way.
const PATIENCE: usize = 4;

struct Node {
    board: Packed,
    blank: usize,
    way: Option<Direction>,
    reading: Reading<16>,
}

struct Successor {
    rank: u32,
    parent: u32,
    way: Direction,
    blank: u8,
    tile: Tile,
    change: Change,
}

/// The blank's ways to the goal of `database`. A beam that fails is doubled, so one succeeds in the end.
pub fn search(start: &Board, database: &Database, effort: &mut Effort) -> Result<Vec<Direction>, Outcome> {
    let mut width = if start.shape().cells() <= 16 { 64 } else { 256 };
    let mut depth = PATIENCE * database.read(start.cells()).estimate() as usize;
    loop {
        if let Some(ways) = pass(start, database, width, depth, effort)? {
            return Ok(ways);
        }
        (width, depth) = (2 * width, 2 * depth);
    }
}

fn pass(
    start: &Board,
    database: &Database,
    width: usize,
    deepest: usize,
    effort: &mut Effort,
) -> Result<Option<Vec<Direction>>, Outcome> {
    let shape = start.shape();
    let exits = |cell| {
        Direction::ALL.into_iter().filter_map(|way| Some((way, shape.neighbour(cell, way)?))).collect()
    };
    let exits: Vec<Vec<(Direction, usize)>> = (0..shape.cells()).map(exits).collect();
    let board = start.cells().iter().rev().fold(0, |packed, &tile| packed << TILE_BITS | Packed::from(tile));
    let lookups = database.lookups();
    let reading = lookups.narrowed(&database.read(start.cells())).expect("a core has at most 12 groups");
    let mut layer = vec![Node { board, blank: start.blank(), way: None, reading }];
    let mut seen = FxHashSet::with_capacity_and_hasher(width * deepest / 2, Default::default());
    seen.insert(board);
    // For each depth and each node of it: its parent, and the way from there.
    let mut history: Vec<Vec<(u32, Direction)>> = Vec::new();
    let (mut successors, mut next_layer) = (Vec::new(), Vec::new());
    while !layer.is_empty() && history.len() <= deepest {
        if let Some(goal) = layer.iter().position(|node| node.reading.estimate() == 0) {
            let back = |node: &mut usize, links: &Vec<(u32, Direction)>| {
                let (parent, way) = links[*node];
                *node = parent as usize;
                Some(way)
            };
            let mut ways: Vec<Direction> = history.iter().rev().scan(goal, back).collect();
            ways.reverse();
            return Ok(Some(ways));
        }
        successors.clear();
        for (parent, node) in (0..).zip(&layer) {
            for &(way, cell) in exits[node.blank].iter().filter(|(way, _)| node.way != Some(way.opposite())) {
                let tile = (node.board >> (cell * TILE_BITS)) as Tile % (1 << TILE_BITS);
                let change = lookups.probe(&node.reading, tile, cell, node.blank);
                // Of equals the earlier goes first, so the result does not hang on how the sort breaks ties.
                let rank = (change.total() << 20) | (successors.len() as u32 % (1 << 20));
                successors.push(Successor { rank, parent, way, blank: cell as u8, tile, change });
            }
        }
        effort.spend(successors.len() as u64, history.len())?;
        successors.sort_unstable_by_key(|successor| successor.rank);

        let mut links = Vec::with_capacity(width);
        next_layer.clear();
        for &Successor { parent, way, blank, tile, change, .. } in &successors {
            let (node, blank) = (&layer[parent as usize], usize::from(blank));
            let board = node.board
                ^ Packed::from(tile) << (blank * TILE_BITS)
                ^ Packed::from(tile) << (node.blank * TILE_BITS);
            if seen.insert(board) {
                let child = next_layer.push_mut(Node { board, blank, way: Some(way), reading: node.reading });
                child.reading.apply(&change);
                links.push((parent, way));
                if links.len() == width {
                    break;
                }
            }
        }
        let counts = &mut effort.counts;
        counts.expanded += layer.len() as u64;
        counts.queued += links.len() as u64;
        counts.tested += links.len() as u64;
        counts.max_frontier = counts.max_frontier.max(links.len() as u64);
        history.push(links);
        std::mem::swap(&mut layer, &mut next_layer);
    }
    Ok(None)
}
