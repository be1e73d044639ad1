//! Charts as SVG.

use maud::{Markup, html};

use super::plot::{Axis, Plot};
use crate::lang::{Lang, grouped, tr};
use crate::odds::{Estimate, Outcome};
use crate::report::blocks::Chart;
use crate::report::format::{self, percent, range, times};
use crate::study::WheelTest;
use crate::study::bankroll::Band;

pub fn chart(lang: Lang, chart: &Chart) -> Markup {
    match chart {
        Chart::Payouts(outcomes) => payouts(lang, outcomes),
        Chart::Medals(bands) => medals(lang, bands),
        Chart::Convergence(course) => convergence(lang, course),
        Chart::Wheel(test) => wheel(lang, test),
    }
}

fn short(count: f64, _step: f64) -> String {
    if count < 1e7 {
        grouped(count as u64)
    } else {
        format!("{count:e}")
    }
}

/// The chances of payouts in equal ranges. The scale is logarithmic, so a one-in-a-million win still has a bar.
fn payouts(lang: Lang, outcomes: &[Outcome]) -> Markup {
    const BINS_TO_A_TICK: usize = 10;
    let top = outcomes.last().map_or(0.0, |top| top.payout);
    let label = |payout: f64, _| {
        if payout < 1e5 {
            times(lang, payout)
        } else {
            format!("{payout:e}")
        }
    };
    let across = Axis::round(lang.pick("Payout", "配当"), (0.0, top * 1.001), 1.0, label);
    let mut bins = vec![0.0; (across.ticks.len() - 1) * BINS_TO_A_TICK];
    let each = across.high / bins.len() as f64;
    for outcome in outcomes {
        // A payout on an edge belongs above it, however the division rounds.
        let bin = ((outcome.payout / each + 1e-9) as usize).min(bins.len() - 1);
        bins[bin] += outcome.probability;
    }
    let decades = bins
        .iter()
        .filter(|&&chance| chance > 0.0)
        .map(|chance| (0.2 - chance.log10()).ceil())
        .fold(2.0, f64::max);
    let label = |decade: usize| match decade {
        ..7 => format!(
            "{:.*}%",
            decade.saturating_sub(2),
            100.0 / 10f64.powi(decade as i32)
        ),
        _ => format!("1e-{}%", decade - 2),
    };
    let ticks = (0..=decades as usize)
        .step_by(decades as usize / 9 + 1)
        .map(|decade| (-(decade as f64), label(decade)));
    let plot = Plot {
        across,
        up: Axis {
            title: lang.pick("Chance", "確率").into(),
            low: -decades,
            high: 0.0,
            ticks: ticks.collect(),
        },
    };
    let marks = html! {
        @for (bin, &chance) in (0u8..).map(f64::from).zip(&bins).filter(|(_, chance)| **chance > 0.0) {
            path.mark d=(plot.bar((bin + 0.1) * each, (bin + 0.9) * each, chance.log10())) {
                title { (range(lang, &times(lang, bin * each), &times(lang, (bin + 1.0) * each))) ": " (percent(chance)) }
            }
        }
    };
    let caption = tr!(
        lang,
        "The chance of each payout, in steps of {each}. The scale is logarithmic, so rare wins show.",
        "配当ごとの確率（{each}刻み）。まれな高配当も見えるよう、縦軸は対数です。",
        each = times(lang, each)
    );
    plot.figure(&caption, &marks)
}

fn medals(lang: Lang, bands: &[Band]) -> Markup {
    let games = bands.last().map_or(1, |band| band.games) as f64;
    let all = || bands.iter().flat_map(|band| band.medals);
    let extent = (
        all().min().unwrap_or(0) as f64,
        all().max().unwrap_or(0) as f64,
    );
    let plot = Plot {
        across: Axis::round(
            lang.pick("Games played", "ゲーム数"),
            (0.0, games),
            1.0,
            short,
        )
        .cut_at(games),
        up: Axis::round(
            lang.pick("Medals", "メダル枚数"),
            extent,
            (extent.1 / 1e3).max(1.0),
            short,
        ),
    };
    let points = |which: usize| {
        bands
            .iter()
            .map(move |band| (band.games as f64, band.medals[which] as f64))
    };
    let between = |low, high| plot.line(points(low).chain(points(high).rev())) + "z";
    let marks = html! {
        path.outer d=(between(0, 4)) {}
        path.inner d=(between(1, 3)) {}
        path.median d=(plot.line(points(2))) {}
    };
    let caption = lang.pick(
        "The thick line is the median. Half of all sessions lie in the inner band, and 90% in the outer, dashed one.",
        "太線が中央値です。内側の帯に全体の50%、点線で囲んだ外側の帯に90%が入ります。",
    );
    plot.figure(caption, &marks)
}

/// `course` has at least two estimates.
fn convergence(lang: Lang, course: &[Estimate]) -> Markup {
    let decade = |estimate: &Estimate| (estimate.games as f64).log10();
    let (first, last) = (decade(&course[0]), decade(&course[course.len() - 1]));
    let decades = (first.ceil() as i32..=last as i32).step_by(((last - first) / 4.0) as usize + 1);
    let ticks = decades
        .map(|decade| (f64::from(decade), short(10f64.powi(decade), 0.0)))
        .collect();
    // The first intervals are so wide that they would flatten all the rest.
    let shown = course[course.len() / 4].interval;
    let extent = course[course.len() / 4..]
        .iter()
        .fold((shown.low, shown.high), |(low, high), at| {
            (low.min(at.interval.low), high.max(at.interval.high))
        });
    let label = |rate: f64, step: f64| {
        format!(
            "{:.*}%",
            (-(step * 100.0).log10().floor()).max(0.0) as usize,
            rate * 100.0
        )
    };
    let plot = Plot {
        across: Axis {
            title: lang.pick("Games played", "試行回数").into(),
            low: first,
            high: last,
            ticks,
        },
        up: Axis::round(format::payout_rate(lang), extent, 1e-6, label),
    };
    let points = |value: fn(&Estimate) -> f64| course.iter().map(move |at| (decade(at), value(at)));
    let marks = html! {
        path.outer d=(plot.line(points(|at| at.interval.low).chain(points(|at| at.interval.high).rev())) + "z") {}
        path.median d=(plot.line(points(|at| at.payout_rate))) {}
    };
    let caption = lang.pick(
        "The line is the estimate after so many games, and the band its 95% interval. The games' scale is logarithmic.",
        "線はその回数までの推定値、帯は95%信頼区間です。横軸は対数です。",
    );
    plot.figure(caption, &marks)
}

fn wheel(lang: Lang, test: &WheelTest) -> Markup {
    let (pockets, [low, high]) = (test.counts.len(), test.band);
    let ticks =
        (1..=pockets).filter(|number| *number == 1 || number % (5 * pockets.div_ceil(50)) == 0);
    let ticks = ticks
        .map(|number| (number as f64, number.to_string()))
        .collect();
    let most = test.counts.iter().copied().fold(high, u64::max);
    let plot = Plot {
        across: Axis {
            title: lang.pick("Number", "番号").into(),
            low: 0.4,
            high: pockets as f64 + 0.6,
            ticks,
        },
        up: Axis::round(
            lang.pick("Count", "入賞回数"),
            (0.0, most as f64),
            1.0,
            short,
        ),
    };
    let level = |count: f64| [(plot.across.low, count), (plot.across.high, count)].into_iter();
    let marks = html! {
        path.outer d=(plot.line(level(low as f64).chain(level(high as f64).rev())) + "z") {}
        @for (number, &count) in (1u8..).zip(&test.counts) {
            path.mark.odd[!(low..=high).contains(&count)] d=(plot.bar(f64::from(number) - 0.3, f64::from(number) + 0.3, count as f64)) {
                title { (number) ": " (count) }
            }
        }
        path.level d=(plot.line(level(test.expected))) {}
    };
    let caption = lang.pick(
        "A bar that ends inside the dashed band is what chance gives. The line is the mean.",
        "点線の帯の中で終わる棒は、偶然のばらつきの範囲内です。実線は平均です。",
    );
    plot.figure(caption, &marks)
}
