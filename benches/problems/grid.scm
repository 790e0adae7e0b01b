;; A 600×600 grid whose cells cost 1 to 9 to enter. Taquin and Racket both run these procedures.

(define side 600)

(define terrain
  (let ((cells (make-vector (* side side))))
    (do ((cell 0 (+ cell 1)) (seed 1 (modulo (* seed 48271) 2147483647)))
        ((= cell (* side side)) cells)
      (vector-set! cells cell (+ 1 (modulo seed 9))))))

(define start (cons 0 0))

(define (successors place)
  (define (step action x y rest)
    (if (and (< -1 x side) (< -1 y side))
        (cons (list action (cons x y) (vector-ref terrain (+ x (* side y)))) rest)
        rest))
  (let ((x (car place)) (y (cdr place)))
    (step 'north x (- y 1) (step 'west (- x 1) y (step 'south x (+ y 1) (step 'east (+ x 1) y '()))))))

(define (arrived? place) (and (= (car place) (- side 1)) (= (cdr place) (- side 1))))

(define (distance place) (- (* 2 (- side 1)) (car place) (cdr place)))
