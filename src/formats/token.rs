//! The tokens of a text without brackets: numbers, blanks and words, and what parts them.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::puzzle::{BLANK, Shape, Tile};

/// A row's tiles. Those of a small board need no allocation.
pub type Tiles = smallvec::SmallVec<[Tile; 32]>;

/// Stands for a cell that no board can hold.
pub const NO_TILE: Tile = Tile::MAX;

/// A longer number is a word.
const MAX_DIGITS: usize = 18;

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
    #[inline(always)]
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
    pub fn digit_tiles(&self) -> Tiles {
        let (mut digits, mut rest) = ([0; MAX_DIGITS], self.value);
        for digit in digits[..self.digits].iter_mut().rev() {
            (*digit, rest) = ((rest % 10) as Tile, rest / 10);
        }
        Tiles::from_slice(&digits[..self.digits])
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity((text.len() / 2 + 1).min(18));
    let (mut field, mut separator, mut at, mut short) = (0, Separator::Space, 0, 0);
    let ends_word = |c: char| c == ':' || c == '=' || Separator::of(c).is_some();
    while let Some(first) = text[at..].chars().next() {
        if let Some(found) = Separator::of(first) {
            (field, separator) = (field + u32::from(found > Separator::Space), separator.max(found));
            at += first.len_utf8();
            continue;
        }
        // Nearly every word is a number, which is read on the way.
        let (start, mut value) = (at, 0);
        while let Some(digit @ b'0'..=b'9') = text.as_bytes().get(at).filter(|_| at - start < MAX_DIGITS) {
            (at, value) = (at + 1, value * 10 + u64::from(digit - b'0'));
        }
        let (kind, value, digits) = match text[at..].chars().next() {
            Some(next) if !ends_word(next) => {
                at = text[at..].find(ends_word).map_or(text.len(), |length| at + length);
                classify(&text[start..at])
            }
            _ if at > start => (Kind::Number, value, at - start),
            _ => {
                at += 1;
                (Kind::Colon, 0, 0)
            }
        };
        tokens.push(Token { kind, value, digits, start, end: at, field, separator });
        (separator, short) = (Separator::Space, short + usize::from(kind == Kind::Digits && digits < 6));
    }
    // A board has one blank. So `12. 10.` are NumPy's floats, and `c1 c2` are names.
    let (is_long, count) = (tokens.len() > 3, if short > 0 { tokens.len() } else { 0 });
    for token in tokens[..count].iter_mut().filter(|token| token.kind == Kind::Digits && token.digits < 6) {
        if text[..token.end].ends_with('.') && (short > 1 || is_long) {
            (token.kind, token.value, token.digits) = (Kind::Number, token.value / 10, token.digits - 1);
        } else if short > 1 && text[token.start..].starts_with(char::is_alphabetic) {
            token.kind = Kind::Word;
        }
    }
    tokens
}

/// For what is no plain number: its kind, value and number of digits.
fn classify(word: &str) -> (Kind, u64, usize) {
    let number = |kind, digits: &str| {
        let add = |sum, byte: u8| byte.is_ascii_digit().then(|| sum * 10 + u64::from(byte - b'0'));
        let value = (1..=MAX_DIGITS).contains(&digits.len()).then(|| digits.bytes().try_fold(0, add))??;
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
    blank().or_else(float).or_else(with_blank).unwrap_or((Kind::Word, 0, 0))
}

pub fn has_word(text: &str) -> bool {
    text.contains(char::is_alphabetic) && tokens(text).iter().any(|token| token.kind == Kind::Word)
}

/// Puts a line into the spellings that [`tokens`] knows.
pub fn respell(text: &mut String) {
    // A missing value, NumPy's `np.int64(4)`, the arrow from a start to its goal, a quoted line end, and `#DIV/0!`.
    const OTHERS: &str = r"(#?N/A|n/a)|np\.u?(?:int|float)\d+\(([-.\d]+)\)|[-=]+>|→|(\\n)|(/0!)";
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
        _ if found.get(4).is_some() => "!".to_owned(),
        _ => " ".repeat(found[0].chars().count()),
    };
    let has_mark = text.bytes().any(|byte| byte > b'=');
    if has_mark && ["/A", "/a", "/0!", "np.", ">", "→", r"\n"].iter().any(|mark| text.contains(mark)) {
        *text = PATTERN.replace_all(text, plain).into_owned();
    }
}
