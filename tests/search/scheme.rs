//! An interpreter whose output is kept.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use taquin::{Builder, Interpreter};

#[derive(Clone, Default)]
struct Kept(Rc<RefCell<Vec<u8>>>);

impl Write for Kept {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Scheme {
    pub interpreter: Interpreter,
    output: Kept,
    errors: Kept,
}

const HELPERS: &str = "
    (define easy '((1 2 3) (X 5 6) (4 7 8)))
    (define six '((1 2 3) (7 X 5) (8 4 6)))
    (define thirteen '((7 4 2) (8 1 3) (5 X 6)))
    (define unsolvable '((2 1 3) (4 5 6) (7 8 X)))
    (define snail '((1 2 3) (8 X 4) (7 6 5)))
    (define (counts) (map search-stat '(length tested expanded generated queued max-frontier)))
    (define (pick keys entries) (map (lambda (key) (cdr (assq key entries))) keys))";

impl Scheme {
    pub fn new() -> Scheme {
        Scheme::from(Interpreter::builder())
    }

    pub fn from(builder: Builder) -> Scheme {
        let (output, errors) = (Kept::default(), Kept::default());
        let mut scheme = Scheme {
            interpreter: builder.output(output.clone()).errors(errors.clone()).build(),
            output,
            errors,
        };
        scheme.run(HELPERS);
        scheme
    }

    #[track_caller]
    pub fn run(&mut self, code: &str) {
        self.value(&format!("{code} #t"));
    }

    /// The last value, as `write` prints it.
    #[track_caller]
    pub fn value(&mut self, code: &str) -> String {
        match self.interpreter.eval(code) {
            Ok(value) => value.to_string(),
            Err(error) => panic!("{code}\n{error}"),
        }
    }

    #[track_caller]
    pub fn gives(&mut self, code: &str, expected: &str) {
        assert_eq!(self.value(code), expected, "{code}");
    }

    /// It fails, and the error as the user sees it, less the quoted source, holds each of `parts`.
    #[track_caller]
    pub fn fails(&mut self, code: &str, parts: &[&str]) {
        let error = self.interpreter.eval(code).expect_err(code).to_string();
        let said: Vec<&str> = error.lines().filter(|line| !line.contains(" | ")).collect();
        assert_holds(&said.join("\n"), parts);
    }

    /// What has been printed since the last look.
    pub fn output(&self) -> String {
        String::from_utf8(self.output.0.take()).unwrap()
    }

    pub fn errors(&self) -> String {
        String::from_utf8(self.errors.0.take()).unwrap()
    }
}

#[track_caller]
pub fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// The fields of each line of a table, but the first.
pub fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}
