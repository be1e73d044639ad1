//! Charts as SVG.

use maud::{Markup, html};

use super::board::INK;
use super::plot::{Axis, Plot, Plotted};
use crate::lang::{Lang, grouped, tr};
use crate::odds::{Estimate, Interval, Outcome};
use crate::report::blocks::{Beside, Chart};
use crate::report::format::{self, percent, range, times};
use crate::study::WheelTest;
use crate::study::bankroll::Band;
use crate::study::log::evening::Point;

const ACCENT: &str = "#5b3cc4";

pub fn chart(lang: Lang, chart: &Chart) -> Markup {
    html! {
        @for Plotted { svg, caption } in plots(lang, chart) { figure { (svg) figcaption { (caption) } } }
    }
}

pub fn plots(lang: Lang, chart: &Chart) -> Vec<Plotted> {
    match chart {
        Chart::Payouts(outcomes) => vec![payouts(lang, outcomes)],
        Chart::Medals(bands) => vec![medals(lang, bands)],
        Chart::Net(course, beside) => vec![net(lang, course, *beside)],
        Chart::Convergence(trace, exact) => {
            let rate = |at: &Estimate| (at.payout_rate, at.intervals.payout_rate);
            let clear = |at: &Estimate| (at.full_clear, at.intervals.full_clear);
            let exact_rate = exact.map(|exact| exact.payout_rate);
            let exact_clear = exact.map(|exact| exact.full_clear);
            vec![
                convergence(lang, trace, format::payout_rate(lang), rate, exact_rate),
                convergence(lang, trace, format::full_clear(lang), clear, exact_clear),
            ]
        }
        Chart::Wheel(test) => vec![wheel(lang, test)],
    }
}

/// An axis of whole numbers.
fn count_axis(title: &str, extent: (f64, f64), finest: f64) -> Axis {
    Axis::round(title, extent, finest, |count, _| count_label(count))
}

fn count_label(count: f64) -> String {
    if count < 1e7 {
        grouped(count as u64)
    } else {
        format!("{count:e}")
    }
}

/// The chances of payouts in equal ranges. The scale is logarithmic, so a one-in-a-million win
/// still has a bar.
fn payouts(lang: Lang, outcomes: &[Outcome]) -> Plotted {
    const BINS_TO_A_TICK: usize = 10;
    let top = outcomes.last().map_or(0.0, |top| top.payout);
    let label = |payout: f64, _| {
        if payout < 1e5 {
            times(lang, payout)
        } else {
            format!("{payout:e}")
        }
    };
    // The axis runs a little past the top payout, which would otherwise fall outside the last bin.
    let across = Axis::round(lang.pick("Payout", "配当"), (0.0, top * 1.001), 1.0, label);
    let mut bins = vec![0.0; (across.ticks.len() - 1) * BINS_TO_A_TICK];
    let bin_width = across.high / bins.len() as f64;
    for outcome in outcomes {
        // A payout on an edge belongs above it, however the division rounds.
        let bin = ((outcome.payout / bin_width + 1e-9) as usize).min(bins.len() - 1);
        bins[bin] += outcome.probability;
    }
    let plot = Plot {
        across,
        up: chance_axis(lang, &bins),
    };
    let bar = |bin: f64, chance: f64| {
        let path = plot.bar(
            (bin + 0.1) * bin_width,
            (bin + 0.9) * bin_width,
            chance.log10(),
        );
        let from = times(lang, bin * bin_width);
        let to = times(lang, (bin + 1.0) * bin_width);
        html! {
            path.mark d=(path) { title { (range(lang, &from, &to)) ": " (percent(chance)) } }
        }
    };
    let marks = html! {
        @for (bin, &chance) in bins.iter().enumerate() {
            @if chance > 0.0 { (bar(bin as f64, chance)) }
        }
    };
    let caption = tr!(
        lang,
        "The chance of each payout, in steps of {each}. The scale is logarithmic, so rare wins \
         show.",
        "配当ごとの確率（{each}刻み）。まれな高配当も見えるよう、縦軸は対数です。",
        each = times(lang, bin_width)
    );
    plot.figure(&caption, &marks)
}

/// A logarithmic axis, from 100% down to below the smallest chance.
fn chance_axis(lang: Lang, chances: &[f64]) -> Axis {
    /// In decades. It keeps the smallest chance's bar tall enough to see.
    const SHORTEST_BAR: f64 = 0.2;
    const MOST_TICKS: usize = 9;
    let mut decades: f64 = 2.0;
    for &chance in chances {
        if chance > 0.0 {
            decades = decades.max((SHORTEST_BAR - chance.log10()).ceil());
        }
    }
    let ticks = (0..=decades as usize)
        .step_by(decades as usize / MOST_TICKS + 1)
        .map(|decade| (-(decade as f64), decade_label(decade)));
    Axis {
        title: lang.pick("Chance", "確率").into(),
        low: -decades,
        high: 0.0,
        ticks: ticks.collect(),
    }
}

/// The chance that is this many powers of ten below 100%.
fn decade_label(decade: usize) -> String {
    let decimals = decade.saturating_sub(2);
    if decimals <= 4 {
        let percentage = 100.0 / 10f64.powi(decade as i32);
        format!("{percentage:.decimals$}%")
    } else {
        format!("1e-{decimals}%")
    }
}

fn medals(lang: Lang, bands: &[Band]) -> Plotted {
    let games = bands.last().map_or(1, |band| band.games) as f64;
    let all = || bands.iter().flat_map(|band| band.medals);
    let fewest = all().min().unwrap_or(0) as f64;
    let most = all().max().unwrap_or(0) as f64;
    let finest = (most / 1e3).max(1.0);
    let across = count_axis(lang.pick("Games played", "ゲーム数"), (0.0, games), 1.0);
    let plot = Plot {
        across: across.cut_at(games),
        up: count_axis(lang.pick("Medals", "メダル枚数"), (fewest, most), finest),
    };
    // `place` counts along the percentiles 5, 25, 50, 75 and 95.
    let points = |place: usize| {
        bands
            .iter()
            .map(move |band| (band.games as f64, band.medals[place] as f64))
    };
    let marks = html! {
        path.outer d=(plot.band(points(0), points(4))) {}
        path.inner d=(plot.band(points(1), points(3))) {}
        path.median d=(plot.line(points(2))) {}
    };
    let caption = lang.pick(
        "The thick line is the median. Half of all sessions lie in the inner band, and 90% in \
         the outer, dashed one.",
        "太線が中央値です。内側の帯に全体の50%、点線で囲んだ外側の帯に90%が入ります。",
    );
    plot.figure(caption, &marks)
}

fn net(lang: Lang, course: &[Point], beside: Option<Beside>) -> Plotted {
    let games = course.last().map_or(1, |at| at.games) as f64;
    let heights = |at: &Point| [at.net, at.worth, at.low, at.high];
    let lowest = course.iter().flat_map(heights).fold(0.0, f64::min);
    let highest = course.iter().flat_map(heights).fold(0.0, f64::max);
    let label = |net: f64, _| format::signed(net as i64);
    let across = count_axis(lang.pick("Games played", "ゲーム数"), (0.0, games), 1.0);
    let plot = Plot {
        across: across.cut_at(games),
        up: Axis::round(
            lang.pick("Net medals", "収支（枚）"),
            (lowest, highest),
            1.0,
            label,
        ),
    };
    let points =
        |height: fn(&Point) -> f64| course.iter().map(move |at| (at.games as f64, height(at)));
    let marks = html! {
        @if beside.is_some() {
            path.outer d=(plot.band(points(|at| at.low), points(|at| at.high))) {}
            path.level d=(plot.line(points(|at| at.worth))) {}
        }
        path.median d=(plot.line(points(|at| at.net))) {}
    };
    let caption = match beside {
        None => lang.pick("Your net over every game.", "全ゲームの収支です。"),
        Some(Beside::OrdinaryMachine) => lang.pick(
            "The thick line is your net over every game, and the thin one the average on an \
             ordinary machine of our model. Luck stays in the band 9 times in 10.",
            "全ゲームの収支（太線）と、このツールで試算したふつうの台の平均（細線）です。\
             10回に9回は帯の中に収まります。",
        ),
        Some(Beside::OwnCards) => lang.pick(
            "The thick line is your net over the games whose cards are valued, and the thin one \
             what those cards were worth. Luck stays in the band 9 times in 10.",
            "カードの分かるゲームの収支（太線）と期待値（細線）です。10回に9回は帯の中に収まります。",
        ),
    };
    plot.figure(caption, &marks)
}

/// `course` has at least two estimates. `figure` picks the one to draw, with its interval.
fn convergence(
    lang: Lang,
    course: &[Estimate],
    title: &str,
    figure: fn(&Estimate) -> (f64, Interval),
    exact: Option<f64>,
) -> Plotted {
    // The first intervals are so wide that they would flatten all the rest.
    let course = &course[course.len() / 4..];
    let decade = |estimate: &Estimate| (estimate.games as f64).log10();
    let first = decade(&course[0]);
    let last = decade(&course[course.len() - 1]);
    let decades_to_a_tick = ((last - first) / 4.0) as usize + 1;
    let ticks = (first.ceil() as i32..=last as i32)
        .step_by(decades_to_a_tick)
        .map(|decade| (f64::from(decade), count_label(10f64.powi(decade))))
        .collect();
    let lows = course.iter().map(|at| figure(at).1.low);
    let highs = course.iter().map(|at| figure(at).1.high);
    let lowest = lows.chain(exact).fold(f64::INFINITY, f64::min);
    let highest = highs.chain(exact).fold(f64::NEG_INFINITY, f64::max);
    let label = |rate: f64, step: f64| {
        let decimals = (-(step * 100.0).log10().floor()).max(0.0) as usize;
        format!("{:.decimals$}%", rate * 100.0)
    };
    let plot = Plot {
        across: Axis {
            title: lang.pick("Games played", "試行回数").into(),
            low: first,
            high: last,
            ticks,
        },
        up: Axis::round(title, (lowest, highest), 1e-6, label),
    };
    let points = |value: fn((f64, Interval)) -> f64| {
        course.iter().map(move |at| (decade(at), value(figure(at))))
    };
    let marks = html! {
        path.outer d=(plot.band(points(|(_, band)| band.low), points(|(_, band)| band.high)))
            fill=(ACCENT) fill-opacity="0.14" {}
        path.median d=(plot.line(points(|(estimate, _)| estimate))) fill="none" stroke=(ACCENT) stroke-width="2.5" {}
        @if let Some(exact) = exact {
            path.level d=(plot.line([(first, exact), (last, exact)].into_iter())) stroke=(INK) {}
            text x=(plot.x(last)) y="12" text-anchor="end" { "— " (lang.pick("Exact: ", "理論値 ")) (percent(exact)) }
        }
    };
    let caption = lang.pick(
        "The thick line is the estimate after so many games, and the band its 95% interval. The \
         games' scale is logarithmic.",
        "太い線はその回数までの推定値、帯は95%信頼区間です。横軸は対数です。",
    );
    let level = lang.pick(" The thin line is the exact value.", "細い線は理論値です。");
    plot.figure(&[caption, exact.map_or("", |_| level)].concat(), &marks)
}

fn wheel(lang: Lang, test: &WheelTest) -> Plotted {
    let pockets = test.counts.len();
    let [low, high] = test.band;
    let tick_step = 5 * pockets.div_ceil(50);
    let ticks = (1..=pockets).filter(|&number| number == 1 || number % tick_step == 0);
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
        up: count_axis(lang.pick("Count", "入賞回数"), (0.0, most as f64), 1.0),
    };
    let level = |count: f64| [(plot.across.low, count), (plot.across.high, count)].into_iter();
    let bar = |number: u8, count: u64| {
        let middle = f64::from(number);
        let path = plot.bar(middle - 0.3, middle + 0.3, count as f64);
        let is_outside = !(low..=high).contains(&count);
        html! { path.mark.odd[is_outside] d=(path) { title { (number) ": " (count) } } }
    };
    let marks = html! {
        path.outer d=(plot.band(level(low as f64), level(high as f64))) {}
        @for (number, &count) in (1u8..).zip(&test.counts) { (bar(number, count)) }
        path.level d=(plot.line(level(test.expected))) {}
    };
    let caption = lang.pick(
        "A bar that ends inside the dashed band is what chance gives. The line is the mean.",
        "棒の先が点線の間にあれば、偶然の範囲内です。実線は平均です。",
    );
    plot.figure(caption, &marks)
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::odds::Intervals;

    #[test]
    fn every_estimate_is_drawn_at_its_own_height() {
        let rates = [1.74, 1.64, 1.70, 1.60, 1.5, 1.44, 1.46, 1.45];
        let estimate = |(power, payout_rate): (u32, f64)| {
            let interval = Interval {
                low: payout_rate - 1.0 / f64::from(power.pow(3)),
                high: payout_rate + 3.0 / f64::from(power.pow(3)),
            };
            Estimate {
                games: 10u64.pow(power),
                payout_rate,
                full_clear: payout_rate,
                intervals: Intervals {
                    payout_rate: interval,
                    full_clear: interval,
                },
            }
        };
        let course: Vec<Estimate> = (1..).zip(rates).map(estimate).collect();
        let chart = chart(Lang::En, &Chart::Convergence(course, None)).into_string();
        let (_, line) = chart.split_once("class=\"median\" d=\"M").unwrap();
        let points = line.split('"').next().unwrap().split('L');
        let height = |point: &str| point.split_once(' ').unwrap().1.parse::<f64>().unwrap();
        let heights: Vec<f64> = points.map(height).collect();
        let drawn = &rates[rates.len() - heights.len()..];
        let scale = (heights[1] - heights[0]) / (drawn[1] - drawn[0]);
        for (height, rate) in heights.iter().zip(drawn) {
            assert!((heights[0] + scale * (rate - drawn[0]) - height).abs() < 0.5);
        }
    }
}
