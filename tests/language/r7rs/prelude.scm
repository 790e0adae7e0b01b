;; What each section of the suite starts with.

(define-syntax test-error
  (syntax-rules ()
    ((_ expression) (test raised (guard (e (#t 'raised)) expression)))))

(define-syntax test-near
  (syntax-rules ()
    ((_ expected expression) (test #t (< (abs (- expected expression)) 1e-9)))))

;; For checks where Guile 3.0 departs from the report, or leaves a choice that Taquin makes otherwise.
(define-syntax except-in-guile
  (syntax-rules ()
    ((_ form ...) (cond-expand (guile (begin)) (else form ...)))))

(define (written x)
  (let ((port (open-output-string))) (write x port) (get-output-string port)))

(define (parsed text) (read (open-input-string text)))
