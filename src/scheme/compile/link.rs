//! Linking. The first time that a call of a global variable runs, it is replaced by an instruction
//! that goes straight to the procedure's code, or that does the whole work of a mere accessor.
//! [`super::revise`] puts the call back when the variable changes.

use super::Assumption;
use super::code::{HAS_REST, Offset, Op, Reg, path_of, split_address};
use crate::scheme::{Value, Vm};

impl Vm {
    /// Links the call at `at` of a variable that holds `callee`, if there is an instruction for that.
    pub(in crate::scheme) fn link(&mut self, at: usize, callee: Value) -> Option<()> {
        let call = self.code.ops[at];
        let (global, argc, first, result, last_move) = match call {
            Op::CallGlobal { base, argc, global, dst, src } => (global, argc, base + 1, base - 1, (dst, src)),
            Op::TailCallGlobal { base, argc, global } => (global, argc, base + 1, base - 1, (0, 0)),
            Op::TailCallInPlace { argc, global } => (global, argc, 1, argc + 1, (0, 0)),
            _ => unreachable!("only a call of a global is linked"),
        };
        // With no call to make, an argument can be read where it is.
        let source = |reg| if reg == last_move.0 { last_move.1 } else { reg };
        let args = [0, 1, 2].map(|n| if n < argc { source(first + n) } else { 0 });
        let needs_move = last_move.0 != last_move.1 && !(first..first + argc).contains(&last_move.0);
        // A call that has had to be put back stays a real one.
        let may_inline = !needs_move && !self.code.unlinked.contains(&at);

        let linked = if let Some((index, _)) = callee.as_primitive() {
            let primitive = self.catalog.primitives[usize::from(index)];
            if argc > 3 || needs_move || !primitive.arity.allows(argc.into()) {
                return None;
            }
            match path_of(primitive.name).filter(|_| may_inline) {
                Some(path) => Op::path(result, args[0], path),
                None => Op::Primitive { dst: result, index, argc: argc as u8, args },
            }
        } else {
            let clause = self.clause_for(callee, argc.into())?;
            let (entry, takes) = split_address(self.heap.word(clause, 1));
            if takes == HAS_REST {
                return None;
            }
            let closure = if clause == callee { global } else { self.globals.clause(global, argc, clause) };
            let to = entry as Offset - at as Offset - 1;
            match call {
                _ if may_inline && let Some(op) = self.accessor(entry, at, result, args[0]) => op,
                Op::CallGlobal { base, dst, src, .. } => Op::CallLinked { base, dst, src, closure, to },
                Op::TailCallGlobal { base, .. } => Op::TailCallLinked { base, argc, closure, to },
                _ => Op::TailCallLinked { base: 0, argc: 0, closure, to },
            }
        };
        self.code.ops[at] = linked;
        self.code.linked.insert(at, call);
        self.assume(global, Assumption::Linked(at));
        Some(())
    }

    /// One instruction to stand at `at` for the procedure at `entry`, if all that this does is to take a
    /// part of its first argument. Where the instruction fails, the machine makes the call after all.
    fn accessor(&mut self, entry: usize, at: usize, dst: Reg, a: Reg) -> Option<Op> {
        let Op::Header { required: 1, .. } = self.code.ops[entry - 1] else { return None };
        if let [
            Op::Global { dst: loaded, global: record_type },
            Op::RecordRef { dst: found, a: 1, b, field },
            Op::Return { src },
            ..,
        ] = self.code.ops[entry..]
        {
            return (loaded == b && found == src).then_some(Op::Field { dst, a, record_type, field });
        }
        let (mut part, mut path, mut names) = (1, 1_u8, Vec::new());
        for step in entry.. {
            if matches!(self.code.ops[step], Op::Return { src } if src == part) {
                break;
            }
            let (_, steps, next) = self.code.ops[step].as_path().filter(|&(from, ..)| from == part)?;
            let length = path.ilog2();
            (part, path) = (next, steps.checked_mul(1 << length)? | path ^ 1 << length);
            names.push(self.code.sites[self.code.notes[step].site? as usize].global);
        }
        // The accessor's own `car` may be redefined, too.
        names.into_iter().for_each(|name| self.assume(name, Assumption::Linked(at)));
        Some(Op::path(dst, a, path))
    }
}
