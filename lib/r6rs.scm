;;; R6RS

;; The quotient that leaves a remainder of 0 or more.
(define (div n divisor) (* (sgn divisor) (floor (/ n (abs divisor)))))

;; What `div` leaves.
(define (mod n divisor) (- n (* divisor (div n divisor))))

;; Two values: `div` and `mod`.
(define (div-and-mod n divisor) (values (div n divisor) (mod n divisor)))

;; The quotient that leaves the remainder nearest to 0.
(define (div0 n divisor) (div (+ n (/ (abs divisor) 2)) divisor))

;; What `div0` leaves.
(define (mod0 n divisor) (- n (* divisor (div0 n divisor))))

;; Two values: `div0` and `mod0`.
(define (div0-and-mod0 n divisor) (values (div0 n divisor) (mod0 n divisor)))

(define for-all every)
(define exists any)
(define remp filter-not)
(define memp memf)
(define assp assf)

;; (make-hashtable hash same? [size]) Like `make-hash-table`.
(define (make-hashtable hash same? [size #f]) (make-hash-table same?))

(define make-eq-hashtable make-strong-eqv-hash-table)
(define make-eqv-hashtable make-strong-eqv-hash-table)
(define hashtable? hash-table?)
(define hashtable-ref hash-table-ref/default)
(define hashtable-set! hash-table-set!)
(define hashtable-delete! hash-table-delete!)
(define hashtable-contains? hash-table-contains?)
(define hashtable-update! hash-table-update!/default)
(define hashtable-size hash-table-size)

;; A vector of its keys.
(define (hashtable-keys table) (list->vector (hash-keys table)))
