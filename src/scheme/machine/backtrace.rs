//! Walks the frames, to say where in the user's program the machine is.

use std::ops::ControlFlow;

use super::Vm;
use crate::scheme::compile::code::{Op, split_address};
use crate::scheme::data::Kind;
use crate::scheme::dialect::without_prefix;
use crate::scheme::{Span, Value};

/// The innermost calls that a backtrace shows; the outermost is always shown too.
const CALLS_SHOWN: usize = 6;

impl Vm {
    /// Visits each frame's closure and the instruction that it is at, from the innermost.
    fn walk<T>(&self, mut visit: impl FnMut(Value, usize) -> ControlFlow<T>) -> ControlFlow<T> {
        for run in [&self.run].into_iter().chain(self.outer_runs.iter().skip(1).rev()) {
            if run.next > 0 && !self.outer_runs.is_empty() {
                visit(self.stack[run.frame], run.next - 1)?;
            }
            let mut piece = Some((&self.stack[run.base..run.frame], run.saved));
            while let Some((mut words, below)) = piece {
                while words.len() > 1 {
                    let (next, distance) = split_address(words[words.len() - 1]);
                    let frame = words.len() - usize::from(distance);
                    visit(words[frame], next - 1)?;
                    words = &words[..frame];
                }
                piece = self.segment(below);
            }
        }
        ControlFlow::Continue(())
    }

    /// Where the user wrote an instruction. A record's accessors were written by a macro, and their
    /// errors are their caller's.
    fn written_at(&self, op: usize) -> Span {
        match self.code.ops[op] {
            Op::RecordRef { .. } if matches!(self.code.ops[op + 1], Op::Return { .. }) => Span::NONE,
            _ => self.code.notes[op].span,
        }
    }

    /// The innermost instruction of the user's own code.
    fn users_op(&self) -> Option<usize> {
        let found = self.walk(|_, op| {
            if self.written_at(op).is_users() { ControlFlow::Break(op) } else { ControlFlow::Continue(()) }
        });
        found.break_value()
    }

    pub(super) fn is_in_users_code(&self) -> bool {
        self.run.next > 0 && self.code.notes[self.run.next - 1].span.is_users()
    }

    pub(in crate::scheme) fn call_span(&self) -> Span {
        self.users_op().map_or(Span::NONE, |op| self.code.notes[op].span)
    }

    /// The innermost call in the user's program, as it was written.
    pub fn call_text(&self) -> Option<String> {
        self.sources.text(self.call_span()).map(str::to_owned)
    }

    /// Where a closure was written. Any other procedure has no place.
    pub(super) fn procedure_span(&self, procedure: Value) -> Span {
        let Some(entry) = self.heap.closure_entry(procedure) else { return Span::NONE };
        self.code.notes[split_address(entry).0 - 1].span
    }

    /// A procedure of the user's, as it was written.
    pub fn procedure_text(&self, procedure: Value) -> Option<&str> {
        self.sources.text(self.procedure_span(procedure))
    }

    /// The values that a procedure was made with: a closure's variables, or a Rust object's slots.
    pub fn captured(&self, procedure: Value) -> Vec<Value> {
        if !procedure.is_closure() {
            return self.heap.slots(procedure).to_vec();
        }
        let header = self.heap.word(procedure, 0);
        (3..)
            .take_while(|&word| header != Kind::Closure.header(word - 1))
            .map(|word| self.heap.word(procedure, word))
            .collect()
    }

    /// The public name of the built-in that the user's code is waiting for.
    pub(super) fn builtin_called_by_user(&self) -> Option<&str> {
        let Op::CallGlobal { global, .. } = self.code.as_compiled(self.users_op()?) else { return None };
        let about = self.globals.about(global);
        let is_users = about.is_declared && about.owner != crate::scheme::expand::EnvId::BUILTIN;
        Some(self.catalog.find(without_prefix(self.symbols.name(about.name?))).filter(|_| !is_users)?.name)
    }

    /// A line for each of the user's own calls that are under way, with repeats counted.
    pub(super) fn backtrace(&self) -> Vec<String> {
        let mut calls: Vec<(Value, Span, usize)> = Vec::new();
        let (mut outermost, mut left_out) = (None, 0);
        let _: ControlFlow<()> = self.walk(|closure, op| {
            let (name, span) = (self.heap.word(closure, 2), self.written_at(op));
            let is_full = calls.len() == CALLS_SHOWN;
            match calls.last_mut() {
                _ if !span.is_users() => {}
                Some((_, last, count)) if *last == span && outermost.is_none() => *count += 1,
                _ if is_full => left_out += usize::from(outermost.replace((name, span, 1)).is_some()),
                _ => calls.push((name, span, 1)),
            }
            ControlFlow::Continue(())
        });
        if let [(Value::FALSE, _, 1)] = calls[..] {
            return Vec::new();
        }
        let describe = |(name, span, count): (Value, Span, usize)| {
            let place = self.sources.place(span)?;
            let times = if count > 1 { format!(" ({count} times)") } else { String::new() };
            Some(match name.as_symbol() {
                Some(name) => format!("in {}, at {place}{times}", self.symbols.name(name)),
                None => format!("at {place}{times}"),
            })
        };
        let gap = (left_out > 0).then(|| format!("... {left_out} more calls"));
        calls.into_iter().filter_map(describe).chain(gap).chain(outermost.and_then(describe)).collect()
    }
}
