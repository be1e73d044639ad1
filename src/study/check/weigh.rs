//! Weighs the readings by how likely each makes a log.

use rayon::prelude::*;
use serde::Serialize;

use super::likelihood::Fit;
use super::log::TestableLog;
use crate::error::Result;
use crate::game::{Assumed, Reading, Rules, Setting};
use crate::study::progress::Progress;

/// One of the readings that miss fewest games.
#[derive(Clone, Debug, Serialize)]
pub struct Best {
    #[serde(flatten)]
    pub reading: Reading,
    /// The lines of those games.
    pub missed: Vec<usize>,
    /// Its likelihood over the games that it explains, as a share of all the best readings'.
    pub share: f64,
}

/// How one value of one setting fares.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// A reading that has the value.
    pub reading: Reading,
    /// Of the best readings that have it, or none if none does.
    pub share: Option<f64>,
}

/// How the readings fare under one set of prizes.
#[derive(Clone, Debug)]
pub struct Weighed {
    pub best: Vec<Best>,
    /// Of the best, the nearest to the rules in force, and then to the defaults.
    pub closest: Reading,
    /// Of the best, the one with the largest share. Of equals, the nearest.
    pub likeliest: Fit,
}

impl Weighed {
    /// Under the prizes of the log's cards.
    pub fn of(log: &TestableLog, in_force: Reading, progress: Progress<'_>) -> Result<Weighed> {
        let fits = best_fits(log, progress)?;
        let likeliest = likeliest(&fits, in_force);
        let closest = nearest(&fits, in_force).unwrap_or(likeliest);
        Ok(Weighed {
            best: with_shares(log, &fits),
            closest: closest.reading,
            likeliest: likeliest.clone(),
        })
    }

    /// The readings that explain every game.
    pub fn explaining_all(&self) -> Vec<Reading> {
        self.best
            .iter()
            .filter(|best| best.missed.is_empty())
            .map(|best| best.reading)
            .collect()
    }

    /// Each value of an assumed setting. Other settings have no candidates.
    pub fn candidates(&self, setting: Setting) -> Vec<Candidate> {
        let Some(assumed) = Assumed::of(setting) else {
            return Vec::new();
        };
        let candidate = |reading: Reading| {
            let shares = self
                .best
                .iter()
                .filter(|best| best.reading.agrees(reading, assumed))
                .map(|best| best.share);
            Candidate {
                reading,
                share: shares.reduce(|sum, share| sum + share),
            }
        };
        let readings = self.likeliest.reading.varied(assumed);
        readings.into_iter().map(candidate).collect()
    }
}

/// The fits of the readings that miss fewest games. There is at least one.
fn best_fits(log: &TestableLog, progress: Progress<'_>) -> Result<Vec<Fit>> {
    let readings = Reading::all();
    let mut fits: Vec<Fit> = readings
        .par_iter()
        .map(|&reading| Fit::of(log, reading).inspect(|_| progress(1, readings.len() as u64)))
        .collect::<Result<_>>()?;
    let fewest = fits.iter().map(|fit| fit.missed.len()).min();
    fits.retain(|fit| Some(fit.missed.len()) == fewest);
    Ok(fits)
}

fn top_log_likelihood(fits: &[Fit]) -> f64 {
    fits.iter()
        .map(|fit| fit.log_likelihood)
        .fold(f64::MIN, f64::max)
}

/// The fit that makes the log most likely. Of equals, the nearest.
fn likeliest(fits: &[Fit], in_force: Reading) -> &Fit {
    /// Sums of the same logarithms in another order differ by less than this.
    const ROUNDING: f64 = 1e-9;
    let top = top_log_likelihood(fits);
    let equals = fits
        .iter()
        .filter(|fit| fit.log_likelihood > top - ROUNDING);
    nearest(equals, in_force).unwrap_or(&fits[0])
}

/// The fit that is nearest to the rules in force, and then to the defaults.
fn nearest<'a>(fits: impl IntoIterator<Item = &'a Fit>, in_force: Reading) -> Option<&'a Fit> {
    let usual = Reading::of(&Rules::default());
    fits.into_iter()
        .min_by_key(|fit| (fit.reading.distance(in_force), fit.reading.distance(usual)))
}

fn with_shares(log: &TestableLog, fits: &[Fit]) -> Vec<Best> {
    // A long log's likelihoods are too small for a float, so they are taken relative to the top
    // one.
    let top = top_log_likelihood(fits);
    let weight = |fit: &Fit| (fit.log_likelihood - top).exp();
    let all: f64 = fits.iter().map(weight).sum();
    let line = |&index: &usize| log.games[index].line;
    let best = |fit: &Fit| Best {
        reading: fit.reading,
        missed: fit.missed.iter().map(line).collect(),
        share: weight(fit) / all,
    };
    fits.iter().map(best).collect()
}
