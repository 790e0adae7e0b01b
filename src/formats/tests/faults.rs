//! Bad boards: each gets one error, which names the cause, and the rest are read.

use super::*;

#[test]
fn the_cause_is_named() {
    check(&[
        ("", &["no board was found"]),
        ("only words\n", &["no board was found"]),
        ("1 2 3\n4 5 0\n7 7 6", &["line 1: tile 7 is repeated, and tile 8 is missing"]),
        ("1 2 3\n4 5 0\n7 8", &["row 3 is too short"]),
        ("1 2 3\n4 5\n6 7 8", &["row 2 is too short"]),
        ("1,2,3\n4,5\n6,7,8", &["row 2 is too short"]),
        ("((1 2 3) (4 5 6) (7 8))", &["row 3 is too short"]),
        ("1 2 3/4 5 6/7 8", &["row 3 is too short"]),
        ("1,2,3\n4,,5\n6,7,7", &["tile 7 is repeated"]),
        ("1 2 3\n4 five 6\n7 8 0", &["`five` is neither a tile nor the blank"]),
        ("1 2 3 0 five 5 6 7 8", &["`five` is neither"]),
        ("1 2 3 4\n5 6 7 0\n9 10 11 eight", &["row 3 is too short"]),
        ("123 405 67o", &["the blank is repeated"]),
        ("#REF!,2,3,4,0,5,6,7,8", &["a row of 8 cells"]),
        ("1-2-3-4-0-5-6-7-8", &["`1-2-3-4-0-5-6-7-8` is neither"]),
        ("1 2 3/4 0 5/6 7 8/9 10 10", &["tile 10 is repeated"]),
        ("#DIV/0!,7,8\n1,2,3\n4,5,0", &["row 1 is too short"]),
        ("six,7,8\n1,2,3\n4,5,0", &["`six` is neither"]),
        ("((1 2 3) (4 5 0) (six 7 8))", &["`six` is neither"]),
        ("1 2 3 4 0 5 6 7 -8", &["`-8` is neither"]),
        ("1 2 3 4 0 5 6 7 8.5", &["`8.5` is neither"]),
        ("1 2 3 4 0 5 6 7 65544", &["`65544` is neither"]),
        ("1 2 3\n4 5 6\n7 8 9", &["tile 9 does not belong on a 3×3 board"]),
        ("0 1 2 3\n4 5 6 7\n8 9 10 11\n12 13 14 14", &["tile 14 is repeated"]),
        ("1 2\n3 0\n4 4", &["tile 4 is repeated"]),
        ("12345678", &["these 8 tiles have no blank"]),
        ("123405677", &["tile 7 is repeated"]),
        ("10,12,3,6,1,2,5;4,X,9,7,8,1,11", &["tile 1 is repeated"]),
        ("123 405 677", &["tile 7 is repeated"]),
        ("123\n405\n677", &["tile 7 is repeated"]),
        ("1 2 3", &["a row of 3 cells"]),
        ("7", &["no board follows it"]),
        ("((1 2 3) (4 5 0)", &["never closed"]),
        ("[1, 2, 3, 0", &["never closed"]),
        ("3 3\n1 2 3\n4 5 0", &["line 1 is neither the size"]),
        ("3\n1 2 3\n4 5 0", &["line 1: 3 is neither the size"]),
        ("id,board\n1,\n2,none", &["line 2: the column `board` holds no board", "line 3: the column"]),
        ("name,board\na,#DIV/0!\nb,123405678", &["line 2: the column `board` holds no board", A]),
        ("instance,board\n1,123405678\n1230,", &[A, "line 3: the column `board` holds no board"]),
        ("name,board\nPuzzle 1,123405678\nPuzzle 2,", &[A, "line 3: the column `board` holds no board"]),
        ("{\"board\": null}\n{\"board\": \"123405678\"}", &["line 1: the column `board` holds no board", A]),
        ("123405678\n/* 123450786", &["line 2: the comment that starts here is never closed"]),
        ("PK\u{3}\u{4}\0\0", &["this is not text"]),
    ]);
}

#[test]
fn doubt_names_the_flag_that_settles_it() {
    check(&[
        ("1 2 3 4 0 5", &["could be 2×3 or 3×2; say which, as in --size 2x3"]),
        ("1 2 3 4 5 6 7 8 0 10 11 9", &["one board of all its 12 cells, or"]),
        (
            "9 1 2 3 4 0 5 6 7 8",
            &[
                "one board of all its 10 cells, or ((1 2 3) (4 X 5) (6 7 8)) from place 2; say which, as in --size 3x3",
            ],
        ),
    ]);
    check_with(
        &sized(3, 3),
        &[("9 1 2 3 4 0 5 6 7 8", &[A]), (WIDE, &["given as 3×3"]), ("123405", &["9 cells, not 6"])],
    );
    check_with(&sized(2, 5), &[("9 1 2 3 4 0 5 6 7 8", &["((9 1 2 3 4) (X 5 6 7 8))"])]);
}

#[test]
fn the_rest_go_on() {
    check(&[
        (
            "{\"board\": \"123405678\"}\n{\"board\": [1,2\n{\"board\": 123450786}",
            &[A, "line 2: this is not valid JSON", B],
        ),
        (
            "1 2 3 4 0 5 6 7 8\n1 1 3 4 0 5 6 7 8\n1 2 3\n1 2 3 4 5 0 7 8 6",
            &[A, "line 2: tile 1", "line 3: a row", B],
        ),
        ("1 1 3 4 0 5 6 7 8\n1 2 3 4 0 5 6 7 99\n1 2 3 4 5 0 7 8 6", &["line 1", "line 2", B]),
        ("1 1 1 3 4 0 5 6 7 8\n2 1 2 3 4 0 5 6 7 8", &["line 1: tile 1 is repeated", A]),
        ("123405678\n123405677\n12340567\n123450786", &[A, "line 2", "line 3", B]),
        ("1 2 3\n4 0 5\n6 7 7\n1 2 3\n4 5 0\n7 8 8\n1 2 3\n4 0 5\n6 7 8", &["line 1", "line 4", A]),
        ("3 x 3\n4 1 5\n6 7 8\n1 2 3\n4 0 5\n6 7 8", &["line 1: tile 3 is repeated", A]),
        ("1 2 3\n\n4 0 5\n\n6 7 7\n\n1 2 3\n\n4 5 0\n\n7 8 6", &["line 1", B]),
        ("X 2 3\n2 4 5\n\n1 3 X\n4 2 5", &["line 1: tile 2 is repeated", "((1 3 X) (4 2 5))"]),
        ("3\n1 2 3\n4 0 5\n6 7 7\n3\n1 2 3\n4 5 0\n7 8 6", &["line 2: tile 7", B]),
        ("((1 2 3) (4 X 5) (6 7 8)\n((1 2 3) (4 5 X) (7 8 6))", &["line 1: the bracket", B]),
        ("((1 2 3) (4 X 5) (6 7 8)\n123450786", &["line 1: the bracket", B]),
    ]);
}

#[test]
fn a_lost_row_shifts_no_board_into_being() {
    // Its lines 4 to 6 would be a board.
    let text = "1 2 3\n4 5 0\n7 8 6\n1 2 3\n6 7 8\n4 0 5\n1 2 3\n6 7 8";
    check(&[(text, &["line 1: the rows down to line 8 are neither one board nor several whole ones"])]);
}

#[test]
fn an_odd_layout_is_an_error() {
    check(&[
        ("3\n1 2 3\n4 0 5\n6 7 8\n0", &[A, "line 5: this line could be a size"]),
        ("2 3\n1 2 3\n4 0 5\n6 7 8\n\n123450786", &["line 1 is neither the size", B]),
        ("[1][2][3]\n[4][ ][5]\n[6][7][8]", &["no board was found"]),
        ("id,0,1,2,3,4,5,6,7,8,cost\n1,1,2,3,4,0,5,6,7,8,1", &["--column 0"]),
    ]);
}

#[test]
fn a_huge_board_is_one_error() {
    let rows: Vec<String> =
        (0..1000).map(|row| (0..1000).map(|col| format!("{} ", row * 1000 + col)).collect()).collect();
    check(&[
        (&format!("1000\n{}\n\n{A}", rows.join("\n")), &["line 2: this board is too large"]),
        (&format!("(({}))\n{A}", rows.join(") (")), &["line 1: this board is too large"]),
        (&format!("{}\n{A}", rows.concat()), &["line 1: the line is longer than 1 MiB"]),
        (&"(".repeat(1_000_000), &["no board"]),
    ]);
}

#[test]
fn what_is_not_read_is_told_how_to_be() {
    check(&[
        ("4 1 2\n7 6 3\n9 5 8", &["if 9 is the blank, write it as 0"]),
        ("5 1 2 3\n0 6 7 4\n9 A B 8\nD E F C", &["write A to F as 10 to 15"]),
        ("0 1 2 3\n4 5 6 7\nA B C D\n8 9 E F", &["write A to F as 10 to 15"]),
        ("123456789ABCDEF0", &["write A to F as 10 to 15"]),
        ("1234\n5678\n9ABC\nDEF0", &["write A to F as 10 to 15"]),
        ("1234 5678 9ABC DEF0", &["write A to F as 10 to 15"]),
        ("id,state\n1,13426758.0", &["may have dropped a leading 0"]),
        ("id,state\n1,13426758", &["may have dropped a leading 0"]),
        ("D2 R U R D L2", &["taquin generate --scramble"]),
        ("Scramble: up, left", &["taquin generate --scramble"]),
        ("(define (problem p)\n (:domain slide)\n (:objects t1 t2 x1))", &["this is PDDL"]),
        ("123405678\nStart\n\n123450786\nGoal", &["line 5: no board follows this label"]),
        ("row 1: 1 2 3\nrow 2: 4 0 5\nrow 3: 6 7 7", &["tile 7 is repeated"]),
        ("id,board,note\n1,123405678,\"never closed\n2,123450786,", &["line 2: the quotation"]),
    ]);
}
