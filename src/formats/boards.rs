//! Boards with their goals. A goal stands before all of its boards or after them.

use std::collections::VecDeque;

use super::assembler::{Assembler, Found};
use super::lines::Lines;
use super::scanner::Scanner;
use super::{Entry, Goal, Hints, Problem, TextError};

/// How many boards wait for a goal that may follow them.
const MAX_HELD: usize = 100;

type Item = Result<Entry, TextError>;

/// A goal in the text.
struct Stated {
    line: u64,
    goal: Result<Goal, Problem>,
}

/// Where this text puts its goals, as its first one shows.
enum Order {
    Unknown,
    GoalFirst { stated: Stated, is_used: bool },
    GoalLast { was_usual: bool },
}

/// The boards of a text, in order. See [`read_boards`](super::read_boards).
pub struct Boards<'a> {
    assembler: Assembler<'a>,
    asked: Option<Goal>,
    order: Order,
    ready: VecDeque<Item>,
    held: Vec<Item>,
    awaits_goal: bool,
    /// The last of the boards that were let go before any goal came.
    let_go: Option<Entry>,
    found_any: bool,
}

impl<'a> Boards<'a> {
    pub(super) fn new(lines: Lines<'a>, hints: &Hints) -> Boards<'a> {
        Boards {
            assembler: Assembler::new(Scanner::new(lines), hints),
            asked: hints.goal.clone(),
            order: Order::Unknown,
            ready: VecDeque::new(),
            held: Vec::new(),
            awaits_goal: false,
            let_go: None,
            found_any: false,
        }
    }

    fn take_start(&mut self, item: Item, is_labelled: bool) {
        if let Order::GoalFirst { stated, is_used } = &mut self.order {
            *is_used = true;
            return self.ready.push_back(item.and_then(|entry| stated.give_to(entry, self.asked.as_ref())));
        }
        self.held.push(item);
        self.awaits_goal = is_labelled || matches!(self.order, Order::GoalLast { .. });
    }

    fn take_goal(&mut self, stated: Stated) {
        let is_usual = |entry: &Entry| {
            stated.give_to(entry.clone(), Some(self.asked.as_ref().unwrap_or(&Goal::BlankLast))).is_ok()
        };
        match &self.order {
            Order::Unknown if !self.found_any => self.order = Order::GoalFirst { stated, is_used: false },
            Order::GoalFirst { stated: unused, is_used } => {
                self.ready.extend((!is_used).then(|| unused.left_over()));
                self.order = Order::GoalFirst { stated, is_used: false };
            }
            _ => {
                let is_late = self.let_go.as_ref().is_some_and(|entry| !is_usual(entry));
                let is_lone = self.let_go.take().is_none() && self.held.is_empty();
                let was_usual = self.held.iter().flatten().all(is_usual) && !is_late;
                let give = |item: Item| item.and_then(|entry| stated.give_to(entry, self.asked.as_ref()));
                self.ready.extend(self.held.drain(..).map(give));
                self.ready.extend(is_late.then(|| Err(Problem::LateGoal.at(stated.line))));
                self.ready.extend(is_lone.then(|| stated.left_over()));
                self.order = Order::GoalLast { was_usual };
            }
        }
    }

    /// Lets the held boards go without a goal.
    fn release(&mut self) {
        let need_goal = matches!(self.order, Order::GoalLast { was_usual: false }) && self.asked.is_none();
        if !need_goal && let Some(last) = self.held.iter().rev().flatten().next() {
            self.let_go = Some(last.clone());
        }
        let check =
            |entry: Entry| if need_goal { Err(Problem::MissingGoal.at(entry.line)) } else { Ok(entry) };
        self.ready.extend(self.held.drain(..).map(|item| item.and_then(check)));
    }

    fn finish(&mut self) {
        self.release();
        match std::mem::replace(&mut self.order, Order::Unknown) {
            Order::GoalFirst { stated, is_used: false } => self.ready.push_back(stated.left_over()),
            _ if !self.found_any => self.ready.push_back(Err(Problem::NoBoard.into())),
            _ => {}
        }
        self.found_any = true;
    }
}

impl Stated {
    fn give_to(&self, entry: Entry, asked: Option<&Goal>) -> Item {
        let (shape, line) = (entry.board.shape(), self.line);
        let goal = match &self.goal {
            Ok(goal) => goal.board(shape).map_err(Problem::from),
            Err(problem) => Err(problem.clone()),
        };
        let goal =
            goal.map_err(|problem| Problem::BadGoal { line, problem: problem.into() }.at(entry.line))?;
        if asked.is_some_and(|asked| asked.board(shape).as_ref() != Ok(&goal)) {
            return Err(Problem::OtherGoal { line, goal: goal.brief() }.at(entry.line));
        }
        Ok(Entry { goal: Some(goal), ..entry })
    }

    fn left_over(&self) -> Item {
        Err(self.goal.clone().err().unwrap_or(Problem::LoneGoal).at(self.line))
    }
}

impl Iterator for Boards<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while self.ready.is_empty() {
            let is_full = self.held.len() >= MAX_HELD + usize::from(self.awaits_goal);
            if is_full || !self.held.is_empty() && !self.awaits_goal && self.assembler.rows.is_idle_at(0) {
                self.release();
                continue;
            }
            match self.assembler.next() {
                Some(Found::Start { line, board, is_labelled }) => {
                    let entry = board.map(|board| Entry { line, board, goal: None });
                    self.take_start(entry.map_err(|problem| problem.at(line)), is_labelled);
                }
                Some(Found::Goal { line, goal }) => self.take_goal(Stated { line, goal }),
                Some(Found::Fault(error)) => self.take_start(Err(error), false),
                None => {
                    self.finish();
                    break;
                }
            }
            self.found_any = true;
        }
        self.ready.pop_front()
    }
}
