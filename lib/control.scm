;;; Control

;; The machine keeps three registers for the dynamic environment, and `%dynamic` takes their numbers.
(define-syntax %winders (syntax-rules () ((_) (%dynamic 0)) ((_ new) (%set-dynamic! 0 new))))
(define-syntax %handlers (syntax-rules () ((_) (%dynamic 1)) ((_ new) (%set-dynamic! 1 new))))
(define-syntax %bindings (syntax-rules () ((_) (%dynamic 2)) ((_ new) (%set-dynamic! 2 new))))

;; (apply procedure argument ... list) Calls the procedure on the arguments and the list's items.
(define apply (%handwritten 1))

(define %call/cc (%handwritten 2))
(define %throw (%handwritten 3))

;; Calls the consumer on the values that the producer returns.
(define (call-with-values producer consumer)
  (apply consumer (%values->list (producer))))

;; Calls the receiver on a procedure that, whenever it is called, returns from this call.
(define (call-with-current-continuation receiver)
  (%call/cc
   (lambda (frames)
     (let ((winders (%winders)) (handlers (%handlers)) (bindings (%bindings)))
       (define (continuation . results)
         (%check-continuation frames)
         (%travel! winders)
         (%handlers handlers)
         (%bindings bindings)
         (%throw frames (apply values results)))
       (receiver continuation)))))

(define call/cc call-with-current-continuation)

;; Calls the thunk, with `before` on every way into it and `after` on every way out.
(define (dynamic-wind before thunk after)
  (before)
  (let ((outer (%winders)))
    (%winders (cons (vector (+ (%depth outer) 1) before after (%handlers) (%bindings)) outer))
    (let ((result (thunk)))
      (%winders outer)
      (after)
      result)))

(define (%depth winders)
  (if (null? winders) 0 (vector-ref (car winders) 0)))

;; Leaves and enters `dynamic-wind`s until those of `target` are in force.
(define (%travel! target)
  (define (run winder thunk)
    (%handlers (vector-ref winder 3))
    (%bindings (vector-ref winder 4))
    ((vector-ref winder thunk)))
  (let ((here (%winders)))
    (cond ((eq? here target))
          ((>= (%depth here) (%depth target))
           (%winders (cdr here))
           (run (car here) 2)
           (%travel! target))
          (else
           (%travel! (cdr target))
           (run (car target) 1)
           (%winders target)))))

(define (%with-handlers handlers thunk)
  (let ((outer (%handlers)))
    (%handlers handlers)
    (let ((result (thunk)))
      (%handlers outer)
      result)))

;; Calls the thunk. If that raises something, the handler is called on it, at the place of the raise.
(define (with-exception-handler handler thunk)
  (unless (procedure? handler) (%wrong-type "a procedure" handler))
  (%with-handlers (cons handler (%handlers)) thunk))

;; Like `raise`, but gives what the handler returns.
(define (raise-continuable x)
  (let ((handlers (%handlers)))
    (if (null? handlers)
        (raise x)
        (%with-handlers (cdr handlers) (lambda () ((car handlers) x))))))

;; The machine calls this for `raise` and for errors, when there is a handler.
(define (%call-handler x)
  (let ((handlers (%handlers)))
    (%handlers (cdr handlers))
    ((car handlers) x)
    (if (error-object? x)
        (raise x)
        (error "an exception handler returned from the raise of" x))))

;; The clauses' tests run in the guard's dynamic environment but on the raise's stack, so that what
;; no clause wants can be raised again from where it was, even inside a search.
(define (%guard body choose)
  ((call/cc
    (lambda (leave)
      (let ((winders (%winders)) (handlers (%handlers)) (bindings (%bindings)))
        (define (handler x)
          (let ((inner-winders (%winders)) (inner-bindings (%bindings)))
            (%travel! winders)
            (%handlers handlers)
            (%bindings bindings)
            (cond ((choose x) => leave))
            (%travel! inner-winders)
            (%handlers handlers)
            (%bindings inner-bindings)
            (raise-continuable x)))
        (let ((result (%with-handlers (cons handler handlers) body)))
          (lambda () result)))))))

;; (make-parameter value [converter]) A procedure that gives the value, or another inside
;; `parameterize`. Called on a value, it takes that from then on.
(define make-parameter
  (case-lambda
    ((value) (%make-parameter value #f))
    ((value converter) (%make-parameter (converter value) converter))))

(define (%binding parameter value)
  (let ((converter (%parameter-converter parameter)))
    (cons parameter (if converter (converter value) value))))

(define (%with-parameters bindings thunk)
  (let ((outer (%bindings)))
    (%bindings (append bindings outer))
    (let ((result (thunk)))
      (%bindings outer)
      result)))

;; (current-input-port) The parameter for the port that is read by default.
(define current-input-port (%port-parameter 0))

;; (current-output-port) The parameter for the port that is written by default.
(define current-output-port (%port-parameter 1))

;; (current-error-port) The parameter for the port that notes go to.
(define current-error-port (%port-parameter 2))

;; (eval form [environment]) Evaluates data as a program.
(define eval
  (case-lambda
    ((form) (eval form (interaction-environment)))
    ((form environment) ((%compile form environment)))))

;; A new environment for `eval`, with the libraries imported.
(define (environment . libraries)
  (let ((new (%new-environment)))
    (eval (cons 'import libraries) new)
    new))

;; (load file [environment]) Runs a file's definitions and expressions. It is looked for beside the
;; script that loads it, and then in the working folder.
(define (load file . environment)
  (when (= (%load-depth) 100)
    (%fail "files load each other more than 100 deep, which would fill the memory; does this one load itself?" file))
  (parameterize ((%load-depth (+ (%load-depth) 1)))
    (for-each (lambda (form) (apply eval form environment)) (%read-program file))))

(define %load-depth (make-parameter 0))

;; (exit [status]) Ends the program: well by default, badly with `#f`, or with that number.
(define (exit . status)
  (%travel! '())
  (apply emergency-exit status))
