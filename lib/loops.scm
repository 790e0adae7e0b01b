;;; Loops

;; Every `for` form becomes nested named `let`s that only jump, with the accumulators as variables.
;; `together` is #t if neighbouring clauses advance together, and #f if each starts an inner loop.
;; The step says what the body's value does: see `%for-step`.
(define-syntax %for
  (syntax-rules ()
    ((_ together ((accumulator start) ...) result step (clause ...) first . body)
     (let ((finish (lambda (accumulator ...) result)))
       (%for-start ((accumulator start) ...) () (clause ...) (finish accumulator ...)
                   (together (accumulator ...) (finish accumulator ...) step (first . body)))))))

;; The accumulators' starts are evaluated first, but their names are hidden from the outermost sequences.
(define-syntax %for-start
  (syntax-rules ()
    ((_ ((accumulator start) . more) (late ...) . rest)
     (let ((value start)) (%for-start more (late ... (accumulator value)) . rest)))
    ((_ () late ((target sequence) . more) . rest) (%for-sequence target sequence (late) more . rest))
    ((_ () late . rest) (let late (%for-clauses . rest)))))

;; `next` goes on with the innermost loop so far, and `done` leaves them all.
(define-syntax %for-clauses
  (syntax-rules ()
    ((_ ((target sequence) . more) next context) (%for-sequence target sequence (()) more next context))
    ((_ (#:when test . more) next context) (if test (%for-clauses more next context) next))
    ((_ (#:unless test . more) next context) (if test next (%for-clauses more next context)))
    ((_ (#:do (form ...) . more) next context) (let () form ... (%for-clauses more next context)))
    ((_ (#:break test . more) next (together accumulators done . rest))
     (if test done (%for-clauses more next (together accumulators done . rest))))
    ((_ (#:final test) next (together accumulators done step body))
     (%for-body (#:final test . body) step accumulators next done))
    ((_ (#:final . more) . rest) (syntax-error "Taquin has #:final only as the last clause of a for"))
    ((_ () next (together accumulators done step body)) (%for-body body step accumulators next done))
    ((_ (other . more) . rest)
     (syntax-error "each clause of a for is [name sequence], #:when test or #:break test, but one is" other))))

;; Adds a sequence to those of one loop, as (bindings (variable start step) test (target item)).
;; Their list starts with the bindings to make after all of theirs.
(define-syntax %for-sequence
  (syntax-rules (in-range in-naturals in-list in-vector in-string in-set in-hash in-hash-keys in-hash-values in-hash-pairs)
    ((_ target (in-range end) . rest) (%for-sequence target (in-range 0 end) . rest))
    ((_ target (in-range start end) . rest)
     (%for-loop (((from start) (to end)) (n from (+ n 1)) (< n to) (target n)) . rest))
    ((_ target (in-range start end step) . rest)
     (%for-loop (((from start) (to end) (by step)) (n from (+ n by)) (if (< by 0) (> n to) (< n to)) (target n))
                . rest))
    ((_ target (in-naturals) . rest) (%for-sequence target (in-naturals 0) . rest))
    ((_ target (in-naturals start) . rest) (%for-loop (((from start)) (n from (+ n 1)) #t (target n)) . rest))
    ((_ target (in-list items) . rest)
     (%for-loop (((all items))
                 (here all (cdr here))
                 (or (pair? here) (and (not (null? here)) (%not-a-list all)))
                 (target (car here)))
                . rest))
    ((_ target (in-vector items) . rest)
     (%for-loop (((all items) (end (vector-length all))) (n 0 (+ n 1)) (< n end) (target (vector-ref all n))) . rest))
    ((_ target (in-string text) . rest)
     (%for-loop (((all text) (end (string-length all))) (n 0 (+ n 1)) (< n end) (target (string-ref all n))) . rest))
    ((_ target (in-set set) . rest) (%for-sequence target (%in-set set) . rest))
    ((_ target (in-hash table) . rest) (%for-sequence target (%in-table table %key-and-value) . rest))
    ((_ target (in-hash-keys table) . rest) (%for-sequence target (%in-table table car) . rest))
    ((_ target (in-hash-values table) . rest) (%for-sequence target (%in-table table cdr) . rest))
    ((_ target (in-hash-pairs table) . rest) (%for-sequence target (%in-table table %entry-copy) . rest))
    ;; Any other sequence is a list, with no `end`, or has its items by index. A cursor's `end` is 0.
    ((_ target sequence . rest)
     (%for-loop (((given sequence)
                  (all (if (if (pair? given) (pair? (cdr given)) (and (exact-integer? given) (>= given 0)))
                           given
                           (%sequence given)))
                  (end (cond ((pair? all) #f) ((number? all) all) (else (%sequence-end all))))
                  (in-vector? (and end (not (eq? all end)) (vector? all))))
                 (here (if end 0 all) (if end (+ here 1) (cdr here)))
                 (if end
                     (or (< here end) (and (eq? end 0) (%advance! all)))
                     (or (pair? here) (and (not (null? here)) (%not-a-list all))))
                 (target (cond ((not end) (car here))
                               (in-vector? (vector-ref all here))
                               ((eq? all end) here)
                               (else (%sequence-ref all here)))))
                . rest))))

(define (%not-a-list x) (%fail "for: expected a list, but got" x))

(define-syntax %for-loop
  (syntax-rules ()
    ((_ new (old ...) ((target sequence) . more) next (#t . context))
     (%for-sequence target sequence (old ... new) more next (#t . context)))
    ((_ new (old ...) . rest) (%for-emit (old ... new) . rest))))

(define-syntax %for-emit
  (syntax-rules ()
    ((_ ((late ...) ((binding ...) (variable start step) test (target item)) ...) more next
        (together (accumulator ...) . context))
     (let* (binding ... ... late ...)
       (let loop ((variable start) ... (accumulator accumulator) ...)
         (if (and test ...)
             (%for-bind ((target item) ...)
                        (%for-clauses more (loop step ... accumulator ...) (together (accumulator ...) . context)))
             next))))))

(define-syntax %for-bind
  (syntax-rules ()
    ((_ () body) body)
    ((_ (((name ...) item) . more) body) (receive (name ...) item (%for-bind more body)))
    ((_ (((%identifier name) item) . more) body) (let ((name item)) (%for-bind more body)))
    ((_ ((other item) . more) body) (syntax-error "each clause of a for starts with a name, but one has" other))))

(define-syntax %for-body
  (syntax-rules ()
    ((_ (#:break test . more) step accumulators next done) (if test done (%for-body more step accumulators next done)))
    ((_ (#:final test . more) step accumulators next done)
     (let ((last? test)) (%for-body more step accumulators (if last? done next) done)))
    ((_ (last) . rest) (%for-step last . rest))
    ((_ ((%not-keyword form) ... last) . rest) (begin form ... (%for-step last . rest)))
    ((_ (first . more) . rest) (begin first (%for-body more . rest)))))

;; A step is #:ignore; or #:values, the accumulators' next values; or (value update [stop?]), which
;; names the body's value and gives the one accumulator's next.
(define-syntax %for-step
  (syntax-rules ()
    ((_ expression #:ignore () next done) (begin expression next))
    ((_ expression #:values (accumulator) next done) (let ((accumulator expression)) next))
    ((_ expression #:values (accumulator ...) next done)
     (let ((continue (lambda (accumulator ...) next))) (%deliver (continue accumulator ...) expression)))
    ((_ expression (value update) (accumulator) next done) (let* ((value expression) (accumulator update)) next))
    ((_ expression (value update stop?) (accumulator) next done)
     (let* ((value expression) (accumulator update)) (if stop? done next)))))

;; Makes the call with the expression's values. Where the expression visibly ends in `values`, they
;; are passed straight on, and nothing is allocated.
(define-syntax %deliver
  (syntax-rules (values if let let* begin cond else =>)
    ((_ (continue name ...) (values value ...)) (%deliver-each continue (name ...) (value ...) (value ...)))
    ((_ call (if test then otherwise)) (if test (%deliver call then) (%deliver call otherwise)))
    ((_ call (let (binding ...) form ... last)) (let (binding ...) form ... (%deliver call last)))
    ((_ call (let* bindings form ... last)) (let* bindings form ... (%deliver call last)))
    ((_ call (begin form ... last)) (begin form ... (%deliver call last)))
    ((_ call (cond clause ... (else form ... last)))
     (%nest (%deliver-clause call clause) ... (let () form ... (%deliver call last))))
    ((_ call (cond clause ...)) (%deliver call (cond clause ... (else (void)))))
    ((_ (continue name ...) expression) (receive (name ...) expression (continue name ...)))))

(define-syntax %deliver-clause
  (syntax-rules (=>)
    ((_ call (test => receiver) otherwise) (let ((value test)) (if value (%deliver call (receiver value)) otherwise)))
    ((_ call (test) otherwise) (%deliver-clause call (test => values) otherwise))
    ((_ call (test form ... last) otherwise) (%cond (test form ... (%deliver call last)) otherwise))
    ((_ call other otherwise) (%cond other otherwise))))

(define-syntax %deliver-each
  (syntax-rules ()
    ((_ continue () () all) (continue . all))
    ((_ continue (name . names) (value . more) all) (%deliver-each continue names more all))
    ((_ continue names more all)
     (syntax-error "for/fold needs one value for each accumulator, but got" (values . all)))))

;; (for ([name sequence] ...) body ...) Runs the body for each item, with the sequences advancing
;; together. `#:when test`, `#:unless test` and `#:break test` may stand among the clauses.
(define-syntax for
  (syntax-rules () ((_ . rest) (%for #t () (void) #:ignore . rest))))

;; (for* ([name sequence] ...) body ...) Like `for`, with each sequence in a loop inside the one before.
(define-syntax for*
  (syntax-rules () ((_ . rest) (%for #f () (void) #:ignore . rest))))

(define-syntax %for/fold
  (syntax-rules ()
    ((_ together ((name start) ... #:result result) . rest) (%for together ((name start) ...) result #:values . rest))
    ((_ together ((name start)) . rest) (%for together ((name start)) name #:values . rest))
    ((_ together ((name start) ...) . rest) (%for together ((name start) ...) (values name ...) #:values . rest))))

;; (for/fold ([accumulator start] ... [#:result expression]) (clause ...) body ...) Like `for`; the
;; body gives the accumulators' next values, and the last ones are the result.
(define-syntax for/fold
  (syntax-rules () ((_ . rest) (%for/fold #t . rest))))

;; (for*/fold ([accumulator start] ...) (clause ...) body ...) Like `for/fold`, with nested loops.
(define-syntax for*/fold
  (syntax-rules () ((_ . rest) (%for/fold #f . rest))))

;; The forms with one accumulator, by the word after their slash.
(define-syntax %for/
  (syntax-rules ()
    ((_ #:list together . rest) (%for together ((all '())) (reverse all) (x (cons x all)) . rest))
    ((_ #:sum together . rest) (%for together ((sum 0)) sum (x (+ sum x)) . rest))
    ((_ #:product together . rest) (%for together ((product 1)) product (x (* product x)) . rest))
    ((_ #:and together . rest) (%for together ((last #t)) last (x x (not x)) . rest))
    ((_ #:or together . rest) (%for together ((last #f)) last (x x x) . rest))
    ((_ #:first together . rest) (%for together ((last #f)) last (x x #t) . rest))
    ((_ #:last together . rest) (%for together ((last #f)) last (x x) . rest))
    ((_ #:set together . rest) (%for together ((all (set))) all (x (set-add all x)) . rest))
    ((_ #:hash together . rest)
     (%for together ((all (hash))) all (x (receive (key value) x (hash-set all key value))) . rest))
    ((_ #:vector together #:length size #:fill fill . rest)
     (let ((all (make-vector size fill)))
       (if (= (vector-length all) 0)
           all
           (%for together ((n 0)) all (x (begin (vector-set! all n x) (+ n 1)) (= n (vector-length all))) . rest))))
    ((_ #:vector together #:length size . rest) (%for/ #:vector together #:length size #:fill 0 . rest))
    ((_ #:vector together . rest) (list->vector (%for/ #:list together . rest)))))

;; (for/list (clause ...) body ...) Like `for`, but gives the list of the body's values.
(define-syntax for/list
  (syntax-rules () ((_ . rest) (%for/ #:list #t . rest))))

;; (for*/list (clause ...) body ...) Like `for/list`, with nested loops.
(define-syntax for*/list
  (syntax-rules () ((_ . rest) (%for/ #:list #f . rest))))

;; (for/vector [#:length size] (clause ...) body ...) Like `for`, but gives the vector of the body's values.
(define-syntax for/vector
  (syntax-rules () ((_ . rest) (%for/ #:vector #t . rest))))

;; (for*/vector [#:length size] (clause ...) body ...) Like `for/vector`, with nested loops.
(define-syntax for*/vector
  (syntax-rules () ((_ . rest) (%for/ #:vector #f . rest))))

;; (for/sum (clause ...) body ...) Like `for`, but gives the sum of the body's values.
(define-syntax for/sum
  (syntax-rules () ((_ . rest) (%for/ #:sum #t . rest))))

;; (for*/sum (clause ...) body ...) Like `for/sum`, with nested loops.
(define-syntax for*/sum
  (syntax-rules () ((_ . rest) (%for/ #:sum #f . rest))))

;; (for/product (clause ...) body ...) Like `for`, but gives the product of the body's values.
(define-syntax for/product
  (syntax-rules () ((_ . rest) (%for/ #:product #t . rest))))

;; (for*/product (clause ...) body ...) Like `for/product`, with nested loops.
(define-syntax for*/product
  (syntax-rules () ((_ . rest) (%for/ #:product #f . rest))))

;; (for/and (clause ...) body ...) Like `for`, but stops at the first `#f`, and otherwise gives the last value.
(define-syntax for/and
  (syntax-rules () ((_ . rest) (%for/ #:and #t . rest))))

;; (for*/and (clause ...) body ...) Like `for/and`, with nested loops.
(define-syntax for*/and
  (syntax-rules () ((_ . rest) (%for/ #:and #f . rest))))

;; (for/or (clause ...) body ...) Like `for`, but gives the body's first value that is not `#f`.
(define-syntax for/or
  (syntax-rules () ((_ . rest) (%for/ #:or #t . rest))))

;; (for*/or (clause ...) body ...) Like `for/or`, with nested loops.
(define-syntax for*/or
  (syntax-rules () ((_ . rest) (%for/ #:or #f . rest))))

;; (for/first (clause ...) body ...) Like `for`, but gives the body's first value, or `#f`.
(define-syntax for/first
  (syntax-rules () ((_ . rest) (%for/ #:first #t . rest))))

;; (for*/first (clause ...) body ...) Like `for/first`, with nested loops.
(define-syntax for*/first
  (syntax-rules () ((_ . rest) (%for/ #:first #f . rest))))

;; (for/last (clause ...) body ...) Like `for`, but gives the body's last value, or `#f`.
(define-syntax for/last
  (syntax-rules () ((_ . rest) (%for/ #:last #t . rest))))

;; (for*/last (clause ...) body ...) Like `for/last`, with nested loops.
(define-syntax for*/last
  (syntax-rules () ((_ . rest) (%for/ #:last #f . rest))))

;; (for/set (clause ...) body ...) Like `for`, but gives the immutable set of the body's values.
(define-syntax for/set
  (syntax-rules () ((_ . rest) (%for/ #:set #t . rest))))

;; (for*/set (clause ...) body ...) Like `for/set`, with nested loops.
(define-syntax for*/set
  (syntax-rules () ((_ . rest) (%for/ #:set #f . rest))))

;; (for/hash (clause ...) body ...) Like `for`, but gives an immutable table; the body gives a key and a value.
(define-syntax for/hash
  (syntax-rules () ((_ . rest) (%for/ #:hash #t . rest))))

;; (for*/hash (clause ...) body ...) Like `for/hash`, with nested loops.
(define-syntax for*/hash
  (syntax-rules () ((_ . rest) (%for/ #:hash #f . rest))))

;; (while test body ...) Runs the body for as long as the test holds. There is no `break`.
(define-syntax while
  (syntax-rules ()
    ((_ test body ...) (let loop () (when test body ... (loop))))))
