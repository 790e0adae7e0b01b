//! One way of putting a student's files together, and how it is loaded so that a bad form costs only itself.
//!
//! - A form that fails or exits is noted, and the next one runs.
//! - A form that uses up its time or the memory may have left anything behind. It is left out for
//!   good, and loading starts again on a new machine.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use super::allowance::Allowance;
use super::marks::{Note, described};
use super::plans::Plan;
use super::work::{Work, is_loading};
use crate::platform::FileSystem;
use crate::scheme::{Environment, Form, Settings, Vm, spelling};
use crate::{Error, ErrorKind};

/// How the message ends when a submission calls a built-in that it may not use.
pub const WITHHELD: &str = "is withheld in this assignment";

/// After so many forms have been left out, the rest is given up.
const MAX_LEFT_OUT: usize = 20;

/// Expressions at the top level are mostly demos, and together get this part of the time limit.
const DEMO_SHARE: u32 = 5;

/// Every form gets at least this long, whatever those before it have taken.
const LEAST_TIME: Duration = Duration::from_millis(200);

/// Which top-level form of which file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FormPlace {
    file: usize,
    index: usize,
}

#[derive(Default)]
pub struct Program {
    work: Rc<Work>,
    plan: Plan,
    pub reading_errors: Vec<String>,
    /// The forms that are no longer run.
    left_out: BTreeMap<FormPlace, Note>,
    /// Whether its names are read without regard to case.
    pub folds_case: bool,
    /// Expressions at the top level get the whole time limit.
    is_patient: bool,
    has_slow_demo: bool,
    /// The definitions of variables that the last [`Program::load`] ran, in order. They belong to that machine.
    pub definitions: Vec<Form>,
}

/// A form had to be left out, and the machine is not fit to go on.
pub struct Spoilt;

impl Program {
    pub(super) fn new(work: &Rc<Work>, plan: &Plan) -> Program {
        let sources = work.reached_from(&plan.roots).into_iter().map(|file| &work.sources[file]);
        let mut reading_errors: Vec<String> =
            sources.flat_map(|source| source.reading_errors.clone()).collect();
        if !work.has_code {
            reading_errors.push("there is no Scheme code in it".to_owned());
        }
        Program { work: work.clone(), plan: plan.clone(), reading_errors, ..Program::default() }
    }

    /// If an expression was left out as a slow demo, the same program with more time for it. It may have been
    /// setting something up.
    pub(super) fn with_more_patience(&self) -> Option<Program> {
        self.has_slow_demo.then(|| Program { is_patient: true, ..Program::new(&self.work, &self.plan) })
    }

    /// Those of a machine that can read its files and no others.
    pub fn settings(&self, memory_limit: usize) -> Settings {
        Settings {
            fold_case: self.folds_case,
            files: FileSystem::Memory(self.work.files.clone()),
            sandbox: Some(self.work.file_names.clone()),
            memory_limit: Some(memory_limit),
            arguments: vec!["taquin".to_owned()],
            ..Settings::from_environment()
        }
    }

    /// Whether it could have been written for a Scheme that ignores case.
    pub fn may_fold_case(&self) -> bool {
        let is_foldable = |&file: &usize| self.work.sources[file].may_fold_case();
        !self.plan.roots.is_empty() && self.work.reached_from(&[self.plan.main]).iter().all(is_foldable)
    }

    /// Runs its files on `vm`, each once, and gives the notes for the student.
    pub fn load(&mut self, vm: &mut Vm, time_limit: Duration) -> Result<Vec<Note>, Spoilt> {
        self.definitions.clear();
        let demo_limit = if self.is_patient { time_limit } else { time_limit / DEMO_SHARE };
        let mut loader = Loader {
            work: self.work.clone(),
            program: self,
            vm,
            forms: BTreeMap::new(),
            time_for_demos: Allowance::new(demo_limit),
            time_for_definitions: Allowance::new(time_limit),
            order: Vec::new(),
            errors: Vec::new(),
            skipped: 0,
        };
        loader.load_all()?;
        Ok(loader.notes())
    }
}

struct Loader<'a> {
    program: &'a mut Program,
    work: Rc<Work>,
    vm: &'a mut Vm,
    /// The forms of each file that has been started. One that a `require` has run has none.
    forms: BTreeMap<usize, Vec<Form>>,
    time_for_demos: Allowance,
    time_for_definitions: Allowance,
    /// The files that have been run here, as they ended.
    order: Vec<usize>,
    errors: Vec<(FormPlace, Error)>,
    /// How many of the forms that are left out have been met so far.
    skipped: usize,
}

impl Loader<'_> {
    fn form(&self, place: FormPlace) -> &Form {
        &self.forms[&place.file][place.index]
    }

    /// Whether later code may depend on the form. Any other is taken for a demo.
    fn is_definition(&self, place: FormPlace) -> bool {
        let form = self.form(place);
        form.is_definition(self.vm) || ["require", "import", "include"].contains(&form.keyword(self.vm))
    }

    fn load_all(&mut self) -> Result<(), Spoilt> {
        let plan = self.program.plan.clone();
        for &root in &plan.roots {
            // In Racket, two modules that do not require each other share no names.
            let is_apart = root != plan.main && self.work.sources[root].is_module();
            let environment = is_apart.then(|| self.vm.new_environment());
            self.load_file(root, environment)?;
        }
        // Nothing says in which order such files belong, so a definition may have lacked a later one.
        if plan.roots.len() > 1 {
            for (place, error) in std::mem::take(&mut self.errors) {
                if self.is_definition(place) && !self.is_defined_by_a_later_file(place) {
                    self.run(place)?;
                } else {
                    self.errors.push((place, error));
                }
            }
        }
        Ok(())
    }

    fn is_defined_by_a_later_file(&self, place: FormPlace) -> bool {
        let Some(name) = self.form(place).defined_name(self.vm).map(spelling) else { return false };
        let mut later = self.order.iter().skip_while(|&&file| file != place.file).skip(1);
        later.any(|&file| self.work.sources[file].defines.contains(&name))
    }

    /// Runs a file, unless that has been done. Without an `environment` it runs in the program's own.
    fn load_file(&mut self, file: usize, environment: Option<Environment>) -> Result<(), Spoilt> {
        if self.forms.contains_key(&file) {
            return Ok(());
        }
        let forms = self.read(file, environment);
        // If this fails, so does the definition at fault, and that is noted.
        let _ = self.vm.declare_forms(&forms);
        self.forms.insert(file, forms.clone());
        for (index, form) in forms.iter().enumerate() {
            let loads = &self.work.sources[file].loads;
            let strings = if is_loading(form, self.vm) { form.strings() } else { Vec::new() };
            let named: Vec<usize> = strings.into_iter().filter_map(|name| loads.get(name).copied()).collect();
            // `load` would stop at the file's first error. So would `require`, but where that works it
            // keeps the module's names apart, as the student means it to.
            let is_run_as_it_is = named.is_empty() || form.keyword(self.vm) == "require";
            let has_run = is_run_as_it_is && self.run(FormPlace { file, index })?;
            for other in named {
                if has_run {
                    self.forms.entry(other).or_default();
                } else {
                    self.load_file(other, environment)?;
                }
            }
        }
        self.order.push(file);
        Ok(())
    }

    fn read(&mut self, file: usize, environment: Option<Environment>) -> Vec<Form> {
        let source = &self.work.sources[file];
        self.vm.settings.fold_case = self.program.folds_case && source.may_fold_case();
        let mut forms = self.vm.read_forms(source.source()).unwrap_or_default();
        self.vm.settings.fold_case = self.program.folds_case;
        if let Some(environment) = environment {
            forms.iter_mut().for_each(|form| form.move_to(environment));
        }
        forms
    }

    /// Runs one form, and says whether it ended well.
    fn run(&mut self, place: FormPlace) -> Result<bool, Spoilt> {
        if self.program.left_out.contains_key(&place) {
            self.skipped += 1;
            return Ok(false);
        }
        if self.skipped >= MAX_LEFT_OUT {
            return Ok(false);
        }
        let form = self.form(place).clone();
        let is_definition = self.is_definition(place);
        let time = if is_definition { &mut self.time_for_definitions } else { &mut self.time_for_demos };
        time.top_up_to(LEAST_TIME);
        let Err(error) = time.spend(self.vm, |vm| vm.run_form(&form)) else {
            if form.defines_variable(self.vm) {
                self.program.definitions.push(form);
            }
            return Ok(true);
        };
        let ran_out_of_time = error.kind() == ErrorKind::TimeLimit;
        if !ran_out_of_time && error.kind() != ErrorKind::Limit {
            self.errors.push((place, error));
            return Ok(false);
        }
        let reason = if ran_out_of_time { "it takes too long" } else { error.message() };
        let note = Note { ran_out_of_time, ..self.note(place, &format!("is left out: {reason}"), reason) };
        self.program.left_out.insert(place, note);
        self.program.has_slow_demo |= ran_out_of_time && !is_definition;
        Err(Spoilt)
    }

    /// Tells what has `happened` to a form, and why, in a line.
    fn note(&self, place: FormPlace, happened: &str, reason: &str) -> Note {
        let form = self.form(place);
        let text =
            format!("line {} of {} {happened}", form.line(self.vm), self.work.sources[place.file].name);
        let lost_name = form.defined_name(self.vm).map(str::to_owned);
        let mistake = match &lost_name {
            Some(name) => Some(format!("the definition of {name} fails: {reason}")),
            None if self.is_definition(place) || is_loading(form, self.vm) => Some(reason.to_owned()),
            None => None,
        };
        Note { text, mistake, lost_name, ran_out_of_time: false }
    }

    fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        if self.order.len() > 1 {
            let names: Vec<&str> =
                self.order.iter().map(|&file| self.work.sources[file].name.as_str()).collect();
            notes.push(Note::plain(format!("the files are loaded in this order: {}", names.join(", "))));
        }
        if self.skipped >= MAX_LEFT_OUT {
            notes.push(Note::plain(format!(
                "after {MAX_LEFT_OUT} forms had to be left out, the rest is not run"
            )));
        }
        notes.extend(self.program.left_out.values().cloned());
        for &(place, ref error) in &self.errors {
            // The tutorial has students end their files with a table or a report.
            if error.message().ends_with(WITHHELD) && !self.is_definition(place) {
                continue;
            }
            let missing = &self.work.sources[place.file].missing_files;
            if let Some(name) = self.form(place).strings().into_iter().find(|&name| missing.contains(name))
                && error.kind() == ErrorKind::File
            {
                let reason = format!("{name} is not among the files");
                notes.push(self.note(place, &format!("fails: {reason}"), &reason));
                continue;
            }
            let happened = match error.kind() {
                ErrorKind::Exit(_) => "exits, which is ignored".to_owned(),
                _ => format!("fails: {}", described(error)),
            };
            notes.push(self.note(place, &happened, error.message()));
        }
        // Two forms may share a line.
        notes.dedup();
        notes
    }
}
