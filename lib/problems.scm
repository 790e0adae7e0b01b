;;; Problems

;; (graph-problem edges start goal option ...) The problem of finding a path in a graph whose edges are
;; `(from to)` or `(from to cost)`. They lead both ways, unless `#:directed #t`. An action is the node that
;; it leads to. Other options: `#:name`, `#:show`.
(define (graph-problem edges start goal #:directed [directed? #f] #:name [name #f] #:show [show #f])
  (let ((out (make-hash)) (in (make-hash)))
    (define (link! from to cost)
      (hash-set! out from (cons (list to to cost) (hash-ref out from '())))
      (hash-set! in to (cons (list to from cost) (hash-ref in to '()))))
    (unless (list? edges) (%wrong-type "a list of edges" edges))
    (for-each (lambda (edge)
                (unless (and (list? edge) (<= 2 (length edge) 3))
                  (%wrong-type "an edge: (from to) or (from to cost)" edge))
                (let ((from (car edge)) (to (cadr edge)) (cost (if (null? (cddr edge)) 1 (caddr edge))))
                  (unless (and (real? cost) (<= 0 cost) (< cost +inf.0))
                    (%fail "a cost must be a finite number, 0 or more, but there is the edge" edge))
                  (link! from to cost)
                  (unless (or directed? (equal? from to)) (link! to from cost))))
              (reverse edges))
    (make-problem start (lambda (node) (hash-ref out node '())) goal
                  #:predecessors (lambda (node) (hash-ref in node '())) #:name name #:show show)))

;; A heuristic that looks values up in a list of `(value h)` entries. A value that is not there is an error.
(define (table-heuristic entries)
  (let ((table (make-hash)))
    (unless (list? entries) (%wrong-type "a list of (value h) entries" entries))
    (for-each (lambda (entry)
                (unless (and (list? entry) (= (length entry) 2) (real? (cadr entry)) (>= (cadr entry) 0))
                  (%wrong-type "an entry (value h), whose h is a number, 0 or more" entry))
                (unless (= (hash-ref! table (car entry) (cadr entry)) (cadr entry))
                  (%fail "there are two different entries for" (car entry))))
              entries)
    (lambda (value) (or (hash-ref table value #f) (%fail "the heuristic's table has no entry for" value)))))
