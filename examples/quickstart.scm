;; A first tour. Run it with: taquin examples/quickstart.scm
;; The value of each expression is printed.

;; A board is a list of rows, and X is the blank.
(define easy '((1 2 3) (X 5 6) (4 7 8)))
(define hard '((8 6 7) (2 5 4) (3 X 1)))

;; (search board queue-function heuristic cutoff); -1 is no cutoff.
(define moves (search easy bfs #f -1))
moves
(show-solution easy moves)

;; Every search leaves its counts behind.
(define (try queue-function heuristic)
  (search hard queue-function heuristic -1)
  (map search-stat '(method heuristic length tested)))

(try bfs #f)
(try astar outofplace)
(try astar manhattan)

;; A heuristic of your own is a procedure from a board to a number.
;; This one counts the tiles that are in the wrong row.
(define (wrong-rows board)
  (define (strays row goal-row)
    (length (filter (lambda (tile) (not (or (blank? tile) (memv tile goal-row)))) row)))
  (apply + (map strays board (goal-board 3 3))))

(try astar wrong-rows)

;; Does it ever overestimate? This tries all 181,440 solvable boards.
(check-heuristic wrong-rows)

;; Half of all boards have no solution.
(search '((2 1 3) (4 5 6) (7 8 X)) astar manhattan -1)

;; Any rectangle will do.
(search '((5 1 3 4) (9 2 6 7) (10 11 X 12) (13 14 8 15)) astar linear-conflict -1)
