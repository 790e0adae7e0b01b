;; Welcome to Taquin. Press Run, and then change whatever you like.

;; A board is a list of rows, and X is the blank.
(define board '((1 2 3) (7 X 5) (8 4 6)))
(show-board board)

;; (search boards queue-function heuristic cutoff)
(search (list board) bfs #f -1)
(search-stat 'tested)

;; A* tests fewer boards. #:record keeps its tree for the report.
(search (list board) astar manhattandistance -1 #:record 30)
(search-stat 'tested)

;; A heuristic of your own: the tiles that are in the wrong row.
(define (wrong-rows board)
  (define (strays row goal-row)
    (count (lambda (tile) (not (or (blank? tile) (memv tile goal-row))))
           row))
  (apply + (map strays board (goal-board 3 3))))

(search (list board) astar wrong-rows -1)

;; Does it ever overestimate? This tries every solvable board.
(check-heuristic wrong-rows)
