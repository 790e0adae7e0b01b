//! `performance-table #:search`, the names in tables, and the report's own words.

use super::*;

const METHODS: &str = "
    (define (bfs queue new heuristic) (append queue new))
    (define (dfs queue new heuristic) (append new queue))
    (define (astar queue new heuristic) ((builtin 'astar) queue new heuristic))
    (define (OutOfPlace board) 999)
    (define (manhattandistance board) ((builtin 'manhattandistance) board))\n";

/// The method, outcome, length, tested, generated and max-frontier of a CSV table's rows.
fn rows(lines: &[String]) -> Vec<&str> {
    lines
        .iter()
        .filter_map(|line| line.split_once(',')?.1.rsplit_once(','))
        .map(|(row, _)| row)
        .skip(1)
        .collect()
}

#[test]
fn the_default_rows_are_the_programs_own() {
    let table = own(&format!("{METHODS}(performance-table (list board) #:search search #:format 'csv)"));
    let wanted = [
        "bfs,solved,6,107,285,67",
        "\"dfs, deepening\",solved,6,222,341,8",
        "astar OutOfPlace,solved,6,107,285,67",
        "astar manhattandistance,solved,6,11,30,11",
    ];
    assert_eq!(rows(&table), wanted);
}

#[test]
fn the_default_rows_are_found_in_any_spelling() {
    let methods = METHODS
        .replace("(astar", "(A*")
        .replace("OutOfPlace", "outOfPlace")
        .replace("(manhattand", "(manhattan_d");
    let table = own(&format!("{methods}(performance-table (list board) #:search search #:format 'csv)"));
    assert_eq!(
        rows(&table)[2..],
        ["A* outOfPlace,solved,6,107,285,67", "A* manhattan_distance,solved,6,11,30,11"]
    );
}

#[test]
fn dfs_gets_growing_cutoffs_unless_told_otherwise() {
    let program = "(define (dfs . arguments) #f)
        (define (search boards queue heuristic cutoff) (display cutoff (current-error-port)) (if (= cutoff 4) moves '()))
        (performance-table (list board) #:search search #:methods (list (list dfs #f) (list dfs #f #:deepen #f)))";
    let run = typed(&[], &format!("{OWN}{program}"));
    assert_eq!(run.stderr, "234-1");
    assert_holds(&run.stdout, &["exhausted"]);
}

#[test]
fn a_row_that_reaches_a_limit_does_not_end_the_table() {
    let program = "(define (stuck . arguments) (guard (e (#t (stuck))) (let spin () (spin))))
        (define (hungry . arguments) (let loop ((all '())) (loop (cons (make-vector 1000 0) all))))
        (performance-table (list board) #:search search #:format 'csv
          #:methods (list (list stuck #f #:time-limit 0.1) (list hungry #f #:memory-limit 2) (list bfs #f)))";
    assert_eq!(
        rows(&own(program)),
        ["stuck,time-limit,,1,5,", "hungry,memory-limit,,1,5,", "bfs,solved,6,107,285,67"]
    );
}

#[test]
fn what_a_table_cannot_do_is_said() {
    let program = "(define (expandState state) '())
        (performance-table (list board) #:search search)
        (performance-table (list board) #:search 'search)
        (define (bfs queue new heuristic) (append queue new))
        (performance-table (list board) #:search search #:prune 'none)";
    assert_holds(
        &typed(&[], &format!("{OWN}{program}")).stderr,
        &[
            "defines none of the default methods",
            "#:search takes a procedure",
            "leaves out",
            "#:prune is an option of the built-in search",
        ],
    );
}

#[test]
fn procedures_of_one_name_are_told_apart_but_not_in_search_stats() {
    let program = "(define (beam width) (lambda (queue new h) (let ((all (astar queue new h))) (take all (min width (length all))))))
        (define (methods)
          (list (list (beam 10) manhattan) (list (beam 100) manhattan)
                (list astar (lambda (board) 0)) (list astar (lambda (board) (manhattan board)))
                (list astar (max-heuristic manhattan gaschnig)) (list astar (max-heuristic manhattan outofplace))))
        (performance-table '(((1 2) (X 3))) #:methods (methods) #:format 'csv)
        (performance-table '(((1 2) (X 3))) #:methods (methods) #:format 'csv)
        (map (lambda (stats) (map cdr (take stats 2))) (take (search-log) 4))";
    let printed = lines(program);
    let names: Vec<&str> = printed
        .iter()
        .filter(|line| line.contains("solved"))
        .filter_map(|line| line.split(',').nth(1))
        .collect();
    let once = [
        "lambda [10] manhattan",
        "lambda [100] manhattan",
        "astar lambda",
        "astar lambda #2",
        "astar max-heuristic",
        "astar max-heuristic #2",
    ];
    assert_eq!(names, [once, once].concat());
    assert_eq!(
        printed.last().unwrap(),
        "((lambda manhattan) (lambda manhattan) (astar lambda) (astar lambda))"
    );
}

#[test]
fn the_report_has_each_rows_own_call_and_the_authors_words() {
    let program = "(void (solve '((1 2) (X 3)))) (report-text \"a draft\") (clear-search-log!)
        (report-text \"1 < 2\")
        (performance-table '(((1 2) (X 3))) #:methods (list (list (weighted-astar 2) manhattan #:ties 'deepest)))
        (guard (e (#t #f)) (search '((1 2) (X 3)) astar (lambda (board) (error \"no\" (* 6 7))) -1))
        (write-report \"r.html\" #:author \"<Kim>\")";
    let page = typed(&[], program).folder.read("r.html").unwrap();
    let call = "(search '((1 2) (X 3)) (weighted-astar 2) manhattan -1 #:ties 'deepest)";
    assert_holds(&page, &["2 searches", "1 &lt; 2", "&lt;Kim&gt;", call, "no 42"]);
    assert!(!page.contains("a draft"));
}

#[test]
fn a_hosts_report_has_the_title_that_was_last_written() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut scheme = taquin::Interpreter::new();
    scheme.eval(&format!("(write-report {:?} #:title \"Lab 1\")", folder.path().join("r.html"))).unwrap();
    assert_holds(&scheme.report().html(), &["<h1>Lab 1</h1>"]);
}
