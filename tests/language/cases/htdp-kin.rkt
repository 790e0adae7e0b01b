#lang htdp/asl
(check-within (make-posn 1 #i2.001) (make-posn 1 2) 0.01)
(check-member-of (twice 1) 1 2)
(check-range (twice 1) 1 3)
(check-random (random 100) (random 100))
(check-error (error 'f "a" 1) "f: a1")
(define (twice n) (* 2 n))
(write (list (explode "ab") (string-contains? "at" "cat") (memq 'a '(a)) 0.5 (hash-ref (make-hash '((a 1))) 'a)))
(newline)
