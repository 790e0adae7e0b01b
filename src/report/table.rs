//! One table, in four formats.

use std::iter;

use unicode_width::UnicodeWidthStr;

use super::grouped;

/// How a table is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    /// Text with `;;` before each line, to paste atop a program.
    Comment,
    Markdown,
    Csv,
}

impl Format {
    pub const NAMED: [(&str, Format); 4] = [
        ("text", Format::Text),
        ("comment", Format::Comment),
        ("markdown", Format::Markdown),
        ("csv", Format::Csv),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    /// Grouped by thousands, but not in CSV.
    Count(u64),
    /// A number, and its decimals.
    Real(f64, usize),
    /// A dash; nothing in CSV.
    Missing,
}

impl From<String> for Cell {
    fn from(text: String) -> Cell {
        Cell::Text(text)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Cell {
        Cell::Text(text.to_owned())
    }
}

impl Cell {
    fn written(&self, format: Format) -> String {
        match (self, format) {
            // A spreadsheet would run such a cell as a formula.
            (Cell::Text(text), Format::Csv) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                format!("'{}", one_line(text))
            }
            (Cell::Text(text), Format::Markdown) => markdown_escaped(&one_line(text)),
            (Cell::Text(text), _) => one_line(text),
            (Cell::Count(count), Format::Csv) => count.to_string(),
            (Cell::Count(count), _) => grouped(*count),
            (Cell::Real(value, decimals), _) => format!("{value:.decimals$}"),
            (Cell::Missing, Format::Csv) => String::new(),
            (Cell::Missing, _) => "-".to_owned(),
        }
    }
}

/// A line break in a name would end a comment or a row.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn markdown_escaped(text: &str) -> String {
    let escapes = |c| r"\|<&*_`[~$".contains(c).then_some('\\');
    text.chars().flat_map(|c| escapes(c).into_iter().chain([c])).collect()
}

#[derive(Clone, Debug)]
pub struct Table {
    aligns: Vec<Align>,
    /// The headings come first.
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(columns: &[(&str, Align)]) -> Table {
        let (headings, aligns) = columns.iter().map(|&(heading, align)| (Cell::from(heading), align)).unzip();
        Table { aligns, rows: vec![headings] }
    }

    /// Adds a row. Cells that it lacks at its end are [`Cell::Missing`].
    pub fn push(&mut self, row: Vec<impl Into<Cell>>) {
        let cells = row.into_iter().map(Into::into).chain(iter::repeat(Cell::Missing));
        self.rows.push(cells.take(self.aligns.len()).collect());
    }

    /// The table's lines, each ending in a newline.
    pub fn render(&self, format: Format) -> String {
        let written = |row: &Vec<Cell>| row.iter().map(|cell| cell.written(format)).collect();
        let mut rows: Vec<Vec<String>> = self.rows.iter().map(written).collect();
        let (before, between, after) = match format {
            Format::Csv => return csv_text(&rows),
            Format::Text => ("", "  ", ""),
            Format::Comment => (";; ", "  ", ""),
            Format::Markdown => ("| ", " | ", " |"),
        };
        let widest = |column: usize| rows.iter().map(|row| row[column].width()).fold(2, usize::max);
        let columns: Vec<(usize, Align)> =
            (0..self.aligns.len()).map(widest).zip(self.aligns.clone()).collect();
        let rule = columns.iter().map(|&(width, align)| match (format, align) {
            (Format::Markdown, Align::Right) => format!("{}:", "-".repeat(width - 1)),
            _ => "-".repeat(width),
        });
        rows.insert(1, rule.collect());

        let line = |row: &Vec<String>| {
            let cells: Vec<String> =
                row.iter().zip(&columns).map(|(cell, &column)| padded(cell, column)).collect();
            format!("{before}{}{after}", cells.join(between)).trim_end().to_owned() + "\n"
        };
        rows.iter().map(line).collect()
    }
}

fn padded(text: &str, (width, align): (usize, Align)) -> String {
    let padding = " ".repeat(width - text.width());
    match align {
        Align::Left => format!("{text}{padding}"),
        Align::Right => format!("{padding}{text}"),
    }
}

fn csv_text(rows: &[Vec<String>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("the rows are equally long, and go to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("the rows go to memory")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(name: &str) -> Table {
        let mut table = Table::new(&[("name", Align::Left), ("tested", Align::Right)]);
        table.push(vec![Cell::from(name), Cell::Count(1234)]);
        table.push(vec!["距離"]);
        table
    }

    #[test]
    fn columns_line_up_by_their_width_on_screen() {
        assert_eq!(
            table("bfs").render(Format::Text),
            "name  tested\n----  ------\nbfs    1,234\n距離       -\n"
        );
    }

    #[test]
    fn a_line_break_in_a_name_stays_inside_the_comment() {
        let text = table("a\n(exit)").render(Format::Comment);
        assert_eq!(text.lines().map(|line| &line[..3]).collect::<Vec<_>>(), [";; "; 4]);
    }

    #[test]
    fn markdown_keeps_names_as_text() {
        let text = table("<b>|*").render(Format::Markdown);
        assert!(text.contains("| -------- | -----: |\n| \\<b>\\|\\* |  1,234 |\n"), "{text}");
    }

    #[test]
    fn csv_has_bare_numbers_and_no_formula() {
        assert_eq!(table("=f(1,2)").render(Format::Csv), "name,tested\n\"'=f(1,2)\",1234\n距離,\n");
    }
}
