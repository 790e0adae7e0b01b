//! Values as text. Nothing here recurses, and cycles get datum labels.

use std::borrow::Cow;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{External, Heap, Kind, Number, Symbols, Value, numeral};
use crate::scheme::Vm;
use crate::scheme::dialect::{Dialect, without_prefix};
use crate::scheme::regexp::Regexp;

pub const CHAR_NAMES: [(&str, char); 13] = [
    ("space", ' '),
    ("newline", '\n'),
    ("tab", '\t'),
    ("return", '\r'),
    ("null", '\0'),
    ("alarm", '\x07'),
    ("backspace", '\x08'),
    ("delete", '\x7f'),
    ("escape", '\x1b'),
    ("nul", '\0'),
    ("linefeed", '\n'),
    ("rubout", '\x7f'),
    ("altmode", '\x1b'),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// For people: strings and characters are bare.
    Display,
    /// For `read`.
    Write,
    /// Labels all that is shared, not only cycles.
    WriteShared,
}

enum Task {
    Value(Value),
    /// What follows an item of a list.
    ListRest(Value),
    /// The parts of an object from this index on, and the text that closes it.
    Parts(Value, usize, &'static str),
    Text(&'static str),
    /// What follows is printed in this style.
    Style(Style),
}

/// The text, or as `Err` its beginning if it is longer than `limit` bytes.
pub fn print(
    heap: &Heap,
    symbols: &Symbols,
    value: Value,
    style: Style,
    limit: usize,
) -> Result<String, String> {
    Printer::new(heap, symbols, style).print(value, limit, || false)
}

/// Like [`print`], for a program's own output: it is spelt as in the program's dialect, and an
/// interruption cuts it short as the limit does.
pub fn print_output(vm: &Vm, value: Value, style: Style, limit: usize) -> Result<String, String> {
    let printer = Printer { dialect: vm.printing_dialect(), ..Printer::new(&vm.heap, &vm.symbols, style) };
    printer.print(value, limit, || vm.watch.is_interrupted())
}

impl Vm {
    pub(super) fn printing_dialect(&self) -> Dialect {
        self.sources.running_dialect(|| self.call_span())
    }
}

/// The `index`th of the values that are printed inside `value`.
fn part(heap: &Heap, value: Value, index: usize) -> Option<Value> {
    if value.is_pair() {
        return (index < 2).then(|| heap.word(value, index));
    }
    let kind = heap.kind(value)?;
    let fields = heap.fields(kind, value)?;
    let shown = match kind {
        Kind::Vector | Kind::Values => fields,
        Kind::Record => &fields[1..],
        Kind::Condition => &fields[1..3],
        _ => &[],
    };
    shown.get(index).copied()
}

/// The objects that need a label: those on a cycle, or with `all_shared` any that is met twice.
fn find_labels(
    heap: &Heap,
    value: Value,
    all_shared: bool,
    limit: usize,
    stop: impl Fn() -> bool,
) -> FxHashMap<Value, Option<usize>> {
    let mut labels = FxHashMap::default();
    let mut is_open = FxHashMap::default();
    let mut path = Vec::new();
    let mut next = Some(value);
    // What lies past `limit` objects is not printed, so it need not be searched.
    while is_open.len() <= limit && !stop() {
        if let Some(object) = next.filter(|&object| part(heap, object, 0).is_some()) {
            match is_open.get(&object) {
                Some(&open) if open || all_shared => drop(labels.insert(object, None)),
                Some(_) => {}
                None => {
                    is_open.insert(object, true);
                    path.push((object, 0));
                }
            }
        }
        let Some((object, index)) = path.last_mut() else { break };
        next = part(heap, *object, *index);
        *index += 1;
        if next.is_none() {
            is_open.insert(*object, false);
            path.pop();
        }
    }
    labels
}

pub fn is_circular(heap: &Heap, value: Value) -> bool {
    !find_labels(heap, value, false, usize::MAX, || false).is_empty()
}

struct Printer<'a> {
    heap: &'a Heap,
    symbols: &'a Symbols,
    style: Style,
    dialect: Dialect,
    labels: FxHashMap<Value, Option<usize>>,
    labels_used: usize,
    tasks: Vec<Task>,
    text: String,
}

impl<'a> Printer<'a> {
    fn new(heap: &'a Heap, symbols: &'a Symbols, style: Style) -> Printer<'a> {
        Printer {
            heap,
            symbols,
            style,
            dialect: Dialect::Plain,
            labels: FxHashMap::default(),
            labels_used: 0,
            tasks: Vec::new(),
            text: String::new(),
        }
    }

    fn print(mut self, value: Value, limit: usize, stop: impl Fn() -> bool) -> Result<String, String> {
        self.labels = find_labels(self.heap, value, self.style == Style::WriteShared, limit, &stop);
        self.value(value);
        while self.text.len() <= limit {
            match self.tasks.pop() {
                None => return Ok(self.text),
                Some(_) if stop() => break,
                Some(Task::Value(value)) => self.value(value),
                Some(Task::ListRest(rest)) => self.list_rest(rest),
                Some(Task::Parts(object, index, close)) => self.parts_from(object, index, close),
                Some(Task::Text(text)) => self.text.push_str(text),
                Some(Task::Style(style)) => self.style = style,
            }
        }
        self.text.truncate(self.text.floor_char_boundary(limit));
        Err(self.text)
    }

    fn put(&mut self, text: impl std::fmt::Display) {
        // Writing to a `String` cannot fail.
        let _ = write!(self.text, "{text}");
    }

    fn value(&mut self, value: Value) {
        match self.labels.get(&value).copied() {
            Some(Some(label)) => return self.put(format_args!("#{label}#")),
            Some(None) => {
                let label = self.labels_used;
                self.labels.insert(value, Some(label));
                self.labels_used += 1;
                self.put(format_args!("#{label}="));
            }
            None => {}
        }
        if let Some((car, cdr)) = self.heap.pair(value) {
            self.put('(');
            self.tasks.extend([Task::ListRest(cdr), Task::Value(car)]);
        } else if let Some(number) = self.heap.as_number(value) {
            self.number(&number);
        } else if self.heap.is_procedure(value) {
            match procedure_name(self.heap, self.symbols, value) {
                Some(name) if self.dialect.has_racket_values() => {
                    self.put(format_args!("#<procedure:{name}>"))
                }
                Some(name) => self.put(format_args!("#<procedure {name}>")),
                None => self.put("#<procedure>"),
            }
        } else if let Some(kind) = self.heap.kind(value) {
            self.object(kind, value);
        } else {
            self.immediate(value);
        }
    }

    /// MIT Scheme leaves out a lone zero on either side of the point.
    fn number(&mut self, number: &Number) {
        match number {
            Number::Float(x) if self.dialect == Dialect::Mit && x.is_finite() => {
                let text = number.to_string();
                if let Some(whole) = text.strip_suffix(".0") {
                    self.put(format_args!("{whole}."));
                } else if x.abs() < 1.0 {
                    self.put(text.replacen("0.", ".", 1));
                } else {
                    self.put(text);
                }
            }
            _ => self.put(number),
        }
    }

    fn list_rest(&mut self, rest: Value) {
        match self.heap.pair(rest) {
            Some((car, cdr)) if !self.labels.contains_key(&rest) => {
                self.put(' ');
                self.tasks.extend([Task::ListRest(cdr), Task::Value(car)]);
            }
            _ if rest == Value::NIL => self.put(')'),
            _ => {
                self.put(" . ");
                self.tasks.extend([Task::Text(")"), Task::Value(rest)]);
            }
        }
    }

    fn parts_from(&mut self, object: Value, index: usize, close: &'static str) {
        let Some(part) = part(self.heap, object, index) else { return self.put(close) };
        if index > 0 || !matches!(self.heap.kind(object), Some(Kind::Vector | Kind::Values)) {
            self.put(' ');
        }
        self.tasks.extend([Task::Parts(object, index + 1, close), Task::Value(part)]);
    }

    fn open(&mut self, opening: impl std::fmt::Display, object: Value, close: &'static str) {
        self.put(opening);
        self.tasks.push(Task::Parts(object, 0, close));
    }

    /// The name of a record's type, if `lib/` keeps that type to itself.
    fn builtin_type(&self, record: Value) -> Option<String> {
        let name = self.heap.word(self.heap.word(record, 1), 1).as_symbol()?;
        self.symbols.name(name).strip_prefix('%').map(str::to_owned)
    }

    /// Boxes, immutable tables and sets show their contents.
    fn builtin_record(&mut self, name: &str, record: Value) {
        let heap = self.heap;
        let last_field = |record| heap.fields(Kind::Record, record).and_then(<[Value]>::last).copied();
        let content = last_field(record).unwrap_or(Value::FALSE);
        match name {
            "box" => {
                self.put("#&");
                self.tasks.push(Task::Value(content));
            }
            "hash" => self.table(entries_of_trie(heap, content)),
            "set" if let Some((constructor, members)) = set_parts(heap, self.symbols, record) => {
                self.put(format_args!("#<{constructor}:"));
                self.tasks.push(Task::Text(">"));
                for member in members.into_iter().rev() {
                    self.tasks.extend([Task::Value(member), Task::Text(" ")]);
                }
            }
            _ => self.put(format_args!("#<{name}>")),
        }
    }

    fn table(&mut self, entries: Vec<(Value, Value)>) {
        self.put("#hash(");
        self.tasks.push(Task::Text(")"));
        for (index, (key, value)) in entries.into_iter().enumerate().rev() {
            self.tasks.extend([Task::Text(")"), Task::Value(value), Task::Text(" . "), Task::Value(key)]);
            self.tasks.push(Task::Text(if index == 0 { "(" } else { " (" }));
        }
    }

    /// Guile names each field, and writes its value even under `display`.
    fn guile_record(&mut self, record: Value) {
        let heap = self.heap;
        let record_type = heap.word(record, 1);
        let names: Vec<Value> = heap.items(heap.word(record_type, 2)).collect();
        self.put("#<");
        self.tasks.extend([Task::Style(self.style), Task::Text(">")]);
        for (index, name) in names.into_iter().enumerate().rev() {
            let field = heap.word(record, 2 + index);
            self.tasks.extend([Task::Value(field), Task::Text(": "), Task::Value(name), Task::Text(" ")]);
        }
        self.tasks.push(Task::Value(heap.word(record_type, 1)));
        if self.style == Style::Display {
            self.style = Style::Write;
        }
    }

    fn object(&mut self, kind: Kind, value: Value) {
        let (heap, symbols) = (self.heap, self.symbols);
        let type_name = |record_type| {
            heap.word(record_type, 1)
                .as_symbol()
                .map_or("", |name| symbols.name(name))
                .trim_matches(['<', '>', '%'])
        };
        match kind {
            Kind::Vector => self.open("#(", value, ")"),
            Kind::Values => self.open("", value, ""),
            Kind::Condition => self.open("#<error", value, ">"),
            Kind::Record if let Some(name) = self.builtin_type(value) => self.builtin_record(&name, value),
            // Guile's records are compared by their fields too, but their flag is a symbol.
            Kind::Record if heap.word(heap.word(value, 1), 3) == Value::TRUE => {
                self.open(format_args!("#(struct:{}", type_name(heap.word(value, 1))), value, ")");
            }
            Kind::Record if self.dialect == Dialect::Guile => self.guile_record(value),
            Kind::Record if self.dialect.has_racket_values() => {
                self.put(format_args!("#<{}>", type_name(heap.word(value, 1))));
            }
            Kind::Record => self.open(format_args!("#<{}", type_name(heap.word(value, 1))), value, ">"),
            Kind::RecordType => self.put(format_args!("#<record-type {}>", type_name(value))),
            Kind::String if self.style == Style::Display => self.put(heap.text(value).unwrap_or_default()),
            Kind::String => self.put(quoted(&heap.text(value).unwrap_or_default(), '"')),
            Kind::Bytes => {
                self.put("#u8(");
                for (index, byte) in heap.slice::<u8>(kind, value).unwrap_or_default().iter().enumerate() {
                    self.put(format_args!("{}{byte}", if index == 0 { "" } else { " " }));
                }
                self.put(')');
            }
            _ if let Some(regexp) = heap.as_foreign::<Regexp>(value) => self.put(regexp),
            _ => match heap.as_external(value) {
                Some(External::Table(table)) if self.dialect.has_racket_values() => {
                    self.table(table.entries().collect());
                }
                Some(External::Table(table)) => self.put(format_args!("#<hash-table of {}>", table.len())),
                Some(External::Port(_)) => self.put("#<port>"),
                Some(External::Foreign(object)) => self.put(format_args!("#<{}>", object.describe())),
                _ => self.put("#<internal>"),
            },
        }
    }

    fn immediate(&mut self, value: Value) {
        let symbols = self.symbols;
        if let Some(symbol) = value.as_symbol() {
            self.name(symbols.name(symbol));
        } else if let Some(keyword) = value.as_keyword() {
            self.put("#:");
            self.name(symbols.name(keyword));
        } else if let Some(c) = value.as_char() {
            match CHAR_NAMES.iter().find(|(_, named)| *named == c) {
                _ if self.style == Style::Display => self.put(c),
                Some((name, _)) => self.put(format_args!("#\\{name}")),
                None if c.is_control() || c.is_whitespace() => {
                    self.put(format_args!("#\\x{:x}", u32::from(c)))
                }
                None => self.put(format_args!("#\\{c}")),
            }
        } else {
            self.put(match value {
                Value::TRUE if self.dialect == Dialect::Teaching => "#true",
                Value::FALSE if self.dialect == Dialect::Teaching => "#false",
                Value::TRUE => "#t",
                Value::FALSE => "#f",
                Value::NIL => "()",
                Value::EOF => "#<eof>",
                _ if self.dialect.has_racket_values() => "#<void>",
                _ => "#<unspecified>",
            });
        }
    }

    fn name(&mut self, name: &str) {
        if self.style == Style::Display { self.put(name) } else { self.put(written_name(name)) }
    }
}

/// If it is a set, the name of the procedure that makes one like it, and its members.
pub(super) fn set_parts(heap: &Heap, symbols: &Symbols, value: Value) -> Option<(&'static str, Vec<Value>)> {
    let &[record_type, table] = heap.fields(Kind::Record, value)? else { return None };
    if symbols.name(heap.word(record_type, 1).as_symbol()?) != "%set" {
        return None;
    }
    if let Some(mutable) = heap.as_table(table) {
        return Some(("mutable-set", mutable.entries().map(|(member, _)| member).collect()));
    }
    let root = *heap.fields(Kind::Record, table)?.last()?;
    Some(("set", entries_of_trie(heap, root).into_iter().map(|(member, _)| member).collect()))
}

/// The keys and values of an immutable table, which are the pairs in a tree of vectors.
pub fn entries_of_trie(heap: &Heap, root: Value) -> Vec<(Value, Value)> {
    let mut entries = Vec::new();
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        match heap.pair(node) {
            Some(entry) => entries.push(entry),
            None => pending.extend(heap.fields(Kind::Vector, node).unwrap_or_default().iter().rev()),
        }
    }
    entries
}

/// A symbol's name, between bars if Taquin or another Scheme would not read it back without them.
pub fn written_name(name: &str) -> Cow<'_, str> {
    let needs_bars = matches!(name, "" | ".")
        || name.starts_with(['#', '−', '–', '—'])
        || name.contains(|c| crate::scheme::read::ends_word(c) || c == '|' || c == '\\' || c.is_control())
        || numeral::looks_numeric(name);
    if needs_bars { quoted(name, '|').into() } else { name.into() }
}

pub fn quoted(text: &str, quote: char) -> String {
    let mut written = String::from(quote);
    for c in text.chars() {
        match c {
            '\n' => written += "\\n",
            '\t' => written += "\\t",
            '\r' => written += "\\r",
            _ if c == quote || c == '\\' => written.extend(['\\', c]),
            _ if c.is_control() => written += &format!("\\x{:x};", u32::from(c)),
            _ => written.push(c),
        }
    }
    written.push(quote);
    written
}

/// The name under which a procedure was defined.
pub fn procedure_name(heap: &Heap, symbols: &Symbols, procedure: Value) -> Option<String> {
    let procedure =
        heap.fields(Kind::Cases, procedure).and_then(<[Value]>::first).map_or(procedure, |&first| first);
    let name = match procedure.as_primitive() {
        Some((_, name)) => name,
        None if procedure.is_closure() => heap.word(procedure, 2).as_symbol()?,
        None => return heap.any_foreign(procedure).map(|object| object.describe()),
    };
    Some(without_prefix(symbols.name(name)).to_owned())
}
