;; Every strategy on one board, as tree search and as graph search.
;;
;;     taquin examples/strategies.scm --report strategies.html

(define board '((7 4 2) (8 1 3) (5 X 6)))

(define strategies
  (list (list bfs #f)
        (list bfs #f #:goal-test 'early)
        (list dfs #f #:deepen #f)       ; plain depth-first search
        (list dfs #f)                   ; iterative deepening
        (list ucs #f)
        (list greedy outofplace)
        (list greedy manhattandistance)
        (list astar outofplace)
        (list astar manhattandistance)))

(display "Tree search keeps no record of the boards that it has seen. Depth-first and greedy\n")
(display "search then go round in circles, until the node limit stops them.\n\n")
(performance-table (list board) #:methods strategies #:prune 'none #:node-limit 3000000)

(display "\nGraph search drops a board that it has reached before, so every strategy ends.\n")
(display "Depth-first and greedy search still miss the shortest solution.\n\n")
(performance-table (list board) #:methods strategies)

(display "\nThe shortest solution:\n\n")
(show-solution board (search board astar manhattan -1 #:record 40))

(display "\nMean states generated, and the effective branching factor b*, on 100 boards of each depth:\n\n")
(branching-table #:depths '(6 8 10 12 14 16 18 20 22 24) #:samples 100)
