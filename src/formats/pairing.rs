//! Boards with their goals. A goal stands before all of its boards or after them.
//!
//! The latest boards are held back, so that a goal or an error further on can still change their answers.

use std::cmp::Ordering;
use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::error::{Flaw, Outcome, TextError};
use super::goal::{Goal, Hints};
use super::label::{Label, Role, StatedGoal};
use crate::puzzle::Board;

const MAX_HELD: usize = 100;

/// What a text says, whatever its format.
pub enum Statement {
    Label(Label),
    Board(Result<Board, Flaw>),
    /// A start with a goal of its own, which serves no other.
    Pair(Result<Board, Flaw>, StatedGoal),
    /// An error that could change the answers for other boards.
    Stop(Flaw),
}

/// A board that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: u64,
    pub board: Board,
    /// The goal that the text gives it, unless the user has asked for one.
    pub goal: Option<Board>,
}

/// What the reader hands over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// A board, or the error that takes its place.
    Board(Result<Entry, TextError>),
    Note(TextError),
}

/// Where this text puts its goals, as its first one shows.
enum GoalOrder {
    Unknown,
    First { line: u64, goal: StatedGoal, is_used: bool },
    Last,
}

pub struct Pairing<'a> {
    hints: &'a Hints,
    sink: &'a mut dyn FnMut(Item) -> ControlFlow<()>,
    order: GoalOrder,
    /// The label that waits for the next board, with its line, and the role of the last board.
    label: Option<(u64, Role)>,
    last_role: Option<Role>,
    /// Which role comes first, if starts and goals take turns.
    turns: Option<Role>,
    /// The line of the first Python dictionary that holds a goal.
    dictionary: Option<u64>,
    held: VecDeque<Result<Entry, TextError>>,
    /// The first start that is still without a goal: its number, from 1, and its line.
    waiting: Option<(u64, u64)>,
    /// How many starts and goals have come, good or bad.
    pub starts: u64,
    goals: u64,
    /// Whether two boards could be a start and its goal, for all that the text has said.
    pub may_be_pair: bool,
}

impl<'a> Pairing<'a> {
    pub fn new(hints: &'a Hints, sink: &'a mut dyn FnMut(Item) -> ControlFlow<()>) -> Pairing<'a> {
        Pairing {
            hints,
            sink,
            order: GoalOrder::Unknown,
            label: None,
            last_role: None,
            turns: hints.pairs.then_some(Role::Start),
            dictionary: None,
            held: VecDeque::new(),
            waiting: None,
            starts: 0,
            goals: 0,
            may_be_pair: hints.goal.is_none(),
        }
    }

    pub fn take(&mut self, line: u64, statement: Statement) -> Outcome {
        match statement {
            Statement::Label(label) => self.take_label(line, label)?,
            Statement::Board(board) => self.take_board(line, board)?,
            Statement::Pair(start, goal) => self.take_start(line, start, Some(goal))?,
            Statement::Stop(flaw) => return Err(flaw.at(line)),
        }
        // A board that has been promised a goal waits for it, even where no other is held back.
        let is_promised = self.last_role == Some(Role::Start) || matches!(self.order, GoalOrder::Last);
        let promised = usize::from(is_promised && self.waiting.is_some());
        self.release(if self.hints.is_line_buffered { promised } else { MAX_HELD })
    }

    pub fn hand_over(&mut self, item: Item) -> Outcome {
        if (self.sink)(item).is_break() { Err(Flaw::Unwanted.into()) } else { Ok(()) }
    }

    fn take_label(&mut self, line: u64, label: Label) -> Outcome {
        match (label, self.label) {
            (Label::Role(Role::Start), Some((line, Role::Goal))) => return Err(Flaw::LoneLabel.at(line)),
            (Label::Role(Role::End), _) if self.last_role != Some(Role::Start) => {}
            (Label::Role(role), _) => self.label = Some((line, role)),
            (Label::Goal(goal), _) => return self.take_goal(line, goal),
            (Label::Turns(first), _) => self.turns = Some(first),
            (Label::Dictionary, _) => self.dictionary = self.dictionary.or(Some(line)),
            (Label::Size(_) | Label::Listing(_), _) => {}
        }
        Ok(())
    }

    fn take_board(&mut self, line: u64, board: Result<Board, Flaw>) -> Outcome {
        let turn = self.turns.map(|first| match self.starts.cmp(&self.goals) {
            Ordering::Less => Role::Start,
            Ordering::Equal => first,
            Ordering::Greater => Role::Goal,
        });
        self.last_role = self.label.take().map(|(_, role)| role).or(turn);
        match self.last_role {
            Some(Role::Goal | Role::End) => self.take_goal(line, board.map(Goal::Board)),
            _ => self.take_start(line, board, None),
        }
    }

    fn take_start(&mut self, line: u64, board: Result<Board, Flaw>, own_goal: Option<StatedGoal>) -> Outcome {
        self.starts += 1;
        self.goals += u64::from(own_goal.is_some());
        let mut entry = board.map(|board| Entry { line, board, goal: None }).map_err(|flaw| flaw.at(line));
        match (&self.hints.goal, own_goal, &mut self.order) {
            (Some(asked), Some(goal), _) => check_goal(goal, asked).map_err(|flaw| flaw.at(line))?,
            (Some(_), None, _) => {}
            (None, Some(goal), _) => give_goal(&mut entry, line, &goal),
            (None, None, GoalOrder::First { line, goal, .. }) => give_goal(&mut entry, *line, goal),
            (None, None, _) => self.waiting = self.waiting.or(Some((self.starts, line))),
        }
        if let GoalOrder::First { is_used, .. } = &mut self.order {
            *is_used = true;
        }
        self.held.push_back(entry);
        Ok(())
    }

    fn take_goal(&mut self, line: u64, goal: StatedGoal) -> Outcome {
        self.goals += 1;
        self.label.take_if(|(_, role)| *role == Role::Goal);
        if let Some(asked) = &self.hints.goal {
            return check_goal(goal, asked).map_err(|flaw| flaw.at(line));
        }
        match (self.waiting, &self.order, goal) {
            (_, _, Err(flaw @ (Flaw::NoGoal(_) | Flaw::UnclearLabel(_)))) => return Err(flaw.at(line)),
            (Some((first, _)), _, goal) => {
                // Boards that have been let go have the standard goal.
                if first <= self.answered() && check_goal(goal.clone(), &Goal::BlankLast).is_err() {
                    return Err(Flaw::LateGoal.at(line));
                }
                let served = first.saturating_sub(self.answered() + 1);
                self.held.iter_mut().skip(served as usize).for_each(|entry| give_goal(entry, line, &goal));
                self.order = GoalOrder::Last;
                self.waiting = None;
            }
            (None, GoalOrder::Last, _) => return Err(Flaw::TwoGoals.at(line)),
            (None, GoalOrder::First { goal: unused, is_used: false, .. }, goal) if *unused != goal => {
                return Err(Flaw::TwoGoals.at(line));
            }
            (None, _, goal) => self.order = GoalOrder::First { line, goal, is_used: false },
        }
        Ok(())
    }

    /// How many starts have been handed over.
    fn answered(&self) -> u64 {
        self.starts - self.held.len() as u64
    }

    /// Lets the oldest boards go, until `kept` are left.
    fn release(&mut self, kept: usize) -> Outcome {
        while self.held.len() > kept {
            // Where goals follow their boards, a board with none after it puts the whole pairing in doubt.
            if let (GoalOrder::Last, Some((first, line))) = (&self.order, self.waiting)
                && (kept == 0 || first == self.answered() + 1)
            {
                return Err(Flaw::MissingGoal.at(line));
            }
            let Some(entry) = self.held.pop_front() else { break };
            self.hand_over(Item::Board(entry))?;
        }
        Ok(())
    }

    /// Ends the text with an error that may change the answers, both those held back and those given.
    pub fn withhold(&mut self, mut error: TextError) -> Outcome {
        let first = self.waiting.filter(|_| error.flaw == Flaw::LateGoal).map_or(1, |(first, _)| first);
        let last = self.answered();
        if last >= first {
            error.flaw = Flaw::Voids { cause: error.flaw.into(), first, last };
        }
        // A bad board may be the cause, so it is still shown.
        if let Some(cause) = std::mem::take(&mut self.held).into_iter().find_map(Result::err) {
            let _ = self.hand_over(Item::Note(cause));
        }
        Err(error)
    }

    pub fn finish(&mut self) -> Outcome {
        if let Some((line, Role::Start | Role::Goal)) = self.label {
            return Err(Flaw::LoneLabel.at(line));
        }
        if let GoalOrder::First { line, goal, is_used: false } = &self.order {
            return Err(goal.clone().map_or_else(|flaw| flaw, Flaw::LoneGoal).at(*line));
        }
        if self.turns.is_some() && self.starts != self.goals {
            return Err(Flaw::Unpaired { starts: self.starts, goals: self.goals }.into());
        }
        if let Some(line) = self.dictionary.filter(|_| self.starts != self.goals && self.hints.goal.is_none())
        {
            return Err(Flaw::Dictionary.at(line));
        }
        let shapes: Vec<_> = self.held.iter().flatten().map(|entry| entry.board.shape()).collect();
        let is_two_alike = self.starts == 2 && matches!(shapes[..], [first, second] if first == second);
        self.release(0)?;
        if is_two_alike && self.may_be_pair && self.goals == 0 && self.last_role.is_none() {
            self.hand_over(Item::Note(Flaw::TwoBoards.into()))?;
        }
        Ok(())
    }
}

/// Gives `entry` the goal that the text states on `line`, unless it has one of its own.
fn give_goal(entry: &mut Result<Entry, TextError>, line: u64, goal: &StatedGoal) {
    let Ok(start @ Entry { goal: None, .. }) = entry else { return };
    match goal.clone().and_then(|goal| Ok(goal.board(start.board.shape())?)) {
        Ok(goal) => start.goal = Some(goal),
        Err(flaw) => *entry = Err(Flaw::BadGoal { line, flaw: flaw.into() }.at(start.line)),
    }
}

/// A text may not contradict the goal that the user has `asked` for, which settles what mere words mean.
fn check_goal(stated: StatedGoal, asked: &Goal) -> Result<(), Flaw> {
    let is_same = match (&stated, asked) {
        (Err(Flaw::NoGoal(_) | Flaw::UnclearLabel(_)), _) => true,
        (Ok(goal), Goal::Board(board)) | (Ok(Goal::Board(board)), goal) => {
            goal.board(board.shape()).as_ref() == Ok(board)
        }
        _ => stated? == *asked,
    };
    if is_same { Ok(()) } else { Err(Flaw::OtherGoal) }
}
