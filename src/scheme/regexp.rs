//! Regular expressions in Racket's and Guile's notations, translated for `regex-lite`.
//!
//! That crate is small, and matches in time proportional to the text. The price is that it has no
//! look-around and no back-references.

use std::fmt;

use regex_lite::{Regex, RegexBuilder};

use super::data::printer::quoted;
use super::{Foreign, Result, Signal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// Racket's `#rx`: braces are plain, and a backslash makes any character plain.
    Basic,
    /// Racket's `#px`.
    Perl,
    /// Guile's: POSIX's extended notation, with GNU's `\w`, `\s` and `\b`.
    Posix,
}

pub struct Regexp {
    pub text: String,
    pub notation: Notation,
    pub regex: Regex,
}

impl Regexp {
    pub fn new(text: String, notation: Notation) -> Result<Regexp> {
        let regex = translate(&text, notation).and_then(|pattern| {
            RegexBuilder::new(&pattern).dot_matches_new_line(true).build().map_err(|error| error.to_string())
        });
        match regex {
            Ok(regex) => Ok(Regexp { text, notation, regex }),
            Err(why) => Err(Signal::error(format!(
                "cannot use the regular expression {:.200}: {why}",
                quoted(&text, '"')
            ))),
        }
    }
}

fn translate(text: &str, notation: Notation) -> std::result::Result<String, String> {
    let (mut pattern, mut rest) = (String::new(), text);
    let plain = |c: char| regex_lite::escape(c.encode_utf8(&mut [0; 4]));
    // Inside brackets: how much of the pattern there was when their members began.
    let mut members: Option<usize> = None;
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        match (c, members) {
            ('\\', _) if members.is_none() || notation == Notation::Perl => {
                let escaped = rest.chars().next().ok_or("it ends in a backslash")?;
                rest = &rest[escaped.len_utf8()..];
                match (escaped, notation) {
                    ('1'..='9', Notation::Perl | Notation::Posix) => {
                        return Err("Taquin has no back-references".to_owned());
                    }
                    ('p' | 'P', Notation::Perl) => return Err("Taquin has no Unicode properties".to_owned()),
                    ('d' | 'D', Notation::Perl)
                    | ('w' | 'W' | 's' | 'S' | 'b' | 'B', Notation::Perl | Notation::Posix)
                    | ('<' | '>', Notation::Posix) => pattern.extend(['\\', escaped]),
                    ('a'..='z' | 'A'..='Z', Notation::Perl) => {
                        return Err(format!("\\{escaped} is not an escape"));
                    }
                    _ => pattern += &plain(escaped),
                }
            }
            ('[', None) => {
                pattern += if skip(&mut rest, "^") { "[^" } else { "[" };
                members = Some(pattern.len());
            }
            ('[', Some(_))
                if notation != Notation::Basic
                    && rest.starts_with(':')
                    && let Some((name, after)) = rest.split_once(":]") =>
            {
                pattern += &format!("[{name}:]");
                rest = after;
            }
            (']', Some(start)) if pattern.len() > start => {
                pattern.push(']');
                members = None;
            }
            ('-', Some(start)) if pattern.len() > start && !rest.starts_with(']') => pattern.push('-'),
            (_, Some(_)) => pattern += &plain(c),
            ('{' | '}', None) if notation == Notation::Basic => pattern += &plain(c),
            ('{', None) if skip(&mut rest, ",") => pattern += "{0,",
            // In Racket one flag says both that `^` and `$` match at lines and that `.` stops at them.
            ('(', None) if skip(&mut rest, "?m:") || skip(&mut rest, "?-s:") => pattern += "(?m-s:",
            ('(', None) if skip(&mut rest, "?s:") || skip(&mut rest, "?-m:") => pattern += "(?s-m:",
            ('(', None) if skip(&mut rest, "?mi:") || skip(&mut rest, "?im:") => pattern += "(?im-s:",
            _ => pattern.push(c),
        }
    }
    Ok(pattern)
}

/// Moves past the prefix, if the text starts with it.
fn skip(text: &mut &str, prefix: &str) -> bool {
    text.strip_prefix(prefix).map(|after| *text = after).is_some()
}

impl fmt::Display for Regexp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.notation {
            Notation::Basic => write!(f, "#rx{}", quoted(&self.text, '"')),
            Notation::Perl => write!(f, "#px{}", quoted(&self.text, '"')),
            Notation::Posix => write!(f, "#<{}>", self.describe()),
        }
    }
}

impl Foreign for Regexp {
    fn describe(&self) -> String {
        format!("regexp {}", quoted(&self.text, '"'))
    }

    /// An estimate: the crate does not say how large its automaton is.
    fn bytes(&self) -> usize {
        1024 + 128 * self.text.len()
    }
}
