use crate::{Folder, eval, piped, script};

#[test]
fn the_courses_two_calls_print_their_moves() {
    script(
        "(search '((1 2 3) (X 5 6) (4 7 8)) bfs #f -1)
         (search '(((1 2 3) (7 X 5) (8 4 6))) astar manhattandistance -1)",
    )
    .prints(
        "((move 4 up) (move 7 left) (move 8 left))\n\
         ((move 4 up) (move 8 right) (move 7 down) (move 4 left) (move 5 left) (move 6 up))\n",
    );
}

#[test]
fn top_level_values_are_written_unless_unspecified_or_quiet() {
    let program = r#"(define x 1) x "text" (display "shown") (if #f #f) (values 2 #\a) (values)"#;
    script(program).prints("1\n\"text\"\nshown\n2\n#\\a\n");
    Folder::new().with("a.scm", program).run(&["a.scm", "--quiet"]).prints("shown");
}

#[test]
fn expressions_run_in_order_after_the_script() {
    let folder = Folder::new().with("a.scm", "(define x 1)");
    folder.run(&["-e", "(set! x (+ x 1))", "a.scm", "-e", "x", "-e", "-5"]).prints("2\n-5\n");
}

#[test]
fn a_script_gets_its_arguments() {
    let folder = Folder::new().with("a.scm", "(command-line)");
    folder.run(&["a.scm", "b", "-1", "--", "--c"]).prints("(\"a.scm\" \"b\" \"-1\" \"--c\")\n");
}

#[test]
fn piped_input_has_no_banner_and_goes_on_after_an_error() {
    piped("(+ 1\n 2) 4\n\"a\nb\"\n5").prints("3\n4\n\"a\\nb\"\n5\n");
    let run = piped("1\n\n(car 2)\n3\n");
    run.fails_with(&["<stdin>:3:1"]);
    assert_eq!(run.stdout, "1\n3\n");
    piped("1\n(list 2").fails_with(&["never closed", "<stdin>:2:1"]);
    piped("#!fold-case\n'ABC\n").prints("abc\n");
}

#[test]
fn a_piped_program_reads_the_lines_that_follow_it() {
    piped("(list (read-line) (read))\nhello\n(a\nb)\n3\n").prints("(\"hello\" (a b))\n3\n");
}

#[test]
fn the_repl_can_follow_a_script() {
    let folder = Folder::new().with("a.scm", "(define x 7)");
    folder.run_with_input(&["-i", "a.scm"], "x").prints("7\n");
}

#[test]
fn a_piped_program_may_be_in_an_older_encoding() {
    Folder::new()
        .run_with_input(&[], b"(display \"caf\xE9 d\xE9j\xE0 r\xE9solue\")")
        .prints("café déjà résolue");
}

#[test]
fn exit_statuses() {
    assert_eq!(eval("(exit 3) (car 1)").status, 3);
    assert_eq!(eval("(exit #f)").status, 1);
    eval("(dynamic-wind list exit (lambda () (display 'left)))").prints("left");
    assert_eq!(Folder::new().run(&["--no-such-flag"]).status, 2);
    let missing = Folder::new().run(&["missing.scm"]);
    assert_eq!(missing.status, 2);
    assert!(missing.stderr.contains("cannot read missing.scm: no such file"), "{missing:?}");
}

#[test]
fn an_error_ends_a_script_and_keeps_its_output() {
    let run = Folder::new().run(&["-e", "(display 1) (car 2) (display 3)", "-e", "4"]);
    assert_eq!((run.status, run.stdout.as_str()), (1, "1"));
}

#[test]
fn files_are_loaded_from_beside_the_script() {
    let folder =
        Folder::new().with("a/main.scm", "(load \"part.scm\") (f)").with("a/part.scm", "(define (f) 5)");
    folder.run(&["a/main.scm"]).prints("5\n");
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let line = r#""$0" -e '(let loop () (display "y\n") (loop))' | head -n 1"#;
    let run = Folder::new().shell(line, &[]);
    run.prints("y\n");
    assert_eq!(run.stderr, "");
}

#[test]
fn help_explains_names_and_topics() {
    assert!(eval("(help vector-ref)").stdout.starts_with("(vector-ref vector index)\n  The item"));
    assert!(eval("(help let*)").stdout.starts_with("(let* ((variable value) ...) body ...)"));
    assert!(eval("(help serch)").stdout.contains("did you mean search?"));
    assert!(eval("(help)").stdout.contains("(help \"Lists\")"));
    assert!(eval("(help \"Lists\")").stdout.contains(" cons "));
}

#[test]
fn completions_and_the_man_page_know_the_flags() {
    assert!(Folder::new().run(&["completions", "bash"]).stdout.contains("--fold-case"));
    let page = Folder::new().run(&["man"]).stdout;
    assert!(page.contains(r"\-\-sandbox") && page.contains(r"\-\-shard"), "{page}");
}

#[test]
fn a_teaching_language_shows_decimals_as_drracket_does() {
    script("#lang htdp/asl\n1.5 -0.25 (/ 1 3) (< 1 2) (display 1.5)").prints("1.5\n-0.25\n1/3\n#true\n3/2");
}

#[test]
fn a_script_never_hides_a_command() {
    let folder = Folder::new().with("mark", "(display 1)");
    for words in [&["mark", "--print-rubric"][..], &["-q", "mark", "--print-rubric"]] {
        assert!(folder.run(words).stdout.contains("add-check"));
    }
    folder.run(&["./mark"]).prints("1");
    for command in ["check", "generate"] {
        let folder = Folder::new().with(command, "(display 1)");
        assert!(folder.run(&[command, "--help"]).stdout.contains(&format!("Usage: taquin {command}")));
        folder.run(&[&format!("./{command}")]).prints("1");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn help_that_cannot_be_written_is_an_error() {
    for words in ["--help", "--version", "mark --help", "help solve", "man"] {
        let line = format!(r#""$0" {words} >/dev/full"#);
        Folder::new().shell(&line, &[]).fails_with(&["cannot write the output"]);
    }
}
