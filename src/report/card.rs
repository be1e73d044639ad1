//! A card by itself: its name, its drawing, and its file.

use super::blocks::{Block, Drawing, Report, Table};
use super::format::{cell, colour_name, list, times};
use crate::game::{Card, members};
use crate::input::Subject;
use crate::lang::{Lang, join, tr};

pub fn name(lang: Lang, subject: &Subject) -> String {
    match (&subject.name, &subject.file) {
        (_, None) => {
            lang.pick("Sample card (its numbers are made up)", "サンプルカード（番号は架空のものです）").into()
        }
        (Some(name), Some(file)) => format!("{name} ({file})"),
        (None, Some(file)) => file.clone(),
    }
}

/// A report titled with a card: by its own name if it has one, and then with its file beneath.
pub(super) fn about(lang: Lang, subject: &Subject) -> Report {
    match (&subject.name, &subject.file) {
        (Some(name), Some(file)) => Report { subtitle: Some(file.clone()), ..Report::new(lang, name.clone()) },
        _ => Report::new(lang, name(lang, subject)),
    }
}

pub(super) fn legend(lang: Lang) -> &'static str {
    lang.pick(
        "[1] is a chest, [$] a chest won. A chest is won when its column has nothing above the chest line (=).",
        "[1] は宝箱、[$] は獲得した宝箱です。獲得ライン（=）より上にクリスタルがなくなった列の宝箱を獲得します。",
    )
}

pub fn show(lang: Lang, subject: &Subject) -> Report {
    let (mut report, game) = (about(lang, subject), &subject.game);
    report.add(Block::Boards(vec![Drawing::start(game)]));
    report.aside(legend(lang));
    let odds: Vec<String> = game.base_odds().iter().map(|odds| times(lang, odds.to_f64())).collect();
    report.text(tr!(
        lang,
        "Base odds, from the left: {odds}",
        "宝箱の初期オッズ（左から）: {odds}",
        odds = list(lang, &odds)
    ));
    if !game.card.is_numbered() {
        report.text(lang.pick(
            "The card has no numbers, so its cells are numbered in reading order.",
            "番号のないカードなので、左上から順にマスへ番号を付けています。",
        ));
    }
    let rows = game.card.crystals().iter().zip(1..).map(|(&cells, label): (_, u8)| {
        let mut numbers: Vec<u8> =
            members(cells).map(|cell| game.card.numbers().cells()[cell]).filter(|&number| number != 0).collect();
        numbers.sort_unstable();
        let colour = game.card.colours().cells()[cells.trailing_zeros() as usize];
        vec![label.to_string(), colour_name(lang, colour), cells.count_ones().to_string(), list(lang, &numbers)]
    });
    report.add(Block::Table(Table::new(
        &lang.pick(["Crystal", "Colour", "Cells", "Numbers"], ["クリスタル", "色", "マス数", "番号"]),
        &[1, 3],
        rows,
    )));
    report
}

/// A card file in the usual form, under a comment.
pub fn file(card: &Card, comment: &str) -> String {
    let rows = card.colours().rows().zip(card.numbers().rows()).map(|(colours, numbers)| {
        let row =
            join(colours.iter().zip(numbers).map(|(&colour, &number)| format!("{:3}", cell(colour, number))), " ");
        row.trim_end().to_owned() + "\n"
    });
    comment.lines().map(|line| format!("# {line}\n")).chain(rows).collect()
}
