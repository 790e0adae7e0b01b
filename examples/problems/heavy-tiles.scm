;; The 8-puzzle in which moving a tile costs its number. The cheapest solution need not be the shortest.

(define (weight tile direction) tile)

;; Each tile must go at least its city-block distance, at its own price.
(define weighted-manhattan
  (tile-heuristic (lambda (tile row col goal-row goal-col)
                    (* tile (+ (abs (- row goal-row)) (abs (- col goal-col)))))))

(check-heuristic weighted-manhattan #:move-cost weight)

(performance-table '((4 3 X) (1 5 2) (7 8 6))
                   #:move-cost weight
                   #:methods (list (list bfs) (list ucs) (list astar manhattan) (list astar weighted-manhattan)))
