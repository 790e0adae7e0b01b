;;; Syntax

;; (module+ name form ...) Runs the forms if the name is `main`, and otherwise skips them, as
;; `racket FILE` does.
(define-syntax module+
  (syntax-rules (main)
    ((_ main form ...) (begin form ...))
    ((_ (%identifier name) form ...) (begin))))

;; (module* name language form ...) Like `module+`; the language is ignored.
(define-syntax module*
  (syntax-rules () ((_ name language form ...) (module+ name form ...))))

;; (module name language form ...) Runs the forms as part of the program; a `test` module is skipped.
(define-syntax module
  (syntax-rules (test)
    ((_ test . rest) (begin))
    ((_ (%identifier name) language form ...) (begin form ...))))

;; (declare declaration ...) MIT's hints to its compiler, which are ignored.
(define-syntax declare
  (syntax-rules () ((_ declaration ...) (begin))))

;; MIT's way to load an optional part. Whatever Taquin has is there already.
(define (load-option name) (void))

;; (use-modules module ...) Guile's `import`. After `(ice-9 match)`, `match` takes Guile's patterns.
(define-syntax use-modules
  (syntax-rules ()
    ((_) (begin))
    ((_ ((name ...) #:select (picked ...)) . more)
     (begin (use-modules (name ...)) (%select (name ...) picked) ... (use-modules . more)))
    ((_ ((name ...) #:prefix prefix-name) . more) (begin (import (prefix (name ...) prefix-name)) (use-modules . more)))
    ((_ ((name ...)) . more) (use-modules (name ...) . more))
    ((_ (family name) . more) (begin (%use-module name family name) (use-modules . more)))
    ((_ name . more) (begin (import name) (use-modules . more)))))

(define-syntax %use-module
  (syntax-rules (ice-9 match)
    ((_ model ice-9 match) (%use-guile-match model))
    ((_ model . name) (import name))))

(define-syntax %select
  (syntax-rules ()
    ((_ library (old . new)) (import (rename library (old new))))
    ((_ library name) (begin))))
