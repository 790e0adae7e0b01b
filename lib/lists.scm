;;; Lists

;; (map procedure list ...) The procedure's results on the lists' items, as far as the shortest goes.
(define map
  (case-lambda
    ((procedure items)
     (let loop ((rest items))
       (cond ((pair? rest) (let ((result (procedure (car rest)))) (cons result (loop (cdr rest)))))
             ((null? rest) '())
             (else (%wrong-type "a list" items)))))
    ((procedure first . others)
     (let loop ((lists (cons first others)))
       (if (%all-pairs? lists)
           (let ((result (apply procedure (map car lists)))) (cons result (loop (map cdr lists))))
           '())))))

;; (for-each procedure list ...) Calls the procedure on the lists' items, in order.
(define for-each
  (case-lambda
    ((procedure items)
     (let loop ((rest items))
       (cond ((pair? rest) (procedure (car rest)) (loop (cdr rest)))
             ((not (null? rest)) (%wrong-type "a list" items)))))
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
