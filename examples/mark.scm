;; Marks a student's goal?, heuristics and search, on the same seeded boards every time:
;;   taquin examples/mark.scm homework.scm
;; Without a file it marks student.scm. For work that you do not trust, add
;;   --sandbox --time-limit 60 --memory-limit 1000

;; The student's file may redefine any name. So all of this is one `let`, which first takes its
;; own hold on the built-ins that homework is likely to replace.
(let ((right-goal? goal?) (right-outofplace outofplace) (right-manhattandistance manhattandistance)
      (manhattan manhattan) (scramble scramble) (check-solution check-solution)
      (heuristic-verdict heuristic-verdict)
      (map map) (for-each for-each) (list list) (iota iota) (assq assq) (eval eval)
      (files (cdr (command-line)))
      (passed 0)
      (tried 0))

  (define (text . items)
    (let ((port (open-output-string)))
      (for-each (lambda (item) (display item port)) items)
      (get-output-string port)))

  (define (reason raised)
    (if (error-object? raised)
        (apply text (error-object-message raised)
               (map (lambda (irritant) (text " " irritant)) (error-object-irritants raised)))
        (text "it raised " raised)))

  ;; Keeps what the student's code prints out of the marks.
  (define (quietly thunk)
    (parameterize ((current-output-port (open-output-string))) (thunk)))

  (define (students name)
    (let ((value (eval name (interaction-environment))))
      (if (eq? value (builtin name)) (error (text name " is not defined")) value)))

  ;; A test gives #f if all is well, and otherwise says what is wrong.
  (define (mark title test)
    (let ((fault (guard (raised (#t (reason raised))) (quietly test))))
      (set! tried (+ tried 1))
      (unless fault (set! passed (+ passed 1)))
      (display (if fault (text "wrong  " title ": " fault "\n") (text "right  " title "\n")))))

  ;; The first fault on any of the boards.
  (define (on-boards boards test)
    (and (pair? boards)
         (let ((fault (guard (raised (#t (reason raised))) (test (car boards)))))
           (if fault (text "on " (car boards) ", " fault) (on-boards (cdr boards) test)))))

  (define (scrambles count most-steps)
    (map (lambda (seed) (scramble 3 3 (modulo seed (+ most-steps 1)) #:seed seed)) (iota count)))

  (define (agrees name right)
    (let ((theirs (students name)))
      (on-boards (scrambles 200 30)
                 (lambda (board)
                   (let* ((given (theirs board)) (wanted (right board)))
                     (and (not (if (boolean? wanted) (eq? (not given) (not wanted)) (= given wanted)))
                          (text "it gives " given ", not " wanted)))))))

  (define (admissible name)
    (let ((counterexample (cdr (assq 'counterexample (heuristic-verdict (students name))))))
      (and counterexample (text "it overestimates on " counterexample))))

  ;; check-solution writes its reason to the error port.
  (define (finds-shortest queue-name heuristic boards)
    (let ((search (students 'search)) (queue-function (students queue-name)))
      (on-boards boards
                 (lambda (board)
                   (let ((moves (search (list board) queue-function heuristic -1))
                         (port (open-output-string)))
                     (and (not (eq? 'shortest (parameterize ((current-error-port port))
                                                (check-solution board moves))))
                          (read-line (open-input-string (get-output-string port)))))))))

  ;; `load` looks beside this script first. Through `eval` it looks only in the working folder.
  (mark "the file loads"
        (lambda ()
          (if (null? files) (load "student.scm") (eval `(load ,(car files)) (interaction-environment)))
          #f))
  (mark "goal?" (lambda () (agrees 'goal? right-goal?)))
  (mark "outofplace" (lambda () (agrees 'outofplace right-outofplace)))
  (mark "outofplace is admissible" (lambda () (admissible 'outofplace)))
  (mark "manhattandistance" (lambda () (agrees 'manhattandistance right-manhattandistance)))
  (mark "bfs finds shortest solutions" (lambda () (finds-shortest 'bfs #f (scrambles 18 8))))
  (mark "astar finds shortest solutions" (lambda () (finds-shortest 'astar manhattan (scrambles 30 14))))
  (mark "the cutoff stops a search"
        (lambda ()
          (let ((moves ((students 'search) '(((1 2 3) (7 X 5) (8 4 6))) (students 'bfs) #f 3)))
            (and moves (text "with cutoff 3 it gives " moves ", but this board needs 6 moves")))))
  (display (text passed " of " tried " right\n")))
