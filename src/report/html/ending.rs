//! Why a search has no solution to show.

use maud::{Markup, html};

use super::own_search;
use super::pieces::{MAX_SMALL_BOARD, board, counted, outcome_words};
use crate::formats::Goal;
use crate::puzzle::Board;
use crate::report::record::{Fault, SearchRecord};
use crate::report::subject::Subject;

/// `shortest` is the length of a shortest solution, if that is known.
pub fn no_solution(record: &SearchRecord, shortest: Option<usize>) -> Markup {
    if let Some(unchecked) = own_search::unchecked(record) {
        return unchecked;
    }
    let boards = match &record.subject {
        Subject::Board { start, goal, .. } => Some((start, goal)),
        Subject::Problem { .. } => None,
    };
    let hopeless = boards.filter(|(start, goal)| !start.can_reach(goal));
    html! {
        @match (&record.fault, record.outcome) {
            (Some(Fault::Error(message)), _) => { h4 { "It ended in an error" } pre.call.error { (message) } }
            (Some(Fault::Wrong(reason)), _) => {
                h4 { "Its answer is wrong" }
                p.reason { "What it gave is no solution: " (reason) "." }
            }
            (None, outcome) if outcome.gave_up() => {
                h4 { "No solution found" }
                p.reason { "It gave up: " (record.reason.clone().unwrap_or_else(|| outcome_words(record))) "." }
            }
            (None, _) if hopeless.is_some() => h4 { "There is no solution" },
            (None, _) => { h4 { "No solution found" } p.reason { (exhausted(record, boards.is_some(), shortest)) } }
        }
        @if let Some((start, goal)) = hopeless { (parity(start, goal)) }
    }
}

/// For a search that came to its end. A board here can reach its goal.
fn exhausted(record: &SearchRecord, is_board: bool, shortest: Option<usize>) -> Markup {
    let noun = record.subject.step_noun();
    let steps = |count: u64| counted(count, noun, &format!("{noun}s"));
    html! {
        @match record.cutoff {
            Some(cutoff) => { "It found no solution within the cutoff of " (steps(cutoff.into())) ". " }
            None if record.tracked.is_some() => "It gave no moves. ",
            None => { "It ran out of states without meeting a goal. The deepest that it expanded was at depth " (record.depth) ". " }
        }
        @if is_board {
            @match (shortest, record.cutoff) {
                (Some(shortest), Some(cutoff)) if shortest > cutoff as usize => {
                    "A longer one exists: the shortest has " (steps(shortest as u64)) "."
                }
                (Some(shortest), _) => { "Yet a solution exists: the shortest has " (steps(shortest as u64)) "." }
                (None, Some(_)) => "Parity shows that a solution exists, but not whether one is that short.",
                (None, None) => "Yet a solution exists, since the board's parity is the goal's.",
            }
        } @else if record.was_cut_off {
            "The cutoff held some states back, so a longer one may exist."
        } @else if record.cutoff.is_some() && record.tracked.is_none() {
            "It ran out of states before the cutoff, so a larger one would not help."
        }
    }
}

/// Why `start` cannot reach `goal`, with the goals that it can reach.
fn parity(start: &Board, goal: &Board) -> Markup {
    let shape = start.shape();
    let [from, to] = [start, goal].map(|board| shape.row_col(board.blank()));
    let distance = from.0.abs_diff(to.0) + from.1.abs_diff(to.1);
    let others: Vec<(Goal, Board)> = Goal::usual_for(start)
        .into_iter()
        .filter_map(|other| other.board(shape).ok().map(|board| (other, board)))
        .collect();
    let is_drawn = shape.cells() <= MAX_SMALL_BOARD;
    html! {
        p.reason {
            "Parity shows that this board cannot reach its goal. A move is one swap of the blank with a tile, and takes the "
            "blank one cell. So the swaps that make the goal and the blank's distance from its goal cell must be both even or "
            "both odd. Here the goal is " (counted(swaps(start, goal), "swap", "swaps")) " away, and the blank "
            (counted(distance as u64, "cell", "cells")) ". With any two tiles exchanged, the board could be solved."
            @if !is_drawn { @for (name, _) in &others { " It can reach the goal called " code { (name) } "." } }
        }
        @if is_drawn {
            div.goals {
                figure { (board(goal, None)) figcaption { "Its goal, out of reach" } }
                @for (name, other) in &others {
                    figure { (board(other, Some(other))) figcaption { "It can reach this goal, " code { (name) } } }
                }
            }
        }
    }
}

/// The fewest swaps of any two cells that turn `start` into `goal`.
fn swaps(start: &Board, goal: &Board) -> u64 {
    let (homes, mut cells, mut count) = (goal.positions(), start.cells().to_vec(), 0);
    for cell in 0..cells.len() {
        while homes[cells[cell] as usize] != cell {
            let home = homes[cells[cell] as usize];
            cells.swap(cell, home);
            count += 1;
        }
    }
    count
}
