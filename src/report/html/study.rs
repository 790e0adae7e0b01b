//! A check or a comparison of heuristics.

use maud::{Markup, html};

use super::chart::{Bar, Scale, chart};
use super::pieces::{board, counted, short};
use super::plot::{Frame, plot};
use crate::report::{Judged, Study, grouped};

pub fn section(study: &Study) -> Markup {
    let boards = study.heuristics.first().map_or(0, |judged| judged.boards);
    let frame = Frame::around(study.heuristics.iter().flat_map(|judged| &judged.plot));
    let names: Vec<&str> = study.heuristics.iter().map(|judged| judged.name.as_str()).collect();
    html! {
        section.card.study {
            h3 {
                span { (names.join(", ")) } " "
                small {
                    @if study.exhaustive { "on all " } @else { "on a sample of " }
                    (grouped(boards)) " solvable " (study.shape) " boards"
                }
            }
            pre.call { (study.call) }
            (table(study))
            @if !study.exhaustive { p.reason { "A sample can show a fault, but finding none in it is no proof." } }
            (race(&study.heuristics))
            div.plots {
                @for judged in &study.heuristics {
                    figure { figcaption { (judged.name) } (plot(&judged.plot, frame)) (counterexample(judged)) }
                }
            }
            p.legend {
                "A dot stands for the boards of one true distance and one value, and grows with their number. "
                "The line joins the mean values. A perfect heuristic would lie on the dashed diagonal; "
                "a red dot above it is an overestimate."
            }
        }
    }
}

fn table(study: &Study) -> Markup {
    let has_race = study.heuristics.iter().any(|judged| judged.race.is_some());
    let verdict = |holds: bool, is_proven: bool| {
        html! {
            @if !holds { span.tag.bad { "no" } }
            @else if is_proven { span.tag.good { "yes" } }
            @else { span.tag.plain { "so far" } }
        }
    };
    html! {
        div.scroll {
            table {
                thead { tr {
                    th { "Heuristic" } th { "Admissible" } th { "Consistent" } th { "0 at the goal" }
                    th { "Overestimates" } th { "Mean" }
                    @if has_race { th { "A* tests" } th { "Shortest" } }
                } }
                tbody {
                    @for judged in &study.heuristics {
                        tr {
                            th { (judged.name) }
                            td { (verdict(judged.admissible, study.exhaustive)) }
                            td { (verdict(judged.consistent, study.exhaustive)) }
                            td { (verdict(judged.zero_at_goal, true)) }
                            td { (counted(judged.overestimates, "board", "boards")) }
                            td { (format!("{:.2}", judged.mean)) }
                            @if let Some(race) = judged.race {
                                td { (grouped(race.mean_tested.round() as u64)) }
                                td { (race.shortest) " of " (race.samples) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn race(heuristics: &[Judged]) -> Markup {
    let bar = |judged: &Judged| {
        judged.race.map(|race| Bar {
            label: if judged.admissible {
                judged.name.clone()
            } else {
                format!("{} (overestimates)", judged.name)
            },
            value: race.mean_tested,
            value_text: grouped(race.mean_tested.round() as u64),
            tone: if judged.admissible { "good" } else { "bad" },
        })
    };
    let most = heuristics.iter().filter_map(bar).map(|bar| bar.value).reduce(f64::max);
    html! {
        @if let Some(most) = most {
            div.charts {
                (chart("Mean states tested by A*", Scale::of_counts(most), heuristics.iter().filter_map(bar)))
            }
        }
    }
}

fn counterexample(judged: &Judged) -> Markup {
    html! {
        @if let Some(example) = &judged.counterexample {
            div.example {
                (board(&example.board, None))
                p {
                    "It gives " b { (short(example.value)) } " for this board, which is "
                    b { (counted(example.distance.into(), "move", "moves")) } " from the goal."
                }
            }
        }
    }
}
