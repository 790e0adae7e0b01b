//! `Solver::shortest`: its lengths, and when it builds tables.

use std::time::Duration;

use taquin::{Board, Heuristic, Method, Options, Outcome, Solver, TableSize, Tables};

use super::{goals, replayed, scrambled, shape, towards, true_distances};

#[test]
fn small_boards_get_their_true_distance() {
    let solver = Solver::new(Tables::in_memory());
    for goal in
        [shape(2, 2), shape(2, 3), shape(4, 2), shape(3, 3)].into_iter().flat_map(|shape| goals(shape, 1))
    {
        let distances = true_distances(&goal);
        for board in Board::random_boards(&goal, 1).take(500) {
            let result = solver.shortest(&board, &towards(&goal)).unwrap();
            assert_eq!(replayed(&board, &goal, &result), distances[board.cells()]);
            assert!(result.proven_shortest);
        }
    }
}

#[test]
fn tables_change_no_move_on_any_shape_for_any_goal() {
    let solver = Solver::new(Tables::in_memory()).with_table_size(TableSize::Small);
    for (rows, cols) in [(3, 4), (2, 8), (4, 4), (4, 5), (5, 4), (5, 5), (7, 3), (4, 8)] {
        for (seed, goal) in (0..).zip(goals(shape(rows, cols), 4)) {
            let (board, options) = (scrambled(&goal, 36, seed), towards(&goal));
            let plain =
                taquin::search(&board, Method::IdaStar, Some(&Heuristic::Manhattan), &options).unwrap();
            let result = solver.shortest(&board, &options).unwrap();
            replayed(&board, &goal, &result);
            assert_eq!(result.moves, plain.moves, "{board} for the goal {goal}");
        }
    }
}

#[test]
fn an_easy_board_builds_no_table() {
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::new(Tables::in_folder(folder.path().join("cache")));
    for side in [4, 5, 10, 100] {
        let goal = Board::goal(shape(side, side));
        let board = scrambled(&goal, 30, 1);
        assert!(replayed(&board, &goal, &solver.shortest(&board, &Options::default()).unwrap()) <= 30);
    }
    assert!(!folder.path().join("cache").exists());
}

#[test]
fn a_board_too_hard_to_prove_ends_with_a_true_bound() {
    let solver = Solver::new(Tables::in_memory());
    let goal = Board::goal(shape(7, 7));
    let board = Board::random_boards(&goal, 1).next().unwrap();
    let mut options = Options::default();
    let some_length = solver.fast(&board, &options).unwrap().moves.unwrap().len();
    options.limits.time = Duration::from_millis(100);
    let result = solver.shortest(&board, &options).unwrap();
    assert_eq!((result.outcome, result.proven_shortest), (Outcome::TimeLimit, false));
    assert!((100..=some_length).contains(&(result.depth as usize)));
}

#[test]
fn parity_and_the_goals_shape_are_checked_first() {
    let solver = Solver::new(Tables::in_memory());
    let board = Board::from_rows(&[[2, 1, 3], [4, 5, 6], [7, 8, 0]]).unwrap();
    for solve in [Solver::shortest, Solver::fast] {
        assert_eq!(solve(&solver, &board, &Options::default()).unwrap().outcome, Outcome::Unsolvable);
        let error = solve(&solver, &board, &towards(&Board::goal(shape(4, 4)))).unwrap_err();
        assert_eq!(error.to_string(), "the board is 3×3, but the goal is 4×4");
    }
}
