//! Which system a program says that it is for.
//!
//! Most of what the systems add can live side by side. Where they give one name different
//! meanings, `lib/` defines `%guile:name` or `%teaching:name`, and that stands for `name` in the
//! files of that dialect, unless the program defines the name itself.

use lexpr::Value as Sexp;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Plain,
    Racket,
    /// DrRacket's languages for *How to Design Programs*.
    Teaching,
    Guile,
}

impl Dialect {
    /// The dialect of a `#lang` line, if Taquin has that language.
    pub fn of_language(name: &str) -> Option<Dialect> {
        match name {
            "racket" | "racket/base" | "racket/load" | "scheme" | "scheme/base" | "scheme/load"
            | "mzscheme" | "r5rs" | "r7rs" | "r6rs" | "sicp" | "planet neil/sicp" => Some(Dialect::Racket),
            "htdp/bsl" | "htdp/bsl+" | "htdp/isl" | "htdp/isl+" | "htdp/asl" => Some(Dialect::Teaching),
            _ => None,
        }
    }

    /// The dialect that a top-level form gives away.
    pub fn of_form(form: &Sexp) -> Option<Dialect> {
        matches!(form.as_cons()?.car().as_symbol()?, "use-modules" | "define-module")
            .then_some(Dialect::Guile)
    }

    /// What its own meanings of built-in names start with in `lib/`.
    pub fn prefix(self) -> Option<&'static str> {
        match self {
            Dialect::Teaching => Some("%teaching:"),
            Dialect::Guile => Some("%guile:"),
            Dialect::Plain | Dialect::Racket => None,
        }
    }
}
