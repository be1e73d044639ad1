//! 95% intervals that stay honest when the events that matter are rare.

use serde::{Serialize, Serializer};
use statrs::distribution::{ChiSquared, ContinuousCDF, StudentsT};

/// The normal quantile that leaves 2.5% on each side.
const Z95: f64 = 1.959_963_984_540_054;
const TAIL: f64 = 0.025;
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
    pub(crate) fn of_sample(mean: f64, variance: f64, count: usize) -> Interval {
        /// Past this it is the normal quantile to six digits, and slow to work out.
        const MOST_FREEDOM: f64 = 1e6;
        let freedom = count as f64 - 1.0;
        let quantile = match StudentsT::new(0.0, 1.0, freedom) {
            Ok(student) if freedom < MOST_FREEDOM => student.inverse_cdf(1.0 - TAIL),
            _ => Z95,
        };
        let reach = quantile * (variance / count as f64).sqrt();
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

    /// For the mean of two or more chances, of which a few are far above the rest.
    ///
    /// A sample that has missed those understates both mean and spread. So the upper end is also
    /// that of Fay and Feuer's (1997) gamma interval, which adds one more value as high as the
    /// `highest` seen.
    pub(crate) fn of_skewed_sample(
        mean: f64,
        variance: f64,
        count: usize,
        highest: f64,
    ) -> Interval {
        /// Past this a gamma distribution is as good as normal.
        const MOST_SHAPE: f64 = 1e5;
        let student = Interval::of_sample(mean, variance, count);
        let count = count as f64;
        let centre = mean + highest / count;
        let spread = variance / count + (highest / count).powi(2);
        let shape = centre * centre / spread;
        let high = match ChiSquared::new(2.0 * shape) {
            Ok(_) if shape > MOST_SHAPE => centre + Z95 * spread.sqrt(),
            Ok(gamma) => gamma.inverse_cdf(1.0 - TAIL) * centre / (2.0 * shape),
            // Every value was 0, which only bounds the share of those that are not.
            Err(_) => 1.0 - TAIL.powf(1.0 / count),
        };
        Interval {
            low: student.low,
            high: high.max(student.high).min(1.0),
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
