//! `eqv?` and `equal?`. Neither recurses.

use rustc_hash::FxHashSet;

use super::{External, Heap, Kind, Value};

/// Steps that `equal?` takes before it starts to remember where it has been, in case of a cycle.
const STEPS_ON_TRUST: usize = 100_000;

const STEPS_AT_A_GLANCE: usize = 128;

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
            (Some(External::Ratio(a)), Some(External::Ratio(b))) => {
                (a.numer(), a.denom()) == (b.numer(), b.denom())
            }
            _ => false,
        }
    }

    #[inline]
    pub fn equal(&self, a: Value, b: Value) -> bool {
        self.equal_at_a_glance(a, b).unwrap_or_else(|| self.equal_in_full(a, b))
    }

    /// The answer for small, shallow lists such as boards, and for those that soon differ.
    #[inline]
    fn equal_at_a_glance(&self, mut a: Value, mut b: Value) -> Option<bool> {
        let (mut pending, mut depth) = ([(a, b); 4], 0_usize);
        for _ in 0..STEPS_AT_A_GLANCE {
            if a == b {
                let Some(outer) = depth.checked_sub(1) else { return Some(true) };
                ((a, b), depth) = (*pending.get(outer)?, outer);
                continue;
            }
            let (Some((a_car, a_cdr)), Some((b_car, b_cdr))) = (self.pair(a), self.pair(b)) else {
                return (!a.is_object() || !b.is_object()).then_some(false);
            };
            if a_car == b_car {
                (a, b) = (a_cdr, b_cdr);
            } else {
                *pending.get_mut(depth)? = (a_cdr, b_cdr);
                (a, b, depth) = (a_car, b_car, depth + 1);
            }
        }
        None
    }

    #[inline(never)]
    fn equal_in_full(&self, mut a: Value, mut b: Value) -> bool {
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

    pub(super) fn open_parts(&self, value: Value) -> Option<&[Value]> {
        self.fields(Kind::Vector, value).or_else(|| self.transparent_record(value))
    }
}

/// Work to come back to. Boards nest two deep, so comparing or hashing one allocates nothing.
pub(super) type Pending<T> = smallvec::SmallVec<[T; 8]>;
