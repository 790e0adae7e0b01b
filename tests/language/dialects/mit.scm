;; MIT Scheme's own forms and procedures, and SRFI 1 and 69.
(declare (usual-integrations))
(load-option 'format)
(load "../check.scm")

(define (greet name #!optional greeting #!rest more) (list name (if (default-object? greeting) 'hello greeting) more))
(test ((a hello ()) (a hi (1))) (list (greet 'a) (greet 'a 'hi 1)))
(define-integrable (double x) (* 2 x))
(test (4 9) (list (double 2) ((named-lambda (nine x) (* x x)) 3)))
(define level 1)
(define (get-level) level)
(test (2 1) (let ((inner (fluid-let ((level 2)) (get-level)))) (list inner level)))
(test 1 (begin (call/cc (lambda (k) (fluid-let ((level 3)) (k 0)))) level))
(define-structure node board cost)
(test (b 5 1 #t) (let* ((n (make-node 'b 1)) (other (make-node 'c (node-cost n)))) (set-node-cost! n 5) (list (node-board n) (node-cost n) (node-cost other) (node? n))))
(test failed (guard (e (#t 'failed)) (assert (= 1 2) "message")))
(test "bad: 1 \"two\"" (guard (e (#t (condition/report-string e))) (error "bad:" 1 "two")))
(test ((1 (2)) 3 #f) (list (receive (a . b) (values 1 2) (list a b)) (and-let* ((x 1) ((odd? x)) (y 2)) (+ x y)) (and-let* ((x #f)) 1)))
(test 3 (eval '(+ 1 2) system-global-environment))

;; Numbers
(test (2 0 8 3 2) (list (1+ 1) (-1+ 1) (cube 2) (round->exact 2.6) (floor->exact 2.6)))

;; Lists
(test ((0 1 2) (1 3 5) (0 1 4) (1 2 . 3)) (list (iota 3) (iota 3 1 2) (make-initialized-list 3 square) (cons* 1 2 3)))
(test ((a b) (b c) (c) (a b)) (list (list-head '(a b c) 2) (sublist '(a b c d) 1 3) (last-pair '(a b c)) (except-last-pair '(a b c))))
(test (((() 1) 2) (1 (2 ())) (2 (1 ()))) (list (fold-left list '() '(1 2)) (fold-right list '() '(1 2)) (fold list '() '(1 2))))
(test (0 (3 (2 1)) ((1 2) 3) (1 (2 3))) (list (reduce + 0 '()) (reduce list 0 '(1 2 3)) (reduce-left list 0 '(1 2 3)) (reduce-right list 0 '(1 2 3))))
(test ((2) (2) (a b) (b)) (list (remove odd? '(1 2 3)) (delete 1 '(1 2 1)) (delete-duplicates '(a b a)) (delq 'a '(a b))))
(test (2 (2 3) 1 #t #f 2) (list (find even? '(1 2)) (find-tail even? '(1 2 3)) (list-index even? '(1 2)) (any odd? '(2 3)) (every odd? '(2 3)) (count odd? '(1 2 3))))
(test-values ((1) (2 3)) (span odd? '(1 2 3)))
(test-values ((1) (2 3)) (break even? '(1 2 3)))
(test (((1 a) (2 b)) (1 2 3) (1 2 3) (2 1 3) (1 4 9)) (list (zip '(1 2) '(a b)) (concatenate '((1) (2 3))) (append! (list 1) '() (list 2 3)) (append-reverse '(1 2) '(3)) (unfold (lambda (n) (> n 3)) square 1+ 1)))
(test (((b . 2)) ((b . 2)) ((a . 1))) (list (del-assq 'a '((a . 1) (b . 2))) (alist-delete "a" '(("a" . 1) (b . 2))) (alist-copy '((a . 1)))))
(test ((c a b) (b) (a) (c a b) #t) (list (lset-union eq? '(a b) '(b c)) (lset-intersection eq? '(a b) '(b c)) (lset-difference eq? '(a b) '(b c)) (lset-adjoin eq? '(a b) 'a 'c) (lset= eq? '(a b) '(b a))))
(test ((1 2 3) #(1 2) #(1 2)) (list (sort '(3 1 2) <) (sort #(2 1) <) (let ((v (vector 2 1))) (sort! v <) v)))

;; Vectors and strings
(test (#(0 1 4) #(2) #(1) #(2 3) 4) (let ((v #(1 2 3))) (list (make-initialized-vector 3 square) (subvector v 1 2) (vector-head v 1) (vector-tail v 1) (vector-length (vector-grow v 4)))))
(test ("  7" "bc" "7.." "ab" "a" "bc") (list (string-pad-left "7" 3) (string-pad-left "abc" 2) (string-pad-right "7" 3 #\.) (string-pad-right "abc" 2) (string-head "abc" 1) (string-tail "abc" 1)))
(test (2 (2 3) #t #t #f #t) (list (string-search-forward "z" "puzzle" 0) (string-search-all "z" "puzzle") (substring? "zz" "puzzle") (string-prefix? "puz" "puzzle") (string-suffix? "puzzle" "le") (string-null? "")))
(test ("a" "a " 7 #\7 ab) (list (string-trim " a ") (string-trim-left " a ") (char->digit #\7 10) (digit->char 7 10) (symbol-append 'a 'b)))
(test ("1 \"a\"" "(1 2)\n") (list (format #f "~a ~s" 1 "a") (call-with-output-string (lambda (port) (pp '(1 2) port)))))

;; Hash tables
(define table (make-equal-hash-table))
(hash-table-set! table '(1) 1)
(hash-table-update! table '(1) 1+)
(hash-table-update! table 'b 1+ (lambda () 10))
(hash-table-update!/default table 'c 1+ 20)
(test (2 11 none late 3) (list (hash-table-ref table (list 1)) (hash-table-ref/default table 'b 0) (hash-table-ref/default table 'z 'none) (hash-table-ref table 'z (lambda () 'late)) (hash-table-size table)))
(test missing (guard (e (#t 'missing)) (hash-table-ref table 'z)))
(test ((2 11 21) 34 34) (list (sort (hash-table-values table) <) (hash-table-fold table (lambda (key value sum) (+ value sum)) 0)
                              (let ((sum 0)) (hash-table-walk table (lambda (key value) (set! sum (+ sum value)))) sum)))
(test (#f ((a . 1))) (begin (hash-table-delete! table 'b) (list (hash-table-contains? table 'b) (hash-table->alist (alist->hash-table '((a . 1)) equal?)))))
(test #f (let ((by-identity (make-strong-eqv-hash-table))) (hash-table-set! by-identity (list 1) #t) (hash-table-ref/default by-identity (list 1) #f)))

;; Streams
(define (from n) (cons-stream n (from (+ n 1))))
(test ((1 9 25) 5 (2 4) #t) (list (stream-head (stream-map square (stream-filter odd? (from 0))) 3) (stream-ref (from 0) 5)
                                  (stream->list (stream-map + (stream 1 2) (from 1))) (stream-null? (stream-cdr (stream 1)))))

(end-of-suite)
