(define from-a-file 'included)
