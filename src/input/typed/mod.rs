//! Characters, numbers and names as they come from an IME or a spreadsheet.

pub mod draw;
pub mod odds;
pub mod unit;

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result, error};
use crate::lang::{Text, grouped, join, quote, text};

/// How far the full-width forms of ASCII lie above ASCII itself.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;
/// Only this much of a name is compared with others, since the work grows with its length.
const LONGEST_COMPARED: usize = 40;
/// A slip must be more like a name than this, on a scale from 0 to 1.
const LEAST_LIKENESS: f64 = 0.5;

/// A character's plain form. Each character stays one character, so positions in a line stay true.
/// Unicode's NFKC would not do, as it also turns `10²` into `102`.
pub fn plain(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - FULL_WIDTH_OFFSET) as u8),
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
    match c {
        // The byte order mark, the soft hyphen and the word joiner.
        '\u{feff}' | '\u{ad}' | '\u{2060}' => true,
        // Spaces and joiners of no width, and marks of direction.
        '\u{200b}'..='\u{200f}' | '\u{202a}' | '\u{202c}' => true,
        // The selectors that make a sign text or an emoji.
        '\u{fe0e}' | '\u{fe0f}' => true,
        _ => false,
    }
}

/// Text in plain characters, without the invisible ones.
pub fn fold(typed: &str) -> String {
    typed
        .chars()
        .filter(|&c| !is_invisible(c))
        .map(plain)
        .collect()
}

fn is_numeral(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}

/// A name for comparing: `Chest-Line` is `chest_line`.
pub fn key(typed: &str) -> String {
    fold(typed).trim().to_lowercase().replace(['-', ' '], "_")
}

/// A file's or a sheet's name for comparing. macOS stores `ド` as two characters, and Excel
/// ignores case.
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

/// The exact value of a decimal times `10^decimals`, if that is a whole number. It reads `1e9`,
/// `10_000`, `1,000`, `0.5` and `3万`.
pub fn scaled(typed: &str, decimals: i32) -> Option<u64> {
    let folded = fold(typed).trim().to_lowercase();
    let (number, unit_zeros) = split_unit(&folded);
    let (mantissa, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let exponent: i32 = exponent.parse().ok()?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if !commas_part_thousands(whole) {
        return None;
    }
    let digits = whole.replace([',', '_'], "") + fraction;
    if !is_numeral(&digits) {
        return None;
    }
    // Trailing zeros move into the power of ten, so that `25.0` is whole.
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Some(0);
    }
    let trailing_zeros = (digits.len() - significant.len()) as i64;
    let shift = i64::from(exponent) + i64::from(decimals + unit_zeros);
    let power = shift + trailing_zeros - fraction.len() as i64;
    // A negative power would leave a fraction.
    let scale = 10u64.checked_pow(u32::try_from(power).ok()?)?;
    significant.parse::<u64>().ok()?.checked_mul(scale)
}

/// Parts `3万` into its number and the count of zeros that its unit stands for.
fn split_unit(typed: &str) -> (&str, i32) {
    if let Some(number) = typed.strip_suffix('万') {
        (number, 4)
    } else if let Some(number) = typed.strip_suffix('億') {
        (number, 8)
    } else {
        (typed, 0)
    }
}

/// Whether every comma stands between groups of thousands. The one in `0,500` is a decimal comma.
fn commas_part_thousands(whole: &str) -> bool {
    let Some((first, rest)) = whole.split_once(',') else {
        return true;
    };
    let begins_well = (1..=3).contains(&first.len()) && !first.starts_with('0');
    begins_well && rest.split(',').all(|group| group.len() == 3)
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
    let low = grouped(*range.start());
    let high = grouped(*range.end());
    let Text { en, ja } = match range.end().checked_sub(*range.start()) {
        Some(0) => text!("{low}", "{low}"),
        Some(1) => text!("{low} or {high}", "{low}か{high}"),
        _ => text!(
            "a whole number from {low} to {high}",
            "{low}から{high}までの整数"
        ),
    };
    error!(
        OutOfRange,
        "{typed} is not {en}",
        "{typed} は使えません。{ja}を指定してください",
        typed = quote(typed)
    )
}

/// `10` or `9-13`.
pub fn whole_range(typed: &str, within: RangeInclusive<usize>) -> Result<RangeInclusive<usize>> {
    let folded = fold(typed);
    let (low, high) = folded
        .split_once(|c| is_dash(c) || c == '~')
        .unwrap_or((&folded, &folded));
    let read = |end| usize::try_from(scaled(end, 0)?).ok();
    if let Some(low) = read(low)
        && let Some(high) = read(high)
        && within.contains(&low)
        && within.contains(&high)
        && low <= high
    {
        return Ok(low..=high);
    }
    Err(error!(
        OutOfRange,
        "expected a number from {low} to {high}, or a range like 9-13, found {typed}",
        "{typed} は使えません。{low}から{high}までの数か、9-13 のような範囲を指定してください",
        typed = quote(typed),
        low = within.start(),
        high = within.end()
    ))
}

/// A fraction above 0, such as `0.001` or `0.1%`.
pub fn fraction(typed: &str) -> Result<f64> {
    let folded = fold(typed);
    let number = folded.trim();
    let parsed = match number.strip_suffix('%') {
        Some(percent) => percent.parse::<f64>().map(|percent| percent / 100.0),
        None => number.parse(),
    };
    match parsed {
        Ok(fraction) if fraction.is_finite() && fraction > 0.0 => Ok(fraction),
        _ => Err(error!(
            OutOfRange,
            "{typed} is not a number above 0, such as 0.001 or 0.1%",
            "{typed} は使えません。0.001 や 0.1% のように、0より大きい数を指定してください",
            typed = quote(typed)
        )),
    }
}

/// The name that a slip of the fingers would most likely have meant. Of equals, it is the last.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = key(typed).chars().take(LONGEST_COMPARED).collect();
    let mut nearest = None;
    let mut best_likeness = 0.0;
    for name in names {
        let likeness = strsim::normalized_damerau_levenshtein(&typed, name);
        if likeness > LEAST_LIKENESS && likeness >= best_likeness {
            nearest = Some(name);
            best_likeness = likeness;
        }
    }
    nearest
}

/// The choice whose name is typed.
pub fn one_of<T: Copy>(typed: &str, choices: &[T], name: impl Fn(T) -> &'static str) -> Result<T> {
    let wanted = key(typed);
    if let Some(&choice) = choices.iter().find(|&&choice| name(choice) == wanted) {
        return Ok(choice);
    }
    let names: Vec<&str> = choices.iter().map(|&choice| name(choice)).collect();
    let Text { en, ja } = match nearest(typed, names.iter().copied()) {
        Some(near) => text!(" (did you mean {near}?)", "（{near} のことですか？）"),
        None => text!("", ""),
    };
    let typed = quote(typed);
    let names = join(names, ", ");
    Err(error!(
        Syntax,
        "{typed} is unknown{en}; expected one of {names}",
        "{typed} は使えません{ja}。次のどれかを指定してください: {names}"
    ))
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
