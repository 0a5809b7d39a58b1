//! Computes a speedup and its confidence interval from paired timings.
//!
//! A machine's speed drifts, and interruptions affect single runs. So only adjacent timings are
//! divided, and only the order of those ratios is used, as in the sign test.

use std::{fmt, time::Duration};

use advent_protocol::Timing;

/// The probability that the true ratio lies outside the confidence interval.
const SIGNIFICANCE_LEVEL: f64 = 0.01;

/// With fewer pairs, even a unanimous result would not be significant.
pub const MIN_PAIRS: usize = 8;

/// Code layout alone changes timings by about this ratio, so a smaller difference is not reported.
const MIN_SIGNIFICANT_RATIO: f64 = 1.02;

/// The median times, and the median of the pairs' ratios with its range.
pub struct Comparison {
    pub before: Duration,
    pub now: Duration,
    /// The time now, divided by the time before.
    pub ratio: f64,
    pub low: f64,
    pub high: f64,
    pub pairs: usize,
}

impl Comparison {
    /// Each of the pairs, of which there are at least [`MIN_PAIRS`], is a time before and now.
    pub fn from_pairs(pairs: &[[Duration; 2]]) -> Self {
        let median = |side: usize| {
            Timing::from_samples(pairs.iter().map(|pair| pair[side]).collect()).median
        };
        let seconds = |time: Duration| time.max(Duration::from_nanos(1)).as_secs_f64();
        let mut ratios: Vec<_> =
            pairs.iter().map(|&[before, now]| seconds(now) / seconds(before)).collect();
        ratios.sort_by(f64::total_cmp);
        let count = ratios.len();
        let outside = count_excluded_ratios(count);
        Self {
            before: median(0),
            now: median(1),
            ratio: ratios[count / 2],
            low: ratios[outside],
            high: ratios[count - 1 - outside],
            pairs: count,
        }
    }

    /// A difference is claimed only if the whole range shows one.
    fn classify(&self) -> Difference {
        if self.low > MIN_SIGNIFICANT_RATIO {
            Difference::Slower
        } else if self.high < 1.0 / MIN_SIGNIFICANT_RATIO {
            Difference::Faster
        } else {
            Difference::Insignificant
        }
    }
}

enum Difference {
    Faster,
    Slower,
    Insignificant,
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [speedup, low, high] =
            [self.ratio, self.high, self.low].map(|ratio| format_three_digits(1.0 / ratio));
        match self.classify() {
            Difference::Faster => write!(f, "faster, {speedup} times as fast.")?,
            Difference::Slower => write!(f, "slower, {speedup} times as fast.")?,
            Difference::Insignificant => write!(f, "no clear difference.")?,
        }
        let [before, now] = [self.before, self.now].map(Timing::from_duration);
        write!(f, " {before} before, {now} now")?;
        write!(f, " ({low} to {high} times as fast, in {} pairs).", self.pairs)
    }
}

fn format_three_digits(factor: f64) -> String {
    match factor {
        100.0.. => format!("{factor:.0}"),
        10.0.. => format!("{factor:.1}"),
        0.1.. => format!("{factor:.2}"),
        _ => format!("{factor:.5}"),
    }
}

/// How many ratios to leave out at each end of the range.
///
/// Each ratio is below the true median with probability 1/2, so their number is binomially
/// distributed. This finds the largest number whose two-sided tail probability is within the
/// significance level.
fn count_excluded_ratios(count: usize) -> usize {
    let mut chance_of_exactly = 0.5_f64.powi(count as i32);
    let mut success_count = 0;
    let mut chance_of_at_most = chance_of_exactly;
    loop {
        chance_of_exactly *= (count - success_count) as f64 / (success_count + 1) as f64;
        chance_of_at_most += chance_of_exactly;
        if 2.0 * chance_of_at_most > SIGNIFICANCE_LEVEL {
            return success_count;
        }
        success_count += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn confidence_interval_matches_sign_test() {
        assert_eq!([8, 12, 20, 100].map(count_excluded_ratios), [0, 1, 3, 36]);
    }

    #[test]
    fn drift_and_outliers_do_not_change_verdict() {
        for (factor, verdict) in [
            (1.0, "no clear difference."),
            (1.01, "no clear difference."),
            (1.1, "slower, 0.91 times as fast."),
            (0.9, "faster, 1.11 times as fast."),
            (0.00125, "faster, 800 times as fast."),
        ] {
            let pair = |round: u32| {
                let drifted = Duration::from_micros(100) * (50 + round);
                let hit = |every| if round.is_multiple_of(every) { 3 } else { 1 };
                [drifted * hit(7), drifted.mul_f64(factor) * hit(5)]
            };
            let output_text =
                Comparison::from_pairs(&(0..100).map(pair).collect::<Vec<_>>()).to_string();
            assert!(output_text.starts_with(verdict), "{output_text}");
        }
    }
}
