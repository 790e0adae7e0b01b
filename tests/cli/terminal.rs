//! The REPL, through a real pseudo-terminal.

use std::process::Command;

use rexpect::session::{PtySession, spawn_command};

use crate::{BINARY, Folder};

struct Repl(PtySession);

impl Repl {
    fn start(folder: &Folder, terminal: &str) -> Repl {
        Repl::start_with(folder, terminal, &[])
    }

    fn start_with(folder: &Folder, terminal: &str, arguments: &[&str]) -> Repl {
        let mut command = folder.with_sigint(libc::SIG_DFL, arguments);
        command.env("TERM", terminal).env("NO_COLOR", "1").env("TAQUIN_HISTORY", folder.path("history"));
        let mut repl = Repl(spawn_command(command, Some(60_000)).unwrap());
        repl.sees("taquin> ");
        repl
    }

    fn types(&mut self, keys: &str) -> &mut Repl {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Repl {
        self.0.exp_string(text).unwrap();
        self
    }

    #[track_caller]
    fn answers(&mut self, input: &str, answer: &str) -> &mut Repl {
        self.types(input).types("\r").sees(answer).sees("taquin> ")
    }
}

#[test]
fn input_runs_until_its_brackets_close_and_pastes_run_whole() {
    for terminal in ["xterm", "dumb"] {
        let folder = Folder::new();
        let mut repl = Repl::start(&folder, terminal);
        repl.answers("(string-length (string #\\(\r#\\)\r))", "2\r\n");
        repl.answers("(define a 111)\r(* a 2)\r(* a 3)", "222").types("").sees("333");
    }
    Repl::start(&Folder::new(), "xterm").answers("\x1b[200~(* 11 2)\n(* 11 3)\x1b[201~", "22\r\n33\r\n");
}

#[test]
fn tab_completes_built_in_and_defined_names() {
    let folder = Folder::new();
    let mut repl = Repl::start(&folder, "xterm");
    repl.answers("(outofpl\t '((1 2 3) (4 5 6) (8 7 X)))", "2\r\n");
    repl.answers("(begin (define zebra-count 6) (* 111 7))", "777").answers("(* 111 zeb\t)", "666");
}

#[test]
fn a_closing_bracket_marks_its_partner() {
    let mut command = Command::new(BINARY);
    let folder = Folder::new();
    command.env("TERM", "xterm").env_remove("NO_COLOR").env("TAQUIN_HISTORY", folder.path("history"));
    Repl(spawn_command(command, Some(60_000)).unwrap())
        .sees("taquin> ")
        .types("(list \"(\")")
        .sees("\x1b[1;7m(\x1b[0mlist");
}

#[test]
fn history_lasts() {
    let folder = Folder::new();
    Repl::start(&folder, "xterm").answers("(* 111\r4)", "444").types("\x04").0.exp_eof().unwrap();
    Repl::start(&folder, "xterm").answers("\x1b[A", "444");
}

#[test]
fn a_sandbox_writes_no_history() {
    let folder = Folder::new();
    let mut repl = Repl::start_with(&folder, "xterm", &["--sandbox"]);
    repl.answers("(* 111 4)", "444").answers("\x1b[A", "444").types("\x04").0.exp_eof().unwrap();
    assert_eq!(folder.read("history"), None);
}

#[test]
fn a_long_solution_gets_a_line_for_each_move() {
    Repl::start(&Folder::new(), "xterm")
        .answers("(search '((1 2 3) (X 5 6) (4 7 8)) bfs #f -1)", "((move 4 up) (move 7 left) (move 8 left))")
        .answers("(search '((2 1 3) (5 4 X) (7 8 6)) bfs #f -1)", ")\r\n (move ");
}

#[test]
fn ctrl_c_stops_a_loop_or_a_search_and_keeps_the_definitions() {
    let folder = Folder::new();
    let mut repl = Repl::start(&folder, "xterm");
    repl.answers("(begin (define kept 111) (* kept 2))", "222");
    repl.types("(begin (display (* kept 3)) (newline) (let loop () (loop)))\r").sees("333");
    repl.types("\x03").sees("interrupted").sees("taquin> ");
    repl.types("(search (random-board 5 5 #:seed 1) dfs #f -1 #:prune 'parent)\r").sees("searching: ");
    repl.types("\x03").sees("interrupted").sees("taquin> ");
    repl.answers("(list (search-stat 'outcome) (* kept 4))", "(interrupted 444)");
}

#[test]
fn the_repl_outlives_a_search_that_runs_out_of_memory() {
    Repl::start(&Folder::new(), "xterm")
        .answers("(search (random-board 4 4 #:seed 1) bfs #f -1 #:memory-limit 32)", "memory limit")
        .answers("(* 111 5)", "555");
}

#[test]
fn ctrl_c_stops_reading_and_arithmetic() {
    let folder = Folder::new();
    let mut repl = Repl::start(&folder, "xterm");
    repl.answers("(begin (define a (expt 3 2500000)) (define b (+ (expt 7 1400000) 1)) (* 111 2))", "222");
    for work in ["(read)", "(read-line)", "(gcd a b)", "(/ a b)"] {
        repl.types(&format!("(begin (displayln (* 111 3)) {work} (displayln (* 111 9)))\r")).sees("333");
        std::thread::sleep(std::time::Duration::from_millis(100));
        repl.types("\x03").sees("interrupted").sees("taquin> ");
    }
    repl.types("(begin (displayln (* 111 3)) (* 111 (read)))\r").sees("333").answers("5", "555");
}

#[test]
fn a_stray_byte_in_the_history_loses_none_of_it() {
    let folder = Folder::new().with("history", b"#V2\n\"caf\xE9\"\n(* 111 4)\n");
    let mut repl = Repl::start(&folder, "xterm");
    repl.answers("\x1b[A", "444").answers("(* 111 5)", "555");
    assert_eq!(folder.read("history").unwrap(), "#V2\n\"café\"\n(* 111 4)\n(* 111 5)\n");
}

#[test]
fn a_history_that_cannot_be_kept_is_mentioned() {
    let folder = Folder::new().with("history/in-the-way", "");
    Repl::start(&folder, "xterm").types("(* 111 5)\r").sees("not being kept").sees("555");
}

#[test]
fn redirected_output_has_no_prompt_and_no_echo() {
    for terminal in ["xterm", "dumb"] {
        let folder = Folder::new();
        let mut command = Command::new("sh");
        command.args(["-c", r#"exec "$0" > log"#, BINARY]).current_dir(folder.path(""));
        command.env("TERM", terminal).env("TAQUIN_HISTORY", "history");
        let mut repl = Repl(spawn_command(command, Some(60_000)).unwrap());
        repl.sees("taquin> ").answers("(begin (eprintf \"~a~n\" (* 111 2)) (* 111 5))", "222");
        repl.types("\x04").0.exp_eof().unwrap();
        assert_eq!(folder.read("log").unwrap(), "555\n");
    }
}
