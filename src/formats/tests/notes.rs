//! Texts with a second likely reading get one note, and plain ones none.

use super::*;

fn notes(text: &str, hints: &Hints) -> Vec<String> {
    let mut boards = read_boards(text.as_bytes(), hints);
    assert!(boards.all(|board| board.is_ok()), "{text}");
    boards.notes().iter().map(TextError::to_string).collect()
}

#[test]
fn a_note_names_the_flag_that_ends_it() {
    let pairs = Hints { pairs: true, ..Hints::default() };
    let column = |name: &str| Hints { column: Some(name.to_owned()), ..Hints::default() };
    let late_column = format!("board,x\n{}123405678,012345678", "123405678,\n".repeat(20));
    let cases = [
        ("123405678\n123450786", "just two boards", "--pairs", pairs.clone()),
        ("Anfang:\n123405678\nEnde:\n123450786", "line 3: the label `Ende`", "--pairs", pairs.clone()),
        (
            "S:\n123405678\nG:\n123450786\nS:\n123456708\nG:\n123456780",
            "the label `G`",
            "--pairs",
            pairs.clone(),
        ),
        ("S\n123405678\nG\n123450786\nS\n123456708\nG\n123456780", "the label `G`", "--pairs", pairs.clone()),
        ("size: 4\n1 2 3\n4 0 5\n6 7 8", "line 1: this line was passed over", "--size 3x3", sized(3, 3)),
        (
            "name,board\ngoal,123456780\nfirst,123405678",
            "row named `goal`",
            "--goal",
            Hints { goal: Some(Goal::BlankLast), ..Hints::default() },
        ),
        (&late_column, "line 22: the column `x`", "--goal-column x", column("board")),
        ("2\n123405678\n123450786\n123456708\n123456780", "twice this many", "--pairs", pairs.clone()),
        ("123405678 123450786\n123456708 123456780", "each line holds two", "--pairs", pairs.clone()),
        ("123405678\n123456780\n123450786\n123456780", "every second board", "--pairs", pairs),
        ("4\n1 2 3\n4 0 5\n6 7 8", "line 1: this line was passed over", "--size 3x3", sized(3, 3)),
        ("3 -1\n1 2 3\n4 0 5\n6 7 8", "line 1: this line was passed over", "--size 3x3", sized(3, 3)),
        ("8\n0\n1 2 3\n4 0 5\n6 7 8", "line 2: this line was passed over", "--size 3x3", sized(3, 3)),
        ("1 2 3 4 0 5 6 7 8 14", "the numbers beside", "--size 3x3", sized(3, 3)),
        ("1 2 3 4 0 5 6 7 8 1", "the first number", "--column 1", column("1")),
        (
            "0,1,2,3,4,5,6,7,8\n1,2,3,4,0,5,6,7,8\n1,2,3,4,5,0,7,8,6\n1,2,3,4,5,6,7,0,8",
            "header",
            "--column 0",
            column("0"),
        ),
        (
            "board,solved\n123405678,012345678",
            "the column `solved`",
            "--goal-column solved",
            Hints { goal_column: Some("solved".to_owned()), ..Hints::default() },
        ),
    ];
    for (text, cause, flag, hints) in cases {
        let found = notes(text, &Hints::default());
        assert!(
            matches!(&found[..], [note] if note.contains(cause) && note.ends_with(flag)),
            "{text}: {found:?}"
        );
        assert_eq!(notes(text, &hints), [""; 0], "{text}");
    }
}

#[test]
fn plain_texts_get_no_note() {
    for text in [
        "Week 3\n1 2 3\n4 0 5\n6 7 8",
        "3\n1 2 3\n4 0 5\n6 7 8",
        "n = 3\n1 2 3\n4 0 5\n6 7 8",
        "8\n-1\n1 2 3\n4 0 5\n6 7 8",
        "2\n123405678\n123450786",
        "# made by hand\n123405678\n123450786\n123456708",
        "Case 1:\n123405678\nCase 2:\n123450786\nCase 3:\n123456708",
        "id,board\n1,123405678\n2,123450786",
        "Easy one\n123405678\nGoal:\n123456780\nHard one\n123450786\nGoal:\n123456780",
        "1 2 3 4 0 5 6 7 8 14\n1 2 3 4 5 0 7 8 6 21\n1 2 3 4 5 6 7 0 8 1",
        &format!("{A}\n{FIFTEEN}"),
    ] {
        assert_eq!(notes(text, &Hints::default()), [""; 0], "{text}");
    }
}
