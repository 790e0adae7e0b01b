;;; Input and output

;; (format [destination] text value ...) The text with values in place of `~a` (as `display` prints
;; them) and `~s` (as `write` does), and a new line for `~n` or `~%`. With a port or `#t` as the
;; destination, it is printed instead.
(define (format first . more)
  (cond ((string? first) (%format first more))
        ((or (null? more) (not (or (boolean? first) (port? first)))) (%wrong-type "a format string" first))
        ((not first) (%format (car more) (cdr more)))
        (else (apply fprintf (if (port? first) first (current-output-port)) more))))
(define simple-format format)

;; (printf text value ...) Prints what `format` gives.
(define (printf text . items) (write-string (%format text items)))

;; (fprintf port text value ...) Prints what `format` gives to a port.
(define (fprintf port text . items) (write-string (%format text items) port))

;; (eprintf text value ...) Prints what `format` gives to the error port.
(define (eprintf text . items) (write-string (%format text items) (current-error-port)))

;; (displayln x [port]) Like `display`, and ends the line.
(define (displayln x [port (current-output-port)]) (display x port) (newline port))

;; (writeln x [port]) Like `write`, and ends the line.
(define (writeln x [port (current-output-port)]) (write x port) (newline port))
(define write-line writeln)

;; What reading gives at the end of the input.
(define eof (eof-object))

;; Calls the procedure on the port, and closes that when it returns.
(define (call-with-port port procedure)
  (let ((result (procedure port))) (close-port port) result))

;; Calls the procedure on a port that reads the file.
(define (call-with-input-file file procedure) (call-with-port (open-input-file file) procedure))

;; (call-with-output-file file procedure [#:exists mode]) Calls the procedure on a port that writes the file.
(define (call-with-output-file file procedure #:exists [exists 'replace] #:mode [mode 'text])
  (call-with-port (open-output-file file #:exists exists) procedure))

(define (%reading thunk) (lambda (port) (parameterize ((current-input-port port)) (thunk))))
(define (%writing thunk) (lambda (port) (parameterize ((current-output-port port)) (thunk))))

;; Calls the thunk with the file as the current input.
(define (with-input-from-file file thunk) (call-with-input-file file (%reading thunk)))

;; (with-output-to-file file thunk [#:exists mode]) Calls the thunk with the file as the current output.
(define (with-output-to-file file thunk . options) (apply call-with-output-file file (%writing thunk) options))

;; Calls the procedure on a port that reads the string.
(define (call-with-input-string string procedure) (procedure (open-input-string string)))

;; Calls the thunk with the string as the current input.
(define (with-input-from-string string thunk) (call-with-input-string string (%reading thunk)))

;; What the procedure writes to the port that it is called on.
(define (call-with-output-string procedure)
  (let ((port (open-output-string))) (procedure port) (get-output-string port)))

;; What the thunk prints.
(define (with-output-to-string thunk) (call-with-output-string (%writing thunk)))

;; (port->list [reader port]) All that `read`, or another reader, gives until the input ends.
(define (port->list [reader read] [port (current-input-port)])
  (let loop ((items '()))
    (let ((item (reader port)))
      (if (eof-object? item) (reverse items) (loop (cons item items))))))

;; (port->lines [port]) The lines that are left.
(define (port->lines [port (current-input-port)]) (port->list read-line port))

;; (port->string [port]) The text that is left.
(define (port->string [port (current-input-port)]) (list->string (port->list read-char port)))

;; The data in the file, as `read` gives them.
(define (file->list file) (call-with-input-file file (lambda (port) (port->list read port))))

;; The first datum in the file.
(define (file->value file) (call-with-input-file file read))

;; The file's lines.
(define (file->lines file) (call-with-input-file file port->lines))

;; The file's text.
(define (file->string file) (call-with-input-file file port->string))
