;; The checks of the suites, in Scheme that every system here can run.
;; A suite prints a line for each failure, and then the number of checks that passed.

(define checks-passed 0)

(define (note-check! form expected actual)
  (if (equal? expected actual)
      (set! checks-passed (+ checks-passed 1))
      (begin (display "FAILED: ") (write form)
             (display " gave ") (write actual)
             (display ", not ") (write expected)
             (newline))))

;; (test expected expression): the expected value is not evaluated.
(define-syntax test
  (syntax-rules ()
    ((_ expected expression) (note-check! 'expression 'expected expression))))

;; Like `test`, for the list of the expression's values.
(define-syntax test-values
  (syntax-rules ()
    ((_ expected expression) (test expected (call-with-values (lambda () expression) list)))))

(define (end-of-suite)
  (display checks-passed)
  (display " passed")
  (newline))
