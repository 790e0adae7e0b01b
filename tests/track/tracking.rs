//! `track`: what is logged of a call, whatever it is given and however it ends.

use super::*;

#[test]
fn a_search_on_built_in_states_has_the_textbook_counts() {
    let program = "(track search) (length (search (list board) bfs #f -1))
        (stats method heuristic outcome length proven-shortest tested expanded generated queued max-frontier cost)
        (length (search (list board) astar manhattandistance -1)) (stats method heuristic tested)";
    assert_eq!(
        own(program),
        ["6", "(bfs #f solved 6 #t 107 106 285 #f 67 6)", "6", "(astar manhattandistance 11)"]
    );
}

/// The outcome and the length that are logged when a search of `board` gives each of `results`.
fn logged(results: &[&str]) -> Vec<String> {
    let calls: String = results
        .iter()
        .map(|result| format!("(void (give board (lambda () {result}))) (stats outcome length)\n"))
        .collect();
    own(&format!(
        "(define (give board result) (result)) (track give)
         (struct step (tile way))
         (define boards (map (lambda (count) (apply-moves board (take moves count))) (iota 7)))
         {calls}"
    ))
}

#[test]
fn moves_are_replayed_in_whatever_form_they_come() {
    let results = [
        "moves",
        "(map cdr moves)",
        "(map (lambda (move) (cons (caddr move) (cadr move))) moves)",
        "(map (lambda (move) (apply step (cdr move))) moves)",
        "(map cadr moves)",
        "'(up right down left left up)",
        "'(\"Down\" \"Left\" \"Up\" \"Right\" \"Right\" \"Down\")",
        "\"DLURRD\"",
        "(list->vector moves)",
        "(list moves 107 0.25)",
        "(cons moves 107)",
        "(list 'solved moves)",
        "(values moves 107)",
        "(list boards 7)",
        "boards",
        "(cdr boards)",
        "(map (lambda (board) (step board 0)) boards)",
    ];
    assert_eq!(logged(&results), ["(solved 6)"; 17]);
    assert_eq!(
        logged(&["#f", "'()", "'failure", "\"No solution\"", "(values #f 107)", "'(() 107)"]),
        ["(exhausted #f)"; 6]
    );
    let wrong =
        ["(reverse moves)", "(cdr moves)", "(cons '(move 1 up) moves)", "(reverse boards)", "(cddr boards)"];
    assert_eq!(logged(&wrong), ["(wrong #f)"; 5]);
}

#[test]
fn what_is_no_answer_is_unchecked() {
    let results = [
        "(void)",
        "#t",
        "6",
        "'found",
        "\"Solved within the cutoff, no errors\"",
        "(lambda () moves)",
        "(last boards)",
        "(list (last boards))",
        "(apply append (last boards))",
        "(list moves boards)",
        "(list (last boards) moves 6)",
        "'(6 107 285)",
        "'((2 1) (2 0))",
        "(fold step #f boards)",
        "(fold (lambda (board parent) (list board parent)) #f boards)",
        "(begin (goal? (last boards)) '())",
        "(let ((ring (list 1 2))) (set-cdr! (cdr ring) ring) ring)",
    ];
    assert_eq!(logged(&results), ["(unchecked #f)"; 17]);
}

#[test]
fn the_answer_can_be_picked_from_any_shape() {
    let program = "(define (give board result) (result))
        (track give #:answer cadr)
        (void (give board (lambda () (list board moves 6)))) (stats outcome)
        (void (give board (lambda () #f))) (stats outcome)
        (void (give board (lambda () 5))) (stats outcome)
        (track give #:answer (lambda (open closed) closed))
        (void (give board (lambda () (values '() moves)))) (stats outcome)";
    assert_eq!(own(program), ["(solved)", "(exhausted)", "(unchecked)", "(solved)"]);
}

#[test]
fn any_of_several_starts_may_be_solved() {
    let program = "(track search) (search (list board '((1 2 3) (4 5 6) (7 X 8))) bfs #f -1)
        (stats outcome length proven-shortest)";
    assert_eq!(own(program), ["((move 8 left))", "(solved 1 #t)"]);
}

#[test]
fn a_goal_that_was_not_seen_is_not_guessed() {
    let program =
        "(define goal-state '((1 2 3) (8 X 4) (7 6 5))) (define (give board answer) answer) (track give)
        (void (give '((1 2 3) (8 6 4) (7 X 5)) '((move 6 down)))) (stats outcome)
        (void (give '((1 2 3) (8 6 4) (7 X 5)) #f)) (stats outcome)";
    assert_eq!(own(program), ["(unchecked)", "(exhausted)"]);
}

#[test]
fn tracking_changes_no_value_and_sees_calls_through_data() {
    let program = "(define (goal? board) #f)
        (define (expandState board [extra 0]) (list 1 2))
        (define (h board) 0)
        (define (mine board queue-function heuristic)
          ((car kept) board)
          ((cadr kept) board)
          (list (map eq? kept (list goal? expandState mine queue-function heuristic))
                (map object-name kept)
                (map (cut hash-ref table <> #f) kept)
                (procedure-arity-includes? goal? 2)))
        (define kept (list goal? expandState mine bfs h))
        (define table (make-hasheq (map cons kept (iota 5))))
        (define plain (mine board bfs h))
        (track mine)
        (equal? plain (mine board bfs h)) (stats tested expanded generated)";
    assert_eq!(own(program), ["#t", "(1 1 3)"]);
}

#[test]
fn the_report_says_why_an_answer_is_wrong_or_not_the_shortest() {
    let program = "(define (give board result) result) (track give)
        (give board (reverse moves)) (give board (take moves 5)) (give board (void))
        (give board (append '((move 2 down) (move 2 up)) moves)) (stats outcome length proven-shortest)";
    let run = typed(&["--report", "r.html"], &format!("{OWN}{program}"));
    assert_holds(&run.stdout, &["(solved 8 #f)"]);
    assert_holds(
        &run.folder.read("r.html").unwrap(),
        &["in the reverse order", "and the goal is", "it returned nothing"],
    );
}

#[test]
fn the_start_is_found_however_it_is_wrapped() {
    let starts = [
        "board",
        "(list (list 0 '() board))",
        "(cons 0 board)",
        "(vector (node #f board))",
        "(box '#(#(1 2 3) #(7 0 5) #(8 4 6)))",
        "'((1 2 3 7 blank 5 8 4 6) ())",
        "'#(1 2 3 7 9 5 8 4 6)",
        "(expandState board)",
    ];
    let calls: String = starts.iter().map(|start| format!("(void (give {start})) (stats outcome)")).collect();
    assert_eq!(
        own(&format!("(struct node (parent board)) (define (give start) moves) (track give) {calls}")),
        ["(solved)"; 8]
    );
}

#[test]
fn the_goal_is_the_one_in_force_or_among_the_arguments() {
    let program = "(define (give board . more) (if (null? more) '() '(4))) (track give)
        (define near (apply-moves board (take moves 1)))
        (void (give board near)) (stats outcome length)
        (void (parameterize ((current-goal board)) (give board))) (stats outcome length)
        (void (give '((1 2 3) (4 5 6) (8 7 X)))) (stats outcome length)";
    assert_eq!(own(program), ["(solved 1)", "(solved 0)", "(unsolvable #f)"]);
}

#[test]
fn what_cannot_be_seen_is_not_zero_until_it_is_named() {
    let program = "
        (define (done? board) (equal? board (goal-board 3 3)))
        (define (children board) (list 1 2 3))
        (define (mine board h) (done? board) (done? board) (children board) moves)
        (track mine) (void (mine board manhattan)) (stats method heuristic tested expanded generated)
        (track mine #:tests done? #:expands children) (void (mine board #f)) (stats method heuristic tested expanded generated)
        (define (generic start test expand) (test start) (expand start) #f)
        (track generic) (void (generic board goal? expandState)) (stats method tested expanded generated)
        (track search) (search (list (goal-board 3 3)) bfs #f -1) (stats outcome tested expanded generated)";
    assert_eq!(
        own(program),
        ["(mine manhattan #f #f #f)", "(mine #f 2 1 4)", "(generic 1 1 5)", "()", "(solved 1 0 1)"]
    );
}

#[test]
fn any_spelling_is_counted_and_one_that_wraps_another_counts_once() {
    let program = "
        (define (Expand_State board) (list 1 2 3))
        (define (expand-state board) (Expand_State board))
        (define (mine board) (expand-state board) (Expand_State 'other) moves)
        (track mine) (void (mine board)) (stats expanded generated)";
    assert_eq!(own(program), ["(2 7)"]);
}

#[test]
fn the_outcome_wrong_comes_with_its_reason() {
    let notes = |program: &str| {
        typed(&[], &format!("{OWN}(define (search . arguments) (reverse moves)) (track search) {program}"))
            .stderr
    };
    let call = "(search (list board) bfs #f -1)";
    assert_eq!(notes(&format!("{call} (search-stat 'tested)")), "");
    let table = "(performance-table (list board board) #:search search #:methods (list (list bfs #f)))";
    for program in [&format!("{call} (search-stats)"), &format!("{call} (search-stat 'outcome)"), table] {
        let note = notes(program);
        assert_holds(&note, &["the answer of bfs is wrong", "in the reverse order"]);
        assert_eq!(note.lines().count(), 1, "{note}");
    }
}

#[test]
fn inner_calls_add_to_the_outermost_and_stay_tail_calls() {
    let program = "
        (define (deepen board cutoff) (or (search (list board) bfs #f cutoff) (deepen board (+ cutoff 1))))
        (track deepen search)
        (define rounds (map (lambda (cutoff) (search (list board) bfs #f cutoff) (search-stat 'tested)) '(4 5 6)))
        (clear-search-log!)
        (length (deepen board 4)) (length (search-log)) (= (search-stat 'tested) (apply + rounds))
        (define (ping board n) (if (= n 0) moves (pong board n)))
        (define (pong board n) (goal? board) (ping board (- n 1)))
        (track ping pong)
        (void (with-limits #f 1 (ping board 1000000))) (stats method outcome tested)";
    assert_eq!(own(program), ["6", "1", "#t", "(ping solved 1000000)"]);
}

#[test]
fn new_definitions_are_tracked_until_untrack() {
    let program = "
        (define before (list goal? expandState search))
        (track search)
        (define (search boards . others) (goal? (car boards)) moves)
        (define (goal? board) #f)
        search
        (void (search (list board))) (stats tested)
        (track search) (void (search (list board))) (length (search-log))
        (eq? expandState (cadr before))
        (untrack search) (void (search (list board)))
        (define (search boards) moves) (void (search (list board)))
        (track search) (length (search-log))";
    assert_eq!(own(program), ["#<procedure search>", "(1)", "2", "#t", "2"]);
}

#[test]
fn a_call_that_never_returns_is_logged_with_its_counts() {
    let program = "(define (mine board then) (goal? board) (goal? board) (then)) (track mine)
        (define test goal?)
        (define (spin) (spin))
        (define (after) (list (length (search-log)) (stats outcome tested) (eq? test (builtin 'goal?))))
        (mine board (lambda () (car 'uncaught)))\n (after)
        (guard (e (#t (after))) (mine board (lambda () (error \"caught outside\"))))
        (begin (call/cc (lambda (leave) (mine board leave))) (after))
        (guard (e (#t (after))) (with-limits 0.05 #f (mine board spin)))
        (guard (e (#t (after))) (with-limits #f 1 (mine board (lambda () (make-vector 1000000 0)))))
        (with-exception-handler (lambda (e) moves)
          (lambda () (guard (e (#f #f)) (mine board (lambda () (raise-continuable 'out-and-in)))) (after)))";
    let run = typed(&["--report", "r.html"], &format!("{OWN}{program}"));
    let outcomes = ["interrupted", "interrupted", "interrupted", "time-limit", "memory-limit", "solved"];
    let wanted: String =
        (1..).zip(outcomes).map(|(count, outcome)| format!("({count} ({outcome} 2) #t)\n")).collect();
    assert_eq!(run.stdout, wanted);
    assert_holds(
        &run.folder.read("r.html").unwrap(),
        &["expected a pair, but got uncaught", "caught outside"],
    );
}

#[test]
fn errors_read_as_they_do_without_tracking() {
    let program = "(define (mine board) (list (goal? board) (expandState 5)))\n(mine board)\n(mine)\n(search '(oops) bfs #f -1)";
    let errors = |first: &str| {
        let program = program.replacen('\n', &format!("\n{first}\n"), 1);
        let errors = typed(&[], &format!("{OWN}{program}")).stderr;
        errors.lines().filter(|line| !line.starts_with("note:")).collect::<Vec<_>>().join("\n")
    };
    assert_eq!(errors("(track mine search)"), errors(""));
    assert_eq!(errors("").matches("error: ").count(), 3);
}

#[test]
fn a_continuation_may_go_back_in_for_another_solution() {
    let program = "(define again #f)
        (define (mine board) (goal? board) (call/cc (lambda (k) (set! again k))) (goal? board) moves)
        (track mine)
        (let ((count 0)) (mine board) (set! count (+ count 1)) (if (< count 3) (again #f) count))
        (stats outcome tested)";
    assert_eq!(own(program), ["3", "(solved 4)"]);
}

#[test]
fn report_tracks_the_programs_search_unasked() {
    let run = typed(
        &["--report", "r.html"],
        &format!("{OWN}(begin (search (list board) bfs #f -1) (stats tested))"),
    );
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("(107)\n", "wrote r.html\n"));
    assert_holds(&run.folder.read("r.html").unwrap(), &["1 search"]);

    let endless = "(define (search boards) (goal? (car boards)) (search boards)) (search '(((1 2) (X 3))))";
    let run = typed(&["--report", "r.html", "--time-limit", "0.3"], endless);
    assert_holds(&run.folder.read("r.html").unwrap(), &["1 search", "time limit"]);
}

#[test]
fn report_leaves_alone_a_search_that_is_none_or_only_hands_on() {
    let program = "(define (search n items) (and (memv n items) #t))
        (count (lambda (n) (search n '(1 2 3))) (iota 1000)) (length (search-log))
        (define (search board) ((builtin 'search) board bfs #f -1))
        (length (search '((1 2 3) (7 X 5) (8 4 6)))) (length (search-log)) (search-stat 'max-frontier)";
    let run = typed(&["--report", "r.html"], program);
    assert_eq!(run.stdout, "3\n0\n6\n1\n67\n");
}

#[test]
fn a_problem_stands_where_a_board_does() {
    let program = "(define roads (graph-problem '((s a 1) (s g 9) (a g 2)) 's 'g))
        (track search) (search (list roads) bfs #f -1) (stats outcome length cost)
        (search (list roads) ucs #f 0) (stats outcome)
        (define (guess problem) '(a)) (track guess) (void (guess roads)) (stats outcome)";
    assert_eq!(own(program), ["(g)", "(solved 1 9)", "#f", "(exhausted)", "(wrong)"]);
}

#[test]
fn track_refuses_what_is_no_procedure() {
    let errors = typed(
        &[],
        &format!(
            "{OWN}(track board)\n(track 'search)\n(track search #:test goal?)\n(track search #:tests 5)"
        ),
    )
    .stderr;
    assert_holds(
        &errors,
        &["track: expected a procedure", "with no quote", "did you mean #:tests?", "own for track to count"],
    );
}

#[test]
fn nothing_is_lost_when_values_move() {
    let program = "(track search #:record 9) (void (with-limits 100 50 (search '(((1 2) (X 3))) bfs #f -1))) (stats outcome length)
        (performance-table (list '((1 2) (X 3)) (graph-problem '((s g)) 's 'g)) #:search search #:methods (list (list dfs #f)) #:format 'csv)";
    let mut command = assert_cmd::Command::new(folder::BINARY);
    let output =
        command.env("TAQUIN_COLLECT_ALWAYS", "1").write_stdin(format!("{OWN}{program}")).output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    assert_eq!(
        (out.lines().next(), out.matches("deepening\",solved,1,").count()),
        (Some("(solved 1)"), 2),
        "{out}"
    );
}

#[test]
fn rounds_are_not_guessed_for_a_board_that_is_changed_in_place() {
    let program = "(define (expandState cells) '(left right))
        (define (mine cells)
          (for ((turn 3)) (expandState cells) (vector-swap! cells 7 8))
          #f)
        (define (vector-swap! cells i j)
          (let ((tile (vector-ref cells i))) (vector-set! cells i (vector-ref cells j)) (vector-set! cells j tile)))
        (track mine) (void (mine (vector 1 2 3 4 5 6 7 0 8))) (stats expanded generated)";
    assert_eq!(own(program), ["(3 #f)"]);
}
