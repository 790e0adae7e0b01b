//! One student's Scheme files, read and mended, with what each defines and which others it loads.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::file_names::FileNames;
use super::marks::{described, first_line};
use super::mend::{self, Slip};
use super::unpack::Files;
use crate::platform::{FileSystem, MIB, MemoryFiles, decode};
use crate::scheme::read::{Scanner, Token};
use crate::scheme::{Console, Form, Settings, Source, Vm, spelling};

/// After so many faults in a file's text, the rest of it is given up.
const MAX_MENDS: usize = 20;

/// Each file is compared with every other.
const MAX_SCHEME_FILES: usize = 200;

/// For the copies of files under the names by which the code calls them.
const MAX_ALIAS_BYTES: usize = 16 * MIB;

pub struct SourceFile {
    pub name: String,
    /// As it was mended.
    pub text: String,
    pub reading_errors: Vec<String>,
    /// The language of its `#lang` line, if it says that it is for Racket.
    racket_language: Option<String>,
    /// What it defines, by [`spelling`].
    pub defines: BTreeSet<String>,
    /// The Scheme files that it loads, by the strings with which it names them.
    pub loads: BTreeMap<String, usize>,
    /// Those that it would load, but that the student has not handed in.
    pub missing_files: BTreeSet<String>,
}

#[derive(Default)]
pub struct Work {
    pub sources: Vec<SourceFile>,
    /// All of the student's files, for the program to read.
    pub files: MemoryFiles,
    pub file_names: Vec<PathBuf>,
    /// Those that a string in the code names.
    pub files_in_use: BTreeSet<String>,
    pub has_code: bool,
    alias_bytes: usize,
}

/// A console with no input, on which all output is lost.
pub fn no_console() -> Console {
    Console { input: Box::new(|_| Ok(())), output: Box::new(io::sink()), errors: Box::new(io::sink()) }
}

/// Whether a form's strings name files that it loads.
pub fn is_loading(form: &Form, vm: &Vm) -> bool {
    ["load", "require", "include"].iter().any(|keyword| form.keyword(vm).eq_ignore_ascii_case(keyword))
}

impl SourceFile {
    pub fn source(&self) -> Source {
        Source {
            folder: Path::new(&self.name).parent().map(Into::into),
            ..Source::new(&self.name, &self.text)
        }
    }

    pub fn is_module(&self) -> bool {
        self.racket_language.as_ref().is_some_and(|language| !language.ends_with("/load"))
    }

    /// Case counts in Racket, except in its language R5RS.
    pub fn may_fold_case(&self) -> bool {
        self.racket_language.as_ref().is_none_or(|language| language == "r5rs")
    }

    /// Reads a file, mends it, and gives its forms too.
    fn read(name: &str, bytes: &[u8], slip: Slip, vm: &mut Vm) -> (SourceFile, Vec<Form>) {
        let mut file = SourceFile {
            name: name.to_owned(),
            text: Source::new(name, &decode(bytes)).text.to_string(),
            reading_errors: Vec::new(),
            racket_language: None,
            defines: BTreeSet::new(),
            loads: BTreeMap::new(),
            missing_files: BTreeSet::new(),
        };
        if let Some(line) = mend::first_fence(&file.text) {
            file.reading_errors
                .push(format!("line {line} of {name} is a Markdown fence (```), which is not Scheme"));
            file.text = mend::without_fences(&file.text);
        }
        let forms = file.mend_until_readable(slip, vm);
        file.racket_language = racket_language(&file.text);
        file.defines = forms.iter().filter_map(|form| form.defined_name(vm)).map(spelling).collect();
        (file, forms)
    }

    fn mend_until_readable(&mut self, slip: Slip, vm: &mut Vm) -> Vec<Form> {
        let memory = vm.settings.memory_limit.unwrap_or(usize::MAX);
        for _ in 0..MAX_MENDS {
            let error = match vm.read_forms(self.source()) {
                Ok(forms) => return forms,
                Err(signal) => described(&vm.recover(signal)),
            };
            if !self.reading_errors.contains(&error) {
                self.reading_errors.push(error);
            }
            let Some(mended) = mend::mend_first_fault(&self.text, slip, memory) else { break };
            self.text = mended;
        }
        self.text = mend::readable_start(&self.text, memory).to_owned();
        vm.read_forms(self.source()).unwrap_or_default()
    }
}

fn racket_language(text: &str) -> Option<String> {
    let (token, bytes) = Scanner::new(text).next()?.ok()?;
    if token == Token::Language {
        return text[bytes].split_whitespace().nth(1).map(str::to_owned);
    }
    let rest = &text[bytes.start..];
    (rest.starts_with("#reader") || rest.starts_with("(module ")).then(|| "racket".to_owned())
}

impl Work {
    /// An error says why it cannot be marked.
    pub fn read(files: &Files, slip: Slip, memory: usize) -> Result<Rc<Work>, String> {
        if files.scheme.len() > MAX_SCHEME_FILES {
            return Err(format!("there are more than {MAX_SCHEME_FILES} Scheme files"));
        }
        let vm = &mut Vm::new(&[], no_console());
        vm.configure(Settings { memory_limit: Some(memory), ..Settings::default() });

        let mut work = Work::default();
        let mut forms = Vec::new();
        for (name, bytes) in &files.scheme {
            let (source, its_forms) = SourceFile::read(name, bytes, slip, vm);
            work.add_file(name, source.text.clone().into_bytes());
            work.sources.push(source);
            work.has_code |= !its_forms.is_empty();
            forms.push(its_forms);
        }
        for (name, bytes) in &files.data {
            work.add_file(name, bytes.clone());
        }
        work.find_named_files(files, &forms, vm);

        // Such a file is a document or a picture under a Scheme file's name, and a mark of 0 would be untrue.
        if work.sources.iter().all(|source| source.defines.is_empty())
            && let Some(source) = work.sources.iter().find(|source| !source.reading_errors.is_empty())
        {
            let error = first_line(&source.reading_errors[0]);
            return Err(format!("no definition can be read in {}: {error}", source.name));
        }
        Ok(Rc::new(work))
    }

    fn add_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.files.insert_read_only(name, bytes);
        self.file_names.push(self.canonical(Path::new(name)));
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        FileSystem::Memory(self.files.clone()).canonical(path).unwrap_or_default()
    }

    /// Its code without spaces, which is equal for two that were mended alike.
    pub fn bare_code(&self) -> Vec<String> {
        self.sources.iter().map(|source| source.text.replace(char::is_whitespace, "")).collect()
    }

    /// Works out which file each string in the code means, if any, and makes the file answer to that name.
    fn find_named_files(&mut self, files: &Files, forms: &[Vec<Form>], vm: &Vm) {
        let names = FileNames::new(files.scheme.keys().chain(files.data.keys()));
        for (from, forms) in forms.iter().enumerate() {
            for form in forms {
                for string in form.strings() {
                    self.follow_string(string, from, is_loading(form, vm), &names);
                }
            }
        }
    }

    fn follow_string(&mut self, string: &str, from: usize, is_loaded: bool, names: &FileNames) {
        // Code is looked for beside the file that names it, and data in the working folder.
        let folder = Path::new(names.name(from)).parent().filter(|_| is_loaded).unwrap_or(Path::new(""));
        let wanted = self.canonical(&folder.join(string));
        let Some(file) = names.meant_by(string, &wanted, from) else {
            if is_loaded {
                self.sources[from].missing_files.insert(string.to_owned());
            }
            return;
        };
        self.files_in_use.insert(names.name(file).to_owned());
        if is_loaded && file < self.sources.len() {
            self.sources[from].loads.insert(string.to_owned(), file);
        }
        if self.alias_bytes < MAX_ALIAS_BYTES && !self.file_names.contains(&wanted) {
            let bytes = self.files.get(names.name(file)).unwrap_or_default();
            // Even an empty copy costs something, which bounds their number.
            self.alias_bytes += bytes.len().max(MAX_ALIAS_BYTES / 1000);
            self.add_file(&wanted.to_string_lossy(), bytes);
        }
    }

    /// These files, and all that they load, directly or not.
    pub fn reached_from(&self, roots: &[usize]) -> BTreeSet<usize> {
        let mut reached = BTreeSet::new();
        let mut waiting = roots.to_vec();
        while let Some(file) = waiting.pop() {
            if reached.insert(file) {
                waiting.extend(self.sources[file].loads.values());
            }
        }
        reached
    }
}
