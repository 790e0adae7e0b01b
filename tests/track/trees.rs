//! `#:record` and `#:trace` on `track`. The built-in search, which prunes as `OWN` does, is the model.

use super::*;

const BUILT_IN: &str = "(builtin 'search)";

#[test]
fn the_trace_of_a_like_search_is_the_built_ins() {
    for trace in ["#t", "7"] {
        let own_trace = own(&format!("(track search #:trace {trace}) (search (list board) bfs #f -1)"));
        assert_eq!(own_trace, own(&format!("({BUILT_IN} (list board) bfs #f -1 #:trace {trace})")));
        assert!(own_trace.len() > 7);
    }
}

#[test]
fn the_tree_of_a_like_search_is_the_built_ins() {
    let tree = |search: &str| {
        let program =
            format!("{OWN}(define (h board) (manhattan board)) {search} (write-search-tree \"t.dot\")");
        let dot = typed(&[], &program).folder.read("t.dot").unwrap();
        dot.lines().filter(|line| line.contains("->")).map(str::to_owned).collect::<Vec<_>>()
    };
    for (method, room) in [("bfs #f", 40), ("astar h", 500)] {
        let own_tree = tree(&format!("(track search #:record {room}) (search (list board) {method} -1)"));
        assert_eq!(own_tree, tree(&format!("({BUILT_IN} (list board) {method} -1 #:record {room})")));
        assert!(own_tree.len() > 10);
    }
}

#[test]
fn the_frontier_is_traced_with_what_was_pruned() {
    let program = "(track search #:trace 'frontier) (void (search '(((1 2) (X 3))) bfs #f -1))";
    let rows: Vec<String> =
        own(program).iter().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        rows[2..],
        ["1 12/X3 0 - - 2 X2/13, 12/3X", "2 X2/13 1 - - 12/X3 2 12/3X, 2X/13", "3 12/3X 1 - -"]
    );
}

#[test]
fn a_search_that_deepens_is_traced_in_rounds_and_recorded_in_its_last() {
    let program =
        "(define (deepen board cutoff) (or (search (list board) dfs #f cutoff) (deepen board (+ cutoff 1))))
        (track deepen #:trace #t #:record 500) (void (deepen board 2)) (stats tested generated)
        (write-search-tree \"t.dot\") (write-report \"r.html\")";
    let run = typed(&[], &format!("{OWN}{program}"));
    // The counts are those of the built-in deepening.
    assert_holds(&run.stdout, &["round 5\n", "(222 341)\n"]);
    assert!(!run.stdout.contains("round 6"));
    assert_holds(
        &run.folder.read("r.html").unwrap(),
        &["own tree, as its calls of <code>expandState</code>", "could not be seen"],
    );
}

#[test]
fn max_frontier_is_the_longest_list_that_the_queue_function_gave() {
    let program = "(define longest 0)
        (define (measured queue-function)
          (lambda (old new h) (let ((queue (queue-function old new h))) (set! longest (max longest (length queue))) queue)))
        (define (in-place old new h) (append! old new))
        (define (beam old new h) (let ((all (astar old new h))) (take all (min 5 (length all)))))
        (define (second-in-line old new h) (if (null? old) new (cons (car old) (append new (cdr old)))))
        (track search)
        (for/list ((queue-function (list bfs dfs astar in-place beam second-in-line)))
          (set! longest 0)
          (search (list board) (measured queue-function) manhattan 9)
          (- longest (search-stat 'max-frontier)))";
    assert_eq!(own(program), ["(0 0 0 0 0 0)"]);
}

#[test]
fn moves_are_not_drawn_as_states() {
    let program = "(define (ways board) '(up down)) (define (mine board) (ways board) moves)
        (track mine #:expands ways #:record 9) (void (mine board)) (write-search-tree \"t.dot\")";
    let run = typed(&[], &format!("{OWN}{program}"));
    assert_holds(&run.stderr, &["there is no tree to show", "no search has recorded its tree"]);
}
