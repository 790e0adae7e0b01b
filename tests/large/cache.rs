//! The cache of tables, shared by processes that may die, race or be refused.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use super::Folder;

/// One of the two hardest 2×5 boards. Its one large table has 8 tiles, and is built in a moment.
const SOLVE: [&str; 4] = ["solve", "0 5 3 2 1 / 9 4 8 7 6", "--tables", "standard"];
const ANSWER: &str = "1: 55 moves, shortest";

fn files(here: &Folder) -> Vec<PathBuf> {
    fs::read_dir(here.path(".cache")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_table_is_built_once_and_then_listed_and_cleared() {
    let here = Folder::new();
    assert!(here.run(&["tables"]).stdout.starts_with("no tables in "));
    assert!(here.run(&["tables", "build", "2x5"]).stdout.starts_with("the 8-1 tables for 2×5 are ready"));
    let [file] = &files(&here)[..] else { panic!("one table is worth a file") };
    let written = fs::metadata(file).unwrap().modified().unwrap();
    // Writing into it would kill the processes that have it mapped.
    assert_eq!(fs::metadata(file).unwrap().permissions().readonly(), cfg!(unix));
    assert!(here.run(&SOLVE).stdout.starts_with(ANSWER));
    // The same table serves the board turned half round.
    assert_eq!(here.run(&["tables", "build", "5x2", "--goal", "blank-first"]).status, 0);
    assert_eq!((files(&here).len(), fs::metadata(file).unwrap().modified().unwrap()), (1, written));
    assert!(here.run(&["tables", "list"]).stdout.contains("sound"));

    here.write(".cache/notes.table", "not ours");
    here.write(".cache/.taquinAb12Cd", "left by a writer that was killed");
    assert!(here.run(&["tables", "clear"]).stdout.starts_with("freed "));
    assert_eq!(files(&here), [here.path(".cache/notes.table")]);
}

#[test]
fn a_cut_off_damaged_or_foreign_file_is_rebuilt() {
    let here = Folder::new();
    here.run(&["tables", "build", "2x5", "--goal", "1 2 0 3 4 / 5 6 7 8 9"]);
    let another_table = fs::read(&files(&here)[0]).unwrap();
    here.run(&["tables", "clear"]);
    here.run(&SOLVE);
    let file = files(&here).remove(0);
    let sound = fs::read(&file).unwrap();
    let flipped = |place: usize| {
        let mut bytes = sound.clone();
        bytes[place] ^= 4;
        bytes
    };
    let version = sound.len() - 6 * 8;
    for bytes in [
        vec![],
        sound[..sound.len() / 2].to_vec(),
        flipped(1000),
        flipped(version),
        b"hello".to_vec(),
        another_table,
    ] {
        fs::remove_file(&file).unwrap();
        fs::write(&file, bytes).unwrap();
        assert!(here.run(&["tables"]).stdout.contains("to be rebuilt"));
        let ran = here.run(&SOLVE);
        assert!(
            ran.stdout.starts_with(ANSWER) && ran.stderr.contains("building it again"),
            "{}{}",
            ran.stdout,
            ran.stderr
        );
        assert!(fs::read(&file).unwrap() == sound);
    }
}

#[test]
fn several_processes_may_build_at_once() {
    let here = Folder::new();
    let children = [(); 4].map(|()| {
        here.command(crate::BINARY, &SOLVE).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    });
    for child in children {
        let ran = here.run_of(child.wait_with_output().unwrap());
        assert!(
            ran.stdout.starts_with(ANSWER) && ran.stderr.lines().count() == 1,
            "{}{}",
            ran.stdout,
            ran.stderr
        );
    }
    assert_eq!(files(&here).len(), 1);
    assert!(here.run(&["tables"]).stdout.contains("sound"));
}

#[test]
fn an_unwritable_cache_only_costs_time() {
    let here = Folder::new();
    here.write(".cache", "a file where the folder should be, which stops even root");
    let ran = here.run(&SOLVE);
    assert!(
        ran.stdout.starts_with(ANSWER) && ran.stderr.contains("TAQUIN_CACHE_DIR"),
        "{}{}",
        ran.stdout,
        ran.stderr
    );
    assert_eq!((ran.status, here.run(&["tables", "build", "2x5"]).status), (0, 1));
}

#[test]
fn a_sandbox_leaves_the_cache_alone() {
    let here = Folder::new();
    let program = "(define b '((X 5 3 2 1) (9 4 8 7 6)))
        (length (solve b #:tables 'standard))
        (length (search b idastar pattern-database -1))
        (length (search b idastar (make-pattern-database 2 5 '((1 2 3 4 5 6 7 8))) -1))
        (<= (pattern-database b) 55)";
    assert_eq!(here.run(&["--sandbox", "-e", program]).stdout, "55\n55\n55\n#t\n");
    assert!(!here.path(".cache").exists());
}

#[test]
fn tables_count_against_a_memory_limit() {
    let ran = Folder::new().run(&["--memory-limit", "20", "-e", "(pattern-database (random-board 4 4))"]);
    assert!(ran.status == 1 && ran.stderr.contains("more than this process can spare"), "{}", ran.stderr);
}
