//! What a simulation gives.

use serde::Serialize;

use crate::error::Note;
use crate::odds::bins::binning_note;
use crate::odds::interval::Interval;
use crate::odds::summary::Odds;

/// 95% intervals for a simulation's two main figures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Intervals {
    /// For the payout rate.
    pub payout_rate: Interval,
    /// For the full-clear chance.
    pub full_clear: Interval,
}

/// Estimated odds. It serializes as `simulate --json` prints it, without `trace`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Simulation {
    /// The games played.
    pub games: u64,
    /// The seed that plays them again.
    pub seed: u64,
    /// Whether the run was stopped before its end.
    pub interrupted: bool,
    /// How far off the figures may be.
    pub intervals: Intervals,
    /// Where there were too many distinct payouts to keep, the significant digits that those of the
    /// distribution are rounded down to. No other figure is changed.
    pub binned: Option<u32>,
    /// The figures.
    #[serde(flatten)]
    pub odds: Odds,
    /// The estimates on the way, if they were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) trace: Vec<Estimate>,
}

/// What a run of so many games gives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub games: u64,
    pub payout_rate: f64,
    pub full_clear: f64,
    #[serde(skip)]
    pub intervals: Intervals,
}

impl Simulation {
    pub(super) fn estimate(&self) -> Estimate {
        Estimate {
            games: self.games,
            payout_rate: self.odds.payout_rate,
            full_clear: self.odds.full_clear,
            intervals: self.intervals,
        }
    }

    pub(crate) fn binning_note(&self) -> Option<Note> {
        self.binned.map(binning_note)
    }

    /// The distance from the payout rate to the farther end of its interval.
    pub(crate) fn reach(&self) -> f64 {
        self.intervals.payout_rate.reach(self.odds.payout_rate)
    }
}
