//! The suites of checks in `r7rs/` and `dialects/`. The other systems vouch for their expected values.

use std::fs;

use crate::systems::{System, path};

const R7RS: &[&str] = &[
    "r7rs/lexical.scm",
    "r7rs/expressions.scm",
    "r7rs/macros.scm",
    "r7rs/programs.scm",
    "r7rs/libraries.scm",
    "r7rs/numbers.scm",
    "r7rs/lists.scm",
    "r7rs/text.scm",
    "r7rs/vectors.scm",
    "r7rs/control.scm",
    "r7rs/ports.scm",
];
const RACKET: &[&str] = &["dialects/syntax.rkt", "dialects/library.rkt"];
const MIT: &[&str] = &["dialects/mit.scm"];
const GUILE: &[&str] = &["dialects/guile.scm"];
const MIXED: &[&str] = &["dialects/taquin.scm"];

fn pass(system: System, suites: &[&str]) {
    for suite in suites {
        let printed = system.run(suite);
        let passed = printed.trim().strip_suffix(" passed").and_then(|count| count.parse::<usize>().ok());
        // Checks that are indented may be for some systems only.
        let written = fs::read_to_string(path(suite)).unwrap().matches("\n(test").count();
        assert!(passed >= Some(written.max(1)), "{suite} has {written} checks, but printed:\n{printed}");
    }
}

#[test]
fn r7rs() {
    pass(System::Taquin, R7RS);
}

#[test]
fn dialects() {
    pass(System::Taquin, &[RACKET, MIT, GUILE, MIXED].concat());
}

#[test]
fn with_a_collection_at_every_allocation() {
    pass(System::TaquinCollecting, &[R7RS, RACKET, MIT, GUILE, MIXED].concat());
}

#[test]
#[ignore = "needs guile"]
fn guile_agrees() {
    pass(System::GuileR7rs, R7RS);
    pass(System::Guile, GUILE);
}

#[test]
#[ignore = "needs racket"]
fn racket_agrees() {
    pass(System::Racket, RACKET);
}

#[test]
#[ignore = "needs mit-scheme"]
fn mit_agrees() {
    pass(System::Mit, MIT);
}
