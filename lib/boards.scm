;;; Boards and states

;; (current-goal) A parameter: the goal in force, or #f for the tiles in order with the blank last.
;; Set it for a stretch of code with `parameterize`. Inside a search it is that search's goal.
(define current-goal (%goal-parameter %checked-goal))
