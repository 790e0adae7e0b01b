;; Sort a stack of pancakes, the smallest on top, by flipping the top few with a spatula.

(define (flips stack)
  (for/list ((count (in-range 2 (+ (length stack) 1))))
    (list count (append (reverse (take stack count)) (drop stack count)))))

(define (pancakes stack) (make-problem stack flips (sort stack <) #:name (~a stack)))

;; A gap lies between two neighbours whose sizes differ by more than one; the plate counts as the largest.
;; A flip parts just one pair, so it closes one gap at most.
(define (gaps stack)
  (count (lambda (upper lower) (> (abs (- upper lower)) 1))
         stack
         (append (cdr stack) (list (+ (length stack) 1)))))

(define (misplaced stack) (count (lambda (size place) (not (= size place))) stack (iota (length stack) 1)))

;; One flip can put many pancakes in place, so the second overestimates.
(compare-heuristics (list gaps misplaced #f) #:problem (pancakes '(3 6 1 5 2 4)))

;; Twelve pancakes have 479 million orders, but IDA* keeps only its path.
(search (pancakes '(7 2 11 5 9 1 12 4 8 3 10 6)) idastar gaps -1)
