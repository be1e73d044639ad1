//! The games of a log that even the best reading does not explain.

use crate::lang::{Lang, join, tr};
use crate::report::blocks::{Block, Cell, Report, SCREENS, Table, WORKBOOK};
use crate::report::format::{list, range};
use crate::report::parts::card;
use crate::study::check::{Check, Hint, Log, Miss};

pub fn add(report: &mut Report, log: &Log, check: &Check) {
    let lang = report.lang;
    let misses = &check.likeliest_misses;
    if misses.is_empty() {
        return;
    }
    report.heading(lang.pick("Games that do not fit it", "この解釈に合わないゲーム"));
    report.only(SCREENS, |report| first_few(report, log, misses));
    report.only(WORKBOOK, |report| {
        report.add(Block::Table(table(lang, log, misses)))
    });
    for hint in &check.hints {
        report.caveat(hint_line(lang, hint));
    }
    if check.hints.is_empty() {
        report.aside(lang.pick(
            "A record or a card may have a slip, or the machine a rule that we do not model.",
            "記録やカードの書き間違いか、このツールが再現していないルールがあるのかもしれません。",
        ));
    }
}

fn first_few(report: &mut Report, log: &Log, misses: &[Miss]) {
    const MOST_SHOWN: usize = 20;
    let lang = report.lang;
    for miss in misses.iter().take(MOST_SHOWN) {
        let game = &log.games[miss.game];
        let mut about = Vec::new();
        about.extend(game.date.clone());
        about.push(card::name(lang, &log.cards[game.card].label));
        about.push(game.draw.to_string());
        let about = about.join(lang.pick(", ", "、"));
        let line = game.line;
        let faults = faults(lang, log, miss);
        report.text(tr!(
            lang,
            "Line {line} ({about}): {faults}.",
            "{line}行目（{about}）: {faults}。"
        ));
    }
    let more = misses.len().saturating_sub(MOST_SHOWN);
    if more > 0 {
        report.text(tr!(
            lang,
            "And {more} more.",
            "ほかに{more}ゲームあります。"
        ));
    }
}

fn table(lang: Lang, log: &Log, misses: &[Miss]) -> Table {
    let rows = misses.iter().map(|miss| {
        let game = &log.games[miss.game];
        vec![
            Cell::count(game.line),
            game.date.clone().unwrap_or_default().into(),
            card::name(lang, &log.cards[game.card].label).into(),
            game.draw.to_string().into(),
            faults(lang, log, miss).into(),
        ]
    });
    let head = lang.pick(
        ["Line", "Date", "Card", "Balls", "What differs"],
        ["行", "日付", "カード", "入賞番号", "違い"],
    );
    Table::new(&head, &[1, 2, 3, 4], rows)
}

/// How what was recorded differs from what the reading expects.
fn faults(lang: Lang, log: &Log, miss: &Miss) -> String {
    let game = &log.games[miss.game];
    let mut faults = Vec::new();
    let mut differs = |what: &str, recorded: String, expected: String| {
        faults.push(tr!(
            lang,
            "{what} {recorded}, expected {expected}",
            "{what}は記録が {recorded}、この解釈では {expected}"
        ));
    };
    if let Some(chests) = game.chests
        && chests != miss.chests
    {
        differs(
            lang.pick("chests", "宝箱"),
            list(lang, &chests.numbers()),
            list(lang, &miss.chests.numbers()),
        );
    }
    if let Some(raised) = &game.raised
        && raised.len() != miss.odds_ups.len()
    {
        differs(
            lang.pick("odds-ups", "オッズアップの回数"),
            raised.len().to_string(),
            miss.odds_ups.len().to_string(),
        );
    }
    if let Some((_, win)) = game.stake()
        && !miss.wins.contains(&win)
    {
        let expected = expected_wins(lang, &miss.wins);
        differs(lang.pick("win", "WIN "), win.to_string(), expected);
    }
    if faults.is_empty() {
        // Each field fits by itself, so the fault lies in which chests were raised.
        let raised = list(lang, game.raised.as_deref().unwrap_or_default());
        return match game.win {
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
fn expected_wins(lang: Lang, wins: &[u64]) -> String {
    const MOST_LISTED: usize = 3;
    let count = wins.len();
    if count <= MOST_LISTED {
        return join(wins, lang.pick(" or ", " か "));
    }
    let ends = range(lang, &wins[0].to_string(), &wins[count - 1].to_string());
    tr!(lang, "one of {count} from {ends}", "{ends} の{count}通り")
}

fn hint_line(lang: Lang, hint: &Hint) -> String {
    let Hint {
        was, value, games, ..
    } = *hint;
    let prize = match hint.size {
        Some(size) => tr!(
            lang,
            "the odds-up for {size} cells",
            "{size}マスのオッズアップ"
        ),
        None => tr!(lang, "the full-clear prize", "全消しの配当"),
    };
    let support = if games == 1 {
        tr!(
            lang,
            "That rests on one game, which may be a slip.",
            "根拠は1ゲームだけなので、書き間違いかもしれません。"
        )
    } else {
        tr!(
            lang,
            "That rests on {games} games.",
            "根拠は{games}ゲームです。"
        )
    };
    tr!(
        lang,
        "If {prize} were {value}, not {was}, every game would fit. {support}",
        "{prize}が {was} ではなく {value} なら、すべてのゲームが合います。{support}"
    )
}
