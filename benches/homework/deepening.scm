;; IDA* that keeps off its own path.
(define (probe path bound)
  (let ((board (car path)))
    (cond ((> (+ (length path) -1 (manhattan board)) bound) #f)
          ((equal? board goal) path)
          (else (ormap (lambda (next) (and (not (member next path)) (probe (cons next path) bound)))
                       (neighbours board))))))

(define (deepen board bound)
  (or (probe (list board) bound) (deepen board (+ bound 1))))

(do ((round 0 (+ round 1))) ((= round 2))
  (for-each (lambda (board) (display (length (deepen board 0))))
            '(((8 6 7) (2 5 4) (3 X 1)) ((6 4 7) (8 5 X) (3 2 1)))))
