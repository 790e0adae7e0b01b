//! `Solver::fast`: every solution replays, on every shape and for every goal.

use taquin::{Board, Options, Outcome, Solver, Tables};

use super::{goals, replayed, scrambled, shape, towards};

#[test]
fn every_shape_and_goal_is_solved() {
    let solver = Solver::new(Tables::in_memory());
    let sides = [2, 3, 4, 5, 6, 7, 9];
    let shapes =
        sides.iter().flat_map(|&rows| sides.map(|cols| (rows, cols))).chain([(2, 40), (40, 3), (21, 17)]);
    for (rows, cols) in shapes {
        for goal in goals(shape(rows, cols), 2) {
            for board in Board::random_boards(&goal, 1).take(3).chain([goal.clone()]) {
                replayed(&board, &goal, &solver.fast(&board, &towards(&goal)).unwrap());
            }
        }
    }
}

#[test]
fn narrow_boards_meet_every_way_that_a_line_can_end() {
    let solver = Solver::new(Tables::in_memory());
    for goal in [Board::goal(shape(7, 2)), Board::blank_first(shape(2, 6)), Board::goal(shape(3, 6))] {
        for board in Board::random_boards(&goal, 2).take(300) {
            replayed(&board, &goal, &solver.fast(&board, &towards(&goal)).unwrap());
        }
    }
}

#[test]
fn four_by_four_is_near_the_shortest() {
    let (solver, goal) = (Solver::new(Tables::in_memory()), Board::goal(shape(4, 4)));
    let boards = Board::random_boards(&goal, 3).take(100);
    let total: usize =
        boards.map(|board| replayed(&board, &goal, &solver.fast(&board, &towards(&goal)).unwrap())).sum();
    // Korf and Schultze give 52.59 as the mean distance of all boards.
    assert!(total as f64 / 100.0 < 1.3 * 52.59, "{total}");
}

#[test]
fn a_large_board_needs_fewer_moves_than_parberrys_method() {
    let (solver, goal) = (Solver::new(Tables::in_memory()), Board::goal(shape(30, 30)));
    let board = Board::random_boards(&goal, 4).next().unwrap();
    // That takes 8n³/3 on average.
    assert!(replayed(&board, &goal, &solver.fast(&board, &towards(&goal)).unwrap()) < 8 * 27_000 / 3);
}

#[test]
fn the_beam_takes_a_third_off_parberrys_method_on_ten_by_ten() {
    let (solver, goal) = (Solver::new(Tables::in_memory()), Board::goal(shape(10, 10)));
    for board in Board::random_boards(&goal, 4).take(5) {
        let result = solver.fast(&board, &towards(&goal)).unwrap();
        assert!(replayed(&board, &goal, &result) < 8 * 1000 / 3 * 2 / 3);
        assert_eq!(result.moves, solver.fast(&board, &towards(&goal)).unwrap().moves);
    }
}

#[test]
fn a_lightly_shuffled_board_is_not_taken_apart() {
    let solver = Solver::new(Tables::in_memory());
    for side in [4, 8, 100] {
        let goal = Board::goal(shape(side, side));
        let board = scrambled(&goal, 25, 1);
        assert!(replayed(&board, &goal, &solver.fast(&board, &towards(&goal)).unwrap()) <= 25);
    }
}

#[test]
fn it_heeds_a_limit() {
    let board = Board::random_boards(&Board::goal(shape(100, 100)), 5).next().unwrap();
    let mut options = Options::default();
    options.limits.nodes = Some(50_000);
    assert_eq!(Solver::new(Tables::in_memory()).fast(&board, &options).unwrap().outcome, Outcome::NodeLimit);
}
