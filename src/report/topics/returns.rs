//! The payout rate that a log shows, beside the exact one.

use crate::game::{Reading, Rules};
use crate::lang::{Lang, tr};
use crate::report::blocks::{Block, Cell, Figure, Report};
use crate::report::format::{games, span};
use crate::study::check::{Check, Returns};

pub fn add(report: &mut Report, rules: &Rules, check: &Check) {
    let lang = report.lang;
    // What was observed is the same under either reading.
    let Some(either) = check.likeliest_returns.or(check.returns) else {
        return;
    };
    let games = games(lang, either.games as u64);
    report.heading(tr!(
        lang,
        "Payout rate over {games} with a recorded win",
        "WIN の記録がある{games}のペイアウト率"
    ));
    let label = lang.pick("Observed", "実測");
    let mut figures = vec![Figure::new(label, Cell::rate(either.observed), "")];
    if let Some(returns) = check.likeliest_returns
        && check.readings.likeliest.reading != Reading::of(rules)
    {
        let label = lang.pick("Exact, best reading", "理論値（最有力の解釈）");
        figures.push(exact(lang, label, returns));
    }
    if let Some(returns) = check.returns {
        let label = lang.pick("Exact, rules in force", "理論値（現在のルール）");
        figures.push(exact(lang, label, returns));
    }
    report.add(Block::Figures(figures));
}

fn exact(lang: Lang, label: &str, returns: Returns) -> Figure {
    let luck = returns.luck;
    let verdict = if (luck.low..=luck.high).contains(&returns.observed) {
        lang.pick(
            "the observed rate is within what luck alone gives",
            "実測は偶然のばらつきの範囲内です",
        )
    } else {
        lang.pick(
            "the observed rate is outside what luck alone usually gives",
            "実測は偶然ではあまり起きない値です",
        )
    };
    let ends = span(lang, luck);
    let detail = tr!(
        lang,
        "95% of such logs show {ends}: {verdict}",
        "同じ条件の記録の95%は {ends}。{verdict}"
    );
    Figure::new(label, Cell::rate(returns.exact), detail).within(luck)
}
