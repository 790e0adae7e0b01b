//! All searches side by side, grouped by board.

use maud::{Markup, html};
use rustc_hash::FxHashMap;

use super::Numbered;
use super::chart::{Bar, Scale, chart};
use super::pieces::{MAX_SMALL_BOARD, board, outcome_tag, outcome_tone};
use crate::puzzle::Board;
use crate::report::{SearchRecord, grouped, seconds};
use crate::solver::Outcome;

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
                h3 { "Boards that were searched once" }
                (table(part, None))
                (charts(part, scales))
            }
        }
    }
}

fn tested(record: &SearchRecord) -> f64 {
    record.result.counts.tested as f64
}

fn cpu_seconds(record: &SearchRecord) -> f64 {
    record.result.cpu_time.as_secs_f64()
}

/// In the order of each board's first search. A board with another goal is another puzzle.
fn by_board<'a>(searches: &[Numbered<'a>]) -> Vec<Vec<Numbered<'a>>> {
    let mut places = FxHashMap::default();
    let mut groups: Vec<Vec<Numbered>> = Vec::new();
    for &search in searches {
        let place = *places.entry((&search.1.start, &search.1.goal)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(search);
    }
    groups
}

/// What the searches of one board are measured against.
#[derive(Clone, Copy)]
struct Best {
    length: Option<usize>,
    /// None if no search that found a solution tested more.
    tested: Option<u64>,
}

fn one_board(group: &[Numbered], scales: Scales) -> Markup {
    let SearchRecord { start, goal, .. } = group[0].1;
    let solved = || group.iter().map(|search| &search.1.result).filter(|result| result.moves.is_some());
    let counts = || solved().map(|result| result.counts.tested);
    let best = Best {
        length: solved().filter_map(|result| result.moves.as_ref().map(Vec::len)).min(),
        tested: counts().min().filter(|&fewest| counts().any(|count| count > fewest)),
    };
    html! {
        @for part in group.chunks(MAX_ROWS) {
            section.card.group {
                h3 {
                    code { (start.brief()) }
                    @if *goal != Board::goal(goal.shape()) { " " small { "to " code { (goal.brief()) } } }
                }
                div.beside {
                    @if start.cells().len() <= MAX_SMALL_BOARD { (board(start, Some(goal))) }
                    (table(part, Some(best)))
                }
                @if part.iter().any(|search| search.1.result.counts.tested > 0) { (charts(part, scales)) }
            }
        }
    }
}

/// Searches of different boards have no `best`.
fn table(group: &[Numbered], best: Option<Best>) -> Markup {
    let is_one_board = best.is_some();
    let (shortest, fewest) = best.map_or((None, None), |best| (best.length, best.tested));
    html! {
        div.scroll {
            table {
                thead { tr {
                    th { "Search" }
                    @if !is_one_board { th.left { "Board" } }
                    th { "Moves" } th { "Tested" } th.minor { "Generated" } th.minor { "Frontier" } th { "CPU time" }
                } }
                tbody {
                    @for (number, record) in group {
                        @let (result, counts) = (&record.result, record.result.counts);
                        @let is_best = result.outcome == Outcome::Solved && Some(counts.tested) == fewest;
                        tr {
                            th { a href={ "#s" (number) } { small { (number) } (record.name()) } }
                            @if !is_one_board { td.left { code { (record.start.brief()) } } }
                            td {
                                @if let Some(moves) = &result.moves {
                                    @if let Some(shortest) = shortest.filter(|&shortest| shortest < moves.len()) {
                                        @let extra = grouped((moves.len() - shortest) as u64);
                                        small.bad title="more than the shortest found" { "+" (extra) } " "
                                    }
                                    (grouped(moves.len() as u64))
                                } @else {
                                    (outcome_tag(result.outcome))
                                }
                            }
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
            tone: outcome_tone(record.result.outcome),
        })
    };
    html! {
        div.charts {
            (chart("States tested", scales.tested, bars(tested, |count| grouped(count as u64))))
            (chart("CPU time", scales.time, bars(cpu_seconds, seconds)))
        }
    }
}
