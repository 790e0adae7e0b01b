;;; A search of your own

;; (track name ... option ...) Logs each outermost call of these procedures as a search, with its counts, for
;; `search-stats` and the report. Options: `#:tests name` and `#:expands name`, if the goal test is not `goal?`
;; or the successors do not come from `expandState`.
(define-syntax track
  (syntax-rules () ((_ first . more) (%track-names () first . more))))

(define-syntax %track-names
  (syntax-rules ()
    ((_ (name ...) (%identifier next) . more) (%track-names (name ... next) . more))
    ((_ (first name ...)) (%track-names (first name ...) #:tests 'goal?))
    ((_ (first name ...) (%keyword keyword) option ...)
     (let ((counted (lambda () (%counted keyword option ...))))
       (counted)                        ; A wrong option is an error now, and not at the first search.
       (set! first (%track 'first first counted #f))
       (set! name (%track 'name name counted #f)) ...))
    ((_ . other) (syntax-error "track takes the names of procedures, with no quote, as in (track search)"))))

;; (untrack name ...) Ends `track`.
(define-syntax untrack
  (syntax-rules ()
    ((_ (%identifier name) ...) (begin (set! name (%untrack 'name name)) ...))))

;; A pair of the goal tests and the expanders. It is asked for at each search, since they may be defined later.
(define (%counted #:tests [test 'goal?] #:expands [expander 'expandState])
  (define (procedures given)
    (cond ((symbol? given) (%procedures-named given))
          ((procedure? given) (list given))
          (else (%wrong-type "a procedure for track to count" given))))
  (cons (procedures test) (procedures expander)))

;; What is counted for each name that is being tracked, and the original of each tracked procedure.
(define %tracked-names (make-hasheqv))
(define %originals (make-hasheqv))

(define (%original procedure) (hash-table-ref/default %originals procedure procedure))

;; A procedure that is tracked unasked may be no search of boards, and is left alone after so many calls that were not.
(define %most-misses 100)

;; Tracks `procedure`, and whatever is defined under its name later.
(define (%track name procedure counted is-unasked)
  (define (wrap procedure)
    (let ((original (%original procedure)) (misses 0))
      (define (tracked . arguments)
        (if (and (%is-outermost?) (hash-ref %tracked-names name #f) (< misses %most-misses))
            (%call-tracked name original arguments (hash-ref %tracked-names name) (list (cons tracked original)) #f
                           (lambda () (when is-unasked (set! misses (+ misses 1)))))
            (apply original arguments)))
      (cond ((%is-own? original)
             (hash-set! %originals tracked original)
             (%rename! tracked original))
            (else procedure))))
  (unless (procedure? procedure) (%fail "track: expected a procedure, but got" procedure))
  (hash-set! %tracked-names name counted)
  (%filter-definitions! name wrap)
  (wrap procedure))

(define (%untrack name procedure)
  (hash-remove! %tracked-names name)
  (%filter-definitions! name #f)
  (%original procedure))

;; What --report does before the program starts.
(define (%track-own-search) (%track 'search search %counted #t))

;; Calls `procedure` as one search. Meanwhile the program's variables hold stand-ins that count, in place of its goal
;; tests and expanders, and the other `stand-ins` too: so a search that calls itself pays nothing for being tracked.
(define (%call-tracked name procedure arguments counted stand-ins text unlogged)
  (define counts (vector 0 0 0))
  (define (counting stand-in procedures) (map (lambda (procedure) (cons procedure (stand-in procedure))) procedures))
  (let* ((counted (counted))
         (counters (append (counting (%counting-tests counts) (car counted))
                           (counting (%counting-expansions counts) (cdr counted))))
         (call (%tracked-call name arguments text counts (append counters stand-ins)))
         (arguments (map (lambda (argument) (cdr (or (assq argument counters) (cons #f argument)))) arguments))
         ;; Calling `call` leaves it. It is entered and left inside the wind, so that no interruption can come between.
         (result (dynamic-wind (lambda () (%enter-call! call #f))
                               (lambda () (%enter-call! call #t) (let ((result (apply procedure arguments))) (call) result))
                               call)))
    (unless (%log-call! call result) (unlogged))
    result))

(define-syntax %count!
  (syntax-rules () ((_ counts index amount) (vector-set! counts index (+ (vector-ref counts index) amount)))))

;; A maker of stand-ins, which evaluate `before`, call their procedure, and evaluate `after` on its result. If one of them
;; calls itself or another, as an `expandState` that wraps an `expand-state` does, that is one call.
(define-syntax %stand-ins
  (syntax-rules ()
    ((_ before (result) after)
     (let ((is-inside #f))
       (define-syntax once
         (syntax-rules ()
           ((_ call) (if is-inside
                         call
                         (begin (set! is-inside #t) before (let ((result call)) (set! is-inside #f) after result))))))
       (lambda (procedure)
         (case-lambda ((a) (once (procedure a)))
                      ((a b) (once (procedure a b)))
                      (arguments (once (apply procedure arguments)))))))))

(define (%counting-tests counts)
  (%stand-ins (%count! counts 0 1) (result) #t))

;; The third count becomes #f at a result that has no length, such as a stream.
(define (%counting-expansions counts)
  (%stand-ins (%count! counts 1 1) (successors)
              (let add ((rest successors) (sum (vector-ref counts 2)))
                (cond ((not sum))
                      ((pair? rest) (add (cdr rest) (+ sum 1)))
                      ((null? rest) (vector-set! counts 2 sum))
                      (else (vector-set! counts 2 (and (vector? successors) (+ sum (vector-length successors)))))))))

;; One row of `performance-table #:search`. With a `first-cutoff` it goes on in rounds until it has moves.
(define (%tracked-row tracked name text first-cutoff . arguments)
  (define search (%original tracked))
  (define (deepen starts queue-function heuristic cutoff)
    (let round ((cutoff first-cutoff))
      (let ((result (search starts queue-function heuristic cutoff)))
        (if (%gives-up? result) (round (+ cutoff 1)) result))))
  (%call-tracked name (if first-cutoff deepen search) arguments (hash-table-ref/default %tracked-names name %counted)
                 (list (cons tracked search)) text void))
