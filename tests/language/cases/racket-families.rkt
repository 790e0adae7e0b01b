#lang racket
(define-syntax-rule (show x ...) (begin (writeln x) ...))
(show (regexp-match #rx"(a+)(b)?" "xaac") (regexp-match* #rx"x*" "12x4x6") (regexp-split #rx"" "1é 3")
      (regexp-split #px"\\s*,\\s*" "a , b,,c") (regexp-match-positions "é(.)" "aéé\n" 2) (regexp-match #rx"a{2}\\d" "a{2}d")
      (regexp-replace* #px"(\\w)(\\d)" "a1 b2" "\\2&\\&\\1") (regexp-replace #rx"[]a-]+" "x]-ay" string-upcase)
      (regexp-match* #px"(?m:^[[:alpha:]]{,2}.)" "abc\nd\nef") (regexp-match? #rx"(?i:UP)" "up") (regexp-quote "a.b*")
      (string-split " 1  2 " #px"\\s+") (string-trim "--a-" #rx"-") (string-replace "a1b22" #px"\\d+" "&") #px"\\d"
      (match "r12" [(regexp #px"^r(\\d+)" (list _ n)) n]))
(define pairs '((a . 1) (b . 2)))
(show (dict-set pairs 'a 3) (dict-set pairs 'c 3) (dict-remove pairs 'a) (dict-update pairs 'z add1 0) (dict-ref #(7 8) 2 'no)
      (for/list ([(k v) (in-dict #(7 8))]) (+ k v)) (dict-count (dict-set* (hash) 1 2 3 4))
      (for/list ([(i x) (in-parallel (in-naturals) "ab")]) (list i x)) (sequence->list (in-sequences 2 '(a) #(b)))
      (1 2 . list . 3))
