//! The cells of one line or one list.

use super::Problem;
use super::error::excerpt;
use super::label::Label;
use crate::puzzle::{BLANK, Shape, Tile};

/// Stands for a cell that no board can hold.
pub const NO_TILE: Tile = Tile::MAX;

const BLANK_WORDS: [&str; 16] = [
    "-1", "#f", "#false", "false", "none", "null", "nil", "nan", "na", "blank", "empty", "space", "gap",
    "hole", "xx", "-1.0",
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

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Its digits as a number, a blank among them counting as 0.
    pub value: u64,
    pub digits: usize,
    /// Its bytes in the text.
    pub start: usize,
    pub end: usize,
    /// How many commas, tabs, semicolons or bars stand before it.
    pub field: usize,
    /// The strongest separator between it and the token before.
    pub separator: Separator,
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
        if start < at {
            let (kind, value, digits) = classify(&text[start..at]);
            tokens.push(Token { kind, value, digits, start, end: at, field, separator });
            separator = Separator::Space;
        }
        start = at + c.len_utf8();
        match found {
            Some(Separator::Space) => {}
            Some(found) => (field, separator) = (field + 1, separator.max(found)),
            None => {
                tokens.push(Token {
                    kind: Kind::Colon,
                    value: 0,
                    digits: 0,
                    start: at,
                    end: start,
                    field,
                    separator,
                });
            }
        }
    }
    // Among many cells, or beside another like it, `12.` is twelve.
    let is_dotted = |token: &Token| text[..token.end].ends_with('.');
    if text.contains('.') && (tokens.len() > 3 || tokens.iter().filter(|token| is_dotted(token)).count() > 1)
    {
        for token in tokens.iter_mut().filter(|token| token.kind == Kind::Digits && token.digits < 6) {
            if is_dotted(token) {
                (token.kind, token.value, token.digits) = (Kind::Number, token.value / 10, token.digits - 1);
            }
        }
    }
    tokens
}

fn classify(word: &str) -> (Kind, u64, usize) {
    let number = |digits: &str| {
        let add = |sum, byte: u8| byte.is_ascii_digit().then(|| sum * 10 + u64::from(byte - b'0'));
        let value = (1..19).contains(&digits.len()).then(|| digits.bytes().try_fold(0, add))??;
        Some((Kind::Number, value, digits.len()))
    };
    if let Some(number) = number(word) {
        return number;
    }
    let is_mark = |c: char| BLANK_MARKS.contains(c);
    let is_letter = word.chars().nth(1).is_none() && word.starts_with(char::is_alphabetic);
    if is_letter
        || word.chars().all(is_mark)
        || BLANK_WORDS.iter().any(|blank| word.eq_ignore_ascii_case(blank))
    {
        return (Kind::Blank, 0, 1);
    }
    // NumPy and spreadsheets write `4.`, `4.0` and `4.0e+00`. But `78.` is a row of digits and its blank.
    let is_float = word.contains('+')
        || word.ends_with(".0")
        || word.contains(".00")
        || word.len() == 2 && word.ends_with('.');
    let float = is_float.then(|| word.parse::<f64>().ok()).flatten().filter(|value| value.fract() == 0.0);
    let with_blank = || number(&word.replacen(|c: char| is_mark(c) || c.is_alphabetic(), "0", 1));
    let digits = || with_blank().map(|(_, value, digits)| (Kind::Digits, value, digits));
    float.and_then(|whole| number(&whole.to_string())).or_else(digits).unwrap_or((Kind::Word, 0, 0))
}

pub fn has_word(text: &str) -> bool {
    text.contains(char::is_alphabetic) && tokens(text).iter().any(|token| token.kind == Kind::Word)
}

/// What parts a row from the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    #[default]
    None,
    /// An empty line or a title. A grid may go on after it.
    Gap,
    /// No grid goes on after it.
    Fence,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub line: u64,
    pub cells: Vec<Token>,
    pub before: Break,
    pub label: Label,
    /// Its role comes from words on its own line, and so is dropped with it.
    pub own_role: bool,
    /// Found among words. Unless it is part of a board, it is part of a title.
    pub doubtful: bool,
    /// It is a whole line, so its spacing tells where an empty cell is.
    pub is_line: bool,
    /// It has separators other than spaces, and so has fields that may be empty.
    pub has_fields: bool,
    /// A separator follows its last cell.
    pub open_end: bool,
    /// Its first cell that can be no tile.
    pub stray: Option<String>,
}

impl Row {
    /// The row of `cells`, which end `text`.
    pub fn new(text: &str, cells: Vec<Token>) -> Row {
        let tail = cells.last().map_or("", |last| &text[last.end..]);
        let ends_field = tail.chars().any(|c| Separator::of(c) > Some(Separator::Space));
        let has_fields = ends_field || cells.last().is_some_and(|last| last.field > 0);
        let stray = cells.iter().find(|cell| cell.tile() == NO_TILE);
        Row {
            stray: stray.map(|cell| excerpt(&text[cell.start..cell.end])),
            open_end: if has_fields { ends_field } else { !tail.is_empty() },
            has_fields,
            cells,
            ..Row::default()
        }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Over all of its cells.
    pub fn digits(&self) -> usize {
        self.cells.iter().map(|cell| cell.digits).sum()
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.cells.iter().map(Token::tile)
    }

    /// Its cell, if it has just one.
    pub fn lone(&self) -> Option<&Token> {
        self.cells.first().filter(|_| self.width() == 1)
    }

    pub fn check_strays(&self) -> Result<(), Problem> {
        self.stray.clone().map_or(Ok(()), |stray| Err(Problem::NotATile(stray)))
    }

    /// Where this row's empty cell is, going by how it lines up under a row that is one longer.
    /// An empty cell at the end needs a separator to show for it, except in the last row.
    pub fn hole(&self, full: &Row, is_last: bool) -> Option<usize> {
        let comparable =
            if full.has_fields { self.has_fields || is_last } else { self.is_line && full.is_line };
        let lines_up = |(a, b): &(&Token, &Token)| match full.has_fields {
            true => a.field == b.field,
            false => a.start == b.start || a.end == b.end,
        };
        if !comparable || self.width() + 1 != full.width() {
            return None;
        }
        let hole = self.cells.iter().zip(&full.cells).take_while(lines_up).count();
        let rest_lines_up =
            self.cells[hole..].iter().zip(&full.cells[hole + 1..]).all(|pair| lines_up(&pair));
        (rest_lines_up && (hole < self.width() || self.open_end || is_last && self.is_line)).then_some(hole)
    }
}
