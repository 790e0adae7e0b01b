;;; Sets

;; A set is the keys of a hash table, mutable or not. It is transparent, so that `equal?` compares members.
(define %set (%make-record-type '%set '(table) #t #f))

(define-syntax %members
  (syntax-rules () ((_ set) (%record-ref set %set 0 '%members))))

(define (%keys items) (map (lambda (item) (cons item #t)) items))

;; An immutable set of the list's items, compared with `equal?`.
(define (list->set items) (%record %set (make-immutable-hash (%keys items))))

;; An immutable set of the items.
(define (set . items) (list->set items))

;; An immutable set of the items, compared with `eqv?`.
(define (seteqv . items) (%record %set (%immutable-table #f (%keys items))))
(define seteq seteqv)

;; A mutable set of the list's items.
(define (list->mutable-set items) (%record %set (make-hash (%keys items))))

;; A mutable set of the items.
(define (mutable-set . items) (list->mutable-set items))

;; A mutable set of the items, compared with `eqv?`.
(define (mutable-seteqv . items) (%record %set (make-hasheqv (%keys items))))
(define mutable-seteq mutable-seteqv)

;; Whether it is a set, mutable or not.
(define (set? x) (%record? x %set))

;; As in Racket, a list will do for an immutable set.
(define-syntax %list-as-set?
  (syntax-rules () ((_ x) (or (pair? x) (null? x)))))

;; Whether the item is in the set.
(define (set-member? set item)
  (if (%list-as-set? set) (and (member item set) #t) (hash-has-key? (%members set) item)))

;; Its items, in no fixed order.
(define (set->list set) (if (%list-as-set? set) set (hash-keys (%members set))))

;; The number of items.
(define (set-count set) (if (%list-as-set? set) (length set) (%hash-count (%members set))))

;; Whether it has no items.
(define (set-empty? set) (if (%list-as-set? set) (null? set) (= (set-count set) 0)))

(define (%fixed-members set)
  (let ((table (%members set)))
    (if (hash-table? table) (%fail "this set is mutable: change it with set-add! and set-remove!") table)))

(define (%changing-members set)
  (let ((table (%members set)))
    (if (hash-table? table) table (%fail "this set is immutable: make it with mutable-set, or use set-add"))))

;; An immutable set like this one, with the item.
(define (set-add set item)
  (if (%list-as-set? set) (lset-adjoin equal? set item) (%record %set (hash-set (%fixed-members set) item #t))))

;; An immutable set like this one, without the item.
(define (set-remove set item)
  (if (%list-as-set? set) (delete item set) (%record %set (hash-remove (%fixed-members set) item))))

;; Puts the item in a mutable set.
(define (set-add! set item) (hash-table-set! (%changing-members set) item #t))

;; Takes the item out of a mutable set.
(define (set-remove! set item) (hash-table-delete! (%changing-members set) item))

;; Takes every item out of a mutable set.
(define (set-clear! set) (hash-table-clear! (%changing-members set)))

;; A mutable set of the same items.
(define (set-copy set) (%record %set (hash-copy (%members set))))

;; One of the items.
(define (set-first set)
  (cond ((set-empty? set) (%wrong-type "a set that is not empty" set))
        ((pair? set) (car set))
        (else (%hash-first-key (%members set)))))

;; The set without its `set-first`.
(define (set-rest set) (set-remove set (set-first set)))

;; Whether both are sets that compare items in the same way, and the first has fewer. Going through
;; the smaller of two makes an operation cost what that one does.
(define (%smaller-set? a b)
  (and (set? a)
       (set? b)
       (eq? (%hash-by-content? (%members a)) (%hash-by-content? (%members b)))
       (< (set-count a) (set-count b))))

(define (%immutable-sets? a b) (and (immutable? (%members a)) (immutable? (%members b))))

;; An immutable set of the items that are in any of the sets.
(define (set-union set . others)
  (define (unite set other)
    (if (and (%smaller-set? set other) (%immutable-sets? set other))
        (fold-left set-add other (set->list set))
        (fold-left set-add set (set->list other))))
  (fold-left unite set others))

;; Puts the items of the others in a mutable set.
(define (set-union! set . others) (for-each (cut set-add! set <>) (append-map set->list others)))

;; An immutable set of the items that are in the first set and in none of the others.
(define (set-subtract set . others)
  (define (subtract set other)
    (fold-left set-remove
               set
               (if (%smaller-set? set other) (filter (cut set-member? other <>) (set->list set)) (set->list other))))
  (fold-left subtract set others))

;; An immutable set of the items that are in all the sets.
(define (set-intersect set . others)
  (define (intersect set other)
    (if (and (%smaller-set? other set) (immutable? (%members set)))
        (let ((common (filter (cut set-member? set <>) (set->list other))))
          (%record %set (%immutable-table (%hash-by-content? (%members set)) (%keys common))))
        (fold-left set-remove set (filter-not (cut set-member? other <>) (set->list set)))))
  (fold-left intersect set others))

;; Whether every item of the first set is in the second.
(define (subset? part whole)
  (and (not (%smaller-set? whole part)) (every (cut set-member? whole <>) (set->list part))))

;; Whether they have the same items.
(define (set=? a b) (and (not (%smaller-set? a b)) (subset? a b) (subset? b a)))

;; A list of the procedure's results on the items.
(define (set-map set procedure) (map procedure (set->list set)))

;; Calls the procedure on each item.
(define (set-for-each set procedure) (for-each procedure (set->list set)))
