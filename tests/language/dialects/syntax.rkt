#lang racket
;; Racket's binding forms, structs, loops and match.
(include "../check.scm")
(define-syntax-rule (test-error expression) (test raised (with-handlers ([exn:fail? (const (quote raised))]) expression)))

;; Definitions and arguments
(define (scale x [by 2] #:plus [plus (* by 10)] #:tag tag . more) (list tag (+ (* x by) plus) more))
(test (a 22 ()) (scale 1 #:tag 'a))
(test (b 3 (7 8)) (scale #:plus 0 1 3 #:tag 'b 7 8))
(test-error (scale 1))
(test-error (scale #:tag 1))
(test-error (scale 1 #:tag 1 #:size 2))
(define (optional a [b (+ a 1)] [c (+ b 1)]) (list a b c))
(test ((1 2 3) (1 5 6) (1 5 0)) (list (optional 1) (optional 1 5) (optional 1 5 0)))
(test-error (apply optional '(1 2 3 4)))
(test (optional scale #f) (list (object-name optional) (object-name scale) (procedure-arity-includes? optional 4)))
(define ((adder a) b) (+ a b))
(test 3 ((adder 1) 2))
(test 6 (cond [#t (define a 2) (define b 3) (* a b)]))
(test (2 1) (let ([a 1] [b 2]) (set!-values (a b) (values b a)) (list a b)))
(test (3 1 4) (list (local [(define a 3)] a) (begin0 1 2) ((thunk 4))))
(test (2 5) (list (let/ec return (for ([x '(1 2 3)]) (when (even? x) (return x))) #f) (+ 1 (let/cc k (k 4)))))
(test (number "who: bad 5") (list (with-handlers ([string? (λ (e) 'string)] [number? (λ (e) 'number)]) (raise 1))
                                  (with-handlers ([exn:fail? exn-message]) (error 'who "bad ~a" 5))))
(test "bad: 5 \"x\"" (with-handlers ([exn:fail? exn-message]) (error "bad:" 5 "x")))
(test zero (with-handlers ([exn:fail:contract:divide-by-zero? (λ (e) 'zero)]) (/ 1 0)))
(define/contract (half n) (-> (and/c integer? even?) integer?) (/ n 2))
(test 2 (half 4))
(test-error (half 3))

;; Structs
(struct point (x y) #:transparent)
(struct spot point ([label #:mutable]) #:transparent)
(struct node (value next) #:mutable)
(define-struct posn (x y))
(test (1 2 #t #f) (list (point-x (point 1 2)) (point-y (point 1 2)) (point? (point 1 2)) (point? 1)))
(test (#t #f #f) (list (equal? (point 1 '(2)) (point 1 '(2))) (equal? (node 1 2) (node 1 2)) (equal? (point 1 2) (spot 1 2 3))))
(test (#t #f 2 new) (let ([s (spot 1 2 'old)]) (set-spot-label! s 'new) (list (point? s) (spot? (point 1 2)) (point-y s) (spot-label s))))
(test 5 (let ([n (node 1 #f)]) (set-node-value! n 5) (node-value n)))
(test (3 4) (list (posn-x (make-posn 3 0)) (posn-y (make-posn 0 4))))
(test #t (equal? (struct-copy point (point 1 2) [y 9]) (point 1 9)))
(test-error (point-x (node 1 2)))
(test found (hash-ref (make-hash (list (cons (point 1 2) 'found))) (point 1 2)))
(test 2 (let ([b (box 1)]) (set-box! b (+ (unbox b) 1)) (unbox b)))
(test ("#(struct:point 1 a)" "(list (point 1 'a) '(2))") (list (~a (point 1 'a)) (~v (list (point 1 'a) '(2)))))

;; for
(test ((0 a #\x 7) (1 b #\y 8)) (for/list ([i 5] [s '(a b c)] [c "xy"] [n #(7 8 9)]) (list i s c n)))
(test ((0 a) (0 b) (1 a) (1 b)) (for*/list ([i (in-range 2)] [s (in-list '(a b))]) (list i s)))
(test ((1 0) (3 0) (3 1) (3 2)) (for/list ([i 4] #:when (odd? i) [j i]) (list i j)))
(test ((5 3 1) (0 1/2) (2 3) () (1 2 3))
      (list (for/list ([i (in-range 5 0 -2)]) i) (for/list ([i (in-range 0 1 1/2)]) i) (for/list ([i (in-range 2 4)]) i)
            (for/list ([i '()]) i) (for/list ([i (in-inclusive-range 1 3)]) i)))
(test ((1 . a) (2 . b)) (for/list ([i (in-naturals 1)] [s (in-vector #(a b))]) (cons i s)))
(test (0 2 4) (let ([evens (in-range 0 5 2)]) (for/list ([i evens]) i)))
(test (0 1) (let ([all (in-naturals)]) (for/list ([i all] #:break (= i 2)) i)))
(test ((0 2) (0 1 2) (0 1) (0 1 2))
      (list (for/list ([i 4] #:unless (odd? i)) i) (for/list ([i 9] #:final (= i 2)) i)
            (for/list ([i 9]) #:break (= i 2) i) (for/list ([i 9]) (define last? (= i 2)) #:final last? i)))
(test (6 24 #f 3 1 #f 2 #t) (list (for/sum ([i 4]) i) (for/product ([i '(2 3 4)]) i) (for/and ([i 3]) (< i 1)) (for/and ([i '(1 3)]) i)
                                  (for/or ([i 3]) (and (odd? i) i)) (for/first ([i 0]) i) (for/last ([i 3]) i) (for/and ([i 0]) #f)))
(test (1 2) (for*/first ([i 3] [j 3] #:when (= (* i j) 2)) (list i j)))
(test (#(0 1 4) #(0 1 x) #(0 1) #(0 0 0 1)) (list (for/vector ([i 3]) (* i i)) (for/vector #:length 3 #:fill 'x ([i 2]) i)
                                                  (for/vector #:length 2 ([i (in-naturals)]) i) (for*/vector ([i 2] [j 2]) (* i j))))
(test (2 1 0) (for/fold ([all '()]) ([i 3]) (cons i all)))
(test-values (55 89) (for/fold ([a 0] [b 1]) ([i 10]) (values b (+ a b))))
(test ((3 1) 2) (for/fold ([odds '()] [sum 0] #:result (list odds sum)) ([i 4])
                  (cond [(odd? i) (define more (cons i odds)) (values more sum)]
                        [else (let ([next (+ sum i)]) (apply values (list odds next)))])))
(test (2 1) (let ([l '(1 2)]) (for/fold ([l '()]) ([x (in-list l)]) (cons x l))))
(test 9 (for*/fold ([sum 0]) ([i 3] [j 3]) (+ sum j)))
(test (0 1 2) (map (λ (f) (f)) (for/list ([i 3]) (λ () i))))
(test (14 4) (list (for/sum ([(k v) (hash 1 2 3 4)]) (* k v)) (hash-ref (for/hash ([i 3]) (values i (* i i))) 2)))
(test (((a 0) (b 1)) ((1 2) (3)) (1 2 1))
      (list (for/list ([(x i) (in-indexed '(a b))]) (list x i)) (sequence->list (in-slice 2 '(1 2 3))) (for/list ([x (in-cycle '(1 2))] [i 3]) x)))
(test (3 ((0 0) (1 1))) (list (for/sum ([x (for/set ([i 9]) (modulo i 3))]) x) (for*/list ([i 2] [j (in-value i)]) (list i j))))
(test-error (for ([x (identity 'a)]) x))
(test-error (for ([x (in-list (identity 5))]) x))

;; match
(define (describe x)
  (match x
    [(or 0 "zero" #\0) 'zero]
    ['() 'empty]
    [(? number? n) #:when (negative? n) 'negative]
    [(? symbol?) 'symbol]
    [(list a a) 'twins]
    [(list 'move tile (and way (or 'up 'down))) (list 'vertical tile way)]
    [`(move ,tile ,_) (list 'sideways tile)]
    [(cons (? string? s) _) s]
    [(vector a b) (+ a b)]
    [(vector a more ...) more]
    [(spot _ _ label) label]
    [(point (== 0) y) y]
    [(struct point (x _)) x]
    [(box inside) inside]
    [(not (? pair?)) 'atom]
    [(app length n) n]))
(test (zero zero empty negative symbol twins (vertical 4 up) (sideways 5) "s" 3 (2 3) here 7 6 in atom 4)
      (map describe (list 0 "zero" '() -1 'a '((1) (1)) '(move 4 up) '(move 5 left) '("s") #(1 2) #(1 2 3)
                          (spot 0 0 'here) (point 0 7) (point 6 7) (box 'in) 5 '(1 2 3 4))))
(test ((1 2) (4)) (match '(1 2 X 4) [(list before ... 'X after ...) (list before after)]))
(test ((1 2) 3) (match '(1 2 3) [(list front ... end) (list front end)]))
(test ((a b) ((1 2) ())) (match '((a 1 2) (b)) [(list (list name n ...) ...) (list name n)]))
(test (no (1)) (map (match-lambda [(list x ..1) x] [_ 'no]) '(() (1))))
(test (mixed numbers improper) (map (match-lambda [(list (? number?) ...) 'numbers] [(list _ ...) 'mixed] [_ 'improper]) '((1 a) (1) (1 . 2))))
(test ((1 2 (3)) (2 3) (1 2)) (list (match '(1 2 3) [(list-rest a b c) (list a b c)]) (match '(1 2 3) [`(1 ,@more) more]) (match '((k 1) (k 2)) [`((k ,v) ...) v])))
(test (1 2) (map (match-lambda [(or (list x) (vector x)) x]) '((1) #(2))))
(test second (match 1 [x (=> skip) (if (odd? x) (skip) 'first)] [_ 'second]))
(test (3 6) (list (match-let ([(list a b) '(1 2)]) (+ a b)) (match-let* ([(cons a _) '(2)] [(list b) (list (* a 3))]) b)))
(match-define (list (point left _) others ...) (list (point 1 2) 3 4))
(test (1 (3 4)) (list left others))
(define/match (compare a b) [(x x) 'same] [(x y) #:when (< x y) 'less] [(_ _) 'more])
(test (same less more) (list (compare 1 1) (compare 1 2) (compare 2 1)))
(test 3 ((match-lambda* [(list a b) (+ a b)]) 1 2))
(test-error (match 1 [2 'two]))
(module+ test (test skipped 'run))
(test (2 1 #t 1 1 2 2)
      (list (for*/sum ([i 2] [j 2]) j) (for*/product ([i 2] [j 2]) 1) (for*/and ([i 2] [j 2]) #t) (for*/or ([i 2] [j 2]) (and (> j 0) j))
            (for*/last ([i 2] [j 2]) j) (set-count (for*/set ([i 2] [j 2]) j)) (hash-count (for*/hash ([i 2] [j 2]) (values j i)))))
(test "a0b0" (with-output-to-string (λ () (for* ([c (in-string "ab")] [(k v) (in-hash (hash 0 1))]) (printf "~a~a" c k)))))

;; Contracts as tests, eval and modules
(define/contract (total f items) (-> (-> any/c number?) (or/c (listof pair?) #f) any) (apply + (map f (or items '()))))
(test (3 0) (list (total car '((1) (2))) (total car #f)))
(test-error (total car '(1)))
(define-namespace-anchor here)
(test 3 (eval '(+ 1 2) (namespace-anchor->namespace here)))

(end-of-suite)
