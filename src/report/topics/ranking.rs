//! Several cards, best first.

use std::rc::Rc;

use super::card_by_card;
use super::solution::clear_within;
use crate::game::Rules;
use crate::lang::{Lang, grouped, tr};
use crate::odds::{Means, Stats};
use crate::report::blocks::{Block, Cell, Figure, Report, SCREENS, Table, WORKBOOK};
use crate::report::format::{self, one_in};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::odds::{self, Kind};
use crate::report::parts::{card, stats, what_if};
use crate::study::{Label, Question, Solved, mean_of};

/// `ranked` is best first, and has at least one card. The long tables of every card's figures are
/// made only `for_workbook`.
pub fn report(
    lang: Lang,
    rules: &Rules,
    question: &Question,
    ranked: &Rc<[(Label, Solved)]>,
    cards: &Cards,
    for_workbook: bool,
) -> Report {
    let count = grouped(ranked.len() as u64);
    let title = tr!(
        lang,
        "Cards by exact payout rate ({count})",
        "ペイアウト率（理論値）の順位（{count}枚）"
    );
    let drawn = question.balls();
    let is_live = !drawn.is_empty();
    let ranking = Ranking {
        lang,
        question,
        ranked,
        kind: Kind::exact(is_live),
        mean: mean_of(ranked.iter().map(|(_, solved)| solved.means())),
    };

    let mut report = Report::new(lang, title);
    report.add(Block::Figures(ranking.figures()));
    basis::add(&mut report, rules, cards, &question.picks);
    if cards.unnumbered {
        report.text(odds::unnumbered(lang));
    }
    if is_live {
        report.text(tr!(lang, "After {drawn}.", "入賞番号 {drawn} の時点です。"));
    } else {
        report.text(lang.pick(
            "The means are of these cards alone. For what they say of the game, with an \
             interval, give them to `magical-mine survey`.",
            "平均はこのカードだけの値です。ゲーム全体の推定と信頼区間は `magical-mine survey` で分かります。",
        ));
    }
    report.table(lang.pick("Ranking", "順位表"), ranking.table(for_workbook));
    if !question.variants.is_empty() {
        ranking.add_mean_what_if(&mut report);
    }
    if question.stats {
        stats::add(&mut report, &ranking.mean_stats());
    }
    report.only(SCREENS, |report| ranking.add_each_what_if(report));
    if for_workbook {
        report.only(WORKBOOK, |report| {
            card_by_card::add(report, question, ranked)
        });
    }
    basis::footer(&mut report, rules);
    report
}

struct Ranking<'a> {
    lang: Lang,
    question: &'a Question,
    ranked: &'a [(Label, Solved)],
    kind: Kind,
    /// The mean over all the cards.
    mean: Means,
}

impl Ranking<'_> {
    fn figures(&self) -> Vec<Figure> {
        let Ranking { lang, mean, .. } = *self;
        let label = if self.kind == Kind::Live {
            lang.pick("Mean worth", "期待値の平均")
        } else {
            lang.pick("Mean payout rate", "平均ペイアウト率")
        };
        vec![
            Figure::new(label, self.kind.mean(lang, mean.payout_rate), ""),
            Figure::new(
                lang.pick("Mean full clear", "平均全消し率"),
                Cell::rate(mean.full_clear),
                one_in(lang, mean.full_clear),
            ),
        ]
    }

    fn table(&self, for_workbook: bool) -> Table {
        let Ranking { lang, question, .. } = *self;
        // On a screen, the top payout gives up its room to any column that was asked for.
        let shows_top = for_workbook || (question.within.is_none() && question.bet.is_none());
        let mut head: Vec<String> = vec![
            lang.pick("Rank", "順位").into(),
            lang.pick("Card", "カード").into(),
            self.kind.mean_label(lang).into(),
            format::full_clear(lang).into(),
        ];
        if let Some(games) = question.within {
            head.push(clear_within(lang, games));
        }
        if question.bet.is_some() {
            head.push(lang.pick("Mean win", "平均獲得枚数").into());
        }
        if shows_top {
            head.push(lang.pick("Top payout", "最高配当").into());
        }
        let rows = (1u64..).zip(self.ranked).map(|(rank, (label, solved))| {
            let odds = &solved.solution.odds;
            let mut row = vec![
                Cell::count(rank),
                card::name(lang, label).into(),
                self.kind.mean(lang, odds.payout_rate),
                Cell::rate(odds.full_clear),
            ];
            if let Some(within) = solved.within {
                row.push(Cell::rate(within.full_clear));
            }
            if let Some(medals) = solved.mean_medals {
                row.push(Cell::decimal(medals, 2));
            }
            if shows_top {
                row.push(Cell::times(lang, odds.max_payout));
            }
            row
        });
        Table::new(&head, &[1], rows)
    }

    fn add_mean_what_if(&self, report: &mut Report) {
        let lang = self.lang;
        let variants = &self.question.variants;
        let mut results = Vec::new();
        for (index, variant) in variants.iter().enumerate() {
            let each = self
                .ranked
                .iter()
                .map(|(_, solved)| solved.what_if[index].means);
            results.push(variant.row(mean_of(each), self.mean));
        }
        let heading = what_if::heading(lang);
        let heading = tr!(lang, "{heading}: the mean", "{heading}（全カードの平均）");
        let table = what_if::table(lang, self.mean, variants, &results, self.kind);
        report.table(heading, table);
    }

    fn add_each_what_if(&self, report: &mut Report) {
        let lang = self.lang;
        let variants = &self.question.variants;
        for (label, solved) in self.ranked {
            if solved.what_if.is_empty() {
                continue;
            }
            let name = card::name(lang, label);
            let heading = tr!(lang, "What if: {name}", "ルールが違っていたら: {name}");
            let table = what_if::table(lang, solved.means(), variants, &solved.what_if, self.kind);
            report.table(heading, table);
        }
    }

    fn mean_stats(&self) -> Stats {
        let share = 1.0 / self.ranked.len() as f64;
        let mut mean = Stats::default();
        for (_, solved) in self.ranked {
            if let Some(stats) = &solved.stats {
                mean.add_share(stats, share);
            }
        }
        mean
    }
}
