//! Plain text, a line at a time: its comments, its brackets, and the prose between its rows.

use super::comments::{Comments, comment_start};
use super::error::{Flaw, excerpt};
use super::label::{Label, Role, labels, role_of};
use super::layout::Layout;
use super::pairing::Statement;
use super::prose::find_rows;
use super::row::TextRow;
use super::token::{ARROW, Kind, Separator, Token, distinct_tiles, respell, tokens, written};
use crate::puzzle::Shape;

#[derive(Default)]
pub struct PlainText {
    pub layout: Layout,
    comments: Comments,
    /// The line before was a comment about the goal, so the comment on this one may hold its tiles.
    is_goal_commented: bool,
    is_after_gap: bool,
    /// How many brackets have opened since the last word or cell.
    opened: usize,
    /// The row whose bracket has not closed yet, and the line of the grid whose outer bracket has not.
    open_row: Option<(u64, Vec<Token>)>,
    open_grid: Option<u64>,
}

impl PlainText {
    pub fn new(layout: Layout) -> PlainText {
        PlainText { layout, ..PlainText::default() }
    }

    pub fn read_line(&mut self, line: &str, number: u64) {
        let line = respell(line.trim_end_matches('\n'));
        let follows_goal = std::mem::take(&mut self.is_goal_commented);
        if self.comments.open.is_none() && comment_start(&line).is_none() {
            return self.read_code(&line, number);
        }
        let (code, comment) = self.comments.split(&line, number);
        // A comment may hold a label or a goal, but a start in it has been put out of use.
        let tokens = tokens(&comment);
        let first_row = find_rows(&comment, &tokens, false).first().map(|row| tokens[row.start].start);
        let words = &comment[..first_row.unwrap_or(comment.len())];
        let labels = labels(words, first_row.is_some());
        let states_goal =
            labels.iter().any(|label| matches!(label, Label::Role(Role::Goal) | Label::Goal(_)));
        let holds_goal = states_goal || follows_goal && !words.contains(char::is_alphabetic);
        let is_named = labels.iter().any(|label| matches!(label, Label::Goal(_)));
        self.is_goal_commented = holds_goal && !is_named && distinct_tiles(&comment) < 7;
        if first_row.is_none() {
            labels.into_iter().for_each(|label| self.layout.take_label(number, label));
        }
        self.read_code(&code, number);
        if first_row.is_some() && holds_goal {
            self.read_code(&comment, number);
        }
    }

    pub fn finish(&mut self) {
        self.check_brackets();
        self.layout.finish();
        if let Some((line, _)) = self.comments.open {
            self.layout.statements.push((line, Statement::Stop(Flaw::Unclosed("comment"))));
        }
    }

    /// Reads the board that has ended with `line`, though more lines might have added to it.
    pub fn catch_up(&mut self, line: &str) {
        if self.open_grid.is_none() && (line.trim().is_empty() || self.layout.has_complete_row()) {
            self.layout.read_rows();
        }
    }

    fn read_code(&mut self, code: &str, line: u64) {
        let tokens = tokens(code);
        let is_in_brackets = self.opened > 0 || self.open_row.is_some();
        let is_telling = |cell: &Token| cell.is_number() || is_in_brackets && cell.is_written();
        if tokens.iter().all(|token| token.kind == Kind::Cell) && tokens.iter().any(is_telling) {
            return self.take_cells(tokens, line);
        }
        let rows = find_rows(code, &tokens, is_in_brackets);
        let end_before = |at: usize| tokens[..at].last().map_or(0, Token::end);
        let mut tail = &code[rows.last().map_or(0, |row| end_before(row.end))..];
        // In `012345678 (goal)`, the label is about the board before it.
        if let Some(role) = role_of(tail).filter(|_| rows.len() == 1 && !tail.contains([':', '='])) {
            self.layout.take_label(line, Label::Role(role));
            tail = "";
        }
        let mut next = 0;
        for row in rows {
            self.read_prose(
                &code[end_before(next)..tokens[row.start].start],
                &tokens[next..row.start],
                true,
                line,
            );
            next = row.end;
            self.take_cells(tokens[row].to_vec(), line);
        }
        self.read_prose(tail, &tokens[next..], false, line);
        self.is_after_gap |= code.trim().is_empty();
        // A title may end in a smiley, and a call may have a whole grid in it.
        if code.trim_end().ends_with('(') {
            self.opened = 0;
        }
    }

    /// Reads what stands outside the rows: brackets, and words or an arrow that may be a label.
    fn read_prose(&mut self, prose: &str, tokens: &[Token], is_before_row: bool, line: u64) {
        for token in written(tokens) {
            match token.kind {
                Kind::Open => self.opened += 1,
                Kind::Close if let Some((line, cells)) = self.open_row.take() => {
                    self.take_row(line, cells, true)
                }
                Kind::Close if self.open_grid.take().is_some() => self.layout.read_rows(),
                // To pass over a row such as `(six 7 8)` could leave the other rows as a smaller board.
                Kind::Word | Kind::Cell
                    if self.opened == 1
                        && let Some(line) = self.open_grid.take() =>
                {
                    self.layout.spoil(line, Flaw::NotATile(excerpt(token.as_str())));
                    self.opened = 0;
                }
                _ => self.opened = 0,
            }
        }
        if tokens.iter().any(|token| token.kind == Kind::Word) {
            self.is_after_gap = true;
            labels(prose, is_before_row).into_iter().for_each(|label| self.layout.take_label(line, label));
        } else if prose.contains(ARROW) && !tokens.iter().any(Token::is_number) {
            self.layout.take_label(line, Label::Role(Role::Goal));
        }
    }

    fn take_cells(&mut self, mut cells: Vec<Token>, line: u64) {
        let opened = std::mem::take(&mut self.opened);
        if let Some((_, row)) = &mut self.open_row
            && opened == 0
            && row.len() < 2 * Shape::MAX_CELLS
        {
            row.pop_if(|last| !last.is_written());
            cells[0].separator = Separator::LineEnd;
            return row.append(&mut cells);
        }
        if opened != 1 || self.open_row.is_some() {
            self.check_brackets();
        }
        if opened > 1 {
            self.layout.read_rows();
            self.open_grid = Some(line);
        }
        if opened > 0 { self.open_row = Some((line, cells)) } else { self.take_row(line, cells, false) }
    }

    fn take_row(&mut self, line: u64, cells: Vec<Token>, is_bracketed: bool) {
        let is_after_gap = std::mem::take(&mut self.is_after_gap);
        // Each string of `['123405678', '123450786']` is a board.
        if is_bracketed && written(&cells).all(|cell| cell.text.len() >= 9 && cell.tile.is_none()) {
            return written(&cells)
                .for_each(|cell| self.layout.take_row(TextRow::new(line, vec![cell.clone()], true, true)));
        }
        self.layout.take_row(TextRow::new(line, cells, is_bracketed, is_after_gap));
    }

    /// Every bracket should have closed by now. If one has not, the rows in it may be only part of a board.
    fn check_brackets(&mut self) {
        let row_line = self.open_row.take().map(|(line, _)| line);
        if let Some(line) = self.open_grid.take().or(row_line) {
            self.layout.spoil(line, Flaw::Unclosed("bracket"));
        }
    }
}
