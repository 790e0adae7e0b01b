//! Making lists, and walking along them.

use super::{Heap, Value};

impl Heap {
    pub fn list(&mut self, items: &[Value]) -> Value {
        self.list_onto(items, Value::NIL)
    }

    pub fn list_onto(&mut self, items: &[Value], tail: Value) -> Value {
        if items.is_empty() {
            return tail;
        }
        let address = self.make_room(2 * items.len());
        self.words.resize(address + 2 * items.len(), tail);
        let pairs = self.words[address..].as_chunks_mut::<2>().0;
        for (index, (pair, &item)) in pairs.iter_mut().zip(items).enumerate() {
            *pair = [item, Value::pair_at(address + 2 * index + 2)];
        }
        self.words[address + 2 * items.len() - 1] = tail;
        Value::pair_at(address)
    }

    /// A list of lists of `width` items each, made in one piece: a search makes one for every state.
    #[inline]
    pub fn rows<Item: Copy>(
        &mut self,
        items: &[Item],
        width: usize,
        value_of: impl Fn(Item) -> Value,
    ) -> Value {
        // The lengths of a 3×3 board are worth knowing when compiling: it unrolls to plain stores.
        match (<&[Item; 9]>::try_from(items), width) {
            (Ok(items), 3) => {
                let (address, mut pairs) = (self.make_room(24), [[Value::NIL; 2]; 12]);
                let rows = lay_out_rows(&mut pairs, address, items, 3, value_of);
                self.words.extend_from_slice(pairs.as_flattened());
                rows
            }
            _ => {
                let words = 2 * (items.len() + items.len() / width);
                let address = self.make_room(words);
                self.words.resize(address + words, Value::NIL);
                lay_out_rows(self.words[address..].as_chunks_mut().0, address, items, width, value_of)
            }
        }
    }

    /// The number of pairs in a chain of cdrs, and what ends it. `None` if it is circular.
    pub fn chain(&self, list: Value) -> Option<(usize, Value)> {
        let (mut rest, mut length) = (list, 0);
        while rest.is_pair() {
            rest = self.word(rest, 1);
            length += 1;
            if length > self.size() {
                return None;
            }
        }
        Some((length, rest))
    }

    /// The length, if it is a proper list.
    pub fn list_length(&self, list: Value) -> Option<usize> {
        self.chain(list).and_then(|(length, end)| (end == Value::NIL).then_some(length))
    }

    /// The cars along a chain of pairs. Endless on a circular list.
    pub fn items(&self, mut list: Value) -> impl Iterator<Item = Value> {
        std::iter::from_fn(move || {
            let (item, rest) = self.pair(list)?;
            list = rest;
            Some(item)
        })
    }
}

/// Fills `pairs`, which will lie at `address`, with each row's pair and then its items' pairs.
#[inline(always)]
fn lay_out_rows<Item: Copy>(
    pairs: &mut [[Value; 2]],
    address: usize,
    items: &[Item],
    width: usize,
    value_of: impl Fn(Item) -> Value,
) -> Value {
    let (count, link) = (pairs.len(), |pair: usize| Value::pair_at(address + 2 * pair));
    for row in 0..items.len() / width {
        let (head, end) = (row * (width + 1), (row + 1) * (width + 1));
        pairs[head] = [link(head + 1), if end < count { link(end) } else { Value::NIL }];
        for column in 0..width {
            let rest = if column + 1 < width { link(head + column + 2) } else { Value::NIL };
            pairs[head + column + 1] = [value_of(items[row * width + column]), rest];
        }
    }
    if count == 0 { Value::NIL } else { link(0) }
}
