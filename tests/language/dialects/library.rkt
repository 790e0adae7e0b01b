#lang racket
;; Racket's lists, vectors, strings, tables, sets, heaps and printing.
(require data/heap data/queue racket/trace rackunit)
(include "../check.scm")
(define-syntax-rule (test-error expression) (test raised (with-handlers ([exn:fail? (const (quote raised))]) expression)))

(define ten (range 1 11))
(define (sorted items) (sort items <))

;; Lists
(test (1 2 3 4 5 6 7 8 9 10 10) (map (λ (f) (f ten)) (list first second third fourth fifth sixth seventh eighth ninth tenth last)))
(test (() () #t #f (2)) (list empty null true false (rest '(1 2))))
(test ((3 2 1) (1 2 3) 11 (1 a 2 b)) (list (foldl cons '() '(1 2 3)) (foldr cons '() '(1 2 3)) (foldl (λ (a b sum) (+ sum (* a b))) 0 '(1 2) '(3 4)) (foldr list* '() '(1 2) '(a b))))
(test ((0 1 2) (5 3) (0 1 4) (1 2 3)) (list (range 3) (range 5 1 -2) (build-list 3 sqr) (inclusive-range 1 3)))
(test ((1 2) (9 10) (9 10) (1 2)) (list (take ten 2) (drop ten 8) (take-right ten 2) (drop-right ten 8)))
(test-values ((1) (2 3)) (split-at '(1 2 3) 1))
(test-values ((1 3) (2)) (partition odd? '(1 2 3)))
(test ((1) (2 3)) (list (takef '(1 2 3) odd?) (dropf '(1 2 3) odd?)))
(test-error (take '(1) 2))
(test ((1 3 2) (3) (b) (1 3) (2 1 2)) (list (remove 2 '(1 2 3 2)) (remove* '(1 2) '(1 2 3 2)) (remq 'a '(a b)) (remf even? '(1 2 3)) (remove 0 '(1 2 1 2) <)))
(test (((1) 2) (1 2) 1 #f) (list (remove-duplicates '((1) 2 (1))) (remove-duplicates '(1 -1 2) #:key abs) (check-duplicates '(1 2 1)) (check-duplicates '(1 2))))
(test (1 #f (0 2) 1 (0 2)) (list (index-of '(a (b)) '(b)) (index-of '(a) 'b) (indexes-of '(a b a) 'a) (index-where '(1 2) even?) (indexes-where '(1 2 3) odd?)))
(test ((a x c) (1 3) (1 2 3 4) (1 0 2)) (list (list-set '(a b c) 1 'x) (list-update '(1 2) 1 add1) (flatten '((1 (2)) () (3 . 4))) (add-between '(1 2) 0)))
(test-error (list-set '(a) 1 'x))
(test (#t 2 #f #f 2 #t) (list (andmap odd? '()) (andmap + '(1 2)) (andmap < '(1 5) '(2 3)) (ormap odd? '()) (ormap (λ (x) (and (even? x) x)) ten) (ormap < '(1 5) '(2 3) '(3 3))))
(test (5 1 (2) (4) (1 1 2 2) (1 2 3)) (list (count odd? ten) (count = '(1 2) '(1 3)) (filter-not odd? '(1 2)) (filter-map (λ (x) (and (even? x) (* x x))) '(1 2)) (append-map (λ (x) (list x x)) '(1 2)) (append* '(1) '((2) (3)))))
(test (2 (2 3) (2 b)) (list (findf even? ten) (memf even? '(1 2 3)) (assf even? '((1 a) (2 b)))))
(test ((1 a) (2 c)) (list (argmin car '((1 a) (1 b) (2 c))) (argmax car '((1 a) (2 c) (2 d)))))
(test ((1 3) (2 4)) (group-by odd? '(1 2 3 4)))
(test ((1 a) (1 b) (2 a) (2 b)) (cartesian-product '(1 2) '(a b)))
(test ((() (1) (2) (1 2)) 10 24) (list (combinations '(1 2)) (length (combinations (range 5) 2)) (set-count (list->set (permutations '(1 2 3 4))))))
(test #t (equal? ten (sorted (shuffle ten))))
(test ((1 b) (1 d) (2 a) (2 c)) (sort '((2 a) (1 b) (2 c) (1 d)) < #:key car))
(test ("a" "bb") (sort '("bb" "a") < #:key string-length #:cache-keys? #t))
(test #t (for/and ([size 40])
           (define items (for/list ([i size]) (cons (modulo (* i 7919) 5) i)))
           (equal? (sort items < #:key car) (for*/list ([key 5] [item items] #:when (= (car item) key)) item))))

;; Procedures and numbers
(test (3 (1 2 3) (3 1 2) 6 (1 . 2) (1 . 2)) (list ((curry + 1) 2) ((curry list 1 2) 3) ((curryr list 1 2) 3) ((((curry (λ (a b c) (* a b c))) 1) 2) 3) (curry cons 1 2) ((curry cons) 1 2)))
(test (-2 (3 1) #t 7 #f #t) (list ((compose - add1) 1) ((compose list quotient/remainder) 7 2) ((negate odd?) 2) ((const 7) 1) ((conjoin odd? even?) 1) ((disjoin odd? even?) 1)))
(test (2 -1 3 2 -1 #t -6 #t) (list (exact-round 2.5) (exact-floor -0.5) (exact-ceiling 2.1) (exact-truncate 2.9) (sgn -5) (natural? 0) (bitwise-not 5) (bitwise-bit-set? 4 2)))

;; Vectors
(test (#(0 1 4) 1 #f 2 #(1 3) #(1) #(2 3) 3) (let ([v #(1 2 3)]) (list (build-vector 3 sqr) (vector-member 2 v) (vector-memq 'a v) (vector-count odd? v) (vector-filter odd? v) (vector-take v 1) (vector-drop v 1) (vector-argmin - v))))
(test #(b 2 a) (let ([v (vector 1 2 3)]) (vector-set*! v 0 'b 2 'a) v))
(test (#(1 2 3) #(-3 -2 -1)) (let ([v (vector 3 1 2)]) (list (vector-sort v <) (begin (vector-map! - v) (vector-sort! v <) v))))

;; Strings
(test (("a" "b") ("a" "" "b") ("" "a" "") () ("a" "b")) (list (string-split " a \t b\n") (string-split ",a,,b," ",") (string-split ",a," "," #:trim? #f) (string-split "") (string-split "a,,b" "," #:repeat? #t)))
(test ("a b" "a, b and c" "") (list (string-join '("a" "b")) (string-join '("a" "b" "c") ", " #:before-last " and ") (string-join '())))
(test ("a b" "a " "-a" "a" "") (list (string-trim "  a b\n") (string-trim " a " #:right? #f) (string-trim "--a-" "-") (string-trim "--a-" "-" #:repeat? #t) (string-trim "  ")))
(test ("1-2-3" "1-2 3") (list (string-replace "1 2 3" " " "-") (string-replace "1 2 3" " " "-" #:all? #f)))
(test (#t #f #t #t #f) (list (string-prefix? "puzzle" "puz") (string-prefix? "puz" "puzzle") (string-suffix? "puzzle" "le") (string-contains? "puzzle" "zz") (non-empty-string? "")))

;; Printing
(test "a \"b\" 'c '(1) 101 ff ~\n" (format "~a ~s ~v ~v ~b ~x ~~~n" "a" "b" 'c '(1) 5 255))
(test ("1a" "1, 2" "7  " "007" " 7  " "ab" "\"a\" b") (list (~a 1 'a) (~a 1 2 #:separator ", ") (~a 7 #:min-width 3) (~a 7 #:width 3 #:align 'right #:pad-string "0") (~a 7 #:width 4 #:align 'center) (~a 'abc #:max-width 2) (~s "a" 'b)))
(test ("0.666667" "3.14" "2.50" "100" "  5" "-0.5" "3.14" "0.050") (list (~r 2/3) (~r pi #:precision 2) (~r 2.5 #:precision '(= 2)) (~r 100) (~r 5 #:min-width 3) (~r -1/2) (real->decimal-string pi) (real->decimal-string 0.05 3)))
(test "a\n\"a\"\n'a\n'()1 2\n'(1 2)\n" (with-output-to-string (λ () (displayln "a") (writeln "a") (println 'a) (print '()) (printf "~a ~a\n" 1 2) (pretty-print '(1 2)))))
(test (("a" "b") (a (1))) (list (with-input-from-string "a\nb" port->lines) (with-input-from-string "a (1)" port->list)))
(define (depth-of items) (if (null? items) 0 (+ 1 (depth-of (cdr items)))))
(trace depth-of)
(test ">(depth-of '(a b))\n> (depth-of '(b))\n> >(depth-of '())\n< <0\n< 1\n<2\n" (with-output-to-string (λ () (depth-of '(a b)))))
(untrace depth-of)
(test "" (with-output-to-string (λ () (depth-of '(a)) (check-equal? (list 1) '(1)) (check-true #t) (check-exn exn:fail? (λ () (car 1))))))

;; Mutable tables
(define table (make-hash '(((1 2) . a))))
(hash-set! table "key" 1)
(hash-update! table "key" add1)
(hash-update! table 'new add1 10)
(test (a 2 11 none late 3) (list (hash-ref table (list 1 2)) (hash-ref table "key") (hash-ref table 'new) (hash-ref table 0 'none) (hash-ref table 0 (λ () 'late)) (hash-count table)))
(test-error (hash-ref table 0))
(test-error (hash-set table 0 0))
(test (5 5 #t #f) (list (hash-ref! table 0 5) (hash-ref! table 0 6) (hash-has-key? (hash-copy table) 0) (begin (hash-remove! table 0) (hash-has-key? table 0))))
(test #f (let ([by-identity (make-hasheq)]) (hash-set! by-identity (list 1) #t) (hash-ref by-identity (list 1) #f)))

;; Immutable tables and sets
(define fixed (hash 1 10 2 20))
(test (30 #f 11 1 2) (list (hash-ref (hash-set fixed 3 30) 3) (hash-has-key? fixed 3) (hash-ref (hash-update fixed 1 add1) 1) (hash-count (hash-remove fixed 1)) (hash-count (hash-remove fixed 9))))
(test ((1 2) (10 20) (11 22) #t) (list (sorted (hash-keys fixed)) (sorted (hash-values fixed)) (sorted (hash-map fixed +)) (hash-empty? (hash))))
(test-error (hash-set! fixed 1 1))
(test "#hash((a . (1)))" (~a (hash 'a '(1))))
(test (#t #t #t)
      (let* ([keys (for/list ([i 120]) (list (modulo (* i 37) 120)))]
             [all (for/hash ([key keys]) (values key (car key)))]
             [evens (for/fold ([left all]) ([key keys] #:when (odd? (car key))) (hash-remove left key))])
        (list (equal? evens (for/hash ([i (in-range 0 120 2)]) (values (list i) i)))
              (for/and ([i 120]) (and (= (hash-ref all (list i)) i) (eq? (hash-has-key? evens (list i)) (even? i))))
              (set-member? (set all) (for/hash ([i 120]) (values (list i) i))))))
(struct opaque (n))
(test (3 #t #f) (let* ([things (build-list 4 opaque)] [some (set-remove (list->set things) (second things))])
                  (collect-garbage)
                  (list (set-count some) (set-member? some (last things)) (set-member? some (second things)))))
(test ((1 2 3) (2) (1)) (map (λ (f) (sorted (set->list (f (set 1 2) (set 2 3))))) (list set-union set-intersect set-subtract)))
(test (#t #f #t #t #t) (list (subset? (set 1) (set 1 2)) (set=? (set 1) (set 1 2)) (equal? (set 1 2) (set-add (set 2) 1)) (set-empty? (set)) (set-member? '(1 2) 2)))
(test (2 3) (let ([s (mutable-set 1 2)]) (set-add! s 3) (set-remove! s 1) (sorted (set->list s))))
(test-error (set-add! (set) 1))

;; Queues, heaps and streams
(test (0 1 (2) 1 #f) (let ([q (make-queue)]) (enqueue! q 1) (enqueue! q 2) (enqueue-front! q 0) (list (dequeue! q) (dequeue! q) (queue->list q) (queue-length q) (queue-empty? q))))
(test-error (dequeue! (make-queue)))
(define (drain heap) (for/list ([turn (heap-count heap)]) (begin0 (heap-min heap) (heap-remove-min! heap))))
(test (1 2 3 5) (let ([h (make-heap <=)]) (heap-add! h 5 4) (heap-add-all! h '(3 1 2)) (heap-remove! h 4) (drain h)))
(test (#(1 2 3) 3) (let ([h (vector->heap <= #(3 1 2))]) (list (heap->vector h) (heap-count h))))
(test-error (heap-min (make-heap <=)))
(test (0 1 2) (letrec ([from (λ (n) (stream-cons n (from (+ n 1))))]) (stream->list (stream-take (from 0) 3))))
(test (#t #t #f (1 2)) (let* ([h (make-heap <=)] [copy (heap-copy h)]) (heap-add! h 2 1) (list (heap? h) (queue? (make-queue)) (non-empty-queue? copy) (for/list ([x (in-heap h)]) x))))

;; Odds and ends
(test ((1 2) ("" "a" "b" "")) (list (remove* '(2) '(1 2 3) <) (string-split "ab" "")))
(test (#t 1 #t #t #f #t) (list (void? (void)) (xor 1 #f) (box? (box 1)) (exact-nonnegative-integer? 0) (exact-positive-integer? 0) (flonum? 1.0)))
(test ("aa" "abc" (2) (2) #t #(2) 1 #t) (list (build-string 2 (const #\a)) (string-append* "a" '("b" "c")) (remv 1 '(1 2)) (remv* '(1) '(1 2 1)) (list-prefix? '(1) '(1 2)) (vector-filter-not odd? #(1 2)) (vector-argmax - #(1 2)) (vector-empty? #())))
(test (#t 2 1 #t #f) (list (equal? (make-immutable-hash '((a . 1) (b . 2))) (hash-set* (hash) 'b 2 'a 1)) (let ([t (make-hasheqv)]) (hash-set*! t 1 1 2 2) (hash-count t)) (hash-ref (hasheqv 1.5 1) 1.5) (immutable? fixed) (immutable? table)))
(test ((1 2 3) (-1) 1 #t #t) (let ([s (set-copy (list->mutable-set '(1)))]) (set-union! s (set 2 3)) (list (sorted (set->list s)) (set-map (seteqv 1) -) (set-first (set 1)) (set-empty? (set-rest (set 1))) (begin (set-clear! s) (set-empty? s)))))
(test ((3) #t #t) (let-values ([(results cpu real collecting) (time-apply + '(1 2))]) (list results (natural? cpu) (< (abs (- (current-seconds) (/ (current-inexact-milliseconds) 1000))) 5))))

(end-of-suite)
