//! Tables whose header names a column of boards: CSV, TSV or Markdown.

use std::io::{self, Read};

use super::board::is_square;
use super::comments::comment_start;
use super::error::{Flaw, Outcome, excerpt};
use super::goal::Hints;
use super::record::{Field, Reader, board_field, goal_field};
use super::token::{distinct_tiles, is_among};
use crate::puzzle::Shape;

/// A last record that no text holds. It ends up inside a field if a quotation is never closed.
const END_MARK: &str = "\n\0";

pub struct Table {
    delimiter: char,
    /// The names in the header.
    names: Vec<String>,
    /// A field is one column, or a run such as `cell0` to `cell8` or `a` to `i` that holds one board.
    fields: Vec<Field>,
    columns: Vec<Vec<usize>>,
    /// The field of the boards. If no name shows it, the first record does.
    board: Option<usize>,
}

impl Table {
    /// The table that `line` may be the header of. `size` is the shape that the text has given its boards.
    pub fn from_header(line: &str, hints: &Hints, size: Option<Shape>) -> Option<Table> {
        let delimiter = "\t|;,".chars().find(|&mark| line.contains(mark)).unwrap_or(',');
        let trim = |name: &str| name.trim().trim_matches(['"', '\'', '*', '`']).to_owned();
        let names: Vec<String> = line.split(delimiter).map(trim).collect();
        if names.iter().any(|name| is_data(name)) || comment_start(line) == Some(0) {
            return None;
        }
        let columns = columns(&names, size);
        let field = |run: &Vec<usize>| {
            let name = if run.len() > 1 { stem(&names[run[0]]) } else { names[run[0]].clone() };
            let field = Field::new(name, String::new(), 0, hints);
            let is_cells = run.len() > 1 && !field.is_goal && hints.column_name().is_none();
            Field { rank: if is_cells { Some(0) } else { field.rank }, ..field }
        };
        let fields: Vec<Field> = columns.iter().map(field).collect();
        let has_name = fields.iter().any(|field| field.rank.is_some() || field.is_goal);
        // A lone name is a label, unless the user has asked for that column.
        let has_several = names[1..].iter().any(|name| !name.is_empty());
        let is_header =
            if hints.column_name().is_some() { has_name || has_several } else { has_name && has_several };
        let board = board_field(&fields);
        is_header.then_some(Table { delimiter, names, fields, columns, board })
    }

    /// Whether the `line` below the header is a record. If it has more fields, or only a few tiles where the
    /// board should be, the header was a title such as `Boards, easy`, or stands over two grids side by side.
    pub fn fits(&self, line: &str) -> bool {
        let cells: Vec<&str> = line.split(self.delimiter).collect();
        let is_few_tiles =
            |cell: &str| (1..4).contains(&cell.matches(char::is_numeric).count()) && !cell.contains('#');
        let is_cut = match self.board.map(|at| &self.columns[at][..]) {
            Some(&[at]) => cells.get(at).is_some_and(|cell| is_few_tiles(cell)),
            _ => false,
        };
        let is_as_wide = (self.names.len().min(2)..=self.names.len()).contains(&cells.len());
        // Quotation marks and brackets may hide delimiters. To misjudge a table with goals would lose them.
        let has_goals = self.fields.iter().any(|field| field.is_goal);
        let is_quoted = line.contains('"') && !line.starts_with(['{', '[']);
        is_as_wide && !is_cut && line.contains(char::is_numeric)
            || is_quoted
            || has_goals && cells.len() > 1 && line.contains(['[', '('])
    }

    /// Reads the header on line `first` of `source`, and its records.
    pub fn read(mut self, source: impl Read, first: u64, reader: &mut Reader) -> Outcome {
        let lacks = |asked: &&str| !self.fields.iter().any(|field| field.name.eq_ignore_ascii_case(asked));
        if let Some(name) = reader.hints.asked_names().find(lacks) {
            let others: Vec<String> = self.fields.iter().map(|field| excerpt(&field.name)).collect();
            return Err(Flaw::NotInHeader { name: excerpt(name), others: others.join(", ") }.at(first));
        }
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.delimiter as u8).flexible(true);
        let mut records = builder.from_reader(source.chain(END_MARK.as_bytes()));
        let mut record = csv::StringRecord::new();
        while records.read_record(&mut record).map_err(csv_cause)? && record.as_slice() != "\0" {
            let line_ends = record.as_slice().matches('\n').count() as u64;
            let line = first + records.position().line() - 2 - line_ends;
            if record.as_slice().ends_with('\0') {
                return Err(Flaw::Unclosed("quotation").at(line + 1));
            }
            let cells: Vec<&str> = record.iter().map(str::trim).collect();
            if is_prose(&cells) {
                reader.read_line(&cells.join(","), line)?;
                reader.end_text()?;
            } else if !is_total(&cells) && cells != self.names {
                self.read_record(&cells, line, reader)?;
            }
        }
        Ok(())
    }

    fn read_record(&mut self, cells: &[&str], line: u64, reader: &mut Reader) -> Outcome {
        for (field, run) in self.fields.iter_mut().zip(&self.columns) {
            field.text.clear();
            let run = run.iter().map(|&at| cells.get(at).copied().unwrap_or_default());
            field.text.extend(run.flat_map(|cell| [",", cell]).skip(1));
            field.line = line;
        }
        // Beside a column of goals, any name will do.
        let others = (0..self.fields.len()).filter(|&at| !self.fields[at].is_goal);
        let fullest = || others.max_by_key(|&at| distinct_tiles(&self.fields[at].text)).unwrap_or_default();
        let board = *self.board.get_or_insert_with(fullest);
        // A board that is not quoted may be parted by the table's own delimiter.
        let surplus = cells.len().saturating_sub(self.names.len());
        if let [at] = self.columns[board][..]
            && surplus >= 3
            && distinct_tiles(cells[at]) < 3
        {
            self.fields[board].text = cells[at..=at + surplus].join(",");
        }
        let goal = goal_field(&self.fields).map(|field| reader.goal_in(field));
        reader.read_record(&self.fields[board], goal.as_ref(), &self.fields)
    }
}

/// Whether a line with this field is no header.
fn is_data(name: &str) -> bool {
    name.contains(['=', '[', '{']) || name.starts_with(char::is_numeric) || distinct_tiles(name) > 4
}

/// Whether a record is a comment, a rule, an empty row or a footer.
fn is_prose(cells: &[&str]) -> bool {
    let is_comment = comment_start(cells[0]) == Some(0) && !cells[0][1..].starts_with(char::is_numeric);
    let is_alone = cells[1..].iter().all(|cell| cell.is_empty());
    let is_sentence = cells.len() == 1 || cells[0].contains(':') || cells[0].split(' ').count() > 2;
    let is_empty = !cells.iter().any(|cell| cell.contains(char::is_alphanumeric));
    is_comment || is_alone && is_sentence && cells[0].starts_with(char::is_alphabetic) || is_empty
}

fn is_total(cells: &[&str]) -> bool {
    is_among(cells[0], "total sum mean average") && distinct_tiles(&cells.concat()) < 7
}

/// The columns of each field. A run is one field only if it has as many columns as a board has cells.
fn columns(names: &[String], size: Option<Shape>) -> Vec<Vec<usize>> {
    let places: Vec<usize> = (0..names.len()).collect();
    let mut columns = Vec::new();
    for run in places
        .chunk_by(|&left, &right| names[left] != names[right] && stem(&names[left]) == stem(&names[right]))
    {
        if run.len() >= 9 && is_square(run.len()) || size.is_some_and(|size| size.cells() == run.len()) {
            // By their numbers, since sorted names put `cell10` before `cell2`.
            let number =
                |at: usize| names[at].trim_matches(|end: char| !end.is_ascii_digit()).parse::<u64>().ok();
            let mut run = run.to_vec();
            run.sort_by_key(|&at| (number(at), &names[at]));
            columns.push(run);
        } else {
            columns.extend(run.iter().map(|&at| vec![at]));
        }
    }
    columns
}

/// What the names in a run have in common.
fn stem(name: &str) -> String {
    if name.len() == 1 {
        return "cells".to_owned();
    }
    name.replace(|digit: char| digit.is_ascii_digit(), "").trim_end_matches(['_', ' ']).to_owned()
}

/// With flexible records of valid text, only the source can fail.
fn csv_cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        _ => io::ErrorKind::InvalidData.into(),
    }
}
