//! A program's ports are ordinary files; a report is written whole, and over nobody's work.

use crate::{BINARY, Folder};

const WRITE: &str = r#"(call-with-output-file "out" (lambda (port) (display 'new port)))"#;

#[test]
fn what_was_written_before_an_error_or_an_exit_stays() {
    for ending in ["1", "(car 1)", "(exit 3)", "(emergency-exit)", "(let loop () (loop))"] {
        let folder = Folder::new().with("out", "old");
        let write = r#"(define port (open-output-file "out")) (display 'new port)"#;
        folder.run(&["--time-limit", "1", "-e", write, "-e", ending]);
        assert_eq!(folder.read("out").unwrap(), "new", "{ending}");
    }
}

#[test]
fn a_flush_is_a_write() {
    let program = r#"(define port (open-output-file "out")) (display 'a port) (flush-output port) (file->string "out")"#;
    Folder::new().run(&["-e", program]).prints("\"a\"\n");
}

#[test]
fn runs_and_ports_that_append_lose_no_line() {
    let program = r#"
        (define ports (list (open-output-file "out" #:exists 'append) (open-output-file "out" #t)))
        (for* ((i 100) (port ports)) (displayln i port) (flush-output port))"#;
    let folder = Folder::new().with("out", "first\n");
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| folder.run(&["-e", program]).prints(""));
        }
    });
    let text = folder.read("out").unwrap();
    assert!(text.starts_with("first\n"));
    assert!((0..100).all(|i| text.lines().filter(|line| *line == i.to_string()).count() == 4), "{text}");
}

#[test]
fn each_mode_does_what_rackets_does() {
    // With the file there, and without it.
    for (mode, there, missing) in [
        ("append", Some("earliernew"), Some("new")),
        ("truncate", Some("new"), Some("new")),
        ("replace", Some("new"), Some("new")),
        ("must-truncate", Some("new"), None),
        ("update", Some("newlier"), None),
        ("can-update", Some("newlier"), Some("new")),
        ("error", None, Some("new")),
        ("apend", None, None),
    ] {
        let program = format!(r#"(with-output-to-file "out" (lambda () (display 'new)) #:exists '{mode})"#);
        for (folder, expected) in [(Folder::new().with("out", "earlier"), there), (Folder::new(), missing)] {
            let before = folder.read("out");
            assert_eq!(folder.run(&["-e", &program]).status, i32::from(expected.is_none()), "{mode}");
            assert_eq!(folder.read("out").as_deref(), expected.or(before.as_deref()), "{mode}");
        }
    }
}

#[test]
fn a_hard_link_stays_one() {
    let folder = Folder::new().with("other", "old");
    std::fs::hard_link(folder.path("other"), folder.path("out")).unwrap();
    folder.run(&["-e", WRITE]).prints("");
    assert_eq!(folder.read("other").unwrap(), "new");
}

#[test]
fn a_report_replaces_only_a_report() {
    let folder = Folder::new().with("hw.scm", "(display 'ran)").with("notes", "mine").with("data.html", "1");
    for arguments in [
        &["--report", "hw.scm"][..],
        &["hw.scm", "--report", "./hw.scm"],
        &["hw.scm", "--report", "notes"],
        &["hw.scm", "data.html", "--report", "data.html"],
        &["hw.scm", "--report", "no-folder/page.html"],
        &["hw.scm", "--report", "."],
    ] {
        let run = folder.run(arguments);
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains("cannot write"), "{run:?}");
    }
    assert_eq!(folder.read("hw.scm").unwrap(), "(display 'ran)");
    let folder = folder.with("empty", "");
    for name in ["page", "page", "empty"] {
        folder.run(&["hw.scm", "--report", name]).prints("ran");
        assert!(folder.read(name).unwrap().starts_with("<!DOCTYPE html>"));
    }
}

#[test]
fn nothing_of_ours_replaces_a_file_that_is_not_ours() {
    const SEARCH: &str = "(search '((1 2) (X 3)) bfs #f -1 #:record 5)";
    let theirs = [
        ("notes.txt", "mine"),
        ("hw.scm", "1"),
        ("index.html", "<!DOCTYPE html><html lang=\"en\"><head><title>Me</title>"),
        ("family.dot", "digraph search {\n  a -> b\n}"),
    ];
    for (name, text) in theirs {
        let folder = Folder::new().with(name, text);
        let writers =
            if name == "index.html" { &["write-report"][..] } else { &["write-report", "write-search-tree"] };
        for writer in writers {
            let program = format!("{SEARCH} ({writer} {name:?})");
            folder.run(&["-e", &program]).fails_with(&["would replace a file that is not", "another name"]);
        }
        assert_eq!(folder.run(&["-e", "1", "--report", name]).status, 2);
        assert_eq!(folder.read(name).unwrap(), text);
    }
    let twice = format!("{SEARCH} {}", r#"(write-report "r") (write-search-tree "t")"#.repeat(2));
    assert_eq!(Folder::new().run(&["-e", &twice]).status, 0);
}

#[test]
fn the_flag_keeps_the_title_that_the_program_gave() {
    let folder = Folder::new();
    folder.run(&["-e", r#"(write-report "r.html" #:title "Homework 2")"#, "--report", "r.html"]).prints("");
    assert!(folder.read("r.html").unwrap().contains("<title>Homework 2</title>"));
}

#[cfg(unix)]
mod on_unix {
    use std::fs::set_permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::CommandExt;

    use super::*;

    #[test]
    fn a_dangling_link_is_followed() {
        for arguments in [&["-e", WRITE][..], &["-e", "1", "--report", "out"]] {
            let folder = Folder::new();
            symlink("target", folder.path("out")).unwrap();
            assert_eq!(folder.run(arguments).status, 0);
            assert!(folder.read("target").is_some() && folder.path("out").is_symlink());
        }
    }

    #[test]
    fn the_files_permissions_count_and_not_its_folders() {
        let folder = Folder::new().with("out", "old");
        let (here, out) = (&folder.path(""), folder.path("out"));
        std::fs::copy(BINARY, here.join("taquin")).unwrap();
        let write = || {
            let mut command = std::process::Command::new("sh");
            command.args(["-c", r#"./taquin -e "$0""#, WRITE]).current_dir(here);
            // Permissions do not hold for root.
            if out.metadata().unwrap().uid() == 0 {
                command.uid(65534);
            }
            folder.finish(command, "")
        };
        for (folder_mode, file_mode, expected) in [(0o777, 0o444, "old"), (0o555, 0o666, "new")] {
            set_permissions(&out, PermissionsExt::from_mode(file_mode)).unwrap();
            set_permissions(here, PermissionsExt::from_mode(folder_mode)).unwrap();
            let run = write();
            assert_eq!(
                run.stderr.contains("cannot write out: permission denied"),
                expected == "old",
                "{run:?}"
            );
            assert_eq!(folder.read("out").unwrap(), expected);
        }
        set_permissions(here, PermissionsExt::from_mode(0o700)).unwrap();
    }

    #[test]
    fn ports_that_are_never_closed_do_not_use_up_the_descriptors() {
        let program = "(for ((i 1000)) (display i (open-output-file (number->string i))))";
        let folder = Folder::new();
        folder.shell(r#"ulimit -n 256 && exec "$0" -e "$1""#, &[program]).prints("");
        assert!((0..1000).map(|i| i.to_string()).all(|name| folder.read(&name) == Some(name)));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_disk_is_reported_once_whether_or_not_the_port_is_closed() {
        for ending in ["(close-port port)", "(flush-output port)", "1"] {
            let run = crate::eval(&format!(
                r#"(define port (open-output-file "/dev/full")) (write 1 port) {ending}"#
            ));
            assert_eq!((run.status, run.stderr.matches("no space left").count()), (1, 1), "{run:?}");
        }
    }
}
