//! Ways to share a board's tiles out among patterns.

use std::fmt;

use super::error::TableError;
use super::grid::{Cells, MAX_CELLS, Symmetry};
use super::index::{MAX_TILES, placements};
use super::store::SMALL_PLACEMENTS;
use crate::puzzle::{BLANK, Board, Shape, Tile};

/// How large a built-in pattern database is. Larger ones take longer to build, and search faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum TableSize {
    /// Built in milliseconds and never saved: 5-5-5 on 4×4.
    Small,
    /// Built in seconds: 7-7-1 on 4×4, 6-6-6-6 on 5×5.
    Standard,
    /// Built only on request: 7-8 on 4×4, and on 5×5 many 6-6-6-6 partitions to choose among.
    Large,
}

impl TableSize {
    /// All three, smallest first.
    pub const ALL: [TableSize; 3] = [TableSize::Small, TableSize::Standard, TableSize::Large];

    /// `"small"`, `"standard"` or `"large"`.
    pub fn name(self) -> &'static str {
        ["small", "standard", "large"][self as usize]
    }

    /// The most tiles that one of its patterns holds.
    fn tiles_per_group(self, shape: Shape) -> usize {
        let budget = [SMALL_PLACEMENTS, 400_000_000, 700_000_000][self as usize];
        (1..=MAX_TILES.min(shape.cells() - 1))
            .rfind(|&tiles| placements(shape.cells(), tiles) <= budget)
            .unwrap_or(1)
    }
}

/// Compact groups for the usual shapes, by the tiles in the largest; those of 7-8 and 6-6-6-6 are Korf and
/// Felner's. Each letter is a group of goal cells. The board is turned so that the blank's cell comes as
/// early as it can; that cell leaves its group, and `*` joins the group in its stead.
const DRAWN: &[(usize, &[&str])] = &[
    (5, &["aaab", "aaab", "ccbb", "cccb"]),
    (7, &["aaaa", "aaaa", "bbbb", "cbbb"]),
    (8, &["aaaa", "aaaa", "bbbb", "bbbb"]),
    (4, &["aabb", "aabb", "cccc", "ddee", "ddee"]),
    (7, &["aaaa", "aaaa", "bbcc", "bbcc", "bbcc"]),
    (4, &["aabbb", "aa*bc", "ddecc", "ddefc", "eefff"]),
    (6, &["aaabb", "aaabb", "cc*bb", "ccddd", "ccddd"]),
];

/// Other 6-6-6-6 partitions of a 5×5 board whose blank belongs in a corner, row by row. Of the most compact
/// partitions, these were the strongest on samples of hard searches, and they share their tables well.
const ALTERNATIVES: &[&str] = &[
    "aabbb aabbb aacdd accdd cccdd",
    "aaabb aaabb accbb ccddd ccddd",
    "aabbb aabbb accdd accdd accdd",
    "aabbb aabbb aaccc adccc ddddd",
    "aabbb aabbb aaccc addcc ddddc",
    "aabbb aabbb aaccc daccc ddddd",
    "aabbb aabbb aacdd cacdd cccdd",
    "aaabb aaabb acdbb ccddd cccdd",
    "aabbb aabbc aaabc dddcc dddcc",
    "aabbb aabbb aaacc ddccc ddddc",
    "aabbb aabbc aadbc addcc dddcc",
    "aabbc aabbc aabbc adddc dddcc",
    "aabbc aabbc aabbc addcc ddddc",
    "aabbb aabbb aaccd accdd ccddd",
    "aabbb aabbb aaccc adddc dddcc",
    "aabbb aabbc aabcc addcc ddddc",
    "aabbb aabbb aaccc dadcc ddddc",
    "aaabb aaabc abbbc dddcc dddcc",
    "aaabb aaabb accdb ccddb ccddd",
    "aaabb aaabb acccb dddcb dddcc",
    "aaabb aaabb accbb dcccc ddddd",
    "aaabb aaabb acbbd cccdd ccddd",
    "aaabb aaabb acbbd ccddd cccdd",
    "aabbc aabbc aaabc dddbc dddcc",
    "aabbb aabbb aaacc dcccc ddddd",
];

/// Groups of tiles with no tile in two of them. Displays as their sizes, such as `6-6-3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    shape: Shape,
    groups: Vec<Vec<Tile>>,
}

impl Partition {
    /// A user's groups. Tiles that are in none add nothing to the estimate.
    pub fn new(shape: Shape, groups: Vec<Vec<Tile>>) -> Result<Partition, TableError> {
        check_shape(shape)?;
        if groups.is_empty() || groups.iter().any(Vec::is_empty) {
            return Err(TableError::EmptyGroup);
        }
        let mut named = [false; MAX_CELLS];
        for &tile in groups.iter().flatten() {
            if tile == BLANK || usize::from(tile) >= shape.cells() {
                return Err(TableError::ForeignTile { tile, shape });
            }
            if std::mem::replace(&mut named[usize::from(tile)], true) {
                return Err(TableError::RepeatedTile { tile });
            }
        }
        match groups.iter().map(Vec::len).find(|&tiles| tiles > MAX_TILES) {
            Some(tiles) => Err(TableError::GroupTooLarge { tiles }),
            None => Ok(Partition { shape, groups }),
        }
    }

    /// The built-in partition of that size for `goal`.
    pub fn built_in(goal: &Board, size: TableSize) -> Result<Partition, TableError> {
        let shape = goal.shape();
        check_shape(shape)?;
        let turn = turn_for(goal);
        let (blank, most) = (turn.cell(goal.blank()), size.tiles_per_group(shape));
        let group_of = drawn(turn.shape, blank, most).unwrap_or_else(|| in_strips(turn.shape, blank, most));
        Ok(Partition::of_cells(goal, &group_of))
    }

    /// More partitions of that size, of which some will suit a given board better than the built-in one.
    pub(super) fn alternatives(goal: &Board, size: TableSize) -> Vec<Partition> {
        let shape = goal.shape();
        if size != TableSize::Large
            || (shape.rows(), shape.cols()) != (5, 5)
            || turn_for(goal).cell(goal.blank()) != 0
        {
            return Vec::new();
        }
        ALTERNATIVES
            .iter()
            .map(|rows| Partition::of_cells(goal, &lettered(&rows.replace(' ', ""), 0)))
            .collect()
    }

    /// From the group of each cell of the turned board.
    fn of_cells(goal: &Board, group_of: &[usize]) -> Partition {
        let (turn, mut groups) = (turn_for(goal), vec![Vec::new(); MAX_CELLS]);
        for (cell, &tile) in goal.cells().iter().enumerate().filter(|&(_, &tile)| tile != BLANK) {
            groups[group_of[turn.cell(cell)]].push(tile);
        }
        groups.retain(|group| !group.is_empty());
        Partition { shape: goal.shape(), groups }
    }

    /// The groups as sets of `goal`'s cells: these, and then their mirror image if a mirror that keeps
    /// the blank's goal cell in place gives other groups. Both need the same tables.
    pub(super) fn sides(&self, goal: &Board) -> Result<Vec<Vec<Cells>>, TableError> {
        if goal.shape() != self.shape {
            return Err(TableError::WrongShape { expected: self.shape, found: goal.shape() });
        }
        let homes = goal.positions();
        let cells_of =
            |group: &Vec<Tile>| group.iter().fold(0, |set, &tile| set | 1 << homes[usize::from(tile)]);
        let direct: Vec<Cells> = self.groups.iter().map(cells_of).collect();
        let mirrored = Symmetry::all(self.shape)
            .filter(|turn| turn.shape == self.shape && turn.cell(goal.blank()) == goal.blank())
            .map(|turn| direct.iter().map(|&group| turn.cells(group)).collect::<Vec<Cells>>())
            .find(|image| image.iter().any(|group| !direct.contains(group)));
        Ok([Some(direct), mirrored].into_iter().flatten().collect())
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sizes: Vec<String> = self.groups.iter().map(|group| group.len().to_string()).collect();
        f.write_str(&sizes.join("-"))
    }
}

/// The turn that brings the blank's goal cell as early as it can come.
fn turn_for(goal: &Board) -> Symmetry {
    Symmetry::upright(goal.shape()).min_by_key(|turn| turn.cell(goal.blank())).expect("some turn is upright")
}

fn check_shape(shape: Shape) -> Result<(), TableError> {
    if shape.cells() <= MAX_CELLS { Ok(()) } else { Err(TableError::BoardTooLarge { shape }) }
}

/// Each cell's group, from the drawing for this shape and size if there is one.
fn drawn(shape: Shape, blank: usize, most: usize) -> Option<Vec<usize>> {
    let (_, rows) = DRAWN
        .iter()
        .find(|(tiles, rows)| (*tiles, rows.len(), rows[0].len()) == (most, shape.rows(), shape.cols()))?;
    Some(lettered(&rows.concat(), blank))
}

/// Each cell's group, from its letter in a drawing.
fn lettered(letters: &str, blank: usize) -> Vec<usize> {
    let group = |letter: u8| if letter == b'*' { letters.as_bytes()[blank] } else { letter };
    letters.bytes().map(|letter| usize::from(group(letter).saturating_sub(b'a'))).collect()
}

/// Each cell's group, cut from a path that winds along the rows towards the blank's end of the board.
fn in_strips(shape: Shape, blank: usize, most: usize) -> Vec<usize> {
    let winding = (0..shape.cells()).rev().map(|step| match shape.row_col(step) {
        (row, col) if row % 2 == 1 => row * shape.cols() + shape.cols() - 1 - col,
        _ => step,
    });
    let mut group_of = vec![0; shape.cells()];
    for (count, cell) in winding.filter(|&cell| cell != blank).enumerate() {
        group_of[cell] = count / most;
    }
    group_of
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_alternative_shares_out_all_the_tiles_of_either_usual_goal() {
        let shape = Shape::new(5, 5).unwrap();
        for goal in [Board::goal(shape), Board::blank_first(shape)] {
            let alternatives = Partition::alternatives(&goal, TableSize::Large);
            // `selection` has a bit for each side, and 64 in all.
            assert!((1..32).contains(&alternatives.len()));
            for partition in alternatives {
                assert_eq!(Partition::new(shape, partition.groups.clone()).unwrap().to_string(), "6-6-6-6");
                assert_eq!(partition.sides(&goal).unwrap().len(), 2);
            }
        }
        assert_eq!(Partition::alternatives(&Board::snail(shape), TableSize::Large), []);
    }
}
