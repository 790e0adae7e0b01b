//! Programs that would take all the time, the memory or the files.

use crate::{Folder, Run, eval};

#[cfg(target_os = "linux")]
fn in_two_gigabytes(program: &str) -> Run {
    let folder = Folder::new().with("a.scm", program);
    folder.shell(r#"ulimit -v 2000000 && exec "$0" a.scm"#, &[])
}

#[cfg(target_os = "linux")]
#[test]
fn greedy_programs_end_in_a_clear_error() {
    for (program, message) in [
        ("(".repeat(1_000_000).as_str(), "nested more than 10000 deep"),
        ("(define (f) (+ 1 (f))) (f)", "recursion too deep"),
        ("(let loop ((items '())) (loop (cons 1 items)))", "out of memory"),
        ("(let loop ((text \"a\")) (loop (string-append text text)))", "out of memory"),
        ("(make-vector 10000000000)", "make-vector: out of memory"),
        ("(expt 7 10000000000)", "expt: the result is too large"),
        ("(let loop ((n 3)) (loop (* n n)))", "the result is too large"),
        ("(random-board 1000 1000)", "too large"),
        ("(search (random-board 5 5 #:seed 1) bfs #f -1)", "memory limit"),
        ("(load \"/dev/zero\")", "too large"),
    ] {
        in_two_gigabytes(program).fails_with(&[message]);
    }
}

#[test]
fn macros_that_never_finish_get_an_error() {
    for template in [
        "(m x ...)",
        "(list (m x ...))",
        "(m (x ...))",
        "(m 1 x ...)",
        "(m x ... x ...)",
        "(begin 1 (m x ...))",
    ] {
        eval(&format!("(define-syntax m (syntax-rules () ((_ x ...) {template}))) (m 1)"))
            .fails_with(&["expands without end"]);
    }
}

#[test]
fn files_that_load_themselves_get_an_error() {
    for (program, message) in [
        ("(include \"a.scm\")", "without end"),
        ("(require \"a.scm\")", "requires itself"),
        ("(load \"a.scm\")", "memory"),
    ] {
        Folder::new().with("a.scm", program).run(&["--memory-limit", "30", "a.scm"]).fails_with(&[message]);
    }
}

#[test]
fn the_time_limit_cannot_be_caught() {
    for program in [
        "(let loop () (loop))",
        "(let loop () (guard (e (#t #f)) (let spin () (spin))) (loop))",
        "(let loop () (guard (e (#t #f)) (search (random-board 5 5) dfs #f -1 #:prune 'parent)) (loop))",
        "(sleep 1000)",
    ] {
        Folder::new().run(&["--time-limit", "0.2", "-e", program]).fails_with(&["time limit of 0.2 s"]);
    }
}

#[test]
fn the_memory_limit_covers_data_symbols_ports_and_searches() {
    for program in [
        "(let loop ((items '())) (loop (cons 1 items)))",
        "(define all '()) (let loop () (guard (e (#t #f)) (let grow () (set! all (cons 1 all)) (grow))) (loop))",
        "(do ((i 0 (+ i 1))) (#f) (string->symbol (number->string i)))",
        "(let ((port (open-output-string))) (let loop () (write 'abcdefgh port) (loop)))",
        "(let ((table (make-hash))) (do ((i 0 (+ i 1))) (#f) (hash-set! table i i)))",
        "(let loop () (eval '(lambda () 1)) (loop))",
        "(search (random-board 4 4 #:seed 1) bfs #f -1 #:memory-limit 100000)",
    ] {
        Folder::new().run(&["--memory-limit", "24", "-e", program]).fails_with(&["memory"]);
    }
}

/// In each program, every part would be within its own share.
#[cfg(target_os = "linux")]
#[test]
fn the_parts_together_stay_within_the_memory_limit() {
    const DEFINITIONS: &str = r#"
        (define keep (make-vector 3500000 0))
        (define (deep n k) (if (= n 0) (k) (+ 1 (deep (- n 1) k))))
        (define (churn n) (when (> n 0) (make-vector 1000 0) (churn (- n 1))))
        (define (fill) (churn 20000) (search (random-board 4 4 #:seed 1) bfs #f -1))
        (define (peak)
          (with-input-from-file "/proc/self/status"
            (lambda () (let next () (if (eq? (read) 'VmHWM:) (read) (next))))))"#;
    for program in [
        "(fill)",
        "(deep 1000000 fill)",
        "(deep 1000000 (lambda () (guard (e (#t 0)) (fill))))",
        "(define more (make-vector 3500000 0))",
    ] {
        // On a pipe, an error does not end the input.
        let input = format!("{DEFINITIONS}\n{program}\n(set! keep #f)\n(peak)\n");
        let folder = Folder::new().with("a.scm", &input);
        let run = folder.shell(r#""$0" --memory-limit 100 < a.scm"#, &[]);
        assert!(run.stderr.contains("memory") || run.stderr.contains("too deep"), "{run:?}");
        let kibibytes: u32 = run.stdout.trim().parse().expect(&run.stderr);
        assert!(kibibytes < 100 * 1024, "{program}: {kibibytes} KiB");
    }
}

#[test]
fn the_sandbox_reads_only_what_is_named_and_writes_nothing() {
    let folder = Folder::new().with("mark.scm", "(load \"student.scm\")").with("secret.scm", "1");
    let attempt = |folder: Folder, program: &str| {
        let folder = folder.with("student.scm", program);
        let run = folder.run(&["--sandbox", "mark.scm", "student.scm"]);
        (folder, run)
    };
    let (mut folder, run) =
        attempt(folder, "(write (list (file-exists? \"secret.scm\") (get-environment-variables)))");
    run.prints("(#f ())");
    for program in [
        "(load \"secret.scm\")",
        "(include \"secret.scm\")",
        "(require \"secret.scm\")",
        "(open-input-file \"secret.scm\")",
        "(open-binary-input-file \"./secret.scm\")",
        "(read-boards \"secret.scm\")",
        "(delete-file \"secret.scm\")",
        "(open-output-file \"student.scm\")",
        "(write-report \"out\")",
        "(search '((1 2) (X 3)) bfs #f -1 #:record 5) (write-search-tree \"out\")",
    ] {
        let run;
        (folder, run) = attempt(folder, program);
        run.fails_with(&["the sandbox does not allow"]);
    }
    assert_eq!((folder.read("secret.scm").as_deref(), folder.read("out")), (Some("1"), None));
}
