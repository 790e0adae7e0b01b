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
