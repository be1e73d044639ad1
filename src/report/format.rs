//! Figures and game words as players read them.

use libm::log10;

use crate::game::LETTERS;
use crate::lang::{Lang, grouped, join, tr};
use crate::odds::Interval;

/// Two decimals, and more where a small chance would lose its digits. Only a sure thing shows as 0% or 100%.
pub fn percent(fraction: f64) -> String {
    let value = fraction * 100.0;
    let decimals = if value == 0.0 { 0 } else { (2.0 - log10(value.abs()).floor()).clamp(2.0, 24.0) as usize };
    match format!("{value:.decimals$}%") {
        shown if shown == "100.00%" && fraction < 1.0 => ">99.99%".into(),
        shown => shown,
    }
}

pub fn one_in(lang: Lang, chance: f64) -> String {
    let games = match 1.0 / chance {
        _ if chance == 0.0 => return "-".into(),
        games if games < 100.0 => format!("{games:.1}"),
        games if games < 1e15 => grouped(games.round() as u64),
        games => format!("{games:.1e}"),
    };
    tr!(lang, "1 in {games}", "{games}回に1回")
}

pub fn range(lang: Lang, low: &str, high: &str) -> String {
    tr!(lang, "{low} to {high}", "{low}～{high}")
}

/// Its ends get as many decimals as it takes to tell them apart.
pub fn span(lang: Lang, Interval { low, high }: Interval) -> String {
    let decimals = if high > low { (1.0 - log10((high - low) * 100.0).floor()).clamp(2.0, 16.0) as usize } else { 2 };
    let end = |end: f64| if end == 0.0 { "0%".into() } else { format!("{:.decimals$}%", end * 100.0) };
    range(lang, &end(low), &end(high))
}

pub fn interval(lang: Lang, interval: Interval) -> String {
    tr!(lang, "95% interval {ends}", "95%信頼区間 {ends}", ends = span(lang, interval))
}

/// A multiple of the bet.
pub fn times(lang: Lang, payout: f64) -> String {
    let fixed = format!("{payout:.3}");
    tr!(lang, "{number}x", "{number}倍", number = fixed.trim_end_matches('0').trim_end_matches('.'))
}

/// A count with its English noun, or its Japanese counter.
pub fn counted(lang: Lang, count: u64, noun: &str, counter: &str) -> String {
    match lang {
        Lang::En => format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" }),
        Lang::Ja => format!("{}{counter}", grouped(count)),
    }
}

pub fn games(lang: Lang, count: u64) -> String {
    counted(lang, count, "game", "ゲーム")
}

pub fn list<T: std::fmt::Display>(lang: Lang, items: &[T]) -> String {
    if items.is_empty() { lang.pick("none", "なし").into() } else { join(items, ", ") }
}

pub fn colour_name(lang: Lang, colour: u8) -> String {
    let names = lang.pick(["red", "green", "blue", "purple", "yellow"], ["赤", "緑", "青", "紫", "黄"]);
    names.get(usize::from(colour) - 1).map_or_else(|| tr!(lang, "colour {colour}", "色{colour}"), |&name| name.into())
}

/// A cell as it is written in a card file.
pub fn cell(colour: u8, number: u8) -> String {
    match (LETTERS[usize::from(colour)], number) {
        (letter, 0) => letter.into(),
        (digit @ '0'..='9', _) => format!("{digit}:{number}"),
        (letter, _) => format!("{letter}{number}"),
    }
}

pub fn payout_rate(lang: Lang) -> &'static str {
    lang.pick("Payout rate", "ペイアウト率")
}

pub fn full_clear(lang: Lang) -> &'static str {
    lang.pick("Full clear", "全消し率")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_never_rounds_to_a_sure_thing() {
        assert_eq!(
            [0.0, 1.452, 0.002_223, 1e-7, 0.999_999, 1.0].map(percent),
            ["0%", "145.20%", "0.222%", "0.0000100%", ">99.99%", "100.00%"]
        );
    }
}
