;; The bench defines make-table, table-ref and table-set! as each system's own `equal?` table.
(define (count-keys steps)
  (let ((table (make-table)))
    (do ((i 0 (+ i 1))) ((= i steps) (table-ref table (list 7 7) 0))
      (let ((key (list (modulo i 211) (modulo i 101))))
        (table-set! table key (+ (table-ref table key 0) 1))))))

(display (count-keys 2000000))
