//! The games of a log that even the fitted rules do not explain.

use crate::lang::{Lang, join, tr};
use crate::report::blocks::{Block, Cell, Report, SCREENS, Table, WORKBOOK};
use crate::report::format::{list, range, sentence_case};
use crate::report::parts::card;
use crate::study::check::{CheckedLog, Miss, TestableLog};
use crate::study::log::record::{Naming, spell_chest};

pub fn add(report: &mut Report, log: &TestableLog, check: &CheckedLog) {
    let lang = report.lang;
    let fitted = &check.fitted;
    let misses = &fitted.misses;
    if misses.is_empty() {
        return;
    }
    report.heading(lang.pick("Games that do not fit", "合わないゲーム"));
    report.in_brief(|report| first_few(report, log, misses, 3));
    report.only(SCREENS, |report| {
        report.details(|report| first_few(report, log, misses, 20))
    });
    report.only(WORKBOOK, |report| {
        report.add(Block::Table(table(lang, log, misses)))
    });
    if !fitted.is_poor && fitted.unsettled.is_none() && !fitted.has_too_few(log) {
        report.aside(lang.pick(
            "Such a game may be miscopied, or show a prize that no other game does.",
            "書き間違いか、そのゲームにだけ出た配当がこのツールの値とちがうのかもしれません。",
        ));
    }
}

/// What a report calls the game at a place.
pub fn name(lang: Lang, log: &TestableLog, place: usize) -> String {
    let game = &log.games[place];
    match log.naming {
        Naming::ByLine => sentence_case(&game.name(lang, log.naming)),
        Naming::ByDate => game.date().to_owned(),
    }
}

fn first_few(report: &mut Report, log: &TestableLog, misses: &[Miss], most: usize) {
    let lang = report.lang;
    for miss in misses.iter().take(most) {
        let game = &log.games[miss.game];
        let label = &log.cards[game.card].label;
        let mut about = Vec::new();
        let name = name(lang, log, miss.game);
        if log.naming == Naming::ByLine {
            about.extend(game.date.as_deref().map(str::to_owned));
        }
        // A card line is too long to be a name, and it is in the row itself.
        if label.file.is_some() {
            about.push(card::name(lang, label));
        }
        about.push(game.draw.to_string());
        report.text(tr!(
            lang,
            "{name} ({about}): {faults}. {working}",
            "{name}（{about}）: {faults}。{working}",
            about = about.join(lang.pick(", ", "、")),
            faults = faults(lang, log, miss),
            working = working(lang, log, miss)
        ));
    }
    let more = misses.len().saturating_sub(most);
    if more > 0 {
        report.text(tr!(
            lang,
            "And {more} more.",
            "ほかに{more}ゲームあります。"
        ));
    }
}

/// What it takes to work the game out by hand.
fn working(lang: Lang, log: &TestableLog, miss: &Miss) -> String {
    let game = &log.games[miss.game];
    let chests = list(lang, &miss.chests.numbers());
    let mut facts = vec![tr!(lang, "chests {chests}", "宝箱 {chests}")];
    if miss.full_clear {
        facts.push(lang.pick("a full clear", "全消し").into());
    }
    let sizes = join(miss.odds_ups.iter().map(|odds_up| odds_up.size), ", ");
    facts.push(if sizes.is_empty() {
        lang.pick("no odds-up", "オッズアップなし").into()
    } else {
        tr!(
            lang,
            "odds-ups from {sizes} cells",
            "{sizes}マスでオッズアップ"
        )
    });
    if let Some(raised) = game.raised.as_ref().filter(|raised| !raised.is_empty())
        && miss.allows_raised
    {
        let raised = raised_chests(raised);
        facts.push(tr!(
            lang,
            "raised {raised}",
            "オッズアップした宝箱 {raised}"
        ));
    }
    facts.extend(game.bet.map(|bet| tr!(lang, "bet {bet}", "BET {bet}")));
    let facts = facts.join(lang.pick("; ", "／"));
    tr!(lang, "Worked from: {facts}.", "計算の内訳: {facts}")
}

fn table(lang: Lang, log: &TestableLog, misses: &[Miss]) -> Table {
    let rows = misses.iter().map(|miss| {
        let game = &log.games[miss.game];
        vec![
            Cell::count(game.line),
            game.sheet.as_deref().unwrap_or_default().into(),
            game.date().into(),
            card::name(lang, &log.cards[game.card].label).into(),
            game.draw.to_string().into(),
            faults(lang, log, miss).into(),
            working(lang, log, miss).into(),
        ]
    });
    let head = lang.pick(
        [
            "Line",
            "Sheet",
            "Date",
            "Card",
            "Balls",
            "What differs",
            "Working",
        ],
        [
            "行",
            "シート",
            "日付",
            "カード",
            "入賞番号",
            "ちがい",
            "内訳",
        ],
    );
    Table::new(&head, &[1, 2, 3, 4, 5, 6], rows)
}

/// One thing of which a game's record is not what the rules expect.
pub struct Discrepancy {
    pub what: &'static str,
    pub recorded: String,
    pub expected: String,
}

/// How what was recorded differs from what the rules expect, as a sentence without its stop.
pub fn faults(lang: Lang, log: &TestableLog, miss: &Miss) -> String {
    let said = |difference: Discrepancy| {
        tr!(
            lang,
            "{what} {recorded}, expected {expected}",
            "{what}は記録が {recorded}、計算では {expected}",
            what = difference.what,
            recorded = difference.recorded,
            expected = difference.expected
        )
    };
    let mut faults = Vec::from_iter(differences(lang, log, miss).into_iter().map(said));
    faults.extend(wrongly_raised(log, miss).map(|raised| {
        tr!(
            lang,
            "chests {raised} cannot be raised",
            "宝箱 {raised} にはオッズアップが付かないはずです"
        )
    }));
    faults.join(lang.pick("; ", "。"))
}

/// The chests that are recorded as raised, if their count is right but no picks give them.
pub fn wrongly_raised(log: &TestableLog, miss: &Miss) -> Option<String> {
    let raised = log.games[miss.game].raised.as_ref()?;
    (raised.len() == miss.odds_ups.len() && !miss.allows_raised).then(|| raised_chests(raised))
}

/// The chests come first, if they differ.
pub fn differences(lang: Lang, log: &TestableLog, miss: &Miss) -> Vec<Discrepancy> {
    let game = &log.games[miss.game];
    let mut all = Vec::new();
    let mut differs = |what, recorded, expected| {
        all.push(Discrepancy {
            what,
            recorded,
            expected,
        });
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
    if let (Some(shown), Some(odds)) = (&game.chest_odds, &miss.chest_odds) {
        let expected = join(odds.iter().map(|odds| odds.to_f64()), " ");
        differs(lang.pick("odds", "宝箱オッズ"), join(shown, " "), expected);
    }
    if let Some((_, win)) = game.stake()
        && !miss.wins_as_recorded.contains(&win)
    {
        let expected = expected_wins(lang, &miss.wins_as_recorded);
        differs(lang.pick("win", "WIN "), win.to_string(), expected);
    }
    all
}

fn expected_wins(lang: Lang, wins: &[u64]) -> String {
    const MOST_LISTED: usize = 4;
    let count = wins.len();
    if count <= MOST_LISTED {
        return join(wins, lang.pick(" or ", " か "));
    }
    let ends = range(lang, &wins[0].to_string(), &wins[count - 1].to_string());
    tr!(lang, "one of {count} from {ends}", "{ends} の{count}通り")
}

fn raised_chests(raised: &[usize]) -> String {
    join(raised.iter().copied().map(spell_chest), ", ")
}
