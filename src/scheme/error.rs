//! An error as the user sees it: the message, the source with a caret, and the calls that led there.

use std::time::Duration;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::source::{Source, Span};

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not made of s-expressions.
    Read,
    /// An s-expression is not a well-formed program.
    Syntax,
    /// The program failed as it ran, or raised something that it did not catch.
    Runtime,
    /// A file could not be read or written, or the sandbox forbids it.
    File,
    /// A limit on memory, depth or size was reached, or one of a search's limits.
    Limit,
    /// The time limit of the whole program was reached.
    TimeLimit,
    /// The program was stopped from outside.
    Interrupted,
    /// Nobody reads the program's output any more.
    OutputClosed,
    /// The program called `exit`, with this status.
    Exit(u8),
}

impl ErrorKind {
    /// Whether `guard` sees errors of this kind.
    pub(crate) fn is_catchable(self) -> bool {
        use ErrorKind::*;
        matches!(self, Read | Syntax | Runtime | File | Limit)
    }
}

/// An error in a Scheme program. It displays as the command line shows it, source and all.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.render(false))]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
    notes: Vec<String>,
    excerpt: Option<Excerpt>,
}

/// The first line of a span.
#[derive(Clone, Debug)]
struct Excerpt {
    file: String,
    line: usize,
    column: usize,
    text: String,
    marked: std::ops::Range<usize>,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, message: String, hint: Option<String>) -> Error {
        Error(Box::new(Details { kind, message, hint, notes: Vec::new(), excerpt: None }))
    }

    pub(crate) fn out_of_time(limit: Duration) -> Error {
        let message = format!("the program reached its time limit of {} s", limit.as_secs_f64());
        Error::new(ErrorKind::TimeLimit, message, None)
    }

    pub(super) fn point_at(&mut self, source: &Source, span: Span) {
        let bytes = span.bytes();
        let start = source.text[..bytes.start].rfind('\n').map_or(0, |newline| newline + 1);
        let text = source.text[start..].split('\n').next().unwrap_or_default().trim_end_matches('\r');
        let (line, column) = source.line_and_column(bytes.start);
        let marked = (bytes.start - start).min(text.len())..(bytes.end - start).min(text.len());
        self.0.excerpt =
            Some(Excerpt { file: source.name.clone(), line, column, text: text.to_owned(), marked });
    }

    pub(super) fn add_note(&mut self, note: String) {
        // An error that leaves searches inside searches gets a note from each.
        const MAX_NOTES: usize = 12;
        if self.0.notes.len() < MAX_NOTES && self.0.notes.last() != Some(&note) {
            self.0.notes.push(note);
        }
    }

    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The message alone, such as `car: expected a pair, but got 5`.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The name of the source, the line and the column, if the error has a place.
    pub fn location(&self) -> Option<(&str, usize, usize)> {
        self.0.excerpt.as_ref().map(|excerpt| (excerpt.file.as_str(), excerpt.line, excerpt.column))
    }

    /// The text at that place, up to the end of its first line.
    pub fn marked_text(&self) -> Option<&str> {
        self.0.excerpt.as_ref().and_then(|excerpt| excerpt.text.get(excerpt.marked.clone()))
    }

    /// Advice on what to do about it, if there is any.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    pub(crate) fn render(&self, in_colour: bool) -> String {
        let Details { message, hint, notes, excerpt, .. } = &*self.0;
        let snippet = excerpt.as_ref().map(|excerpt| {
            Snippet::source(&excerpt.text)
                .path(&excerpt.file)
                .line_start(excerpt.line)
                .annotation(AnnotationKind::Primary.span(excerpt.marked.clone()))
        });
        let group = Group::with_title(Level::ERROR.primary_title(message))
            .elements(snippet)
            .elements(hint.iter().map(|hint| Level::HELP.message(hint)))
            .elements(notes.iter().map(|note| Level::NOTE.no_name().message(note)));
        if in_colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}
