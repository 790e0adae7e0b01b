//! `lexpr` values, and how we carry what they cannot hold.

use std::ops::Deref;
use std::{fmt, mem};

use lexpr::Value as Sexp;

use crate::scheme::data::{Number, numeral};

/// A [`lexpr::Value`], which it dereferences to.
///
/// Dropping a bare `lexpr::Value` recurses along its lists, and a long solution would overflow the
/// stack. This wrapper takes the value apart in a loop.
#[derive(Debug, PartialEq)]
pub struct Datum(Sexp);

impl Datum {
    /// The bare value.
    pub fn into_inner(mut self) -> Sexp {
        mem::replace(&mut self.0, Sexp::Null)
    }
}

impl From<Sexp> for Datum {
    fn from(value: Sexp) -> Datum {
        Datum(value)
    }
}

impl Deref for Datum {
    type Target = Sexp;

    fn deref(&self) -> &Sexp {
        &self.0
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Drop for Datum {
    fn drop(&mut self) {
        let mut pending = Vec::new();
        let mut next = Some(mem::replace(&mut self.0, Sexp::Null));
        while let Some(value) = next {
            match value {
                Sexp::Cons(mut pair) => {
                    pending.push(mem::replace(pair.cdr_mut(), Sexp::Null));
                    pending.push(mem::replace(pair.car_mut(), Sexp::Null));
                }
                Sexp::Vector(items) => pending.extend(items),
                _ => {}
            }
            next = pending.pop();
        }
    }
}

/// What a `lexpr::Value` has no variant for. It travels as a vector of `Nil`, a symbol that says
/// which it is, and the details: `#(#nil number "1/3")`. No source text reads as that.
pub enum Extension<Inner = Sexp> {
    /// A big integer, a ratio, an infinity or NaN.
    Number(Number),
    /// `#1=datum`
    Labelled(u64, Inner),
    /// `#1#`
    Reference(u64),
    Eof,
    /// A value with no written form, such as a procedure, as it prints.
    Opaque(String),
}

impl From<Extension> for Sexp {
    fn from(extension: Extension) -> Sexp {
        let (tag, details) = match extension {
            Extension::Number(number) => ("number", vec![Sexp::string(number.to_string())]),
            Extension::Labelled(label, inner) => ("label", vec![label.into(), inner]),
            Extension::Reference(label) => ("reference", vec![label.into()]),
            Extension::Eof => ("eof", vec![]),
            Extension::Opaque(text) => ("opaque", vec![Sexp::string(text)]),
        };
        Sexp::vector([Sexp::Nil, Sexp::symbol(tag)].into_iter().chain(details))
    }
}

/// The extension that a vector's items spell, if they spell one.
pub fn extension(items: &[Sexp]) -> Option<Extension<&Sexp>> {
    let [Sexp::Nil, Sexp::Symbol(tag), details @ ..] = items else { return None };
    match (&**tag, details) {
        ("number", [Sexp::String(text)]) => numeral::parse(text, 10).ok()?.map(Extension::Number),
        ("label", [label, inner]) => Some(Extension::Labelled(label.as_u64()?, inner)),
        ("reference", [label]) => Some(Extension::Reference(label.as_u64()?)),
        ("eof", []) => Some(Extension::Eof),
        ("opaque", [Sexp::String(text)]) => Some(Extension::Opaque(text.to_string())),
        _ => None,
    }
}

pub fn number_to_lexpr(number: &Number) -> Sexp {
    match number {
        Number::Int(n) => Sexp::from(*n),
        Number::Float(x) if x.is_finite() => Sexp::from(*x),
        _ => Extension::Number(number.clone()).into(),
    }
}
