//! The report in a real browser.

use std::time::Duration;

use super::*;

const PROGRAM: &str = r#"
    (define (<script> board) (manhattan board))
    (search '((1 2 3) (7 X 5) (8 4 6)) astar <script> -1 #:record 30)
    (define long (search '((7 4 2) (8 1 3) (5 X 6)) dfs #f -1 #:deepen #f))
    (search '((1 2 5) (3 4 X)) bfs #f -1 #:goal '((X 1 2) (3 4 5)))
    (compare-heuristics (list <script> manhattandistance))
    (write-report "report.html" #:title "<script>console.error(1)</script>")"#;

/// Every message in the console of `chromium`, from PATH, while it shows `page`.
fn console_messages(desk: &Desk, page: &str) -> Vec<String> {
    let path = desk.0.path().join("driven.html");
    fs::write(&path, page).unwrap();
    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    chromium.args(["--disable-background-networking", "--disable-component-update"]);
    chromium.args([
        "--enable-logging=stderr",
        "--virtual-time-budget=20000",
        "--window-size=500,900",
        "--dump-dom",
    ]);
    chromium.arg(format!("--user-data-dir={}", desk.0.path().join("profile").display()));
    // Chromium's own sandbox does not start under root.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&fs::metadata(&path).unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    let run = chromium
        .arg(format!("file://{}", path.display()))
        .timeout(Duration::from_secs(120))
        .assert()
        .success();
    let log = String::from_utf8_lossy(&run.get_output().stderr);
    let message = |line: &str| {
        Some(line.split_once(":CONSOLE")?.1.split_once('"')?.1.rsplit_once("\", source")?.0.to_owned())
    };
    log.lines()
        .filter(|line| line.contains(":CONSOLE"))
        .map(|line| message(line).unwrap_or(line.to_owned()))
        .collect()
}

#[test]
#[ignore = "needs chromium"]
fn a_replay_reaches_the_goal_with_no_error_and_no_request() {
    let desk = Desk::new();
    desk.run(PROGRAM);
    let driver = format!("<script>{}</script></head>", include_str!("drive.js"));
    let (start, goal) = ("1* 2* 3* 7 5 8 4 6", "1* 2* 3* 4* 5* 6* 7* 8*");
    // An error or a blocked request would be one more message.
    assert_eq!(
        console_messages(&desk, &desk.read("report.html").replacen("</head>", &driver, 1)),
        [
            "seen title: <script>console.error(1)</script>",
            "seen name: astar <script>",
            &format!("seen start: {start}"),
            "seen one step: 1* 2* 3* 7 4 5 8 6 (1 of 6: 4 up)",
            &format!("seen back: {start}"),
            &format!("seen six arrows: {goal}"),
            &format!("seen played: {goal}"),
            &format!("seen long: {goal} (37,251 of 37,251)"),
            "seen own goal: 1* 2* 3* 4* 5*",
            "seen requests: 0",
            "seen wider than the window: false",
        ]
    );
}
