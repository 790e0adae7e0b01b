(define (safe? column placed)
  (let loop ((placed placed) (distance 1))
    (or (null? placed)
        (and (not (= (car placed) column))
             (not (= (abs (- (car placed) column)) distance))
             (loop (cdr placed) (+ distance 1))))))

(define (count-queens size rows-left placed)
  (if (= rows-left 0)
      1
      (do ((column 0 (+ column 1))
           (count 0 (if (safe? column placed)
                        (+ count (count-queens size (- rows-left 1) (cons column placed)))
                        count)))
          ((= column size) count))))

(display (count-queens 12 12 '()))
