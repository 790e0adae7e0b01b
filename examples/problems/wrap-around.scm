;; The 8-puzzle on a torus: a tile may slide off one edge and in at the opposite one.

;; A value lists the nine cells, row by row, with 0 for the blank.
(define goal '(1 2 3 4 5 6 7 8 0))

;; The cell so many rows and columns from another.
(define (beside cell rows cols)
  (+ (* 3 (modulo (+ (quotient cell 3) rows) 3)) (modulo (+ cell cols) 3)))

(define (slides cells)
  (for/list ((direction '(down right up left)) (rows '(-1 0 1 0)) (cols '(0 -1 0 1)))
    (let ((tile (list-ref cells (beside (index-of cells 0) rows cols))))
      (list (list 'move tile direction)
            (map (lambda (cell) (cond ((= cell tile) 0) ((= cell 0) tile) (else cell))) cells)))))

(define (rows cells)
  (let ((shown (map (lambda (cell) (if (= cell 0) " " cell)) cells)))
    (list (take shown 3) (take (drop shown 3) 3) (drop shown 6))))

;; On this board any two rows are neighbours, and so are any two columns.
(define (wrapped-distance cells)
  (for/sum ((tile cells) (cell (in-naturals)) #:unless (= tile 0))
    (+ (if (= (quotient cell 3) (quotient (- tile 1) 3)) 0 1)
       (if (= (modulo cell 3) (modulo (- tile 1) 3)) 0 1))))

(define torus (make-problem '(3 0 2 1 5 6 4 7 8) slides goal #:show rows))

(show-solution torus (search torus astar wrapped-distance -1))
