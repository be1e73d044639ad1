//! A card by itself.

use crate::game::{Board, Chests, Falling, Game, UNKNOWN_MARK, members};
use crate::lang::{Lang, join, tr};
use crate::report::blocks::{Block, Cell, Report, Table};
use crate::report::drawing::{Drawing, Photo};
use crate::report::format::{colour_name, list, times};
use crate::report::parts::card;
use crate::study::LabelledCard;

/// With `steps`, a card that is not at rest is drawn as it falls.
pub fn report(lang: Lang, card: &LabelledCard, steps: bool) -> Report {
    let game = &card.game;
    let mut report = card::about(lang, &card.label);
    let mut start = Drawing::start(game);
    if let Some(pictured) = &card.pictured {
        start.photo = Some(Photo {
            jpeg: pictured.jpeg.clone(),
            read: game.card.spelled().flatten().collect(),
        });
        report.caveat(lang.pick(
            "Read from a picture: compare each cell with it once.",
            "画像から読み取りました。各マスを画像と一度見くらべてください。",
        ));
    }
    report.picture = Some(start.clone());
    if card.is_made_up {
        let basis = lang.pick("Its numbers are made up.", "カードの番号は架空のものです。");
        report.add(Block::Basis(basis.into()));
    }
    let written = Board::of(&game.card);
    let drawings = if steps && written != game.start {
        settling(lang, game, &written)
    } else {
        vec![start]
    };
    report.add(Block::Boards(drawings));
    report.text(base_odds(lang, game));
    if !game.card.is_numbered() {
        report.text(lang.pick(
            "The card has no numbers, so its cells are numbered in reading order.",
            "番号のないカードなので、左上から順にマスへ番号を付けています。",
        ));
    }
    let may_be_mended = card.pictured.is_some() || !game.card.is_numbered();
    if let Some(line) = game.card.line().filter(|_| may_be_mended) {
        report.text(lang.pick(
            "Its card line, to correct or to add numbers to (as in R13):",
            "1行形式のカード（色を直したり、R13 のように番号を足したりして使えます）:",
        ));
        report.add(Block::Verbatim(line));
    }
    if let Some(pictured) = &card.pictured {
        report.text(lang.pick("Where it was found:", "カードが見つかった位置:"));
        report.add(Block::Verbatim(format!(
            "--frame={}",
            join(&pictured.frame, ",")
        )));
    }
    report.details(|report| report.add(Block::Table(crystals(lang, game, &written))));
    report.aside(card::legend(lang));
    report
}

/// The card as it was written, each step of its fall, and the card at rest.
fn settling(lang: Lang, game: &Game, written: &Board) -> Vec<Drawing> {
    let draw = |board: &Board| Drawing::new(game, board, Chests::default());
    let mut drawings = vec![draw(written).captioned(lang.pick("As written", "入力した形"))];
    for (row, step) in (1u8..).zip(written.clone().fall(Falling::Crystals)) {
        let caption = tr!(lang, "Fall {row}", "落下 {row}段目");
        drawings.push(draw(&step.after).captioned(caption));
    }
    drawings.push(Drawing::start(game).captioned(lang.pick("At rest", "落下後")));
    drawings
}

fn base_odds(lang: Lang, game: &Game) -> String {
    let each = game.prizes.base_odds().iter();
    let odds: Vec<String> = each.map(|odds| times(lang, odds.to_f64())).collect();
    let odds = list(lang, &odds);
    tr!(
        lang,
        "Base odds, from the left: {odds}",
        "宝箱の初期オッズ（左から）: {odds}"
    )
}

fn crystals(lang: Lang, game: &Game, written: &Board) -> Table {
    let rows = written.crystals().iter().map(|crystal| {
        let unknown = crystal.cells & game.card.unknown();
        let mut known: Vec<u8> = game.card.numbers_on(crystal.cells ^ unknown).collect();
        known.sort_unstable();
        let marks = members(unknown).map(|_| UNKNOWN_MARK.to_owned());
        let numbers: Vec<String> = known.iter().map(u8::to_string).chain(marks).collect();
        vec![
            Cell::count(crystal.label),
            colour_name(lang, crystal.colour).into(),
            Cell::count(crystal.cells.count_ones()),
            list(lang, &numbers).into(),
        ]
    });
    let head = lang.pick(
        ["Crystal", "Colour", "Cells", "Numbers"],
        ["クリスタル", "色", "マス数", "番号"],
    );
    Table::new(&head, &[1, 3], rows)
}
