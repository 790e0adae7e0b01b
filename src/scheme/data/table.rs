//! Hash tables.

use hashbrown::HashTable;

use super::{External, Heap, Tracer, Value};

#[derive(Clone, Copy)]
struct Entry {
    hash: u64,
    key: Value,
    value: Value,
}

#[derive(Clone)]
pub struct Table {
    entries: HashTable<Entry>,
    /// Keys are compared with `equal?`, not `eqv?`.
    pub by_content: bool,
    /// `hash-ref` gives `#f` for a missing key, as Guile's does, where Racket's fails.
    pub is_lenient: bool,
    /// Some key was hashed by its address.
    has_addresses: bool,
    /// A collection has moved those keys since.
    is_stale: bool,
    /// The bucket where [`Heap::table_first_key`] last found a key.
    first_bucket: usize,
}

impl Table {
    pub fn new(by_content: bool) -> Table {
        Table {
            entries: HashTable::new(),
            by_content,
            is_lenient: false,
            has_addresses: false,
            is_stale: false,
            first_bucket: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn entries(&self) -> impl Iterator<Item = (Value, Value)> {
        self.entries.iter().map(|entry| (entry.key, entry.value))
    }

    pub fn bytes(&self) -> usize {
        self.entries.allocation_size()
    }

    pub(super) fn trace(&mut self, tracer: &mut Tracer) {
        for entry in &mut self.entries {
            tracer.trace(&mut entry.key);
            tracer.trace(&mut entry.value);
        }
        self.is_stale = self.has_addresses;
    }

    /// Traces only the entries that have these hashes.
    pub(super) fn trace_some(&mut self, hashes: impl Iterator<Item = u64>, tracer: &mut Tracer) {
        for hash in hashes {
            for entry in self.entries.iter_hash_mut(hash).filter(|entry| entry.hash == hash) {
                tracer.trace(&mut entry.key);
                tracer.trace(&mut entry.value);
            }
        }
        self.is_stale = self.has_addresses;
        // The rehashing that follows takes far longer than this did.
        tracer.work += if self.is_stale { 8 * self.len() } else { 0 };
    }
}

/// Each of these that takes a table as a value gives `None` if it is not one.
impl Heap {
    #[inline]
    pub fn as_table(&self, value: Value) -> Option<&Table> {
        match self.as_external(value)? {
            External::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn as_table_mut(&mut self, value: Value) -> Option<&mut Table> {
        match self.as_external_mut(value)? {
            External::Table(table) => Some(table),
            _ => None,
        }
    }

    #[inline]
    fn same_key(&self, table: &Table, a: Value, b: Value) -> bool {
        a == b || if table.by_content { self.equal(a, b) } else { self.eqv(a, b) }
    }

    /// The key's hash, whether that depends on an address, and the key's entry.
    #[inline]
    fn find(&mut self, table: Value, key: Value) -> Option<(u64, bool, Option<Entry>)> {
        if self.as_table(table)?.is_stale {
            self.rehash(table)?;
        }
        let table = self.as_table(table)?;
        let (hash, by_address) = self.hash(key, table.by_content);
        let entry =
            table.entries.find(hash, |entry| entry.hash == hash && self.same_key(table, entry.key, key));
        Some((hash, by_address, entry.copied()))
    }

    #[cold]
    fn rehash(&mut self, table: Value) -> Option<()> {
        let old = self.as_table(table)?;
        let mut entries = HashTable::with_capacity(old.len());
        for &entry in &old.entries {
            let hash = self.hash(entry.key, old.by_content).0;
            entries.insert_unique(hash, Entry { hash, ..entry }, |entry| entry.hash);
        }
        let table = self.as_table_mut(table)?;
        (table.entries, table.is_stale) = (entries, false);
        Some(())
    }

    /// Looks a key up without rehashing a stale table, and so slowly in one.
    pub(super) fn table_peek(&self, table: &Table, key: Value) -> Option<Value> {
        // Keys that are tables themselves bring `equal` back here.
        let is_key = |entry: &Entry| crate::scheme::with_stack(|| self.same_key(table, entry.key, key));
        let entry = match self.hash(key, table.by_content) {
            (_, true) if table.is_stale => table.entries.iter().find(|entry| is_key(entry)),
            (hash, _) => table.entries.find(hash, is_key),
        };
        entry.map(|entry| entry.value)
    }

    pub fn table_get(&mut self, table: Value, key: Value) -> Option<Option<Value>> {
        Some(self.find(table, key)?.2.map(|entry| entry.value))
    }

    pub fn table_set(&mut self, table: Value, key: Value, value: Value) -> Option<()> {
        let (hash, by_address, found) = self.find(table, key)?;
        if table.address() < self.old.words && (value.is_on_heap() || found.is_none() && key.is_on_heap()) {
            self.changes.entries.push((self.external_index(table)?, hash));
            // Counted towards the next collection alone, which empties the list.
            self.threshold = self.threshold.saturating_sub(2);
        }
        let table = self.as_table_mut(table)?;
        if let Some(found) = found {
            table.entries.find_mut(hash, |entry| entry.key == found.key)?.value = value;
        } else {
            table.has_addresses |= by_address;
            table.entries.insert_unique(hash, Entry { hash, key, value }, |entry| entry.hash);
            self.note_growth(2 * size_of::<Entry>());
        }
        Some(())
    }

    pub fn table_remove(&mut self, table: Value, key: Value) -> Option<()> {
        if let (hash, _, Some(found)) = self.find(table, key)? {
            let entries = &mut self.as_table_mut(table)?.entries;
            entries.find_entry(hash, |entry| entry.key == found.key).ok()?.remove();
            // Going through a table takes time for each bucket, full or not.
            if entries.num_buckets() > 16 * entries.len().max(4) {
                entries.shrink_to(2 * entries.len(), |entry| entry.hash);
            }
        }
        Some(())
    }

    /// One of the keys, if there are any. The search goes on from where the last one ended, so a
    /// loop that takes each key out in turn does not pass the same empty buckets again and again.
    pub fn table_first_key(&mut self, table: Value) -> Option<Value> {
        let Table { entries, first_bucket, .. } = self.as_table_mut(table)?;
        let mut buckets = (*first_bucket..entries.num_buckets()).chain(0..*first_bucket);
        let (bucket, key) = buckets.find_map(|bucket| Some((bucket, entries.get_bucket(bucket)?.key)))?;
        *first_bucket = bucket;
        Some(key)
    }

    pub fn table_clear(&mut self, table: Value) -> Option<()> {
        self.as_table_mut(table)
            .map(|table| *table = Table { is_lenient: table.is_lenient, ..Table::new(table.by_content) })
    }
}
