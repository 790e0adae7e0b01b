//! The tokens of a line: cells, words and brackets, and the separators between them.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::Regex;
use smallvec::SmallVec;

use crate::puzzle::{BLANK, Shape, Tile};

const BLANK_MARKS: &[u8] = b"_.*-?@";
const BLANK_WORDS: &str = "-1 -1.0 #f #false false none null nil nan na <na blank empty xx __ -- .. **";
/// These only spell out a bracket.
const LIST_WORDS: &[&str] = &["list", "vector", "quote"];
/// Stands for every arrow. It is one byte, which no text holds.
pub const ARROW: &str = "\x7F";
/// Arrows, Scheme's keywords and vectors, and a spreadsheet's missing value, as the tokenizer knows them.
const SPELLINGS: &[(&str, &str)] =
    &[("-->", " \x7F "), ("->", " \x7F"), ("=>", " \x7F"), ("#:", " :"), ("#(", " ("), ("#N/A", "NA")];

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Separator {
    Space,
    Comma,
    Tab,
    Semicolon,
    Bar,
    Slash,
    Arrow,
    LineEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A number, a blank, digits such as `4X5`, or nothing between two separators.
    Cell,
    Word,
    /// `:` or `=`
    Colon,
    Open,
    Close,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: SmallVec<[u8; 16]>,
    /// The one tile that it stands for, if it does.
    pub tile: Option<Tile>,
    /// Where it starts in its line.
    pub start: usize,
    /// The strongest separator between it and the token before.
    pub separator: Separator,
}

impl Token {
    fn empty(start: usize, separator: Separator) -> Token {
        Token { kind: Kind::Cell, text: SmallVec::new(), tile: None, start, separator }
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it is more than the nothing between two separators.
    pub fn is_written(&self) -> bool {
        !self.text.is_empty()
    }

    pub fn is_number(&self) -> bool {
        self.text.first().is_some_and(u8::is_ascii_digit)
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.text).expect("tokens are cut at ASCII characters")
    }
}

pub fn written(cells: &[Token]) -> impl Iterator<Item = &Token> + Clone {
    cells.iter().filter(|cell| cell.is_written())
}

pub fn only_cell(cells: &[Token]) -> Option<&Token> {
    let mut cells = written(cells);
    cells.next().filter(|_| cells.next().is_none())
}

/// `line` in the spellings that [`tokens`] knows. Columns that line up still do.
pub fn respell(line: &str) -> Cow<'_, str> {
    static NUMPY_NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"np\.u?(?:int|float)\d+\(([-.\d]+)\)").expect("the pattern is fixed"));
    if line.bytes().all(|byte| byte.is_ascii() && !matches!(byte, b'#' | b'>' | b'p')) {
        return line.into();
    }
    let line: String = NUMPY_NUMBER.replace_all(line, "$1").chars().map(plain_character).collect();
    SPELLINGS.iter().fold(line, |line, (other, plain)| line.replace(other, plain)).into()
}

fn plain_character(character: char) -> char {
    match character {
        '│' | '┃' | '║' | '¦' => '|',
        '→' | '⇒' | '↓' => '\x7F',
        '×' => 'x',
        '−' | '–' | '—' => '-',
        '·' | '•' | '□' | '■' | '▢' | '⬜' | '⬛' | '␣' => '_',
        // The full-width forms of Chinese and Japanese keyboards.
        '！'..='～' => char::from((character as u32 - 0xFEE0) as u8),
        // U+FFFD stands for a byte that is not UTF-8, such as Latin-1's no-break space.
        '‘' | '’' | '“' | '”' | '\u{FEFF}' | '\u{200B}' | '\u{FFFD}' => ' ',
        _ if !character.is_ascii() && character.is_whitespace() => ' ',
        _ => character,
    }
}

fn separator_of(byte: u8) -> Option<Separator> {
    match byte {
        b'\t' => Some(Separator::Tab),
        ..=b' ' | b'"' | b'\'' | b'`' | b'>' => Some(Separator::Space),
        b',' => Some(Separator::Comma),
        b';' => Some(Separator::Semicolon),
        b'|' => Some(Separator::Bar),
        b'/' => Some(Separator::Slash),
        b'\x7F' => Some(Separator::Arrow),
        _ => None,
    }
}

fn punctuation(byte: u8) -> Option<Kind> {
    match byte {
        b':' | b'=' => Some(Kind::Colon),
        b'(' | b'[' | b'{' => Some(Kind::Open),
        b')' | b']' | b'}' => Some(Kind::Close),
        _ => None,
    }
}

pub fn tokens(line: &str) -> Vec<Token> {
    let bytes = line.as_bytes();
    let mut tokens: Vec<Token> = Vec::with_capacity(10);
    let mut separator = Separator::Space;
    let mut next = 0;
    while let Some(&byte) = bytes.get(next) {
        let start = next;
        next += 1;
        if let Some(found) = separator_of(byte) {
            let is_first = || tokens.last().is_none_or(|last| last.kind == Kind::Open);
            if found > Separator::Space
                && found < Separator::Arrow
                && (separator > Separator::Space || is_first())
            {
                tokens.push(Token::empty(start, separator));
                separator = Separator::Space;
            }
            separator = separator.max(found);
            continue;
        }
        let mut meaning = punctuation(byte).map(|kind| (kind, None));
        if meaning.is_none() {
            let ends_word = |&byte: &u8| separator_of(byte).is_some() || punctuation(byte).is_some();
            next = bytes[start..].iter().position(ends_word).map_or(bytes.len(), |length| start + length);
            meaning = classify(&line[start..next]);
        }
        let Some((kind, tile)) = meaning else { continue };
        if kind == Kind::Close && separator > Separator::Space {
            tokens.push(Token::empty(start, separator));
        }
        tokens.push(Token { kind, text: SmallVec::from_slice(&bytes[start..next]), tile, start, separator });
        separator = Separator::Space;
    }
    if tokens.last().is_some_and(|last| last.kind == Kind::Cell && last.end() < bytes.len()) {
        tokens.push(Token::empty(bytes.len(), separator));
    }
    tokens
}

/// A word's kind and its tile. Decoration, such as `+---+`, has neither.
fn classify(word: &str) -> Option<(Kind, Option<Tile>)> {
    if let Ok(number) = word.parse() {
        return Some((Kind::Cell, Some(number)));
    }
    // NumPy and spreadsheets write `4.`, `4.0` and `4E+00`.
    if word.starts_with(char::is_numeric)
        && let Ok(number) = word.parse::<f64>()
    {
        let is_tile = number.fract() == 0.0 && number < Shape::MAX_CELLS as f64;
        return Some((Kind::Cell, is_tile.then_some(number as Tile)));
    }
    let is_letter = word.chars().count() == 1 && word.starts_with(char::is_alphabetic);
    let is_mark = word.len() == 1 && BLANK_MARKS.contains(&word.as_bytes()[0]);
    if is_letter || is_mark || is_among(word, BLANK_WORDS) {
        return Some((Kind::Cell, Some(BLANK)));
    }
    if !word.contains(char::is_alphanumeric) || LIST_WORDS.contains(&word) {
        return None;
    }
    Some((if is_digits(word) { Kind::Cell } else { Kind::Word }, None))
}

/// Whether `word` is digits with a blank among them, or has so many that it must be meant for a board.
fn is_digits(word: &str) -> bool {
    let others: Vec<u8> = word.bytes().filter(|byte| !byte.is_ascii_digit()).collect();
    // At the front, as in `Q1`, most letters make a name.
    let is_blank = |other: u8| match word.as_bytes() {
        [first, _, _, ..] if first.is_ascii_digit() && other.is_ascii_alphabetic() => true,
        _ => BLANK_MARKS.contains(&other) || b"xXbB".contains(&other),
    };
    let has_blank = matches!(others[..], [other] if is_blank(other));
    let is_hexadecimal =
        word.len() > others.len().max(3) && others.iter().all(|byte| b"ABCDEF".contains(byte));
    has_blank || is_hexadecimal || distinct_tiles(word) == 8 && word.len() < 20
}

/// How many of the digits 1 to 8 are in `text`. A board of 3×3 or more has them all, and a date has few.
pub fn distinct_tiles(text: &str) -> u32 {
    let tiles = text.bytes().filter(|byte| matches!(byte, b'1'..=b'8'));
    tiles.fold(0_u8, |seen, byte| seen | 1 << (byte - b'1')).count_ones()
}

/// Whether `word`, in any case, is one of `words`, which are parted by spaces.
pub fn is_among(word: &str, words: &str) -> bool {
    if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        return is_among(&word.to_ascii_lowercase(), words);
    }
    // The first test is far quicker, and most words fail it.
    words.contains(word) && words.split_ascii_whitespace().any(|known| known == word)
}
