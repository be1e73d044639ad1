//! Weighs the readings by how likely each makes a log.

use rayon::prelude::*;
use serde::Serialize;

use super::hints::{Hint, Played, hints};
use super::likelihood::{likelihood, possible_wins};
use super::log::Log;
use super::returns::Returns;
use crate::error::{Note, NoteKind, Result, note};
use crate::game::{Assumed, Chests, Game, OddsUp, Reading, Rules, Setting, play_draw};
use crate::lang::text;
use crate::study::progress::Progress;

/// What some rules expect of a game that they do not explain.
#[derive(Clone, Debug)]
pub struct Miss {
    /// Its place among the log's games.
    pub game: usize,
    pub chests: Chests,
    pub odds_ups: Vec<OddsUp>,
    /// Every win that some picks give, ascending, if the game has a bet.
    pub wins: Vec<u64>,
}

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

#[derive(Clone, Debug)]
pub struct Check {
    pub tested: usize,
    /// Under the rules in force.
    pub misses: Vec<Miss>,
    pub best: Vec<Best>,
    /// Of the best, the nearest to the rules in force, and then to the defaults.
    pub closest: Reading,
    /// Of the best, the one with the largest share. Of equals, the nearest.
    pub likeliest: Reading,
    pub likeliest_misses: Vec<Miss>,
    pub hints: Vec<Hint>,
    /// Under the rules in force, and under the likeliest reading.
    pub returns: Option<Returns>,
    pub likeliest_returns: Option<Returns>,
}

/// The places of the games that a reading misses, and the logarithm of its likelihood over the
/// others.
struct Fit {
    reading: Reading,
    missed: Vec<usize>,
    log_likelihood: f64,
}

impl Check {
    /// The log's cards are under `rules`. [`Check::add_returns`] is a step of its own, as it solves
    /// every card.
    pub fn run(
        log: &Log,
        rules: &Rules,
        notes: &mut Vec<Note>,
        progress: Progress<'_>,
    ) -> Result<Check> {
        let in_force = Reading::of(rules);
        let tested = log.games.iter().filter(|logged| logged.is_tested()).count();
        if tested == 0 {
            notes.push(note!(
                Incomplete,
                "no chests or wins are recorded, so the log tests nothing",
                "宝箱も WIN も記録されていないので、何も検証できません"
            ));
        }
        let fits = best_fits(log, progress)?;
        let likeliest = likeliest(&fits, in_force);
        let closest = nearest(&fits, in_force).unwrap_or(likeliest);
        Ok(Check {
            tested,
            misses: misses(log, &fit(log, in_force)?)?,
            best: with_shares(log, &fits),
            closest: closest.reading,
            likeliest: likeliest.reading,
            likeliest_misses: misses(log, likeliest)?,
            hints: hints_for(log, rules, likeliest)?,
            returns: None,
            likeliest_returns: None,
        })
    }

    /// The check is of use without the returns, so a card that cannot be solved only gets a note.
    pub fn add_returns(
        &mut self,
        log: &Log,
        rules: &Rules,
        notes: &mut Vec<Note>,
        progress: Progress<'_>,
    ) {
        let mut returns = |reading| {
            Returns::of(log, reading, progress).unwrap_or_else(|error| {
                let outcome = text!(
                    "no exact payout rate is given",
                    "ペイアウト率の理論値は表示しません"
                );
                notes.push(error.into_note(NoteKind::Incomplete, &outcome));
                None
            })
        };
        self.returns = returns(Reading::of(rules));
        self.likeliest_returns = if self.likeliest == Reading::of(rules) {
            self.returns
        } else {
            returns(self.likeliest)
        };
    }

    /// The readings that explain every game.
    pub fn readings(&self) -> Vec<Reading> {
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
        self.likeliest
            .varied(assumed)
            .into_iter()
            .map(candidate)
            .collect()
    }
}

fn games_under(log: &Log, reading: Reading) -> Vec<Game> {
    log.cards
        .iter()
        .map(|card| card.game.under(reading))
        .collect()
}

/// The fits of the readings that miss fewest games. There is at least one.
fn best_fits(log: &Log, progress: Progress<'_>) -> Result<Vec<Fit>> {
    let readings = Reading::all();
    let mut fits: Vec<Fit> = readings
        .par_iter()
        .map(|&reading| fit(log, reading).inspect(|_| progress(1, readings.len() as u64)))
        .collect::<Result<_>>()?;
    let fewest = fits.iter().map(|fit| fit.missed.len()).min();
    fits.retain(|fit| Some(fit.missed.len()) == fewest);
    Ok(fits)
}

fn fit(log: &Log, reading: Reading) -> Result<Fit> {
    let games = games_under(log, reading);
    let mut missed = Vec::new();
    let mut log_likelihood = 0.0;
    for (index, logged) in log.games.iter().enumerate() {
        if !logged.is_tested() {
            continue;
        }
        let game = &games[logged.card];
        let standing = play_draw(game, &logged.draw);
        let chance = likelihood(&game.prizes, standing.ending(), logged)?;
        if chance == 0.0 {
            missed.push(index);
        } else {
            log_likelihood += chance.ln();
        }
    }
    Ok(Fit {
        reading,
        missed,
        log_likelihood,
    })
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

fn with_shares(log: &Log, fits: &[Fit]) -> Vec<Best> {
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

fn misses(log: &Log, fit: &Fit) -> Result<Vec<Miss>> {
    let miss = |&index: &usize| {
        let logged = &log.games[index];
        let game = log.cards[logged.card].game.under(fit.reading);
        let standing = play_draw(&game, &logged.draw);
        let wins = match logged.stake() {
            Some((bet, _)) => possible_wins(&game.prizes, standing.ending(), bet)?,
            None => Vec::new(),
        };
        Ok(Miss {
            game: index,
            chests: standing.won,
            odds_ups: standing.odds_ups,
            wins,
        })
    };
    fit.missed.iter().map(miss).collect()
}

fn hints_for(log: &Log, rules: &Rules, fit: &Fit) -> Result<Vec<Hint>> {
    let games = games_under(log, fit.reading);
    let explained = (0..log.games.len()).filter(|index| fit.missed.binary_search(index).is_err());
    let missed_first = fit.missed.iter().copied().chain(explained);
    let mut played = Vec::new();
    for index in missed_first {
        let logged = &log.games[index];
        let game = &games[logged.card];
        played.push(Played {
            game,
            standing: play_draw(game, &logged.draw),
            logged,
        });
    }
    hints(&fit.reading.over(rules), &played, fit.missed.len())
}
