;; R7RS 5.2 and 5.6: import declarations and libraries
(define-library (suite counter)
  (export next! twice)
  ;; Guile 3.0 has only R6RS's way to rename an export.
  (cond-expand (guile (export (rename (peek current)))) (else (export (rename peek current))))
  (import (scheme base))
  (begin
    (define count 0)
    (define (next!) (set! count (+ count 1)) count)
    (define (peek) count)
    (define (hidden x) (list x x))
    (define-syntax twice (syntax-rules () ((_ x) (hidden x))))))

(define-library (suite user)
  (export bump! from-a-file chosen)
  (import (scheme base) (only (suite counter) next!))
  ;; Nor can it include definitions in a library.
  (cond-expand (guile (begin (define from-a-file 'included))) (else (include "included.scm")))
  (cond-expand (r7rs (begin (define chosen 'r7rs))) (else (begin (define chosen 'other))))
  (begin (define (bump!) (next!))))

(define-library (suite main)
  (export run)
  (import (scheme base) (scheme write) (scheme read)
          (except (suite counter) next!)
          (prefix (suite counter) c:)
          (rename (suite user) (bump! push!))
          (rename (only (scheme base) car) (car head)))
  (begin
    (include "../check.scm")
    (define (hidden x) 'mine)
    (define count 100)
    (define (run)
      (test 1 (c:next!))
      (test 2 (push!))
      (test (2 2 100) (list (current) (c:current) count))
      (test (a a) (twice 'a))
      (test included from-a-file)
      (test r7rs chosen)
      (test 1 (head '(1 2)))
      (end-of-suite))))

(import (suite main))
(run)
