//! `taquin solve`, as a user runs it.

use serde_json::json;
use taquin::Board;

use super::shape;
use super::{Folder, lines};

#[test]
fn one_board_gives_one_line_and_the_goal_is_named_apart() {
    let here = Folder::new();
    for board in [
        &["123/056/478"][..],
        &["((1 2 3) (X 5 6) (4 7 8))"],
        &["123", "056", "478"],
        &["1", "2", "3", "-1", "5", "6", "4", "7", "8"],
    ] {
        let ran = here.run(&[&["solve"], board].concat());
        assert_eq!(ran.stdout, "1: 3 moves, shortest: 4 up, 7 left, 8 left\n");
        assert_eq!((ran.status, &*ran.stderr), (0, "goal: blank-last, ((1 2 3) (4 5 6) (7 8 X))\n"));
    }
}

#[test]
fn json_has_the_promised_fields() {
    let mut result = Folder::new().run(&["solve", "123/456/708", "--json"]).json().remove(0);
    assert!(result["cpu_seconds"].take().is_f64());
    let moves = json!([{"tile": 8, "direction": "left"}]);
    // The start and its three successors.
    let expected = json!({"index": 1, "board": [[1, 2, 3], [4, 5, 6], [7, 0, 8]], "outcome": "solved", "length": 1,
        "moves": moves, "proven_shortest": true, "generated": 4, "cpu_seconds": null,
        "goal": [[1, 2, 3], [4, 5, 6], [7, 8, 0]], "tested": 2, "expanded": 1});
    assert_eq!(result, expected);
}

#[test]
fn a_bad_board_gets_its_own_line_and_the_rest_go_on() {
    let here = Folder::new();
    here.write("boards", "1 2 3 4 5 6 7 0 8\n1 2 3 4 5 5 7 0 8\n2 1 3 4 5 6 7 8 0\n1 2 3 4 5 6 0 7 8\n");
    let ran = here.run(&["solve", "boards", "--json"]);
    let expected = json!([[1, "solved", 1], [2, "error", null], [3, "unsolvable", null], [4, "solved", 2]]);
    assert_eq!((json!(ran.summary()), ran.status), (expected, 1));
    assert_eq!(ran.json()[1]["error"], "line 2: tile 5 is repeated, and tile 6 is missing");
    assert!(ran.stderr.ends_with("not solved: 2 of 4 boards\n"), "{}", ran.stderr);
}

#[test]
fn an_unsolvable_board_is_told_which_goals_it_can_reach() {
    let here = Folder::new();
    let ran = here.run(&["solve", "283/164/705"]);
    assert!(
        ran.stdout.starts_with("1: unsolvable: ") && ran.stdout.ends_with("solvable with --goal snail\n"),
        "{}",
        ran.stdout
    );
    for goal in ["snail", "123/804/765"] {
        assert!(
            here.run(&["solve", "283/164/705", "--goal", goal]).stdout.starts_with("1: 5 moves, shortest")
        );
    }
}

#[test]
fn a_files_own_goal_is_used() {
    let here = Folder::new();
    here.write("task", "start:\n2 8 3\n1 6 4\n7 0 5\ngoal:\n1 2 3\n8 0 4\n7 6 5\n");
    let ran = here.run(&["solve", "task"]);
    assert!(ran.stdout.starts_with("1: 5 moves"), "{}", ran.stdout);
    assert_eq!(ran.stderr, "goal: ((1 2 3) (8 X 4) (7 6 5))\n");
}

#[test]
fn a_wrong_call_has_status_2_and_no_output() {
    let here = Folder::new();
    here.write("empty.txt", "");
    let calls: [&[&str]; 13] = [
        &[],
        &["missing.txt"],
        &["empty.txt"],
        &["123/456/708", "--shard", "0/3"],
        &["123/456/708", "--shard", "4/3"],
        &["123/456/708", "--threads", "0"],
        &["123/456/708", "--goal", "snial"],
        &["123/456/708", "--fast", "--method", "bfs"],
        &["123/456/708", "--within", "0"],
        &["123/456/708", "--within", "1", "--fast"],
        &["123/456/708", "--within", "1", "--method", "bfs"],
        &["123/456/708", "--heuristic", "manhatan"],
        &["123/456/708", "--load", "missing.scm", "--heuristic", "h"],
    ];
    for call in calls {
        let ran = here.run(&[&["solve"], call].concat());
        assert_eq!((ran.status, &*ran.stdout), (2, ""), "{call:?}: {}", ran.stderr);
        assert!(ran.stderr.contains("error"), "{call:?}: {}", ran.stderr);
    }
}

#[test]
fn methods_and_heuristics_go_by_name_or_by_expression() {
    let here = Folder::new();
    here.write("mine.scm", "(display \"loaded\")\n(define (twice board) (* 2 (manhattan board)))");
    let first =
        |flags: &[&str]| here.run(&[&["solve", "123/705/846", "--json"], flags].concat()).json().remove(0);
    let cases: [(&[&str], bool); 5] = [
        (&["--method", "bfs"], true),
        (&["--heuristic", "linear-conflict"], true),
        (&["--method", "astar", "--heuristic", "ManhattanDistance"], false),
        (&["--method", "(weighted-astar 2)"], false),
        (&["--load", "mine.scm", "--heuristic", "twice"], false),
    ];
    for (flags, is_proven) in cases {
        let result = first(flags);
        assert_eq!(
            (&result["length"], &result["proven_shortest"]),
            (&json!(6), &json!(is_proven)),
            "{flags:?}"
        );
    }
    assert!(first(&["--heuristic", "(lambda (board) (car 5))"])["error"].as_str().unwrap().contains("car"));
}

#[test]
fn within_answers_each_board_of_a_batch_and_says_which_are_proven() {
    let here = Folder::new();
    here.write("hard", lines(Board::random_boards(&Board::goal(shape(8, 8)), 1).take(3)));
    let ran = here.run(&["solve", "hard", "--within", "0.1", "--sandbox", "--json", "--report", "page.html"]);
    assert_eq!((ran.status, ran.json().len()), (0, 3), "{}", ran.stderr);
    for (within, fast) in ran.json().iter().zip(here.run(&["solve", "hard", "--fast", "--json"]).json()) {
        assert_eq!((&within["outcome"], &within["proven_shortest"]), (&json!("solved"), &json!(false)));
        assert!(within["length"].as_u64() <= fast["length"].as_u64());
    }
    let ran = here.run(&["solve", "867/254/301", "--within", "1e9"]);
    assert!(ran.stdout.starts_with("1: 31 moves, shortest: "), "{}", ran.stdout);
}

#[test]
fn a_board_too_hard_to_prove_gives_its_bound_and_points_to_fast() {
    let here = Folder::new();
    here.write("hard", lines(Board::random_boards(&Board::goal(shape(8, 8)), 1).take(1)));
    let ran = here.run(&["solve", "hard", "--time-limit", "0.1"]);
    assert!(
        ran.stdout.starts_with("1: time-limit: it needs at least ") && ran.stdout.contains("--fast"),
        "{}",
        ran.stdout
    );
    assert_eq!(ran.status, 1);
    let bound =
        here.run(&["solve", "hard", "--time-limit", "0.1", "--json"]).json()[0]["lower_bound"].as_u64();
    assert!(
        bound.is_some()
            && bound < here.run(&["solve", "hard", "--fast", "--json"]).json()[0]["length"].as_u64()
    );
}

#[test]
fn steps_are_drawn_and_a_report_is_written() {
    let here = Folder::new();
    let ran = here.run(&["solve", "12/03", "--steps", "--report", "page.html"]);
    assert!(
        ran.stdout.contains("1: move 3 left\n+---+---+\n| 1 | 2 |\n+---+---+\n| 3 |   |\n"),
        "{}",
        ran.stdout
    );
    assert!(std::fs::read_to_string(here.path("page.html")).unwrap().contains("taquin solve, board 1"));
}
