;; The number of boards at each distance from the goal, with a table keyed by boards.
(define distances (make-hash))

(define (level-sizes level distance)
  (define (new? board)
    (and (not (hash-has-key? distances board)) (begin (hash-set! distances board distance) #t)))
  (let ((kept (filter new? level)))
    (if (null? kept) '() (cons (length kept) (level-sizes (append-map neighbours kept) (+ distance 1))))))

(display (level-sizes (list goal) 0))
