//! Every Scheme value is one 64-bit word.
//!
//! | Low bits | The rest |
//! |---|---|
//! | `0` | a 63-bit integer |
//! | `001` | the heap address of a pair |
//! | `011` | the heap address of an object with a header |
//! | `101` | the heap address of a closure |
//! | `111` | an immediate: five more bits of tag, then its payload |

use super::Symbol;

/// A Scheme value. `==` is `eq?`.
///
/// A collection moves what is on the heap, so a value that must outlive a call back into the
/// machine belongs in a [`Root`](super::Root).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Value(u64);

const PAIR: u64 = 0b001;
const OBJECT: u64 = 0b011;
const CLOSURE: u64 = 0b101;

#[derive(Clone, Copy)]
pub(super) enum Tag {
    Constant = 0x07,
    Char = 0x0f,
    Symbol = 0x17,
    Keyword = 0x1f,
    Primitive = 0x27,
    /// The first word of a heap object.
    Header = 0x2f,
    /// What the collector leaves behind when it moves something.
    Moved = 0x37,
}

impl Value {
    pub const FALSE: Value = Value::immediate(Tag::Constant, 0);
    pub const TRUE: Value = Value::immediate(Tag::Constant, 1);
    pub const NIL: Value = Value::immediate(Tag::Constant, 2);
    pub const UNSPECIFIED: Value = Value::immediate(Tag::Constant, 3);
    pub const EOF: Value = Value::immediate(Tag::Constant, 4);
    /// The content of a variable before its definition has run. Programs never see it.
    pub const UNBOUND: Value = Value::immediate(Tag::Constant, 5);
    pub const ZERO: Value = Value(0);

    #[inline]
    pub(super) const fn immediate(tag: Tag, payload: u64) -> Value {
        Value(payload << 8 | tag as u64)
    }

    #[inline]
    pub(super) fn payload(self, tag: Tag) -> Option<u64> {
        (self.0 as u8 == tag as u8).then_some(self.0 >> 8)
    }

    #[inline]
    pub const fn from_bits(bits: u64) -> Value {
        Value(bits)
    }

    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// An integer that is known to fit in 63 bits, such as a length.
    #[inline]
    pub const fn int(n: i64) -> Value {
        Value((n << 1) as u64)
    }

    #[inline]
    pub fn checked_int(n: i64) -> Option<Value> {
        n.checked_mul(2).map(|bits| Value(bits as u64))
    }

    #[inline]
    pub fn as_int(self) -> Option<i64> {
        (self.0 & 1 == 0).then_some(self.0 as i64 >> 1)
    }

    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self == Value::TRUE || self == Value::FALSE).then(|| self.is_true())
    }

    #[inline]
    pub fn is_true(self) -> bool {
        self != Value::FALSE
    }

    #[inline]
    pub fn as_char(self) -> Option<char> {
        char::from_u32(self.payload(Tag::Char)? as u32)
    }

    #[inline]
    pub fn as_symbol(self) -> Option<Symbol> {
        self.payload(Tag::Symbol).map(|index| Symbol(index as u32))
    }

    #[inline]
    pub fn keyword(name: Symbol) -> Value {
        Value::immediate(Tag::Keyword, name.0.into())
    }

    #[inline]
    pub fn as_keyword(self) -> Option<Symbol> {
        self.payload(Tag::Keyword).map(|index| Symbol(index as u32))
    }

    /// A primitive is its index in the catalogue, and carries its name so that it can be printed.
    #[inline]
    pub fn primitive(index: u16, name: Symbol) -> Value {
        Value::immediate(Tag::Primitive, u64::from(name.0) << 16 | u64::from(index))
    }

    #[inline]
    pub fn as_primitive(self) -> Option<(u16, Symbol)> {
        self.payload(Tag::Primitive).map(|payload| (payload as u16, Symbol((payload >> 16) as u32)))
    }

    #[inline]
    pub fn is_pair(self) -> bool {
        self.0 & 7 == PAIR
    }

    #[inline]
    pub fn is_closure(self) -> bool {
        self.0 & 7 == CLOSURE
    }

    #[inline]
    pub fn is_object(self) -> bool {
        self.0 & 7 == OBJECT
    }

    #[inline]
    pub fn is_on_heap(self) -> bool {
        self.0 & 1 == 1 && self.0 & 7 != 7
    }

    /// The index of its first word in the heap.
    #[inline]
    pub fn address(self) -> usize {
        (self.0 >> 3) as usize
    }

    /// The index of one of its words if it has this tag, and otherwise one far past the end of any
    /// heap. So a single bounds check tests the tag too.
    #[inline(always)]
    fn address_if(self, tag: u64, offset: usize) -> Option<usize> {
        self.0.wrapping_add(8 * offset as u64).wrapping_sub(tag).rotate_right(3).try_into().ok()
    }

    #[inline(always)]
    pub(super) fn pair_address(self, offset: usize) -> Option<usize> {
        self.address_if(PAIR, offset)
    }

    #[inline(always)]
    pub(super) fn object_address(self, offset: usize) -> Option<usize> {
        self.address_if(OBJECT, offset)
    }

    #[inline(always)]
    pub(super) fn closure_address(self, offset: usize) -> Option<usize> {
        self.address_if(CLOSURE, offset)
    }

    #[inline]
    pub(super) fn pair_at(address: usize) -> Value {
        Value((address as u64) << 3 | PAIR)
    }

    #[inline]
    pub(super) fn object_at(address: usize) -> Value {
        Value((address as u64) << 3 | OBJECT)
    }

    #[inline]
    pub(super) fn closure_at(address: usize) -> Value {
        Value((address as u64) << 3 | CLOSURE)
    }

    #[inline]
    pub(super) fn moved_to(self, address: usize) -> Value {
        Value((address as u64) << 3 | self.0 & 7)
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Value {
        Value::immediate(Tag::Constant, truth.into())
    }
}

impl From<char> for Value {
    #[inline]
    fn from(c: char) -> Value {
        Value::immediate(Tag::Char, c.into())
    }
}

impl From<Symbol> for Value {
    #[inline]
    fn from(symbol: Symbol) -> Value {
        Value::immediate(Tag::Symbol, symbol.0.into())
    }
}

impl From<usize> for Value {
    #[inline]
    fn from(count: usize) -> Value {
        Value::int(count as i64)
    }
}
