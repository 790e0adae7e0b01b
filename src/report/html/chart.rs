//! Bars on a logarithmic scale.

use maud::{Markup, html};

/// No more powers of ten than this are labelled.
const MAX_LABELS: i32 = 5;

pub struct Bar {
    pub label: String,
    pub value: f64,
    pub value_text: String,
    /// A class of the style sheet.
    pub tone: &'static str,
}

/// From one power of ten to another.
#[derive(Clone, Copy)]
pub struct Scale {
    least: i32,
    greatest: i32,
    name: fn(i32) -> String,
}

impl Scale {
    /// From 1 to at least `most`.
    pub fn of_counts(most: f64) -> Scale {
        Scale::new(0, most, |power| match ["", "k", "M", "G", "T"].get(power as usize / 3) {
            Some(prefix) => format!("{}{prefix}", 10u32.pow(power as u32 % 3)),
            None => format!("1e{power}"),
        })
    }

    /// From a microsecond to at least `most` seconds.
    pub fn of_seconds(most: f64) -> Scale {
        Scale::new(-6, most, |power| match power {
            ..-3 => format!("{} µs", 10u32.pow((power + 6) as u32)),
            -3..0 => format!("{} ms", 10u32.pow((power + 3) as u32)),
            _ => format!("{} s", 10f64.powi(power)),
        })
    }

    fn new(least: i32, most: f64, name: fn(i32) -> String) -> Scale {
        Scale { least, greatest: (most.log10().ceil() as i32).clamp(least + 1, 20), name }
    }

    fn decades(self) -> i32 {
        self.greatest - self.least
    }

    /// How far along the scale a value lies, in percent.
    fn place(self, value: f64) -> f64 {
        ((value.log10() - f64::from(self.least)) / f64::from(self.decades()) * 100.0).clamp(0.0, 100.0)
    }
}

pub fn chart(title: &str, scale: Scale, bars: impl Iterator<Item = Bar>) -> Markup {
    let stride = (scale.decades() + MAX_LABELS - 1) / MAX_LABELS;
    html! {
        figure.chart style={ "--decades:" (scale.decades()) } {
            figcaption { (title) " " small { "log scale" } }
            @for bar in bars {
                p class=(bar.tone) style=(format!("--w:{:.1}%", scale.place(bar.value))) {
                    span { (bar.label) } b { (bar.value_text) }
                }
            }
            div.axis aria-hidden="true" {
                @for power in (scale.least..=scale.greatest).step_by(stride as usize) {
                    i style=(format!("--x:{:.1}%", scale.place(10f64.powi(power)))) { ((scale.name)(power)) }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_power_of_ten_takes_an_equal_share() {
        let scale = Scale::of_counts(2298.0);
        assert_eq!([0.0, 1.0, 10.0, 1000.0].map(|count| scale.place(count)), [0.0, 0.0, 25.0, 75.0]);
        assert_eq!([1, 4].map(scale.name), ["10", "10k"]);
        assert_eq!([-6, -4, -3, 1].map(Scale::of_seconds(2.0).name), ["1 µs", "100 µs", "1 ms", "10 s"]);
    }
}
