//! The report of `simulate`.

use super::blocks::{Block, Drawing, Figure, Report};
use super::format::{self, games, interval, one_in, percent};
use super::{card, odds, rules};
use crate::input::Subject;
use crate::lang::{Lang, tr};
use crate::odds::Simulation;

pub fn report(lang: Lang, subject: &Subject, simulation: &Simulation) -> Report {
    let (mut report, Simulation { odds, intervals, seed, .. }) = (card::about(lang, subject), simulation);
    let clears = if odds.full_clear == 0.0 {
        lang.pick("none seen", "出現なし").into()
    } else {
        one_in(lang, odds.full_clear)
    };
    report.add(Block::Figures(vec![
        Figure::new(format::payout_rate(lang), percent(odds.payout_rate), interval(lang, intervals.payout_rate)),
        Figure::new(
            format::full_clear(lang),
            percent(odds.full_clear),
            clears + lang.pick(", ", "、") + &interval(lang, intervals.full_clear),
        ),
    ]));
    let played = games(lang, simulation.games);
    report.text(if simulation.interrupted {
        tr!(
            lang,
            "INTERRUPTED after {played}, seed {seed}.",
            "【中断】試行回数 {played} までの結果です（シード {seed}）。"
        )
    } else {
        tr!(lang, "Simulated: {played}, seed {seed}.", "シミュレーション: 試行回数 {played}、シード {seed}")
    });
    odds::details(&mut report, &subject.game, Drawing::start(&subject.game), odds, false);
    rules::footer(&mut report, &subject.game.rules);
    report
}
