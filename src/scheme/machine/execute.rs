//! The loop that runs instructions. It holds their common cases only, and leaves the rest to
//! methods of [`Vm`], which find the machine's place in `self.run`.

use super::Vm;
use super::cursor::{Callee, Cursor};
use crate::scheme::compile::code::{HAS_REST, Op, Reg, split_address};
use crate::scheme::data::Kind;
use crate::scheme::{Result, Signal, Value};

/// The index of a closure's first captured variable, after its header, entry and name.
const CAPTURED: usize = 3;

/// Two small integers, still shifted left by their tag.
#[inline(always)]
fn small(a: Value, b: Value) -> Option<(i64, i64)> {
    ((a.bits() | b.bits()) & 1 == 0).then_some((a.bits() as i64, b.bits() as i64))
}

/// A small integer that is not negative, and a positive one.
#[inline(always)]
fn divisible(a: Value, b: Value) -> Option<(i64, i64)> {
    small(a, b).filter(|&(a, b)| a >= 0 && b > 0)
}

#[inline(always)]
fn quotient(a: Value, b: Value) -> Option<Value> {
    divisible(a, b).map(|(a, b)| Value::int(a / b))
}

#[inline(always)]
fn remainder(a: Value, b: Value) -> Option<Value> {
    divisible(a, b).map(|(a, b)| shifted(a % b))
}

#[inline(always)]
fn shifted(bits: i64) -> Value {
    Value::from_bits(bits as u64)
}

impl Vm {
    /// Runs until the activation returns, or something goes wrong.
    pub(super) fn execute(&mut self) -> Result {
        let mut at = Cursor::new(self);

        /// Leaves the loop's fast path for a method that may do anything.
        macro_rules! slowly {
            ($step:expr) => {{
                std::hint::cold_path();
                at.save(self);
                $step?;
                at = Cursor::new(self);
            }};
        }
        /// Stores the common case's result, if it was the common case.
        macro_rules! store {
            ($dst:expr, $result:expr) => {
                match $result {
                    Some(value) => at.set($dst, value),
                    None => slowly!(self.call_site()),
                }
            };
        }
        /// Jumps on the common case's answer, if it was the common case.
        macro_rules! test {
            ($when:expr, $to:expr, $answer:expr) => {
                match $answer {
                    // A real branch: a conditional move would make the next fetch wait for the test.
                    Some(answer) if answer == $when => {
                        std::hint::black_box(());
                        at.jump($to);
                    }
                    Some(_) => {}
                    None => slowly!(self.call_site()),
                }
            };
        }
        macro_rules! store_new {
            ($dst:expr, $value:expr) => {{
                let value = $value;
                at.set($dst, value);
                if self.heap.needs_collection() {
                    slowly!(self.collect_garbage());
                }
            }};
        }
        /// Growing the heap apart leaves no call on the fast path, so the cursor can stay in registers.
        macro_rules! allocate {
            ($dst:expr, $words:expr, $value:expr) => {
                if self.heap.has_room($words) {
                    store_new!($dst, $value)
                } else {
                    slowly!(self.grow_and_retry($words))
                }
            };
        }
        macro_rules! go_round {
            ($to:expr) => {{
                if self.watch.is_interrupted() {
                    slowly!(Err::<(), _>(Signal::interrupted()));
                }
                at.jump($to);
            }};
        }

        loop {
            match *at.fetch() {
                Op::Move { dst, src } => at.set(dst, at.get(src)),
                Op::Move2 { dst, src, dst2, src2 } => {
                    at.set(dst, at.get(src));
                    at.set(dst2, at.get(src2));
                }
                Op::Load { dst, value } => at.set(dst, value),
                Op::Global { dst, global } => match self.globals.get(global) {
                    Value::UNBOUND => slowly!(self.load_and_retry(global)),
                    value => at.set(dst, value),
                },
                Op::SetGlobal { global, src } => match self.globals.get(global) {
                    Value::UNBOUND => slowly!(self.load_and_retry(global)),
                    _ => self.globals.set(global, at.get(src)),
                },
                Op::Define { global, src } => self.globals.set(global, at.get(src)),
                Op::Captured { dst, index } => {
                    at.set(dst, self.heap.word(at.get(0), CAPTURED + usize::from(index)))
                }
                Op::SetCaptured { closure, index, src } => {
                    self.heap.set_word(at.get(closure), CAPTURED + usize::from(index), at.get(src));
                }
                Op::MakeCell { reg } => allocate!(reg, 2, self.heap.object(Kind::Cell, &[at.get(reg)])),
                Op::FromCell { dst, cell, name } => match self.heap.word(at.get(cell), 1) {
                    Value::UNBOUND => slowly!(self.used_too_early(name)),
                    value => at.set(dst, value),
                },
                Op::SetCell { cell, src } => self.heap.set_word(at.get(cell), 1, at.get(src)),
                Op::Closure { first, count, shape } => allocate!(first, CAPTURED + usize::from(count), {
                    let [entry, name] = [1, 2].map(|word| self.heap.word(self.globals.get(shape), word));
                    self.heap.closure(entry, name, (first..first + count).map(|reg| at.get(reg)))
                }),
                Op::Cases { first, count } => slowly!(self.make_cases(first, count)),

                Op::Call { base, argc } => match self.quick_callee(at.get(base), argc) {
                    Some(callee) if at.has_room(base, self.stack_guard) => at.call(base, callee),
                    _ => slowly!(self.call(base.into(), argc.into(), false)),
                },
                Op::CallGlobal { base, argc, global, dst, src } => {
                    at.set(dst, at.get(src));
                    match self.quick_callee(self.globals.get(global), argc) {
                        Some(callee) if at.has_room(base, self.stack_guard) => at.call(base, callee),
                        _ => slowly!(self.call_global(global, base, argc, false)),
                    }
                }
                Op::TailCall { base, argc } => match self.quick_callee(at.get(base), argc) {
                    Some(callee) => at.tail_call(base, argc, callee),
                    None => slowly!(self.call(base.into(), argc.into(), true)),
                },
                Op::TailCallGlobal { base, argc, global } => {
                    match self.quick_callee(self.globals.get(global), argc) {
                        Some(callee) => at.tail_call(base, argc, callee),
                        None => slowly!(self.call_global(global, base, argc, true)),
                    }
                }
                Op::TailCallInPlace { argc, global } => {
                    match self.quick_callee(self.globals.get(global), argc) {
                        Some(callee) => at.tail_call(0, 0, callee),
                        None => slowly!(self.tail_call_in_place(global, argc)),
                    }
                }
                Op::Primitive { dst, index, argc, args } => {
                    let args = args.map(|reg| at.get(reg));
                    at.save(self);
                    let result = self.run_primitive(index, &args[..argc.into()])?;
                    at = Cursor::new(self);
                    store_new!(dst, result);
                }
                Op::Return { src } => at.return_value(at.get(src)),
                Op::ReturnValue { value } => at.return_value(value),
                Op::Underflow if self.run.saved == Value::FALSE => return Ok(self.stack[self.run.base]),
                Op::Underflow => slowly!(self.resume(self.run.saved, self.stack[self.run.base])),
                Op::Apply => slowly!(self.spread_and_call()),
                Op::Capture { dst } => slowly!(self.capture(dst)),
                Op::Throw => slowly!(self.throw(at.get(1), at.get(2))),
                Op::Header { .. } => unreachable!("nothing jumps to a header"),

                Op::Jump { to } => at.jump(to),
                Op::Loop { to } => go_round!(to),
                Op::MoveAndLoop { dst, src, to } => {
                    at.set(dst, at.get(src));
                    go_round!(to);
                }
                Op::JumpIs { a, value, when, to } => test!(when, to, Some(at.get(a) == value)),
                Op::JumpEq { a, b, when, to } => test!(when, to, Some(at.get(a) == at.get(b))),
                Op::JumpEqual { a, b, when, to } => {
                    let (a, b) = (at.get(a), at.get(b));
                    test!(when, to, (a == b || !a.is_on_heap() || !b.is_on_heap()).then_some(a == b));
                }
                Op::JumpPair { a, when, to } => test!(when, to, Some(at.get(a).is_pair())),
                Op::JumpSymbol { a, when, to } => test!(when, to, Some(at.get(a).as_symbol().is_some())),
                Op::JumpNumber { a, when, to } => {
                    test!(when, to, (!at.get(a).is_object()).then(|| at.get(a).as_int().is_some()));
                }
                Op::JumpKind { a, kind, when, to } => test!(when, to, Some(self.heap.is(kind, at.get(a)))),
                Op::JumpEven { a, when, to } => test!(when, to, at.get(a).as_int().map(|n| n & 1 == 0)),
                Op::JumpSame { a, b, when, to } => {
                    test!(when, to, small(at.get(a), at.get(b)).map(|(a, b)| a == b))
                }
                Op::JumpSameAs { a, value, when, to } => {
                    test!(when, to, small(at.get(a), value).map(|(a, b)| a == b))
                }
                Op::JumpLess { a, b, when, to } => {
                    test!(when, to, small(at.get(a), at.get(b)).map(|(a, b)| a < b))
                }
                Op::JumpLessThan { a, value, when, to } => {
                    test!(when, to, small(at.get(a), value).map(|(a, b)| a < b))
                }

                Op::Add { dst, a, b } => {
                    store!(dst, small(at.get(a), at.get(b)).and_then(|(a, b)| a.checked_add(b)).map(shifted))
                }
                Op::AddValue { dst, a, value } => {
                    store!(dst, small(at.get(a), value).and_then(|(a, b)| a.checked_add(b)).map(shifted));
                }
                Op::Subtract { dst, a, b } => {
                    store!(dst, small(at.get(a), at.get(b)).and_then(|(a, b)| a.checked_sub(b)).map(shifted));
                }
                Op::Multiply { dst, a, b } => {
                    store!(
                        dst,
                        small(at.get(a), at.get(b)).and_then(|(a, b)| a.checked_mul(b >> 1)).map(shifted)
                    );
                }
                Op::Quotient { dst, a, b } => {
                    store!(dst, quotient(at.get(a), at.get(b)))
                }
                Op::Remainder { dst, a, b } => {
                    store!(dst, remainder(at.get(a), at.get(b)))
                }
                Op::QuotientBy { dst, a, value } => store!(dst, quotient(at.get(a), value)),
                Op::RemainderBy { dst, a, value } => store!(dst, remainder(at.get(a), value)),
                Op::Abs { dst, a } => {
                    store!(dst, small(at.get(a), Value::ZERO).and_then(|(a, _)| a.checked_abs()).map(shifted))
                }
                Op::Cons { dst, a, b } => allocate!(dst, 2, self.heap.cons(at.get(a), at.get(b))),
                Op::List { dst, first, count } => allocate!(dst, 2 * usize::from(count), {
                    (first..first + count).rfold(Value::NIL, |rest, reg| self.heap.cons(at.get(reg), rest))
                }),
                Op::Car { dst, a } => store!(dst, self.pair_word(at.get(a), 0)),
                Op::Cdr { dst, a } => store!(dst, self.pair_word(at.get(a), 1)),
                Op::Path { dst, a, path } => store!(dst, self.follow(at.get(a), path)),
                Op::ListRef { dst, a, b } => store!(dst, self.near_item(at.get(a), at.get(b))),
                Op::VectorRef { dst, a, b } => {
                    store!(
                        dst,
                        self.vector_word(at.get(a), at.get(b)).map(|word| self.heap.word(at.get(a), word))
                    );
                }
                Op::VectorSet { dst, a, b, src } => {
                    let done = self
                        .vector_word(at.get(a), at.get(b))
                        .map(|word| self.heap.set_word(at.get(a), word, at.get(src)));
                    store!(dst, done.map(|()| Value::UNSPECIFIED));
                }
                Op::RecordRef { dst, a, b, field } => {
                    let record = at.get(a);
                    let is_of_type =
                        self.heap.is(Kind::Record, record) && self.heap.word(record, 1) == at.get(b);
                    store!(dst, is_of_type.then(|| self.heap.word(record, 2 + usize::from(field))));
                }
            }
        }
    }

    /// The closure, or the clause of a `case-lambda`, that takes just these arguments; unless the
    /// user has interrupted.
    #[inline(always)]
    pub(super) fn quick_callee(&self, procedure: Value, argc: u16) -> Option<Callee> {
        let callee = |closure| Callee { closure, entry: self.heap.word(closure, 1) };
        let takes = |callee: &Callee| split_address(callee.entry).1;
        let callee = match procedure.is_closure() {
            true => callee(procedure),
            false => {
                std::hint::cold_path();
                let mut clauses =
                    self.heap.fields(Kind::Cases, procedure)?.iter().map(|&closure| callee(closure));
                clauses.find(|clause| [argc, HAS_REST].contains(&takes(clause)))?
            }
        };
        (takes(&callee) == argc && !self.watch.is_interrupted()).then_some(callee)
    }

    #[inline(always)]
    fn pair_word(&self, pair: Value, word: usize) -> Option<Value> {
        pair.is_pair().then(|| self.heap.word(pair, word))
    }

    #[inline(always)]
    fn follow(&self, mut value: Value, mut path: u8) -> Option<Value> {
        while path > 1 {
            value = self.pair_word(value, usize::from(path & 1))?;
            path >>= 1;
        }
        Some(value)
    }

    /// `list-ref`, for an index so small that the walk need not be interruptible.
    #[inline(always)]
    fn near_item(&self, list: Value, index: Value) -> Option<Value> {
        let steps = u16::try_from(index.as_int()?).ok()?;
        self.pair_word((0..steps).try_fold(list, |rest, _| self.pair_word(rest, 1))?, 0)
    }

    #[inline(always)]
    fn vector_word(&self, vector: Value, index: Value) -> Option<usize> {
        // A negative index becomes a huge one. A `usize` may be too narrow to show that.
        let index = index.as_int()? as u64;
        (index < self.heap.length_of(Kind::Vector, vector)? as u64).then(|| index as usize + 1)
    }

    #[cold]
    fn grow_and_retry(&mut self, words: usize) -> Result<()> {
        self.heap.grow(words);
        self.run.next -= 1;
        Ok(())
    }

    #[inline(never)]
    fn make_cases(&mut self, first: Reg, count: u16) -> Result<()> {
        let first = self.run.frame + usize::from(first);
        self.stack[first] = self.heap.object(Kind::Cases, &self.stack[first..][..count.into()]);
        self.collect_if_due()
    }
}
