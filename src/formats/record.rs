//! What `taquin solve --json` wrote, read back.

use serde::Deserialize;

use crate::puzzle::{Board, Direction, Move, PuzzleError, Tile};

#[derive(Deserialize)]
pub struct Record {
    pub board: Option<Vec<Vec<Tile>>>,
    goal: Option<Vec<Vec<Tile>>>,
    moves: Option<Vec<RecordedMove>>,
}

#[derive(Deserialize)]
struct RecordedMove {
    tile: Tile,
    direction: RecordedDirection,
}

/// In the order of [`Direction::ALL`].
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RecordedDirection {
    Up,
    Left,
    Down,
    Right,
}

impl Record {
    /// The results in `text`, if it is one or an array of them.
    pub fn parse(text: &str) -> Option<Vec<Record>> {
        let text = text.trim_ascii();
        match text.bytes().next()? {
            b'{' if text.contains("\"proven_shortest\"") => {
                Some(vec![serde_json::from_str(text.trim_end_matches(',')).ok()?])
            }
            b'[' if text.contains("\"proven_shortest\"") => serde_json::from_str(text).ok(),
            _ => None,
        }
    }

    pub fn moves(&self) -> Option<Vec<Move>> {
        let read = |step: &RecordedMove| Move {
            tile: step.tile,
            direction: Direction::ALL[step.direction as usize],
        };
        Some(self.moves.as_ref()?.iter().map(read).collect())
    }

    /// Version 0.1 named no goal, but its moves lead there.
    pub fn goal(&self, start: &Board) -> Result<Option<Board>, PuzzleError> {
        let named = self.goal.as_deref().map(Board::from_rows);
        named.or_else(|| Some(start.after(&self.moves()?))).transpose()
    }
}
