//! The interpreter through its embedding API: control, memory, redefinition, and random programs.

mod compiler;
mod embedding;
mod generated;
mod growth;
mod memory;
mod random_input;

use taquin::Interpreter;
use taquin::lexpr::{self, Value};

/// Asserts that `program` gives a value that is written as `expected`.
#[track_caller]
fn check_in(scheme: &mut Interpreter, program: &str, expected: &str) {
    let written = scheme
        .eval(&format!("{program}\n"))
        .and_then(|value| scheme.eval_sexp(&write_call(value.into_inner())))
        .unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(written.as_str(), Some(expected), "{program}");
}

fn write_call(value: Value) -> Value {
    let writer = "(lambda (x) (let ((port (open-output-string))) (write x port) (get-output-string port)))";
    Value::list([lexpr::from_str(writer).unwrap(), Value::list([Value::symbol("quote"), value])])
}

/// Checks a small program twice: as usual, and with a collection after every allocation.
#[track_caller]
fn check(program: &str, expected: &str) {
    check_in(&mut Interpreter::new(), program, expected);
    check_in(&mut Interpreter::builder().collect_always().build(), program, expected);
}
