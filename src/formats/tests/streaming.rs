//! Sources that are slow, endless or broken.

use std::io;

use super::*;

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is gone"))
    }
}

/// The boards that are handed over before the reader asks for more than `text`.
fn read_so_far(text: &str, hints: &Hints) -> Vec<String> {
    let mut items: Vec<String> =
        boards_in(text.as_bytes().chain(Broken), hints).into_iter().map(describe).collect();
    assert_eq!(items.pop().as_deref(), Some("cannot read it: the disk is gone"), "{text}");
    items
}

fn line_buffered() -> Hints {
    Hints { is_line_buffered: true, ..Hints::default() }
}

#[test]
fn line_buffering_holds_no_finished_board() {
    for text in [
        "1 2 3 4 0 5 6 7 8\n",
        "1,2,3,4,0,5,6,7,8\n",
        "123405678\r",
        "123 405 678\n",
        "1 2 3/4 0 5/6 7 8\n",
        "((1 2 3) (4 X 5) (6 7 8))\n",
        "[1, 2, 3, 4, 0, 5, 6, 7, 8]\n",
        "1 2 3\n4 0 5\n6 7 8\n\n",
        "{\"board\": \"123405678\"}\n",
        "id,board\n1,123405678\n",
    ] {
        assert_eq!(read_so_far(text, &line_buffered()), [A], "{text}");
        assert_eq!(read_so_far(text, &Hints::default()), [""; 0], "{text}");
    }
    assert!(read_so_far("1 2 3 4 0 5 6 7 7\n", &line_buffered())[0].contains("repeated"));
    assert_eq!(read_so_far("1 2 3\n4 5 0\n", &line_buffered()), [""; 0]);
}

#[test]
fn a_promised_goal_is_waited_for() {
    let with_goal = [format!("{A} to {FIRST}")];
    assert_eq!(read_so_far("start: 123405678\ngoal: 012345678\n", &line_buffered()), with_goal);
    assert_eq!(read_so_far("123405678\n012345678\n", &Hints { pairs: true, ..line_buffered() }), with_goal);
}

#[test]
fn a_late_goal_names_the_answers_that_it_voids() {
    let late = |boards: usize| format!("{}goal: {FIRST}", "123405678\n".repeat(boards));
    let with_goal = format!("{A} to {FIRST}");
    check(&[
        (&late(100), &[with_goal.as_str(); 100]),
        (
            &late(103),
            &[A, A, A, "line 104: the answers for boards 1 to 3 are void: this goal comes too late"],
        ),
    ]);
    check_with(&line_buffered(), &[(&late(1), &[A, "line 2: the answer for board 1 is void"])]);
    let standard = format!("123405678\ngoal: {SOLVED}");
    check_with(&line_buffered(), &[(&standard, &[A])]);
}

#[test]
fn long_texts_of_every_kind_stream() {
    for (head, board) in [
        ("", "1 2 3 4 0 5 6 7 8\n"),
        ("", "1 2 3\n4 0 5\n6 7 8\n"),
        ("", "123\n405\n678\n"),
        ("", "1,2,3;4,0,5;6,7,8\n"),
        ("(", "(1 2 3 4 0 5 6 7 8)\n"),
        ("id,board\n", "1,123405678\n"),
        ("[", "{\"board\": \"123405678\"},\n"),
    ] {
        let items = read_so_far(&format!("{head}{}", board.repeat(1000)), &Hints::default());
        assert!(items.len() > 600 && items.iter().all(|item| item == A), "{board}: {}", items.len());
    }
    // These stand on one line of more than a MiB.
    let spaces = " ".repeat(1000);
    let lists = format!("[{}", format!("[[1,2,3],[4,0,5],[6,7,8]],{spaces}").repeat(1500));
    let strings = format!("[{}", format!("\"123405678\",{spaces}").repeat(2500));
    for text in [lists, strings] {
        let items = read_so_far(&text, &Hints::default());
        assert!(items.len() > 800 && items.iter().all(|item| item == A), "{}", items.len());
    }
}

#[test]
fn an_endless_source_that_is_no_text_ends() {
    assert_eq!(boards_in(io::repeat(0), &Hints::default()), [Err(Flaw::Binary.into())]);
    assert_eq!(boards_in(io::repeat(b'7'), &Hints::default()), [Err(Flaw::LongLine.at(1))]);
}

#[test]
fn utf16_and_latin1_are_read() {
    let text = "\u{FEFF}# café\r\n1 2 3\r\n4 0 5\r\n6 7 8\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let read =
        |bytes: &[u8]| boards_in(bytes, &Hints::default()).into_iter().map(describe).collect::<Vec<_>>();
    for bytes in [text.as_bytes(), &utf16, b"caf\xE9\n1\xA02 3\n4 \x96 5\n6 7 8"] {
        assert_eq!(read(bytes), [A]);
    }
    assert_eq!(read(b"\xC9tat initial\n123405678\n\xC9tat final\n012345678"), [format!("{A} to {FIRST}")]);
    assert!(read(&utf16[2..])[0].contains("UTF-16 with a byte-order mark"));
}
