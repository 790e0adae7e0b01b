//! Comments in the styles of many languages, told apart from the same marks in a board.

use super::token::has_word;

const BLOCKS: [(&str, &str); 2] = [("/*", "*/"), ("#|", "|#")];

/// The line on which a block comment began, and the mark that will end it.
pub type OpenComment = Option<(u64, &'static str)>;

/// Takes the comments out of `text`, and returns them.
pub fn remove_comments(text: &mut String, line: u64, open: &mut OpenComment) -> String {
    let (mut code, mut comments, mut rest) = (String::new(), String::new(), text.as_str());
    if open.is_none() && !text.bytes().any(|byte| matches!(byte, b'#' | b';' | b'/' | b'%' | b'-')) {
        return comments;
    }
    while !rest.is_empty() {
        if let Some((_, end)) = *open {
            let (inside, after) = rest.split_once(end).inspect(|_| *open = None).unwrap_or((rest, ""));
            comments.push_str(inside);
            rest = after;
        }
        let (before, comment) = rest.split_at(comment_start(rest).unwrap_or(rest.len()));
        code.push_str(before);
        match BLOCKS.into_iter().find(|(start, _)| comment.starts_with(start)) {
            Some((start, end)) => {
                (*open, rest, code) = (Some((line, end)), &comment[start.len()..], code + " ")
            }
            None => (comments, rest) = (comments + comment, ""),
        }
    }
    *text = code;
    comments
}

pub fn comment_start(text: &str) -> Option<usize> {
    let indent = text.len() - text.trim_start().len();
    let mut marks = text.bytes().enumerate().filter(|(_, byte)| b"#;/%-".contains(byte));
    let starts_comment = |&(at, mark): &(usize, u8)| {
        let (before, after, is_first) = (&text[..at], &text[at + 1..], at == indent);
        let fields = after.trim_start_matches(';');
        let (word, next) = after.split_at(after.find(|c: char| !c.is_alphanumeric()).unwrap_or(after.len()));
        match mark {
            // Not the number of `#1:` or `Board #1`.
            b'#' if word.starts_with(|c: char| c.is_ascii_digit()) && is_first => {
                !next.starts_with([':', '.', ')'])
            }
            b'#' if word.starts_with(|c: char| c.is_ascii_digit()) => {
                !before.trim_end().ends_with(char::is_alphabetic)
            }
            // Not Scheme's `#f`, `#(` and `#:goal`, nor a spreadsheet's `#REF!`.
            b'#' => {
                let is_error = ["DIV", "NAME", "NULL", "NUM", "REF", "VALUE"].contains(&word)
                    && next.starts_with(['!', '?', '/']);
                !(is_error
                    || ["f", "F", "false", "t", "true"].contains(&word)
                    || after.starts_with(['(', ':']))
            }
            // Not the `/*` of `1 2 3/* 4 5`, whose second row starts with the blank.
            b'/' if after.starts_with('*') => {
                is_first || before.ends_with(char::is_whitespace) || after.contains("*/")
            }
            b'/' => after.starts_with('/'),
            b'%' => is_first,
            b'-' => is_first && after.starts_with("- ") && has_word(after),
            // A semicolon may also part fields, as in `;1;2`, or rows.
            _ if is_first && fields.contains(';') => fields.starts_with(' ') || has_word(fields),
            _ if is_first => fields.parse::<u64>().is_err(),
            _ if before.trim_end().ends_with([')', ']', '}']) => {
                !after.trim_start().starts_with(['(', '[', '{'])
            }
            _ => {
                let is_spaced = before.ends_with(' ') || after.starts_with([' ', ';']);
                is_spaced && !before.ends_with(';') && !fields.contains(';') && has_word(after)
            }
        }
    };
    marks.find(starts_comment).map(|(at, _)| at)
}
