//! What a single word or string means.

use std::str::Chars;

use lexpr::Value as Sexp;

use super::datum::{Extension, number_to_lexpr};
use crate::scheme::data::numeral;
use crate::scheme::data::printer::CHAR_NAMES;

/// The datum that a word spells, or what is wrong with it.
pub fn word(text: &str, fold_case: bool) -> Result<Sexp, String> {
    if let Some(name) = text.strip_prefix("#\\") {
        return character(name).map(Sexp::Char).ok_or_else(|| format!("{text} is not a character"));
    }
    if text.contains('\0') && !text.contains('|') {
        return Err("the character U+0000 does not belong in a program; if the file is UTF-16 without a byte-order mark, save it as UTF-8".to_owned());
    }
    // A word processor turns the minus of `-1` into a dash.
    let undashed = text.strip_prefix(['−', '–', '—']).map(|rest| format!("-{rest}"));
    let text = undashed.as_deref().unwrap_or(text);
    if let Some(number) = numeral::parse(text, 10).map_err(|why| format!("this is not a number: {why}"))? {
        return Ok(number_to_lexpr(&number));
    }
    if let Some(keyword) = text.strip_prefix("#:") {
        return name(keyword, fold_case).map(Sexp::keyword);
    }
    let Some(after_hash) = text.strip_prefix('#') else { return name(text, fold_case).map(Sexp::symbol) };
    if let Some(label) = after_hash.strip_suffix('#').and_then(|digits| digits.parse().ok()) {
        return Ok(Extension::Reference(label).into());
    }
    match after_hash.to_ascii_lowercase().as_str() {
        "t" | "true" => Ok(Sexp::Bool(true)),
        "f" | "false" => Ok(Sexp::Bool(false)),
        "!eof" => Ok(Extension::Eof.into()),
        "!unspecific" | "!void" => Ok(Sexp::Nil),
        "!optional" | "!rest" | "!default" => Ok(Sexp::symbol(text.to_ascii_lowercase())),
        // What DrRacket's R5RS language has in place of `require`.
        "%require" => Ok(Sexp::symbol("require")),
        "" => Err("# cannot stand alone; and Taquin has no #' syntax, only syntax-rules".to_owned()),
        "hash" | "hasheq" | "hasheqv" => {
            Err(format!("Taquin does not have Racket's {text} literals; write (hash key value ...)"))
        }
        "rx#" | "px#" | "s" => Err(format!("Taquin does not have Racket's {text} literals")),
        _ => Err(format!("{text} is not something that Taquin can read")),
    }
}

/// A decimal as the teaching languages read it: `0.1` is exactly a tenth.
pub fn exact_decimal(text: &str) -> Option<Sexp> {
    Some(number_to_lexpr(&numeral::parse(&format!("#e{text}"), 10).ok()??))
}

fn character(name: &str) -> Option<char> {
    let mut chars = name.chars();
    let first = chars.next()?;
    if chars.as_str().is_empty() {
        return Some(first);
    }
    let named = CHAR_NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, c)| c);
    named.or_else(|| "xXuU".contains(first).then(|| from_hex(chars.as_str()))?)
}

fn from_hex(digits: &str) -> Option<char> {
    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}

/// A symbol's name: what stands between bars is taken as it is.
fn name(text: &str, fold_case: bool) -> Result<String, String> {
    let (mut name, mut chars, mut in_bars) = (String::new(), text.chars(), false);
    while let Some(c) = chars.next() {
        match c {
            '|' => in_bars = !in_bars,
            '\\' if in_bars => name.extend(escape(&mut chars)?),
            _ if in_bars => name.push(c),
            _ if c.is_control() || c == char::REPLACEMENT_CHARACTER => {
                return Err(format!("the character U+{:04X} does not belong in a program", u32::from(c)));
            }
            _ if fold_case => name.extend(c.to_lowercase()),
            _ => name.push(c),
        }
    }
    Ok(name)
}

/// The content of a string token, quotes and all.
pub fn string(token: &str) -> Result<Sexp, String> {
    if token.starts_with("#<<") {
        let lines = token
            .split_once('\n')
            .and_then(|(_, rest)| rest.rsplit_once('\n'))
            .map_or("", |(lines, _)| lines);
        return Ok(Sexp::string(lines.trim_end_matches('\r').replace("\r\n", "\n")));
    }
    match token.split_at_checked(3) {
        Some((prefix @ ("#rx" | "#px"), quoted)) => {
            Ok(Extension::Regexp(prefix == "#px", unquoted(quoted)?).into())
        }
        _ => unquoted(token).map(Sexp::string),
    }
}

fn unquoted(token: &str) -> Result<String, String> {
    let mut chars = token.chars();
    chars.next();
    chars.next_back();
    let mut content = String::new();
    while let Some(c) = chars.next() {
        match c {
            '\\' => content.extend(escape(&mut chars)?),
            '\r' if chars.as_str().starts_with('\n') => {}
            _ => content.push(c),
        }
    }
    Ok(content)
}

/// The character that follows a backslash, or none for a line that is continued.
fn escape(chars: &mut Chars<'_>) -> Result<Option<char>, String> {
    let rest = chars.as_str();
    let line_end = rest.trim_start_matches([' ', '\t']);
    if let Some(next_line) = line_end.strip_prefix("\r\n").or_else(|| line_end.strip_prefix(['\n', '\r'])) {
        *chars = next_line.trim_start_matches([' ', '\t']).chars();
        return Ok(None);
    }
    Ok(Some(match chars.next().unwrap_or('\\') {
        'n' => '\n',
        't' => '\t',
        'r' => '\r',
        'a' => '\x07',
        'b' => '\x08',
        'e' => '\x1b',
        '0' => '\0',
        c @ ('"' | '\\' | '|' | '\'' | '“' | '”') => c,
        letter @ ('x' | 'X' | 'u') => {
            let rest = chars.as_str();
            let length = rest.find(|c: char| !c.is_ascii_hexdigit()).unwrap_or(rest.len());
            let (digits, after) = rest.split_at(if letter == 'u' { length.min(4) } else { length });
            *chars = after.strip_prefix(';').filter(|_| letter != 'u').unwrap_or(after).chars();
            from_hex(digits).ok_or_else(|| format!("\\{letter}{digits} is not the code of a character"))?
        }
        c => return Err(format!("\\{c} is not an escape; for a backslash, write \\\\")),
    }))
}
