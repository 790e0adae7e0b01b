(define (merge-lists a b less?)
  (cond ((null? a) b)
        ((null? b) a)
        ((less? (car b) (car a)) (cons (car b) (merge-lists a (cdr b) less?)))
        (else (cons (car a) (merge-lists (cdr a) b less?)))))

(define (merge-sort items count less?)
  (if (= count 1)
      (list (car items))
      (let ((half (quotient count 2)))
        (merge-lists (merge-sort items half less?)
                     (merge-sort (list-tail items half) (- count half) less?)
                     less?))))

(define numbers
  (do ((i 0 (+ i 1))
       (seed 1 (modulo (* seed 16807) 2147483647))
       (items '() (cons seed items)))
      ((= i 20000) items)))

(do ((round 0 (+ round 1))
     (sorted '() (merge-sort numbers 20000 (lambda (a b) (< a b)))))
    ((= round 40) (display (list-ref sorted 10000))))
