//! What a log's cards pay.

use super::log::TestableLog;
use super::solver::Solver;
use crate::error::Result;
use crate::game::Rules;
use crate::study::cards::deck::each_index;
use crate::study::progress::Progress;

/// What a log's cards pay, as the mean over its games.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    pub fitted: f64,
    /// None if the rules in force are the fitted ones.
    pub in_force: Option<f64>,
}

impl Rates {
    /// The log's cards are under the rules in force.
    pub fn of(
        log: &TestableLog,
        in_force: &Rules,
        fitted: &Rules,
        solver: &dyn Solver,
        progress: Progress<'_>,
    ) -> Result<Rates> {
        let under_fitted = log.under(fitted)?;
        let other_rate = (in_force != fitted).then(|| mean_rate(log, solver, progress));
        Ok(Rates {
            fitted: mean_rate(&under_fitted, solver, progress)?,
            in_force: other_rate.transpose()?,
        })
    }
}

fn mean_rate(log: &TestableLog, solver: &dyn Solver, progress: Progress<'_>) -> Result<f64> {
    let count = log.cards.len() as u64;
    let rate = |index: u64| {
        progress(1, count);
        let card = &log.cards[index as usize - 1];
        let rate = solver.payout_rate(&card.game);
        rate.map_err(|error| error.within(card.label.origin()))
    };
    let mut rates = Vec::new();
    each_index(count, rate, |rate| rates.push(rate))?;
    let sum: f64 = log.games.iter().map(|game| rates[game.card]).sum();
    Ok(sum / log.games.len() as f64)
}
