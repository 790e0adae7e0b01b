;; R7RS 6.13 and 6.14: input, output and the system
(import (scheme base) (scheme write) (scheme read) (scheme file) (scheme load) (scheme time) (scheme process-context))
(include "../check.scm")
(include "prelude.scm")

(define (text-of procedure) (let ((port (open-output-string))) (procedure port) (get-output-string port)))
(define (bytes-of procedure) (let ((port (open-output-bytevector))) (procedure port) (get-output-bytevector port)))

;; Calls each reader in turn on one port.
(define (read-with port . readers)
  (let loop ((readers readers))
    (if (null? readers)
        '()
        (let ((item ((car readers) port))) (cons (if (eof-object? item) 'end item) (loop (cdr readers)))))))

;; 6.13.1 Ports
(test (#t #t #t #f) (list (input-port? (current-input-port)) (output-port? (current-output-port)) (output-port? (current-error-port)) (port? "a")))
(test (#t #t #t #f) (let ((p (open-input-string ""))) (list (port? p) (input-port? p) (textual-port? p) (output-port? p))))
(test (#t #t) (list (binary-port? (open-input-bytevector #u8())) (binary-port? (open-output-bytevector))))
(test (#t #f) (let* ((p (open-input-string "a")) (before (input-port-open? p))) (close-input-port p) (list before (input-port-open? p))))
(test (#t #f) (let* ((p (open-output-string)) (before (output-port-open? p))) (close-output-port p) (close-port p) (list before (output-port-open? p))))
(test-error (let ((p (open-input-string "a"))) (close-port p) (read-char p)))
(test-error (let ((p (open-output-string))) (close-port p) (write 'a p)))
(test (a #f) (let* ((p (open-input-string "a")) (item (call-with-port p read))) (list item (input-port-open? p))))
(test "piece by piece" (text-of (lambda (port) (parameterize ((current-output-port port)) (display "piece") (display " by piece")))))

;; Files, in the working folder
(test #f (file-exists? "scratch"))
(call-with-output-file "scratch" (lambda (port) (write '(a "b") port) (newline port)))
(test (#t (a "b")) (list (file-exists? "scratch") (call-with-input-file "scratch" read)))
(delete-file "scratch")
(with-output-to-file "scratch" (lambda () (write '(define loaded 7))))
(test (define loaded 7) (with-input-from-file "scratch" read))
(except-in-guile (load "scratch") (test 7 loaded))
(delete-file "scratch")
(call-with-port (open-binary-output-file "scratch") (lambda (port) (write-bytevector #u8(0 255 10) port)))
(test #u8(0 255 10) (call-with-port (open-binary-input-file "scratch") (lambda (port) (read-bytevector 9 port))))
(delete-file "scratch")
(test #f (file-exists? "scratch"))
(test-error (delete-file "scratch"))

;; 6.13.2 Input
(test (a (b "c") 1.5 end) (read-with (open-input-string " a (b \"c\") 1.5 ; no more") read read read read))
(test (#\a #\a #\λ end end) (read-with (open-input-string "aλ") peek-char read-char read-char peek-char read-char))
(test (a #\space "b") (read-with (open-input-string "a b") read read-char read-line))
(test ("one" "" "three" end) (read-with (open-input-string "one\n\nthree") read-line read-line read-line read-line))
(except-in-guile (test ("a" "b" "c") (read-with (open-input-string "a\r\nb\rc") read-line read-line read-line)))
(test ("ab" "c" end) (let ((two (lambda (port) (read-string 2 port)))) (read-with (open-input-string "abc") two two two)))
(test (#t #t #f) (list (char-ready? (open-input-string "a")) (eof-object? (eof-object)) (eof-object? #f)))
(test (#t 1 1 2 end) (read-with (open-input-bytevector #u8(1 2)) u8-ready? peek-u8 read-u8 read-u8 read-u8))
(test (#u8(1 2) #u8(3) end) (let ((two (lambda (port) (read-bytevector 2 port)))) (read-with (open-input-bytevector #u8(1 2 3)) two two two)))
(test (2 #u8(0 7 8 0)) (let* ((b (make-bytevector 4 0)) (n (read-bytevector! b (open-input-bytevector #u8(7 8 9)) 1 3))) (list n b)))
(test #t (eof-object? (read-bytevector! (make-bytevector 1) (open-input-bytevector #u8()))))

;; 6.13.3 Output
(test "(a \"b\\\"\\\\\\n\" #\\c #\\space 1.5 #(1 ()) (1 . 2) #t)" (written '(a "b\"\\\n" #\c #\space 1.5 #(1 ()) (1 . 2) #t)))
(test "(a b c)" (text-of (lambda (port) (display '(a "b" #\c) port))))
(except-in-guile
 (test "(|a b| || |1| |.| #u8(1 2))" (written '(|a b| || |1| |.| #u8(1 2))))
 (test "#0=(1 . #0#)" (let ((x (list 1))) (set-cdr! x x) (written x)))
 (test "(#0=(1) #0#)" (let ((x (list 1))) (text-of (lambda (port) (write-shared (list x x) port))))))
(test "((1) (1))" (let ((x (list 1))) (written (list x x))))
(test "((1) (1))" (let ((x (list 1))) (text-of (lambda (port) (write-simple (list x x) port)))))
(test "a\nbcd" (text-of (lambda (port) (write-char #\a port) (newline port) (write-string "abc" port 1) (write-string "cde" port 1 2) (flush-output-port port))))
(test #u8(1 3 4 3) (bytes-of (lambda (port) (write-u8 1 port) (write-bytevector #u8(2 3 4) port 1) (write-bytevector #u8(2 3 4) port 1 2))))

;; 6.14 System interface
(test #t (string? (car (command-line))))
(test #t (equal? (get-environment-variable "PATH") (cdr (assoc "PATH" (get-environment-variables)))))
(test #f (get-environment-variable "NO SUCH VARIABLE"))
(test (#t #t #t) (list (> (current-second) 1e9) (exact-integer? (current-jiffy)) (exact-integer? (jiffies-per-second))))
(test #t (and (memq 'r7rs (features)) #t))

(end-of-suite)
