//! One search: its call, its board to replay, its counts and its solution.

use std::borrow::Borrow;

use maud::{Markup, html};

use super::ending::no_solution;
use super::map::MapPlacement;
use super::optimum::Optimum;
use super::pieces::{MAX_SMALL_BOARD, Numbered, board, counted, outcome_tag, picture, scrolling, seen};
use super::{own_search, tree};
use crate::lab::exceeds;
use crate::puzzle::{Board, Direction, Move};
use crate::report::numbers::{grouped, number, seconds};
use crate::report::picture::Picture;
use crate::report::record::SearchRecord;
use crate::report::subject::Subject;

/// A longer solution is folded away, as plain text.
const MAX_LISTED_MOVES: usize = 120;
/// A longer one still is written with a letter a move.
const MAX_SPELT_MOVES: usize = 100_000;
/// The most cells, over all of its steps, of a solution that is drawn step by step.
const MAX_STEP_CELLS: usize = 1600;
/// Of a longer solution than this, paper has only the beginning.
const MAX_PRINTED_MOVES: usize = 500;
/// On a page of many searches, a problem's solution is drawn step by step only if that takes so few bytes.
const MAX_CROWDED_STEP_BYTES: usize = 2000;

/// What the rest of the page means for one search's section.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// Whether the page has too many searches to draw every step of each solution.
    pub is_crowded: bool,
    pub optimum: Optimum,
    pub map: Option<&'a MapPlacement>,
}

pub fn section((number, record): Numbered, surroundings: Surroundings) -> Markup {
    html! {
        article.card.search id={ "s" (number) } {
            h3 {
                small { (number) } span { (record.name()) }
                @match &record.tracked {
                    Some(own) => span.tag.own { "the program's own " code { (own.procedure) } },
                    None => small { "built-in search" },
                }
                (outcome_tag(record))
            }
            pre.call { (record.call) }
            @match surroundings.map {
                Some(MapPlacement::Alone(figure)) => (figure),
                Some(MapPlacement::SideBySide(first)) => p.elsewhere { a href={ "#map" (first) } { "Its map is in the comparison." } },
                Some(MapPlacement::SameAs(twin)) => p.elsewhere { a href={ "#s" (twin) } { "Its map is that of search " (twin) "." } },
                Some(MapPlacement::LeftOut) => p.elsewhere { "The page has no room for its map." },
                None => {}
            }
            @match &record.subject {
                Subject::Board { start, goal, moves, .. } => (of_board(record, start, goal, moves.as_deref(), surroundings)),
                Subject::Problem { start, actions, steps, .. } => {
                    (of_problem(record, start, actions.as_deref(), steps, surroundings))
                }
            }
            @if !record.tree.nodes.is_empty() { (tree::figure(number, record)) }
        }
    }
}

fn of_board(
    record: &SearchRecord,
    start: &Board,
    goal: &Board,
    moves: Option<&[Move]>,
    surroundings: Surroundings,
) -> Markup {
    let cells = start.cells().len();
    let steps_fit = |moves: &&[Move]| {
        !surroundings.is_crowded && cells <= 25 && (1..=MAX_STEP_CELLS).contains(&(moves.len() * cells))
    };
    let has_own_goal = *goal != Board::goal(goal.shape());
    let goal_cells =
        has_own_goal.then(|| goal.cells().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
    let length = moves.map_or(0, <[Move]>::len);
    // The replay reads the moves from `data-letters`, or else from the visible `.letters`.
    let letters = moves
        .filter(|_| (1..=MAX_SPELT_MOVES).contains(&length))
        .map(|moves| moves.iter().map(letter).collect::<String>());
    html! {
        div.beside {
            figure.start.replay[length > 0].large[cells > MAX_SMALL_BOARD] data-goal=[goal_cells] data-letters=[letters] {
                (board(start, Some(goal)))
                figcaption { "Start" }
            }
            div.facts {
                (counts(record))
                @match moves {
                    Some(moves) => { (solution_heading(record, surroundings.optimum)) (solution(moves)) },
                    None => (no_solution(record, surroundings.optimum.fewest_moves)),
                }
                @if has_own_goal && cells <= MAX_SMALL_BOARD && start.can_reach(goal) {
                    div.goals { figure { (board(goal, Some(goal))) figcaption { "Goal" } } }
                }
            }
        }
        @if let Some(moves) = moves.filter(steps_fit) { (steps(start, goal, moves)) }
    }
}

fn of_problem(
    record: &SearchRecord,
    start: &Picture,
    actions: Option<&[String]>,
    steps: &[Picture],
    surroundings: Surroundings,
) -> Markup {
    let states = actions.unwrap_or_default().iter().cloned().zip(steps.iter().map(picture));
    let drawn = if steps.is_empty() {
        html! {}
    } else {
        drawn_steps(picture(start), states)
    };
    let is_left_out = surroundings.is_crowded && drawn.0.len() > MAX_CROWDED_STEP_BYTES;
    let has_replay = !steps.is_empty() && !is_left_out;
    // A map says more than a bare value does.
    let shows_start = surroundings.map.is_none() || matches!(start, Picture::Shown { .. });
    html! {
        div.beside {
            @if shows_start {
                figure.start.replay[has_replay] { div.state { (picture(start)) } figcaption { "Start of " (record.subject.title()) } }
            }
            div.facts {
                (counts(record))
                @match actions {
                    Some(actions) => {
                        (solution_heading(record, surroundings.optimum))
                        @if actions.len() <= MAX_LISTED_MOVES {
                            ol.moves.actions { @for action in actions { li { (action) } } }
                        } @else {
                            (many_actions(actions))
                        }
                        @if is_left_out {
                            p.legend { "A page of so many searches replays only the smallest solutions." }
                        } @else if shows_start && steps.is_empty() && actions.len() > MAX_LISTED_MOVES {
                            p.legend { "The solution is too long to be drawn and replayed step by step." }
                        }
                    }
                    None => (no_solution(record, None)),
                }
            }
        }
        @if has_replay { (drawn) }
    }
}

fn many_actions(actions: &[String]) -> Markup {
    if actions.len() <= MAX_SPELT_MOVES {
        return folded("Every step", actions, ", ");
    }
    let title = format!("The first {} steps", grouped(MAX_SPELT_MOVES as u64));
    folded(&title, &actions[..MAX_SPELT_MOVES], ", ")
}

/// `steps` gives each action with the picture of the state that it leads to.
fn drawn_steps(start: Markup, steps: impl Iterator<Item = (String, Markup)>) -> Markup {
    html! {
        details {
            summary { "Every step, drawn" }
            div.steps {
                figure { (start) figcaption { "start" } }
                @for (index, (action, state)) in steps.enumerate() {
                    figure { (state) figcaption { small { (index + 1) ":" } (action) } }
                }
            }
        }
    }
}

fn counts(record: &SearchRecord) -> Markup {
    let counts = record.seen_counts();
    let heuristic = match &record.heuristic {
        None if record.is_fast => ("Approach", "part by part"),
        None if record.tracked.is_some() => ("Heuristic", "none seen"),
        name => ("Heuristic", name.as_deref().unwrap_or("none")),
    };
    let numbers = [
        ("States tested", seen(counts.tested)),
        ("CPU time", seconds(record.cpu_time.as_secs_f64())),
        ("Expanded", seen(counts.expanded)),
        ("Generated", seen(counts.generated)),
        ("Queued", seen(counts.queued)),
        ("Frontier", seen(counts.max_frontier)),
    ];
    html! {
        dl {
            @for (name, value) in [("Method", record.method.as_str()), heuristic] { div { dt { (name) } dd.name { (value) } } }
            @for (name, value) in numbers { div { dt { (name) } dd { (value) } } }
        }
        (own_search::counts_legend(record))
        @if record.is_fast {
            p.legend {
                "Unless the goal is a few moves away, the fast solver puts rows and columns in place for a first "
                "solution, and then looks for fewer moves by beam search."
            }
        }
    }
}

/// It says whether a better solution exists, in the same words whichever search found this one.
fn solution_heading(record: &SearchRecord, optimum: Optimum) -> Markup {
    let length = record.length().unwrap_or(0);
    let step = record.subject.step_noun();
    let cost = record.cost.as_ref().map_or(0.0, |cost| cost.real());
    let better =
        if matches!(record.subject, Subject::Board { prices: None, .. }) { "shorter" } else { "cheaper" };
    html! {
        h4 {
            "Solution: " (counted(length as u64, step, &format!("{step}s")))
            @if let Some(cost) = record.notable_cost() { ", at a cost of " (cost) }
            " "
            @match optimum.cost {
                _ if length == 0 => small { "the start is the goal" },
                Some(least) if exceeds(cost, least) => small.bad { "a " (better) " one exists, of " (number(least)) },
                _ if optimum.is_proven => small { "none is " (better) },
                _ => small { "whether a " (better) " one exists is not known" },
            }
        }
    }
}

/// The first letter of a move's direction.
fn letter(step: &Move) -> &'static str {
    match step.direction {
        Direction::Up => "U",
        Direction::Left => "L",
        Direction::Down => "D",
        Direction::Right => "R",
    }
}

/// A long solution, which is folded away on the screen. Where no `gap` parts its steps, they are letters.
fn folded(title: &str, steps: &[impl Borrow<str>], gap: &str) -> Markup {
    let (printed, rest) = steps.split_at(steps.len().min(MAX_PRINTED_MOVES));
    let text = html! {
        p.long.letters[gap.is_empty()] { (printed.join(gap)) @if !rest.is_empty() { span.unprinted { (gap) (rest.join(gap)) } } }
        @if !rest.is_empty() { p.legend.only-printed { "The page on the screen has " (grouped(rest.len() as u64)) " more." } }
    };
    html! { details.printed { summary { (title) } (scrolling(title, text)) } }
}

fn solution(moves: &[Move]) -> Markup {
    match moves.len() {
        0 => html! {},
        1..=MAX_LISTED_MOVES => {
            html! { ol.moves { @for step in moves { li { (step.tile) " " (step.direction) } } } }
        }
        length if length <= MAX_SPELT_MOVES => {
            let words: Vec<String> =
                moves.iter().map(|step| format!("{} {}", step.tile, step.direction)).collect();
            folded("Every move", &words, ", ")
        }
        _ => folded(
            "Every move, as the direction in which its tile slides: up, left, down or right",
            &moves.iter().map(letter).collect::<Vec<_>>(),
            "",
        ),
    }
}

fn steps(start: &Board, goal: &Board, moves: &[Move]) -> Markup {
    let mut now = start.clone();
    let boards = moves.iter().map(|step| {
        now.move_blank(step.direction.opposite());
        (format!("{} {}", step.tile, step.direction), board(&now, Some(goal)))
    });
    drawn_steps(board(start, Some(goal)), boards)
}
