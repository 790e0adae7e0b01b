//! Counts here come from an independent model of the search.

use super::*;

const BOARD: &str = "((7 4 2) (8 1 3) (5 X 6))";

fn csv_rows(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.records().map(|record| record.unwrap().iter().map(str::to_owned).collect()).collect()
}

#[test]
fn a_solution_is_drawn_step_by_step() {
    let folder = Folder::new();
    let rule = "+---+---+\n";
    let (start, goal) = (
        format!("{rule}| 1 | 2 |\n{rule}|   | 3 |\n{rule}"),
        format!("{rule}| 1 | 2 |\n{rule}| 3 |   |\n{rule}"),
    );
    assert_eq!(folder.eval("(show-board '((1 2) (X 3)))"), start);
    let call = "(show-solution '((1 2) (X 3)) '((move 3 left))";
    assert_eq!(folder.eval(&format!("{call})")), format!("0: start\n{start}\n1: move 3 left\n{goal}"));
    assert_holds(&folder.eval(&format!("{call} #:by 'blank)")), &["1: move RIGHT\n"]);
    assert_holds(&folder.eval("(show-solution '((1 2) (X 3)) #f)"), &["no solution"]);
    assert_holds(
        &folder.error("(show-solution '((1 2) (X 3)) '((move 2 up)))"),
        &["move 1, (move 2 up), is illegal"],
    );
}

#[test]
fn the_default_table_has_the_four_methods_of_the_course() {
    let rows = csv_rows(&Folder::new().eval(&format!("(performance-table '({BOARD}) #:format 'csv)")));
    assert_eq!(
        rows[0],
        ["board", "method", "outcome", "length", "tested", "generated", "max-frontier", "cpu-seconds"]
    );
    let expected = [
        [BOARD, "bfs", "solved", "13", "2768", "7477", "1592"],
        [BOARD, "dfs, deepening", "solved", "13", "7979", "13115", "14"],
        [BOARD, "astar outofplace", "solved", "13", "134", "360", "91"],
        [BOARD, "astar manhattandistance", "solved", "13", "40", "106", "29"],
    ];
    assert_eq!(rows[1..].iter().map(|row| &row[..7]).collect::<Vec<_>>(), expected);
    assert!(rows[1][7].parse::<f64>().unwrap() > 0.0);
}

#[test]
fn a_comment_table_is_a_program_that_does_nothing() {
    let folder = Folder::new();
    let table = folder.eval(&format!("(performance-table '{BOARD} #:format 'comment)"));
    assert_eq!(table.lines().count(), 6);
    assert_eq!(folder.eval(&format!("{table}1")), "1\n");
    let markdown = folder.eval(&format!("(performance-table '{BOARD} #:format 'markdown)"));
    assert!(markdown.lines().all(|line| line.matches('|').count() == 8), "{markdown}");
}

#[test]
fn a_limit_stops_a_row_and_not_the_table() {
    let table = Folder::new().eval(&format!(
        "(performance-table '({BOARD} ((2 1 3) (4 5 6) (7 8 X))) #:node-limit 1000 #:prune 'none #:format 'csv
           #:methods (list (list bfs) (list astar manhattandistance) (list astar outofplace #:prune 'reached)))
         (length (search-log))"
    ));
    let rows = csv_rows(table.strip_suffix("6\n").unwrap());
    let outcomes: Vec<_> = rows[1..5].iter().map(|row| (row[2].as_str(), row[5].as_str())).collect();
    assert_eq!(outcomes, [("node-limit", "1000"), ("solved", "222"), ("solved", "360"), ("unsolvable", "0")]);
}

#[test]
fn a_name_is_no_formula() {
    let program = format!(
        "(define (=cmd q new h) (append q new)) (performance-table '{BOARD} #:methods (list (list =cmd #f)) #:format 'csv)"
    );
    assert_eq!(csv_rows(&Folder::new().eval(&program))[1][1], "'=cmd");
}

#[test]
fn wrong_calls_are_explained() {
    let folder = Folder::new();
    for (call, cause) in [
        (format!("(performance-table '{BOARD} #:format 'html)"), "markdown"),
        (format!("(performance-table '{BOARD} #:methods '((bfs #f)))"), "(list (list bfs #f)"),
        (format!("(performance-table '{BOARD} #:prun 'none)"), "#:prune"),
        ("(branching-table #:depths '(32))".to_owned(), "1 to 31"),
        ("(branching-table #:samples 0)".to_owned(), "#:samples"),
        ("(branching-factor 52 0)".to_owned(), "depth"),
        ("(write-search-tree \"a.dot\")".to_owned(), "#:record"),
    ] {
        assert_holds(&folder.error(&call), &[cause]);
    }
}

#[test]
fn the_branching_factor_is_the_textbooks() {
    assert!(Folder::new().eval("(branching-factor 52 5)").starts_with("1.916"));
}

/// Russell and Norvig, *Artificial Intelligence: A Modern Approach*, 4th edition, for depths 6, 8, … 24.
#[test]
fn the_branching_table_is_near_the_textbooks() {
    let textbook = [
        [2.01, 1.91, 1.85, 1.80, 1.77, 1.74, 1.72, 1.69, 1.66, 1.62],
        [1.42, 1.40, 1.43, 1.45, 1.47, 1.48, 1.49, 1.50, 1.50, 1.50],
        [1.34, 1.30, 1.27, 1.28, 1.31, 1.32, 1.34, 1.34, 1.34, 1.36],
    ];
    let output = Folder::new().eval("(branching-table #:format 'csv) (search-log)");
    let rows = csv_rows(output.strip_suffix("()\n").expect("the samples are not logged"));
    assert_eq!(rows.len(), 11);
    for (method, figures) in textbook.iter().enumerate() {
        for (row, figure) in rows[1..].iter().zip(figures) {
            let ours: f64 = row[2 + 2 * method].parse().unwrap();
            assert!((ours - figure).abs() < 0.055, "{ours} against {figure} at depth {}", row[0]);
        }
    }
}

#[test]
fn a_seed_fixes_the_sample() {
    let table =
        |seed| Folder::new().eval(&format!("(branching-table #:depths '(14) #:samples 5 #:seed {seed})"));
    assert_eq!(table(1), table(1));
    assert_ne!(table(1), table(2));
}
