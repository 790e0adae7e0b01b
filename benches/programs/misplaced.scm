(define (misplaced board)
  (apply + (map (lambda (tile wanted) (if (or (eq? tile 'X) (equal? tile wanted)) 0 1))
                (apply append board)
                '(1 2 3 4 5 6 7 8 X))))

(sum-over-boards misplaced 200000)
