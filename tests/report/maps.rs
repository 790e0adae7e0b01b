//! The search on the map, as far as it shows without a browser.

use super::*;

pub const EXAM: &str = "
    (define exam (graph-problem '((s a 1) (s b 1) (s g 9) (a c 1) (b c 3) (c g 4)) 's 'g #:directed #t))
    (define exam-h (table-heuristic '((s 2) (a 5) (b 1) (c 1) (g 0))))";

/// A square grid with a wall in every other cell of every third row, and a few more, from corner to corner.
pub fn field(side: usize, options: &str) -> String {
    format!(
        r"(define (field-cell row col) (if (and (= 1 (modulo row 3)) (< (modulo (+ (* row row) col) 7) 5) (< row {last})) #\# #\space))
          (define field
            (grid-problem (map (lambda (row) (list->string (map (lambda (col) (field-cell row col)) (iota {side})))) (iota {side}))
                          '(0 0) '({last} {last}) {options}))",
        last = side - 1
    )
}

/// The text between the first `from` and the next `to`.
fn between<'a>(page: &'a str, from: &str, to: &str) -> &'a str {
    page.split_once(from).unwrap().1.split_once(to).unwrap().0
}

/// The cells, as (row, column), that paths of runs such as `m2 1h3` cover.
fn covered(paths: &str) -> Vec<(i32, i32)> {
    let mut cells = Vec::new();
    for path in paths.split(" d=\"").skip(1).map(|rest| rest.split_once('"').unwrap().0) {
        let (mut row, mut col) = (0, 0);
        for run in path.split('m').skip(1) {
            let numbers: Vec<i32> = run.split([' ', 'h']).map(|number| number.parse().unwrap()).collect();
            row += numbers[1];
            col += numbers[0];
            cells.extend((col..col + numbers[2]).map(|col| (row, col)));
            col += numbers[2];
        }
    }
    cells.sort();
    cells
}

/// Worked by hand: A* goes along the top row and then down, and leaves (1 0) waiting.
#[test]
fn without_a_script_the_picture_is_the_finished_search() {
    let page = Folder::new()
        .report(r#"(search (grid-problem '("S  " " # " " #G") #\S #\G) astar manhattan -1 #:ties 'deepest)"#);
    assert_eq!(covered(between(&page, "class=\"walls\"", "</g>")), [(1, 1), (2, 1)]);
    assert_eq!(covered(between(&page, "class=\"shading\"", "</g>")), [(0, 0), (0, 1), (0, 2), (1, 2)]);
    assert_holds(&page, &[r#"class="fringe" d="M0 1h0""#, r#"class="route" d="M0 0l2 0l0 2""#]);
    assert_holds(&visible_text(&page), &["4 expanded · 4 steps", "none is cheaper"]);
}

/// Worked by hand. The heuristic is inconsistent at a, so c and g are each reached again by a cheaper path.
#[test]
fn a_graph_has_its_costs_its_estimates_and_its_table() {
    let page = Folder::new().report(&format!("{EXAM} (search exam astar exam-h -1)"));
    let key = between(&page, "class=\"panels\"", "class=\"key\"");
    assert_eq!(key.matches("<polygon points").count(), 6);
    assert_holds(
        &visible_text(&format!("<body>{}<script>", key.replace("<del>", "~"))),
        &[
            "1 1 9 1 3 4 s h 2 1 a h 5 4 b h 1 2 g h 0 6 c h 1 5",
            "1 s 0 2 2 b 2 , a 6 , g 9 \
             2 b 1 1 2 c 5 , a 6 , g 9 \
             3 c 4 1 5 a 6 , g 8 , ~g 9 \
             4 a 1 5 6 c 3 , g 8 , ~g 9 \
             5 c 2 1 3 g 6 , ~g 8 , ~g 9 \
             6 g 6 0 6 ~g 8 , ~g 9",
        ],
    );
    // The question has the same graph, with nothing of the search.
    let question = between(&page, "class=\"questions\"", "class=\"panels\"");
    assert!(question.contains(">h 5<") && key.contains("link route") && !question.contains("route"));
}

#[test]
fn a_small_graph_has_every_round_and_its_whole_frontier() {
    let folder = Folder::new();
    let star =
        "(define star (graph-problem (map (lambda (n) (list 0 n (+ 1000 (/ n 10.)))) (iota 40 1)) 0 40))";
    let program = format!("{star} (search star ucs #f -1 #:trace 'frontier)");
    assert_holds(&folder.eval(&program), &["2 [1000.2], 3 [1000.3], 4 [1000.4]", "39 [1003.9], 40 [1004]\n"]);
    assert_holds(&folder.text(&program), &["1 0 0 1 1000.1 , 2 1000.2 ,", "39 1003.9 , 40 1004 2 1"]);
    let rounds = folder.text("(search (graph-problem '((s a) (a b) (b g)) 's 'g #:directed #t) dfs #f -1)");
    assert_holds(&rounds, &["With cutoff 2 1 s 0 a 1 2 a 1 b 2 3 b 2 With cutoff 3 4 s 0 a 1"]);
}

#[test]
fn recording_calls_no_heuristic_and_no_goal_test() {
    let folder = Folder::new();
    for search in ["astar h -1", "astar h -1 #:goal-test 'early", "idastar h -1", "rbfs h -1", "dfs #f -1"] {
        let calls = |option: &str| {
            folder.eval(&format!(
                "(define estimates 0) (define tests 0)
                 (define (h node) (set! estimates (+ estimates 1)) 0)
                 (define (goal? node) (set! tests (+ tests 1)) (eq? node 'g))
                 (search (graph-problem '((s a) (s b) (a b) (b c) (a c) (c g)) 's goal?) {search} {option})
                 (list estimates tests (search-stat 'generated))"
            ))
        };
        assert_eq!(calls(""), calls("#:record #f"), "{search}");
        assert_eq!(calls("#:record 50"), calls("#:record #f"), "{search}");
    }
}

#[test]
fn four_searches_of_a_maze_share_one_small_figure() {
    let page = Folder::new().report(&format!(
        "{} (for-each (lambda (method) (search field method manhattan -1)) (list bfs dfs greedy astar))",
        field(40, "")
    ));
    assert_eq!([page.matches("<figure class=\"map").count(), page.matches(" data-replay=").count()], [1, 4]);
    assert!(page.len() < 500_000, "{}", page.len());
    assert_holds(&visible_text(&page), &["only the last round"]);
    assert!(!page.contains("Green tiles"));
}

#[test]
fn a_search_that_is_repeated_is_drawn_once() {
    let searches = "(search exam ucs #f -1) (search exam astar exam-h -1) (search exam ucs #f -1)";
    let changed =
        "(set! exam-h (table-heuristic '((s 0) (a 5) (b 1) (c 1) (g 0)))) (search exam astar exam-h -1)";
    let page = Folder::new().report(&format!("{EXAM} {searches} {changed}"));
    assert_eq!(page.matches(" data-replay=").count(), 3);
    assert_holds(between(&page, "id=\"s3\"", "id=\"s4\""), &["Its map is that of search 1."]);
}

#[test]
fn an_exam_states_the_rules_of_its_search() {
    let folder = Folder::new();
    for (search, rules) in [
        (
            "astar exam-h -1",
            ["queued first goes first", "even after the node has been expanded", "is taken from"],
        ),
        ("bfs #f 3 #:prune 'none #:goal-test 'early", ["Nothing is pruned", "is generated", "at depth 3"]),
        ("idastar exam-h -1", ["order: s→a, s→b, s→g,", "lies on the path", "is taken from"]),
    ] {
        assert_holds(&folder.text(&format!("{EXAM} (search exam {search})")), &rules);
    }
}

/// Worked by hand. The edges are written in the reverse of the alphabet's order.
#[test]
fn an_exams_key_breaks_ties_as_its_question_says() {
    let graph = "(graph-problem '((s c 1) (s b 2) (c a 1) (b g 1) (a g 1)) 's 'g #:directed #t)";
    let text = Folder::new().text(&format!("(search {graph} ucs #f -1 #:ties 'alphabetical)"));
    assert_holds(
        &text,
        &["the alphabetically earlier goes first", "1 s 0 c 1 , b 2 2 c 1 a 2 , b 2 3 a 2 b 2 , g 3 4 b"],
    );
}

#[test]
fn an_earlier_tree_does_not_stand_in_for_a_recorded_map() {
    let searches = "(search exam bfs #f -1 #:record 5) (search exam ucs #f -1 #:record #t)";
    let error = Folder::new().error(&format!("{EXAM} {searches} (write-search-tree \"tree.dot\")"));
    assert_holds(&error, &["keeps the map, and no tree", "#:record 50"]);
}

#[test]
fn a_large_graph_is_drawn_only_when_asked() {
    let folder = Folder::new();
    let chain = "(define chain (graph-problem (map (lambda (n) (list n (+ n 1))) (iota 200)) 0 3))";
    let page =
        folder.report(&format!("{chain} (search chain bfs #f -1) (search chain ucs #f -1 #:record #t)"));
    assert_holds(between(&page, "id=\"s1\"", "id=\"s2\""), &["So large a graph", "#:record #t"]);
    assert_eq!(page.matches("<g class=\"spot").count(), 201);
}

#[test]
fn a_large_grid_is_recorded_only_when_asked_and_then_fits_the_page() {
    let folder = Folder::new();
    let unasked = folder.report(&format!("{} (search field bfs #f -1)", field(101, "")));
    assert!(unasked.contains("class=\"route\" d=\"M0 0l") && !unasked.contains(" data-replay="));
    assert_holds(&visible_text(&unasked), &["only with #:record #t"]);
    let asked =
        folder.report(&format!("{} (search field ucs #f -1 #:record #t)", field(512, "#:diagonal #t")));
    assert!(asked.len() < 5_000_000 && asked.contains(" data-replay="), "{}", asked.len());
    assert!(!asked.contains("only the first"));
}

/// Without pruning it queues 3^n paths, far more than are recorded, before it gets to the far end.
#[test]
fn a_search_that_outruns_its_record_still_shows_all_that_it_expanded() {
    let page = Folder::new()
        .report(r#"(search (grid-problem '("S         G" "           ") #\S #\G) bfs #f -1 #:prune 'none)"#);
    let shaded = covered(between(&page, "class=\"shading\"", "</g>"));
    let nearer_than_the_goal = (0..10).map(|col| (0, col)).chain((0..9).map(|col| (1, col)));
    assert!(nearer_than_the_goal.into_iter().all(|cell| shaded.contains(&cell)), "{shaded:?}");
    assert_holds(&visible_text(&page), &["The replay has only the first"]);
}

#[test]
fn a_problem_is_drawn_on_the_grid_that_it_names() {
    let page = Folder::new().report(
        r#"(define (next n) (list (list 'on (+ n 1))))
           (search (make-problem 0 next 3 #:grid '("  " "  ") #:place (lambda (n) (list (modulo n 2) 1))) bfs #f -1)"#,
    );
    assert_eq!(covered(between(&page, "class=\"shading\"", "</g>")), [(0, 1), (1, 1)]);
    assert_holds(&page, &[r#"class="route" d="M1 0l0 1l0 -1l0 1""#]);
}

#[test]
fn a_path_takes_the_one_of_two_edges_that_the_search_took() {
    let routes = |method: &str| {
        let page = Folder::new()
            .report(&format!("(search (graph-problem '((s g 5) (s g 2)) 's 'g) {method} #f -1)"));
        let edges = between(&page, "class=\"panels\"", "class=\"cost\"").split("class=\"link").skip(1);
        edges.map(|edge| edge.starts_with(" route")).collect::<Vec<_>>()
    };
    assert_eq!([routes("bfs"), routes("ucs")], [[true, false], [false, true]]);
}
