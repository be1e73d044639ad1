//! Exact odds over the user's own cards.

use super::dealt::{mean_full_clear, mean_payout_rate, unless_crowded};
use super::{game, rank, tables, what_if};
use crate::lang::{Lang, grouped, tr};
use crate::report::blocks::{Block, Cell, FILES, Figure, Report, Table, WORKBOOK};
use crate::report::format::{self, counted};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::stats;
use crate::report::rough;
use crate::study::{
    DealerComparison, Label, LabelledCard, Likeness, Mix, Rank, Split, SurveyFigures, Surveyor,
};

/// What is known of the cards besides their survey.
pub struct Given<'a> {
    /// In the order of the survey.
    pub labels: &'a [Label],
    pub basis: &'a Cards,
    pub compared: DealerComparison,
    pub ranked: Option<(&'a LabelledCard, Rank)>,
}

pub fn report(
    lang: Lang,
    surveyor: &Surveyor<'_>,
    survey: &SurveyFigures,
    given: &Given<'_>,
    for_workbook: bool,
) -> Report {
    let mut report = Report::new(lang, title(lang, survey.average.cards));
    let mut figures = Vec::new();
    if let Some((card, rank)) = given.ranked {
        figures.extend(rank::figures(lang, survey, card, rank));
    }
    figures.push(mean_payout_rate(lang, survey));
    figures.push(mean_full_clear(lang, survey));
    figures.push(cards_needed(lang, survey));
    report.add(Block::Figures(figures));
    basis::add(&mut report, surveyor.rules, given.basis, &[]);
    basis::add_numberings(&mut report, given.basis);
    if survey.repeats > 0 {
        report.caveat(repeats(lang, survey.repeats));
    }
    report.text(reach(lang, survey));

    what_if::add(&mut report, surveyor.variants, survey);
    unless_crowded(&mut report, survey, |report| {
        splits(report, survey);
        verdict(report, survey, given.compared);
    });
    if let Some((_, rank)) = given.ranked {
        report.details(|report| rank::table(report, rank));
    }
    game::add(&mut report, survey);
    if let Some(stats) = &survey.stats {
        stats::add(&mut report, stats);
    }
    report.only(FILES, |report| {
        let own_rate = given.ranked.map(|(_, rank)| rank.payout_rate);
        tables::histogram(report, survey, own_rate);
    });
    if for_workbook {
        report.only(WORKBOOK, |report| {
            tables::percentiles(report, survey);
            tables::every_card(report, survey, given.labels);
        });
    }
    basis::footer(&mut report, surveyor.rules);
    report
}

fn title(lang: Lang, count: usize) -> String {
    if count == 1 {
        return lang
            .pick("Survey of this card", "このカード1枚の調査")
            .into();
    }
    let count = grouped(count as u64);
    tr!(
        lang,
        "Survey of these {count} cards",
        "このカード{count}枚の調査"
    )
}

fn cards_needed(lang: Lang, survey: &SurveyFigures) -> Figure {
    let needed = survey.cards_needed as f64;
    let different = (survey.average.cards - survey.repeats) as u64;
    let detail = if different >= survey.cards_needed {
        lang.pick(
            "or so, for ±5 points; you have enough",
            "枚ほどで誤差は±5ポイントになります（足りています）",
        )
    } else {
        lang.pick(
            "or so in all, to know the rate within ±5 points",
            "枚ほど集めると、誤差が±5ポイントになります",
        )
    };
    let label = lang.pick("Cards needed", "必要な枚数");
    Figure::new(label, Cell::number(needed, rough::count(needed, 2)), detail)
}

fn repeats(lang: Lang, repeats: usize) -> String {
    let repeats = grouped(repeats as u64);
    tr!(
        lang,
        "Repeats of an earlier card: {repeats}. They count in the means, but narrow no interval.",
        "同じカードの重複が{repeats}枚あります。平均には含めますが、信頼区間は狭くなりません。"
    )
}

/// What the figures say beyond the cards themselves.
fn reach(lang: Lang, survey: &SurveyFigures) -> &'static str {
    if survey.average.intervals.is_none() {
        return lang.pick(
            "One card says little of the game, since the machine deals a new one each time. Give \
             five or more for an interval worth reading.",
            "実機は毎回カードが変わるので、1枚ではゲーム全体のことは分かりません。5枚以上を目安に指定してください。",
        );
    }
    lang.pick(
        "The game's own mean is probably within the interval, if those rules hold and you wrote \
         down the cards as they came, good and bad alike.",
        "ルールが合っていて、カードをえり好みせずに記録していれば、ゲーム全体の平均はたいてい信頼区間の中にあります。",
    )
}

fn splits(report: &mut Report, survey: &SurveyFigures) {
    let lang = report.lang;
    let mut rows = Vec::new();
    for row in &survey.by_crystals {
        let count = counted(lang, row.crystals.into(), "crystal", "個");
        let name = tr!(lang, "{count}", "クリスタル{count}");
        rows.push(split_row(lang, name, &row.split));
    }
    for row in &survey.by_colours {
        let name = counted(lang, row.colours.into(), "colour", "色");
        rows.push(split_row(lang, name, &row.split));
    }
    let head = [
        lang.pick("Cards of", "種類"),
        lang.pick("Cards", "枚数"),
        format::payout_rate(lang),
        format::interval_label(lang),
        lang.pick("Our model's", "モデルのカード"),
    ];
    let heading = lang.pick("By crystals and colours", "クリスタルの個数別・色数別");
    report.table(heading, Table::new(&head, &[0], rows));
}

fn split_row(lang: Lang, name: String, split: &Split) -> Vec<Cell> {
    let average = &split.average;
    let ends = average.intervals.map(|both| both.payout_rate);
    let dealt = split.dealt_payout_rate.map(|rate| rough::rate(rate, None));
    vec![
        name.into(),
        Cell::count(average.cards),
        rough::rate(average.means.payout_rate, ends),
        tables::ends(lang, ends),
        dealt.unwrap_or_else(|| "-".into()),
    ]
}

fn verdict(report: &mut Report, survey: &SurveyFigures, compared: DealerComparison) {
    let lang = report.lang;
    let other_mix = survey.mix.filter(|mix| mix.differs);
    if let Some(crystals) = other_mix.and_then(|mix| mix.crystals) {
        report.text(tr!(
            lang,
            "The counts dealt differ from our model's, which has 9 to 13 crystals equally often. \
             These cards average {crystals:.1} against its {dealt}, and more crystals pay less.",
            "クリスタルの個数の出方が、このツールのモデル（9～13個が同じ割合）とちがいます。\
             平均は{crystals:.1}個で、モデルは{dealt}個です。個数が多いほど不利です。",
            dealt = Mix::dealt_crystals()
        ));
    }
    match compared {
        DealerComparison::Done(likeness) => {
            report.text(finding(lang, likeness));
            report.details(|report| report.text(grounds(lang, survey, likeness)));
        }
        DealerComparison::TooSlow => report.text(lang.pick(
            "Our model's cards are left out: with pocket_weights they would take minutes.",
            "ポケットの重みがあると何分もかかるため、モデルのカードとは比べていません。",
        )),
        DealerComparison::NoneAlike => report.text(lang.pick(
            "Our model has no cards like these under these rules, so none are compared.",
            "このルールでは同じ種類のカードを作れないため、モデルとは比べていません。",
        )),
    }
    if let Some(mix) = survey.mix.filter(|mix| mix.chance_card_share > 0.0) {
        report.text(tr!(
            lang,
            "Chance cards, of three colours, are {share}. Our model has no such share to compare.",
            "チャンスカード（3色）は {share} です。この割合はモデルにないので比べていません。",
            share = rough::percent(mix.chance_card_share, 0)
        ));
    }
}

fn finding(lang: Lang, likeness: Likeness) -> &'static str {
    let pays_more = likeness.given_payout_rate > likeness.payout_rate;
    if likeness.differs_within_counts && pays_more {
        lang.pick(
            "These cards pay more than our model's cards of the same counts.",
            "個数と色数が同じモデルのカードより、ペイアウト率が高めです。",
        )
    } else if likeness.differs_within_counts {
        lang.pick(
            "These cards pay less than our model's cards of the same counts.",
            "個数と色数が同じモデルのカードより、ペイアウト率が低めです。",
        )
    } else if likeness.differs {
        lang.pick(
            "Within each count, no difference shows.",
            "同じ個数どうしでは、差は見られません。",
        )
    } else {
        lang.pick(
            "So far, these cards are much like those that this tool makes up (our model).",
            "いまのところ、このツールが作るモデルのカードとの差は見られません。",
        )
    }
}

fn grounds(lang: Lang, survey: &SurveyFigures, likeness: Likeness) -> String {
    let range = rough::span(lang, likeness.range);
    let cards = counted(lang, likeness.cards as u64, "dealt card", "枚");
    let mut text = tr!(
        lang,
        "The mean of {cards} with the same crystals and colours is {range}, 39 times in 40.",
        "個数と色数が同じモデルのカード{cards}の平均は、40回に39回は {range} です。"
    );
    if likeness.cards < survey.average.cards {
        let rate = rough::rate(likeness.given_payout_rate, Some(likeness.range)).text;
        text += &tr!(
            lang,
            " Cards that our model cannot deal are left out of this; the rest pay {rate}.",
            "モデルで作れない種類のカードは除きました（残りの平均は {rate}）。"
        );
    }
    text
}
