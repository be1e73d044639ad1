//! The report of `bankroll`.

use super::blocks::{Block, Figure, Report, Table};
use super::format::{counted, games, percent};
use super::{card, rules};
use crate::input::Subject;
use crate::lang::{Lang, grouped, tr};
use crate::study::{Bankroll, MARGIN, PERCENTILES, Session};

/// `cards` has at least one.
pub fn report(lang: Lang, cards: &[Subject], bankroll: &Bankroll) -> Report {
    let Session { medals, bet, games: count } = bankroll.session;
    let (medals, bet, session) = (counted(lang, medals, "medal", "枚"), grouped(bet), games(lang, count));
    let mut report = Report::new(
        lang,
        tr!(lang, "{medals} at a bet of {bet}, over {session}", "メダル{medals}、{bet}BETで{session}"),
    );
    // Far-out chances are below what either method resolves.
    let chance = |chance: f64| match chance {
        _ if !bankroll.exact => format!("{:.1}%", chance * 100.0),
        _ if chance > 0.0 && chance < 1e-6 => "<0.0001%".into(),
        _ => percent(chance),
    };
    report.add(Block::Figures(vec![
        Figure::new(
            lang.pick("Going broke", "メダル切れ"),
            chance(bankroll.broke),
            lang.pick("ends below one bet", "BETできなくなる確率"),
        ),
        Figure::new(
            lang.pick("Ending ahead", "勝ち越し"),
            chance(bankroll.ahead),
            tr!(lang, "ends above {medals}", "{medals}より増えて終わる確率"),
        ),
        Figure::new(lang.pick("Mean medals left", "平均残り枚数"), grouped(bankroll.mean_medals.round() as u64), ""),
    ]));
    report.text(match bankroll.broke_by[2].map(|median| games(lang, median)) {
        Some(_) if bankroll.broke_by[2] == Some(0) => {
            lang.pick("No game can be played.", "1ゲームも遊べません。").into()
        }
        Some(median) => tr!(
            lang,
            "The medals typically last {median}: half of all sessions are broke by then.",
            "メダルがもつのはおよそ{median}です（ここまでに半数がメダル切れ）。"
        ),
        None => {
            tr!(lang, "The medals typically last all {session}.", "半数以上は{session}の最後までメダルがもちます。")
        }
    });
    report.text(if bankroll.exact {
        lang.pick("The chances are exact.", "確率は理論値です。").into()
    } else {
        tr!(
            lang,
            "The chances are within +/-{MARGIN}, from a million simulated sessions.",
            "確率は100万回の試行による推定で、誤差は {MARGIN} 以内です。"
        )
    });
    report.text(tr!(
        lang,
        "Wins are rounded down (assumed), so at this bet the payout rate is {rate}.",
        "獲得枚数の端数は切り捨て（仮定）で、この BET でのペイアウト率は {rate} です。",
        rate = percent(bankroll.payout_rate)
    ));
    report.text(match cards {
        [only] => tr!(lang, "Card: {name}", "カード: {name}", name = card::name(lang, only)),
        _ => tr!(
            lang,
            "Each game is on one of {count} cards, at random.",
            "毎ゲーム、{count}枚のカードからランダムに1枚を使います。",
            count = cards.len()
        ),
    });
    report.only(Block::OnPage, |report| {
        report.heading(lang.pick("Medals over time", "メダル枚数の推移"));
        report.add(Block::Bands(bankroll.bands.clone()));
    });

    let last = bankroll.bands.last().map(|band| band.medals).unwrap_or_default();
    let rows = PERCENTILES.iter().zip(last).zip(bankroll.broke_by).map(|((percentile, medals), broke_by)| {
        vec![
            format!("{percentile}%"),
            broke_by.map_or(lang.pick("to the end", "最後まで").into(), |count| games(lang, count)),
            grouped(medals),
        ]
    });
    let head = lang.pick(
        ["From the unluckiest", "Medals last", "Medals left"],
        ["運の悪いほうから", "遊べるゲーム数", "残り枚数"],
    );
    report.table(
        lang.pick("Percentiles", "パーセンタイル"),
        Table::new(&head, &[], rows).with_bars(last.map(|medals| medals as f64)),
    );
    rules::footer(&mut report, &cards[0].game.rules);
    report
}
