;;; Showing results

;; What performance-table runs without #:methods.
(define %course-methods
  (list (list bfs #f) (list dfs #f) (list astar outofplace) (list astar manhattandistance)))

;; The same for a problem, which has no built-in heuristic.
(define %problem-methods (list (list bfs #f) (list dfs #f) (list ucs #f)))

;; What branching-table runs without #:methods.
(define %textbook-methods
  (list (list bfs #f #:goal-test 'early) (list astar outofplace) (list astar manhattan)))
