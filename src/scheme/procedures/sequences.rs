//! What vectors, strings and bytevectors have in common.

use std::ops::Range;

use crate::scheme::data::Kind;
use crate::scheme::{Primitive, Result, Signal, Value, Vm, primitive};

type Char = u32;

pub const VECTORS: &[Primitive] = &[
    primitive("(vector? x)", "Whether it is a vector.", is::<Value>),
    primitive("(vector item ...)", "A new vector.", |vm, a| Ok(vm.heap.object(Kind::Vector, a))),
    primitive("(make-vector length [fill])", "A vector of one item repeated; by default 0.", make::<Value>),
    primitive("(vector-length vector)", "The number of items.", length::<Value>),
    primitive("(vector-ref vector index)", "The item at an index, counting from 0.", get::<Value>),
    primitive("(vector-set! vector index item)", "Changes the item at an index.", set::<Value>),
    primitive("(vector->list vector [start end])", "Its items as a list.", to_list::<Value>),
    primitive("(list->vector list)", "Its items as a vector.", |vm, a| {
        vm.list(a[0]).map(|items| vm.heap.object(Kind::Vector, &items))
    }),
    primitive("(vector-copy vector [start end])", "A new vector of its items.", copy::<Value>)
        .also(&["subvector"]),
    primitive(
        "(vector-copy! target at source [start end])",
        "Copies items into another vector.",
        copy_into::<Value>,
    ),
    primitive("(vector-append vector ...)", "The vectors end to end.", append::<Value>),
    primitive("(vector-fill! vector item [start end])", "Sets every item.", fill::<Value>),
    primitive("(vector->string vector [start end])", "Its characters as a string.", convert::<Value, Char>),
    primitive("(string->vector string [start end])", "Its characters as a vector.", convert::<Char, Value>),
    primitive("(bytevector? x)", "Whether it is a bytevector.", is::<u8>),
    primitive("(bytevector byte ...)", "A new bytevector.", of_items::<u8>),
    primitive("(make-bytevector length [fill])", "A bytevector of one byte repeated.", make::<u8>),
    primitive("(bytevector-length bytevector)", "The number of bytes.", length::<u8>),
    primitive("(bytevector-u8-ref bytevector index)", "The byte at an index.", get::<u8>),
    primitive("(bytevector-u8-set! bytevector index byte)", "Changes the byte at an index.", set::<u8>),
    primitive("(bytevector-copy bytevector [start end])", "A new bytevector of its bytes.", copy::<u8>),
    primitive(
        "(bytevector-copy! target at source [start end])",
        "Copies bytes into another bytevector.",
        copy_into::<u8>,
    ),
    primitive("(bytevector-append bytevector ...)", "The bytevectors end to end.", append::<u8>),
    primitive("(utf8->string bytevector [start end])", "The text that its bytes encode.", |vm, a| {
        let text = String::from_utf8(part::<u8>(vm, a[0], &a[1..])?.to_vec());
        Ok(vm.heap.string(&vm.expect(text.ok(), "UTF-8", a[0])?))
    }),
    primitive("(string->utf8 string [start end])", "The bytes that encode it.", |vm, a| {
        let text = substring(vm, a[0], &a[1..])?;
        Ok(vm.heap.sequence(Kind::Bytes, text.as_bytes()))
    }),
];

pub const STRINGS: &[Primitive] = &[
    primitive("(string? x)", "Whether it is a string.", is::<Char>),
    primitive("(string character ...)", "A new string.", of_items::<Char>),
    primitive(
        "(make-string length [character])",
        "A string of one character repeated; by default a space.",
        make::<Char>,
    ),
    primitive("(string-length string)", "The number of characters.", length::<Char>),
    primitive("(string-ref string index)", "The character at an index, counting from 0.", get::<Char>),
    primitive("(string-set! string index character)", "Changes the character at an index.", set::<Char>),
    primitive("(string->list string [start end])", "Its characters as a list.", to_list::<Char>),
    primitive("(list->string list)", "Its characters as a string.", |vm, a| {
        of_items::<Char>(vm, &vm.list(a[0])?)
    }),
    primitive("(string-copy string [start end])", "A new string of its characters.", copy::<Char>),
    primitive(
        "(substring string start [end])",
        "The characters from start, up to but without end.",
        copy::<Char>,
    ),
    primitive(
        "(string-copy! target at source [start end])",
        "Copies characters into another string.",
        copy_into::<Char>,
    ),
    primitive("(string-append string ...)", "The strings end to end.", append::<Char>),
    primitive("(string-fill! string character [start end])", "Sets every character.", fill::<Char>),
];

/// What one kind of sequence holds.
pub(super) trait Item: bytemuck::Pod {
    const KIND: Kind;
    const BLANK: Self;
    fn from_value(vm: &Vm, value: Value) -> Result<Self>;
    fn to_value(self) -> Value;
}

impl Item for Value {
    const KIND: Kind = Kind::Vector;
    const BLANK: Value = Value::ZERO;

    fn from_value(_: &Vm, value: Value) -> Result {
        Ok(value)
    }

    fn to_value(self) -> Value {
        self
    }
}

impl Item for Char {
    const KIND: Kind = Kind::String;
    const BLANK: Char = ' ' as Char;

    fn from_value(vm: &Vm, value: Value) -> Result<Char> {
        vm.character(value).map(Char::from)
    }

    fn to_value(self) -> Value {
        char::from_u32(self).unwrap_or_default().into()
    }
}

impl Item for u8 {
    const KIND: Kind = Kind::Bytes;
    const BLANK: u8 = 0;

    fn from_value(vm: &Vm, value: Value) -> Result<u8> {
        vm.expect(value.as_int().and_then(|n| n.try_into().ok()), "a byte, from 0 to 255", value)
    }

    fn to_value(self) -> Value {
        Value::int(self.into())
    }
}

/// The items that optional start and end arguments select.
pub(super) fn part<'v, T: Item>(vm: &'v Vm, sequence: Value, bounds: &[Value]) -> Result<&'v [T]> {
    let range = vm.range(T::KIND, sequence, bounds)?;
    Ok(&vm.heap.slice(T::KIND, sequence).unwrap_or_default()[range])
}

pub(super) fn substring(vm: &Vm, string: Value, bounds: &[Value]) -> Result<String> {
    Ok(part::<Char>(vm, string, bounds)?.iter().filter_map(|&code| char::from_u32(code)).collect())
}

fn items_mut<T: Item>(vm: &mut Vm, sequence: Value, range: Range<usize>) -> &mut [T] {
    vm.heap.slice_mut(T::KIND, sequence, range).unwrap_or_default()
}

fn is<T: Item>(vm: &mut Vm, args: &[Value]) -> Result {
    Ok(vm.heap.is(T::KIND, args[0]).into())
}

fn length<T: Item>(vm: &mut Vm, args: &[Value]) -> Result {
    vm.length_of(T::KIND, args[0]).map(Value::from)
}

fn of_items<T: Item>(vm: &mut Vm, values: &[Value]) -> Result {
    let items = values.iter().map(|&value| T::from_value(vm, value)).collect::<Result<Vec<T>>>()?;
    Ok(vm.heap.sequence(T::KIND, &items))
}

fn make<T: Item>(vm: &mut Vm, args: &[Value]) -> Result {
    let (length, fill) =
        (vm.natural(args[0])?, args.get(1).map_or(Ok(T::BLANK), |&fill| T::from_value(vm, fill))?);
    vm.reserve(T::KIND.words(length))?;
    let sequence = vm.heap.filled(T::KIND, length, Value::ZERO);
    items_mut(vm, sequence, 0..length).fill(fill);
    Ok(sequence)
}

#[inline]
fn index<T: Item>(vm: &Vm, args: &[Value]) -> Result<usize> {
    let (length, index) = (vm.length_of(T::KIND, args[0])?, vm.natural(args[1])?);
    if index < length { Ok(index) } else { Err(vm.out_of_range(index, args[0], length)) }
}

fn get<T: Item>(vm: &mut Vm, args: &[Value]) -> Result {
    let index = index::<T>(vm, args)?;
    Ok(vm.heap.slice::<T>(T::KIND, args[0]).unwrap_or_default()[index].to_value())
}

fn set<T: Item>(vm: &mut Vm, args: &[Value]) -> Result {
    let (index, item) = (index::<T>(vm, args)?, T::from_value(vm, args[2])?);
    items_mut(vm, args[0], index..index + 1)[0] = item;
    Ok(Value::UNSPECIFIED)
}

fn values<T: Item>(vm: &Vm, args: &[Value]) -> Result<Vec<Value>> {
    let items = part::<T>(vm, args[0], &args[1..])?;
    vm.reserve(2 * items.len())?;
    Ok(items.iter().map(|item| item.to_value()).collect())
}

fn to_list<T: Item>(vm: &mut Vm, args: &[Value]) -> Result {
    values::<T>(vm, args).map(|values| vm.heap.list(&values))
}

fn convert<From: Item, To: Item>(vm: &mut Vm, args: &[Value]) -> Result {
    of_items::<To>(vm, &values::<From>(vm, args)?)
}

fn copy<T: Item>(vm: &mut Vm, args: &[Value]) -> Result {
    let items = part::<T>(vm, args[0], &args[1..])?.to_vec();
    Ok(vm.heap.sequence(T::KIND, &items))
}

fn copy_into<T: Item>(vm: &mut Vm, args: &[Value]) -> Result {
    let (room, items) =
        (vm.range(T::KIND, args[0], &args[1..2])?, part::<T>(vm, args[2], &args[3..])?.to_vec());
    if items.len() > room.len() {
        return Err(Signal::error(format!(
            "{} items do not fit in the {} from index {}",
            items.len(),
            room.len(),
            room.start
        )));
    }
    items_mut(vm, args[0], room.start..room.start + items.len()).copy_from_slice(&items);
    Ok(Value::UNSPECIFIED)
}

fn append<T: Item>(vm: &mut Vm, args: &[Value]) -> Result {
    let parts = args.iter().map(|&sequence| part::<T>(vm, sequence, &[])).collect::<Result<Vec<_>>>()?;
    vm.reserve(T::KIND.words(parts.iter().map(|part| part.len()).sum()))?;
    let items = parts.concat();
    Ok(vm.heap.sequence(T::KIND, &items))
}

fn fill<T: Item>(vm: &mut Vm, args: &[Value]) -> Result {
    let (range, item) = (vm.range(T::KIND, args[0], &args[2..])?, T::from_value(vm, args[1])?);
    items_mut(vm, args[0], range).fill(item);
    Ok(Value::UNSPECIFIED)
}
