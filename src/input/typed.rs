//! Characters, numbers and names as they come from an IME or a spreadsheet.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result, error};
use crate::lang::{Text, grouped, join, quote, text};

/// A character's plain form. One for one, so columns stay true; NFKC would also turn `10²` into `102`.
pub fn plain(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '､' => '、',
        '･' | '·' => '・',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '‐'..='―' | '−' | '─' | '━' => '-',
        '〜' => '~',
        '\t' | '\n' => c,
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Marks that nobody can see, which pasted text carries along.
pub fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{feff}' | '\u{ad}' | '\u{200b}'
            ..='\u{200f}' | '\u{202a}' | '\u{202c}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}'
    )
}

pub fn fold(typed: &str) -> String {
    typed
        .chars()
        .filter(|&c| !is_invisible(c))
        .map(plain)
        .collect()
}

/// Whether it is a date as a spreadsheet writes one: `2026-01-04`, `2026/1/4`, `1/4/2026`, `1月4日` or `4-Jan`.
pub fn is_date(typed: &str) -> bool {
    const MONTHS: [&str; 12] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
    ];
    let folded = fold(typed).to_lowercase();
    let day = folded.split_whitespace().next().unwrap_or_default();
    let is_numeral =
        |part: &str| !part.is_empty() && part.bytes().all(|digit| digit.is_ascii_digit());
    match day
        .trim_end_matches('日')
        .split(['-', '/', '年', '月'])
        .collect::<Vec<_>>()[..]
    {
        [first, month, last] => {
            [first, month, last].into_iter().all(is_numeral)
                && (first.len() == 4 || last.len() == 4)
        }
        [first, last] => {
            (is_numeral(first) && MONTHS.contains(&last))
                || (day.ends_with('日') && is_numeral(last))
        }
        _ => false,
    }
}

pub fn turned_into_date(typed: &str) -> Error {
    error!(
        Ambiguous,
        "{typed} is a date: Excel turns what looks like one, such as 1-4 or 1/4, into it, and what was typed is lost; set the cell's format to Text and type it again",
        "{typed} は日付です。Excel は 1-4 や 1/4 のような入力を日付に変えてしまい、元の入力は分かりません。セルの書式を「文字列」にして入力し直してください",
        typed = quote(typed)
    )
}

/// A name for comparing: `Chest-Line` is `chest_line`.
pub fn key(typed: &str) -> String {
    fold(typed).trim().to_lowercase().replace(['-', ' '], "_")
}

/// A file's or a sheet's name for comparing. macOS stores `ド` as two characters, and Excel ignores case.
pub fn name_key(name: &str) -> String {
    fold(name).trim().to_lowercase().nfc().collect()
}

pub fn same_name(one: &str, other: &str) -> bool {
    name_key(one) == name_key(other)
}

/// A dash, or the long-vowel mark that an IME gives for the same key.
pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | 'ー' | 'ｰ')
}

/// The exact value of a decimal times `10^decimals`, if that is a whole number: `1e9`, `10_000`, `1,000`, `0.5`, `3万`.
pub fn scaled(typed: &str, decimals: i32) -> Option<u64> {
    let folded = fold(typed).trim().to_lowercase();
    let (number, unit) = [('万', 4), ('億', 8)]
        .into_iter()
        .find_map(|(mark, unit)| Some((folded.strip_suffix(mark)?, unit)))
        .unwrap_or((&folded, 0));
    let (mantissa, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // `0,500` is a decimal comma, not a group of thousands.
    let mut groups = whole.split(',');
    let first = groups.next()?;
    if whole.contains(',')
        && !((1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups.all(|group| group.len() == 3))
    {
        return None;
    }
    let digits = whole.replace([',', '_'], "") + fraction;
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let significant = digits.trim_end_matches('0');
    let power = i64::from(exponent.parse::<i32>().ok()?)
        + i64::from(decimals + unit)
        + (digits.len() - significant.len()) as i64
        - fraction.len() as i64;
    if significant.is_empty() {
        Some(0)
    } else {
        significant
            .parse::<u64>()
            .ok()?
            .checked_mul(10u64.checked_pow(power.try_into().ok()?)?)
    }
}

/// A typed whole number within a range.
pub fn whole(typed: &str, range: RangeInclusive<u64>) -> Result<u64> {
    match scaled(typed, 0) {
        Some(number) if range.contains(&number) => Ok(number),
        _ => Err(not_in_range(typed, range)),
    }
}

/// Checks a number that was never text, and refuses it as [`whole`] would.
pub fn in_range(number: u64, range: RangeInclusive<u64>) -> Result<u64> {
    if range.contains(&number) {
        Ok(number)
    } else {
        Err(not_in_range(&number.to_string(), range))
    }
}

fn not_in_range(typed: &str, range: RangeInclusive<u64>) -> Error {
    error!(
        OutOfRange,
        "{typed} is not a whole number from {low} to {high}",
        "{typed} は使えません。{low}から{high}までの整数を指定してください",
        typed = quote(typed),
        low = grouped(*range.start()),
        high = grouped(*range.end())
    )
}

/// `10` or `9-13`.
pub fn whole_range(typed: &str, within: RangeInclusive<usize>) -> Result<RangeInclusive<usize>> {
    let folded = fold(typed);
    let (low, high) = folded
        .split_once(|c| is_dash(c) || c == '~')
        .unwrap_or((&folded, &folded));
    let end = |end| {
        scaled(end, 0)
            .and_then(|end| usize::try_from(end).ok())
            .filter(|end| within.contains(end))
    };
    end(low).zip(end(high)).map(|(low, high)| low..=high).filter(|range| !range.is_empty()).ok_or_else(|| {
        error!(
            OutOfRange,
            "{typed} is not a number, or a rising range like 9-13, within {low} to {high}",
            "{typed} は使えません。{low}から{high}までの数か、9-13 のような範囲を指定してください",
            typed = quote(typed),
            low = within.start(),
            high = within.end()
        )
    })
}

/// A fraction above 0, such as `0.001` or `0.1%`.
pub fn fraction(typed: &str) -> Result<f64> {
    let folded = fold(typed);
    let (number, per) = folded
        .trim()
        .strip_suffix('%')
        .map_or((folded.trim(), 1.0), |number| (number, 100.0));
    number
        .parse::<f64>()
        .ok()
        .map(|number| number / per)
        .filter(|number| number.is_finite() && *number > 0.0)
        .ok_or_else(|| {
            error!(
                OutOfRange,
                "{typed} is not a number above 0, such as 0.001 or 0.1%",
                "{typed} は使えません。0.001 や 0.1% のように、0より大きい数を指定してください",
                typed = quote(typed)
            )
        })
}

/// The name that a slip of the fingers would most likely have meant.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = key(typed).chars().take(40).collect();
    let likeness = names
        .into_iter()
        .map(|name| (strsim::normalized_damerau_levenshtein(&typed, name), name));
    likeness
        .filter(|(likeness, _)| *likeness > 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

pub fn one_of<T: Copy>(typed: &str, choices: &[T], name: impl Fn(T) -> &'static str) -> Result<T> {
    let wanted = key(typed);
    choices
        .iter()
        .copied()
        .find(|&choice| name(choice) == wanted)
        .ok_or_else(|| {
            let names = || choices.iter().map(|&choice| name(choice));
            let Text { en, ja } = nearest(typed, names()).map_or(text!("", ""), |near| {
                text!(" (did you mean {near}?)", "（{near} のことですか？）")
            });
            let (typed, names) = (quote(typed), join(names(), ", "));
            error!(
                Syntax,
                "{typed} is unknown{en}; expected one of {names}",
                "{typed} は使えません{ja}。次のどれかを指定してください: {names}"
            )
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_exactly_or_not_at_all() {
        for (typed, value) in [
            ("1e9", 1_000_000_000),
            ("10_000", 10_000),
            ("1,000", 1000),
            ("２.５万", 25_000),
            ("25.0", 25),
            ("0e99", 0),
        ] {
            assert_eq!(scaled(typed, 0), Some(value), "{typed}");
        }
        assert_eq!(scaled("0.125", 3), Some(125));
        assert_eq!(scaled("5E-1", 3), Some(500));
        assert_eq!(scaled("18446744073709551615", 0), Some(u64::MAX));
        for typed in [
            "",
            ".",
            "-1",
            "1.5",
            "1,00",
            "0,500",
            "10²",
            "1e20",
            "1e",
            "1e-2147483648",
            "NaN",
            "1 0",
            "18446744073709551616",
        ] {
            assert_eq!(scaled(typed, 0), None, "{typed}");
        }
    }

    #[test]
    fn a_number_is_checked_as_its_text_would_be() {
        for number in [0, 1, 1000, 1001, u64::MAX] {
            let typed = number.to_string();
            assert_eq!(in_range(number, 1..=1000), whole(&typed, 1..=1000));
        }
    }
}
