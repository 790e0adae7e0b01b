//! What the report says must be true, and plain to a student.

use super::*;

#[test]
fn an_unsolvable_board_is_explained_and_its_other_goal_drawn() {
    assert_holds(
        &Folder::new().text("(search '((2 1 3) (4 5 6) (7 8 X)) bfs #f -1)"),
        &["the goal is 1 swap away, and the blank 0 cells", "1 2 3 8 4 7 6 5 It can reach this goal, snail"],
    );
}

#[test]
fn a_value_has_the_digits_that_show_its_fault() {
    let text = Folder::new().text("(check-heuristic (lambda (b) (* 1.004 (manhattan b))) #:size '(2 2))");
    assert_holds(&text, &["It gives 1.004 for this board, which is 1 move from the goal"]);
    let text = Folder::new().text(
        "(check-heuristic (table-heuristic '((s 0.30002) (g 0))) #:problem (graph-problem '((s g 0.3)) 's 'g))",
    );
    assert_holds(&text, &["It gives 0.30002 for this value, which has a path to a goal that costs 0.3 ."]);
}

#[test]
fn a_plot_has_true_values_or_marks_those_off_its_scale() {
    // The farthest 2×2 board is 6 moves from the goal, and so is its Manhattan distance.
    let check =
        |value| Folder::new().report(&format!("(check-heuristic (lambda (b) {value}) #:size '(2 2))"));
    let large = check("(* 100 (manhattan b))");
    assert_holds(&visible_text(&large), &["0 100 200 300 400 500 600 0 1 2 3 4 5 6 true distance"]);
    assert!(!large.contains("over clipped"));
    let infinite = check("(if (= (manhattan b) 3) +inf.0 (manhattan b))");
    assert_holds(&visible_text(&infinite), &["6 ∞", "A triangle marks", "+inf.0"]);
    let mean = infinite.split_once("class=\"mean\" d=\"").unwrap().1.split_once('"').unwrap().0;
    // The line runs from 0 to 2, and from 4 to 6.
    assert_eq!(mean.replace(|c: char| !c.is_alphabetic(), ""), "MLLMLL");
    assert_eq!(infinite.matches("over clipped").count(), 1);
}

#[test]
fn a_plot_of_small_costs_has_a_scale_to_match() {
    let text = Folder::new().text(
        "(check-heuristic (lambda (value) 0) #:problem (graph-problem '((s a 0.001) (a g 0.002)) 's 'g))",
    );
    assert_holds(&text, &["0 0.0005 0.001 0.0015 0.002 0.0025 0.003 true cost"]);
}

#[test]
fn a_check_shows_the_inconsistent_step_and_the_goal() {
    let text = Folder::new().text(&format!(
        "{PROBLEMS} (check-heuristic exam-h #:problem exam) (check-heuristic manhattan #:goal '((X 1) (2 3)))"
    ));
    assert_holds(
        &text,
        &["a → c It falls from 5 to 1 with the one step c , which costs 1", "for the goal ((X 1) (2 3))"],
    );
}

#[test]
fn green_goes_only_to_a_shortest_solution_and_has_a_key() {
    let page = Folder::new().report(&format!(
        "(define (run method) (search '((8 6 7) (2 5 4) (3 X 1)) method manhattan -1) (search-stat 'tested))
         (unless (< (run greedy) (run astar)) (error \"greedy was to test fewer\"))
         (guard (e (#t #f)) (search {B} bfs #f -1 #:node-limit 50)) (search {B} astar manhattan -1) (search {B} bfs #f -1)"
    ));
    // On the first board, astar is alone with its 31 moves, and no search tested more.
    let rows = page.split("<tr>").filter_map(|row| row.split_once("</tr>")).map(|row| row.0);
    let marked: Vec<&str> = rows.filter(|row| row.contains("<mark>")).collect();
    assert!(marked.len() == 1 && marked[0].contains("#s4"), "{marked:?}");
    assert_holds(
        &visible_text(&page),
        &[
            "+n moves beyond the shortest found",
            "green the fewest tested, of those with the shortest",
            "gave up or failed",
        ],
    );
}

#[test]
fn one_search_is_compared_with_nothing() {
    let text = Folder::new().text(&format!("(search {B} astar manhattan -1)"));
    assert!(!text.contains("Comparison") && !text.contains("log scale"), "{text}");
}

/// The hardest board needs 31 moves, and B needs 13.
#[test]
fn a_built_in_search_is_held_against_the_shortest_solution() {
    let text = Folder::new().text(&format!(
        "(search '((8 6 7) (2 5 4) (3 X 1)) greedy manhattan -1) (search {B} astar (lambda (b) 0) -1) (search {B} bfs #f 5)"
    ));
    assert_holds(
        &text,
        &[
            "a shorter one exists, of 31",
            "13 moves none is shorter",
            "no solution within the cutoff of 5 moves. A longer one exists: the shortest has 13 moves",
        ],
    );
}

#[test]
fn an_error_in_a_heuristic_is_shown_and_the_fast_solver_is_explained() {
    let text = Folder::new().text(&format!(
        "(guard (e (#t #f)) (search {B} astar (lambda (b) (car 5)) -1)) (solve (random-board 10 10 #:seed 1) #:fast #t)"
    ));
    assert_holds(&text, &["It ended in an error car: expected a pair", "a 10×10 board", "the fast solver"]);
    assert!(!text.contains("interrupted") && !text.contains("Heuristic none"), "{text}");
}

/// Its shortest solution has 15 moves, which a closed list hides from a depth-first search.
#[test]
fn a_longer_solution_is_promised_only_where_the_shortest_is_longer() {
    let search = "(search '((2 1 3) (5 4 X) (7 8 6)) dfs #f 15 #:prune 'expanded";
    let crowd = "(do ((i 0 (+ i 1))) ((= i 60)) (search '((1 2) (X 3)) bfs #f -1))";
    for program in
        [format!("{search} #:move-cost (lambda (tile direction) 2))"), format!("{search}) {crowd}")]
    {
        assert_holds(&Folder::new().text(&program), &["Yet a solution exists: the shortest has 15 moves"]);
    }
}

#[test]
fn a_problems_solution_is_held_against_the_cheapest() {
    let folder = Folder::new();
    let on_a_graph =
        folder.text(&format!("{PROBLEMS} (search exam astar exam-h -1) (search exam bfs #f -1)"));
    assert_holds(
        &on_a_graph,
        &["at a cost of 6 none is cheaper", "at a cost of 9 a cheaper one exists, of 6"],
    );
    let search = format!("{PROBLEMS} (define (h value) 0) (search jugs astar h -1)");
    assert_holds(&folder.text(&search), &["whether a cheaper one exists is not known"]);
    assert_holds(
        &folder.text(&format!("{search} (search jugs ucs #f -1)")).replacen("none is", "", 1),
        &["none is cheaper"],
    );
    assert_holds(&folder.text(&format!("{search} (check-heuristic h #:problem jugs)")), &["none is cheaper"]);
}

#[test]
fn a_solution_without_a_replay_says_why() {
    let folder = Folder::new();
    let count_to =
        |goal| format!("(search (make-problem 0 (lambda (n) (list (list 'on (+ n 1)))) {goal}) bfs #f -1)");
    assert_holds(&folder.text(&count_to(3000)), &["too long to be drawn and replayed"]);
    let crowded =
        folder.report(&format!("(do ((i 0 (+ i 1))) ((= i 61)) {}) {}", count_to(3), count_to(100)));
    assert_eq!(crowded.matches("class=\"start replay\"").count(), 61);
    assert_eq!(crowded.matches("replays only the smallest").count(), 1);
}

#[test]
fn a_text_has_headings_lists_and_tables_and_keeps_its_stars() {
    let page = Folder::new().report(
        r##"(report-text "# A <b>\nA* and IDA*, h*(n)\n  go on.\n3. one\n   more\n4. two\n\n| a | b |\n|--|--|\n| 1 | 2 |\n\nbfs    10\nastar   2")"##,
    );
    assert_holds(
        &page,
        &[
            "<h2>A &lt;b&gt;</h2><p class=\"lines\">A* and IDA*, h*(n)\n  go on.</p>",
            "value=\"3\">one\n   more</li>",
            "<tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr>",
            ">bfs    10\nastar   2</pre>",
        ],
    );
}

#[test]
fn a_heuristic_that_is_never_called_is_not_named() {
    let text = Folder::new().text(&format!("(search {B} bfs manhattan -1)"));
    assert_holds(&text, &["1 bfs built-in search", "Heuristic none"]);
}
