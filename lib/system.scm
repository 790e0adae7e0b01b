;;; The system

;; The variable's value, or `#f`.
(define (get-environment-variable name)
  (unless (string? name) (%wrong-type "a string" name))
  (assoc-ref (get-environment-variables) name))
(define getenv get-environment-variable)

;; A vector of the arguments after the script's name.
(define (current-command-line-arguments) (list->vector (drop (command-line) (min 1 (length (command-line))))))

;; The whole seconds since 1970.
(define (current-seconds) (exact-floor (current-second)))
(define current-time current-seconds)

;; The whole milliseconds since 1970.
(define (current-milliseconds) (exact-floor (current-inexact-milliseconds)))

;; The milliseconds since 1970, with their fraction.
(define (current-inexact-milliseconds) (* 1000 (current-second)))
(define real-time current-inexact-milliseconds)

;; The whole milliseconds of CPU time that the program has used.
(define (current-process-milliseconds) (exact-floor (* 1000 (runtime))))

(define get-internal-real-time current-jiffy)

;; The microseconds of CPU time that the program has used.
(define (get-internal-run-time) (exact-floor (* (runtime) (jiffies-per-second))))

;; A million.
(define internal-time-units-per-second (jiffies-per-second))

;; Four values: a list of the procedure's results on the arguments; its CPU time and its real time,
;; in milliseconds; and 0, since the collector's time is not counted apart.
(define (time-apply procedure arguments)
  (let* ((cpu (runtime))
         (real (current-jiffy))
         (results (%values->list (apply procedure arguments))))
    (values results (exact-round (* 1000 (- (runtime) cpu))) (exact-round (/ (- (current-jiffy) real) 1000)) 0)))

;; (time body ...) Runs the body, prints the milliseconds that it took, and gives its value.
(define-syntax time
  (syntax-rules () ((_ first . body) (%time (lambda () first . body)))))

(define (%time thunk)
  (receive (results cpu real collecting) (time-apply thunk '())
    (printf "cpu time: ~a real time: ~a~n" cpu real)
    (apply values results)))

;; Calls the thunk, and then `(receiver cpu 0 real)` with the milliseconds that it took.
(define (with-timings thunk receiver)
  (receive (results cpu real collecting) (time-apply thunk '())
    (receiver cpu collecting real)
    (apply values results)))
