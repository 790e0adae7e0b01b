;;; Regular expressions

(define (%regexp pattern) (if (string? pattern) (regexp pattern) pattern))

(define (%matches pattern text start end all?)
  (%regexp-matches (%regexp pattern) text start (or end (string-length text)) all?))

(define (%texts-at places text) (map (lambda (place) (and place (substring text (car place) (cdr place)))) places))

;; (regexp-match-positions pattern string [start end]) For the first match and each of its groups, a
;; pair of the start and the end; or `#f`. A pattern may be a string.
(define (regexp-match-positions pattern text [start 0] [end #f])
  (let ((found (%matches pattern text start end #f))) (and (pair? found) (car found))))

;; (regexp-match pattern string [start end]) A list of the first match's text and its groups', or `#f`.
(define (regexp-match pattern text [start 0] [end #f])
  (let ((places (regexp-match-positions pattern text start end))) (and places (%texts-at places text))))

;; (regexp-match? pattern string [start end]) Whether it matches anywhere.
(define (regexp-match? pattern text [start 0] [end #f]) (pair? (%matches pattern text start end #f)))

;; Whether its first match is the whole string.
(define (regexp-match-exact? pattern text)
  (let ((places (regexp-match-positions pattern text))) (and places (equal? (car places) (cons 0 (string-length text))))))

;; (regexp-match* pattern string [start end] [#:match-select procedure]) The text of every match, or
;; what the procedure takes from the list of that and its groups'.
(define (regexp-match* pattern text [start 0] [end #f] #:match-select [select car])
  (map (lambda (places) (select (%texts-at places text))) (%matches pattern text start end #t)))

;; (regexp-match-positions* pattern string [start end] [#:match-select procedure]) The start and end of every match.
(define (regexp-match-positions* pattern text [start 0] [end #f] #:match-select [select car])
  (map select (%matches pattern text start end #t)))

;; The texts before, between and after the matches.
(define (%gaps matches text start end)
  (map (cut substring text <> <>) (cons start (map cdar matches)) (append (map caar matches) (list end))))

;; (regexp-split pattern string [start end]) The parts between the matches, empty ones too.
(define (regexp-split pattern text [start 0] [end (string-length text)])
  (%gaps (%matches pattern text start end #t) text start (or end (string-length text))))

(define %insertion #px"&|\\\\(\\d+|[&\\\\$])?")

;; In an insertion, & and \0 stand for the match, \1 for its first group, and \$ for nothing.
(define (%inserter insertion)
  (cond ((procedure? insertion) insertion)
        ((not (regexp-match? %insertion insertion)) (const insertion))
        (else
         (lambda groups
           (regexp-replace* %insertion insertion
                            (lambda (all escaped)
                              (let ((index (if escaped (string->number escaped) 0)))
                                (cond (index (or (and (< index (length groups)) (list-ref groups index)) ""))
                                      ((string=? escaped "$") "")
                                      (else escaped)))))))))

(define (%replace matches text insert)
  (let ((gaps (%gaps matches text 0 (string-length text))))
    (string-append* (car gaps) (append-map (lambda (places gap) (list (insert places) gap)) matches (cdr gaps)))))

(define (%replace-with insertion matches text)
  (let ((insert (%inserter insertion)))
    (%replace matches text (lambda (places) (apply insert (%texts-at places text))))))

;; The string with the first match replaced. In the insertion, `&` is the match and `\\1` its first
;; group; or it is a procedure of the match and the groups.
(define (regexp-replace pattern text insertion) (%replace-with insertion (%matches pattern text 0 #f #f) text))

;; (regexp-replace* pattern string insertion [start end]) Like `regexp-replace`, for every match.
(define (regexp-replace* pattern text insertion [start 0] [end #f])
  (%replace-with insertion (%matches pattern text start end #t) text))

;; The string after a `regexp-replace*` for each list of a pattern and an insertion.
(define (regexp-replaces text replacements)
  (fold (lambda (replacement text) (regexp-replace* (car replacement) text (cadr replacement))) text replacements))

;; A pattern that matches just this text.
(define (regexp-quote text) (regexp-replace* #rx"[][.*?+|(){}\\$^]" text "\\\\&"))

;; An insertion that stands for just this text.
(define (regexp-replace-quote text) (regexp-replace* #rx"[&\\]" text "\\\\&"))

;; What `string-trim` and `string-split` do with a regular expression.
(define (%repeated pattern repeat?) (if repeat? (%regexp-around "(?:" pattern ")+") pattern))

(define (%trim-matches text pattern left? right?)
  (let ((text (if left? (regexp-replace (%regexp-around "^(?:" pattern ")") text "") text)))
    (if right? (regexp-replace (%regexp-around "(?:" pattern ")$") text "") text)))

;; (string-normalize-spaces string) Its words, with one space between them.
(define (string-normalize-spaces text) (string-join (string-split text)))

;; Guile's match is a vector of the string, and the places of the whole and of each group.
(define (%guile-matches pattern text start all?)
  (map (cut apply vector text <>) (%matches (if (string? pattern) (%posix-regexp pattern) pattern) text start #f all?)))

;; For `make-regexp`: capitals and small letters are alike.
(define regexp/icase "(?i)")

;; For `make-regexp`: `^` and `$` match at each line, and `.` stays within one.
(define regexp/newline "(?m-s)")

;; For `make-regexp`: the notation that it has anyway.
(define regexp/extended "")

;; Guile's regular expression, in POSIX's extended notation.
(define (make-regexp pattern . flags) (%regexp-around (string-append* flags) (%posix-regexp pattern) ""))

;; (string-match pattern string [start]) Guile's first match, for `match:substring` and its kin; or `#f`.
(define (string-match pattern text [start 0])
  (let ((found (%guile-matches pattern text start #f))) (and (pair? found) (car found))))
(define regexp-exec string-match)

;; Every match, as from `string-match`.
(define (list-matches pattern text) (%guile-matches pattern text 0 #t))

;; Calls `(procedure match result)` for each of `list-matches`.
(define (fold-matches pattern text start procedure) (fold procedure start (list-matches pattern text)))

(define (%match-place match group) (vector-ref match (+ (%natural group) 1)))

;; (match:start match [group]) Where the match or its group starts, or `#f`.
(define (match:start match [group 0]) (and=> (%match-place match group) car))

;; (match:end match [group]) Where the match or its group ends, or `#f`.
(define (match:end match [group 0]) (and=> (%match-place match group) cdr))

;; (match:substring match [group]) The text of the match or its group, or `#f`.
(define (match:substring match [group 0]) (car (%texts-at (list (%match-place match group)) (match:string match))))

;; The string that was searched.
(define (match:string match) (vector-ref match 0))

;; The text before the match.
(define (match:prefix match) (substring (match:string match) 0 (match:start match)))

;; The text after the match.
(define (match:suffix match) (substring (match:string match) (match:end match)))

;; The number of groups, and one for the whole.
(define (match:count match) (- (vector-length match) 1))

(define (%substitute port match items before after)
  (for ((item (in-list items)))
    (cond ((eq? item 'post) (after))
          ((eq? item 'pre) (display before port))
          ((procedure? item) (display (item match) port))
          (else (display (if (integer? item) (or (match:substring match item) "") item) port)))))

(define (%to-port-or-string port write) (if port (write port) (call-with-output-string write)))

;; Writes the items to the port, or with `#f` to a string. An item is a string, a group's number, or
;; `'pre` or `'post` for the text before or after the match.
(define (regexp-substitute port match . items)
  (%to-port-or-string
   port (lambda (port) (%substitute port match items (match:prefix match) (cut display (match:suffix match) port)))))

;; Like `regexp-substitute`, but `'post` goes on to the next match, and an item may be a procedure of the match.
(define (regexp-substitute/global port pattern text . items)
  (%to-port-or-string
   port
   (lambda (port)
     (let next ((matches (list-matches pattern text)) (start 0))
       (if (null? matches)
           (display (substring text start) port)
           (%substitute port (car matches) items (substring text start (match:start (car matches)))
                        (lambda () (next (cdr matches) (match:end (car matches))))))))))
