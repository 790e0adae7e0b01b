//! A line that `taquin solve --json` wrote, read back.

use serde::Deserialize;

use super::error::excerpt;
use super::moves::MovesError;
use crate::puzzle::{Direction, Move, Tile};

#[derive(Deserialize)]
pub struct Record {
    outcome: String,
    moves: Option<Vec<RecordedMove>>,
}

#[derive(Deserialize)]
struct RecordedMove {
    tile: Tile,
    direction: String,
}

impl Record {
    pub fn parse(text: &str) -> Option<Record> {
        (text.trim_start().starts_with('{') && text.contains("\"outcome\""))
            .then(|| serde_json::from_str(text).ok())?
    }

    pub fn moves(&self) -> Result<Vec<Move>, MovesError> {
        let not_a_move = |word: &str| MovesError::NotAMove(excerpt(word));
        let read = |RecordedMove { tile, direction }: &RecordedMove| {
            Ok(Move {
                tile: *tile,
                direction: Direction::from_name(direction).ok_or_else(|| not_a_move(direction))?,
            })
        };
        self.moves.as_ref().ok_or_else(|| not_a_move(&self.outcome))?.iter().map(read).collect()
    }
}
