//! 95% intervals that stay honest when the events that matter are rare.

use serde::{Serialize, Serializer};

/// The normal quantile that leaves 2.5% on each side.
const Z95: f64 = 1.959_963_984_540_054;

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
            (seen + z * z / 2.0 + z * (seen * (1.0 - seen / games) + z * z / 4.0).sqrt()) / (games + z * z)
        };
        let seen = seen as f64;
        Interval {
            low: if seen == 0.0 { 0.0 } else { end(seen - 0.5, -Z95) },
            high: if seen == games { 1.0 } else { end(seen + 0.5, Z95) },
        }
    }

    /// For the mean of values from 0 to `ceiling`.
    ///
    /// A short run may not have met the rare large wins, and then understates both mean and spread. So each end is the
    /// normal one for the run plus two imagined games at that extreme, as Agresti and Coull (1998) do for a chance.
    pub(crate) fn of_mean(mean: f64, std_dev: f64, games: u64, ceiling: f64) -> Interval {
        const IMAGINED: f64 = 2.0;
        let end = |extreme: f64, z: f64| {
            let all = games as f64 + IMAGINED;
            let (share, distance) = (IMAGINED / all, extreme - mean);
            let variance = (1.0 - share) * (std_dev * std_dev + share * distance * distance);
            mean + share * distance + z * (variance / all).sqrt()
        };
        Interval { low: end(0.0, -Z95).max(0.0), high: end(ceiling, Z95).min(ceiling) }
    }

    /// The distance from an estimate to the farther end.
    pub(crate) fn reach(self, estimate: f64) -> f64 {
        (self.high - estimate).max(estimate - self.low)
    }
}

/// Student's t for 95%: tabled for few degrees of freedom, then by its series (Abramowitz and Stegun, 26.7.5).
pub fn student_95(freedom: usize) -> f64 {
    let (z, n) = (Z95, freedom as f64);
    let series = z + (z.powi(3) + z) / (4.0 * n) + (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / (96.0 * n * n);
    [f64::INFINITY, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447].get(freedom).copied().unwrap_or(series)
}

impl Serialize for Interval {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.low, self.high].serialize(serializer)
    }
}
