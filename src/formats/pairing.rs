//! Boards with their goals. A goal stands before all of its boards or after them.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant, take};

use super::assembler::Found;
use super::error::{Problem, TextError};
use super::goal::{Goal, Hints};
use super::label::Title;
use crate::puzzle::{Board, Shape};

/// How many boards wait for a goal that may follow them.
const MAX_HELD: usize = 100;

/// A board that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: u64,
    pub board: Board,
    /// The goal that the text gives it.
    pub goal: Option<Board>,
    /// It is a result of `solve --json`, whose goal tells how it was solved and binds nobody.
    pub is_result: bool,
}

pub type Item = Result<Entry, TextError>;

/// A goal in the text, and its line.
type Stated = (u64, Result<Goal, Problem>);

/// Where this text puts its goals, as its first one shows.
#[derive(Default)]
enum Order {
    #[default]
    Unknown,
    GoalFirst {
        stated: Stated,
        is_used: bool,
    },
    GoalLast {
        was_usual: bool,
    },
}

#[derive(Default)]
pub struct Pairing {
    pub ready: VecDeque<Item>,
    pub notes: Vec<TextError>,
    noted: Vec<Discriminant<Problem>>,
    hints: Hints,
    order: Order,
    held: Vec<Item>,
    awaits_goal: bool,
    /// The last of the boards that were let go before any goal came.
    let_go: Option<Entry>,
    /// Whether anything has been found, good or bad.
    pub has_items: bool,
    clues: Clues,
}

/// What hints at a second reading of the whole text.
#[derive(Default)]
struct Clues {
    starts: u64,
    goals: u64,
    /// How many starts have a label, and whether the first has.
    labelled: (u64, bool),
    /// On how many lines the starts stand, and the last of those.
    lines: (u64, u64),
    /// The first two starts, and how many later ones repeat the second in an even place.
    first: Vec<Board>,
    repeats: u64,
    first_title: Option<Box<Title>>,
    /// The first title that sets one board apart from the others, as `Case 2` after `Case 1` does not.
    odd_title: Option<Box<Title>>,
    count: Option<(u64, u64, Shape)>,
}

impl Pairing {
    pub fn new(hints: &Hints) -> Pairing {
        Pairing { hints: hints.clone(), ..Pairing::default() }
    }

    pub fn take(&mut self, found: Found) {
        match found {
            Found::Start { is_labelled: false, .. } if self.hints.column_name().is_some() => {}
            Found::Start { line, board, is_labelled: false, .. }
                if self.hints.pairs && !self.held.is_empty() =>
            {
                self.take_goal((line, board.map(Goal::Board)));
            }
            Found::Start { line, board, is_labelled, title } => {
                self.clues.see(line, board.as_ref().ok(), is_labelled, title);
                let entry = board.map(|board| Entry { line, board, goal: None, is_result: false });
                self.take_start(entry.map_err(|problem| problem.at(line)), is_labelled || self.hints.pairs);
            }
            Found::Goal { line, goal } => self.take_goal((line, goal)),
            Found::Count { line, count, shape } => _ = self.clues.count.get_or_insert((line, count, shape)),
            Found::Fault(error) => self.take_start(Err(error), false),
            // Where only the first board lacks a label, every label is likely to be under its board.
            Found::Note(note)
                if note.problem == Problem::LoneLabel && matches!(self.clues.labelled, (1.., false)) =>
            {
                self.take_start(Err(note), false);
            }
            Found::Note(note) => self.note(note),
        }
    }

    /// Takes what a JSON object held if that is just a start and a goal, which then serves no other board.
    pub fn take_object(&mut self, found: &mut Vec<Found>) {
        if let [Found::Goal { .. }, Found::Start { .. }] = found[..] {
            found.reverse();
        }
        if let [Found::Start { .. }, Found::Goal { .. }] = found[..] {
            self.release();
            let outer = (take(&mut self.order), self.let_go.take(), self.awaits_goal);
            found.drain(..).for_each(|found| self.take(found));
            (self.order, self.let_go, self.awaits_goal) = outer;
        }
    }

    /// Each kind of note is given once.
    pub fn note(&mut self, note: TextError) {
        if !self.noted.contains(&discriminant(&note.problem)) {
            self.noted.push(discriminant(&note.problem));
            self.notes.push(note);
        }
    }

    fn take_start(&mut self, item: Item, is_labelled: bool) {
        self.has_items = true;
        if let Order::GoalFirst { stated, is_used } = &mut self.order {
            *is_used = true;
            return self
                .ready
                .push_back(item.and_then(|entry| give(stated, entry, self.hints.goal.as_ref())));
        }
        if self.held.len() >= MAX_HELD + usize::from(self.awaits_goal) {
            self.release();
        }
        self.held.push(item);
        self.awaits_goal = is_labelled || matches!(self.order, Order::GoalLast { .. });
    }

    fn take_goal(&mut self, stated: Stated) {
        let (asked, line) = (self.hints.goal.as_ref(), stated.0);
        let is_usual = |entry: &Entry| give(&stated, entry.clone(), asked.or(Some(&Goal::BlankLast))).is_ok();
        match &self.order {
            Order::Unknown if !self.has_items => self.order = Order::GoalFirst { stated, is_used: false },
            Order::GoalFirst { stated: unused, is_used } => {
                self.ready.extend((!is_used).then(|| left_over(unused)));
                self.order = Order::GoalFirst { stated, is_used: false };
            }
            _ => {
                let is_late = self.let_go.as_ref().is_some_and(|entry| !is_usual(entry));
                let is_lone = self.let_go.take().is_none() && self.held.is_empty();
                let was_usual = self.held.iter().flatten().all(is_usual) && !is_late;
                self.ready.extend(
                    self.held.drain(..).map(|item| item.and_then(|entry| give(&stated, entry, asked))),
                );
                self.ready.extend(is_late.then(|| Err(Problem::LateGoal.at(line))));
                self.ready.extend(is_lone.then(|| left_over(&stated)));
                self.order = Order::GoalLast { was_usual };
            }
        }
        (self.has_items, self.clues.goals) = (true, self.clues.goals + 1);
    }

    /// Lets the held boards go, unless the text has promised them a goal.
    pub fn rest(&mut self) {
        if !self.awaits_goal {
            self.release();
        }
    }

    /// Lets the held boards go without a goal.
    fn release(&mut self) {
        let is_promised = self.hints.pairs || self.hints.goal_column.is_some();
        let needs_goal = self.hints.goal.is_none()
            && (is_promised || matches!(self.order, Order::GoalLast { was_usual: false }));
        if !needs_goal && let Some(last) = self.held.iter().flatten().next_back() {
            self.let_go = Some(last.clone());
        }
        let check =
            |entry: Entry| if needs_goal { Err(Problem::MissingGoal.at(entry.line)) } else { Ok(entry) };
        self.ready.extend(self.held.drain(..).map(|item| item.and_then(check)));
    }

    /// Ends the boards that a later goal may serve, and passes on an item that none applies to.
    pub fn pass(&mut self, item: Option<Item>) {
        self.release();
        self.ready.extend(item);
        (self.has_items, self.let_go) = (true, None);
    }

    /// The goal of a text that holds nothing else.
    pub fn lone_goal(&self) -> Option<&Goal> {
        match &self.order {
            Order::GoalFirst { stated: (_, goal), is_used: false } if self.clues.goals == 1 => {
                goal.as_ref().ok()
            }
            _ => None,
        }
    }

    pub fn finish(&mut self, is_table: bool) {
        self.release();
        if let Order::GoalFirst { stated, is_used: false } = &self.order {
            self.ready.push_back(left_over(stated));
        }
        let Clues { starts, goals, labelled, lines, first, repeats, odd_title, count, .. } =
            take(&mut self.clues);
        self.clues.goals = goals;
        let is_open = self.hints.goal.is_none() && !self.hints.pairs && starts > 1 && goals != starts;
        let may_pair = is_open
            && goals == 0
            && labelled.0 < starts
            && matches!(&first[..], [a, b] if a.shape() == b.shape());
        let unfit = count.filter(|&(_, count, _)| count != starts && count != starts + goals);
        let note = match (odd_title, unfit) {
            (Some(title), _) if is_open => Some(Problem::UnknownLabel(title.text).at(title.line)),
            _ if !may_pair || is_table => None,
            (_, Some((line, count, _))) if count * 2 == starts => {
                Some(Problem::MayBePairs("twice this many boards follow").at(line))
            }
            _ if starts == 2 && count.is_none() => {
                Some(Problem::MayBePairs("there are just two boards").into())
            }
            _ if starts == 2 * lines.0 => Some(Problem::MayBePairs("each line holds two boards").into()),
            _ if starts > 2 && starts == 2 * (repeats + 1) => {
                Some(Problem::MayBePairs("every second board is the same").into())
            }
            _ => None,
        };
        let unfit = unfit
            .filter(|&(_, count, _)| self.hints.size.is_none() && !(note.is_some() && count * 2 == starts));
        self.notes
            .extend(note.into_iter().chain(unfit.map(|(line, _, shape)| Problem::UnfitSize(shape).at(line))));
    }
}

impl Clues {
    fn see(&mut self, line: u64, board: Option<&Board>, is_labelled: bool, title: Option<Box<Title>>) {
        self.starts += 1;
        self.labelled =
            (self.labelled.0 + u64::from(is_labelled), self.labelled.1 || is_labelled && self.starts == 1);
        self.lines = (self.lines.0 + u64::from(line != self.lines.1), line);
        self.repeats +=
            u64::from(self.starts.is_multiple_of(2) && board.is_some() && self.first.get(1) == board);
        self.first.extend(board.filter(|_| self.starts <= 2).cloned());
        let letters = |title: &Title| title.text.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
        match title {
            title if self.starts == 1 => self.first_title = title,
            _ if self.odd_title.is_some() || is_labelled => {}
            Some(title) if self.first_title.as_deref().map(letters) != Some(letters(&title)) => {
                self.odd_title = Some(title)
            }
            Some(_) => self.first_title.iter_mut().for_each(|first| first.is_near = false),
            None => self.odd_title = self.first_title.clone().filter(|first| first.is_near),
        }
    }
}

fn give((line, goal): &Stated, entry: Entry, asked: Option<&Goal>) -> Item {
    let (shape, line) = (entry.board.shape(), *line);
    let goal = goal.as_ref().map_err(Problem::clone).and_then(|goal| Ok(goal.board(shape)?));
    let goal = goal.map_err(|problem| Problem::BadGoal { line, problem: problem.into() }.at(entry.line))?;
    if asked.is_some_and(|asked| asked.board(shape).as_ref() != Ok(&goal)) {
        return Err(Problem::OtherGoal { line, goal: goal.brief() }.at(entry.line));
    }
    Ok(Entry { goal: Some(goal), ..entry })
}

fn left_over((line, goal): &Stated) -> Item {
    Err(goal.clone().err().unwrap_or(Problem::LoneGoal).at(*line))
}
