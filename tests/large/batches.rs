//! Streams, shards, and the recipes that spread them over machines.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use taquin::Board;

use super::{BINARY, Folder, Run, lines};
use super::{scrambled, shape};

/// Easy and harder boards, with a bad one and an unsolvable one among them.
fn mixed_boards(count: u64) -> String {
    let goal = Board::goal(shape(4, 4));
    let boards = lines((0..count).map(|seed| scrambled(&goal, 5 + (seed as usize * 7) % 40, seed)));
    format!(
        "{boards}((1 2) (2 X))\n((2 1) (3 X))\n{}",
        lines(Board::random_boards(&Board::goal(shape(3, 3)), 1).take(20))
    )
}

#[test]
fn threads_and_shards_change_no_result() {
    let here = Folder::new();
    here.write("boards", mixed_boards(100));
    let run = |flags: &[&str]| here.run(&[&["solve", "boards"], flags].concat()).stdout;
    let single = run(&["--threads", "1"]);
    assert_eq!(single.lines().count(), 122);
    assert_eq!(run(&["--threads", "5"]), single);
    for shard in 1..=3 {
        let expected: Vec<&str> = single.lines().skip(shard - 1).step_by(3).collect();
        assert_eq!(run(&["--shard", &format!("{shard}/3")]).lines().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn each_result_comes_before_the_next_board_is_sent() {
    let here = Folder::new();
    let mut child = here
        .command(BINARY, &["solve", "-", "--line-buffered"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for index in 1..=3 {
        input.write_all(b"1 2 3 4 5 6 7 0 8\n").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), format!("{index}: 1 move, shortest: 8 left"));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_an_endless_batch_quietly() {
    let here = Folder::new();
    let mut child = here
        .command(BINARY, &["solve", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let feeder = std::thread::spawn(move || while input.write_all(b"8 6 7 2 5 4 3 0 1\n").is_ok() {});
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.starts_with("1: 31 moves"));
    let ran = here.run_of(child.wait_with_output().unwrap());
    assert_eq!((ran.status, ran.stderr.lines().count()), (0, 1), "{}", ran.stderr);
    feeder.join().unwrap();
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;
    use std::time::{Duration, Instant};

    use super::*;

    fn signal(name: &str, process: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", "kill -s \"$0\" \"$1\"", name, process])
                .status()
                .unwrap()
                .success()
        );
    }

    /// A recipe, with a `taquin` on its path that notes each shard's process in `started-I`.
    fn recipe(here: &Folder, name: &str, arguments: &[&str]) -> Command {
        here.write(
            "taquin",
            format!("#!/bin/sh\necho $$ >> \"started-${{6%/*}}\"\nexec '{BINARY}' \"$@\"\n"),
        );
        std::fs::set_permissions(here.path("taquin"), PermissionsExt::from_mode(0o755)).unwrap();
        let mut command =
            here.command(&format!("{}/examples/batch/{name}", env!("CARGO_MANIFEST_DIR")), arguments);
        command.env("PATH", format!("{}:{}", here.path("").display(), std::env::var("PATH").unwrap()));
        command.env("PARALLEL_HOME", here.path("")).env_remove("PARALLEL");
        command
    }

    fn starts(here: &Folder, shard: usize) -> Vec<String> {
        std::fs::read_to_string(here.path(&format!("started-{shard}")))
            .unwrap()
            .lines()
            .map(str::to_owned)
            .collect()
    }

    #[test]
    fn ctrl_c_ends_a_batch_with_its_report_written() {
        let here = Folder::new();
        here.write(
            "boards",
            format!("((1 2) (X 3))\n{}", lines(Board::random_boards(&Board::goal(shape(8, 8)), 1).take(9))),
        );
        let mut command = here.with_sigint(libc::SIG_DFL, &["solve", "boards", "--report", "page.html"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(output.next().unwrap().unwrap().starts_with("1: 1 move"));
        signal("INT", &child.id().to_string());
        assert!(output.all(|line| line.unwrap().contains(": interrupted: ")));
        assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGINT));
        assert!(here.path("page.html").exists());
    }

    #[test]
    #[ignore = "needs GNU parallel"]
    fn gnu_parallel_resumes_after_a_worker_is_killed() {
        let here = Folder::new();
        here.write(
            "my boards",
            &(mixed_boards(10) + &lines(Board::random_boards(&Board::goal(shape(4, 4)), 1).take(120))),
        );
        let arguments = ["my boards", "my work", "4", "--tables", "small"];
        let first = recipe(&here, "parallel.sh", &arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let began = Instant::now();
        while !std::fs::metadata(here.path("my work/2-of-4.jsonl.part")).is_ok_and(|file| file.len() > 0) {
            assert!(began.elapsed() < Duration::from_secs(60), "the second shard never began");
            std::thread::sleep(Duration::from_millis(2));
        }
        signal("KILL", &starts(&here, 2)[0]);
        let first = here.run_of(first.wait_with_output().unwrap());
        assert_eq!((first.status, &*first.stdout), (1, ""), "{}", first.stderr);

        let second = here.run_of(recipe(&here, "parallel.sh", &arguments).output().unwrap());
        assert_eq!(second.status, 0, "{}", second.stderr);
        assert_eq!([1, 2, 3, 4].map(|shard| starts(&here, shard).len()), [1, 2, 1, 1]);
        let single = here.run(&["solve", "my boards", "--json", "--tables", "small"]).summary();
        assert_eq!((single.len(), second.summary()), (152, single));
    }

    #[test]
    #[ignore = "needs GNU parallel"]
    fn gnu_parallel_redoes_a_lost_shard_and_refuses_other_boards() {
        let here = Folder::new();
        here.write("boards", mixed_boards(10));
        let run = || here.run_of(recipe(&here, "parallel.sh", &["boards", "work", "2"]).output().unwrap());
        let whole = run().summary();
        std::fs::remove_file(here.path("work/1-of-2.jsonl")).unwrap();
        assert_eq!(run().summary(), whole);
        assert_eq!(run().summary(), here.run(&["solve", "boards", "--json"]).summary());
        assert_eq!([1, 2].map(|shard| starts(&here, shard).len()), [2, 1]);
        here.write("boards", mixed_boards(3));
        let refused = run();
        assert!(refused.status == 2 && refused.stderr.contains("other boards"), "{}", refused.stderr);
    }

    fn another_job_is_refused(name: &str) {
        let here = Folder::new();
        let run = |flags: &[&str]| {
            let mut command = recipe(&here, name, &[&["boards", "work", "1"], flags].concat());
            here.run_of(command.env("SLURM_ARRAY_TASK_ID", "1").output().unwrap())
        };
        let assert_refused = |ran: Run| {
            assert!(ran.status == 2 && ran.stdout.is_empty(), "{}", ran.stdout);
            assert!(ran.stderr.contains("other boards or flags"), "{}", ran.stderr);
        };
        here.write("boards", "123/456/708");
        here.write("goal", "123/456/078");
        assert_eq!(run(&["--goal=goal"]).status, 0);
        assert_refused(run(&[]));
        assert_refused(run(&["--goal=goal", "--fast"]));
        for file in ["boards", "goal"] {
            let before = std::fs::read_to_string(here.path(file)).unwrap();
            here.write(file, "123/456/780");
            assert_refused(run(&["--goal=goal"]));
            here.write(file, &before);
        }
        assert_eq!(run(&["--goal=goal"]).status, 0);
        // Nothing says what these results are for.
        std::fs::remove_file(here.path("work/job")).unwrap();
        assert_refused(run(&["--goal=goal"]));
        assert_eq!(starts(&here, 1).len(), 1);
    }

    #[test]
    #[ignore = "needs GNU parallel"]
    fn gnu_parallel_refuses_another_job() {
        another_job_is_refused("parallel.sh");
    }

    #[test]
    fn slurm_refuses_another_job() {
        another_job_is_refused("slurm.sh");
    }

    #[test]
    fn a_file_that_a_script_loads_is_part_of_the_job() {
        let here = Folder::new();
        here.write("boards", "123/456/708");
        here.write("mine.scm", "(load \"helper.scm\")");
        here.write("helper.scm", "(define mine manhattan)");
        let run = |folder, flags: &[&str]| {
            let job = ["boards", folder, "1", "--heuristic", "mine", "--load", "mine.scm"];
            let mut command = recipe(&here, "slurm.sh", &[&job, flags].concat());
            here.run_of(command.env("SLURM_ARRAY_TASK_ID", "1").output().unwrap())
        };
        assert!(run("unnamed", &[]).stderr.contains("does not allow reading helper.scm"));
        assert_eq!(run("named", &["--load=helper.scm"]).status, 0);
        here.write("helper.scm", "(define mine outofplace)");
        assert!(run("named", &["--load=helper.scm"]).stderr.contains("other boards or flags"));
    }

    fn a_failing_script_finishes_no_shard(name: &str) {
        let here = Folder::new();
        here.write("boards", mixed_boards(2));
        here.write("mine.scm", "(car 1)");
        let mut command =
            recipe(&here, name, &["boards", "work", "2", "--load", "mine.scm", "--heuristic", "mine"]);
        assert!(!command.env("SLURM_ARRAY_TASK_ID", "1").output().unwrap().status.success());
        assert_eq!(starts(&here, 1).len(), 1);
        assert!(!here.path("work/1-of-2.jsonl").exists());
    }

    #[test]
    #[ignore = "needs GNU parallel"]
    fn a_failing_script_finishes_no_shard_of_gnu_parallel() {
        a_failing_script_finishes_no_shard("parallel.sh");
    }

    #[test]
    fn a_failing_script_finishes_no_shard_of_slurm() {
        a_failing_script_finishes_no_shard("slurm.sh");
    }

    #[test]
    fn the_slurm_script_does_each_shard_once() {
        let here = Folder::new();
        here.write("boards", mixed_boards(10));
        for task in ["2", "1", "2"] {
            let mut command = recipe(&here, "slurm.sh", &["boards", "work", "2"]);
            assert!(command.env("SLURM_ARRAY_TASK_ID", task).output().unwrap().status.success());
        }
        assert_eq!(starts(&here, 2).len(), 1);
        let merged = here.command("sh", &["-c", "sort -m -t: -k2,2n work/*-of-2.jsonl"]).output().unwrap();
        assert_eq!(here.run_of(merged).summary(), here.run(&["solve", "boards", "--json"]).summary());
    }
}
