;; Breadth-first search that copies its whole queue, of up to 12,000 states, at each step.
(define (breadth-first start)
  (let ((seen (make-hash)))
    (define (new? board) (and (not (hash-ref seen board #f)) (begin (hash-set! seen board #t) #t)))
    (let loop ((queue (list (cons start 0))) (tested 1))
      (let ((board (caar queue)) (depth (cdar queue)))
        (if (equal? board goal)
            (list depth tested (length queue))
            (loop (append (cdr queue) (map (lambda (next) (cons next (+ depth 1))) (filter new? (neighbours board))))
                  (+ tested 1)))))))

(display (breadth-first '((5 2 3) (1 X 8) (6 4 7))))
