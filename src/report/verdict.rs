//! Verdicts on heuristics, as text for a person to read.

use super::drawing::side_by_side;
use super::numbers::{apart, decimals, grouped, number};
use super::picture::Picture;
use super::study::{Judged, Scope};
use super::table::{Align, Cell, Table};
use crate::lab::{Inconsistency, Overestimate, Verdict};
use crate::puzzle::Board;

/// Boards with more cells are not drawn.
const MAX_DRAWN_CELLS: usize = 400;

const ACTIONS_ON_A_LINE: usize = 5;
const MOST_LISTED_ACTIONS: usize = 60;

/// The words that differ between boards, boards with costs, and other problems.
pub struct Words {
    pub state: &'static str,
    pub step: &'static str,
    pub cost: &'static str,
    pub cheapest: &'static str,
    /// Whether a cost is a number of moves.
    pub counts_moves: bool,
}

impl Scope {
    pub fn words(&self) -> Words {
        let (state, step) =
            if matches!(self, Scope::Problem(_)) { ("value", "step") } else { ("board", "move") };
        match self {
            Scope::Boards { has_costs: false, .. } => {
                Words { state, step, cost: "distance", cheapest: "shortest", counts_moves: true }
            }
            _ => Words { state, step, cost: "cost", cheapest: "cheapest", counts_moves: false },
        }
    }

    /// Such as "on all 181,440 solvable 3×3 boards".
    pub fn describe<S, A>(&self, verdict: &Verdict<S, A>) -> String {
        let count = grouped(verdict.states);
        match (self, verdict.exhaustive) {
            (Scope::Boards { goal, .. }, true) => format!("on all {count} solvable {} boards", goal.shape()),
            (Scope::Boards { goal, .. }, false) => {
                format!("on a sample of {count} solvable {} boards", goal.shape())
            }
            (Scope::Problem(name), true) if verdict.states == 1 => format!("on the one value of {name}"),
            (Scope::Problem(name), true) => format!("on all {count} values of {name}"),
            (Scope::Problem(name), false) => format!("on the first {count} values of {name}, which has more"),
        }
    }
}

/// A few paragraphs about one heuristic, each line ended.
pub fn describe(Judged { name, verdict, .. }: &Judged, scope: &Scope) -> String {
    let words = scope.words();
    let Words { state, step, .. } = words;
    let mut text = format!("{name}, {}", scope.describe(verdict));
    if let Scope::Boards { goal, .. } = scope
        && *goal != Board::goal(goal.shape())
    {
        text += &format!(", for the goal {}", goal.brief());
    }
    let passed =
        |proof: &str| if verdict.exhaustive { format!("yes: {proof}") } else { "no fault found".to_owned() };
    let excess = number(verdict.greatest_excess);
    let admissible = match verdict.overestimates {
        0 => passed("it never overestimates"),
        1 => format!("NO: it overestimates on 1 {state}, by {excess}"),
        count => format!("NO: it overestimates on {} {state}s, by up to {excess}", grouped(count)),
    };
    let consistent = match (verdict.is_consistent(), words.counts_moves) {
        (true, true) => passed("no move changes it by more than 1"),
        (true, false) => passed(&format!("no {step} lowers it by more than the {step} costs")),
        (false, true) => "NO: a move can change it by more than 1".to_owned(),
        (false, false) => format!("NO: a {step} can lower it by more than the {step} costs"),
    };
    let at_goal = match verdict.is_zero_at_goal() {
        _ if verdict.mean_cost.is_nan() => "no goal was reached".to_owned(),
        true => "yes".to_owned(),
        false => format!("NO: it is {}", number(verdict.at_goal)),
    };
    let mut mean = decimals(verdict.mean, 2);
    // In part of a graph, a cost is only that of the best path that is known.
    if !verdict.mean_cost.is_nan() && (verdict.exhaustive || words.counts_moves) {
        mean += &format!(", where the true {} is {:.2}", words.cost, verdict.mean_cost);
    }
    text += &format!(
        "\n  admissible    {admissible}\n  consistent    {consistent}\n  zero at goal  {at_goal}\n  mean          {mean}\n"
    );
    text.extend(verdict.overestimate.iter().map(|found| overestimate(found, &words, verdict.exhaustive)));
    text.extend(verdict.inconsistency.iter().map(|found| inconsistency(found, &words)));
    format!("{text}\n{}\n", advice(verdict, scope))
}

fn advice(verdict: &Verdict<Picture, String>, scope: &Scope) -> String {
    let Words { cheapest, counts_moves, .. } = scope.words();
    match (verdict.is_admissible(), verdict.is_consistent(), verdict.exhaustive) {
        (false, ..) => {
            format!(
                "astar with it may return a {} solution than need be.",
                if counts_moves { "longer" } else { "dearer" }
            )
        }
        (true, true, true) => format!("astar with it always returns a {cheapest} solution."),
        (true, false, true) => {
            format!("astar with it still returns a {cheapest} solution, unless you use #:prune 'expanded.")
        }
        (true, _, false) if matches!(scope, Scope::Problem(_)) => {
            "Finding nothing is no proof: the check stopped before it had met every value.".to_owned()
        }
        (true, _, false) => {
            "Finding nothing in a sample is no proof: boards up to 3×3 and 2×5 are checked in full."
                .to_owned()
        }
    }
}

fn overestimate(found: &Overestimate<Picture, String>, words: &Words, is_exhaustive: bool) -> String {
    let ([h, cost], Words { state, step, .. }) = (apart([found.h, found.cost]), words);
    let claim = match found.path.len() {
        0 => format!("It says {h} for the goal itself, which needs no {step}s:"),
        _ if is_exhaustive || words.counts_moves => {
            format!("It says {h} for this {state}, but the true {} is {cost}:", words.cost)
        }
        _ => format!("It says {h} for this {state}, but this path from it costs {cost}:"),
    };
    let (listed, rest) = found.path.split_at(found.path.len().min(MOST_LISTED_ACTIONS));
    let mut path: String =
        listed.chunks(ACTIONS_ON_A_LINE).map(|line| format!("  {}\n", line.join(" "))).collect();
    if !rest.is_empty() {
        path += &format!("  and {} more\n", grouped(rest.len() as u64));
    }
    let lead =
        if path.is_empty() || matches!(found.state, Picture::Board(_)) { "" } else { "by the steps\n" };
    format!("\n{claim}\n{}{lead}{path}", with_arrows(std::slice::from_ref(&found.state)))
}

fn inconsistency(found: &Inconsistency<Picture, String>, words: &Words) -> String {
    let ([before, after], step, action) = (apart(found.h), words.step, &found.action);
    let cost =
        if words.counts_moves { String::new() } else { format!(", which costs {}", number(found.cost)) };
    format!(
        "\nIt falls from {before} to {after} with the one {step} {action}{cost}:\n{}",
        with_arrows(&found.states)
    )
}

/// States, indented, with arrows between them.
fn with_arrows(states: &[Picture]) -> String {
    if let Picture::Board(board) = &states[0]
        && board.shape().cells() > MAX_DRAWN_CELLS
    {
        return format!("  ({} is too large to draw)\n", board.brief());
    }
    let drawings: Vec<String> = states.iter().map(Picture::drawing).collect();
    let height = drawings.iter().map(|drawing| drawing.lines().count()).max().unwrap_or(0);
    let lines = side_by_side(&drawings, |index| if index == height / 2 { "  ->  " } else { "      " });
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

/// Sorts heuristics by the states tested, the fewest first, and gives a row to each.
pub fn ranking(heuristics: &mut [Judged], scope: &Scope) -> Table {
    let tested = |judged: &Judged| judged.trial.map_or(f64::INFINITY, |trial| trial.mean_tested);
    heuristics.sort_by(|a, b| tested(a).total_cmp(&tested(b)));
    let mut table = Table::new(&[
        ("heuristic", Align::Left),
        ("tested", Align::Right),
        (scope.words().cheapest, Align::Right),
        ("admissible", Align::Left),
        ("consistent", Align::Left),
        ("mean", Align::Right),
    ]);
    let yes_or_no = |is_so| Cell::Text(if is_so { "yes" } else { "no" }.to_owned());
    for judged in &*heuristics {
        let cheapest =
            judged.trial.and_then(|trial| Some(format!("{} of {}", trial.cheapest?, trial.samples)));
        table.push(vec![
            Cell::Text(judged.name.clone()),
            Cell::Real(tested(judged), 1),
            cheapest.map_or(Cell::Missing, Cell::Text),
            yes_or_no(judged.verdict.is_admissible()),
            yes_or_no(judged.verdict.is_consistent()),
            Cell::Real(judged.verdict.mean, 2),
        ]);
    }
    table
}
