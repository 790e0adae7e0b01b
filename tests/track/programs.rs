//! Small whole programs in several dialects, each of which could lead tracking to say something untrue.

use super::*;

/// Runs a file of `programs/`, with and without a report, which must not change what it prints.
#[track_caller]
fn run(name: &str) -> Run {
    let program = source(&format!("tests/track/programs/{name}"));
    let plain = typed(&[], &program);
    let reported = typed(&["--report", "r.html"], &program);
    assert_eq!(plain.stdout, reported.stdout, "{name}");
    reported
}

#[test]
fn each_program_is_told_only_what_was_seen() {
    let cases = [
        ("false-solved.rkt", "(exhausted #f)\n"),
        ("length.rkt", "(unchecked #f)\n"),
        ("prints.rkt", "(unchecked)\n"),
        ("lazy.rkt", "(unchecked)\n"),
        ("goal-value.rkt", "(unchecked)\n"),
        ("own-goal.rkt", "(solved 2)\n"),
        ("method-name.rkt", "(best-first-walk off-by)\n"),
        ("count-taken-for-move.scm", "(#f 8)\n(exhausted #f)\n(((move 5 down)) 8)\n(wrong #f)\n"),
        ("counts-freeze.scm", "(4 7)\n"),
        ("report-changes-program.scm", "standard\ngoal?\n#t\n"),
        // Nilsson's example, whose shortest solution has 5 moves.
        ("guile-levels.scm", "unchecked\n(solved 5 #t #f)\n"),
        ("mit-deepening.scm", "(solved 4 #t)\n"),
        ("racket-problem.rkt", "((a-star misplaced solved 6) #t)\n"),
    ];
    for (name, ending) in cases {
        let run = run(name);
        assert!(run.stdout.ends_with(ending) && run.status == 0, "{name}: {}{}", run.stdout, run.stderr);
    }
}

#[test]
fn a_built_in_never_runs_under_the_programs_name_in_another_case() {
    let run = run("other-case.scm");
    assert_eq!(run.stdout, "");
    for (built_in, own) in [
        ("outofplace", "OutOfPlace"),
        ("manhattandistance", "manhattanDistance"),
        ("bfs", "BFS"),
        ("goal?", "Goal?"),
    ] {
        let error = format!("error: {built_in} is the built-in, and not your {own}");
        assert_holds(&run.stderr, &[&error, "--fold-case", &format!("(builtin '{built_in})")]);
    }
}

#[test]
fn the_built_in_search_does_not_ignore_the_programs_goal() {
    let run = run("ignored-goal.scm");
    assert_eq!(run.stdout, "");
    assert_holds(&run.stderr, &["your goal? rejects", "#:goal '((X 1 2) (3 4 5) (6 7 8))"]);
}

#[test]
fn the_report_shows_what_an_unchecked_search_returned_and_what_was_counted() {
    let page = run("length.rkt").folder.read("r.html").unwrap();
    let counts = "Expanded counts the calls of <code>steps</code>";
    assert_holds(&page, &["was not checked", "((1 2 4 5 10) ", "<code>goal?</code>, said yes", counts]);
    assert!(!page.contains("none found"));
}
