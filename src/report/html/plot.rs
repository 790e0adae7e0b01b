//! A heuristic's value against the true distance.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::pieces::short;
use crate::lab::PlotPoint;

// In pixels.
const WIDTH: f64 = 340.0;
const HEIGHT: f64 = 290.0;
const LEFT: f64 = 42.0;
const RIGHT: f64 = WIDTH - 10.0;
const TOP: f64 = 8.0;
const BOTTOM: f64 = HEIGHT - 38.0;

/// Values that are closer than this share of the height make one dot.
const ROWS: f64 = 64.0;
/// A value above this many times the greatest distance is drawn at the top edge.
const MOST_VALUE_PER_DISTANCE: f64 = 5.0;

/// The ends of the axes, which the plots of one study share.
#[derive(Clone, Copy)]
pub struct Frame {
    distance: f64,
    value: f64,
}

impl Frame {
    pub fn around<'a>(points: impl Iterator<Item = &'a PlotPoint> + Clone) -> Frame {
        let distance = points.clone().map(|point| point.cost).fold(1.0, f64::max);
        let value =
            points.map(|point| point.h).fold(distance, f64::max).min(distance * MOST_VALUE_PER_DISTANCE);
        Frame { distance: distance + 1.0, value: value + 1.0 }
    }

    fn x(self, distance: f64) -> f64 {
        tenths(LEFT + distance / self.distance * (RIGHT - LEFT))
    }

    fn y(self, value: f64) -> f64 {
        tenths(BOTTOM - value.min(self.value) / self.value * (BOTTOM - TOP))
    }
}

fn tenths(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

/// Round numbers from 0 to `end`, eight at most.
fn ticks(end: f64) -> impl Iterator<Item = f64> {
    let power = 10f64.powf((end / 7.0).log10().floor().max(0.0));
    let stride =
        [1.0, 2.0, 5.0].into_iter().find(|factor| end / (factor * power) <= 7.0).unwrap_or(10.0) * power;
    (0..=(end / stride) as u32).map(move |tick| f64::from(tick) * stride)
}

/// Some boards, and the sum of their values.
#[derive(Clone, Copy, Default)]
struct Dot {
    boards: f64,
    sum: f64,
}

fn tally_by<Key: Ord>(
    points: &[PlotPoint],
    frame: Frame,
    key: impl Fn(&PlotPoint) -> Key,
) -> BTreeMap<Key, Dot> {
    let mut dots = BTreeMap::<Key, Dot>::new();
    for point in points.iter().filter(|point| point.states > 0) {
        let tally = dots.entry(key(point)).or_default();
        tally.boards += point.states as f64;
        tally.sum += point.states as f64 * point.h.min(frame.value);
    }
    dots
}

pub fn plot(points: &[PlotPoint], frame: Frame, cost: &str) -> Markup {
    let dots = tally_by(points, frame, |point| {
        (point.is_overestimate, point.cost.to_bits(), (point.h.min(frame.value) / frame.value * ROWS) as u32)
    });
    let most = dots.values().map(|dot| dot.boards).fold(1.0, f64::max);
    let greatest_radius = ((RIGHT - LEFT) / frame.distance / 2.0).clamp(2.0, 6.0);
    let radius = |dot: &Dot| tenths(1.1 + (greatest_radius - 1.1) * (dot.boards / most).cbrt());
    let mean = |(&distance, all): (&u64, &Dot)| {
        format!("{},{} ", frame.x(f64::from_bits(distance)), frame.y(all.sum / all.boards))
    };
    let means: String = tally_by(points, frame, |point| point.cost.to_bits()).iter().map(mean).collect();
    html! {
        svg.plot viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label={ "Value by true " (cost) } {
            @for value in ticks(frame.value) {
                path.grid d={ "M" (LEFT) " " (frame.y(value)) "H" (RIGHT) } {}
                text x=(LEFT - 8.0) y=(frame.y(value) + 4.0) text-anchor="end" { (short(value)) }
            }
            @for distance in ticks(frame.distance) {
                text x=(frame.x(distance)) y=(BOTTOM + 17.0) text-anchor="middle" { (short(distance)) }
            }
            text x=((LEFT + RIGHT) / 2.0) y=(HEIGHT - 4.0) text-anchor="middle" { "true " (cost) }
            text transform={ "translate(11 " ((TOP + BOTTOM) / 2.0) ") rotate(-90)" } text-anchor="middle" { "value" }
            path.diagonal d={ "M" (LEFT) " " (BOTTOM) "L" (RIGHT) " " (frame.y(frame.distance)) } {}
            @for (&(is_over, distance, _), dot) in &dots {
                @let (x, y) = (frame.x(f64::from_bits(distance)), frame.y(dot.sum / dot.boards));
                circle class=[is_over.then_some("over")] cx=(x) cy=(y) r=(radius(dot)) {}
            }
            polyline points=(means) {}
        }
    }
}
