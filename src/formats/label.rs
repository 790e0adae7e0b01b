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
    let leads_to_board = is_before_board || text.trim_end().ends_with(['(', '[', '{']);
    // What stands in brackets after a label, as in `Goal (blank first):`, is an aside.
    let label = text
        .split('(')
        .next()
        .filter(|start| !leads_to_board && role_of(start).is_some() && !start.contains([':', '=']));
    if label.is_some() || !leads_to_board && !text.contains([':', '=']) {
        labels.extend(read_clause(label.unwrap_or(text), None, false));
    }
    // Otherwise a label is a clause that leads up to a board or a colon, as a key or a variable does.
    let mut rest = text;
    for clause in text.split_inclusive([':', '=', ',', ';', '(', '[', '{']) {
        let is_code = rest.contains('=') || leads_to_board;
        let has_colon = clause.ends_with([':', '=']);
        rest = &rest[clause.len()..];
        let value = rest.split([',', ';']).next().filter(|value| value.contains(char::is_alphanumeric));
        // A type may stand before a variable, as in `int goal[3][3] =`.
        let variable = clause.rsplit([' ', '.']).find(|name| name.contains(char::is_alphabetic));
        let variable =
            variable.filter(|name| is_code && clause.ends_with(['=', '(', '[']) && role_of(name).is_some());
        // `final):` ends an aside, and is no label.
        let ends_aside =
            clause.contains(')') && !roles(clause.split(')').next().unwrap_or(clause)).is_empty();
        if (has_colon || is_code) && !ends_aside {
            labels.extend(read_clause(
                variable.unwrap_or(clause),
                value.filter(|_| has_colon && !leads_to_board),
                true,
            ));
        }
        if (clause.ends_with("':") || clause.ends_with("\":")) && role_of(clause) == Some(Role::Goal) {
            labels.push(Label::Dictionary);
        }
    }
    let has_role = labels.iter().any(|label| matches!(label, Label::Role(_)));
    labels.extend(listing(text, has_role).map(Label::Listing));
    labels
}

/// What `clause` says, with the `value` after its colon. It `points_on` if a colon or a board follows it.
fn read_clause(clause: &str, value: Option<&str>, points_on: bool) -> Option<Label> {
    let words = words(clause);
    let telling: Vec<&str> =
        words.iter().map(String::as_str).filter(|word| !is_among(word, COMPANIONS)).collect();
    let roles = roles(clause);
    let is_end =
        is_among(&telling.concat(), END_WORDS) && (roles.is_empty() || words.len() == 1 && !points_on);
    // Under `Goal states`, nothing says which start each goal belongs to.
    let is_plural = roles == [Role::Goal] && words.get(1).is_some_and(|word| word == "states");
    match (&roles[..], value) {
        ([Role::Goal], Some(value)) => return Some(Label::Goal(named_goal(value))),
        (_, None) if is_end => return Some(Label::Role(Role::End)),
        (&[first, second], None) if first != second => return Some(Label::Turns(first)),
        (&[role, ..], None) if !is_plural => return Some(Label::Role(role)),
        _ => {}
    }
    // Words that are no label may still state a goal, as `We want this goal:` and `The goal has the blank first` do.
    let at = telling.iter().position(|word| is_plural || is_among(word, "goal goals target"))?;
    if let Some(goal) = Goal::named(&telling[at + 1..].concat()) {
        return Some(Label::Goal(Ok(goal)));
    }
    let has_colon = clause.ends_with([':', '=']);
    let is_relation = at > 0 && is_among(telling[at - 1], RELATIONS) && (has_colon || !points_on);
    // Code such as `(goal-board 3 3)` describes nothing.
    let is_described =
        words.iter().any(|word| is_among(word, DESCRIPTIONS)) && !clause.trim_start().starts_with('(');
    let may_state_goal = !is_relation && (is_described || points_on && value.is_none());
    may_state_goal.then(|| Label::Goal(Err(Flaw::UnclearLabel(excerpt(clause.trim())))))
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
    let has_others = || words.iter().filter(|word| !is_among(word, COMPANIONS)).count() > roles.len();
    if roles.is_empty() || is_title() || has_others() { Vec::new() } else { roles }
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
