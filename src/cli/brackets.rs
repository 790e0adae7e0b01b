//! Bracket matching for input that is still being typed or piped. It uses the reader's scanner, so
//! brackets in strings, characters and comments do not count.

use crate::scheme::read::{Scanner, Token};

/// Follows a growing text, to tell when it holds only whole expressions.
#[derive(Default)]
pub struct Balance {
    scanned: usize,
    depth: isize,
    awaits_datum: bool,
}

impl Balance {
    /// `text` is what it was last time, and whole lines more.
    pub fn is_complete(&mut self, text: &str) -> bool {
        let start = self.scanned;
        for token in Scanner::new(&text[start..]) {
            let Ok((token, bytes)) = token else { return false };
            self.depth += match token {
                Token::Open(_) | Token::OpenVector | Token::OpenBytes => 1,
                Token::Close(_) => -1,
                _ => 0,
            };
            // No more text can mend a stray bracket; let the reader say so.
            if self.depth < 0 {
                return true;
            }
            self.awaits_datum = matches!(token, Token::Quote(_) | Token::SkipDatum | Token::Label(_));
            self.scanned = start + bytes.end;
        }
        self.depth == 0 && !self.awaits_datum
    }
}

/// The byte of the bracket that pairs with the one just before the cursor, or under it.
pub fn partner(text: &str, cursor: usize) -> Option<usize> {
    let (mut open, mut pairs) = (Vec::new(), Vec::new());
    for (token, bytes) in Scanner::new(text).map_while(Result::ok) {
        match token {
            Token::Open(_) | Token::OpenVector | Token::OpenBytes => open.push(bytes.end - 1),
            Token::Close(_) => pairs.extend(open.pop().map(|opening| (opening, bytes.start))),
            _ => {}
        }
    }
    let closed_before =
        pairs.iter().find(|&&(_, closing)| closing + 1 == cursor).map(|&(opening, _)| opening);
    closed_before.or_else(|| {
        pairs.iter().find_map(|&(a, b)| (a == cursor).then_some(b).or((b == cursor).then_some(a)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_in_strings_characters_and_comments_do_not_count() {
        for whole in ["(display \"(\")", r"(list #\) #\()", "(a) ; (", "#| ( |# b", "(a))", ""] {
            assert!(Balance::default().is_complete(whole), "{whole}");
        }
        for unfinished in ["(a ; )", r"(a #\)", "\"a", "#| a", "'", "#(1"] {
            assert!(!Balance::default().is_complete(unfinished), "{unfinished}");
        }
    }

    #[test]
    fn a_bracket_finds_its_partner() {
        let text = r#"(a ")" [b])"#;
        assert_eq!(partner(text, text.len()), Some(0));
        assert_eq!(partner(text, 7), Some(9));
        assert_eq!(partner(text, 5), None);
    }
}
