//! The commands that are timed, and the answer that each must give.

const TEN: &str = "boards/sample.txt";
const THIRTEEN: &str = "boards/thirteen.txt";
const EIGHTEEN: &str = "benches/ratios/eighteen.txt";
const FIFTY_FOUR: &str = "tests/cases/cards/checkered.txt";
const GROUPS: &str = "--set falling=groups";
const WEIGHTS: &str = "--set pocket_weights=0.88,0.95,1.02,1.09,0.91,0.98,1.05,1.12,0.94,1.01,\
                       1.08,0.9,0.97,1.04,1.11,0.93,1,1.07,0.89,0.96,1.03,1.1,0.92,0.99,1.06";

/// What a row's time is divided by.
#[derive(Clone, Copy)]
pub enum Per {
    /// So many games, to give a speed.
    Game(f64),
    /// So many cards, to give a cost.
    Card(f64),
    Run,
}

/// The payout rate that must come first in the output.
#[derive(Clone, Copy)]
pub struct Answer {
    pub rate: f64,
    pub within: f64,
}

pub struct Row {
    pub name: &'static str,
    pub work: Work,
    pub answer: Answer,
}

pub struct Work {
    pub args: String,
    /// The card that the baseline plays.
    pub card: &'static str,
    pub per: Per,
}

fn simulate(card: &'static str, games: f64, more: &str) -> Work {
    Work {
        args: format!("simulate {card} --games {games} --seed 1 --json {more}"),
        card,
        per: Per::Game(games),
    }
}

fn solve(card: &'static str, more: &str) -> Work {
    Work {
        args: format!("solve {card} {more}"),
        card,
        per: Per::Run,
    }
}

fn solve_folder(folder: &str, cards: f64) -> Work {
    per_card(format!("solve {folder}"), cards)
}

fn survey(cards: f64, more: &str) -> Work {
    per_card(
        format!("survey --cards {cards} --seed 1 --json {more}"),
        cards,
    )
}

fn survey_folder(folder: &str, cards: f64) -> Work {
    per_card(format!("survey {folder} --json"), cards)
}

fn bankroll_on_dealt(cards: f64) -> Work {
    per_card(format!("bankroll --cards {cards} --seed 1 --json"), cards)
}

fn bankroll(games: f64) -> Work {
    once(format!("bankroll boards/sample.txt --games {games} --json"))
}

fn bankroll_on_folder(folder: &str, cards: f64) -> Work {
    per_card(format!("bankroll {folder} --json"), cards)
}

fn per_card(args: String, cards: f64) -> Work {
    Work {
        args,
        card: TEN,
        per: Per::Card(cards),
    }
}

fn once(args: String) -> Work {
    Work {
        args,
        card: TEN,
        per: Per::Run,
    }
}

fn about(rate: f64, within: f64) -> Answer {
    Answer { rate, within }
}

/// An answer to the digits that a report prints.
fn exactly(rate: f64) -> Answer {
    about(rate, 0.0001)
}

/// The arguments are folders that hold so many dealt cards, two logs that paid back half, and two
/// logs to fit.
pub fn rows(
    [hundred, thousand, ten_thousand]: [&str; 3],
    [on_cards, money_alone, fitting, unfitting]: [&str; 4],
) -> Vec<Row> {
    let row = |name, work, answer| Row { name, work, answer };
    vec![
        row(
            "simulate, 10 crystals",
            simulate(TEN, 1e8, ""),
            about(1.452, 0.002),
        ),
        row(
            "simulate, 10 crystals, a tenth of the games",
            simulate(TEN, 1e7, ""),
            about(1.452, 0.006),
        ),
        row(
            "simulate, 13 crystals",
            simulate(THIRTEEN, 1e8, ""),
            about(0.3685, 0.001),
        ),
        row(
            "simulate, falling=groups",
            simulate(TEN, 1e8, GROUPS),
            about(1.595, 0.002),
        ),
        row(
            "simulate, 18 crystals",
            simulate(EIGHTEEN, 3e6, ""),
            about(0.136, 0.003),
        ),
        row(
            "simulate, 54 crystals",
            simulate(FIFTY_FOUR, 1e6, ""),
            about(0.536, 0.01),
        ),
        row(
            "simulate, 25 weights",
            simulate(TEN, 2e7, WEIGHTS),
            about(1.4658, 0.004),
        ),
        row("solve, 10 crystals", solve(TEN, ""), exactly(1.452)),
        row("solve, 13 crystals", solve(THIRTEEN, ""), exactly(0.3685)),
        row(
            "solve --json, 10 crystals",
            solve(TEN, "--json"),
            exactly(1.452),
        ),
        row(
            "solve --why, 10 crystals",
            solve(TEN, "--why --json"),
            exactly(1.452),
        ),
        row(
            "solve --why, 13 crystals",
            solve(THIRTEEN, "--why --json"),
            exactly(0.3685),
        ),
        row(
            "solve --next, 13 crystals",
            solve(THIRTEEN, "--next"),
            exactly(0.3685),
        ),
        row(
            "solve --what-if, 13 crystals",
            solve(THIRTEEN, "--what-if"),
            exactly(0.3685),
        ),
        row(
            "solve, 25 weights, 10 crystals",
            solve(TEN, WEIGHTS),
            exactly(1.4658),
        ),
        row(
            "solve, 25 weights, 13 crystals",
            solve(THIRTEEN, WEIGHTS),
            exactly(0.373),
        ),
        row(
            "solve, a folder of 1,000",
            solve_folder(thousand, 1e3),
            about(0.853, 0.05),
        ),
        row(
            "solve, a folder of 10,000",
            solve_folder(ten_thousand, 1e4),
            about(0.853, 0.02),
        ),
        row("survey of 1,000", survey(1e3, ""), about(0.853, 0.05)),
        row("survey of 10,000", survey(1e4, ""), about(0.853, 0.02)),
        row(
            "survey of 300, falling=groups",
            survey(300.0, GROUPS),
            exactly(0.8707),
        ),
        row(
            "survey, a folder of 100",
            survey_folder(hundred, 1e2),
            about(0.853, 0.15),
        ),
        row(
            "survey, a folder of 1,000",
            survey_folder(thousand, 1e3),
            about(0.853, 0.05),
        ),
        row(
            "bankroll on 100 dealt cards",
            bankroll_on_dealt(1e2),
            about(0.853, 0.15),
        ),
        row(
            "bankroll on 1,000 dealt cards",
            bankroll_on_dealt(1e3),
            about(0.853, 0.05),
        ),
        row("bankroll, 1,000 games", bankroll(1e3), exactly(1.452)),
        row("bankroll, 10,000 games", bankroll(1e4), exactly(1.452)),
        row("bankroll, a million games", bankroll(1e6), exactly(1.452)),
        row(
            "bankroll, a folder of 1,000",
            bankroll_on_folder(thousand, 1e3),
            about(0.853, 0.05),
        ),
        row(
            "account, 10,000 games on 1,000 cards",
            once(format!("account {on_cards} --json")),
            exactly(0.5),
        ),
        row(
            "account, 100,000 rows of money alone",
            once(format!("account {money_alone} --json")),
            exactly(0.5),
        ),
        row(
            "tune on 1,000 dealt cards",
            once("tune --target 90% --json".into()),
            about(0.9, 0.002),
        ),
        row(
            "check, 1,000 wins under ten changed rules",
            once(format!("check {fitting} --json")),
            about(1.544, 0.02),
        ),
        row(
            "check, 1,000 wins that fit no rules",
            once(format!("check {unfitting} --json")),
            exactly(0.0),
        ),
    ]
}
