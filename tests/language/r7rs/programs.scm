;; R7RS 5 and 6.12: definitions, records, libraries and eval
(import (scheme base) (scheme write) (scheme read) (scheme eval) (scheme repl))
(include "../check.scm")
(include "prelude.scm")

;; 5.3 Variable definitions
(define add3 (lambda (x) (+ x 3)))
(test 6 (add3 3))
(define (gather first . more) (cons more first))
(test ((2 3) . 1) (gather 1 2 3))
(test 45 (let ((x 5))
           (define foo (lambda (y) (bar x y)))
           (define bar (lambda (a b) (+ (* a b) a)))
           (foo (+ x 3))))
(test 3 (let () (begin (define a 1) (define b (+ a 1))) (+ a b)))
(define-values (root left) (exact-integer-sqrt 17))
(test (4 1) (list root left))
(test (1 2 (3 4) (5)) (let () (define-values (a b . c) (values 1 2 3 4)) (define-values all (values 5)) (define-values () (values))
                        (list a b c all)))

;; 5.5 Record-type definitions
(define-record-type <pare> (kons x y) pare? (x kar set-kar!) (y kdr))
(test (#t #f #f) (list (pare? (kons 1 2)) (pare? (cons 1 2)) (pare? 5)))
(test (1 2) (list (kar (kons 1 2)) (kdr (kons 1 2))))
(test 3 (let ((k (kons 1 2))) (set-kar! k 3) (kar k)))
(test (#f #f #f) (let ((k (kons 1 2))) (list (pair? k) (vector? k) (procedure? k))))
(test-error (kar (cons 1 2)))
(test-error (apply kons '(1)))
(define-record-type tree (make-tree right left) tree? (left tree-left) (label label set-label!) (right tree-right))
(test (l r top) (let ((t (make-tree 'r 'l))) (set-label! t 'top) (list (tree-left t) (tree-right t) (label t))))
(test-error (kar (make-tree 1 2)))
(except-in-guile (test 1 (let () (define-record-type node (make node) node? (node get)) (get (make 1)))))
(define (new-type) (define-record-type t (make) is?) (cons (make) (lambda (x) (is? x))))
(test (#t #f) (let ((a (new-type)) (b (new-type))) (list ((cdr a) (car a)) ((cdr a) (car b)))))

;; 4.1.7 Inclusion
(include "included.scm")
(test included from-a-file)

;; 6.12 Environments and evaluation
(test 21 (eval '(* 7 3) (environment '(scheme base))))
(test 20 ((eval '(lambda (f x) (f x x)) (environment '(scheme base))) + 10))
(test 1 (eval '(p:car '(1)) (environment '(prefix (scheme base) p:) '(only (scheme base) quote))))
(test 9 (begin (eval '(define from-eval 9) (interaction-environment)) (eval 'from-eval (interaction-environment))))
(test-error (eval 'add3 (environment '(scheme base))))
(test-error (eval '(if) (environment '(scheme base))))
(test-values (1 2) (eval '(values 1 2) (environment '(scheme base))))

(end-of-suite)
