//! Forms with thousands of parts, as generated programs have, on a thread with little stack.

use taquin::Interpreter;

const PARTS: usize = 5000;

/// `form` with `part` repeated in place of `@`. In each, `N` is its number and `M` the one before.
fn value_of(form: &str, part: &str) -> Result<String, String> {
    let numbered = |n: usize| part.replace('N', &n.to_string()).replace('M', &(n - 1).to_string()) + " ";
    let program = form.replace('@', &(1..=PARTS).map(numbered).collect::<String>());
    let run = move || {
        Interpreter::new()
            .eval(&program)
            .map(|value| value.to_string())
            .map_err(|error| error.message().to_owned())
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap()
}

#[test]
fn each_reaches_its_last_part() {
    for (form, part) in [
        ("(let* ((x0 0) @) x5000)", "(xN (+ xM 1))"),
        ("(let* ((x0 0) @) x5000)", "(xN (+ x0 N))"),
        ("(let*-values (((x0) 0) @) x5000)", "((xN y) (values (+ xM 1) 0))"),
        ("(let-values (@) x5000)", "((xN y) (values N 0))"),
        ("(letrec (@) (f5000))", "(fN (lambda () N))"),
        ("(and-let* ((x0 0) @) x5000)", "(xN (+ xM 1))"),
        ("(match-let* ((x0 0) @) x5000)", "((list xN) (list (+ xM 1)))"),
        ("(let ((x 5000)) (cond @ (else 0)))", "((= x N) N)"),
        ("(cond @)", "((memv N '(5000)) => car)"),
        ("(and @)", "N"),
        ("(or @)", "(and (= N 5000) N)"),
        ("(case 4999 @)", "((M) N)"),
        ("(case 5000 ((@) 5000))", "N"),
        ("(match '(4999 1) @)", "((list M x) (+ x M))"),
        ("(match 5000 ((and x (or @)) x))", "N"),
        ("(match* (4999 1) @)", "((M x) (+ x M))"),
        ("(guard (x @) (raise 4999))", "((= x M) N)"),
        ("(last `(@))", "M ,(+ M 1)"),
        ("(let () (define x0 0) @ x5000)", "(define xN (+ xM 1))"),
        ("(let ((x 0)) (for ((step '(1))) @) x)", "(set! x (+ x step))"),
        ("(for/fold ((a 0) (b 0) #:result a) ((x '(4999))) (cond @))", "((= x M) (values N 0))"),
    ] {
        assert_eq!(value_of(form, part).as_deref(), Ok("5000"), "{form}");
    }
}

#[test]
fn a_mistake_after_a_long_form_is_reported() {
    assert_eq!(value_of("(list (cond @) (if))", "((= 0 N) N)"), Err("if: bad syntax".to_owned()));
}

#[test]
fn a_script_that_loads_itself_is_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("again.scm");
    std::fs::write(&file, "(load \"again.scm\")").unwrap();
    let error = Interpreter::new().eval(&format!("(load {file:?})")).unwrap_err();
    assert!(error.message().contains("does this one load itself?"), "{error}");
}
