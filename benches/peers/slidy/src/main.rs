//! Solves 4×4 boards with the `slidy` crate, on one thread.
//!
//! Reads boards of 16 numbers, one a line, whose goal has the blank last. Prints the seconds that its
//! tables took, then each solution's length, then the seconds that solving took.

use std::io;
use std::time::Instant;

use slidy::puzzle::puzzle::Puzzle;
use slidy::solver::Solver4x4Stm;
use slidy::solver::solver::Solver;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for line in io::stdin().lines() {
        let line = line?;
        let cells: Vec<&str> = line.split_whitespace().collect();
        puzzles.push(cells.chunks(4).map(|row| row.join(" ")).collect::<Vec<_>>().join("/").parse()?);
    }
    let started = Instant::now();
    let mut solver = Solver4x4Stm::default();
    println!("{}", started.elapsed().as_secs_f64());
    let started = Instant::now();
    for puzzle in &puzzles {
        let length: u64 = solver.solve(puzzle)?.len_stm();
        println!("{length}");
    }
    println!("{}", started.elapsed().as_secs_f64());
    Ok(())
}
