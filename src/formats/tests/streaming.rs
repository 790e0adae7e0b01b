//! Sources that are slow, endless or broken.

use std::io::{self, Read};

use super::*;

/// Hands over its text, and then fails where a pipe would make the reader wait.
fn stalled(text: &str) -> impl Read {
    struct Stall;
    impl Read for Stall {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader waited for more")
        }
    }
    text.as_bytes().chain(Stall)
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
    assert!(read_boards(Broken, &Hints::default()).next().unwrap().unwrap_err().is_io());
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
