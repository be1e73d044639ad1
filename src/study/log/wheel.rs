//! Whether a wheel's counts are more uneven than chance explains.

use serde::Serialize;
use statrs::distribution::{Binomial, ChiSquared, ContinuousCDF, Discrete, DiscreteCDF, Poisson};

use crate::error::{Result, error};
use crate::game::{Draw, Rules, Weight};

/// The share of even wheels that the test calls uneven. The same share have a pocket outside the
/// band.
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
    /// How many times as often as on an even wheel one pocket must come up for these games to show
    /// it, if any is enough.
    pub detectable: Option<f64>,
}

impl WheelTest {
    /// There is at least one draw, and each is whole.
    pub fn of(draws: &[Draw], rules: &Rules) -> Result<WheelTest> {
        let pockets = rules.pockets as f64;
        let balls = rules.balls() as f64;
        let games = draws.len() as u64;
        // On an even wheel, the chance that a given pocket takes a ball in a game.
        let chance = balls / pockets;
        let chi = ChiSquared::new(pockets - 1.0);
        let even_count = Binomial::new(chance, games);
        let has_spare_pockets = chance < 1.0;
        let (Ok(chi), Ok(even_count), true) = (chi, even_count, has_spare_pockets) else {
            return Err(error!(
                Mismatch,
                "every game fills all {pockets} pockets, so the counts cannot be uneven",
                "毎ゲーム{pockets}個のポケットすべてに入る設定なので、偏りは調べられません"
            ));
        };
        let mut counts = vec![0; rules.pockets];
        for ball in draws.iter().flat_map(Draw::balls) {
            counts[usize::from(ball) - 1] += 1;
        }

        let expected = games as f64 * chance;
        let pearson: f64 = counts
            .iter()
            .map(|&count| (count as f64 - expected).powi(2) / expected)
            .sum();
        // A game's balls land in distinct pockets, so the counts vary less than independent ones
        // would.
        let chi_square = pearson * (pockets - 1.0) / (pockets - balls);
        let p_value = if chi_square > 0.0 {
            chi.sf(chi_square)
        } else {
            1.0
        };
        let unexplained = 1.0 - chi.freedom() / chi_square;
        // The least rise in one pocket's chance that the test would find.
        let shift = (noncentrality(&chi) * chance * (1.0 - chance) / games as f64).sqrt();
        Ok(WheelTest {
            games,
            chi_square,
            p_value,
            weights: weights(&counts, games, expected, unexplained),
            counts,
            expected,
            band: band(&even_count, pockets),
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

/// The lowest and highest counts of an even wheel, by Bonferroni's bound: each pocket gets its
/// share of the level, half on each side.
fn band(even_count: &Binomial, pockets: f64) -> [u64; 2] {
    let games = even_count.n();
    let tail = LEVEL / pockets / 2.0;
    let first_past = |share: f64| {
        (0..games)
            .find(|&most| even_count.cdf(most) > share)
            .unwrap_or(games)
    };
    [first_past(tail), first_past(1.0 - tail)]
}

/// Keeps only the share of each count's departure that chance does not explain. That is the
/// method of moments, and shrinks a little more than James and Stein's (1961) factor.
///
/// A heavy pocket still takes only one ball in a game, so its count understates its weight. It is
/// in a game with a chance of about 1 - exp(-weight × t), for some t that all pockets share (Rosén,
/// 1972), and this inverts that.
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

/// The noncentrality at which the test has its [`POWER`]. Such a statistic is a Poisson mixture of
/// central ones.
fn noncentrality(chi: &ChiSquared) -> f64 {
    const TERMS: u64 = 150;
    const STEP: f64 = 0.1;
    const STEPS: u32 = 1000;
    let critical = chi.inverse_cdf(1.0 - LEVEL);
    let chance_past_critical = |term: u64| {
        ChiSquared::new(chi.freedom() + 2.0 * term as f64)
            .map_or(0.0, |central| central.sf(critical))
    };
    let by_term: Vec<f64> = (0..TERMS).map(chance_past_critical).collect();
    let power = |noncentrality: f64| {
        let Ok(mixture) = Poisson::new(noncentrality / 2.0) else {
            return 0.0;
        };
        (0..)
            .zip(&by_term)
            .map(|(term, chance)| mixture.pmf(term) * chance)
            .sum()
    };
    (1..=STEPS)
        .map(|step| f64::from(step) * STEP)
        .find(|&noncentrality| power(noncentrality) >= POWER)
        .unwrap_or(f64::INFINITY)
}
