//! Boards and solutions, drawn in text.

use std::iter;

use unicode_width::UnicodeWidthStr;

use crate::puzzle::{BLANK, Board, Move, Tile};

/// Whose way a move's caption names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MovesBy {
    /// `move 5 right`
    #[default]
    Tile,
    /// `move LEFT`
    Blank,
}

/// A ruled board with an empty cell for the blank. Every line ends in a newline.
pub fn draw_board(board: &Board) -> String {
    let cell = |&tile: &Tile| if tile == BLANK { String::new() } else { tile.to_string() };
    draw_rows(&board.rows().map(|row| row.iter().map(cell).collect()).collect::<Vec<_>>())
}

/// Ruled cells, each as wide as the widest.
pub fn draw_rows(rows: &[Vec<String>]) -> String {
    let width = rows.iter().flatten().map(|cell| cell.width()).max().unwrap_or(0);
    let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
    let rule = format!("+{}\n", format!("{}+", "-".repeat(width + 2)).repeat(cols));
    let mut text = rule.clone();
    for row in rows {
        for cell in row.iter().map(String::as_str).chain(iter::repeat("")).take(cols) {
            text.extend(["| ", &" ".repeat(width - cell.width()), cell, " "]);
        }
        text.extend(["|\n", &rule]);
    }
    text
}

/// The lines of several drawings that stand side by side. `gap` gives what parts them in the line with some index.
pub fn side_by_side(drawings: &[String], gap: impl Fn(usize) -> &'static str) -> Vec<String> {
    let height = drawings.iter().map(|drawing| drawing.lines().count()).max().unwrap_or(0);
    let part = |drawing: &String, index: usize| {
        let line = drawing.lines().nth(index).unwrap_or("");
        let width = drawing.lines().map(str::width).max().unwrap_or(0);
        line.to_owned() + &" ".repeat(width - line.width())
    };
    let line = |index: usize| {
        let parts: Vec<String> = drawings.iter().map(|drawing| part(drawing, index)).collect();
        parts.join(gap(index)).trim_end().to_owned()
    };
    (0..height).map(line).collect()
}

/// The start, then the board after each of the legal `moves`, each under a numbered caption.
/// A step is drawn only when it is asked for, since a long solution can fill gigabytes.
pub fn solution_steps<'a>(
    start: &Board,
    moves: &'a [Move],
    by: MovesBy,
) -> impl Iterator<Item = String> + use<'a> {
    let mut board = start.clone();
    let steps = moves.iter().zip(1..).map(move |(step, number)| {
        let blank_way = step.direction.opposite();
        board.move_blank(blank_way);
        let caption = match by {
            MovesBy::Tile => format!("{} {}", step.tile, step.direction),
            MovesBy::Blank => blank_way.name().to_uppercase(),
        };
        format!("\n{number}: move {caption}\n{}", draw_board(&board))
    });
    iter::once(format!("0: start\n{}", draw_board(start))).chain(steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::puzzle::{Direction, Shape};

    #[test]
    fn cells_are_as_wide_as_the_largest_tile() {
        let ten_cells = draw_board(&Board::goal(Shape::new(5, 2).unwrap()));
        assert!(ten_cells.ends_with("+---+---+\n| 9 |   |\n+---+---+\n"), "{ten_cells}");
        let twelve_cells = draw_board(&Board::goal(Shape::new(4, 3).unwrap()));
        assert!(twelve_cells.contains("|  7 |  8 |  9 |\n+----+----+----+\n| 10 | 11 |    |\n"));
    }

    #[test]
    fn a_caption_names_the_way_of_the_tile_or_of_the_blank() {
        let start = Board::from_rows(&[[1, 2], [0, 3]]).unwrap();
        let moves = [Move { tile: 3, direction: Direction::Left }];
        let last = |by| solution_steps(&start, &moves, by).last().unwrap();
        let goal = "+---+---+\n| 1 | 2 |\n+---+---+\n| 3 |   |\n+---+---+\n";
        assert_eq!(last(MovesBy::Tile), format!("\n1: move 3 left\n{goal}"));
        assert_eq!(last(MovesBy::Blank), format!("\n1: move RIGHT\n{goal}"));
    }
}
