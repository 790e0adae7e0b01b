;; Manhattan distance on 3×3, as a careful student writes it.
(define (my-manhattan board)
  (let rows ((board board) (row 0) (sum 0))
    (if (null? board)
        sum
        (let cells ((tiles (car board)) (col 0) (sum sum))
          (cond ((null? tiles) (rows (cdr board) (+ row 1) sum))
                ((eq? (car tiles) 'X) (cells (cdr tiles) (+ col 1) sum))
                (else
                 (let ((home (- (car tiles) 1)))
                   (cells (cdr tiles)
                          (+ col 1)
                          (+ sum (abs (- row (quotient home 3))) (abs (- col (remainder home 3))))))))))))

(define hardest '(((8 6 7) (2 5 4) (3 X 1)) ((6 4 7) (8 5 X) (3 2 1))))
