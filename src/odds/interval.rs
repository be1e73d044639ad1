//! 95% intervals that stay honest when the events that matter are rare.

use serde::{Serialize, Serializer};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The normal quantile that leaves 2.5% on each side.
pub const Z95: f64 = 1.959_963_984_540_054;
pub const TAIL: f64 = 0.025;
/// The games that are imagined at each extreme: see [`Interval::of_mean`].
const IMAGINED: f64 = 2.0;

/// A 95% confidence interval. It serializes as `[low, high]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// For a value that is known.
    pub(crate) fn at(value: f64) -> Interval {
        Interval {
            low: value,
            high: value,
        }
    }

    /// For a chance: Wilson's score interval with continuity correction (Newcombe, 1998, method 4).
    pub(crate) fn of_chance(seen: u64, games: u64) -> Interval {
        let games = games as f64;
        let end = |seen: f64, z: f64| {
            let centre = seen + z * z / 2.0;
            let variance = seen * (1.0 - seen / games) + z * z / 4.0;
            (centre + z * variance.sqrt()) / (games + z * z)
        };
        let seen = seen as f64;
        let low = if seen == 0.0 {
            0.0
        } else {
            end(seen - 0.5, -Z95)
        };
        let high = if seen == games {
            1.0
        } else {
            end(seen + 0.5, Z95)
        };
        Interval { low, high }
    }

    /// For the mean of values from 0 to `ceiling`.
    ///
    /// A short run may not have met the rare large wins, and then understates both mean and spread.
    /// So each end is the normal one for the run plus two imagined games at that extreme, as
    /// Agresti and Coull (1998) do for a chance.
    pub(crate) fn of_mean(mean: f64, std_dev: f64, games: u64, ceiling: f64) -> Interval {
        let end = |extreme: f64, z: f64| {
            let all = games as f64 + IMAGINED;
            let share = IMAGINED / all;
            let distance = extreme - mean;
            let variance = (1.0 - share) * (std_dev * std_dev + share * distance * distance);
            mean + share * distance + z * (variance / all).sqrt()
        };
        Interval {
            low: end(0.0, -Z95).max(0.0),
            high: end(ceiling, Z95).min(ceiling),
        }
    }

    /// Roughly how many games it takes before [`Interval::of_mean`] reaches no further than
    /// `precision`.
    pub(crate) fn games_needed(std_dev: f64, ceiling: f64, precision: f64) -> f64 {
        let for_spread = (Z95 * std_dev / precision).powi(2);
        let for_imagined = (IMAGINED + Z95 * IMAGINED.sqrt()) * ceiling / precision;
        for_spread.max(for_imagined)
    }

    /// For the mean of two or more values: Student's t.
    pub(crate) fn of_sample(mean: f64, variance: f64, count: f64) -> Interval {
        /// Past this it is the normal quantile to six digits, and slow to work out.
        const MOST_FREEDOM: f64 = 1e6;
        let freedom = (count - 1.0).max(1.0);
        let quantile = match StudentsT::new(0.0, 1.0, freedom) {
            Ok(student) if freedom < MOST_FREEDOM => student.inverse_cdf(1.0 - TAIL),
            _ => Z95,
        };
        let reach = quantile * (variance / count).sqrt();
        Interval {
            low: mean - reach,
            high: mean + reach,
        }
    }

    pub(crate) fn not_negative(self) -> Interval {
        Interval {
            low: self.low.max(0.0),
            ..self
        }
    }

    /// The distance from an estimate to the farther end.
    pub(crate) fn reach(self, estimate: f64) -> f64 {
        (self.high - estimate).max(estimate - self.low)
    }
}

impl Serialize for Interval {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.low, self.high].serialize(serializer)
    }
}
