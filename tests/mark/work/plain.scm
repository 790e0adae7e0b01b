;; The assignment, done right, in plain Scheme. A state is (board moves-so-far), and no board is remembered.

(define goal '((1 2 3) (4 5 6) (7 8 X)))

(define (goal? board) (equal? board goal))

(define (cells board) (apply append board))

(define (place cell board) (- 9 (length (memv cell (cells board)))))

(define (distance from to)
  (+ (abs (- (quotient from 3) (quotient to 3))) (abs (- (remainder from 3) (remainder to 3)))))

(define (outofplace board)
  (apply + (map (lambda (tile) (if (= (place tile board) (- tile 1)) 0 1)) '(1 2 3 4 5 6 7 8))))

(define (manhattandistance board)
  (apply + (map (lambda (cell) (distance (place cell board) (place cell goal))) (cells goal))))

(define (slide tile board)
  (map (lambda (row) (map (lambda (cell) (cond ((eqv? cell tile) 'X) ((eq? cell 'X) tile) (else cell))) row))
       board))

(define (direction from to)
  (case (- to from) ((-3) 'up) ((3) 'down) ((-1) 'left) (else 'right)))

(define (expandState state)
  (let* ((board (car state)) (blank (place 'X board)))
    (map (lambda (tile)
           (list (slide tile board) (cons (list 'move tile (direction (place tile board) blank)) (cadr state))))
         (filter (lambda (tile) (= 1 (distance (place tile board) blank))) '(1 2 3 4 5 6 7 8)))))

(define (depth state) (length (cadr state)))

(define (bfs queue new-states heuristic) (append queue new-states))

(define (dfs queue new-states heuristic) (append new-states queue))

(define (astar queue new-states heuristic)
  (define (f state) (+ (depth state) (heuristic (car state))))
  (sort (append queue new-states) (lambda (a b) (< (f a) (f b)))))

(define (answer state) (reverse (cadr state)))

(define (search boards queue-function heuristic cutoff)
  (let loop ((queue (map (lambda (board) (list board '())) boards)))
    (cond ((null? queue) #f)
          ((goal? (caar queue)) (answer (car queue)))
          ((= (depth (car queue)) cutoff) (loop (cdr queue)))
          (else (loop (queue-function (cdr queue) (expandState (car queue)) heuristic))))))
