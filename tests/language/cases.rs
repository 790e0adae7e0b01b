//! Small programs in `cases/`, each named for the system that it is for. Beside each is what that system prints.

use std::fs;

use crate::systems::{System, path};

fn print_the_same(system: System, prefixes: &[&str]) {
    let names =
        fs::read_dir(path("cases")).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let is_wanted =
        |name: &String| !name.ends_with(".out") && prefixes.iter().any(|start| name.starts_with(start));
    let names: Vec<String> = names.filter(is_wanted).map(|name| format!("cases/{name}")).collect();
    assert!(!names.is_empty());
    for name in names {
        assert_eq!(
            system.run(&name),
            fs::read_to_string(path(&name).with_extension("out")).unwrap(),
            "{name}"
        );
    }
}

#[test]
fn in_taquin() {
    print_the_same(System::Taquin, &[""]);
}

#[test]
#[ignore = "needs racket"]
fn in_racket() {
    print_the_same(System::Racket, &["racket-", "htdp-"]);
}

#[test]
#[ignore = "needs guile"]
fn in_guile() {
    print_the_same(System::Guile, &["guile-", "define-macro"]);
}

#[test]
#[ignore = "needs mit-scheme"]
fn in_mit() {
    print_the_same(System::Mit, &["mit-"]);
}
