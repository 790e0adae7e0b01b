//! Comments in the styles of many languages, told apart from the same marks in a board.

use super::token::is_among;

const BLOCKS: [(&str, &str); 2] = [("/*", "*/"), ("#|", "|#")];

#[derive(Default)]
pub struct Comments {
    /// The line on which a block comment began, and the mark that will end it.
    pub open: Option<(u64, &'static str)>,
}

impl Comments {
    /// The code in `line`, and the text of its comments.
    pub fn split(&mut self, line: &str, number: u64) -> (String, String) {
        let mut code = String::new();
        let mut comment = String::new();
        let mut rest = line;
        loop {
            if let Some((_, end)) = self.open {
                let Some((inside, after)) = rest.split_once(end) else { return (code, comment + rest) };
                comment += inside;
                rest = after;
                self.open = None;
            }
            let (before, marked) = rest.split_at(comment_start(rest).unwrap_or(rest.len()));
            code += before;
            let Some((start, end)) = BLOCKS.into_iter().find(|(start, _)| marked.starts_with(start)) else {
                return (code, comment + marked.trim_start_matches(['#', ';', '/', '%', '-']));
            };
            code.push(' ');
            rest = &marked[start.len()..];
            self.open = Some((number, end));
        }
    }
}

pub fn comment_start(line: &str) -> Option<usize> {
    let is_mark = |&at: &usize| matches!(line.as_bytes()[at], b'#' | b';' | b'/' | b'%' | b'-');
    (0..line.len()).filter(is_mark).find(|&at| begins_comment(&line[..at], &line[at..]))
}

fn begins_comment(before: &str, marked: &str) -> bool {
    let is_first = before.trim_end().is_empty();
    let after = &marked[1..];
    let word = || after.split(|next: char| !next.is_alphanumeric()).next().unwrap_or_default();
    let has_word = || after.split(|next: char| !next.is_alphabetic()).take(20).any(|word| word.len() > 1);
    match marked.as_bytes()[0] {
        // `#` also begins the number in `#1:` or `Board #1`, Scheme's `#f`, and a spreadsheet's `#REF!`.
        b'#' if word().parse::<u16>().is_ok() => {
            is_first && !after[word().len()..].starts_with([':', '.', ')'])
        }
        b'#' => {
            !is_among(word(), "f false t true") && !["DIV", "NAME", "NUM", "REF", "VALUE"].contains(&word())
        }
        // `;` also parts fields, as in `;1;2`, and rows, as in `1,2; 3,0`.
        b';' if is_first => {
            let text = after.trim_start_matches(';');
            text.starts_with(' ') || !text.contains(';') && text.parse::<u64>().is_err()
        }
        b';' if before.trim_end().ends_with([')', ']', '}']) => {
            !after.trim_start().starts_with(['(', '[', '{'])
        }
        b';' => (before.ends_with(' ') || after.starts_with(' ')) && !after.contains(';') && has_word(),
        // In `1 2 3/* 4 5`, the second row starts with the blank.
        b'/' => {
            after.starts_with('/')
                || after.starts_with('*') && !before.ends_with(|last: char| last.is_ascii_digit())
        }
        b'%' => is_first || before.ends_with(' '),
        _ => after.starts_with("- ") && has_word(),
    }
}
