//! The machine on which a submission runs during one check.
//!
//! The rubric's probes run here too, but in an environment of their own. They see the real built-ins,
//! whatever the submission has defined or is denied, and reach its definitions through `their`.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Duration;

use lexpr::Value as Sexp;

use super::allowance::Allowance;
use super::marks::{Note, described};
use super::program::{Program, WITHHELD};
use super::work::no_console;
use crate::platform::MIB;
use crate::primitives::families;
use crate::primitives::search_check::verdict_of;
use crate::report::SearchVerdict;
use crate::scheme::{
    Arity, Environment, Family, Foreign, Form, Primitive, Result, Signal, Value, Vm, primitive, spelling,
};
use crate::{Datum, Error, ErrorKind};

/// Beside those of the language itself, a submission has these families. Any other is withheld, so that a new
/// built-in is safe from the start.
const OPEN_FAMILIES: [&str; 2] = ["Boards and states", "Problems"];

/// The most that passes between the rubric and a submission at once, as printed.
pub const MAX_MESSAGE_BYTES: usize = MIB;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory: usize,
}

/// What the rubric lays down for a check.
#[derive(Clone, Default)]
pub struct Terms {
    /// Built-ins, by [`spelling`]. One that is in both is withheld.
    pub granted: BTreeSet<String>,
    pub withheld: BTreeSet<String>,
}

impl Terms {
    fn grants(&self, spelling: &str) -> bool {
        self.granted.contains(spelling) && !self.withheld.contains(spelling)
    }
}

/// Every built-in's name, its [`spelling`], and whether a submission has it by default.
static BUILTINS: LazyLock<Vec<(&str, String, bool)>> = LazyLock::new(|| {
    let (language, all) = (Vm::new(&[], no_console()), Vm::new(&families(), no_console()));
    let open = [&language.catalog.families()[..], &OPEN_FAMILIES].concat();
    let entries = all.catalog.public_entries();
    entries.map(|entry| (entry.name, spelling(entry.name), open.contains(&entry.family))).collect()
});

/// What stands in the place of a built-in that is withheld.
struct Withheld(&'static str);

impl Foreign for Withheld {
    fn describe(&self) -> String {
        self.0.to_owned()
    }

    fn arity(&self) -> Option<Arity> {
        Some(Arity { min: 0, max: None })
    }

    fn call(&self, _: &mut Vm, _: Value, _: &[Value]) -> Result {
        Err(Signal::error(format!("the built-in {} {WITHHELD}", self.0)).unblamed())
    }
}

/// The submission's definitions of variables, which `check-search` may have run again.
#[derive(Default)]
struct Definitions(Vec<Form>);

const PRIMITIVES: &[Primitive] = &[
    primitive("(%their name [replacement])", "", |vm, a| {
        let name = vm.symbol_name(a[0])?.to_owned();
        let probes = *vm.state::<Option<Environment>>();
        let wanted = spelling(&name);
        let distance = |other: &str| (spelling(other) == wanted).then(|| usize::from(other != name));
        let found = probes.and_then(|probes| vm.exchange_definition(probes, distance, a.get(1).copied()));
        found.unwrap_or_else(|| Err(Signal::error(format!("{name} is not defined")).unblamed()))
    }),
    primitive("(%define-again! index)", "", |vm, a| {
        let index = vm.natural(a[0])?;
        let form = vm.state::<Definitions>().0[index].clone();
        vm.run_form(&form)
    }),
];

const PROBE_TOOLS: &str = ";;; Probes
(define (%with-their name replacement thunk)
  (define (swap!) (set! replacement (%their name replacement)))
  (dynamic-wind swap! thunk swap!))

(define (%their-search-findings granted definition-count)
  (define (lookup name)
    (let ((value (guard (undefined (#t #f)) (%their name))))
      (and (procedure? value) value)))
  (define (renewal index) (lambda () (%define-again! index)))
  (%search-findings lookup granted (map renewal (iota definition-count))))
";

pub struct Sandbox {
    vm: Vm,
    probes: Environment,
    time: Allowance,
    /// The error of the call that used up the time.
    pub timeout: Option<Error>,
    /// What happened as the submission was loaded.
    pub notes: Vec<Note>,
}

/// Makes `random` give the same numbers in every run, so that the marks are the same too.
pub fn fix_chance(vm: &mut Vm) -> Result<()> {
    let seed = vm.builtin("random-seed")?;
    vm.apply(seed, &[Value::ZERO]).map(drop)
}

impl Sandbox {
    /// Loads `program`. An error is the rubric's: one of its `probes` is not well formed.
    pub fn start(
        program: &mut Program,
        probes: &[Datum],
        terms: &Terms,
        limits: Limits,
    ) -> std::result::Result<Sandbox, String> {
        let tools = [Family::Rust("Probes", PRIMITIVES), Family::Scheme(PROBE_TOOLS)];
        loop {
            let mut vm = Vm::new(&[&families()[..], &tools].concat(), no_console());
            vm.configure(program.settings(limits.memory));
            let environment = vm.new_environment();
            prepare(&mut vm, environment, probes, terms).map_err(|signal| described(&vm.recover(signal)))?;
            let Ok(notes) = program.load(&mut vm, limits.time) else { continue };
            adopt_granted(&mut vm, environment, terms);
            *vm.state() = Definitions(program.definitions.clone());
            let time = Allowance::new(limits.time);
            return Ok(Sandbox { vm, probes: environment, time, timeout: None, notes });
        }
    }

    /// Evaluates `form` among the probes, in what is left of the check's time.
    pub fn ask(&mut self, form: &Sexp) -> std::result::Result<Datum, Error> {
        if let Some(timeout) = &self.timeout {
            return Err(timeout.clone());
        }
        let probes = self.probes;
        let answer = self.time.spend(&mut self.vm, |vm| {
            eval_as_read(vm, probes, form).and_then(|value| vm.plain_data(value, MAX_MESSAGE_BYTES))
        });
        self.timeout = answer.as_ref().err().filter(|error| error.kind() == ErrorKind::TimeLimit).cloned();
        answer
    }

    /// Whether an error of [`Sandbox::ask`] is that a probe uses a name which nothing defines.
    pub fn is_slip_in_a_probe(&mut self, error: &Error) -> bool {
        let name = error.message().strip_suffix(" is not defined");
        error.location().is_none() && name.is_some_and(|name| self.vm.lacks_name(self.probes, name))
    }

    /// An error of [`Sandbox::ask`], as the student may read it.
    ///
    /// A built-in that refuses its arguments shows them. If a probe called it, they may be the rubric's own.
    pub fn feedback(&mut self, error: &Error) -> String {
        if let (None, Some((name, _))) = (error.location(), error.message().split_once(": ")) {
            let is_theirs = self.vm.definitions().any(|(defined, _)| spelling(defined) == spelling(name));
            if !is_theirs && self.vm.catalog.find(name).is_some() {
                return format!("it gives a value that this check cannot pass to {name}");
            }
        }
        described(error)
    }

    /// What `check-search` finds in the submission. It limits each of its own attempts, so `limit` is a backstop.
    pub fn search_verdict(
        &mut self,
        terms: &Terms,
        limit: Duration,
    ) -> std::result::Result<SearchVerdict, Error> {
        Allowance::new(limit).spend(&mut self.vm, |vm| {
            let findings = vm.builtin("%their-search-findings")?;
            let granted = BUILTINS.iter().filter(|builtin| terms.grants(&builtin.1));
            let granted: Vec<Value> = granted.map(|builtin| vm.symbol(builtin.0)).collect();
            let granted = vm.heap.list(&granted);
            let definition_count = vm.state::<Definitions>().0.len();
            let findings = vm.apply(findings, &[granted, definition_count.into()])?;
            verdict_of(vm, findings)
        })
    }
}

fn prepare(vm: &mut Vm, environment: Environment, probes: &[Datum], terms: &Terms) -> Result<()> {
    *vm.state() = Some(environment);
    fix_chance(vm)?;
    vm.lend_builtin(environment, "their", "%their")?;
    vm.lend_builtin(environment, "with-their", "%with-their")?;
    for &(name, ref spelling, is_open) in BUILTINS.iter() {
        if terms.withheld.contains(spelling) || !is_open && !terms.granted.contains(spelling) {
            vm.replace_builtin(name, environment, |vm| vm.heap.foreign(Withheld(name), &[]))?;
        }
    }
    for probe in probes {
        let head = &probe[1];
        eval_as_read(vm, environment, probe).map_err(|signal| signal.note(format!("in the probe {head}")))?;
    }
    Ok(())
}

/// A built-in that is granted counts as the submission's own, unless it defines another.
fn adopt_granted(vm: &mut Vm, environment: Environment, terms: &Terms) {
    for (name, wanted, _) in BUILTINS.iter().filter(|builtin| terms.granted.contains(&builtin.1)) {
        let distance = |other: &str| (spelling(other) == *wanted).then_some(0);
        if vm.exchange_definition(environment, distance, None).is_none() {
            // Only syntax fails here, and that is nobody's definition.
            let _ = vm.builtin(name).and_then(|value| vm.define(name, value));
        }
    }
}

/// Evaluates the rubric's form as this machine would have read it, so that the `X` of a board is the
/// program's own `X`.
fn eval_as_read(vm: &mut Vm, environment: Environment, form: &Sexp) -> Result {
    match vm.settings.fold_case {
        true => vm.eval_in(environment, &Datum::from(folded(form))),
        false => vm.eval_in(environment, form),
    }
}

fn folded(sexp: &Sexp) -> Sexp {
    stacker::maybe_grow(MIB / 8, 2 * MIB, || match sexp {
        Sexp::Symbol(name) => Sexp::symbol(name.to_lowercase()),
        Sexp::Vector(items) => Sexp::vector(items.iter().map(folded)),
        Sexp::Cons(first) => {
            let pairs: Vec<_> = first.iter().collect();
            let end = folded(pairs[pairs.len() - 1].cdr());
            pairs.iter().rfold(end, |rest, pair| Sexp::cons(folded(pair.car()), rest))
        }
        atom => atom.clone(),
    })
}
