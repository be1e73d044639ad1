//! Prizes scaled to a target.

use crate::game::{Rules, Setting};
use crate::lang::{Lang, tr};
use crate::report::blocks::{Block, Cell, Figure, Report, Table};
use crate::report::format::{self, percent};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::settings;
use crate::study::Tuned;

/// `subject` names the cards.
pub fn report(lang: Lang, subject: &str, rules: &Rules, cards: &Cards, tuned: &Tuned) -> Report {
    let [target, before] = [tuned.target, tuned.payout_rate_before].map(percent);
    let mut report = Report::new(
        lang,
        tr!(
            lang,
            "Prizes for a payout rate of {target}",
            "ペイアウト率を {target} にする配当"
        ),
    );
    report.subtitle = Some(subject.into());
    report.add(Block::Figures(vec![
        Figure::new(
            format::payout_rate(lang),
            Cell::rate(tuned.payout_rate),
            tr!(
                lang,
                "with the prizes below; it was {before}",
                "下の配当での理論値（調整前は {before}）"
            ),
        ),
        Figure::new(
            lang.pick("Factor", "調整の倍率"),
            Cell::decimal(tuned.factor, 4),
            lang.pick(
                "each prize is then rounded to three decimals",
                "配当は小数3桁に丸めます",
            ),
        ),
    ]));
    basis::add(&mut report, rules, cards, &[]);
    let row = |setting: Setting| {
        vec![
            settings::name(lang, setting).into(),
            settings::value(lang, rules, setting),
            settings::value(lang, &tuned.rules, setting),
        ]
    };
    let head = lang.pick(["Prize", "Before", "After"], ["配当", "調整前", "調整後"]);
    report.table(
        lang.pick("The prizes", "調整した配当"),
        Table::new(
            &head,
            &[0, 1, 2],
            tuned.rules.changed_from(rules).into_iter().map(row),
        ),
    );
    basis::footer(&mut report, &tuned.rules);
    report
}
