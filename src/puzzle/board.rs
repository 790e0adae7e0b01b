//! A checked arrangement of tiles.

use std::fmt;

use super::{BLANK, Direction, Move, PuzzleError, Shape, Tile};

/// Tiles 1 to n−1 and one blank on a rectangle. Displays as `((1 2) (3 X))`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    cells: Box<[Tile]>,
    blank: usize,
}

impl Board {
    /// A board from its cells, row by row, with 0 for the blank.
    pub fn new(shape: Shape, cells: &[Tile]) -> Result<Board, PuzzleError> {
        if cells.len() != shape.cells() {
            return Err(PuzzleError::CellCount { shape, found: cells.len() });
        }
        let mut seen = vec![false; cells.len()];
        let mut offender = None;
        for &tile in cells {
            match seen.get_mut(usize::from(tile)) {
                Some(seen) if !*seen => *seen = true,
                _ => offender = offender.or(Some(tile)),
            }
        }
        let (Some(tile), Some(missing)) = (offender, seen.iter().position(|seen| !seen)) else {
            return Ok(Board::from_permutation(shape, cells.into()));
        };
        let missing = missing as Tile;
        Err(if usize::from(tile) < cells.len() {
            PuzzleError::Repeated { repeated: tile, missing }
        } else {
            PuzzleError::ForeignTile { tile, shape, missing }
        })
    }

    /// A board from its rows, with 0 for the blank.
    ///
    /// ```
    /// let board = taquin::Board::from_rows(&[[1, 2], [0, 3]])?;
    /// assert_eq!(board.to_string(), "((1 2) (X 3))");
    /// # Ok::<(), taquin::PuzzleError>(())
    /// ```
    pub fn from_rows<Row: AsRef<[Tile]>>(rows: &[Row]) -> Result<Board, PuzzleError> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        if rows.iter().any(|row| row.as_ref().len() != cols) {
            return Err(ragged_row(rows.iter().map(|row| row.as_ref().len()).collect()));
        }
        let shape = Shape::new(rows.len(), cols)?;
        let mut cells = Vec::with_capacity(shape.cells());
        rows.iter().for_each(|row| cells.extend_from_slice(row.as_ref()));
        Board::new(shape, &cells)
    }

    /// For cells that are known to hold each tile once.
    pub(crate) fn from_permutation(shape: Shape, cells: Box<[Tile]>) -> Board {
        let blank = cells.iter().position(|&tile| tile == BLANK).expect("a permutation holds the blank");
        Board { shape, cells, blank }
    }

    /// The standard goal: the tiles in order, the blank last.
    pub fn goal(shape: Shape) -> Board {
        Board::from_permutation(shape, (1..shape.cells() as Tile).chain([BLANK]).collect())
    }

    /// The goal of the research literature: the blank, then the tiles in order.
    pub fn blank_first(shape: Shape) -> Board {
        Board::from_permutation(shape, (0..shape.cells() as Tile).collect())
    }

    /// The goal that spirals inward, clockwise, and ends at the blank.
    pub fn snail(shape: Shape) -> Board {
        let mut cells = vec![BLANK; shape.cells()];
        let mut turns = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
        let mut cell = 0;
        for tile in 1..shape.cells() as Tile {
            cells[cell] = tile;
            cell = loop {
                match shape.neighbour(cell, turns[0]) {
                    Some(next) if cells[next] == BLANK => break next,
                    _ => turns.rotate_left(1),
                }
            };
        }
        Board::from_permutation(shape, cells.into())
    }

    /// Its rows and columns.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its cells, row by row, with 0 for the blank.
    pub fn cells(&self) -> &[Tile] {
        &self.cells
    }

    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = &[Tile]> {
        self.cells.chunks(self.shape.cols())
    }

    /// The blank's cell.
    pub(crate) fn blank(&self) -> usize {
        self.blank
    }

    /// Each tile's cell, indexed by tile.
    pub(crate) fn positions(&self) -> Vec<usize> {
        let mut positions = vec![0; self.cells.len()];
        for (cell, &tile) in self.cells.iter().enumerate() {
            positions[usize::from(tile)] = cell;
        }
        positions
    }

    /// Moves the *blank* one step and returns the tile's move, or nothing at the edge.
    pub(crate) fn move_blank(&mut self, way: Direction) -> Option<Move> {
        let target = self.shape.neighbour(self.blank, way)?;
        let step = Move { tile: self.cells[target], direction: way.opposite() };
        self.cells.swap(self.blank, target);
        self.blank = target;
        Some(step)
    }

    /// Each move that can be made, with the board that it leads to. The blank goes up, left, down and right.
    ///
    /// ```
    /// let board = taquin::Board::from_rows(&[[1, 2], [0, 3]])?;
    /// let moves: Vec<String> = board.successors().map(|(step, _)| step.to_string()).collect();
    /// assert_eq!(moves, ["(move 1 down)", "(move 3 left)"]);
    /// # Ok::<(), taquin::PuzzleError>(())
    /// ```
    pub fn successors(&self) -> impl Iterator<Item = (Move, Board)> {
        self.successors_in(Direction::ALL)
    }

    pub(crate) fn successors_in(&self, blank_order: [Direction; 4]) -> impl Iterator<Item = (Move, Board)> {
        let is_open = |&way: &Direction| self.shape.neighbour(self.blank, way).is_some();
        blank_order.into_iter().filter(is_open).filter_map(|way| {
            let mut next = self.clone();
            Some((next.move_blank(way)?, next))
        })
    }

    /// The moves that take the blank through these cells, each next to the one before.
    pub(crate) fn moves_through(&self, cells: impl Iterator<Item = usize>) -> impl Iterator<Item = Move> {
        let mut board = self.clone();
        cells.filter_map(move |cell| {
            board.move_blank(match cell as isize - board.blank as isize {
                1 => Direction::Right,
                -1 => Direction::Left,
                ..-1 => Direction::Up,
                _ => Direction::Down,
            })
        })
    }

    /// Turns into another board of the same shape, without allocating.
    #[inline]
    pub(crate) fn refill(&mut self, cells: &[Tile]) {
        self.cells.copy_from_slice(cells);
        // A sum has no branch to mispredict.
        self.blank = cells.iter().enumerate().map(|(cell, &tile)| if tile == BLANK { cell } else { 0 }).sum();
    }

    /// The board after `moves`. An illegal move is an error that says which.
    pub fn after(&self, moves: &[Move]) -> Result<Board, PuzzleError> {
        let mut board = self.clone();
        for (index, &step) in moves.iter().enumerate() {
            let way = step.direction.opposite();
            if board.shape.neighbour(board.blank, way).map(|cell| board.cells[cell]) != Some(step.tile) {
                return Err(PuzzleError::IllegalMove { number: index + 1, step, board: board.brief() });
            }
            board.move_blank(way);
        }
        Ok(board)
    }

    /// The board from which legal `moves` lead to this one.
    pub(crate) fn before(&self, moves: &[Move]) -> Board {
        let mut board = self.clone();
        for step in moves.iter().rev() {
            board.move_blank(step.direction);
        }
        board
    }

    /// The board in full if it is small enough for a message, and otherwise its size.
    pub(crate) fn brief(&self) -> String {
        match self.shape.cells() {
            ..=100 => self.to_string(),
            _ => format!("this {} board", self.shape),
        }
    }
}

/// The error for the first row without the length that most rows have. On a tie that is the longer one,
/// since a cell is more often lost than added.
fn ragged_row(lengths: Vec<usize>) -> PuzzleError {
    let mut sorted = lengths.clone();
    sorted.sort_unstable();
    let expected = sorted.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0]);
    let index = lengths.iter().position(|&length| length != expected).unwrap_or_default();
    PuzzleError::RaggedRow { row: index + 1, found: lengths[index], expected }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, &tile) in self.cells.iter().enumerate() {
            f.write_str(match self.shape.row_col(cell) {
                (0, 0) => "((",
                (_, 0) => ") (",
                _ => " ",
            })?;
            match tile {
                BLANK => f.write_str("X")?,
                _ => write!(f, "{tile}")?,
            }
        }
        f.write_str("))")
    }
}
