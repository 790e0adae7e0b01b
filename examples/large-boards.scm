;; How each strategy fares as the board grows.
;;
;;     taquin examples/large-boards.scm

;; The states that a strategy may generate. `solve` gets further on them once larger tables are cached.
(define allowance 1000000)

(define (searching queue-function heuristic)
  (lambda (board) (search board queue-function heuristic -1 #:node-limit allowance)))

(define strategies
  `(("bfs"                        . ,(searching bfs #f))
    ("astar outofplace"           . ,(searching astar outofplace))
    ("astar manhattan"            . ,(searching astar manhattan))
    ("idastar manhattan"          . ,(searching idastar manhattan))
    ("idastar linear-conflict"    . ,(searching idastar linear-conflict))
    ("solve"                      . ,(lambda (board) (solve board #:node-limit allowance)))
    ("weighted-astar 3 manhattan" . ,(searching (weighted-astar 3) manhattan))
    ("solve #:fast #t"            . ,(lambda (board) (solve board #:fast #t)))))

(define sizes '((3 3) (3 4) (4 4) (5 5) (10 10)))

(define (cell text) (display (~a text #:min-width 15 #:align 'right)))

(define (label text) (display (~a text #:min-width 27)))

;; "moves/states", with a star where the moves are proven to be the fewest.
(define (attempt strategy board)
  (guard (limit ((eq? (search-stat 'outcome) 'node-limit) "-"))
    (let ((moves (strategy board)))
      (format "~a~a/~a" (length moves) (if (search-stat 'proven-shortest) "*" "") (search-stat 'generated)))))

(printf "Moves/states generated on one random board of each size.~%")
(printf "* proven shortest; - gave up after ~a states.~%~%" allowance)

(label "")
(for ((size sizes)) (cell (format "~ax~a" (first size) (second size))))
(newline)

(for ((strategy strategies))
  (label (car strategy))
  (for ((size sizes))
    (cell (attempt (cdr strategy) (random-board (first size) (second size) #:seed 1))))
  (newline))

(printf "~%Without the proof, any size will do:~%~%")
(for ((side '(30 100)))
  (let* ((board (random-board side side #:seed 1))
         (moves (solve board #:fast #t)))
    (printf "~ax~a: ~a moves, which ~a the goal~%"
            side side (length moves) (if (goal? (apply-moves board moves)) "reach" "miss"))))
