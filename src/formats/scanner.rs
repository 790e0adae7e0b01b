//! Lines into rows: by lines, by brackets or by a table's column.

use std::collections::VecDeque;
use std::mem::take;

use super::columns::Columns;
use super::comments::{Comments, is_comment};
use super::flat::is_board;
use super::label::{Label, Listing, Role, named_goal};
use super::lines::{Lines, MAX_LINE};
use super::phrase::{self, Part, Place};
use super::row::{Break, Row, has_word};
use super::{Goal, Problem, TextError};

const OPENING: [char; 3] = ['(', '[', '{'];
const BRACKETS: [char; 6] = ['(', '[', '{', ')', ']', '}'];

pub enum Piece {
    Row(Row),
    /// A goal given by name, and its line.
    Goal(u64, Goal),
    Fault(TextError),
}

/// The rows read so far of a grid in brackets.
#[derive(Clone, Copy)]
struct OpenGrid {
    line: u64,
    /// The depth of brackets inside its rows.
    depth: usize,
    rows: usize,
}

pub struct Scanner<'a> {
    lines: Lines<'a>,
    ended: bool,
    queue: VecDeque<Piece>,
    /// What has been seen since the last row.
    before: Break,
    label: Label,
    comments: Comments,
    columns: Option<Columns>,
    depth: usize,
    /// The line of the last bracket if it was an opening one, and the text since.
    list: Option<(u64, String)>,
    grid: Option<OpenGrid>,
    rows_seen: u64,
    /// Kept between lines for their allocations.
    text: String,
    parts: Vec<Part>,
}

impl<'a> Scanner<'a> {
    pub fn new(lines: Lines<'a>) -> Scanner<'a> {
        Scanner {
            lines,
            ended: false,
            queue: VecDeque::new(),
            before: Break::None,
            label: Label::default(),
            comments: Comments::default(),
            columns: None,
            depth: 0,
            list: None,
            grid: None,
            rows_seen: 0,
            text: String::new(),
            parts: Vec::new(),
        }
    }

    /// The piece `index` places ahead. It never waits for what lies beyond a fence.
    pub fn peek(&mut self, index: usize) -> Option<&Piece> {
        while self.queue.len() <= index && !self.ended {
            if !self.queue.is_empty() && self.before == Break::Fence && self.lines.is_dry() {
                break;
            }
            self.scan_line();
        }
        self.queue.get(index)
    }

    /// The next piece, if it has been read already.
    pub fn peek_ready(&self) -> Option<&Piece> {
        self.queue.front()
    }

    /// The row `index` places ahead, which [`Scanner::peek`] has reached.
    pub fn row(&self, index: usize) -> &Row {
        match &self.queue[index] {
            Piece::Row(row) => row,
            _ => unreachable!("the caller has seen a row there"),
        }
    }

    /// The row `index` places ahead, if no more than `parting` stands before it.
    pub fn next_row(&mut self, index: usize, parting: Break) -> Option<&Row> {
        match self.peek(index)? {
            Piece::Row(row) if row.before <= parting && row.label.role.is_none() => Some(row),
            _ => None,
        }
    }

    pub fn pop(&mut self) -> Option<Piece> {
        self.peek(0);
        self.queue.pop_front()
    }

    pub fn skip(&mut self, count: usize) {
        self.queue.drain(..count);
    }

    /// Whether the piece `index` places ahead would have to be waited for, with nothing begun.
    pub fn is_idle_at(&mut self, index: usize) -> bool {
        while self.queue.len() <= index && !self.ended && !self.lines.is_dry() {
            self.scan_line();
        }
        self.queue.len() <= index && !self.ended && self.label.role.is_none()
    }

    /// Ends the block after `count` rows if nothing more has been typed yet, and at least
    /// `parting` follows them. This lets a board be answered while its writer waits.
    pub fn fence_if_idle(&mut self, count: usize, parting: Break) {
        if self.is_idle_at(count) && self.before >= parting && self.grid.is_none() {
            self.before = Break::Fence;
        }
    }

    fn scan_line(&mut self) {
        let mut text = take(&mut self.text);
        match self.lines.next_into(&mut text) {
            Some(Ok(line)) => self.scan(&mut text, line),
            Some(Err(error)) => self.queue.push_back(Piece::Fault(error)),
            None => self.finish(),
        }
        self.text = text;
    }

    fn finish(&mut self) {
        self.ended = true;
        let unclosed = self.list.as_ref().filter(|(_, text)| text.contains(|c: char| c.is_ascii_digit()));
        let unclosed = self.grid.map(|grid| grid.line).or(unclosed.map(|(line, _)| *line));
        self.abandon_list(Place::Aside);
        let faults = [(unclosed, Problem::OpenBracket), (self.comments.open_since(), Problem::OpenComment)];
        self.queue
            .extend(faults.into_iter().filter_map(|(line, problem)| Some(Piece::Fault(problem.at(line?)))));
    }

    fn scan(&mut self, text: &mut String, line: u64) {
        respell(text);
        if self.comments.open_since().is_none() && self.scan_table(text, line) {
            return;
        }
        let comment = self.comments.remove(text, line);
        let is_all_comment = !comment.is_empty() && text.trim().is_empty();
        if !comment.is_empty() {
            self.scan_comment(&comment, is_all_comment, line);
        }
        if is_all_comment {
            return;
        }
        if self.list.is_none() && !text.contains(BRACKETS) {
            self.read_phrase(text, Place::Line, line);
        } else if let Some(ruled) = cells_in_brackets(text) {
            self.read_phrase(&ruled, Place::Line, line);
        } else {
            self.scan_brackets(text, line);
        }
    }

    /// A comment is never a board to solve, but it may label one or give the goal.
    fn scan_comment(&mut self, comment: &str, is_whole_line: bool, line: u64) {
        let comment = comment.trim_start_matches(['#', ';', '/', '%', '-', '*', ' ', '(']);
        if let Some(goal) = named_goal(comment) {
            return self.queue.push_back(Piece::Goal(line, goal));
        }
        let (key, value) = comment.split_once([':', '=']).unwrap_or((comment, ""));
        if !value.contains(|c: char| c.is_ascii_digit()) {
            // Beside a board, `goal` labels it, and a size or a listing is only chat.
            let label = Label::read(comment, false);
            self.label = self.label.and(if is_whole_line {
                label
            } else {
                Label { role: label.role, ..Label::default() }
            });
        } else if Label::read(key, true).role == Some(Role::Goal)
            && let Ok(goal) = Goal::parse(&value.replace(['#', ';', '%', ':', '='], " "), None)
        {
            self.queue.push_back(Piece::Goal(line, goal));
        } else if Label::read(comment, false).listing == Some(Listing::Positions) {
            self.label.listing = Some(Listing::Positions);
        }
    }

    /// Reads `text` if it is a table's header or one of its rows.
    fn scan_table(&mut self, text: &str, line: u64) -> bool {
        if self.list.is_none()
            && let Some(columns) = Columns::from_header(text)
        {
            let is_certain = columns.is_certain;
            self.columns = Some(columns);
            return is_certain;
        }
        let Some(columns) = &self.columns else { return false };
        // A row of a table may start with empty fields.
        let is_comment =
            is_comment(text) && (!text.starts_with(';') || text.trim_start_matches(';').starts_with(' '));
        if is_comment || !text.contains(|c: char| c.is_ascii_digit()) {
            return false;
        }
        let Some((board, goal)) = columns.pick(text) else { return false };
        let name = columns.board_name;
        self.label.role = goal.map(|_| Role::Start);
        self.scan_field(board, name, line);
        match goal.map(|goal| (goal, Goal::named(goal))) {
            Some((_, Some(named))) => self.queue.push_back(Piece::Goal(line, named)),
            Some((goal, None)) => {
                self.label.role = Some(Role::Goal);
                self.scan_field(goal, "goal", line);
            }
            None => {}
        }
        true
    }

    fn scan_field(&mut self, field: &str, name: &str, line: u64) {
        let rows_before = self.rows_seen;
        self.before = Break::Fence;
        if field.contains(BRACKETS) {
            self.scan_brackets(field, line);
            self.abandon_list(Place::Aside);
            self.close_grid(true);
            self.depth = 0;
        } else {
            self.read_phrase(field, Place::List, line);
        }
        if self.rows_seen == rows_before {
            self.queue.push_back(Piece::Fault(Problem::EmptyColumn(name.to_owned()).at(line)));
        }
        (self.before, self.label) = (Break::Fence, Label::default());
    }

    fn scan_brackets(&mut self, text: &str, line: u64) {
        for part in text.split_inclusive(BRACKETS) {
            let phrase = part.strip_suffix(BRACKETS).unwrap_or(part);
            let opens = part.ends_with(OPENING);
            match &mut self.list {
                Some((_, list)) => list.push_str(phrase),
                None => {
                    self.read_phrase(phrase, if opens { Place::BeforeBracket } else { Place::Aside }, line)
                }
            }
            if opens {
                let opens_outer_list = self.list.is_some() && self.grid.is_none();
                self.abandon_list(Place::BeforeBracket);
                if opens_outer_list {
                    self.before = Break::Fence;
                }
                self.depth += 1;
                self.list = Some((line, String::new()));
            } else if phrase.len() < part.len() {
                match self.list.take() {
                    Some((line, list)) => self.read_phrase(&list, Place::List, line),
                    None => self.before = Break::Fence,
                }
                self.depth = self.depth.saturating_sub(1);
                if self.grid.is_some_and(|grid| self.depth + 1 < grid.depth) {
                    self.close_grid(false);
                }
            }
        }
        // Only a list of nothing but cells goes on over lines.
        if let Some((_, list)) = &mut self.list {
            let last_line = list.rsplit('\n').next().unwrap_or("");
            if has_word(last_line) || list.len() > MAX_LINE {
                self.abandon_list(Place::Aside);
            } else {
                list.push('\n');
            }
        }
    }

    /// The last bracket has turned out not to open a row: reads the text since then line by line.
    fn abandon_list(&mut self, last_place: Place) {
        let Some((first_line, text)) = self.list.take() else { return };
        let last_line = first_line + text.matches('\n').count() as u64;
        for (phrase, line) in text.split('\n').zip(first_line..) {
            let place = if line == first_line { Place::Aside } else { Place::Line };
            self.read_phrase(phrase, if line == last_line { last_place } else { place }, line);
        }
    }

    /// Ends the grid in brackets, if there is one. `early` is whether its bracket is still open.
    fn close_grid(&mut self, early: bool) {
        if let Some(grid) = self.grid.take() {
            self.before = Break::Fence;
            if early && grid.rows > 1 {
                self.queue.push_back(Piece::Fault(Problem::OpenBracket.at(grid.line)));
                self.depth = self.depth.saturating_sub(grid.depth - 1);
            }
        }
    }

    fn read_phrase(&mut self, text: &str, place: Place, line: u64) {
        if place != Place::Line && text.bytes().all(|byte| b" ,'".contains(&byte)) {
            return;
        }
        let mut parts = take(&mut self.parts);
        phrase::read(text, place, &mut parts);
        for part in parts.drain(..) {
            match part {
                Part::Row(row) => self.push_row(Row { line, ..row }, place),
                Part::Label(label) => self.label = self.label.and(label),
                Part::Goal(goal) => self.queue.push_back(Piece::Goal(line, goal)),
                Part::Break(Break::Gap) if self.grid.is_some() => {}
                Part::Break(parting) => self.before = self.before.max(parting),
            }
        }
        self.parts = parts;
    }

    fn push_row(&mut self, mut row: Row, place: Place) {
        if !row.doubtful {
            if self.grid.is_some_and(|grid| place != Place::List || grid.depth != self.depth) {
                self.close_grid(true);
            }
            if let Some(grid) = &mut self.grid {
                grid.rows += 1;
            } else if place == Place::List
                && self.depth > 1
                && (row.width() < 6 && row.width() > 1 || !is_board(&row))
            {
                self.grid = Some(OpenGrid { line: row.line, depth: self.depth, rows: 1 });
            }
        }
        row.before = take(&mut self.before);
        (row.label, row.own_role) = (take(&mut self.label).and(row.label), row.label.role.is_some());
        self.rows_seen += u64::from(!row.doubtful);
        self.queue.push_back(Piece::Row(row));
    }
}

/// Full-width digits and signs as plain ones, and `N/A` without its row-parting slash.
fn respell(text: &mut String) {
    if !text.is_ascii() {
        let plain = |c: char| {
            if ('！'..='～').contains(&c) { char::from((c as u32 - '！' as u32) as u8 + b'!') } else { c }
        };
        *text = text.chars().map(plain).collect();
    }
    if text.contains('/') {
        *text = ["#N/A", "N/A", "n/a"].iter().fold(take(text), |text, missing| text.replace(missing, "NA"));
    }
}

/// `[1][ ][3]` as `|1| |3|`.
fn cells_in_brackets(text: &str) -> Option<String> {
    let inside = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let is_cell =
        |cell: &str| cell.trim_matches([' ', '[']).chars().all(|c| c.is_alphanumeric() || "_.*-".contains(c));
    (inside.contains(']') && inside.split(']').all(is_cell))
        .then(|| text.replace(']', " ").replace('[', "|") + "|")
}
