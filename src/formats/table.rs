//! Tables whose header names a column of boards: CSV, TSV, Markdown, or parted by spaces.

use std::io::{Cursor, SeekFrom};
use std::mem::take;
use std::ops::Range;

use super::error::{Problem, excerpt};
use super::goal::Hints;
use super::label::{Label, Role, is_among};

/// The likeliest first.
const BOARD_NAMES: [&str; 8] = ["tiles", "board", "start", "initial", "state", "puzzle", "grid", "instance"];
/// Beside one of these, a name such as `board` is a column's and not a word of a title.
const OTHER_NAMES: &str = "cost depth id index length level moves n name no nodes num number optimal size";

/// One field of the header, or a run such as `cell0` to `cell8` or `a` to `i` that holds a board between them.
pub struct Column {
    pub name: String,
    fields: Range<usize>,
    /// Those fields in the order of their numbers, since sorted names put `cell10` before `cell2`.
    order: Vec<usize>,
}

impl Column {
    pub fn is_series(&self) -> bool {
        self.fields.len() > 1
    }
}

pub struct Table {
    splitter: Splitter,
    pub columns: Vec<Column>,
    pub board: usize,
    pub goal: Option<usize>,
    /// It is a header for sure, and not a title such as `Board, easy`.
    pub is_certain: bool,
    pub rows_seen: usize,
    /// Another column has been found to hold boards.
    pub has_unused: bool,
}

impl Table {
    /// The table that `line` is the header of, if it is one.
    pub fn from_header(line: &str, hints: &Hints) -> Result<Option<Table>, Problem> {
        if !line.bytes().any(|byte| byte >= b'A') || line.starts_with(['(', '[', '{']) {
            return Ok(None);
        }
        let delimiter = ['\t', '|', ';', ','].into_iter().find(|&c| line.contains(c)).unwrap_or(' ');
        let names =
            || line.split(delimiter).map(|name| name.trim_matches([' ', '"', '\'', '*', '.', '#', '\u{A0}']));
        // Beside a name such as `cost`, numbers that count up are those of a board's cells.
        let numerals = || names().filter_map(|name| name.parse::<u64>().ok());
        let is_numbered = line.bytes().filter(|&byte| char::from(byte) == delimiter).count() > 5
            && numerals().zip(numerals().skip(1)).all(|(a, b)| Some(b) == a.checked_add(1))
            && numerals().count() > 5
            && names().any(|name| name.len() > 1 && is_among(name, OTHER_NAMES));
        let is_data = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_digit() && !is_numbered || "([{".contains(c))
                || depth_after(name) != 0
                || name.contains(['=', '"', ':']) && !name.starts_with("Unnamed")
        };
        if !line.contains(char::is_alphabetic) || names().any(is_data) {
            return Ok(None);
        }
        let columns = columns(names().filter(|name| delimiter != ' ' || !name.is_empty()));
        let find = |wanted: &str| {
            columns
                .iter()
                .position(|column| column.name.eq_ignore_ascii_case(wanted) || plain(&column.name) == wanted)
        };
        let [board, goal] = [&hints.column, &hints.goal_column].map(|name| name.as_deref().and_then(find));
        let is_named = board.or(goal).is_some();
        let series = columns.iter().position(|column| column.is_series() && !names_goal(&column.name));
        let usual = BOARD_NAMES.into_iter().filter_map(find).find(|&column| Some(column) != goal);
        // Beside a column of goals, any name will do for the starts.
        let beside_goal = || {
            let goal = goal.or(columns.iter().position(|column| names_goal(&column.name)))?;
            let is_unknown = |name: &str| !name.is_empty() && !is_among(name, OTHER_NAMES);
            (0..columns.len()).filter(|&at| at != goal && is_unknown(&columns[at].name)).min_by_key(|&at| {
                (Label::read(&columns[at].name, 0, true).role != Some(Role::Start), at.abs_diff(goal))
            })
        };
        let Some(board) = board.or(series).or(usual).or_else(beside_goal) else { return Ok(None) };
        let known = columns.iter().filter(|column| is_among(&column.name, OTHER_NAMES)).count();
        let is_certain = is_named || known > 0 && (delimiter != ' ' || known + 1 == columns.len());
        if !(is_named && delimiter != ' '
            || is_certain && columns.len() > 1
            || delimiter != ' ' && (columns.len() > 1 || series.is_some()))
        {
            return Ok(None);
        }
        let is_missing = |name: &&String| is_certain && find(name).is_none() && name.parse::<u64>().is_err();
        if let Some(name) = hints.column.iter().chain(&hints.goal_column).find(is_missing) {
            let names: Vec<String> = columns
                .iter()
                .filter(|column| !column.name.is_empty())
                .map(|column| format!("`{}`", excerpt(&column.name)))
                .collect();
            return Err(Problem::NoColumn { name: excerpt(name), columns: names.join(", ") });
        }
        let goal = goal.or(find("goal")).filter(|&goal| goal != board);
        Ok(Some(Table {
            splitter: Splitter::new(delimiter),
            columns,
            board,
            goal,
            is_certain,
            rows_seen: 0,
            has_unused: false,
        }))
    }

    /// Each column's text in `record`. None while a quoted field is open, and empty if it is no row of this table.
    pub fn split(&mut self, record: &str) -> Option<Vec<String>> {
        let (mut fields, delimiter) = (self.splitter.split(record)?, self.splitter.delimiter);
        let (width, board) =
            (self.columns.last().map_or(0, |last| last.fields.end), &self.columns[self.board].fields);
        let join = |fields: &mut Vec<String>, range: Range<usize>| {
            let joined = fields[range.clone()].join(delimiter.encode_utf8(&mut [0]));
            fields.splice(range, [joined]);
        };
        // A board that is not quoted may be parted by the table's own delimiter, in brackets or without.
        let mut start = 0;
        while start < fields.len() && start < width && (fields.len() > width || record.starts_with('[')) {
            let mut depths = fields[start..].iter().scan(0, |depth, field| {
                *depth += depth_after(field);
                Some(*depth)
            });
            if let Some(more @ 1..) = depths.position(|depth| depth <= 0) {
                join(&mut fields, start..start + more + 1);
            }
            start += 1;
        }
        let surplus = fields.len().saturating_sub(width);
        if surplus >= 3 && self.is_certain && board.len() == 1 {
            join(&mut fields, board.start..board.end + surplus);
        }
        let count = fields.len();
        fields.resize(width, String::new());
        for column in self.columns.iter().rev().filter(|column| column.is_series()) {
            let cells = column.order.iter().map(|&at| take(&mut fields[at])).collect::<Vec<_>>();
            fields.splice(column.fields.clone(), [cells.join(delimiter.encode_utf8(&mut [0]))]);
        }
        let has_board = fields[self.board].bytes().filter(u8::is_ascii_digit).count() >= 5;
        let is_row = match delimiter {
            ' ' => has_board && count == width,
            _ => count > 1 && (has_board || self.is_certain && record.contains(|c: char| c.is_ascii_digit())),
        };
        Some(if is_row { fields } else { Vec::new() })
    }
}

pub fn names_goal(name: &str) -> bool {
    Label::read(name, 0, true).role == Some(Role::Goal)
}

fn columns<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Column> {
    let stem = |name: &str| match name.len() {
        1 => "cells".to_owned(),
        _ if name.parse::<u64>().is_ok() => "cells".to_owned(),
        _ => name.replace(|c: char| c.is_ascii_digit(), "").trim_end_matches(['_', ' ']).to_owned(),
    };
    let (names, mut columns, mut start): (Vec<&str>, _, _) = (names.collect(), Vec::new(), 0);
    for run in names.chunk_by(|a, b| a != b && stem(a) == stem(b)) {
        for part in run.chunks(if run.len() < 6 { 1 } else { run.len() }) {
            let fields = start..start + part.len();
            let mut order: Vec<usize> = fields.clone().collect();
            order
                .sort_by_key(|&at| names[at].trim_matches(|c: char| !c.is_ascii_digit()).parse::<u64>().ok());
            let name = if part.len() > 1 { stem(part[0]) } else { part[0].to_owned() };
            columns.push(Column { name, fields, order });
            start += part.len();
        }
    }
    columns
}

/// `Start State` as `start`.
fn plain(name: &str) -> String {
    let name = name.to_lowercase();
    match name.split_once([' ', '_', '-']) {
        Some((first, "state" | "board" | "tiles")) => first.to_owned(),
        _ => name,
    }
}

/// How many more brackets `text` opens than it closes.
pub fn depth_after(text: &str) -> isize {
    text.bytes().map(|byte| isize::from(b"([{".contains(&byte)) - isize::from(b")]}".contains(&byte))).sum()
}

/// The `csv` crate's reader, given one record at a time, since other text may stand between them.
struct Splitter {
    delimiter: char,
    reader: csv::Reader<Cursor<Vec<u8>>>,
    record: csv::StringRecord,
}

impl Splitter {
    fn new(delimiter: char) -> Splitter {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
        Splitter {
            delimiter,
            reader: builder.from_reader(Cursor::default()),
            record: csv::StringRecord::new(),
        }
    }

    fn split(&mut self, text: &str) -> Option<Vec<String>> {
        // People put a space before a quoted field, which CSV does not allow.
        let text =
            if text.contains('"') && text.contains(", \"") { &text.replace(", \"", ",\"") } else { text };
        let buffer = self.reader.get_mut().get_mut();
        buffer.clear();
        buffer.extend_from_slice(text.as_bytes());
        buffer.extend_from_slice(b"\n\0");
        self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
        self.reader.read_record(&mut self.record).ok()?;
        // Only an open quote takes in what follows the line's end, and no line holds a NUL.
        let fields = self.record.iter().filter(|field| self.delimiter != ' ' || !field.is_empty());
        (!self.record.as_slice().ends_with("\n\0")).then(|| fields.map(str::to_owned).collect())
    }
}
