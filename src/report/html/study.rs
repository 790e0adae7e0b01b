//! A check or a comparison of heuristics.

use maud::{Markup, html};

use super::chart::{Bar, Scale, chart};
use super::pieces::{counted, picture, short};
use super::plot::{Frame, plot};
use crate::report::numbers::grouped;
use crate::report::record::{Judged, Study};
use crate::report::verdict::Words;

pub fn section(study: &Study) -> Markup {
    let (first, words) = (&study.heuristics[0].verdict, study.scope.words());
    let frame = Frame::around(study.heuristics.iter().flat_map(|judged| &judged.verdict.plot));
    let names: Vec<&str> = study.heuristics.iter().map(|judged| judged.name.as_str()).collect();
    html! {
        section.card.study {
            h3 {
                span { (names.join(", ")) } " "
                small { (study.scope.describe(first)) }
            }
            pre.call { (study.call) }
            (table(study))
            @if !first.exhaustive { p.reason { "A sample can show a fault, but finding none in it is no proof." } }
            (trial(&study.heuristics))
            div.plots {
                @for judged in &study.heuristics {
                    figure { figcaption { (judged.name) } (plot(&judged.verdict.plot, frame, words.cost)) (counterexample(judged, &words)) }
                }
            }
            p.legend {
                "A dot stands for the " (words.state) "s of one true " (words.cost) " and one value, and grows with their number. "
                "The line joins the mean values. A perfect heuristic would lie on the dashed diagonal; "
                "a red dot above it is an overestimate."
            }
        }
    }
}

fn table(study: &Study) -> Markup {
    let Words { state, counts_moves, .. } = study.scope.words();
    let has_trial = study.heuristics.iter().any(|judged| judged.trial.is_some());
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
                    @if has_trial { th { "A* tests" } th { @if counts_moves { "Shortest" } @else { "Cheapest" } } }
                } }
                tbody {
                    @for judged in &study.heuristics {
                        tr {
                            th { (judged.name) }
                            td { (verdict(judged.verdict.is_admissible(), judged.verdict.exhaustive)) }
                            td { (verdict(judged.verdict.is_consistent(), judged.verdict.exhaustive)) }
                            td { (verdict(judged.verdict.is_zero_at_goal(), true)) }
                            td { (counted(judged.verdict.overestimates, state, &format!("{state}s"))) }
                            td { (format!("{:.2}", judged.verdict.mean)) }
                            @if let Some(trial) = judged.trial {
                                td { (grouped(trial.mean_tested.round() as u64)) }
                                td { @if let Some(count) = trial.cheapest { (count) " of " (trial.samples) } @else { "–" } }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn trial(heuristics: &[Judged]) -> Markup {
    let bar = |judged: &Judged| {
        judged.trial.map(|trial| Bar {
            label: if judged.verdict.is_admissible() {
                judged.name.clone()
            } else {
                format!("{} (overestimates)", judged.name)
            },
            value: trial.mean_tested,
            value_text: grouped(trial.mean_tested.round() as u64),
            tone: if judged.verdict.is_admissible() { "good" } else { "bad" },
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

fn counterexample(judged: &Judged, words: &Words) -> Markup {
    html! {
        @if let Some(example) = &judged.verdict.overestimate {
            div.example {
                (picture(&example.state))
                p {
                    "It gives " b { (short(example.h)) } " for this " (words.state) ", which "
                    @if words.counts_moves {
                        "is " b { (counted(example.cost as u64, "move", "moves")) } " from the goal."
                    } @else {
                        "has a path to a goal that costs " b { (short(example.cost)) } "."
                    }
                }
            }
        }
    }
}
