;; Uniform-cost search with structs and a binary heap in a vector. A move costs its tile's number.
(struct node (board cost))

(define heap (make-vector 200000 #f))
(define size 0)

(define (cheaper? i j) (< (node-cost (vector-ref heap i)) (node-cost (vector-ref heap j))))

(define (swap! i j)
  (let ((kept (vector-ref heap i)))
    (vector-set! heap i (vector-ref heap j))
    (vector-set! heap j kept)))

(define (push! new)
  (vector-set! heap size new)
  (set! size (+ size 1))
  (let up ((i (- size 1)))
    (let ((parent (quotient (- i 1) 2)))
      (when (and (> i 0) (cheaper? i parent)) (swap! i parent) (up parent)))))

(define (pop!)
  (set! size (- size 1))
  (swap! 0 size)
  (let down ((i 0))
    (let* ((left (+ (* 2 i) 1))
           (child (if (and (< (+ left 1) size) (cheaper? (+ left 1) left)) (+ left 1) left)))
      (when (and (< child size) (cheaper? child i)) (swap! i child) (down child))))
  (vector-ref heap size))

(define (cheapest start)
  (let ((closed (make-hash)))
    (push! (node start 0))
    (let loop ()
      (let* ((best (pop!)) (board (node-board best)))
        (cond ((equal? board goal) (list (node-cost best) (hash-count closed)))
              ((hash-ref closed board #f) (loop))
              (else (hash-set! closed board #t)
                    (for ((next (neighbours board)))
                      (push! (node next (+ (node-cost best) (list-ref (cells next) (place-of 'X board))))))
                    (loop)))))))

(display (cheapest '((5 2 3) (1 X 8) (6 4 7))))
