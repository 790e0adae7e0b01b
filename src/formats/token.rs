//! The tokens of a text without brackets: numbers, blanks and words, and what parts them.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::puzzle::{BLANK, Shape, Tile};

/// Stands for a cell that no board can hold.
pub const NO_TILE: Tile = Tile::MAX;

const BLANK_WORDS: [&str; 17] = [
    "-1", "-1.0", "#f", "#false", "false", "none", "null", "nil", "nan", "na", "<na>", "blank", "empty",
    "space", "gap", "hole", "xx",
];
const BLANK_MARKS: &str = "_.*-?@−–—·•□■▢⬜⬛␣×";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Blank,
    /// Digits with a blank among them, as in `4X5`.
    Digits,
    Word,
    /// `:` or `=`
    Colon,
}

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Separator {
    Space,
    Comma,
    Tab,
    Semicolon,
    Bar,
    Slash,
}

impl Separator {
    pub fn of(c: char) -> Option<Separator> {
        match c {
            '0'..='9' => None,
            ' ' | '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '\u{FEFF}' | '\u{200B}' => {
                Some(Separator::Space)
            }
            ',' => Some(Separator::Comma),
            '\t' => Some(Separator::Tab),
            ';' => Some(Separator::Semicolon),
            '|' | '│' | '┃' | '║' | '¦' => Some(Separator::Bar),
            '/' => Some(Separator::Slash),
            _ => (c.is_whitespace() || c.is_control()).then_some(Separator::Space),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Its digits as a number, a blank among them counting as 0.
    pub value: u64,
    pub digits: usize,
    /// Its bytes in the text.
    pub start: usize,
    pub end: usize,
    /// How many separators other than spaces stand before it.
    pub field: u32,
    /// The strongest separator between it and the token before.
    pub separator: Separator,
}

impl Token {
    pub fn is_cell(&self) -> bool {
        !matches!(self.kind, Kind::Word | Kind::Colon)
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Digits)
    }

    pub fn tile(&self) -> Tile {
        match self.kind {
            Kind::Number if self.value < Shape::MAX_CELLS as u64 => self.value as Tile,
            Kind::Blank => BLANK,
            _ => NO_TILE,
        }
    }

    /// One tile for each digit, as in `405`.
    pub fn digit_tiles(&self) -> impl Iterator<Item = Tile> + Clone + use<> {
        let value = self.value;
        (0..self.digits as u32).rev().map(move |place| (value / 10u64.pow(place) % 10) as Tile)
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity((text.len() / 2 + 1).min(18));
    let (mut field, mut separator, mut start) = (0, Separator::Space, 0);
    for (at, c) in text.char_indices().chain([(text.len(), ' ')]) {
        let (found, is_colon) = (Separator::of(c), c == ':' || c == '=');
        if found.is_none() && !is_colon {
            continue;
        }
        let mut push = |(kind, value, digits), start, end| {
            let separator = std::mem::replace(&mut separator, Separator::Space);
            tokens.push(Token { kind, value, digits, start, end, field, separator });
        };
        if start < at {
            push(classify(&text[start..at]), start, at);
        }
        start = at + c.len_utf8();
        match found {
            None => push((Kind::Colon, 0, 0), at, start),
            Some(Separator::Space) => {}
            Some(found) => (field, separator) = (field + 1, separator.max(found)),
        }
    }
    // A board has one blank. So `12. 10.` are NumPy's floats, and `c1 c2` are names.
    let is_short = |token: &Token| token.kind == Kind::Digits && token.digits < 6;
    let (short, is_long) = (tokens.iter().filter(|token| is_short(token)).count(), tokens.len() > 3);
    for token in tokens.iter_mut().filter(|token| is_short(token)) {
        if text[..token.end].ends_with('.') && (short > 1 || is_long) {
            (token.kind, token.value, token.digits) = (Kind::Number, token.value / 10, token.digits - 1);
        } else if short > 1 && text[token.start..].starts_with(char::is_alphabetic) {
            token.kind = Kind::Word;
        }
    }
    tokens
}

/// A word's kind, value and number of digits.
fn classify(word: &str) -> (Kind, u64, usize) {
    let number = |kind, digits: &str| {
        let add = |sum, byte: u8| byte.is_ascii_digit().then(|| sum * 10 + u64::from(byte - b'0'));
        let value = (1..19).contains(&digits.len()).then(|| digits.bytes().try_fold(0, add))??;
        Some((kind, value, digits.len()))
    };
    let is_mark = |c: char| BLANK_MARKS.contains(c);
    let blank = || {
        let is_letter = word.chars().nth(1).is_none() && word.starts_with(char::is_alphabetic);
        let is_word = BLANK_WORDS.iter().any(|blank| word.eq_ignore_ascii_case(blank));
        (is_letter || is_word || word.chars().all(is_mark)).then_some((Kind::Blank, 0, 1))
    };
    // NumPy and spreadsheets write `4.`, `4.0` and `4.0e+00`. But `78.` is a row of digits and its blank.
    let float = || {
        let is_float = word.contains('+') || word.ends_with(".0") || word.contains(".00") || word.len() == 2;
        number(Kind::Number, &is_float.then(|| word.parse::<f64>().ok())??.to_string())
    };
    let with_blank =
        || number(Kind::Digits, &word.replacen(|c: char| is_mark(c) || c.is_alphabetic(), "0", 1));
    number(Kind::Number, word).or_else(blank).or_else(float).or_else(with_blank).unwrap_or((Kind::Word, 0, 0))
}

pub fn has_word(text: &str) -> bool {
    text.contains(char::is_alphabetic) && tokens(text).iter().any(|token| token.kind == Kind::Word)
}

/// Puts a line into the spellings that [`tokens`] knows.
pub fn respell(text: &mut String) {
    // A missing value, NumPy's `np.int64(4)`, the arrow from a start to its goal, and a quoted line end.
    const OTHERS: &str = r"(#?N/A|n/a)|np\.u?(?:int|float)\d+\(([-.\d]+)\)|[-=]+>|→|(\\n)";
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new(OTHERS).expect("the pattern is fixed"));
    if !text.is_ascii() {
        let narrow =
            |c: char| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xFEE0) as u8) } else { c };
        *text = text.chars().map(narrow).collect();
    }
    let plain = |found: &Captures| match (found.get(1), found.get(2), found.get(3)) {
        (Some(_), ..) => "NA".to_owned(),
        (_, Some(number), _) => number.as_str().to_owned(),
        (.., Some(_)) => "/".to_owned(),
        _ => " ".repeat(found[0].chars().count()),
    };
    let has_mark = text.bytes().any(|byte| byte > b'=');
    if has_mark && ["/A", "/a", "np.", ">", "→", r"\n"].iter().any(|mark| text.contains(mark)) {
        *text = PATTERN.replace_all(text, plain).into_owned();
    }
}
