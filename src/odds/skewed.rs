//! Intervals for a mean over cards, of which a few pay far more than the rest.

use statrs::distribution::{ContinuousCDF, Gamma, Normal};

use super::interval::{Interval, TAIL, Z95};

/// Some cards' values of one figure, none of them negative.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// How many independent cards they are worth.
    pub count: f64,
    pub mean: f64,
    /// 0 for a single value.
    pub variance: f64,
    pub highest: f64,
}

/// A few skewed cards mostly understate the spread, so it is helped by some imagined ones.
#[derive(Clone, Copy)]
struct Imagined {
    cards: f64,
    /// Their standard deviation over their mean.
    variation: f64,
}

const FOR_PAYOUT_RATE: Imagined = Imagined {
    cards: 5.0,
    variation: 0.9,
};
const FOR_FULL_CLEAR: Imagined = Imagined {
    cards: 4.0,
    variation: 2.5,
};

impl Sample {
    /// Of at least one value.
    pub fn of(values: impl Iterator<Item = f64> + Clone) -> Sample {
        let count = values.clone().count() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let squares: f64 = values.clone().map(|value| (value - mean).powi(2)).sum();
        Sample {
            count,
            mean,
            variance: squares / (count - 1.0).max(1.0),
            highest: values.fold(0.0, f64::max),
        }
    }

    /// Student's t, for values that are not skewed.
    pub fn student_interval(self) -> Interval {
        Interval::of_sample(self.mean, self.variance, self.count).not_negative()
    }

    pub fn payout_rate_interval(self) -> Interval {
        self.gamma_interval(FOR_PAYOUT_RATE)
    }

    /// The variance that [`Sample::payout_rate_interval`] allows for.
    pub fn payout_rate_variance(self) -> f64 {
        self.helped_variance(FOR_PAYOUT_RATE)
    }

    pub fn full_clear_interval(self) -> Interval {
        let gamma = self.gamma_interval(FOR_FULL_CLEAR);
        Interval {
            low: gamma.low,
            high: gamma.high.max(self.high_with_one_more()).min(1.0),
        }
    }

    /// For the numberings of one layout, which need no imagined cards.
    pub fn mild_full_clear_interval(self) -> Interval {
        Interval {
            low: self.student_interval().low,
            high: self.high_with_one_more().min(1.0),
        }
    }

    /// The imagined cards only ever widen the spread.
    fn helped_variance(self, imagined: Imagined) -> f64 {
        let freedom = self.count - 1.0;
        let own = freedom * self.variance;
        let theirs = imagined.cards * (imagined.variation * self.mean).powi(2);
        let pooled = (own + theirs) / (freedom + imagined.cards);
        pooled.max(self.variance)
    }

    /// The exact interval for the mean of a gamma distribution whose shape is known.
    fn gamma_interval(self, imagined: Imagined) -> Interval {
        let variance_of_mean = self.helped_variance(imagined) / self.count;
        if variance_of_mean == 0.0 {
            return Interval::at(self.mean);
        }
        let luck = gamma_range(1.0, variance_of_mean / self.mean.powi(2), TAIL);
        Interval {
            low: self.mean / luck.high,
            high: self.mean / luck.low,
        }
    }

    /// The upper end of Fay and Feuer's (1997) interval, which adds one more value as high as the
    /// highest seen.
    fn high_with_one_more(self) -> f64 {
        // Values that are all 0 only bound the share of those that are not.
        if self.highest == 0.0 {
            return 1.0 - TAIL.powf(1.0 / self.count);
        }
        let added = self.highest / self.count;
        let variance = self.variance / self.count + added.powi(2);
        let gamma = gamma_range(self.mean + added, variance, TAIL);
        gamma.high.max(self.student_interval().high)
    }
}

/// The gamma distribution of this mean and variance, less a tail of this chance at each end.
pub fn gamma_range(mean: f64, variance: f64, tail: f64) -> Interval {
    /// Past this the library's search loses digits, and Wilson and Hilferty's cube is good to five.
    const MOST_SHAPE: f64 = 100.0;
    if variance == 0.0 {
        return Interval::at(mean);
    }
    let shape = mean * mean / variance;
    let end = |chance: f64, z: f64| match Gamma::new(shape, 1.0) {
        Ok(gamma) if shape < MOST_SHAPE => mean * gamma.inverse_cdf(chance) / shape,
        _ => mean * (1.0 - 1.0 / (9.0 * shape) + z / (3.0 * shape.sqrt())).powi(3),
    };
    let z = Normal::standard().inverse_cdf(1.0 - tail);
    Interval {
        low: end(tail, -z),
        high: end(1.0 - tail, z),
    }
}

/// About how many cards of this variance give an interval of ± `precision`.
pub fn cards_needed(variance: f64, precision: f64) -> u64 {
    let cards = variance * (Z95 / precision).powi(2);
    (cards.ceil() as u64).max(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gamma_range_is_the_tables() {
        // Half of chi-squared on twice the shape.
        for (shape, low, high) in [
            (0.5, 0.000_491_03, 2.511_94),
            (5.0, 1.623_49, 10.241_6),
            (150.0, 126.956, 174.937),
        ] {
            let range = gamma_range(shape, shape, TAIL);
            assert!((range.low / low - 1.0).abs() < 1e-4, "{range:?}");
            assert!((range.high / high - 1.0).abs() < 1e-4, "{range:?}");
        }
    }

    #[test]
    fn cards_that_never_clear_leave_room_for_some_that_do() {
        let zeros = Sample::of([0.0; 5].into_iter());
        assert_eq!(zeros.payout_rate_interval(), Interval::at(0.0));
        assert_eq!(zeros.full_clear_interval().low, 0.0);
        assert!((zeros.full_clear_interval().high - 0.5218).abs() < 1e-4);
    }

    #[test]
    fn students_t_is_the_tables() {
        for (count, t) in [(2.0, 12.7062), (8.0, 2.3646), (31.0, 2.0423), (5e6, 1.96)] {
            let high = Interval::of_sample(0.0, count, count).high;
            assert!((high - t).abs() < 1e-4, "{count}");
        }
    }
}
