//! Comments in the styles of many languages, told apart from the same marks in a board.

use super::row::has_word;

const BLOCKS: [(&str, &str); 2] = [("/*", "*/"), ("#|", "|#")];

/// Remembers a block comment from one line to the next.
#[derive(Default)]
pub struct Comments {
    /// The line on which it began, and the mark that ends it.
    open: Option<(u64, &'static str)>,
}

impl Comments {
    pub fn open_since(&self) -> Option<u64> {
        self.open.map(|(line, _)| line)
    }

    /// Takes the comments out of `text`, and returns them.
    pub fn remove(&mut self, text: &mut String, line: u64) -> String {
        let mut comments = String::new();
        if self.open.is_none() && !text.bytes().any(|byte| b"#;/%-(".contains(&byte)) {
            return comments;
        }
        let mut code = String::new();
        let mut rest = text.as_str();
        loop {
            if let Some((_, end)) = self.open {
                let (inside, after) =
                    rest.split_once(end).inspect(|_| self.open = None).unwrap_or((rest, ""));
                comments.push_str(inside);
                rest = after;
            }
            let (before, comment) = rest.split_at(comment_start(rest).unwrap_or(rest.len()));
            code.push_str(before);
            let Some((start, end)) = BLOCKS.into_iter().find(|(start, _)| comment.starts_with(start)) else {
                comments.push_str(comment);
                break;
            };
            code.push(' ');
            (self.open, rest) = (Some((line, end)), &comment[start.len()..]);
        }
        if let Some(start) = remark_start(&code) {
            comments.insert_str(0, &code.split_off(start));
        }
        *text = code;
        comments
    }
}

/// Not the `/*` of `1 2 3/* 4 5`, whose second row starts with the blank.
fn star_starts_comment(before: &str, after: &str) -> bool {
    after.starts_with('*')
        && (after.contains("*/") || before.chars().next_back().is_none_or(char::is_whitespace))
}

/// Whether the whole line is a comment.
pub fn is_comment(text: &str) -> bool {
    comment_start(text.trim_start()) == Some(0)
}

fn comment_start(text: &str) -> Option<usize> {
    let indent = text.len() - text.trim_start().len();
    text.bytes().enumerate().position(|(at, byte)| {
        if !b"#;/%-".contains(&byte) {
            return false;
        }
        let (before, after) = (&text[..at], &text[at + 1..]);
        match byte {
            b'#' => hash_starts_comment(after, at == indent, before),
            b'/' => after.starts_with('/') || star_starts_comment(before, after),
            b'%' => at == indent,
            b'-' => at == indent && after.starts_with("- ") && has_word(after),
            _ if at == indent => !is_spreadsheet_row(after),
            _ if before.trim_end().ends_with([')', ']', '}']) => {
                !after.trim_start().starts_with(['(', '[', '{'])
            }
            _ => {
                // The last run of semicolons, if words follow it.
                !before.ends_with(';')
                    && !after.trim_start_matches(';').contains(';')
                    && (before.ends_with(' ') || after.starts_with([' ', ';']))
                    && has_word(after)
            }
        }
    })
}

/// Not Scheme's `#f`, `#(` and `#:goal`, the `#1` of `Board #1` and `#1:`, nor a spreadsheet's `#REF!`.
fn hash_starts_comment(after: &str, starts_line: bool, before: &str) -> bool {
    let word = after.split(|c: char| !c.is_alphanumeric()).next().unwrap_or("");
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return match starts_line {
            true => !after[word.len()..].starts_with([':', '.', ')']),
            false => !before.trim_end().ends_with(char::is_alphabetic),
        };
    }
    let is_spreadsheet_error = ["DIV", "NAME", "NULL", "NUM", "REF", "VALUE"].contains(&word)
        && after[word.len()..].starts_with(['!', '?', '/']);
    !(is_spreadsheet_error
        || ["f", "F", "false", "t", "true"].contains(&word)
        || after.starts_with(['(', ':']))
}

/// Whether what follows a leading semicolon is more fields, as in `;1;2`.
fn is_spreadsheet_row(after: &str) -> bool {
    let fields = after.trim_start_matches(';');
    let is_one_cell = !fields.is_empty() && fields.bytes().all(|byte| byte.is_ascii_digit());
    is_one_cell || fields.contains(';') && !fields.starts_with(' ') && !has_word(fields)
}

/// Where a last remark in round brackets starts, as in `1 2 3 0 (the goal)`.
fn remark_start(code: &str) -> Option<usize> {
    let (before, remark) = code.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    let numbers = remark.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let is_remark = numbers.count() < 2 && !remark.contains(')') && has_word(remark);
    (is_remark && before.contains(|c: char| c.is_ascii_digit()) && before.ends_with([' ', '\t']))
        .then_some(before.len())
}
