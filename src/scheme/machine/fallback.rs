//! The cases that an inlined primitive's instruction does not cover.

use super::Vm;
use crate::scheme::compile::code::{Op, Operand, Outcome, Reg};
use crate::scheme::{Result, Value};

impl Vm {
    /// Makes the call that the last instruction stands for, since it was not the common case.
    #[inline(never)]
    pub(super) fn call_site(&mut self) -> Result<()> {
        // It may be a test that closes a loop.
        self.stop_if_interrupted()?;
        if self.run_on_floats().is_some() {
            return self.collect_if_due();
        }
        let Some(site) = self.code.notes[self.run.next - 1].site else {
            // It stands for the call of an accessor.
            self.code.unlink(self.run.next - 1);
            return self.call_global();
        };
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

    /// Runs the last instruction if it is arithmetic on floats, which many heuristics do.
    #[inline(always)]
    fn run_on_floats(&mut self) -> Option<()> {
        let frame = self.run.frame;
        let get = |reg: Reg| self.stack[frame + usize::from(reg)];
        let floats = |a: Value, b: Value| {
            let real =
                |x: Value| self.heap.as_float(x).or_else(|| i32::try_from(x.as_int()?).ok().map(f64::from));
            real(a).zip(real(b)).filter(|_| a.is_object() || b.is_object())
        };
        let (dst, result) = match self.code.ops[self.run.next - 1] {
            Op::Add { dst, a, b } => (dst, floats(get(a), get(b)).map(|(a, b)| a + b)?),
            Op::Subtract { dst, a, b } => (dst, floats(get(a), get(b)).map(|(a, b)| a - b)?),
            // The dialects differ over an exact 0 times a float.
            Op::Multiply { a, b, .. } if get(a) == Value::ZERO || get(b) == Value::ZERO => return None,
            Op::Multiply { dst, a, b } => (dst, floats(get(a), get(b)).map(|(a, b)| a * b)?),
            // NaN is left to the primitive: with it, `>=` is not the opposite of `<`.
            Op::JumpLess { a, b, when, to } => {
                if floats(get(a), get(b)).and_then(|(a, b)| a.partial_cmp(&b))?.is_lt() == when {
                    self.run.next = self.run.next.wrapping_add_signed(to as isize);
                }
                return Some(());
            }
            _ => return None,
        };
        self.stack[frame + usize::from(dst)] = self.heap.float(result);
        Some(())
    }
}
