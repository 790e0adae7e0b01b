//! Mistakes with the forms and procedures of `lib/` are named as the user wrote them.

use assert_cmd::Command;
use taquin::Interpreter;

fn each_fails(cases: &[(&str, &str)]) {
    for (program, expected) in cases {
        let error = Interpreter::new().eval(program).expect_err(program);
        assert_eq!(error.message(), *expected, "{program}");
        assert!(error.location().is_some(), "{program} is not pointed at");
    }
}

#[test]
fn procedures() {
    each_fails(&[
        ("(define (f x) (last x)) (f '())", "last: expected a list that is not empty, but got ()"),
        ("(filter '(1 2) odd?)", "filter: expected a list, but got #<procedure odd?>"),
        ("(map + '(1) 5)", "map: expected a list, but got 5"),
        ("(foldl + 0 '(1 . 2))", "foldl: expected a list, but got (1 . 2)"),
        ("(take '(1) 3)", "take: expected a list of at least 3 items, but got (1)"),
        ("(sort < '(1 2))", "sort: expected a procedure as the second argument, but got (1 2)"),
        ("(range 0 1 0)", "range: expected a step other than 0, but got 0"),
        ("(string-join '(1 2))", "string-join: expected a list of strings, but got (1 2)"),
        ("(hash-ref (make-hash) 'a)", "hash-ref: no value found for the key a"),
        ("(hash 1 2 3)", "hash: there is no value for the last key, 3"),
        ("(set-add! (set) 1)", "set-add!: this set is immutable: make it with mutable-set, or use set-add"),
        ("(heap-min (make-heap <=))", "heap-min: the heap is empty"),
        ("(heap-add! (make-queue) 1)", "heap-add!: expected a heap, but got #<queue>"),
    ]);
}

#[test]
fn arguments_and_values() {
    each_fails(&[
        ("(sort '(1 2) < #:kye car)", "sort: #:kye is not a keyword of this procedure"),
        ("(sort '(1 2) < #:key)", "sort: #:key needs a value after it"),
        ("(sort '(1 2) < #:key car #:key cdr)", "sort: #:key is given twice"),
        ("(define (f #:k k) k) (f)", "the argument #:k is missing"),
        ("(define (f a #:k [k 1]) a) (f 1 2)", "expected 1 argument besides keywords, but got 2"),
        ("(define (f a [b 1]) a) (f)", "f: expected 1 to 2 arguments, but got 0"),
        ("(define (f [a 1] b) a)", "a required parameter cannot follow an optional one: b"),
        ("(define-values (a b) (values 1 2 3))", "expected 2 values, but got 3: 1 2 3"),
    ]);
}

#[test]
fn forms() {
    each_fails(&[
        (
            "(for ([x 1.5]) x)",
            "for: expected a list, a count, a vector, a string, a table or a set, but got 1.5",
        ),
        ("(for ([x '(1 2 . 3)]) x)", "for: expected a list, but got (1 2 . 3)"),
        ("(for ([1 2]) 1)", "each clause of a for starts with a name, but one has 1"),
        ("(for ([x '(1)]))", "for: bad syntax"),
        (
            "(for/fold ([a 0] [b 0]) ([x 2]) (values 1))",
            "for/fold needs one value for each accumulator, but got (values 1)",
        ),
        ("(match '(1 2) [(list a ..2) a])", "Taquin does not have the match pattern ..2"),
        ("(match 1 [2 3])", "match: no clause fits 1"),
        ("(match '(1 2) [(a b) 3])", "there is no struct called a"),
        ("(struct p (x y)) (match (p 1 2) [(p x) x])", "match: p has 2 fields, but its pattern has 1"),
        ("(struct p (x y)) (p-x 1)", "p-x: expected a p, but got 1"),
        ("(struct p (x)) (struct-copy p (p 1) [y 2])", "struct-copy: the struct has no field y"),
        ("(struct p q (x))", "there is no struct called q"),
        ("(struct p (x) #:guard f)", "Taquin does not have the struct option #:guard"),
        ("(define-record-type p (make a) p? (b p-b))", "the constructor names a field that is not listed: a"),
        ("(assert (= 1 2) \"sums\")", "assertion failed: (= 1 2): sums"),
        (
            "(define/contract (f n) (-> even? any) n) (f 1)",
            "f: contract violation: expected even?, but got 1",
        ),
    ]);
}

#[test]
fn hints_name_the_real_mistake() {
    for (program, hint) in [
        ("(x = 1)", "(define x 1)"),
        ("(list a*)", "astar"),
        ("quit", "(exit)"),
        ("(require 2htdp/image)", "no graphics"),
        ("#px\"(a)\\\\1\"", "back-references"),
    ] {
        let error = Interpreter::new().eval(program).unwrap_err().to_string();
        assert!(error.contains(hint), "{error}");
    }
}

#[test]
fn a_datum_displays_as_it_reads() {
    let text = "(|a b| 1/3 #(|1| \"c\") . d)";
    assert_eq!(Interpreter::new().eval(&format!("'{text}")).unwrap().to_string(), text);
}

#[test]
fn records_of_a_plain_file_are_equal_only_to_themselves() {
    let program = "(define-record-type p (make a) p? (a p-a)) (define-struct q (a))
                   (or (equal? (make 1) (make 1)) (equal? (make-q 1) (make-q 1)))";
    assert_eq!(Interpreter::new().eval(program).unwrap().to_string(), "#f");
}

#[test]
fn a_failed_check_is_reported_and_the_program_goes_on() {
    let program =
        "(test-case \"sums\" (check-= 1 1.05 0.1) (check-equal? (+ 1 1) 3 \"why\") (check-false #f)) 'next";
    let report =
        "check failed in \"sums\": (check-equal? (+ 1 1) 3)\n  actual: 2\n  expected: 3\n  message: why\n";
    Command::new(env!("CARGO_BIN_EXE_taquin"))
        .args(["-e", program])
        .assert()
        .success()
        .stdout("next\n")
        .stderr(report);
}
