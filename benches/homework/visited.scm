;; A* that picks the best of an unsorted list, with the boards seen in an association list.
(define (best-of open)
  (foldl (lambda (entry best) (if (< (car entry) (car best)) entry best)) (car open) (cdr open)))

(define (a-star start)
  (let loop ((open (list (list (manhattan start) 0 start))) (depths (list (cons start 0))))
    (let* ((best (best-of open)) (g (+ (second best) 1)) (board (third best)))
      (if (equal? board goal)
          (list (second best) (length depths))
          (let ((new (filter (lambda (next) (let ((old (assoc next depths))) (or (not old) (< g (cdr old)))))
                             (neighbours board))))
            (loop (append (map (lambda (next) (list (+ g (manhattan next)) g next)) new) (remove best open))
                  (append (map (lambda (next) (cons next g)) new) depths)))))))

(display (a-star '((8 7 6) (X 4 1) (2 5 3))))
