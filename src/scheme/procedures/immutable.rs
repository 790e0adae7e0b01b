//! Racket's immutable hash tables, and the procedures that read both them and the mutable ones.
//!
//! An immutable table is a transparent `%hash` record around a hash array mapped trie. A node is a
//! vector of a bitmap and a child for each of its bits; a child is a node or a `(key . value)`
//! pair. Where the hash's bits have run out, a node just lists its pairs. The shape depends on the
//! keys alone, so `equal?` and hashing need know nothing of tries.

use smallvec::SmallVec;

use crate::scheme::data::printer::entries_of_trie;
use crate::scheme::data::{Heap, Kind};
use crate::scheme::{Primitive, Result, Value, Vm, primitive};

pub const PRIMITIVES: &[Primitive] = &[
    primitive("(hash? x)", "Whether it is a hash table, mutable or not.", |vm, a| {
        Ok((vm.heap.as_table(a[0]).is_some() || Trie::of(vm, a[0]).is_some()).into())
    }),
    primitive("(hash-has-key? table key)", "Whether the key has a value.", |vm, a| {
        Ok(lookup(vm, a[0], a[1])?.is_some().into())
    }),
    primitive("(%hash-ref table key default)", "", |vm, a| Ok(lookup(vm, a[0], a[1])?.unwrap_or(a[2]))),
    primitive("(%hash-count table)", "", |vm, a| {
        let count =
            vm.heap.as_table(a[0]).map(|table| table.len()).or_else(|| Some(Trie::of(vm, a[0])?.count));
        vm.expect(count, "a hash table", a[0]).map(Value::from)
    }),
    primitive("(%hash-by-content? table)", "", |vm, a| {
        let mutable = vm.heap.as_table(a[0]).map(|table| table.by_content);
        vm.expect(mutable.or_else(|| Some(Trie::of(vm, a[0])?.by_content)), "a hash table", a[0])
            .map(Value::from)
    }),
    primitive("(%hash-lenient? table)", "", |vm, a| {
        Ok(vm.heap.as_table(a[0]).is_some_and(|table| table.is_lenient).into())
    }),
    primitive("(%hash-first-key table)", "", |vm, a| {
        let key = vm.heap.table_first_key(a[0]).or_else(|| Trie::of(vm, a[0])?.first_key(&vm.heap));
        vm.expect(key, "a hash table that is not empty", a[0])
    }),
    primitive("(hash->list table)", "Its keys and values as pairs, in no fixed order.", to_list),
    primitive(
        "(hash-set table key value)",
        "An immutable table like this one, with the key's new value.",
        |vm, a| {
            let mut trie = immutable(vm, a[0])?;
            let entry = vm.heap.cons(a[1], a[2]);
            trie.root = trie.insert(&mut vm.heap, trie.root, entry, 0);
            Ok(trie.record(&mut vm.heap))
        },
    ),
    primitive("(hash-remove table key)", "An immutable table like this one, without the key.", |vm, a| {
        let mut trie = immutable(vm, a[0])?;
        if trie.get(&vm.heap, a[1]).is_none() {
            return Ok(a[0]);
        }
        let hash = trie.hash(&vm.heap, a[1]);
        (trie.root, trie.count) = (trie.remove(&mut vm.heap, trie.root, a[1], hash, 0), trie.count - 1);
        Ok(trie.record(&mut vm.heap))
    }),
];

#[inline]
pub(super) fn lookup(vm: &mut Vm, table: Value, key: Value) -> Result<Option<Value>> {
    let found = vm.heap.table_get(table, key).or_else(|| Some(Trie::of(vm, table)?.get(&vm.heap, key)));
    vm.expect(found, "a hash table", table)
}

pub(super) fn to_list(vm: &mut Vm, args: &[Value]) -> Result {
    let entries = match vm.heap.as_table(args[0]) {
        Some(mutable) => mutable.entries().collect(),
        None => entries_of_trie(&vm.heap, vm.expect(Trie::of(vm, args[0]), "a hash table", args[0])?.root),
    };
    let pairs: Vec<_> = entries.into_iter().map(|(key, value)| vm.heap.cons(key, value)).collect();
    Ok(vm.heap.list(&pairs))
}

fn immutable(vm: &Vm, table: Value) -> Result<Trie> {
    vm.expect(Trie::of(vm, table), "an immutable hash table", table).map_err(|signal| {
        let hint = "hash-set! and hash-remove! change a mutable table; (hash) makes an immutable one";
        signal.maybe_hint(vm.heap.as_table(table).map(|_| hint.to_owned()))
    })
}

/// The bits of the hash that each level uses, and the levels that a hash lasts for.
const BITS: u32 = 4;
const LEVELS: u32 = 12;

type TrieNode = SmallVec<[Value; 1 + (1 << BITS)]>;

struct Trie {
    record_type: Value,
    by_content: bool,
    count: usize,
    root: Value,
}

fn node(heap: &Heap, value: Value) -> &[Value] {
    heap.fields(Kind::Vector, value).unwrap_or(&[Value::ZERO])
}

fn bitmap(node: &[Value]) -> i64 {
    node[0].as_int().unwrap_or(0)
}

impl Trie {
    fn of(vm: &Vm, value: Value) -> Option<Trie> {
        let &[record_type, by_content, count, root] = vm.heap.fields(Kind::Record, value)? else {
            return None;
        };
        let name = vm.heap.word(record_type, 1).as_symbol()?;
        let (by_content, count) = (by_content.is_true(), count.as_int()? as usize);
        (vm.symbols.name(name) == "%hash").then_some(Trie { record_type, by_content, count, root })
    }

    fn record(&self, heap: &mut Heap) -> Value {
        heap.object(Kind::Record, &[self.record_type, self.by_content.into(), self.count.into(), self.root])
    }

    /// A trie cannot be rehashed after a collection, as a mutable table is.
    fn hash(&self, heap: &Heap, key: Value) -> u64 {
        heap.lasting_hash(key, self.by_content)
    }

    fn holds(&self, heap: &Heap, entry: Value, key: Value) -> bool {
        heap.pair(entry)
            .is_some_and(|(own, _)| if self.by_content { heap.equal(own, key) } else { heap.eqv(own, key) })
    }

    /// The key's bit in this node, and the index of its child there or else the index for one.
    fn place(
        &self,
        heap: &Heap,
        node: &[Value],
        key: Value,
        hash: u64,
        level: u32,
    ) -> (i64, std::result::Result<usize, usize>) {
        if level == LEVELS {
            return (0, node.iter().position(|&entry| self.holds(heap, entry, key)).ok_or(node.len()));
        }
        let bit = 1 << (hash >> (BITS * level) & ((1 << BITS) - 1));
        let index = 1 + (bitmap(node) & (bit - 1)).count_ones() as usize;
        (bit, if bitmap(node) & bit == 0 { Err(index) } else { Ok(index) })
    }

    fn get(&self, heap: &Heap, key: Value) -> Option<Value> {
        let (hash, mut child, mut level) = (self.hash(heap, key), self.root, 0);
        while !child.is_pair() {
            let node = node(heap, child);
            (child, level) = (node[self.place(heap, node, key, hash, level).1.ok()?], level + 1);
        }
        self.holds(heap, child, key).then(|| heap.word(child, 1))
    }

    fn insert(&mut self, heap: &mut Heap, at: Value, entry: Value, level: u32) -> Value {
        let hash = self.hash(heap, heap.word(entry, 0));
        self.insert_hashed(heap, at, entry, hash, level)
    }

    fn insert_hashed(&mut self, heap: &mut Heap, at: Value, entry: Value, hash: u64, level: u32) -> Value {
        let (key, mut node) = (heap.word(entry, 0), TrieNode::from_slice(node(heap, at)));
        match self.place(heap, &node, key, hash, level) {
            (bit, Err(index)) => {
                node[0] = Value::int(bitmap(&node) | bit);
                node.insert(index, entry);
                self.count += 1;
            }
            (_, Ok(index)) if self.holds(heap, node[index], key) => node[index] = entry,
            (_, Ok(index)) => {
                let mut child = node[index];
                if child.is_pair() {
                    // The entry that is in the way moves down into a new node, and is counted again there.
                    self.count -= 1;
                    child = self.insert(heap, Value::FALSE, child, level + 1);
                }
                node[index] = self.insert_hashed(heap, child, entry, hash, level + 1);
            }
        }
        heap.object(Kind::Vector, &node)
    }

    /// Removes a key that is there. Below the root, a node with just one entry gives way to it.
    fn remove(&self, heap: &mut Heap, at: Value, key: Value, hash: u64, level: u32) -> Value {
        let mut node = TrieNode::from_slice(node(heap, at));
        let (bit, Ok(index)) = self.place(heap, &node, key, hash, level) else { return at };
        if node[index].is_pair() {
            node[0] = Value::int(bitmap(&node) & !bit);
            node.remove(index);
        } else {
            node[index] = self.remove(heap, node[index], key, hash, level + 1);
        }
        match node[..] {
            [_, only] if only.is_pair() && level > 0 => only,
            _ => heap.object(Kind::Vector, &node),
        }
    }

    fn first_key(&self, heap: &Heap) -> Option<Value> {
        let mut child = self.root;
        while !child.is_pair() {
            child = *node(heap, child).get(1)?;
        }
        Some(heap.word(child, 0))
    }
}
