//! Moves in every notation.

use rand::RngExt;

use super::*;
use crate::puzzle::{Direction, seeded};

#[test]
fn every_notation_reads_back() {
    for seed in 0..2000 {
        let mut random = seeded(seed);
        let shape = Shape::new(random.random_range(2..12), random.random_range(2..12)).unwrap();
        let start = Board::random(&Board::goal(shape), &mut random);
        let (mut end, length) = (start.clone(), random.random_range(0..40));
        let moves: Vec<_> =
            (0..length).filter_map(|_| end.move_blank(Direction::ALL[random.random_range(0..4)])).collect();
        for (_, notation) in Notation::NAMED {
            let text = notation.write(&moves).to_string();
            let steps = parse_moves(&text).unwrap();
            assert_eq!(play(&start, &steps, Some(notation), None).unwrap().moves, moves, "{text}");
            // Untold, it finds the way round that solves the board.
            assert_eq!(play(&start, &steps, None, Some(&end)).unwrap().end, end, "{text}");
        }
        assert_eq!(one_line(&start).to_string().parse().as_ref(), Ok(&start));
    }
}

#[test]
fn other_programs_spellings_mean_the_same() {
    let expected = parse_moves("DRR").unwrap();
    for text in [
        "D R2",
        "drr",
        "['Down', 'Right', 'Right']",
        "3\nDRR\n",
        "↓→→",
        "SEE",
        "down -> right -> right",
        "3 DRR",
        "1. down 2. right 3. right",
        "Step 1: D\nStep 2: R\nStep 3: R",
        "path_to_goal: ['Down', 'Right', 'Right']",
    ] {
        assert_eq!(parse_moves(text).unwrap(), expected, "{text}");
    }
    let expected = parse_moves("4 up, 7 left").unwrap();
    for text in [
        "4U 7L",
        "1) 4 up\n2) 7 left",
        "Move tile 4 up.\nMove tile 7 left.",
        "((move 4 up) (move 7 left))",
        "2\n4 UP\n7 LEFT",
        "up 4, left 7",
    ] {
        assert_eq!(parse_moves(text).unwrap(), expected, "{text}");
    }
}
