//! The commands that are timed, and the answer that each must give.

const TEN: &str = "boards/sample.txt";
pub const THIRTEEN: &str = "boards/thirteen.txt";
const EIGHTEEN: &str = "benches/ratios/eighteen.txt";
const FIFTY_FOUR: &str = "tests/cases/cards/checkered.txt";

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

fn simulate(card: &'static str, games: f64) -> Work {
    Work {
        args: format!("simulate {card} --games {games} --seed 1 --json"),
        card,
        per: Per::Game(games),
    }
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
    [thousand, ten_thousand]: [&str; 2],
    [on_cards, money_alone, fitting, unfitting]: [&str; 4],
) -> Vec<Row> {
    let row = |name, work, answer| Row { name, work, answer };
    vec![
        row(
            "simulate, 10 crystals",
            simulate(TEN, 1e8),
            about(1.452, 0.002),
        ),
        row(
            "simulate, 13 crystals",
            simulate(THIRTEEN, 1e8),
            about(0.3685, 0.001),
        ),
        row(
            "simulate, 18 crystals",
            simulate(EIGHTEEN, 3e6),
            about(0.136, 0.003),
        ),
        row(
            "simulate, 54 crystals",
            simulate(FIFTY_FOUR, 1e6),
            about(0.536, 0.01),
        ),
        row(
            "solve, 13 crystals",
            Work {
                card: THIRTEEN,
                ..once(format!("solve {THIRTEEN}"))
            },
            exactly(0.3685),
        ),
        row(
            "solve, a folder of 10,000",
            per_card(format!("solve {ten_thousand}"), 1e4),
            about(0.853, 0.02),
        ),
        row(
            "survey of 10,000",
            per_card("survey --cards 10000 --seed 1 --json".into(), 1e4),
            about(0.853, 0.02),
        ),
        row(
            "survey, a folder of 1,000",
            per_card(format!("survey {thousand} --json"), 1e3),
            about(0.853, 0.05),
        ),
        row(
            "bankroll, a million games",
            once(format!("bankroll {TEN} --games 1e6 --json")),
            exactly(1.452),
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
