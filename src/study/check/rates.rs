//! What a log's cards pay.

use rayon::prelude::*;

use super::log::Log;
use super::solver::Solver;
use crate::error::Result;
use crate::game::Rules;
use crate::study::labelled::LabelledCard;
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
        log: &Log,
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

fn mean_rate(log: &Log, solver: &dyn Solver, progress: Progress<'_>) -> Result<f64> {
    let rate = |card: &LabelledCard| {
        progress(1, log.cards.len() as u64);
        let rate = solver.payout_rate(&card.game);
        rate.map_err(|error| error.within(card.label.origin()))
    };
    let rates: Vec<f64> = log.cards.par_iter().map(rate).collect::<Result<_>>()?;
    let sum: f64 = log.games.iter().map(|game| rates[game.card]).sum();
    Ok(sum / log.games.len() as f64)
}
