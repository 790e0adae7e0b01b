//! One search: its call, its board to replay, its counts and its solution.

use maud::{Markup, html};

use super::pieces::{MAX_SMALL_BOARD, board, counted, outcome_tag, outcome_words};
use super::{Numbered, tree};
use crate::formats::Goal;
use crate::puzzle::{Board, Move};
use crate::report::{SearchRecord, grouped, seconds};
use crate::solver::Outcome;

/// A longer solution is folded away, as plain text.
const MAX_LISTED_MOVES: usize = 120;
/// A longer one still is written with a letter a move.
const MAX_SPELT_MOVES: usize = 100_000;
/// The most cells, over all of its steps, of a solution that is drawn step by step.
const MAX_STEP_CELLS: usize = 1600;

pub fn section((number, record): Numbered, with_steps: bool) -> Markup {
    let SearchRecord { start, goal, result, .. } = record;
    let moves = result.moves.as_deref().unwrap_or_default();
    let cells = start.cells().len();
    let steps_fit = cells <= 25 && (1..=MAX_STEP_CELLS).contains(&(moves.len() * cells));
    let has_own_goal = *goal != Board::goal(goal.shape());
    let goal_cells =
        has_own_goal.then(|| goal.cells().iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
    html! {
        article.card.search id={ "s" (number) } {
            h3 {
                small { (number) } span { (record.name()) }
                (outcome_tag(result.outcome))
            }
            pre.call { (record.call) }
            div.beside {
                figure.replay.large[cells > MAX_SMALL_BOARD] data-goal=[goal_cells] {
                    (board(start, Some(goal)))
                    figcaption { "Start" }
                }
                div.facts {
                    (counts(record))
                    @match result.outcome {
                        Outcome::Solved => (solution(moves, result.proven_shortest)),
                        _ => (reason(record)),
                    }
                    @if has_own_goal && goal.cells().len() <= MAX_SMALL_BOARD {
                        figure.goal { figcaption { "Goal" } (board(goal, Some(goal))) }
                    }
                }
            }
            @if with_steps && steps_fit {
                (steps(record, moves))
            }
            @if !result.tree.is_empty() { (tree::figure(&result.tree)) }
        }
    }
}

fn counts(record: &SearchRecord) -> Markup {
    let counts = record.result.counts;
    let facts = [
        ("Method", record.method.clone()),
        ("Heuristic", record.heuristic.clone().unwrap_or_else(|| "none".to_owned())),
        ("States tested", grouped(counts.tested)),
        ("CPU time", seconds(record.result.cpu_time.as_secs_f64())),
        ("Expanded", grouped(counts.expanded)),
        ("Generated", grouped(counts.generated)),
        ("Queued", grouped(counts.queued)),
        ("Frontier", grouped(counts.max_frontier)),
    ];
    html! { dl { @for (name, value) in facts { div { dt { (name) } dd { (value) } } } } }
}

fn solution(moves: &[Move], is_shortest: bool) -> Markup {
    let letters: String = moves.iter().map(|step| step.direction.name()[..1].to_uppercase()).collect();
    html! {
        h4 {
            "Solution: " (counted(moves.len() as u64, "move", "moves")) " "
            small {
                @if moves.is_empty() { "the start is the goal" }
                @else if is_shortest { "proven shortest" }
                @else { "not proven shortest" }
            }
        }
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
    let others: Vec<String> = Goal::usual_for(&record.start).iter().map(Goal::to_string).collect();
    html! {
        h4 { "No solution" }
        p.reason {
            @match (record.result.outcome, &record.reason) {
                (Outcome::Unsolvable, _) => {
                    "Parity shows that no moves lead from this board to the goal, so no state was tested."
                    @if !others.is_empty() { " It can reach the goal " (others.join(" or ")) "." }
                }
                (Outcome::Exhausted, _) => {
                    "The search ran out of states without meeting the goal. "
                    "The deepest that it expanded was at depth "
                    (record.result.depth) "."
                }
                (_, Some(reason)) => { "It gave up: " (reason) "." }
                (outcome, None) => { "It gave up: " (outcome_words(outcome)) "." }
            }
        }
    }
}

fn steps(record: &SearchRecord, moves: &[Move]) -> Markup {
    let mut now = record.start.clone();
    let boards = moves.iter().map(|step| {
        now.move_blank(step.direction.opposite());
        (step, board(&now, Some(&record.goal)))
    });
    html! {
        details {
            summary { "Every step, drawn" }
            div.steps {
                figure { (board(&record.start, Some(&record.goal))) figcaption { "start" } }
                @for (index, (step, board)) in boards.enumerate() {
                    figure { (board) figcaption { small { (index + 1) ":" } (step.tile) " " (step.direction) } }
                }
            }
        }
    }
}
