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
use crate::report::parts::odds::{self, Method};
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
    let means: Vec<(&Label, Means)> = ranked
        .iter()
        .map(|(label, solved)| (label, solved.means()))
        .collect();
    let ranking = Ranking::new(lang, question, &means, ranked);
    let mut report = ranking.begin(rules, cards);
    report.details(|report| {
        // On a screen, the top payout gives up its room to any column that was asked for.
        let shows_top = for_workbook || (question.within.is_none() && question.bet.is_none());
        report.add(Block::Table(ranking.table(0..ranked.len(), shows_top)));
    });
    if !question.variants.is_empty() {
        ranking.add_mean_what_if(&mut report);
    }
    if question.stats {
        stats::add(&mut report, &ranking.mean_stats());
    }
    report.details(|report| report.only(SCREENS, |report| ranking.add_each_what_if(report)));
    if for_workbook {
        report.only(WORKBOOK, |report| {
            card_by_card::add(report, question, ranked)
        });
    }
    basis::footer(&mut report, rules);
    report
}

/// The brief report alone, which needs no card's distribution. `ranked` is as for [`report`].
pub fn brief_report(
    lang: Lang,
    rules: &Rules,
    ranked: &[(&Label, Means)],
    cards: &Cards,
) -> Report {
    let question = Question::default();
    let ranking = Ranking::new(lang, &question, ranked, &[]);
    let mut report = ranking.begin(rules, cards);
    report.details(|report| report.add(Block::Table(ranking.table(0..ranked.len(), false))));
    basis::footer(&mut report, rules);
    report
}

struct Ranking<'a> {
    lang: Lang,
    question: &'a Question,
    means: &'a [(&'a Label, Means)],
    /// The same cards in full, if anything but their means is shown.
    ranked: &'a [(Label, Solved)],
    method: Method,
    /// The mean over all the cards.
    mean: Means,
}

impl<'a> Ranking<'a> {
    fn new(
        lang: Lang,
        question: &'a Question,
        means: &'a [(&'a Label, Means)],
        ranked: &'a [(Label, Solved)],
    ) -> Ranking<'a> {
        Ranking {
            lang,
            question,
            means,
            ranked,
            method: Method::exact(!question.balls().is_empty()),
            mean: mean_of(means.iter().map(|&(_, means)| means)),
        }
    }

    /// The answer, what it rests on, and the brief table.
    fn begin(&self, rules: &Rules, cards: &Cards) -> Report {
        let Ranking { lang, question, .. } = *self;
        let count = grouped(self.means.len() as u64);
        let title = tr!(
            lang,
            "Cards by exact payout rate ({count})",
            "ペイアウト率（理論値）の順位（{count}枚）"
        );
        let mut report = Report::new(lang, title);
        report.add(Block::Figures(self.figures()));
        // A sentence of its own tells of cards with no numbers.
        let other_grounds = Cards {
            unnumbered: false,
            ..cards.clone()
        };
        basis::add(&mut report, rules, &other_grounds, &question.picks);
        if cards.unnumbered {
            odds::add_unnumbered(&mut report);
        }
        let drawn = question.balls();
        if self.method == Method::Live {
            report.text(tr!(lang, "After {drawn}.", "入賞番号 {drawn} の時点です。"));
        } else {
            report.text(lang.pick(
                "The means are of these cards alone. For the game's, use `magical-mine survey`.",
                "このカードだけの平均です。ゲーム全体の推定は `magical-mine survey` でできます。",
            ));
        }
        report.heading(lang.pick("Ranking", "順位表"));
        report.in_brief(|report| self.add_brief_table(report));
        report
    }

    fn figures(&self) -> Vec<Figure> {
        let Ranking { lang, mean, .. } = *self;
        let label = if self.method == Method::Live {
            lang.pick("Mean worth", "期待値の平均")
        } else {
            lang.pick("Mean payout rate", "平均ペイアウト率")
        };
        vec![
            Figure::new(label, self.method.mean(lang, mean.payout_rate), ""),
            Figure::new(
                lang.pick("Mean full clear", "平均全消し率"),
                Cell::chance(mean.full_clear),
                one_in(lang, mean.full_clear),
            ),
        ]
    }

    /// A long ranking shows only its ends, and less of them if other tables were asked for.
    fn add_brief_table(&self, report: &mut Report) {
        const LAST_ROWS: usize = 3;
        let is_alone = self.question.variants.is_empty() && !self.question.stats;
        let first_rows = if is_alone { 10 } else { 3 };
        let count = self.means.len();
        // Leaving out only one or two cards would gain nothing.
        if count <= first_rows + LAST_ROWS + 2 {
            return report.add(Block::Table(self.table(0..count, false)));
        }
        let ends = (0..first_rows).chain(count - LAST_ROWS..count);
        let mut table = self.table(ends, false);
        let left_out = grouped((count - first_rows - LAST_ROWS) as u64);
        let mut gap = vec![Cell::from(""); table.head.len()];
        gap[1] = tr!(self.lang, "({left_out} more)", "（ほか{left_out}枚）").into();
        table.rows.insert(first_rows, gap);
        report.add(Block::Table(table));
    }

    /// The cards at these places, counted from 0.
    fn table(&self, places: impl Iterator<Item = usize>, shows_top: bool) -> Table {
        let Ranking { lang, question, .. } = *self;
        let mut head: Vec<String> = vec![
            lang.pick("Rank", "順位").into(),
            lang.pick("Card", "カード").into(),
            self.method.mean_label(lang).into(),
            format::full_clear(lang).into(),
        ];
        if let Some(games) = question.within {
            head.push(clear_within(lang, games));
        }
        if question.bet.is_some() {
            head.push(lang.pick("Mean win", "平均WIN").into());
        }
        if shows_top {
            head.push(lang.pick("Top payout", "最高配当").into());
        }
        let rows = places.map(|place| {
            let (label, means) = self.means[place];
            let mut row = vec![
                Cell::count(place + 1),
                card::name(lang, label).into(),
                self.method.mean(lang, means.payout_rate),
                Cell::chance(means.full_clear),
            ];
            let Some((_, solved)) = self.ranked.get(place) else {
                return row;
            };
            if let Some(within) = solved.within {
                row.push(Cell::chance(within.full_clear));
            }
            if let Some(medals) = solved.mean_medals {
                row.push(Cell::decimal(medals, 2));
            }
            if shows_top {
                row.push(Cell::times(lang, solved.solution.odds.max_payout));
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
        let table = what_if::table(lang, self.mean, variants, &results, self.method);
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
            let table =
                what_if::table(lang, solved.means(), variants, &solved.what_if, self.method);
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
