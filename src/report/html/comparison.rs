//! All searches side by side, grouped by board.

use maud::{Markup, html};
use rustc_hash::FxHashMap;

use super::chart::{Bar, Scale, chart};
use super::pieces::{MAX_SMALL_BOARD, Numbered, board, outcome_tag, outcome_tone, picture};
use crate::puzzle::Board;
use crate::report::numbers::{grouped, number, seconds};
use crate::report::record::{Cost, SearchRecord, Subject};
use crate::search::Outcome;

/// More go on to another card, which a browser need not lay out until it is in view.
const MAX_ROWS: usize = 40;

/// Every chart has the same two, so that bars compare from board to board.
#[derive(Clone, Copy)]
struct Scales {
    tested: Scale,
    time: Scale,
}

pub fn sections(searches: &[Numbered]) -> Markup {
    let most = |measure: fn(&SearchRecord) -> f64| {
        searches.iter().map(|search| measure(search.1)).fold(0.0, f64::max)
    };
    let scales =
        Scales { tested: Scale::of_counts(most(tested)), time: Scale::of_seconds(most(cpu_seconds)) };
    let (mut groups, singles): (Vec<_>, Vec<_>) =
        by_board(searches).into_iter().partition(|group| group.len() > 1);
    let mut singles = singles.concat();
    if singles.len() == 1 {
        groups.push(std::mem::take(&mut singles));
    }
    html! {
        @for group in &groups { (one_board(group, scales)) }
        @for part in singles.chunks(MAX_ROWS) {
            section.card.group {
                h3 { @if part.iter().any(is_problem) { "Problems" } @else { "Boards" } " that were searched once" }
                (table(part, None))
                (charts(part, scales))
            }
        }
    }
}

fn is_problem(search: &Numbered) -> bool {
    matches!(search.1.subject, Subject::Problem { .. })
}

fn tested(record: &SearchRecord) -> f64 {
    record.counts.tested as f64
}

fn cpu_seconds(record: &SearchRecord) -> f64 {
    record.cpu_time.as_secs_f64()
}

/// In the order of each board's first search. A board with another goal or other costs is another puzzle.
fn by_board<'a>(searches: &[Numbered<'a>]) -> Vec<Vec<Numbered<'a>>> {
    let mut places = FxHashMap::default();
    let mut groups: Vec<Vec<Numbered>> = Vec::new();
    for &search in searches {
        let place = *places.entry(search.1.subject.key()).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(search);
    }
    groups
}

/// What the searches of one board are measured against.
#[derive(Clone, Copy)]
struct Best {
    cost: Option<f64>,
    /// None if no search that found a solution tested more.
    tested: Option<u64>,
}

fn one_board(group: &[Numbered], scales: Scales) -> Markup {
    let subject = &group[0].1.subject;
    let solved = || group.iter().map(|search| search.1).filter(|record| record.cost.is_some());
    let counts = || solved().map(|result| result.counts.tested);
    let best = Best {
        cost: solved().filter_map(|record| record.cost.as_ref().map(Cost::real)).reduce(f64::min),
        tested: counts().min().filter(|&fewest| counts().any(|count| count > fewest)),
    };
    html! {
        @for part in group.chunks(MAX_ROWS) {
            section.card.group {
                h3 {
                    code { (subject.title()) }
                    @if let Subject::Board { goal, prices, .. } = subject {
                        @if *goal != Board::goal(goal.shape()) { " " small { "to " code { (goal.brief()) } } }
                        @if let Some(prices) = prices { " " small { "with the costs of " code { (prices) } } }
                    }
                }
                div.beside {
                    @match subject {
                        Subject::Board { start, goal, .. } => @if start.cells().len() <= MAX_SMALL_BOARD { (board(start, Some(goal))) },
                        Subject::Problem { start, .. } => figure.start { (picture(start)) },
                    }
                    (table(part, Some(best)))
                }
                @if part.iter().any(|search| search.1.counts.tested > 0) { (charts(part, scales)) }
            }
        }
    }
}

/// Searches of different boards have no `best`.
fn table(group: &[Numbered], best: Option<Best>) -> Markup {
    let is_one_board = best.is_some();
    let (cheapest, fewest) = best.map_or((None, None), |best| (best.cost, best.tested));
    let has_costs = group.iter().any(|search| search.1.notable_cost().is_some());
    let has_problems = group.iter().any(is_problem);
    let excess = |record: &SearchRecord| {
        let extra = record.cost.as_ref().zip(cheapest).map(|(cost, cheapest)| cost.real() - cheapest);
        let written = |extra: f64| if has_costs { number(extra) } else { grouped(extra as u64) };
        html! {
            @if let Some(extra) = extra.filter(|&extra| crate::lab::exceeds(extra, 0.0)) {
                small.bad title={ "more than the " @if has_costs { "cheapest" } @else { "shortest" } " found" } { "+" (written(extra)) } " "
            }
        }
    };
    html! {
        div.scroll {
            table {
                thead { tr {
                    th { "Search" }
                    @if !is_one_board { th.left { @if has_problems { "Problem" } @else { "Board" } } }
                    th { @if has_problems { "Steps" } @else { "Moves" } }
                    @if has_costs { th { "Cost" } }
                    th { "Tested" } th.minor { "Generated" } th.minor { "Frontier" } th { "CPU time" }
                } }
                tbody {
                    @for (number, record) in group {
                        @let counts = record.counts;
                        @let is_best = record.outcome == Outcome::Solved && Some(counts.tested) == fewest;
                        tr {
                            th { a href={ "#s" (number) } { small { (number) } (record.name()) } }
                            @if !is_one_board { td.left { code { (record.subject.title()) } } }
                            td {
                                @if let Some(length) = record.length() {
                                    @if !has_costs { (excess(record)) }
                                    (grouped(length as u64))
                                } @else {
                                    (outcome_tag(record.outcome))
                                }
                            }
                            @if has_costs { td { @if let Some(cost) = &record.cost { (excess(record)) (cost) } } }
                            @let tested = grouped(counts.tested);
                            td { @if is_best { mark title="the fewest" { (tested) } } @else { (tested) } }
                            td.minor { (grouped(counts.generated)) }
                            td.minor { (grouped(counts.max_frontier)) }
                            td { (seconds(cpu_seconds(record))) }
                        }
                    }
                }
            }
        }
    }
}

fn charts(group: &[Numbered], scales: Scales) -> Markup {
    let bars = |measure: fn(&SearchRecord) -> f64, written: fn(f64) -> String| {
        group.iter().map(move |(number, record)| Bar {
            label: format!("{number}\u{2002}{}", record.name()),
            value: measure(record),
            value_text: written(measure(record)),
            tone: outcome_tone(record.outcome),
        })
    };
    html! {
        div.charts {
            (chart("States tested", scales.tested, bars(tested, |count| grouped(count as u64))))
            (chart("CPU time", scales.time, bars(cpu_seconds, seconds)))
        }
    }
}
