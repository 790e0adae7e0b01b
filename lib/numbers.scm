;;; Numbers

;; The ratio of a circle's circumference to its diameter.
(define pi 3.141592653589793)

;; The number times itself.
(define (square number) (* number number))
(define sqr square)

;; The number to the power of 3.
(define (cube number) (* number number number))

;; -1, 0 or 1, as the number is negative, zero or positive.
(define (sgn number)
  (cond ((positive? number) (if (exact? number) 1 1.0))
        ((negative? number) (if (exact? number) -1 -1.0))
        (else number)))

(define inc add1)
(define dec sub1)

;; Two values: `floor-quotient` and `modulo`.
(define (floor/ n divisor) (values (floor-quotient n divisor) (modulo n divisor)))

;; Two values: `quotient` and `remainder`.
(define (truncate/ n divisor) (values (quotient n divisor) (remainder n divisor)))
(define quotient/remainder truncate/)

;; Two values: the greatest integer whose square is at most n, and what is left of n.
(define (exact-integer-sqrt n)
  (let ((root (integer-sqrt (%natural n)))) (values root (- n (* root root)))))

;; The nearest exact integer.
(define (exact-round number) (exact (round number)))
(define round->exact exact-round)

;; The greatest exact integer that is no greater.
(define (exact-floor number) (exact (floor number)))
(define floor->exact exact-floor)

;; The least exact integer that is no less.
(define (exact-ceiling number) (exact (ceiling number)))
(define ceiling->exact exact-ceiling)

;; The exact integer that is left without the fraction.
(define (exact-truncate number) (exact (truncate number)))
(define truncate->exact exact-truncate)

;; Whether it is an exact integer, 0 or more.
(define (exact-nonnegative-integer? x) (and (exact-integer? x) (>= x 0)))
(define natural? exact-nonnegative-integer?)

;; Whether it is an exact integer, 1 or more.
(define (exact-positive-integer? x) (and (exact-integer? x) (> x 0)))

;; Whether it is an exact integer or ratio.
(define (exact-rational? x) (and (number? x) (exact? x)))

;; Whether it is an inexact number.
(define (flonum? x) (and (number? x) (inexact? x)))

;; The simplest rational number that is within the tolerance of this one.
(define (rationalize number tolerance)
  (define (simplest low high)
    (let ((whole (floor low)))
      (cond ((= whole low) whole)
            ((< whole (floor high)) (+ whole 1))
            (else (+ whole (/ (simplest (/ (- high whole)) (/ (- low whole)))))))))
  (cond ((or (nan? number) (nan? tolerance)) +nan.0)
        ((infinite? tolerance) (if (infinite? number) +nan.0 0.0))
        ((infinite? number) number)
        ((or (inexact? number) (inexact? tolerance)) (inexact (rationalize (exact number) (exact tolerance))))
        ((<= (abs number) (abs tolerance)) 0)
        (else (* (sgn number) (simplest (- (abs number) (abs tolerance)) (+ (abs number) (abs tolerance)))))))

;; The integer with every bit flipped.
(define (bitwise-not n) (bitwise-xor n -1))
(define lognot bitwise-not)
(define logand bitwise-and)
(define logior bitwise-or)
(define logxor bitwise-xor)

;; Whether the integer's bit at this place is 1.
(define (bitwise-bit-set? n place) (odd? (arithmetic-shift n (- (%natural place)))))
