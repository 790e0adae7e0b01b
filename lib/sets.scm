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
(define (set-empty? set) (= (set-count set) 0))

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
(define (set-first set) (if (set-empty? set) (%wrong-type "a set that is not empty" set) (car (set->list set))))

;; The set without its `set-first`.
(define (set-rest set) (set-remove set (set-first set)))

;; An immutable set of the items that are in any of the sets.
(define (set-union set . others) (fold-left set-add set (append-map set->list others)))

;; Puts the items of the others in a mutable set.
(define (set-union! set . others) (for-each (cut set-add! set <>) (append-map set->list others)))

;; An immutable set of the items that are in the first set and in none of the others.
(define (set-subtract set . others) (fold-left set-remove set (append-map set->list others)))

;; An immutable set of the items that are in all the sets.
(define (set-intersect set . others)
  (set-subtract set (filter-not (lambda (item) (every (cut set-member? <> item) others)) (set->list set))))

;; Whether every item of the first set is in the second.
(define (subset? part whole) (every (cut set-member? whole <>) (set->list part)))

;; Whether they have the same items.
(define (set=? a b) (and (subset? a b) (subset? b a)))

;; A list of the procedure's results on the items.
(define (set-map set procedure) (map procedure (set->list set)))

;; Calls the procedure on each item.
(define (set-for-each set procedure) (for-each procedure (set->list set)))
