use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::Duration;

use taquin::lexpr::{self, sexp};
use taquin::{ErrorKind, Interpreter, Watch};

use crate::check_in;

#[derive(Clone, Default)]
struct Shared(Rc<RefCell<Vec<u8>>>);

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn the_ports_lead_where_the_builder_says() {
    let (output, errors) = (Shared::default(), Shared::default());
    let mut scheme =
        Interpreter::builder().input(&b"(a b)"[..]).output(output.clone()).errors(errors.clone()).build();
    scheme.eval("(write (read)) (display 'note (current-error-port))").unwrap();
    assert_eq!((output.0.take(), errors.0.take()), (b"(a b)".to_vec(), b"note".to_vec()));
}

#[test]
fn values_cross_in_both_directions() {
    let mut scheme = Interpreter::new();
    assert_eq!(
        *scheme.eval(r#"(list 1 2.5 "a" 'b #t (vector 3) (cons 4 5))"#).unwrap(),
        sexp!((1 2.5 "a" b #t #(3) (4 . 5)))
    );
    scheme.register("same", 1, |args| Ok((*args[0]).clone()));
    check_in(
        &mut scheme,
        "(same (list 1/3 (expt 2 70) +inf.0 #\\a #:key #u8(1)))",
        "(1/3 1180591620717411303424 +inf.0 #\\a #:key #u8(1))",
    );
    assert_eq!(scheme.eval("(make-list 1000000 0)").unwrap().list_iter().unwrap().count(), 1_000_000);
    assert!(scheme.eval("'#0=(1 . #0#)").unwrap_err().message().contains("circular"));
}

#[test]
fn an_error_has_a_kind_and_a_place_and_loses_no_definitions() {
    let mut scheme = Interpreter::new();
    let error = scheme.eval("(define p (make-parameter 1))\n(parameterize ((p 2)) (car 0))").unwrap_err();
    assert_eq!((error.kind(), error.location()), (ErrorKind::Runtime, Some(("<eval>", 2, 23))));
    check_in(&mut scheme, "(p)", "1");
    for (program, kind) in
        [("(", ErrorKind::Read), ("(if)", ErrorKind::Syntax), ("(exit 4)", ErrorKind::Exit(4))]
    {
        assert_eq!(scheme.eval(program).unwrap_err().kind(), kind);
    }
}

#[test]
fn limits_hold_for_each_evaluation_and_then_let_go() {
    let limited = Interpreter::builder().time_limit(Duration::from_millis(500)).memory_limit(8 << 20);
    let mut scheme = limited.sandbox([] as [&str; 0]).build();
    assert_eq!(scheme.eval("(let loop () (loop))").unwrap_err().kind(), ErrorKind::TimeLimit);
    assert_eq!(scheme.eval("(make-vector 10000000)").unwrap_err().kind(), ErrorKind::Limit);
    assert!(scheme.load("Cargo.toml").unwrap_err().message().contains("sandbox"));
    check_in(&mut scheme, "(+ 1 2)", "3");
}

#[test]
fn a_watch_interrupts() {
    let watch = Watch::default();
    let mut scheme = Interpreter::builder().watch(watch.clone()).build();
    scheme.register("press-ctrl-c", 0, move |_| {
        watch.interrupt();
        Ok(lexpr::Value::Nil)
    });
    let error = scheme.eval("(guard (e (#t 'caught)) (press-ctrl-c) (let loop () (loop)))").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    check_in(&mut scheme, "(+ 1 2)", "3");
}

#[test]
fn a_watch_interrupts_a_long_value_that_is_being_printed() {
    struct Impatient(Watch, Shared);
    impl Write for Impatient {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.interrupt();
            self.1.write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let (watch, output) = (Watch::default(), Shared::default());
    let mut scheme =
        Interpreter::builder().watch(watch.clone()).output(Impatient(watch, output.clone())).build();
    assert_eq!(scheme.eval("(display (iota 100000))").unwrap_err().kind(), ErrorKind::Interrupted);
    assert!((1..10_000).contains(&output.0.take().len()));
}

/// The disk is the model: each mode must do in memory what it does there, to a file that exists and
/// to one that does not.
#[test]
fn files_in_memory_behave_as_on_the_disk() {
    for mode in ["truncate", "must-truncate", "append", "can-update", "update", "error"] {
        for before in [None, Some("abcde")] {
            let (folder, files) = (tempfile::tempdir().unwrap(), taquin::MemoryFiles::default());
            let path = folder.path().join("a.txt");
            if let Some(text) = before {
                std::fs::write(&path, text).unwrap();
                files.insert("a.txt", text);
            }
            let program = |name: &str| {
                format!(
                    "(define port (open-output-file {name:?} #:exists '{mode}))
                     (display 1 port) (flush-output port) (display 2 port)"
                )
            };
            let on_disk = Interpreter::new().eval(&program(path.to_str().unwrap()));
            let in_memory =
                Interpreter::builder().files(files.clone()).build().eval(&program("./b/../a.txt"));
            assert_eq!(in_memory.is_ok(), on_disk.is_ok(), "{mode} on {before:?}");
            assert_eq!(files.get("a.txt"), std::fs::read(&path).ok(), "{mode} on {before:?}");
        }
    }
}

#[test]
fn a_program_with_files_in_memory_sees_no_others_and_spares_the_read_only() {
    let files = taquin::MemoryFiles::default();
    files.insert_read_only("lib/main.scm", "(load \"two.scm\")\n(vector-ref (vector two) 1)");
    files.insert("lib/two.scm", "(define two 2)");
    let mut scheme = Interpreter::builder().files(files.clone()).build();
    let error = scheme.run_script("lib/main.scm", |_| ()).unwrap_err();
    assert_eq!(error.location(), Some(("lib/main.scm", 2, 1)));
    assert_eq!(error.marked_text(), Some("(vector-ref (vector two) 1)"));
    assert_eq!(error.hint(), Some("indices count from 0"));
    assert!(scheme.defined_names().eq(["two"]));
    for refused in [
        r#"(open-input-file "Cargo.toml")"#,
        r#"(open-output-file "lib/main.scm")"#,
        r#"(delete-file "lib/main.scm")"#,
        r#"(write-report "lib/two.scm")"#,
    ] {
        assert_eq!(scheme.eval(refused).unwrap_err().kind(), ErrorKind::File, "{refused}");
    }
    assert!(files.take_changed().is_empty());
}
