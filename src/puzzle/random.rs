//! Random boards, from seeds that mean the same on every machine.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::{Board, Direction};

pub type Random = rand_chacha::ChaCha8Rng;

pub fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

impl Board {
    /// Endless boards, each drawn uniformly from those that can reach `goal`.
    pub fn random_boards(goal: &Board, seed: u64) -> impl Iterator<Item = Board> + use<> {
        let (goal, mut random) = (goal.clone(), seeded(seed));
        std::iter::repeat_with(move || Board::random(&goal, &mut random))
    }

    pub(crate) fn random(goal: &Board, random: &mut Random) -> Board {
        let mut cells = goal.cells().to_vec();
        loop {
            cells.shuffle(random);
            let board = Board::from_permutation(goal.shape(), cells.as_slice().into());
            if board.can_reach(goal) {
                return board;
            }
        }
    }

    /// The end of a random walk from `goal` that never undoes its last step.
    pub(crate) fn scrambled(goal: &Board, steps: usize, random: &mut Random) -> Board {
        Board::scrambled_while(goal, steps, random, || true)
    }

    /// The same, but it stops short once it may not `go_on`.
    pub(crate) fn scrambled_while(
        goal: &Board,
        steps: usize,
        random: &mut Random,
        go_on: impl Fn() -> bool,
    ) -> Board {
        let mut board = goal.clone();
        let (mut way_back, mut taken) = (None, 0);
        while taken < steps && go_on() {
            let way = Direction::ALL[random.random_range(0..4)];
            if Some(way) != way_back && board.move_blank(way).is_some() {
                way_back = Some(way.opposite());
                taken += 1;
            }
        }
        board
    }
}
