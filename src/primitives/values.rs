//! A problem's values, in a form that a search can hash, compare and keep.
//!
//! A collection moves Scheme's data, and `equal?` needs the heap, so the engine cannot use them as they
//! are. Each different value gets one shared box instead, and two states are equal if their box is the same.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hashbrown::HashTable;

use crate::scheme::data::Heap;
use crate::scheme::{Root, Value};

/// Any value, safe from a collection. A small integer or a symbol needs no root.
#[derive(Clone)]
pub enum Kept {
    Immediate(Value),
    Rooted(Root),
}

impl Kept {
    #[inline]
    pub fn new(heap: &mut Heap, value: Value) -> Kept {
        if value.is_on_heap() { Kept::Rooted(heap.root(value)) } else { Kept::Immediate(value) }
    }

    #[inline]
    pub fn get(&self) -> Value {
        match self {
            Kept::Immediate(value) => *value,
            Kept::Rooted(root) => root.get(),
        }
    }
}

/// The one box of all values that are `equal?`.
#[derive(Clone)]
pub struct Interned(Rc<Kept>);

impl Interned {
    #[inline]
    pub fn get(&self) -> Value {
        self.0.get()
    }
}

impl PartialEq for Interned {
    fn eq(&self, other: &Interned) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Interned {}

impl Hash for Interned {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Rc::as_ptr(&self.0).hash(hasher);
    }
}

/// The boxes that have been made. It lets go of those that nothing else holds, so a search that keeps
/// only its path needs only that path's values.
#[derive(Default)]
pub struct Interner {
    boxes: HashTable<(u64, Interned)>,
}

impl Interner {
    #[inline]
    pub fn intern(&mut self, heap: &mut Heap, value: Value) -> Interned {
        let hash = heap.lasting_hash(value, true);
        if let Some((_, known)) =
            self.boxes.find(hash, |(other, known)| *other == hash && heap.equal(known.get(), value))
        {
            return known.clone();
        }
        if self.boxes.len() == self.boxes.capacity() {
            self.sweep();
        }
        let new = Interned(Rc::new(Kept::new(heap, value)));
        self.boxes.insert_unique(hash, (hash, new.clone()), |entry| entry.0);
        new
    }

    /// Drops the boxes that are no longer in use, and leaves room for half as many again as remain.
    pub fn sweep(&mut self) {
        self.boxes.retain(|(_, known)| Rc::strong_count(&known.0) > 1);
        let room = (self.boxes.len() / 2).max(64);
        self.boxes.shrink_to(4 * room, |entry| entry.0);
        self.boxes.reserve(room, |entry| entry.0);
    }

    /// What it holds outside Scheme's heap: for each value a box and a root, and the table, which is there
    /// three times over while it grows.
    pub fn bytes(&self) -> usize {
        3 * self.boxes.allocation_size() + 96 * self.boxes.len()
    }
}
