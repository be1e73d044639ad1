//! Exact odds over many dealt cards.

use super::{survey_game, survey_tables as tables};
use crate::error::Result;
use crate::lang::{Lang, tr};
use crate::odds::Interval;
use crate::report::blocks::{Block, Cell, Figure, Report, WORKBOOK};
use crate::report::format::{counted, percent, range, tenths};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::odds::Kind;
use crate::report::parts::{card, stats, what_if};
use crate::report::rough;
use crate::study::{Dealer, LabelledCard, Layouts, Rank, Survey, Surveyor};

/// The user's own cards: the one that is ranked, and the one whose layout is kept.
pub struct Own<'a> {
    pub ranked: Option<(&'a LabelledCard, Rank)>,
    pub layout: Option<&'a LabelledCard>,
}

pub fn report(
    lang: Lang,
    surveyor: &Surveyor<'_>,
    dealer: &Dealer,
    survey: &Survey,
    own: &Own<'_>,
    for_workbook: bool,
) -> Result<Report> {
    let rules = surveyor.rules;
    let mut report = Report::new(lang, title(lang, survey, own));
    let mut figures = Vec::new();
    if let Some((card, rank)) = own.ranked {
        figures.extend(rank_figures(lang, card, rank));
    }
    figures.push(mean_payout_rate(lang, survey));
    if own.layout.is_some() {
        figures.push(spread(lang, survey));
    }
    figures.push(mean_full_clear(lang, survey));
    report.add(Block::Figures(figures));
    basis::add(&mut report, rules, &cards(own), &[]);
    report.text(dealing(lang, dealer));

    if !survey.what_if.is_empty() {
        other_rules(&mut report, surveyor, survey);
    }
    let own_rate = own.ranked.map(|(_, rank)| rank.payout_rate);
    tables::histogram(&mut report, survey, own_rate);
    tables::percentiles(&mut report, survey);
    if own.layout.is_some() {
        let best = lang.pick("The best numbering found", "見つかった最高の配置");
        let worst = lang.pick("The worst numbering found", "見つかった最低の配置");
        tables::extreme(&mut report, best, &survey.best, rules)?;
        tables::extreme(&mut report, worst, &survey.worst, rules)?;
    } else {
        tables::by_crystals(&mut report, survey);
    }
    survey_game::add(&mut report, survey);
    if let Some(stats) = &survey.stats {
        stats::add(&mut report, stats);
    }
    if for_workbook {
        report.only(WORKBOOK, |report| tables::every_card(report, survey, &[]));
    }
    basis::footer(&mut report, rules);
    Ok(report)
}

fn title(lang: Lang, survey: &Survey, own: &Own<'_>) -> String {
    let count = survey.average.cards as u64;
    if let Some(layout) = own.layout {
        let name = card::name(lang, &layout.label);
        let cards = counted(lang, count, "numbering", "通り");
        tr!(
            lang,
            "{cards} of {name}",
            "{name} の番号の配置{cards}の調査"
        )
    } else {
        let cards = counted(lang, count, "generated card", "枚");
        tr!(lang, "Survey of {cards}", "ランダムなカード{cards}の調査")
    }
}

/// The dealt cards are made up, and the user's own bring their caveats.
fn cards(own: &Own<'_>) -> Cards {
    let mut given = Vec::new();
    if let Some((card, _)) = own.ranked {
        given.push((&card.label, Cards::one(card)));
    }
    if let Some(card) = own.layout {
        // The survey numbers the layout itself.
        let mut layout = Cards::one(card);
        layout.unnumbered = false;
        given.push((&card.label, layout));
    }
    Cards {
        made_up: true,
        ..Cards::several(given)
    }
}

fn other_rules(report: &mut Report, surveyor: &Surveyor<'_>, survey: &Survey) {
    let lang = report.lang;
    let variants = surveyor.variants;
    let in_force = survey.average.means;
    let table = what_if::table(lang, in_force, variants, &survey.what_if, Kind::Exact);
    report.table(what_if::heading(lang), table);
    report.aside(lang.pick(
        "The same cards under each. The change is in percentage points, with its 95% interval.",
        "どれも同じカードでの値です。差の単位はポイントで、± は95%信頼区間です。",
    ));
    change_intervals(report, surveyor, survey);
}

pub(super) fn change_intervals(report: &mut Report, surveyor: &Surveyor<'_>, survey: &Survey) {
    let lang = report.lang;
    let variants = surveyor.variants;
    report.only(WORKBOOK, |report| {
        let heading = lang.pick("The changes' 95% intervals", "差の95%信頼区間");
        report.table(heading, what_if::intervals(lang, variants, &survey.what_if));
    });
}

/// Where a card stands, in words, with the interval.
pub fn standing(lang: Lang, rank: Rank) -> String {
    let share_below = rank.rank;
    let Interval { low, high } = rank.rank_interval;
    // A card above all that were dealt is not known to be above all that could be.
    let top = if share_below == 1.0 {
        1.0 - low
    } else {
        1.0 - share_below
    };
    let ends = range(lang, &tenths(1.0 - high), &tenths(1.0 - low));
    tr!(
        lang,
        "in the top {top} (95% interval {ends})",
        "上位{top}です（95%信頼区間 {ends}）",
        top = tenths(top)
    )
}

pub(super) fn rank_figures(lang: Lang, card: &LabelledCard, rank: Rank) -> [Figure; 2] {
    let rate = Figure::new(
        lang.pick("Your card", "指定したカード"),
        Cell::rate(rank.payout_rate),
        card::name(lang, &card.label),
    );
    let share_below = Figure::new(
        lang.pick("Cards that pay less", "これより低いカード"),
        Cell::rate(rank.rank).shown_as(tenths(rank.rank)),
        standing(lang, rank),
    );
    [rate, share_below.within(rank.rank_interval)]
}

pub(super) fn mean_payout_rate(lang: Lang, survey: &Survey) -> Figure {
    let label = lang.pick("Mean payout rate", "平均ペイアウト率");
    let mean = survey.average.means.payout_rate;
    let ends = survey.average.intervals.map(|both| both.payout_rate);
    let detail = ends.map(|ends| rough::interval(lang, ends));
    Figure::new(label, rough::rate(mean, ends), detail.unwrap_or_default()).within(ends)
}

/// How much the numbering of one layout matters.
fn spread(lang: Lang, survey: &Survey) -> Figure {
    let label = lang.pick("Standard deviation", "配置による標準偏差");
    let worst = percent(survey.worst.means.payout_rate);
    let best = percent(survey.best.means.payout_rate);
    let ends = range(lang, &worst, &best);
    let detail = tr!(lang, "found: {ends}", "見つかった範囲は {ends}");
    Figure::new(label, Cell::rate(survey.std_dev), detail)
}

pub(super) fn mean_full_clear(lang: Lang, survey: &Survey) -> Figure {
    let label = lang.pick("Mean full clear", "平均全消し率");
    let mean = survey.average.means.full_clear;
    let ends = survey.average.intervals.map(|both| both.full_clear);
    let mut details = Vec::new();
    if mean > 0.0 {
        let is_close = ends.is_some_and(|ends| ends.high < 2.0 * ends.low);
        let games = rough::count(1.0 / mean, if is_close { 2 } else { 1 });
        details.push(tr!(lang, "about 1 in {games}", "約{games}回に1回"));
    }
    details.extend(ends.map(|ends| rough::interval(lang, ends)));
    let detail = details.join(lang.pick(", ", "、"));
    Figure::new(label, rough::rate(mean, ends), detail).within(ends)
}

fn dealing(lang: Lang, dealer: &Dealer) -> String {
    let seed = dealer.seed;
    let dealt = match &dealer.layouts {
        Layouts::Kept(_) => lang
            .pick(
                "A number on each crystal and the rest anywhere",
                "どのクリスタルにも番号を1つ以上置いた配置",
            )
            .to_owned(),
        Layouts::Dealt { crystals, colours } => {
            let fewest = crystals.start().to_string();
            let most = crystals.end().to_string();
            let crystals = if fewest == most {
                fewest
            } else {
                range(lang, &fewest, &most)
            };
            tr!(
                lang,
                "{crystals} crystals in {colours} colours",
                "クリスタル{crystals}個、{colours}色"
            )
        }
    };
    tr!(
        lang,
        "{dealt}, seed {seed}; each card solved exactly. How the machine really deals is \
         unknown: these cards are our model.",
        "{dealt}、シード {seed}。各カードの理論値を集計しました。実機のカードの作られ方は不明で、\
         これはこのツールのモデルによるカードです。"
    )
}
