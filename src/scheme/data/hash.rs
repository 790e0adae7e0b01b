//! The hashes that go with `eqv?` and `equal?`.
//!
//! Keys that are `equal?` unfold to the same tree, however they share their parts, so a hash may
//! depend only on that tree. The whole of it is hashed. If it is endless, or as good as endless, its
//! first few parts are hashed instead.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::equal::Pending;
use super::table::Table;
use super::{External, Heap, Kind, Value};

/// A key with more parts than this is watched for a cycle, and if it has one, only these count.
const FIRST_PARTS: usize = 256;

/// A key that unfolds to more parts than this is treated as endless. The largest board has 40,200.
const MOST_PARTS: usize = 1 << 22;

/// Hashed in the place of a nested part, so that `((1 2) 3)` differs from `(1 (2) 3)`.
const NESTED: u64 = Value::UNBOUND.bits();

impl Heap {
    /// A hash under `equal?` if `by_content`, and otherwise under `eqv?`; and whether it depends
    /// on an address, and so lasts only until the next collection.
    #[inline]
    pub fn hash(&self, key: Value, by_content: bool) -> (u64, bool) {
        self.hash_with(key, by_content, false)
    }

    /// A hash that no collection changes. It is slower for keys that are compared by identity.
    #[inline]
    pub fn lasting_hash(&self, key: Value, by_content: bool) -> u64 {
        self.hash_with(key, by_content, true).0
    }

    #[inline]
    fn hash_with(&self, key: Value, by_content: bool, is_lasting: bool) -> (u64, bool) {
        let mut digest =
            Digest { hasher: FxHasher::default(), by_address: false, is_lasting, in_table: false };
        match key.is_on_heap() {
            false => digest.hasher.write_u64(key.bits()),
            true if by_content => digest = self.digest_content(key, digest),
            true => self.digest_atom(key, &mut digest),
        }
        (digest.hasher.finish(), digest.by_address)
    }

    fn digest_content(&self, key: Value, mut digest: Digest) -> Digest {
        let (mut part, mut pending, mut parts) = (key, Pending::new(), 0);
        while parts < FIRST_PARTS {
            match self.digest_part(part, &mut digest, &mut pending, &mut parts).or_else(|| pending.pop()) {
                Some(next) => part = next,
                None => return digest,
            }
        }
        if digest.in_table {
            return digest;
        }
        self.digest_rest(part, digest.clone(), pending).unwrap_or(digest)
    }

    /// Goes on through a large key, or gives `None` if it is endless.
    ///
    /// This is Brent's way to find a cycle: remember one part, and another after twice as many steps.
    /// Meeting it again inside itself is a cycle. Once it is finished, meeting it is mere sharing.
    #[cold]
    fn digest_rest(
        &self,
        mut part: Value,
        mut digest: Digest,
        mut pending: Pending<Value>,
    ) -> Option<Digest> {
        let (mut landmark, mut landmark_depth) = (part, pending.len());
        let (mut parts, mut patience) = (0, FIRST_PARTS);
        while parts < MOST_PARTS {
            match self.digest_part(part, &mut digest, &mut pending, &mut parts).or_else(|| pending.pop()) {
                Some(next) => part = next,
                None => return Some(digest),
            }
            let is_finished = pending.len() < landmark_depth;
            if part == landmark && !is_finished {
                break;
            }
            if is_finished || parts > patience {
                (landmark, landmark_depth) = (part, pending.len());
                patience = if parts > patience { 2 * parts } else { patience };
            }
        }
        None
    }

    /// Takes in one part, and counts it. Gives the part to go into next, if it is a pair; any other
    /// parts inside it are left in `pending`.
    #[inline(always)]
    fn digest_part(
        &self,
        part: Value,
        digest: &mut Digest,
        pending: &mut Pending<Value>,
        parts: &mut usize,
    ) -> Option<Value> {
        *parts += 1;
        let Some((car, cdr)) = self.pair(part) else {
            if part.is_on_heap() {
                let mut changed = digest.clone();
                *parts += self.digest_object(part, &mut changed, pending);
                *digest = changed;
            } else {
                digest.hasher.write_u64(part.bits());
            }
            return None;
        };
        if car.is_on_heap() {
            digest.hasher.write_u64(NESTED);
            pending.push(cdr);
            Some(car)
        } else {
            digest.hasher.write_u64(car.bits());
            Some(cdr)
        }
    }

    /// The same for anything on the heap but a pair. Gives the number of parts that it holds.
    fn digest_object(&self, object: Value, digest: &mut Digest, pending: &mut Pending<Value>) -> usize {
        if let Some(parts) = self.open_parts(object) {
            for &part in parts {
                if part.is_on_heap() {
                    pending.push(part);
                }
                digest.hasher.write_u64(if part.is_on_heap() { NESTED } else { part.bits() });
            }
            return parts.len();
        }
        if let Some(words) = self.fields(Kind::String, object).or(self.fields(Kind::Bytes, object)) {
            words.iter().for_each(|word| digest.hasher.write_u64(word.bits()));
            return words.len();
        }
        if let Some(table) = self.as_table(object) {
            self.digest_table(table, digest);
            return table.len();
        }
        match self.fields(Kind::RecordType, object) {
            Some(record_type) => digest.hasher.write_u64(record_type[0].bits()),
            None => self.digest_atom(object, digest),
        }
        0
    }

    /// Equal tables hold their entries in any order, so the entries' hashes are added up.
    fn digest_table(&self, table: &Table, digest: &mut Digest) {
        digest.hasher.write_usize(table.len());
        if digest.in_table {
            return;
        }
        let mut sum = 0_u64;
        for (key, value) in table.entries() {
            let entry = Digest { hasher: FxHasher::default(), in_table: true, ..*digest };
            let entry = self.digest_content(value, self.digest_content(key, entry));
            digest.by_address = entry.by_address;
            // This hasher is linear: a plain sum would not change when two keys swap their values.
            sum = sum.wrapping_add(xxhash_rust::xxh3::xxh3_64(&entry.hasher.finish().to_le_bytes()));
        }
        digest.hasher.write_u64(sum);
    }

    fn digest_atom(&self, atom: Value, digest: &mut Digest) {
        let hasher = &mut digest.hasher;
        match (self.as_float(atom), self.as_external(atom)) {
            (Some(x), _) => hasher.write_u64(if x.is_nan() { 0 } else { x.to_bits() }),
            (_, Some(External::Big(n))) => n.hash(hasher),
            (_, Some(External::Ratio(n))) => (n.numer(), n.denom()).hash(hasher),
            _ if digest.is_lasting => hasher.write_u64(self.identity(atom)),
            _ => {
                hasher.write_u64(atom.bits());
                digest.by_address = true;
            }
        }
    }
}

/// A hash in the making.
#[derive(Clone)]
struct Digest {
    hasher: FxHasher,
    /// An address has gone into it.
    by_address: bool,
    /// [`Heap::identity`] stands in for addresses.
    is_lasting: bool,
    /// It is of an entry of a table inside the key. There only the first parts count, and further
    /// tables count by their size, which bounds the work for a table that holds itself.
    in_table: bool,
}
