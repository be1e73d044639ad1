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
    let target = percent(tuned.target);
    let title = tr!(
        lang,
        "Prizes for a payout rate of {target}",
        "ペイアウト率を {target} にする配当"
    );
    let mut report = Report::new(lang, title);
    report.subtitle = Some(subject.into());
    report.add(Block::Figures(figures(lang, tuned)));
    basis::add(&mut report, rules, cards, &[]);
    prizes(&mut report, rules, &tuned.rules);
    basis::footer(&mut report, &tuned.rules);
    report
}

fn figures(lang: Lang, tuned: &Tuned) -> Vec<Figure> {
    let before = percent(tuned.payout_rate_before);
    vec![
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
    ]
}

/// The prizes that changed.
fn prizes(report: &mut Report, before: &Rules, after: &Rules) {
    let lang = report.lang;
    let row = |setting: Setting| {
        vec![
            settings::name(lang, setting).into(),
            settings::value(lang, before, setting),
            settings::value(lang, after, setting),
        ]
    };
    let rows = after.changed_from(before).into_iter().map(row);
    let head = lang.pick(["Prize", "Before", "After"], ["配当", "調整前", "調整後"]);
    report.table(
        lang.pick("The prizes", "調整した配当"),
        Table::new(&head, &[0, 1, 2], rows),
    );
}
