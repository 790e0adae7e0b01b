//! The one list of all that is built in. Name lookup, completion, `help`, "did you mean" and the
//! reference page all come from it.
//!
//! A file of `lib/` is only indexed at start-up, by the definitions that begin in its first column.
//! Each is read and compiled when it is first used, so their order is free and an unused one
//! costs nothing. The comment above a definition is its help. A name that starts with `%` is private.

use rustc_hash::FxHashMap;

use super::dialect::without_prefix;
use super::expand::{SPECIAL_FORMS, Special};
use super::read::ends_word;
use super::{Arity, Result, Value, Vm};

/// The arguments are a copy: root those that you need after running Scheme.
pub type Native = fn(&mut Vm, &[Value]) -> Result;

/// A procedure written in Rust.
#[derive(Clone, Copy)]
pub struct Primitive {
    usage: &'static str,
    help: &'static str,
    aliases: &'static [&'static str],
    run: Native,
}

/// Declares a primitive. Its name and arity come from `usage`: `(name required [optional] more ...)`.
pub const fn primitive(usage: &'static str, help: &'static str, run: Native) -> Primitive {
    Primitive { usage, help, aliases: &[], run }
}

impl Primitive {
    /// Other names for the very same procedure.
    pub const fn also(self, aliases: &'static [&'static str]) -> Primitive {
        Primitive { aliases, ..self }
    }
}

/// Built-ins under one heading of the reference page. Families with the same title share it.
#[derive(Clone, Copy)]
pub enum Family {
    Rust(&'static str, &'static [Primitive]),
    /// A file of `lib/`, whose first line is `;;; Title`.
    Scheme(&'static str),
    /// Examples, options and hints for the names of other families: see `help/sections.rs`.
    Help(&'static str),
}

#[derive(Clone, Copy)]
pub(super) enum Definition {
    Special(Special),
    Primitive(u16),
    /// Source text, from the definition's opening bracket on.
    Variable(&'static str),
    Macro(&'static str),
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub name: &'static str,
    pub family: &'static str,
    pub(super) definition: Definition,
    /// A declared usage line, or for source from `lib/` nothing.
    usage: &'static str,
    /// A declared help line, or all the text of a file of `lib/` before the definition.
    help: &'static str,
}

#[derive(Clone, Copy)]
pub(super) struct Callable {
    pub name: &'static str,
    pub arity: Arity,
    pub run: Native,
}

#[derive(Default)]
pub struct Catalog {
    entries: Vec<Entry>,
    by_name: FxHashMap<&'static str, usize>,
    pub(super) primitives: Vec<Callable>,
    pub(super) help_texts: Vec<&'static str>,
}

fn first_word(text: &'static str) -> &'static str {
    let text = text.trim_start_matches('(');
    &text[..text.bytes().position(|byte| matches!(byte, b' ' | b'\r' | b'\n' | b')')).unwrap_or(text.len())]
}

impl Catalog {
    pub(super) fn new(families: impl Iterator<Item = Family>) -> Catalog {
        let mut catalog = Catalog::default();
        catalog.by_name.reserve(2000);
        catalog.entries.reserve(2000);
        for &(usage, help, special) in SPECIAL_FORMS {
            let definition = Definition::Special(special);
            catalog.add(Entry { name: first_word(usage), family: "Syntax", definition, usage, help });
        }
        for family in families {
            match family {
                Family::Rust(title, primitives) => {
                    primitives.iter().for_each(|p| catalog.add_primitive(title, p))
                }
                Family::Scheme(text) => catalog.add_library(text),
                Family::Help(text) => catalog.help_texts.push(text),
            }
        }
        catalog
    }

    fn add(&mut self, entry: Entry) {
        let earlier = self.by_name.insert(entry.name, self.entries.len());
        debug_assert!(earlier.is_none(), "{} is built in twice", entry.name);
        self.entries.push(entry);
    }

    fn add_primitive(&mut self, family: &'static str, primitive: &Primitive) {
        let &Primitive { usage, help, aliases, run } = primitive;
        let (name, definition) = (first_word(usage), Definition::Primitive(self.primitives.len() as u16));
        self.primitives.push(Callable { name: without_prefix(name), arity: Arity::of_usage(usage), run });
        for &name in [name].iter().chain(aliases) {
            self.add(Entry { name, family, definition, usage, help });
        }
    }

    fn add_library(&mut self, text: &'static str) {
        let family = text.lines().next().unwrap_or_default().trim_start_matches([';', ' ']);
        // Start-up waits for this search, and that of the standard library is several times as slow.
        for line_end in memchr::memmem::find_iter(text.as_bytes(), "\n(") {
            let (help, source) = text.split_at(line_end + 1);
            let mut add = |name, definition| self.add(Entry { name, family, definition, usage: "", help });
            if let Some(rest) = source.strip_prefix("(define ") {
                add(first_word(rest), Definition::Variable(source));
            } else if let Some(rest) = source.strip_prefix("(define-syntax ") {
                add(first_word(rest), Definition::Macro(source));
            } else if source.starts_with("(define-record-type ") {
                record_names(source).for_each(|name| add(name, Definition::Variable(source)));
            }
        }
    }

    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub(super) fn entry(&self, position: usize) -> Entry {
        self.entries[position]
    }

    pub(super) fn names_starting_with(&self, prefix: &str) -> Vec<&'static str> {
        self.entries.iter().map(|entry| entry.name).filter(|name| name.starts_with(prefix)).collect()
    }

    /// The entry for a name that programs can see.
    pub fn find(&self, name: &str) -> Option<Entry> {
        self.position(name).map(|position| self.entry(position)).filter(Entry::is_public)
    }

    /// The headings, in order.
    pub fn families(&self) -> Vec<&'static str> {
        let mut families = Vec::new();
        for entry in self.public_entries() {
            if !families.contains(&entry.family) {
                families.push(entry.family);
            }
        }
        families
    }

    pub fn public_entries(&self) -> impl Iterator<Item = Entry> {
        self.entries.iter().copied().filter(Entry::is_public)
    }
}

/// The names that a `define-record-type` defines: all its words but the fields' own names.
fn record_names(source: &'static str) -> impl Iterator<Item = &'static str> {
    let mut groups = source.split("\n\n").next().unwrap_or_default().split('(').skip(1);
    let words = |group: &'static str| group.split(ends_word).filter(|word| !word.is_empty());
    let type_name = groups.next().into_iter().flat_map(words).skip(1);
    let (constructor, predicate) = groups.next().and_then(|group| group.split_once(')')).unwrap_or_default();
    let accessors = groups.flat_map(move |group| words(group).skip(1));
    type_name.chain(words(constructor).take(1)).chain(words(predicate)).chain(accessors)
}

impl Entry {
    fn is_public(&self) -> bool {
        !self.name.starts_with('%')
    }

    /// The name that this is a second name for. In `lib/` that is a `(define alias name)` with no comment.
    pub fn same_as(&self) -> Option<&'static str> {
        let (Definition::Variable(source) | Definition::Macro(source)) = self.definition else {
            return Some(first_word(self.usage)).filter(|&main| main != self.name);
        };
        let after_name = source.split_once(' ')?.1.strip_prefix(self.name)?;
        let value = after_name.trim_start().split(ends_word).next()?;
        (!value.is_empty() && self.comment().is_empty()).then_some(value)
    }

    /// How it is called, and what it does.
    ///
    /// In `lib/`, a comment that starts with a bracket gives the usage, and otherwise the head of
    /// the definition does.
    pub fn usage_and_help(&self) -> (String, String) {
        if let Some(main) = self.same_as() {
            return (self.name.to_owned(), format!("The same as `{main}`."));
        }
        let (Definition::Variable(source) | Definition::Macro(source)) = self.definition else {
            return (self.usage.to_owned(), self.help.to_owned());
        };
        let comment = self.comment();
        let after_define = source.split_once(' ').unwrap_or_default().1;
        if comment.starts_with('(') {
            let (usage, help) = comment.split_at(bracketed_length(&comment));
            (usage.to_owned(), help.trim().to_owned())
        } else if after_define.starts_with('(') {
            (usage_of_head(&after_define[..bracketed_length(after_define)]), comment)
        } else {
            (self.name.to_owned(), comment)
        }
    }

    /// The comment just above a definition of `lib/`, as one line.
    fn comment(&self) -> String {
        let mut lines: Vec<&str> =
            self.help.lines().rev().map_while(|line| line.strip_prefix(";; ")).collect();
        lines.reverse();
        lines.join(" ")
    }
}

/// `(name first . rest)` is called as `(name first rest ...)`.
fn usage_of_head(head: &str) -> String {
    let head = head.split_whitespace().collect::<Vec<_>>().join(" ");
    match head.rsplit_once(" . ") {
        Some((first, rest)) => format!("{first} {} ...)", rest.trim_end_matches(')')),
        None => head,
    }
}

/// The length of the list that `text` starts with.
fn bracketed_length(text: &str) -> usize {
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    });
    end.map_or(text.len(), |end| end + 1)
}
