;; Three missionaries and three cannibals cross a river in a boat for two. The cannibals must never
;; outnumber the missionaries on either bank.

;; A value says who is on the near bank, and where the boat is: (missionaries cannibals boat).
(define (safe? m c)
  (and (<= 0 m 3) (<= 0 c 3)
       (or (= m 0) (>= m c))
       (or (= m 3) (>= (- 3 m) (- 3 c)))))

(define (crossings bank)
  (match-let* (((list m c boat) bank)
               (way (if (eq? boat 'near) - +)))
    (for/list ((load '((1 0) (2 0) (0 1) (0 2) (1 1)))
               #:when (safe? (way m (first load)) (way c (second load))))
      (list load (list (way m (first load)) (way c (second load)) (if (eq? boat 'near) 'far 'near))))))

(define (draw bank)
  (match-let (((list m c boat) bank))
    (string-append (make-string m #\M) (make-string c #\C)
                   (if (eq? boat 'near) " \\_/ ~~~ " " ~~~ \\_/ ")
                   (make-string (- 3 m) #\M) (make-string (- 3 c) #\C))))

(define river (make-problem '(3 3 near) crossings '(0 0 far) #:show draw))

(show-solution river (search river bfs #f -1))
(performance-table river)
