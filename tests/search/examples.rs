//! The example programs.

use assert_cmd::Command;

use crate::scheme::assert_holds;

fn output_of(arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_taquin"));
    let finished = command.current_dir(env!("CARGO_MANIFEST_DIR")).args(arguments).assert().success();
    String::from_utf8(finished.get_output().stdout.clone()).unwrap()
}

#[test]
fn quickstart() {
    assert_holds(
        &output_of(&["examples/quickstart.scm"]),
        &[
            "((move 4 up) (move 7 left) (move 8 left))",
            "(astar manhattan 31 20291)",
            "(astar wrong-rows 31 ",
            "it never overestimates",
        ],
    );
}

#[test]
fn heuristics() {
    assert_holds(
        &output_of(&["examples/heuristics.scm"]),
        &[
            "manhattan 7, manhattandistance 8",
            "overestimates on 7 boards",
            "it never overestimates",
            "on every board? #t",
            "astar: 31 moves, 20291 states tested",
        ],
    );
}

fn wrong_marks(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.strip_prefix("wrong  ")?.split(':').next()).collect()
}

#[test]
fn marking_finds_the_sample_students_mistakes() {
    let output = output_of(&["examples/mark.scm"]);
    assert_eq!(
        wrong_marks(&output),
        ["outofplace", "outofplace is admissible", "astar finds shortest solutions"]
    );
    assert_holds(&output, &["5 of 8 right"]);
}

#[test]
fn marking_survives_a_file_that_breaks_off_and_redefines_its_tools() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("homework.scm");
    let homework = "(define (goal? b) (equal? b '((1 2 3) (4 5 6) (7 8 X)))) (define (scramble) 0) (define (text) 0)
                    (define (map f) 0) (define list 5) (define (outofplace b) (car 5)) (display \"noise\") (oops)";
    std::fs::write(&file, homework).unwrap();
    let output = output_of(&["examples/mark.scm", file.to_str().unwrap()]);
    assert_holds(
        &output,
        &["oops is not defined", "right  goal?", "car: ", "search is not defined", "1 of 8 right"],
    );
    assert!(!output.contains("noise"));
}

#[test]
fn homework_cannot_steer_its_marks() {
    let junk = "(define (not x) #f) (define (goal? b) 7) (define (outofplace b) 99) (define (manhattandistance b) 99)
                (define (bfs . a) 0) (define (astar . a) 0) (define (search . a) '(junk)) (define passed 8)";
    for (homework, last_line) in
        [(junk, "\n1 of 8 right"), ("(exit)", "\n0 of 8 right"), ("(emergency-exit 0)", "\n0 of 8 right")]
    {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("homework.scm");
        std::fs::write(&file, homework).unwrap();
        assert_holds(&output_of(&["examples/mark.scm", file.to_str().unwrap()]), &[last_line]);
    }
}
