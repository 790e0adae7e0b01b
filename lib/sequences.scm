;;; Loops

;; A sequence that computes its items; the count may be infinite.
(define-record-type %sequence-type (%computed count item) %computed?
  (count %computed-count)
  (item %computed-item))

;; A sequence that finds each item only when a loop asks for it, so that one that stops early pays for no
;; more. `next` gives a pair whose `car` leads to the item through `pick`, or `()` at the end.
(define-record-type %cursor-type (%cursor next pick here) %cursor?
  (next %cursor-next)
  (pick %cursor-pick)
  (here %cursor-here %set-cursor-here!))

(define (%advance! x)
  (and (%cursor? x)
       (let ((here ((%cursor-next x) (%cursor-here x))))
         (%set-cursor-here! x here)
         (pair? here))))

;; A mutable table is listed first, since the loop may change it; so is a small one, for speed. Otherwise
;; `here` is a stack of the trie's entries, which are pairs, and nodes, which are a bitmap and children.
(define (%in-table table pick)
  (define (descend stack)
    (if (or (null? stack) (pair? (car stack))) stack (descend (append (vector->list (car stack) 1) (cdr stack)))))
  (if (or (hash-table? table) (< (%hash-count table) 100))
      (map pick (hash->list table))
      (%cursor (lambda (stack) (descend (cdr stack))) pick (list #f (%record-ref table %hash 2 'for)))))

(define (%key-and-value entry) (values (car entry) (cdr entry)))
(define (%entry-copy entry) (cons (car entry) (cdr entry)))
(define (%in-set set) (if (set? set) (%in-table (%members set) car) (set->list set)))

;; Whatever `for` can go through besides a count: as a list, a cursor, or something with an end and items by index.
(define (%sequence x)
  (cond ((or (vector? x) (list? x) (string? x) (bytevector? x) (%computed? x) (%cursor? x)) x)
        ((hash? x) (%in-table x %key-and-value))
        ((set? x) (%in-set x))
        ((queue? x) (queue->list x))
        ((stream-pair? x) (%cursor stream-cdr values (cons #f x)))
        (else (%fail "for: expected a list, a count, a vector, a string, a table or a set, but got" x))))

(define (%sequence-end sequence)
  (cond ((null? sequence) 0)
        ((vector? sequence) (vector-length sequence))
        ((string? sequence) (string-length sequence))
        ((bytevector? sequence) (bytevector-length sequence))
        ((%cursor? sequence) 0)
        (else (%computed-count sequence))))

(define (%sequence-ref sequence index)
  (cond ((string? sequence) (string-ref sequence index))
        ((bytevector? sequence) (bytevector-u8-ref sequence index))
        ((%cursor? sequence) ((%cursor-pick sequence) (car (%cursor-here sequence))))
        (else ((%computed-item sequence) index))))

;; The items of anything that `for` can go through.
(define (sequence->list sequence) (for/list ((item sequence)) item))

;; (in-range [start] end [step]) For `for`: the numbers from 0 or the start, up to but without the end.
(define in-range
  (case-lambda
    ((end) (in-range 0 end 1))
    ((start end) (in-range start end 1))
    ((start end step) (%computed (/ (- end start) step) (lambda (index) (+ start (* index step)))))))

;; (in-inclusive-range start end [step]) For `for`: the numbers from the start up to and with the end.
(define (in-inclusive-range start end [step 1])
  (%computed (+ (floor (/ (- end start) step)) 1) (lambda (index) (+ start (* index step)))))

;; (in-naturals [start]) For `for`: the integers from 0 or the start, without end.
(define (in-naturals [start 0]) (in-range (%natural start) +inf.0))

;; For `for`: the list's items.
(define (in-list items) (if (list? items) items (%wrong-type "a list" items)))

;; (in-vector vector [start end]) For `for`: the vector's items.
(define (in-vector vector . bounds) (apply vector->list vector bounds))

;; (in-string string [start end]) For `for`: the string's characters.
(define (in-string string . bounds) (apply string->list string bounds))

;; For `for`: just this value.
(define (in-value x) (list x))

;; For `for`: the sequence's items, over and over.
(define (in-cycle sequence)
  (let* ((items (list->vector (sequence->list sequence))) (size (vector-length items)))
    (%computed (if (= size 0) 0 +inf.0) (lambda (index) (vector-ref items (remainder index size))))))

;; The sequence with no items.
(define empty-sequence '())

;; Whether `for` can go through it.
(define (sequence? x)
  (or (natural? x) (list? x) (vector? x) (string? x) (bytevector? x) (%computed? x) (hash? x) (set? x) (queue? x) (stream-pair? x)))

;; Any sequence as one that computes its items, so that one without end is never listed.
(define (%indexed x)
  (let ((all (if (natural? x) (in-range x) (%sequence x))))
    (cond ((%computed? all) (%computed (max 0 (%whole-count (%computed-count all))) (%computed-item all)))
          ((vector? all) (%computed (vector-length all) (cut vector-ref all <>)))
          (else (%indexed (list->vector (sequence->list all)))))))

(define (%whole-count count) (if (infinite? count) count (exact-ceiling count)))

;; For `for`: several values, an item of each sequence.
(define (in-parallel sequence . more)
  (let ((all (map %indexed (cons sequence more))))
    (%computed (apply min (map %computed-count all))
               (lambda (index) (apply values (map (cut %sequence-ref <> index) all))))))

;; For `for`: the items of one sequence after another.
(define (in-sequences . sequences)
  (fold-right (lambda (first rest)
                (let ((count (%computed-count first)))
                  (%computed (+ count (%computed-count rest))
                             (lambda (index)
                               (if (< index count) (%sequence-ref first index) (%sequence-ref rest (- index count)))))))
              (%indexed '())
              (map %indexed sequences)))
(define sequence-append in-sequences)

;; The number of items.
(define (sequence-length sequence)
  (if (or (vector? sequence) (string? sequence)) (%sequence-end sequence) (for/sum ((item sequence)) 1)))

;; The item at an index, counting from 0.
(define (sequence-ref sequence index)
  (let ((all (%indexed sequence)))
    (if (< (%natural index) (%computed-count all)) (%sequence-ref all index) (%fail "the sequence ends before index" index))))

;; A sequence of the procedure's results on the items.
(define (sequence-map procedure sequence)
  (let ((all (%indexed sequence)))
    (%computed (%computed-count all) (lambda (index) (call-with-values (cut %sequence-ref all index) procedure)))))

;; The items of a finite sequence that pass the test.
(define (sequence-filter test sequence) (filter test (sequence->list sequence)))

;; Calls `(procedure result item)` for each item.
(define (sequence-fold procedure start sequence) (for/fold ((result start)) ((item sequence)) (procedure result item)))

;; Calls the procedure on each item.
(define (sequence-for-each procedure sequence) (for ((item sequence)) (procedure item)))

;; For `for`: two values, each item and its index.
(define (in-indexed sequence) (for/list ((item sequence) (index (in-naturals))) (values item index)))

;; For `for`: lists of so many of the sequence's items at a time.
(define (in-slice size sequence)
  (when (= (%natural size) 0) (%wrong-type "a size of 1 or more" size))
  (reverse (for/fold ((slices '()) #:result (map reverse slices)) ((item sequence) (index (in-naturals)))
             (if (= (remainder index size) 0)
                 (cons (list item) slices)
                 (cons (cons item (car slices)) (cdr slices))))))

;; For `for`: two values, each key and its value.
(define (in-hash table) (hash-map table values))

(define in-hash-keys hash-keys)
(define in-hash-values hash-values)
(define in-hash-pairs hash->list)

;; For `for`: the stream's items, each forced only when its turn comes.
(define (in-stream stream) (if (null? stream) stream (%stream-pair stream)))

(define in-set set->list)
(define in-queue queue->list)
(define in-lines port->lines)
(define in-permutations permutations)
(define in-combinations combinations)
