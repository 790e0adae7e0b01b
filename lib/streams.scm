;;; Promises and streams

;; The state is a pair: #t and the value, or #f and a thunk that gives another promise. A promise
;; takes over the state of the one that it waits for, so a chain of `delay-force` needs no stack.
(define-record-type %promise (%make-promise state) %promise?
  (state %promise-state %set-promise-state!))

;; Whether it is a promise.
(define (promise? x) (%promise? x))

(define (%kept-promise value) (%make-promise (cons #t value)))

;; A promise of this value, unless it is a promise already.
(define (make-promise value) (if (%promise? value) value (%kept-promise value)))

;; (delay expression) A promise to evaluate the expression, once, when `force` asks for it.
(define-syntax delay
  (syntax-rules () ((_ first . body) (delay-force (%kept-promise (let () first . body))))))

;; (delay-force expression) Like `delay`, for an expression that gives a promise.
(define-syntax delay-force
  (syntax-rules () ((_ expression) (%make-promise (cons #f (lambda () expression))))))
(define-syntax lazy delay-force)

;; The promise's value. Anything else is its own value.
(define (force promise)
  (cond ((not (%promise? promise)) promise)
        ((car (%promise-state promise)) (cdr (%promise-state promise)))
        (else
         (let* ((next (make-promise ((cdr (%promise-state promise))))) (state (%promise-state promise)))
           (unless (car state)
             (set-car! state (car (%promise-state next)))
             (set-cdr! state (cdr (%promise-state next)))
             (%set-promise-state! next state))
           (force promise)))))

;; (cons-stream first rest) A stream: a pair of the first item and a promise of the rest.
(define-syntax cons-stream
  (syntax-rules () ((_ first rest) (cons first (delay rest)))))
(define-syntax stream-cons cons-stream)

;; The stream with no items, which is the empty list.
(define the-empty-stream '())
(define stream-nil the-empty-stream)
(define empty-stream the-empty-stream)
(define stream-null? null?)
(define empty-stream? null?)
(define stream-empty? null?)

;; Whether it is a stream that is not empty.
(define (stream-pair? x) (and (pair? x) (%promise? (cdr x))))

;; As in Racket, a list will do for a stream.
(define (%stream-pair x) (if (pair? x) x (%wrong-type "a stream that is not empty" x)))

;; The first item.
(define (stream-car stream) (car (%stream-pair stream)))
(define stream-first stream-car)

;; All but the first item.
(define (stream-cdr stream) (force (cdr (%stream-pair stream))))
(define stream-rest stream-cdr)

;; A stream of the list's items.
(define (list->stream items) (if (null-list? items) '() (cons-stream (car items) (list->stream (cdr items)))))

;; A stream of the arguments.
(define (stream . items) (list->stream items))

;; (stream->list stream [count]) Its items, or at most so many of them.
(define (stream->list stream [count #f])
  (let loop ((stream stream) (left count))
    (cond ((or (null? stream) (eqv? left 0)) '())
          ((eqv? left 1) (list (stream-car stream)))
          (else (cons (stream-car stream) (loop (stream-cdr stream) (and left (- left 1))))))))

;; A list of the first items, as many as the count.
(define (stream-head stream count)
  (let ((items (stream->list stream (%natural count))))
    (if (< (length items) count) (%fail "the stream has too few items:" items) items)))

;; A stream of the first items, as many as the count.
(define (stream-take stream count)
  (cond ((= (%natural count) 0) '())
        ((null? stream) (%fail "the stream has too few items"))
        (else (cons-stream (stream-car stream) (if (= count 1) '() (stream-take (stream-cdr stream) (- count 1)))))))

;; The stream without its first items.
(define (stream-tail stream count) (if (= (%natural count) 0) stream (stream-tail (stream-cdr stream) (- count 1))))

;; The item at an index, counting from 0.
(define (stream-ref stream index) (stream-car (stream-tail stream index)))

;; A stream of the procedure's results on the streams' items.
(define (stream-map procedure stream . more)
  (let loop ((streams (cons stream more)))
    (if (any null? streams)
        '()
        (cons-stream (apply procedure (map stream-car streams)) (loop (map stream-cdr streams))))))

;; A stream of the items that pass the test.
(define (stream-filter test stream)
  (cond ((null? stream) '())
        ((test (stream-car stream)) (cons-stream (car stream) (stream-filter test (stream-cdr stream))))
        (else (stream-filter test (stream-cdr stream)))))

;; Calls the procedure on each item.
(define (stream-for-each procedure stream)
  (unless (null? stream) (procedure (stream-car stream)) (stream-for-each procedure (stream-cdr stream))))

;; The streams end to end.
(define (stream-append . streams)
  (cond ((null? streams) '())
        ((null? (car streams)) (apply stream-append (cdr streams)))
        (else (cons-stream (stream-car (car streams)) (apply stream-append (stream-cdr (car streams)) (cdr streams))))))
