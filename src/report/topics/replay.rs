//! One game, lotta by lotta.

use crate::game::{Board, Ending, Game, Lotta, PayoutRange, Pick, Raised, Replay, over_picks};
use crate::lang::{Lang, tr};
use crate::report::blocks::{
    Block, Cell, Figure, Player, Report, SCREENS, TERMINAL, Table, WORKBOOK,
};
use crate::report::drawing::Drawing;
use crate::report::format::{about_times, list, range, times};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::story::{self, Scene};
use crate::report::parts::{card, frames, other_fall};
use crate::study::LabelledCard;

/// How much of each fall is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Falls {
    /// Only the board at rest.
    Skipped,
    Steps,
    /// Each step as the cells that rest and the crystals' labels.
    Grids,
}

/// A logged game beside its record.
pub struct Compared {
    pub verdict: &'static str,
    /// A sentence for each thing that differs.
    pub differences: Vec<String>,
}

pub fn report(
    lang: Lang,
    card: &LabelledCard,
    replay: &Replay,
    picks: &[Pick],
    falls: Falls,
    compared: Option<Compared>,
) -> Report {
    let game = &card.game;
    let mut report = card::about(lang, &card.label);
    let payout = payout(lang, game, replay);
    let chests = list(lang, &replay.chests_won);
    let cleared = if replay.full_clear {
        lang.pick("yes", "達成")
    } else {
        lang.pick("no", "なし")
    };
    let mut figures = vec![
        payout,
        Figure::new(lang.pick("Chests won", "獲得した宝箱"), chests, ""),
        Figure::new(lang.pick("Full clear", "全消し"), cleared, ""),
    ];
    let record = lang.pick("Record", "記録と");
    figures.extend(
        compared
            .iter()
            .map(|compared| Figure::new(record, compared.verdict, "")),
    );
    report.add(Block::Figures(figures));
    for difference in compared
        .into_iter()
        .flat_map(|compared| compared.differences)
    {
        report.caveat(difference);
    }
    basis::add(&mut report, &game.rules, &Cards::one(card), picks);
    let balls_landed: usize = replay.lottas.iter().map(|lotta| lotta.balls.len()).sum();
    if !replay.full_clear && balls_landed < game.rules.balls() {
        report.text(lang.pick(
            "The draw stops early: this is what the game would pay if it ended here.",
            "入賞番号が途中までなので、ここでゲームが終わった場合の配当です。",
        ));
    }
    if let Some(fall) = &replay.other_fall {
        report.text(other_fall::what_to_look_for(lang, game, fall));
    }
    report.panels = panels(lang, game, replay);
    report.add(Block::Players(vec![player(lang, game, replay)]));
    report.only(SCREENS, |report| lottas(report, game, replay, falls));
    report.only(WORKBOOK, |report| {
        report.table(lang.pick("Lottas", "ロッタ"), lotta_table(lang, replay))
    });
    report.details(|report| by_picks(report, game, replay.standing.ending()));
    report.only(TERMINAL, |report| report.aside(card::legend(lang)));
    basis::footer(&mut report, &game.rules);
    report
}

pub fn player(lang: Lang, game: &Game, replay: &Replay) -> Player {
    let frames = frames::frames(lang, game, replay);
    let start = Drawing {
        footers: frames[0].odds.clone(),
        footers_key: lang.pick(
            "Each chest's odds stand under its column.",
            "列の下は宝箱のオッズです。",
        ),
        ..Drawing::start(game)
    };
    Player {
        name: None,
        start,
        frames,
    }
}

/// The board that each lotta meets, with what it hits, and the board at the end.
fn panels(lang: Lang, game: &Game, replay: &Replay) -> Vec<Drawing> {
    let draw = |scene: Scene<'_>| Drawing {
        raised: scene.known.chests,
        ..Drawing::new(game, scene.board, scene.won)
    };
    let mut scene = Scene::start(game);
    let mut panels = Vec::new();
    for (number, lotta) in (1..).zip(&replay.lottas) {
        let mut panel = draw(scene).captioned(story::heading(lang, number, lotta));
        panel.marked = lotta.hit_cells();
        panels.push(panel);
        scene = scene.after(lotta);
    }
    panels.push(draw(scene).captioned(lang.pick("At the end", "終了時")));
    panels
}

fn payout(lang: Lang, game: &Game, replay: &Replay) -> Figure {
    let label = lang.pick("Payout", "配当");
    let PayoutRange { min, mean, max } = replay.payout;
    if min == max {
        let working = working(lang, game, replay.standing.ending());
        return Figure::new(label, Cell::times(lang, min), working);
    }
    let ends = range(lang, &times(lang, min), &times(lang, max));
    let detail = tr!(
        lang,
        "mean {mean}; it depends on which chests were raised",
        "平均{mean}（オッズアップした宝箱しだい）",
        mean = about_times(lang, mean)
    );
    Figure::new(label, Cell::number(mean, ends), detail)
}

/// The sum behind a payout that does not depend on the picks. A single prize needs none.
fn working(lang: Lang, game: &Game, ending: Ending<'_>) -> String {
    // Any picks will do, so each odds-up takes its first eligible chest.
    let mut raised = Raised::default();
    for &odds_up in ending.odds_ups {
        if let Some(column) = odds_up.eligible.columns().next() {
            raised = ending.raise(raised, odds_up, column);
        }
    }
    let most_chests = if ending.full_clear { 0 } else { 1 };
    let is_single_prize = ending.won.len() <= most_chests && raised == Raised::default();
    if is_single_prize {
        return String::new();
    }
    format!("= {}", story::sum(lang, game, ending, &raised))
}

/// Where picks are not known, each payout that they can give, if those are few enough to read.
fn by_picks(report: &mut Report, game: &Game, ending: Ending<'_>) {
    const MOST_ROWS: usize = 40;
    const MOST_STATES: usize = 1000;
    let lang = report.lang;
    let pick = |raised: &Raised, odds_up, column| Some(ending.raise(*raised, odds_up, column));
    let check_states = |states: usize| {
        if states > MOST_STATES {
            Err(())
        } else {
            Ok(())
        }
    };
    let Ok(mut ways) = over_picks(
        ending.odds_ups,
        (Raised::default(), 1.0),
        pick,
        check_states,
    ) else {
        return;
    };
    let sum = |raised: &Raised| story::sum(lang, game, ending, raised);
    ways.sort_by_cached_key(|(raised, _)| (game.prizes.payout(ending, raised), sum(raised)));
    // Under a cap, different picks may read the same.
    let alike: Vec<_> = ways.chunk_by(|(a, _), (b, _)| sum(a) == sum(b)).collect();
    let row = |alike: &&[(Raised, f64)]| {
        let (raised, _) = &alike[0];
        let ways: f64 = alike.iter().map(|(_, ways)| ways).sum();
        let payout = Cell::times(lang, game.prizes.payout(ending, raised).to_f64());
        vec![
            sum(raised).into(),
            payout,
            Cell::chance(ways / ending.ways()),
        ]
    };
    if (2..=MOST_ROWS).contains(&alike.len()) {
        let head = lang.pick(
            ["Chests won, from the left", "Payout", "Chance"],
            ["獲得した宝箱（左から）", "配当", "確率"],
        );
        report.table(
            lang.pick(
                "By the chests that were raised",
                "オッズアップした宝箱ごとの配当",
            ),
            Table::new(&head, &[0], alike.iter().map(row)),
        );
    }
}

fn lottas(report: &mut Report, game: &Game, replay: &Replay, falls: Falls) {
    let lang = report.lang;
    let mut scene = Scene::start(game);
    if !scene.won.is_empty() {
        let chests = list(lang, &scene.won.numbers());
        report.text(tr!(
            lang,
            "Chests won before any ball: {chests}",
            "最初から獲得している宝箱: {chests}"
        ));
    }
    for (number, lotta) in (1..).zip(&replay.lottas) {
        report.heading(story::heading(lang, number, lotta));
        let hits = story::hit_lines(lang, game, scene, lotta);
        report.text(hits.join(lang.pick(" ", "")));
        report.details_unless(falls != Falls::Skipped, |report| {
            for line in story::fall_lines(lang, game, scene.board, lotta) {
                report.text(line);
            }
        });
        if let Some(line) = story::won_line(lang, scene.won, lotta) {
            report.text(line);
        }
        if !lotta.hits.is_empty() {
            let drawings = drawings(lang, game, scene, lotta, falls);
            // A page's player already shows the boards.
            report.only(TERMINAL, |report| report.add(Block::Boards(drawings)));
            if falls == Falls::Grids {
                matrices(report, lotta);
            }
        }
        scene = scene.after(lotta);
    }
}

fn matrices(report: &mut Report, lotta: &Lotta) {
    let lang = report.lang;
    let after_hit = lang.pick("Crystals just after the hit", "HIT直後のクリスタル");
    report.add(Block::Matrix(after_hit.into(), lotta.after_hit.clone()));
    for (row, fall) in (1u8..).zip(&lotta.falls) {
        let resting = tr!(lang, "Fall {row}: 1 rests", "落下 {row}段目: 1 は静止");
        let labels = tr!(
            lang,
            "Fall {row}: labels after",
            "落下 {row}段目の後のラベル"
        );
        report.add(Block::Matrix(resting, fall.resting.clone()));
        report.add(Block::Matrix(labels, fall.crystals.clone()));
    }
    let groups = lang.pick("Groups at rest", "落下後のグループ");
    report.add(Block::Matrix(groups.into(), lotta.groups.clone()));
}

fn drawings(
    lang: Lang,
    game: &Game,
    before: Scene<'_>,
    lotta: &Lotta,
    falls: Falls,
) -> Vec<Drawing> {
    let raised = before.known.after(lotta).chests;
    let draw = |board: &Board, won| Drawing {
        raised,
        ..Drawing::new(game, board, won)
    };
    let mut hit = draw(before.board, before.won).captioned("HIT (*)");
    hit.marked = lotta.hit_cells();
    let mut drawings = vec![hit];
    if falls == Falls::Steps {
        for (row, fall) in (1u8..).zip(&lotta.falls) {
            let caption = tr!(lang, "Fall {row}", "落下 {row}段目");
            drawings.push(draw(&fall.after, before.won).captioned(caption));
        }
    }
    let at_rest = lang.pick("At rest", "落下後");
    drawings.push(draw(&lotta.settled, lotta.won).captioned(at_rest));
    drawings
}

fn lotta_table(lang: Lang, replay: &Replay) -> Table {
    let row = |(lotta, number): (&Lotta, u8)| {
        vec![
            Cell::count(number),
            list(lang, &lotta.balls).into(),
            Cell::count(lotta.hit_cells().count_ones()),
            Cell::count(lotta.odds_ups.len()),
            list(lang, &lotta.chests_won).into(),
        ]
    };
    let head = lang.pick(
        ["Lotta", "Balls", "Cells hit", "Odds-ups", "Chests won"],
        [
            "ロッタ",
            "入賞番号",
            "HITしたマス",
            "オッズアップ",
            "獲得した宝箱",
        ],
    );
    Table::new(&head, &[1, 4], replay.lottas.iter().zip(1..).map(row))
}
