//! The guard against redefinition. Compiled code checks nothing as it runs; instead it is patched
//! when the program declares a name that the code took for the built-in, or changes a variable
//! that a call is linked to.

use super::code::{Note, Offset, Op, Outcome, Site};
use crate::scheme::expand::EnvId;
use crate::scheme::globals::Global;
use crate::scheme::{Value, Vm};

#[derive(Clone, Copy)]
pub enum Assumption {
    /// This site stands for a call of the primitive.
    Inlined(usize),
    /// This instruction is in tail position, but is an ordinary call.
    KeptFrame(usize),
    /// This call is linked.
    Linked(usize),
}

impl Vm {
    pub(super) fn assume(&mut self, global: Global, assumption: Assumption) {
        let about = self.globals.about_mut(global);
        if about.owner != EnvId::BUILTIN || matches!(assumption, Assumption::Linked(_)) {
            about.assumptions.push(assumption);
        }
    }

    /// Notes that the program defines or assigns a variable.
    pub(in crate::scheme) fn mark_declared(&mut self, global: Global) {
        self.globals.about_mut(global).is_declared = true;
        self.withdraw_assumptions(global);
    }

    /// Changes a variable that code may depend on.
    pub(in crate::scheme) fn assign(&mut self, global: Global, value: Value) {
        self.withdraw_assumptions(global);
        self.globals.set(global, value);
    }

    fn withdraw_assumptions(&mut self, global: Global) {
        // The latest first: a call is unlinked before it is patched.
        while let Some(assumption) = self.globals.about_mut(global).assumptions.pop() {
            match assumption {
                Assumption::Linked(op) => self.code.unlink(op),
                Assumption::Inlined(site) => self.divert(self.code.sites[site].clone()),
                Assumption::KeptFrame(op) => {
                    if let Op::CallGlobal { base, argc, global, .. } = self.code.ops[op] {
                        self.code.ops[op] = Op::TailCallGlobal { base, argc, global };
                    }
                }
            }
        }
    }

    /// Replaces a site with a jump to new code, which makes the call and jumps back.
    fn divert(&mut self, site: Site) {
        let ops = &mut self.code.ops;
        if let Op::Jump { .. } = ops[site.ops.start] {
            return;
        }
        let (start, result, base) = (ops.len(), site.free, site.free + 1);
        let (argc, global) = (site.operands.len() as u16, site.global);
        let jump_to = |ops: &mut Vec<Op>, mut op: Op, target: usize| {
            op.offset_mut().into_iter().for_each(|to| *to = target as Offset - ops.len() as Offset - 1);
            ops.push(op);
        };
        ops.extend(site.operands.iter().zip(base + 1..).map(|(operand, dst)| operand.load(dst)));
        match site.outcome {
            Outcome::Value(dst) if matches!(ops[site.ops.end], Op::Return { src } if src == dst) => {
                ops.extend([Op::TailCallGlobal { base, argc, global }, Op::Return { src: result }]);
            }
            Outcome::Value(dst) => {
                ops.extend([Op::call_global(base, argc, global), Op::Move { dst, src: result }])
            }
            Outcome::Branch(when) => {
                ops.push(Op::call_global(base, argc, global));
                if let Some(global) = site.negation {
                    ops.extend([Op::Move { dst: base + 1, src: result }, Op::call_global(base, 1, global)]);
                }
                let target = site.branch_target(ops);
                jump_to(ops, Op::jump_if_true(result, when != site.negation.is_some()), target);
            }
        }
        jump_to(ops, Op::Jump { to: 0 }, site.ops.end);
        ops[site.ops.start] = Op::Jump { to: (start - site.ops.start - 1) as Offset };
        let note = Note { site: None, ..self.code.notes[site.ops.start] };
        self.code.notes.resize(ops.len(), note);
    }
}

impl Site {
    /// Where its test jumps to.
    pub fn branch_target(&self, ops: &[Op]) -> usize {
        let mut test = ops[self.ops.end - 1];
        self.ops.end.wrapping_add_signed(test.offset_mut().map_or(0, |to| *to as isize))
    }
}
