//! Whether a wheel's counts are more uneven than chance explains.

use serde::Serialize;
use statrs::distribution::{Binomial, ChiSquared, ContinuousCDF, Discrete, DiscreteCDF, Poisson};

use crate::error::{Result, error};
use crate::game::{Draw, Rules, Weight};

/// The share of even wheels that the test accuses, and of those that have any pocket outside the band.
const LEVEL: f64 = 0.05;
/// A bias counts as one that the games could have shown if the test finds it this often.
const POWER: f64 = 0.8;
/// The count for each pocket below which the chi-square distribution is a poor fit.
const FEWEST_EXPECTED: f64 = 5.0;

#[derive(Clone, Debug, Serialize)]
pub struct WheelTest {
    pub games: u64,
    /// Number 1 first.
    pub counts: Vec<u64>,
    pub chi_square: f64,
    pub p_value: f64,
    /// With a mean of 1, drawn toward even by as much as chance explains.
    pub weights: Vec<f64>,
    /// Each pocket's mean count on an even wheel.
    pub expected: f64,
    /// The counts within which an even wheel keeps all its pockets.
    pub band: [u64; 2],
    /// The fewest games on which the test can be trusted.
    pub games_needed: u64,
    /// How many times as often as on an even wheel one pocket must come up for these games to show it, if any is enough.
    pub detectable: Option<f64>,
}

impl WheelTest {
    /// There is at least one draw, and each is whole.
    pub fn of(draws: &[Draw], rules: &Rules) -> Result<WheelTest> {
        let (pockets, balls, games) = (
            rules.pockets as f64,
            rules.balls() as f64,
            draws.len() as u64,
        );
        let chance = balls / pockets;
        let (Ok(chi), Ok(count), true) = (
            ChiSquared::new(pockets - 1.0),
            Binomial::new(chance, games),
            chance < 1.0,
        ) else {
            return Err(error!(
                Mismatch,
                "every game fills all {pockets} pockets, so the counts cannot be uneven",
                "毎ゲーム{pockets}個のポケットすべてに入る設定なので、偏りは調べられません"
            ));
        };
        let mut counts = vec![0; rules.pockets];
        draws
            .iter()
            .flat_map(Draw::balls)
            .for_each(|ball| counts[usize::from(ball) - 1] += 1);

        let expected = games as f64 * chance;
        let pearson: f64 = counts
            .iter()
            .map(|&count| (count as f64 - expected).powi(2) / expected)
            .sum();
        // A game's balls land in distinct pockets, so the counts vary less than independent ones would.
        let chi_square = pearson * (pockets - 1.0) / (pockets - balls);
        // Bonferroni's bound: each pocket gets its share of the level, half on each side.
        let tail = LEVEL / pockets / 2.0;
        let first_past = |share: f64| {
            (0..games)
                .find(|&most| count.cdf(most) > share)
                .unwrap_or(games)
        };
        let shift = (noncentrality(&chi) * chance * (1.0 - chance) / games as f64).sqrt();
        Ok(WheelTest {
            games,
            chi_square,
            p_value: if chi_square > 0.0 {
                chi.sf(chi_square)
            } else {
                1.0
            },
            weights: weights(&counts, games, expected, 1.0 - chi.freedom() / chi_square),
            counts,
            expected,
            band: [first_past(tail), first_past(1.0 - tail)],
            games_needed: (FEWEST_EXPECTED / chance).ceil() as u64,
            detectable: (chance + shift <= 1.0).then_some(1.0 + shift / chance),
        })
    }

    pub fn has_enough_games(&self) -> bool {
        self.games >= self.games_needed
    }

    pub fn is_uneven(&self) -> bool {
        self.has_enough_games() && self.p_value < LEVEL
    }

    /// The rules with these weights.
    pub fn over(&self, rules: &Rules) -> Rules {
        Rules {
            pocket_weights: Some(self.weights.iter().copied().map(Weight).collect()),
            ..rules.clone()
        }
    }
}

/// Keeps only the share of each count's departure that chance does not explain (James and Stein, 1961).
///
/// A heavy pocket still takes only one ball in a game, so its count understates its weight. It is in a game with a chance
/// of about 1 - exp(-weight × t), for some t that all pockets share (Rosén, 1972), and this inverts that.
fn weights(counts: &[u64], games: u64, expected: f64, unexplained: f64) -> Vec<f64> {
    if unexplained <= 0.0 {
        return vec![1.0; counts.len()];
    }
    let chance = |&count: &u64| (expected + unexplained * (count as f64 - expected)) / games as f64;
    let raw: Vec<f64> = counts
        .iter()
        .map(|count| -(-chance(count)).ln_1p())
        .collect();
    let mean = raw.iter().sum::<f64>() / raw.len() as f64;
    raw.iter()
        .map(|raw| (raw / mean).clamp(*Weight::RANGE.start(), *Weight::RANGE.end()))
        .collect()
}

/// The noncentrality at which the test has its [`POWER`]. Such a statistic is a Poisson mixture of central ones.
fn noncentrality(chi: &ChiSquared) -> f64 {
    const TERMS: u64 = 150;
    const STEP: f64 = 0.1;
    let critical = chi.inverse_cdf(1.0 - LEVEL);
    let beyond = |term: u64| {
        ChiSquared::new(chi.freedom() + 2.0 * term as f64)
            .map_or(0.0, |central| central.sf(critical))
    };
    let beyond: Vec<f64> = (0..TERMS).map(beyond).collect();
    let power = |noncentrality: f64| {
        let mixed = |terms: Poisson| {
            (0..)
                .zip(&beyond)
                .map(|(term, beyond)| terms.pmf(term) * beyond)
                .sum()
        };
        Poisson::new(noncentrality / 2.0).map_or(0.0, mixed)
    };
    let mut tried = (1..=1000).map(|step| f64::from(step) * STEP);
    tried
        .find(|&noncentrality| power(noncentrality) >= POWER)
        .unwrap_or(f64::INFINITY)
}
