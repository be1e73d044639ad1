//! Words that count up or down, as the labels of a card's rows and columns do.

use super::cell::{cell, is_cell, number, pieces};
use super::row::CardRow;

/// Fewer words than this count only by chance.
const SHORTEST: usize = 3;
/// Bare digits may be colours or numbers, which often count a little way by chance.
const SHORTEST_AMONG_DIGITS: usize = 6;
/// What people count with, beside digits.
const SERIES: [&str; 4] = [
    "abcdefghijklmnop",
    "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯",
    "一二三四五六七八九十",
    "アイウエオカキクケコサシスセソタ",
];

/// A count up from 0 or 1, or down to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Count {
    first: usize,
    len: usize,
    /// Whether it is more than bare numbers, as `1列` and `A` are, so that it can only be a label.
    pub is_worded: bool,
}

impl Count {
    pub fn of(words: &[&str]) -> Option<Count> {
        // `R1 R2 R3` is a row of crystals.
        let are_crystals = words
            .iter()
            .all(|word| is_cell(word) && number(word).is_none());
        if words.len() < SHORTEST || are_crystals {
            return None;
        }
        let steps: Vec<CountWord> = words
            .iter()
            .map(|word| CountWord::of(word))
            .collect::<Option<_>>()?;
        let first = &steps[0];
        let last = &steps[steps.len() - 1];
        let rises = steps.windows(2).all(|pair| pair[1].follows(&pair[0]));
        let falls = steps.windows(2).all(|pair| pair[0].follows(&pair[1]));
        let counts = (rises && first.value <= 1) || (falls && last.value <= 1);
        counts.then_some(Count {
            first: first.value,
            len: words.len(),
            is_worded: number(words[0]).is_none(),
        })
    }

    /// The count that a row makes, perhaps between corner cells.
    pub fn of_row(row: &CardRow) -> Option<Count> {
        let mut words = row.texts();
        if let [only] = words[..] {
            words = pieces(only).collect();
        }
        let (first, after_first) = words.split_first()?;
        let before_corner = |words: &[&str]| match words {
            [rest @ .., last] if is_corner(last) => Count::of(words).or_else(|| Count::of(rest)),
            _ => Count::of(words),
        };
        before_corner(&words).or_else(|| before_corner(after_first).filter(|_| is_corner(first)))
    }

    /// Whether it is too long, or too unlike cells, to be there by chance.
    pub fn stands_out(self) -> bool {
        self.is_worded || self.len >= SHORTEST_AMONG_DIGITS
    }
}

/// One word of a count.
struct CountWord {
    value: usize,
    /// The word without its value: the `列` of `1列`.
    wording: String,
}

impl CountWord {
    fn of(word: &str) -> Option<CountWord> {
        let is_digit = |c: char| c.is_ascii_digit();
        if word.contains(is_digit) {
            let digits = word.trim_matches(|c| !is_digit(c));
            let bare = number(word).map(|value| CountWord {
                value,
                wording: String::new(),
            });
            return bare.or_else(|| {
                Some(CountWord {
                    value: digits.parse().ok()?,
                    wording: word.replace(digits, "0"),
                })
            });
        }
        let mut characters = word.chars();
        let first = characters.next()?.to_ascii_lowercase();
        let index = SERIES
            .iter()
            .find_map(|series| series.chars().position(|c| c == first))?;
        Some(CountWord {
            value: index + 1,
            wording: format!("a{}", characters.as_str()),
        })
    }

    fn follows(&self, other: &CountWord) -> bool {
        self.wording == other.wording && self.value.checked_sub(1) == Some(other.value)
    }
}

pub fn is_count(words: &[&str]) -> bool {
    Count::of(words).is_some()
}

/// Whether a word could be one of a count.
pub fn could_count(word: &str) -> bool {
    const LONGEST_WORDING: usize = 3;
    CountWord::of(word).is_some_and(|step| step.wording.chars().count() <= LONGEST_WORDING)
}

/// Where a row and a column of labels meet, anything may stand but a number or a colour.
fn is_corner(word: &str) -> bool {
    let is_number = number(word).is_some_and(|number| number != 0);
    let is_colour = cell(word).is_some_and(|cell| cell.colour != 0);
    !is_number && !is_colour
}

/// Whether a row counts, and not by chance.
pub fn is_label_row(row: &CardRow) -> bool {
    Count::of_row(row).is_some_and(Count::stands_out)
}
