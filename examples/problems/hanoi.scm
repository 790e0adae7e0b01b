;; The Tower of Hanoi: move every disc to the last peg, and never put one on a smaller one.

(define discs 5)

;; A value lists each disc's peg, the smallest disc first. So the top disc of a peg is the first on it.
(define (moves pegs)
  (for*/list ((from '(a b c))
              (to '(a b c))
              #:when (let ((disc (index-of pegs from)) (under (index-of pegs to)))
                       (and disc (or (not under) (< disc under)))))
    (list (list from to) (list-set pegs (index-of pegs from) to))))

;; Every move can be undone, so the ways into a value are the ways out of it, turned round.
(define (moves-into pegs)
  (map (lambda (entry) (list (reverse (first entry)) (second entry))) (moves pegs)))

(define hanoi (make-problem (make-list discs 'a) moves (make-list discs 'c) #:predecessors moves-into))

(define (discs-away pegs) (count (lambda (peg) (not (eq? peg 'c))) pegs))

(search hanoi bidirectional #f -1)
(performance-table hanoi #:methods (list (list bfs) (list bidirectional) (list astar discs-away)))
