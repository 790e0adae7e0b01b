//! The heap: one vector of words, which values index.
//!
//! Allocating never collects. The machine collects between instructions, so Rust code may hold
//! plain values for as long as it does not run Scheme.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::{Rc, Weak};

use bytemuck::Contiguous;
use num_bigint::BigInt;
use num_rational::BigRational;
use rustc_hash::FxHashMap;

use super::collector::{Changes, Extent};
use super::port::Port;
use super::table::Table;
use super::value::Tag;
use super::{Foreign, Value};

/// What an object with a header is, and what its fields hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Contiguous)]
#[repr(u8)]
pub enum Kind {
    Vector,
    /// Its entry point, its name, then the variables that it captured.
    Closure,
    /// The content of a variable that is assigned.
    Cell,
    /// Its type, then its fields.
    Record,
    /// Name, list of field names, whether `equal?` and the printer look inside, parent type or `#f`.
    RecordType,
    /// What `values` returns, unless it is one value.
    Values,
    /// Its value outside any `parameterize`, and its converter or `#f`.
    Parameter,
    /// The closures of a `case-lambda`.
    Cases,
    /// Saved frames: a vector of stack words, how many of them count, and the next segment or `#f`.
    Segment,
    /// An error object: kind, message, irritants, hint or `#f`.
    Condition,
    /// The index of an [`External`], then any slots.
    External,
    /// Raw data, which the collector does not look into, from here on.
    Float,
    /// 32-bit characters.
    String,
    Bytes,
}

impl Kind {
    #[inline]
    pub fn header(self, length: usize) -> Value {
        Value::immediate(Tag::Header, (length as u64) << 8 | self as u64)
    }

    /// The kind and length in a header word.
    #[inline]
    pub(super) fn of_header(word: Value) -> Option<(Kind, usize)> {
        let payload = word.payload(Tag::Header)?;
        let kind = Kind::from_integer(payload as u8).expect("only `header` makes a header");
        Some((kind, (payload >> 8) as usize))
    }

    /// The words that `length` items take up.
    #[inline]
    pub fn words(self, length: usize) -> usize {
        match self {
            Kind::String => length.div_ceil(2),
            Kind::Bytes => length.div_ceil(8),
            _ => length,
        }
    }
}

/// What lives outside the vector of words, and is dropped when nothing refers to it.
pub enum External {
    Big(BigInt),
    Ratio(Box<BigRational>),
    Table(Table),
    Port(Rc<RefCell<Port>>),
    Foreign(Rc<dyn Foreign>),
    /// Taken by the collector.
    Moved,
}

impl External {
    pub(super) fn bytes(&self) -> usize {
        size_of::<External>()
            + match self {
                External::Big(n) => n.bits() as usize / 8,
                External::Ratio(n) => {
                    size_of::<BigRational>() + (n.numer().bits() + n.denom().bits()) as usize / 8
                }
                External::Table(table) => table.bytes(),
                External::Port(port) => port.try_borrow().map_or(0, |port| port.bytes()),
                External::Foreign(foreign) => foreign.bytes(),
                External::Moved => 0,
            }
    }
}

/// Keeps a value alive, and follows it when it moves.
#[derive(Clone)]
pub struct Root(Rc<Cell<Value>>);

impl Root {
    #[inline]
    pub fn get(&self) -> Value {
        self.0.get()
    }

    #[inline]
    pub fn set(&self, value: Value) {
        self.0.set(value);
    }

    /// Whether it has a clone.
    pub fn is_shared(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }
}

#[derive(Default)]
pub struct Heap {
    pub(super) words: Vec<Value>,
    /// The other half of the copying collector, kept while it is small.
    pub(super) spare: Vec<Value>,
    pub(super) externals: Vec<External>,
    pub(super) roots: Vec<Weak<Cell<Value>>>,
    /// The roots that are never set. Once their values are old, a collection of the young passes over them.
    pub(super) fixed_roots: Vec<Weak<Cell<Value>>>,
    /// What has outlived a collection.
    pub(super) old: Extent,
    pub(super) changes: Changes,
    /// A collection is due once `words` is longer than this.
    pub(super) threshold: usize,
    /// It is to be a full one once `words` and `growth` together pass this.
    pub(super) full_threshold: usize,
    /// The words to allocate between two collections.
    pub(super) nursery: usize,
    /// What the last full collection left: its bytes in all, and the length of `words`.
    pub(super) survivors: (usize, usize),
    /// The bytes of [`Heap::note_growth`] since then.
    pub(super) growth: usize,
    /// No pair at a lower address has had its cdr changed since this was last set. A change to a
    /// pair that a collection has moved sets it to 0.
    pub oldest_changed_pair: usize,
    /// The numbers that [`Heap::identity`] has given out, by their owners' addresses.
    pub(super) identities: RefCell<FxHashMap<usize, u64>>,
    last_identity: Cell<u64>,
}

impl Heap {
    pub fn root(&mut self, value: Value) -> Root {
        let cell = Rc::new(Cell::new(value));
        self.roots.push(Rc::downgrade(&cell));
        self.note_growth(4 * size_of::<Value>());
        Root(cell)
    }

    /// A root that must never be set. A search can hold millions of these without slowing the collector.
    pub fn fixed_root(&mut self, value: Value) -> Root {
        let cell = Rc::new(Cell::new(value));
        self.fixed_roots.push(Rc::downgrade(&cell));
        self.note_growth(4 * size_of::<Value>());
        Root(cell)
    }

    /// No chain of pairs without a cycle is longer than this.
    #[inline]
    pub fn size(&self) -> usize {
        self.words.len()
    }

    #[inline]
    pub fn needs_collection(&self) -> bool {
        self.words.len() > self.threshold
    }

    /// Counts memory that was taken outside the vector of words towards the next collection.
    pub fn note_growth(&mut self, bytes: usize) {
        self.threshold = self.threshold.saturating_sub(bytes / size_of::<Value>());
        self.growth = self.growth.saturating_add(bytes);
    }

    /// The bytes that were alive at the last full collection, and about those that were added since.
    pub fn usage(&self) -> (usize, usize) {
        let (bytes, words) = self.survivors;
        (bytes, size_of_val(&self.words[words..]).saturating_add(self.growth))
    }

    /// A number that belongs to this object alone, wherever it is moved.
    pub(super) fn identity(&self, object: Value) -> u64 {
        *self.identities.borrow_mut().entry(object.address()).or_insert_with(|| {
            self.last_identity.update(|last| last + 1);
            self.last_identity.get()
        })
    }

    #[inline]
    pub fn has_room(&self, words: usize) -> bool {
        self.words.capacity().wrapping_sub(self.words.len()) >= words
    }

    /// The address of the next object, after making room for its `count` words.
    #[inline]
    pub(super) fn make_room(&mut self, count: usize) -> usize {
        if !self.has_room(count) {
            self.grow(count);
        }
        self.words.len()
    }

    /// Grows by less than a `Vec` would, since a collection is about to follow.
    #[cold]
    pub fn grow(&mut self, count: usize) {
        self.words.reserve_exact(count + self.words.len() / 8 + 1024);
    }

    #[inline(always)]
    pub fn cons(&mut self, car: Value, cdr: Value) -> Value {
        let address = self.make_room(2);
        self.words.extend_from_slice(&[car, cdr]);
        Value::pair_at(address)
    }

    /// The car and cdr, if it is a pair.
    #[inline]
    pub fn pair(&self, value: Value) -> Option<(Value, Value)> {
        let cdr = self.pair_word(value, 1)?;
        Some((self.words[value.pair_address(1)? - 1], cdr))
    }

    /// The car (0) or the cdr (1), if it is a pair.
    #[inline(always)]
    pub fn pair_word(&self, value: Value, offset: usize) -> Option<Value> {
        self.words.get(value.pair_address(offset)?).copied()
    }

    /// The word that says where its code is, if it is a closure.
    #[inline(always)]
    pub fn closure_entry(&self, value: Value) -> Option<Value> {
        self.words.get(value.closure_address(1)?).copied()
    }

    /// A word of a pair or an object, counting from its first.
    #[inline]
    pub fn word(&self, value: Value, offset: usize) -> Value {
        self.words[value.address() + offset]
    }

    #[inline]
    pub fn set_word(&mut self, value: Value, offset: usize, content: Value) {
        let address = value.address() + offset;
        self.words[address] = content;
        if content.is_on_heap() && address < self.old.words {
            self.changes.note_word(address);
        }
    }

    #[inline]
    pub fn set_cdr(&mut self, pair: Value, cdr: Value) {
        self.set_word(pair, 1, cdr);
        let address = if pair.address() < self.old.words { 0 } else { pair.address() };
        self.oldest_changed_pair = self.oldest_changed_pair.min(address);
    }

    #[inline]
    pub fn object(&mut self, kind: Kind, fields: &[Value]) -> Value {
        let address = self.make_room(fields.len() + 1);
        self.words.push(kind.header(fields.len()));
        self.words.extend_from_slice(fields);
        Value::object_at(address)
    }

    /// An object of `length` items, whose words are all `fill`.
    pub fn filled(&mut self, kind: Kind, length: usize, fill: Value) -> Value {
        let address = self.make_room(kind.words(length) + 1);
        self.words.push(kind.header(length));
        self.words.resize(address + 1 + kind.words(length), fill);
        Value::object_at(address)
    }

    #[inline]
    pub fn closure(
        &mut self,
        entry: Value,
        name: Value,
        captured: impl ExactSizeIterator<Item = Value>,
    ) -> Value {
        let address = self.make_room(captured.len() + 3);
        self.words.extend_from_slice(&[Kind::Closure.header(captured.len() + 2), entry, name]);
        self.words.extend(captured);
        Value::closure_at(address)
    }

    pub fn kind(&self, value: Value) -> Option<Kind> {
        Some(Kind::of_header(value.is_object().then(|| self.word(value, 0))?)?.0)
    }

    /// The number of items, if it is an object of this kind.
    #[inline]
    pub fn length_of(&self, kind: Kind, value: Value) -> Option<usize> {
        let header = self.words.get(value.object_address(0)?)?.bits();
        (header as u16 == kind.header(0).bits() as u16).then_some((header >> 16) as usize)
    }

    #[inline]
    pub fn is(&self, kind: Kind, value: Value) -> bool {
        self.length_of(kind, value).is_some()
    }

    /// The words after the header, if it is an object of this kind.
    #[inline]
    pub fn fields(&self, kind: Kind, value: Value) -> Option<&[Value]> {
        let length = self.length_of(kind, value)?;
        Some(&self.words[value.address() + 1..][..kind.words(length)])
    }

    /// The items of a vector, a string or a bytevector, as `Value`, `u32` or `u8`.
    #[inline]
    pub fn slice<Item: bytemuck::Pod>(&self, kind: Kind, value: Value) -> Option<&[Item]> {
        Some(&bytemuck::cast_slice(self.fields(kind, value)?)[..self.length_of(kind, value)?])
    }

    /// Some of those items, to be changed.
    #[inline]
    pub fn slice_mut<Item: bytemuck::Pod>(
        &mut self,
        kind: Kind,
        value: Value,
        range: Range<usize>,
    ) -> Option<&mut [Item]> {
        let (start, length) = (value.address() + 1, self.length_of(kind, value)?);
        if kind == Kind::Vector && start < self.old.words {
            range.clone().for_each(|index| self.changes.note_word(start + index));
        }
        Some(&mut bytemuck::cast_slice_mut(&mut self.words[start..][..kind.words(length)])[range])
    }

    /// A new vector, string or bytevector.
    pub fn sequence<Item: bytemuck::Pod>(&mut self, kind: Kind, items: &[Item]) -> Value {
        let sequence = self.filled(kind, items.len(), Value::ZERO);
        bytemuck::cast_slice_mut(&mut self.words[sequence.address() + 1..])[..items.len()]
            .copy_from_slice(items);
        sequence
    }

    pub fn string(&mut self, text: &str) -> Value {
        self.sequence(Kind::String, &text.chars().map(u32::from).collect::<Vec<_>>())
    }

    /// A copy of the text, if it is a string.
    pub fn text(&self, value: Value) -> Option<String> {
        Some(
            self.slice::<u32>(Kind::String, value)?.iter().filter_map(|&code| char::from_u32(code)).collect(),
        )
    }

    #[inline]
    pub fn float(&mut self, x: f64) -> Value {
        self.object(Kind::Float, &[Value::from_bits(x.to_bits())])
    }

    #[inline]
    pub fn as_float(&self, value: Value) -> Option<f64> {
        self.is(Kind::Float, value).then(|| f64::from_bits(self.word(value, 1).bits()))
    }

    pub fn external(&mut self, external: External) -> Value {
        self.external_with(external, &[])
    }

    fn external_with(&mut self, external: External, slots: &[Value]) -> Value {
        self.note_growth(external.bytes());
        let address = self.make_room(slots.len() + 2);
        self.words.extend_from_slice(&[Kind::External.header(slots.len() + 1), self.externals.len().into()]);
        self.words.extend_from_slice(slots);
        self.externals.push(external);
        Value::object_at(address)
    }

    #[inline]
    pub(super) fn external_index(&self, value: Value) -> Option<usize> {
        self.is(Kind::External, value).then(|| (self.word(value, 1).bits() >> 1) as usize)
    }

    #[inline]
    pub fn as_external(&self, value: Value) -> Option<&External> {
        self.externals.get(self.external_index(value)?)
    }

    pub(super) fn as_external_mut(&mut self, value: Value) -> Option<&mut External> {
        self.external_index(value).map(|index| &mut self.externals[index])
    }

    /// Puts a Rust object on the heap, with `slots` for the Scheme values that it keeps alive.
    pub fn foreign(&mut self, object: impl Foreign, slots: &[Value]) -> Value {
        self.external_with(External::Foreign(Rc::new(object)), slots)
    }

    pub fn any_foreign(&self, value: Value) -> Option<&Rc<dyn Foreign>> {
        match self.as_external(value)? {
            External::Foreign(object) => Some(object),
            _ => None,
        }
    }

    /// The Rust object, if it is one of this type.
    pub fn as_foreign<T: Foreign>(&self, value: Value) -> Option<&T> {
        (&**self.any_foreign(value)? as &dyn Any).downcast_ref()
    }

    /// The slots of a Rust object; none for any other value.
    pub fn slots(&self, value: Value) -> &[Value] {
        self.fields(Kind::External, value).map_or(&[], |fields| &fields[1..])
    }

    pub fn is_procedure(&self, value: Value) -> bool {
        value.is_closure()
            || value.as_primitive().is_some()
            || matches!(self.kind(value), Some(Kind::Cases | Kind::Parameter))
            || self.any_foreign(value).is_some_and(|object| object.arity().is_some())
    }

    /// The type and fields of a record that `equal?` and the printer look into.
    pub fn transparent_record(&self, value: Value) -> Option<&[Value]> {
        self.fields(Kind::Record, value).filter(|fields| self.word(fields[0], 3).is_true())
    }
}
