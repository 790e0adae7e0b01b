//! A state of any problem, as it is shown.

use super::drawing::{draw_board, draw_rows};
use crate::puzzle::{BLANK, Board, Tile};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Picture {
    Board(Board),
    /// Rows of cells, which may differ in length.
    Rows(Vec<Vec<String>>),
    /// One line or several.
    Text(String),
}

impl Picture {
    /// Its rows of cells; for a text, a cell a line.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let cell = |&tile: &Tile| if tile == BLANK { "X".to_owned() } else { tile.to_string() };
        match self {
            Picture::Board(board) => board.rows().map(|row| row.iter().map(cell).collect()).collect(),
            Picture::Rows(rows) => rows.clone(),
            Picture::Text(text) => text.lines().map(|line| vec![line.to_owned()]).collect(),
        }
    }

    /// Short, and on one line, such as `123/7X5/846`.
    pub fn line(&self) -> String {
        let rows = self.rows();
        let gap = if rows.iter().flatten().all(|cell| cell.chars().count() == 1) { "" } else { " " };
        rows.iter().map(|row| row.join(gap)).collect::<Vec<_>>().join("/")
    }

    /// In text, with every line ended.
    pub fn drawing(&self) -> String {
        match self {
            Picture::Board(board) => draw_board(board),
            Picture::Rows(rows) => draw_rows(rows),
            Picture::Text(text) => format!("{}\n", text.trim_end_matches('\n')),
        }
    }
}
