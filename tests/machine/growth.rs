//! What keeps tables, sets and fractions fast as they grow must keep them right. The times are in
//! the `growth` bench.

use taquin::Interpreter;

use crate::{check, check_in};

const DISTINCT: &str = "(define (distinct keys) (length (remove-duplicates (map equal-hash keys))))";

#[test]
fn keys_that_differ_anywhere_have_different_hashes() {
    let mut scheme = Interpreter::new();
    scheme.eval(DISTINCT).unwrap();
    for key in [
        "(append (make-list 5000 '(move 1 up)) (list i))",
        "(vector-append (make-vector 5000 0) (vector i))",
        "(let ((row (iota 300))) (list row row row i))",
        "(build-vector 100 (lambda (place) (if (= place i) '(piece) #f)))",
        "(let nest ((depth i)) (if (= depth 0) '(a) (list (nest (- depth 1)))))",
        "(make-hash (list (cons 'x i) (cons 'y (- 99 i))))",
        "(mutable-set i)",
        "(lambda () i)",
    ] {
        check_in(&mut scheme, &format!("(distinct (for/list ((i 100)) {key}))"), "100");
    }
}

#[test]
fn equal_keys_have_one_hash_however_they_share_or_circle() {
    check_in(
        &mut Interpreter::new(),
        &format!(
            "{DISTINCT}
             (define (circle lead items) (set-cdr! (last-pair items) items) (append lead items))
             (define (doubled n) (if (= n 0) '() (let ((half (doubled (- n 1)))) (cons half half))))
             (define (full-of-itself) (let ((v (make-vector 100000))) (vector-fill! v v) v))
             (define (own-value) (let ((table (make-hash))) (hash-set! table 1 table) table))
             (define rows (make-list 700 (iota 5)))
             (map distinct
                  (list (list (circle '() (list-copy rows)) (circle rows (tree-copy rows)) (circle '() (list (iota 5))))
                        (list (doubled 12) (tree-copy (doubled 12)))
                        (list (doubled 100) (doubled 100))
                        (list (full-of-itself) (full-of-itself))
                        (list (own-value) (own-value))
                        (list (list->mutable-set (iota 500)) (list->mutable-set (reverse (iota 500))))))"
        ),
        "(1 1 1 1 1 1)",
    );
}

#[test]
fn keys_that_are_compared_by_identity_are_found_after_they_move() {
    check(
        "(struct node (n))
         (define nodes (map node (iota 40)))
         (define hashes (map equal-hash nodes))
         (define all (list->set (map list nodes)))
         (collect-garbage)
         (list (every (lambda (n) (set-member? all (list n))) nodes) (set-member? all (list (node 1)))
               (equal? hashes (map equal-hash nodes)) (equal? all (list->set (map list (reverse nodes)))))",
        "(#t #f #t #t)",
    );
}

#[test]
fn hashq_set_tells_equal_records_apart() {
    check(
        "(struct jugs (a b) #:transparent)
         (define table (make-hash-table))
         (define key (jugs 1 1))
         (hashq-set! table key 'found)
         (list (hashq-ref table key) (hashq-ref table (jugs 1 1)))",
        "(found #f)",
    );
}

#[test]
fn set_operations_agree_with_lists_whichever_set_is_larger() {
    check_in(
        &mut Interpreter::new(),
        "(random-seed 1)
         (define (some) (remove-duplicates (for/list ((i (random 12))) (random 10))))
         (define (same? set items) (equal? (sort (set->list set) <) (sort items <)))
         (for*/and ((turn 200) (make (list set seteqv mutable-set list)))
           (let* ((a (some)) (b (some)) (c (some)) (sets (list (list->set a) (apply make b) (list->set c))))
             (and (same? (apply set-union sets) (lset-union = a b c))
                  (same? (apply set-intersect sets) (lset-intersection = a b c))
                  (same? (apply set-subtract sets) (lset-difference = a b c))
                  (eq? (subset? (car sets) (cadr sets)) (lset<= = a b))
                  (eq? (set=? (car sets) (cadr sets)) (lset= = a b)))))",
        "#t",
    );
}

#[test]
fn set_first_reaches_every_item_once() {
    check_in(
        &mut Interpreter::new(),
        "(define (drain set rest)
           (if (set-empty? set) '() (let ((item (set-first set))) (cons item (drain (rest set item) rest)))))
         (define (take-out! set item) (set-remove! set item) (when (< item 500) (set-add! set (+ item 500))) set)
         (list (equal? (sort (drain (list->set (iota 1000)) (lambda (set item) (set-rest set))) <) (iota 1000))
               (equal? (sort (drain (list->mutable-set (iota 500)) take-out!) <) (iota 1000)))",
        "(#t #t)",
    );
}

#[test]
fn stream_take_forces_no_more_than_is_asked_for() {
    check(
        "(define items (cons-stream 1 (cons-stream 2 (error \"forced\"))))
         (list (stream-first (stream-take items 5)) (stream->list (stream-take items 2)))",
        "(1 (1 2))",
    );
}

#[test]
fn fractions_stay_in_lowest_terms() {
    // The 30th harmonic number, from OEIS A001008 and A002805.
    check("(for/sum ((i (in-range 1 31))) (/ 1 i))", "9304682830147/2329089562800");
    check(
        "(list (- 1/6 1/6) (* 0 2/3) (/ 2/3 -4/9) (/ 6 -4) (lcm 4 -6 10) (lcm 0 3) (gcd 0 -4))",
        "(0 0 -3/2 -3/2 60 0 4)",
    );
    check(
        "(map (lambda (f) (map f '(-5/2 -7/2 -1/3 5/3 5/2))) (list floor ceiling round truncate))",
        "((-3 -4 -1 1 2) (-2 -3 0 2 3) (-2 -4 0 2 2) (-2 -3 0 1 2))",
    );
}

#[test]
fn a_result_that_fits_a_float_is_found_from_arguments_that_do_not() {
    let mut scheme = Interpreter::new();
    scheme.eval("(define huge (expt 10 400))").unwrap();
    for (program, expected) in [
        ("(sqrt (+ huge 1))", 1e200),
        ("(sqrt (/ 3 huge))", 3_f64.sqrt() * 1e-200),
        ("(expt huge 0.5)", 1e200),
        ("(expt huge -1/4)", 1e-100),
        ("(log (/ huge))", -400.0 * std::f64::consts::LN_10),
        ("(atan huge (* 10 huge))", 0.1_f64.atan()),
        ("(* huge 1e-300)", 1e100),
        ("(/ 1e300 huge)", 1e-100),
    ] {
        let found = scheme.eval(program).unwrap().as_f64().unwrap();
        assert!((found / expected - 1.0).abs() < 1e-13, "{program} gave {found}");
    }
    check_in(
        &mut scheme,
        "(list (+ huge -inf.0) (+ huge 1.0) (* huge 0.0) (/ (/ huge) 0.0) (* (/ huge) +inf.0))",
        "(-inf.0 +inf.0 0.0 +inf.0 +inf.0)",
    );
}
