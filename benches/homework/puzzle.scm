;; Goes before each of the other programs here: the 8-puzzle on boards that are lists of rows.
(define goal '((1 2 3) (4 5 6) (7 8 X)))

(define (cells board) (apply append board))

(define (rows cells) (list (take cells 3) (take (drop cells 3) 3) (drop cells 6)))

(define (place-of tile board) (- 9 (length (member tile (cells board)))))

(define (slide tile board)
  (rows (map (lambda (cell) (cond ((equal? cell tile) 'X) ((equal? cell 'X) tile) (else cell))) (cells board))))

(define (neighbours board)
  (let* ((blank (place-of 'X board)) (column (remainder blank 3)))
    (map (lambda (place) (slide (list-ref (cells board) place) board))
         (append (if (> blank 2) (list (- blank 3)) '())
                 (if (> column 0) (list (- blank 1)) '())
                 (if (< blank 6) (list (+ blank 3)) '())
                 (if (< column 2) (list (+ blank 1)) '())))))

(define (manhattan board)
  (apply + (map (lambda (tile place)
                  (if (equal? tile 'X)
                      0
                      (+ (abs (- (quotient place 3) (quotient (- tile 1) 3)))
                         (abs (- (remainder place 3) (remainder (- tile 1) 3))))))
                (cells board)
                (iota 9))))
