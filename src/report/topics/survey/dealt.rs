//! Exact odds over many dealt cards.

use super::{game, rank, tables, what_if};
use crate::error::Result;
use crate::lang::{Lang, tr};
use crate::report::blocks::{Block, Figure, Report, WORKBOOK};
use crate::report::format::{RARE, counted, range};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::{card, stats};
use crate::report::rough;
use crate::study::{Dealer, LabelledCard, Layouts, Rank, SurveyFigures, Surveyor};

/// The user's own cards: the one that is ranked, and the one whose layout is kept.
pub struct Own<'a> {
    pub ranked: Option<(&'a LabelledCard, Rank)>,
    pub layout: Option<&'a LabelledCard>,
}

pub fn report(
    lang: Lang,
    surveyor: &Surveyor<'_>,
    dealer: &Dealer,
    survey: &SurveyFigures,
    own: &Own<'_>,
    for_workbook: bool,
) -> Result<Report> {
    let rules = surveyor.rules;
    let mut report = Report::new(lang, title(lang, survey, own));
    let mut figures = Vec::new();
    if let Some((card, rank)) = own.ranked {
        figures.extend(rank::figures(lang, survey, card, rank));
    }
    figures.push(mean_payout_rate(lang, survey));
    if own.layout.is_some() {
        figures.push(spread(lang, survey));
    }
    figures.push(mean_full_clear(lang, survey));
    report.add(Block::Figures(figures));
    basis::add(&mut report, rules, &cards(own), &[]);
    basis::add_numberings(&mut report, &cards(own));
    report.text(dealing(lang, dealer));

    what_if::add(&mut report, surveyor.variants, survey);
    if own.layout.is_none() {
        unless_crowded(&mut report, survey, |report| {
            tables::by_crystals(report, survey)
        });
    }
    report.details(|report| {
        if let Some((_, rank)) = own.ranked {
            rank::table(report, rank);
        }
        let own_rate = own.ranked.map(|(_, rank)| rank.payout_rate);
        tables::histogram(report, survey, own_rate);
        tables::percentiles(report, survey);
    });
    if own.layout.is_some() {
        let best = lang.pick("The best numbering found", "いちばん良かった配置");
        let worst = lang.pick("The worst numbering found", "いちばん悪かった配置");
        tables::extreme(&mut report, best, &survey.best, rules)?;
        tables::extreme(&mut report, worst, &survey.worst, rules)?;
    }
    game::add(&mut report, survey);
    if let Some(stats) = &survey.stats {
        stats::add(&mut report, stats);
    }
    if for_workbook {
        report.only(WORKBOOK, |report| tables::every_card(report, survey, &[]));
    }
    basis::footer(&mut report, rules);
    Ok(report)
}

fn title(lang: Lang, survey: &SurveyFigures, own: &Own<'_>) -> String {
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

/// What `fill` adds gives up its room in a brief report to tables that were asked for.
pub(super) fn unless_crowded(
    report: &mut Report,
    survey: &SurveyFigures,
    fill: impl FnOnce(&mut Report),
) {
    if survey.what_if.is_empty() && survey.stats.is_none() {
        fill(report);
    } else {
        report.details(fill);
    }
}

pub(super) fn mean_payout_rate(lang: Lang, survey: &SurveyFigures) -> Figure {
    let label = lang.pick("Mean payout rate", "平均ペイアウト率");
    let mean = survey.average.means.payout_rate;
    let ends = survey.average.intervals.map(|both| both.payout_rate);
    let detail = ends.map(|ends| rough::interval(lang, ends));
    Figure::new(label, rough::rate(mean, ends), detail.unwrap_or_default()).within(ends)
}

/// How much the numbering of one layout matters.
fn spread(lang: Lang, survey: &SurveyFigures) -> Figure {
    let label = lang.pick("Standard deviation", "標準偏差");
    let detail = lang.pick(
        "between one numbering and another",
        "番号の配置によるばらつき",
    );
    Figure::new(label, rough::rate(survey.std_dev, None), detail)
}

pub(super) fn mean_full_clear(lang: Lang, survey: &SurveyFigures) -> Figure {
    let label = lang.pick("Mean full clear", "平均全消し率");
    let mean = survey.average.means.full_clear;
    let ends = survey.average.intervals.map(|both| both.full_clear);
    let mut details = Vec::new();
    if mean > 0.0 && mean <= RARE {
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
    let Layouts::Dealt { crystals, colours } = &dealer.layouts else {
        return tr!(
            lang,
            "This average assumes at least one number on every crystal (seed {seed}). For a card \
             with no numbers, `solve` also counts the numberings that leave a crystal without \
             one, so its average differs. How the machine places numbers is unknown.",
            "どのクリスタルにも番号が1つ以上ある配置の平均です（シード {seed}）。\
             番号のないカードを `solve` にかけると、番号のないクリスタルができる配置も数えるため、\
             平均が変わります。実機の番号の決まり方は分かっていません。"
        );
    };
    let fewest = crystals.start().to_string();
    let most = crystals.end().to_string();
    let crystals = if fewest == most {
        fewest
    } else {
        range(lang, &fewest, &most)
    };
    tr!(
        lang,
        "These cards are our model's, with {crystals} crystals in {colours} colours (seed \
         {seed}). How the machine deals its cards is unknown.",
        "このツールが作ったカードです（クリスタル{crystals}個、{colours}色、シード {seed}）。\
         実機のカードの作られ方は分かっていません。"
    )
}
