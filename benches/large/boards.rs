//! The boards to measure on.

use taquin::{Board, Options, SearchResult, Shape, Tile};

/// The five of Korf and Felner's boards that took them the fewest states.
const EASIEST: [usize; 5] = [38, 40, 25, 32, 44];

#[derive(Clone)]
pub struct Case {
    pub number: usize,
    pub board: Board,
    /// As published.
    pub length: Option<usize>,
    pub states: Option<u64>,
}

impl Case {
    /// The solution's length, once it has been replayed and held against the published one.
    pub fn check(&self, result: &SearchResult) -> usize {
        let moves =
            result.moves.as_ref().unwrap_or_else(|| panic!("board {}: {}", self.number, result.outcome));
        assert_eq!(self.board.after(moves).unwrap(), Board::blank_first(self.board.shape()));
        assert!(
            self.length.is_none_or(|length| length == moves.len()),
            "board {}: {} moves",
            self.number,
            moves.len()
        );
        moves.len()
    }
}

pub struct Sets {
    pub four: Vec<Case>,
    /// All of the published ones, or none.
    pub five: Vec<Case>,
}

pub fn goal(side: usize) -> Board {
    Board::blank_first(Shape::new(side, side).unwrap())
}

pub fn options(side: usize, threads: usize) -> Options {
    let mut options = Options::default();
    (options.goal, options.threads) = (Some(goal(side)), Some(threads));
    options
}

pub fn seeded(side: usize, seed: u64, count: usize) -> Vec<Case> {
    let cases = (1..).zip(Board::random_boards(&goal(side), seed));
    cases.take(count).map(|(number, board)| Case { number, board, length: None, states: None }).collect()
}

pub fn origin(cases: &[Case]) -> &'static str {
    if cases[0].length.is_some() { "published" } else { "seeded" }
}

impl Sets {
    pub fn easiest_five(&self) -> Vec<Case> {
        EASIEST.iter().filter_map(|number| self.five.get(number - 1).cloned()).collect()
    }

    pub fn read(files: &[String]) -> Result<Sets, String> {
        let mut sets = Sets { four: seeded(4, 1, 100), five: Vec::new() };
        for file in files {
            let text = std::fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;
            let cases = parse(&text)
                .ok_or(format!("{file} is not a table of 4×4 or 5×5 boards and their lengths"))?;
            match cases[0].board.shape().rows() {
                4 => sets.four = cases,
                _ => sets.five = cases,
            }
        }
        Ok(sets)
    }
}

fn parse(text: &str) -> Option<Vec<Case>> {
    let mut rows = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header = rows.next()?;
    let case = |(number, row): (usize, Vec<&str>)| {
        let field = |name| row.get(header.iter().position(|&column| column == name)?);
        let cells: Vec<Tile> =
            field("tiles")?.split(' ').map(|tile| tile.parse().ok()).collect::<Option<_>>()?;
        let side = Some(cells.len().isqrt()).filter(|side| (4..=5).contains(side))?;
        let board = Board::new(goal(side).shape(), &cells).ok()?;
        let states = field("nodes").and_then(|states| states.parse().ok());
        Some(Case { number, board, length: Some(field("length")?.parse().ok()?), states })
    };
    (1..).zip(rows).map(case).collect::<Option<Vec<_>>>().filter(|cases| !cases.is_empty())
}
