//! One search: its call, its board to replay, its counts and its solution.

use maud::{Markup, html};

use super::pieces::{MAX_SMALL_BOARD, Numbered, board, counted, outcome_tag, outcome_words, picture};
use super::tree;
use crate::formats::Goal;
use crate::puzzle::{Board, Move};
use crate::report::numbers::{grouped, seconds};
use crate::report::picture::Picture;
use crate::report::record::{SearchRecord, Subject};
use crate::search::Outcome;

/// A longer solution is folded away, as plain text.
const MAX_LISTED_MOVES: usize = 120;
/// A longer one still is written with a letter a move.
const MAX_SPELT_MOVES: usize = 100_000;
/// The most cells, over all of its steps, of a solution that is drawn step by step.
const MAX_STEP_CELLS: usize = 1600;

pub fn section((number, record): Numbered, with_steps: bool) -> Markup {
    html! {
        article.card.search id={ "s" (number) } {
            h3 {
                small { (number) } span { (record.name()) }
                (outcome_tag(record.outcome))
            }
            pre.call { (record.call) }
            @match &record.subject {
                Subject::Board { start, goal, moves, .. } => (of_board(record, start, goal, moves.as_deref(), with_steps)),
                Subject::Problem { start, actions, steps, .. } => {
                    (of_problem(record, start, actions.as_deref(), if with_steps { steps } else { &[] }))
                }
            }
            @if !record.tree.nodes.is_empty() { (tree::figure(&record.tree.nodes)) }
        }
    }
}

fn of_board(
    record: &SearchRecord,
    start: &Board,
    goal: &Board,
    moves: Option<&[Move]>,
    with_steps: bool,
) -> Markup {
    let cells = start.cells().len();
    let steps_fit =
        |moves: &&[Move]| with_steps && cells <= 25 && (1..=MAX_STEP_CELLS).contains(&(moves.len() * cells));
    let has_own_goal = *goal != Board::goal(goal.shape());
    let goal_cells =
        has_own_goal.then(|| goal.cells().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
    html! {
        div.beside {
            figure.replay.large[cells > MAX_SMALL_BOARD] data-goal=[goal_cells] {
                (board(start, Some(goal)))
                figcaption { "Start" }
            }
            div.facts {
                (counts(record))
                @match moves {
                    Some(moves) => { (solution_heading(record, "move")) (solution(moves)) },
                    None => (reason(record)),
                }
                @if has_own_goal && cells <= MAX_SMALL_BOARD {
                    figure.goal { figcaption { "Goal" } (board(goal, Some(goal))) }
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
) -> Markup {
    html! {
        div.beside {
            figure.start { (picture(start)) figcaption { "Start of " (record.subject.title()) } }
            div.facts {
                (counts(record))
                @if let Some(actions) = actions {
                    (solution_heading(record, "step"))
                    @if actions.len() <= MAX_LISTED_MOVES {
                        ol.moves.actions { @for action in actions { li { (action) } } }
                    } @else {
                        details {
                            summary { @if actions.len() > MAX_SPELT_MOVES { "The first " (grouped(MAX_SPELT_MOVES as u64)) " steps" } @else { "Every step" } }
                            p.long { (actions[..actions.len().min(MAX_SPELT_MOVES)].join(", ")) }
                        }
                    }
                } @else {
                    (reason(record))
                }
            }
        }
        @if !steps.is_empty() {
            details {
                summary { "Every step, drawn" }
                div.steps {
                    figure { (picture(start)) figcaption { "start" } }
                    @for (index, (action, state)) in actions.into_iter().flatten().zip(steps).enumerate() {
                        figure { (picture(state)) figcaption { small { (index + 1) ":" } (action) } }
                    }
                }
            }
        }
    }
}

fn counts(record: &SearchRecord) -> Markup {
    let counts = record.counts;
    let facts = [
        ("Method", record.method.clone()),
        ("Heuristic", record.heuristic.clone().unwrap_or_else(|| "none".to_owned())),
        ("States tested", grouped(counts.tested)),
        ("CPU time", seconds(record.cpu_time.as_secs_f64())),
        ("Expanded", grouped(counts.expanded)),
        ("Generated", grouped(counts.generated)),
        ("Queued", grouped(counts.queued)),
        ("Frontier", grouped(counts.max_frontier)),
    ];
    html! { dl { @for (name, value) in facts { div { dt { (name) } dd { (value) } } } } }
}

fn solution_heading(record: &SearchRecord, step: &str) -> Markup {
    let length = record.length().unwrap_or(0);
    let counts_moves = matches!(record.subject, Subject::Board { prices: None, .. });
    html! {
        h4 {
            "Solution: " (counted(length as u64, step, &format!("{step}s")))
            @if let Some(cost) = record.notable_cost() { ", at a cost of " (cost) }
            " "
            small {
                @if length == 0 { "the start is the goal" }
                @else {
                    @if !record.proven_shortest { "not " }
                    @if counts_moves { "proven shortest" } @else { "proven cheapest" }
                }
            }
        }
    }
}

fn solution(moves: &[Move]) -> Markup {
    let letters: String = moves.iter().map(|step| step.direction.name()[..1].to_uppercase()).collect();
    html! {
        // The replay reads the moves from `data-ways`, or else from the visible `.ways`.
        @match moves.len() {
            0 => {}
            ..=MAX_LISTED_MOVES => ol.moves data-ways=(letters) {
                @for step in moves { li { (step.tile) " " (step.direction) } }
            },
            ..=MAX_SPELT_MOVES => details data-ways=(letters) {
                summary { "Every move" }
                p.long {
                    @for (index, step) in moves.iter().enumerate() {
                        @if index > 0 { ", " } (step.tile) " " (step.direction)
                    }
                }
            },
            _ => details {
                summary { "Every move, as the way that its tile slides: up, left, down or right" }
                p.long.ways { (letters) }
            },
        }
    }
}

fn reason(record: &SearchRecord) -> Markup {
    let others: Vec<String> = match &record.subject {
        Subject::Board { start, .. } => Goal::usual_for(start).iter().map(Goal::to_string).collect(),
        Subject::Problem { .. } => Vec::new(),
    };
    html! {
        h4 { "No solution" }
        p.reason {
            @match (record.outcome, &record.reason) {
                (Outcome::Unsolvable, _) => {
                    "Parity shows that no moves lead from this board to the goal, so no state was tested."
                    @if !others.is_empty() { " It can reach the goal " (others.join(" or ")) "." }
                }
                (Outcome::Exhausted, _) => {
                    "The search ran out of states without meeting the goal. "
                    "The deepest that it expanded was at depth "
                    (record.depth) "."
                }
                (_, Some(reason)) => { "It gave up: " (reason) "." }
                (outcome, None) => { "It gave up: " (outcome_words(outcome)) "." }
            }
        }
    }
}

fn steps(start: &Board, goal: &Board, moves: &[Move]) -> Markup {
    let mut now = start.clone();
    let boards = moves.iter().map(|step| {
        now.move_blank(step.direction.opposite());
        (step, board(&now, Some(goal)))
    });
    html! {
        details {
            summary { "Every step, drawn" }
            div.steps {
                figure { (board(start, Some(goal))) figcaption { "start" } }
                @for (index, (step, board)) in boards.enumerate() {
                    figure { (board) figcaption { small { (index + 1) ":" } (step.tile) " " (step.direction) } }
                }
            }
        }
    }
}
