//! The page of `--report`: what needs the teacher's eye, the class's commonest mistakes, the grade sheet,
//! and everybody's feedback.

use std::cmp::Reverse;

use indexmap::IndexMap;
use maud::{Markup, PreEscaped, html};

use super::marks::{CheckMark, Concern, Marks, Row};
use crate::report::{number, page};

const TITLE: &str = "Marks";

/// The title is within so many bytes of a page's start.
pub const HEAD_BYTES: u64 = 2000;

const MAX_MISTAKES: usize = 10;

/// What this page needs beyond the style of Taquin's reports.
const STYLE: &str = "
.concerns th, .concerns td, .mistakes td { vertical-align: baseline; }
.concerns th { width: 30%; overflow-wrap: anywhere; }
.concerns + h3 { margin-top: 1.3rem; }
.mistakes :is(td, th):first-child { width: 5.5rem; min-width: 0; padding-left: 0; text-align: right; }
.mistakes summary { margin-top: 0; font-size: .85rem; }
.mistakes a { margin-right: .8em; font-size: .85rem; }
.sheet thead th { vertical-align: bottom; }
.sheet thead span { display: inline-block; max-height: 9rem; writing-mode: vertical-rl; rotate: 180deg; text-align: left; white-space: normal; }
.sheet tr > :nth-child(n + 3):not(.left) { text-align: center; }
.sheet tbody th { overflow-wrap: anywhere; }
.feedback pre { margin-bottom: .6rem; }
.feedback pre.error { margin-bottom: .6rem; }
";

/// Whether a file that starts with these bytes is such a page, from an earlier run.
pub fn is_of_marks(head: &[u8]) -> bool {
    String::from_utf8_lossy(head).contains(&format!("<title>{TITLE}</title>"))
}

/// `titles` are those of the checks.
pub fn html(titles: &[String], rows: &[Row]) -> String {
    let mistakes = commonest_mistakes(rows);
    let body = html! {
        style { (PreEscaped(STYLE)) }
        main {
            h2 { "Needs your eye" }
            section.card { (concerns(rows)) }
            @if !mistakes.is_empty() {
                h2 { "The commonest mistakes" }
                section.card { (mistakes_table(&mistakes, rows)) }
            }
            h2 { "Grade sheet" }
            section.card { (sheet(titles, rows)) }
            h2 { "Feedback" }
            @for (index, row) in rows.iter().enumerate() { (feedback(index, row)) }
        }
        footer { p { "Written by Taquin " (env!("CARGO_PKG_VERSION")) "." } }
    };
    page(TITLE, summary(rows), body)
}

fn marked(rows: &[Row]) -> Vec<&Marks> {
    rows.iter().filter_map(|row| row.marks.as_ref().ok()).collect()
}

fn summary(rows: &[Row]) -> Markup {
    let marked = marked(rows);
    let mut scores: Vec<f64> = marked.iter().map(|marks| marks.score()).collect();
    scores.sort_by(f64::total_cmp);
    let full = marked.iter().filter(|marks| marks.is_full()).count();
    html! {
        p.lede {
            @match (rows, &marked[..]) {
                (_, []) => { "Nothing was marked." }
                ([_], [only]) => { "One submission, with " (only.out_of()) "." }
                (_, [first, ..]) => {
                    @let median = (scores[scores.len() / 2] + scores[(scores.len() - 1) / 2]) / 2.0;
                    (rows.len()) " submissions, " (full) " with full marks"
                    @if marked.len() < rows.len() { " and " b { (rows.len() - marked.len()) " not marked" } }
                    ". The median is " (number(median)) " of " (number(first.max_score())) "."
                }
            }
        }
    }
}

fn link(index: usize, row: &Row) -> Markup {
    html! { a href={ "#submission-" (index + 1) } { (row.name) } }
}

fn concerns(rows: &[Row]) -> Markup {
    let mut not_marked = Vec::new();
    let mut rivals = Vec::new();
    let mut out_of_time = Vec::new();
    let mut others = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        if let Err(reason) = &row.marks {
            not_marked.push((index, reason));
        }
        for remark in &row.remarks {
            match remark.concern {
                Concern::Rivals => rivals.push((index, &remark.text)),
                Concern::Time => out_of_time.push((index, &remark.text)),
                Concern::Other => others.push((index, &remark.text)),
            }
        }
    }
    let groups =
        [("Not marked", not_marked), ("Rival files", rivals), ("Out of time", out_of_time), ("Also", others)];
    html! {
        @if groups.iter().all(|(_, students)| students.is_empty()) {
            p.reason { "Nothing. All of the work was marked, with no rival files, and within the time." }
        }
        @for (heading, students) in groups.iter().filter(|(_, students)| !students.is_empty()) {
            h3 { (heading) span.tag { (students.len()) } }
            table.concerns { tbody {
                @for &(index, text) in students {
                    tr {
                        th { (link(index, &rows[index])) }
                        td.left { (text) }
                        td { @if let Ok(marks) = &rows[index].marks { (marks.out_of()) } }
                    }
                }
            } }
        }
    }
}

/// A mistake as several students can make it.
#[derive(PartialEq, Eq, Hash)]
struct Mistake<'a> {
    /// The title of the check that has found it.
    check: &'a str,
    cause: Option<&'a str>,
}

/// Each with the numbers of the rows that have it. A check that only suffers from another's fault is left out.
fn commonest_mistakes(rows: &[Row]) -> IndexMap<Mistake<'_>, Vec<usize>> {
    let mut mistakes: IndexMap<Mistake, Vec<usize>> = IndexMap::new();
    for (index, row) in rows.iter().enumerate() {
        let Ok(marks) = &row.marks else { continue };
        let (errors, _) = marks.errors_and_other_notes();
        // Once a definition has failed, those that need it fail too.
        if let Some(error) = errors.first() {
            mistakes
                .entry(Mistake { check: "loading", cause: error.mistake.as_deref() })
                .or_default()
                .push(index);
        }
        for check in marks.failed_checks().into_iter().filter(|check| !check.is_hidden) {
            mistakes
                .entry(Mistake { check: &check.title, cause: check.cause.as_deref() })
                .or_default()
                .push(index);
        }
    }
    mistakes.sort_by_key(|_, students| Reverse(students.len()));
    mistakes.truncate(MAX_MISTAKES);
    mistakes
}

fn mistakes_table(mistakes: &IndexMap<Mistake, Vec<usize>>, rows: &[Row]) -> Markup {
    let class_size = marked(rows).len();
    html! {
        table.mistakes { thead { tr { th { "students" } th.left { "the check that fails, and why" } } } tbody {
            @for (mistake, students) in mistakes {
                tr {
                    td { b { (students.len()) } small { " of " (class_size) } }
                    td.left {
                        b { (mistake.check) }
                        @if let Some(cause) = mistake.cause { ": " (cause) }
                        details {
                            summary { "Who" }
                            @for &index in students { (link(index, &rows[index])) " " }
                        }
                    }
                }
            }
        } }
    }
}

fn sheet(titles: &[String], rows: &[Row]) -> Markup {
    let marked = marked(rows);
    let passes = |check: usize| {
        let outcomes = marked.iter().filter_map(|marks| marks.checks.get(check));
        outcomes.filter(|outcome| outcome.fault.is_none() && !outcome.is_given()).count()
    };
    html! {
        div.scroll tabindex="0" { table.sheet {
            thead { tr { th { "submission" } th { "score" } @for title in titles { th { span { (title) } } } } }
            tbody {
                @for (index, row) in rows.iter().enumerate() {
                    tr {
                        th { (link(index, row)) }
                        @if let Ok(marks) = &row.marks {
                            td { b { (number(marks.score())) } }
                            @for check in &marks.checks {
                                td { (points(check)) }
                            }
                        } @else {
                            td {}
                            td.left colspan=(titles.len()) { small { (row.note()) } }
                        }
                    }
                }
                tr {
                    th { small { "how many of " (marked.len()) " pass" } }
                    td {}
                    @for check in 0..titles.len() { td { small { (passes(check)) } } }
                }
            }
        } }
    }
}

fn points(check: &CheckMark) -> Markup {
    html! {
        @if check.fault.is_some() {
            span.tag.bad { "0" }
        } @else if check.is_given() {
            span.tag title="given unchecked" { (number(check.points)) }
        } @else {
            (number(check.points))
        }
    }
}

fn feedback(index: usize, row: &Row) -> Markup {
    html! {
        section.card.feedback id={ "submission-" (index + 1) } {
            @match &row.marks {
                Ok(marks) => {
                    h3 { span { (row.name) } span.tag.good[marks.is_full()].bad[!marks.is_full()] { (marks.out_of()) } }
                    (faults_and_notes(marks))
                }
                Err(reason) => {
                    h3 { span { (row.name) } span.tag { "not marked" } }
                    p.reason { (reason) }
                }
            }
            @for remark in &row.remarks { p.reason { (remark.text) } }
        }
    }
}

/// Nothing is folded away here, so that it is all on paper too.
fn faults_and_notes(marks: &Marks) -> Markup {
    let (errors, notes) = marks.errors_and_other_notes();
    html! {
        @if !errors.is_empty() { h4 { "Mend this first" } }
        @for error in errors { pre.call.error { (error.text) } }
        // The effects of one mistake often have the same words, which are then given once.
        @for alike in marks.failed_checks().chunk_by(|a, b| a.fault == b.fault) {
            h4 {
                (alike.iter().map(|check| check.title.as_str()).collect::<Vec<_>>().join(", "))
                " " small { "0 of " (number(alike.iter().map(|check| check.points).sum())) }
            }
            pre.call { (alike[0].fault.as_deref().unwrap_or_default()) }
        }
        @if marks.is_full() { p.reason { "No fault was found." } }
        @if !notes.is_empty() { h4 { "Notes" } }
        @for note in notes { pre.call { (note.text) } }
    }
}
