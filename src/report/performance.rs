//! The tables that a course asks for: each method on each board, and branching factors by depth.

use super::{Align, Cell, Format, SearchRecord, Table, branching_factor};
use crate::puzzle::Board;

/// A row for each search.
pub struct PerformanceTable {
    table: Table,
    format: Format,
    last_board: Option<Board>,
}

impl PerformanceTable {
    pub fn new(format: Format) -> PerformanceTable {
        let mut columns = vec![("board", Align::Left), ("method", Align::Left)];
        // A spreadsheet wants only numbers under `length`.
        columns.extend((format == Format::Csv).then_some(("outcome", Align::Left)));
        columns.extend(
            ["length", "tested", "generated", "max-frontier", "cpu-seconds"].map(|name| (name, Align::Right)),
        );
        PerformanceTable { table: Table::new(&columns), format, last_board: None }
    }

    pub fn push(&mut self, record: &SearchRecord) {
        let (result, counts) = (&record.result, record.result.counts);
        let is_same_board =
            self.last_board.replace(record.start.clone()).is_some_and(|last| last == record.start);
        let length = result.moves.as_ref().map(|moves| Cell::Count(moves.len() as u64));
        let outcome = Cell::from(result.outcome.name());
        let mut row = match self.format {
            Format::Csv => vec![
                record.start.to_string().into(),
                record.name().into(),
                outcome,
                length.unwrap_or(Cell::Missing),
            ],
            _ if is_same_board => vec!["".into(), record.name().into(), length.unwrap_or(outcome)],
            _ => vec![record.start.brief().into(), record.name().into(), length.unwrap_or(outcome)],
        };
        row.extend([counts.tested, counts.generated, counts.max_frontier].map(Cell::Count));
        row.push(Cell::Real(result.cpu_time.as_secs_f64(), 6));
        self.table.push(row);
    }

    pub fn render(&self) -> String {
        self.table.render(self.format)
    }
}

/// One method's searches on boards of one depth.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    searches: u64,
    generated: f64,
    factors: f64,
    /// The outcome of a search that found no solution. No mean is honest after one.
    failure: Option<&'static str>,
}

impl Effort {
    pub fn add(&mut self, record: &SearchRecord, depth: u32) {
        let generated = record.result.counts.generated as f64;
        self.searches += 1;
        self.generated += generated;
        self.factors += branching_factor(generated, depth).unwrap_or(0.0);
        self.failure = self.failure.or(record.result.moves.is_none().then(|| record.result.outcome.name()));
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    fn cells(&self) -> [Cell; 2] {
        let searches = self.searches as f64;
        match self.failure {
            Some(outcome) => [outcome.into(), Cell::Missing],
            None => [
                Cell::Count((self.generated / searches).round() as u64),
                Cell::Real(self.factors / searches, 2),
            ],
        }
    }
}

/// A row for each depth: under each method's name its mean states generated, and then its mean b*.
pub fn branching_table(methods: &[String], rows: &[(u32, Vec<Effort>)], format: Format) -> String {
    let factor_heading =
        |method| if format == Format::Csv { format!("{method} b*") } else { "b*".to_owned() };
    let headings: Vec<String> =
        methods.iter().flat_map(|method| [method.clone(), factor_heading(method)]).collect();
    let headings = ["depth"].into_iter().chain(headings.iter().map(String::as_str));
    let mut table = Table::new(&headings.map(|heading| (heading, Align::Right)).collect::<Vec<_>>());
    for (depth, efforts) in rows {
        table.push(
            [Cell::Count((*depth).into())]
                .into_iter()
                .chain(efforts.iter().flat_map(Effort::cells))
                .collect(),
        );
    }
    table.render(format)
}
