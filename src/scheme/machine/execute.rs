//! The loop that runs instructions. It holds their common cases only, and leaves the rest to
//! methods of [`Vm`], which find the machine's place in `self.run`.

use super::Vm;
use super::cursor::Cursor;
use crate::scheme::compile::code::{Op, Outcome, split_address};
use crate::scheme::data::Kind;
use crate::scheme::{Result, Signal, Value};

/// The index of a closure's first captured variable, after its header, entry and name.
const CAPTURED: usize = 3;

/// Two small integers, still shifted left by their tag.
#[inline(always)]
fn small(a: Value, b: Value) -> Option<(i64, i64)> {
    ((a.bits() | b.bits()) & 1 == 0).then_some((a.bits() as i64, b.bits() as i64))
}

/// Two small integers that are not negative and fit the processor's quickest division.
#[inline(always)]
fn divisible(a: Value, b: Value) -> Option<(u32, u32)> {
    ((a.bits() | b.bits()) & !0xffff_fffe == 0 && b != Value::ZERO)
        .then_some((a.bits() as u32, b.bits() as u32))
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
                    Some(answer) if answer == $when => at.jump(std::hint::black_box($to)),
                    Some(_) => {}
                    None => slowly!(self.call_site()),
                }
            };
        }
        macro_rules! allocated {
            ($dst:expr, $value:expr) => {{
                let value = $value;
                at.set($dst, value);
                if self.heap.needs_collection() {
                    slowly!(self.collect_garbage());
                }
            }};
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
                Op::MakeCell { reg } => allocated!(reg, self.heap.object(Kind::Cell, &[at.get(reg)])),
                Op::FromCell { dst, cell, name } => match self.heap.word(at.get(cell), 1) {
                    Value::UNBOUND => slowly!(self.used_too_early(name)),
                    value => at.set(dst, value),
                },
                Op::SetCell { cell, src } => self.heap.set_word(at.get(cell), 1, at.get(src)),
                Op::Closure { first, count, shape } => {
                    let captured = (first..first + count).map(|reg| at.get(reg));
                    let [entry, name] = [1, 2].map(|word| self.heap.word(self.globals.get(shape), word));
                    allocated!(first, self.heap.closure(entry, name, captured));
                }
                Op::Cases { first, count } => {
                    let closures: Vec<Value> = (first..first + count).map(|reg| at.get(reg)).collect();
                    allocated!(first, self.heap.object(Kind::Cases, &closures));
                }

                Op::Call { base, argc } => match self.quick_entry(at.get(base), argc) {
                    Some(entry) if at.has_room(base, self.stack_guard) => at.call(base, entry),
                    _ => slowly!(self.call(base.into(), argc.into(), false)),
                },
                Op::CallGlobal { base, argc, global } => {
                    let callee = self.globals.get(global);
                    at.set(base, callee);
                    match self.quick_entry(callee, argc) {
                        Some(entry) if at.has_room(base, self.stack_guard) => at.call(base, entry),
                        _ if callee == Value::UNBOUND => slowly!(self.load_and_retry(global)),
                        _ => slowly!(self.call(base.into(), argc.into(), false)),
                    }
                }
                Op::TailCall { base, argc } => match self.quick_entry(at.get(base), argc) {
                    Some(entry) => at.tail_call(at.get(base), base, argc, entry),
                    None => slowly!(self.call(base.into(), argc.into(), true)),
                },
                Op::TailCallGlobal { base, argc, global } => {
                    let callee = self.globals.get(global);
                    match self.quick_entry(callee, argc) {
                        Some(entry) => at.tail_call(callee, base, argc, entry),
                        None if callee == Value::UNBOUND => slowly!(self.load_and_retry(global)),
                        None => {
                            at.set(base, callee);
                            slowly!(self.call(base.into(), argc.into(), true));
                        }
                    }
                }
                Op::Primitive { dst, index, argc, args } => {
                    let args = args.map(|reg| at.get(reg));
                    at.save(self);
                    let result = self.run_primitive(index, &args[..argc.into()])?;
                    at = Cursor::new(self);
                    allocated!(dst, result);
                }
                Op::Return { src } => at.return_value(at.get(src)),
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
                    store!(dst, divisible(at.get(a), at.get(b)).map(|(a, b)| Value::int((a / b).into())))
                }
                Op::Remainder { dst, a, b } => {
                    store!(dst, divisible(at.get(a), at.get(b)).map(|(a, b)| shifted((a % b).into())))
                }
                Op::Abs { dst, a } => {
                    store!(dst, small(at.get(a), Value::ZERO).and_then(|(a, _)| a.checked_abs()).map(shifted))
                }
                Op::Cons { dst, a, b } => allocated!(dst, self.heap.cons(at.get(a), at.get(b))),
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

    /// The entry of a closure that takes just these arguments, unless the user has interrupted.
    #[inline(always)]
    pub(super) fn quick_entry(&self, callee: Value, argc: u16) -> Option<Value> {
        let entry = callee.is_closure().then(|| self.heap.word(callee, 1))?;
        (split_address(entry).1 == argc && !self.watch.is_interrupted()).then_some(entry)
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
        let index = index.as_int()? as usize;
        (index < self.heap.length_of(Kind::Vector, vector)?).then(|| index + 1)
    }

    /// Makes the call that the last instruction stands for, since it was not the common case.
    #[inline(never)]
    fn call_site(&mut self) -> Result<()> {
        use crate::scheme::compile::code::Operand;
        let site = self.code.notes[self.run.next - 1].site.expect("an instruction that can fail has a site");
        let site = &self.code.sites[site as usize];
        let value_of = |operand: &Operand| match *operand {
            Operand::Register(reg) => self.stack[self.run.frame + usize::from(reg)],
            Operand::Immediate(value) => value,
        };
        let args: smallvec::SmallVec<[Value; 4]> = site.operands.iter().map(value_of).collect();
        let (outcome, end) = (site.outcome, site.ops.end);
        let target = if let Outcome::Branch(_) = outcome { site.branch_target(&self.code.ops) } else { end };
        let result = self.run_primitive(site.primitive, &args)?;
        self.run.next = match outcome {
            Outcome::Value(dst) => {
                self.stack[self.run.frame + usize::from(dst)] = result;
                end
            }
            Outcome::Branch(when) if result.is_true() == when => target,
            Outcome::Branch(_) => end,
        };
        self.collect_if_due()
    }
}
