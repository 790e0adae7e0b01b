;;; Syntax

;; Binds formals, as of a `lambda`, to the values that the variable `all` holds.
(define-syntax %receive
  (syntax-rules ()
    ((_ () all . body) (let () (%value all 0 0) (let () . body)))
    ((_ (name ...) all . body) (let ((name (%value all (%index name) (%count name ...))) ...) . body))
    ((_ formals all . body) (apply (lambda formals . body) (%values->list all)))))

;; (receive (variable ...) expression body ...) Binds the expression's values for the body.
(define-syntax receive
  (syntax-rules ()
    ((_ formals expression first . body) (let ((all expression)) (%receive formals all first . body)))))

;; (let-values (((variable ...) expression) ...) body ...) Like `let`, for expressions that give
;; several values.
(define-syntax let-values
  (syntax-rules ()
    ((_ ((formals expression) ...) first . body)
     (%let-values (%nest (formals expression) ... ()) (let () first . body)))))

(define-syntax %let-values
  (syntax-rules ()
    ((_ () body) body)
    ((_ (formals expression more) body) (let ((all expression)) (%let-values more (%receive formals all body))))))

;; (let*-values (((variable ...) expression) ...) body ...) Like `let*`, for expressions that give
;; several values.
(define-syntax let*-values
  (syntax-rules ()
    ((_ ((formals expression) ...) first . body) (%nest (receive formals expression) ... (let () first . body)))))

;; (define-values (variable ...) expression) Defines a variable for each of the expression's values.
(define-syntax define-values
  (syntax-rules ()
    ((_ () expression) (define none (%value expression 0 0)))
    ((_ (name ...) expression)
     (begin (define all expression) (define name (%value all (%index name) (%count name ...))) ...))
    ((_ (name ... . rest) expression)
     (define-values (name ... rest) (receive (name ... . rest) expression (values name ... rest))))))

;; (set!-values (variable ...) expression) Gives each variable one of the expression's values.
(define-syntax set!-values
  (syntax-rules ()
    ((_ (name ...) expression)
     (let ((all expression)) (set! name (%value all (%index name) (%count name ...))) ...))))

;; (fluid-let ((variable value) ...) body ...) Assigns the variables while the body runs.
(define-syntax fluid-let
  (syntax-rules ()
    ((_ (((%identifier name) value) ...) first . body)
     (let* ((others (vector value ...))
            (swap! (lambda ()
                     (let ((other (vector-ref others (%index name))))
                       (vector-set! others (%index name) name)
                       (set! name other))
                     ...
                     (void))))
       (dynamic-wind swap! (lambda () first . body) swap!)))))

;; (and-let* ((variable value) ...) body ...) Like `let*`, but gives `#f` as soon as a value is `#f`.
(define-syntax and-let*
  (syntax-rules ()
    ((_ ()) #t)
    ((_ (clause ... (name ... value))) (and-let* (clause ...) value))
    ((_ (clause ... name)) (and-let* (clause ...) name))
    ((_ (clause ...) . body) (%nest (%and-let clause) ... (let () . body)))))

(define-syntax %and-let
  (syntax-rules ()
    ((_ (name value) then) (let ((name value)) (and name then)))
    ((_ (test) then) (and test then))
    ((_ name then) (and name then))))

;; (local (definition ...) body ...) Makes the definitions for the body alone.
(define-syntax local
  (syntax-rules ()
    ((_ (definition ...) first . body) (let () definition ... (let () first . body)))))

;; (named-lambda (name parameter ...) body ...) A `lambda` that prints with a name.
(define-syntax named-lambda
  (syntax-rules ()
    ((_ ((%identifier name) . formals) first . body) (let ((name (lambda formals first . body))) name))))

;; (define-integrable (name parameter ...) body ...) The same as `define`.
(define-syntax define-integrable define)

;; (define-syntax-rule (name . pattern) template) Defines a macro of one rule.
(define-syntax define-syntax-rule
  (syntax-rules ()
    ((_ ((%identifier name) . pattern) template) (define-syntax name (syntax-rules () ((_ . pattern) template))))))

;; What an `#!optional` parameter holds when its argument is left out.
(define #!default '#!default)

;; Whether the argument of an `#!optional` parameter was left out.
(define (default-object? parameter) (eq? parameter '#!default))

;; (lambda* (parameter ... #:optional parameter ... #:key parameter ...) body ...) Guile's way to
;; write optional and keyword parameters. Each is a name, or a name and its default in brackets.
(define-syntax lambda*
  (syntax-rules ()
    ((_ formals first . body) (%parameters #:guile formals () () () (first . body)))))

;; (define* (name parameter ...) body ...) Defines a `lambda*`.
(define-syntax define*
  (syntax-rules ()
    ((_ (name . formals) first . body) (define name (lambda* formals first . body)))
    ((_ name value) (define name value))))

;; The expander hands over each `lambda` that has more than plain parameters.
(define-syntax %lambda*
  (syntax-rules ()
    ((_ formals first . body) (%parameters #:required formals () () () (first . body)))))

;; Sorts parameters into the required, the optional as (name default), and those of keywords as
;; (keyword required? name default). The first argument says what a bare name is at this point.
(define-syntax %parameters
  (syntax-rules (#!optional #!rest)
    ((_ mode (#!optional . more) . sorted) (%parameters #:mit more . sorted))
    ((_ mode (#!rest rest) . sorted) (%parameters mode rest . sorted))
    ((_ #:required ((%keyword key) (name default) . more) required optional (keyed ...) body)
     (%parameters #:required more required optional (keyed ... (key #f name default)) body))
    ((_ #:required ((%keyword key) (%identifier name) . more) required optional (keyed ...) body)
     (%parameters #:required more required optional (keyed ... (key #t name #f)) body))
    ((_ mode (#:optional . more) . sorted) (%parameters #:optional more . sorted))
    ((_ mode (#:key . more) . sorted) (%parameters #:key more . sorted))
    ((_ mode (#:rest rest) . sorted) (%parameters mode rest . sorted))
    ((_ #:key ((name default) . more) required optional (keyed ...) body)
     (%parameters #:key more required optional (keyed ... (name #f name default)) body))
    ((_ #:key ((%identifier name) . more) . sorted) (%parameters #:key ((name #f) . more) . sorted))
    ((_ #:optional ((%identifier name) . more) . sorted) (%parameters #:optional ((name #f) . more) . sorted))
    ((_ #:mit ((%identifier name) . more) . sorted) (%parameters #:mit ((name '#!default) . more) . sorted))
    ((_ mode (((%identifier name) default) . more) required (optional ...) . sorted)
     (%parameters mode more required (optional ... (name default)) . sorted))
    ((_ mode ((%identifier name) . more) (required ...) () . sorted)
     (%parameters mode more (required ... name) () . sorted))
    ((_ mode ((%identifier name) . more) . sorted)
     (syntax-error "a required parameter cannot follow an optional one:" name))
    ((_ mode (other . more) . sorted) (syntax-error "expected a parameter's name, but got" other))
    ((_ mode rest required optional () body) (%optional-lambda required optional rest body))
    ((_ mode () . sorted) (%keyword-lambda #f unused . sorted))
    ((_ mode rest . sorted) (%keyword-lambda #t rest . sorted))))

;; A clause for each number of arguments, so that a call costs no more than any other.
(define-syntax %optional-lambda
  (syntax-rules ()
    ((_ (given ...) () rest body clause ...) (case-lambda clause ... ((given ... . rest) . body)))
    ((_ (given ...) ((name default) . more) rest body clause ...)
     (%optional-lambda (given ... name) more rest body
                       clause ... ((given ...) (let* ((name default) . more) (%no-rest rest . body)))))))

(define-syntax %no-rest
  (syntax-rules ()
    ((_ () . body) (let () . body))
    ((_ rest . body) (let ((rest '())) . body))))

(define-syntax %keyword-lambda
  (syntax-rules ()
    ((_ rest? rest (required ...) ((optional default) ...) ((key required? keyed key-default) ...) body)
     (lambda arguments
       (let* ((slots (%sort-arguments arguments
                                      '#((%count required ...) (%count optional ...) rest? (key required?) ...)))
              (required (vector-ref slots (%index required))) ...
              (optional (%slot slots (%index optional required ...) default)) ...
              (keyed (%slot slots (%index keyed required ... optional ...) key-default)) ...
              (rest (vector-ref slots (%count required ... optional ... keyed ...))))
         . body)))))

(define-syntax %slot
  (syntax-rules ()
    ((_ slots index default) (let ((given (vector-ref slots index))) (if (eq? given '#!default) default given)))))
