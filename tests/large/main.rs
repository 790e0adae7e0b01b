//! IDA*, pattern databases, `solve` and its command.

mod batches;
mod cache;
mod command;
mod fast;
#[path = "../common/folder.rs"]
mod folder;
mod ida;
mod patterns;
mod scheme;
mod solver;
mod within;

use std::collections::HashMap;

use folder::{BINARY, Folder, Run};
use serde_json::Value;
use taquin::{Board, Options, SearchResult, Shape, Tile};

impl Run {
    /// Each result's index, outcome and length.
    fn summary(&self) -> Vec<[Value; 3]> {
        let summary = |result: &Value| ["index", "outcome", "length"].map(|key| result[key].clone());
        self.json().iter().map(summary).collect()
    }
}

/// Boards, one a line.
fn lines(boards: impl Iterator<Item = Board>) -> String {
    boards.map(|board| format!("{board}\n")).collect()
}

fn shape(rows: usize, cols: usize) -> Shape {
    Shape::new(rows, cols).unwrap()
}

fn towards(goal: &Board) -> Options {
    let mut options = Options::default();
    options.goal = Some(goal.clone());
    options
}

/// The usual goals, and some with the blank anywhere.
fn goals(shape: Shape, random: usize) -> Vec<Board> {
    let usual = [Board::goal(shape), Board::blank_first(shape), Board::snail(shape)];
    usual.into_iter().chain(Board::random_boards(&Board::goal(shape), 7).take(random)).collect()
}

/// The length of a solution that replays to the goal.
fn replayed(board: &Board, goal: &Board, result: &SearchResult) -> usize {
    let moves = result.moves.as_ref().unwrap_or_else(|| panic!("{board} ended as {}", result.outcome));
    assert_eq!(&board.after(moves).unwrap(), goal, "from {board}");
    moves.len()
}

/// The cells next to `cell`: up, left, down, right.
fn neighbours(shape: Shape, cell: usize) -> Vec<usize> {
    let (cols, row, col) = (shape.cols(), cell / shape.cols(), cell % shape.cols());
    let steps = [
        (row > 0, cell.wrapping_sub(cols)),
        (col > 0, cell.wrapping_sub(1)),
        (row + 1 < shape.rows(), cell + cols),
        (col + 1 < cols, cell + 1),
    ];
    steps.into_iter().filter_map(|(on_board, cell)| on_board.then_some(cell)).collect()
}

fn blank_of(cells: &[Tile]) -> usize {
    cells.iter().position(|&tile| tile == 0).unwrap()
}

/// Every board's distance, by a plain breadth-first search.
fn true_distances(goal: &Board) -> HashMap<Vec<Tile>, usize> {
    let mut distances = HashMap::from([(goal.cells().to_vec(), 0)]);
    let mut queue = std::collections::VecDeque::from([goal.cells().to_vec()]);
    while let Some(cells) = queue.pop_front() {
        let (blank, distance) = (blank_of(&cells), distances[&cells]);
        for cell in neighbours(goal.shape(), blank) {
            let mut next = cells.clone();
            next.swap(blank, cell);
            distances.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                distance + 1
            });
        }
    }
    distances
}

/// The end of a seeded walk of the blank that never steps straight back.
fn scrambled(goal: &Board, steps: usize, seed: u64) -> Board {
    let (mut cells, mut random) = (goal.cells().to_vec(), seed);
    let (mut blank, mut last) = (blank_of(&cells), usize::MAX);
    for _ in 0..steps {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let choices: Vec<usize> =
            neighbours(goal.shape(), blank).into_iter().filter(|&cell| cell != last).collect();
        (last, blank) = (blank, choices[(random >> 33) as usize % choices.len()]);
        cells.swap(last, blank);
    }
    Board::new(goal.shape(), &cells).unwrap()
}
