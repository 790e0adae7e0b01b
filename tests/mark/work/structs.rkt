#lang racket
;; Right work in Racket. Boards become vectors, goal? takes a node, and the heuristics take its vector.
(provide search bfs dfs astar)

(struct node (cells moves g))

(define home (vector 1 2 3 4 5 6 7 8 'X))

(define (goal? n) (equal? (node-cells n) home))

(define (apart i j)
  (+ (abs (- (quotient i 3) (quotient j 3))) (abs (- (modulo i 3) (modulo j 3)))))

(define (out-of-place cells)
  (for/sum ([cell cells] [wanted home]) (if (or (eq? cell 'X) (eqv? cell wanted)) 0 1)))

(define (manhattan-distance cells)
  (for/sum ([cell cells] [i 9]) (apart i (vector-member cell home))))

(define (expand-state n)
  (match-define (node cells moves g) n)
  (define blank (vector-member 'X cells))
  (for/list ([offset '(3 -3 1 -1)] [way '(up down left right)]
             #:when (and (< -1 (+ blank offset) 9) (= 1 (apart blank (+ blank offset)))))
    (define next (vector-copy cells))
    (define tile (vector-ref cells (+ blank offset)))
    (vector-set! next blank tile)
    (vector-set! next (+ blank offset) 'X)
    (node next (cons `(move ,tile ,way) moves) (add1 g))))

(define (bfs old new h) (append old new))
(define (dfs old new h) (append new old))
(define (astar old new h)
  (sort (append new old) < #:key (λ (n) (+ (node-g n) (h (node-cells n))))))

(define (search boards enqueue h cutoff)
  (define closed (mutable-set))
  (let loop ([queue (for/list ([board boards]) (node (list->vector (flatten board)) '() 0))])
    (match queue
      ['() #f]
      [(cons (? goal? n) _) (reverse (node-moves n))]
      [(cons n rest)
       (cond [(or (= (node-g n) cutoff) (set-member? closed (node-cells n))) (loop rest)]
             [else (set-add! closed (node-cells n))
                   (loop (enqueue rest (expand-state n) h))])])))

(module+ main
  (search '(((1 2 3) (7 X 5) (8 4 6))) astar manhattan-distance -1))
