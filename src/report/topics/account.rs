//! What a log's games cost and paid.

use rustc_hash::FxHashMap;

use crate::game::Rules;
use crate::lang::{Lang, grouped, tr};
use crate::report::blocks::{Beside, Block, Cell, Chart, Figure, PAGE, Report, Table, WORKBOOK};
use crate::report::format::{games, payout_rate, range, signed};
use crate::report::parts::basis::{self, Cards};
use crate::study::log::account::{Account, EveningTotals};
use crate::study::log::evening::{Luck, Side, Totals};
use crate::study::log::record::{Exclusion, Log};

/// One screen has room for so many.
const BRIEF_EVENINGS: usize = 5;
const BRIEF_SHEETS: usize = 24;

pub fn report(lang: Lang, title: &str, log: &Log, rules: &Rules, account: &Account) -> Report {
    let mut report = Report::new(lang, title);
    let is_compared = account.ordinary.is_some() || account.valued.is_some();
    if account.totals.games == 0 {
        report.text(lang.pick(
            "No game has both a bet and a win yet.",
            "BET と WIN の両方を記録したゲームが、まだありません。",
        ));
    } else {
        report.add(Block::Figures(money(lang, account)));
    }
    add_uncounted(&mut report, log, account);
    if is_compared {
        add_luck(&mut report, log, rules, account);
    }
    if account.totals.games > 0 {
        report.only(PAGE, |report| add_charts(report, account));
        add_sheets(&mut report, log);
        add_evenings(&mut report, &account.evenings);
    }
    add_other_rows(&mut report, log);
    if is_compared {
        basis::footer(&mut report, rules);
    }
    report
}

fn net(medals: i64) -> Cell {
    Cell::number(medals as f64, signed(medals))
}

fn money(lang: Lang, account: &Account) -> Vec<Figure> {
    let totals = account.totals;
    let detail = tr!(
        lang,
        "{games}: bet {bet}, won {win}",
        "{games}で BET {bet}枚、WIN {win}枚",
        games = games(lang, totals.games),
        bet = grouped(totals.bet),
        win = grouped(totals.win)
    );
    let label = lang.pick("Net medals", "収支");
    let mut figures = vec![Figure::new(label, net(totals.net), detail)];
    let without = match account.open.games {
        0 => String::new(),
        open => tr!(
            lang,
            "without {games} whose win is blank",
            "WIN が空欄の{games}を除く",
            games = games(lang, open)
        ),
    };
    let rate = |rate| Figure::new(payout_rate(lang), Cell::rate(rate), without);
    figures.extend(totals.payout_rate().map(rate));
    figures
}

fn add_luck(report: &mut Report, log: &Log, rules: &Rules, account: &Account) {
    let lang = report.lang;
    let figures = |label, luck| Block::Figures(worth(lang, label, account.totals, luck));
    if let Some(luck) = account.ordinary {
        report.add(figures(lang.pick("Ordinary machine", "ふつうの台"), luck));
    }
    if let Some(valued) = &account.valued {
        report.add(figures(
            lang.pick("Cards' worth", "カードの期待収支"),
            valued.luck,
        ));
    }
    if account.ordinary.is_some() {
        report.text(lang.pick(
            "The ordinary machine is our model. How the real one deals is unknown.",
            "「ふつうの台」はこのツールの試算です。実機のカードの配り方は分かっていません。",
        ));
    }
    match &account.valued {
        Some(valued) if valued.by_counts > 0 => report.text(tr!(
            lang,
            "Known only by their counts, and valued by cards that we dealt: {games}.",
            "個数だけ記録した{games}は、このツールが作るカードで見積もりました。",
            games = games(lang, valued.by_counts)
        )),
        Some(_) => {}
        None => report.aside(lang.pick(
            "To tell poor cards from poor luck, record each card, or just its counts of crystals \
             and colours.",
            "カード（クリスタル数と色数だけでも可）を記録すると、カードの良し悪しと運を分けて調べられます。",
        )),
    }
    let cards = Cards::several(log.cards.iter().map(|card| (&card.label, Cards::one(card))));
    basis::add(report, rules, &cards, &[]);
}

fn add_charts(report: &mut Report, account: &Account) {
    report.heading(report.lang.pick("Game by game", "収支の推移"));
    let beside = account.ordinary.map(|_| Beside::OrdinaryMachine);
    report.add(Block::Chart(Chart::Net(account.course.clone(), beside)));
    if account.valued.is_some() {
        let course = account.valued_course.clone();
        report.add(Block::Chart(Chart::Net(course, Some(Beside::OwnCards))));
    }
}

/// Each figure is a net of the same games, so that they can be compared.
fn worth(lang: Lang, label: &str, all: Totals, luck: Luck) -> Vec<Figure> {
    let totals = luck.totals;
    let less_bets = |won: f64| won.round() as i64 - totals.bet as i64;
    let rate = Cell::rate(luck.worth / totals.bet as f64).text;
    let on_average = if totals.games == all.games {
        tr!(
            lang,
            "on average, at the same bets ({rate})",
            "同じ BET での平均（{rate}）"
        )
    } else {
        tr!(
            lang,
            "on average ({rate}), for only {some} of the {all}, where your net was {net}",
            "{all}のうち{some}ゲーム分の平均（{rate}）。その実際の収支は {net}",
            some = grouped(totals.games),
            all = games(lang, all.games),
            net = signed(totals.net)
        )
    };
    let beyond_worth = |won: f64| signed(less_bets(won) - less_bets(luck.worth));
    let band = range(lang, &beyond_worth(luck.low), &beyond_worth(luck.high));
    let side = match luck.result {
        Side::Below => lang.pick("below usual luck", "よくある範囲より下です"),
        Side::Within => lang.pick("within luck", "運の範囲内です"),
        Side::Above => lang.pick("above usual luck", "よくある範囲より上です"),
    };
    let verdict = tr!(
        lang,
        "{side} (9 times in 10: {band})",
        "{side}（10回に9回は {band}）"
    );
    let worth = less_bets(luck.worth);
    vec![
        Figure::new(label, net(worth), on_average),
        Figure::new(
            lang.pick("Difference", "実際との差"),
            net(totals.net - worth),
            verdict,
        ),
    ]
}

fn add_evenings(report: &mut Report, evenings: &[EveningTotals]) {
    let lang = report.lang;
    let earlier = evenings.len().saturating_sub(BRIEF_EVENINGS);
    let add_all = |report: &mut Report| {
        report.table(
            lang.pick("Each evening", "日ごとの収支"),
            table(lang, evenings, 0),
        );
    };
    // On a screen, one undated evening would only repeat the totals.
    if evenings.iter().all(|evening| evening.date.is_none()) {
        return report.only(WORKBOOK, add_all);
    }
    report.details_unless(earlier == 0, add_all);
    if earlier > 0 {
        let heading = tr!(
            lang,
            "The last {BRIEF_EVENINGS} of {count} evenings",
            "日ごとの収支（全{count}回のうち最近の{BRIEF_EVENINGS}回）",
            count = grouped(evenings.len() as u64)
        );
        report.in_brief(|report| report.table(heading, table(lang, evenings, earlier)));
    }
}

/// The evenings from the `first` on. Those that share a day are told apart by their times.
fn table(lang: Lang, evenings: &[EveningTotals], first: usize) -> Table {
    let name = |evening: &EveningTotals, shares_day: bool| match (&evening.date, evening.time) {
        (Some(date), Some(time)) if shares_day => format!("{date} {}", time.strftime("%R")),
        (Some(date), _) => date.clone(),
        (None, _) => lang.pick("no date", "日付なし").into(),
    };
    let days = evenings.chunk_by(|one, next| one.date == next.date);
    let rows = days.flat_map(|day| day.iter().map(|evening| (evening, day.len() > 1)));
    let rows = rows
        .skip(first)
        .map(|(evening, shares_day)| (name(evening, shares_day), evening.totals));
    totals_table(lang, lang.pick("Date", "日付"), rows)
}

fn totals_table(lang: Lang, of: &str, rows: impl Iterator<Item = (String, Totals)>) -> Table {
    let row = |(name, totals): (String, Totals)| {
        vec![
            name.into(),
            Cell::count(totals.games),
            Cell::count(totals.bet),
            Cell::count(totals.win),
            net(totals.net),
        ]
    };
    let head = lang.pick(
        [of, "Games", "Bet", "Won", "Net"],
        [of, "ゲーム数", "BET", "WIN", "収支"],
    );
    Table::new(&head, &[0], rows.map(row))
}

fn add_sheets(report: &mut Report, log: &Log) {
    let lang = report.lang;
    let mut places = FxHashMap::default();
    let mut sheets: Vec<(&str, Vec<(u64, u64)>)> = Vec::new();
    for game in &log.games {
        let Some(sheet) = game.sheet.as_deref() else {
            return;
        };
        let place = *places.entry(sheet).or_insert_with(|| {
            sheets.push((sheet, Vec::new()));
            sheets.len() - 1
        });
        sheets[place].1.extend(game.money());
    }
    let has_room = sheets.len() <= BRIEF_SHEETS;
    let rows = sheets
        .into_iter()
        .map(|(sheet, money)| (sheet.to_owned(), Totals::of(money.into_iter())));
    let table = totals_table(lang, lang.pick("Sheet", "シート"), rows);
    report.details_unless(has_room, |report| {
        report.table(lang.pick("Each sheet", "シートごとの収支"), table)
    });
}

/// Every row that is not a counted game, with what it was taken for.
fn add_other_rows(report: &mut Report, log: &Log) {
    let lang = report.lang;
    let left_out = log
        .left_out
        .iter()
        .map(|(reason, row)| (row, taken_for(lang, *reason)));
    let open = log.games.iter().filter(|game| game.win.is_none());
    let open = open.map(|game| {
        (
            game,
            lang.pick("an open game, with no win", "WIN が空欄のゲーム"),
        )
    });
    let mut rows: Vec<_> = left_out.chain(open).take(Report::MOST_ROWS).collect();
    if rows.is_empty() {
        return;
    }
    rows.sort_by_key(|(row, _)| (&row.sheet, row.line));
    let rows = rows
        .into_iter()
        .map(|(row, what)| vec![row.name(lang, log.naming).into(), what.into()]);
    let table = Table::new(
        &lang.pick(["Row", "Taken for"], ["行", "扱い"]),
        &[0, 1],
        rows,
    );
    report.details(|report| report.table(lang.pick("Rows not counted", "数えなかった行"), table));
}

fn taken_for(lang: Lang, reason: Exclusion) -> &'static str {
    use Exclusion::*;
    match reason {
        Title => lang.pick("a title above the header", "見出しより上の表題"),
        Header => lang.pick("another header", "見出し"),
        Day => lang.pick("the day of the games below", "下のゲームの日付"),
        Total | Labelled => lang.pick("a total", "合計などの集計"),
        Sums => lang.pick("a total with no label", "ラベルのない合計"),
        Spare => lang.pick("a heading, or a row not yet used", "小見出しか未使用の行"),
        Struck => lang.pick("a game that is struck through", "取り消し線のあるゲーム"),
        Comment => lang.pick("a game taken out with #", "# で除いたゲーム"),
        Example => lang.pick("a made-up example of the template", "テンプレートの記入例"),
        NoBet => lang.pick("a game with no bet", "BET のないゲーム"),
        SameId | SameDraw | SameCardAndDraw => {
            lang.pick("a repeat of another row", "ほかの行との重複")
        }
        NoCard | NoBalls | NoCardOrBalls | CutShort | Positions => {
            lang.pick("a game with too little recorded", "記録の足りないゲーム")
        }
    }
}

fn add_uncounted(report: &mut Report, log: &Log, account: &Account) {
    let lang = report.lang;
    let open = account.open;
    if open.games > 0 {
        report.caveat(tr!(
            lang,
            "If the {games} left open (bet {bet}) won nothing, your net is {net} ({rate}).",
            "WIN が空欄の{games}（BET {bet}枚）がすべてハズレなら、収支は {net}（{rate}）です。",
            games = games(lang, open.games),
            bet = grouped(open.bet),
            net = signed(account.totals.net - open.bet as i64),
            rate =
                Cell::rate(account.totals.win as f64 / (account.totals.bet + open.bet) as f64).text
        ));
    }
    for note in log.caveats() {
        let text = note.text.get(lang);
        report.caveat(tr!(lang, "Note: {text}.", "注意: {text}。"));
    }
}
