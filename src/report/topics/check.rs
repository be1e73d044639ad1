//! What a log says of the assumed rules.

use super::verdicts::verdict;
use crate::game::{Reading, Rules};
use crate::lang::{Lang, join, tr};
use crate::report::blocks::{Block, Cell, Figure, Report, SCREENS, TERMINAL, Table, WORKBOOK};
use crate::report::format::{games, list, percent, range, span};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::{card, settings};
use crate::study::check::{Best, Check, Hint, Log, Miss, Returns};

pub fn report(lang: Lang, title: &str, log: &Log, rules: &Rules, check: &Check) -> Report {
    let mut report = Report::new(lang, title);
    report.add(Block::Figures(figures(lang, log, check)));
    let cards = Cards::several(log.cards.iter().map(|card| (&card.label, Cards::one(card))));
    let caveats = log
        .caveats
        .iter()
        .map(|note| (None, note.clone()))
        .chain(cards.caveats)
        .collect();
    basis::add(&mut report, rules, &Cards { caveats, ..cards }, &[]);
    if check.tested == 0 {
        report.text(lang.pick(
            "No game was tested: none has its chests, its raised chests, or a bet and a win recorded.",
            "検証できたゲームはありません。宝箱、オッズアップした宝箱、BET と WIN のどれも記録されていません。",
        ));
        return report;
    }
    if let untested @ 1.. = log.records.len() - check.tested {
        report.text(tr!(
            lang,
            "Not counted, as no result is recorded: {games}.",
            "結果の記録がない{games}は数えていません。",
            games = games(lang, untested as u64)
        ));
    }
    conclusion(&mut report, rules, check);
    missed_games(&mut report, log, check);
    returns(&mut report, rules, check);
    report.only(WORKBOOK, |report| {
        report.table(
            lang.pick("The best readings", "記録に合う解釈"),
            best_table(lang, rules, &check.best),
        )
    });
    basis::footer(&mut report, rules);
    report
}

fn figures(lang: Lang, log: &Log, check: &Check) -> Vec<Figure> {
    let tested = check.tested;
    let out_of = |count: usize, all: usize| Cell::count(count).shown_as(format!("{count} / {all}"));
    if tested == 0 {
        return vec![Figure::new(
            lang.pick("Games tested", "検証できたゲーム"),
            out_of(0, log.records.len()),
            "",
        )];
    }
    let explained = |misses: &[Miss]| out_of(tested - misses.len(), tested);
    let detail = tr!(
        lang,
        "of the {tested} games tested",
        "検証した{tested}ゲーム中"
    );
    vec![
        Figure::new(
            lang.pick("Fit the rules in force", "現在のルールと一致"),
            explained(&check.misses),
            &detail,
        ),
        Figure::new(
            lang.pick("Fit the best reading", "最有力の解釈と一致"),
            explained(&check.likeliest_misses),
            detail,
        ),
    ]
}

fn conclusion(report: &mut Report, rules: &Rules, check: &Check) {
    let (lang, best) = (report.lang, check.likeliest.over(rules));
    let reading = join(
        Reading::SETTINGS.map(|setting| settings::meaning(lang, &best, setting)),
        lang.pick("; ", "、"),
    );
    let (fitting, tested) = (check.tested - check.likeliest_misses.len(), check.tested);
    report.text(tr!(
        lang,
        "{fitting} of {tested} fit this reading: {reading}.",
        "{tested}ゲーム中{fitting}ゲームが次の解釈に合います: {reading}。"
    ));
    if best == *rules {
        report.text(lang.pick(
            "These are the rules in force.",
            "これは現在のルールと同じです。",
        ));
    }
    let is_open = |&setting: &_| {
        check
            .candidates(setting)
            .iter()
            .filter(|value| value.share.is_some())
            .count()
            > 1
    };
    let open = Reading::SETTINGS
        .into_iter()
        .filter(is_open)
        .map(|setting| settings::name(lang, setting).to_lowercase());
    let open = join(open, lang.pick("; ", "、"));
    if !open.is_empty() {
        report.text(tr!(
            lang,
            "Other readings fit as many games, and differ in: {open}.",
            "ただし、ほかの解釈も同じ数のゲームに合うため、次の点は未確定です: {open}。"
        ));
    }
    let flags = Reading::SETTINGS.into_iter().filter(|&setting| {
        [rules, &Rules::default()]
            .iter()
            .any(|other| other.value(setting) != best.value(setting))
    });
    let flags = join(
        flags.map(|setting| format!("--set {}", best.assignment(setting))),
        " ",
    );
    if best != *rules && !flags.is_empty() {
        report.only(TERMINAL, |report| {
            report.text(tr!(
                lang,
                "Use: {flags}, or save it with --save-rules FILE.",
                "--save-rules ファイル名 で保存すると、ほかのコマンドの --rules に使えます。"
            ));
        });
    }
    report.heading(lang.pick("Rule by rule", "ルールごとに分かること"));
    Reading::SETTINGS
        .into_iter()
        .for_each(|setting| report.text(verdict(lang, rules, check, setting)));
    report.aside(tr!(
        lang,
        "Only our {count} readings were compared, with the prizes as set. The machine may follow another.",
        "比べたのはこのツールの{count}通りの解釈だけで、配当の値は現在の設定のままです。実機はどれとも違う可能性があります。",
        count = Reading::all().len()
    ));
}

/// Only those that even the best reading does not explain.
fn missed_games(report: &mut Report, log: &Log, check: &Check) {
    const MOST_SHOWN: usize = 20;
    let (lang, misses) = (report.lang, &check.likeliest_misses);
    if misses.is_empty() {
        return;
    }
    report.heading(lang.pick("Games that do not fit it", "この解釈に合わないゲーム"));
    report.only(SCREENS, |report| {
        for miss in misses.iter().take(MOST_SHOWN) {
            let record = &log.records[miss.record];
            let about = record.date.iter().cloned().chain([
                card::name(lang, &log.cards[record.card].label),
                record.draw.to_string(),
            ]);
            let (line, about, faults) = (
                record.line,
                join(about, lang.pick(", ", "、")),
                faults(lang, log, miss),
            );
            report.text(tr!(
                lang,
                "Line {line} ({about}): {faults}.",
                "{line}行目（{about}）: {faults}。"
            ));
        }
        if let more @ 1.. = misses.len().saturating_sub(MOST_SHOWN) {
            report.text(tr!(
                lang,
                "And {more} more.",
                "ほかに{more}ゲームあります。"
            ));
        }
    });
    report.only(WORKBOOK, |report| {
        let rows = misses.iter().map(|miss| {
            let record = &log.records[miss.record];
            let (date, name) = (
                record.date.clone().unwrap_or_default(),
                card::name(lang, &log.cards[record.card].label),
            );
            vec![
                Cell::count(record.line),
                date.into(),
                name.into(),
                record.draw.to_string().into(),
                faults(lang, log, miss).into(),
            ]
        });
        let head = lang.pick(
            ["Line", "Date", "Card", "Balls", "What differs"],
            ["行", "日付", "カード", "入賞番号", "違い"],
        );
        report.add(Block::Table(Table::new(&head, &[1, 2, 3, 4], rows)));
    });
    check
        .hints
        .iter()
        .for_each(|hint| report.add(Block::Caveat(hint_line(lang, hint))));
    if check.hints.is_empty() {
        report.aside(lang.pick(
            "A record or a card may have a slip, or the machine a rule that we do not model.",
            "記録やカードの書き間違いか、このツールが再現していないルールがあるのかもしれません。",
        ));
    }
}

fn faults(lang: Lang, log: &Log, miss: &Miss) -> String {
    let (record, mut faults) = (&log.records[miss.record], Vec::new());
    let mut differs = |what: &str, recorded: String, expected: String| {
        faults.push(tr!(
            lang,
            "{what} {recorded}, expected {expected}",
            "{what}は記録が {recorded}、この解釈では {expected}"
        ));
    };
    if let Some(chests) = record.chests.filter(|&chests| chests != miss.chests) {
        differs(
            lang.pick("chests", "宝箱"),
            list(lang, &chests.numbers()),
            list(lang, &miss.chests.numbers()),
        );
    }
    if let Some(raised) = record
        .raised
        .as_ref()
        .filter(|raised| raised.len() != miss.odds_ups.len())
    {
        differs(
            lang.pick("odds-ups", "オッズアップの回数"),
            raised.len().to_string(),
            miss.odds_ups.len().to_string(),
        );
    }
    if let Some((_, win)) = record.stake().filter(|(_, win)| !miss.wins.contains(win)) {
        let expected = match &miss.wins[..] {
            [least, _, _, .., most] => tr!(
                lang,
                "one of {count} from {ends}",
                "{ends} の{count}通り",
                count = miss.wins.len(),
                ends = range(lang, &least.to_string(), &most.to_string())
            ),
            few => join(few, lang.pick(" or ", " か ")),
        };
        differs(lang.pick("win", "WIN "), win.to_string(), expected);
    }
    if faults.is_empty() {
        let raised = list(lang, record.raised.as_deref().unwrap_or_default());
        return match record.win {
            Some(win) => tr!(
                lang,
                "raised chests {raised} and a win of {win} cannot both be",
                "オッズアップした宝箱 {raised} と WIN {win} は両立しません"
            ),
            None => tr!(
                lang,
                "chests {raised} cannot be raised",
                "宝箱 {raised} にはオッズアップが付かないはずです"
            ),
        };
    }
    faults.join(lang.pick("; ", "。"))
}

fn hint_line(
    lang: Lang,
    &Hint {
        size,
        was,
        value,
        games: count,
    }: &Hint,
) -> String {
    let prize = size.map_or(
        lang.pick("the full-clear prize", "全消しの配当").into(),
        |size| {
            tr!(
                lang,
                "the odds-up for {size} cells",
                "{size}マスのオッズアップ"
            )
        },
    );
    let support = match count {
        1 => lang
            .pick(
                "That rests on one game, which may be a slip.",
                "根拠は1ゲームだけなので、書き間違いかもしれません。",
            )
            .into(),
        _ => tr!(
            lang,
            "That rests on {count} games.",
            "根拠は{count}ゲームです。"
        ),
    };
    tr!(
        lang,
        "If {prize} were {value}, not {was}, every game would fit. {support}",
        "{prize}が {was} ではなく {value} なら、すべてのゲームが合います。{support}"
    )
}

fn returns(report: &mut Report, rules: &Rules, check: &Check) {
    let lang = report.lang;
    let Some(any) = check.likeliest_returns.or(check.returns) else {
        return;
    };
    report.heading(tr!(
        lang,
        "Payout rate over {games} with a recorded win",
        "WIN の記録がある{games}のペイアウト率",
        games = games(lang, any.games as u64)
    ));
    let exact = |label: &str,
                 Returns {
                     observed,
                     exact,
                     luck,
                     ..
                 }: Returns| {
        let verdict = if (luck.low..=luck.high).contains(&observed) {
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
        let detail = tr!(
            lang,
            "95% of such logs show {luck}: {verdict}",
            "同じ条件の記録の95%は {luck}。{verdict}",
            luck = span(lang, luck)
        );
        Figure::new(label, Cell::rate(exact), detail).within(luck)
    };
    let mut figures = vec![Figure::new(
        lang.pick("Observed", "実測"),
        Cell::rate(any.observed),
        "",
    )];
    if check.likeliest != Reading::of(rules) {
        figures.extend(check.likeliest_returns.map(|returns| {
            exact(
                lang.pick("Exact, best reading", "理論値（最有力の解釈）"),
                returns,
            )
        }));
    }
    figures.extend(check.returns.map(|returns| {
        exact(
            lang.pick("Exact, rules in force", "理論値（現在のルール）"),
            returns,
        )
    }));
    report.add(Block::Figures(figures));
}

fn best_table(lang: Lang, rules: &Rules, best: &[Best]) -> Table {
    let row = |best: &Best| {
        let values = Reading::SETTINGS
            .map(|setting| settings::value(lang, &best.reading.over(rules), setting));
        values
            .into_iter()
            .chain([
                Cell::count(best.missed.len()),
                Cell::rate(best.share).shown_as(percent(best.share)),
            ])
            .collect()
    };
    let names = Reading::SETTINGS.map(|setting| settings::name(lang, setting));
    Table::new(
        &[
            &names[..],
            &lang.pick(["Games missed", "Share"], ["合わないゲーム", "確からしさ"]),
        ]
        .concat(),
        &[0, 1, 2, 3],
        best.iter().map(row),
    )
}
