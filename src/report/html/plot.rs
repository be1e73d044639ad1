//! The frame of a chart: its axes, ticks and titles.

use maud::{Markup, html};

use crate::lang::join;

/// The width and the height of a chart.
pub const SIZE: (usize, usize) = (412, 256);

// The plot's place in a picture narrow enough for its labels to be read on a phone.
const LEFT: f64 = 58.0;
const RIGHT: f64 = 380.0;
const TOP: f64 = 26.0;
const BOTTOM: f64 = 216.0;
/// No character of a label is wider.
const CHARACTER: f64 = 7.0;
const RULE: &str = "#e2deec";

pub struct Axis {
    pub title: String,
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// An axis from a round value at or below `low` to one at or above `high`, in at most six steps
    /// no finer than `finest`. `label` is given a tick's value and the step.
    pub fn round(
        title: &str,
        (low, high): (f64, f64),
        finest: f64,
        label: impl Fn(f64, f64) -> String,
    ) -> Axis {
        const STEPS: f64 = 5.0;
        let rough = ((high - low) / STEPS).max(finest);
        let step = round_step(rough);
        let first = (low / step).floor();
        let steps = ((high / step).ceil() - first).max(1.0);
        let ticks = (0..=steps as u8)
            .map(|tick| (first + f64::from(tick)) * step)
            .map(|value| (value, label(value, step)));
        Axis {
            title: title.into(),
            low: first * step,
            high: (first + steps) * step,
            ticks: ticks.collect(),
        }
    }

    /// The same ticks, on an axis that stops at `high`.
    pub fn cut_at(mut self, high: f64) -> Axis {
        self.ticks.retain(|&(value, _)| value <= high);
        Axis { high, ..self }
    }

    fn share(&self, value: f64) -> f64 {
        let share = (value - self.low) / (self.high - self.low);
        debug_assert!((-0.001..=1.001).contains(&share), "{value} is off its axis");
        share
    }
}

/// Its looks are attributes too, so that it can be drawn with no style sheet.
pub struct Plotted {
    pub svg: Markup,
    /// Its key.
    pub caption: String,
}

pub struct Plot {
    pub across: Axis,
    pub up: Axis,
}

impl Plot {
    /// It makes room for long labels, which would lose their first characters.
    fn left(&self) -> f64 {
        let widths = self.up.ticks.iter().map(|(_, label)| label.chars().count());
        LEFT.max(CHARACTER * (1 + widths.max().unwrap_or(0)) as f64)
    }

    pub fn x(&self, value: f64) -> f64 {
        let left = self.left();
        round_to_tenth(left + self.across.share(value) * (RIGHT - left))
    }

    pub fn y(&self, value: f64) -> f64 {
        round_to_tenth(BOTTOM - self.up.share(value) * (BOTTOM - TOP))
    }

    /// A path through points.
    pub fn line(&self, points: impl Iterator<Item = (f64, f64)>) -> String {
        let places = points.map(|(x, y)| format!("{} {}", self.x(x), self.y(y)));
        format!("M{}", join(places, "L"))
    }

    /// A closed path round the area between two lines, both given from left to right.
    pub fn band(
        &self,
        lower: impl Iterator<Item = (f64, f64)>,
        upper: impl DoubleEndedIterator<Item = (f64, f64)>,
    ) -> String {
        self.line(lower.chain(upper.rev())) + "z"
    }

    /// A path round a bar that stands on the axis.
    pub fn bar(&self, from: f64, to: f64, height: f64) -> String {
        let left = self.x(from);
        let right = self.x(to);
        let top = self.y(height);
        format!("M{left} {BOTTOM}V{top}H{right}V{BOTTOM}z")
    }

    pub fn figure(&self, caption: &str, marks: &Markup) -> Plotted {
        let left = self.left();
        let svg = html! {
            svg.chart role="img" aria-label=(caption) viewBox=(format!("0 0 {} {}", SIZE.0, SIZE.1))
                fill="#625b75" font-size="11" text-anchor="middle"
            {
                text x="2" y="12" text-anchor="start" font-weight="600" { (self.up.title) }
                @for (value, label) in &self.up.ticks {
                    path.grid d=(format!("M{left} {}H{RIGHT}", self.y(*value))) stroke=(RULE) {}
                    text x=(left - 6.0) y=(self.y(*value) + 4.0) text-anchor="end" { (label) }
                }
                @for (value, label) in &self.across.ticks {
                    path.grid d=(format!("M{} {BOTTOM}v5", self.x(*value))) stroke=(RULE) {}
                    text x=(self.x(*value)) y=(BOTTOM + 17.0) { (label) }
                }
                text x=(left.midpoint(RIGHT)) y=(BOTTOM + 35.0) font-weight="600" { (self.across.title) }
                (marks)
            }
        };
        Plotted {
            svg,
            caption: caption.into(),
        }
    }
}

/// The least of 1, 2, 5 and 10 times a power of ten that is at least `rough`.
fn round_step(rough: f64) -> f64 {
    let power = 10f64.powf(rough.log10().floor());
    for multiple in [1.0, 2.0, 5.0] {
        if multiple * power >= rough {
            return multiple * power;
        }
    }
    10.0 * power
}

/// Places are rounded to keep the page small.
fn round_to_tenth(place: f64) -> f64 {
    (place * 10.0).round() / 10.0
}
