;;; Iterative deepening and IDA* for the 8-puzzle in plain R5RS, with its own list procedures.

(define (filter keep? items)
  (cond ((null? items) '())
        ((keep? (car items)) (cons (car items) (filter keep? (cdr items))))
        (else (filter keep? (cdr items)))))

(define (print . items) (for-each display items) (newline))

(define-syntax for
  (syntax-rules (in)
    ((_ item in items body ...) (for-each (lambda (item) body ...) items))))

(define goal '((1 2 3) (4 5 6) (7 8 x)))

(define (goal? board) (equal? board goal))

(define (locate tile board)
  (do ((rows board (cdr rows)) (row 0 (+ row 1)))
      ((memv tile (car rows)) (list row (- 3 (length (memv tile (car rows))))))))

(define (distance a b) (apply + (map abs (map - a b))))

(define (manhattan board)
  (apply + (map (lambda (tile) (distance (locate tile board) (locate tile goal))) '(1 2 3 4 5 6 7 8))))

(define (swap a b tree)
  (cond ((pair? tree) (cons (swap a b (car tree)) (swap a b (cdr tree))))
        ((eqv? tree a) b)
        ((eqv? tree b) a)
        (else tree)))

(define directions '((down -1 0) (right 0 -1) (up 1 0) (left 0 1)))

(define (moves-from board)
  (define (target direction) (map + (locate 'x board) (cdr direction)))
  (define (inside? direction) (<= 0 (apply min (target direction)) (apply max (target direction)) 2))
  (map (lambda (direction)
         `(move ,(list-ref (list-ref board (car (target direction))) (cadr (target direction))) ,(car direction)))
       (filter inside? directions)))

(define (make-counter)
  (let ((count 0))
    (lambda (message) (case message ((tick) (set! count (+ count 1))) ((read) count)))))

(define (search start heuristic counter)
  (call-with-current-continuation
   (lambda (return)
     (do ((bound (heuristic start) (+ bound 1))) (#f)
       (let dfs ((board start) (path '()))
         (counter 'tick)
         (cond ((goal? board) (return (reverse path)))
               ((< (+ (length path) (heuristic board)) (+ bound 1))
                (for move in (moves-from board)
                  (if (or (null? path) (not (eqv? (cadr move) (cadar path))))
                      (dfs (swap 'x (cadr move) board) (cons move path)))))))))))

(for board in '(((1 2 3) (7 x 5) (8 4 6)) ((2 1 3) (5 4 x) (7 8 6)))
  (for row in board (print row))
  (for method in `(("deepening" . ,(lambda (board) 1)) ("IDA*" . ,manhattan))
    (let* ((counter (make-counter)) (moves (search board (cdr method) counter)))
      (print (car method) ": " (length moves) " moves, " (counter 'read) " visited, "
             (/ (counter 'read) (length moves)) " a move: " moves))))
