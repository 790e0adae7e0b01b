;; A* and breadth-first search for the 8-puzzle, as a Racket course has them written.
#lang racket
(require data/heap data/queue)
(provide solve)

(struct state (board parent move depth cost))
(struct posn (row col) #:transparent)

(define goal #(1 2 3 4 5 6 7 8 0))

(define (goal? board) (equal? board goal))

(define (index->posn index)
  (define-values (row col) (quotient/remainder index 3))
  (posn row col))

(define (manhattan board)
  (for/sum ([tile board] [index (in-naturals)] #:unless (zero? tile))
    (match-define (posn row col) (index->posn index))
    (match-define (posn goal-row goal-col) (index->posn (sub1 tile)))
    (+ (abs (- row goal-row)) (abs (- col goal-col)))))

(define (misplaced board)
  (count (λ (tile wanted) (not (or (zero? tile) (= tile wanted)))) (vector->list board) (vector->list goal)))

(define (neighbour from move)
  (match* (from move)
    [((posn 0 _) 'up) #f]
    [((posn 2 _) 'down) #f]
    [((posn _ 0) 'left) #f]
    [((posn _ 2) 'right) #f]
    [((posn row col) _) (+ (* 3 row) col (case move [(up) -3] [(down) 3] [(left) -1] [else 1]))]))

(define (successors parent heuristic)
  (define board (state-board parent))
  (define blank (vector-member 0 board))
  (for*/list ([move '(up left down right)]
              [to (in-value (neighbour (index->posn blank) move))]
              #:when to)
    (define next (vector-copy board))
    (vector-set*! next blank (vector-ref board to) to 0)
    (define depth (add1 (state-depth parent)))
    (state next parent move depth (+ depth (heuristic next)))))

(define (path s [moves empty])
  (if (state-parent s) (path (state-parent s) (cons (state-move s) moves)) moves))

(define (search start #:add add! #:next next! #:heuristic [heuristic (const 0)])
  (add! (state start #f #f 0 (heuristic start)))
  (let loop ([closed (set)])
    (define s (next!))
    (cond [(goal? (state-board s)) (values (path s) (set-count closed))]
          [(set-member? closed (state-board s)) (loop closed)]
          [else (for-each add! (successors s heuristic))
                (loop (set-add closed (state-board s)))])))

(define (bfs start)
  (define queue (make-queue))
  (search start #:add (curry enqueue! queue) #:next (thunk (dequeue! queue))))

;; The count of expanded states depends on the order in which the heap gives up equal costs.
(define ((astar heuristic) start)
  (define heap (make-heap (λ (a b) (<= (state-cost a) (state-cost b)))))
  (search start
          #:heuristic heuristic
          #:add (λ (s) (heap-add! heap s))
          #:next (λ () (begin0 (heap-min heap) (heap-remove-min! heap)))))

(define (solvable? board)
  (even? (for/sum ([pair (combinations (remove 0 (vector->list board)) 2)])
           (if (apply > pair) 1 0))))

(define (solve board method)
  (unless (solvable? board) (error 'solve "no solution for ~a" board))
  (method board))

(module+ main
  (for ([rows '(((1 2 3) (7 0 5) (8 4 6)) ((2 1 3) (5 4 0) (7 8 6)) ((2 1 3) (4 5 6) (7 8 0)))])
    (for ([row rows]) (displayln (string-join (map (λ (tile) (if (zero? tile) "_" (~a tile))) row))))
    (with-handlers ([exn:fail? (λ (e) (displayln (exn-message e)))])
      (for ([name '(bfs misplaced manhattan)] [method (list bfs (astar misplaced) (astar manhattan))])
        (let-values ([(moves expanded) (solve (list->vector (flatten rows)) method)])
          (printf "~a ~a moves, ~a expanded: ~v\n" (~a name #:min-width 10) (length moves) expanded moves))))))
