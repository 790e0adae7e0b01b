//! What the words before a board say about it.

use std::sync::LazyLock;

use super::error::excerpt;
use super::goal::{Goal, parse_size};
use crate::puzzle::Shape;

const GOAL_WORDS: &str = "goal target desired destination final end finish ziel objetivo objectif";
const START_WORDS: &str = "start starting initial init begin source input inicial inicio";
/// Words that leave a label's meaning as it is.
const FILLERS: &str = "above all and are array arrangement below board boards case config configuration const define \
    each estado etat État état every for grid int is layout let list matrix new node np of our pos position positions \
    puzzle puzzles quote state states the tile tiles var vector zustand";
/// After these, as in `two moves from the goal:`, a label only speaks of the goal.
const RELATIONS: &str =
    "almost already as at before from near nearly not one reversed to unreachable without";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Start,
    Goal,
    StartThenGoal,
    GoalThenStart,
}

/// What a list of numbers lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    /// Each cell's tile.
    #[default]
    Tiles,
    /// Each tile's cell.
    Positions,
    /// `positions` without `tile`: whichever the list before it did.
    AsBefore,
    Unclear,
}

/// Words that were not understood, kept in case they matter.
#[derive(Clone, Debug)]
pub struct Title {
    pub line: u64,
    pub text: String,
    /// It is short, no comment, and right above its board: more like a label than a file's heading.
    pub is_near: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Label {
    pub role: Option<Role>,
    pub listing: Option<Listing>,
    pub size: Option<Shape>,
    /// The line and the number of `size: 4`.
    pub side: Option<(u64, u64)>,
    pub title: Option<Box<Title>>,
}

impl Label {
    /// `leads_on` is whether a board follows on the same line.
    pub fn read(text: &str, line: u64, leads_on: bool) -> Label {
        let size = text.split(|c: char| !c.is_alphanumeric() && c != '×').find_map(size_word);
        // Whatever else the line says, this must not be missed.
        let positions = (text.len() > 15)
            .then(|| listing(&words(text), None))
            .flatten()
            .filter(|&listing| listing == Listing::Positions);
        let (key, value, has_colon) = key_and_value(text);
        let key_words = words(key);
        let telling: Vec<&str> = key_words.iter().copied().filter(|word| !is_filler(word)).collect();
        let is_key = words(value).into_iter().all(is_filler);
        let role = role(&key_words, &telling, leads_on || has_colon).filter(|_| is_key);
        let listing = positions.or(listing(&key_words, role).filter(|_| is_key));
        let is_initial = (has_colon || leads_on) && key_words.is_empty() && key.contains(char::is_alphabetic);
        let title = (role.is_none() && listing.is_none() && (is_initial || !telling.is_empty())).then(|| {
            let text = excerpt(key.trim_matches(|c: char| !c.is_alphanumeric()));
            Box::new(Title { line, text, is_near: key_words.len() < 4 && is_key && size.is_none() })
        });
        let side =
            is_among(key.trim(), "size n side dim dimension").then(|| value.trim().parse().ok()).flatten();
        Label { role, listing, size, side: side.map(|side| (line, side)), title }
    }

    /// Takes on what `later` adds or changes.
    pub fn update(&mut self, later: Label) {
        self.title = later.title.or(self.title.take().filter(|_| later.listing.is_none()));
        (self.role, self.listing) = (later.role.or(self.role), later.listing.or(self.listing));
        (self.size, self.side) = (later.size.or(self.size), later.side.or(self.side));
    }
}

/// Of `"name": "easy", "goal":` only the last key counts. Scheme's `#:goal` has its colon first.
pub fn key_and_value(text: &str) -> (&str, &str, bool) {
    let clause = text.rsplit([',', ';']).find(|clause| clause.contains(char::is_alphabetic)).unwrap_or("");
    match clause.rsplit_once([':', '=']) {
        Some((key, keyword)) if key.ends_with('#') => (keyword, "", true),
        Some((key, value)) => (key, value, true),
        None => (clause, "", false),
    }
}

/// The goal of a line such as `goal: blank first`.
pub fn named_goal(text: &str) -> Option<Goal> {
    let (key, name) = text.rsplit_once([':', '='])?;
    Goal::named(name).filter(|_| Label::read(key, 0, true).role == Some(Role::Goal))
}

/// The shape of a word such as `3x4`.
pub fn size_word(word: &str) -> Option<Shape> {
    word.contains(['x', 'X', '×']).then(|| parse_size(word).ok())?
}

pub fn is_among(word: &str, words: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

fn is_filler(word: &str) -> bool {
    static LIST: LazyLock<Vec<&str>> = LazyLock::new(|| FILLERS.split(' ').collect());
    LIST.iter().any(|filler| filler.eq_ignore_ascii_case(word))
}

/// Parted also at `_`, `-` and the humps of `goalState`.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut word in text.split(|c: char| !c.is_alphabetic() && c != '?') {
        let is_hump = |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
        while let Some(hump) = word.as_bytes().windows(2).position(is_hump) {
            words.push(&word[..=hump]);
            word = &word[hump + 1..];
        }
        words.extend((word.len() > 1).then_some(word));
    }
    words
}

/// `telling` are the words but for fillers. They `point_on` at what follows by a colon, or by standing beside it.
fn role(words: &[&str], telling: &[&str], point_on: bool) -> Option<Role> {
    let role_of = |word: &str| {
        is_among(word, GOAL_WORDS)
            .then_some(Role::Goal)
            .or(is_among(word, START_WORDS).then_some(Role::Start))
    };
    let is_plain_goal = |word: &str| is_among(word, "goal target");
    let names_board = words.get(1).is_some_and(|word| is_among(word, "state board grid configuration"));
    match *telling {
        // Alone on a line, these open and close a file.
        [word] if words.len() == 1 && !point_on && is_among(word, "begin end finish final") => None,
        [word] => role_of(word),
        [first, second] if let Some(roles) = role_of(first).zip(role_of(second)) => Some(match roles {
            (Role::Start, Role::Goal) => Role::StartThenGoal,
            (Role::Goal, Role::Start) => Role::GoalThenStart,
            (role, _) => role,
        }),
        [.., relation, last] if point_on && is_plain_goal(last) && !is_among(relation, RELATIONS) => {
            Some(Role::Goal)
        }
        [first, second, ..] if (point_on || names_board) && is_plain_goal(first) => {
            (!is_among(second, "distance depth cost test reached found")).then_some(Role::Goal)
        }
        _ => None,
    }
}

fn listing(words: &[&str], role: Option<Role>) -> Option<Listing> {
    let find = |choices| words.iter().position(|word| is_among(word, choices));
    match (find("position positions location locations"), find("tile tiles")) {
        (Some(position), Some(tile)) if tile < position && find("at in").is_some() => Some(Listing::Tiles),
        (Some(_), Some(_)) if find("each every").is_some() => Some(Listing::Positions),
        (Some(_), Some(_)) => Some(Listing::Unclear),
        (Some(_), None) if role.is_some() => Some(Listing::AsBefore),
        _ => (role.is_some() || words.len() == 1 && find("board").is_some()).then_some(Listing::Tiles),
    }
}
