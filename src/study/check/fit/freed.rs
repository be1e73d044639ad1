//! What is left of a fit's misses once the prizes are set free.
//!
//! A short log shows some prizes in one game only, which is too few to change them. Such a game is
//! no fault of the log. The explained games hold the prizes that they settle, so a missed game
//! counts against the fit only if no values of the others could explain it too.

use rayon::prelude::*;

use super::choose::Explanation;
use super::evidence::Evidence;
use super::ranges::Ranges;
use super::unknowns::Unknowns;
use crate::error::Result;
use crate::game::Reading;
use crate::study::check::amounts::Prize;
use crate::study::check::likelihood::Fit;
use crate::study::check::log::Log;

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
}

impl Freed {
    /// None if it explains no further game.
    pub fn of(log: &Log, unknowns: &Unknowns, fit: &Fit) -> Result<Option<Freed>> {
        if fit.missed.is_empty() || fit.missed.len() > MOST_MISSED {
            return Ok(None);
        }
        let under = |reading| {
            Ok(Freed::under(
                &Evidence::of(log, reading)?,
                unknowns,
                &fit.missed,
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

    /// Takes in each missed game that leaves every prize some value.
    fn under(evidence: &Evidence, unknowns: &Unknowns, missed: &[usize]) -> Option<Freed> {
        let without = |places: &[usize]| Ranges::of(unknowns, &evidence.clone().without(places));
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
        const TENTH: u32 = 100;
        let is_freed =
            |place: &usize| best.fit.missed.contains(place) && !self.unexplained.contains(place);
        let is_ruled_out = |&prize: &Prize| !self.ranges.ends(prize).contains(&best.amounts[prize]);
        let is_suspect = |&prize: &Prize| {
            let is_loose = self.ranges.highest[prize].0 - self.ranges.lowest[prize].0 >= TENTH;
            let mut games = evidence.involving(prize).flat_map(|alike| &alike.games);
            prize != Prize::Cap && is_loose && games.any(is_freed)
        };
        let prizes = unknowns.prizes.iter().copied();
        let ruled_out: Vec<Prize> = prizes.clone().filter(is_ruled_out).collect();
        if ruled_out.is_empty() {
            return prizes.filter(is_suspect).collect();
        }
        ruled_out
    }
}
