//! The lines and tables of `#:trace`, for the built-in search and for one that the program wrote.

use crate::primitives::keywords::Trace;
use crate::report::{Align, Cell, Format, Table, number};
use crate::scheme::{Result, Vm};

/// A table is aligned, so its rows wait; but not more than these.
const ROWS_AT_ONCE: usize = 50;

pub struct TraceWriter {
    pub trace: Trace,
    /// The columns of `#:trace 'frontier` that follow f.
    last_columns: &'static [(&'static str, Align)],
    /// How many lines or rows there have been.
    count: u64,
    rows: Vec<Vec<Cell>>,
}

impl TraceWriter {
    pub fn new(trace: Trace, last_columns: &'static [(&'static str, Align)]) -> TraceWriter {
        TraceWriter { trace, last_columns, count: 0, rows: Vec::new() }
    }

    pub fn wants_more(&self) -> bool {
        !matches!(self.trace, Trace::Tested(most) if self.count >= most)
    }

    /// Prints the line for a state, with what is known of it.
    pub fn print_line(
        &mut self,
        vm: &mut Vm,
        state: &str,
        depth_and_g: Option<(u32, f64)>,
        h: Option<f64>,
    ) -> Result<()> {
        self.count += 1;
        let mut line = format!("{:>4}  {state}", self.count);
        if let Some((depth, g)) = depth_and_g {
            line += &format!("  depth {depth}");
            if g != f64::from(depth) {
                line += &format!("  g {}", number(g));
            }
        }
        if let Some(h) = h {
            line += &format!("  h {}", number(h));
        }
        vm.write(&(line + "\n"))
    }

    pub fn add_row(
        &mut self,
        vm: &mut Vm,
        taken: String,
        g_h_f: [Option<f64>; 3],
        last_cells: Vec<Cell>,
    ) -> Result<()> {
        self.count += 1;
        let mut row = vec![Cell::Count(self.count), taken.into()];
        row.extend(g_h_f.map(|value| value.map_or(Cell::Missing, |value| number(value).into())));
        row.extend(last_cells);
        self.rows.push(row);
        if self.rows.len() == ROWS_AT_ONCE { self.print_rows(vm) } else { Ok(()) }
    }

    pub fn print_rows(&mut self, vm: &mut Vm) -> Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        let mut columns = vec![("step", Align::Right), ("taken", Align::Left)];
        columns.extend(["g", "h", "f"].map(|name| (name, Align::Right)));
        columns.extend(self.last_columns);
        let mut table = Table::new(&columns);
        self.rows.drain(..).for_each(|row| table.push(row));
        vm.write(&table.render(Format::Text))
    }
}

/// The first `names` of `count` states, and how many more there are.
pub fn listed(mut names: Vec<String>, count: usize) -> Cell {
    if count > names.len() {
        names.push(format!("… {} more", count - names.len()));
    }
    names.join(", ").into()
}
