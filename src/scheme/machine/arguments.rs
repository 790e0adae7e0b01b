//! Checking a primitive's arguments, and showing values in messages.

use std::ops::Range;

use super::Vm;
use crate::scheme::catalog::Entry;
use crate::scheme::data::printer::{self, Style};
use crate::scheme::data::{Kind, Number};
use crate::scheme::{ErrorKind, Result, Signal, Value};

impl Vm {
    /// A value as `write` prints it, cut short enough for a message.
    pub fn show(&self, value: Value) -> String {
        self.print_at_most(value, Style::Write, 200)
    }

    pub(super) fn print_at_most(&self, value: Value, style: Style, limit: usize) -> String {
        printer::print(&self.heap, &self.symbols, value, style, limit).unwrap_or_else(|start| start + " ...")
    }

    /// A value's whole text. Shared structure can unfold to more than memory holds.
    pub fn print(&self, value: Value, style: Style) -> Result<String> {
        let print_within = |limit| printer::print_output(self, value, style, limit);
        print_within(1 << 16).or_else(|_| print_within(self.heap_limit() / 4)).map_err(|_| {
            if self.watch.is_interrupted() {
                return Signal::interrupted();
            }
            Signal::of_kind(ErrorKind::Limit, "the value is too large to print within the memory limit")
        })
    }

    /// "expected a pair, but got 5"
    #[cold]
    pub fn wrong_type(&self, expected: &str, value: Value) -> Signal {
        let is_taken_apart = expected.starts_with("a pair") || expected.starts_with("a list");
        Signal::error(format!("expected {expected}, but got {}", self.show(value)))
            .hint_if_unspecified(value)
            .maybe_hint(is_taken_apart.then(|| self.accessors_of(value)).flatten())
    }

    /// For a Rust object that prints as `#<thing ...>`: the built-ins `(thing-part thing)`, which take it apart.
    pub fn accessors_of(&self, value: Value) -> Option<String> {
        let description = self.heap.any_foreign(value)?.describe();
        let noun = description.split(' ').next()?;
        let is_accessor = |entry: &Entry| {
            entry.name.strip_prefix(noun).is_some_and(|rest| rest.starts_with('-'))
                && entry.usage_and_help().0 == format!("({} {noun})", entry.name)
        };
        let names: Vec<&str> =
            self.catalog.public_entries().filter(is_accessor).map(|entry| entry.name).collect();
        let (last, others) = names.split_last().filter(|(_, others)| !others.is_empty())?;
        Some(format!("a {noun} is not a list; its parts come from {} and {last}", others.join(", ")))
    }

    /// `found`, or the error that `value` is not what was expected.
    #[inline]
    pub fn expect<T>(&self, found: Option<T>, expected: &str, value: Value) -> Result<T> {
        found.ok_or_else(|| self.wrong_type(expected, value))
    }

    /// An exact integer of up to 63 bits.
    #[inline]
    pub fn integer(&self, value: Value) -> Result<i64> {
        self.expect(value.as_int(), "an exact integer of moderate size", value)
    }

    /// A count or an index.
    #[inline]
    pub fn natural(&self, value: Value) -> Result<usize> {
        value.as_int().and_then(|n| usize::try_from(n).ok()).ok_or_else(|| self.not_natural(value))
    }

    #[cold]
    fn not_natural(&self, value: Value) -> Signal {
        let too_large = || Signal::of_kind(ErrorKind::Limit, format!("{} is too large", self.show(value)));
        let hint = match self.heap.as_number(value) {
            Some(Number::Int(1..)) => return too_large(),
            Some(Number::Big(n)) if n > 0.into() => return too_large(),
            Some(Number::Float(_)) => {
                Some("(exact (round x)) turns a float into an exact integer".to_owned())
            }
            Some(Number::Ratio(_)) => Some("quotient divides without leaving a fraction".to_owned()),
            _ => None,
        };
        self.wrong_type("an exact integer, 0 or more", value).maybe_hint(hint)
    }

    #[inline]
    pub fn number(&self, value: Value) -> Result<Number> {
        self.expect(self.heap.as_number(value), "a number", value)
    }

    /// Any number, as a float.
    pub fn real(&self, value: Value) -> Result<f64> {
        self.number(value).map(|number| number.to_f64())
    }

    pub fn character(&self, value: Value) -> Result<char> {
        self.expect(value.as_char(), "a character", value)
    }

    pub fn string(&self, value: Value) -> Result<String> {
        self.expect(self.heap.text(value), "a string", value)
    }

    pub fn symbol_name(&self, value: Value) -> Result<&str> {
        self.expect(value.as_symbol(), "a symbol", value).map(|symbol| self.symbols.name(symbol))
    }

    #[inline]
    pub fn list_length(&self, list: Value) -> Result<usize> {
        self.expect(self.heap.list_length(list), "a list", list)
    }

    /// The items of a proper list.
    pub fn list(&self, list: Value) -> Result<Vec<Value>> {
        let mut items = Vec::with_capacity(self.list_length(list)?);
        items.extend(self.heap.items(list));
        Ok(items)
    }

    /// The length of a vector, a string or a bytevector.
    #[inline]
    pub(in crate::scheme) fn length_of(&self, kind: Kind, value: Value) -> Result<usize> {
        let expected = match kind {
            Kind::String => "a string",
            Kind::Bytes => "a bytevector",
            _ => "a vector",
        };
        self.expect(self.heap.length_of(kind, value), expected, value)
    }

    #[cold]
    pub(in crate::scheme) fn out_of_range(&self, index: usize, sequence: Value, length: usize) -> Signal {
        Signal::error(format!(
            "index {index} is out of range for {}, whose length is {length}",
            self.show(sequence)
        ))
        .maybe_hint((index == length).then(|| "indices count from 0".to_owned()))
    }

    /// The part of a sequence that optional start and end arguments select.
    pub(in crate::scheme) fn range(
        &self,
        kind: Kind,
        sequence: Value,
        bounds: &[Value],
    ) -> Result<Range<usize>> {
        let length = self.length_of(kind, sequence)?;
        let start = bounds.first().map_or(Ok(0), |&start| self.natural(start))?;
        let end = bounds.get(1).map_or(Ok(length), |&end| self.natural(end))?;
        match start.max(end) {
            last if last > length => Err(self.out_of_range(last, sequence, length)),
            _ if start > end => Err(Signal::error(format!("the start, {start}, is after the end, {end}"))),
            _ => Ok(start..end),
        }
    }
}
