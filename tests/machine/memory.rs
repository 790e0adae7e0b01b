//! Long loops, deep recursion and large data.

use taquin::{ErrorKind, Interpreter};

use crate::check_in;

/// Anything that grew with the number of steps would pass this limit.
fn in_little_memory(program: &str, expected: &str) {
    check_in(&mut Interpreter::builder().memory_limit(6 << 20).build(), program, expected);
}

#[test]
fn a_tail_loop_of_a_hundred_million_steps_runs_in_flat_memory() {
    in_little_memory("(define (count n) (if (= n 100000000) n (count (+ n 1)))) (count 0)", "100000000");
}

#[test]
fn apply_and_call_cc_make_tail_calls() {
    in_little_memory(
        "(define (count n)
           (cond ((= n 0) 'done)
                 ((even? n) (apply count (list (- n 1))))
                 (else (call/cc (lambda (k) (call-with-values (lambda () (- n 1)) count))))))
         (count 1000000)",
        "done",
    );
}

#[test]
fn five_million_calls_of_a_heuristic_with_inner_defines_run_in_flat_memory() {
    // Tiles 2, 3 and 1 are 1, 2 and 2 cells from home.
    in_little_memory(
        "(define (city-blocks board)
           (define width (length (car board)))
           (define (cost tile row column)
             (if (number? tile)
                 (+ (abs (- row (quotient (- tile 1) width))) (abs (- column (remainder (- tile 1) width))))
                 0))
           (define (sum-row tiles row column rows)
             (if (null? tiles) (sum-rows rows (+ row 1)) (+ (cost (car tiles) row column) (sum-row (cdr tiles) row (+ column 1) rows))))
           (define (sum-rows rows row) (if (null? rows) 0 (sum-row (car rows) row 0 (cdr rows))))
           (sum-rows board 0))
         (do ((i 0 (+ i 1)) (sum 0 (+ sum (city-blocks '((2 3) (X 1)))))) ((= i 5000000) sum))",
        "25000000",
    );
}

#[test]
fn recursion_a_million_deep_finishes_also_through_guards() {
    let mut scheme = Interpreter::new();
    check_in(
        &mut scheme,
        "(define (depth n) (if (= n 0) 0 (+ 1 (depth (- n 1))))) (depth 1000000)",
        "1000000",
    );
    check_in(
        &mut scheme,
        "(define (depth n) (if (= n 0) 0 (+ 1 (guard (e (#f 0)) (depth (- n 1)))))) (depth 100000)",
        "100000",
    );
}

#[test]
fn endless_recursion_is_an_error_that_can_be_caught_again_and_again() {
    let mut scheme = Interpreter::builder().memory_limit(24 << 20).build();
    assert_eq!(scheme.eval("(define (f) (+ 1 (f))) (f)").unwrap_err().kind(), ErrorKind::Limit);
    check_in(&mut scheme, "(map (lambda (i) (guard (e (#t i)) (f))) '(1 2 3))", "(1 2 3)");
}

#[test]
fn long_and_deep_data_print_compare_and_are_collected() {
    check_in(
        &mut Interpreter::new(),
        "(define (nest n inner) (if (= n 0) inner (nest (- n 1) (if (even? n) (list inner) (vector inner)))))
         (define (size x) (let ((port (open-output-string))) (write x port) (string-length (get-output-string port))))
         (define long (make-list 1000000 7))
         (define deep (nest 1000000 0))
         (collect-garbage)
         (list (equal? long (make-list 1000000 7)) (equal? deep (nest 1000000 0)) (equal? deep (nest 1000000 1)) (size long) (size deep))",
        // 2 characters an item and 1 more; 2 a list and 3 a vector, and 1 for the 0.
        "(#t #t #f 2000001 2500001)",
    );
}

#[test]
fn shared_structure_is_compared_once() {
    check_in(
        &mut Interpreter::new(),
        "(define (doubled n) (if (= n 0) '() (let ((half (doubled (- n 1)))) (cons half half))))
         (define (full-of-itself) (let ((v (make-vector 100000))) (vector-fill! v v) v))
         (list (equal? (doubled 100) (doubled 100)) (equal? (full-of-itself) (full-of-itself)))",
        "(#t #t)",
    );
}

#[test]
fn circular_data_print_compare_and_hash() {
    check_in(
        &mut Interpreter::new(),
        r##"(define table (make-hash))
            (hash-set! table '#0=(1 2 . #0#) 'found)
            (list (equal? '#1=(1 2 . #1#) '#2=(1 2 1 2 . #2#)) (equal? '#3=(1 . #3#) '#4=(1 2 . #4#))
                  (hash-ref table '#5=(1 2 1 2 . #5#)) (list? '#6=(1 . #6#)) (format "~a" '#7=#(a #7#))
                  (guard (e (#t 'refused)) (length '#8=(1 . #8#))))"##,
        r##"(#t #f found #f "#0=#(a #0#)" refused)"##,
    );
}

#[test]
fn young_values_are_kept_by_every_kind_of_old_place() {
    crate::check(
        "(define pair (cons 0 0)) (define slots (make-vector 4 0)) (define held (box 0)) (define p (make-parameter 0))
         (define table (make-hash '((old . 0)))) (define by-address (make-hasheq))
         (define swap! (let ((cell 0)) (lambda (new) (let ((old cell)) (set! cell new) old))))
         (collect-garbage)
         (define key (list 'key))
         (set-car! pair (list 1)) (set-cdr! pair (list 2))
         (vector-set! slots 0 (list 3)) (apply vector-set! slots 1 '((4))) (vector-fill! slots (list 5) 2 3)
         (vector-copy! slots 3 (vector (list 6)))
         (set-box! held (list 7)) (p (list 8)) (swap! (list 9))
         (hash-set! table 'old (list 0)) (hash-set! table 'old (list 10)) (hash-set! table (list 'new) 11)
         (hash-set! by-address key 12)
         (do ((i 0 (+ i 1))) ((= i 100)) (make-list 2000 i))
         (list pair slots (unbox held) (p) (swap! 0) (hash-ref table 'old) (hash-ref table '(new)) (hash-ref by-address key))",
        "(((1) 2) #((3) (4) (5) (6)) (7) (8) (9) (10) 11 12)",
    );
}

#[test]
fn a_loop_that_is_closed_by_a_test_can_be_stopped() {
    for start in ["0", "0.5", "1/2"] {
        let mut scheme = Interpreter::builder().time_limit(std::time::Duration::from_millis(20)).build();
        let endless = format!("(let loop ((x {start}) (end 1)) (if (< x end) (loop x end) x))");
        assert!(scheme.eval(&endless).unwrap_err().message().contains("time"));
    }
}
