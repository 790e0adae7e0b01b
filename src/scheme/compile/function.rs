//! One procedure while it is being compiled: its instructions, labels and registers.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::code::{Note, Offset, Op, Reg, Site};
use crate::scheme::expand::tree::{Var, Variable};
use crate::scheme::globals::Global;
use crate::scheme::{ErrorKind, Result, Signal, Span};

const MAX_REGISTERS: usize = 60_000;

#[derive(Clone, Copy)]
pub struct Label(usize);

/// Where a variable of this procedure lives.
#[derive(Clone, Copy)]
pub enum Place {
    Register(Reg),
    Captured(u16),
    /// A procedure that captures nothing is made once, by the compiler.
    Constant(Global),
}

#[derive(Clone)]
pub struct LoopHead {
    pub start: Label,
    pub params: Vec<(Var, Reg)>,
}

pub type VarKey = *const Variable;

#[derive(Default)]
pub struct Function {
    pub ops: Vec<Op>,
    pub notes: Vec<Note>,
    pub sites: Vec<Site>,
    /// Calls that are not tail calls only for as long as the global is the built-in.
    pub kept_frames: Vec<(Global, usize)>,
    pub places: FxHashMap<VarKey, Place>,
    pub loops: FxHashMap<VarKey, LoopHead>,
    pub captured: Vec<Var>,
    /// The variables in registers 1 and up.
    pub params: Vec<Var>,
    /// The first register that is not in use.
    pub free: Reg,
    pub frame_size: Reg,
    /// The span of the call or variable that is being compiled.
    pub span: Span,
    labels: Vec<Option<usize>>,
    jumps: Vec<(usize, Label)>,
    /// Instructions before this may be jumped past, and so cannot be fused with later ones.
    barrier: usize,
}

impl Function {
    pub fn emit(&mut self, op: Op) {
        let fused = match (self.ops[self.barrier..].last(), op) {
            (Some(&Op::Move { dst, src }), Op::Move { dst: dst2, src: src2 }) => {
                Some(Op::Move2 { dst, src, dst2, src2 })
            }
            (Some(&Op::Move { dst, src }), Op::Loop { to }) => Some(Op::MoveAndLoop { dst, src, to }),
            (Some(&Op::Move { dst, src }), Op::CallGlobal { base, argc, global, .. }) => {
                Some(Op::CallGlobal { base, argc, global, dst, src })
            }
            _ => None,
        };
        if fused.is_some() {
            self.ops.pop();
            self.notes.pop();
        }
        self.ops.push(fused.unwrap_or(op));
        self.notes.push(Note { span: self.span, site: None });
    }

    /// Keeps the next instruction from being fused with the last.
    pub fn separate(&mut self) {
        self.barrier = self.ops.len();
    }

    pub fn emit_move(&mut self, dst: Reg, src: Reg) {
        if dst != src {
            self.emit(Op::Move { dst, src });
        }
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(None);
        Label(self.labels.len() - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label.0] = Some(self.ops.len());
        self.separate();
    }

    pub fn is_placed(&self, label: Label) -> bool {
        self.labels[label.0].is_some()
    }

    pub fn emit_jump(&mut self, op: Op, label: Label) {
        self.emit(op);
        self.jumps.push((self.ops.len() - 1, label));
    }

    /// Takes back a last jump to `label`, which is about to be placed.
    pub fn fall_into(&mut self, label: Label) {
        let is_last_jump = |&(index, to): &(usize, Label)| index + 1 == self.ops.len() && to.0 == label.0;
        if matches!(self.ops[self.barrier..].last(), Some(Op::Jump { .. }))
            && self.jumps.last().is_some_and(is_last_jump)
        {
            self.ops.pop();
            self.notes.pop();
            self.jumps.pop();
        }
        self.place(label);
    }

    /// Records that the instructions of `site` stand for a call.
    pub fn add_site(&mut self, site: Site) -> Result<()> {
        self.ensure_registers(site.operands.len() + 3)?;
        for note in &mut self.notes[site.ops.clone()] {
            note.site = Some(self.sites.len() as u32);
        }
        self.sites.push(site);
        self.separate();
        Ok(())
    }

    pub fn ensure_registers(&mut self, count: usize) -> Result<()> {
        let needed = usize::from(self.free) + count;
        if needed > MAX_REGISTERS {
            let message =
                format!("a procedure can hold at most {MAX_REGISTERS} variables and arguments at once");
            return Err(Signal::of_kind(ErrorKind::Limit, message).at(self.span).unblamed());
        }
        self.frame_size = self.frame_size.max(needed as Reg);
        Ok(())
    }

    pub fn new_register(&mut self) -> Result<Reg> {
        self.ensure_registers(1)?;
        self.free += 1;
        Ok(self.free - 1)
    }

    pub fn bind(&mut self, var: &Var, place: Place) {
        self.places.insert(Rc::as_ptr(var), place);
    }

    pub fn resolve_jumps(&mut self) {
        for &(index, label) in &self.jumps {
            if let (Some(offset), Some(target)) = (self.ops[index].offset_mut(), self.labels[label.0]) {
                *offset = target as Offset - index as Offset - 1;
            }
        }
        // A jump to a jump, such as from the end of an `if` to the end of a loop, may as well be that one.
        for index in (0..self.ops.len()).rev() {
            let Op::Jump { to: distance } = self.ops[index] else { continue };
            let target = (index + 1).wrapping_add_signed(distance as isize);
            let mut op = self.ops[target];
            if matches!(op, Op::Jump { .. } | Op::Loop { .. } | Op::MoveAndLoop { .. } | Op::Return { .. }) {
                op.offset_mut().into_iter().for_each(|to| *to += distance + 1);
                (self.ops[index], self.notes[index]) = (op, self.notes[target]);
            }
        }
    }
}
