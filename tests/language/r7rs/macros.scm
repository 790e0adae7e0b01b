;; R7RS 4.3: macros
(import (scheme base) (scheme write) (scheme read))
(include "../check.scm")
(include "prelude.scm")

;; 4.3.1 Binding constructs for syntactic keywords
(test now (let-syntax ((given-that (syntax-rules () ((_ test stmt1 stmt2 ...) (if test (begin stmt1 stmt2 ...))))))
            (let ((if #t)) (given-that if (set! if 'now)) if)))
(test outer (let ((x 'outer)) (let-syntax ((m (syntax-rules () ((m) x)))) (let ((x 'inner)) (m)))))
(test 7 (letrec-syntax ((my-or (syntax-rules ()
                                 ((my-or) #f)
                                 ((my-or e) e)
                                 ((my-or e1 e2 ...) (let ((temp e1)) (if temp temp (my-or e2 ...)))))))
          (let ((x #f) (y 7) (temp 8) (let odd?) (if even?)) (my-or x (let temp) (if y) y))))
(test (1 2) (let ((f (lambda (x) (+ x 1))))
              (let-syntax ((f (syntax-rules () ((_ x) x))) (g (syntax-rules () ((_ x) (f x))))) (list (f 1) (g 1)))))

;; 4.3.2 Pattern language
(define-syntax be-like-begin
  (syntax-rules ()
    ((_ name) (define-syntax name (syntax-rules () ((name expr (... ...)) (begin expr (... ...))))))))
(be-like-begin sequence)
(test 4 (sequence 1 2 3 4))
(test ok (let ((=> #f)) (cond (#t => 'ok))))
(define-syntax swap! (syntax-rules () ((_ a b) (let ((tmp a)) (set! a b) (set! b tmp)))))
(test (2 1) (let ((tmp 1) (other 2)) (swap! tmp other) (list tmp other)))
(define-syntax middle (syntax-rules () ((_ a b ... c d) '(a (b ...) c d))))
(test ((1 () 2 3) (1 (2 3) 4 5)) (list (middle 1 2 3) (middle 1 2 3 4 5)))
(define-syntax dotted (syntax-rules () ((_ (a ... . rest)) '((a ...) rest))))
(test (((1 2) 3) ((1 2) ()) (() 5)) (list (dotted (1 2 . 3)) (dotted (1 2)) (dotted 5)))
(define-syntax from-vector (syntax-rules () ((_ #(a b ... c)) '#(c b ... a))))
(test #(4 2 3 1) (from-vector #(1 2 3 4)))
(define-syntax nested (syntax-rules () ((_ (a b ...) ...) '((a ...) (b ... ...) (a b ...) ...))))
(test ((1 4) (2 3 5) (1 2 3) (4 5)) (nested (1 2 3) (4 5)))
(define-syntax other-dots (syntax-rules ::: () ((_ x :::) '(x ::: ...))))
(test (1 2 ...) (other-dots 1 2))
(define-syntax escaped (syntax-rules () ((_ x) '(... (x ...)))))
(test (1 ...) (escaped 1))
(define-syntax second-of (syntax-rules () ((_ _ x _) '(x _))))
(test (2 _) (second-of 1 2 3))
(define-syntax underscore? (syntax-rules (_) ((m _) #t) ((m x) #f)))
(test (#t #f) (list (underscore? _) (underscore? a)))
(define-syntax kind (syntax-rules (in) ((_ in) 'literal) ((_ 1) 'one) ((_ "s") 'text) ((_ #\c) 'char) ((_ ()) 'empty) ((_ x) 'other)))
(test (literal one text char empty other) (list (kind in) (kind 1) (kind "s") (kind #\c) (kind ()) (kind 2)))
(test other (let ((in 1)) (kind in)))

;; Definitions that macros make
(define-syntax define-counter
  (syntax-rules () ((_ name) (begin (define n 0) (define (name) (set! n (+ n 1)) n)))))
(test (2 1 outer) (let ((n 'outer)) (define-counter a) (define-counter b) (a) (list (a) (b) n)))
(test 42 (let () (define (f) (g)) (define-syntax m (syntax-rules () ((_) 42))) (define (g) (m)) (f)))
(define-syntax fresh-names
  (syntax-rules ()
    ((_ () (name value) ...) (let ((name value) ...) (list name ...)))
    ((_ (first . more) done ...) (fresh-names more done ... (temp first)))))
(test (1 2 3) (fresh-names (1 2 3)))
(test 3 (let ((define list) (quote -)) (length (define 1 2 '3))))
(test #t (let-syntax ((m (syntax-rules () ((_) 'made)))) (eq? (m) 'made)))

;; 4.3.3 Signalling errors: only a rule that is used raises its error.
(define-syntax pairs-only (syntax-rules () ((_ (a . b)) 'pair) ((_ x) (syntax-error "expected a pair" x))))
(test pair (pairs-only (1 . 2)))

(end-of-suite)
