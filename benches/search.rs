//! Native `bfs` and `astar manhattan` beside the `pathfinding` crate, on the same seeded 3×3 boards.
//!
//! The peer gets boards packed in a `u64`, successors that allocate nothing and a heuristic from a table.
//! Our options match what it does: the early goal test, and the deepest of equal states first.

use std::hint::black_box;

use cpu_time::ThreadTime;
use taquin::{Board, GoalTest, Heuristic, Method, Options, Shape, Ties};

const REPEATS: usize = 7;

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

fn manhattan_table() -> [[u32; 16]; 9] {
    std::array::from_fn(|cell| {
        std::array::from_fn(|tile| match tile {
            0 => 0,
            _ => ((cell / 3).abs_diff((tile - 1) / 3) + (cell % 3).abs_diff((tile - 1) % 3)) as u32,
        })
    })
}

/// The CPU seconds to solve every board, and the solutions' lengths.
fn time(boards: &[Board], solve: &impl Fn(&Board) -> Option<usize>) -> (f64, Vec<Option<usize>>) {
    let clock = ThreadTime::now();
    let lengths = boards.iter().map(|board| solve(black_box(board))).collect();
    (clock.elapsed().as_secs_f64(), lengths)
}

fn compare(
    name: &str,
    boards: &[Board],
    ours: impl Fn(&Board) -> Option<usize>,
    peer: impl Fn(&Board) -> Option<usize>,
) {
    let (mut our_best, mut peer_best) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..REPEATS {
        let ((our_time, our_lengths), (peer_time, peer_lengths)) = (time(boards, &ours), time(boards, &peer));
        assert_eq!(our_lengths, peer_lengths);
        (our_best, peer_best) = (our_best.min(our_time), peer_best.min(peer_time));
    }
    let micros = |seconds: f64| seconds * 1e6 / boards.len() as f64;
    let (ours, peer) = (micros(our_best), micros(peer_best));
    println!("{name:<16} {:>6} {ours:>10.1} {peer:>15.1} {:>8.1}×", boards.len(), peer / ours);
}

fn main() {
    let goal = Board::goal(Shape::new(3, 3).expect("3×3 is a shape"));
    let boards: Vec<Board> = Board::random_boards(&goal, 1).take(2000).collect();
    let goal = pack(&goal);
    let ours = |board: &Board, method, options: &Options| {
        Some(taquin::search(board, method, Some(&Heuristic::Manhattan), options).ok()?.moves?.len())
    };
    println!(
        "{:<16} {:>6} {:>10} {:>15} {:>9}",
        "search", "boards", "taquin µs", "pathfinding µs", "speed-up"
    );

    let mut early = Options::default();
    early.goal_test = GoalTest::Early;
    compare(
        "bfs",
        &boards[..100],
        |board| ours(board, Method::Bfs, &early),
        |board| {
            let path =
                pathfinding::prelude::bfs(&pack(board), |&word| successors(word), |&word| word == goal);
            Some(path?.len() - 1)
        },
    );

    let mut deepest = Options::default();
    deepest.ties = Ties::Deepest;
    let table = manhattan_table();
    compare(
        "astar manhattan",
        &boards,
        |board| ours(board, Method::AStar, &deepest),
        |board| {
            let path = pathfinding::prelude::astar(
                &pack(board),
                |&word| successors(word).map(|next| (next, 1)),
                |&word| (0..9).map(|cell| table[cell][(word >> (4 * cell) & 15) as usize]).sum::<u32>(),
                |&word| word == goal,
            );
            Some(path?.1 as usize)
        },
    );
}
