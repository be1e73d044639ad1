//! Figures and game words as players read them.

use crate::lang::{Lang, grouped, join, tr};
use crate::odds::Interval;

/// Two decimals, and more where a small chance would lose its digits. Only a sure thing shows as 0% or 100%.
pub fn percent(fraction: f64) -> String {
    let value = fraction * 100.0;
    let decimals = if value == 0.0 {
        0
    } else {
        (2.0 - value.abs().log10().floor()).clamp(2.0, 24.0) as usize
    };
    match format!("{value:.decimals$}%") {
        shown if shown == "100.00%" && fraction < 1.0 => ">99.99%".into(),
        shown => shown,
    }
}

/// One decimal, where there is little room. Only a sure thing shows as 0% or 100%.
pub fn tenths(chance: f64) -> String {
    match format!("{:.1}%", chance * 100.0) {
        _ if chance == 0.0 || chance == 1.0 => format!("{}%", chance * 100.0),
        shown if shown == "0.0%" => "<0.1%".into(),
        shown if shown == "100.0%" => ">99.9%".into(),
        shown => shown,
    }
}

/// What a game under way is worth, as a multiple of the bet. Only nothing shows as 0.
pub fn worth(lang: Lang, mean: f64) -> String {
    match format!("{mean:.2}") {
        shown if shown == "0.00" && mean > 0.0 => tr!(lang, "<0.01×", "0.01倍未満"),
        shown => tr!(lang, "{shown}×", "{shown}倍"),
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
    let decimals = if high > low {
        (1.0 - ((high - low) * 100.0).log10().floor()).clamp(2.0, 16.0) as usize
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

pub fn interval(lang: Lang, interval: Interval) -> String {
    tr!(
        lang,
        "95% interval {ends}",
        "95%信頼区間 {ends}",
        ends = span(lang, interval)
    )
}

/// A multiple of the bet.
pub fn times(lang: Lang, payout: f64) -> String {
    let fixed = format!("{payout:.3}");
    tr!(
        lang,
        "{number}x",
        "{number}倍",
        number = fixed.trim_end_matches('0').trim_end_matches('.')
    )
}

/// A count with its English noun, or its Japanese counter.
pub fn counted(lang: Lang, count: u64, noun: &str, counter: &str) -> String {
    match lang {
        Lang::En => format!(
            "{} {noun}{}",
            grouped(count),
            if count == 1 { "" } else { "s" }
        ),
        Lang::Ja => format!("{}{counter}", grouped(count)),
    }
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

pub fn colour_name(lang: Lang, colour: u8) -> String {
    let names = lang.pick(
        ["red", "green", "blue", "purple", "yellow"],
        ["赤", "緑", "青", "紫", "黄"],
    );
    names.get(usize::from(colour) - 1).map_or_else(
        || tr!(lang, "colour {colour}", "色{colour}"),
        |&name| name.into(),
    )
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
    lang.pick("none seen", "出現なし")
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
    }
}
