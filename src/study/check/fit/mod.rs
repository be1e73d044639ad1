//! The prizes and the reading that explain a log best. docs/estimates.md gives the method.

mod choose;
mod evidence;
mod ranges;
mod search;
mod starts;

use rayon::prelude::*;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::amounts::{Amounts, Prize};
use super::likelihood::Fit;
use super::log::Log;
use super::misses::{Miss, misses};
use super::values::Values;
use super::weigh::Weighed;
use crate::error::Result;
use crate::game::{Assumed, Multiple, Reading, Rules, Setting};
use crate::study::progress::QUIET;
use choose::{Explanation, explanations};
use evidence::{Alike, Evidence, count_games};
use ranges::Ranges;
use search::Unknowns;

/// A prize is changed only where so many games call for it, since one may be a slip.
const FEWEST_CALLING: usize = 2;

/// What a log says of one prize.
#[derive(Clone, Copy, Debug)]
pub struct FittedValue {
    pub prize: Prize,
    /// In the rules in force.
    pub was: Multiple,
    pub value: Multiple,
    /// No value outside these ends explains the same games, whatever the other prizes and the
    /// reading are.
    pub low: Multiple,
    pub high: Multiple,
    /// The explained games that rule out some value of it.
    pub games: usize,
    /// Those of them that rule out the value in force.
    pub calling: usize,
}

impl FittedValue {
    pub fn is_changed(&self) -> bool {
        self.value != self.was
    }
}

impl Serialize for FittedValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let key = self.prize.key();
        json!({
            "rule": key.setting,
            "entry": key.entry,
            "value": self.prize.value(self.value),
            "low": self.low,
            "high": self.high,
            "games": self.games,
            "changed": self.is_changed(),
        })
        .serialize(serializer)
    }
}

#[derive(Clone, Debug)]
pub struct Fitted {
    pub rules: Rules,
    pub values: Vec<FittedValue>,
    /// Each assumed rule that differs from the one in force, with the games that call for it.
    pub changed_settings: Vec<(Setting, usize)>,
    pub misses: Vec<Miss>,
    /// The readings, under the fitted prizes.
    pub readings: Weighed,
    pub rivals: Vec<Rival>,
}

/// Other rules that explain as many games with as few changes. It serializes as a rules file.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Rival {
    pub rules: Rules,
    /// Its amounts for the prizes in which it differs from the fitted rules.
    #[serde(skip)]
    pub differences: Vec<(Prize, Multiple)>,
}

impl Rival {
    fn of(rival: &Explanation, best: &Explanation, unknowns: &Unknowns) -> Rival {
        let amounts = unknowns
            .prizes
            .iter()
            .map(|&prize| (prize, rival.amounts[prize]));
        let differs = |&(prize, amount): &(Prize, Multiple)| amount != best.amounts[prize];
        Rival {
            rules: rival.rules.clone(),
            differences: amounts.filter(differs).collect(),
        }
    }
}

impl Fitted {
    /// The log's cards are under `rules`, and `weighed` has the readings under their prizes.
    pub fn of(log: &Log, rules: &Rules, weighed: &Weighed) -> Result<Fitted> {
        let unknowns = unknowns(log, rules);
        let fewest_missed = weighed.likeliest.missed.len();
        let mut found = Vec::new();
        if fewest_missed >= FEWEST_CALLING {
            found = explanations(log, rules, &unknowns, fewest_missed)?;
        }
        if found.is_empty() {
            found.push(Explanation {
                rules: weighed.likeliest.reading.over(rules),
                amounts: unknowns.in_force.clone(),
                changed: Vec::new(),
                fit: weighed.likeliest.clone(),
            });
        }

        let best = &found[0];
        let under_best = log.under(&best.rules)?;
        let readings = if best.changed.is_empty() {
            weighed.clone()
        } else {
            Weighed::of(&under_best, best.fit.reading, QUIET)?
        };
        let rival = |rival: &Explanation| Rival::of(rival, best, &unknowns);
        Ok(Fitted {
            rules: best.rules.clone(),
            values: values(log, &unknowns, &found)?,
            changed_settings: changed_settings(&under_best, &best.fit, Reading::of(rules))?,
            misses: misses(&under_best, &best.fit)?,
            readings,
            rivals: found[1..].iter().map(rival).collect(),
        })
    }

    pub fn changed(&self) -> impl Iterator<Item = &FittedValue> {
        self.values.iter().filter(|value| value.is_changed())
    }

    /// Whether it misses more games than slips would explain, so that its values mean little.
    pub fn is_poor(&self, log: &Log) -> bool {
        /// Up to so many slips are to be expected in any log, and up to one game in so many.
        const SLIPS: usize = 2;
        const ONE_IN: usize = 5;
        let missed = self.misses.len();
        let mut is_telling: Vec<bool> = log.games.iter().map(|game| game.is_telling()).collect();
        for miss in &self.misses {
            is_telling[miss.game] = true;
        }
        let telling = is_telling.iter().filter(|&&is_telling| is_telling).count();
        let is_all_missed = missed > 0 && missed == telling;
        is_all_missed || (missed > SLIPS && missed * ONE_IN > telling)
    }
}

fn changed_settings(log: &Log, fit: &Fit, in_force: Reading) -> Result<Vec<(Setting, usize)>> {
    let mut changed = Vec::new();
    for (setting, assumed) in Assumed::all() {
        let is_as_in_force = |reading: &Reading| reading.agrees(in_force, assumed);
        let undone = fit.reading.varied(assumed).into_iter().find(is_as_in_force);
        // A chest line in force may be higher than any reading's.
        let undone = undone.unwrap_or(Reading {
            chest_line: in_force.chest_line,
            ..fit.reading
        });
        if undone != fit.reading {
            let missed = Fit::of(log, undone)?.missed;
            let is_explained = |place: &&usize| fit.missed.binary_search(place).is_err();
            changed.push((setting, missed.iter().filter(is_explained).count()));
        }
    }
    Ok(changed)
}

fn unknowns(log: &Log, rules: &Rules) -> Unknowns {
    let mut widths: Vec<usize> = log.cards.iter().map(|card| card.game.width()).collect();
    widths.sort_unstable();
    widths.dedup();
    let only_width = match widths[..] {
        [width] => Some(width),
        _ => None,
    };
    Unknowns {
        prizes: Prize::all(rules, only_width),
        in_force: Amounts::of(rules),
        widths,
    }
}

/// What the log says of each prize. The best explanation is first.
fn values(log: &Log, unknowns: &Unknowns, found: &[Explanation]) -> Result<Vec<FittedValue>> {
    let best = &found[0];
    let ranges = ranges(log, unknowns, found)?;
    let evidence = Evidence::of(log, best.fit.reading)?.without(&best.fit.missed);
    let value = |&prize: &Prize| {
        let was = unknowns.in_force[prize];
        let allowed = Values::from(unknowns.allowed(prize, &best.amounts));
        let bears_on_it = |alike: &&Alike| {
            let fitting = alike.clue.values(prize, evidence.mode(), &best.amounts);
            fitting.common(&allowed) != allowed
        };
        FittedValue {
            prize,
            was,
            value: best.amounts[prize],
            low: ranges.lowest[prize],
            high: ranges.highest[prize],
            games: count_games(evidence.involving(prize).filter(bears_on_it)),
            calling: count_games(evidence.unexplained(&best.amounts.with(prize, was))),
        }
    };
    Ok(unknowns.prizes.iter().map(value).collect())
}

/// Over all readings, and from only the games that every explanation takes for true.
fn ranges(log: &Log, unknowns: &Unknowns, found: &[Explanation]) -> Result<Ranges> {
    let mut doubted: Vec<usize> = found
        .iter()
        .flat_map(|one| one.fit.missed.clone())
        .collect();
    doubted.sort_unstable();
    let under = |reading: Reading| {
        let evidence = Evidence::of(log, reading)?.without(&doubted);
        Ok(Ranges::of(unknowns, &evidence))
    };
    let by_reading: Vec<Option<Ranges>> = Reading::all()
        .into_par_iter()
        .map(under)
        .collect::<Result<_>>()?;
    let mut ranges = Ranges::at(&found[0].amounts);
    for others in by_reading.iter().flatten() {
        ranges.widen(others, unknowns);
    }
    Ok(ranges)
}
