;; A* for Guile, with a binary heap, a hash table and boards packed in a fixnum. It orders and prunes as
;; `search` does by default, and prints its best CPU seconds on the two hardest boards and the states queued.

(include "manhattan.scm")

(define (pack board)
  (let loop ((cells (reverse (apply append board))) (word 0))
    (if (null? cells) word (loop (cdr cells) (+ (* word 16) (if (eq? (car cells) 'X) 0 (car cells)))))))

(define-inlinable (tile-at word cell) (logand (ash word (* -4 cell)) 15))

(define (unpack word)
  (define (cell index) (let ((tile (tile-at word index))) (if (eqv? tile 0) 'X tile)))
  (list (list (cell 0) (cell 1) (cell 2)) (list (cell 3) (cell 4) (cell 5)) (list (cell 6) (cell 7) (cell 8))))

(define goal (pack '((1 2 3) (4 5 6) (7 8 X))))
(define exits '#((3 1) (0 4 2) (1 5) (0 6 4) (1 3 7 5) (2 4 8) (3 7) (4 6 8) (5 7)))

;; A node is #(place word blank depth parent), where the place is its priority and then its serial number.
(define-inlinable (place node) (vector-ref node 0))

;; The solution's length, and the states queued.
(define (astar board heuristic)
  (define heap (make-vector 1024))
  (define size 0)
  (define queued 0)
  (define reached (make-hash-table))

  (define (push! node)
    (when (= size (vector-length heap))
      (let ((larger (make-vector (* 2 size))))
        (vector-move-left! heap 0 size larger 0)
        (set! heap larger)))
    (let up ((hole size))
      (let ((parent (ash (- hole 1) -1)))
        (if (and (> hole 0) (< (place node) (place (vector-ref heap parent))))
            (begin (vector-set! heap hole (vector-ref heap parent)) (up parent))
            (vector-set! heap hole node))))
    (set! size (+ size 1)))

  (define (pop!)
    (set! size (- size 1))
    (let ((first (vector-ref heap 0)) (last (vector-ref heap size)))
      (let down ((hole 0))
        (let* ((left (+ hole hole 1))
               (right (+ left 1))
               (child (if (and (< right size) (< (place (vector-ref heap right)) (place (vector-ref heap left))))
                          right
                          left)))
          (if (and (< child size) (< (place (vector-ref heap child)) (place last)))
              (begin (vector-set! heap hole (vector-ref heap child)) (down child))
              (vector-set! heap hole last))))
      first))

  (define (offer! word blank depth parent)
    (let ((entry (hashv-create-handle! reached word #f)))
      (unless (and (cdr entry) (<= (cdr entry) depth))
        (set-cdr! entry depth)
        (set! queued (+ queued 1))
        (push! (vector (+ (ash (+ depth (heuristic (unpack word))) 32) queued) word blank depth parent)))))

  (let ((start (pack board)))
    (offer! start (let find ((cell 0)) (if (eqv? (tile-at start cell) 0) cell (find (+ cell 1)))) 0 #f))
  (let loop ()
    (let* ((node (pop!)) (word (vector-ref node 1)) (blank (vector-ref node 2)) (depth (vector-ref node 3)))
      (cond ((< (hashv-ref reached word) depth) (loop))
            ((= word goal) (cons depth queued))
            (else
             (for-each (lambda (from)
                         (let ((tile (tile-at word from)))
                           (offer! (+ (- word (ash tile (* 4 from))) (ash tile (* 4 blank))) from (+ depth 1) node)))
                       (vector-ref exits blank))
             (loop))))))

(let repeat ((left 9) (best +inf.0))
  (let* ((start (get-internal-run-time))
         (results (map (lambda (board) (astar board my-manhattan)) hardest))
         (best (min best (/ (- (get-internal-run-time) start) 1.0 internal-time-units-per-second))))
    (if (> left 0)
        (repeat (- left 1) best)
        (format #t "~a ~a~%" best (apply + (map cdr results))))))
