;; What no one other system can check: names from several dialects at once, and our own choices
;; where they disagree. The expected values are those of docs/language.md and of the SRFIs.
(#%require (only racket/base random))
(include "../check.scm")

(define-library (inline) (export answer) (import (scheme base)) (begin (define answer 42)))
(import (inline))
(test 42 answer)

;; Told apart by their arguments
(test ((2 1) (2)) (list (remove 1 '(1 2 1)) (remove odd? '(1 2 1))))
(test ((1 2) #(1 2) #(1 2)) (list (list-sort < '(2 1)) (vector-sort < #(2 1)) (vector-sort #(2 1) <)))
(test ((3) (3)) (list (hash-map (hash 1 2) +) (hash-map->list + (hash 1 2))))
(test ("1" "1" "1") (list (format "~a" 1) (format #f "~a" 1) (with-output-to-string (lambda () (format #t "~a" 1)))))
(test (#t #t) (list (hash? (hash)) (= (hash "a") (hash (string #\a)))))
(test (#f missing) (list (hash-ref (make-hash-table) 1) (guard (e (#t 'missing)) (hash-ref (make-hash) 1))))
(test 1 (let ((table (make-hash))) (hash-table-set! table 'a 1) (hash-ref table 'a)))

;; A program's own names change nothing built in.
(test ((2) (0 1) 3)
      (let ((loop #f) (cons #f) (car #f) (reverse #f) (equal? #f) (if #f) (all #f) (value #f))
        (vector->list (vector (for/list ((x '(1 2)) #:when (even? x)) x) (for/list ((i 2)) i) (match '(1 2) ((list a b) (+ a b)))))))
(define (uses-own-time) (time 2))
(define (time n) (* n 60))
(test 120 (uses-own-time))

;; Records
(define-record-type point #t #t (x point-x))
(define-structure cell content)
(test (1 #t #t 5) (list (point-x (make-point 1)) (point? (make-point 1)) (record? (make-point 1)) (cell-content (copy-cell (make-cell 5)))))

;; SRFI 1 and 133
(test ((1) (2 3) #t #f) (list (take-while odd? '(1 2 3)) (drop-while odd? '(1 2 3)) (lset<= eq? '(a) '(a b)) (lset<= eq? '(c) '(a b))))
(test-values ((1 2) (a b)) (unzip2 '((1 a) (2 b))))
(test (1 ((() 1) 2) #(2 1) #(0 2) #(0 1)) (list (vector-index even? #(1 2)) (vector-fold list '() #(1 2)) (let ((v (vector 1 2))) (vector-swap! v 0 1) v) (vector-set/copy #(1 2) 0 0) (vector-tabulate values 2)))

;; Streams and printing
(test ((1 2 3) 6) (list (stream->list (stream-append (stream 1) the-empty-stream (list->stream '(2 3)))) (for/sum ((x (stream 1 2 3))) x)))
(test ("#<set: 1>" "#<heap>") (list (~a (set 1)) (~a (make-heap <=))))
(test 30 (length (with-input-from-string (with-output-to-string (lambda () (pp (make-list 30 '(1 2))))) port->lines)))

(end-of-suite)
