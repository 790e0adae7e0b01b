;; R7RS 2 and 7.1: lexical conventions
(import (scheme base) (scheme write) (scheme read) (scheme eval) (scheme inexact))
(include "../check.scm")
(include "prelude.scm")

;; 2.1 Identifiers
(test ("..." "+" "+soup+" "<=?" "->string" "a34kTMNs" "lambda" "list->vector" "q" "V17a" "-" "-a" ".a" "+.a" "a.b" "a@b")
      (map symbol->string '(... + +soup+ <=? ->string a34kTMNs lambda list->vector q V17a - -a .a +.a a.b a@b)))
(test "!$%&*/:<=>?^_~" (symbol->string '!$%&*/:<=>?^_~))
(test "two words" (symbol->string '|two words|))
(test "two words" (symbol->string '|two\x20;words|))
(test "" (symbol->string '||))
(test "a|b\t" (symbol->string '|a\|b\t|))
(test #t (eq? 'Hello '|H\x65;llo|))
(test #f (eq? 'abc 'ABC))
(test (abc ABC) (parsed "(#!fold-case ABC #!no-fold-case ABC)"))
(test "λx" (symbol->string 'λx))

;; 2.2 Whitespace and comments
(test (a b) (parsed "(a ; to the end of the line\n b)"))
(test (a b) (parsed "(a #| outer #| nested |# still |# b)"))
(test (a d) (parsed "(a #;(b c) d)"))
(test (a d) (parsed "(a #; #; b c d)"))
(test (a . c) (parsed "(a . #;b c)"))
(test (a . b) (parsed "(a . b #;c)"))
(test (a "b" c) (parsed "(a\"b\"c)"))
(test (1 2) (parsed "(1\t\r\n2)"))

;; 2.3 Other notations
(test (quote a) (parsed "'a"))
(test (quasiquote (a (unquote b) (unquote-splicing c))) (parsed "`(a ,b ,@c)"))
(test (a b c) '(a . (b . (c . ()))))
(test (#t #t #f #f) (parsed "(#t #true #f #false)"))
(test (1 2 3) (vector->list '#(1 2 3)))
(test 255 (bytevector-u8-ref #u8(0 255) 1))
(test (7 8 127 27 10 0 13 32 9) (map char->integer '(#\alarm #\backspace #\delete #\escape #\newline #\null #\return #\space #\tab)))
(test (955 40 120 59) (map char->integer '(#\x03BB #\( #\x #\;)))
(test (7 8 9 10 13 34 92 124 955) (map char->integer (string->list "\a\b\t\n\r\"\\\|\x3bb;")))
(test "one line" (parsed "\"one \\\n    line\""))
(test-error (parsed "(a b"))
(test-error (parsed "\"open"))
(test-error (parsed "(a . b c)"))
(test-error (parsed "#\\nosuchname"))

;; 2.4 Datum labels
(except-in-guile
 (test #t (let ((x (parsed "#0=(a b . #0#)"))) (eq? x (cddr x))))
 (test #t (let ((x (parsed "(#1=(p q) #1#)"))) (eq? (car x) (cadr x))))
 (test #t (let ((x (parsed "#0=#(1 #0#)"))) (eq? x (vector-ref x 1))))
 (test a (eval (parsed "(car (cddr '#0=(a b . #0#)))") (environment '(scheme base))))
 (test-error (parsed "(#0# #0=a)")))

;; 7.1.1 Numbers
(test (5 15 10 255 255 -255) '(#b101 #o17 #d10 #xff #XFF #x-ff))
(test (3/2 0.75 1000 16.0 16) '(#e1.5 #i3/4 #e1e3 #i#x10 #x#e10))
(test (0.5 5.0 -0.5 1000.0 0.012 100.0 5) '(.5 5. -.5 1e3 1.2e-2 1E+2 +5))
(test (2/3 -1/2 2) '(4/6 -2/4 6/3))
(test (#t #t #t) (list (infinite? +inf.0) (negative? -inf.0) (nan? +nan.0)))
(test #t (= 123456789012345678901234567890 (+ (* 123456789012345 (expt 10 15)) 678901234567890)))

(end-of-suite)
