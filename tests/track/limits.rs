//! `with-limits` and `call-with-limits`.

use super::*;

const SETUP: &str = "
    (define (spin) (spin))
    (define (hoard) (let loop ((items '())) (loop (cons (make-vector 100 0) items))))
    (define (dive) (+ 1 (dive)))
    (define (stubbornly thunk) (guard (e (#t (display \"caught inside\") (stubbornly thunk))) (thunk)))
    (define-syntax stopped-by
      (syntax-rules () ((_ form) (guard (e ((exn:fail:resource? e) (exn:fail:resource-resource e))) form))))
    (define hard '((0 12 9 13) (15 11 10 14) (3 7 2 5) (4 8 6 1)))\n";

fn values(program: &str) -> Vec<String> {
    lines(&format!("{SETUP}{program}"))
}

#[test]
fn work_within_the_limits_gives_its_values() {
    let program =
        "(with-limits 60 100 1 2) (with-limits #f #f 3) (call-with-limits +inf.0 1e30 (lambda () 4))
        (call-with-values (lambda () (with-limits 60 100 (values 5 6))) list)";
    assert_eq!(values(program), ["2", "3", "4", "(5 6)"]);
}

#[test]
fn only_code_outside_can_catch_a_limit() {
    let program = "
        (stopped-by (with-limits 0.05 #f (stubbornly spin)))
        (stopped-by (with-limits 0 #f (spin)))
        (stopped-by (with-limits 0.05 #f (stubbornly (lambda () (search hard idastar outofplace -1)))))
        (stopped-by (with-limits 0.05 #f (sleep 100)))
        (stopped-by (with-limits 0.05 #f (dynamic-wind void spin spin)))
        (stopped-by (with-limits #f 5 (stubbornly hoard)))
        (stopped-by (with-limits #f 5 (stubbornly dive)))
        (stopped-by (with-limits #f 5 (stubbornly (lambda () (make-vector 10000000 0)))))
        (stopped-by (with-limits #f 5 (stubbornly (lambda () (search hard bfs #f -1)))))
        (length (iota 3000000))";
    assert_eq!(values(program), [&["time"; 5][..], &["memory"; 4], &["3000000"]].concat());
}

#[test]
fn the_tighter_of_two_limits_counts_and_belongs_to_its_own_call() {
    let program = "
        (with-limits 60 100 (list (stopped-by (with-limits 0.05 #f (spin))) (stopped-by (with-limits #f 2 (hoard)))))
        (stopped-by (with-limits 0.05 #f (list (stopped-by (with-limits 60 #f (spin))))))
        (stopped-by (with-limits #f 2 (list (stopped-by (with-limits #f 500 (hoard))))))";
    assert_eq!(values(program), ["(time memory)", "time", "memory"]);
}

#[test]
fn what_was_held_before_and_garbage_do_not_count() {
    let program = "(define held (iota 2000000))
        (with-limits #f 2 (do ((i 0 (+ i 1))) ((= i 300) (length held)) (iota 10000)))";
    assert_eq!(values(program), ["2000000"]);
}

#[test]
fn errors_and_escapes_pass_through_and_lift_the_limits() {
    let program = "
        (define p (make-parameter 'outer))
        (guard (e ((symbol? e) e)) (with-limits 0.3 2 (raise 'oops)))
        (call/cc (lambda (leave) (with-limits 0.3 2 (leave 'left))))
        (with-exception-handler (lambda (e) 1) (lambda () (with-limits 0.3 2 (+ 1 (raise-continuable 'more)))))
        (list (stopped-by (with-limits 0.01 #f (parameterize ((p 'inner)) (spin)))) (p))
        (sleep 0.4)
        (length (iota 1000000))";
    assert_eq!(values(program), ["oops", "left", "2", "(time outer)", "1000000"]);
}

#[test]
fn the_whole_programs_limit_and_exit_are_not_caught() {
    let run = typed(&["--time-limit", "0.2"], &format!("{SETUP}(stopped-by (with-limits 60 #f (spin)))"));
    assert_holds(&run.stderr, &["the program reached its time limit of 0.2 s"]);
    assert_eq!(typed(&[], "(with-limits 60 10 (exit 7))").status, 7);
}

#[test]
fn the_errors_name_the_limit_or_the_bad_argument() {
    let program = "(with-limits 0.01 #f (spin))\n(with-limits #f 1.5 (hoard))\n(with-limits -1 #f 1)\n(call-with-limits 1 1 car)";
    assert_holds(
        &typed(&[], &format!("{SETUP}{program}")).stderr,
        &[
            "with-limits: out of time at the limit of 0.01 s",
            "with-limits: out of memory at the limit of 1.5 MiB",
            "expected a number of seconds, or #f, but got -1",
            "expected a procedure of no arguments",
        ],
    );
}
