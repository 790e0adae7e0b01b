//! The rubric's machine: what a rubric declares, and how its checks are run on a submission.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::allowance::Allowance;
use super::marks::{CheckMark, Marks, described, one_line, tamed};
use super::program::Program;
use super::sandbox::{Limits, MAX_MESSAGE_BYTES, Sandbox, Terms, fix_chance};
use super::search_marks::SearchPoints;
use crate::Datum;
use crate::primitives::families;
use crate::scheme::{
    Console, Family, Primitive, Result, Root, Settings, Signal, Source, Value, Vm, did_you_mean, primitive,
    spelling,
};

/// A student reads no more reading errors than these.
const MAX_READING_ERRORS: usize = 3;

/// A check's own code gets as long again as the submission, and this much.
const RUBRICS_OWN_TIME: Duration = Duration::from_secs(2);

/// `check-search` gets the time of all its checks, but at least this.
const LEAST_TIME_FOR_SEARCH_CHECKS: Duration = Duration::from_secs(30);

const MAX_POINTS: f64 = 1e6;

pub struct RubricFile {
    pub path: PathBuf,
    pub text: String,
}

/// Why some work has no marks.
pub enum Obstacle {
    InTheWork(String),
    InTheRubric(String),
}

/// What a rubric has added: one column of the grade sheet, or several.
enum Part {
    Own(Check),
    Search(SearchPoints),
}

struct Check {
    title: String,
    points: f64,
    withheld: Vec<String>,
    body: Root,
}

/// What the rubric's primitives work on.
#[derive(Default)]
struct Desk {
    parts: Vec<Part>,
    probes: Vec<Datum>,
    terms: Terms,
    reading_errors: Vec<String>,
    /// The submission, while a check runs.
    sandbox: Option<Sandbox>,
}

const PRIMITIVES: &[Primitive] = &[
    primitive("(%add-check title points withheld body)", "", |vm, a| {
        let check = Check {
            title: one_line(&vm.string(a[0])?),
            points: points(vm, a[1])?,
            withheld: builtins(vm, &vm.list(a[2])?)?,
            body: vm.heap.root(a[3]),
        };
        declarations(vm)?.parts.push(Part::Own(check));
        Ok(Value::UNSPECIFIED)
    }),
    primitive("(%add-search-checks names points most-per-mistake)", "", |vm, a| {
        let mut checks = Vec::new();
        for (name, value) in vm.heap.items(a[0]).zip(vm.heap.items(a[1])) {
            checks.push((vm.symbol_name(name)?.to_owned(), points(vm, value)?));
        }
        let search_points = SearchPoints { checks, most_per_mistake: vm.real(a[2])? };
        declarations(vm)?.parts.push(Part::Search(search_points));
        Ok(Value::UNSPECIFIED)
    }),
    primitive("(%add-probe definition)", "", |vm, a| {
        let definition = vm.plain_data(a[0], MAX_MESSAGE_BYTES)?;
        declarations(vm)?.probes.push(definition);
        Ok(Value::UNSPECIFIED)
    }),
    primitive("(grant name ...)", "Lets submissions use these built-ins.", |vm, a| {
        let names = builtins(vm, a)?;
        declarations(vm)?.terms.granted.extend(names);
        Ok(Value::UNSPECIFIED)
    }),
    primitive("(withhold name ...)", "Denies submissions these built-ins too.", |vm, a| {
        let names = builtins(vm, a)?;
        declarations(vm)?.terms.withheld.extend(names);
        Ok(Value::UNSPECIFIED)
    }),
    primitive(
        "(reading-errors)",
        "Why some of the submission cannot be read, as a list of strings.",
        |vm, _| {
            let errors = vm.state::<Desk>().reading_errors.clone();
            let errors: Vec<Value> = errors.iter().map(|error| vm.heap.string(error)).collect();
            Ok(vm.heap.list(&errors))
        },
    ),
    primitive("(%check-sendable value)", "", |vm, a| {
        let cure = "only plain data is copied to a submission; make a problem or a procedure beside it, in a probe: \
                    see define-probe";
        vm.plain_data(a[0], MAX_MESSAGE_BYTES).map_err(|signal| signal.hint(cure))?;
        Ok(Value::UNSPECIFIED)
    }),
    // Gives (#t . the result), or (#f . the error's text).
    primitive("(%ask form)", "", |vm, a| {
        let form = vm.plain_data(a[0], MAX_MESSAGE_BYTES)?;
        let Some(sandbox) = &mut vm.state::<Desk>().sandbox else {
            return Err(Signal::error("a submission can be called only inside a check"));
        };
        let (is_result, content) = match sandbox.ask(&form) {
            Ok(result) => (true, vm.value_of_sexp(&result)?),
            Err(error) if sandbox.is_slip_in_a_probe(&error) => {
                let message = format!("{} in a probe, which sees only built-ins and probes", error.message());
                return Err(Signal::error(message).maybe_hint(error.hint().map(str::to_owned)).unblamed());
            }
            Err(error) => {
                let feedback = tamed(&sandbox.feedback(&error));
                (false, vm.heap.string(&feedback))
            }
        };
        Ok(vm.heap.cons(is_result.into(), content))
    }),
];

fn points(vm: &Vm, value: Value) -> Result<f64> {
    let points = vm.real(value).ok().filter(|points| (0.0..=MAX_POINTS).contains(points));
    vm.expect(points, "a check's points, from 0 to a million", value)
}

fn declarations(vm: &mut Vm) -> Result<&mut Desk> {
    let desk = vm.state::<Desk>();
    match desk.sandbox {
        Some(_) => Err(Signal::error("this belongs at the rubric's top level, not inside a check")),
        None => Ok(desk),
    }
}

/// The spellings of these names, which must be built in.
fn builtins(vm: &Vm, names: &[Value]) -> Result<Vec<String>> {
    let builtin = |&name: &Value| {
        let name = vm.symbol_name(name)?;
        vm.catalog.find(name).map(|_| spelling(name)).ok_or_else(|| {
            Signal::error(format!("nothing called {name} is built in"))
                .maybe_hint(did_you_mean(name, vm.catalog.public_entries().map(|entry| entry.name)))
        })
    };
    names.iter().map(builtin).collect()
}

/// A rubric that has been loaded, for one submission: nothing that it learns passes on to the next.
pub struct Rubric {
    vm: Vm,
    parts: Vec<Part>,
}

impl Rubric {
    pub fn load(file: &RubricFile) -> std::result::Result<Rubric, String> {
        let tools = [Family::Rust("Marking", PRIMITIVES), Family::Scheme(include_str!("checks.scm"))];
        // Standard output is for the marks alone.
        let console = Console {
            input: Box::new(|_| Ok(())),
            output: Box::new(io::stderr()),
            errors: Box::new(io::stderr()),
        };
        let mut vm = Vm::new(&[&families()[..], &tools].concat(), console);
        vm.configure(Settings::from_environment());
        let name = file.path.display().to_string();
        let source = Source { folder: file.path.parent().map(Into::into), ..Source::new(&name, &file.text) };
        let loaded = fix_chance(&mut vm).and_then(|()| vm.run_source(source, |_, _| Ok(())));
        loaded.map_err(|signal| described(&vm.recover(signal)))?;
        let parts = std::mem::take(&mut vm.state::<Desk>().parts);
        if parts.is_empty() {
            return Err(format!(
                "{name} has no add-check in it; `taquin mark --print-rubric` shows a rubric"
            ));
        }
        Ok(Rubric { vm, parts })
    }

    /// The titles of the checks, once the probes have proved to be well formed.
    pub fn titles_after_trial(mut self, limits: Limits) -> std::result::Result<Vec<String>, String> {
        let desk = self.vm.state::<Desk>();
        Sandbox::start(&mut Program::default(), &desk.probes, &desk.terms, limits)?;
        let mut titles = Vec::new();
        for part in self.parts {
            match part {
                Part::Own(check) => titles.push(check.title),
                Part::Search(points) => titles.extend(points.checks.into_iter().map(|(name, _)| name)),
            }
        }
        Ok(titles)
    }

    /// Runs every check.
    ///
    /// Nothing in a file says that it was written for a Scheme that ignores case, as MIT's does. So work that
    /// loses points is marked that way too, and the better marks count.
    pub fn mark(mut self, program: &mut Program, limits: Limits) -> std::result::Result<Marks, Obstacle> {
        self.vm.state::<Desk>().reading_errors =
            program.reading_errors.iter().take(MAX_READING_ERRORS).map(|error| tamed(error)).collect();
        let marks = self.mark_once(program, limits)?;
        let could_gain = marks.checks.iter().any(|check| check.fault.is_some() && !check.ran_out_of_time);
        if !could_gain || !program.may_fold_case() {
            return Ok(marks);
        }
        program.folds_case = true;
        match self.mark_once(program, limits) {
            Ok(folded) if folded.score() > marks.score() => Ok(folded),
            // A rubric need not cope with symbols in lower case from work that was not written for that.
            _ => Ok(marks),
        }
    }

    fn mark_once(&mut self, program: &mut Program, limits: Limits) -> std::result::Result<Marks, Obstacle> {
        let mut marks = Marks { checks: Vec::new(), notes: Vec::new(), is_case_folded: program.folds_case };
        for (index, part) in self.parts.iter().enumerate() {
            let desk = self.vm.state::<Desk>();
            let mut terms = desk.terms.clone();
            if let Part::Own(check) = part {
                terms.withheld.extend(check.withheld.iter().cloned());
            }
            let mut sandbox =
                Sandbox::start(program, &desk.probes, &terms, limits).map_err(Obstacle::InTheRubric)?;
            // Every load gives the same notes.
            if index == 0 {
                marks.notes.append(&mut sandbox.notes);
            }
            match part {
                Part::Own(check) => marks.checks.push(check.run(&mut self.vm, sandbox, limits)?),
                Part::Search(points) => {
                    let limit = limits.time * points.checks.len() as u32;
                    let verdict = sandbox.search_verdict(&terms, limit.max(LEAST_TIME_FOR_SEARCH_CHECKS));
                    let verdict = verdict.map_err(|error| {
                        Obstacle::InTheWork(format!("check-search could not finish: {}", error.message()))
                    })?;
                    let (checks, notes) = points.award(&verdict);
                    marks.checks.extend(checks);
                    marks.notes.extend(notes);
                }
            }
        }
        Ok(marks)
    }
}

impl Check {
    /// An error in the check's own code would show its source and what it expects, so it is for the teacher alone.
    fn run(&self, vm: &mut Vm, sandbox: Sandbox, limits: Limits) -> std::result::Result<CheckMark, Obstacle> {
        vm.state::<Desk>().sandbox = Some(sandbox);
        let outcome = Allowance::new(2 * limits.time + RUBRICS_OWN_TIME).spend(vm, |vm| {
            let run = vm.builtin("%run-check")?;
            vm.apply(run, &[self.body.get()]).map(|fault| vm.heap.text(fault))
        });
        let sandbox = vm.state::<Desk>().sandbox.take().expect("it was put there above");
        let fault = outcome.map_err(|error| {
            Obstacle::InTheRubric(format!("in the check \"{}\": {}", self.title, described(&error)))
        })?;
        Ok(CheckMark {
            title: self.title.clone(),
            points: self.points,
            fault: fault.map(|fault| tamed(&fault)),
            ran_out_of_time: sandbox.timeout.is_some(),
            ..CheckMark::default()
        })
    }
}
