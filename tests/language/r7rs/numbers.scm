;; R7RS 6.1 and 6.2: equivalence and numbers
(import (scheme base) (scheme write) (scheme read) (scheme inexact))
(include "../check.scm")
(include "prelude.scm")

;; 6.1 Equivalence predicates
(test (#t #f #t #f #t #t) (list (eqv? 'a 'a) (eqv? 'a 'b) (eqv? 2 2) (eqv? 2 2.0) (eqv? '() '()) (eqv? #\a #\a)))
(test (#t #t #t #f #f) (list (eqv? (expt 10 30) (expt 10 30)) (eqv? 1/2 (/ 2 4)) (eqv? 1.5 (/ 3. 2)) (eqv? 0.0 -0.0) (eqv? 0.0 +nan.0)))
(test (#f #f #f #t) (list (eqv? (cons 1 2) (cons 1 2)) (eqv? (lambda () 1) (lambda () 2)) (eqv? #f 'nil) (let ((p (lambda (x) x))) (eqv? p p))))
(test (#t #f #t #t) (list (eq? 'a 'a) (eq? (list 'a) (list 'a)) (eq? '() '()) (eq? car car)))
(test (#t #t #t #t) (list (equal? '(a (b) c) (list 'a '(b) 'c)) (equal? "abc" (string #\a #\b #\c)) (equal? (make-vector 2 'a) #(a a)) (equal? #u8(1) (bytevector 1))))
(test (#f #f #f #f) (list (equal? 2 2.0) (equal? "a" "ab") (equal? #(1) #(1 2)) (equal? '(1 2) '(1 . 2))))
(except-in-guile (test #t (equal? (parsed "#1=(a b . #1#)") (parsed "#2=(a b a b . #2#)"))))

;; 6.2.6 Types and exactness
(test (#t #t #t #t #f) (list (number? 3) (complex? 3) (real? 1e10) (real? +inf.0) (number? 'a)))
(test (#f #f #t #t) (list (rational? -inf.0) (rational? +nan.0) (rational? 3.5) (rational? 6/10)))
(test (#t #t #f #f #f) (list (integer? 3.0) (integer? 8/4) (integer? 3.5) (integer? +inf.0) (integer? "3")))
(test (#f #t #t) (list (exact? 3.0) (exact? #e3.0) (inexact? 3.)))
(test (#t #f #f) (list (exact-integer? 32) (exact-integer? 32.0) (exact-integer? 32/5)))
(test (#t #f #f #t #f #t #f) (list (finite? 3) (finite? +inf.0) (finite? +nan.0) (infinite? -inf.0) (infinite? +nan.0) (nan? +nan.0) (nan? 32)))

;; Comparison
(test (#t #f #t #f #t #t) (list (= 1 1.0 1) (= 1 1 2) (< 1 3/2 2.0) (< 1 1 2) (<= 1 1 2) (>= 3 3 1)))
(test (#f #f #f #f #f) (let ((n +nan.0)) (list (= n n) (< n 1) (> n 1) (<= n 1) (>= n 1))))
(test (#f #t) (let ((big (+ (expt 2 53) 1))) (list (= big (inexact big)) (> big (inexact big)))))
(test (#t #t) (list (< (expt 10 400) +inf.0) (= 0.0 -0.0)))
(test (#t #t #f #t #f #f) (list (zero? 0) (zero? -0.0) (positive? 0) (negative? -1/2) (positive? +nan.0) (negative? +nan.0)))
(test (#t #t #t #t #f) (list (odd? -1) (even? 0) (even? 4.0) (odd? (+ (expt 2 80) 1)) (odd? 102)))
(test (4 4.0 3 3.0 1/3) (list (max 3 4) (max 3.9 4) (min 3 4) (min 3 3.1) (min 1/2 1/3)))
(test-error (< 1 'a))

;; Arithmetic
(test (7 3 0 4 1) (list (+ 3 4) (+ 3) (+) (* 4) (*)))
(test (-1 -6 -3 3/20 1/3 -0.0) (list (- 3 4) (- 3 4 5) (- 3) (/ 3 4 5) (/ 3) (- 0.0)))
(test (5/6 1 0.75 1/6) (list (+ 1/2 1/3) (* 2/3 3/2) (+ 1/2 0.25) (- 1/2 1/3)))
(test (+inf.0 -inf.0) (list (/ 1 0.0) (/ -1.0 0.0)))
(test-error (/ 1 0))
(test-error (modulo 1 0))
(test-error (+ 1 "2"))
(test (7 7 1/2 0.0) (list (abs -7) (abs 7) (abs -1/2) (abs -0.0)))

;; Integers never overflow: these cross 2^62, 2^63 and 2^64.
(test (4611686018427387904 9223372036854775808 -4611686018427387905 -9223372036854775809)
      (list (+ 4611686018427387903 1) (+ 9223372036854775807 1) (- -4611686018427387904 1) (- -9223372036854775808 1)))
(test (18446744073709551616 4611686018427387904 4611686018427387904 9223372036854775808)
      (list (* 4294967296 4294967296) (abs -4611686018427387904) (quotient -4611686018427387904 -1) (- -9223372036854775808)))
(test 15511210043330985984000000 (do ((n 25 (- n 1)) (product 1 (* product n))) ((= n 0) product)))
(test b (vector-ref #(a b) (- (expt 2 70) (- (expt 2 70) 1))))

;; Division
(test-values (2 1) (floor/ 5 2))
(test-values (-3 1) (floor/ -5 2))
(test-values (-3 -1) (floor/ 5 -2))
(test-values (2 -1) (floor/ -5 -2))
(test-values (-2 -1) (truncate/ -5 2))
(test-values (-2 1) (truncate/ 5 -2))
(test-values (2.0 -1.0) (truncate/ -5.0 -2))
(test (1 1 3 -1 -3 1 -1 -1.0) (list (modulo 13 4) (remainder 13 4) (modulo -13 4) (remainder -13 4) (modulo 13 -4) (remainder 13 -4) (modulo -13 -4) (remainder -13 -4.0)))
(test (-4 3 -3 -1) (list (floor-quotient -13 4) (floor-remainder -13 4) (truncate-quotient -13 4) (truncate-remainder -13 4)))
(test 6 (modulo (- (expt 10 30)) 7))
(test (4 0 288 288.0 1 0) (list (gcd 32 -36) (gcd) (lcm 32 -36) (lcm 32.0 -36) (lcm) (lcm 0 5)))
(test (3 2 2.0 1) (list (numerator (/ 6 4)) (denominator (/ 6 4)) (denominator (inexact (/ 6 4))) (denominator 0)))

;; Rounding
(test (-5.0 -4.0 -4.0 -4.0) (list (floor -4.3) (ceiling -4.3) (truncate -4.3) (round -4.3)))
(test (3.0 4.0 3.0 4.0 2.0) (list (floor 3.5) (ceiling 3.5) (truncate 3.5) (round 3.5) (round 2.5)))
(test (4 2 -2 7 -4 -3 -3) (list (round 7/2) (round 5/2) (round -5/2) (round 7) (floor -7/2) (ceiling -7/2) (truncate -7/2)))
(test (1/3 -1/3 0 2) (list (rationalize (exact .3) 1/10) (rationalize -3/10 1/10) (rationalize 1/10 1/2) (rationalize 3 1)))
(test-near 1/3 (rationalize .3 1/10))

;; Transcendental functions, roots and powers
(test-near 2.718281828459045 (exp 1))
(test-near 1 (log (exp 1)))
(test-near 12 (log 4096 2))
(test-near 1 (+ (square (sin 1)) (square (cos 1))))
(test-near 1.5574077246549023 (tan 1))
(test-near 1.5707963267948966 (asin 1))
(test-near 3.141592653589793 (acos -1))
(test-near 0.7853981633974483 (atan 1))
(test-near -2.356194490192345 (atan -1 -1))
(test (1764 4.0 1/4) (list (square 42) (square 2.0) (square 1/2)))
(test (3 2/3 1.5 100000000000000000000) (list (sqrt 9) (sqrt 4/9) (sqrt 2.25) (sqrt (expt 10 40))))
(test-near 1.4142135623730951 (sqrt 2))
(test-values (2 0) (exact-integer-sqrt 4))
(test-values (2 1) (exact-integer-sqrt 5))
(test (27 1 0 1/8 8/27 8.0 2.0 1267650600228229401496703205376)
      (list (expt 3 3) (expt 0 0) (expt 0 2) (expt 2 -3) (expt 2/3 3) (expt 2.0 3) (expt 4 0.5) (expt 2 100)))
(test (0.25 1/4 3 1000000000000000000 1e30) (list (inexact 1/4) (exact 0.25) (exact 3.0) (exact 1e18) (inexact (expt 10 30))))
(test-error (exact +inf.0))

;; 6.2.7 Numerical input and output
(test ("255" "ff" "-101" "17" "1/3" "1/11" "0.1" "100.0" "+inf.0" "+nan.0")
      (list (number->string 255) (number->string 255 16) (number->string -5 2) (number->string 15 8) (number->string 1/3)
            (number->string 1/3 2) (number->string 0.1) (number->string 100.0) (number->string +inf.0) (number->string +nan.0)))
(test (100 256 100.0 1/2 255) (list (string->number "100") (string->number "100" 16) (string->number "1e2") (string->number "2/4") (string->number "#xff" 2)))
(test (#f #f #f #f #f #f #f) (map string->number '("" "abc" "1 2" "-" "." "1e" "1/0")))
(test (#t #t #t #t) (map (lambda (x) (eqv? x (string->number (number->string x)))) (list (/ 1. 3) 1e300 5e-324 -1.2345e-7)))

(end-of-suite)
