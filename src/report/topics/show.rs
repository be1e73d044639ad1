//! A card by itself.

use crate::game::{Board, Chests, Falling};
use crate::lang::{Lang, tr};
use crate::report::blocks::{Block, Cell, Report, Table};
use crate::report::drawing::Drawing;
use crate::report::format::{colour_name, list, times};
use crate::report::parts::card;
use crate::study::LabelledCard;

/// With `steps`, a card that is not at rest is drawn as it falls.
pub fn report(lang: Lang, labelled: &LabelledCard, steps: bool) -> Report {
    let (mut report, game) = (card::about(lang, &labelled.label), &labelled.game);
    let (written, mut drawings) = (Board::of(&game.card), Vec::new());
    if steps && written != game.start {
        let falling = |board: &Board, caption: String| {
            Drawing::new(game, board, Chests::default()).captioned(caption)
        };
        drawings.push(falling(
            &written,
            lang.pick("As written", "入力した形").into(),
        ));
        let falls = written
            .clone()
            .fall(Falling::Crystals)
            .into_iter()
            .zip(1u8..);
        drawings
            .extend(falls.map(|(step, row)| {
                falling(&step.after, tr!(lang, "Fall {row}", "落下 {row}段目"))
            }));
    }
    drawings.push(Drawing::start(game).captioned(if drawings.is_empty() {
        ""
    } else {
        lang.pick("At rest", "落下後")
    }));
    report.picture = Some(Drawing::start(game));
    if labelled.is_made_up {
        report.add(Block::Basis(
            lang.pick("Its numbers are made up.", "カードの番号は架空のものです。")
                .into(),
        ));
    }
    report.add(Block::Boards(drawings));
    report.aside(card::legend(lang));
    let odds: Vec<String> = game
        .prizes
        .base_odds()
        .iter()
        .map(|odds| times(lang, odds.to_f64()))
        .collect();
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
    let rows = written.crystals().iter().map(|crystal| {
        let mut numbers: Vec<u8> = game.card.numbers_on(crystal.cells).collect();
        numbers.sort_unstable();
        let colour = colour_name(lang, crystal.colour);
        vec![
            Cell::count(crystal.label),
            colour.into(),
            Cell::count(crystal.cells.count_ones()),
            list(lang, &numbers).into(),
        ]
    });
    let head = lang.pick(
        ["Crystal", "Colour", "Cells", "Numbers"],
        ["クリスタル", "色", "マス数", "番号"],
    );
    report.add(Block::Table(Table::new(&head, &[1, 3], rows)));
    report
}
