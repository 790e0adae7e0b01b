//! Taquin as a library: `cargo run --example embed`.

use taquin::lexpr::sexp;
use taquin::{Board, Heuristic, Interpreter, Method, Options, search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A search with no Scheme at all.
    let board = Board::from_rows(&[[1, 2, 3], [7, 0, 5], [8, 4, 6]])?;
    let result = search(&board, Method::AStar, Some(&Heuristic::Manhattan), &Options::default())?;
    println!("{} moves", result.moves.unwrap_or_default().len());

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
