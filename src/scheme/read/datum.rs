//! `lexpr` values, and how we carry what they cannot hold.

use std::ops::Deref;
use std::{fmt, mem};

use lexpr::Value as Sexp;

use crate::scheme::data::printer::{quoted, written_name};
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

/// Text that reads back as the same datum, which that of `lexpr` does not always do.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        enum Task<'a> {
            Value(&'a Sexp),
            Text(&'static str),
        }
        let mut tasks = vec![Task::Value(&self.0)];
        while let Some(task) = tasks.pop() {
            let value = match task {
                Task::Value(value) => value,
                Task::Text(text) => {
                    f.write_str(text)?;
                    continue;
                }
            };
            let (opening, items, tail) = match value {
                Sexp::Cons(pair) => {
                    let (items, tail) = pair.to_ref_vec();
                    ("(", items, tail)
                }
                Sexp::Vector(items) => match extension(items) {
                    None => ("#(", items.iter().collect(), &Sexp::Null),
                    Some(extension) => {
                        write!(f, "{}", extension.text())?;
                        if let Extension::Labelled(_, inner) = extension {
                            tasks.push(Task::Value(inner));
                        }
                        continue;
                    }
                },
                atom => {
                    write_atom(atom, f)?;
                    continue;
                }
            };
            f.write_str(opening)?;
            tasks.push(Task::Text(")"));
            if !tail.is_null() {
                tasks.extend([Task::Value(tail), Task::Text(" . ")]);
            }
            let spaced = items.into_iter().flat_map(|item| [Task::Text(" "), Task::Value(item)]);
            tasks.extend(spaced.skip(1).collect::<Vec<_>>().into_iter().rev());
        }
        Ok(())
    }
}

fn write_atom(atom: &Sexp, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match atom {
        Sexp::Symbol(name) => write!(f, "{}", written_name(name)),
        Sexp::Keyword(name) => write!(f, "#:{}", written_name(name)),
        Sexp::Nil => f.write_str("#!void"),
        _ => write!(f, "{atom}"),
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
    /// `#rx"text"`, or if the flag is set `#px"text"`.
    Regexp(bool, String),
    /// A value with no written form, such as a procedure, as it prints.
    Opaque(String),
}

impl<Inner> Extension<Inner> {
    /// How it is written; of a labelled datum, just the label.
    fn text(&self) -> String {
        match self {
            Extension::Number(number) => number.to_string(),
            Extension::Labelled(label, _) => format!("#{label}="),
            Extension::Reference(label) => format!("#{label}#"),
            Extension::Eof => "#!eof".to_owned(),
            Extension::Regexp(is_perl, text) => {
                format!("#{}x{}", if *is_perl { 'p' } else { 'r' }, quoted(text, '"'))
            }
            Extension::Opaque(text) => text.clone(),
        }
    }
}

impl From<Extension> for Sexp {
    fn from(extension: Extension) -> Sexp {
        let (tag, details) = match extension {
            Extension::Number(number) => ("number", vec![Sexp::string(number.to_string())]),
            Extension::Labelled(label, inner) => ("label", vec![label.into(), inner]),
            Extension::Reference(label) => ("reference", vec![label.into()]),
            Extension::Eof => ("eof", vec![]),
            Extension::Regexp(is_perl, text) => ("regexp", vec![is_perl.into(), Sexp::string(text)]),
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
        ("regexp", [Sexp::Bool(is_perl), Sexp::String(text)]) => {
            Some(Extension::Regexp(*is_perl, text.to_string()))
        }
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
