//! Running a program one top-level form at a time, and reaching into it from outside, as a marker does.

use super::data::printer::{self, Style};
use super::expand::{EnvId, Syntax};
use super::globals::Global;
use super::read::Datum;
use super::{Result, Signal, Source, Span, Value, Vm};

/// A top-level form of a user's file, and the environment in which it is to run.
#[derive(Clone)]
pub struct Form(Syntax, EnvId);

/// A top-level environment beside the program's. It has the built-ins, and nothing that the program defines.
pub type Environment = EnvId;

impl Form {
    /// The name after its opening bracket, or "".
    pub fn keyword<'vm>(&self, vm: &'vm Vm) -> &'vm str {
        self.0.head().and_then(Syntax::symbol).map_or("", |name| vm.symbols.name(name))
    }

    pub fn is_definition(&self, vm: &Vm) -> bool {
        let keyword = self.keyword(vm).to_lowercase();
        keyword.starts_with("define") || keyword == "struct"
    }

    /// Whether it is `(define name value)`, and not `(define (name ...) ...)`.
    pub fn defines_variable(&self, vm: &Vm) -> bool {
        self.keyword(vm) == "define" && self.0.parts().0.get(1).is_some_and(|name| name.symbol().is_some())
    }

    /// The first name that it defines, if it is a definition.
    pub fn defined_name<'vm>(&self, vm: &'vm Vm) -> Option<&'vm str> {
        let mut target = self.0.parts().0.get(1).filter(|_| self.is_definition(vm))?;
        while let Some(head) = target.head() {
            target = head;
        }
        target.symbol().map(|name| vm.symbols.name(name))
    }

    /// Makes it run there, and not in the program's own environment.
    pub fn move_to(&mut self, environment: Environment) {
        self.1 = environment;
    }

    /// Every string in it, from left to right.
    pub fn strings(&self) -> Vec<&str> {
        let (mut strings, mut pending) = (Vec::new(), vec![&self.0]);
        while let Some(part) = pending.pop() {
            strings.extend(part.text());
            pending.extend(part.parts().0.iter().rev());
        }
        strings
    }

    /// The line on which it starts.
    pub fn line(&self, vm: &Vm) -> usize {
        let span = self.0.span();
        vm.sources.get(span).map_or(0, |source| source.line_and_column(span.bytes().start).0)
    }
}

impl Vm {
    /// A file's top-level forms. Those inside a `begin` or a `module` count one by one.
    pub fn read_forms(&mut self, source: Source) -> Result<Vec<Form>> {
        let (mut pending, mut forms) = (self.read_program(source, false, false)?, Vec::new());
        pending.reverse();
        while let Some(form) = pending.pop().map(|syntax| Form(syntax, EnvId::USER)) {
            let inner = match (form.keyword(self), form.0.items()) {
                ("begin", Some([_, inner @ ..])) | ("module", Some([_, _, _, inner @ ..])) => inner,
                _ => {
                    forms.push(form);
                    continue;
                }
            };
            pending.extend(inner.iter().rev().cloned());
        }
        Ok(forms)
    }

    /// Call it on all of a file's forms before running any: see [`Vm::declare_ahead`].
    pub fn declare_forms(&mut self, forms: &[Form]) -> Result<()> {
        let environment = forms.first().map_or(EnvId::USER, |form| form.1);
        self.declare_ahead(&forms.iter().map(|form| form.0.clone()).collect::<Vec<_>>(), environment)
    }

    pub fn run_form(&mut self, form: &Form) -> Result {
        self.eval_form(&form.0, form.1)
    }

    pub fn new_environment(&mut self) -> Environment {
        self.environments.add()
    }

    pub fn eval_in(&mut self, environment: Environment, sexp: &lexpr::Value) -> Result {
        let form = self.syntax_of_sexp(sexp, &[], Span::NONE)?;
        self.eval_form(&form, environment)
    }

    /// Whether the code of `environment` mentions this name, and nothing defines it there.
    pub fn lacks_name(&mut self, environment: Environment, name: &str) -> bool {
        let name = self.symbol(name).as_symbol();
        (0..self.globals.values.len() as u32).map(Global).any(|global| {
            let about = self.globals.about(global);
            about.name == name && about.owner == environment && self.is_unknown(global)
        })
    }

    /// Defines `name` there as the built-in `builtin`, which may be a private one.
    pub fn lend_builtin(&mut self, environment: Environment, name: &str, builtin: &str) -> Result<()> {
        let value = self.builtin(builtin)?;
        let parts = [self.symbol("define"), self.symbol(name), value];
        let definition = self.heap.list(&parts);
        let form = self.syntax_of_value(definition, Span::NONE)?;
        self.eval_form(&form, environment).map(drop)
    }

    /// Puts a substitute in a built-in variable, for all but `environment`. Every way to a built-in
    /// leads through that variable, so a program that has yet to start cannot get at the original.
    /// Syntax stays as it is.
    pub fn replace_builtin(
        &mut self,
        name: &str,
        environment: Environment,
        substitute: impl FnOnce(&mut Vm) -> Value,
    ) -> Result<()> {
        let Some(global) = self.builtin_global(name)? else { return Ok(()) };
        // An environment copies a built-in when it first meets the name.
        self.eval_in(environment, &lexpr::Value::symbol(name))?;
        let substitute = substitute(self);
        self.assign(global, substitute);
        Ok(())
    }

    /// Finds a variable that the program or one of its modules defines, gives its value, and stores
    /// `replacement` in it, if there is one. `distance` says how well a name fits, if at all. Of the
    /// best, the program's own is taken before a module's, and a later before an earlier.
    pub fn exchange_definition(
        &mut self,
        outside: Environment,
        distance: impl Fn(&str) -> Option<usize>,
        replacement: Option<Value>,
    ) -> Option<Result> {
        let rank = |global: Global| {
            let about = self.globals.about(global);
            let is_programs = about.is_declared && ![EnvId::BUILTIN, outside].contains(&about.owner);
            let distance = distance(self.symbols.name(about.name.filter(|_| is_programs)?))?;
            Some(((distance, about.owner != EnvId::USER), global))
        };
        let all = (0..self.globals.values.len() as u32).rev().map(Global);
        let (_, global) = all.filter_map(rank).min_by_key(|&(rank, _)| rank)?;
        let value = self.globals.get(global);
        if value == Value::UNBOUND {
            return Some(Err(self.undefined(global, Span::NONE)));
        }
        self.assign(global, replacement.unwrap_or(value));
        Some(Ok(value))
    }

    /// A copy of a value that is made of lists, vectors and atoms alone, and prints in `bytes` or fewer.
    pub fn plain_data(&mut self, value: Value, bytes: usize) -> Result<Datum> {
        let refusal = |vm: &Vm, what| Signal::error(format!("{} is {what}", vm.show(value))).unblamed();
        if printer::print(&self.heap, &self.symbols, value, Style::Write, bytes).is_err() {
            return Err(refusal(self, "too large to pass on"));
        }
        if printer::is_circular(&self.heap, value) {
            return Err(refusal(self, "circular"));
        }
        let datum = self.datum_of_value(value)?;
        match self.syntax_of_sexp(&datum, &[], Span::NONE) {
            Ok(_) => Ok(datum),
            Err(_) => Err(refusal(self, "not plain data, such as a list, a number or a symbol")),
        }
    }
}
