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
    let target = percent(tuned.target).replace(".00%", "%");
    let title = tr!(
        lang,
        "Prizes for a payout rate of {target}",
        "ペイアウト率を {target} にする配当"
    );
    let mut report = Report::new(lang, title);
    report.subtitle = Some(subject.into());
    report.add(Block::Figures(figures(lang, tuned)));
    basis::add(&mut report, rules, cards, &[]);
    basis::add_numberings(&mut report, cards);
    prizes(&mut report, rules, &tuned.rules);
    report.details(|report| one_game(report, tuned));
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
                "下の配当にした場合（調整前は {before}）"
            ),
        ),
        Figure::new(
            lang.pick("Factor", "調整の倍率"),
            Cell::decimal(tuned.factor, 4),
            lang.pick(
                "times each prize, rounded to three decimals",
                "もとの配当に掛けて、小数3桁に丸めました",
            ),
        ),
    ]
}

/// How often a game pays and how widely, before and after.
fn one_game(report: &mut Report, tuned: &Tuned) {
    let lang = report.lang;
    let win_rates = tuned.win_rate_before.zip(tuned.win_rate);
    let std_devs = tuned.std_dev_before.zip(tuned.std_dev);
    let Some((win_rates, std_devs)) = win_rates.zip(std_devs) else {
        return report.text(lang.pick(
            "The win rate and the volatility are not given: the payouts are too many to list.",
            "配当の種類が多すぎるため、配当ありの確率とばらつきは計算できません。",
        ));
    };
    let row = |name: &str, (before, after): (f64, f64), cell: &dyn Fn(f64) -> Cell| {
        vec![name.into(), cell(before), cell(after)]
    };
    let volatility = lang.pick(
        "Volatility (standard deviation)",
        "配当のばらつき（標準偏差）",
    );
    let bets = |bets: f64| Cell::number(bets, tr!(lang, "{bets:.2}x", "{bets:.2}倍"));
    let rows = [
        row(lang.pick("Any win", "配当あり"), win_rates, &Cell::chance),
        row(volatility, std_devs, &bets),
    ];
    let head = lang.pick(["Figure", "Before", "After"], ["項目", "調整前", "調整後"]);
    report.table(
        lang.pick("One game", "1ゲームあたり"),
        Table::new(&head, &[0], rows),
    );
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
