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
