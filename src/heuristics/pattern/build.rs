//! Fills a table by breadth-first search from the goal, a whole block of entries at a time.
//!
//! The search has no queue. One bit array holds the entries at the last distance, and another those that
//! have been reached. A slide maps one block onto another (see `index`), so a block's next layer is the OR
//! of its neighbours' last layers, less what was reached before: 64 entries to an instruction. The layers
//! at distances 2, 3, 6, 7, 10, … are then ORed into the table, which keeps each distance's second bit.

use rayon::prelude::*;

use super::error::TableError;
use super::grid::Cells;
use super::index::{Index, Order, cell_sets};
use super::table::Pattern;
use crate::platform::MIB;
use crate::watch::{Progress, Watch};

/// The search keeps three bits an entry: reached, on the last layer, and the table's own.
const WORKING_COPIES: u64 = 3;

/// Words of work that are worth handing to another thread.
const WORDS_PER_JOB: usize = 1 << 14;

/// Refuses a table that cannot be built here, before its index is made, which takes room too.
pub fn check_room(pattern: Pattern, room: u64) -> Result<(), TableError> {
    let least_bytes = pattern.placements() / 8;
    if least_bytes * WORKING_COPIES <= room { Ok(()) } else { Err(no_memory(pattern, least_bytes)) }
}

fn no_memory(pattern: Pattern, table_bytes: u64) -> TableError {
    let needed_mib = (table_bytes * WORKING_COPIES).div_ceil(MIB as u64);
    TableError::NoMemory { shape: pattern.shape, tiles: pattern.tiles(), needed_mib }
}

/// The table's words, with space for `spare_words` more, if `room` bytes will do.
pub fn build(
    pattern: Pattern,
    index: &Index,
    spare_words: usize,
    room: u64,
    watch: &Watch,
) -> Result<Vec<u64>, TableError> {
    let bytes = index.words() as u64 * 8;
    let zeroed = |spare: usize| {
        let mut words = Vec::new();
        if bytes * WORKING_COPIES > room || words.try_reserve_exact(index.words() + spare).is_err() {
            return Err(no_memory(pattern, bytes));
        }
        words.resize(index.words(), 0);
        Ok(words)
    };
    let mut search = Search {
        index,
        places: places(index),
        table: zeroed(spare_words)?,
        reached: zeroed(0)?,
        layer: zeroed(0)?,
        in_layer: vec![0; index.blocks[0] + index.blocks[1]],
    };
    let goal = index.block(pattern.homes, pattern.blank);
    search.reached[goal * index.words_per_block] = 1;
    search.layer[goal * index.words_per_block] = 1;
    search.in_layer[goal] = 1;

    let what = format!("the table for {} tiles of a {} board", pattern.tiles(), pattern.shape);
    let total = (search.in_layer.len() * index.orders()) as u64;
    let mut done = 1;
    for distance in 1.. {
        let found = search.advance((index.grid.parity(pattern.homes) + distance) % 2, distance, watch);
        if found == 0 || watch.is_interrupted() {
            break;
        }
        done += found;
        watch.report(Progress::Building { what: &what, done, total });
    }
    watch.report(Progress::Finished);
    if watch.is_interrupted() { Err(TableError::Interrupted) } else { Ok(search.table) }
}

/// For each block of even and of odd parity: the occupied cells and the blank's region.
fn places(index: &Index) -> [Vec<(Cells, Cells)>; 2] {
    let mut places = [Vec::new(), Vec::new()];
    for occupied in cell_sets(&index.grid, index.tiles) {
        places[index.grid.parity(occupied)]
            .extend(index.grid.regions(occupied).map(|region| (occupied, region)));
    }
    places
}

struct Search<'a> {
    index: &'a Index,
    places: [Vec<(Cells, Cells)>; 2],
    table: Vec<u64>,
    reached: Vec<u64>,
    /// The entries found last. Layers alternate in parity, so two of them share this.
    layer: Vec<u64>,
    /// How many entries of each block `layer` holds.
    in_layer: Vec<u16>,
}

impl Search<'_> {
    /// Finds the entries at `distance`, which lie in the blocks of `parity`, and counts them.
    fn advance(&mut self, parity: usize, distance: usize, watch: &Watch) -> u64 {
        let index = self.index;
        let (width, even_blocks) = (index.words_per_block, index.blocks[0]);
        let (layer, last_layer) = halves(&mut self.layer, even_blocks * width, parity);
        let (counts, last_counts) = halves(&mut self.in_layer, even_blocks, parity);
        let (reached, _) = halves(&mut self.reached, even_blocks * width, parity);
        let (table, _) = halves(&mut self.table, even_blocks * width, parity);
        let first_source = if parity == 0 { even_blocks } else { 0 };

        let blocks =
            (layer.par_chunks_mut(width), reached.par_chunks_mut(width), table.par_chunks_mut(width));
        (blocks, counts, &self.places[parity])
            .into_par_iter()
            .with_min_len(WORDS_PER_JOB / width)
            .map(|((layer, reached, table), count, &(occupied, region))| {
                if std::mem::take(count) > 0 {
                    layer.fill(0);
                }
                if watch.is_interrupted() {
                    return 0;
                }
                let mut touched = false;
                // Slides can be undone, so the blocks that lead here are those that this one leads to.
                for (from, to) in index.grid.slides(occupied, region) {
                    let before = occupied ^ 1 << from ^ 1 << to;
                    let source = index.block(before, from) - first_source;
                    if last_counts[source] > 0 {
                        touched = true;
                        merge(
                            layer,
                            &last_layer[source * width..][..width],
                            index.reordering(before, to, from),
                        );
                    }
                }
                if touched {
                    *count = keep_new(layer, reached);
                }
                if *count > 0 && distance & 2 != 0 {
                    merge(table, layer, None);
                }
                u64::from(*count)
            })
            .sum()
    }
}

/// The part of `parity`, and the other part.
fn halves<T>(items: &mut [T], even: usize, parity: usize) -> (&mut [T], &[T]) {
    let (even, odd) = items.split_at_mut(even);
    if parity == 0 { (even, odd) } else { (odd, even) }
}

/// Adds the entries of one block to another.
fn merge(target: &mut [u64], source: &[u64], reordering: Option<&[Order]>) {
    let Some(reordering) = reordering else {
        return target.iter_mut().zip(source).for_each(|(target, source)| *target |= source);
    };
    for (&word, orders) in source.iter().zip(reordering.chunks(64)) {
        let mut bits = word;
        while bits != 0 {
            let order = usize::from(orders[bits.trailing_zeros() as usize]);
            target[order / 64] |= 1 << (order % 64);
            bits &= bits - 1;
        }
    }
}

/// Strikes the entries reached before out of `layer`, marks the rest as reached, and counts them.
fn keep_new(layer: &mut [u64], reached: &mut [u64]) -> u16 {
    let mut count = 0;
    for (layer, reached) in layer.iter_mut().zip(reached) {
        *layer &= !*reached;
        *reached |= *layer;
        count += layer.count_ones();
    }
    count as u16
}
