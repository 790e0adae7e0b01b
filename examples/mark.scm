;; Marks a student's goal?, heuristics and search in plain Scheme, on the same seeded boards every time:
;;   taquin examples/mark.scm homework.scm
;; Without a file it marks student.scm. The student's code runs in this very process, with every
;; built-in at hand, so for a real class use `taquin mark`: see docs/marking.md.

;; A library has names of its own, which the student's definitions do not touch.
(define-library (marker)
  (export mark-homework)
  (begin
    (define passed 0)
    (define tried 0)

    (define (reason raised)
      (if (error-object? raised) (exn-message raised) (format "it raised ~a" raised)))

    ;; Keeps what the student's code prints out of the marks.
    (define (quietly thunk)
      (parameterize ((current-output-port (open-output-string))) (thunk)))

    ;; `exit` leaves every dynamic-wind first, and so can be turned back there.
    (define (without-exit thunk)
      (let/ec return
        (let ((fault "it exits"))
          (dynamic-wind void (lambda () (set! fault (thunk))) (lambda () (return fault))))))

    (define (in-program form) (eval form (interaction-environment)))

    (define (students name)
      (let ((value (in-program name)))
        (if (eq? value (builtin name)) (error (format "~a is not defined" name)) value)))

    ;; A test gives #f if all is well, and otherwise says what is wrong.
    (define (mark title test)
      (let ((fault (without-exit (lambda () (guard (raised (#t (reason raised))) (quietly test))))))
        (set! tried (+ tried 1))
        (unless fault (set! passed (+ passed 1)))
        (if fault (printf "wrong  ~a: ~a~n" title fault) (printf "right  ~a~n" title))))

    ;; The first fault on any of the boards.
    (define (on-boards boards test)
      (and (pair? boards)
           (let ((fault (guard (raised (#t (reason raised))) (test (car boards)))))
             (if fault (format "on ~a, ~a" (car boards) fault) (on-boards (cdr boards) test)))))

    (define (scrambles count most-steps)
      (map (lambda (seed) (scramble 3 3 (modulo seed (+ most-steps 1)) #:seed seed)) (iota count)))

    (define (agrees name)
      (let ((theirs (students name)))
        (on-boards (scrambles 200 30)
                   (lambda (board)
                     (let* ((wanted ((builtin name) board)) (given (theirs board)))
                       (and (not (if (boolean? wanted) (eq? (not given) (not wanted)) (= given wanted)))
                            (format "it gives ~a, not ~a" given wanted)))))))

    (define (admissible name)
      (let ((counterexample (cdr (assq 'counterexample (heuristic-verdict (students name))))))
        (and counterexample (format "it overestimates on ~a" counterexample))))

    ;; check-solution writes its reason to the error port.
    (define (finds-shortest queue-name heuristic boards)
      (let ((search (students 'search)) (queue-function (students queue-name)))
        (on-boards boards
                   (lambda (board)
                     (let ((moves (search (list (map list-copy board)) queue-function heuristic -1))
                           (port (open-output-string)))
                       (and (not (eq? 'shortest (parameterize ((current-error-port port))
                                                  (check-solution board moves))))
                            (read-line (open-input-string (get-output-string port)))))))))

    (define (mark-homework files)
      (in-program '(define (emergency-exit . status) (exit)))
      ;; `load` looks beside this script first. Through `eval` it looks only in the working folder.
      (mark "the file loads"
            (lambda () (if (null? files) (load "student.scm") (in-program `(load ,(car files)))) #f))
      (mark "goal?" (lambda () (agrees 'goal?)))
      (mark "outofplace" (lambda () (agrees 'outofplace)))
      (mark "outofplace is admissible" (lambda () (admissible 'outofplace)))
      (mark "manhattandistance" (lambda () (agrees 'manhattandistance)))
      (mark "bfs finds shortest solutions" (lambda () (finds-shortest 'bfs #f (scrambles 18 8))))
      (mark "astar finds shortest solutions" (lambda () (finds-shortest 'astar manhattan (scrambles 30 14))))
      (mark "the cutoff stops a search"
            (lambda ()
              (let ((moves ((students 'search) '(((1 2 3) (7 X 5) (8 4 6))) (students 'bfs) #f 3)))
                (and moves (format "with cutoff 3 it gives ~a, but this board needs 6 moves" moves)))))
      (printf "~a of ~a right~n" passed tried))))

(import (marker))
(mark-homework (cdr (command-line)))
