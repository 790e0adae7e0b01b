;; R7RS 4.1 and 4.2: expressions. Tail calls (3.5) are measured in tests/machine.
(import (scheme base) (scheme write) (scheme read) (scheme lazy) (scheme case-lambda))
(include "../check.scm")
(include "prelude.scm")

;; 4.1.1 to 4.1.3 Variables, literals and calls
(define x 28)
(test 28 x)
(test (+ 1 2) '(+ 1 2))
(test (quote a) ''a)
(test (145932 "abc" #\a #(a 10) #u8(64 65) #t) (list 145932 "abc" #\a #(a 10) #u8(64 65) #t))
(test 12 ((if #f + *) 3 4))
(test-error (5 3))

;; 4.1.4 Procedures
(test 8 ((lambda (x) (+ x x)) 4))
(test 10 (let ((add4 (let ((x 4)) (lambda (y) (+ x y))))) (add4 6)))
(test (3 4 5 6) ((lambda x x) 3 4 5 6))
(test (5 6) ((lambda (x y . z) z) 3 4 5 6))
(test () ((lambda (x . z) z) 3))
(test-error ((lambda (x) x)))
(test-error ((lambda (x) x) 1 2))
(test #f (let ((items (list 1 2))) (eq? items (apply (lambda rest rest) items))))

;; 4.1.5 and 4.1.6 Conditionals and assignments
(test yes (if (> 3 2) 'yes 'no))
(test (1 1 1) (list (if 0 1 2) (if '() 1 2) (if "" 1 2)))
(test 5 (let ((x 2)) (set! x 4) (+ x 1)))
(test (1 2 1) (let* ((make (lambda () (let ((n 0)) (lambda () (set! n (+ n 1)) n)))) (a (make)) (b (make)) (first (a)) (second (a)))
                (list first second (b))))
(test 3 (let ((x 1)) (let ((y x)) (set! x 2) (+ x y))))

;; 4.2.1 Conditionals
(test equal (cond ((> 3 3) 'greater) ((< 3 3) 'less) (else 'equal)))
(test 2 (cond ((assv 'b '((a 1) (b 2))) => cadr) (else #f)))
(test 7 (cond (#f) (7)))
(test composite (case (* 2 3) ((2 3 5 7) 'prime) ((1 4 6 8 9) 'composite)))
(test c (case (car '(c d)) ((a e i o u) 'vowel) ((w y) 'semivowel) (else => (lambda (x) x))))
(test (got w) (case 'w ((w y) => (lambda (x) (list 'got x))) (else #f)))
(test other (case 2.0 ((2) 'two) (else 'other)))
(test big (case (expt 10 20) ((100000000000000000000) 'big) (else 'other)))
(test ((f g) #t #f) (list (and 1 2 'c '(f g)) (and) (and #f (car '()))))
(test ((b c) #f) (list (or (memq 'b '(a b c)) (/ 3 0)) (or)))
(test (2 3) (list (when (= 1 1.0) 1 2) (unless #f 2 3)))
(test yes (cond-expand (r7rs 'yes) (else 'no)))
(test no (cond-expand (no-such-feature 'yes) (else 'no)))
(test yes (cond-expand ((and (or no-such-feature r7rs) (not no-such-feature) (library (scheme base))) 'yes) (else 'no)))

;; 4.2.2 Binding
(test 35 (let ((x 2) (y 3)) (let ((x 7) (z (+ x y))) (* z x))))
(test 70 (let ((x 2) (y 3)) (let* ((x 7) (z (+ x y))) (* z x))))
(test 2 (let* ((x 1) (x (+ x 1))) x))
(test #t (letrec ((even? (lambda (n) (if (zero? n) #t (odd? (- n 1)))))
                  (odd? (lambda (n) (if (zero? n) #f (even? (- n 1))))))
           (even? 88)))
(test 5 (letrec* ((p (lambda (x) (+ 1 (q (- x 1)))))
                  (q (lambda (y) (if (zero? y) 0 (+ 1 (p (- y 1))))))
                  (x (p 5))
                  (y x))
          y))
(test 35 (let-values (((root rem) (exact-integer-sqrt 32))) (* root rem)))
(test (x y a b) (let ((a 'a) (b 'b) (x 'x) (y 'y)) (let-values (((a b) (values x y)) ((x y) (values a b))) (list a b x y))))
(test (x y x y) (let ((a 'a) (b 'b) (x 'x) (y 'y)) (let*-values (((a b) (values x y)) ((x y) (values a b))) (list a b x y))))
(test (1 (2 3) (4 5)) (let-values (((a . b) (values 1 2 3)) (all (values 4 5)) (() (values))) (list a b all)))
(test-error (let-values (((a b) (values 1 2 3))) a))

;; 4.2.3 and 4.2.4 Sequencing and iteration
(test 6 (let ((x 0)) (begin (set! x 5) (+ x 1))))
(test #(0 1 2 3 4) (do ((vec (make-vector 5)) (i 0 (+ i 1))) ((= i 5) vec) (vector-set! vec i i)))
(test 25 (let ((x '(1 3 5 7 9))) (do ((x x (cdr x)) (sum 0 (+ sum (car x)))) ((null? x) sum))))
(test (2 1 0) (map (lambda (f) (f)) (do ((i 0 (+ i 1)) (all '() (cons (lambda () i) all))) ((= i 3) all))))
(test (2 1) (let loop ((a 1) (b 2) (n 3)) (if (= n 0) (list a b) (loop b a (- n 1)))))
(test ((6 1 3) (-5 -2))
      (let loop ((numbers '(3 -2 1 6 -5)) (nonneg '()) (neg '()))
        (cond ((null? numbers) (list nonneg neg))
              ((>= (car numbers) 0) (loop (cdr numbers) (cons (car numbers) nonneg) neg))
              (else (loop (cdr numbers) nonneg (cons (car numbers) neg))))))
(test -1 (let - ((n (- 1))) n))

;; 4.2.5 Delayed evaluation
(test (3 3) (let ((p (delay (+ 1 2)))) (list (force p) (force p))))
(define integers (letrec ((next (lambda (n) (delay (cons n (next (+ n 1))))))) (next 0)))
(define (keep p? s)
  (delay-force (let ((h (car (force s))) (t (cdr (force s)))) (if (p? h) (delay (cons h (keep p? t))) (keep p? t)))))
(test 5 (car (force (cdr (force (cdr (force (keep odd? integers))))))))
(test 300 (car (force (keep (lambda (n) (= n 300)) integers))))
(test (6 6) (letrec ((count 0) (limit 5) (p (delay (begin (set! count (+ count 1)) (if (> count limit) count (force p))))))
              (let ((first (force p))) (set! limit 10) (list first (force p)))))
(test (#t #t #f) (list (promise? (delay 1)) (promise? (make-promise 1)) (promise? 1)))
(test #t (promise? (force (delay (delay 1)))))
(except-in-guile (test 4 (force (make-promise (make-promise 4)))))

;; 4.2.6 Dynamic bindings
(define radix (make-parameter 10 (lambda (x) (if (and (exact-integer? x) (<= 2 x 16)) x (error "invalid radix")))))
(define (in-radix n) (number->string n (radix)))
(test ("12" "1100" "12") (list (in-radix 12) (parameterize ((radix 2)) (in-radix 12)) (in-radix 12)))
(test-error (parameterize ((radix 0)) (in-radix 12)))
(test (2 6) (let ((p (make-parameter 1 (lambda (x) (* 2 x))))) (list (p) (parameterize ((p 3)) (p)))))
(test 10 (begin (call/cc (lambda (k) (parameterize ((radix 2)) (k 0)))) (radix)))

;; 4.2.7 Exception handling
(test 42 (guard (c ((assq 'a c) => cdr) ((assq 'b c))) (raise (list (cons 'a 42)))))
(test (b . 23) (guard (c ((assq 'a c) => cdr) ((assq 'b c))) (raise (list (cons 'b 23)))))
(test outer (guard (c ((symbol? c) 'outer)) (guard (c ((number? c) 'inner)) (raise 'up))))
(test-values (1 2) (guard (c (else 'caught)) (values 1 2)))

;; 4.2.8 Quasiquotation
(test (list 3 4) `(list ,(+ 1 2) 4))
(test (list a 'a) (let ((name 'a)) `(list ,name ',name)))
(test (a 3 4 5 6 b) `(a ,(+ 1 2) ,@(map abs '(4 -5 6)) b))
(test ((foo 7) . cons) `((foo ,(- 10 3)) ,@(cdr '(c)) . ,(car '(cons))))
(test #(10 5 4 16 9 8) `#(10 5 ,(square 2) ,@(map square '(4 3)) 8))
(test (a `(b ,(+ 1 2) ,(foo 4 d) e) f) `(a `(b ,(+ 1 2) ,(foo ,(+ 1 3) d) e) f))
(test (a `(b ,x ,'y d) e) (let ((name1 'x) (name2 'y)) `(a `(b ,,name1 ,',name2 d) e)))
(test (1 `(2 ,@(3 4 5))) `(1 `(2 ,@(3 ,@(list 4 5)))))
(test (1 2) (let ((cons #f) (append #f)) `(1 ,@(list 2))))

;; 4.2.9 case-lambda
(define span (case-lambda ((e) (span 0 e)) ((b e) (do ((r '() (cons e r)) (e (- e 1) (- e 1))) ((< e b) r)))))
(test ((0 1 2) (3 4)) (list (span 3) (span 3 5)))
(test-error (span))
(test (none one (2 3)) (let ((f (case-lambda (() 'none) ((a) 'one) ((a . more) more)))) (list (f) (f 1) (f 1 2 3))))

(end-of-suite)
