//! Tables whose header names a column of boards.

use super::label::is_among;

/// The likeliest first.
const BOARD_NAMES: [&str; 8] = ["tiles", "board", "start", "initial", "state", "puzzle", "grid", "instance"];
const OTHER_NAMES: &str =
    "# cost depth goal id index length level moves n name no nodes num number optimal size";

pub struct Columns {
    delimiter: char,
    count: usize,
    board: usize,
    goal: Option<usize>,
    pub board_name: &'static str,
    /// It is a header for sure, and not a title such as `Board, easy`.
    pub is_certain: bool,
}

impl Columns {
    pub fn from_header(line: &str) -> Option<Columns> {
        if !line.contains(|c: char| c.is_ascii_alphabetic()) || line.contains(['(', '[', '{', ':', '=']) {
            return None;
        }
        let delimiter = ['\t', '|', ';', ','].into_iter().find(|&c| line.contains(c)).unwrap_or(' ');
        let names: Vec<String> = fields(line, delimiter).into_iter().map(plain_name).collect();
        let column = |wanted: &str| names.iter().position(|name| name == wanted);
        let (board, board_name) = BOARD_NAMES.into_iter().find_map(|name| Some((column(name)?, name)))?;
        let goal = column("goal");
        let is_known = |name: &String| is_among(name, OTHER_NAMES) && name != "goal" && name != "#";
        let is_certain = match delimiter {
            ' ' => names.iter().filter(|name| !is_known(name)).count() == 1,
            _ => names.iter().any(is_known),
        };
        let has_data = names.iter().any(|name| name.starts_with(|c: char| c.is_ascii_digit()));
        (names.len() > 1 && !has_data && (is_certain || delimiter != ' ')).then_some(Columns {
            delimiter,
            count: names.len(),
            board,
            goal,
            board_name,
            is_certain,
        })
    }

    /// The board's text in `line`, and the goal's. None if `line` is no row of this table.
    pub fn pick<'a>(&self, line: &'a str) -> Option<(&'a str, Option<&'a str>)> {
        let fields = fields(line, self.delimiter);
        // A board that is not quoted may be parted by the table's own delimiter.
        let surplus = fields.len().saturating_sub(self.count);
        if fields.len() < 2 || surplus > 0 && (surplus < 3 || !self.is_certain) && self.delimiter == ' ' {
            return None;
        }
        let surplus = if surplus < 3 || !self.is_certain { 0 } else { surplus };
        let offset = |field: &str| field.as_ptr() as usize - line.as_ptr() as usize;
        let (first, last) = (fields.get(self.board)?, fields[self.board + surplus]);
        let board = &line[offset(first)..offset(last) + last.len()];
        if (!self.is_certain || self.delimiter == ' ') && board.bytes().filter(u8::is_ascii_digit).count() < 5
        {
            return None;
        }
        let goal =
            self.goal.and_then(|goal| fields.get(if goal > self.board { goal + surplus } else { goal }));
        Some((board, goal.copied().filter(|goal| goal.contains(char::is_alphanumeric))))
    }
}

/// `"Start State"` as `start`.
fn plain_name(field: &str) -> String {
    let name = field.trim_matches([' ', '"', '\'', '*', '.', '\u{A0}']).to_lowercase();
    let name = name.strip_prefix("# ").unwrap_or(&name);
    match name.split_once([' ', '_', '-']) {
        Some((first, "state" | "board" | "tiles")) => first.to_owned(),
        _ => name.to_owned(),
    }
}

/// Parts `line` at each delimiter outside quotes and brackets. The `csv` crate knows no
/// brackets, and boards such as `[[1,2],[3,0]]` are often left unquoted.
fn fields(line: &str, delimiter: char) -> Vec<&str> {
    let (mut quoted, mut depth) = (false, 0usize);
    let parts = line.split(move |c| {
        match c {
            '"' => quoted = !quoted,
            '(' | '[' if !quoted => depth += 1,
            ')' | ']' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == delimiter && !quoted && depth == 0
    });
    parts.filter(|field| delimiter != ' ' || !field.is_empty()).collect()
}
