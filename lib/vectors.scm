;;; Vectors and bytevectors

;; A vector of the procedure's results on 0, 1, and so on below the count.
(define (build-vector count procedure)
  (let ((result (make-vector count)))
    (do ((index 0 (+ index 1))) ((= index count) result)
      (vector-set! result index (procedure index)))))
(define make-initialized-vector build-vector)

;; Like `build-vector`, with the procedure first.
(define (vector-tabulate procedure count) (build-vector count procedure))

;; Calls a procedure of lists on the vectors' items.
(define (%as-lists operation procedure vector more)
  (if (null? more)
      (operation procedure (vector->list vector))
      (apply operation procedure (vector->list vector) (map vector->list more))))

;; (vector-map procedure vector ...) A vector of the procedure's results, as far as the shortest goes.
(define (vector-map procedure vector . more) (list->vector (%as-lists map procedure vector more)))

;; (vector-map! procedure vector ...) Like `vector-map`, with the results put in the first vector.
(define (vector-map! procedure vector . more) (vector-copy! vector 0 (apply vector-map procedure vector more)) vector)

;; (vector-for-each procedure vector ...) Calls the procedure on the vectors' items, in order.
(define vector-for-each
  (case-lambda
    ((procedure vector) (for ((item (in-vector vector))) (procedure item)))
    ((procedure vector . more) (%as-lists for-each procedure vector more))))

;; (vector-count test vector ...) The number of items that pass the test.
(define (vector-count test vector . more) (%as-lists count test vector more))

;; The index of the first item that passes the test, or `#f`.
(define (vector-index test vector)
  (for/or ((index (in-range (vector-length vector)))) (and (test (vector-ref vector index)) index)))

;; The index of the first `equal?` item, or `#f`.
(define (vector-member item vector)
  (for/or ((index (in-range (vector-length vector)))) (and (equal? item (vector-ref vector index)) index)))

;; The index of the first `eqv?` item, or `#f`.
(define (vector-memv item vector)
  (for/or ((index (in-range (vector-length vector)))) (and (eqv? item (vector-ref vector index)) index)))
(define vector-memq vector-memv)

;; Calls `(procedure result item)` from the left.
(define (vector-fold procedure start vector) (fold-left procedure start (vector->list vector)))

;; A vector of the items that pass the test.
(define (vector-filter test vector) (list->vector (filter test (vector->list vector))))

;; A vector of the items that fail the test.
(define (vector-filter-not test vector) (list->vector (filter-not test (vector->list vector))))

;; The first item for which the procedure gives the least number.
(define (vector-argmin procedure vector) (argmin procedure (vector->list vector)))

;; The first item for which the procedure gives the greatest number.
(define (vector-argmax procedure vector) (argmax procedure (vector->list vector)))

;; (vector-set*! vector index item ...) Like `vector-set!`, for several indices.
(define (vector-set*! vector . changes)
  (let loop ((rest changes))
    (cond ((null? rest) (void))
          ((null? (cdr rest)) (%fail "there is no item for the last index," (car rest)))
          (else (vector-set! vector (car rest) (cadr rest)) (loop (cddr rest))))))

;; Exchanges the items at two indices.
(define (vector-swap! vector i j)
  (let ((item (vector-ref vector i)))
    (vector-set! vector i (vector-ref vector j))
    (vector-set! vector j item)))

;; A vector like this one, with another item at the index.
(define (vector-set/copy vector index item)
  (let ((copy (vector-copy vector))) (vector-set! copy index item) copy))

;; Whether it has no items.
(define (vector-empty? vector) (= (vector-length vector) 0))

;; The first item.
(define (vector-first vector) (vector-ref vector 0))

;; The last item.
(define (vector-last vector) (vector-ref vector (max 0 (- (vector-length vector) 1))))

;; A vector of the first items, as many as the count.
(define (vector-take vector count) (vector-copy vector 0 count))
(define vector-head vector-take)

;; A vector of all but the first items.
(define (vector-drop vector count) (vector-copy vector count))
(define vector-tail vector-drop)

;; A longer vector that starts with the same items.
(define (vector-grow vector size)
  (let ((larger (make-vector size))) (vector-copy! larger 0 vector) larger))

;; The items from the start, up to but without the end, as a list.
(define (subvector->list vector start end) (vector->list vector start end))

(define vector-immutable vector)
(define vector->immutable-vector vector-copy)
