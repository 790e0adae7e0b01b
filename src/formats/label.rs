//! What the words before a board say about it.

use super::{Goal, parse_size};
use crate::puzzle::Shape;

const GOAL_WORDS: &str = "goal target desired destination final end finish ziel objetivo objectif";
const START_WORDS: &str = "start starting initial init begin source input inicial inicio";
/// Words that leave a label's meaning as it is.
const FILLERS: &str = "above all and are array arrangement below board boards case config configuration const define \
    each estado etat every for grid int is layout let list matrix new node np of our pos position positions \
    puzzle puzzles quote state states the tile tiles var vector zustand";
/// After these, as in `two moves from the goal:`, a label only speaks of the goal.
const RELATIONS: &str =
    "almost already as at before from near nearly not one reversed to unreachable without";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Start,
    Goal,
    /// A start and then its goal.
    Pair,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub role: Option<Role>,
    pub listing: Option<Listing>,
    pub size: Option<Shape>,
}

impl Label {
    /// `leads_on` is whether a board follows on the same line.
    pub fn read(text: &str, leads_on: bool) -> Label {
        let size = text.split(|c: char| !c.is_alphanumeric() && c != '×').find_map(size_word);
        // Whatever else the line says, this must not be missed.
        let positions = listing(&words(text), None).filter(|&listing| listing == Listing::Positions);
        // Of `"name": "easy", "goal":` only the last key counts, and of `"at goal": true` none.
        let clause =
            text.rsplit([',', ';']).find(|clause| clause.contains(char::is_alphabetic)).unwrap_or("");
        let (key, value) = clause.rsplit_once([':', '=']).unwrap_or((clause, ""));
        let is_keyword = key.ends_with('#');
        let (words, value) = if is_keyword { (words(value), Vec::new()) } else { (words(key), words(value)) };
        if !value.iter().all(|word| is_among(word, FILLERS)) {
            return Label { size, listing: positions, role: None };
        }
        let role = role(&words, leads_on || key.len() < clause.len());
        Label { role, listing: positions.or(listing(&words, role)), size }
    }

    /// This label, with what `later` adds or changes.
    pub fn and(self, later: Label) -> Label {
        Label {
            role: later.role.or(self.role),
            listing: later.listing.or(self.listing),
            size: later.size.or(self.size),
        }
    }
}

/// The goal of a line such as `goal: blank first`.
pub fn named_goal(text: &str) -> Option<Goal> {
    let (key, name) = text.rsplit_once([':', '='])?;
    Goal::named(name).filter(|_| Label::read(key, true).role == Some(Role::Goal))
}

/// The shape of a word such as `3x4`.
pub fn size_word(word: &str) -> Option<Shape> {
    word.contains(['x', 'X', '×']).then(|| parse_size(word).ok())?
}

pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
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

/// `points_on` is whether the words point at what follows, by a colon or by standing beside it.
fn role(words: &[&str], points_on: bool) -> Option<Role> {
    let telling: Vec<&str> = words.iter().copied().filter(|word| !is_among(word, FILLERS)).collect();
    let role_of = |word: &str| {
        let goal = is_among(word, GOAL_WORDS).then_some(Role::Goal);
        goal.or(is_among(word, START_WORDS).then_some(Role::Start))
    };
    let is_plain_goal = |word: &str| is_among(word, "goal target");
    let names_board = words.get(1).is_some_and(|word| is_among(word, "state board grid configuration"));
    match telling[..] {
        // Alone on a line, these open and close a file.
        [word] if words.len() == 1 && !points_on && is_among(word, "begin end finish final") => None,
        [word] => role_of(word),
        [first, second] if role_of(first).is_some() && role_of(second).is_some() => {
            if role_of(first) == Some(Role::Start) && role_of(second) == Some(Role::Goal) {
                Some(Role::Pair)
            } else {
                role_of(second)
            }
        }
        [.., relation, last] if points_on && is_plain_goal(last) && !is_among(relation, RELATIONS) => {
            Some(Role::Goal)
        }
        [first, second, ..] if (points_on || names_board) && is_plain_goal(first) => {
            (!is_among(second, "distance depth cost test reached found")).then_some(Role::Goal)
        }
        _ => None,
    }
}

fn listing(words: &[&str], role: Option<Role>) -> Option<Listing> {
    let has = |choices| words.iter().any(|word| is_among(word, choices));
    let first = words.iter().find(|word| is_among(word, "position positions location locations tile tiles"));
    let tile_comes_first = first.is_some_and(|word| is_among(word, "tile tiles"));
    match (has("position positions location locations"), has("tile tiles")) {
        (true, true) if tile_comes_first && has("at in") => Some(Listing::Tiles),
        (true, true) if has("each every") => Some(Listing::Positions),
        (true, true) => Some(Listing::Unclear),
        (true, false) if role.is_some() => Some(Listing::AsBefore),
        _ => (role.is_some() || words.len() == 1 && has("board")).then_some(Listing::Tiles),
    }
}
