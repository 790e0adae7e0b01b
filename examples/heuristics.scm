;; From an idea for a heuristic to a verdict on it. Run it with:
;;   taquin examples/heuristics.scm --report heuristics.html

(define (say . items) (for-each display items) (newline))
(define (heading text) (say "\n== " text " ==\n"))

(heading "Two Manhattan distances")

;; Tiles 5, 6, 8, 4 and 7 are 1 + 1 + 1 + 2 + 2 steps from home. manhattandistance adds the blank's 1.
(define board '((1 2 3) (5 6 X) (8 4 7)))
(show-board board)
(say "manhattan " (manhattan board) ", manhattandistance " (manhattandistance board) "\n")

;; One move takes a tile home and the blank too, so counting both counts that move twice.
(check-heuristic manhattandistance)

(heading "An idea: tiles that must pass each other")

;; Two tiles in their goal row, but in the wrong order, cannot slide through each other.
;; One must step out of the row and back: two moves that manhattan does not see.

(define (columns board) (apply map list board))

;; For each tile that belongs in this line, its place in the goal's line.
(define (places line goal-line)
  (let loop ((tiles line))
    (cond ((null? tiles) '())
          ((and (not (blank? (car tiles))) (memv (car tiles) goal-line))
           => (lambda (rest) (cons (- (length goal-line) (length rest)) (loop (cdr tiles)))))
          (else (loop (cdr tiles))))))

;; manhattan, and 2 for each of the (detours places) in every row and column.
;; A heuristic of two arguments gets the goal as its second.
(define (manhattan-plus detours)
  (lambda (board goal)
    (+ (manhattan board)
       (* 2 (apply + (map (lambda (line goal-line) (detours (places line goal-line)))
                          (append board (columns board))
                          (append goal (columns goal))))))))

(define (reversed-pairs places)
  (if (null? places)
      0
      (+ (length (filter (lambda (later) (< later (car places))) (cdr places)))
         (reversed-pairs (cdr places)))))

(define first-try (manhattan-plus reversed-pairs))
(check-heuristic first-try)

(heading "The repair")

;; Three tiles fully reversed make three pairs, but once two have stepped aside the third can stay.
;; So count the tiles that must leave: all but the longest run that is in order already.
(define (longest-run places least)
  (cond ((null? places) 0)
        ((< (car places) least) (longest-run (cdr places) least))
        (else (max (longest-run (cdr places) least)
                   (+ 1 (longest-run (cdr places) (car places)))))))

(define second-try (manhattan-plus (lambda (places) (- (length places) (longest-run places 0)))))
(check-heuristic second-try)
(say "\nIs it at least manhattan on every board? " (dominates? second-try manhattan))

(heading "Is it better?")

;; A cost for each tile is tabulated once, and then runs as fast as a built-in.
(define wrong-lines
  (tile-heuristic (lambda (tile row col goal-row goal-col)
                    (+ (if (= row goal-row) 0 1) (if (= col goal-col) 0 1)))))

;; The sum of two admissible heuristics may overestimate. The greater of them never does.
(define best-of-both (max-heuristic second-try walking-distance))

(compare-heuristics (list outofplace wrong-lines manhattan second-try best-of-both))

(heading "Queue functions of your own")

;; A queue function takes the current queue, the new states and the heuristic, and gives the next queue.

(define (at-most count items)
  (if (> (length items) count) (list-head items count) items))

;; Beam search keeps only the best few states, so it is small and quick, and may go astray.
(define (beam width)
  (lambda (queue new-states h)
    (at-most width (astar queue new-states h))))

;; Hill climbing forgets the queue and takes the best successor that it has not met, until there is none.
(define (hill-climbing queue new-states h)
  (at-most 1 (greedy '() new-states h)))

(define (try name queue-function)
  (let ((moves (search '((8 6 7) (2 5 4) (3 X 1)) queue-function manhattan -1)))
    (say name ": " (if moves (length moves) "no") " moves, " (search-stat 'tested) " states tested")))

(try "astar" astar)
(try "beam of 100" (beam 100))
(try "beam of 10" (beam 10))
(try "hill climbing" hill-climbing)
