;;; Tracing and checking

;; (trace name ...) Makes each named procedure print its calls and their results, indented by depth.
(define-syntax trace
  (syntax-rules ()
    ((_ (%identifier name) ...) (begin (set! name (%traced 'name name)) ...))))

;; (untrace name ...) Ends `trace`.
(define-syntax untrace
  (syntax-rules ()
    ((_ (%identifier name) ...) (begin (set! name (hash-table-ref/default %untraced name name)) ...))))

;; (trace-define (name parameter ...) body ...) Defines a procedure and traces it.
(define-syntax trace-define
  (syntax-rules ()
    ((_ (name . formals) first . body) (begin (define (name . formals) first . body) (trace name)))))

;; The original of each traced procedure.
(define %untraced (make-hasheqv))

(define %trace-depth (make-parameter 0))

(define (%trace-line mark depth text)
  (let ((margin (if (< depth 10)
                    (build-string (+ depth 1) (lambda (index) (if (even? index) mark #\space)))
                    (format "~a ~a ~a ~a[~a] " mark mark mark mark depth))))
    (printf "~a~a~n" margin text)))

(define (%traced name procedure)
  (define (trace-call arguments)
    (let ((depth (%trace-depth)))
      (%trace-line #\> depth (format "(~a)" (string-join (cons (~a name) (map ~v arguments)))))
      (let ((result (parameterize ((%trace-depth (+ depth 1))) (apply procedure arguments))))
        (%trace-line #\< depth (string-join (map ~v (%values->list result))))
        result)))
  (cond ((not (procedure? procedure)) (%fail "trace: expected a procedure, but got" procedure))
        ((hash-table-contains? %untraced procedure) procedure)
        (else
         ;; `search` hands the goal to a heuristic that needs two arguments, so that must stay plain.
         (let ((traced (if (and (%accepts? procedure 2) (not (any (cut %accepts? procedure <>) '(0 1 3))))
                           (lambda (a b) (trace-call (list a b)))
                           (lambda arguments (trace-call arguments)))))
           (hash-table-set! %untraced traced procedure)
           traced))))

(define %test-name (make-parameter #f))

;; As in rackunit, a check that fails says so on the error port, and the program goes on.
(define (%check passed? form details messages)
  (unless passed?
    (set-box! %failures (+ (unbox %failures) 1))
    (eprintf "check failed~a: ~s~n" (if (%test-name) (format " in ~s" (%test-name)) "") form)
    (for-each (lambda (detail) (eprintf "  ~a: ~s~n" (car detail) (cdr detail))) details)
    (for-each (lambda (message) (eprintf "  message: ~a~n" message)) messages)))

(define-syntax %compare
  (syntax-rules ()
    ((_ name same? actual expected message ...)
     (let* ((a actual) (b expected))
       (%check (same? a b) '(name actual expected) `(("actual" . ,a) ("expected" . ,b)) (list message ...))))))

(define-syntax %examine
  (syntax-rules ()
    ((_ form test actual message ...)
     (let ((a actual)) (%check (test a) 'form `(("actual" . ,a)) (list message ...))))))

;; (check-equal? actual expected [message]) Reports on the error port unless they are `equal?`.
(define-syntax check-equal?
  (syntax-rules () ((_ . parts) (%compare check-equal? equal? . parts))))
(define-syntax check-expect check-equal?)

;; (check-not-equal? actual other [message]) Reports on the error port if they are `equal?`.
(define-syntax check-not-equal?
  (syntax-rules () ((_ . parts) (%compare check-not-equal? (negate equal?) . parts))))

;; (check-eqv? actual expected [message]) Reports on the error port unless they are `eqv?`.
(define-syntax check-eqv?
  (syntax-rules () ((_ . parts) (%compare check-eqv? eqv? . parts))))

;; (check-eq? actual expected [message]) Reports on the error port unless they are `eq?`.
(define-syntax check-eq?
  (syntax-rules () ((_ . parts) (%compare check-eq? eq? . parts))))

;; (check-not-eqv? actual other [message]) Reports on the error port if they are `eqv?`.
(define-syntax check-not-eqv?
  (syntax-rules () ((_ . parts) (%compare check-not-eqv? (negate eqv?) . parts))))

;; (check-not-eq? actual other [message]) Reports on the error port if they are `eq?`.
(define-syntax check-not-eq?
  (syntax-rules () ((_ . parts) (%compare check-not-eq? (negate eq?) . parts))))

;; (check-regexp-match pattern string) Reports on the error port unless the pattern matches.
(define-syntax check-regexp-match
  (syntax-rules ()
    ((_ pattern actual) (%examine (check-regexp-match pattern actual) (cut regexp-match? pattern <>) actual))))

;; (check-match actual pattern [test]) Reports on the error port unless the pattern fits, and the test holds.
(define-syntax check-match
  (syntax-rules ()
    ((_ actual pattern test ...)
     (%examine (check-match actual pattern test ...) (match-lambda (pattern (and test ...)) (other #f)) actual))))

;; (check-= actual expected tolerance [message]) Reports on the error port unless the numbers are so near.
(define-syntax check-=
  (syntax-rules ()
    ((_ actual expected tolerance . message)
     (%compare check-= (lambda (a b) (<= (abs (- a b)) tolerance)) actual expected . message))))

;; (check-true actual [message]) Reports on the error port unless it is `#t`.
(define-syntax check-true
  (syntax-rules () ((_ actual . message) (%examine (check-true actual) (cut eq? #t <>) actual . message))))

;; (check-false actual [message]) Reports on the error port unless it is `#f`.
(define-syntax check-false
  (syntax-rules () ((_ actual . message) (%examine (check-false actual) not actual . message))))

;; (check-not-false actual [message]) Reports on the error port if it is `#f`.
(define-syntax check-not-false
  (syntax-rules () ((_ actual . message) (%examine (check-not-false actual) values actual . message))))

;; (check-pred test actual [message]) Reports on the error port unless the value passes the test.
(define-syntax check-pred
  (syntax-rules () ((_ test actual . message) (%examine (check-pred test actual) test actual . message))))

;; A list of what the thunk raises, or the empty list.
(define (%raised-by thunk) (guard (x (#t (list x))) (thunk) '()))

(define (%exn-test test)
  (if (regexp? test) (lambda (x) (and (error-object? x) (regexp-match? test (exn-message x)))) test))

;; (check-exn test thunk [message]) Reports on the error port unless the thunk raises what passes the
;; test, or an error whose message matches it if it is a regular expression.
(define-syntax check-exn
  (syntax-rules ()
    ((_ test thunk message ...)
     (let ((raised (%raised-by thunk)))
       (%check (any (%exn-test test) raised) '(check-exn test thunk) (map (cut cons "raised" <>) raised) (list message ...))))))

;; (check-not-exn thunk [message]) Reports on the error port if the thunk raises something.
(define-syntax check-not-exn
  (syntax-rules ()
    ((_ thunk message ...)
     (let ((raised (%raised-by thunk)))
       (%check (null? raised) '(check-not-exn thunk) (map (cut cons "raised" <>) raised) (list message ...))))))

;; (test-case name body ...) Runs the body; checks that fail in it give the name.
(define-syntax test-case
  (syntax-rules () ((_ name body ...) (parameterize ((%test-name name)) body ... (void)))))

;; (test-begin body ...) Runs the body.
(define-syntax test-begin
  (syntax-rules () ((_ body ...) (test-case (%test-name) body ...))))

;; (test-suite name body ...) Keeps the checks for `run-tests`.
(define-syntax test-suite
  (syntax-rules ()
    ((_ name body ...) (%suite (lambda () (test-case name (%in-suite body) ...))))))

(define-record-type %suite-type (%suite run) %suite?
  (run %suite-run))

;; A suite among the parts of a suite runs with it.
(define-syntax %in-suite
  (syntax-rules (define)
    ((_ (define . rest)) (define . rest))
    ((_ part) (let ((value part)) (when (%suite? value) ((%suite-run value)))))))

;; (define-test-suite name body ...) Defines a `test-suite`.
(define-syntax define-test-suite
  (syntax-rules () ((_ name body ...) (define name (test-suite (symbol->string 'name) body ...)))))

(define %failures (box 0))

;; (run-tests suite [verbosity]) Runs a `test-suite`, and gives the number of checks that failed.
(define (run-tests suite [verbosity #f])
  (let ((before (unbox %failures))) ((%suite-run suite)) (- (unbox %failures) before)))
