;; R7RS 5.2 and 5.6: import declarations and libraries
(import (scheme base) (scheme write)
        (rename (suite user) (bump! push!))
        (except (suite counter) next!)
        (prefix (suite counter) c:)
        (rename (only (scheme base) car) (car head)))
(include "../check.scm")

(define (hidden x) 'mine)
(define count 100)
(test 1 (c:next!))
(test 2 (push!))
(test (2 2 100) (list (current) (c:current) count))
(test (a a) (twice 'a))
(test (included r7rs) (list from-a-file chosen))
(test 1 (head '(1 2)))

(end-of-suite)
