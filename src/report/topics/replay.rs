//! One game, lotta by lotta.

use crate::game::{
    Board, Chests, Ending, Game, Grid, Lotta, PayoutRange, Pick, Raised, Replay, Standing,
    over_picks,
};
use crate::lang::{Lang, tr};
use crate::report::blocks::{Block, Cell, Figure, Report, SCREENS, TERMINAL, Table, WORKBOOK};
use crate::report::drawing::Drawing;
use crate::report::format::{list, range, times};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::story::{self, Known};
use crate::report::parts::{card, frames};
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

pub fn report(
    lang: Lang,
    labelled: &LabelledCard,
    replay: &Replay,
    picks: &[Pick],
    falls: Falls,
) -> Report {
    let (mut report, game) = (card::about(lang, &labelled.label), &labelled.game);
    let payout = payout(lang, game, replay);
    let closing = tr!(
        lang,
        "Payout: {payout}",
        "配当: {payout}",
        payout = payout.value.text
    );
    let cleared = if replay.full_clear {
        lang.pick("yes", "達成")
    } else {
        lang.pick("no", "なし")
    };
    report.add(Block::Figures(vec![
        payout,
        Figure::new(
            lang.pick("Chests won", "獲得した宝箱"),
            list(lang, &replay.chests_won),
            "",
        ),
        Figure::new(lang.pick("Full clear", "全消し"), cleared, ""),
    ]));
    basis::add(&mut report, &game.rules, &Cards::one(labelled), picks);
    if !replay.full_clear
        && replay
            .lottas
            .iter()
            .map(|lotta| lotta.balls.len())
            .sum::<usize>()
            < game.rules.balls()
    {
        report.text(lang.pick(
            "The draw stops early: this is what the game would pay if it ended here.",
            "入賞番号が途中までなので、ここでゲームが終わった場合の配当です。",
        ));
    }
    let frames = frames::frames(lang, game, replay);
    let start = Drawing {
        footers: frames[0].odds.clone(),
        ..Drawing::start(game)
    };
    report.picture = Some(start.clone());
    report.add(Block::Player(start, frames));
    report.only(SCREENS, |report| lottas(report, game, replay, falls));
    report.only(WORKBOOK, |report| {
        report.table(lang.pick("Lottas", "ロッタ"), lotta_table(lang, replay))
    });
    by_picks(&mut report, game, replay.standing.ending());
    report.only(TERMINAL, |report| {
        report.heading(closing);
        report.aside(card::legend(lang));
    });
    basis::footer(&mut report, &game.rules);
    report
}

fn payout(lang: Lang, game: &Game, replay: &Replay) -> Figure {
    let (label, PayoutRange { min, mean, max }) = (lang.pick("Payout", "配当"), replay.payout);
    let ending = replay.standing.ending();
    if min == max {
        // Whichever chests are picked, the payout is the same.
        let first_pick = |raised, odds_up: &crate::game::OddsUp| {
            odds_up
                .eligible
                .columns()
                .take(1)
                .fold(raised, |raised, column| {
                    ending.raise(raised, *odds_up, column)
                })
        };
        let raised = ending.odds_ups.iter().fold(Raised::default(), first_pick);
        let is_plain =
            ending.won.len() + u32::from(ending.full_clear) < 2 && raised == Raised::default();
        let sum = if is_plain {
            String::new()
        } else {
            format!("= {}", story::sum(lang, game, ending, &raised))
        };
        return Figure::new(label, Cell::times(lang, min), sum);
    }
    let detail = tr!(
        lang,
        "mean {mean}; it depends on which chests were raised",
        "平均 {mean}（オッズアップした宝箱による）",
        mean = times(lang, mean)
    );
    Figure::new(
        label,
        Cell::number(mean, range(lang, &times(lang, min), &times(lang, max))),
        detail,
    )
}

/// Where picks are not known, each payout that they can give, if those are few enough to read.
fn by_picks(report: &mut Report, game: &Game, ending: Ending<'_>) {
    const MOST_ROWS: usize = 40;
    const MOST_STATES: usize = 1000;
    let lang = report.lang;
    let pick = |raised: &Raised, odds_up, column| Some(ending.raise(*raised, odds_up, column));
    let few = |states: usize| {
        if states > MOST_STATES {
            Err(())
        } else {
            Ok(())
        }
    };
    let Ok(mut ways) = over_picks(ending.odds_ups, (Raised::default(), 1.0), pick, few) else {
        return;
    };
    let sum = |raised: &Raised| story::sum(lang, game, ending, raised);
    ways.sort_by_cached_key(|(raised, _)| (game.prizes.payout(ending, raised), sum(raised)));
    // Under a cap, different picks may read the same.
    let alike: Vec<_> = ways.chunk_by(|a, b| sum(&a.0) == sum(&b.0)).collect();
    let row = |alike: &&[(Raised, f64)]| {
        let (raised, ways) = (&alike[0].0, alike.iter().map(|(_, ways)| ways).sum::<f64>());
        let payout = Cell::times(lang, game.prizes.payout(ending, raised).to_f64());
        vec![sum(raised).into(), payout, Cell::rate(ways / ending.ways())]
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
    let (mut before, mut won, mut known) =
        (&game.start, Standing::start(game).won, Known::default());
    if !won.is_empty() {
        report.text(tr!(
            lang,
            "Chests won before any ball: {chests}",
            "最初から獲得している宝箱: {chests}",
            chests = list(lang, &won.numbers())
        ));
    }
    for (lotta, number) in replay.lottas.iter().zip(1..) {
        report.heading(story::heading(lang, number, lotta));
        let (hits, fell) = (
            story::hit_lines(lang, game, before, known, lotta),
            story::fall_lines(lang, game, before, lotta),
        );
        hits.into_iter()
            .chain(fell)
            .chain(story::won_line(lang, won, lotta))
            .for_each(|line| report.text(line));
        known = known.after(lotta);
        if !lotta.hits.is_empty() {
            let mut drawings = drawings(lang, game, (before, won), lotta, falls);
            drawings
                .iter_mut()
                .for_each(|drawing| drawing.raised = known.chests);
            report.only(
                if falls == Falls::Grids {
                    SCREENS
                } else {
                    TERMINAL
                },
                |report| report.add(Block::Boards(drawings)),
            );
        }
        (before, won) = (&lotta.settled, lotta.won);
    }
}

fn drawings(
    lang: Lang,
    game: &Game,
    (before, won): (&Board, Chests),
    lotta: &Lotta,
    falls: Falls,
) -> Vec<Drawing> {
    let with_figures = |board: &Board, figures: &Grid| {
        let mut drawing = Drawing {
            bare: true,
            ..Drawing::new(game, board, won)
        };
        drawing.picture.numbers = figures.clone();
        drawing
    };
    let mut drawings = vec![Drawing {
        marked: lotta.hit_cells(),
        ..Drawing::new(game, before, won).captioned("HIT (*)")
    }];
    let mut board = &lotta.emptied(game, before);
    for (fall, row) in lotta.falls.iter().zip(1u8..) {
        match falls {
            Falls::Skipped => {}
            Falls::Steps => drawings.push(Drawing::new(game, &fall.after, won).captioned(tr!(
                lang,
                "Fall {row}",
                "落下 {row}段目"
            ))),
            Falls::Grids => drawings.extend([
                with_figures(board, &fall.resting).captioned(tr!(
                    lang,
                    "Fall {row}: 1 rests",
                    "落下 {row}段目: 1 は静止"
                )),
                with_figures(&fall.after, &fall.crystals).captioned(tr!(
                    lang,
                    "Fall {row}: labels after",
                    "落下 {row}段目の後のラベル"
                )),
            ]),
        }
        board = &fall.after;
    }
    drawings.push(
        Drawing::new(game, &lotta.settled, lotta.won).captioned(lang.pick("At rest", "落下後")),
    );
    drawings
}

fn lotta_table(lang: Lang, replay: &Replay) -> Table {
    let row = |(lotta, number): (&Lotta, u8)| {
        let (balls, chests) = (list(lang, &lotta.balls), list(lang, &lotta.chests_won));
        vec![
            Cell::count(number),
            balls.into(),
            Cell::count(lotta.hit_cells().count_ones()),
            Cell::count(lotta.odds_ups.len()),
            chests.into(),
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
