//! The texts that programs came from, and places in them.

use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use super::dialect::Dialect;

/// A stretch of a user's source. Code from `lib/` has [`Span::NONE`], which is how errors tell
/// the user's calls from ours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    source: u32,
    start: u32,
    end: u32,
}

impl Span {
    pub const NONE: Span = Span { source: 0, start: 0, end: 0 };

    pub fn is_users(self) -> bool {
        self.source != 0
    }

    pub fn or(self, other: Span) -> Span {
        if self.is_users() { self } else { other }
    }

    /// Other bytes of the same source.
    pub fn at(self, bytes: Range<usize>) -> Span {
        if self.is_users() { Span { start: bytes.start as u32, end: bytes.end as u32, ..self } } else { self }
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

pub struct Source {
    pub name: String,
    pub text: Rc<str>,
    /// The number of its first line: piped input arrives in pieces.
    pub first_line: usize,
    /// Where files that it loads are looked for.
    pub folder: Option<PathBuf>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Source {
        // Old Mac files end their lines with a carriage return alone.
        let text = if text.contains('\n') { text.into() } else { text.replace('\r', "\n").into() };
        Source { name: name.to_owned(), text, first_line: 1, folder: None }
    }

    /// The line and column of a byte, both from 1.
    pub fn line_and_column(&self, byte: usize) -> (usize, usize) {
        let before = &self.text[..byte];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (self.first_line + before.matches('\n').count(), before[line_start..].chars().count() + 1)
    }
}

#[derive(Default)]
pub struct Sources {
    all: Vec<(Source, Dialect)>,
    /// Input at a prompt comes in pieces, and what one says of its dialect holds for those that follow.
    pub(super) prompt_dialect: Dialect,
    /// That of the script or the input that is being run, in which top-level values are printed.
    pub(super) main_dialect: Dialect,
    has_dialect: bool,
    /// Whether any source was read with its case folded.
    pub(super) has_folded: bool,
}

impl Sources {
    /// Keeps a source, and returns the span of all of it.
    pub fn add(&mut self, source: Source) -> Span {
        let end = source.text.len() as u32;
        self.all.push((source, Dialect::Plain));
        Span { source: self.all.len() as u32, start: 0, end }
    }

    pub fn get(&self, span: Span) -> Option<&Source> {
        Some(&self.all.get((span.source as usize).checked_sub(1)?)?.0)
    }

    pub(super) fn dialect(&self, span: Span) -> Dialect {
        (span.source as usize).checked_sub(1).map_or(Dialect::Plain, |index| self.all[index].1)
    }

    pub(super) fn set_dialect(&mut self, span: Span, dialect: Dialect) {
        self.all[span.source as usize - 1].1 = dialect;
        self.has_dialect |= dialect != Dialect::Plain;
    }

    /// The dialect of the code that is running. Finding its place takes time, so that is asked for only if
    /// any source has a dialect.
    pub(super) fn running_dialect(&self, find_place: impl FnOnce() -> Span) -> Dialect {
        if !self.has_dialect {
            return Dialect::Plain;
        }
        let place = find_place();
        if place.is_users() { self.dialect(place) } else { self.main_dialect }
    }

    /// The file and the line where a span begins, as in `search.scm:12`.
    pub(super) fn place(&self, span: Span) -> Option<String> {
        let source = self.get(span)?;
        let (line, _) = source.line_and_column(span.bytes().start);
        Some(format!("{}:{line}", source.name))
    }

    pub fn text(&self, span: Span) -> Option<&str> {
        self.get(span)?.text.get(span.bytes())
    }
}
