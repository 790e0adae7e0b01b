;; Goes before each heuristic: sums it over some boards, many times.
(define boards
  '(((8 6 7) (2 5 4) (3 X 1)) ((6 4 7) (8 5 X) (3 2 1)) ((1 2 3) (7 X 5) (8 4 6))
    ((2 1 3) (5 4 X) (7 8 6)) ((7 4 2) (8 1 3) (5 X 6))))

(define (sum-over-boards heuristic rounds)
  (do ((round 0 (+ round 1))
       (sum 0 (let loop ((rest boards) (sum sum))
                (if (null? rest) sum (loop (cdr rest) (+ sum (heuristic (car rest))))))))
      ((= round rounds) (display sum))))
