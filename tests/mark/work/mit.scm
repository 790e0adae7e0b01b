;;; Right work for a Scheme that ignores case. Everything takes a state, the new states come first,
;;; and no solution is ().
(declare (usual-integrations))

(define-structure STATE board path)

(DEFINE *Goal* '((1 2 3) (4 5 6) (7 8 x)))

(define (Goal? s) (equal? (state-board s) *GOAL*))

(define (index cell board) (list-index (lambda (other) (eqv? other cell)) (concatenate board)))

(define (steps i j)
  (+ (abs (- (quotient i 3) (quotient j 3))) (abs (- (remainder i 3) (remainder j 3)))))

(define (offset s cell) (steps (index cell (state-board s)) (index cell *goal*)))

(define (OutOfPlace s) (count (lambda (tile) (> (offset s tile) 0)) (iota 8 1)))

(define (ManhattanDistance s) (reduce + 0 (map (lambda (cell) (offset s cell)) (concatenate *goal*))))

(define (expandState s)
  (let* ((board (state-board s)) (blank (index 'x board)))
    (define (swap tile) (lambda (cell) (cond ((eqv? cell tile) 'x) ((eq? cell 'x) tile) (else cell))))
    (define (way tile) (cdr (assv (- blank (index tile board)) '((-3 . UP) (3 . DOWN) (-1 . LEFT) (1 . RIGHT)))))
    (filter-map (lambda (tile)
                  (and (= 1 (steps blank (index tile board)))
                       (make-state (map (lambda (row) (map (swap tile) row)) board)
                                   (append (state-path s) (list (list 'MOVE tile (way tile)))))))
                (iota 8 1))))

(define (BFS new old h) (append old new))
(define (DFS new old h) (append new old))

(define (AStar new old h)
  (define (f s) (+ (length (state-path s)) (h s)))
  (define (insert s queue)
    (if (or (null? queue) (< (f s) (f (car queue)))) (cons s queue) (cons (car queue) (insert s (cdr queue)))))
  (if (null? new) old (astar (cdr new) (insert (car new) old) h)))

(define (search states fn h cutoff)
  (let ((s (and (pair? states) (if (state? (car states)) (car states) (make-state (car states) '())))))
    (cond ((not s) '())
          ((goal? s) (state-path s))
          ((= (length (state-path s)) cutoff) (search (cdr states) fn h cutoff))
          (else (search (fn (expandstate s) (cdr states) h) fn h cutoff)))))
