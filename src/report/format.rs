//! Figures and game words as players read them.

use crate::game::Grid;
use crate::lang::{Lang, grouped, join, tr};
use crate::odds::Interval;

/// Below this, one decimal says too little of a chance.
pub const SMALL_CHANCE: f64 = 0.01;

/// Two decimals, and more where a small chance would lose its digits. Only a sure thing shows as 0%
/// or 100%.
pub fn percent(fraction: f64) -> String {
    let value = fraction * 100.0;
    if value == 0.0 {
        return format!("{value:.0}%");
    }
    let decimals = decimals_for(3, value.abs()).clamp(2.0, 24.0) as usize;
    let shown = format!("{value:.decimals$}%");
    if shown == "100.00%" && fraction < 1.0 {
        ">99.99%".into()
    } else {
        shown
    }
}

/// A chance, to one decimal unless it is small. Only a sure thing shows as 0% or 100%.
pub fn chance(chance: f64) -> String {
    if chance < SMALL_CHANCE {
        percent(chance)
    } else {
        tenths(chance)
    }
}

/// How many decimals show this many significant digits of a positive number.
pub fn decimals_for(digits: u8, number: f64) -> f64 {
    let first_digit = number.log10().floor();
    f64::from(digits - 1) - first_digit
}

/// One decimal, where there is little room. Only a sure thing shows as 0% or 100%.
pub fn tenths(chance: f64) -> String {
    if chance == 0.0 || chance == 1.0 {
        return format!("{}%", chance * 100.0);
    }
    let shown = format!("{:.1}%", chance * 100.0);
    match shown.as_str() {
        "0.0%" => "<0.1%".into(),
        "100.0%" => ">99.9%".into(),
        _ => shown,
    }
}

/// What a game under way is worth, as a multiple of the bet. It shows as 0 only if it is 0.
pub fn worth(lang: Lang, mean: f64) -> String {
    let shown = format!("{mean:.2}");
    if shown == "0.00" && mean > 0.0 {
        tr!(lang, "<0.01×", "0.01倍未満")
    } else {
        tr!(lang, "{shown}×", "{shown}倍")
    }
}

/// The largest chance that is also told as "1 in n".
pub const RARE: f64 = 0.05;

/// Whether a thing can happen, but seldom.
pub fn is_rare(chance: f64) -> bool {
    chance > 0.0 && chance <= RARE
}

/// A rare thing's chance as "1 in 450". It is empty for a common or an impossible thing, of which
/// the percentage says enough.
pub fn one_in(lang: Lang, chance: f64) -> String {
    if !is_rare(chance) {
        return String::new();
    }
    let games = match 1.0 / chance {
        games if games < 1e15 => grouped(games.round() as u64),
        games => format!("{games:.1e}"),
    };
    tr!(lang, "1 in {games}", "{games}回に1回")
}

pub fn range(lang: Lang, low: &str, high: &str) -> String {
    tr!(lang, "{low} to {high}", "{low}～{high}")
}

/// An interval, whose ends get as many decimals as it takes to tell them apart.
pub fn span(lang: Lang, Interval { low, high }: Interval) -> String {
    let decimals = if high > low {
        decimals_for(2, (high - low) * 100.0).clamp(2.0, 16.0) as usize
    } else {
        2
    };
    let end = |end: f64| {
        if end == 0.0 {
            "0%".into()
        } else {
            format!("{:.decimals$}%", end * 100.0)
        }
    };
    range(lang, &end(low), &end(high))
}

/// A multiple of the bet.
pub fn times(lang: Lang, payout: f64) -> String {
    let fixed = format!("{payout:.3}");
    let number = fixed.trim_end_matches('0').trim_end_matches('.');
    tr!(lang, "{number}x", "{number}倍")
}

/// A mean or a spread as a multiple of the bet, to three digits.
pub fn about_times(lang: Lang, payout: f64) -> String {
    let scale = 10f64.powf(decimals_for(3, payout).clamp(0.0, 3.0));
    times(lang, (payout * scale).round() / scale)
}

/// A count with its English noun, or its Japanese counter.
pub fn counted(lang: Lang, count: u64, noun: &str, counter: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    let count = grouped(count);
    tr!(lang, "{count} {noun}{plural}", "{count}{counter}")
}

/// Medals won or lost, with their sign.
pub fn signed(medals: i64) -> String {
    let sign = match medals {
        ..0 => "-",
        0 => "",
        1.. => "+",
    };
    format!("{sign}{}", grouped(medals.unsigned_abs()))
}

pub fn games(lang: Lang, count: u64) -> String {
    counted(lang, count, "game", "ゲーム")
}

pub fn list<T: std::fmt::Display>(lang: Lang, items: &[T]) -> String {
    if items.is_empty() {
        lang.pick("none", "なし").into()
    } else {
        join(items, ", ")
    }
}

/// With tabs between the cells, which a spreadsheet, numpy and Mathematica all read.
pub fn matrix(grid: &Grid) -> String {
    grid.rows().map(|row| join(row, "\t") + "\n").collect()
}

/// Letters, which nobody takes for a ball. They are small, since capitals stand for colours.
pub fn crystal_name(label: u8) -> String {
    let place = label - 1;
    char::from(b'a' + place % 26)
        .to_string()
        .repeat(1 + usize::from(place / 26))
}

pub fn colour_name(lang: Lang, colour: u8) -> String {
    let names = lang.pick(
        ["red", "green", "blue", "purple", "yellow"],
        ["赤", "緑", "青", "紫", "黄"],
    );
    match names.get(usize::from(colour) - 1) {
        Some(&name) => name.into(),
        None => tr!(lang, "colour {colour}", "色{colour}"),
    }
}

pub fn worth_label(lang: Lang) -> &'static str {
    lang.pick("Worth", "期待値")
}

pub fn interval_label(lang: Lang) -> &'static str {
    lang.pick("95% interval", "95%信頼区間")
}

pub fn impossible(lang: Lang) -> &'static str {
    lang.pick("impossible", "可能性なし")
}

pub fn none_seen(lang: Lang) -> &'static str {
    lang.pick("none seen", "一度も出ず")
}

pub fn payout_rate(lang: Lang) -> &'static str {
    lang.pick("Payout rate", "ペイアウト率")
}

pub fn full_clear(lang: Lang) -> &'static str {
    lang.pick("Full clear", "全消し率")
}

pub fn sentence_case(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_never_rounds_to_a_sure_thing() {
        assert_eq!(
            [0.0, 1.452, 0.002_223, 1e-7, 0.999_999, 1.0].map(percent),
            [
                "0%",
                "145.20%",
                "0.222%",
                "0.0000100%",
                ">99.99%",
                "100.00%"
            ]
        );
        assert_eq!(
            [0.0, 1e-4, 0.5, 0.9999, 1.0].map(tenths),
            ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]
        );
        assert_eq!(
            [0.0, 0.002_223, 0.9023, 0.9999, 1.0].map(chance),
            ["0%", "0.222%", "90.2%", ">99.9%", "100%"]
        );
    }

    #[test]
    fn only_a_rare_thing_is_told_as_one_in_so_many() {
        assert_eq!(
            [0.9023, 0.0936, 0.0228, 0.002_223].map(|chance| one_in(Lang::En, chance)),
            ["", "", "1 in 44", "1 in 450"]
        );
    }
}
