//! Calls of every kind of procedure, from Scheme and from Rust.

use super::{Activation, TRAMPOLINE, Vm};
use crate::scheme::compile::code::{HAS_REST, Op, Reg, address_word, split_address};
use crate::scheme::data::{FEW_ITEMS, Kind, printer};
use crate::scheme::signal::Cause;
use crate::scheme::{Arity, ErrorKind, Result, Signal, Value, with_stack};

/// How deep Scheme and Rust may call each other, as with a search inside a heuristic.
const MAX_ACTIVATIONS: usize = crate::platform::nesting_limit(200, 50);

#[cold]
fn nested_too_deep() -> Signal {
    let message =
        format!("built-ins and the program's procedures call each other more than {MAX_ACTIVATIONS} deep");
    Signal::of_kind(ErrorKind::Limit, message)
}

impl Vm {
    /// The arity and the frame size of a closure.
    #[inline]
    pub(super) fn header(&self, closure: Value) -> (Arity, usize) {
        let Op::Header { required, has_rest, frame_size } =
            self.code.ops[split_address(self.heap.word(closure, 1)).0 - 1]
        else {
            unreachable!("a procedure starts with its header")
        };
        (Arity { min: required.into(), max: (!has_rest).then_some(required.into()) }, frame_size.into())
    }

    /// The first word of the stack that the running procedure does not use.
    #[inline]
    pub(super) fn stack_top(&self) -> usize {
        self.run.frame + self.header(self.stack[self.run.frame]).1
    }

    /// Hands `work` the arguments of the running closure, which must not have changed them.
    #[inline(always)]
    pub fn with_running_arguments<T>(&mut self, work: impl FnOnce(&mut Vm, &[Value]) -> T) -> T {
        let (arity, _) = self.header(self.stack[self.run.frame]);
        let parameters = &self.stack[self.run.frame + 1..];
        let rest = if arity.max.is_none() { parameters[arity.min] } else { Value::NIL };
        if arity.min <= 3 && rest == Value::NIL {
            let first_three = [parameters[0], parameters[1], parameters[2]];
            return work(self, &first_three[..arity.min]);
        }
        let all: Vec<Value> = parameters[..arity.min].iter().copied().chain(self.heap.items(rest)).collect();
        work(self, &all)
    }

    /// The fewest and the most arguments that it takes, if it is a procedure.
    pub fn arity(&self, procedure: Value) -> Option<Arity> {
        if procedure.is_closure() {
            return Some(self.header(procedure).0);
        }
        if let Some((index, _)) = procedure.as_primitive() {
            return Some(self.catalog.primitives[usize::from(index)].arity);
        }
        match self.heap.kind(procedure)? {
            Kind::Parameter => Some(Arity { min: 0, max: Some(1) }),
            Kind::Cases => (self.heap.fields(Kind::Cases, procedure)?.iter())
                .map(|&closure| self.header(closure).0)
                .reduce(|a, b| Arity { min: a.min.min(b.min), max: a.max.zip(b.max).map(|(a, b)| a.max(b)) }),
            _ => self.heap.any_foreign(procedure)?.arity(),
        }
    }

    /// The name under which a procedure was defined.
    pub fn procedure_name(&self, procedure: Value) -> Option<String> {
        printer::procedure_name(&self.heap, &self.symbols, procedure)
    }

    /// Calls a procedure from Rust. The collector may run, so root what you need afterwards.
    pub fn apply(&mut self, procedure: Value, args: &[Value]) -> Result {
        let depth = self.outer_runs.len();
        if depth == MAX_ACTIVATIONS {
            return Err(nested_too_deep());
        }
        let base = self.stack_top();
        self.ensure_stack(base + args.len() + 4)?;
        self.outer_runs.push(self.run);
        self.last_activation += 1;
        let id = if depth == 0 { 0 } else { self.last_activation };
        self.run = Activation { id, base, frame: base + 1, next: 0, saved: Value::FALSE };
        self.stack[base] = address_word(0, 0);
        let entered = self.enter(procedure, args);
        // Only nested searches use much of Rust's stack, and looking costs a heuristic's caller time.
        let result = match depth {
            ..2 => entered.and_then(|()| self.execute()).or_else(|signal| self.finish(Err(signal))),
            _ => with_stack(|| self.finish(entered)),
        };
        self.run = self.outer_runs.pop().expect("it was pushed above");
        result
    }

    #[inline(always)]
    fn enter(&mut self, procedure: Value, args: &[Value]) -> Result<()> {
        let frame = self.run.frame;
        if let [arg] = *args
            && let Some(entry) = self.quick_entry(procedure, 1)
        {
            // A heuristic's call.
            self.stack[frame..frame + 2].copy_from_slice(&[procedure, arg]);
            self.run.next = split_address(entry).0;
            return self.collect_if_due();
        }
        let trampoline = self.registers.handwritten[TRAMPOLINE];
        (self.stack[frame], self.stack[frame + 2]) = (trampoline, procedure);
        self.stack[frame + 3..][..args.len()].copy_from_slice(args);
        self.run.next = split_address(self.heap.word(trampoline, 1)).0;
        self.call(2, args.len(), true)
    }

    /// Runs the activation to its end, through any handlers and escapes on the way.
    #[inline(never)]
    fn finish(&mut self, mut step: Result<()>) -> Result {
        loop {
            let signal = match step.and_then(|()| self.execute()) {
                Ok(value) => return Ok(value),
                Err(signal) => signal,
            };
            step = match *signal.0 {
                Cause::Fault(_) | Cause::Raise(_) => self.raise(signal),
                Cause::Escape if self.is_escaping_here() => {
                    self.throw(self.registers.escaping[0], self.registers.escaping[1])
                }
                Cause::Escape | Cause::Uncaught(_) => return Err(signal),
            };
        }
    }

    /// Links the last instruction, a call of a global, and has it run again; or else makes the call.
    #[inline(never)]
    pub(super) fn call_global(&mut self) -> Result<()> {
        let (at, frame) = (self.run.next - 1, self.run.frame);
        let call = self.code.ops[at];
        let (Op::CallGlobal { global, .. }
        | Op::TailCallGlobal { global, .. }
        | Op::TailCallInPlace { global, .. }) = call
        else {
            unreachable!("it is a call of a global")
        };
        let callee = self.value_of(global)?;
        // A procedure with a rest parameter cannot be linked, so each of its calls comes here.
        let has_rest =
            self.heap.closure_entry(callee).is_some_and(|entry| split_address(entry).1 == HAS_REST);
        if !has_rest && self.link(at, callee).is_some() {
            self.run.next = at;
            return Ok(());
        }
        let (base, argc) = match call {
            Op::CallGlobal { base, argc, dst, src, .. } => {
                self.stack[frame + usize::from(dst)] = self.stack[frame + usize::from(src)];
                (base, argc)
            }
            Op::TailCallGlobal { base, argc, .. } => (base, argc),
            Op::TailCallInPlace { argc, .. } => {
                self.move_registers(1, usize::from(argc) + 3, argc.into());
                (argc + 2, argc)
            }
            _ => unreachable!("it is a call of a global"),
        };
        self.stack[frame + usize::from(base)] = callee;
        let is_tail = !matches!(call, Op::CallGlobal { .. });
        if has_rest && self.header(callee).0.allows(argc.into()) {
            return self.enter_closure(callee, base.into(), argc.into(), is_tail);
        }
        self.call(base.into(), argc.into(), is_tail)
    }

    /// Copies registers from the first on. They are too few to be worth a call of `memmove`.
    #[inline(always)]
    fn move_registers(&mut self, from: usize, to: usize, count: usize) {
        let registers = &mut self.stack[self.run.frame..];
        for index in 0..count {
            // Opaque, or the compiler makes that call after all.
            std::hint::black_box(());
            registers[to + index] = registers[from + index];
        }
    }

    #[inline(never)]
    pub(super) fn call_value(&mut self, callee: Value, base: Reg, argc: u16, is_tail: bool) -> Result<()> {
        if let Some((index, _)) = callee.as_primitive()
            && argc <= 3
            && self.catalog.primitives[usize::from(index)].arity.allows(argc.into())
        {
            let args = [1, 2, 3].map(|place| self.stack[self.run.frame + usize::from(base) + place]);
            let result = self.run_primitive(index, &args[..argc.into()])?;
            return self.store_new(base - 1, result);
        }
        self.stack[self.run.frame + usize::from(base)] = callee;
        self.call(base.into(), argc.into(), is_tail)
    }

    /// The closure, or the clause of a `case-lambda`, that takes so many arguments.
    #[inline]
    pub(in crate::scheme) fn clause_for(&self, procedure: Value, argc: usize) -> Option<Value> {
        let fits = |closure: Value| self.header(closure).0.allows(argc);
        if procedure.is_closure() {
            return fits(procedure).then_some(procedure);
        }
        self.heap.fields(Kind::Cases, procedure)?.iter().copied().find(|&clause| fits(clause))
    }

    /// Calls whatever is in register `base`, on the `argc` registers after it.
    pub(super) fn call(&mut self, base: usize, argc: usize, is_tail: bool) -> Result<()> {
        let at = self.run.frame + base;
        let callee = self.stack[at];
        let Some(closure) = self.clause_for(callee, argc) else {
            self.stop_if_interrupted()?;
            // A copy of a fixed length takes no call and no loop.
            self.stack[at - 1] = match self.stack[at + 1..].first_chunk::<FEW_ITEMS>() {
                Some(&args) if argc <= FEW_ITEMS => self.call_native(callee, &args[..argc])?,
                _ => self.call_native(callee, &Vec::from(&self.stack[at + 1..][..argc]))?,
            };
            return self.collect_if_due();
        };
        self.enter_closure(closure, base, argc, is_tail)
    }

    /// Any loop whose length the program chooses must call this.
    #[inline(always)]
    pub fn stop_if_interrupted(&self) -> Result<()> {
        if self.watch.is_interrupted() { Err(Signal::interrupted()) } else { Ok(()) }
    }

    /// Starts a closure that takes the `argc` registers after `base`.
    #[inline(always)]
    fn enter_closure(&mut self, closure: Value, base: usize, argc: usize, is_tail: bool) -> Result<()> {
        self.stop_if_interrupted()?;
        let at = self.run.frame + base;
        self.ensure_stack(at)?;
        let (arity, _) = self.header(closure);
        let mut length = 1 + argc;
        if arity.max.is_none() {
            let rest = at + 1 + arity.min;
            self.stack[rest] = self.heap.list_of(self.stack[rest..at + length].iter().copied(), Value::NIL);
            length = 2 + arity.min;
        }
        self.stack[at] = closure;
        if is_tail {
            self.move_registers(base, 0, length);
        } else {
            self.stack[at - 1] = address_word(self.run.next, base as u16);
            self.run.frame = at;
        }
        self.run.next = split_address(self.heap.word(closure, 1)).0;
        self.collect_if_due()
    }

    #[inline]
    fn call_native(&mut self, callee: Value, args: &[Value]) -> Result {
        if let Some((index, _)) = callee.as_primitive()
            && self.catalog.primitives[usize::from(index)].arity.allows(args.len())
        {
            return self.run_primitive(index, args);
        }
        match self.arity(callee) {
            None => return Err(self.not_a_procedure(callee)),
            Some(arity) if !arity.allows(args.len()) || self.heap.is(Kind::Cases, callee) => {
                return Err(self.wrong_argument_count(callee, args.len()));
            }
            Some(_) => {}
        }

        if let Some(object) = self.heap.any_foreign(callee).cloned() {
            return object.call(self, callee, args).map_err(|signal| signal.blame(|| object.describe()));
        }
        let &[mut value] = args else { return Ok(self.parameter(callee)) };
        let (parameter, converter) = (self.heap.root(callee), self.heap.word(callee, 2));
        if converter.is_true() {
            value = self.apply(converter, &[value])?;
        }
        self.set_parameter(parameter.get(), value);
        Ok(Value::UNSPECIFIED)
    }

    #[inline(always)]
    pub(super) fn run_primitive(&mut self, index: u16, args: &[Value]) -> Result {
        let run = self.catalog.primitives[usize::from(index)].run;
        run(self, args).map_err(|signal| self.blame_primitive(signal, index))
    }

    #[cold]
    fn blame_primitive(&self, signal: Signal, index: u16) -> Signal {
        signal.blame(|| self.catalog.primitives[usize::from(index)].name.to_owned())
    }

    /// See [`Op::Apply`].
    #[inline(never)]
    pub(super) fn spread_and_call(&mut self, has_rest: bool) -> Result<()> {
        const BASE: usize = 4;
        let frame = self.run.frame;
        // As in `(apply + items)`: a primitive needs no frame, so its arguments need not go on the stack.
        if !has_rest
            && let Some((index, _)) = self.stack[frame + 1].as_primitive()
            && let Some(args) = self.heap.few_items(&[self.stack[frame + 2]], &mut [Value::ZERO; FEW_ITEMS])
            && self.catalog.primitives[usize::from(index)].arity.allows(args.len())
        {
            let result = self.run_primitive(index, args)?;
            return self.store_new(BASE as Reg - 1, result);
        }
        let (mut argc, mut rest) = (0, self.stack[frame + 2]);
        let (leading, last) = match has_rest {
            true => self.heap.items(rest).enumerate().last().unwrap_or((0, Value::NIL)),
            false => (0, rest),
        };
        let length = self.list_length(last).map_err(|signal| signal.blame(|| "apply".to_owned()))?;
        self.ensure_stack(frame + BASE + leading + length + 1)?;
        self.stack[frame + BASE] = self.stack[frame + 1];
        while let Some((arg, next)) = self.heap.pair(if argc == leading { last } else { rest }) {
            (argc, rest) = (argc + 1, next);
            self.stack[frame + BASE + argc] = arg;
        }
        self.call(BASE, argc, true)
    }

    #[cold]
    fn wrong_argument_count(&self, callee: Value, argc: usize) -> Signal {
        let name = self.procedure_name(callee);
        let expected = self.arity(callee).filter(|arity| !arity.allows(argc));
        let expected =
            expected.map_or_else(|| "another number of arguments".to_owned(), |arity| arity.to_string());
        let hint = match self.sources.place(self.procedure_span(callee)) {
            Some(place) => Some(format!("it is defined at {place}")),
            None => (name.as_deref().and_then(|name| self.catalog.find(name)))
                .map(|entry| format!("it is called as {}", entry.usage_and_help().0)),
        };
        let who = name.unwrap_or_else(|| "a lambda".to_owned());
        Signal::error(format!("{who}: expected {expected}, but got {argc}")).maybe_hint(hint).unblamed()
    }

    #[cold]
    fn not_a_procedure(&self, callee: Value) -> Signal {
        let text = self.call_text().unwrap_or_default();
        let word = text
            .get(1..)
            .and_then(|rest| rest.split(crate::scheme::read::ends_word).next())
            .unwrap_or_default();
        // What stands first may be a call itself, as in ((length queue) = 0).
        let mut depth = 0;
        let is_gap = |c: char| {
            depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            depth == 0 && c.is_whitespace()
        };
        let (first, rest) = text.get(1..).and_then(|inside| inside.split_once(is_gap)).unwrap_or_default();
        let hint = match word {
            _ if !self.is_in_users_code() => None,
            _ if let Some(operator @ ("+" | "-" | "*" | "/" | "=" | "<" | ">" | "<=" | ">=")) =
                rest.split_whitespace().next() =>
            {
                let assignment = (operator == "=" && !word.is_empty())
                    .then(|| format!("; to change {word}, write (set! {word} ...)"));
                Some(format!(
                    "the operator comes first, as in ({operator} {first} ...){}",
                    assignment.unwrap_or_default()
                ))
            }
            "" => Some("brackets call what stands first in them: is there a pair too many?".to_owned()),
            _ if self.catalog.find(word).is_some() => {
                Some(format!("a variable called {word} hides the built-in {word} here"))
            }
            _ => Some(format!("brackets call what stands first in them; for its value alone, write {word}")),
        };
        Signal::error(format!("{} is not a procedure, and cannot be called", self.show(callee)))
            .maybe_hint(hint)
            .unblamed()
    }
}
