//! Whole programs: three solvers that keep counts of their own, and the example.

use super::*;

/// `lengths` are those of the solver's answers, as `search-log` gives them.
fn is_counted_as_it_counts_itself(solver: &str, lengths: &str) {
    let solver = source(&format!("benches/solvers/{solver}.scm"));
    let plain = lines(&format!("{solver}(main)"));
    let tracked = lines(&format!(
        "{solver}(track search) (main)
         (define (entry key stats) (cdr (assq key stats)))
         (for ([stats (search-log)]) (displayln (cons 'counts (map (cut entry <> stats) '(tested expanded generated)))))
         (map (cut entry 'length <>) (search-log))"
    ));
    let (output, log) = tracked.split_at(plain.len());
    assert_eq!(output, plain);
    let own_counts: Vec<&str> =
        plain.iter().map(String::as_str).filter(|line| line.starts_with("(counts")).collect();
    assert_eq!(own_counts.len(), 5);
    assert_eq!(log, [&own_counts[..], &[lengths]].concat());
}

#[test]
fn states_that_are_lists() {
    is_counted_as_it_counts_itself("lists", "(6 6 13 15 15)");
}

#[test]
fn states_that_are_structs() {
    is_counted_as_it_counts_itself("structs", "(#f 15 22 15 22)");
}

#[test]
fn a_search_that_recurs_on_its_queue() {
    is_counted_as_it_counts_itself("recursive", "(6 13 #f 13 15)");
}

/// The rows of the comment tables in `text`, without their CPU times.
fn table_rows(text: &str) -> Vec<&str> {
    let rows = text.lines().filter(|line| line.starts_with(";; ")).filter_map(|line| line.rsplit_once(' '));
    rows.filter(|(_, time)| time.parse::<f64>().is_ok() && time.len() > 6).map(|(row, _)| row).collect()
}

#[test]
fn the_example_prints_the_table_at_its_top_and_writes_its_report() {
    let example = source("examples/own-search.scm");
    let run = typed(&[], &example);
    assert_eq!(run.stderr, "wrote own-search.html\n");
    assert_eq!(table_rows(&run.stdout).len(), 8);
    assert_eq!(table_rows(&run.stdout), table_rows(&example));
    assert_holds(
        &run.folder.read("own-search.html").unwrap(),
        &["10 searches", "A. Student", "too low a cutoff"],
    );
}
