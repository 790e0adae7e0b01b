//! `Solver::within`. Node limits stand in for the clock, so a slow machine changes no verdict.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taquin::{Board, Options, Outcome, Progress, SearchResult, Solver, Tables, Watch};

use super::{goals, replayed, scrambled, shape, towards, true_distances};

fn within_nodes(board: &Board, mut options: Options, nodes: u64) -> SearchResult {
    options.limits.nodes = Some(nodes);
    Solver::new(Tables::in_memory()).within(board, Duration::MAX, &options).unwrap()
}

fn fast(board: &Board, goal: &Board) -> SearchResult {
    Solver::new(Tables::in_memory()).fast(board, &towards(goal)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_board_is_solved_in_no_more_moves_than_fast(
        rows in 2..10usize,
        cols in prop_oneof![4 => 2..10usize, 1 => 10..40usize],
        is_turned: bool,
        goal in 0..6usize,
        steps in prop::option::of(0..300usize),
        seed: u64,
        milliseconds in 0..60u64,
    ) {
        let goal = &goals(if is_turned { shape(cols, rows) } else { shape(rows, cols) }, 3)[goal];
        let random = || Board::random_boards(goal, seed).next().unwrap();
        let board = steps.map_or_else(random, |steps| scrambled(goal, steps, seed));
        let time = Duration::from_millis(milliseconds);
        let result = Solver::new(Tables::in_memory()).within(&board, time, &towards(goal)).unwrap();
        let length = replayed(&board, goal, &result);
        prop_assert!(length <= replayed(&board, goal, &fast(&board, goal)));
        prop_assert!(!result.proven_shortest || steps.is_none_or(|steps| length <= steps));
    }
}

#[test]
fn with_time_enough_it_proves_the_true_distance() {
    let solver = Solver::new(Tables::in_memory());
    for goal in [Board::goal(shape(2, 2)), Board::blank_first(shape(4, 2)), Board::snail(shape(3, 3))] {
        let distances = true_distances(&goal);
        for board in Board::random_boards(&goal, 1).take(200) {
            let result = solver.within(&board, Duration::MAX, &towards(&goal)).unwrap();
            assert_eq!(replayed(&board, &goal, &result), distances[board.cells()]);
            assert!(result.proven_shortest);
        }
    }
}

#[test]
fn a_proof_comes_also_where_fast_is_not_the_shortest() {
    let (solver, goal) = (Solver::new(Tables::in_memory()), Board::goal(shape(2, 6)));
    let mut improved = 0;
    for board in Board::random_boards(&goal, 1).take(30) {
        let result = solver.within(&board, Duration::MAX, &towards(&goal)).unwrap();
        let least = replayed(&board, &goal, &solver.shortest(&board, &towards(&goal)).unwrap());
        assert_eq!((replayed(&board, &goal, &result), result.proven_shortest), (least, true));
        improved += usize::from(least < replayed(&board, &goal, &fast(&board, &goal)));
    }
    assert!(improved > 0);
}

#[test]
fn more_work_gives_fewer_moves_and_a_limit_keeps_the_best_so_far() {
    let goal = Board::goal(shape(8, 8));
    let board = Board::random_boards(&goal, 1).next().unwrap();
    let result = within_nodes(&board, towards(&goal), 8_000_000);
    assert!(replayed(&board, &goal, &result) < replayed(&board, &goal, &fast(&board, &goal)));
    assert!(!result.proven_shortest && result.counts.generated < 8_000_010);
    assert_eq!(within_nodes(&board, towards(&goal), 10).outcome, Outcome::NodeLimit);
}

#[test]
fn the_memory_limit_narrows_the_beam() {
    let goal = Board::goal(shape(7, 7));
    let board = Board::random_boards(&goal, 1).next().unwrap();
    let widest = |bytes| {
        let mut options = towards(&goal);
        options.limits.memory = bytes;
        let result = within_nodes(&board, options, 6_000_000);
        replayed(&board, &goal, &result);
        result.counts.max_frontier
    };
    // Two layers are held at once, and a board of each takes 100 bytes.
    assert!(widest(usize::MAX) > 1000);
    assert!(widest(200_000) <= 1000 && widest(0) <= 1000);
}

#[test]
fn an_interruption_ends_a_search_that_has_no_deadline() {
    let board = Board::random_boards(&Board::goal(shape(7, 7)), 1).next().unwrap();
    let (mut options, watch) = (Options::default(), Watch::default());
    options.watch = watch.clone().with_listener(move |progress| {
        if matches!(progress, Progress::Searching { .. }) {
            watch.interrupt();
        }
    });
    let result = Solver::new(Tables::in_memory()).within(&board, Duration::MAX, &options).unwrap();
    assert_eq!((result.outcome, result.moves), (Outcome::Interrupted, None));
}
