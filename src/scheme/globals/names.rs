//! Finding the program's own definitions, and keeping a built-in from passing for one of them.

use super::{Global, Origin};
use crate::scheme::expand::EnvId;
use crate::scheme::{Arity, Foreign, Result, Signal, Value, Vm, data::Symbol};

/// If there is a built-in of this name, it is called on the name and the value of each procedure that the
/// program defines at its top level.
const DEFINITION_LISTENER: &str = "%notice-definition";

/// What the ways of writing a name have in common: `expandState` and `expand-state` are one, as are `A*` and `astar`.
pub fn spelling(name: &str) -> String {
    name.to_lowercase().replace(['-', '_'], "").replace('*', "star")
}

/// Takes the place of a built-in, such as `bfs`, in a program that has defined `BFS`.
struct OtherCase {
    built_in: &'static str,
    own: String,
    arity: Arity,
}

impl OtherCase {
    fn error(&self) -> Signal {
        let OtherCase { built_in, own, .. } = self;
        Signal::error(format!("{built_in} is the built-in, and not your {own}, since capitals count"))
            .hint(format!(
                "write {own} throughout, or run with --fold-case; for the built-in, write (builtin '{built_in})"
            ))
            .unblamed()
    }
}

impl Foreign for OtherCase {
    fn describe(&self) -> String {
        self.built_in.to_owned()
    }

    fn arity(&self) -> Option<Arity> {
        Some(self.arity)
    }

    fn call(&self, _: &mut Vm, _: Value, _: &[Value]) -> Result {
        Err(self.error())
    }
}

impl Vm {
    /// The procedures, built-in ones included, that the program's variables hold under any spelling of this
    /// name. Each comes with its own spelling, and the exact one is first.
    pub fn procedures_named(&mut self, name: &str) -> Vec<(Symbol, Value)> {
        let globals = &mut self.globals;
        for (index, about) in globals.about.iter().enumerate().skip(globals.indexed) {
            if let Some(name) = about.name.filter(|_| about.owner != EnvId::BUILTIN) {
                let alike = globals.by_spelling.entry(spelling(self.symbols.name(name))).or_default();
                alike.push(Global(index as u32));
            }
        }
        globals.indexed = globals.about.len();
        let mut found: Vec<_> = (globals.by_spelling.get(&spelling(name)).into_iter().flatten())
            .filter_map(|&global| Some((globals.about(global).name?, globals.get(global))))
            .filter(|&(_, value)| self.heap.is_procedure(value))
            .filter(|&(_, value)| self.heap.as_foreign::<OtherCase>(value).is_none())
            .collect();
        found.sort_by_key(|&(symbol, _)| self.symbols.name(symbol) != name);
        found
    }

    /// Whether it is a procedure, and not one of those that are written in Rust.
    pub fn is_own_procedure(&self, value: Value) -> bool {
        self.heap.is_procedure(value) && value.as_primitive().is_none()
    }

    /// The name and the value of each variable that the program has defined.
    pub fn definitions(&self) -> impl Iterator<Item = (&str, Value)> {
        self.globals.about.iter().zip(&self.globals.values).filter_map(|(about, &value)| {
            let is_programs = about.is_declared && about.owner != EnvId::BUILTIN;
            Some((self.symbols.name(about.name.filter(|_| is_programs)?), value))
        })
    }

    /// A top-level `define`. It may run Scheme.
    #[inline(never)]
    pub(in crate::scheme) fn define_variable(&mut self, global: Global, value: Value) -> Result<()> {
        self.assign(global, value);
        let about = self.globals.about(global);
        let Some(name) = about.name else { return Ok(()) };
        let is_programs_procedure = about.owner != EnvId::BUILTIN && self.is_own_procedure(value);
        if is_programs_procedure && self.catalog.position(DEFINITION_LISTENER).is_some() {
            // It is a primitive, so looking it up moves nothing.
            let listener = self.builtin(DEFINITION_LISTENER)?;
            self.apply(listener, &[name.into(), value])?;
        }
        Ok(())
    }

    /// Makes a call of `built_in` by that name an error, which points to the program's procedure `own`.
    /// Nothing changes if the program defines that name too, before or later.
    pub fn refuse_other_case(&mut self, built_in: &'static str, own: &str, arity: Arity) -> Result<()> {
        let name = self.symbols.intern(built_in);
        let is_defined =
            self.globals.named(name).iter().any(|&global| self.globals.about(global).is_declared);
        if is_defined || self.defined_names().any(|defined| defined == built_in) {
            return Ok(());
        }
        let refusal = self.heap.foreign(OtherCase { built_in, own: own.to_owned(), arity }, &[]);
        // Makes the variable, in case the program has not mentioned the name yet.
        self.define(built_in, refusal)?;
        for global in self.globals.named(name).to_vec() {
            self.globals.about_mut(global).is_declared = false;
            if matches!(self.globals.about(global).origin, Origin::Builtin(_)) {
                self.assign(global, refusal);
            }
        }
        Ok(())
    }

    /// The error that calling `procedure` would give, if it stands for a built-in that was refused.
    pub fn check_case(&self, procedure: Value) -> Result<()> {
        match self.heap.as_foreign::<OtherCase>(procedure) {
            Some(refusal) => Err(refusal.error()),
            None => Ok(()),
        }
    }
}
