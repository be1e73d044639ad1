//! Random games, played by the plain rules and written down as a log's rows.

use magical_mine::Card;
use rand::Rng;
use rand_pcg::Pcg64Mcg;
use serde_json::{Map, Value, json};

use crate::command::rows;
use crate::plain::{Plain, Settings, chests};

pub fn below(rng: &mut Pcg64Mcg, count: usize) -> usize {
    (rng.next_u64() % count as u64) as usize
}

/// A cell of a log that lists numbers.
pub fn joined(list: &[impl ToString]) -> String {
    if list.is_empty() {
        return "-".into();
    }
    let words: Vec<String> = list.iter().map(ToString::to_string).collect();
    words.join(" ")
}

/// Draws eight balls. Each falls into a free pocket with a chance in proportion to its weight.
pub fn draw(rng: &mut Pcg64Mcg, weights: &[usize]) -> Vec<u8> {
    let mut wheel = Vec::new();
    for (ball, &weight) in (1..).zip(weights) {
        wheel.extend(vec![ball; weight]);
    }
    let mut balls = Vec::new();
    for _ in 0..8 {
        let ball = wheel[below(rng, wheel.len())];
        wheel.retain(|&other| other != ball);
        balls.push(ball);
    }
    balls
}

/// All that a player could see of one game.
pub struct Played {
    card: String,
    balls: Vec<u8>,
    won: Vec<usize>,
    picks: Vec<usize>,
    chest_odds: Vec<f64>,
    bet: u64,
    pub win: u64,
}

impl Played {
    pub fn new(rng: &mut Pcg64Mcg, card: &Card, settings: &Settings, bet: u64) -> Played {
        let mut plain = Plain::new(&rows(card.colours()), &rows(card.numbers()), settings);
        let balls = draw(rng, &[1; 25]);
        let mut to_land = &balls[..];
        for &size in &settings.lottas {
            plain.play(to_land.split_off(..size).unwrap());
        }
        let mut picks = Vec::new();
        for odds_up in &plain.odds_ups {
            picks.push(odds_up.eligible[below(rng, odds_up.eligible.len())]);
        }
        let odds = |column| plain.chest_payout(column, &picks) as f64 / 1e6;
        Played {
            card: card.line().unwrap(),
            balls,
            won: plain.won(),
            chest_odds: (0..card.colours().width()).map(odds).collect(),
            bet,
            win: plain.payout(&picks) * bet / 1_000_000,
            // A log may list the raised chests in any order.
            picks: picks.into_iter().rev().collect(),
        }
    }

    /// Its row of a log with this header.
    pub fn row(&self, header: &str) -> String {
        let cell = |column: &str| match column {
            "card" => self.card.clone(),
            "balls" => joined(&self.balls),
            "chests" => joined(&chests(&self.won)),
            "raised" => joined(&chests(&self.picks)),
            "chest_odds" => joined(&self.chest_odds),
            "bet" => self.bet.to_string(),
            "win" => self.win.to_string(),
            _ => panic!("no column is called {column}"),
        };
        let cells: Vec<String> = header.split(',').map(cell).collect();
        cells.join(",") + "\n"
    }
}

/// One of the 40 readings of the rules that `check` compares.
pub fn random_reading(rng: &mut Pcg64Mcg) -> Map<String, Value> {
    let reading = json!({
        "falling": (["crystals", "groups"][below(rng, 2)]),
        "chest_line": below(rng, 5),
        "odds_up_mode": (["times_base", "flat"][below(rng, 2)]),
        "odds_up_target": (["unwon", "any"][below(rng, 2)]),
    });
    reading.as_object().unwrap().clone()
}
