//! What is left of a fit's misses once the prizes are set free.
//!
//! A short log shows some prizes in one game only, which is too few to change them. Such a game is
//! no fault of the log. The explained games hold the prizes that they settle, so a missed game
//! counts against the fit only if no values of the others could explain it too.

use rayon::prelude::*;

use super::choose::Explanation;
use super::evidence::{Evidence, count_games};
use super::ranges::Ranges;
use super::unknowns::Unknowns;
use crate::error::Result;
use crate::game::{Multiple, Reading};
use crate::study::check::amounts::Prize;
use crate::study::check::log::TestableLog;

/// More games than two for each prize are enough to settle some, so they are not missed for want
/// of others.
const MOST_MISSED: usize = 40;

pub struct Freed {
    /// The places of the games that stay unexplained, ascending.
    pub unexplained: Vec<usize>,
    /// The readings that leave so few.
    pub readings: Vec<Reading>,
    /// From all the other games.
    pub ranges: Ranges,
    /// The changes that more games call for than are missed. They are not set free, or one slip
    /// could overturn them.
    pub held: Vec<(Prize, Multiple)>,
}

impl Freed {
    /// None if it explains no further game.
    pub fn of(log: &TestableLog, unknowns: &Unknowns, best: &Explanation) -> Result<Option<Freed>> {
        let fit = &best.fit;
        if fit.missed.is_empty() || fit.missed.len() > MOST_MISSED {
            return Ok(None);
        }
        let explained = Evidence::of(log, fit.reading)?.without(&fit.missed);
        let outweighs_misses = |&prize: &Prize| {
            let calling = explained.calling(&best.amounts, prize, unknowns.in_force[prize]);
            count_games(calling) > fit.missed.len()
        };
        let changes = unknowns.changes(&best.amounts).into_iter();
        let held: Vec<(Prize, Multiple)> = changes
            .filter(outweighs_misses)
            .map(|prize| (prize, best.amounts[prize]))
            .collect();
        let under = |reading| {
            Ok(Freed::under(
                &Evidence::of(log, reading)?,
                unknowns,
                &fit.missed,
                &held,
            ))
        };
        let all: Vec<Option<Freed>> = Reading::all()
            .into_par_iter()
            .map(under)
            .collect::<Result<_>>()?;
        let mut all: Vec<Freed> = all.into_iter().flatten().collect();
        all.sort_by_key(|freed| (freed.unexplained.len(), freed.readings != [fit.reading]));
        let best = all.into_iter().reduce(|mut best, other| {
            if other.unexplained.len() == best.unexplained.len() {
                best.readings.extend(other.readings);
                best.ranges.widen(&other.ranges, unknowns);
            }
            best
        });
        Ok(best.filter(|best| best.unexplained.len() < fit.missed.len()))
    }

    /// Takes in each missed game that leaves every prize some value, and the held ones theirs.
    fn under(
        evidence: &Evidence,
        unknowns: &Unknowns,
        missed: &[usize],
        held: &[(Prize, Multiple)],
    ) -> Option<Freed> {
        let keeps_held = |ranges: &Ranges| {
            held.iter()
                .all(|(prize, value)| ranges.ends(*prize).contains(value))
        };
        let without = |places: &[usize]| {
            Ranges::of(unknowns, &evidence.clone().without(places)).filter(keeps_held)
        };
        let mut ranges = without(missed)?;
        let mut unexplained = missed.to_vec();
        for alike in &evidence.alike {
            let mut rest = unexplained.clone();
            rest.retain(|place| !alike.games.contains(place));
            if rest.len() < unexplained.len()
                && ranges.admit(&alike.clue, evidence.mode())
                && let Some(narrower) = without(&rest)
            {
                (ranges, unexplained) = (narrower, rest);
            }
        }
        Some(Freed {
            unexplained,
            readings: vec![evidence.reading],
            ranges,
            held: held.to_vec(),
        })
    }

    /// The prizes that the missed games put in doubt: those whose amounts are ruled out or, failing
    /// that, all that play a part in those games and could be a tenth away.
    pub fn doubted(
        &self,
        evidence: &Evidence,
        unknowns: &Unknowns,
        best: &Explanation,
    ) -> Vec<Prize> {
        let is_freed =
            |place: &usize| best.fit.missed.contains(place) && !self.unexplained.contains(place);
        let is_ruled_out = |&prize: &Prize| !self.ranges.ends(prize).contains(&best.amounts[prize]);
        let is_suspect = |&prize: &Prize| {
            let mut games = evidence.involving(prize).flat_map(|alike| &alike.games);
            prize != Prize::Cap && self.ranges.is_loose(prize) && games.any(is_freed)
        };
        let prizes = unknowns.prizes.iter().copied();
        let ruled_out: Vec<Prize> = prizes.clone().filter(is_ruled_out).collect();
        if ruled_out.is_empty() {
            return prizes.filter(is_suspect).collect();
        }
        ruled_out
    }
}
