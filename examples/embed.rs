//! Taquin as a library: `cargo run --example embed`.
//!
//! The `sexp!` macro names the `lexpr` crate, so a program that uses it must depend on that too: `cargo add lexpr`.

use taquin::lexpr::sexp;
use taquin::{Board, Heuristic, Interpreter, Method, Options, Shape, check_heuristic, search, search_with};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A search with no Scheme at all.
    let (board, options) = ("123/705/846".parse::<Board>()?, Options::default());
    let result = search(&board, Method::AStar, Some(&Heuristic::Manhattan), &options)?;
    println!("{} moves", result.moves.unwrap_or_default().len());

    // A heuristic from a closure, and whether it is admissible. This one counts the blank, so it is not.
    let misplaced = Heuristic::from_fn(|board, goal| {
        board.cells().iter().zip(goal.cells()).filter(|(tile, wanted)| tile != wanted).count() as f64
    });
    let verdict = check_heuristic(&misplaced, &Board::goal(Shape::new(3, 3)?), &options)?;
    println!("admissible: {}", verdict.is_admissible());

    // Any other problem, from its successors, its heuristic and its goal test.
    let steps = |&n: &u32| [("double", 2 * n, 1.0), ("add one", n + 1, 1.0)];
    let found = search_with(1, steps, |_| 0.0, |&n| n == 10, Method::Bfs, &options)?;
    println!("{:?}", found.solution.map(|solution| solution.actions));

    // A heuristic written in Rust, for Scheme to search with: the rows that are not yet right.
    let mut scheme = Interpreter::new();
    scheme.register("wrong-rows", 1, |args| {
        let goal = [sexp!((1 2 3)), sexp!((4 5 6)), sexp!((7 8 X))];
        let rows = args[0].list_iter().ok_or("expected a board")?;
        let wrong = rows.zip(&goal).filter(|(row, wanted)| row != wanted).count();
        Ok((wrong as u64).into())
    });
    println!("{}", scheme.eval("(search '((1 2 3) (X 5 6) (4 7 8)) greedy wrong-rows -1)")?);

    // A program as data.
    println!("{}", scheme.eval_sexp(&sexp!((manhattan (quote ((1 2 3) (5 6 X) (8 4 7))))))?);
    Ok(())
}
