//! The prizes and the reading that explain a log best. docs/estimates.md gives the method.

mod choose;
mod evidence;
mod freed;
mod ranges;
mod search;
mod starts;
mod unknowns;

use rayon::prelude::*;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::amounts::{Amounts, NO_CAP, Prize};
use super::likelihood::Fit;
use super::log::TestableLog;
use super::misses::{Miss, misses};
use super::values::ValueSet;
use super::weigh::Weighed;
use crate::error::Result;
use crate::game::{Assumed, Multiple, Reading, Rules, Setting};
use crate::study::progress::Progress;
use choose::{Explanation, explanations};
use evidence::{Alike, Evidence, count_games};
use freed::Freed;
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
        let allowed = ValueSet::from(unknowns.allowed(prize, &best.amounts));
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
    /// What the report advises, and so all that may be saved or adopted. None if the fit is poor, or
    /// nothing speaks for any rules.
    pub advised: Option<Advised>,
    pub misses: Vec<Miss>,
    /// Whether more games stay unexplained with the prizes set free than slips would account for,
    /// so that its values mean little.
    pub is_poor: bool,
    pub unsettled: Option<Unsettled>,
    /// The readings, under the fitted prizes.
    pub readings: Weighed,
    pub rivals: Vec<Rival>,
}

/// The fitted rules without the changes that too few games call for.
#[derive(Clone, Debug)]
pub struct Advised {
    pub rules: Rules,
    /// The count of games that they miss.
    pub missed: usize,
}

/// Prizes that seem to differ, though too few games show them to say what they are.
#[derive(Clone, Debug)]
pub struct Unsettled {
    pub prizes: Vec<Prize>,
    /// The count of missed games that other values of them could explain.
    pub games: usize,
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
        log: &TestableLog,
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

        if is_cap_a_stand_in(log, &unknowns, &found[0])? {
            let (reading, amounts) = (found[0].fit.reading, &found[0].amounts);
            let uncapped = amounts.with(Prize::Cap, NO_CAP);
            found = vec![supported(log, rules, &unknowns, reading, uncapped)?];
        }

        let freed = Freed::of(log, &unknowns, &found[0])?;
        let unexplained = freed
            .as_ref()
            .map_or(&found[0].fit.missed, |freed| &freed.unexplained);
        let is_poor = are_beyond_slips(log, unexplained);
        if let Some(freed) = freed.as_ref().filter(|_| !is_poor)
            && let Some(settled) = settled(log, rules, &unknowns, &found[0], freed)?
        {
            found = vec![settled];
        }

        let best = &found[0];
        let under_best = log.under(&best.rules)?;
        let readings = if best.changed.is_empty() {
            weighed.clone()
        } else {
            Weighed::of(&under_best, best.fit.reading, progress)?
        };
        let rival = |rival: &Explanation| Rival::of(rival, best, &unknowns);
        let evidence = Evidence::of(log, best.fit.reading)?;
        let changed_settings = changed_settings(
            &under_best,
            &best.fit,
            &evidence.hopeless,
            Reading::of(rules),
        )?;
        let advised = advised(&under_best, rules, best, &changed_settings)?;
        let ranges = ranges(log, &unknowns, &found)?;
        let unsettled = freed.map(|freed| Unsettled {
            prizes: freed.doubted(&evidence, &unknowns, best),
            games: best
                .fit
                .missed
                .len()
                .saturating_sub(freed.unexplained.len()),
        });
        let is_telling = |unsettled: &Unsettled| {
            !is_poor && unsettled.games >= FEWEST_CALLING && !unsettled.prizes.is_empty()
        };
        let explained = evidence.without(&best.fit.missed);
        let value = |&prize: &Prize| FittedValue::of(prize, &unknowns, best, &explained, &ranges);
        Ok(Fitted {
            advised: advised.filter(|_| !is_poor),
            is_poor,
            unsettled: unsettled.filter(is_telling),
            rules: best.rules.clone(),
            values: unknowns.prizes.iter().map(value).collect(),
            changed_prizes: unknowns.changes(&best.amounts).iter().map(value).collect(),
            changed_settings,
            misses: misses(&under_best, &best.fit)?,
            readings,
            rivals: found[1..].iter().map(rival).collect(),
        })
    }

    /// Whether the games that it misses may well be right, since so few could not show a change.
    pub fn has_too_few(&self, log: &TestableLog) -> bool {
        /// Six base odds take seven games at best, and a log may have a slip or two.
        const ENOUGH: usize = 10;
        let missed: Vec<usize> = self.misses.iter().map(|miss| miss.game).collect();
        !missed.is_empty() && telling_games(log, &missed) < ENOUGH
    }

    pub fn is_unsettled(&self, prize: Prize) -> bool {
        self.unsettled
            .as_ref()
            .is_some_and(|unsettled| unsettled.prizes.contains(&prize))
    }

    /// The advised rules, if they are not those in force.
    pub fn news(&self, in_force: &Rules) -> Option<&Advised> {
        self.advised
            .as_ref()
            .filter(|advised| advised.rules != *in_force)
    }
}

fn are_beyond_slips(log: &TestableLog, missed: &[usize]) -> bool {
    /// Up to so many slips are to be expected in any log, and up to one game in so many.
    const SLIPS: usize = 2;
    const ONE_IN: usize = 5;
    let telling = telling_games(log, missed);
    let missed = missed.len();
    let is_all_missed = missed > 0 && missed == telling;
    is_all_missed || (missed > SLIPS && missed * ONE_IN > telling)
}

fn telling_games(log: &TestableLog, missed: &[usize]) -> usize {
    let mut is_telling: Vec<bool> = log.games.iter().map(|game| game.is_telling()).collect();
    for &place in missed {
        is_telling[place] = true;
    }
    is_telling.iter().filter(|&&is_telling| is_telling).count()
}

/// A new cap explains any raised chests that happen to pay alike. So unless the log rules out
/// having none, it needs one more game for each base odds that its games leave loose.
fn is_cap_a_stand_in(log: &TestableLog, unknowns: &Unknowns, best: &Explanation) -> Result<bool> {
    if unknowns.in_force[Prize::Cap] != NO_CAP || best.amounts[Prize::Cap] == NO_CAP {
        return Ok(false);
    }
    let explained = Evidence::of(log, best.fit.reading)?.without(&best.fit.missed);
    let allows_none = |ranges: &Ranges| ranges.ends(Prize::Cap).contains(&NO_CAP);
    let Some(ranges) = Ranges::of(unknowns, &explained).filter(allows_none) else {
        return Ok(false);
    };
    let calling: Vec<&Alike> = explained
        .calling(&best.amounts, Prize::Cap, NO_CAP)
        .collect();
    let is_suspect = |&&prize: &&Prize| {
        matches!(prize, Prize::BaseOdds { .. })
            && ranges.is_loose(prize)
            && calling.iter().any(|alike| alike.clue.involves(prize))
    };
    let suspects = unknowns.prizes.iter().filter(is_suspect).count();
    Ok(count_games(calling.into_iter()) < suspects + FEWEST_CALLING)
}

/// The explanation without the changes that may only stand in for unsettled prizes, if it has any.
/// A change stands in if the freed games rule it out. Where they are many, it must also be needed.
fn settled(
    log: &TestableLog,
    rules: &Rules,
    unknowns: &Unknowns,
    best: &Explanation,
    freed: &Freed,
) -> Result<Option<Explanation>> {
    if best.fit.missed.len() < freed.unexplained.len() + FEWEST_CALLING {
        return Ok(None);
    }
    let are_many = are_beyond_slips(log, &best.fit.missed);
    let mut amounts = best.amounts.clone();
    for prize in unknowns.changes(&best.amounts) {
        let was = unknowns.in_force[prize];
        let ends = freed.ranges.ends(prize);
        let is_held = freed.held.contains(&(prize, best.amounts[prize]));
        let is_needless = are_many && !is_held && ends.contains(&was);
        if !ends.contains(&best.amounts[prize]) || is_needless {
            amounts.set(prize, was);
        }
    }
    let mut reading = best.fit.reading;
    if are_many || !freed.readings.contains(&reading) {
        let distance = |reading: &Reading| reading.distance(Reading::of(rules));
        reading = freed
            .readings
            .iter()
            .copied()
            .min_by_key(distance)
            .unwrap_or(reading);
    }
    let is_other = amounts != best.amounts || reading != best.fit.reading;
    is_other
        .then(|| supported(log, rules, unknowns, reading, amounts))
        .transpose()
}

/// The explanation by those of the amounts that enough games call for. A change that is taken back
/// may leave others with too few.
fn supported(
    log: &TestableLog,
    rules: &Rules,
    unknowns: &Unknowns,
    reading: Reading,
    mut amounts: Amounts,
) -> Result<Explanation> {
    let evidence = Evidence::of(log, reading)?;
    while let Some(prize) = unknowns.changes(&amounts).into_iter().find(|&prize| {
        let calling = evidence.calling(&amounts, prize, unknowns.in_force[prize]);
        count_games(calling) < FEWEST_CALLING
    }) {
        amounts.set(prize, unknowns.in_force[prize]);
    }
    // Base odds that go back up take a cap with them.
    let least_cap = Multiple(unknowns.allowed(Prize::Cap, &amounts).start);
    amounts.set(Prize::Cap, amounts[Prize::Cap].max(least_cap));
    Explanation::of(log, rules, unknowns, reading, &amounts)
}

/// The log's cards are under the best rules.
fn advised(
    log: &TestableLog,
    in_force: &Rules,
    best: &Explanation,
    changes: &[ChangedSetting],
) -> Result<Option<Advised>> {
    let mut reading = best.fit.reading;
    for change in changes.iter().filter(|change| !change.is_advised()) {
        reading = undone(reading, change.setting, Reading::of(in_force));
    }
    let rules = reading.over(&best.rules);
    let missed = Fit::of(log, reading)?.missed.len();
    let tested = log.games.iter().filter(|game| game.is_tested()).count();
    let has_support = missed < tested || rules != *in_force;
    Ok(has_support.then_some(Advised { rules, missed }))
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

/// No prizes explain the `hopeless` games under the fit's reading.
fn changed_settings(
    log: &TestableLog,
    fit: &Fit,
    hopeless: &[usize],
    in_force: Reading,
) -> Result<Vec<ChangedSetting>> {
    let mut changed = Vec::new();
    for setting in Reading::SETTINGS {
        let undone = undone(fit.reading, setting, in_force);
        if undone != fit.reading {
            // A game that only a prize keeps from fitting can still rule out a reading.
            let mut ruling_out = Evidence::of(log, undone)?.hopeless;
            ruling_out.retain(|place| hopeless.binary_search(place).is_err());
            let mut calling = Fit::of(log, undone)?.missed;
            calling.retain(|place| {
                fit.missed.binary_search(place).is_err() || ruling_out.binary_search(place).is_ok()
            });
            changed.push(ChangedSetting { setting, calling });
        }
    }
    Ok(changed)
}

fn unknowns(log: &TestableLog, rules: &Rules) -> Unknowns {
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
fn ranges(log: &TestableLog, unknowns: &Unknowns, found: &[Explanation]) -> Result<Ranges> {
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
