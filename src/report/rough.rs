//! Estimates, with no more digits than are known.

use super::blocks::Cell;
use super::format::{decimals_for, range};
use crate::lang::{Lang, grouped, tr};
use crate::odds::Interval;

const MOST_DECIMALS: f64 = 16.0;

/// The decimals of a percentage that reach the first digit of this fraction.
fn decimals_to_reach(fraction: f64) -> usize {
    decimals_for(1, fraction * 100.0).clamp(0.0, MOST_DECIMALS) as usize
}

/// The decimals of a percentage that its interval supports.
pub fn decimals(interval: Option<Interval>) -> usize {
    match interval {
        Some(Interval { low, high }) if high > low => decimals_to_reach((high - low) / 2.0),
        _ => 0,
    }
}

/// A percentage to so many decimals, or to its first digit if that lies further on. Only 0 shows as
/// 0%.
pub fn percent(fraction: f64, decimals: usize) -> String {
    if fraction == 0.0 {
        return "0%".into();
    }
    let decimals = decimals.max(decimals_to_reach(fraction.abs()));
    format!("{:.decimals$}%", fraction * 100.0)
}

/// A whole percentage that never rounds to a sure thing.
pub fn chance(chance: f64) -> String {
    match percent(chance, 0) {
        shown if shown == "100%" && chance < 1.0 => ">99%".into(),
        shown => shown,
    }
}

pub fn rate(rate: f64, interval: Option<Interval>) -> Cell {
    Cell::rate(rate).shown_as(percent(rate, decimals(interval)))
}

pub fn span(lang: Lang, interval: Interval) -> String {
    let end = |end| percent(end, decimals(Some(interval)));
    range(lang, &end(interval.low), &end(interval.high))
}

pub fn interval(lang: Lang, interval: Interval) -> String {
    let ends = span(lang, interval);
    tr!(lang, "95% interval {ends}", "95%信頼区間 {ends}")
}

/// A count to so many significant digits.
pub fn count(count: f64, digits: u8) -> String {
    let unit = 10f64.powf(-decimals_for(digits, count)).max(1.0);
    grouped(((count / unit).round() * unit).round() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_stop_where_the_interval_begins() {
        for (mean, low, high, shown) in [
            (0.8335, 0.6912, 0.9758, "83%, 69% to 98%"),
            (0.85312, 0.8481, 0.8581, "85.3%, 84.8% to 85.8%"),
            (0.004_62, 0.001_13, 0.0731, "0.5%, 0.1% to 7%"),
            (0.0, 0.0, 0.52, "0%, 0% to 52%"),
        ] {
            let ends = Interval { low, high };
            let mean = rate(mean, Some(ends)).text;
            assert_eq!(format!("{mean}, {}", span(Lang::En, ends)), shown);
        }
        assert_eq!(count(1936.0, 2), "1,900");
        assert_eq!(chance(0.999), ">99%");
    }
}
