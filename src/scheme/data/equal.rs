//! `eqv?`, `equal?` and the hashes that go with them. None of it recurses.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use super::{External, Heap, Kind, Value};

/// Steps that `equal?` takes before it starts to remember where it has been, in case of a cycle.
const STEPS_ON_TRUST: usize = 100_000;

/// The parts of a key that its hash depends on. A circular key has no last part.
const HASHED_PARTS: usize = 256;

impl Heap {
    #[inline]
    pub fn eqv(&self, a: Value, b: Value) -> bool {
        a == b || (a.is_object() && b.is_object() && self.same_number(a, b))
    }

    fn same_number(&self, a: Value, b: Value) -> bool {
        if let (Some(a), Some(b)) = (self.as_float(a), self.as_float(b)) {
            return a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan());
        }
        match (self.as_external(a), self.as_external(b)) {
            (Some(External::Big(a)), Some(External::Big(b))) => a == b,
            (Some(External::Ratio(a)), Some(External::Ratio(b))) => a == b,
            _ => false,
        }
    }

    pub fn equal(&self, mut a: Value, mut b: Value) -> bool {
        let mut pending = Pending::default();
        let mut assumed_equal = FxHashSet::default();
        let mut steps = 0;
        loop {
            if a != b {
                if !a.is_on_heap() || !b.is_on_heap() {
                    return false;
                }
                let is_wary = steps > STEPS_ON_TRUST;
                if !(is_wary && assumed_equal.contains(&(a, b))) {
                    steps += 1;
                    // Any endless walk comes back to one of these, so a long list need not fill the memory.
                    if is_wary && (steps % 16 == 0 || !a.is_pair()) {
                        assumed_equal.insert((a, b));
                    }
                    if let (Some((a_car, a_cdr)), Some((b_car, b_cdr))) = (self.pair(a), self.pair(b)) {
                        if a_car == b_car {
                            (a, b) = (a_cdr, b_cdr);
                        } else {
                            pending.push((a_cdr, b_cdr));
                            (a, b) = (a_car, b_car);
                        }
                        continue;
                    }
                    if !self.objects_match(a, b, &mut pending) {
                        return false;
                    }
                    steps += self.open_parts(a).map_or(0, <[Value]>::len);
                }
            }
            let Some(next) = pending.pop() else { return true };
            (a, b) = next;
        }
    }

    /// Whether two objects are equal, provided that the parts which it adds to `pending` are.
    fn objects_match(&self, a: Value, b: Value, pending: &mut Pending<(Value, Value)>) -> bool {
        let Some(kind) = self.kind(a).filter(|_| b.is_object() && self.word(a, 0) == self.word(b, 0)) else {
            return false;
        };
        if let (Some(a), Some(b)) = (self.open_parts(a), self.open_parts(b)) {
            a.iter().zip(b).filter(|(a, b)| a != b).for_each(|(&a, &b)| pending.push((a, b)));
            return true;
        }
        if let (Some(table), Some(other)) = (self.as_table(a), self.as_table(b)) {
            return table.len() == other.len()
                && table.entries().all(|(key, value)| {
                    self.table_peek(other, key)
                        .map(|other_value| pending.push((value, other_value)))
                        .is_some()
                });
        }
        match kind {
            Kind::String | Kind::Bytes => self.fields(kind, a) == self.fields(kind, b),
            _ => self.same_number(a, b),
        }
    }

    fn open_parts(&self, value: Value) -> Option<&[Value]> {
        self.fields(Kind::Vector, value).or_else(|| self.transparent_record(value))
    }

    /// A hash under `equal?` if `by_content`, and otherwise under `eqv?`; and whether it depends
    /// on an address, and so lasts only until the next collection.
    #[inline]
    pub fn hash(&self, key: Value, by_content: bool) -> (u64, bool) {
        let mut hasher = FxHasher::default();
        let by_address = match key.is_on_heap() {
            false => {
                hasher.write_u64(key.bits());
                false
            }
            true if by_content => self.hash_content(key, &mut hasher),
            true => self.hash_atom(key, &mut hasher),
        };
        (hasher.finish(), by_address)
    }

    fn hash_content(&self, mut part: Value, hasher: &mut FxHasher) -> bool {
        let mut pending = Pending::default();
        let mut by_address = false;
        for _ in 0..HASHED_PARTS {
            if let Some((car, cdr)) = self.pair(part) {
                if car.is_on_heap() {
                    pending.push(cdr);
                    part = car;
                } else {
                    hasher.write_u64(car.bits());
                    part = cdr;
                }
                continue;
            }
            if !part.is_on_heap() {
                hasher.write_u64(part.bits());
            } else if let Some(parts) = self.open_parts(part) {
                for &part in parts.iter().take(HASHED_PARTS) {
                    if part.is_on_heap() { pending.push(part) } else { hasher.write_u64(part.bits()) }
                }
            } else if let Some(words) = self.fields(Kind::String, part).or(self.fields(Kind::Bytes, part)) {
                words.iter().for_each(|word| hasher.write_u64(word.bits()));
            } else if let Some(table) = self.as_table(part) {
                hasher.write_usize(table.len());
            } else if let Some(record_type) = self.fields(Kind::RecordType, part) {
                hasher.write_u64(record_type[0].bits());
            } else {
                by_address |= self.hash_atom(part, hasher);
            }
            let Some(next) = pending.pop() else { break };
            part = next;
        }
        by_address
    }

    fn hash_atom(&self, atom: Value, hasher: &mut FxHasher) -> bool {
        match (self.as_float(atom), self.as_external(atom)) {
            (Some(x), _) => hasher.write_u64(if x.is_nan() { 0 } else { x.to_bits() }),
            (_, Some(External::Big(n))) => n.hash(hasher),
            (_, Some(External::Ratio(n))) => (n.numer(), n.denom()).hash(hasher),
            _ => {
                hasher.write_u64(atom.bits());
                return true;
            }
        }
        false
    }
}

/// Work to come back to. Boards nest two deep, so comparing or hashing one allocates nothing.
type Pending<T> = smallvec::SmallVec<[T; 8]>;
