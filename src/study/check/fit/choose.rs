//! Searches every reading, and picks the explanations that fit a log best.

use rayon::prelude::*;

use super::evidence::Evidence;
use super::search::{Optimum, Search};
use super::unknowns::Unknowns;
use crate::error::Result;
use crate::game::{Reading, Rules};
use crate::study::check::amounts::{Amounts, Prize};
use crate::study::check::likelihood::Fit;
use crate::study::check::log::{Testable, TestableLog};
use crate::study::progress::Progress;

/// Of the prizes that fit equally, so many are played against the log.
const MOST_VERIFIED: usize = 12;
/// If a first step misses most of so many games, only the best few readings are searched further.
const MANY_GAMES: usize = 40;
const READINGS_IF_POOR: usize = 2;

/// Rules that the search found, and that were then played against the log.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub rules: Rules,
    pub amounts: Amounts,
    /// The prizes that differ from those in force.
    pub changed: Vec<Prize>,
    pub fit: Fit,
}

impl Explanation {
    /// Plays the log under these amounts, with the rules' own prizes rather than the search's.
    pub fn of(
        log: &TestableLog,
        rules: &Rules,
        unknowns: &Unknowns,
        reading: Reading,
        amounts: &Amounts,
    ) -> Result<Explanation> {
        let changed = unknowns.changed(amounts);
        let rules = amounts.over(&reading.over(rules), &changed);
        Ok(Explanation {
            fit: Fit::of(&log.under(&rules)?, reading)?,
            amounts: amounts.clone(),
            changed,
            rules,
        })
    }
}

/// The best explanation with some prize changed, and then those that fit as well in another way.
/// There are none if no prize needs changing. `to_beat` is the fewest games that a reading misses
/// with the prizes in force.
pub fn explanations(
    log: &TestableLog,
    rules: &Rules,
    unknowns: &Unknowns,
    to_beat: usize,
    progress: Progress<'_>,
) -> Result<Vec<Explanation>> {
    let in_force = Reading::of(rules);
    // Of as many changes, those that set fewer prizes come first.
    let changes = |found: &Optimum| {
        let prizes = unknowns.changes(&found.amounts);
        let shared = prizes
            .iter()
            .filter(|prize| unknowns.shared.contains(prize));
        (
            prizes.len() + found.reading.distance(in_force),
            shared.count(),
        )
    };
    let readings = promising_readings(log, unknowns, progress)?;
    let mut found = search_readings(log, &readings, unknowns, to_beat, progress)?;
    found.sort_by_key(|found| (found.loss.total, found.loss.cost, changes(found)));
    let Some(top) = found.first().filter(|top| top.loss.cost > 0).cloned() else {
        return Ok(Vec::new());
    };
    found.retain(|found| {
        found.loss.missed() == top.loss.missed() && changes(found) <= changes(&top)
    });
    found.sort_by_key(|found| (changes(found), found.loss));
    let mut finalists: Vec<Optimum> = Vec::new();
    for one in found {
        if finalists.len() < MOST_VERIFIED && !finalists.contains(&one) {
            finalists.push(one);
        }
    }

    // Prizes under which the log is too large to play are no explanation.
    let mut verified: Vec<(_, Optimum, Explanation)> = finalists
        .into_par_iter()
        .filter_map(|found| {
            let explanation =
                Explanation::of(log, rules, unknowns, found.reading, &found.amounts).ok()?;
            Some((changes(&found), found, explanation))
        })
        .filter(|(_, found, one)| one.fit.missed.len() + found.loss.cost < to_beat)
        .collect();
    let standing = |(changes, _, one): &((usize, usize), Optimum, Explanation)| {
        (one.fit.missed.len(), *changes)
    };
    let best_standing = verified.iter().map(standing).min();
    verified.retain(|one| Some(standing(one)) == best_standing);
    verified.sort_by(|(_, found, one), (_, other_found, other)| {
        let by_cost = found.loss.cost.cmp(&other_found.loss.cost);
        by_cost.then(other.fit.log_likelihood.total_cmp(&one.fit.log_likelihood))
    });
    Ok(distinct(verified.into_iter().map(|(_, _, one)| one)))
}

/// A search under a wrong reading is the slowest, and a sample of a long log rules most of them out.
fn promising_readings(
    log: &TestableLog,
    unknowns: &Unknowns,
    progress: Progress<'_>,
) -> Result<Vec<Reading>> {
    const SAMPLE: usize = 100;
    let mut readings = Reading::all();
    let is_telling = |game: &&Testable| game.is_telling();
    let telling: Vec<&Testable> = log.games.iter().filter(is_telling).collect();
    let step = telling.len() / SAMPLE;
    if step < 2 {
        return Ok(readings);
    }
    let sample = TestableLog {
        games: telling.into_iter().step_by(step).cloned().collect(),
        ..log.clone()
    };
    let found = search_readings(&sample, &readings, unknowns, usize::MAX, progress)?;
    readings.retain(|&reading| found.iter().any(|found| found.reading == reading));
    Ok(readings)
}

/// All that the search finds under the readings that could do better than `to_beat`.
///
/// Base odds hardly depend on the reading, but a search may find them under one and not another. So
/// it begins again under every reading from the best base odds so far, until those stay the same.
fn search_readings(
    log: &TestableLog,
    readings: &[Reading],
    unknowns: &Unknowns,
    to_beat: usize,
    progress: Progress<'_>,
) -> Result<Vec<Optimum>> {
    let mut found = search_from(log, readings, unknowns, to_beat, progress, |search| {
        search.first()
    })?;
    let mut tried = vec![unknowns.in_force.clone()];
    while let Some(best) = found.iter().min_by_key(|found| found.loss) {
        let start = unknowns.with_base_odds_of(&best.amounts);
        if tried.contains(&start) {
            break;
        }
        let to_beat = to_beat.min(best.loss.total + 1);
        let settle = |search: &Search<'_>| search.settle(start.clone(), None);
        found.extend(search_from(
            log, readings, unknowns, to_beat, progress, settle,
        )?);
        tried.push(start);
    }
    Ok(found)
}

/// Takes a first step under each reading, and then searches around the most promising results.
fn search_from(
    log: &TestableLog,
    readings: &[Reading],
    unknowns: &Unknowns,
    to_beat: usize,
    progress: Progress<'_>,
    first_step: impl Fn(&Search<'_>) -> Optimum + Sync,
) -> Result<Vec<Optimum>> {
    // Forced changes seldom mend more games than this, so they are spent on the readings in reach.
    let reach = 4 + log.games.len() / 50;
    let first = |&reading: &Reading| {
        let evidence = &Evidence::of(log, reading)?;
        let is_in_the_running = evidence.hopeless.len() < to_beat;
        Ok(is_in_the_running.then(|| first_step(&Search { unknowns, evidence })))
    };
    let firsts: Vec<Option<Optimum>> = readings
        .par_iter()
        .map(first)
        .inspect(|_| progress(1, readings.len() as u64))
        .collect::<Result<_>>()?;
    let mut firsts: Vec<Optimum> = firsts.into_iter().flatten().collect();
    let least_loss = firsts.iter().map(|found| found.loss.total).min();
    let least_loss = least_loss.unwrap_or_default();
    // Where nothing fits, every reading is in reach of the best, and a search under each is slow.
    let telling = log.games.iter().filter(|game| game.is_telling()).count();
    if telling >= MANY_GAMES && 2 * least_loss > telling {
        firsts.sort_by_key(|found| found.loss);
        firsts.truncate(READINGS_IF_POOR);
    }

    let around = |found: &Optimum| {
        let evidence = &Evidence::of(log, found.reading)?;
        let is_out = evidence.hopeless.len() > least_loss;
        if is_out {
            return Ok(Vec::new());
        }
        Ok(Search { unknowns, evidence }.around(found))
    };
    firsts.retain(|found| found.loss.total <= least_loss + reach);
    let found: Vec<Vec<Optimum>> = firsts
        .par_iter()
        .map(around)
        .inspect(|_| progress(1, firsts.len() as u64))
        .collect::<Result<_>>()?;
    Ok(found.concat())
}

/// The first of those that change the same prizes and miss the same games. Their values differ only
/// within a range, and their readings only in what the log leaves open.
fn distinct(explanations: impl Iterator<Item = Explanation>) -> Vec<Explanation> {
    let mut distinct: Vec<Explanation> = Vec::new();
    for one in explanations {
        let is_same =
            |kept: &Explanation| kept.changed == one.changed && kept.fit.missed == one.fit.missed;
        if !distinct.iter().any(is_same) {
            distinct.push(one);
        }
    }
    distinct
}
