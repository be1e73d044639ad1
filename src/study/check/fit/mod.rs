//! The prizes and the reading that explain a log best. docs/estimates.md gives the method.

mod choose;
mod evidence;
mod ranges;
mod search;
mod starts;
mod unknowns;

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
use crate::study::progress::Progress;
use choose::{Explanation, explanations};
use evidence::{Alike, Evidence, count_games};
use ranges::Ranges;
use unknowns::Unknowns;

/// A prize is changed, and a reading advised, only where so many games call for it, since one may
/// be a slip.
const FEWEST_CALLING: usize = 2;

/// An assumed rule that differs from the one in force.
#[derive(Clone, Debug)]
pub struct ChangedSetting {
    pub setting: Setting,
    /// The places of the games that call for it.
    pub calling: Vec<usize>,
}

impl ChangedSetting {
    pub fn is_advised(&self) -> bool {
        self.calling.len() >= FEWEST_CALLING
    }
}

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
    fn of(
        prize: Prize,
        unknowns: &Unknowns,
        best: &Explanation,
        explained: &Evidence,
        ranges: &Ranges,
    ) -> FittedValue {
        let was = unknowns.in_force[prize];
        let allowed = Values::from(unknowns.allowed(prize, &best.amounts));
        let bears_on_it = |alike: &&Alike| {
            let fitting = alike.clue.values(prize, explained.mode(), &best.amounts);
            fitting.common(&allowed) != allowed
        };
        let (low, high) = ranges.ends(prize).into_inner();
        FittedValue {
            prize,
            was,
            value: best.amounts[prize],
            low,
            high,
            games: count_games(explained.involving(prize).filter(bears_on_it)),
            calling: count_games(explained.unexplained(&best.amounts.with(prize, was))),
        }
    }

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
    /// The values that differ from those in force. A new shared value is one.
    pub changed_prizes: Vec<FittedValue>,
    pub changed_settings: Vec<ChangedSetting>,
    /// The rules without the changes that too few games call for.
    pub advised: Rules,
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
    pub fn of(
        log: &Log,
        rules: &Rules,
        weighed: &Weighed,
        progress: Progress<'_>,
    ) -> Result<Fitted> {
        let unknowns = unknowns(log, rules);
        let fewest_missed = weighed.likeliest.missed.len();
        let mut found = Vec::new();
        if fewest_missed >= FEWEST_CALLING {
            found = explanations(log, rules, &unknowns, fewest_missed, progress)?;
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
            Weighed::of(&under_best, best.fit.reading, progress)?
        };
        let rival = |rival: &Explanation| Rival::of(rival, best, &unknowns);
        let changed_settings = changed_settings(&under_best, &best.fit, Reading::of(rules))?;
        let mut advised = best.fit.reading;
        for change in changed_settings
            .iter()
            .filter(|change| !change.is_advised())
        {
            advised = undone(advised, change.setting, Reading::of(rules));
        }
        let ranges = ranges(log, &unknowns, &found)?;
        let explained = Evidence::of(log, best.fit.reading)?.without(&best.fit.missed);
        let value = |&prize: &Prize| FittedValue::of(prize, &unknowns, best, &explained, &ranges);
        Ok(Fitted {
            advised: advised.over(&best.rules),
            rules: best.rules.clone(),
            values: unknowns.prizes.iter().map(value).collect(),
            changed_prizes: unknowns.changes(&best.amounts).iter().map(value).collect(),
            changed_settings,
            misses: misses(&under_best, &best.fit)?,
            readings,
            rivals: found[1..].iter().map(rival).collect(),
        })
    }

    /// Whether it misses more games than slips would explain, so that its values mean little.
    pub fn is_poor(&self, log: &Log) -> bool {
        /// Up to so many slips are to be expected in any log, and up to one game in so many.
        const SLIPS: usize = 2;
        const ONE_IN: usize = 5;
        let missed = self.misses.len();
        let telling = self.telling_games(log);
        let is_all_missed = missed > 0 && missed == telling;
        is_all_missed || (missed > SLIPS && missed * ONE_IN > telling)
    }

    /// Whether the games that it misses may well be right, since so few could not show a change.
    pub fn has_too_few(&self, log: &Log) -> bool {
        /// Six base odds take seven games at best, and a log may have a slip or two.
        const ENOUGH: usize = 10;
        !self.misses.is_empty() && self.telling_games(log) < ENOUGH
    }

    fn telling_games(&self, log: &Log) -> usize {
        let mut is_telling: Vec<bool> = log.games.iter().map(|game| game.is_telling()).collect();
        for miss in &self.misses {
            is_telling[miss.game] = true;
        }
        is_telling.iter().filter(|&&is_telling| is_telling).count()
    }
}

/// The reading with one setting as it is in force.
fn undone(reading: Reading, setting: Setting, in_force: Reading) -> Reading {
    let Some(assumed) = Assumed::of(setting) else {
        return reading;
    };
    let is_as_in_force = |reading: &Reading| reading.agrees(in_force, assumed);
    let undone = reading.varied(assumed).into_iter().find(is_as_in_force);
    // A chest line in force may be higher than any reading's.
    undone.unwrap_or(Reading {
        chest_line: in_force.chest_line,
        ..reading
    })
}

fn changed_settings(log: &Log, fit: &Fit, in_force: Reading) -> Result<Vec<ChangedSetting>> {
    let mut changed = Vec::new();
    for setting in Reading::SETTINGS {
        let undone = undone(fit.reading, setting, in_force);
        if undone != fit.reading {
            let mut calling = Fit::of(log, undone)?.missed;
            calling.retain(|place| fit.missed.binary_search(place).is_err());
            changed.push(ChangedSetting { setting, calling });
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
    let in_force = Amounts::of(rules);
    Unknowns {
        prizes: Prize::all(rules, only_width),
        shared: only_width.map_or(Vec::new(), |width| Unknowns::shared_in(&in_force, width)),
        in_force,
        widths,
    }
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
