;; The assignment as the handout has it: `search` calls itself on its queue. A state is (depth board . moves),
;; with the latest move first, and the only pruning is that no move undoes the last. `goal?` and `expandstate`
;; are recursive too. It runs in Taquin and, with `racket -f`, in Racket.

(define tested 0)
(define expanded 0)
(define generated 0)

(define (goal? board . wanted)
  (cond ((null? wanted) (goal? board '((1 2 3) (4 5 6) (7 8 X))))
        ((null? board) #t)
        (else (and (equal? (car board) (caar wanted)) (goal? (cdr board) (cdar wanted))))))

(define (index item items)
  (if (eq? item (car items)) 0 (+ 1 (index item (cdr items)))))

(define (flat board) (append (car board) (cadr board) (caddr board)))

(define (exchange a b tree)
  (cond ((pair? tree) (cons (exchange a b (car tree)) (exchange a b (cdr tree))))
        ((eqv? tree a) b)
        ((eqv? tree b) a)
        (else tree)))

;; For each place of the blank: the places of the tiles that can move, and their directions.
(define neighbours
  '(((3 up) (1 left)) ((0 right) (4 up) (2 left)) ((1 right) (5 up))
    ((0 down) (6 up) (4 left)) ((1 down) (3 right) (7 up) (5 left)) ((2 down) (4 right) (8 up))
    ((3 down) (7 left)) ((4 down) (6 right) (8 left)) ((5 down) (7 right))))

(define (expandstate state . choices)
  (let ((board (cadr state)) (moves (cddr state)))
    (cond ((null? choices) (expandstate state (list-ref neighbours (index 'X (flat board)))))
          ((null? (car choices)) '())
          (else
           (let ((tile (list-ref (flat board) (caaar choices)))
                 (others (expandstate state (cdar choices))))
             (if (and (pair? moves) (= tile (cadar moves)))
                 others
                 (cons (append (list (+ (car state) 1) (exchange tile 'X board) (list 'move tile (cadr (caar choices))))
                               moves)
                       others)))))))

(define (outofplace board)
  (define (count-from cells wanted)
    (cond ((null? cells) 0)
          ((memv (car cells) (list 'X wanted)) (count-from (cdr cells) (+ wanted 1)))
          (else (+ 1 (count-from (cdr cells) (+ wanted 1))))))
  (count-from (flat board) 1))

(define (manhattandistance board)
  (define (sum-from cells place)
    (if (null? cells)
        0
        (let ((home (if (eq? (car cells) 'X) 8 (- (car cells) 1))))
          (+ (abs (- (quotient place 3) (quotient home 3)))
             (abs (- (modulo place 3) (modulo home 3)))
             (sum-from (cdr cells) (+ place 1))))))
  (sum-from (flat board) 0))

(define (bfs queue new-states heuristic) (append queue new-states))

(define (dfs queue new-states heuristic) (append new-states queue))

(define (astar queue new-states heuristic)
  (define (f state) (+ (car state) (heuristic (cadr state))))
  (sort (append queue new-states) (lambda (a b) (< (f a) (f b)))))

(define (search queue queue-function heuristic cutoff)
  (cond ((null? queue) #f)
        ((pair? (caar queue)) (search (map (lambda (board) (list 0 board)) queue) queue-function heuristic cutoff))
        ((begin (set! tested (+ tested 1)) (goal? (cadar queue))) (reverse (cddar queue)))
        ((= (caar queue) cutoff) (search (cdr queue) queue-function heuristic cutoff))
        (else
         (let ((children (expandstate (car queue))))
           (set! expanded (+ expanded 1))
           (set! generated (+ generated (length children)))
           (search (queue-function (cdr queue) children heuristic) queue-function heuristic cutoff)))))

(define (show board queue-function heuristic cutoff)
  (set! tested 0)
  (set! expanded 0)
  (set! generated 1)
  (display (search (list board) queue-function heuristic cutoff))
  (newline)
  (display (list 'counts tested expanded generated))
  (newline))

(define (main)
  (show '((1 2 3) (7 X 5) (8 4 6)) bfs #f -1)
  (show '((7 4 2) (8 1 3) (5 X 6)) bfs #f -1)
  (show '((7 2 4) (5 X 6) (3 1 8)) dfs #f 21)
  (show '((7 4 2) (8 1 3) (5 X 6)) astar outofplace -1)
  (show '((2 1 3) (5 4 X) (7 8 6)) astar manhattandistance -1))
