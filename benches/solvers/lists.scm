;; The assignment with lists all through. A state is (board moves), the boards seen are a list, and A*
;; inserts into a sorted list. It runs in Taquin and, with `racket -f`, in Racket.

(define tested 0)
(define expanded 0)
(define generated 0)

(define goal '((1 2 3) (4 5 6) (7 8 X)))

(define (make-state board moves) (list board moves))
(define (get-board state) (car state))
(define (get-moves state) (cadr state))
(define (get-depth state) (length (get-moves state)))

(define (goal? board) (equal? board goal))

(define (find-in-row tile row col)
  (cond ((null? row) #f)
        ((equal? (car row) tile) col)
        (else (find-in-row tile (cdr row) (+ col 1)))))

(define (position tile board)
  (let loop ((rows board) (row 0))
    (let ((col (find-in-row tile (car rows) 0)))
      (if col (list row col) (loop (cdr rows) (+ row 1))))))

(define (tile-at board row col) (list-ref (list-ref board row) col))

(define (swap-with-blank tile board)
  (map (lambda (row)
         (map (lambda (cell) (cond ((equal? cell tile) 'X) ((equal? cell 'X) tile) (else cell))) row))
       board))

;; The states, none or one, in which the tile at this place has slid into the blank.
(define (slide state row col direction)
  (if (or (< row 0) (> row 2) (< col 0) (> col 2))
      '()
      (let ((tile (tile-at (get-board state) row col)))
        (list (make-state (swap-with-blank tile (get-board state))
                          (append (get-moves state) (list (list 'move tile direction))))))))

(define (expandState state)
  (let* ((blank (position 'X (get-board state))) (row (car blank)) (col (cadr blank)))
    (append (slide state (- row 1) col 'down)
            (slide state row (- col 1) 'right)
            (slide state (+ row 1) col 'up)
            (slide state row (+ col 1) 'left))))

(define (outofplace board)
  (apply + (map (lambda (cell wanted) (if (or (equal? cell 'X) (equal? cell wanted)) 0 1))
                (apply append board) (apply append goal))))

(define (manhattandistance board)
  (define (distance tile)
    (apply + (map (lambda (here there) (abs (- here there))) (position tile board) (position tile goal))))
  (apply + (map distance (apply append board))))

(define (bfs queue new-states heuristic) (append queue new-states))

(define (dfs queue new-states heuristic) (append new-states queue))

(define (astar queue new-states heuristic)
  (define (f state) (+ (get-depth state) (heuristic (get-board state))))
  (define (insert state value queue)
    (if (or (null? queue) (< value (f (car queue))))
        (cons state queue)
        (cons (car queue) (insert state value (cdr queue)))))
  (if (null? new-states)
      queue
      (astar (insert (car new-states) (f (car new-states)) queue) (cdr new-states) heuristic)))

(define (search boards queue-function heuristic cutoff)
  (set! tested 0)
  (set! expanded 0)
  (set! generated 1)
  (let loop ((queue (map (lambda (board) (make-state board '())) boards)) (seen '()))
    (if (null? queue)
        '()
        (let ((state (car queue)))
          (set! tested (+ tested 1))
          (cond ((goal? (get-board state)) (get-moves state))
                ((= (get-depth state) cutoff) (loop (cdr queue) seen))
                (else
                 (let ((children (expandState state)))
                   (set! expanded (+ expanded 1))
                   (set! generated (+ generated (length children)))
                   (loop (queue-function (cdr queue)
                                         (filter (lambda (child) (not (member (get-board child) seen))) children)
                                         heuristic)
                         (cons (get-board state) seen)))))))))

(define (show board queue-function heuristic cutoff)
  (let ((moves (search (list board) queue-function heuristic cutoff)))
    (display moves)
    (newline)
    (display (list 'counts tested expanded generated))
    (newline)))

(define (main)
  (show '((1 2 3) (7 X 5) (8 4 6)) bfs #f -1)
  (show '((1 2 3) (7 X 5) (8 4 6)) dfs #f 6)
  (show '((7 4 2) (8 1 3) (5 X 6)) bfs #f -1)
  (show '((2 1 3) (5 4 X) (7 8 6)) astar outofplace -1)
  (show '((2 1 3) (5 4 X) (7 8 6)) astar manhattandistance -1))
