//! Native `bfs` and `astar manhattan` beside the `pathfinding` crate, on the same seeded 3×3 boards.
//!
//! The peer gets boards packed in a `u64`, and is run two ways. "Plain" is as its documentation shows:
//! successors in a `Vec`, distances by arithmetic. "Tuned" allocates nothing and looks distances up.
//! Our options match what it does: the early goal test, and the deepest of equal states first.

use std::hint::black_box;

use cpu_time::ThreadTime;
use taquin::{Board, GoalTest, Heuristic, Method, Options, Shape, Ties};

const REPEATS: usize = 7;

const GOAL: u64 = 0x0_8765_4321;

/// Four bits a cell, the first cell lowest.
fn pack(board: &Board) -> u64 {
    board.cells().iter().rev().fold(0, |word, &tile| word << 4 | u64::from(tile))
}

fn successors(word: u64) -> impl Iterator<Item = u64> {
    const EXITS: [&[u32]; 9] =
        [&[3, 1], &[0, 4, 2], &[1, 5], &[0, 6, 4], &[1, 3, 7, 5], &[2, 4, 8], &[3, 7], &[4, 6, 8], &[5, 7]];
    let blank = (word.wrapping_sub(0x1_1111_1111) & !word & 0x8_8888_8888).trailing_zeros() / 4;
    EXITS[blank as usize].iter().map(move |&from| {
        let tile = word >> (4 * from) & 15;
        word ^ tile << (4 * from) ^ tile << (4 * blank)
    })
}

fn distance(tile: usize, cell: usize) -> u32 {
    match tile {
        0 => 0,
        _ => ((cell / 3).abs_diff((tile - 1) / 3) + (cell % 3).abs_diff((tile - 1) % 3)) as u32,
    }
}

fn peer_bfs<Next: IntoIterator<Item = u64>>(board: &Board, next: impl Fn(u64) -> Next) -> Option<usize> {
    Some(pathfinding::prelude::bfs(&pack(board), |&word| next(word), |&word| word == GOAL)?.len() - 1)
}

fn peer_astar<Next: IntoIterator<Item = (u64, u32)>>(
    board: &Board,
    next: impl Fn(u64) -> Next,
    distance: impl Fn(usize, usize) -> u32,
) -> Option<usize> {
    let manhattan = |&word: &u64| (0..9).map(|cell| distance((word >> (4 * cell) & 15) as usize, cell)).sum();
    Some(
        pathfinding::prelude::astar(&pack(board), |&word| next(word), manhattan, |&word| word == GOAL)?.1
            as usize,
    )
}

fn ours(board: &Board, method: Method, options: &Options) -> Option<usize> {
    Some(taquin::search(board, method, Some(&Heuristic::Manhattan), options).ok()?.moves?.len())
}

/// Gives the length of a board's solution.
type Solver<'a> = &'a dyn Fn(&Board) -> Option<usize>;

/// Prints the best CPU time of ours, the plain peer and the tuned one, which take turns.
fn compare(name: &str, boards: &[Board], solvers: [Solver<'_>; 3]) {
    let expected: Vec<_> = boards.iter().map(solvers[1]).collect();
    let mut best = [f64::INFINITY; 3];
    for _ in 0..REPEATS {
        for (solve, best) in solvers.iter().zip(&mut best) {
            let clock = ThreadTime::now();
            let lengths: Vec<_> = black_box(boards).iter().map(solve).collect();
            *best = best.min(clock.elapsed().as_secs_f64() * 1e6 / boards.len() as f64);
            assert_eq!(lengths, expected);
        }
    }
    let [ours, plain, tuned] = best;
    let (count, over_plain, over_tuned) = (boards.len(), plain / ours, tuned / ours);
    println!(
        "{name:<16} {count:>6} {ours:>9.1} {plain:>9.1} {over_plain:>5.1}× {tuned:>9.1} {over_tuned:>5.1}×"
    );
}

fn main() {
    let goal = Board::goal(Shape::new(3, 3).expect("3×3 is a shape"));
    let boards: Vec<Board> = Board::random_boards(&goal, 1).take(2000).collect();
    println!("µs a board       boards    taquin     plain            tuned");

    let mut early = Options::default();
    early.goal_test = GoalTest::Early;
    compare(
        "bfs",
        &boards[..100],
        [
            &|board| ours(board, Method::Bfs, &early),
            &|board| peer_bfs(board, |word| successors(word).collect::<Vec<_>>()),
            &|board| peer_bfs(board, successors),
        ],
    );

    let mut deepest = Options::default();
    deepest.ties = Ties::Deepest;
    let steps = |word| successors(word).map(|next| (next, 1));
    let table: [[u32; 16]; 9] = std::array::from_fn(|cell| std::array::from_fn(|tile| distance(tile, cell)));
    compare(
        "astar manhattan",
        &boards,
        [
            &|board| ours(board, Method::AStar, &deepest),
            &|board| peer_astar(board, |word| steps(word).collect::<Vec<_>>(), distance),
            &|board| peer_astar(board, steps, |tile, cell| table[cell][tile]),
        ],
    );
}
