//! Several cards, a line each. Each is printed before the next is known, so the columns are fixed.

use unicode_width::UnicodeWidthStr;

use crate::game::Rules;
use crate::lang::{Lang, Safe};
use crate::odds::Means;
use crate::report::format::{chance, full_clear, payout_rate, percent};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::card;
use crate::study::LabelledCard;

/// Room for the longest heading, which is longer than any usual figure.
const COLUMN_WIDTH: usize = 12;

/// What the figures rest on, and the names of the columns.
pub fn head(lang: Lang, rules: &Rules) -> String {
    let basis = basis::terminal_line(lang, rules, &Cards::default(), &[]);
    let card = lang.pick("Card", "カード");
    format!(
        "{basis}\n\n{}",
        line(payout_rate(lang), full_clear(lang), card)
    )
}

pub fn row(lang: Lang, card: &LabelledCard, means: Means) -> String {
    let mut name = card::name(lang, &card.label);
    if card.is_made_up {
        name += lang.pick("; made-up numbers", "／番号は架空");
    }
    if !card.game.card.is_numbered() {
        name += lang.pick("; no numbers, so averaged", "／番号なし（置き方の平均）");
    }
    line(
        &percent(means.payout_rate),
        &chance(means.full_clear),
        &name,
    )
}

fn line(payout_rate: &str, full_clear: &str, card: &str) -> String {
    let aligned = |text: &str| " ".repeat(COLUMN_WIDTH.saturating_sub(text.width())) + text;
    format!(
        "{}  {}  {}\n",
        aligned(payout_rate),
        aligned(full_clear),
        Safe(card)
    )
}
