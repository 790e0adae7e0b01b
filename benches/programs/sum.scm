(define (sum-below end)
  (let loop ((i 0) (sum 0))
    (if (= i end) sum (loop (+ i 1) (+ sum i)))))

(display (sum-below 100000000))
