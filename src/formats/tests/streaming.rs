//! Sources that are slow, endless or broken.

use std::io::{self, Read};

use super::*;

/// Hands over its text, says that its writer is waiting, and then fails where a pipe would make the reader wait.
fn stalled(text: &str) -> impl Read {
    struct Stall(bool);
    impl Read for Stall {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            assert!(!std::mem::replace(&mut self.0, true), "the reader waited for more");
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
    text.as_bytes().chain(Stall(false))
}

#[test]
fn a_finished_board_is_yielded_without_waiting() {
    let grid = "1 2 3\n4 0 5\n6 7 8\n\n";
    for text in [
        "1 2 3 4 0 5 6 7 8\n",
        "123405678\r\n",
        "123 405 678\n",
        "1 2 3/4 0 5/6 7 8\n",
        &format!("{A}\n"),
        grid,
    ] {
        assert_eq!(read_boards(stalled(text), &Hints::default()).next().map(describe).as_deref(), Some(A));
    }
    assert!(read_boards(stalled("1 2 3 4 0 5 6 7 7\n"), &Hints::default()).next().unwrap().is_err());
}

#[test]
fn a_line_of_many_megabytes_streams() {
    let text = format!("[{}", "[[1,2,3],[4,0,5],[6,7,8]],".repeat(100_000));
    let boards = read_boards(stalled(&text), &Hints::default()).take(50_000);
    assert_eq!(boards.map(describe).filter(|board| board == A).count(), 50_000);
}

#[test]
fn a_failing_source_ends_the_boards() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let items: Vec<String> =
        read_boards(b"123405678\n1234".chain(Broken), &Hints::default()).map(describe).collect();
    assert_eq!(items, [A, "cannot read it: the disk is gone"]);
    assert!(read_boards(Broken, &Hints::default()).next().unwrap().unwrap_err().is_fatal());
    assert_eq!(read_boards(io::repeat(0), &Hints::default()).count(), 1);
}

#[test]
fn utf16_and_latin1_are_read() {
    let text = "\u{FEFF}# café\r\n1 2 3\r\n4 0 5\r\n6 7 8\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16, b"caf\xE9\n1\xA02 3\n4 \x96 5\n6 7 8"] {
        assert_eq!(read_boards(bytes, &Hints::default()).map(describe).collect::<Vec<_>>(), [A]);
    }
}

#[test]
fn a_goal_after_a_pause_is_never_lost() {
    struct Pause(bool);
    impl Read for Pause {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            if std::mem::replace(&mut self.0, true) { Ok(0) } else { Err(io::ErrorKind::WouldBlock.into()) }
        }
    }
    let read = |before: &str, after: &str| -> Vec<String> {
        let source = before.as_bytes().chain(Pause(false)).chain(after.as_bytes());
        read_boards(source, &Hints::default()).map(describe).collect()
    };
    let with_goal = [format!("{A} to {FIRST}")];
    assert_eq!(read("start: 123405678\n", "goal: 012345678"), with_goal);
    assert_eq!(read("123405678\ngoal:\n", "012345678"), with_goal);
    assert_eq!(read("1 2 3\n4 5 0\n", "7 8 6"), [B]);
    assert_eq!(read("1 2 3\n\n4 5 0\n\n", "7 8 6"), [B]);
    assert!(read("123405678\n", "goal: 012345678")[1].contains("too late"));
}
