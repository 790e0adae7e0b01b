;;; MIT Scheme

;; Whether every item passes the test.
(define (for-all? items test) (and (every test items) #t))

;; Whether some item passes the test.
(define (there-exists? items test) (and (any test items) #t))

;; What follows `#\` when the character is written, as a string.
(define (char->name character)
  (if (char? character) (substring (format "~s" character) 2) (%wrong-type "a character" character)))

;; The character that is written with this after `#\`.
(define (name->char name)
  (guard (error ((read-error? error) (%wrong-type "the name of a character" name)))
    (read (open-input-string (string-append "#\\" name)))))

(define char-code char->integer)

;; Whether its number is below 128.
(define (char-ascii? character) (< (char->integer character) 128))

;; Programs set this to quieten `load`, which in Taquin prints nothing anyway.
(define load/suppress-loading-message? #t)

(define delq! delq)
(define delv delete)
(define del-assq! del-assq)
(define del-assv! del-assv)
(define del-assoc! del-assoc)
