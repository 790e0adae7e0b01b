;;; Queues and heaps

(define-record-type %queue (%make-queue items last size) %queue?
  (items %queue-items %set-queue-items!)
  (last %queue-last %set-queue-last!)
  (size %queue-size %set-queue-size!))

;; A new, empty queue: first in, first out.
(define (make-queue) (%make-queue '() #f 0))

;; Whether it is a queue.
(define (queue? x) (%queue? x))

;; The number of items.
(define (queue-length queue) (%queue-size queue))

;; Whether it has no items.
(define (queue-empty? queue) (null? (%queue-items queue)))

;; Whether it is a queue with some items.
(define (non-empty-queue? x) (and (%queue? x) (not (queue-empty? x))))

;; Its items, from the front.
(define (queue->list queue) (list-copy (%queue-items queue)))

;; Puts an item at the back.
(define (enqueue! queue item)
  (let ((pair (cons item '())))
    (if (null? (%queue-items queue)) (%set-queue-items! queue pair) (set-cdr! (%queue-last queue) pair))
    (%set-queue-last! queue pair)
    (%set-queue-size! queue (+ (%queue-size queue) 1))))

;; Puts an item at the front.
(define (enqueue-front! queue item)
  (let ((pair (cons item (%queue-items queue))))
    (when (null? (cdr pair)) (%set-queue-last! queue pair))
    (%set-queue-items! queue pair)
    (%set-queue-size! queue (+ (%queue-size queue) 1))))

;; Takes the item at the front out, and gives it.
(define (dequeue! queue)
  (let ((items (%queue-items queue)))
    (when (null? items) (%fail "the queue is empty"))
    (%set-queue-items! queue (cdr items))
    (%set-queue-size! queue (- (%queue-size queue) 1))
    (car items)))

;; A binary heap in a vector. Equal items come out in the same order as from Racket's `data/heap`.
(define-record-type %heap (%make-heap before? slots size) %heap?
  (before? %heap-order)
  (slots %heap-slots %set-heap-slots!)
  (size %heap-size %set-heap-size!))

;; A new, empty priority queue. `(before? a b)` says whether a may come out before b, as `<=` does.
(define (make-heap before?)
  (if (procedure? before?) (%make-heap before? (make-vector 16 #f) 0) (%wrong-type "a procedure" before?)))

;; Whether it is a heap.
(define (heap? x) (%heap? x))

;; The number of items.
(define (heap-count heap) (%heap-size heap))

;; Puts the item in the slot at the index, or as far above it as it belongs.
(define (%sift-up! slots before? index item)
  (let loop ((index index))
    (let ((parent (quotient (- index 1) 2)))
      (if (or (= index 0) (before? (vector-ref slots parent) item))
          (vector-set! slots index item)
          (begin (vector-set! slots index (vector-ref slots parent)) (loop parent))))))

;; Puts the item in the slot at the index, or as far below it as it belongs.
(define (%sift-down! slots before? size index item)
  (let loop ((index index))
    (let* ((left (+ index index 1))
           (right (+ left 1))
           (child (if (or (>= right size) (before? (vector-ref slots left) (vector-ref slots right))) left right)))
      (if (or (>= child size) (before? item (vector-ref slots child)))
          (vector-set! slots index item)
          (begin (vector-set! slots index (vector-ref slots child)) (loop child))))))

;; (heap-add! heap item ...) Puts the items in.
(define heap-add!
  (case-lambda
    ((heap item)
     (let ((size (%heap-size heap)))
       (when (= size (vector-length (%heap-slots heap)))
         (%set-heap-slots! heap (vector-grow (%heap-slots heap) (+ size size 1))))
       (%sift-up! (%heap-slots heap) (%heap-order heap) size item)
       (%set-heap-size! heap (+ size 1))))
    ((heap . items) (heap-add-all! heap items))))

;; Puts in the items of a list, a vector or another heap.
(define (heap-add-all! heap items)
  (for ((item (if (%heap? items) (vector-copy (%heap-slots items) 0 (%heap-size items)) items)))
    (heap-add! heap item)))

;; The item that comes out first.
(define (heap-min heap)
  (if (= (%heap-size heap) 0) (%fail "the heap is empty") (vector-ref (%heap-slots heap) 0)))

(define (%heap-remove-at! heap index)
  (let* ((slots (%heap-slots heap))
         (before? (%heap-order heap))
         (size (- (%heap-size heap) 1))
         (last (vector-ref slots size)))
    (vector-set! slots size #f)
    (%set-heap-size! heap size)
    (cond ((= index size) (void))
          ((or (= index 0) (before? (vector-ref slots (quotient (- index 1) 2)) last))
           (%sift-down! slots before? size index last))
          (else (%sift-up! slots before? index last)))))

;; Takes the item of `heap-min` out.
(define (heap-remove-min! heap)
  (if (= (%heap-size heap) 0) (%fail "the heap is empty") (%heap-remove-at! heap 0)))

;; (heap-remove! heap item [#:same? test]) Takes an `equal?` item out, and says whether there was one.
(define (heap-remove! heap item #:same? [same? equal?])
  (let ((index (for/or ((index (in-range (%heap-size heap))))
                 (and (same? item (vector-ref (%heap-slots heap) index)) index))))
    (and index (begin (%heap-remove-at! heap index) #t))))

;; A new heap with the same items.
(define (heap-copy heap) (%make-heap (%heap-order heap) (vector-copy (%heap-slots heap)) (%heap-size heap)))

;; A new heap of the vector's items.
(define (vector->heap before? items)
  (let ((slots (vector-copy items)) (size (vector-length items)))
    (for ((index (in-range (- (quotient size 2) 1) -1 -1)))
      (%sift-down! slots before? size index (vector-ref slots index)))
    (%make-heap before? slots size)))

;; For `for`: the items in order. The heap stays as it is.
(define (in-heap heap)
  (let ((copy (heap-copy heap)))
    (for/list ((turn (in-range (%heap-size heap)))) (begin0 (heap-min copy) (heap-remove-min! copy)))))

;; The items in order, as a vector.
(define (heap->vector heap) (list->vector (in-heap heap)))
