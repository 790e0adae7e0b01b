;; A* that inserts each state into a sorted list, through accessors.
(define (make-state board g) (list board g (+ g (manhattan board))))
(define (state-board state) (car state))
(define (state-g state) (cadr state))
(define (state-f state) (caddr state))

(define (insert state queue)
  (cond ((null? queue) (list state))
        ((< (state-f state) (state-f (car queue))) (cons state queue))
        (else (cons (car queue) (insert state (cdr queue))))))

(define (a-star start)
  (let ((closed (make-hash)))
    (let loop ((queue (list (make-state start 0))))
      (let* ((state (car queue)) (board (state-board state)))
        (cond ((equal? board goal) (list (state-g state) (hash-count closed)))
              ((hash-ref closed board #f) (loop (cdr queue)))
              (else (hash-set! closed board #t)
                    (loop (foldl (lambda (next queue) (insert (make-state next (+ (state-g state) 1)) queue))
                                 (cdr queue)
                                 (filter (lambda (next) (not (hash-ref closed next #f))) (neighbours board))))))))))

(display (a-star '((8 6 7) (X 5 4) (2 3 1))))
