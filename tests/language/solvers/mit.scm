;;; Best-first search for the 8-puzzle, as a course that uses MIT Scheme has it written.
(declare (usual-integrations))

(define *goal* '(1 2 3 4 5 6 7 8 *))
(define *expanded* 0)

(define-structure node board moves score)

(define-integrable (row index) (quotient index 3))
(define-integrable (column index) (remainder index 3))

(define (position tile board) (list-index (lambda (other) (eqv? other tile)) board))

(define (distance i j) (+ (abs (- (row i) (row j))) (abs (- (column i) (column j)))))

(define (manhattan board)
  (reduce + 0 (map (lambda (tile) (distance (position tile board) (position tile *goal*))) (delete '* board))))

(define (slide tile board)
  (map (lambda (cell) (cond ((eqv? cell tile) '*) ((eq? cell '*) tile) (else cell))) board))

(define (movable-tiles board)
  (let ((blank (position '* board)))
    (filter-map (lambda (tile index) (and (= (distance index blank) 1) tile)) board (iota 9))))

;; The stream of nodes in the order in which the search reaches them.
(define (explore start score)
  (let ((seen (make-equal-hash-table)))
    (define (children node)
      (set! *expanded* (1+ *expanded*))
      (hash-table-set! seen (node-board node) #t)
      (map (lambda (tile)
             (let ((board (slide tile (node-board node))) (moves (cons tile (node-moves node))))
               (make-node board moves (score (length moves) board))))
           (movable-tiles (node-board node))))
    (let next ((agenda (list (make-node start '() 0))))
      (cond ((null? agenda) the-empty-stream)
            ((hash-table-ref/default seen (node-board (first agenda)) #f) (next (cdr agenda)))
            (else (cons-stream (first agenda)
                               (next (sort (append (cdr agenda) (children (first agenda)))
                                           (lambda (a b) (< (node-score a) (node-score b)))))))))))

(define (solve start #!optional weight)
  (assert (= (length start) 9) "a board has nine cells")
  (fluid-let ((*expanded* 0))
    (let* ((weight (if (default-object? weight) 1 weight))
           (score (named-lambda (score depth board) (+ depth (* weight (manhattan board)))))
           (found (stream-first (stream-filter (lambda (node) (equal? (node-board node) *goal*)) (explore start score))))
           (moves (reverse (node-moves found))))
      (assert (equal? (fold slide start moves) *goal*))
      (for-each display (list "weight " (string-pad-left (number->string weight) 3) ": " (length moves) " moves, "
                              *expanded* " expanded: " moves))
      (newline))))

(for-each (lambda (board)
            (for-each (lambda (start) (write (sublist board start (+ start 3))) (newline)) '(0 3 6))
            (solve board)
            (solve board 3/2))
          '((1 2 3 7 * 5 8 4 6) (2 1 3 5 4 * 7 8 6)))
