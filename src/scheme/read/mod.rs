//! Text to `lexpr` values, with the place of each.
//!
//! The tokenizer is ours because lexpr's splits `1+` and `1/2` in silence, turns long integers
//! into floats, and refuses block comments and deep nesting.

mod atom;
mod datum;
mod reader;
mod scanner;

use std::ops::Range;

pub use datum::{Datum, Extension, extension, number_to_lexpr};
pub use reader::{MAX_NESTING, Reader};
pub use scanner::{Scanner, Token, ends_word};

/// Text that is not an s-expression.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    pub message: String,
    pub hint: Option<String>,
    pub bytes: Range<usize>,
    /// More text could still put it right.
    pub is_unfinished: bool,
}

impl ReadError {
    fn new(bytes: Range<usize>, message: impl ToString) -> ReadError {
        ReadError { message: message.to_string(), hint: None, bytes, is_unfinished: false }
    }

    fn unfinished(bytes: Range<usize>, message: impl ToString) -> ReadError {
        ReadError { is_unfinished: true, ..ReadError::new(bytes, message) }
    }

    fn hint(self, hint: impl ToString) -> ReadError {
        ReadError { hint: Some(hint.to_string()), ..self }
    }
}
