//! The loop that runs instructions. It holds their common cases only, and leaves the rest to
//! methods of [`Vm`], which find the machine's place in `self.run`.

use super::Vm;
use super::cursor::Cursor;
use crate::scheme::compile::code::{Op, split_address};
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

/// A small integer, beside one that the compiler has checked.
#[inline(always)]
fn small_and(a: Value, constant: Value) -> Option<(i64, i64)> {
    small(a, a).map(|(a, _)| (a, constant.bits() as i64))
}

#[inline(always)]
fn sum(terms: Option<(i64, i64)>) -> Option<Value> {
    terms.and_then(|(a, b)| a.checked_add(b)).map(shifted)
}

#[inline(always)]
fn difference(a: Value, b: Value) -> Option<Value> {
    small(a, b).and_then(|(a, b)| a.checked_sub(b)).map(shifted)
}

#[inline(always)]
fn product(a: Value, b: Value) -> Option<Value> {
    small(a, b).and_then(|(a, b)| a.checked_mul(b >> 1)).map(shifted)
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

/// A loop around a `match` on the next instruction.
///
/// An arm may name, after `then`, the instructions that most often follow it. Those are tried with
/// a comparison each and run on the spot, which takes less time than the `match`'s jump through a
/// table. More than three would be compiled to such a jump themselves.
/// Time `benches/programs` after adding any: a dozen more made `fib` take half as long again.
macro_rules! run_instructions {
    ($at:ident; $($name:ident $fields:tt => $body:expr $(, then $($likely:ident)|+)?;)*) => {
        macro_rules! run_if_next {
            $(($name, $afterwards:block) => {
                if let Op::$name $fields = *$at.peek() {
                    $at.fetch();
                    $body;
                    $afterwards
                    continue;
                }
            };)*
        }
        macro_rules! try_those_after {
            $(($name) => {{ $($(run_if_next!($likely, {});)+)? }};)*
        }
        loop {
            match *$at.fetch() {
                $(Op::$name $fields => {
                    $body;
                    $($(run_if_next!($likely, { try_those_after!($likely) });)+)?
                })*
            }
        }
    };
}

impl Vm {
    /// Runs until the activation returns, or something goes wrong.
    #[allow(unreachable_code, reason = "the macros go on after arms that never end")]
    pub(super) fn execute(&mut self) -> Result {
        let mut at = Cursor::new(self);

        /// Calls a method that may do anything. No cursor lives across a call, so it can stay in registers.
        macro_rules! apart {
            ($step:expr) => {{
                at.save(self);
                $step?;
                at = Cursor::new(self);
                continue;
            }};
        }
        macro_rules! slowly {
            ($step:expr) => {{
                std::hint::cold_path();
                apart!($step)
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
                        if $to < 0 { go_round!($to) } else { at.jump($to) }
                    }
                    Some(_) => {}
                    None => slowly!(self.call_site()),
                }
            };
        }
        macro_rules! stop_if_interrupted {
            () => {
                if self.watch.is_interrupted() {
                    std::hint::cold_path();
                    at.save(self);
                    return Err(Signal::interrupted());
                }
            };
        }
        macro_rules! go_round {
            ($to:expr) => {{
                stop_if_interrupted!();
                at.jump($to);
            }};
        }

        run_instructions! { at;
            Move { dst, src } => at.set(dst, at.get(src)), then JumpPair | AddValue | Cdr;
            Move2 { dst, src, dst2, src2 } => {
                at.set(dst, at.get(src));
                at.set(dst2, at.get(src2));
            }, then CallLinked | Call;
            Load { dst, value } => at.set(dst, value);
            Global { dst, global } => match self.globals.get(global) {
                Value::UNBOUND => slowly!(self.load_and_retry(global)),
                value => at.set(dst, value),
            }, then VectorRef;
            SetGlobal { global, src } => match self.globals.get(global) {
                Value::UNBOUND => slowly!(self.load_and_retry(global)),
                _ if self.globals.about(global).assumptions.is_empty() => self.globals.set(global, at.get(src)),
                _ => slowly!(self.define_variable(global, at.get(src))),
            };
            Define { global, src } => slowly!(self.define_variable(global, at.get(src)));
            Captured { dst, index } => at.set(dst, self.heap.word(at.get(0), CAPTURED + usize::from(index)));
            SetCaptured { closure, index, src } => {
                self.heap.set_word(at.get(closure), CAPTURED + usize::from(index), at.get(src))
            };
            MakeCell { reg } => apart!(self.make_cell(reg));
            FromCell { dst, cell, name } => match self.heap.word(at.get(cell), 1) {
                Value::UNBOUND => slowly!(self.used_too_early(name)),
                value => at.set(dst, value),
            };
            SetCell { cell, src } => self.heap.set_word(at.get(cell), 1, at.get(src));
            Closure { first, count, shape } => apart!(self.make_closure(first, count, shape));
            Cases { first, count } => slowly!(self.make_cases(first, count));

            Call { base, argc, callee, dst, src } => {
                at.set(dst, at.get(src));
                let callee = at.get(callee);
                match self.quick_entry(callee, argc) {
                    Some(entry) if at.has_room(base, self.stack_guard) => {
                        at.push_frame(base, callee);
                        at.go_to(entry);
                    }
                    _ => slowly!(self.call_value(callee, base, argc, false)),
                }
            }, then Captured;
            TailCall { base, argc, callee } => {
                let callee = at.get(callee);
                let Some(entry) = self.quick_entry(callee, argc) else {
                    slowly!(self.call_value(callee, base, argc, true))
                };
                at.reuse_frame(base, argc, callee);
                at.go_to(entry);
            };
            CallGlobal { .. } => apart!(self.call_global());
            TailCallGlobal { .. } => apart!(self.call_global());
            TailCallInPlace { .. } => apart!(self.call_global());
            CallLinked { base, dst, src, closure, to } => {
                if !at.has_room(base, self.stack_guard) {
                    slowly!(self.deepen_and_retry(base));
                }
                stop_if_interrupted!();
                at.set(dst, at.get(src));
                at.push_frame(base, self.globals.get(closure));
                at.jump(to);
            }, then JumpIs | JumpPair;
            TailCallLinked { base, argc, closure, to } => {
                stop_if_interrupted!();
                at.reuse_frame(base, argc, self.globals.get(closure));
                at.jump(to);
            }, then JumpIs;
            Primitive { dst, index, argc, args } => {
                let args = [at.get(args[0]), at.get(args[1]), at.get(args[2])];
                at.save(self);
                let result = self.run_primitive(index, &args[..argc.into()])?;
                at = Cursor::new(self);
                at.set(dst, result);
                if self.heap.needs_collection() {
                    slowly!(self.collect());
                }
            }, then Return | JumpIs;
            Return { src } => at.return_value(at.get(src)), then Cons;
            ReturnValue { value } => at.return_value(value), then JumpIs;
            Underflow {} => match self.run.saved {
                Value::FALSE => return Ok(self.stack[self.run.base]),
                saved => slowly!(self.resume(saved, self.stack[self.run.base])),
            };
            Apply { has_rest } => apart!(self.spread_and_call(has_rest));
            Capture { dst } => slowly!(self.capture(dst));
            Throw {} => slowly!(self.throw(at.get(1), at.get(2)));
            Header { .. } => unreachable!("nothing jumps to a header");

            Jump { to } => at.jump(to);
            Loop { to } => go_round!(to);
            MoveAndLoop { dst, src, to } => {
                at.set(dst, at.get(src));
                go_round!(to);
            };
            JumpIs { a, value, when, to } => test!(when, to, Some(at.get(a) == value)), then Car | Item;
            JumpEq { a, b, when, to } => test!(when, to, Some(at.get(a) == at.get(b)));
            JumpEqv { a, b, when, to } => {
                let (a, b) = (at.get(a), at.get(b));
                test!(when, to, (!a.is_object() || a == b || !b.is_object()).then_some(a == b));
            };
            JumpEqual { a, b, when, to } => {
                let (a, b) = (at.get(a), at.get(b));
                if a.is_on_heap() && b.is_on_heap() {
                    apart!(self.jump_if_equal(a, b, when, to));
                }
                test!(when, to, Some(a == b));
            }, then Cdr;
            JumpPair { a, when, to } => test!(when, to, Some(at.get(a).is_pair())), then Car;
            JumpSymbol { a, when, to } => test!(when, to, Some(at.get(a).as_symbol().is_some()));
            JumpNumber { a, when, to } => {
                test!(when, to, (!at.get(a).is_object()).then(|| at.get(a).as_int().is_some()))
            };
            JumpKind { a, kind, when, to } => test!(when, to, Some(self.heap.is(kind, at.get(a))));
            JumpMarked { mark, to } => {
                if self.is_innermost_mark(self.globals.get(mark)) {
                    go_round!(to);
                }
            };
            JumpEven { a, when, to } => test!(when, to, at.get(a).as_int().map(|n| n & 1 == 0));
            JumpSame { a, b, when, to } => test!(when, to, small(at.get(a), at.get(b)).map(|(a, b)| a == b)), then Move | Car | Cdr;
            JumpSameAs { a, value, when, to } => test!(when, to, small_and(at.get(a), value).map(|(a, b)| a == b));
            JumpLess { a, b, when, to } => test!(when, to, small(at.get(a), at.get(b)).map(|(a, b)| a < b)), then Car;
            JumpLessThan { a, value, when, to } => test!(when, to, small_and(at.get(a), value).map(|(a, b)| a < b));

            Add { dst, a, b } => store!(dst, sum(small(at.get(a), at.get(b)))), then Return | JumpSame | JumpLess;
            AddValue { dst, a, value } => store!(dst, sum(small_and(at.get(a), value))), then JumpIs | Add | CallLinked;
            Subtract { dst, a, b } => store!(dst, difference(at.get(a), at.get(b))), then Abs;
            Multiply { dst, a, b } => store!(dst, product(at.get(a), at.get(b)));
            Quotient { dst, a, b } => store!(dst, quotient(at.get(a), at.get(b)));
            Remainder { dst, a, b } => store!(dst, remainder(at.get(a), at.get(b)));
            QuotientBy { dst, a, divisor } => {
                store!(dst, divisor.divide(at.get(a)).map(|(quotient, _)| quotient))
            }, then Subtract | AddValue | QuotientBy;
            RemainderBy { dst, a, divisor } => {
                store!(dst, divisor.divide(at.get(a)).map(|(_, remainder)| remainder))
            }, then Subtract | AddValue | RemainderBy;
            Abs { dst, a } => store!(dst, at.get(a).as_int().and_then(|n| Value::checked_int(n.abs()))), then Add | RemainderBy;
            Cons { dst, a, b } => {
                if !self.heap.has_room(2) {
                    slowly!(self.grow_and_retry());
                }
                at.set(dst, self.heap.cons(at.get(a), at.get(b)));
                if self.heap.needs_collection() {
                    slowly!(self.collect());
                }
            }, then Return | Cdr;
            List { dst, first, count } => apart!(self.make_list(dst, first, count));
            Car { dst, a } => store!(dst, self.heap.pair_word(at.get(a), 0)), then Cdr | Call | Item;
            Cdr { dst, a } => store!(dst, self.heap.pair_word(at.get(a), 1)), then JumpPair | AddValue | CallLinked;
            Path { dst, a, path } => store!(dst, self.follow(at.get(a), path.into()));
            Item { dst, a, index } => store!(dst, self.item(at.get(a), index)), then JumpLess | Car;
            ListRef { dst, a, b } => {
                // So short a walk need not be interruptible.
                let index = at.get(b).as_int().and_then(|index| u16::try_from(index).ok());
                store!(dst, index.and_then(|index| self.item(at.get(a), index)));
            };
            VectorRef { dst, a, b } => {
                store!(dst, self.vector_word(at.get(a), at.get(b)).map(|word| self.heap.word(at.get(a), word)))
            };
            VectorSet { dst, a, b, src } => {
                let word = self.vector_word(at.get(a), at.get(b));
                let done = word.map(|word| self.heap.set_word(at.get(a), word, at.get(src)));
                store!(dst, done.map(|()| Value::UNSPECIFIED));
            };
            RecordRef { dst, a, b, field } => store!(dst, self.field(at.get(a), at.get(b), field));
            Field { dst, a, record_type, field } => {
                store!(dst, self.field(at.get(a), self.globals.get(record_type), field))
            };
        }
    }

    /// Where the code is, if it is a closure that takes just these arguments; unless the user has interrupted.
    #[inline(always)]
    pub(super) fn quick_entry(&self, procedure: Value, argc: u16) -> Option<Value> {
        let entry = self.heap.closure_entry(procedure)?;
        (split_address(entry).1 == argc && !self.watch.is_interrupted()).then_some(entry)
    }

    #[inline(always)]
    fn field(&self, record: Value, record_type: Value, field: u16) -> Option<Value> {
        let is_of_type = self.heap.is(Kind::Record, record) && self.heap.word(record, 1) == record_type;
        is_of_type.then(|| self.heap.word(record, 2 + usize::from(field)))
    }

    #[inline(always)]
    fn follow(&self, mut value: Value, mut path: usize) -> Option<Value> {
        while path > 1 {
            value = self.heap.pair_word(value, path & 1)?;
            path >>= 1;
        }
        Some(value)
    }

    #[inline(always)]
    fn item(&self, list: Value, index: u16) -> Option<Value> {
        self.heap.pair_word((0..u32::from(index)).try_fold(list, |rest, _| self.heap.pair_word(rest, 1))?, 0)
    }

    #[inline(always)]
    fn vector_word(&self, vector: Value, index: Value) -> Option<usize> {
        // A negative index becomes a huge one. A `usize` may be too narrow to show that.
        let index = index.as_int()? as u64;
        (index < self.heap.length_of(Kind::Vector, vector)? as u64).then(|| index as usize + 1)
    }
}
