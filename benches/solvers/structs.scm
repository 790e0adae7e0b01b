;; The assignment as a user of Racket writes it. A node is a struct with a link to its parent, the boards
;; seen are in a hash table, and the answer is the way that the blank goes, with its length as a second value.

(define tested 0)
(define expanded 0)
(define generated 0)

(struct node (board parent action g [f #:mutable]))

(define (goal? n) (equal? (flatten (node-board n)) '(1 2 3 4 5 6 7 8 X)))

(define (rows cells)
  (if (empty? cells) '() (cons (take cells 3) (rows (drop cells 3)))))

(define (expand-state n)
  (define cells (flatten (node-board n)))
  (define blank (index-of cells 'X))
  (for/list ([action '(up left down right)]
             [step '(-3 -1 3 1)]
             #:when (match action
                      ['up (>= blank 3)]
                      ['down (< blank 6)]
                      ['left (> (remainder blank 3) 0)]
                      ['right (< (remainder blank 3) 2)]))
    (define target (+ blank step))
    (node (rows (list-set (list-set cells blank (list-ref cells target)) target 'X))
          n action (add1 (node-g n)) #f)))

(define (OutOfPlace board)
  (for/sum ([cell (flatten board)] [wanted (in-naturals 1)])
    (if (or (eq? cell 'X) (= cell wanted)) 0 1)))

(define (ManhattanDistance board)
  (for/sum ([cell (flatten board)] [index (in-naturals)])
    (define home (if (eq? cell 'X) 8 (sub1 cell)))
    (+ (abs (- (quotient index 3) (quotient home 3)))
       (abs (- (remainder index 3) (remainder home 3))))))

(define (bfs queue new-nodes heuristic) (append queue new-nodes))

(define (dfs queue new-nodes heuristic) (append new-nodes queue))

(define (astar queue new-nodes heuristic)
  (for ([n new-nodes]) (set-node-f! n (+ (node-g n) (heuristic (node-board n)))))
  (sort (append queue new-nodes) < #:key node-f))

(define (path n)
  (if (node-parent n) (append (path (node-parent n)) (list (node-action n))) '()))

(define (search boards queue-function heuristic cutoff)
  (define depths (make-hash))
  (define (new? n)
    (and (< (node-g n) (hash-ref depths (node-board n) +inf.0))
         (begin (hash-set! depths (node-board n) (node-g n)) #t)))
  (set! tested 0)
  (set! expanded 0)
  (set! generated 1)
  (let/ec return
    (let loop ([queue (filter new? (for/list ([board boards]) (node board #f #f 0 0)))])
      (when (empty? queue) (return #f 0))
      (define n (first queue))
      (set! tested (add1 tested))
      (when (goal? n) (return (path n) (node-g n)))
      (cond [(= (node-g n) cutoff) (loop (rest queue))]
            [else (define children (expand-state n))
                  (set! expanded (add1 expanded))
                  (set! generated (+ generated (length children)))
                  (loop (queue-function (rest queue) (filter new? children) heuristic))]))))

(define (show board queue-function heuristic cutoff)
  (define-values (actions steps) (search (list board) queue-function heuristic cutoff))
  (printf "~a steps: ~a~n(counts ~a ~a ~a)~n" steps actions tested expanded generated))

(define (main)
  (show '((1 2 3) (7 X 5) (8 4 6)) dfs #f 5)
  (show '((2 1 3) (5 4 X) (7 8 6)) bfs #f -1)
  (show '((7 2 4) (5 X 6) (3 1 8)) dfs #f 22)
  (show '((2 1 3) (5 4 X) (7 8 6)) astar OutOfPlace -1)
  (show '((7 2 4) (5 X 6) (3 1 8)) astar ManhattanDistance -1))
