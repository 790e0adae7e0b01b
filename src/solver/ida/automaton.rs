//! Pruning of duplicate move sequences, after Taylor and Korf.
//!
//! Two walks of the blank from one cell may leave the tiles just the same, as the two halves of a
//! circuit do. Only the shorter, or of equals the one that is tried first, need be searched. The first
//! shortest solution holds no walk that has such a better twin, so it is never lost. A breadth-first
//! search finds the needless walks up to some length, and an automaton refuses the last step of each.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::platform::prefetch;
use crate::puzzle::{Direction, Shape};

/// How hard to look for needless walks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    None,
    /// Only a step straight back.
    Parent,
    /// All those among about so many walks.
    Walks(usize),
}

impl Pruning {
    /// As much as pays for itself in a search of so many states.
    pub fn worth(states: u64) -> Pruning {
        Pruning::Walks(match states {
            ..200_000 => 1_000,
            200_000..20_000_000 => 20_000,
            _ => 400_000,
        })
    }
}

/// What the automaton remembers of the blank's last steps: where its links start, which of the four
/// ways they go, and how many they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct History(u32);

impl History {
    /// Allows no step.
    pub const DEAD_END: History = History(0);

    #[inline(always)]
    pub fn steps(self) -> usize {
        self.0 as usize & 7
    }

    /// Whether the blank may go the way that has this place in its order.
    #[inline(always)]
    pub fn allows(self, way: usize) -> bool {
        self.0 & 8 << way != 0
    }

    #[inline(always)]
    fn first_link(self) -> usize {
        self.0 as usize >> 7
    }
}

/// A step that the blank may take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    pub cell: u32,
    pub history: History,
}

pub struct Automaton {
    /// For a blank that starts on each cell.
    starts: Vec<History>,
    pub order: [Direction; 4],
    links: Vec<Link>,
}

impl Automaton {
    /// The automaton for a blank that tries its ways in `order`. The last few are kept for the next search.
    pub fn shared(shape: Shape, order: [Direction; 4], pruning: Pruning) -> Arc<Automaton> {
        type Key = (Shape, [Direction; 4], Pruning);
        const KEPT: usize = 16;
        static RECENT: Mutex<Vec<(Key, Arc<Automaton>)>> = Mutex::new(Vec::new());
        let key = (shape, order, pruning);
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, automaton)) = recent.iter().find(|(its_key, _)| *its_key == key) {
            return automaton.clone();
        }
        let automaton = Arc::new(Walks::explore(shape, order, pruning).automaton(order));
        recent.insert(0, (key, automaton.clone()));
        recent.truncate(KEPT);
        automaton
    }

    pub fn start(&self, blank: usize) -> History {
        self.starts[blank]
    }

    /// [`Automaton::links`], and then whatever fills up four places: copying those takes no branch.
    #[inline(always)]
    pub fn four_links(&self, history: History) -> &[Link] {
        &self.links[history.first_link()..][..4]
    }

    /// What it remembers after a step that it [allows](History::allows).
    #[inline(always)]
    pub fn after(&self, history: History, way: usize) -> History {
        let later_ways = (way + 1..4).filter(|&later| history.allows(later)).count();
        self.links[history.first_link() + later_ways].history
    }

    #[inline(always)]
    pub fn prefetch(&self, history: History) {
        prefetch(&self.links, history.first_link());
    }

    /// The steps allowed, with the one to try first last, as a stack wants them.
    #[inline(always)]
    pub fn links(&self, history: History) -> &[Link] {
        &self.links[history.first_link()..][..history.steps()]
    }
}

const NONE: u32 = u32::MAX;

/// A walk that has no better twin, as a node in the tree of such walks.
#[derive(Clone, Copy)]
struct Walk {
    /// Where it ends.
    cell: u16,
    /// Whether some needless walk begins with it, so that the automaton has to remember it.
    matters: bool,
    /// The walk without its last step, and without its first.
    parent: u32,
    tail: u32,
    /// The walk with one more step, for each way.
    children: [u32; 4],
    /// Of where it began and what it did to the tiles.
    hash: u64,
}

/// The empty walk from each cell, and then the others by length.
struct Walks {
    all: Vec<Walk>,
    cells: usize,
}

impl Walks {
    fn explore(shape: Shape, order: [Direction; 4], pruning: Pruning) -> Walks {
        let (least_length, budget) = match pruning {
            Pruning::None => (1, 0),
            Pruning::Parent => (2, 0),
            Pruning::Walks(budget) => (2, budget),
        };
        let empty = |cell| {
            let (cell, hash) = (cell as u16, scatter(cell as u16, u16::MAX));
            Walk { cell, matters: true, parent: NONE, tail: NONE, children: [NONE; 4], hash }
        };
        let mut walks = Walks { all: (0..shape.cells()).map(empty).collect(), cells: shape.cells() };
        let mut by_hash: FxHashMap<u64, u32> =
            walks.all.iter().map(|walk| (walk.hash, walk.cell.into())).collect();
        let (mut longest, mut length) = (0..walks.all.len(), 0);
        while !longest.is_empty() && (length < least_length || walks.all.len() < budget) {
            for walk in longest.clone() {
                for (way, &direction) in order.iter().enumerate() {
                    if let Some(cell) = shape.neighbour(walks.all[walk].cell.into(), direction) {
                        walks.extend(walk as u32, way, cell as u16, &mut by_hash);
                    }
                }
            }
            (longest, length) = (longest.end..walks.all.len(), length + 1);
        }
        walks
    }

    /// Adds the walk that goes on from `parent` to `cell`, unless it is needless.
    fn extend(&mut self, parent: u32, way: usize, cell: u16, by_hash: &mut FxHashMap<u64, u32>) {
        let before = self.all[parent as usize];
        let tail = self.all.get(before.tail as usize).map_or(cell.into(), |tail| tail.children[way]);
        if tail == NONE {
            return;
        }
        let tile = self.origin(parent, cell);
        let hash = before.hash ^ scatter(tile, cell) ^ scatter(tile, before.cell);
        let walk = self.all.len() as u32;
        self.all.push(Walk { cell, matters: false, parent, tail, children: [NONE; 4], hash });
        let has_twin = match by_hash.entry(hash) {
            Entry::Occupied(twin) => self.are_twins(*twin.get(), walk),
            Entry::Vacant(slot) => {
                slot.insert(walk);
                false
            }
        };
        if has_twin {
            self.all.pop();
            let mut beginning = parent as usize;
            while !std::mem::replace(&mut self.all[beginning].matters, true) {
                beginning = self.all[beginning].parent as usize;
            }
        } else {
            self.all[parent as usize].children[way] = walk;
        }
    }

    /// A walk's cells, from its end back to its start.
    fn backwards(&self, walk: u32) -> impl Iterator<Item = u16> {
        std::iter::successors(self.all.get(walk as usize), |walk| self.all.get(walk.parent as usize))
            .map(|walk| walk.cell)
    }

    /// Where the tile that `walk` leaves on `cell` stood before it.
    fn origin(&self, walk: u32, mut cell: u16) -> u16 {
        let mut blank = self.all[walk as usize].cell;
        for earlier in self.backwards(walk).skip(1) {
            cell = if cell == earlier { blank } else { cell };
            blank = earlier;
        }
        cell
    }

    fn are_twins(&self, a: u32, b: u32) -> bool {
        let end = self.all[a as usize].cell;
        end == self.all[b as usize].cell
            && self.backwards(a).last() == self.backwards(b).last()
            && (self.backwards(a).chain(self.backwards(b)))
                .all(|cell| cell == end || self.origin(a, cell) == self.origin(b, cell))
    }

    /// Aho and Corasick's construction: remember the longest end of the blank's path that matters.
    fn automaton(&self, order: [Direction; 4]) -> Automaton {
        let steps = |walk: &Walk| walk.children.into_iter().rev().filter(|&child| child != NONE);
        let mut histories = Vec::with_capacity(self.all.len());
        let mut link_count = 0;
        for walk in &self.all {
            histories.push(match walk.matters {
                true => {
                    let count = steps(walk).count() as u32;
                    link_count += count;
                    let ways =
                        (0..4).filter(|&way| walk.children[way] != NONE).fold(0, |ways, way| ways | 1 << way);
                    History((link_count - count) << 7 | ways << 3 | count)
                }
                false => histories[walk.tail as usize],
            });
        }
        let link = |child: u32| Link {
            cell: self.all[child as usize].cell.into(),
            history: histories[child as usize],
        };
        let links = self
            .all
            .iter()
            .filter(|walk| walk.matters)
            .flat_map(steps)
            .map(link)
            .chain([Link::default(); 4])
            .collect();
        Automaton { starts: histories[..self.cells].to_vec(), order, links }
    }
}

/// A number that looks random, for a tile on a cell: the last step of SplitMix64.
fn scatter(tile: u16, cell: u16) -> u64 {
    let mut bits = (u64::from(tile) << 16 | u64::from(cell)).wrapping_add(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
