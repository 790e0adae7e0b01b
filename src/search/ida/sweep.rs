//! The same pass as the walker's, many states at a time, for boards of up to 32 cells.
//!
//! A walker stalls at every state, on a table lookup or on a branch that cannot be predicted. Here the
//! next 16 states on the stack are expanded together, in short loops without branches. The stack
//! stays in the walker's order, so the same solution is found; some states that follow it are generated too.

use std::sync::atomic::Ordering;

use super::Walked;
use super::automaton::{Link, Memory};
use super::gauges::Slide;
use super::walker::{Pass, Tally};
use crate::puzzle::Tile;
use crate::search::Outcome;

/// A byte for each cell of a board, or for each four steps of a path. It fills one vector register.
type Bytes = [u8; WIDTH];
pub const WIDTH: usize = 32;

/// For each place, the mask that selects it. Writing a byte by its index would hold up the loads after it.
static ONLY: [Bytes; WIDTH] = {
    let (mut masks, mut place) = ([[0; WIDTH]; WIDTH], 0);
    while place < WIDTH {
        masks[place][place] = u8::MAX;
        place += 1;
    }
    masks
};

/// A set of slots, four to a state: one for each successor that it may have.
type Slots = u64;
const SLOTS: usize = Slots::BITS as usize;

/// How many states are expanded together.
const BATCH: usize = SLOTS / 4;

/// States generated between two looks at the limits.
const STINT: u64 = 1 << 14;

/// A gauge whose state is small enough to copy, and whose probe comes in stages.
pub trait Staged {
    type State: Copy;
    type Probe: Copy + Default;

    fn begin(&self, state: &Self::State, now: u32, slide: Slide, probe: &mut Self::Probe);

    fn advance(&self, _probe: &mut Self::Probe) {}

    /// The estimate after the slide.
    fn finish(&self, probe: &mut Self::Probe) -> u32;

    /// Makes the slide, and gives that estimate again.
    fn apply(&self, state: &mut Self::State, probe: &Self::Probe) -> u32;

    fn may_be_goal(&self, estimate: u32) -> bool;
}

/// A state that has been tested, and below which a sweep is to search.
pub struct Root<'a> {
    pub pass: &'a Pass<'a>,
    pub cells: &'a [Tile],
    pub blank: usize,
    pub depth: u32,
    pub estimate: u32,
    pub memory: Memory,
    pub wanted: &'a dyn Fn() -> bool,
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Node<State> {
    cells: Bytes,
    /// For each step from the root, two bits that say which of its links was taken.
    trail: Bytes,
    state: State,
    memory: Memory,
    blank: u8,
    /// From the root.
    depth: u8,
    estimate: u8,
}

fn packed(cells: &[Tile]) -> Bytes {
    std::array::from_fn(|cell| cells.get(cell).map_or(0, |&tile| tile as u8))
}

/// `bytes`, with `bits` flipped in one place.
#[inline(always)]
fn flipped(bytes: Bytes, place: usize, bits: u8) -> Bytes {
    let (words, masks): ([u64; 4], [u64; 4]) = (bytemuck::cast(bytes), bytemuck::cast(ONLY[place % WIDTH]));
    let bits = u64::from_ne_bytes([bits; 8]);
    bytemuck::cast::<[u64; 4], _>(std::array::from_fn(|word| words[word] ^ bits & masks[word]))
}

#[inline(always)]
fn members(mut slots: Slots) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (slots != 0).then(|| slots.trailing_zeros() as usize % SLOTS);
        slots &= slots.wrapping_sub(1);
        slot
    })
}

/// Searches below `root`, unless the board is too large or the bound too far for a node to hold.
pub fn sweep<G: Staged>(gauge: &G, state: G::State, root: Root) -> Option<Walked> {
    let room = root.pass.bound - root.pass.earlier - root.depth;
    if root.cells.len() > WIDTH || room as usize >= 4 * WIDTH {
        return None;
    }
    let Root { memory, blank, estimate, .. } = root;
    let (cells, trail) = (packed(root.cells), [0; WIDTH]);
    let first = Node { cells, trail, memory, blank: blank as u8, depth: 0, estimate: estimate as u8, state };
    #[cfg(target_arch = "x86_64")]
    if super::has_newer_instructions() {
        // SAFETY: the processor has the features that the function was compiled for.
        return Some(unsafe { run_with_newer_instructions(gauge, first, room, &root) });
    }
    Some(run(gauge, first, room, &root))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
fn run_with_newer_instructions<G: Staged>(
    gauge: &G,
    first: Node<G::State>,
    room: u32,
    root: &Root,
) -> Walked {
    run(gauge, first, room, root)
}

/// `room` is the most that depth from the root and estimate may add up to.
#[inline(always)]
fn run<G: Staged>(gauge: &G, first: Node<G::State>, room: u32, root: &Root) -> Walked {
    let Pass { automaton, budget, bound, .. } = *root.pass;
    let goal = packed(root.pass.goal.cells());
    let (mut stack, mut height) = (vec![first; SLOTS], 1usize);
    let mut parents = [first; BATCH];
    let (mut links, mut probes) = ([Link::default(); SLOTS], [G::Probe::default(); SLOTS]);
    let (mut tally, mut told, mut least_excess) = (Tally::new(), 0, Tally::NO_EXCESS);
    let mut end = Err(Outcome::Exhausted);
    while height > 0 {
        let batch = height.min(BATCH);
        height -= batch;
        parents[..batch].copy_from_slice(&stack[height..height + batch]);
        if stack.len() < height + SLOTS {
            stack.resize(height + SLOTS, first);
        }

        let mut made: Slots = 0;
        for (number, parent) in parents[..batch].iter().enumerate() {
            links[4 * number..][..4].copy_from_slice(automaton.four_links(parent.memory));
            made |= ((1 << parent.memory.steps()) - 1) << (4 * number);
        }
        for slot in members(made) {
            let (parent, from) = (&parents[slot / 4], links[slot].cell as usize % WIDTH);
            let slide =
                Slide { tile: parent.cells[from].into(), from, to: usize::from(parent.blank) % WIDTH };
            gauge.begin(&parent.state, parent.estimate.into(), slide, &mut probes[slot]);
        }
        for slot in members(made) {
            gauge.advance(&mut probes[slot]);
        }
        let mut kept: Slots = 0;
        for slot in members(made) {
            let (estimate, too_far) =
                (gauge.finish(&mut probes[slot]), room - u32::from(parents[slot / 4].depth));
            kept |= Slots::from(estimate < too_far) << slot;
            // One within the bound wraps round, and so is never the least.
            least_excess = least_excess.min(estimate.wrapping_sub(too_far));
        }
        for slot in members(kept) {
            let (parent, link, child) = (&parents[slot / 4], links[slot], &mut stack[height]);
            let (from, to) = (link.cell as usize % WIDTH, usize::from(parent.blank) % WIDTH);
            let (tile, depth) = (parent.cells[from], usize::from(parent.depth));
            let choice = (slot as u8 % 4) << (depth % 4 * 2);
            child.cells = flipped(flipped(parent.cells, from, tile), to, tile);
            child.trail = flipped(parent.trail, depth / 4, choice);
            child.state = parent.state;
            let estimate = gauge.apply(&mut child.state, &probes[slot]);
            (child.memory, child.blank) = (link.memory, from as u8);
            (child.depth, child.estimate) = (parent.depth + 1, estimate as u8);
            height += 1;
            if gauge.may_be_goal(estimate) && child.cells == goal {
                // What lies deeper in the stack comes later, so only what is pushed from now on can beat this.
                (end, height) = (Ok(trail_of(child, root)), 0);
            }
        }

        let counts = &mut tally.counts;
        counts.expanded += batch as u64;
        counts.generated += u64::from(made.count_ones());
        counts.tested += u64::from(kept.count_ones());
        counts.max_frontier = counts.max_frontier.max(height as u64);
        if counts.generated - told >= STINT {
            let news = counts.generated - std::mem::replace(&mut told, counts.generated);
            if let Err(stop) =
                budget.check(root.pass.generated.fetch_add(news, Ordering::Relaxed) + news, bound)
            {
                end = Err(stop);
                break;
            }
            if !(root.wanted)() {
                break;
            }
        }
    }
    let news = tally.counts.generated - told;
    let generated = root.pass.generated.fetch_add(news, Ordering::Relaxed) + news;
    if end == Err(Outcome::Exhausted) {
        end = budget.check(generated, bound).and(end);
    }
    tally.counts.queued = tally.counts.tested;
    tally.missed_by(least_excess, bound);
    Walked { tally, end }
}

/// The cells that the blank went to from the root.
#[cold]
fn trail_of<State>(node: &Node<State>, root: &Root) -> Vec<usize> {
    let follow = |memory: &mut Memory, step: usize| {
        let link =
            root.pass.automaton.links(*memory)[usize::from(node.trail[step / 4] >> (step % 4 * 2) & 3)];
        *memory = link.memory;
        Some(link.cell as usize)
    };
    (0..node.depth.into()).scan(root.memory, follow).collect()
}
