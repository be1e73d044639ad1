//! How a purse of medals fares.

use crate::game::Rules;
use crate::lang::{Lang, grouped, tr};
use crate::report::blocks::{Block, Cell, Chart, FILES, Figure, Report, Table, WORKBOOK};
use crate::report::format::{self, counted, games, percent};
use crate::report::parts::basis::{self, Cards};
use crate::report::parts::card;
use crate::report::rough;
use crate::study::bankroll::{Band, Bankroll, MARGIN};
use crate::study::{Label, PERCENTILES};

/// Where the cards come from.
pub enum CardOrigin {
    Dealt { seed: u64 },
    Given { first: Label },
}

/// `course` is for the chart.
pub fn report(
    lang: Lang,
    rules: &Rules,
    (source, cards): (&CardOrigin, &Cards),
    min_rate: Option<f64>,
    bankroll: &Bankroll,
    course: &[Band],
) -> Report {
    let mut report = Report::new(lang, title(lang, bankroll));
    report.subtitle = Some(cards_played(lang, source, bankroll.played.cards));
    if let Some(min_rate) = min_rate.filter(|_| bankroll.played.played == 0.0) {
        report.text(tr!(
            lang,
            "No card reaches {least}, so no bet is made. The best pays {best}.",
            "ペイアウト率が {least} 以上のカードはないので、一度も BET しません。最高のカードは {best} です。",
            least = percent(min_rate),
            best = percent(bankroll.played.best_rate)
        ));
        basis::add(&mut report, rules, cards, &[]);
        basis::footer(&mut report, rules);
        return report;
    }
    let mut figures = figures(lang, bankroll);
    figures.splice(
        ..0,
        min_rate
            .into_iter()
            .flat_map(|least| good_cards(lang, least, bankroll)),
    );
    report.add(Block::Figures(figures));
    if min_rate.is_some() {
        report.caveat(lang.pick(
            "We have not confirmed that this game lets you see a card and not bet. The machine may \
             also deal by its own state, and the level of every rate rests on the assumed rules.",
            "カードを見てから BET を見送れるかは、実機では未確認です。また、実機は内部状態でカードを変えるかもしれず、ペイアウト率の水準は仮定のルールしだいです。",
        ));
    }
    report.text(lasting(lang, bankroll));
    basis::add(&mut report, rules, cards, &[]);
    basis::add_numberings(&mut report, cards);
    few_cards(&mut report, source, bankroll);
    rounding(&mut report, bankroll);
    precision(&mut report, bankroll);
    over_time(&mut report, bankroll, course);
    percentiles(&mut report, bankroll);
    basis::footer(&mut report, rules);
    report
}

fn title(lang: Lang, bankroll: &Bankroll) -> String {
    let medals = counted(lang, bankroll.session.medals, "medal", "枚");
    let bet = grouped(bankroll.session.bet);
    let session = games(lang, bankroll.session.games);
    tr!(
        lang,
        "{medals} at a bet of {bet}, over {session}",
        "メダル{medals}、{bet}BETで{session}"
    )
}

fn good_cards(lang: Lang, min_rate: f64, bankroll: &Bankroll) -> [Figure; 2] {
    let least = percent(min_rate);
    [
        Figure::new(
            lang.pick("Rounds played", "BETする割合"),
            Cell::rate(bankroll.played.played),
            tr!(
                lang,
                "on cards of {least} or more",
                "{least} 以上のカードだけ"
            ),
        ),
        Figure::new(
            format::payout_rate(lang),
            Cell::rate(bankroll.payout_rate),
            lang.pick("on those cards", "BETしたカードの平均"),
        ),
    ]
}

fn figures(lang: Lang, bankroll: &Bankroll) -> Vec<Figure> {
    let medals = counted(lang, bankroll.session.medals, "medal", "枚");
    let [certainly_broke, certainly_ahead] = bankroll.certain;
    let mean = bankroll.mean_medals;
    let mean_shown = if bankroll.exact {
        grouped(mean.round() as u64)
    } else {
        rough::count(mean, 3)
    };
    vec![
        Figure::new(
            lang.pick("Going broke", "メダル切れ"),
            chance(bankroll.broke, certainly_broke, bankroll.exact),
            lang.pick(
                "the chance of having too few medals to bet",
                "BETできなくなる確率",
            ),
        ),
        Figure::new(
            lang.pick("Ending ahead", "プラス収支"),
            chance(bankroll.ahead, certainly_ahead, bankroll.exact),
            tr!(
                lang,
                "the chance of ending with more than {medals}",
                "{medals}より増えて終わる確率"
            ),
        ),
        Figure::new(
            lang.pick("Mean medals left", "平均残り枚数"),
            Cell::number(mean, mean_shown),
            "",
        ),
    ]
}

fn precision(report: &mut Report, bankroll: &Bankroll) {
    let lang = report.lang;
    if bankroll.exact {
        let exact = lang.pick(
            "The chances are exact for the cards used.",
            "確率は、使ったカードでの理論値です。",
        );
        return report.details(|report| report.text(exact));
    }
    let points = MARGIN * 100.0;
    report.text(tr!(
        lang,
        "The chances are simulated, and within {points} points for the cards used.",
        "確率はシミュレーションの値で、使ったカードでの誤差は{points}ポイント以内です。"
    ));
}

fn cards_played(lang: Lang, source: &CardOrigin, count: u64) -> String {
    let cards = counted(lang, count, "card", "枚");
    match source {
        CardOrigin::Dealt { seed } => tr!(
            lang,
            "Each game is on one of {cards} dealt by our model, not by the machine (seed {seed})",
            "毎ゲーム、このツールが作ったカード{cards}から1枚を使います（実機のカードではありません。シード {seed}）"
        ),
        CardOrigin::Given { first } if count == 1 => card::name(lang, first),
        CardOrigin::Given { .. } => tr!(
            lang,
            "Each game is on one of {cards}, at random",
            "毎ゲーム、{cards}のカードからランダムに1枚を使います"
        ),
    }
}

/// One card, or a few, may pay far more or less than the game does.
fn few_cards(report: &mut Report, source: &CardOrigin, bankroll: &Bankroll) {
    let lang = report.lang;
    let Some(different) = bankroll.played.few_different else {
        return;
    };
    let warning = if different == 1 {
        tr!(
            lang,
            "Note: this plays the same card in every game, but the machine deals a new one each \
             game, so real play will not go like this.",
            "注意: これは毎ゲーム同じカードで遊んだ場合です。実機では毎ゲーム新しいカードが配られるので、このとおりにはなりません。"
        )
    } else {
        tr!(
            lang,
            "Note: the answer rests on only {different} different cards. The machine deals a new \
             one each game, and other cards may give a very different answer.",
            "注意: {different}種類のカードだけで計算した結果です。実機では毎ゲーム新しいカードが配られ、カードが違えば結果も大きく変わることがあります。"
        )
    };
    let remedy = match source {
        CardOrigin::Dealt { .. } => lang.pick(
            " Deal more, as with `--cards 1000`.",
            "`--cards 1000` のように枚数を増やしてください。",
        ),
        CardOrigin::Given { .. } => lang.pick(
            " Give a log of many games, or name no card to play on those of our model.",
            "たくさんのゲームの記録を指定するか、カードを指定せずに実行してください（このツールが作るカードを使います）。",
        ),
    };
    report.caveat(warning + remedy);
}

/// The payout rate at this bet, as a caveat if rounding costs much of it.
fn rounding(report: &mut Report, bankroll: &Bankroll) {
    /// A share of the payout rate.
    const MUCH: f64 = 0.02;
    let lang = report.lang;
    let unrounded = bankroll.played.payout_rate_unrounded;
    let rate = percent(bankroll.payout_rate);
    if unrounded - bankroll.payout_rate > MUCH * unrounded {
        report.caveat(tr!(
            lang,
            "Note: at a bet of {bet}, rounding wins down takes the payout rate from {unrounded} to \
             {rate}. That the machine rounds down is assumed.",
            "注意: {bet}BETでは、獲得枚数の端数の切り捨てでペイアウト率が {unrounded} から {rate} に下がります。切り捨ては仮定で、実機では未確認です。",
            bet = grouped(bankroll.session.bet),
            unrounded = percent(unrounded)
        ));
    } else {
        report.text(tr!(
            lang,
            "Wins are rounded down (assumed), so at this bet the payout rate is {rate}.",
            "獲得枚数の端数は切り捨て（仮定）で、この BET でのペイアウト率は {rate} です。"
        ));
    }
}

/// A chance that is too far out for the method to resolve is shown as a bound, unless it is
/// certain.
fn chance(chance: f64, certain: Option<bool>, is_exact: bool) -> Cell {
    let finest = if is_exact { 1e-6 } else { MARGIN };
    let decimals = if is_exact { 4 } else { 1 };
    Cell::rate(chance).shown_as(match certain {
        Some(true) => format::chance(1.0),
        Some(false) => format::chance(0.0),
        None if chance < finest => format!("<{:.decimals$}%", finest * 100.0),
        None if is_exact => format::chance(chance.min(1.0 - finest)),
        None if chance > 1.0 - finest => format!(">{:.decimals$}%", (1.0 - finest) * 100.0),
        None => format!("{:.decimals$}%", chance * 100.0),
    })
}

fn lasting(lang: Lang, bankroll: &Bankroll) -> String {
    /// Below this, ruin is all but impossible.
    const REMOTE: f64 = 0.001;
    let session = games(lang, bankroll.session.games);
    let median = bankroll.broke_by[PERCENTILES.len() / 2];
    let [certainly_broke, _] = bankroll.certain;
    match (median, certainly_broke) {
        (Some(0), _) => lang
            .pick("No game can be played.", "1ゲームも遊べません。")
            .into(),
        (Some(median), _) => tr!(
            lang,
            "The medals typically last {median}: half of all sessions are broke by then.",
            "メダルがもつのは{median}ほどです（2回に1回は、それまでになくなります）。",
            median = games(lang, median)
        ),
        (None, Some(false)) => {
            tr!(
                lang,
                "The medals last all {session}, whatever happens.",
                "何があっても{session}の最後までもちます。"
            )
        }
        (None, _) if bankroll.broke < REMOTE => {
            tr!(
                lang,
                "The medals almost surely last all {session}.",
                "ほぼ確実に最後までもちます。"
            )
        }
        (None, _) => {
            tr!(
                lang,
                "The medals typically last all {session}.",
                "2回に1回以上は、{session}の最後までメダルがもちます。"
            )
        }
    }
}

fn over_time(report: &mut Report, bankroll: &Bankroll, course: &[Band]) {
    let lang = report.lang;
    report.only(FILES, |report| {
        report.heading(lang.pick("Medals over time", "メダル枚数の推移"));
        report.add(Block::Chart(Chart::Medals(course.to_vec())));
        let end = course.last().map(|band| band.games);
        if let Some(end) = end.filter(|&end| end < bankroll.session.games) {
            report.aside(tr!(
                lang,
                "This stops at {end}, because at least 95% of sessions are broke by then.",
                "{end}までに95%以上がメダル切れになるため、その先は省いています。",
                end = games(lang, end)
            ));
        }
    });
    let mut head = vec![lang.pick("Games", "ゲーム数").to_owned()];
    head.extend(PERCENTILES.map(|percentile| format!("{percentile}%")));
    let rows = course.iter().map(|band| {
        let mut row = vec![Cell::count(band.games)];
        row.extend(band.medals.map(Cell::count));
        row
    });
    report.only(WORKBOOK, |report| {
        report.add(Block::Table(Table::new(&head, &[], rows)))
    });
}

fn percentiles(report: &mut Report, bankroll: &Bankroll) {
    let lang = report.lang;
    let last_band = bankroll.bands.last();
    let medals_left = last_band.map(|band| band.medals).unwrap_or_default();
    let mut rows = Vec::new();
    for (place, percentile) in PERCENTILES.into_iter().enumerate() {
        let lasts = match bankroll.broke_by[place] {
            Some(count) => Cell::count(count).shown_as(games(lang, count)),
            None => lang.pick("to the end", "最後まで").into(),
        };
        rows.push(vec![
            Cell::percentile(percentile),
            lasts,
            Cell::count(medals_left[place]),
        ]);
    }
    let head = lang.pick(
        ["From the unluckiest", "Medals last", "Medals left"],
        ["運の悪いほうから", "遊べるゲーム数", "残り枚数"],
    );
    report.table(
        lang.pick("From bad luck to good", "運が悪いとき・良いとき"),
        Table::new(&head, &[], rows).with_bars(2),
    );
}
