//! Unchecked access to the next instruction and to the running frame's registers.
//!
//! This is the machine's only `unsafe` code; docs/performance.md gives what it gains. It rests on
//! three invariants, which debug builds assert:
//!
//! 1. Every procedure ends in a return or a jump, and jumps, entries and return addresses all point
//!    at instructions. Only the compiler makes them, and programs can neither see nor forge them.
//! 2. An instruction names only registers below its procedure's frame size, and the stack always
//!    reaches `largest_frame` words past the running frame (see `Vm::resize_stack`).
//! 3. A cursor is taken anew after anything that may move the stack or the code.

use super::Vm;
use crate::scheme::Value;
use crate::scheme::compile::code::{OP_BYTES, Offset, Op, Reg};

#[derive(Clone, Copy)]
pub struct Callee {
    pub closure: Value,
    pub entry: Value,
}

pub struct Cursor {
    code: *const Op,
    next: *const Op,
    frame: *mut Value,
    #[cfg(debug_assertions)]
    bounds: (std::ops::Range<*const Op>, std::ops::Range<*const Value>),
}

impl Cursor {
    #[inline(always)]
    pub fn new(vm: &mut Vm) -> Cursor {
        let code = vm.code.ops.as_ptr();
        Cursor {
            #[cfg(debug_assertions)]
            bounds: (vm.code.ops.as_ptr_range(), vm.stack.as_ptr_range()),
            code,
            next: code.wrapping_add(vm.run.next),
            frame: vm.stack.as_mut_ptr().wrapping_add(vm.run.frame),
        }
    }

    /// Tells the machine where it is, before anything else looks.
    #[inline(always)]
    pub fn save(&self, vm: &mut Vm) {
        vm.run.next = (self.next.addr() - self.code.addr()) / OP_BYTES;
        vm.run.frame = (self.frame.addr() - vm.stack.as_ptr().addr()) / size_of::<Value>();
    }

    /// The next instruction, which is good until the cursor is saved.
    #[inline(always)]
    pub fn fetch<'code>(&mut self) -> &'code Op {
        #[cfg(debug_assertions)]
        assert!(self.bounds.0.contains(&self.next));
        // SAFETY: invariants 1 and 3.
        let op = unsafe { &*self.next };
        self.next = self.next.wrapping_add(1);
        op
    }

    #[inline(always)]
    fn slot(&self, index: isize) -> *mut Value {
        let slot = self.frame.wrapping_offset(index);
        #[cfg(debug_assertions)]
        assert!(self.bounds.1.contains(&slot.cast_const()));
        slot
    }

    #[inline(always)]
    fn read(&self, index: isize) -> Value {
        // SAFETY: invariants 2 and 3. Index -1 is the return address, which every frame has.
        unsafe { self.slot(index).read() }
    }

    #[inline(always)]
    fn write(&mut self, index: isize, value: Value) {
        // SAFETY: as for `read`.
        unsafe { self.slot(index).write(value) }
    }

    #[inline(always)]
    pub fn get(&self, reg: Reg) -> Value {
        self.read(reg as isize)
    }

    #[inline(always)]
    pub fn set(&mut self, reg: Reg, value: Value) {
        self.write(reg as isize, value);
    }

    #[inline(always)]
    pub fn jump(&mut self, to: Offset) {
        self.next = self.next.wrapping_offset(to as isize);
    }

    #[inline(always)]
    fn go_to(&mut self, address: Value) {
        self.next = self.code.wrapping_byte_add((address.bits() >> 32) as usize);
    }

    /// Whether the frame that starts at register `base` would lie below `guard`.
    #[inline(always)]
    pub fn has_room(&self, base: Reg, guard: usize) -> bool {
        self.frame.wrapping_add(base.into()).addr() < guard
    }

    #[inline(always)]
    pub fn call(&mut self, base: Reg, Callee { closure, entry }: Callee) {
        let return_address = ((self.next.addr() - self.code.addr()) as u64) << 32 | u64::from(base) << 1;
        self.frame = self.frame.wrapping_add(base.into());
        self.write(-1, Value::from_bits(return_address));
        self.set(0, closure);
        self.go_to(entry);
    }

    #[inline(always)]
    pub fn tail_call(&mut self, base: Reg, argc: u16, Callee { closure, entry }: Callee) {
        self.set(0, closure);
        for index in 1..=argc as isize {
            // Opaque, or the compiler makes a vector loop of what is two or three words.
            std::hint::black_box(());
            self.write(index, self.read(base as isize + index));
        }
        self.go_to(entry);
    }

    #[inline(always)]
    pub fn return_value(&mut self, value: Value) {
        let address = self.read(-1);
        self.write(-1, value);
        self.frame = self.frame.wrapping_sub(address.bits() as u32 as usize >> 1);
        self.go_to(address);
    }
}
