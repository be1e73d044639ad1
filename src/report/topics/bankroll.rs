//! How a purse of medals fares.

use crate::game::Rules;
use crate::lang::{Lang, grouped, tr};
use crate::report::blocks::{Block, Cell, Chart, FILES, Figure, Report, Table, WORKBOOK};
use crate::report::format::{counted, games, percent};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::card;
use crate::study::bankroll::{Band, Bankroll, MARGIN, Session};
use crate::study::{Label, PERCENTILES};

/// `course` is for the chart, and `labels` has at least one.
pub fn report(
    lang: Lang,
    rules: &Rules,
    (labels, cards): (&[Label], &Cards),
    bankroll: &Bankroll,
    course: &[Band],
) -> Report {
    let Session {
        medals,
        bet,
        games: count,
    } = bankroll.session;
    let (medals, bet, session) = (
        counted(lang, medals, "medal", "枚"),
        grouped(bet),
        games(lang, count),
    );
    let mut report = Report::new(
        lang,
        tr!(
            lang,
            "{medals} at a bet of {bet}, over {session}",
            "メダル{medals}、{bet}BETで{session}"
        ),
    );
    let [broke, ahead] = [0, 1].map(|which| {
        chance(
            [bankroll.broke, bankroll.ahead][which],
            bankroll.certain[which],
            bankroll.exact,
        )
    });
    let mean = Cell::number(
        bankroll.mean_medals,
        grouped(bankroll.mean_medals.round() as u64),
    );
    report.add(Block::Figures(vec![
        Figure::new(
            lang.pick("Going broke", "メダル切れ"),
            broke,
            lang.pick("ends below one bet", "BETできなくなる確率"),
        ),
        Figure::new(
            lang.pick("Ending ahead", "勝ち越し"),
            ahead,
            tr!(lang, "ends above {medals}", "{medals}より増えて終わる確率"),
        ),
        Figure::new(lang.pick("Mean medals left", "平均残り枚数"), mean, ""),
    ]));
    basis::add(&mut report, rules, cards, &[]);
    report.text(lasting(lang, bankroll));
    report.text(if bankroll.exact {
        lang.pick("The chances are exact.", "確率は理論値です。")
            .into()
    } else {
        let points = MARGIN * 100.0;
        tr!(
            lang,
            "The chances are within {points} points, from a million simulated sessions.",
            "確率は100万回の試行による推定で、誤差は{points}ポイント以内です。"
        )
    });
    report.text(tr!(
        lang,
        "Wins are rounded down (assumed), so at this bet the payout rate is {rate}.",
        "獲得枚数の端数は切り捨て（仮定）で、この BET でのペイアウト率は {rate} です。",
        rate = percent(bankroll.payout_rate)
    ));
    report.text(match labels {
        [only] => tr!(
            lang,
            "Card: {name}",
            "カード: {name}",
            name = card::name(lang, only)
        ),
        _ => tr!(
            lang,
            "Each game is on one of {count} cards, at random.",
            "毎ゲーム、{count}枚のカードからランダムに1枚を使います。",
            count = labels.len()
        ),
    });
    over_time(&mut report, course);
    percentiles(&mut report, bankroll);
    basis::footer(&mut report, rules);
    report
}

/// A chance that is too far out for the method to resolve is shown as a bound, unless it is certain.
fn chance(chance: f64, certain: Option<bool>, is_exact: bool) -> Cell {
    let (finest, decimals) = if is_exact { (1e-6, 4) } else { (MARGIN, 1) };
    Cell::rate(chance).shown_as(match certain {
        Some(certain) => percent(u8::from(certain).into()),
        None if chance < finest => format!("<{:.decimals$}%", finest * 100.0),
        None if is_exact => percent(chance.min(1.0 - finest)),
        None if chance > 1.0 - finest => format!(">{:.decimals$}%", (1.0 - finest) * 100.0),
        None => format!("{:.decimals$}%", chance * 100.0),
    })
}

fn lasting(lang: Lang, bankroll: &Bankroll) -> String {
    /// Below this, ruin is all but impossible.
    const REMOTE: f64 = 0.001;
    let session = games(lang, bankroll.session.games);
    match (
        bankroll.broke_by[PERCENTILES.len() / 2],
        bankroll.certain[0],
    ) {
        (Some(0), _) => lang
            .pick("No game can be played.", "1ゲームも遊べません。")
            .into(),
        (Some(median), _) => tr!(
            lang,
            "The medals typically last {median}: half of all sessions are broke by then.",
            "メダルがもつのはおよそ{median}です（ここまでに半数がメダル切れ）。",
            median = games(lang, median)
        ),
        (None, Some(false)) => {
            tr!(
                lang,
                "The medals last all {session}, whatever happens.",
                "何があっても{session}の最後までもちます。"
            )
        }
        (None, _) if bankroll.broke < REMOTE => {
            tr!(
                lang,
                "The medals almost surely last all {session}.",
                "ほぼ確実に最後までもちます。"
            )
        }
        (None, _) => {
            tr!(
                lang,
                "The medals typically last all {session}.",
                "半数以上は{session}の最後までメダルがもちます。"
            )
        }
    }
}

fn over_time(report: &mut Report, course: &[Band]) {
    let lang = report.lang;
    report.only(FILES, |report| {
        report.heading(lang.pick("Medals over time", "メダル枚数の推移"));
        report.add(Block::Chart(Chart::Medals(course.to_vec())));
    });
    let head: Vec<String> = std::iter::once(lang.pick("Games", "ゲーム数").into())
        .chain(PERCENTILES.map(|own| format!("{own}%")))
        .collect();
    let rows = course.iter().map(|band| {
        std::iter::once(band.games)
            .chain(band.medals)
            .map(Cell::count)
            .collect()
    });
    report.only(WORKBOOK, |report| {
        report.add(Block::Table(Table::new(&head, &[], rows)))
    });
}

fn percentiles(report: &mut Report, bankroll: &Bankroll) {
    let lang = report.lang;
    let last = bankroll
        .bands
        .last()
        .map(|band| band.medals)
        .unwrap_or_default();
    let rows = PERCENTILES.iter().zip(last).zip(bankroll.broke_by).map(
        |((&percentile, medals), broke_by)| {
            let lasts = broke_by.map_or(lang.pick("to the end", "最後まで").into(), |count| {
                Cell::count(count).shown_as(games(lang, count))
            });
            vec![
                Cell::rate(f64::from(percentile) / 100.0).shown_as(format!("{percentile}%")),
                lasts,
                Cell::count(medals),
            ]
        },
    );
    let head = lang.pick(
        ["From the unluckiest", "Medals last", "Medals left"],
        ["運の悪いほうから", "遊べるゲーム数", "残り枚数"],
    );
    report.table(
        lang.pick("Percentiles", "パーセンタイル"),
        Table::new(&head, &[], rows).with_bars(2),
    );
}
