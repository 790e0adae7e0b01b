//! Cheney's copying collector. It needs no stack, and its time goes with what is alive.

use std::cell::RefCell;
use std::mem;

use super::value::Tag;
use super::{External, Heap, Kind, Value};

/// Words allocated between collections, at least: 2 MiB, which stays in the processor's cache.
const SMALLEST_ALLOWANCE: usize = 1 << 18;

/// Copies what it is shown, and then all that this refers to.
pub struct Tracer {
    from: Vec<Value>,
    to: Vec<Value>,
    old_externals: Vec<External>,
    externals: Vec<External>,
}

impl Tracer {
    #[inline]
    pub fn trace(&mut self, value: &mut Value) {
        if value.is_on_heap() {
            *value = self.copy(*value);
        }
    }

    pub fn trace_all(&mut self, values: &mut [Value]) {
        values.iter_mut().for_each(|value| self.trace(value));
    }

    #[inline]
    fn copy(&mut self, value: Value) -> Value {
        let (old, new) = (value.address(), self.to.len());
        let first = self.from[old];
        if let Some(address) = first.payload(Tag::Moved) {
            return value.moved_to(address as usize);
        }
        match Kind::of_header(first) {
            None => self.to.extend_from_slice(&[first, self.from[old + 1]]),
            Some((kind, length)) => self.to.extend_from_slice(&self.from[old..=old + kind.words(length)]),
        }
        self.from[old] = Value::immediate(Tag::Moved, new as u64);
        value.moved_to(new)
    }

    fn scan(&mut self) {
        let mut next = 0;
        while let Some(&word) = self.to.get(next) {
            if word.is_on_heap() {
                self.to[next] = self.copy(word);
            } else if let Some((kind, length)) = Kind::of_header(word) {
                match kind {
                    Kind::Float | Kind::String | Kind::Bytes => next += kind.words(length),
                    Kind::External => self.move_external(next + 1),
                    _ => {}
                }
            }
            next += 1;
        }
    }

    fn move_external(&mut self, index_word: usize) {
        let index = (self.to[index_word].bits() >> 1) as usize;
        let mut external = mem::replace(&mut self.old_externals[index], External::Moved);
        if let External::Table(table) = &mut external {
            table.trace(self);
        }
        self.to[index_word] = self.externals.len().into();
        self.externals.push(external);
    }
}

impl Heap {
    /// Keeps what `trace_roots` and the [`Root`](super::Root)s reach, and returns its size in
    /// bytes. `None`, with nothing changed, if the system has no memory to copy into.
    pub fn collect(&mut self, trace_roots: impl FnOnce(&mut Tracer)) -> Option<usize> {
        self.spare.try_reserve_exact(self.words.len()).ok()?;
        let mut tracer = Tracer {
            from: mem::take(&mut self.words),
            to: mem::take(&mut self.spare),
            old_externals: mem::take(&mut self.externals),
            externals: Vec::new(),
        };
        trace_roots(&mut tracer);
        self.roots.retain(|root| {
            root.upgrade().is_some_and(|cell| {
                let mut value = cell.get();
                tracer.trace(&mut value);
                cell.set(value);
                true
            })
        });
        tracer.scan();
        let follow = |(address, identity): (usize, u64)| {
            Some((tracer.from[address].payload(Tag::Moved)? as usize, identity))
        };
        self.identities = RefCell::new(self.identities.take().into_iter().filter_map(follow).collect());

        (self.words, self.externals) = (tracer.to, tracer.externals);
        // Reusing the old half saves page faults, but not at the price of holding on to a peak.
        let worth_keeping = 8 * self.words.len().max(SMALLEST_ALLOWANCE);
        if tracer.from.capacity() <= worth_keeping {
            self.spare = tracer.from;
            self.spare.clear();
        }
        self.words.shrink_to(worth_keeping);
        let bytes = size_of_val(&*self.words) + self.externals.iter().map(External::bytes).sum::<usize>();
        (self.survivors, self.growth, self.oldest_changed_pair) = ((bytes, self.words.len()), 0, 0);
        Some(bytes)
    }

    /// Puts the next collection off in proportion to `traced_bytes`, so that collecting takes a
    /// bounded share of the time, but by no more than `room_bytes`.
    pub fn schedule_collection(&mut self, traced_bytes: usize, room_bytes: usize) {
        let allowance = (2 * traced_bytes / size_of::<Value>()).max(SMALLEST_ALLOWANCE);
        self.threshold = self.words.len() + allowance.min(room_bytes / size_of::<Value>());
    }
}
