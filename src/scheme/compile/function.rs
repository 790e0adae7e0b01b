//! One procedure while it is being compiled: its instructions, labels and registers.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::code::{Note, Offset, Op, Outcome, Reg, Site};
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
            (Some(&Op::Move { dst, src }), Op::Call { base, argc, callee, .. }) => {
                Some(Op::Call { base, argc, callee, dst, src })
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

    pub fn emit_jump(&mut self, op: Op, label: Label) {
        self.emit(op);
        self.jumps.push((self.ops.len() - 1, label));
    }

    /// Goes to the start of a loop. If that has been compiled and is a test, the test is made here
    /// instead, which saves a jump in each round.
    pub fn jump_to_loop(&mut self, start: Label) -> Result<()> {
        let head = self.labels[start.0];
        let site = head.and_then(|head| Some(&self.sites[self.notes.get(head)?.site? as usize]));
        let (Some(head), Some(site @ &Site { outcome: Outcome::Branch(when), .. })) = (head, site) else {
            self.go_to(start);
            return Ok(());
        };
        let (mut site, mut test) = (site.clone(), self.ops[head]);
        let mut again = self.jumps[self.jumps.partition_point(|&(index, _)| index < head)].1;
        let mut exit = Label(self.labels.len());
        self.labels.push(Some(head + 1));
        // Of the test's two arms, the one that is being compiled is taken for the loop's body.
        if self.labels[again.0].is_none() {
            test.test_mut().into_iter().for_each(|(when, _)| *when = !*when);
            (again, exit, site.outcome) = (exit, again, Outcome::Branch(!when));
        }
        let span = std::mem::replace(&mut self.span, self.notes[head].span);
        self.emit_jump(test, again);
        site.ops = self.ops.len() - 1..self.ops.len();
        self.add_site(site)?;
        self.span = span;
        self.go_to(exit);
        Ok(())
    }

    fn go_to(&mut self, label: Label) {
        let is_backwards = self.labels[label.0].is_some();
        self.emit_jump(if is_backwards { Op::Loop { to: 0 } } else { Op::Jump { to: 0 } }, label);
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
            let (Op::Jump { to: distance } | Op::Loop { to: distance }) = self.ops[index] else { continue };
            let target = (index + 1).wrapping_add_signed(distance as isize);
            let mut op = self.ops[target];
            let is_jump = matches!(op, Op::Jump { .. } | Op::Loop { .. } | Op::MoveAndLoop { .. });
            if (is_jump && distance >= 0) || matches!(op, Op::Return { .. } | Op::ReturnValue { .. }) {
                op.offset_mut().into_iter().for_each(|to| *to += distance + 1);
                (self.ops[index], self.notes[index]) = (op, self.notes[target]);
            }
        }
    }
}
