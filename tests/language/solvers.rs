//! Three whole solvers, each in the style of one dialect. Beside each is what that system prints.

use std::fs;

use crate::systems::{System, path};

fn prints_the_same(system: System, solver: &str) {
    let name = format!("solvers/{solver}");
    let expected = fs::read_to_string(path(&name).with_extension("out")).unwrap();
    assert_eq!(system.run(&name), expected, "{solver}");
}

#[test]
fn in_taquin() {
    for solver in ["racket.rkt", "mit.scm", "r5rs.scm"] {
        prints_the_same(System::Taquin, solver);
    }
}

#[test]
#[ignore = "needs racket"]
fn in_racket() {
    prints_the_same(System::Racket, "racket.rkt");
}

#[test]
#[ignore = "needs mit-scheme"]
fn in_mit() {
    prints_the_same(System::Mit, "mit.scm");
}

#[test]
#[ignore = "needs guile"]
fn in_guile() {
    prints_the_same(System::Guile, "r5rs.scm");
}
