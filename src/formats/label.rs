//! What the words beside a board say about it. Most are a title, and say nothing.

use super::error::{Flaw, TextError, excerpt};
use super::goal::Goal;
use super::token::is_among;
use crate::puzzle::Shape;

const GOAL_WORDS: &str = "goal target desired destination final end ending finish finale ziel zielzustand \
    endzustand objetivo objectif obiettivo doel цель целевое 目标 目标状态";
const START_WORDS: &str = "start starting initial init begin source input startzustand anfangszustand inicial \
    inicio départ iniziale начальное 初始状态";
/// See [`Role::End`].
const END_WORDS: &str = "end finish solved expected meta but";
/// Words that may stand beside one of those. `tat` is what is left of `état` in Latin-1.
const COMPANIONS: &str = "state states board boards configuration config arrangement layout grid matrix array \
    list node puzzle puzzles tile tiles pos position positions estado état etat tat zustand stato состояние \
    type name description the my our current above below is are of for and all each every define";
/// After these, as in `two moves from the goal:`, a title only speaks of the goal.
const RELATIONS: &str = "almost already as at before from near nearly no not reach reaches to without";
/// With these, a sentence about the goal describes it.
const DESCRIPTIONS: &str = "state states board configuration position has blank empty corner";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Start,
    Goal,
    /// `End` or `Solved` marks a goal only between a labelled start and another board. Elsewhere it is a title.
    End,
}

/// What a list of numbers lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    /// Each cell's tile.
    #[default]
    Tiles,
    /// Each tile's cell.
    Positions,
    Unclear,
}

/// The goal that a text states, or why it is none.
pub type StatedGoal = Result<Goal, Flaw>;

pub enum Label {
    /// The role of the next board.
    Role(Role),
    /// Starts and goals take turns, this role first, as under `Start   Goal`.
    Turns(Role),
    /// The goal of `goal: snail`, or why the words about a goal give none.
    Goal(StatedGoal),
    /// The next goal has a key in quotes, so it may be meant only for the starts in its own Python dictionary.
    Dictionary,
    Listing(Listing),
    /// The shape in a title such as `2x3 boards`.
    Size(Shape),
}

/// All that `text` says. `is_before_board` is whether a board follows on the same line.
pub fn labels(text: &str, is_before_board: bool) -> Vec<Label> {
    // Only the end of a huge text can label a board.
    let text = &text[text.ceil_char_boundary(text.len().saturating_sub(1000))..];
    let mut sizes = text.split(|part: char| !part.is_alphanumeric()).filter(|word| word.contains(['x', 'X']));
    let mut labels = Vec::from_iter(sizes.find_map(|word| parse_size(word).ok().map(Label::Size)));
    let plain = without_aside(text);
    let leads_to_board = is_before_board || plain.trim_end().ends_with(['(', '[', '{']);
    if leads_to_board || plain.contains([':', '=']) {
        read_keys(&plain, leads_to_board, &mut labels);
    } else {
        labels.extend(read_clause(&plain, None, false));
    }
    let has_role = labels.iter().any(|label| matches!(label, Label::Role(_)));
    labels.extend(listing(text, has_role).map(Label::Listing));
    labels
}

/// `Goal (blank first):` as `Goal :`.
fn without_aside(text: &str) -> String {
    let label =
        text.split_once('(').filter(|(label, _)| role_of(label).is_some() && !label.contains([':', '=']));
    match label.and_then(|(label, rest)| Some([label, rest.split_once(')')?.1])) {
        Some(around) => around.concat(),
        None => text.to_owned(),
    }
}

/// Reads each clause of `text` that leads up to a colon or a board, as a key or a variable does.
fn read_keys(text: &str, leads_to_board: bool, labels: &mut Vec<Label>) {
    let mut rest = text;
    for clause in text.split_inclusive([':', '=', ',', ';', '(', '[', '{']) {
        let is_code = leads_to_board || rest.contains('=');
        let has_colon = clause.ends_with([':', '=']);
        rest = &rest[clause.len()..];
        // In `Case 3 (final):`, the colon is not the last word's.
        let is_in_brackets = clause.split_once(')').is_some_and(|(inside, _)| role_of(inside).is_some());
        if !has_colon && !is_code || is_in_brackets {
            continue;
        }
        // A type may stand before a variable, as in `int goal[3][3] =`.
        let name =
            clause.rsplit([' ', '.']).find(|name| name.contains(char::is_alphabetic)).unwrap_or(clause);
        let is_variable = is_code && clause.ends_with(['=', '(', '[']) && role_of(name).is_some();
        let value = rest.split([',', ';']).next().unwrap_or_default();
        let has_value = has_colon && !leads_to_board && value.contains(char::is_alphanumeric);
        labels.extend(read_clause(if is_variable { name } else { clause }, has_value.then_some(value), true));
        if (clause.ends_with("':") || clause.ends_with("\":")) && role_of(clause) == Some(Role::Goal) {
            labels.push(Label::Dictionary);
        }
    }
}

/// What `clause` says, with the `value` after its colon. It `points_on` if a colon or a board follows it.
fn read_clause(clause: &str, value: Option<&str>, points_on: bool) -> Option<Label> {
    let words = words(clause);
    let roles = roles(clause);
    let is_bare = words.len() == 1 && !points_on;
    let is_end = is_among(&telling(&words).concat(), END_WORDS) && (roles.is_empty() || is_bare);
    // Under `Goal states`, nothing says which start each goal belongs to.
    let is_plural = words.get(1).is_some_and(|word| word == "states");
    Some(match (&roles[..], value) {
        ([Role::Goal], Some(value)) => Label::Goal(named_goal(value)),
        ([Role::Goal], None) if is_plural => Label::Goal(Err(Flaw::UnclearLabel(excerpt(clause.trim())))),
        (_, None) if is_end => Label::Role(Role::End),
        (&[first, second], None) if first != second => Label::Turns(first),
        (&[role, ..], None) => Label::Role(role),
        _ => Label::Goal(goal_in_sentence(clause, points_on && value.is_none())?),
    })
}

/// Words that are no label may still state a goal, as `We want this goal:` and `The goal has the blank
/// first` do. Unless they name it, that is an error.
fn goal_in_sentence(text: &str, points_on: bool) -> Option<StatedGoal> {
    let words = words(text);
    let telling = telling(&words);
    let at = telling.iter().position(|word| is_among(word, "goal goals target"))?;
    if let Some(goal) = Goal::named(&telling[at + 1..].concat()) {
        return Some(Ok(goal));
    }
    let runs_into_board = points_on && !text.ends_with([':', '=']);
    let is_relation = at > 0 && is_among(telling[at - 1], RELATIONS) && !runs_into_board;
    // Code such as `(goal-board 3 3)` describes nothing.
    let is_code = text.trim_start().starts_with('(');
    let is_described = !is_code && words.iter().any(|word| is_among(word, DESCRIPTIONS));
    (!is_relation && (is_described || points_on)).then(|| Err(Flaw::UnclearLabel(excerpt(text.trim()))))
}

/// `words` without their companions.
fn telling(words: &[String]) -> Vec<&str> {
    words.iter().map(String::as_str).filter(|word| !is_among(word, COMPANIONS)).collect()
}

pub fn named_goal(name: &str) -> StatedGoal {
    Goal::named(name).ok_or_else(|| Flaw::NoGoal(excerpt(name.trim())))
}

/// A size such as `3x4`, rows first. A single number is a square.
pub fn parse_size(text: &str) -> Result<Shape, TextError> {
    let (rows, cols) = text.split_once(['x', 'X', '×', '*', ',']).unwrap_or((text, text));
    match (rows.trim().parse(), cols.trim().parse()) {
        (Ok(rows), Ok(cols)) => Ok(Shape::new(rows, cols).map_err(Flaw::from)?),
        _ => Err(Flaw::NotASize(excerpt(text)).into()),
    }
}

/// The role that a whole key, cell or column's name gives.
pub fn role_of(name: &str) -> Option<Role> {
    match roles(name)[..] {
        [role] => Some(role),
        _ => None,
    }
}

/// The roles that `text` names, in order. It names none if it has any other word, or several numbers.
fn roles(text: &str) -> Vec<Role> {
    let words = words(text);
    let role = |word: &String| match word {
        _ if is_among(word, GOAL_WORDS) => Some(Role::Goal),
        _ => is_among(word, START_WORDS).then_some(Role::Start),
    };
    let roles: Vec<Role> = words.iter().filter_map(role).collect();
    let numbers = text.split(' ').filter(|word| word.starts_with(|first: char| first.is_ascii_digit()));
    // `End of boards` closes a file, and `Final puzzle` is its last.
    let is_title = || {
        numbers.count() > 1 || words.len() > 1 && is_among(&words[..2].concat(), "endof startof finalpuzzle")
    };
    if roles.is_empty() || is_title() || telling(&words).len() > roles.len() { Vec::new() } else { roles }
}

/// The words of two letters or more in lower case, parted also at `_`, `-` and the humps of `goalState`.
pub fn words(text: &str) -> Vec<String> {
    let is_hump = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
    let mut words = Vec::new();
    for mut word in text.split(|part: char| !part.is_alphabetic() && part != '?') {
        while let Some(hump) = word.as_bytes().windows(2).position(is_hump) {
            words.push(word[..=hump].to_lowercase());
            word = &word[hump + 1..];
        }
        if word.len() > 1 {
            words.push(word.to_lowercase());
        }
    }
    words
}

/// A label such as `goal positions:` says nothing new, since it lists what the one before it did.
fn listing(text: &str, has_role: bool) -> Option<Listing> {
    let words = words(text);
    let find = |choices: &str| words.iter().position(|word| is_among(word, choices));
    match (find("position positions location locations"), find("tile tiles")) {
        (Some(position), Some(tile)) if tile < position && find("at in").is_some() => Some(Listing::Tiles),
        (Some(_), Some(_)) if find("each every").is_some() => Some(Listing::Positions),
        (Some(_), Some(_)) if words.len() <= 5 => Some(Listing::Unclear),
        (None, _) if has_role || words == ["board"] => Some(Listing::Tiles),
        _ => None,
    }
}
