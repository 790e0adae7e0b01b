//! Ctrl-C outside the REPL.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use crate::folder::send;
use crate::{Folder, eval};

const READY: &str = "(displayln 'ready) (flush-output)";

/// Starts the command, and sends it SIGINT once it has printed a line.
fn interrupted(folder: &Folder, arguments: &[&str], input: &str, action: libc::sighandler_t) -> Child {
    let mut command = folder.with_sigint(action, arguments);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    std::thread::sleep(Duration::from_millis(200));
    send(libc::SIGINT, &child);
    child
}

/// Waits with the child's input still open, as `Child::wait` does not.
fn ending(mut child: Child) -> ExitStatus {
    let began = Instant::now();
    while child.try_wait().unwrap().is_none() && began.elapsed() < Duration::from_secs(60) {
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap()
}

#[test]
fn a_script_dies_of_the_signal_with_its_files_and_report_written() {
    for work in [
        "(let loop () (loop))",
        "(read)",
        "(read-line)",
        "(sleep 1000)",
        "(search (random-board 5 5 #:seed 1) dfs #f -1 #:prune 'parent)",
    ] {
        let (folder, write) = (Folder::new(), r#"(display 'kept (open-output-file "out"))"#);
        let arguments = ["--report", "page.html", "-e", write, "-e", READY, "-e", work];
        assert_eq!(
            ending(interrupted(&folder, &arguments, "", libc::SIG_DFL)).signal(),
            Some(libc::SIGINT),
            "{work}"
        );
        assert_eq!((folder.read("out").as_deref(), folder.read("page.html").is_some()), (Some("kept"), true));
    }
}

#[test]
fn piped_input_goes_no_further() {
    for work in ["", "(search (random-board 5 5 #:seed 1) dfs #f -1 #:prune 'parent)\n(exit 7)\n"] {
        let child = interrupted(&Folder::new(), &[], &format!("{READY}\n{work}"), libc::SIG_DFL);
        assert_eq!(ending(child).signal(), Some(libc::SIGINT));
    }
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let child = interrupted(&Folder::new(), &["-e", READY, "-e", "(sleep 1) (exit 7)"], "", libc::SIG_IGN);
    assert_eq!(ending(child).code(), Some(7));
}

#[test]
fn a_program_may_exit_with_130_itself() {
    assert_eq!(eval("(exit 130)").status, 130);
}
