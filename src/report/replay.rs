//! The report of `replay`.

use super::blocks::{Block, Drawing, Figure, Report};
use super::format::{colour_name, counted, list, range, times};
use super::frames::frames;
use super::{card, rules};
use crate::game::{Chests, Game, Lotta, MAX_CRYSTALS, PayoutRange, Picture, Replay};
use crate::input::Subject;
use crate::lang::{Lang, join, tr};

/// With `steps`, a terminal gets a drawing of each one-row fall.
pub fn report(lang: Lang, subject: &Subject, replay: &Replay, steps: bool) -> Report {
    let (mut report, game) = (card::about(lang, subject), &subject.game);
    let (payout, detail) = payout(lang, replay.payout);
    report.add(Block::Figures(vec![
        Figure::new(lang.pick("Payout", "配当"), &payout, detail),
        Figure::new(lang.pick("Chests won", "獲得した宝箱"), list(lang, &replay.chests_won), ""),
        Figure::new(
            lang.pick("Full clear", "全消し"),
            if replay.full_clear { lang.pick("yes", "達成") } else { lang.pick("no", "なし") },
            "",
        ),
    ]));
    if replay.lottas.iter().map(|lotta| lotta.balls.len()).sum::<usize>() < game.rules.balls() {
        report.text(lang.pick(
            "The draw stops early: this is what the game would pay if it ended here.",
            "入賞番号が途中までなので、ここでゲームが終わった場合の配当です。",
        ));
    }
    let mut before = Drawing::start(game);
    report.add(Block::Player(before.clone(), frames(lang, game, replay)));
    let mut won = game.won(&game.start());
    if !won.is_empty() {
        report.text(tr!(
            lang,
            "Chests won before any ball: {chests}",
            "最初から獲得している宝箱: {chests}",
            chests = list(lang, &won.numbers())
        ));
    }
    for (lotta, number) in replay.lottas.iter().zip(1..) {
        report.heading(heading(lang, number, lotta));
        let lines = hit_lines(lang, &before.picture, lotta)
            .into_iter()
            .chain(fall_lines(lang, &before.picture, lotta))
            .chain(won_line(lang, won, lotta));
        lines.for_each(|line| report.text(line));
        let after = Drawing::new(game, lotta.board.clone(), lotta.won);
        if !lotta.hits.is_empty() {
            report.only(Block::InTerminal, |report| {
                report.add(Block::Boards(drawings(lang, game, before, lotta, won, steps)))
            });
        }
        (before, won) = (after, lotta.won);
    }
    report.only(Block::InTerminal, |report| {
        report.heading(tr!(lang, "Payout: {payout}", "配当: {payout}"));
        report.aside(card::legend(lang));
    });
    rules::footer(&mut report, &game.rules);
    report
}

fn payout(lang: Lang, PayoutRange { min, mean, max }: PayoutRange) -> (String, String) {
    if min == max {
        return (times(lang, min), String::new());
    }
    let mean = times(lang, mean);
    let detail =
        tr!(lang, "mean {mean}; it depends on which chests were raised", "平均 {mean}（オッズアップした宝箱による）");
    (range(lang, &times(lang, min), &times(lang, max)), detail)
}

fn drawings(lang: Lang, game: &Game, before: Drawing, lotta: &Lotta, won: Chests, steps: bool) -> Vec<Drawing> {
    let cells = before.picture.crystals.cells().iter().enumerate();
    let marked = cells
        .filter(|(_, label)| lotta.hits.iter().any(|hit| hit.labels.contains(label)))
        .fold(0, |marked, (cell, _)| marked | 1 << cell);
    let mut drawings = vec![Drawing { caption: "HIT (*)".into(), marked, ..before }];
    if steps {
        let falls = lotta.falls.iter().zip(1u8..);
        drawings.extend(falls.map(|(fall, row)| Drawing {
            caption: tr!(lang, "Fall {row}", "落下 {row}段目"),
            ..Drawing::new(game, fall.after.clone(), won)
        }));
    }
    drawings.push(Drawing {
        caption: lang.pick("At rest", "落下後").into(),
        ..Drawing::new(game, lotta.board.clone(), lotta.won)
    });
    drawings
}

pub(super) fn heading(lang: Lang, number: usize, lotta: &Lotta) -> String {
    tr!(lang, "Lotta {number}: {balls}", "ロッタ{number}: {balls}", balls = list(lang, &lotta.balls))
}

pub(super) fn hit_lines(lang: Lang, before: &Picture, lotta: &Lotta) -> Vec<String> {
    let mut lines = Vec::new();
    for hit in &lotta.hits {
        let (ball, colour, cells) =
            (hit.ball, colour_name(lang, hit.colour), counted(lang, hit.size.into(), "cell", "マス"));
        lines.push(tr!(lang, "{ball} hits {colour}, {cells}.", "{ball} で{colour}の{cells}がHIT。"));
        if let Some(odds_up) = hit.odds_up {
            let (value, chests) = (odds_up.value, list(lang, &odds_up.eligible.numbers()));
            lines.push(match odds_up.eligible.len() {
                1 => tr!(lang, "Odds-up +{value} on chest {chests}.", "宝箱 {chests} にオッズアップ +{value}。"),
                _ => tr!(
                    lang,
                    "Odds-up +{value} on one of the chests {chests}.",
                    "宝箱 {chests} のどれかにオッズアップ +{value}。"
                ),
            });
        }
    }
    for ball in lotta.balls.iter().filter(|&&ball| lotta.hits.iter().all(|hit| hit.ball != ball)) {
        lines.push(if before.numbers.cells().contains(ball) {
            tr!(lang, "{ball} is in a group already hit.", "{ball} はHITしたグループの中です。")
        } else {
            tr!(lang, "{ball} is a miss.", "{ball} ははずれ。")
        });
    }
    lines
}

/// The row of a crystal's first cell.
pub(super) fn top_row(picture: &Picture, label: u8) -> Option<usize> {
    picture.crystals.rows().position(|row| row.contains(&label))
}

/// A crystal as a player can find it on the board: by its colour and, if it has one, its first number.
fn crystal_name(lang: Lang, picture: &Picture, label: u8) -> Option<String> {
    let mut cells = (0..picture.crystals.cells().len()).filter(|&cell| picture.crystals.cells()[cell] == label);
    let colour = colour_name(lang, picture.colours.cells()[cells.clone().next()?]);
    Some(match cells.find(|&cell| picture.numbers.cells()[cell] != 0).map(|cell| picture.numbers.cells()[cell]) {
        Some(number) => tr!(lang, "{colour} with {number}", "{number}番の{colour}"),
        None => colour,
    })
}

fn fall_lines(lang: Lang, before: &Picture, lotta: &Lotta) -> Vec<String> {
    let fell = |label| Some(top_row(&lotta.board, label)? - top_row(before, label)?);
    let lines = (1..=lotta.falls.len()).filter_map(|rows| {
        let labels = (1..=MAX_CRYSTALS as u8).filter(|&label| fell(label) == Some(rows));
        let names = join(labels.filter_map(|label| crystal_name(lang, before, label)), lang.pick(", ", "、"));
        (!names.is_empty()).then(|| {
            tr!(lang, "Fell {rows}: {names}.", "{rows}落下: {names}", rows = counted(lang, rows as u64, "row", "段"))
        })
    });
    lines.collect()
}

pub(super) fn won_line(lang: Lang, before: Chests, lotta: &Lotta) -> Option<String> {
    let new = lotta.won.without(before).numbers();
    (!new.is_empty()).then(|| tr!(lang, "Chests won: {chests}.", "宝箱 {chests} を獲得。", chests = list(lang, &new)))
}
