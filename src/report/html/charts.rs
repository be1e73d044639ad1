//! Charts as SVG.

use libm::log10;
use maud::{Markup, html};

use crate::lang::{Lang, grouped, join, tr};
use crate::odds::Outcome;
use crate::report::format::{percent, range, times};
use crate::study::Band;

// The plot's place in a picture narrow enough for its labels to be read on a phone.
const LEFT: f64 = 62.0;
const RIGHT: f64 = 384.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 210.0;

/// Shares of the plot from 0 to 1, as places in the picture.
fn x(share: f64) -> f64 {
    ((LEFT + share * (RIGHT - LEFT)) * 10.0).round() / 10.0
}

fn y(share: f64) -> f64 {
    ((BOTTOM - share * (BOTTOM - TOP)) * 10.0).round() / 10.0
}

/// Ticks are a share of their axis and a label.
fn chart(caption: &str, across: &[(f64, String)], up: &[(f64, String)], plot: &Markup) -> Markup {
    html! {
        figure {
            svg.chart role="img" aria-label=(caption) viewBox="0 0 404 232" {
                @for (share, label) in up {
                    path.grid d=(format!("M{LEFT} {}H{RIGHT}", y(*share))) {}
                    text.up x=(LEFT - 6.0) y=(y(*share) + 4.0) { (label) }
                }
                @for (share, label) in across {
                    path.grid d=(format!("M{} {BOTTOM}v5", x(*share))) {}
                    text x=(x(*share)) y=(BOTTOM + 17.0) { (label) }
                }
                (plot)
            }
            figcaption { (caption) }
        }
    }
}

/// A round step that parts `0..=most` into at most six.
fn step(most: f64) -> f64 {
    let power = 10f64.powi(log10(most / 6.0).floor() as i32);
    [1.0, 2.0, 5.0].map(|step| step * power).into_iter().find(|step| step * 6.0 >= most).unwrap_or(10.0 * power)
}

/// Ticks at round steps from 0, and the axis's end.
fn ticks(most: f64, label: impl Fn(f64) -> String) -> (Vec<(f64, String)>, f64) {
    let step = step(most.max(1.0)).max(1.0);
    let steps = (most / step).floor() as u8 + 1;
    (
        (0..=steps).map(|tick| (f64::from(tick) / f64::from(steps), label(f64::from(tick) * step))).collect(),
        f64::from(steps) * step,
    )
}

fn short(count: f64) -> String {
    if count < 1e7 { grouped(count as u64) } else { format!("{count:e}") }
}

/// The chances of payouts in equal ranges. The scale is logarithmic, so a one-in-a-million win still has a bar.
pub fn spikes(lang: Lang, outcomes: &[Outcome]) -> Markup {
    let (across, end) = ticks(outcomes.last().map_or(0.0, |top| top.payout), |payout| {
        if payout < 1e5 { times(lang, payout) } else { format!("{payout:e}") }
    });
    let mut bins = vec![0.0; (across.len() - 1) * 10];
    let (count, each) = (bins.len() as f64, end / bins.len() as f64);
    for outcome in outcomes {
        // A payout on an edge belongs above it, however the division rounds.
        let bin = ((outcome.payout / each + 1e-9) as usize).min(bins.len() - 1);
        bins[bin] += outcome.probability;
    }
    let decades =
        bins.iter().filter(|&&chance| chance > 0.0).map(|chance| (0.2 - log10(*chance)).ceil()).fold(2.0, f64::max);
    let label = |decade: usize| {
        if decade < 7 {
            format!("{:.*}%", decade.saturating_sub(2), 100.0 / 10f64.powi(decade as i32))
        } else {
            format!("1e-{}%", decade - 2)
        }
    };
    let up: Vec<_> = (0..=decades as usize)
        .step_by(decades as usize / 9 + 1)
        .map(|decade| (1.0 - decade as f64 / decades, label(decade)))
        .collect();
    let plot = html! {
        @for (bin, &chance) in (0u8..).map(f64::from).zip(&bins).filter(|(_, chance)| **chance > 0.0) {
            path.mark d=(format!("M{} {BOTTOM}V{}H{}V{BOTTOM}z", x((bin + 0.1) / count), y(1.0 + log10(chance) / decades), x((bin + 0.9) / count))) {
                title { (range(lang, &times(lang, bin * each), &times(lang, (bin + 1.0) * each))) ": " (percent(chance)) }
            }
        }
    };
    let each = times(lang, each);
    let caption = tr!(
        lang,
        "The chance of each payout, in steps of {each}. The scale is logarithmic, so rare wins show.",
        "配当ごとの確率（{each}刻み）。まれな高配当も見えるよう、縦軸は対数です。"
    );
    chart(&caption, &across, &up, &plot)
}

pub fn bands(lang: Lang, bands: &[Band]) -> Markup {
    let games = bands.last().map_or(1, |band| band.games) as f64;
    let (up, top) = ticks(bands.iter().map(|band| band.medals[4]).max().unwrap_or(0) as f64, short);
    let (across, end) = ticks(games, short);
    let across: Vec<_> = across
        .into_iter()
        .map(|(share, label)| (share * end / games, label))
        .filter(|(share, _)| *share < 1.0001)
        .collect();
    let points = |which: usize| {
        bands.iter().map(move |band| format!("{} {}", x(band.games as f64 / games), y(band.medals[which] as f64 / top)))
    };
    let between = |low, high| format!("M{}z", join(points(low).chain(points(high).rev()), "L"));
    let plot = html! {
        path.outer d=(between(0, 4)) {}
        path.inner d=(between(1, 3)) {}
        path.median d=(format!("M{}", join(points(2), "L"))) {}
    };
    let caption = lang.pick(
        "Medals against games played. The thick line is the median. Half of all sessions lie in the inner band, and 90% in the outer, dashed one.",
        "横軸はゲーム数、縦軸はメダル枚数です。太線が中央値で、内側の帯に全体の50%、点線で囲んだ外側の帯に90%が入ります。",
    );
    chart(caption, &across, &up, &plot)
}
