//! The work of instructions that is kept out of the loop, whose registers it would crowd.

use super::Vm;
use crate::scheme::compile::code::{Offset, Reg};
use crate::scheme::data::Kind;
use crate::scheme::globals::Global;
use crate::scheme::{Result, Signal, Value};

impl Vm {
    /// Sets a register to a value that may just have been allocated.
    #[inline(always)]
    pub(super) fn store_new(&mut self, dst: Reg, value: Value) -> Result<()> {
        self.stack[self.run.frame + usize::from(dst)] = value;
        self.collect_if_due()
    }

    #[inline(never)]
    pub(super) fn make_cell(&mut self, reg: Reg) -> Result<()> {
        let cell = self.heap.object(Kind::Cell, &[self.stack[self.run.frame + usize::from(reg)]]);
        self.store_new(reg, cell)
    }

    #[inline(never)]
    pub(super) fn make_list(&mut self, dst: Reg, first: Reg, count: u16) -> Result<()> {
        let items = &self.stack[self.run.frame + usize::from(first)..][..count.into()];
        let list = self.heap.list_of(items.iter().copied(), Value::NIL);
        self.store_new(dst, list)
    }

    #[inline(never)]
    pub(super) fn make_closure(&mut self, first: Reg, count: u16, shape: Global) -> Result<()> {
        let [entry, name] = [1, 2].map(|word| self.heap.word(self.globals.get(shape), word));
        let captured = &self.stack[self.run.frame + usize::from(first)..][..count.into()];
        let closure = self.heap.closure(entry, name, captured.iter().copied());
        self.store_new(first, closure)
    }

    #[inline(never)]
    pub(super) fn make_cases(&mut self, first: Reg, count: u16) -> Result<()> {
        let clauses = &self.stack[self.run.frame + usize::from(first)..][..count.into()];
        let cases = self.heap.object(Kind::Cases, clauses);
        self.store_new(first, cases)
    }

    #[inline(never)]
    pub(super) fn jump_if_equal(&mut self, a: Value, b: Value, when: bool, to: Offset) -> Result<()> {
        if self.heap.equal(a, b) == when {
            if to < 0 && self.watch.is_interrupted() {
                return Err(Signal::interrupted());
            }
            self.run.next = self.run.next.wrapping_add_signed(to as isize);
        }
        Ok(())
    }

    #[cold]
    pub(super) fn grow_and_retry(&mut self) -> Result<()> {
        self.heap.grow(2);
        self.run.next -= 1;
        Ok(())
    }

    #[cold]
    pub(super) fn deepen_and_retry(&mut self, base: Reg) -> Result<()> {
        self.ensure_stack(self.run.frame + usize::from(base)).map(|()| self.run.next -= 1)
    }
}
