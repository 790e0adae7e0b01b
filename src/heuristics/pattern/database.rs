//! The heuristic itself: a partition's tables added up, and the greater of that and its mirror image.

use std::sync::{Arc, OnceLock};

use super::grid::{MAX_CELLS, Symmetry, count_before, members};
use super::index::order_of;
use super::table::{Memo, Pattern, Placement, Table};
use super::{Cost, Partition, TableError, TableSize, Tables};
use crate::heuristics::Estimate;
use crate::puzzle::{BLANK, Board, Tile};
use crate::watch::Watch;

/// A partition and its mirror image.
const SIDES: usize = 2;

/// Marks a tile that is in no group of a side.
const NO_GROUP: u8 = u8::MAX;

/// One group of tiles, and the way to turn the board so that its table fits.
struct Group {
    table: Arc<Table>,
    turn: Symmetry,
    side: usize,
    /// Its tiles, in the order of their homes on the turned board.
    tiles: Vec<Tile>,
}

/// An additive pattern database for one goal. It is admissible and consistent.
pub struct Database {
    groups: Vec<Group>,
    /// Each tile's group on each side.
    groups_of: [[u8; SIDES]; MAX_CELLS],
    /// One for each group, made when a board is first estimated without a [`Reading`].
    memos: OnceLock<Vec<Memo>>,
}

/// What the tables say of one board, kept up to date as its tiles slide.
#[derive(Clone, Copy)]
pub struct Reading {
    placements: [Placement; SIDES * MAX_CELLS],
    sums: [u16; SIDES],
}

/// What one slide does to a [`Reading`].
#[derive(Clone, Copy, Default)]
pub struct Change {
    placements: [Placement; SIDES],
    sums: [u16; SIDES],
}

impl Default for Reading {
    fn default() -> Reading {
        Reading { placements: [Placement::default(); SIDES * MAX_CELLS], sums: [0; SIDES] }
    }
}

impl Reading {
    pub fn estimate(&self) -> u32 {
        self.sums[0].max(self.sums[1]).into()
    }
}

impl Change {
    /// Both sides' sums added up, which ranks boards more finely than the estimate does.
    pub fn total(&self) -> u16 {
        self.sums[0] + self.sums[1]
    }

    /// The estimate after the slide.
    #[inline(always)]
    pub fn estimate(&self) -> u32 {
        self.sums[0].max(self.sums[1]).into()
    }
}

impl Database {
    /// A built-in database, whose tables then stay in memory.
    pub fn built_in(
        goal: &Board,
        size: TableSize,
        tables: &Tables,
        watch: &Watch,
    ) -> Result<Database, TableError> {
        Database::assemble(goal, &Partition::built_in(goal, size)?, |pattern| {
            tables.table(pattern, true, watch)
        })
    }

    /// The database for a user's partition.
    pub fn new(
        goal: &Board,
        partition: &Partition,
        tables: &Tables,
        watch: &Watch,
    ) -> Result<Database, TableError> {
        Database::assemble(goal, partition, |pattern| tables.table(pattern, false, watch))
    }

    /// What is still to be done before this partition can be used.
    pub fn cost(goal: &Board, partition: &Partition, tables: &Tables) -> Result<Cost, TableError> {
        let pattern = |&homes| Pattern::canonical(goal.shape(), homes, goal.blank()).0;
        let mut patterns: Vec<Pattern> = partition.sides(goal)?[0].iter().map(pattern).collect();
        patterns.sort_unstable();
        patterns.dedup();
        Ok(tables.cost(patterns.into_iter()))
    }

    fn assemble(
        goal: &Board,
        partition: &Partition,
        table: impl Fn(Pattern) -> Result<Arc<Table>, TableError>,
    ) -> Result<Database, TableError> {
        let mut database = Database {
            groups: Vec::new(),
            groups_of: [[NO_GROUP; SIDES]; MAX_CELLS],
            memos: OnceLock::new(),
        };
        for (side, groups) in partition.sides(goal)?.into_iter().enumerate() {
            for homes in groups {
                let (pattern, turn) = Pattern::canonical(goal.shape(), homes, goal.blank());
                let mut tiles = vec![BLANK; pattern.tiles()];
                for home in members(homes) {
                    let tile = goal.cells()[home];
                    tiles[count_before(pattern.homes, turn.cell(home))] = tile;
                    database.groups_of[usize::from(tile)][side] = database.groups.len() as u8;
                }
                database.groups.push(Group { table: table(pattern)?, turn, side, tiles });
            }
        }
        Ok(database)
    }

    /// Reads a board afresh.
    pub fn read(&self, cells: &[Tile]) -> Reading {
        self.read_with(cells, &[])
    }

    fn read_with(&self, cells: &[Tile], memos: &[Memo]) -> Reading {
        let mut cell_of = [0; MAX_CELLS];
        cells.iter().enumerate().for_each(|(cell, &tile)| cell_of[usize::from(tile)] = cell);
        let mut reading = Reading::default();
        let no_memo = Memo::default();
        for (number, group) in self.groups.iter().enumerate() {
            let turned = |tile: Tile| group.turn.cell(cell_of[usize::from(tile)]);
            let (mut occupied, mut label_on) = (0, [0; MAX_CELLS]);
            for (label, &tile) in group.tiles.iter().enumerate() {
                occupied |= 1 << turned(tile);
                label_on[turned(tile)] = label as u8;
            }
            let order = order_of(members(occupied).map(|cell| label_on[cell].into()), group.tiles.len());
            let memo = memos.get(number).unwrap_or(&no_memo);
            let distance = group.table.distance(occupied, order, turned(BLANK), memo);
            reading.placements[number] = Placement { occupied, order, distance };
            reading.sums[group.side] += distance;
        }
        reading
    }

    /// What it would do to `reading` if `tile` slid from cell `from` to cell `to`. The board must be solvable.
    #[inline(always)]
    pub fn probe(&self, reading: &Reading, tile: Tile, from: usize, to: usize) -> Change {
        let mut change = Change { sums: reading.sums, ..Change::default() };
        for side in 0..SIDES {
            let number = usize::from(self.groups_of[usize::from(tile) % MAX_CELLS][side]);
            if let Some(Group { table, turn, .. }) = self.groups.get(number) {
                let before = reading.placements[number % (SIDES * MAX_CELLS)];
                let after = table.slide(before, turn.cell(from), turn.cell(to));
                change.placements[side] = after;
                change.sums[side] =
                    change.sums[side].wrapping_add(after.distance).wrapping_sub(before.distance);
            }
        }
        change
    }

    /// Makes the change that a slide of `tile` brings, and leaves in `change` the one that undoes it.
    #[inline(always)]
    pub fn exchange(&self, reading: &mut Reading, tile: Tile, change: &mut Change) {
        std::mem::swap(&mut reading.sums, &mut change.sums);
        for side in 0..SIDES {
            // No group has the last placement, so that takes the changes of tiles that are in none.
            let number =
                usize::from(self.groups_of[usize::from(tile) % MAX_CELLS][side]) % (SIDES * MAX_CELLS);
            std::mem::swap(&mut reading.placements[number], &mut change.placements[side]);
        }
    }
}

impl Estimate for Database {
    fn estimate(&self, cells: &[Tile]) -> f64 {
        let memos = self.memos.get_or_init(|| self.groups.iter().map(|_| Memo::with_room()).collect());
        self.read_with(cells, memos).estimate().into()
    }

    fn database(&self) -> Option<&Database> {
        Some(self)
    }
}
