//! The game's own sheet of figures: one game on a card picked at random from a survey's.

use crate::game::Payout;
use crate::lang::{Lang, join, tr};
use crate::odds::Odds;
use crate::report::blocks::{Cell, FILES, Report, SCREENS, Table, WORKBOOK};
use crate::report::format::times;
use crate::report::parts::odds::{self, Method, THRESHOLDS};
use crate::report::rough;
use crate::study::SurveyFigures;

pub fn add(report: &mut Report, survey: &SurveyFigures) {
    let Some(game) = &survey.game else {
        return;
    };
    let lang = report.lang;
    let add_sheet = |report: &mut Report| {
        let heading = lang.pick(
            "One game on a card picked at random",
            "この中の1枚で1ゲーム遊ぶと",
        );
        report.table(heading, sheet(lang, &game.odds, survey.std_dev));
    };
    report.only(SCREENS, |report| match survey.stats {
        Some(_) => add_sheet(report),
        None => report.details(add_sheet),
    });
    report.only(WORKBOOK, |report| {
        chest_rates(report, &game.odds);
        let between_cards = vec![between_cards(lang).into(), Cell::rate(survey.std_dev)];
        odds::other_figures(report, &game.odds, Method::Exact, vec![between_cards]);
        odds::sources(report, &game.odds, Method::Exact);
    });
    report.only(FILES, |report| {
        odds::payouts(report, &game.odds, Method::Exact)
    });
}

fn between_cards(lang: Lang) -> &'static str {
    lang.pick("Spread between cards' rates", "カード間の標準偏差")
}

fn sheet(lang: Lang, odds: &Odds, std_dev_of_cards: f64) -> Table {
    let comma = lang.pick(", ", "、");
    let at_least = |bets: u64| {
        let chance = rough::chance(odds.at_least(Payout(bets * Payout::BET.0)));
        format!("{} {chance}", times(lang, bets as f64))
    };
    let volatility = tr!(
        lang,
        "standard deviation {game:.1}x the bet ({cards:.1}x between cards)",
        "標準偏差は BET の{game:.1}倍（カードどうしでは{cards:.1}倍）",
        game = odds.std_dev,
        cards = std_dev_of_cards
    );
    let sources = tr!(
        lang,
        "chests {chests}, odds-ups {odds_ups}, full clear {clear}",
        "宝箱 {chests}、オッズアップ {odds_ups}、全消し {clear}",
        chests = rough::percent(odds.sources.chests, 0),
        odds_ups = rough::percent(odds.sources.odds_ups, 0),
        clear = rough::percent(odds.sources.full_clear, 0)
    );
    let sizes = join(THRESHOLDS.map(at_least), comma);
    let chests = join(odds.chest_rates.iter().copied().map(rough::chance), comma);
    let row = |name: &str, value: String| vec![name.into(), value.into()];
    let rows = [
        row(
            lang.pick("Any win", "配当あり"),
            rough::chance(odds.win_rate),
        ),
        row(lang.pick("At least", "この配当以上"), sizes),
        row(lang.pick("Volatility", "配当のばらつき"), volatility),
        row(lang.pick("Chests won", "宝箱獲得率"), chests),
        row(lang.pick("Paid by", "内訳"), sources),
    ];
    let head = lang.pick(["Figure", "Value"], ["項目", "値"]);
    Table::new(&head, &[0, 1], rows)
}

fn chest_rates(report: &mut Report, odds: &Odds) {
    let lang = report.lang;
    let row = |(chest, &rate): (u8, &f64)| vec![Cell::count(chest), Cell::rate(rate)];
    let rows = (1..).zip(&odds.chest_rates).map(row);
    let head = lang.pick(["Chest", "Won"], ["宝箱", "獲得率"]);
    let heading = lang.pick("Chest rates", "宝箱獲得率");
    report.table(heading, Table::new(&head, &[], rows));
}
