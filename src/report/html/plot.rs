//! A heuristic's value against the true cost.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::pieces::short;
use crate::lab::PlotPoint;

// In pixels.
const WIDTH: f64 = 340.0;
const HEIGHT: f64 = 300.0;
const LEFT: f64 = 50.0;
const RIGHT: f64 = WIDTH - 14.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = HEIGHT - 38.0;
/// Where the marks stand for values that are off the scale.
const ABOVE: f64 = 8.0;

/// Points that are closer than this share of an axis make one dot.
const BINS: f64 = 96.0;
/// A value above this many times the greatest cost would flatten the rest of a plot.
const MOST_VALUE_PER_COST: f64 = 5.0;
/// The axes reach a little beyond the last point.
const SLACK: f64 = 1.04;

/// The ends of the axes.
#[derive(Clone, Copy)]
pub struct Frame {
    cost: f64,
    value: f64,
}

impl Frame {
    /// The frame that the plots of one study share. Values far above any cost are off its scale.
    pub fn around<'a>(plots: impl Iterator<Item = &'a [PlotPoint]> + Clone) -> Frame {
        let costs = plots.clone().flatten().map(|point| point.cost);
        let cost = costs.filter(|&cost| cost > 0.0).reduce(f64::max).unwrap_or(1.0);
        let most = cost * MOST_VALUE_PER_COST;
        let values = plots.filter(|points| !is_mostly_above(points, most)).flatten().map(|point| point.h);
        Frame { cost: cost * SLACK, value: values.filter(|&h| h <= most).fold(cost, f64::max) * SLACK }
    }

    /// The frame for one heuristic: this one, unless most of its values are off the scale.
    pub fn suited_to(self, points: &[PlotPoint]) -> Frame {
        let greatest = points.iter().map(|point| point.h).filter(|h| h.is_finite()).fold(0.0, f64::max);
        match is_mostly_above(points, self.value) {
            true => Frame { value: (greatest * SLACK).min(f64::MAX), ..self },
            false => self,
        }
    }

    pub fn holds(self, points: &[PlotPoint]) -> bool {
        points.iter().all(|point| point.h <= self.value)
    }

    fn x(self, cost: f64) -> f64 {
        tenths(LEFT + cost / self.cost * (RIGHT - LEFT))
    }

    fn y(self, value: f64) -> f64 {
        tenths(BOTTOM - value / self.value * (BOTTOM - TOP))
    }
}

/// Of the states with a finite h.
fn is_mostly_above(points: &[PlotPoint], value: f64) -> bool {
    let states = |is_above: bool| -> u64 {
        points
            .iter()
            .filter(|point| point.h.is_finite() && (point.h > value) == is_above)
            .map(|point| point.states)
            .sum()
    };
    states(true) > states(false)
}

fn tenths(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

/// Round numbers from 0 to `end`, eight at most, with their labels.
fn ticks(end: f64) -> impl Iterator<Item = (f64, String)> {
    let power = 10f64.powf((end / 7.0).log10().floor());
    let stride =
        [1.0, 2.0, 5.0].into_iter().find(|factor| end / (factor * power) <= 7.0).unwrap_or(10.0) * power;
    let label = move |value: f64| match value == 0.0 || stride > 9e-5 && end < 1e5 {
        true => short(value),
        false => format!("{value:.1e}").replace(".0e", "e"),
    };
    (0..=((end / stride) as u32).min(7))
        .map(move |tick| f64::from(tick) * stride)
        .map(move |value| (value, label(value)))
}

/// Some states, with their mean cost and their mean value.
#[derive(Clone, Copy, Default)]
struct Dot {
    states: f64,
    cost: f64,
    value: f64,
}

fn dots_by<Key: Ord>(points: &[PlotPoint], key: impl Fn(&PlotPoint) -> Key) -> BTreeMap<Key, Dot> {
    let mut dots = BTreeMap::<Key, Dot>::new();
    for point in points.iter().filter(|point| point.states > 0) {
        let (dot, states) = (dots.entry(key(point)).or_default(), point.states as f64);
        dot.states += states;
        dot.cost += states * point.cost;
        dot.value += states * point.h;
    }
    for dot in dots.values_mut() {
        (dot.cost, dot.value) = (dot.cost / dot.states, dot.value / dot.states);
    }
    dots
}

/// The line through the mean values. It breaks where a mean is off the scale.
fn mean_line<'a>(columns: impl Iterator<Item = &'a Dot>, frame: Frame) -> String {
    let (mut line, mut command) = (String::new(), 'M');
    for mean in columns {
        if mean.value <= frame.value {
            line += &format!("{command}{} {}", frame.x(mean.cost), frame.y(mean.value));
        }
        command = if mean.value <= frame.value { 'L' } else { 'M' };
    }
    line
}

pub fn plot(points: &[PlotPoint], frame: Frame, cost: &str) -> Markup {
    let column = |point: &PlotPoint| (point.cost / frame.cost * BINS) as u32;
    let row = |point: &PlotPoint| (point.h <= frame.value).then(|| (point.h / frame.value * BINS) as u32);
    let dots = dots_by(points, |point| (point.is_overestimate, column(point), row(point)));
    let columns = dots_by(points, column);
    let most = dots.values().map(|dot| dot.states).fold(1.0, f64::max);
    let greatest_radius = ((RIGHT - LEFT) / columns.len() as f64 / 2.0).clamp(2.0, 5.0);
    let radius = |dot: &Dot| tenths(1.1 + (greatest_radius - 1.1) * (dot.states / most).cbrt());
    let is_only_infinite = points.iter().all(|point| point.h <= frame.value || point.h.is_infinite());
    html! {
        svg.plot viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label={ "h by true " (cost) } {
            @for (value, label) in ticks(frame.value) {
                path.grid d={ "M" (LEFT) " " (frame.y(value)) "H" (RIGHT) } {}
                text x=(LEFT - 8.0) y=(frame.y(value) + 4.0) text-anchor="end" { (label) }
            }
            @if !frame.holds(points) {
                text x=(LEFT - 8.0) y=(ABOVE + 4.0) text-anchor="end" { @if is_only_infinite { "∞" } @else { "more" } }
            }
            @for (cost, label) in ticks(frame.cost) {
                text x=(frame.x(cost)) y=(BOTTOM + 17.0) text-anchor="middle" { (label) }
            }
            text x=((LEFT + RIGHT) / 2.0) y=(HEIGHT - 4.0) text-anchor="middle" { "true " (cost) }
            text x="2" y=((TOP + BOTTOM) / 2.0 + 4.0) { "h" }
            path.diagonal d={ "M" (LEFT) " " (BOTTOM) "L" (RIGHT) " " (frame.y(frame.cost)) } {}
            @for (&(is_over, _, row), dot) in &dots {
                @let x = frame.x(dot.cost);
                @match row {
                    Some(_) => circle class=[is_over.then_some("over")] cx=(x) cy=(frame.y(dot.value)) r=(radius(dot)) {},
                    None => path.over.clipped d={ "M" (x) " " (ABOVE - 4.0) "l4 7h-8z" } {},
                }
            }
            path.mean d=(mean_line(columns.values(), frame)) {}
        }
    }
}
