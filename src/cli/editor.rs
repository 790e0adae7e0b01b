//! What the line editor needs to know of Scheme: when input is whole, which brackets pair, and names.

use std::borrow::Cow;

use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};

use super::brackets::{Balance, partner};
use crate::scheme::read::ends_word;

#[derive(Default)]
pub struct SchemeEditor {
    /// Sorted.
    pub names: Vec<String>,
    is_accepting: std::cell::Cell<bool>,
}

impl Helper for SchemeEditor {}

impl Hinter for SchemeEditor {
    type Hint = String;
}

impl Validator for SchemeEditor {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        let is_complete = Balance::default().is_complete(context.input());
        Ok(if is_complete { ValidationResult::Valid(None) } else { ValidationResult::Incomplete })
    }
}

impl Completer for SchemeEditor {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let word = line[..cursor].rsplit(ends_word).next().unwrap_or_default();
        // With nothing to complete, Tab indents; and so it does in pasted code.
        if word.is_empty() {
            return Ok((cursor, vec!["  ".to_owned()]));
        }
        Ok((cursor - word.len(), self.names.iter().filter(|name| name.starts_with(word)).cloned().collect()))
    }
}

impl Highlighter for SchemeEditor {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        match partner(line, cursor).filter(|_| !self.is_accepting.get()) {
            Some(at) => {
                format!("{}\x1b[1;7m{}\x1b[0m{}", &line[..at], &line[at..=at], &line[at + 1..]).into()
            }
            None => line.into(),
        }
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        // The last drawing of a line stays on the screen, and should have no mark in it.
        self.is_accepting.set(kind == CmdKind::ForcedRefresh);
        line.contains([')', ']', '}'])
    }
}
