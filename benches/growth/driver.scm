;; Containers of n items, and the timing of one case. Both Taquin and Racket run this file.

(define half (quotient n 2))
(define items (range n))
(define items-too (range n))
(define jumbled (map (lambda (i) (modulo (* i 7919) n)) items))
(define pairs (map (lambda (i) (cons i i)) items))
(define pairs-flat (append-map (lambda (i) (list i i)) items))
(define rows (map (lambda (i) (list i i)) items))
(define slots (list->vector items))
(define spare-slots (list->vector items))
(define letters (map (lambda (i) (if (= (modulo i 8) 3) #\space #\a)) items))
(define text (list->string letters))
(define text-too (list->string letters))
(define spare-text (list->string letters))
(define words (map number->string items))
(define table (make-hash pairs))
(define fixed (make-immutable-hash pairs))
(define members (list->set items))
(define members-too (list->set items))
(define changing (list->mutable-set items))
(define few (set 1 -1))
(define queue (make-queue))
(for-each (lambda (i) (enqueue! queue i)) items)
(define heap (vector->heap <= (list->vector jumbled)))
(define flow (let from ((i 0)) (if (= i n) empty-stream (stream-cons i (from (+ i 1))))))
(struct node (label))
(define nodes (map node items))

(define-syntax define-if-possible
  (syntax-rules ()
    ((_ name expression) (define name (with-handlers ((void (lambda (error) #f))) (eval 'expression))))))
(define-if-possible bytes (make-bytevector n 97))
(define-if-possible q (fold (lambda (item q) (enq! q item)) (make-q) items))
(define-if-possible srfi-table (alist->hash-table pairs))

;; Marks a case as a whole program, which is always shown.
(define (program name result) result)

(define (seconds-for runs thunk)
  (let ((start (cpu-seconds)))
    (do ((run 0 (+ run 1))) ((= run runs)) (thunk))
    (- (cpu-seconds) start)))

;; The least of five timings, each of enough runs to take 2 ms. Memory that is touched for the first
;; time is many times slower, so each timing starts with a collection, and uses the same memory again.
(define (seconds-each thunk)
  (thunk)
  (let double ((runs 1))
    (let ((seconds (seconds-for runs thunk)))
      (if (< seconds 0.002)
          (double (* runs 2))
          (/ (apply min (for/list ((turn 5)) (tidy-up) (seconds-for runs thunk))) runs)))))

(define (measure expression)
  (displayln (with-handlers ((void (lambda (error) 'fails))) (seconds-each (eval (list 'lambda '() expression))))))
