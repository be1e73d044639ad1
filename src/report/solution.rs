//! The reports of `solve`: one card, or a ranking.

use super::blocks::{Block, Drawing, Figure, Report, Table};
use super::format::{self, games, list, one_in, percent, times};
use super::{card, odds, rules};
use crate::input::Subject;
use crate::lang::{Lang, grouped, join, tr};
use crate::odds::Solution;
use crate::study::{Live, Next, WhatIf};

/// All that `solve` found for a card.
pub struct Solved {
    pub subject: Subject,
    pub solution: Solution,
    /// With `--drawn`, or when the first lotta is one ball.
    pub live: Option<Live>,
    pub what_if: Option<Vec<WhatIf>>,
    /// A count of games, and the chance of a full clear within them.
    pub within: Option<(u64, f64)>,
}

/// A page has the what-if table whenever there is one, a terminal only if it was `asked` for.
pub fn report(lang: Lang, solved: &Solved, asked: bool) -> Report {
    let Solved { subject, solution: Solution { draws, payout_rate_exact, odds, .. }, live, .. } = solved;
    let (mut report, game) = (card::about(lang, subject), &subject.game);
    let clears = if odds.full_clear == 0.0 {
        lang.pick("impossible", "可能性なし").into()
    } else {
        one_in(lang, odds.full_clear)
    };
    let mut figures = vec![
        Figure::new(
            format::payout_rate(lang),
            percent(odds.payout_rate),
            tr!(lang, "exactly {payout_rate_exact}", "理論値 {payout_rate_exact}"),
        ),
        Figure::new(format::full_clear(lang), percent(odds.full_clear), clears),
    ];
    if let Some((count, chance)) = solved.within {
        figures.push(Figure::new(
            &within(lang, count),
            percent(chance),
            lang.pick("at least one full clear, at that chance a game", "この全消し率で1回以上全消しする確率"),
        ));
    }
    report.add(Block::Figures(figures));
    let draws = grouped(*draws);
    let drawing = match live {
        Some(live) if !live.drawn.lottas().is_empty() => {
            let drawn = &live.drawn;
            report.text(tr!(
                lang,
                "The whole game's worth after {drawn}. Ways for the rest to land: {draws}.",
                "入賞番号 {drawn} の時点での、ゲーム全体の期待値です（残り{draws}通り）。"
            ));
            let drawing = Drawing::new(game, game.picture(&live.replay.board), live.won);
            if live.next.is_none() && drawn.lottas().len() < game.rules.lottas.len() {
                report.text(lang.pick(
                    "Each number's worth is listed once the next lotta is one ball.",
                    "番号ごとの期待値は、次のロッタがボール1個になると表示します。",
                ));
            }
            report.add(Block::Boards(vec![drawing.clone()]));
            drawing
        }
        _ => {
            report.text(tr!(lang, "Exact, over all {draws} draws.", "入賞番号の全{draws}通りから求めた理論値です。"));
            Drawing::start(game)
        }
    };
    if let Some(next) = live.as_ref().and_then(|live| live.next.as_ref()) {
        report.table(lang.pick("If the next ball is...", "次のボールごとの期待値"), next_table(lang, next));
        report.heading(lang.pick("The whole game", "ゲーム全体"));
    }
    odds::details(&mut report, game, drawing, odds, true);
    let heading = lang.pick("If an assumed rule is otherwise", "仮定したルールが違っていたら");
    if asked {
        what_if(&mut report, heading, solved);
    } else {
        report.only(Block::OnPage, |report| what_if(report, heading, solved));
    }
    rules::footer(&mut report, &game.rules);
    report
}

fn within(lang: Lang, count: u64) -> String {
    tr!(lang, "In {games}", "{games}以内", games = games(lang, count))
}

fn next_table(lang: Lang, next: &[Next]) -> Table {
    let mut best_first: Vec<&Next> = next.iter().collect();
    best_first.sort_by(|a, b| b.means.payout_rate.total_cmp(&a.means.payout_rate));
    let rows = best_first.into_iter().map(|next| {
        let plain = !next.clears && !next.raises_odds && next.wins_chests.is_empty();
        let effects = [
            next.clears.then(|| lang.pick("FULL CLEAR", "全消し").into()),
            (!next.wins_chests.is_empty()).then(|| {
                tr!(lang, "wins chest {chests}", "宝箱 {chests} 獲得", chests = list(lang, &next.wins_chests))
            }),
            next.raises_odds.then(|| lang.pick("odds-up", "オッズアップ").into()),
            plain.then(|| if next.hits { lang.pick("hit", "HIT") } else { lang.pick("miss", "はずれ") }.into()),
        ];
        vec![
            next.number.to_string(),
            percent(next.means.payout_rate),
            percent(next.means.full_clear),
            join(effects.into_iter().flatten(), lang.pick("; ", "、")),
        ]
    });
    Table::new(
        &[
            lang.pick("Number", "番号"),
            format::payout_rate(lang),
            format::full_clear(lang),
            lang.pick("At once", "起きること"),
        ],
        &[3],
        rows,
    )
}

fn what_if(report: &mut Report, heading: &str, solved: &Solved) {
    let (lang, odds) = (report.lang, &solved.solution.odds);
    let Some(others) = &solved.what_if else { return };
    let mut readings = vec![(lang.pick("as set", "現在の設定").to_owned(), odds.payout_rate, odds.full_clear)];
    for WhatIf { rule, means, rules, .. } in others {
        readings.push((
            format!("{} ({})", rules::meaning(lang, rules, *rule), rules.assignment(*rule)),
            means.payout_rate,
            means.full_clear,
        ));
    }
    let rows = readings.iter().map(|(name, rate, clear)| vec![name.clone(), percent(*rate), percent(*clear)]);
    let table =
        Table::new(&[lang.pick("Rule", "ルール"), format::payout_rate(lang), format::full_clear(lang)], &[0], rows);
    report.table(heading, table.with_bars(readings.iter().map(|reading| reading.1)));
}

/// `ranked` is best first, and has at least one card.
pub fn ranking(lang: Lang, ranked: &[Solved]) -> Report {
    let count = grouped(ranked.len() as u64);
    let mut report = Report::new(
        lang,
        tr!(lang, "Cards by exact payout rate ({count})", "ペイアウト率（理論値）の順位（{count}枚）"),
    );
    let first = &ranked[0];
    if let Some(drawn) = first.live.as_ref().map(|live| &live.drawn).filter(|drawn| !drawn.lottas().is_empty()) {
        report.text(tr!(lang, "After {drawn}.", "入賞番号 {drawn} の時点です。"));
    }
    let last = first.within.map_or(lang.pick("Top payout", "最高配当").into(), |(count, _)| within(lang, count));
    let head = [
        lang.pick("Rank", "順位"),
        lang.pick("Card", "カード"),
        format::payout_rate(lang),
        format::full_clear(lang),
        &last,
    ];
    let rows = ranked.iter().zip(1u64..).map(|(solved, rank)| {
        let odds = &solved.solution.odds;
        let last = solved.within.map_or(times(lang, odds.max_payout), |(_, chance)| percent(chance));
        vec![
            rank.to_string(),
            card::name(lang, &solved.subject),
            percent(odds.payout_rate),
            percent(odds.full_clear),
            last,
        ]
    });
    report.add(Block::Table(Table::new(&head, &[1], rows)));
    for solved in ranked {
        let name = card::name(lang, &solved.subject);
        what_if(&mut report, &tr!(lang, "What if: {name}", "仮定が違っていたら: {name}"), solved);
    }
    rules::footer(&mut report, &first.subject.game.rules);
    report
}
