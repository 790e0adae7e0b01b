//! The heuristics' values.

use std::collections::{HashMap, VecDeque};

use taquin::{Board, Shape};

use crate::model::{distances, offsets};
use crate::scheme::Scheme;

#[test]
fn known_values() {
    let mut scheme = Scheme::new();
    scheme.gives("(outofplace '((1 2 3) (4 5 6) (8 7 X)))", "2");
    scheme.gives(
        "(map (lambda (h) (h '((1 2 3) (5 6 X) (8 4 7)))) (list ManhattanDistance manhattan))",
        "(8 7)",
    );
    scheme.gives("(< (abs (- (euclidean '((X 2) (3 1))) (sqrt 2))) 1e-12)", "#t");
    scheme.gives("(= (true-distance unsolvable) +inf.0)", "#t");
    // Manhattan distance 12, and none of the eight tiles is followed by its successor.
    scheme.gives("(nilsson '((2 1 6) (4 X 8) (7 5 3)) #:goal snail)", "60");
    // Distance 1; 2 for the 1 that the blank follows, and 1 for the tile in the centre.
    scheme.gives(
        "(list (nilsson '((1 X 3) (8 2 4) (7 6 5)) #:goal snail) (nilsson snail #:goal snail))",
        "(10 0)",
    );
    scheme.fails("(walking-distance (goal-board 2 5))", &["up to 4×4", "2×5"]);
    scheme.fails("(true-distance (goal-board 3 4))", &["up to 10 cells"]);
}

/// Jumps the tile that belongs where the blank is into it, or else any misplaced tile.
fn gaschnig(board: &Board, goal: &Board) -> usize {
    let (mut cells, goal, mut jumps) = (board.cells().to_vec(), goal.cells(), 0);
    while let Some(misplaced) = (0..cells.len()).find(|&cell| cells[cell] != goal[cell]) {
        let place_of = |tile| cells.iter().position(|&other| other == tile).unwrap();
        let blank = place_of(0);
        let from = if goal[blank] == 0 { misplaced } else { place_of(goal[blank]) };
        cells.swap(blank, from);
        jumps += 1;
    }
    jumps
}

/// For each row, or each column: its tiles' goal lines and their places along those.
fn lines(board: &Board, goal: &Board, by_rows: bool) -> Vec<Vec<(usize, usize)>> {
    let (rows, cols) = (board.shape().rows(), board.shape().cols());
    let place = |cell: usize| if by_rows { (cell / cols, cell % cols) } else { (cell % cols, cell / cols) };
    let mut lines = vec![Vec::new(); if by_rows { rows } else { cols }];
    for (cell, &tile) in board.cells().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
        lines[place(cell).0].push(place(goal.cells().iter().position(|&other| other == tile).unwrap()));
    }
    lines
}

/// Tries every set of tiles that could stay in a line.
fn linear_conflict(board: &Board, goal: &Board) -> usize {
    let leaving = |(index, line): (usize, Vec<(usize, usize)>)| {
        let places: Vec<usize> = line.iter().filter(|home| home.0 == index).map(|home| home.1).collect();
        let can_stay = |set: &u32| {
            (0..places.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| places[bit]).is_sorted()
        };
        places.len() - (0..1 << places.len()).filter(can_stay).map(u32::count_ones).max().unwrap() as usize
    };
    let manhattan: f64 =
        offsets(board, goal).iter().filter(|offset| offset.0 != 0).map(|offset| offset.1 + offset.2).sum();
    let lines =
        [true, false].into_iter().flat_map(|by_rows| lines(board, goal, by_rows).into_iter().enumerate());
    manhattan as usize + 2 * lines.map(leaving).sum::<usize>()
}

type Bags = Vec<Vec<usize>>;

fn bags(board: &Board, goal: &Board, by_rows: bool) -> Bags {
    let bag = |mut line: Vec<(usize, usize)>| {
        line.sort_unstable();
        line.iter().map(|home| home.0).collect()
    };
    lines(board, goal, by_rows).into_iter().map(bag).collect()
}

/// The puzzle in which any tile may go into the short bag next to its own.
fn walks(goal: Bags) -> HashMap<Bags, usize> {
    let (mut known, mut queue) = (HashMap::from([(goal.clone(), 0)]), VecDeque::from([(goal, 0)]));
    while let Some((bags, distance)) = queue.pop_front() {
        let short = (0..bags.len()).min_by_key(|&line| bags[line].len()).unwrap();
        for line in (0..bags.len()).filter(|line| line.abs_diff(short) == 1) {
            for index in 0..bags[line].len() {
                let mut next = bags.clone();
                let tile = next[line].remove(index);
                next[short].push(tile);
                next[short].sort_unstable();
                known.entry(next.clone()).or_insert_with(|| {
                    queue.push_back((next, distance + 1));
                    distance + 1
                });
            }
        }
    }
    known
}

#[test]
fn values_are_those_of_plain_definitions() {
    let mut scheme = Scheme::new();
    for (rows, cols) in [(2, 2), (3, 3), (4, 2), (3, 4), (4, 4), (2, 9), (6, 6)] {
        let shape = Shape::new(rows, cols).unwrap();
        for goal in [Board::goal(shape), Board::snail(shape)] {
            let tables = (rows.max(cols) <= 4)
                .then(|| [true, false].map(|by_rows| walks(bags(&goal, &goal, by_rows))));
            let distances = (shape.cells() <= 8).then(|| distances(&goal));
            for board in Board::random_boards(&goal, 5).take(60) {
                let mut is = |name: &str, value: usize| {
                    scheme.gives(&format!("({name} '{board} #:goal '{goal})"), &value.to_string())
                };
                is("gaschnig", gaschnig(&board, &goal));
                is("linear-conflict", linear_conflict(&board, &goal));
                if let Some([rows, cols]) = &tables {
                    is(
                        "walking-distance",
                        rows[&bags(&board, &goal, true)] + cols[&bags(&board, &goal, false)],
                    );
                }
                if let Some(distances) = &distances {
                    is("true-distance", distances[&board]);
                }
            }
        }
    }
}

#[test]
fn a_board_too_large_for_a_table_is_summed_all_the_same() {
    let goal = Board::goal(Shape::new(33, 33).unwrap());
    let board = Board::random_boards(&goal, 1).next().unwrap();
    let sum: f64 = offsets(&board, &goal).iter().map(|offset| offset.1 + offset.2).sum();
    Scheme::new().gives(&format!("(manhattandistance '{board})"), &sum.to_string());
}

#[test]
fn a_tile_heuristic_is_tabulated_once_for_each_goal() {
    let mut scheme = Scheme::new();
    scheme.run(
        "(define calls 0)
         (define city (tile-heuristic (lambda (tile row col goal-row goal-col)
                                        (set! calls (+ calls 1))
                                        (+ (abs (- row goal-row)) (abs (- col goal-col))))))",
    );
    scheme.gives(
        "(search thirteen astar city -1) (list (counts) (city six) calls)",
        "((13 24 23 62 40 17) 6 72)",
    );
    scheme.gives("(list (city snail #:goal snail) (city '((X 1) (3 2))) (city six) calls)", "(0 2 6 156)");
    scheme.gives("((tile-heuristic (lambda (t r c gr gc) (if (= r 0) (* t 1/2) 0))) easy)", "3");
    scheme.fails(
        "((tile-heuristic (lambda (t r c gr gc) (- r gr))) easy)",
        &["gave -1 for tile 4 in row 0, column 0"],
    );
    scheme.fails("(tile-heuristic (lambda (board) 0))", &["tile, row, col"]);
}

#[test]
fn a_max_heuristic_is_the_greatest_of_any_kinds() {
    let mut scheme = Scheme::new();
    let plain =
        scheme.value("(search thirteen astar (lambda (b) (max (gaschnig b) (manhattan b))) -1) (counts)");
    for parts in [
        "gaschnig manhattan",
        "(lambda (b) (gaschnig b)) (max-heuristic outofplace (lambda (b g) (manhattan b g)))",
    ] {
        scheme.gives(&format!("(search thirteen astar (max-heuristic {parts}) -1) (counts)"), &plain);
        scheme.gives(&format!("((max-heuristic {parts}) '((2 1 3) (5 4 6) (7 8 X)))"), "6");
    }
    scheme.fails("(max-heuristic manhattan 3)", &["expected a heuristic"]);
}
