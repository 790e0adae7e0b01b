//! The search on the map: the searches of one grid or graph side by side, as they stood at their ends.
//! `map.js` replays them under one slider.
//!
//! | File | Holds |
//! |---|---|
//! | `grid`, `graph` | the two kinds of picture |
//! | `graph_layout`, `geometry` | where a graph's nodes, edges and labels go |
//! | `steps`, `exam` | a graph's table of steps, and the exam's question to which it is the key |
//! | `replay` | a search's trail, as the picture shows it and as the script reads it |

mod exam;
mod geometry;
mod graph;
mod graph_layout;
mod grid;
mod replay;
mod steps;

use maud::{Markup, html};
use rustc_hash::FxHashMap;

use super::pieces::{Numbered, by_subject, counted, outcome_words};
use crate::grid::Grid;
use crate::report::log::Log;
use crate::report::map::{GraphMap, Ground, SearchMap};
use crate::report::numbers::grouped;
use crate::report::record::SearchRecord;
use graph::GraphPicture;
use replay::{Detail, bound_words};

/// More searches of one problem go on to another figure.
const MOST_SIDE_BY_SIDE: usize = 8;

/// In pixels: what the pictures of one figure share on a laptop's screen, and what a panel's words take.
const ROOM_ACROSS: f64 = 980.0;
const ROOM_DOWN: f64 = 680.0;
const WORDS_HEIGHT: f64 = 70.0;

/// One search in a figure.
#[derive(Clone, Copy)]
struct Panel<'a> {
    number: u64,
    record: &'a SearchRecord,
    map: &'a SearchMap,
}

/// Where the page has a search's map.
pub enum MapPlacement {
    /// In the search's own section.
    Alone(Markup),
    /// In the comparison, in the figure that begins with the search of this number.
    SideBySide(u64),
    /// Nowhere, since it would be the same as that of the search of this number.
    SameAs(u64),
    LeftOut,
}

/// The figures of a page, by the numbers of their searches.
#[derive(Default)]
pub struct Maps {
    placements: FxHashMap<u64, MapPlacement>,
    shared: FxHashMap<u64, Markup>,
    /// What the figures for the comparison take.
    pub shared_bytes: usize,
}

impl Maps {
    /// Draws as many as fit in `room` bytes, the latest first.
    pub fn draw(log: &Log, searches: &[Numbered], mut room: usize) -> Maps {
        let mut maps = Maps::default();
        let mut figures: Vec<Vec<Panel>> = Vec::new();
        for group in by_subject(searches) {
            let mut panels: Vec<Panel> = Vec::new();
            for (number, record) in group {
                let Some(map) = log.map(number) else { continue };
                let panel = Panel { number, record, map };
                if let Some(twin) = panels.iter().find(|earlier| earlier.looks_like(&panel)) {
                    maps.placements.insert(number, MapPlacement::SameAs(twin.number));
                } else {
                    panels.push(panel);
                }
            }
            // A search that was not recorded has no graph to stand beside the others'.
            let is_undrawn = |panel: &Panel| matches!(panel.map.ground, Ground::LargeGraph);
            figures.extend(panels.extract_if(.., |panel| is_undrawn(panel)).map(|panel| vec![panel]));
            figures.extend(panels.chunks(MOST_SIDE_BY_SIDE).map(<[Panel]>::to_vec));
        }
        figures.sort_by_key(|panels| panels.last().map(|panel| panel.number));

        let mut misfits = 0;
        for panels in figures.iter().rev() {
            // Drawing takes time, so a page that has refused a few figures is taken to be full.
            let figure = if misfits < 3 { fitting_figure(panels, room) } else { None };
            match &figure {
                Some(figure) => room -= figure.0.len(),
                None => misfits += 1,
            }
            maps.place(panels, figure);
        }
        maps
    }

    fn place(&mut self, panels: &[Panel], figure: Option<Markup>) {
        let first = panels[0].number;
        let numbers = panels.iter().map(|panel| panel.number);
        match figure {
            None => self.placements.extend(numbers.map(|number| (number, MapPlacement::LeftOut))),
            Some(figure) if panels.len() == 1 => {
                self.placements.insert(first, MapPlacement::Alone(figure));
            }
            Some(figure) => {
                self.shared_bytes += figure.0.len();
                self.shared.insert(first, figure);
                self.placements.extend(numbers.map(|number| (number, MapPlacement::SideBySide(first))));
            }
        }
    }

    /// Nothing for a search that has no map.
    pub fn placement(&self, number: u64) -> Option<&MapPlacement> {
        self.placements.get(&number)
    }

    /// The figure of several searches that begins with this one.
    pub fn shared_figure(&self, number: u64) -> Option<&Markup> {
        self.shared.get(&number)
    }
}

/// The figure with as much of its replay as fits.
fn fitting_figure(panels: &[Panel], room: usize) -> Option<Markup> {
    for detail in [Detail::Values, Detail::Steps, Detail::None] {
        let figure = match &panels[0].map.ground {
            Ground::Grid(grid) => grid_figure(panels, grid, detail)?,
            Ground::Graph(graph) => graph_figure(panels, graph, detail)?,
            Ground::LargeGraph => html! {
                p.elsewhere { "So large a graph is drawn and replayed only with " code { "#:record #t" } "." }
            },
        };
        if figure.0.len() <= room {
            return Some(figure);
        }
    }
    None
}

fn grid_figure(panels: &[Panel], grid: &Grid, detail: Detail) -> Option<Markup> {
    if grid.cell_count() > grid::MOST_DRAWN_CELLS {
        return None;
    }
    let id = format!("map{}", panels[0].number);
    let ground_id = format!("{id}-ground");
    let columns = best_columns(panels.len(), grid.cols() as f64 / grid.rows() as f64);
    let phone_columns = if grid.cols() <= 50 { columns.min(2) } else { 1 };
    let is_recorded = panels.iter().any(|panel| panel.map.trail.is_some());
    Some(html! {
        figure.map.of-grid.replayed[is_recorded && detail != Detail::None] id=(id)
            data-rows=(grid.rows()) data-cols=(grid.cols())
            style={ "--columns:" (columns) ";--phone-columns:" (phone_columns) ";" (grid::measures(grid, columns)) } {
            (grid::ground(grid, &ground_id))
            div.panels {
                @for panel in panels {
                    (panel.framed(panels, detail, grid::picture(grid, &ground_id, panel.map), html! {}))
                }
            }
            p.key { (grid::key(grid, panels)) (search_key(panels)) }
            (remarks(panels, detail))
        }
    })
}

fn graph_figure(panels: &[Panel], graph: &GraphMap, detail: Detail) -> Option<Markup> {
    let picture = GraphPicture::new(graph, panels)?;
    let is_beside_table = panels.len() == 1 && picture.width() <= 0.8 * ROOM_ACROSS;
    let columns = if picture.width() <= 1.1 * ROOM_ACROSS { panels.len().min(2) } else { 1 };
    let is_fit_for_an_exam = graph.names.len() <= exam::MOST_NODES && detail == Detail::Values;
    Some(html! {
        figure.map.of-graph.replayed[detail != Detail::None].beside-table[is_beside_table]
            id={ "map" (panels[0].number) } style={ "--columns:" (columns) ";--width:" (picture.width()) "px;--height:" (picture.height()) "px" } {
            @if is_fit_for_an_exam {
                div.questions { @for panel in panels { (exam::question(graph, &picture, panel)) } }
            }
            div.panels {
                @for panel in panels {
                    @let table = if detail == Detail::Values { steps::table(graph, panel) } else { html! {} };
                    (panel.framed(panels, detail, picture.searched(panel.map), table))
                }
            }
            p.key { (picture.key()) (search_key(panels)) @if detail == Detail::Values { (steps::key(panels)) } }
            (remarks(panels, detail))
            @if is_fit_for_an_exam {
                label.exam { input type="checkbox"; " Print only this, as an exam: the question, then its key on a new sheet" }
            }
        }
    })
}

/// The number of pictures in a row at which each is largest, of those that fill their rows about evenly.
fn best_columns(panels: usize, aspect: f64) -> usize {
    let width = |columns: usize| {
        let height = ROOM_DOWN / panels.div_ceil(columns) as f64 - WORDS_HEIGHT;
        (ROOM_ACROSS / columns as f64).min(height * aspect)
    };
    let even = (1..=panels).map(|rows| panels.div_ceil(rows)).filter(|&columns| columns <= 4);
    // A single row is easier to compare, and worth a little size.
    let worth = |columns: usize| width(columns) * if columns == panels { 1.2 } else { 1.0 };
    even.max_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(1)
}

impl Panel<'_> {
    /// A program often repeats a search, as when it prints a table and then shows one solution.
    fn looks_like(&self, other: &Panel) -> bool {
        let steps = |map: &SearchMap| replay::script_data(map.trail.as_ref()?, Detail::Values);
        self.record.counts == other.record.counts
            && self.record.outcome == other.record.outcome
            && self.map.path == other.map.path
            && self.record.name() == other.record.name()
            && steps(self.map) == steps(other.map)
    }

    /// `panels` are all those of its figure.
    fn framed(&self, panels: &[Panel], detail: Detail, picture: Markup, table: Markup) -> Markup {
        let replay = self.map.trail.as_ref().and_then(|trail| replay::script_data(trail, detail));
        let has_costs = panels.iter().any(|panel| panel.record.notable_cost().is_some());
        html! {
            div.panel data-replay=[replay] {
                h5 { a href={ "#s" (self.number) } { small { (self.number) } " " (self.record.name()) } }
                div.sheet { (picture) }
                p.tally { (self.tally(has_costs)) }
                (table)
            }
        }
    }

    /// How the search ended, in a few words.
    fn tally(&self, has_costs: bool) -> Markup {
        html! {
            b { (grouped(self.record.counts.expanded)) } " expanded · "
            @match self.record.length() {
                Some(length) => {
                    (counted(length as u64, "step", "steps"))
                    @if let Some(cost) = self.record.cost.as_ref().filter(|_| has_costs) { ", cost " (cost) }
                }
                None => (outcome_words(self.record)),
            }
        }
    }
}

/// The part of the key that grids and graphs share.
fn search_key(panels: &[Panel]) -> Markup {
    html! {
        @if panels.iter().any(|panel| panel.map.trail.is_some()) {
            span { i.swatch.wave {} " expanded, from first to last" }
            span { i.swatch.fringe {} " frontier" }
            span.when-live { i.swatch.current {} " just taken, with its path" }
        }
        @if panels.iter().any(|panel| !panel.map.path.is_empty()) { span { i.swatch.route {} " solution" } }
    }
}

/// What the pictures leave out.
fn remarks(panels: &[Panel], detail: Detail) -> Markup {
    html! {
        @for panel in panels {
            @if let Some(remark) = trail_remark(panel.map) {
                p.legend { @if panels.len() > 1 { b { (panel.record.name()) } ": " } (remark) }
            }
        }
        @if panels.iter().any(|panel| panel.map.trail.is_none()) {
            p.legend { "A search of so large a grid is drawn and replayed only with " code { "#:record #t" } "." }
        }
        @match detail {
            Detail::Values => {}
            Detail::Steps => p.legend { "The page has no room for each step's g, h and f." },
            Detail::None => p.legend { "The page has no room for the replay." },
        }
    }
}

fn trail_remark(map: &SearchMap) -> Option<String> {
    let trail = map.trail.as_ref()?;
    let mut sentences = Vec::new();
    match trail.rounds.last() {
        Some(round) if trail.earlier_expansions > 0 => sentences.push(format!(
            "The picture and the replay show only the last round, with {}. The rounds before it expanded {}.",
            bound_words(round.bound),
            counted(trail.earlier_expansions, "state", "states"),
        )),
        Some(_) if trail.rounds.len() > 1 => {
            sentences.push(format!("It began afresh in each of {} rounds.", trail.rounds.len()));
        }
        _ => {}
    }
    if trail.is_cut {
        let steps = grouped(trail.steps.len() as u64);
        let shown =
            if trail.expanded_later.is_empty() { "shading and the replay have" } else { "replay has" };
        sentences.push(format!("The {shown} only the first {steps} steps."));
        if !map.is_asked() {
            sentences.push("#:record #t keeps more.".to_owned());
        }
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
