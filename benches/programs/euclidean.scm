(define (cell board index)
  (list-ref (list-ref board (quotient index 3)) (remainder index 3)))

(define (straight-line from to)
  (let ((down (- (quotient from 3) (quotient to 3)))
        (across (- (remainder from 3) (remainder to 3))))
    (sqrt (+ (* down down) (* across across)))))

(define (straight-lines board)
  (let loop ((index 0) (sum 0))
    (if (> index 8)
        (inexact->exact (floor sum))
        (let ((tile (cell board index)))
          (loop (+ index 1) (if (eq? tile 'X) sum (+ sum (straight-line index (- tile 1)))))))))

(sum-over-boards straight-lines 100000)
