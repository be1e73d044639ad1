//! Units that are not medals, in a header, a cell or a cell's format.

use super::fold;
use crate::error::{Error, error};
use crate::lang::{Text, quote, text};

const MONEY: [&str; 10] = ["円", "¥", "￥", "yen", "jpy", "$", "€", "£", "金", "額"];
const MULTIPLES: [&str; 7] = ["倍", "率", "%", "times", "千枚", "万枚", "百枚"];
/// These are units only where they stand alone, or beside figures.
const SIGNS: [&str; 6] = ["x", "×", "k", "千", "万", "百"];

/// The unit that a text names, if that is not medals.
pub fn other_unit(typed: &str) -> Option<&'static str> {
    let text = fold(typed).to_lowercase();
    let word = text.trim_matches(|c: char| !c.is_alphabetic() && c != '×');
    let named = MONEY
        .into_iter()
        .chain(MULTIPLES)
        .find(|unit| text.contains(unit));
    named.or_else(|| {
        SIGNS
            .into_iter()
            .find(|sign| word.trim_end_matches('枚') == *sign)
    })
}

/// The same for a number format, such as `"¥"#,##0`.
pub fn other_unit_in_format(format: &str) -> Option<&'static str> {
    // `[$-411]` is only a locale, and `_€` only leaves a sign's room.
    let format = format.replace("[$-", "[").replace("_€", "");
    other_unit(&format)
}

pub fn not_medals(typed: &str, unit: &str) -> Error {
    let Text { en, ja } = if MONEY.contains(&unit) {
        text!("is money ({unit})", "は金額（{unit}）です")
    } else {
        text!("is in the unit {unit}", "の単位は「{unit}」です")
    };
    error!(
        Mismatch,
        "{typed} {en}, and bets and wins must be medals; convert it to medals, and take the unit \
         out of the header or the cell's format",
        "{typed} {ja}。BET と WIN はメダルの枚数で書いてください。枚数に直し、見出しやセルの書式から単位を消します",
        typed = quote(typed)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_shows_a_unit_only_where_a_reader_would_see_one() {
        for format in ["\"¥\"#,##0", "[$¥-411]#,##0", "0.0\"倍\"", "0\\x", "0%"] {
            assert!(other_unit_in_format(format).is_some(), "{format}");
        }
        for format in [
            "General",
            "0\"枚\"",
            "[$-411]0",
            "#,##0_€;[Black]▲0",
            "0.00E+00",
        ] {
            assert_eq!(other_unit_in_format(format), None, "{format}");
        }
    }
}
