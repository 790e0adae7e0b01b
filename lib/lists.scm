;;; Lists

;; (map procedure list ...) The procedure's results on the lists' items, as far as the shortest goes.
(define map
  (case-lambda
    ((procedure items)
     (%along loop ((results '())) ((rest items)) (reverse results)
       (loop (cons (procedure (car rest)) results) (cdr rest))))
    ((procedure first second)
     (%along loop ((results '())) ((as first) (bs second)) (reverse results)
       (loop (cons (procedure (car as) (car bs)) results) (cdr as) (cdr bs))))
    ((procedure first . others)
     (let loop ((lists (cons first others)))
       (if (%all-pairs? lists)
           (let ((result (apply procedure (map car lists)))) (cons result (loop (map cdr lists))))
           '())))))

;; (for-each procedure list ...) Calls the procedure on the lists' items, in order.
(define for-each
  (case-lambda
    ((procedure items) (%along loop () ((rest items)) (begin) (procedure (car rest)) (loop (cdr rest))))
    ((procedure first second)
     (%along loop () ((as first) (bs second)) (void) (procedure (car as) (car bs)) (loop (cdr as) (cdr bs))))
    ((procedure first . others)
     (let loop ((lists (cons first others)))
       (when (%all-pairs? lists)
         (apply procedure (map car lists))
         (loop (map cdr lists)))))))

(define (%all-pairs? lists)
  (cond ((null? lists) #t)
        ((pair? (car lists)) (%all-pairs? (cdr lists)))
        ((null? (car lists)) #f)
        (else (%wrong-type "a list" (car lists)))))

;; (member item list [same?]) The list from the first `equal?` item on, or `#f`.
(define member
  (case-lambda
    ((item items) (%member item items))
    ((item items same?)
     (let loop ((rest items))
       (cond ((null? rest) #f)
             ((same? item (car rest)) rest)
             (else (loop (cdr rest))))))))

;; (assoc key pairs [same?]) The first pair whose car is `equal?` to the key, or `#f`.
(define assoc
  (case-lambda
    ((key pairs) (%assoc key pairs))
    ((key pairs same?)
     (let ((found (member key pairs (lambda (key pair) (same? key (car pair))))))
       (and found (car found))))))

;; Loops along lists, as far as the shortest goes: `at-end` is the result there. The body goes on by
;; calling `loop` on the variables and the lists' cdrs. What is no list gets an error that shows all of it.
(define-syntax %along
  (syntax-rules ()
    ((_ loop (variable ...) ((rest items) ...) at-end body ...)
     (let loop (variable ... (rest items) ...)
       (cond ((and (pair? rest) ...) body ...)
             (else (unless (or (null? rest) (pair? rest)) (%wrong-type "a list" items)) ... at-end))))))

;; The same for one list, with names for its car and its cdr. `loop` takes the cdr first.
(define-syntax %walk
  (syntax-rules ()
    ((_ loop (item rest items) ((variable start) ...) at-end body ...)
     (let loop ((here items) (variable start) ...)
       (cond ((pair? here) (let ((item (car here)) (rest (cdr here))) body ...))
             ((null? here) at-end)
             (else (%wrong-type "a list" items)))))))

(define (%natural n)
  (if (and (exact-integer? n) (>= n 0)) n (%wrong-type "an exact integer, 0 or more" n)))

(define (%nonempty items)
  (if (pair? items) items (%wrong-type "a list that is not empty" items)))

(define (%too-short items count)
  (%wrong-type (format "a list of at least ~a item~a" count (if (= count 1) "" "s")) items))

;; The empty list.
(define null '())
(define empty null)
(define nil null)

;; The last pair.
(define (last-pair items)
  (let loop ((pair (%nonempty items)))
    (if (pair? (cdr pair)) (loop (cdr pair)) pair)))

;; The last item.
(define (last items) (car (last-pair items)))

;; All but the last item.
(define (except-last-pair items) (drop-right (%nonempty items) 1))
(define butlast except-last-pair)

;; Like `list`, but the last argument is the rest of the list.
(define (cons* first . more)
  (let loop ((first first) (more more)) (if (null? more) first (cons first (loop (car more) (cdr more))))))
(define list* cons*)

;; (range [start] end [step]) The numbers from 0 or the start, up to but without the end.
(define range
  (case-lambda
    ((end) (if (and (exact-integer? end) (> end 0)) (iota end) (range 0 end 1)))
    ((start end) (range start end 1))
    ((start end step)
     (when (zero? step) (%wrong-type "a step other than 0" step))
     (let loop ((n start))
       (if (if (< step 0) (> n end) (< n end)) (cons n (loop (+ n step))) '())))))

;; (inclusive-range start end [step]) The numbers from the start up to and with the end.
(define (inclusive-range start end [step 1])
  (when (zero? step) (%wrong-type "a step other than 0" step))
  (let loop ((n start))
    (if (if (< step 0) (>= n end) (<= n end)) (cons n (loop (+ n step))) '())))

;; The procedure's results on 0, 1, and so on below the count.
(define (build-list count procedure)
  (%natural count)
  (do ((results '() (cons (procedure index) results)) (index 0 (+ index 1))) ((= index count) (reverse results))))
(define list-tabulate build-list)
(define make-initialized-list build-list)

(define (%all-but items count)
  (let ((left (- (length items) (%natural count))))
    (if (< left 0) (%too-short items count) left)))

;; The last items, as many as the count.
(define (take-right items count) (drop items (%all-but items count)))

;; The list without its last items.
(define (drop-right items count) (take items (%all-but items count)))

;; Two values: the items before the index, and the rest.
(define (split-at items index) (values (take items index) (drop items index)))

;; The items from the start, up to but without the end.
(define (sublist items start end) (drop (take items end) start))

;; A list like this one, with the procedure's result in place of the item at the index.
(define (list-update items index procedure) (list-set items index (procedure (list-ref items index))))

;; Changes the item at the index.
(define (list-set! items index new)
  (list-ref items index)
  (set-car! (list-tail items index) new))

;; (index-of list item [same?]) The index of the first `equal?` item, or `#f`.
(define index-of
  (case-lambda
    ((items wanted)
     (%along loop ((index 0)) ((rest items)) #f (if (equal? (car rest) wanted) index (loop (+ index 1) (cdr rest)))))
    ((items wanted same?) (index-where items (lambda (item) (same? item wanted))))))

;; (indexes-of list item [same?]) The indices of all the `equal?` items.
(define (indexes-of items wanted [same? equal?]) (indexes-where items (lambda (item) (same? item wanted))))

;; The lists in a list, end to end.
(define (concatenate lists) (apply append lists))

;; Like `append`, but the last argument is a list of more lists.
(define (append* first . more) (concatenate (apply cons* first more)))

;; The lists end to end, joined by changing their last pairs.
(define (append! . lists)
  (reduce-right (lambda (front back) (if (null? front) back (begin (set-cdr! (last-pair front) back) front)))
                '()
                lists))

(define reverse! reverse)

;; The first list reversed, in front of the second.
(define (append-reverse items tail)
  (%walk loop (item rest items) ((result tail)) result (loop rest (cons item result))))
(define append-reverse! append-reverse)

;; A copy of nested lists that shares no pair with them.
(define (tree-copy tree)
  (if (pair? tree) (cons (tree-copy (car tree)) (tree-copy (cdr tree))) tree))
(define copy-tree tree-copy)

;; The items with the separator between each two.
(define (add-between items separator)
  (if (null? items) '() (cdr (append-map (lambda (item) (list separator item)) items))))

;; A list of the lists' first items, one of their second items, and so on.
(define (zip items . more) (apply map list items more))

;; Two values: the lists' first items, and their second items.
(define (unzip2 lists) (values (map car lists) (map cadr lists)))

;; The items in a random order.
(define (shuffle items)
  (let ((slots (list->vector items)))
    (do ((end (vector-length slots) (- end 1))) ((< end 2) (vector->list slots))
      (let* ((index (random end)) (item (vector-ref slots index)))
        (vector-set! slots index (vector-ref slots (- end 1)))
        (vector-set! slots (- end 1) item)))))

;; One of the items, at random.
(define (random-ref items) (list-ref (%nonempty items) (random (length items))))

;; Every order of the items.
(define (permutations items)
  (define (ending-with index)
    (let ((last (list (list-ref items index))))
      (map (lambda (front) (append front last))
           (permutations (append (take items index) (drop items (+ index 1)))))))
  (if (null? items) '(()) (append-map ending-with (reverse (iota (length items))))))

;; (combinations list [size]) Every choice of some of the items, or of that many.
(define combinations
  (case-lambda
    ((items)
     (fold-right (lambda (item others) (append-map (lambda (other) (list other (cons item other))) others))
                 '(())
                 items))
    ((items size)
     (cond ((= (%natural size) 0) '(()))
           ((null? items) '())
           (else (append (map (lambda (rest) (cons (car items) rest)) (combinations (cdr items) (- size 1)))
                         (combinations (cdr items) size)))))))

;; Every list of one item from each of the lists.
(define (cartesian-product . lists)
  (fold-right (lambda (items rests)
                (append-map (lambda (item) (map (lambda (rest) (cons item rest)) rests)) items))
              '(())
              lists))

;; The association list with a new pair in front.
(define (alist-cons key value pairs) (cons (cons key value) pairs))
(define acons alist-cons)

;; A copy of the association list and of its pairs.
(define (alist-copy pairs) (map (lambda (pair) (if (pair? pair) (cons (car pair) (cdr pair)) pair)) pairs))

;; (alist-delete key pairs [same?]) The association list without the key's pairs.
(define (alist-delete key pairs [same? equal?]) (filter-not (lambda (pair) (same? key (car pair))) pairs))
(define del-assoc alist-delete)

;; Like `alist-delete`, with `eqv?`.
(define (del-assv key pairs) (alist-delete key pairs eqv?))

;; Like `alist-delete`, with `eq?`.
(define (del-assq key pairs) (alist-delete key pairs eq?))

;; The key's value in an association list, or `#f`.
(define (assoc-ref pairs key) (cond ((assoc key pairs) => cdr) (else #f)))

;; Like `assoc-ref`, with `eq?`.
(define (assq-ref pairs key) (cond ((assq key pairs) => cdr) (else #f)))

;; Whether it is anything but a pair.
(define (not-pair? x) (not (pair? x)))

;; Whether the list is empty; anything but a list is an error.
(define (null-list? items)
  (cond ((pair? items) #f) ((null? items) #t) (else (%wrong-type "a list" items))))

(define proper-list? list?)

;; Whether the first list is how the second begins.
(define (list-prefix? prefix items)
  (or (null? prefix)
      (and (pair? items) (equal? (car prefix) (car items)) (list-prefix? (cdr prefix) (cdr items)))))

(define mcons cons)
(define mlist list)
(define mcar car)
(define mcdr cdr)
(define mpair? pair?)
(define set-mcar! set-car!)
(define set-mcdr! set-cdr!)
