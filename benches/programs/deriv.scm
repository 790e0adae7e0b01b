(define (deriv term)
  (cond ((not (pair? term)) (if (eq? term 'x) 1 0))
        ((eq? (car term) '+) (cons '+ (map deriv (cdr term))))
        ((eq? (car term) '-) (cons '- (map deriv (cdr term))))
        ((eq? (car term) '*)
         (list '* term (cons '+ (map (lambda (factor) (list '/ (deriv factor) factor)) (cdr term)))))
        (else 'unknown)))

(define (repeat times result)
  (if (= times 0) result (repeat (- times 1) (deriv '(+ (* 3 x x) (* a x x) (* b x) 5)))))

(display (repeat 1000000 #f))
