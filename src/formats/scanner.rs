//! Free text into rows of cells, each with the words and the break before it.
//!
//! Brackets cut a line into phrases. A phrase is cells, words, or cells among words.

use std::mem::take;

use super::assembler::{Assembler, Found};
use super::comments::{OpenComment, remove_comments};
use super::error::{MAX_LINE, Problem};
use super::flat::{is_board, is_meant_as_board, is_permutation, is_square};
use super::goal::{Goal, Hints};
use super::label::{Label, Listing, Role, is_among, key_and_value, named_goal, size_word};
use super::phrase::{cells_in_brackets, groups, has_brackets, holds_board, is_date, is_spoilt_row};
use super::row::{Break, Row};
use super::token::{Kind, NO_TILE, Token, has_word, respell, tokens};

const OPENING: [char; 3] = ['(', '[', '{'];
const BRACKETS: [char; 6] = ['(', '[', '{', ')', ']', '}'];

/// Where a phrase stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Line,
    /// Between an opening bracket and its closing one, or in a table's column of boards.
    List,
    BeforeBracket,
    /// Elsewhere on a line with brackets.
    Aside,
}

#[derive(Default)]
pub struct Scanner {
    pub assembler: Assembler,
    hints: Hints,
    line: u64,
    /// The rows that the assembler has yet to take, their cells in all, and the highest tile so far.
    rows: Vec<Row>,
    cells: usize,
    highest: usize,
    /// What has been seen since the last row.
    before: Break,
    label: Label,
    /// The line of that label, if it has a role and a line to itself.
    heading: Option<u64>,
    pub comment: OpenComment,
    depth: usize,
    /// The line of the last bracket if it was an opening one, and the text since.
    list: Option<(u64, String)>,
    /// That list is the value of a key.
    is_keyed: bool,
    /// For a grid in brackets that is still open: the depth of brackets inside its rows, and their number.
    grid: Option<(usize, usize)>,
}

impl Scanner {
    pub fn new(hints: &Hints) -> Scanner {
        Scanner { assembler: Assembler::new(hints), hints: hints.clone(), ..Scanner::default() }
    }

    pub fn scan_line(&mut self, text: &mut String, line: u64) {
        respell(text);
        let (comment, first_row) = (remove_comments(text, line, &mut self.comment), self.rows.len());
        self.line = line;
        if !comment.is_empty() && text.trim().is_empty() {
            return self.scan_comment(&comment, true);
        }
        if self.list.is_none() && !has_brackets(text) {
            self.scan_phrase(text, Place::Line);
        } else if let Some(ruled) = cells_in_brackets(text) {
            self.scan_phrase(&ruled, Place::Line);
        } else {
            self.scan_brackets(text);
        }
        if !comment.is_empty() {
            self.scan_comment(&comment, false);
        }
        // In `012345678 <- goal`, the label stands after its board.
        if self.label.role.is_some()
            && !text.trim_end().ends_with([':', '=', '(', '[', '{'])
            && let Some(row) =
                self.rows.get_mut(first_row).filter(|row| row.line == line && row.label.role.is_none())
        {
            row.label.role = self.label.role.take();
        }
    }

    /// Rows wait until there are enough for a few boards of the highest tile, so that a grid's end is in sight.
    pub fn keep_up(&mut self) {
        let reach = 3 * self.highest + 300;
        if self.cells > 2 * reach {
            self.assemble(reach, false);
        }
    }

    /// Hands rows to the assembler until at most `keep` cells are left.
    pub fn assemble(&mut self, keep: usize, is_end: bool) {
        let mut done = 0;
        while self.cells > keep {
            let count = self.assembler.take(&self.rows[done..], is_end);
            self.cells -= self.rows[done..done + count].iter().map(Row::width).sum::<usize>();
            done += count;
        }
        self.rows.drain(..done);
    }

    /// Reports something that comes after every row so far.
    pub fn emit(&mut self, found: Found) {
        self.assemble(0, false);
        self.assembler.found.push(found);
    }

    /// Whether a grid has swallowed every row so far, so that the next may still belong to it.
    pub fn is_counting_rows(&self) -> bool {
        self.rows.is_empty() && self.cells == 0 && self.before == Break::None && self.assembler.has_oversize()
    }

    /// Whether the text so far ends with a whole board, for which its writer could expect an answer.
    pub fn is_at_rest(&self) -> bool {
        let is_whole = |row: &Row| match row.before == Break::None && self.before >= Break::Gap {
            true => row.width() > 1 || self.rows.len() > 1,
            false => is_meant_as_board(row) || self.before == Break::Fence,
        };
        let last = self.rows.iter().rfind(|row| !row.is_doubtful);
        self.grid.is_none() && self.label.role.is_none() && last.is_none_or(is_whole)
    }

    /// Reads a table's field, which is to hold one board. False if it holds none.
    pub fn scan_field(&mut self, field: &mut String, line: u64, role: Option<Role>) -> bool {
        let (is_bracketed, first_row) = (has_brackets(field), self.rows.len());
        if field.as_bytes().contains(&b'\n') {
            *field = field.replace('\n', if is_bracketed { " " } else { "/" });
        }
        respell(field);
        (self.line, self.before, self.label.role, self.label.title) = (line, Break::Fence, role, None);
        match is_bracketed {
            true => self.scan_brackets(field),
            false => self.scan_phrase(field, Place::List),
        }
        self.close_brackets();
        (self.before, self.label) = (Break::Fence, Label::default());
        self.rows.get(first_row..).is_none_or(|rows| rows.iter().any(|row| !row.is_doubtful))
    }

    pub fn finish(&mut self) {
        self.close_brackets();
        self.assemble(0, true);
        let heading = self
            .heading
            .filter(|_| self.label.role.is_some())
            .map(|line| Found::Note(Problem::LoneLabel.at(line)));
        let comment = self.comment.map(|(line, _)| Found::Fault(Problem::Unclosed("comment").at(line)));
        self.assembler.found.extend(heading.into_iter().chain(comment));
    }

    /// A comment is never a board to solve, but it may label one or give the goal.
    fn scan_comment(&mut self, comment: &str, is_whole_line: bool) {
        let (comment, line) =
            (comment.trim_start_matches(['#', ';', '/', '%', '-', '*', ' ', '(']), self.line);
        let (key, value) = comment.split_once([':', '=']).unwrap_or((comment, ""));
        let has_number = value.contains(|c: char| c.is_ascii_digit());
        let board = || {
            let mut inner = Scanner::default();
            inner.scan_line(&mut value.replace(['#', ';', '%', ':', '='], " "), line);
            inner.finish();
            inner.assembler.found.into_iter().find_map(|found| match found {
                Found::Start { board, .. } => board.ok().map(Goal::Board),
                _ => None,
            })
        };
        let is_goal = has_number && Label::read(key, line, true).role == Some(Role::Goal);
        if let Some(goal) = named_goal(comment).or_else(|| is_goal.then(board)?) {
            return self.emit(Found::Goal { line, goal: Ok(goal) });
        }
        let mut label = Label::read(comment, line, false);
        label.title = label.title.filter(|title| title.is_near && self.label.title.is_none());
        label.title.iter_mut().for_each(|title| title.is_near = false);
        // Beside a board, `goal` labels it, and a size or a listing is only chat.
        self.label.update(match (has_number, is_whole_line) {
            (true, _) => Label {
                listing: label.listing.filter(|&listing| listing == Listing::Positions),
                ..Label::default()
            },
            (_, true) => label,
            _ => Label { role: label.role, ..Label::default() },
        });
    }

    fn scan_brackets(&mut self, text: &str) {
        for part in text.split_inclusive(BRACKETS) {
            let (phrase, opens) = (part.strip_suffix(BRACKETS).unwrap_or(part), part.ends_with(OPENING));
            match &mut self.list {
                Some((_, list)) => list.push_str(phrase),
                None if opens => self.scan_phrase(phrase, Place::BeforeBracket),
                None => self.scan_phrase(phrase, Place::Aside),
            }
            if opens {
                let opens_outer_list = self.list.is_some() && self.grid.is_none();
                self.abandon_list(Place::BeforeBracket);
                self.before = if opens_outer_list { Break::Fence } else { self.before };
                (self.depth, self.list) = (self.depth + 1, Some((self.line, String::new())));
                self.is_keyed = phrase.trim_end().ends_with([':', '=']);
            } else if phrase.len() < part.len() {
                match self.list.take() {
                    Some((line, list)) => self.scan_phrase_of(line, &list, Place::List),
                    None => self.before = Break::Fence,
                }
                (self.depth, self.is_keyed) = (self.depth.saturating_sub(1), false);
                if self.grid.take_if(|&mut (depth, _)| self.depth + 1 < depth).is_some() {
                    self.before = Break::Fence;
                }
            }
        }
        // Only a list of nothing but cells goes on over lines.
        match &mut self.list {
            Some((_, list)) if list.len() < MAX_LINE && !has_word(list.rsplit('\n').next().unwrap_or("")) => {
                list.push('\n')
            }
            _ => self.abandon_list(Place::Aside),
        }
    }

    /// The last bracket has turned out not to open a row: reads the text since then line by line.
    fn abandon_list(&mut self, last_place: Place) {
        let Some((first, text)) = self.list.take() else { return };
        let last = first + text.matches('\n').count() as u64;
        for (phrase, line) in text.split('\n').zip(first..) {
            let place = if line == first { Place::Aside } else { Place::Line };
            self.scan_phrase_of(line, phrase, if line == last { last_place } else { place });
        }
    }

    /// Ends a text or a field, and blames the board that a bracket still holds.
    fn close_brackets(&mut self) {
        let has_cells = |(_, text): &(u64, String)| {
            text.split('\n').next().is_some_and(|line| line.contains(|c: char| c.is_ascii_digit()))
        };
        let (is_unclosed, rows) = (self.list.as_ref().is_some_and(has_cells), self.rows.len());
        self.abandon_list(Place::Aside);
        if self.grid.take().is_some() || is_unclosed && self.rows.len() > rows {
            self.blame_bracket();
        }
        self.depth = 0;
    }

    fn blame_bracket(&mut self) {
        if let Some(row) = self.rows.last_mut() {
            (row.fault, row.is_doubtful) = (Some(Problem::OpenBracket.into()), false);
        }
    }

    fn scan_phrase_of(&mut self, line: u64, text: &str, place: Place) {
        let current = std::mem::replace(&mut self.line, line);
        self.scan_phrase(text, place);
        self.line = current;
    }

    fn scan_phrase(&mut self, text: &str, place: Place) {
        if place != Place::Line && text.bytes().all(|byte| b" ,'".contains(&byte)) {
            return;
        }
        let mut all = tokens(text);
        let spelling = |token: &Token| &text[token.start..token.end];
        // The `list` of `(list 1 2 3)`, or the `7.` that numbers a board.
        let is_prefix = match &all[..] {
            [first, ..] if first.kind == Kind::Word => {
                place == Place::List && is_among(spelling(first), "list vector")
            }
            [first, next, ..] => {
                first.kind == Kind::Number && spelling(first).ends_with('.') && !spelling(next).ends_with('.')
            }
            _ => false,
        };
        all.drain(..usize::from(is_prefix));
        // As `1-2-3-4-0-5-6-7-8` and `123-405-678` are.
        let is_dashed = |word: &str| {
            word.matches('-').count() > 1 && word.split('-').all(|cell| (1..4).contains(&cell.len()))
        };
        if all.iter().all(Token::is_cell) {
            self.scan_cells(text, all, place);
        } else if all
            .last()
            .map(spelling)
            .is_some_and(|word| is_dashed(word) && word.contains(|c: char| c.is_ascii_digit()))
        {
            self.scan_phrase(&text.replace('-', " "), place);
        } else {
            self.scan_words(text, &all, place);
        }
    }

    fn scan_cells(&mut self, text: &str, cells: Vec<Token>, place: Place) {
        let is_rule = || {
            text.matches(['-', '=', '_', '+', '─', '━', '═']).nth(1).is_some()
                && !text.contains(char::is_alphanumeric)
        };
        // With no number in it, it is a column's blank, a row of tiles written as letters, or only decoration.
        let is_under_row = |last: &Row| {
            self.before == Break::None
                && last.width() == cells.len()
                && text.contains(['A', 'B', 'C', 'D', 'E', 'F'])
                && !last.has_fields
        };
        let is_row = || {
            place == Place::Line
                && (cells.len() == 1 && !is_rule() || self.rows.last().is_some_and(is_under_row))
        };
        if !cells.iter().any(Token::is_numeric) && !is_row() {
            if place == Place::Line && !is_rule() {
                self.part(Break::Gap);
                self.label.title.iter_mut().for_each(|title| title.is_near = false);
            }
            return;
        }
        let is_dated = is_date(&cells);
        if let Some(rows) = groups(text, &cells).filter(|_| !is_dated) {
            self.part(Break::Fence);
            rows.into_iter().for_each(|row| self.push(row, place));
            return self.part(Break::Fence);
        }
        let mut row = Row::new(text, cells);
        row.label.size = row.lone().and_then(|cell| size_word(&text[cell.start..cell.end]));
        // A lone `G` is a label, unless it turns out to be a column's blank.
        if place == Place::Line && row.lone().is_some_and(|cell| cell.kind == Kind::Blank) {
            row.label.title = Label::read(text, self.line, true).title;
        }
        row.is_line = place == Place::Line;
        let key = self.label.title.as_ref().filter(|_| self.is_keyed).map(|title| title.text.as_str());
        row.is_doubtful = match place {
            Place::Line => is_dated,
            Place::List if key.is_some_and(|key| is_among(key, "moves solution path")) => !is_board(&row),
            Place::List
                if row.width() > 1
                    && key.is_none_or(|key| row.width() > 3 || is_among(key, "size shape dims")) =>
            {
                false
            }
            _ => !is_meant_as_board(&row),
        };
        if !row.is_doubtful || row.width() > 1 {
            self.push(row, place);
        }
    }

    /// A title, a label, boards among words, or a row with a slip.
    fn scan_words(&mut self, text: &str, all: &[Token], place: Place) {
        let runs = all.split(|token| !token.is_cell());
        let runs =
            runs.filter(|run| run.iter().any(Token::is_numeric) && (run.len() > 1 || run[0].digits > 2));
        // Each run of cells, with the separators after it.
        let span = |run: &[Token]| {
            run[0].start
                ..all
                    .get(all.partition_point(|token| token.start < run[run.len() - 1].end))
                    .map_or(text.len(), |next| next.start)
        };
        let runs: Vec<_> = runs.map(span).collect();
        let boards: Vec<_> = runs.iter().filter(|&span| holds_board(&text[span.clone()])).cloned().collect();
        // Without its word, `1 2 3 4 0 5 6 7 eight` would pass for a smaller board.
        let word_takes_a_cell = is_square(all.len())
            && (all[0].is_cell() || !is_permutation(&all[1..].iter().map(Token::tile).collect::<Vec<_>>()));
        if (boards.is_empty() || word_takes_a_cell)
            && matches!(place, Place::Line | Place::List)
            && is_spoilt_row(text, all)
        {
            return self.push(Row::new(text, all.to_vec()), place);
        }
        let mut done = 0;
        for span in boards {
            self.part(Break::Fence);
            self.label.update(self.read_label(&text[done..span.start], true));
            self.scan_phrase(&text[span.clone()], Place::List);
            self.part(Break::Fence);
            done = span.end;
        }
        if let Some(goal) = named_goal(&text[done..]) {
            return self.emit(Found::Goal { line: self.line, goal: Ok(goal) });
        }
        if let Some(last) = runs.last().filter(|last| done == 0 && last.end == text.len()) {
            // The cells may be a grid's row, as in `Start: 1 2 3`, or the end of a title.
            let (words, cells) = text.split_at(last.start);
            let label = Label { size: self.read_label(text, false).size, ..self.read_label(words, true) };
            let is_announced = label.role.is_some() && place == Place::Line && words.contains([':', '=']);
            return self
                .push(Row { is_doubtful: !is_announced, label, ..Row::new(cells, tokens(cells)) }, place);
        }
        let mut label = self.read_label(&text[done..], place == Place::BeforeBracket);
        // `depth: 3` and `(show-board goal)` label nothing, but the section `[goal]` does.
        let has_value = all.iter().any(|token| token.kind == Kind::Colon && token.start >= done)
            && all[all.len() - 1].is_numeric();
        let is_section = || all.len() < 3 && self.read_label(&text[..all[0].end], false).role.is_some();
        if has_value || place == Place::List && !is_section() && done == 0 {
            let listing = label.listing.filter(|&listing| listing == Listing::Positions);
            label = Label { listing, size: label.size, side: label.side, ..Label::default() };
        } else if done > 0 && place != Place::BeforeBracket {
            label = Label { role: label.role, ..Label::default() };
        } else if place == Place::Line && text.contains(char::is_alphanumeric) {
            self.part(Break::Gap);
            self.heading = label.role.map(|_| self.line).or(self.heading);
        }
        self.label.update(label);
    }

    /// The keys that the user has named as columns are labels too.
    fn read_label(&self, text: &str, leads_on: bool) -> Label {
        let label = Label::read(text, self.line, leads_on);
        let is_key = |name: &String| {
            key_and_value(text).0.trim_matches(|c: char| !c.is_alphanumeric()).eq_ignore_ascii_case(name)
        };
        match (&self.hints.column, &self.hints.goal_column) {
            (_, Some(name)) if is_key(name) => Label { role: Some(Role::Goal), title: None, ..label },
            (Some(name), _) if is_key(name) => Label { role: Some(Role::Start), title: None, ..label },
            (Some(_), _) => Label { role: label.role.filter(|&role| role == Role::Goal), ..label },
            _ => label,
        }
    }

    fn part(&mut self, parting: Break) {
        if parting == Break::Fence || self.grid.is_none() {
            self.before = self.before.max(parting);
        }
    }

    fn push(&mut self, mut row: Row, place: Place) {
        if !row.is_doubtful {
            if let Some((depth, rows)) =
                self.grid.take_if(|&mut (depth, _)| place != Place::List || depth != self.depth)
            {
                self.before = Break::Fence;
                if rows > 1 {
                    self.blame_bracket();
                    self.depth = self.depth.saturating_sub(depth - 1);
                }
            }
            let starts_grid = || {
                place == Place::List && self.depth > 1 && ((2..6).contains(&row.width()) || !is_board(&row))
            };
            self.grid = self
                .grid
                .map(|(depth, rows)| (depth, rows + 1))
                .or_else(|| starts_grid().then_some((self.depth, 1)));
        }
        (row.line, row.before, row.has_own_role) =
            (self.line, take(&mut self.before), row.label.role.is_some());
        self.label.update(take(&mut row.label));
        (row.label, self.heading) = (take(&mut self.label), None);
        if !(self.rows.is_empty() && self.assembler.extend_oversize(&row)) {
            // A first cell may be only the number of its board.
            self.highest = row
                .tiles()
                .skip(usize::from(row.width() > 2))
                .filter(|&tile| tile != NO_TILE)
                .map(usize::from)
                .fold(self.highest, usize::max);
            self.cells += row.width();
            self.rows.push(row);
        }
    }
}
