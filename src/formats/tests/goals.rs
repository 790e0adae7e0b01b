//! Goals in the text, and lists of positions.

use super::*;

#[test]
fn a_labelled_goal_is_never_a_second_board() {
    all_give(
        &[&format!("{A} to {FIRST}")],
        &[
            "Start:\n1 2 3\n4 0 5\n6 7 8\nGoal:\n0 1 2\n3 4 5\n6 7 8",
            "1 2 3\n4 0 5\n6 7 8\n\nGOAL STATE\n\n0 1 2\n3 4 5\n6 7 8",
            "1 2 3\n4 0 5\n6 7 8\n# goal\n0 1 2\n3 4 5\n6 7 8",
            "1 2 3\n4 0 5\n6 7 8\n--- Target board ---\n3\n0 1 2\n3 4 5\n6 7 8",
            "1 2 3\n4 0 5\n6 7 8\nGoal (blank first):\n0 1 2\n3 4 5\n6 7 8",
            "1 2 3\n4 0 5\n6 7 8\nGoal state for the puzzle above\n0 1 2\n3 4 5\n6 7 8",
            "1 2 3\n4 0 5\n6 7 8\n[goal]\n0 1 2\n3 4 5\n6 7 8",
            "Initial: 1 2 3\n 4 0 5\n 6 7 8\nFinal: 0 1 2\n 3 4 5\n 6 7 8",
            "Start 1\n123\n405\n678\nGoal 1\n012\n345\n678",
            "Start and goal states:\n1 2 3\n4 0 5\n6 7 8\n\n0 1 2\n3 4 5\n6 7 8",
            "Start    Goal\n1 2 3    0 1 2\n4 0 5    3 4 5\n6 7 8    6 7 8",
            "goal 012345678\n123405678",
            "start: 123405678, goal: 012345678",
            "123405678\n012345678 (goal)",
            "123405678\n012345678 <- goal",
            "123405678\n012345678 # the goal",
            "# goal: 0 1 2 3 4 5 6 7 8\n123405678",
            "# Goal: blank first\n123405678",
            "start,goal\n123405678,012345678",
            "id\tgoal\tboard\n1\tblank-first\t123405678",
            r#"{"name": "a", "start": [[1,2,3],[4,0,5],[6,7,8]], "at_goal": false, "goal": [[0,1,2],[3,4,5],[6,7,8]]}"#,
            "initialState = [1,2,3,4,0,5,6,7,8]\ngoalState = [0,1,2,3,4,5,6,7,8]",
            "(define goal '((X 1 2) (3 4 5) (6 7 8)))\n(define b '((1 2 3) (4 X 5) (6 7 8)))",
            "(search '((1 2 3) (4 X 5) (6 7 8)) bfs #f -1 #:goal '((X 1 2) (3 4 5) (6 7 8)))",
        ],
    );
}

#[test]
fn a_goal_serves_the_boards_on_its_side() {
    let (a_first, b_first, b_last) =
        (format!("{A} to {FIRST}"), format!("{B} to {FIRST}"), format!("{B} to {SOLVED}"));
    check(&[
        (&format!("goal: {FIRST}\n{A}\n{B}"), &[&a_first, &b_first]),
        (&format!("{A}\n{B}\ngoal: {FIRST}"), &[&a_first, &b_first]),
        (&format!("{A}\ngoal: {FIRST}\n{B}\ngoal: {SOLVED}"), &[&a_first, &b_last]),
        (&format!("goal: {FIRST}\n{A}\ngoal: {SOLVED}\n{B}"), &[&a_first, &b_last]),
        (&format!("{A}\ngoal: {FIRST}\n{B}"), &["line 3: no goal follows"]),
        (&format!("goal: {FIRST}"), &["no board goes with it"]),
        (&format!("{A}\ngoal: {WIDE}"), &["line 1: its goal, on line 2, is bad: the board is 3×3"]),
        (&format!("{A}\ngoal:\n1 2 3\n4 5 6\n7 7 0"), &["its goal, on line 3, is bad: tile 7"]),
        (&format!("(goal? '{A})\n(show-board goal)\n(goal-board 3 3)\n{B}"), &[A, B]),
    ]);
}

#[test]
fn the_text_may_not_contradict_the_goal_asked_for() {
    let text = format!("{A}\ngoal: {FIRST}");
    let asking = |goal| Hints { goal: Some(goal), ..Hints::default() };
    check_with(&asking(Goal::BlankFirst), &[(&text, &[A])]);
    check_with(&asking(Goal::Snail), &[(&text, &["not the one asked for; leave out --goal"])]);
    check_with(&asking(parse_goal("12/34/50", None).unwrap()), &[("1 2 3 4 0 5", &["((1 2) (3 4) (X 5))"])]);
}

#[test]
fn positions_of_tiles_are_turned_into_cells() {
    // The blank is in cell 4, tile 1 in cell 0, and so on.
    let (start, goal) = ("4 0 1 2 3 5 6 7 8", "8 0 1 2 3 4 5 6 7");
    let text = format!("3x3\nstarting positions for each tile:\n{start}\ngoal positions:\n{goal}\n");
    let columns = text.replace(start, &start.replace(' ', "\n")).replace(goal, &goal.replace(' ', "\n"));
    let expected = format!("{A} to {SOLVED}");
    check(&[
        (&text, &[&expected]),
        (&columns.replace("3x3", "3 3").repeat(2), &[&expected, &expected]),
        (&format!("# the position of each tile\n{start}\n{start}"), &[A, A]),
        (&format!("tile positions:\n{start}"), &["each cell's tile or each tile's position"]),
        (&format!("positions of each tile, in order: blank first\n{start}"), &[A]),
        (&format!("# positions of each tile: 0 is the blank\n{start}"), &[A]),
        ("Starting position:\n1 2 3 4 0 5 6 7 8", &[A]),
        ("the tile at each position:\n1 2 3 4 0 5 6 7 8", &[A]),
        ("Positions of the tiles:\n1 2 3\n4 0 5\n6 7 8", &[A]),
    ]);
}

#[test]
fn the_usual_goals_that_a_board_can_reach() {
    let usual = |text| Goal::usual_for(&parse_board(text, &Hints::default()).unwrap().0.board);
    assert_eq!(usual("281 043 765"), [Goal::Snail]);
    assert_eq!(usual(A), [Goal::BlankLast, Goal::BlankFirst]);
    assert!(usual(FIFTEEN).contains(&Goal::BlankFirst) && !usual(FIFTEEN).contains(&Goal::BlankLast));
    assert!(parse_goal("snial", None).unwrap_err().to_string().contains("`snial` is not a goal"));
}

#[test]
fn a_goal_may_stand_beside_its_board() {
    all_give(
        &[&format!("{A} to {FIRST}")],
        &[
            "Start    Goal\n1 2 3      1 2\n4   5    3 4 5\n6 7 8    6 7 8",
            "Goal     Start\n0 1 2    1 2 3\n3 4 5    4 0 5\n6 7 8    6 7 8",
            "1 2 3       0 1 2\n4 0 5  -->  3 4 5\n6 7 8       6 7 8",
            "start goal\n123 012\n405 345\n678 678",
            "123405678 -> 012345678",
            "Start | Goal\n1 2 3 | 0 1 2\n4 0 5 | 3 4 5\n6 7 8 | 6 7 8",
            "start,,,,goal,,\n1,2,3,,,1,2\n4,,5,,3,4,5\n6,7,8,,6,7,8",
            "3 1 2 3 4 0 5 6 7 8 0 1 2 3 4 5 6 7 8",
            "id;initial;Target State\n1;123405678;012345678",
        ],
    );
    let first = format!("{B} to {FIRST}");
    check(&[("start,goal\n123405678,\n123450786,012345678", &[A, &first])]);
}

#[test]
fn the_user_may_say_where_boards_and_goals_are() {
    let (a_first, b_last) = (format!("{A} to {FIRST}"), format!("{B} to {SOLVED}"));
    check_with(
        &Hints { pairs: true, ..Hints::default() },
        &[
            (&format!("{A}\n{FIRST}\n{B}\n{SOLVED}"), &[&a_first, &b_last]),
            ("2\n123405678 012345678\n123450786 123456780", &[&a_first, &b_last]),
            ("123405677\n012345678\n123450786\n123456780", &["tile 7", &b_last]),
            (&format!("{A}\n{FIRST}\n{B}"), &["one has no partner"]),
        ],
    );
    let columns = |column: &str, goal: Option<&str>| Hints {
        column: Some(column.into()),
        goal_column: goal.map(Into::into),
        ..Hints::default()
    };
    check_with(
        &columns("from", Some("to")),
        &[
            ("board,To,From\n123456780,012345678,123405678", &[&a_first]),
            (r#"{"board": "123456780", "from": "123405678", "to": "012345678"}"#, &[&a_first]),
            ("from,till\n123405678,012345678", &["line 1: there is no column `to`, only from, till"]),
            ("123405678", &["no column or key is named `from`"]),
        ],
    );
    check_with(&columns("0", None), &[("id,0,1,2,3,4,5,6,7,8,cost\n1,1,2,3,4,0,5,6,7,8,14", &[A])]);
    check_with(&columns("1", None), &[("1 2 3 4 0 5 6 7 8 1", &[A])]);
    check_with(&columns("0", None), &[("0,1,2,3,4,5,6,7,8\n1,2,3,4,0,5,6,7,8", &[A])]);
}

#[test]
fn results_that_name_no_goal_read_back_as_they_were_solved() {
    let solved = r#"{"index":1,"board":[[1,0],[2,3]],"outcome":"solved","length":1,"moves":[{"tile":1,"direction":"right"}],"proven_shortest":true,"generated":3,"cpu_seconds":0.0002}"#;
    let unsolved = r#"{"index":2,"board":[[1,0],[3,2]],"outcome":"unsolvable","length":null,"moves":null,"proven_shortest":false,"generated":0,"cpu_seconds":0.0}"#;
    let expected = ["((1 X) (2 3)) to ((X 1) (2 3))", "((1 X) (3 2)) to ((X 1) (2 3))"];
    let array = format!("[{solved},{unsolved}]");
    let indented = serde_json::to_string_pretty(&array.parse::<serde_json::Value>().unwrap()).unwrap();
    all_give(&expected, &[&format!("{solved}\n{unsolved}"), &array, &indented]);
    check_with(&Hints { goal: Some(Goal::Snail), ..Hints::default() }, &[(solved, &["((1 X) (2 3))"])]);
}

#[test]
fn beside_a_column_of_goals_any_name_will_do() {
    let cells = |name: &str| (0..9).map(|cell| format!("{name}_{cell}")).collect::<Vec<_>>().join(",");
    all_give(
        &[&format!("{A} to {FIRST}")],
        &[
            "initialState,endState\n123405678,012345678",
            "id,scrambled,goal\n1,123405678,012345678",
            "target,mixed\n012345678,123405678",
            &format!("{},{}\n1,2,3,4,0,5,6,7,8,0,1,2,3,4,5,6,7,8", cells("start"), cells("goal")),
        ],
    );
}

#[test]
fn an_objects_goal_serves_only_its_own_board() {
    let text = r#"{"start": "123450786"}
{"start": "123405678", "goal": "012345678"}
{"goal": "123456780", "start": "123405678"}
{"start": "123450786"}"#;
    let expected = [B, &format!("{A} to {FIRST}"), &format!("{A} to {SOLVED}"), B];
    let objects: Vec<serde_json::Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    all_give(&expected, &[text, &serde_json::to_string_pretty(&objects).unwrap()]);
}

#[test]
fn goals_as_teachers_and_students_write_them() {
    let texts = [
        "Start\nA\nEnd\nG",
        "Initial state:\nA\nSolved state:\nG",
        "Estado inicial:\nA\nEstado meta:\nG",
        "Начальное состояние\nA\nЦелевое состояние\nG",
        "## Start\n```\nA\n```\n## Goal\n```text\nG\n```",
        "A\n->\nG",
        "[A] -> [G]",
        "# 100 boards; goal: G\nA",
        "# goal:\n# 0 1 2\n# 3 4 5\n# 6 7 8\nA",
        "// target - blank first\nA",
        "goal: list[int] = [G]\nstart: list[int] = [A]",
        "self.goal_state = np.array([G])\nb = np.array([A])",
        "int goal[N][N] =\n{G};\nuint8_t a[] = {A};",
        "(defparameter *goal* '(G))\n(setq b '(A))",
        "[A]\n[G] (goal)",
        "A\nGoal (blank first)\nG",
        "# goal: blank-first\n# G\nA",
        "# goal\n# G\n# 1 2 3 4 5 0 7 8 6\nA",
        "int[] goalState = new int[] {\nG\n};\nint[] a = {A};",
        "{'name': 'x', 'goal': [G], 'board': [A]}",
        r#"{"meta": {"goal": "blank-first"}, "puzzles": ["A"]}"#,
        r#"{"puzzles": [{"id": 1, "tiles": "A"}], "goal": "G"}"#,
        r#"[{"name": "goal", "board": "G"}, {"name": "a", "board": "A"}]"#,
        "id,board\n1,A\ngoal G",
        "id,board,type\n1,A,start\n2,G,goal",
        "id,board,goal_type\n1,A,blank-first",
    ];
    let texts = texts.map(with_boards);
    all_give(&[&format!("{A} to {FIRST}")], &texts.each_ref().map(String::as_str));
}

#[test]
fn a_python_dictionary_gives_its_goal_to_no_other() {
    let with_goal = format!("{A} to {FIRST}");
    check(&[
        (&with_boards("{'board': [A], 'goal': [G]}\n{'board': [A], 'goal': [G]}"), &[&with_goal, &with_goal]),
        (&with_boards("puzzles = [{'board': [A]}, {'board': [A]}]\ngoal = [G]"), &[&with_goal, &with_goal]),
        (
            &with_boards("{'board': [A]}\n{'board': [A], 'goal': [G]}"),
            &["line 2: a goal in a Python dictionary"],
        ),
        (&with_boards("[{'goal': [G], 'board': [A]},\n {'board': [A]}]"), &["write the text as JSON"]),
        (&with_boards("{'board': [A]}\n{'goal': [G], 'board': [A]}"), &["--goal"]),
    ]);
}

/// `text` with a start for each `A` that stands alone, and its goal for each such `G`.
fn with_boards(text: &str) -> String {
    let letter = |letter| regex_lite::Regex::new(&format!(r"\b{letter}\b")).unwrap();
    letter("G").replace_all(&letter("A").replace_all(text, "1 2 3 4 0 5 6 7 8"), "0 1 2 3 4 5 6 7 8").into()
}

#[test]
fn a_goal_that_cannot_be_used_leaves_no_answer() {
    let texts = [
        "# The goal has the blank in the top left corner\nA",
        "# Goal - blank in the corner\nA",
        "A\nFind the moves that reach this goal state:\nG",
        "A\nGoal state for the second exercise\nG",
        "Solve each to the goal G\nA\nA",
        "Initial states:\nA\nA\nGoal states:\nG\nG",
        "A\ngoal: G\nA",
        r#"{"board": "A", "goal_description": "blank in the corner"}"#,
    ];
    all_give(&["--goal"], &texts.map(with_boards).each_ref().map(String::as_str));
}

#[test]
fn a_word_that_only_looks_like_a_label_is_a_title() {
    let texts = [
        "BEGIN\nA\nEND\nBEGIN\nA\nEND",
        "A\nEND\nA\nEND",
        "A\nSolved:\nA",
        "Case 3 (final):\nA\nHomework 2: final\nA",
        "def solve(start, goal):\nb = [A]\nc = [A]",
        "Shortest path to the goal state\nA\n~\nA",
        "(A) => 14\n(A) => 14",
        "# start: A goal: G\nA\nA",
        "# The goal is to solve them all\nA\nGoal practice\nA",
    ];
    all_give(&[A, A], &texts.map(with_boards).each_ref().map(String::as_str));
}
