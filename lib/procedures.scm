;;; Control

;; The same as `#t`.
(define true #t)

;; The same as `#f`.
(define false #f)

;; Whether it is the unspecified value.
(define (void? x) (eq? x (void)))

;; The unspecified value.
(define unspecific (void))

;; Whichever of the two is not `#f`, if just one is.
(define (xor a b) (if a (and (not b) a) b))

;; (begin0 first form ...) Evaluates the forms in order, and gives the first one's value.
(define-syntax begin0
  (syntax-rules () ((_ first form ...) (let ((result first)) form ... result))))

(define call-with-escape-continuation call-with-current-continuation)
(define call/ec call-with-current-continuation)

;; (let/cc name body ...) Runs the body; calling the name returns from it at once.
(define-syntax let/cc
  (syntax-rules () ((_ (%identifier name) first . body) (call/cc (lambda (name) first . body)))))
(define-syntax let/ec let/cc)

;; (thunk body ...) A procedure of no arguments.
(define-syntax thunk
  (syntax-rules () ((_ first . body) (lambda () first . body))))

;; Its argument.
(define (identity x) x)

;; A procedure that gives this value, whatever its arguments.
(define (const value) (lambda ignored value))
(define constantly const)

;; A test that holds where this one fails.
(define (negate test) (lambda arguments (not (apply test arguments))))

;; A procedure that calls the last of these, and each one before on what the next gives.
(define (compose . procedures)
  (reduce-right (lambda (outer inner)
                  (case-lambda
                    ((x) (call-with-values (lambda () (inner x)) outer))
                    (arguments (call-with-values (lambda () (apply inner arguments)) outer))))
                values
                procedures))
(define compose1 compose)

;; A test that holds where all of these do.
(define (conjoin . tests) (lambda arguments (every (lambda (test) (apply test arguments)) tests)))

;; A test that holds where any of these does.
(define (disjoin . tests) (lambda arguments (any (lambda (test) (apply test arguments)) tests)))

;; Waits until the procedure has enough arguments; `join` puts new ones beside the old.
(define (%curried procedure given join)
  (define (needs-more? count)
    (and (not (%accepts? procedure count)) (any (cut %accepts? procedure <>) (iota 10 count))))
  (lambda new
    (let ((all (join given new)))
      (if (needs-more? (length all)) (%curried procedure all join) (apply procedure all)))))

;; The procedure with its first arguments filled in. It is called once it has enough.
(define (curry procedure . arguments) (%curry procedure arguments append))

;; The procedure with its last arguments filled in.
(define (curryr procedure . arguments) (%curry procedure arguments (lambda (given new) (append new given))))

;; As in Racket, a procedure that could take more arguments always waits for a second call.
(define (%curry procedure arguments join)
  (let ((count (length arguments)))
    (cond ((not (procedure? procedure)) (%wrong-type "a procedure" procedure))
          ((= count 0) (lambda first (if (null? first) (procedure) (%curry procedure first join))))
          ((and (%accepts? procedure count) (not (%accepts? procedure (+ count 1)))) (apply procedure arguments))
          (else (%curried procedure arguments join)))))

;; (cut procedure argument ...) A procedure with a parameter for each `<>` among the arguments, and
;; for the rest if they end in `<...>`.
(define-syntax cut
  (syntax-rules () ((_ first . more) (%cut () () first . more))))

(define-syntax %cut
  (syntax-rules (<> <...>)
    ((_ parameters call) (lambda parameters call))
    ((_ (parameter ...) (part ...) <...>) (lambda (parameter ... . rest) (apply part ... rest)))
    ((_ (parameter ...) (part ...) <> . more) (%cut (parameter ... new) (part ... new) . more))
    ((_ parameters (part ...) next . more) (%cut parameters (part ... next) . more))))

;; Whether the procedure takes this many arguments.
(define (procedure-arity-includes? procedure count) (%accepts? procedure count))

;; A procedure's name, or `#f`.
(define (object-name x) (and (procedure? x) (%procedure-name x)))

;; (scheme-report-environment [version]) A new environment for `eval`, with all that is built in.
(define (scheme-report-environment [version 5]) (%new-environment))
(define null-environment scheme-report-environment)
(define make-base-namespace scheme-report-environment)

;; The program's own environment, for `eval`.
(define system-global-environment (interaction-environment))
(define user-initial-environment system-global-environment)
(define the-environment interaction-environment)
(define nearest-repl/environment interaction-environment)
(define current-module interaction-environment)
(define current-namespace interaction-environment)

;; (define-namespace-anchor name) Defines the name as the program's own environment.
(define-syntax define-namespace-anchor
  (syntax-rules () ((_ name) (define name (interaction-environment)))))

;; The environment of `define-namespace-anchor`, for `eval`.
(define (namespace-anchor->namespace anchor) anchor)
