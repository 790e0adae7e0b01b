//! Calls, tail calls, and the calls that are only jumps.

use std::rc::Rc;

use super::code::{Op, Reg};
use super::function::{LoopHead, Place};
use super::{Compiler, Target};
use crate::scheme::expand::tree::{Expr, Lambda, Var};
use crate::scheme::globals::{Global, Origin};
use crate::scheme::{Result, Span};

/// The built-in procedures that must call their argument in tail position.
const TAIL_CALLERS: [&str; 5] =
    ["apply", "call/cc", "call-with-current-continuation", "call-with-values", "eval"];

impl Compiler<'_> {
    pub(super) fn call(&mut self, callee: &Expr, args: &[Expr], span: Span, target: Target) -> Result<()> {
        if let Some(head) = self.loop_for(callee, args, target) {
            return self.jump_to_loop(&head, args, span);
        }
        if self.inline_call(callee, args, span, target)? {
            return Ok(());
        }
        let global = match callee {
            // Loading a name that may be undefined first keeps a misspelt `define` from being
            // reported as a fault in its arguments.
            Expr::Global(global, _) if !self.vm.is_unknown(*global) => Some(*global),
            Expr::Local(var, _) if let Place::Constant(global) = self.place(var) => Some(global),
            _ => None,
        };
        let argc = args.len() as u16;
        let keeps_frame =
            global.filter(|&global| target == Target::Return && self.is_library_procedure(global));
        let is_tail = target == Target::Return && keeps_frame.is_none();
        if let Some(global) = global.filter(|_| is_tail && args.len() <= self.f.params.len()) {
            let params: Vec<(Var, Reg)> = self.f.params.iter().cloned().zip(1..).take(args.len()).collect();
            self.assign(&params, args)?;
            // For a callee that is no closure, the machine makes an ordinary call above the arguments.
            self.f.free = argc + 1;
            self.f.span = span;
            self.f.ensure_registers(args.len() + 2)?;
            self.f.emit(Op::TailCallInPlace { argc, global });
            self.deliver(argc + 1, target);
            return Ok(());
        }
        let result = self.f.new_register()?;
        let mut moves = Vec::new();
        let callee = match global {
            Some(_) => self.f.new_register()?,
            None => self.push_later(callee, &mut moves)?,
        };
        let (base, callee) = moves.pop().unwrap_or((callee, callee));
        args.iter().try_for_each(|arg| self.push_later(arg, &mut moves).map(drop))?;
        moves.into_iter().for_each(|(dst, src)| self.f.emit_move(dst, src));
        self.f.span = span;
        if let Some(global) = keeps_frame {
            self.f.separate();
            self.f.kept_frames.push((global, self.f.ops.len()));
        }
        self.f.emit(match (global, is_tail) {
            (Some(global), true) => Op::TailCallGlobal { base, argc, global },
            (Some(global), false) => Op::call_global(base, argc, global),
            (None, true) => Op::TailCall { base, argc, callee },
            (None, false) => Op::Call { base, argc, callee, dst: base, src: base },
        });
        self.deliver(result, target);
        Ok(())
    }

    /// Like `push`, but leaves the copying of a variable to `moves`. Made together, just before the
    /// call, those fuse.
    fn push_later(&mut self, expr: &Expr, moves: &mut Vec<(Reg, Reg)>) -> Result<Reg> {
        match expr {
            Expr::Local(var, _)
                if !var.is_boxed.get()
                    && let Place::Register(src) = self.place(var) =>
            {
                self.f.new_register().inspect(|&dst| moves.push((dst, src)))
            }
            _ => self.push(expr),
        }
    }

    /// A user's call of a procedure in `lib/` keeps its frame even in tail position, so that an
    /// error in there still has a place in the user's program.
    fn is_library_procedure(&self, global: Global) -> bool {
        let about = self.vm.globals.about(global);
        matches!(about.origin, Origin::Builtin(_))
            && !about.is_declared
            && about.name.is_some_and(|name| !TAIL_CALLERS.contains(&self.vm.symbols.name(name)))
    }

    fn loop_for(&mut self, callee: &Expr, args: &[Expr], target: Target) -> Option<LoopHead> {
        let Expr::Local(var, _) = callee else { return None };
        let head = self.f.loops.get(&Rc::as_ptr(var))?;
        // A procedure that is also a closure loops only where it calls itself last.
        let is_closure = self.f.places.contains_key(&Rc::as_ptr(var));
        (!is_closure || (target == Target::Return && args.len() == head.params.len())).then(|| head.clone())
    }

    /// Lets the procedure that is beginning jump back here when it tail-calls `var`, which is itself.
    pub(super) fn loop_on_self_calls(&mut self, var: &Var, lambda: &Lambda) {
        if lambda.params.iter().all(|param| !param.is_boxed.get()) {
            let start = self.f.label();
            self.f.place(start);
            self.f.loops.insert(
                Rc::as_ptr(var),
                LoopHead { start, params: lambda.params.iter().cloned().zip(1..).collect() },
            );
        }
    }

    pub(super) fn inline_loop(
        &mut self,
        var: &Var,
        lambda: &Lambda,
        entry: &Expr,
        target: Target,
    ) -> Result<()> {
        let params = lambda.params.iter().map(|param| Ok((param.clone(), self.f.new_register()?)));
        let params: Vec<(Var, Reg)> = params.collect::<Result<_>>()?;
        let (start, end) = (self.f.label(), self.f.label());
        self.f.loops.insert(Rc::as_ptr(var), LoopHead { start, params: params.clone() });
        self.expr(entry, target)?;
        if target != Target::Return && !matches!(entry, Expr::Call(callee, ..) if callee.is_local(var)) {
            self.f.emit_jump(Op::Jump { to: 0 }, end);
        }
        self.f.fall_into(start);
        params.iter().for_each(|(param, reg)| self.bind(param, *reg));
        self.expr(&lambda.body, target)?;
        self.f.place(end);
        Ok(())
    }

    /// Each argument goes straight into its parameter's register, unless a later one still reads that.
    fn assign(&mut self, params: &[(Var, Reg)], args: &[Expr]) -> Result<()> {
        let mut moves = Vec::new();
        for (index, ((param, dst), arg)) in params.iter().zip(args).enumerate() {
            if !param.is_boxed.get() && arg.is_local(param) {
                continue;
            }
            if !args[index + 1..].iter().any(|later| later.mentions(param)) {
                self.expr(arg, Target::Register(*dst))?;
            } else if self.is_plain(arg) {
                // For a step such as `(+ i 1)` it is the old value that moves, so the next round need not wait.
                let old = self.f.new_register()?;
                self.f.emit_move(old, *dst);
                self.expr(arg, Target::Register(*dst))?;
                self.f.bind(param, Place::Register(old));
            } else {
                moves.push((*dst, self.push(arg)?));
            }
        }
        params.iter().for_each(|(param, reg)| self.f.bind(param, Place::Register(*reg)));
        moves.into_iter().for_each(|(dst, src)| self.f.emit_move(dst, src));
        Ok(())
    }

    fn jump_to_loop(&mut self, head: &LoopHead, args: &[Expr], span: Span) -> Result<()> {
        self.assign(&head.params, args)?;
        self.f.span = span;
        self.f.jump_to_loop(head.start)
    }
}
