;; Guile's own forms and procedures.
(use-modules (srfi srfi-1) (srfi srfi-9) (srfi srfi-26) (ice-9 match) ((ice-9 rdelim) #:select (read-line (read-line . next-line))))
(include "../check.scm")

(define* (tune a #:optional (b 2) c #:key (d 4) e) (list a b c d e))
(test ((1 2 #f 4 #f) (1 0 0 4 5)) (list (tune 1) (tune 1 0 0 #:e 5)))
(test ((1 2) (1 2 3)) (list ((cut list 1 <>) 2) ((cut list <> <...>) 1 2 3)))
(test 3 (let ((n 0)) (while (< n 3) (set! n (1+ n))) n))
(test "a" (call-with-input-string "a\nb" next-line))

(define-record-type <point> (point x y) point? (x point-x) (y point-y))
(define describe
  (match-lambda
    (() 'empty)
    (('move tile (or 'up 'down)) tile)
    (((name value) ...) (list name value))
    ((a b) (+ a b))
    (((? symbol? head) . tail) tail)
    (#(a b) (* a b))
    (($ <point> x y) (- x y))
    ((? string? (= string-length n)) n)
    (_ 'other)))
(test (empty 4 ((a b) (1 2)) 3 (1 2) 12 -1 3 other)
      (map describe (list '() '(move 4 up) '((a 1) (b 2)) '(1 2) '(a 1 2) #(3 4) (point 1 2) "abc" 5)))
(test 3 (match-let (((a b) '(1 2))) (+ a b)))

(define table (make-hash-table 31))
(hash-set! table '(1) 5)
(test (5 #f 0 1) (list (hash-ref table (list 1)) (hash-ref table 'z) (hash-ref table 'z 0) (hash-count (const #t) table)))
(test ((((1) 5)) 6) (list (hash-map->list list table) (hash-fold (lambda (key value sum) (+ value sum)) 1 table)))
(test (1 #f ((a . 1))) (list (assoc-ref '(("a" . 1)) "a") (assq-ref '() 'a) (acons 'a 1 '())))
(test ((1 2 3 4) #t #f) (list (merge '(1 4) '(2 3) <) (sorted? '(1 1 2) <) (sorted? #(2 1) <)))
(test (("a" "" "b") "a-b" 2 2 " 7" "a") (list (string-split "a,,b" #\,) (string-join '("a" "b") "-") (string-contains "puzzle" "zz") (string-count "puzzle" #\z) (string-pad "7" 2) (string-trim-both " a ")))
(test (1 "cba" " a") (list (string-index "abc" #\b) (string-reverse "abc") (string-trim-right " a ")))
(test (4 7 3 8) (list (logand 6 5) (logior 6 5) (logxor 6 5) (ash 1 3)))

(end-of-suite)
