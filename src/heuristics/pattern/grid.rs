//! Sets of cells as bit masks, and the symmetries of a board.

use crate::puzzle::Shape;

/// A set of cells: bit `n` stands for cell `n`.
pub type Cells = u32;

pub const MAX_CELLS: usize = Cells::BITS as usize;

/// The cells of a set, lowest first.
pub fn members(mut set: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// How many cells of the set come before `cell`.
#[inline(always)]
pub fn count_before(set: Cells, cell: usize) -> usize {
    (set & !(Cells::MAX << cell)).count_ones() as usize
}

/// A board's geometry, for work on whole sets of cells.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub shape: Shape,
    pub all: Cells,
    first_column: Cells,
    dark_squares: Cells,
}

impl Grid {
    pub fn new(shape: Shape) -> Grid {
        let those = |wanted: fn(usize, usize) -> bool| {
            let cells = (0..shape.cells()).filter(|&cell| wanted(cell / shape.cols(), cell % shape.cols()));
            cells.fold(0, |set, cell| set | 1 << cell)
        };
        Grid {
            shape,
            all: those(|_, _| true),
            first_column: those(|_, col| col == 0),
            dark_squares: those(|row, col| (row + col) % 2 == 1),
        }
    }

    /// The cells one step from some cell of the set.
    pub fn around(&self, set: Cells) -> Cells {
        let cols = self.shape.cols();
        (set << cols | set >> cols | (set << 1 & !self.first_column) | (set & !self.first_column) >> 1)
            & self.all
    }

    /// The cells that the blank can reach from `cell` without moving a tile on `walls`.
    pub fn region(&self, cell: usize, walls: Cells) -> Cells {
        let mut region = 1 << cell;
        loop {
            let grown = (region | self.around(region)) & !walls;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The regions that `walls` cut the board into, in the order of their first cells.
    pub fn regions(&self, walls: Cells) -> impl Iterator<Item = Cells> {
        let mut left = self.all & !walls;
        std::iter::from_fn(move || {
            let region = self.region(members(left).next()?, walls);
            left &= !region;
            Some(region)
        })
    }

    /// Each `(from, to)` by which a tile on `walls` can slide into `region`.
    pub fn slides(&self, walls: Cells, region: Cells) -> impl Iterator<Item = (usize, usize)> {
        members(self.around(region) & walls)
            .flat_map(move |from| members(self.around(1 << from) & region).map(move |to| (from, to)))
    }

    /// Flips with every slide of a tile in the set.
    pub fn parity(&self, set: Cells) -> usize {
        (set & self.dark_squares).count_ones() as usize % 2
    }
}

/// A way to turn or mirror a board.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    /// The shape that results.
    pub shape: Shape,
    images: [u8; MAX_CELLS],
}

impl Symmetry {
    /// All eight, the identity first. Four of them swap rows with columns.
    pub fn all(shape: Shape) -> impl Iterator<Item = Symmetry> {
        let transposed = Shape::new(shape.cols(), shape.rows()).expect("a shape can be turned");
        (0..8).map(move |choice| {
            let mut images = [0; MAX_CELLS];
            for (cell, image) in images.iter_mut().enumerate().take(shape.cells()) {
                let (row, col) = shape.row_col(cell);
                let row = if choice & 1 == 0 { row } else { shape.rows() - 1 - row };
                let col = if choice & 2 == 0 { col } else { shape.cols() - 1 - col };
                *image =
                    if choice & 4 == 0 { row * shape.cols() + col } else { col * shape.rows() + row } as u8;
            }
            Symmetry { shape: if choice & 4 == 0 { shape } else { transposed }, images }
        })
    }

    /// Those that leave the board no wider than it is tall, as every table has it.
    pub fn upright(shape: Shape) -> impl Iterator<Item = Symmetry> {
        Symmetry::all(shape).filter(|turn| turn.shape.cols() <= turn.shape.rows())
    }

    #[inline(always)]
    pub fn cell(&self, cell: usize) -> usize {
        usize::from(self.images[cell % MAX_CELLS])
    }

    pub fn cells(&self, set: Cells) -> Cells {
        members(set).fold(0, |image, cell| image | 1 << self.cell(cell))
    }
}
